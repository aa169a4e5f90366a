#include "forge/w3d_writer.h"

#include <string.h>

enum { SHORT_NAME = 16, LONG_NAME = 32 };
#define HOLDS_CHUNKS 0x80000000U

size_t begin_chunk(struct bytes *out, uint32_t id) {
    put_u32(out, id);
    put_u32(out, 0);
    return out->size;
}

void end_chunk(struct bytes *out, size_t start) {
    patch_u32(out, start - 4, (uint32_t)(out->size - start));
}

void end_wrapper(struct bytes *out, size_t start) {
    patch_u32(out, start - 4, (uint32_t)(out->size - start) | HOLDS_CHUNKS);
}

void put_string_chunk(struct bytes *out, uint32_t id, const char *text) {
    size_t chunk = begin_chunk(out, id);
    put_bytes(out, text, strlen(text) + 1);
    end_chunk(out, chunk);
}

void put_u32_chunk(struct bytes *out, uint32_t id, const uint32_t *values, uint32_t count) {
    size_t chunk = begin_chunk(out, id);
    for (uint32_t i = 0; i < count; i++)
        put_u32(out, values[i]);
    end_chunk(out, chunk);
}

void put_rgb(struct bytes *out, vec3 color) {
    float half_step = 0.5F / 255;
    put_u32(out, pack_color(vec3_add(color, (vec3){half_step, half_step, half_step}), 0));
}

void put_quat(struct bytes *out, quat rotation) {
    put_vec3(out, vec3_of_vec4(rotation));
    put_f32(out, rotation.w);
}

void put_dotted_name(struct bytes *out, const char *name) {
    const char *dot = strchr(name, '.');
    size_t length = dot ? MIN((size_t)(dot - name), SHORT_NAME) : 0;
    put_field(out, dot ? dot + 1 : name, SHORT_NAME);
    put_bytes(out, name, length);
    put_zeros(out, SHORT_NAME - length);
}

static void put_pivot(struct bytes *out, const struct forge_pivot *pivot) {
    put_field(out, pivot->name, SHORT_NAME);
    put_u32(out, pivot->parent);
    put_vec3(out, pivot->translation);
    put_zeros(out, sizeof(vec3)); /* Euler angles */
    put_quat(out, vec4_dot(pivot->rotation, pivot->rotation) > 0 ? pivot->rotation : QUAT_IDENTITY);
}

void put_hierarchy(struct bytes *out, const char *name, const struct forge_pivot *pivots) {
    uint32_t count = 0;
    while (pivots && pivots[count].name)
        count++;
    size_t hierarchy = begin_chunk(out, 0x100);
    size_t chunk = begin_chunk(out, 0x101);
    put_u32(out, FORGE_VERSION(4, 1));
    put_field(out, name, SHORT_NAME);
    put_u32(out, count + 1);
    put_zeros(out, sizeof(vec3));
    end_chunk(out, chunk);
    chunk = begin_chunk(out, 0x102);
    put_pivot(out, &(struct forge_pivot){"ROOTTRANSFORM", UINT32_MAX});
    for (uint32_t i = 0; i < count; i++)
        put_pivot(out, &pivots[i]);
    end_chunk(out, chunk);
    end_wrapper(out, hierarchy);
}

static void put_channel(struct bytes *out, const struct forge_channel *channel, uint32_t count) {
    bool is_bits = channel->type == W3D_CHANNEL_VISIBILITY;
    size_t chunk = begin_chunk(out, is_bits ? 0x203 : 0x202);
    put_u16(out, channel->first_frame);
    put_u16(out, channel->first_frame + count - 1);
    if (is_bits) {
        put_u16(out, 0);
        put_u16(out, channel->pivot);
        put_u8(out, !channel->hidden_outside);
        for (uint32_t i = 0; i < count; i++) {
            if (i % 8 == 0)
                put_u8(out, 0);
            out->data[out->size - 1] |= (uint8_t)((channel->values[i] != 0) << i % 8);
        }
    } else {
        bool turns = channel->type == W3D_CHANNEL_ROTATION;
        uint32_t width = turns ? 4 : 1;
        put_u16(out, width);
        put_u16(out, turns ? 6 : channel->type);
        put_u16(out, channel->pivot);
        put_u16(out, 0);
        for (uint32_t i = 0; i < count * width; i++)
            put_f32(out, channel->values[i]);
    }
    end_chunk(out, chunk);
}

void put_raw_animation(struct bytes *out, const char *name, uint32_t frame_count,
                       uint32_t frames_per_second, const struct forge_channel *channels) {
    size_t animation = begin_chunk(out, 0x200);
    size_t header = begin_chunk(out, 0x201);
    put_u32(out, FORGE_VERSION(4, 1));
    put_dotted_name(out, name);
    put_u32(out, frame_count);
    put_u32(out, frames_per_second);
    end_chunk(out, header);
    for (const struct forge_channel *channel = channels; channel && channel->values; channel++)
        put_channel(out, channel,
                    channel->count ? channel->count : frame_count - channel->first_frame);
    end_wrapper(out, animation);
}

static uint32_t count_entries(const struct forge_entry *entries) {
    uint32_t count = 0;
    while (entries[count].name)
        count++;
    return count;
}

static void put_level(struct bytes *out, uint32_t id, const struct forge_entry *entries,
                      float max_screen_size) {
    size_t level = begin_chunk(out, id);
    size_t chunk = begin_chunk(out, 0x703);
    put_u32(out, count_entries(entries));
    put_f32(out, max_screen_size > 0 ? max_screen_size : FLT_MAX);
    end_chunk(out, chunk);
    for (const struct forge_entry *entry = entries; entry->name; entry++) {
        chunk = begin_chunk(out, 0x704);
        put_u32(out, entry->bone);
        put_field(out, entry->name, LONG_NAME);
        end_chunk(out, chunk);
    }
    end_wrapper(out, level);
}

void put_hlod(struct bytes *out, const struct forge_hlod *hlod) {
    uint32_t level_count = 0;
    while (level_count < FORGE_MAX_LEVELS && hlod->levels[level_count])
        level_count++;
    size_t model = begin_chunk(out, 0x700);
    size_t header = begin_chunk(out, 0x701);
    put_u32(out, FORGE_VERSION(1, 0));
    put_u32(out, level_count);
    put_field(out, hlod->name, SHORT_NAME);
    put_field(out, hlod->hierarchy ? hlod->hierarchy : hlod->name, SHORT_NAME);
    end_chunk(out, header);
    for (uint32_t i = 0; i < level_count; i++)
        put_level(out, 0x702, hlod->levels[i], hlod->max_screen_sizes[i]);
    if (hlod->aggregates)
        put_level(out, 0x705, hlod->aggregates, 0);
    end_wrapper(out, model);
}

void put_hmodel(struct bytes *out, const char *name, const char *hierarchy,
                const struct forge_entry *nodes) {
    size_t model = begin_chunk(out, 0x300);
    size_t chunk = begin_chunk(out, 0x301);
    put_u32(out, FORGE_VERSION(4, 2));
    put_field(out, name, SHORT_NAME);
    put_field(out, hierarchy, SHORT_NAME);
    put_u32(out, count_entries(nodes));
    end_chunk(out, chunk);
    for (const struct forge_entry *node = nodes; node->name; node++) {
        chunk = begin_chunk(out, 0x302);
        put_field(out, node->name, SHORT_NAME);
        put_u16(out, node->bone);
        end_chunk(out, chunk);
    }
    end_wrapper(out, model);
}

void put_aggregate(struct bytes *out, const char *name, const char *base, const char *object,
                   const char *bone) {
    size_t aggregate = begin_chunk(out, 0x600);
    size_t chunk = begin_chunk(out, 0x601);
    put_u32(out, FORGE_VERSION(1, 3));
    put_field(out, name, SHORT_NAME);
    end_chunk(out, chunk);
    chunk = begin_chunk(out, 0x602);
    put_field(out, base, LONG_NAME);
    put_u32(out, 1);
    put_field(out, object, LONG_NAME);
    put_field(out, bone, LONG_NAME);
    end_chunk(out, chunk);
    put_u32_chunk(out, 0x604, (uint32_t[5]){0}, 5);
    end_wrapper(out, aggregate);
}

void put_collision_box(struct bytes *out, const char *name, uint32_t flags, vec3 center,
                       vec3 half_size) {
    size_t chunk = begin_chunk(out, 0x740);
    put_u32(out, FORGE_VERSION(1, 0));
    put_u32(out, flags);
    put_field(out, name, LONG_NAME);
    put_rgb(out, (vec3){1, 1, 1});
    put_vec3(out, center);
    put_vec3(out, half_size);
    end_chunk(out, chunk);
}

void put_dazzle(struct bytes *out, const char *name, const char *type) {
    size_t dazzle = begin_chunk(out, 0x900);
    put_string_chunk(out, 0x901, name);
    put_string_chunk(out, 0x902, type);
    end_wrapper(out, dazzle);
}
