/* The sky box, under the names that the game has for its model and its five textures. */
#include "demo/workshop.h"
#include "forge/image_writer.h"

#include <stdio.h>

enum { SIDE = 128 };
#define REACH 300.0F /* before the game's SkyBoxScale */

static const struct face {
    const char *name;
    vec3 ahead, up;
} faces[] = {{"N", {0, 1, 0}, {0, 0, 1}},
             {"E", {1, 0, 0}, {0, 0, 1}},
             {"S", {0, -1, 0}, {0, 0, 1}},
             {"W", {-1, 0, 0}, {0, 0, 1}},
             {"T", {0, 0, 1}, {0, -1, 0}}};

/* `right` and `up` run from -1 to 1. */
static vec3 on_face(const struct face *face, float right, float up) {
    return vec3_add_scaled(vec3_add_scaled(face->ahead, face->up, up),
                           vec3_cross(face->ahead, face->up), right);
}

/* Clouds lie on a level sheet, so they crowd towards the horizon. */
static vec3 sky_toward(vec3 way) {
    way = vec3_normalize(way);
    float rise = max_float(way.z, 0);
    float cloud = noise(64 + 2 * way.x / (rise + 0.25F), 64 + 2 * way.y / (rise + 0.25F), 128, 3);
    vec3 clear =
        vec3_lerp((vec3){0.95F, 0.6F, 0.42F}, (vec3){0.14F, 0.2F, 0.45F}, ease(0, 0.45F, rise));
    return vec3_lerp(clear, (vec3){0.8F, 0.62F, 0.66F},
                     0.7F * ease(0.5F, 0.75F, cloud) * ease(0.03F, 0.2F, rise));
}

static void make_texture(struct workshop *shop, const struct face *face, const char *name) {
    struct bytes pixels = {0};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            put_u32(&pixels, pack_color(sky_toward(on_face(face, 2 * (float)x / (SIDE - 1) - 1,
                                                           1 - 2 * (float)y / (SIDE - 1))),
                                        1));
    struct bytes file = {0};
    put_tga(&file, SIDE, SIDE, (const uint32_t *)pixels.data);
    bytes_free(&pixels);
    char path[128];
    snprintf(path, sizeof path, "Art/Textures/%s", name);
    deliver(shop, path, &file);
}

void make_sky_box(struct workshop *shop) {
    struct kit kit = {.name = "new_skybox"};
    char textures[COUNT_OF(faces)][16];
    for (size_t i = 0; i < COUNT_OF(faces); i++) {
        const struct face *face = &faces[i];
        snprintf(textures[i], sizeof textures[i], "TSMorning%s.tga", face->name);
        make_texture(shop, face, textures[i]);
        add_quad(kit_mesh(&kit, face->name, 0, glowing(1, 1, 1, textures[i])),
                 vec3_scale(on_face(face, -1, -1), REACH), vec3_scale(on_face(face, 1, -1), REACH),
                 vec3_scale(on_face(face, 1, 1), REACH), vec3_scale(on_face(face, -1, 1), REACH));
    }
    kit_finish(&kit, shop);
}
