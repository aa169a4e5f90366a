#include "forge/w3d_effects_writer.h"

static struct w3d_key key_at(const struct w3d_keys *keys, uint32_t index, float otherwise) {
    return keys->count ? keys->items[MIN(index, keys->count - 1)]
                       : (struct w3d_key){0, {otherwise, otherwise, otherwise}};
}

static void put_emitter_info(struct bytes *out, const struct forge_emitter *emitter) {
    size_t chunk = begin_chunk(out, 0x503);
    put_field(out, emitter->texture ? emitter->texture : "", 260);
    const float numbers[] = {key_at(&emitter->size.keys, 0, 1).value.x,
                             0,
                             emitter->lifetime,
                             emitter->bursts_per_second,
                             (float)emitter->total,
                             emitter->velocity_volume.size.x,
                             emitter->position_volume.size.x * 1000,
                             key_at(&emitter->color.keys, UINT32_MAX, 1).time,
                             0,
                             0};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        put_f32(out, numbers[i]);
    put_vec3(out, emitter->velocity);
    put_vec3(out, emitter->acceleration);
    for (uint32_t end = 0; end < 2; end++)
        put_u32(out,
                pack_color(vec3_of_vec4(key_at(&emitter->color.keys, end * UINT32_MAX, 1).value),
                           key_at(&emitter->opacity.keys, end * UINT32_MAX, 1).value.x));
    end_chunk(out, chunk);
}

static void put_volume(struct bytes *out, const struct w3d_volume *volume) {
    put_u32(out, volume->kind);
    put_vec3(out, volume->size);
    put_zeros(out, 16);
}

static void put_emitter_info_2(struct bytes *out, const struct forge_emitter *emitter) {
    size_t chunk = begin_chunk(out, 0x504);
    put_u32(out, emitter->burst_size);
    put_volume(out, &emitter->position_volume);
    put_volume(out, &emitter->velocity_volume);
    put_f32(out, emitter->outward_speed);
    put_f32(out, emitter->inherited_share);
    put_shader(out, &emitter->shader, emitter->texture != NULL);
    put_u32(out, emitter->mode);
    put_u32(out, emitter->atlas_log2);
    put_zeros(out, 24);
    end_chunk(out, chunk);
}

static void put_number_keys(struct bytes *out, const struct w3d_keys *keys) {
    for (uint32_t i = 0; i < MAX(keys->count, 1); i++) {
        put_f32(out, key_at(keys, i, 1).time);
        put_f32(out, key_at(keys, i, 1).value.x);
    }
}

static void put_looks(struct bytes *out, const struct forge_emitter *emitter) {
    size_t chunk = begin_chunk(out, 0x505);
    put_u32(out, MAX(emitter->color.keys.count, 1));
    put_u32(out, MAX(emitter->opacity.keys.count, 1));
    put_u32(out, MAX(emitter->size.keys.count, 1));
    put_rgb(out, emitter->color.spread);
    put_f32(out, emitter->opacity.spread.x);
    put_f32(out, emitter->size.spread.x);
    put_zeros(out, 16);
    for (uint32_t i = 0; i < MAX(emitter->color.keys.count, 1); i++) {
        struct w3d_key key = key_at(&emitter->color.keys, i, 1);
        put_f32(out, key.time);
        put_rgb(out, vec3_of_vec4(key.value));
    }
    put_number_keys(out, &emitter->opacity.keys);
    put_number_keys(out, &emitter->size.keys);
    end_chunk(out, chunk);
}

static void put_property(struct bytes *out, uint32_t id,
                         const struct w3d_particle_property *property, float extra, size_t spare) {
    if (!property->keys.count)
        return;
    size_t chunk = begin_chunk(out, id);
    put_u32(out, property->keys.count - 1);
    put_f32(out, property->spread.x);
    put_f32(out, extra);
    put_zeros(out, spare);
    put_number_keys(out, &property->keys);
    end_chunk(out, chunk);
}

static void put_ribbon(struct bytes *out, const struct w3d_ribbon *ribbon) {
    size_t chunk = begin_chunk(out, 0x509);
    put_u32(out, (uint32_t)ribbon->mapping << 24 | (ribbon->frozen_noise ? 2U : 0) |
                     (ribbon->unsorted ? 4U : 0));
    put_u32(out, ribbon->subdivisions);
    put_vec3(out, (vec3){ribbon->noise, 0, ribbon->tiling});
    put_f32(out, ribbon->uv_per_second.x);
    put_f32(out, ribbon->uv_per_second.y);
    put_zeros(out, 36);
    end_chunk(out, chunk);
}

void put_emitter(struct bytes *out, const struct forge_emitter *emitter) {
    size_t wrapper = begin_chunk(out, 0x500);
    size_t chunk = begin_chunk(out, 0x501);
    put_u32(out, FORGE_VERSION(emitter->version_1 ? 1 : 2, 0));
    put_field(out, emitter->name, 16);
    end_chunk(out, chunk);
    put_u32_chunk(out, 0x502, (uint32_t[]){0, 0, 0}, 3);
    put_emitter_info(out, emitter);
    if (!emitter->version_1) {
        put_emitter_info_2(out, emitter);
        put_looks(out, emitter);
        put_ribbon(out, &emitter->ribbon);
        put_property(out, 0x50A, &emitter->spin, emitter->angle_spread, 4);
        put_property(out, 0x50B, &emitter->frame, 0, 4);
        put_property(out, 0x50C, &emitter->tail_seconds, 0, 0);
    }
    end_wrapper(out, wrapper);
}

/* A fifth number is a mask's strength. */
static void put_shape_keys(struct bytes *out, uint32_t id, const struct w3d_keys *keys,
                           uint32_t width) {
    if (!keys->count)
        return;
    size_t wrapper = begin_chunk(out, id);
    size_t chunk = begin_chunk(out, 0x03150809);
    for (uint32_t i = 0; i < keys->count; i++) {
        vec4 value = keys->items[i].value;
        const float numbers[] = {value.x, value.y, value.z, value.w, 1};
        put_u8(out, 1);
        put_u8(out, 4 * (width + 1));
        for (uint32_t k = 0; k < width; k++)
            put_f32(out, numbers[k]);
        put_f32(out, keys->items[i].time);
    }
    end_chunk(out, chunk);
    end_wrapper(out, wrapper);
}

static size_t begin_definition(struct bytes *out, const struct forge_effect_shape *shape,
                               uint32_t flags) {
    size_t chunk = begin_chunk(out, 1);
    put_u32(out, 0);
    put_u32(out, flags);
    put_field(out, shape->name, 32);
    put_zeros(out, sizeof(vec3));
    put_vec3(out, shape->radii);
    put_f32(out, shape->duration);
    for (int i = 0; i < 7; i++) /* colour, alpha and scale */
        put_f32(out, 1);
    return chunk;
}

static void put_surface(struct bytes *out, const struct forge_effect_shape *shape) {
    put_field(out, shape->texture ? shape->texture : "", 32);
    put_shader(out, &shape->shader, shape->texture != NULL);
}

void put_sphere(struct bytes *out, const struct forge_effect_shape *sphere) {
    size_t wrapper = begin_chunk(out, 0x741);
    size_t chunk =
        begin_definition(out, sphere,
                         (sphere->masked ? 1U : 0) | (sphere->faces_camera ? 2U : 0) |
                             (sphere->mask_inverted ? 4U : 0) | (sphere->loops ? 8U : 0));
    put_quat(out, QUAT_IDENTITY);
    put_f32(out, 1);
    put_surface(out, sphere);
    end_chunk(out, chunk);
    put_shape_keys(out, 2, &sphere->color, 3);
    put_shape_keys(out, 3, &sphere->alpha, 1);
    put_shape_keys(out, 4, &sphere->scale, 3);
    put_shape_keys(out, 5, &sphere->mask_direction, 5);
    end_wrapper(out, wrapper);
}

void put_ring(struct bytes *out, const struct forge_effect_shape *ring) {
    size_t wrapper = begin_chunk(out, 0x742);
    size_t chunk =
        begin_definition(out, ring, (ring->faces_camera ? 1U : 0) | (ring->loops ? 2U : 0));
    put_vec3(out, (vec3){1, ring->inner_radii.x, ring->inner_radii.y});
    put_f32(out, ring->outer_radii.x);
    put_f32(out, ring->outer_radii.y);
    put_surface(out, ring);
    put_u32(out, ring->texture_repeats);
    end_chunk(out, chunk);
    put_shape_keys(out, 2, &ring->color, 3);
    put_shape_keys(out, 3, &ring->alpha, 1);
    put_shape_keys(out, 4, &ring->inner_scale, 2);
    put_shape_keys(out, 5, &ring->scale, 2);
    end_wrapper(out, wrapper);
}
