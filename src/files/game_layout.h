/* What the games keep, and where. These rules go by paths alone. They are what tells a mod from the
 * private files that lie near it: see "Strangers' files" in docs/formats.md. */
#ifndef FILES_GAME_LAYOUT_H
#define FILES_GAME_LAYOUT_H

#include "base/disk.h"

enum file_type {
    FILE_OF_GAMES, /* W3D, map, WAK, DDS and string tables, which only games use */
    FILE_ARCHIVE,
    FILE_TGA,
    FILE_PICTURE, /* PNG and BMP, which w3dr reads and the games do not */
    FILE_INI,
    FILE_OTHER
};

/* By the extension. */
enum file_type file_type_of(const char *name);
bool is_texture_name(const char *name);
bool is_string_table_name(const char *name);

/* Whether its type, or the folders in its full path, show that a file is a game's. */
bool is_game_file(const char *path);

/* What a folder is for. */
enum game_place {
    PLACE_NONE,
    PLACE_ON_THE_WAY, /* to one of those below */
    PLACE_OF_MAPS,
    PLACE_OF_ASSETS
};

/* `folder` leads from a game's root, as "Art/W3D" does. */
enum game_place game_place_of(const char *folder);

/* Cuts a full path such as GAME/Art/W3D down to GAME. False if it lies in no such place. */
bool cut_to_game_folder(char folder[DISK_PATH_SIZE]);

/* Renegade's tool keeps the lightmaps of hall.w3d in "hall+", as 0.tga, 1.tga and so on. */
bool lies_in_lightmap_folder(const char *path);

/* By the names of the archives that the games install. */
bool is_zero_hour_archive(const char *name);
bool is_generals_archive(const char *name);
/* Some editions install an outdated INIZH.big, which the game deletes before it reads any. */
bool is_leftover_archive(const char *path);

/* As strcmp, in the order in which the games try archives. */
int compare_in_game_order(const char *a, const char *b);

#endif
