/* What files, archives and folders hold, as a stream of facts. */
#include "inspect/facts.h"

#include "assets/assets.h"
#include "base/diagnostic.h"
#include "base/disk.h"
#include "base/text.h"
#include "files/archive.h"
#include "formats/image.h"
#include "formats/map.h"
#include "formats/w3d.h"
#include "inspect/chunk_dump.h"

#include <w3dr/dazzle.h>

static void describe_w3d_contents(struct facts *facts, const struct w3d_file *file,
                                  const char *shown) {
    static const char *const encodings[] = {"raw", "compressed", "morph"};
    static const char *const light_types[] = {"", "point", "directional", "spot"};
    begin_list(facts, "other_models");
    for (uint32_t i = 0; i < file->object_count; i++) {
        const char *name = file->objects[i].name;
        if (name_after_dot(name) == name && !(shown && name_equals(name, shown)))
            tell_text(facts, "", name);
    }
    begin_list(facts, "skeletons");
    for (uint32_t i = 0; i < file->hierarchy_count; i++) {
        begin_row(facts);
        tell_text(facts, "name", file->hierarchies[i].name);
        tell_count(facts, "bones", file->hierarchies[i].pivot_count);
    }
    begin_list(facts, "animations");
    for (uint32_t i = 0; i < file->animation_count; i++) {
        const struct w3d_animation *animation = &file->animations[i];
        begin_row(facts);
        tell_text(facts, "name", animation->name);
        tell_text(facts, "encoding", encodings[animation->kind]);
        tell_count(facts, "frames", animation->frame_count);
        tell_number(facts, "fps", animation->frames_per_second);
    }
    begin_list(facts, "lights");
    for (uint32_t i = 0; i < file->light_count; i++) {
        begin_row(facts);
        tell_count(facts, "index", i);
        tell_text(facts, "type", light_types[file->lights[i].type]);
        tell(facts, (w3dr_fact){.type = W3DR_FACT_VECTOR,
                                .key = "color",
                                .vector = file->lights[i].diffuse});
    }
}

static w3dr_result describe_w3d(struct facts *facts, const char *name, const struct file *file) {
    w3dr_file_info loaded = {0};
    TRY(w3dr_assets_load(facts->assets, name, &loaded));
    if (loaded.model)
        tell_text(facts, "model", loaded.model);
    struct host silent = facts->assets->host; /* loading it has reported its faults */
    silent.report = NULL;
    struct w3d_file parsed;
    TRY(w3d_parse(&silent, file->path, file->bytes, file->size, &parsed));
    describe_w3d_contents(facts, &parsed, loaded.model);
    w3d_free(&parsed);
    return W3DR_OK;
}

static w3dr_result describe_map(struct facts *facts, const struct file *file) {
    static const char *const wrappers[] = {"none", "refpack", "zlib"};
    static const char *const times[] = {"morning", "afternoon", "evening", "night"};
    struct map_file map;
    TRY(map_parse(&facts->assets->host, file->path, file->bytes, file->size, &map));
    tell_text(facts, "compression", wrappers[map.wrapper]);
    tell_count(facts, "width", map.width);
    tell_count(facts, "height", map.height);
    tell_count(facts, "border", map.border);
    tell_count(facts, "objects", map.stored_object_count);
    tell_count(facts, "road_segments", map.road_count);
    tell_count(facts, "bridges", map.bridge_count);
    tell_count(facts, "water_polygons", map.implied_water ? 0 : map.water_count);
    tell_count(facts, "rivers", map.river_count);
    tell_text(facts, "time_of_day", times[map.time_of_day - 1]);
    tell_switch(facts, "snowy", map.snowy);
    begin_list(facts, "terrain");
    for (uint32_t i = 0; i < map.class_count; i++)
        tell_text(facts, "", map.classes[i].name);
    begin_list(facts, "player_starts");
    for (uint32_t i = 0; i < map.object_count; i++) {
        const struct map_object *object = &map.objects[i];
        const char *name = map_text(object->properties, "waypointName", "");
        if (object->kind != MAP_WAYPOINT || !name_starts_with(name, "Player_") ||
            !name_ends_with(name, "_Start"))
            continue;
        begin_row(facts);
        tell_text(facts, "name", name);
        tell_number(facts, "x", object->position.x);
        tell_number(facts, "y", object->position.y);
    }
    map_file_free(&map);
    return W3DR_OK;
}

static w3dr_result describe_texture(struct facts *facts, const struct file *file) {
    static const char *const containers[] = {"tga", "dds", "other"};
    static const char *const formats[] = {"uncompressed", "dxt1", "dxt3", "dxt5"};
    const struct host *host = &facts->assets->host;
    struct image image;
    TRY(image_parse(host, file->path, file->bytes, file->size, &image));
    tell_text(facts, "container", containers[image.container]);
    tell_text(facts, "format", formats[image.format]);
    tell_count(facts, "width", image.width);
    tell_count(facts, "height", image.height);
    tell_count(facts, "levels", image.levels);
    tell_switch(facts, "alpha", image.has_alpha);
    image_free(host, &image);
    return W3DR_OK;
}

static w3dr_result describe_dazzles(struct facts *facts, const char *name) {
    TRY(w3dr_assets_load_dazzles(facts->assets, name));
    begin_list(facts, "dazzle_types");
    const w3dr_dazzle_type *type;
    for (uint32_t i = 0; (type = w3dr_assets_dazzle_type(facts->assets, i)); i++) {
        begin_row(facts);
        tell_text(facts, "name", type->name);
        tell_text(facts, "glare_texture", type->glare_texture);
        tell_text(facts, "halo_texture", type->halo_texture);
        tell_text(facts, "lensflare", type->lensflare);
    }
    return W3DR_OK;
}

static w3dr_result describe_file(struct facts *facts, const char *name, const struct file *file) {
    tell_count(facts, "bytes", file->size);
    if (name_ends_with(name, ".w3d"))
        return describe_w3d(facts, name, file);
    if (name_ends_with(name, ".map"))
        return describe_map(facts, file);
    if (name_ends_with(name, ".dds") || name_ends_with(name, ".tga"))
        return describe_texture(facts, file);
    if (name_equals(path_base_name(name), "Dazzle.INI") ||
        (name_ends_with(name, ".ini") &&
         name_contains((const char *)file->bytes, "[Dazzles_List]")))
        return describe_dazzles(facts, name);
    return report(&facts->assets->host, DIAGNOSTIC_WRONG_FORMAT, IN_FILE(file->path),
                  "it is not a model, map, texture, Dazzle.INI, scene file or archive");
}

static w3dr_result check_arguments(w3dr_assets *assets, const char *name, bool has_callback) {
    TRY(assets_check_name(assets, name));
    return has_callback ? W3DR_OK : bad_argument(&assets->host, "the callback is NULL");
}

static w3dr_result read_named(w3dr_assets *assets, const char *name, struct file *file) {
    w3dr_result result = search_path_read(assets->search, name, NAMED_BY_USER, file);
    if (result != W3DR_ERROR_NOT_FOUND)
        return result;
    return report(&assets->host, DIAGNOSTIC_NOT_FOUND, IN_FILE(name),
                  "there is no such file, on disk or in the asset path");
}

w3dr_result w3dr_inspect_file(w3dr_assets *assets, const char *file, w3dr_fact_visitor visit,
                              void *user) {
    TRY(check_arguments(assets, file, visit != NULL));
    struct file read = {0};
    TRY(read_named(assets, file, &read));
    w3dr_result result = describe_file(&(struct facts){assets, visit, user}, file, &read);
    file_free(&assets->host, &read);
    return result;
}

w3dr_result w3dr_inspect_chunks(w3dr_assets *assets, const char *file,
                                const w3dr_chunk_dump_desc *desc) {
    TRY(check_arguments(assets, file, desc && desc->write_line));
    TRY(CHECK_RESERVED(&assets->host, desc));
    struct file read = {0};
    TRY(read_named(assets, file, &read));
    w3dr_result result = dump_chunks(&assets->host, read.path, read.bytes, read.size, desc);
    file_free(&assets->host, &read);
    return result;
}

static w3dr_result describe_entry(void *user, const w3dr_entry *entry) {
    begin_row(user);
    tell_count(user, "bytes", entry->size);
    tell_text(user, "name", entry->name);
    return W3DR_OK;
}

static w3dr_result describe_winner(void *user, const w3dr_entry *entry) {
    begin_row(user);
    tell_count(user, "bytes", entry->size);
    tell_text(user, "archive", entry->format ? path_base_name(entry->path) : "");
    tell_text(user, "name", entry->name);
    return W3DR_OK;
}

static w3dr_result describe_folder(struct facts *facts, const char *path) {
    w3dr_host host = host_to_lend(&facts->assets->host);
    begin_list(facts, "entries");
    return w3dr_list_files(&host, path, describe_winner, facts);
}

w3dr_result w3dr_inspect_collection(w3dr_assets *assets, const char *path, w3dr_fact_visitor visit,
                                    void *user) {
    TRY(check_arguments(assets, path, visit != NULL));
    struct facts facts = {assets, visit, user};
    struct disk_status status = disk_status(path);
    if (status.kind == DISK_ABSENT)
        return report(&assets->host, DIAGNOSTIC_NOT_FOUND, IN_FILE(path), "there is no such file");
    if (status.kind == DISK_FOLDER)
        return describe_folder(&facts, path);
    tell_text(&facts, "format", w3dr_archive_format_of(path) == W3DR_ARCHIVE_MIX ? "mix" : "big");
    tell_count(&facts, "bytes", status.size);
    begin_list(&facts, "entries");
    return archive_list(&assets->host, path, describe_entry, &facts);
}
