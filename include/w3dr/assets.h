/* The asset manager finds files, and keeps what they define by name: prototypes of render objects,
 * skeletons, animations, textures and dazzle types. Everything loads when it is first needed. */
#ifndef W3DR_ASSETS_H
#define W3DR_ASSETS_H

#include <w3dr/base.h>

/* The application's own file system, asked before any path. */
typedef struct w3dr_file_source {
    /* Lends the bytes of a file such as "tank.w3d" or "Data/INI/Water.ini", or returns false. */
    bool (*open)(void *user, const char *name, const void **bytes, size_t *size);
    /* Takes them back. May be NULL. */
    void (*close)(void *user, const void *bytes);
    void *user;
} w3dr_file_source;

typedef struct w3dr_assets_desc {
    w3dr_host host; /* also serves the scenes and renderers made from these assets */
    w3dr_file_source files;
    /* These two belong to `files`, and get its `user`. Either may be NULL. */
    /* Calls `visit(visitor, name)` for each file under a folder such as "Data/INI/Object", at any
     * depth, with its path in the game. The folder "" is all of them. Files with another extension
     * may be left out. Without this the game's objects are unknown, and a map has none. */
    void (*list_files)(void *user, const char *folder, const char *extension,
                       w3dr_name_visitor visit, void *visitor);
    /* Gives a number that changes when a file does, such as its time; 0 if there is no such file.
     * Without this, every reload opens and hashes every file that is in use. */
    uint64_t (*stamp_file)(void *user, const char *name);
    uint64_t reserved[6];
} w3dr_assets_desc;

/* `desc` may be NULL. */
W3DR_API w3dr_result w3dr_assets_create(const w3dr_assets_desc *desc, w3dr_assets **assets);
W3DR_API void w3dr_assets_destroy(w3dr_assets *assets);

/* Adds a game folder, a plain folder, or a BIG or MIX archive. Earlier paths win. */
W3DR_API w3dr_result w3dr_assets_add_path(w3dr_assets *assets, const char *path);

/* Adds the folder that holds a file, and then the places where a game around it would look. Given a
 * folder, it adds only the latter. */
W3DR_API w3dr_result w3dr_assets_add_surroundings(w3dr_assets *assets, const char *file);

/* How far a path is trusted. docs/formats.md says what counts as a game's file. */
typedef enum w3dr_path_kind {
    W3DR_PATH_OWN,         /* as w3dr_assets_add_path: all that is in it, or linked from it */
    W3DR_PATH_RECEIVED,    /* a stranger filled it: its links lead out only to a game's files */
    W3DR_PATH_GAME_ONLY,   /* a stranger named it: only a game's files in it are seen */
    W3DR_PATH_SURROUNDINGS /* as w3dr_assets_add_surroundings */
} w3dr_path_kind;

typedef struct w3dr_path {
    const char *path;
    w3dr_path_kind kind;
    uint64_t reserved[2];
} w3dr_path;

/* Replaces all the paths. One that stays is not indexed again, so a batch can set them for each of
 * its inputs at little cost. What is loaded stays loaded. On failure nothing changes. */
W3DR_API w3dr_result w3dr_assets_set_paths(w3dr_assets *assets, const w3dr_path *paths,
                                           uint32_t count);

/* Lets what lies around one file of a path win over the rest of that path, so that a model among
 * many gets the textures that it has alone. `file` is as for w3dr_assets_load, or a model's name.
 * It holds until the next call, which may give NULL, or until the paths are replaced. */
W3DR_API w3dr_result w3dr_assets_focus(w3dr_assets *assets, const char *file);

/* Adds a copy of a file from memory, ahead of every path. Adding the same name again replaces it,
 * which w3dr_assets_reload then notices. */
W3DR_API w3dr_result w3dr_assets_add_file(w3dr_assets *assets, const char *name, const void *bytes,
                                          size_t size);

/* Frees that copy. What was loaded from it stays, so adding, loading and removing registers a W3D
 * file from bytes. */
W3DR_API w3dr_result w3dr_assets_remove_file(w3dr_assets *assets, const char *name);

typedef struct w3dr_file {
    const uint8_t *bytes; /* followed by a zero byte */
    size_t size;
    const char *path; /* to show to a person; "mod.big:Art/W3D/tank.w3d" in an archive */
    uint64_t reserved[4];
} w3dr_file;

/* Reads a file that is named as for w3dr_assets_load. On failure `*file` is zero. */
W3DR_API w3dr_result w3dr_assets_read_file(w3dr_assets *assets, const char *name, w3dr_file *file);
/* Leaves it zero. A zero file may be freed. */
W3DR_API void w3dr_assets_free_file(w3dr_assets *assets, w3dr_file *file);

/* Lists, in order and once each, the files whose names end in `extension`, such as ".w3d". The
 * names can be given to the calls that load. */
W3DR_API w3dr_result w3dr_assets_list(w3dr_assets *assets, const char *extension,
                                      w3dr_name_visitor visit, void *user);

/* From now on `visit` is given the path of each file on disk, archives included, before it is read:
 * for a build's list of dependencies, or to keep a tool from writing over its own input. A path
 * may come many times. It must not call back into the library. NULL stops it. */
W3DR_API void w3dr_assets_watch_reads(w3dr_assets *assets, w3dr_name_visitor visit, void *user);

/* What shows in place of a missing texture: at first the game's magenta. Set it before anything
 * is loaded. */
W3DR_API void w3dr_assets_set_missing_color(w3dr_assets *assets, w3dr_color color);

/* What a W3D file holds. The names last until the next reload, unload or reset. */
typedef struct w3dr_file_info {
    const char *model;     /* what to show for this file; NULL if it has no render object */
    const char *animation; /* its first animation, as "HIERARCHY.NAME"; or NULL */
    const char *hierarchy; /* its first skeleton; or NULL */
    uint32_t light_count;
    uint64_t reserved[4];
} w3dr_file_info;

/* Registers all that a W3D file defines; the first definition of a name wins. `file` is a path on
 * disk, or else a name in the asset path. On failure nothing changes. `info` may be NULL. */
W3DR_API w3dr_result w3dr_assets_load(w3dr_assets *assets, const char *file, w3dr_file_info *info);

typedef struct w3dr_animation_info {
    uint32_t frame_count;
    float frames_per_second;
    uint64_t reserved[4];
} w3dr_animation_info;

/* Describes the animation "HIERARCHY.NAME", loading it if need be. */
W3DR_API w3dr_result w3dr_assets_animation_info(w3dr_assets *assets, const char *animation,
                                                w3dr_animation_info *info);

/* Lists the animations in the asset path that were made for a model's skeleton. The first call
 * reads every W3D file in the path. */
W3DR_API w3dr_result w3dr_assets_list_animations(w3dr_assets *assets, const char *model,
                                                 w3dr_name_visitor visit, void *user);

/* Reads again what has changed on disk, or was missing and has appeared. Objects in scenes follow.
 * A file that no longer parses is reported once and keeps its last good contents, and one
 * that was locked is tried again. It is cheap enough to call a few times a second. `changed` may be
 * NULL. */
W3DR_API w3dr_result w3dr_assets_reload(w3dr_assets *assets, bool *changed);

/* Changes when a reload has changed the game's INI files. Maps and units follow by themselves;
 * this is for what the application has worked out from them. */
W3DR_API uint64_t w3dr_assets_game_revision(const w3dr_assets *assets);

/* Forgets all that was loaded, here and on the GPU, and keeps the paths. Refused while a scene
 * exists. A batch calls it between files. What a handle holds stays, but is not found by name
 * again. w3dr_assets_trim unloads while scenes live. */
W3DR_API w3dr_result w3dr_assets_unload(w3dr_assets *assets);

/* As w3dr_assets_unload, and forgets the paths and the files from memory too. */
W3DR_API w3dr_result w3dr_assets_reset(w3dr_assets *assets);

#endif
