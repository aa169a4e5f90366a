/* Particles as flat sprites that face the camera, and as solids with a tail. */
#include "scene/effects/submit.h"

enum { BATCH = 128 };

struct corner {
    vec2 offset, uv; /* in sizes, and within the atlas cell */
    bool at_tail;
};

struct figure {
    uint32_t corner_count, triangle_count;
    struct corner corners[6];
    uint8_t indices[24];
};

#define HEAD_0 0, 1
#define HEAD_1 -0.8660254F, -0.5F
#define HEAD_2 0.8660254F, -0.5F

static const struct figure figures[] = {
    [W3D_PARTICLE_TRIANGLES] = {3,
                                1,
                                {{{0, -2}, {0.5F, 0}},
                                 {{-1.732F, 1}, {0, 0.866F}},
                                 {{1.732F, 1}, {1, 0.866F}}},
                                {0, 1, 2}},
    [W3D_PARTICLE_QUADS] = {4,
                            2,
                            {{{-0.5F, 0.5F}, {0, 0}},
                             {{-0.5F, -0.5F}, {0, 1}},
                             {{0.5F, -0.5F}, {1, 1}},
                             {{0.5F, 0.5F}, {1, 0}}},
                            {0, 1, 2, 2, 3, 0}},
    [W3D_PARTICLE_TETRAHEDRA] = {4,
                                 4,
                                 {{.at_tail = true}, {{HEAD_0}}, {{HEAD_1}}, {{HEAD_2}}},
                                 {0, 2, 1, 0, 3, 2, 0, 1, 3, 1, 2, 3}},
    [W3D_PARTICLE_PRISMS] = {
        6,
        8,
        {{{HEAD_0}},
         {{HEAD_1}},
         {{HEAD_2}},
         {{HEAD_0}, .at_tail = true},
         {{HEAD_1}, .at_tail = true},
         {{HEAD_2}, .at_tail = true}},
        {0, 1, 2, 0, 3, 1, 1, 3, 4, 1, 4, 5, 1, 5, 2, 0, 2, 5, 0, 5, 3, 3, 5, 4}}};

static void place_sprite(const struct effect_drawing *drawing, const struct figure *figure,
                         const struct particle *particle, struct flat_point *corners) {
    const struct viewpoint *from = drawing->from;
    vec2 turn = {particle->size, 0};
    if (particle->angle)
        turn = vec2_rotate(turn, (float)particle->angle * (2 * PI / 256));
    vec3 right = vec3_add_scaled(vec3_scale(from->right, turn.x), from->up, turn.y);
    vec3 up = vec3_add_scaled(vec3_scale(from->up, turn.x), from->right, -turn.y);

    uint32_t log2 = drawing->effect->emitter.definition->atlas_log2;
    uint32_t last = (1U << log2) - 1;
    uint32_t cell = (uint32_t)(int32_t)clamp(particle->frame, -1e9F, 1e9F);
    vec2 cell_corner = {(float)(cell & last), (float)(cell >> log2 & last)};
    for (uint32_t i = 0; i < figure->corner_count; i++) {
        const struct corner *corner = &figure->corners[i];
        vec3 position = vec3_add_scaled(particle->position, right, corner->offset.x);
        corners[i] = flat_corner(
            vec3_add_scaled(position, up, corner->offset.y),
            vec2_scale(vec2_add(cell_corner, corner->uv), 1 / (float)(last + 1)), particle->color);
    }
}

/* Without a texture, the tail takes the colour that its blend makes invisible. */
static uint32_t tail_color(const struct w3d_shader *shader, uint32_t head) {
    if (shader->texturing)
        return head;
    if (shader->target == W3D_DST_SOURCE_COLOR)
        return UINT32_MAX;
    if (shader->source == W3D_SRC_ONE &&
        (shader->target == W3D_DST_ONE || shader->target == W3D_DST_ONE_MINUS_SOURCE_COLOR))
        return 0;
    bool by_alpha = shader->source == W3D_SRC_ALPHA && shader->target == W3D_DST_ONE_MINUS_ALPHA;
    return by_alpha || shader->alpha_test ? head & 0xFFFFFF : head;
}

static void place_solid(const struct effect_drawing *drawing, const struct figure *figure,
                        const struct particle *particle, struct flat_point *corners) {
    struct flat_point head =
        flat_corner(particle->position, (vec2){particle->frame, 0}, particle->color);
    struct flat_point tail = flat_corner(particle->tail, (vec2){particle->frame, 1},
                                         tail_color(&drawing->material.shader, particle->color));
    for (uint32_t i = 0; i < figure->corner_count; i++) {
        vec2 offset = vec2_scale(figure->corners[i].offset, particle->size);
        corners[i] = figure->corners[i].at_tail ? tail : head;
        corners[i].position =
            vec3_add_scaled(vec3_add_scaled(corners[i].position, drawing->from->right, offset.x),
                            drawing->from->up, offset.y);
    }
}

static bool in_view(const struct effect_drawing *drawing, const struct particle *particle) {
    const struct w3d_emitter *emitter = drawing->effect->emitter.definition;
    struct sphere bounds = {particle->position, particle_radius(emitter, particle)};
    if (emitter->mode >= W3D_PARTICLE_TETRAHEDRA)
        bounds.radius += vec3_distance(particle->position, particle->tail);
    return frustum_meets_sphere(&drawing->from->frustum, bounds);
}

void submit_particles(const struct effect_drawing *drawing) {
    const struct emitter *emitter = &drawing->effect->emitter;
    const struct figure *figure = &figures[emitter->definition->mode];
    const w3dr_scene *scene = drawing->scene;
    struct particle_walk walk = particles_begin(emitter, scene->time, scene->tick_ms);
    for (;;) {
        struct particle batch[BATCH];
        uint32_t count = 0;
        while (count < BATCH && particles_next(&walk, &batch[count]))
            count += in_view(drawing, &batch[count]);
        struct flat_point *to =
            count ? list_add_flat(drawing->list, drawing->from, &drawing->material,
                                  count * figure->triangle_count)
                  : NULL;
        if (!to)
            return;
        for (uint32_t i = 0; i < count; i++) {
            struct flat_point corners[6];
            if (emitter->definition->mode >= W3D_PARTICLE_TETRAHEDRA)
                place_solid(drawing, figure, &batch[i], corners);
            else
                place_sprite(drawing, figure, &batch[i], corners);
            for (uint32_t k = 0; k < 3 * figure->triangle_count; k++)
                *to++ = corners[figure->indices[k]];
        }
    }
}
