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
    uint64_t reserved[8];
} w3dr_assets_desc;

/* `desc` may be NULL. */
W3DR_API w3dr_result w3dr_assets_create(const w3dr_assets_desc *desc, w3dr_assets **assets);
W3DR_API void w3dr_assets_destroy(w3dr_assets *assets);

/* Adds a game folder, a plain folder, or a BIG or MIX archive. Earlier paths win. */
W3DR_API w3dr_result w3dr_assets_add_path(w3dr_assets *assets, const char *path);

/* Adds the folder that holds a file, and then the game folder around it, if there is one. Given a
 * folder, it adds only the game folder around that. */
W3DR_API w3dr_result w3dr_assets_add_surroundings(w3dr_assets *assets, const char *file);

/* Adds a copy of a file from memory, ahead of every path. Adding the same name again replaces it,
 * which w3dr_assets_reload then notices. */
W3DR_API w3dr_result w3dr_assets_add_file(w3dr_assets *assets, const char *name, const void *bytes,
                                          size_t size);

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
 * A file that no longer parses is reported once and keeps its last good contents. It is cheap
 * enough to call a few times a second. `changed` may be NULL. */
W3DR_API w3dr_result w3dr_assets_reload(w3dr_assets *assets, bool *changed);

/* Forgets all that was loaded, here and on the GPU, and keeps the paths. Refused while a scene
 * exists. A batch calls it between files. */
W3DR_API w3dr_result w3dr_assets_unload(w3dr_assets *assets);

/* As w3dr_assets_unload, and forgets the paths and the files from memory too. */
W3DR_API w3dr_result w3dr_assets_reset(w3dr_assets *assets);

#endif
