#include "yard.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

const float sky_color[4] = {0.1F, 0.1F, 0.2F, 1};

void require(bool done, const char *what) {
    if (done)
        return;
    fprintf(stderr, "failed: %s\n", what);
    exit(1);
}

static void print_diagnostic(void *user, const w3dr_diagnostic *diagnostic) {
    (void)user;
    fprintf(stderr, "%s: %s\n", diagnostic->code, diagnostic->message);
}

/* Scales the model to two units across, round the origin. */
static void add_model(const struct yard *yard, const char *path) {
    w3dr_file_info file;
    w3dr_object model;
    w3dr_box box;
    W3DR(w3dr_assets_add_surroundings(yard->assets, path));
    W3DR(w3dr_assets_load(yard->assets, path, &file));
    W3DR(w3dr_object_create(yard->scene, file.model, &model));
    require(w3dr_scene_bounds(yard->scene, &box), "the model has something to show");
    float scale =
        2 / fmaxf(box.max.x - box.min.x, fmaxf(box.max.y - box.min.y, box.max.z - box.min.z));
    w3dr_transform fit = {{{scale, 0, 0, -scale * (box.min.x + box.max.x) / 2},
                           {0, scale, 0, -scale * (box.min.y + box.max.y) / 2},
                           {0, 0, scale, -scale * (box.min.z + box.max.z) / 2}}};
    W3DR(w3dr_object_set_transform(yard->scene, model, &fit));
}

static void add_dazzles(const struct yard *yard) {
    w3dr_dazzle_type lamp = w3dr_dazzle_type_default();
    snprintf(lamp.name, sizeof lamp.name, "LAMP");
    lamp.halo_intensity = 1;
    lamp.halo_scale_x = lamp.halo_scale_y = 0.2F;
    lamp.radius = 0.1F;
    lamp.history_weight = 0;
    W3DR(w3dr_assets_set_dazzle_type(yard->assets, &lamp));
    for (int side = -1; side <= 1; side += 2) {
        w3dr_object dazzle;
        w3dr_transform place = w3dr_transform_at((w3dr_vec3){2.0F * (float)side, 0, 2}, 0);
        W3DR(w3dr_dazzle_create(yard->scene, lamp.name, &dazzle));
        W3DR(w3dr_object_set_transform(yard->scene, dazzle, &place));
    }
}

/* An upright rectangle. With w3dr's matrix, the host's depths can be compared with w3dr's. */
static void set_quad(struct yard *yard, int first, w3dr_box box, w3dr_color color) {
    float matrix[16];
    w3dr_camera_matrix(&yard->camera, (float)WIDTH / HEIGHT, matrix);
    for (int i = 0; i < QUAD_VERTICES; i++) {
        w3dr_vec3 at = {i & 1 ? box.max.x : box.min.x, box.min.y, i & 2 ? box.max.z : box.min.z};
        struct host_vertex vertex = {.color = {color.r, color.g, color.b, 1}};
        for (int row = 0; row < 4; row++) {
            const float *m = matrix + 4 * row;
            vertex.clip[row] = m[0] * at.x + m[1] * at.y + m[2] * at.z + m[3];
        }
        yard->vertices[first + i] = vertex;
    }
}

struct yard yard_open(const char *model_file) {
    struct yard yard = {.camera = {.eye = {0, -8, 0}, .hfov_deg = 53.13F}};
    w3dr_light_desc sun = {.direction = {-1, 1, -1}, .color = {0.7F, 0.7F, 0.7F}};
    W3DR(w3dr_assets_create(&(w3dr_assets_desc){.host.report = print_diagnostic}, &yard.assets));
    W3DR(w3dr_scene_create(yard.assets, NULL, &yard.scene));
    W3DR(w3dr_light_create(yard.scene, &sun, NULL));
    w3dr_scene_set_ambient(yard.scene, (w3dr_color){0.4F, 0.4F, 0.4F});
    add_model(&yard, model_file);
    add_dazzles(&yard);
    set_quad(&yard, WALL, (w3dr_box){{-2.5F, -2, -2}, {0, -2, 2}}, (w3dr_color){0.6F, 0.2F, 0.2F});
    set_quad(&yard, BANNER, (w3dr_box){{-5, 2, -0.5F}, {5, 2, 0.5F}}, (w3dr_color){0.2F, 0.4F, 1});
    return yard;
}

void yard_draw(const struct yard *yard, w3dr_view *view, const w3dr_target *target) {
    w3dr_frame_desc frame = {yard->scene, yard->camera, .target = target};
    W3DR(w3dr_view_draw(view, &frame));
}

void yard_close(struct yard *yard) {
    w3dr_scene_destroy(yard->scene);
    w3dr_assets_destroy(yard->assets);
}

void save_picture(const char *path, const uint8_t *rgba, size_t row_bytes) {
    FILE *file = fopen(path, "wb");
    require(file != NULL, path);
    fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
    for (size_t y = 0; y < HEIGHT; y++)
        for (size_t x = 0; x < WIDTH; x++)
            fwrite(rgba + y * row_bytes + 4 * x, 1, 3, file);
    require(fclose(file) == 0, path);
}
