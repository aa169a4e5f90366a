#include "base/diagnostic.h"
#include "flat_constants.h"
#include "render/material.h"
#include "render/renderer.h"
#include "shader_code.h"

#include <string.h>

enum { GROUPS_SEARCHED = 128 };

static bool same_material(const struct sprite_material *a, const struct sprite_material *b) {
    return a->texture == b->texture && a->culled == b->culled && a->unsorted == b->unsorted &&
           memcmp(&a->shader, &b->shader, sizeof a->shader) == 0;
}

static bool find_group(struct frame *frame, const struct sprite_material *material,
                       uint32_t *index) {
    const struct sorted_pool *pool = &frame->renderer->sorted;
    for (uint32_t back = 1; back <= MIN(pool->groups.count, GROUPS_SEARCHED); back++) {
        const struct sorted_group *group = &pool->groups.items[ *index = pool->groups.count - back];
        if (!group->bucket && same_material(&group->sprite, material))
            return true;
    }
    return sorted_open_group(frame, (struct sorted_group){.sprite = *material}, 0, index);
}

/* A small file can ask for millions of prisms or spheres. */
static bool within_limit(struct frame *frame, struct sorted_pool *pool, uint32_t triangle_count) {
    if (pool->sprites_refused)
        return false;
    w3dr_result result =
        CHECK_LIMIT(frame->host, NOWHERE, "triangles of particles and effects",
                    (uint64_t)pool->sprite_vertices.count / 3 + triangle_count, elements);
    pool->sprites_refused = result != W3DR_OK;
    if (pool->sprites_refused)
        frame_fail(frame, result);
    return !pool->sprites_refused;
}

struct sprite_vertex *sprites_add(struct frame *frame, const struct sprite_material *material,
                                  uint32_t triangle_count) {
    struct sorted_pool *pool = &frame->renderer->sorted;
    struct sprite_span span = {.vertices = {pool->sprite_vertices.count, triangle_count * 3}};
    if (!within_limit(frame, pool, triangle_count) || !find_group(frame, material, &span.group) ||
        !frame_check(frame, array_reserve(frame->host, &pool->sprite_vertices,
                                          span.vertices.first + (size_t)triangle_count * 3 + 1)))
        return NULL;
    uint32_t spans = pool->sprite_spans.count;
    if (spans > 0 && pool->sprite_spans.items[spans - 1].group == span.group)
        pool->sprite_spans.items[spans - 1].vertices.count += span.vertices.count;
    else if (!frame_check(frame, array_push(frame->host, &pool->sprite_spans, span)))
        return NULL;
    pool->sprite_vertices.count += span.vertices.count;
    return pool->sprite_vertices.items + span.vertices.first;
}

void sprites_draw(struct frame *frame, const struct sprite_material *material,
                  struct index_range vertices) {
    static const struct gpu_program program = {
        &shader_sprite,
        sizeof(struct sprite_vertex),
        {{GPU_ATTRIBUTE_FLOAT3, offsetof(struct sprite_vertex, position)},
         {GPU_ATTRIBUTE_FLOAT2, offsetof(struct sprite_vertex, uv)},
         {GPU_ATTRIBUTE_UNORM8X4, offsetof(struct sprite_vertex, color)}}};
    const struct w3d_shader *shader = &material->shader;
    uint8_t gradient = material->texture ? shader->gradient : W3D_GRADIENT_MODULATE;
    bool has_product = gradient != W3D_GRADIENT_OFF && gradient != W3D_GRADIENT_ADD;
    enum fog_mode fog = fog_mode_of(shader);
    struct sprite_constants constants = {.fog_target = fog_target(frame, fog),
                                         .fogged = fog != FOG_NONE,
                                         .texel_factor = !has_product,
                                         .product_factor =
                                             gradient == W3D_GRADIENT_DOUBLE ? 2.0F : has_product,
                                         .vertex_factor = gradient == W3D_GRADIENT_ADD,
                                         .alpha_threshold = shader->alpha_test ? 95.5F / 255 : -1,
                                         .least_alpha = !shader_blends(shader),
                                         .darkens = shader_multiplies(shader)};
    struct gpu_draw draw = {&program,
                            state_of_shader(frame, shader, !material->culled),
                            {.textures = {frame_texture(frame, material->texture, TEXTURE_PLAIN)},
                             .samplers = {frame_sampler(frame, material->texture)},
                             .constants = &constants,
                             .constants_size = sizeof constants},
                            frame->renderer->sorted.sprite_stream,
                            .first = vertices.first,
                            .count = vertices.count};
    gpu_draw(frame->gpu, &draw);
}

static void add_to_pool(struct sorted_pool *pool, const struct sprite_span *span) {
    for (uint32_t i = span->vertices.first; i < span->vertices.first + span->vertices.count;
         i += 3) {
        const struct sprite_vertex *at = &pool->sprite_vertices.items[i];
        const vec3 corners[3] = {at[0].position, at[1].position, at[2].position};
        sorted_add(pool, sphere_around_triangle(corners), span->group, 0, i);
    }
}

void sorted_draw_unsorted(struct frame *frame) {
    struct sorted_pool *pool = &frame->renderer->sorted;
    if (!sorted_reserve(frame, pool->sprite_vertices.count / 3))
        return;
    for (uint32_t i = 0; i < pool->sprite_spans.count; i++) {
        const struct sprite_span *span = &pool->sprite_spans.items[i];
        const struct sprite_material *material = &pool->groups.items[span->group].sprite;
        if (!material->unsorted) {
            add_to_pool(pool, span);
            continue;
        }
        frame_upload(frame, &pool->sprite_stream, GPU_BUFFER_VERTEX,
                     pool->sprite_vertices.items + span->vertices.first, span->vertices.count,
                     sizeof(struct sprite_vertex));
        sprites_draw(frame, material, (struct index_range){0, span->vertices.count});
    }
}
