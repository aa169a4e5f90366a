/* The particles of ParticleSystem.ini, and falling snow, as sprites or as heat haze. */
#include "base/lanes.h"
#include "game/game.h"
#include "game/streak.h"

enum { VOLUME_LAYERS = 6, SNOW_PATTERN = 64, MOST_FLAKES_A_SIDE = 512, HAZE_STREAM = 0x47480000 };
#define GAME_SCREEN_HEIGHT 768.0F

struct flat_material particle_material(const struct texture *texture, uint32_t blend) {
    static const w3dr_blend blends[] = {[PARTICLES_ADDED] = W3DR_BLEND_ADDITIVE,
                                        [PARTICLES_BLENDED] = W3DR_BLEND_ALPHA,
                                        [PARTICLES_ALPHA_TESTED] = W3DR_BLEND_OPAQUE,
                                        [PARTICLES_MULTIPLIED] = W3DR_BLEND_MULTIPLY};
    struct flat_material material = flat_material_of(
        &(w3dr_shading){blends[blend], .alpha_test = blend == PARTICLES_ALPHA_TESTED,
                        .two_sided = true},
        texture);
    material.form = FLAT_SPRITES;
    return material;
}

static struct flat_material material_of_system(const struct particle_system *system, uint8_t form) {
    struct flat_material material = system->kind->material;
    material.form = form;
    return material;
}

/* The game looks the turn up in a table, whose length does not suit its index. */
static float stepped_angle(float angle, uint8_t form) {
    int32_t step = (int32_t)(angle * 255 / (2 * PI)) & 255;
    return 2 * PI * (float)step / (form == FLAT_LEVEL_SPRITES ? 255.0F : 256.0F);
}

static inline uint32_t color_of(const struct game_particle *particle) {
    return lanes_pack_color(
        lanes_of(particle->color.x, particle->color.y, particle->color.z, particle->alpha));
}

/* Field by field, since a whole one would be built on the stack and read back too soon. */
static inline void write_sprite(struct flat_point *sprite, const struct game_particle *particle,
                                uint8_t form) {
    sprite->position = particle->position;
    sprite->color = color_of(particle);
    sprite->uv.x = particle->size;
    sprite->uv.y = stepped_angle(particle->angle, form);
    sprite->cell = sprite->unused = 0;
}

static void submit_squares(struct draw_list *list, const struct viewpoint *from,
                           const struct particle_system *system) {
    struct flat_material material = material_of_system(
        system, system->kind->rules.ground_aligned ? FLAT_LEVEL_SPRITES : FLAT_SPRITES);
    struct flat_point *to = list_add_flat(list, from, &material, system->particles.count);
    for (uint32_t i = 0; to && i < system->particles.count; i++)
        write_sprite(&to[i], &system->particles.items[i], material.form);
}

/* The halves of a level square lie at different depths, and the game sorts each by itself. That
 * shows only where the order of blending matters. */
static void submit_level_halves(struct draw_list *list, const struct viewpoint *from,
                                const struct particle_system *system) {
    static const vec2 uvs[4] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    struct flat_material material = material_of_system(system, FLAT_TRIANGLES);
    struct flat_point *to = list_add_flat(list, from, &material, 2 * system->particles.count);
    for (uint32_t i = 0; to && i < system->particles.count; i++) {
        const struct game_particle *particle = &system->particles.items[i];
        uint32_t color = color_of(particle);
        vec2 arm = vec2_rotate((vec2){particle->size, particle->size},
                               -stepped_angle(particle->angle, FLAT_LEVEL_SPRITES));
        struct flat_point corners[4];
        for (int c = 0; c < 4; c++, arm = (vec2){arm.y, -arm.x})
            corners[c] =
                flat_corner(vec3_add(particle->position, (vec3){arm.x, arm.y, 0}), uvs[c], color);
        to = flat_quad(to, corners);
    }
}

/* Each particle is a stack of squares that leads toward the viewer. */
static void submit_volumes(struct draw_list *list, const struct viewpoint *from,
                           const struct particle_system *system) {
    struct flat_material material = material_of_system(system, FLAT_SPRITES);
    struct flat_point *to =
        list_add_flat(list, from, &material, system->particles.count * VOLUME_LAYERS);
    float step = system->particles.items[0].size / 60;
    for (uint32_t i = 0; to && i < system->particles.count; i++) {
        struct flat_point sprite;
        write_sprite(&sprite, &system->particles.items[i], material.form);
        vec3 nearer = vec3_scale(vec3_normalize(viewpoint_toward(from, sprite.position)), step);
        for (uint32_t layer = 0; layer < VOLUME_LAYERS; layer++) {
            *to++ = sprite;
            sprite.position = vec3_add(sprite.position, nearer);
        }
    }
}

static void submit_streak(struct draw_list *list, const struct viewpoint *from,
                          const struct particle_system *system) {
    struct flat_material material = material_of_system(system, FLAT_TRIANGLES);
    streak_submit(list, from, &material, system->particles.items, system->particles.count);
}

static bool is_seen(const struct draw_list *list, const struct viewpoint *from, box bounds) {
    return frustum_meets_box(&from->frustum, bounds) &&
           ground_lets_see(&list->pass->ground, from, sphere_around_box(bounds));
}

/* Each particle bends the picture anew in each frame of the game's. */
static void submit_haze(const w3dr_scene *scene, struct draw_list *list,
                        const struct particle_system *system) {
    uint32_t frame = (uint32_t)frames_since(scene, 0);
    struct random random = random_seeded(scene->seed + frame, HAZE_STREAM + system->handle.index);
    for (uint32_t i = 0; i < system->particles.count; i++) {
        const struct game_particle *particle = &system->particles.items[i];
        list_add_haze(list, &(struct haze){particle->position, particle->size,
                                           .tint = {1, 238 / 255.0F, 221 / 255.0F},
                                           .alpha = saturate(particle->alpha),
                                           .shift = random_between(&random, -0.06F, 0.06F)});
    }
}

static void submit_system(struct draw_list *list, const struct particle_system *system) {
    if (system->particles.count == 0 || !system->kind->texture)
        return;
    const struct game_particle_system *rules = &system->kind->rules;
    for (const struct viewpoint *from = NULL; (from = list_next_viewpoint(list, from));) {
        if (!is_seen(list, from, system->bounds))
            continue;
        if (rules->form == FORM_STREAK && system->particles.count > 1)
            submit_streak(list, from, system);
        else if (rules->ground_aligned && rules->blend == PARTICLES_BLENDED)
            submit_level_halves(list, from, system);
        else if (rules->form == FORM_VOLUME && !rules->ground_aligned)
            submit_volumes(list, from, system);
        else
            submit_squares(list, from, system);
    }
}

void particles_submit(const w3dr_scene *scene, struct draw_list *list) {
    const struct particle_systems *systems = &game_of(scene)->particles;
    for (uint32_t i = 0; i < systems->running.count; i++) {
        particle_systems_prefetch(systems, i);
        if (systems->running.items[i]->kind->is_haze)
            submit_haze(scene, list, systems->running.items[i]);
        else
            submit_system(list, systems->running.items[i]);
    }
}

/* Flakes hang on a grid that is fixed in the world, and wrap round a box about the camera. */
static vec3 flake_at(const w3dr_scene *scene, const struct game_weather *weather,
                     const struct viewpoint *from, int32_t i, int32_t j) {
    double side = weather->box_side;
    struct random random = random_seeded(scene->seed, (uint32_t)i % SNOW_PATTERN * SNOW_PATTERN +
                                                          (uint32_t)j % SNOW_PATTERN);
    double fallen = weather->velocity * (double)scene->time / 1000 + from->position.z +
                    floorf(random_between(&random, 0, weather->box_side));
    float z = (float)(from->position.z + side / 2 - (fallen - side * floor(fallen / side)));
    vec3 at = {(float)i / weather->density, (float)j / weather->density, z};
    at = vec3_add_scaled(at, weather->point_sprites ? (vec3){1, 0, 0} : from->right,
                         weather->amplitude * sinf(weather->frequency_x * z + (float)i));
    return vec3_add_scaled(at, weather->point_sprites ? (vec3){0, 1, 0} : from->up,
                           weather->amplitude * sinf(weather->frequency_y * z + (float)j));
}

/* A point sprite's side is given in pixels. Its limits suit the game's screen, and are scaled. */
static float flake_side(const struct game_weather *weather, const struct viewpoint *from, vec3 at) {
    if (!weather->point_sprites)
        return weather->flake_size;
    vec3 offset = vec3_sub(at, from->position);
    float pixels = GAME_SCREEN_HEIGHT * weather->point_size / max_float(vec3_length(offset), 1e-3F);
    pixels = min_float(max_float(pixels, weather->min_point_size), weather->max_point_size);
    float depth = from->lens.orthographic ? 1 : fabsf(vec3_dot(offset, from->forward));
    return pixels / GAME_SCREEN_HEIGHT * (from->lens.high.y - from->lens.low.y) * depth;
}

void snow_submit(const w3dr_scene *scene, struct draw_list *list) {
    const struct snow *snow = &game_of(scene)->snow;
    if (!snow->texture)
        return;
    const struct viewpoint *from = &list->pass->camera;
    const struct game_weather *weather = &snow->weather;
    struct flat_material material = particle_material(snow->texture, PARTICLES_BLENDED);
    material.sorted = false;
    int32_t side = (int32_t)clamp(weather->box_side * weather->density, 0, MOST_FLAKES_A_SIDE);
    int32_t west = (int32_t)clamp(from->position.x * weather->density, -1e9F, 1e9F) - side / 2;
    int32_t south = (int32_t)clamp(from->position.y * weather->density, -1e9F, 1e9F) - side / 2;
    for (int32_t j = south; j < south + side; j++) {
        struct flat_point seen[MOST_FLAKES_A_SIDE];
        uint32_t count = 0;
        for (int32_t i = west; i < west + side; i++) {
            vec3 at = flake_at(scene, weather, from, i, j);
            float size = flake_side(weather, from, at);
            seen[count] = flat_sprite(at, size, 0, UINT32_MAX);
            count += frustum_meets_sphere(&from->frustum, (struct sphere){at, size});
        }
        struct flat_point *to = count > 0 ? list_add_flat(list, from, &material, count) : NULL;
        if (to)
            memcpy(to, seen, count * sizeof *to);
    }
}
