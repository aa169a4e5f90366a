/* The particles of ParticleSystem.ini, and falling snow, as sprites. */
#include "game/game.h"
#include "render/sprites.h"

enum { VOLUME_LAYERS = 6, SNOW_PATTERN = 64, MOST_FLAKES_A_SIDE = 512 };

static struct sprite_material material_of(const struct texture *texture, uint32_t blend) {
    static const uint8_t factors[][2] = {
        [PARTICLES_ADDED] = {W3D_SRC_ONE, W3D_DST_ONE},
        [PARTICLES_BLENDED] = {W3D_SRC_ALPHA, W3D_DST_ONE_MINUS_ALPHA},
        [PARTICLES_ALPHA_TESTED] = {W3D_SRC_ONE, W3D_DST_ZERO},
        [PARTICLES_MULTIPLIED] = {W3D_SRC_ZERO, W3D_DST_SOURCE_COLOR},
    };
    bool solid = blend == PARTICLES_ALPHA_TESTED;
    return (struct sprite_material){.texture = texture,
                                    .shader = {.depth_compare = W3D_DEPTH_LESS_EQUAL,
                                               .source = factors[blend][0],
                                               .target = factors[blend][1],
                                               .gradient = W3D_GRADIENT_MODULATE,
                                               .depth_write = solid,
                                               .texturing = true,
                                               .alpha_test = solid},
                                    .unsorted = solid};
}

/* `right` and `up` reach from its centre to the edges of the picture. */
static struct sprite_vertex *put_square(struct sprite_vertex *to, vec3 center, vec3 right, vec3 up,
                                        uint32_t color) {
    vec3 rising = vec3_add(right, up);
    vec3 falling = vec3_sub(right, up);
    struct sprite_vertex corners[4] = {{vec3_sub(center, rising), {0, 1}, color},
                                       {vec3_add(center, falling), {1, 1}, color},
                                       {vec3_add(center, rising), {1, 0}, color},
                                       {vec3_sub(center, falling), {0, 0}, color}};
    return sprite_quad(to, corners);
}

static void queue_squares(struct frame *frame, const struct viewpoint *from,
                          const struct particle_system *system,
                          const struct sprite_material *material) {
    const struct game_particle_system *rules = &system->kind->rules;
    uint32_t layers = rules->form == FORM_VOLUME ? VOLUME_LAYERS : 1;
    struct sprite_vertex *to = sprites_add(frame, material, system->particles.count * layers * 2);
    if (!to)
        return;
    /* One that lies level is twice as large, and shows its picture mirrored from above. */
    bool level = rules->ground_aligned && layers == 1;
    vec3 across = level ? (vec3){-1, 0, 0} : vec3_scale(from->right, 0.5F);
    vec3 upward = level ? (vec3){0, 1, 0} : vec3_scale(from->up, 0.5F);
    float layer_step = system->particles.items[0].size / 60;
    for (uint32_t i = 0; i < system->particles.count; i++) {
        const struct game_particle *particle = &system->particles.items[i];
        vec2 turn = vec2_rotate((vec2){particle->size, 0}, particle->angle);
        vec3 right = vec3_add_scaled(vec3_scale(across, turn.x), upward, turn.y);
        vec3 up = vec3_add_scaled(vec3_scale(upward, turn.x), across, -turn.y);
        uint32_t color = pack_color(particle->color, particle->alpha);
        vec3 center = particle->position;
        to = put_square(to, center, right, up, color);
        for (uint32_t layer = 1; layer < layers; layer++) {
            center = vec3_add_scaled(center, vec3_normalize(vec3_sub(from->position, center)),
                                     layer_step);
            to = put_square(to, center, right, up, color);
        }
    }
}

static void queue_streak(struct frame *frame, const struct viewpoint *from,
                         const struct particle_system *system,
                         const struct sprite_material *material) {
    const struct game_particle *particles = system->particles.items;
    uint32_t last = system->particles.count - 1;
    struct sprite_vertex *to = sprites_add(frame, material, last * 2);
    struct sprite_vertex corners[4] = {0};
    for (uint32_t i = 0; to && i <= last; i++) {
        vec3 at = particles[i].position;
        vec3 along =
            vec3_sub(particles[MIN(i + 1, last)].position, particles[i - (i > 0)].position);
        vec3 side = vec3_scale(vec3_normalize(vec3_cross(along, vec3_sub(from->position, at))),
                               particles[i].size);
        float v = (float)(particles[i].number & 1);
        uint32_t color = pack_color(particles[i].color, particles[i].alpha);
        corners[0] = corners[3];
        corners[1] = corners[2];
        corners[2] = (struct sprite_vertex){vec3_add(at, side), {1, v}, color};
        corners[3] = (struct sprite_vertex){vec3_sub(at, side), {0, v}, color};
        if (i > 0)
            to = sprite_quad(to, corners);
    }
}

static void queue_system(struct frame *frame, const struct viewpoint *from,
                         const struct particle_system *system) {
    if (system->particles.count == 0 || !system->kind->texture ||
        !frustum_meets_box(&from->frustum, system->bounds))
        return;
    struct sprite_material material = material_of(system->kind->texture, system->kind->rules.blend);
    if (system->kind->rules.form == FORM_STREAK && system->particles.count > 1)
        queue_streak(frame, from, system, &material);
    else
        queue_squares(frame, from, system, &material);
}

/* Flakes hang on a grid that is fixed in the world, and wrap round a box about the camera. */
static vec3 flake_at(const struct frame *frame, const struct game_weather *weather, float camera_z,
                     int32_t i, int32_t j) {
    double side = weather->box_side;
    struct random random = random_seeded(
        frame->scene->seed, (uint32_t)i % SNOW_PATTERN * SNOW_PATTERN + (uint32_t)j % SNOW_PATTERN);
    double fallen = weather->velocity * (double)frame->scene->time / 1000 + camera_z +
                    floorf(random_between(&random, 0, weather->box_side));
    float z = (float)(camera_z + side / 2 - (fallen - side * floor(fallen / side)));
    return (vec3){(float)i / weather->density +
                      weather->amplitude * sinf(weather->frequency_x * z + (float)i),
                  (float)j / weather->density +
                      weather->amplitude * sinf(weather->frequency_y * z + (float)j),
                  z};
}

static void queue_snow(struct frame *frame, const struct viewpoint *from, const struct snow *snow) {
    const struct game_weather *weather = &snow->weather;
    struct sprite_material material = material_of(snow->texture, PARTICLES_BLENDED);
    int32_t side = (int32_t)clamp(weather->box_side * weather->density, 0, MOST_FLAKES_A_SIDE);
    int32_t west = (int32_t)clamp(from->position.x * weather->density, -1e9F, 1e9F) - side / 2;
    int32_t south = (int32_t)clamp(from->position.y * weather->density, -1e9F, 1e9F) - side / 2;
    vec3 right = vec3_scale(from->right, weather->flake_size / 2);
    vec3 up = vec3_scale(from->up, weather->flake_size / 2);
    for (int32_t j = south; j < south + side; j++) {
        vec3 seen[MOST_FLAKES_A_SIDE];
        uint32_t count = 0;
        for (int32_t i = west; i < west + side; i++) {
            seen[count] = flake_at(frame, weather, from->position.z, i, j);
            count += frustum_meets_sphere(&from->frustum,
                                          (struct sphere){seen[count], weather->flake_size});
        }
        struct sprite_vertex *to = count > 0 ? sprites_add(frame, &material, count * 2) : NULL;
        for (uint32_t i = 0; to && i < count; i++)
            to = put_square(to, seen[i], right, up, UINT32_MAX);
    }
}

void game_queue(struct frame *frame, const struct viewpoint *from) {
    const struct game *game = game_of(frame->scene);
    for (uint32_t i = 0; i < game->particles.slots.count; i++)
        queue_system(frame, from, game->particles.slots.items[i]);
    if (game->snow.texture && from->kind == PASS_MAIN)
        queue_snow(frame, from, &game->snow);
}
