#include "files/game_layout.h"

#include "base/text.h"
#include "files/archive.h"

#include <string.h>

bool is_string_table_name(const char *name) {
    const char *base = path_base_name(name);
    return name_equals(base, "generals.csf") || name_equals(base, "Generals.str");
}

enum file_type file_type_of(const char *name) {
    static const struct {
        const char *extension;
        enum file_type type;
    } types[] = {{".w3d", FILE_OF_GAMES}, {".map", FILE_OF_GAMES}, {".wak", FILE_OF_GAMES},
                 {".dds", FILE_OF_GAMES}, {".tga", FILE_TGA},      {".png", FILE_PICTURE},
                 {".bmp", FILE_PICTURE},  {".ini", FILE_INI}};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (name_ends_with(name, types[i].extension))
            return types[i].type;
    if (is_string_table_name(name))
        return FILE_OF_GAMES;
    return is_archive_name(name) ? FILE_ARCHIVE : FILE_OTHER;
}

bool is_texture_name(const char *name) {
    enum file_type type = file_type_of(name);
    return type == FILE_TGA || type == FILE_PICTURE || name_ends_with(name, ".dds");
}

/* What follows `folder` at the start of a path, or NULL if it starts otherwise. */
static const char *after_folder(const char *path, const char *folder) {
    size_t length = strlen(folder);
    if (!name_starts_with(path, folder) || (path[length] && path[length] != '/'))
        return NULL;
    return path + length + (path[length] == '/');
}

static bool lies_in(const char *path, const char *folder_with_slashes) {
    const char *base = path_base_name(path);
    size_t length = strlen(folder_with_slashes);
    return (size_t)(base - path) >= length && name_starts_with(base - length, folder_with_slashes);
}

bool lies_in_lightmap_folder(const char *path) {
    return lies_in(path, "+/");
}

bool is_game_file(const char *path) {
    const char *base = path_base_name(path);
    bool in_art = name_contains(path, "/Art/Textures/") || name_contains(path, "/Art/Terrain/") ||
                  name_contains(path, "/Art/W3D/");
    switch (file_type_of(base)) {
    case FILE_OF_GAMES:
        return true;
    case FILE_TGA:
        return in_art || lies_in(path, "/Textures/") || lies_in(path, "/Texture/") ||
               lies_in_lightmap_folder(path);
    case FILE_PICTURE:
        return in_art;
    case FILE_INI:
        return name_contains(path, "/Data/INI/") || name_equals(base, "Dazzle.INI") ||
               name_equals(base, "map.ini") || name_equals(base, "solo.ini");
    default:
        return false;
    }
}

static enum game_place place_in_art(const char *folder) {
    /* "Texture" is a common slip, which the checker should get to name. */
    static const char *const homes[] = {"W3D", "Textures", "Texture", "Terrain",
                                        "CompiledTextures"};
    for (size_t i = 0; i < COUNT_OF(homes); i++)
        if (after_folder(folder, homes[i]))
            return PLACE_OF_ASSETS;
    return *folder ? PLACE_NONE : PLACE_OF_ASSETS;
}

enum game_place game_place_of(const char *folder) {
    const char *in_art = after_folder(folder, "Art");
    const char *in_maps = after_folder(folder, "Maps");
    const char *in_data = after_folder(folder, "Data");
    if (in_art)
        return place_in_art(in_art);
    if (in_maps)
        return strchr(in_maps, '/') ? PLACE_NONE : PLACE_OF_MAPS;
    if (!in_data) /* these two are in the player's own data folder */
        return name_equals(folder, "W3D") || name_equals(folder, "Textures") ? PLACE_OF_ASSETS
                                                                             : PLACE_NONE;
    if (!*in_data || after_folder(in_data, "INI"))
        return PLACE_OF_ASSETS;
    const char *after_language = strchr(in_data, '/');
    if (!after_language)
        return PLACE_ON_THE_WAY;
    in_art = after_folder(after_language + 1, "Art");
    return in_art ? place_in_art(in_art) : PLACE_NONE;
}

/* Cuts the last name off a path, and returns it; "" at the root. */
static const char *go_up(char *path) {
    char *slash = strrchr(path, '/');
    if (!slash)
        return "";
    *slash = '\0';
    return slash + 1;
}

/* From GAME/Data/English. A mod may well lie in /data/mymod, so the name has to be a language. */
static void leave_language_folder(char *folder) {
    static const char *const languages[] = {"English", "German",    "German2", "French",
                                            "Spanish", "Italian",   "Korean",  "Chinese",
                                            "Polish",  "Brazilian", "Russian", "Ukrainian"};
    char above[DISK_PATH_SIZE];
    text_copy(above, sizeof above, folder);
    const char *language = go_up(above);
    bool in_data = name_equals(go_up(above), "Data");
    for (size_t i = 0; in_data && i < COUNT_OF(languages); i++)
        if (name_equals(language, languages[i]))
            folder[strlen(above)] = '\0';
}

bool cut_to_game_folder(char folder[DISK_PATH_SIZE]) {
    char root[DISK_PATH_SIZE];
    text_copy(root, sizeof root, folder);
    size_t length = 0;
    /* The nearest root wins, but W3D may be the player's own folder or the one in Art. */
    for (const char *name; *(name = go_up(root));) {
        bool fits = game_place_of(folder + strlen(root) + 1) >= PLACE_OF_MAPS;
        if (fits && (length == 0 || name_equals(name, "Art")))
            length = strlen(root);
        if (length > 0 && !name_equals(name, "W3D") && !name_equals(name, "Textures"))
            break;
    }
    if (length == 0)
        return false;
    folder[length] = '\0';
    leave_language_folder(folder);
    return true;
}

bool is_zero_hour_archive(const char *name) {
    return name_equals(name, "W3DZH.big") || name_equals(name, "TexturesZH.big") ||
           name_equals(name, "INIZH.big");
}

bool is_generals_archive(const char *name) {
    return name_equals(name, "W3D.big") || name_equals(name, "Textures.big") ||
           name_equals(name, "INI.big");
}

bool is_leftover_archive(const char *path) {
    return name_ends_with(path, "/Data/INI/INIZH.big");
}

/* Renegade tries these before its other archives. */
static int renegade_order(const char *path) {
    static const char *const first[] = {"Always2.dat", "Always.dbs", "Always.dat"};
    int order = 0;
    while (order < (int)COUNT_OF(first) && !name_equals(path_base_name(path), first[order]))
        order++;
    return order;
}

int compare_in_game_order(const char *a, const char *b) {
    int order = renegade_order(a) - renegade_order(b);
    if (order == 0)
        order = name_compare(a, b);
    return order ? order : strcmp(a, b);
}
