/* Draws a scene file as `w3dr render` does:  example-scene-file SCENE.json PICTURE.ppm */
#include "ppm.h"

#include <stdlib.h>
#include <w3dr/scene_file.h>

static void print_diagnostic(void *user, const w3dr_diagnostic *diagnostic) {
    (void)user;
    fprintf(stderr, "%s: %s\n", diagnostic->code, diagnostic->message);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: %s SCENE.json PICTURE.ppm\n", argv[0]);
        return 2;
    }
    w3dr_scene_file *file;
    w3dr_scene_file_info info;
    if (w3dr_scene_file_open(argv[1], &(w3dr_scene_file_desc){.host.report = print_diagnostic},
                             &file) != W3DR_OK)
        return 1;
    w3dr_scene_file_get_info(file, &info);

    w3dr_renderer *renderer = NULL;
    w3dr_view *view = NULL;
    size_t size = (size_t)info.width * info.height * 4;
    uint8_t *rgba = malloc(size);
    bool saved =
        w3dr_renderer_create(info.assets, NULL, &renderer) == W3DR_OK &&
        w3dr_view_create(renderer, &(w3dr_view_desc){info.width, info.height}, &view) == W3DR_OK &&
        w3dr_scene_file_settle(file, view) == W3DR_OK &&
        w3dr_view_draw(view, info.frame) == W3DR_OK &&
        w3dr_view_read(view, rgba, size) == W3DR_OK &&
        save_ppm(argv[2], (int)info.width, (int)info.height, rgba);
    free(rgba);
    w3dr_view_destroy(view);
    w3dr_renderer_destroy(renderer);
    w3dr_scene_file_close(file);
    return saved ? 0 : 1;
}
