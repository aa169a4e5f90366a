/* Draws a model to a picture:  example-minimal MODEL.w3d PICTURE.ppm */
#include <w3dr/w3dr.h>

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 320, HEIGHT = 240 };

static void print_diagnostic(void *user, const w3dr_diagnostic *diagnostic) {
    (void)user;
    fprintf(stderr, "%s: %s\n", diagnostic->code, diagnostic->message);
}

/* The cause has been printed already. */
static void check(w3dr_result result) {
    if (result != W3DR_OK)
        exit(1);
}

static bool save(const char *path, const uint8_t *rgba) {
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        fwrite(rgba + 4 * i, 1, 3, file);
    return fclose(file) == 0;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: %s MODEL.w3d PICTURE.ppm\n", argv[0]);
        return 2;
    }
    w3dr_assets *assets;
    w3dr_file_info file;
    check(w3dr_assets_create(&(w3dr_assets_desc){.host.report = print_diagnostic}, &assets));
    check(w3dr_assets_add_surroundings(assets, argv[1]));
    check(w3dr_assets_load(assets, argv[1], &file));

    w3dr_scene *scene;
    w3dr_object model;
    w3dr_light_desc sun = {.direction = {-1, -0.5F, -1}, .color = {0.7F, 0.7F, 0.7F}};
    check(w3dr_scene_create(assets, NULL, &scene));
    check(w3dr_object_create(scene, file.model, &model));
    check(w3dr_light_create(scene, &sun, NULL));
    w3dr_scene_set_ambient(scene, (w3dr_color){0.4F, 0.4F, 0.4F});

    w3dr_renderer *renderer;
    w3dr_view *view;
    static uint8_t rgba[WIDTH * HEIGHT * 4];
    w3dr_frame_desc frame = {scene, w3dr_camera_framing(scene, (float)WIDTH / HEIGHT, 30, 25)};
    check(w3dr_renderer_create(assets, NULL, &renderer));
    check(w3dr_view_create(renderer, &(w3dr_view_desc){WIDTH, HEIGHT}, &view));
    check(w3dr_view_draw(view, &frame));
    check(w3dr_view_read(view, rgba, sizeof rgba));

    w3dr_view_destroy(view);
    w3dr_renderer_destroy(renderer);
    w3dr_scene_destroy(scene);
    w3dr_assets_destroy(assets);
    if (save(argv[2], rgba))
        return 0;
    perror(argv[2]);
    return 1;
}
