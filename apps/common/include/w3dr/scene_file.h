/* Scene files, as docs/scene-file.md describes them. This is a library of its own,
 * w3dr::scene_file, since it needs Jansson. It gives the picture that `w3dr render` does:
 *
 *     w3dr_scene_file_open("battle.json", NULL, &file);
 *     w3dr_scene_file_get_info(file, &info);
 *     w3dr_renderer_create(info.assets, NULL, &renderer);
 *     w3dr_view_create(renderer, &(w3dr_view_desc){info.width, info.height}, &view);
 *     w3dr_scene_file_settle(file, view);
 *     w3dr_view_draw(view, info.frame);
 */
#ifndef W3DR_SCENE_FILE_H
#define W3DR_SCENE_FILE_H

#include <w3dr/w3dr.h>

typedef struct w3dr_scene_file w3dr_scene_file;

typedef struct w3dr_scene_file_desc {
    w3dr_host host;
    const char *const *assets; /* games and mods, as --assets takes them; W3DR_ASSETS is read too */
    uint32_t asset_count;
    uint64_t reserved[8];
} w3dr_scene_file_desc;

/* Makes its assets and its scene, at time 0. `path` may also be a model or a map, which then gets
 * the command's camera and lights. `desc` may be NULL. */
W3DR_API w3dr_result w3dr_scene_file_open(const char *path, const w3dr_scene_file_desc *desc,
                                          w3dr_scene_file **file);
/* Destroy the renderers of its assets first. */
W3DR_API void w3dr_scene_file_close(w3dr_scene_file *file);

/* The pointers last until the file is closed. */
typedef struct w3dr_scene_file_info {
    w3dr_assets *assets;
    w3dr_frame_desc *frame; /* which holds the scene, and may be changed */
    uint32_t width, height;
    uint64_t reserved[8];
} w3dr_scene_file_info;

W3DR_API w3dr_result w3dr_scene_file_get_info(w3dr_scene_file *file, w3dr_scene_file_info *info);

/* Once: runs the clock to the file's `time_ms`, and aims the camera. Given a view, it draws there
 * those of the frames before that moment which leave an afterglow. */
W3DR_API w3dr_result w3dr_scene_file_settle(w3dr_scene_file *file, w3dr_view *view);
/* Moves the clock on, and with it the objects that have a velocity. */
W3DR_API w3dr_result w3dr_scene_file_advance(w3dr_scene_file *file, uint32_t milliseconds);

#endif
