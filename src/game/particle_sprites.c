/* The particles of ParticleSystem.ini, and falling snow, as sprites. */
#include "draw/ribbon.h"
#include "game/game.h"

enum { VOLUME_LAYERS = 6, SNOW_PATTERN = 64, MOST_FLAKES_A_SIDE = 512 };

static struct flat_material material_of(const struct texture *texture, uint32_t blend,
                                        uint8_t form) {
    static const w3dr_blend blends[] = {[PARTICLES_ADDED] = W3DR_BLEND_ADDITIVE,
                                        [PARTICLES_BLENDED] = W3DR_BLEND_ALPHA,
                                        [PARTICLES_ALPHA_TESTED] = W3DR_BLEND_OPAQUE,
                                        [PARTICLES_MULTIPLIED] = W3DR_BLEND_MULTIPLY};
    struct flat_material material = flat_material_of(
        &(w3dr_shading){blends[blend], .alpha_test = blend == PARTICLES_ALPHA_TESTED,
                        .two_sided = true},
        texture);
    material.form = form;
    return material;
}

static struct flat_material material_of_system(const struct particle_system *system, uint8_t form) {
    return material_of(system->kind->texture, system->kind->rules.blend, form);
}

static struct flat_point sprite_of(const struct game_particle *particle) {
    return flat_sprite(particle->position, particle->size, particle->angle,
                       pack_color(particle->color, particle->alpha));
}

static void submit_squares(struct draw_list *list, const struct viewpoint *from,
                           const struct particle_system *system) {
    struct flat_material material = material_of_system(
        system, system->kind->rules.ground_aligned ? FLAT_LEVEL_SPRITES : FLAT_SPRITES);
    struct flat_point *to = list_add_flat(list, from, &material, system->particles.count);
    for (uint32_t i = 0; to && i < system->particles.count; i++)
        to[i] = sprite_of(&system->particles.items[i]);
}

/* Each particle is a stack of squares that leads toward the viewer. */
static void submit_volumes(struct draw_list *list, const struct viewpoint *from,
                           const struct particle_system *system) {
    struct flat_material material = material_of_system(system, FLAT_SPRITES);
    struct flat_point *to =
        list_add_flat(list, from, &material, system->particles.count * VOLUME_LAYERS);
    float step = system->particles.items[0].size / 60;
    for (uint32_t i = 0; to && i < system->particles.count; i++) {
        struct flat_point sprite = sprite_of(&system->particles.items[i]);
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
    struct ribbon ribbon = {list, from, &material, 0, 1};
    for (uint32_t i = 0; i < system->particles.count; i++) {
        const struct game_particle *particle = &system->particles.items[i];
        ribbon_add(&ribbon, (struct ribbon_point){particle->position, particle->size,
                                                  (float)(particle->number & 1),
                                                  pack_color(particle->color, particle->alpha)});
    }
    ribbon_end(&ribbon);
}

static void submit_system(struct draw_list *list, const struct viewpoint *from,
                          const struct particle_system *system) {
    if (system->particles.count == 0 || !system->kind->texture ||
        !frustum_meets_box(&from->frustum, system->bounds))
        return;
    if (system->kind->rules.form == FORM_STREAK && system->particles.count > 1)
        submit_streak(list, from, system);
    else if (system->kind->rules.form == FORM_VOLUME)
        submit_volumes(list, from, system);
    else
        submit_squares(list, from, system);
}

/* Flakes hang on a grid that is fixed in the world, and wrap round a box about the camera. */
static vec3 flake_at(const w3dr_scene *scene, const struct game_weather *weather, float camera_z,
                     int32_t i, int32_t j) {
    double side = weather->box_side;
    struct random random = random_seeded(scene->seed, (uint32_t)i % SNOW_PATTERN * SNOW_PATTERN +
                                                          (uint32_t)j % SNOW_PATTERN);
    double fallen = weather->velocity * (double)scene->time / 1000 + camera_z +
                    floorf(random_between(&random, 0, weather->box_side));
    float z = (float)(camera_z + side / 2 - (fallen - side * floor(fallen / side)));
    return (vec3){(float)i / weather->density +
                      weather->amplitude * sinf(weather->frequency_x * z + (float)i),
                  (float)j / weather->density +
                      weather->amplitude * sinf(weather->frequency_y * z + (float)j),
                  z};
}

static void submit_snow(const w3dr_scene *scene, struct draw_list *list, const struct snow *snow) {
    const struct viewpoint *from = &list->pass->camera;
    const struct game_weather *weather = &snow->weather;
    struct flat_material material = material_of(snow->texture, PARTICLES_BLENDED, FLAT_SPRITES);
    int32_t side = (int32_t)clamp(weather->box_side * weather->density, 0, MOST_FLAKES_A_SIDE);
    int32_t west = (int32_t)clamp(from->position.x * weather->density, -1e9F, 1e9F) - side / 2;
    int32_t south = (int32_t)clamp(from->position.y * weather->density, -1e9F, 1e9F) - side / 2;
    for (int32_t j = south; j < south + side; j++) {
        vec3 seen[MOST_FLAKES_A_SIDE];
        uint32_t count = 0;
        for (int32_t i = west; i < west + side; i++) {
            seen[count] = flake_at(scene, weather, from->position.z, i, j);
            count += frustum_meets_sphere(&from->frustum,
                                          (struct sphere){seen[count], weather->flake_size});
        }
        struct flat_point *to = count > 0 ? list_add_flat(list, from, &material, count) : NULL;
        for (uint32_t i = 0; to && i < count; i++)
            to[i] = flat_sprite(seen[i], weather->flake_size, 0, UINT32_MAX);
    }
}

void game_submit_particles(w3dr_scene *scene, struct draw_list *list) {
    const struct game *game = game_of(scene);
    for (const struct viewpoint *from = NULL; (from = list_next_viewpoint(list, from));)
        for (uint32_t i = 0; i < game->particles.slots.count; i++)
            submit_system(list, from, game->particles.slots.items[i]);
    if (game->snow.texture)
        submit_snow(scene, list, &game->snow);
}
