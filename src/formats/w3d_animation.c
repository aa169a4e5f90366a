/* Raw, time-coded, adaptive delta, BFME motion and morph animations. */
#include "formats/w3d_chunks.h"
#include "formats/w3d_reading.h"

enum { TYPE_ROTATION = 6, TYPE_FADE = 15, FLAVOR_DELTA = 1, PACKET_FRAMES = 16 };

static uint32_t floats_of(const struct w3d_channel *channel) {
    return channel->type == W3D_CHANNEL_ROTATION ? 4 : 1;
}

/* False for the types that move nothing. BFME's fade counts as visibility. */
static bool set_type(struct w3d_reading *reading, struct w3d_channel *channel, uint32_t type,
                     uint32_t floats) {
    if (type > W3D_CHANNEL_Z && type < TYPE_ROTATION)
        return false; /* Euler angles, which exporters write beside the rotation */
    if (type > TYPE_ROTATION && type != TYPE_FADE)
        return w3d_complain(reading, DIAGNOSTIC_NOT_DRAWN, "channel type %u has no effect",
                            (unsigned)type);
    channel->type = type == TYPE_ROTATION ? W3D_CHANNEL_ROTATION
                    : type == TYPE_FADE   ? W3D_CHANNEL_VISIBILITY
                                          : (enum w3d_channel_type)type;
    channel->visible_outside = 1;
    channel->is_fade = type == TYPE_FADE;
    return floats == floats_of(channel) ||
           w3d_complain(reading, DIAGNOSTIC_DAMAGED_CHUNK,
                        "a channel of type %u cannot have %u numbers a frame", (unsigned)type,
                        (unsigned)floats);
}

/* `bytes` is what the file needs for that many values. */
static bool make_values(struct w3d_reading *reading, const struct reader *body, uint64_t bytes,
                        struct w3d_channel *channel, bool keyed) {
    return w3d_holds(reading, body, bytes, 1) && channel->count > 0 &&
           W3D_WITHIN(reading, "frames", channel->count, elements) &&
           (channel->values =
                W3D_NEW(reading, float, channel->count *(size_t)floats_of(channel))) &&
           (!keyed || (channel->keys = W3D_NEW(reading, uint32_t, channel->count)));
}

static void read_values(struct w3d_reading *reading, struct reader *body,
                        struct w3d_channel *channel, uint32_t first, uint32_t count) {
    uint32_t floats = floats_of(channel);
    for (uint32_t i = first * floats; i < (first + count) * floats; i++)
        channel->values[i] = w3d_float(reading, body);
}

static void read_frame_range(struct reader *body, struct w3d_channel *channel) {
    channel->first_frame = read_u16(body);
    uint32_t last = read_u16(body);
    channel->count = last >= channel->first_frame ? last - channel->first_frame + 1 : 0;
}

static bool read_raw(struct w3d_reading *reading, struct reader body, struct w3d_channel *channel) {
    read_frame_range(&body, channel);
    uint32_t floats = read_u16(&body);
    uint32_t type = read_u16(&body);
    channel->pivot = read_u16(&body);
    read_u16(&body);
    if (!set_type(reading, channel, type, floats) ||
        !make_values(reading, &body, (uint64_t)channel->count * floats * 4, channel, false))
        return false;
    read_values(reading, &body, channel, 0, channel->count);
    return true;
}

static bool read_raw_bits(struct w3d_reading *reading, struct reader body,
                          struct w3d_channel *channel) {
    read_frame_range(&body, channel);
    uint32_t type = read_u16(&body);
    channel->type = W3D_CHANNEL_VISIBILITY;
    channel->pivot = read_u16(&body);
    channel->visible_outside = read_u8(&body);
    if (type != 0 || !make_values(reading, &body, (channel->count + 7) / 8, channel, false))
        return false;
    for (uint32_t i = 0; i < channel->count; i++)
        channel->values[i] = (float)(body.at[i / 8] >> i % 8 & 1);
    return true;
}

static bool read_keyed_bits(struct w3d_reading *reading, struct reader body,
                            struct w3d_channel *channel) {
    channel->type = W3D_CHANNEL_VISIBILITY;
    channel->count = read_u32(&body);
    channel->pivot = read_u16(&body);
    uint32_t type = read_u16(&body) & 0xFF;
    if (type != 0 || !make_values(reading, &body, (uint64_t)channel->count * 4, channel, true))
        return false;
    for (uint32_t i = 0; i < channel->count; i++) {
        uint32_t key = read_u32(&body);
        channel->keys[i] = key & INT32_MAX;
        channel->values[i] = (float)(key >> 31);
    }
    return true;
}

static float delta_step(uint32_t filter) {
    return filter < 16 ? powf(10, (float)filter - 8)
                       : 1 - sinf(PI / 2 * (float)(filter - 16) / 240);
}

static float read_delta(const uint8_t *packet, uint32_t index, uint32_t bits) {
    if (bits == 8)
        return (float)(packet[index] - 128) / 16;
    int nibble = packet[index / 2] >> index % 2 * 4 & 15;
    return (float)((nibble ^ 8) - 8);
}

/* A packet holds the changes of one component over 16 frames, as multiples of one step. */
static bool read_deltas(struct w3d_reading *reading, struct reader body, uint32_t bits,
                        struct w3d_channel *channel) {
    uint32_t floats = floats_of(channel);
    size_t packet_size = 1 + PACKET_FRAMES * bits / 8;
    uint64_t groups = ((uint64_t)channel->count + PACKET_FRAMES - 2) / PACKET_FRAMES;
    float scale = w3d_float(reading, &body);
    if (!make_values(reading, &body, floats * (4 + groups * packet_size), channel, false))
        return false;
    read_values(reading, &body, channel, 0, 1);
    for (uint32_t first = 1; first < channel->count; first += PACKET_FRAMES)
        for (uint32_t component = 0; component < floats; component++) {
            const uint8_t *packet = read_bytes(&body, packet_size);
            float step = scale * delta_step(packet[0]);
            float *value = &channel->values[(first - 1) * floats + component];
            for (uint32_t i = 0; i < MIN(PACKET_FRAMES, channel->count - first); i++) {
                float next = *value + read_delta(packet + 1, i, bits) * step;
                value += floats;
                *value = isfinite(next) ? next : 0;
            }
        }
    return true;
}

static bool read_compressed(struct w3d_reading *reading, struct reader body, uint32_t flavor,
                            struct w3d_channel *channel) {
    channel->count = read_u32(&body);
    channel->pivot = read_u16(&body);
    uint32_t floats = read_u8(&body);
    if (!set_type(reading, channel, read_u8(&body), floats))
        return false;
    if (flavor == FLAVOR_DELTA)
        return read_deltas(reading, body, 4, channel);
    if (!make_values(reading, &body, (uint64_t)channel->count * (floats + 1) * 4, channel, true))
        return false;
    for (uint32_t i = 0; i < channel->count; i++) {
        channel->keys[i] = read_u32(&body);
        read_values(reading, &body, channel, i, 1);
    }
    return true;
}

static bool read_motion(struct w3d_reading *reading, struct reader body,
                        struct w3d_channel *channel) {
    read_u8(&body);
    uint32_t encoding = read_u8(&body);
    uint32_t floats = read_u8(&body);
    uint32_t type = read_u8(&body);
    channel->count = read_u16(&body);
    channel->pivot = read_u16(&body);
    if (!set_type(reading, channel, type, floats))
        return false;
    if (encoding > 2)
        return w3d_complain(reading, DIAGNOSTIC_NOT_DRAWN, "motion encoding %u is unknown",
                            (unsigned)encoding);
    if (encoding > 0)
        return read_deltas(reading, body, encoding * 4, channel);
    uint32_t key_bytes = (channel->count + 1) / 2 * 4;
    if (!make_values(reading, &body, key_bytes + channel->count * floats * 4, channel, true))
        return false;
    struct reader keys = read_section(&body, key_bytes);
    for (uint32_t i = 0; i < channel->count; i++) {
        uint32_t key = read_u16(&keys);
        channel->keys[i] = (key & INT16_MAX) | (key >> 15) * W3D_KEY_STEP;
    }
    read_values(reading, &body, channel, 0, channel->count);
    return true;
}

static void tidy(struct w3d_channel *channel) {
    for (uint32_t i = 1; channel->keys && i < channel->count; i++)
        if ((channel->keys[i] & ~W3D_KEY_STEP) < (channel->keys[i - 1] & ~W3D_KEY_STEP))
            channel->keys[i] = channel->keys[i - 1];
    for (uint32_t i = 0; channel->type == W3D_CHANNEL_VISIBILITY && i < channel->count; i++)
        channel->values[i] = channel->values[i] >= 0.5F ? 1 : 0;
}

static bool read_channel(struct w3d_reading *reading, struct w3d_chunk chunk, uint32_t flavor,
                         struct w3d_channel *channel) {
    switch (chunk.id) {
    case CHUNK_RAW_CHANNEL:
        return read_raw(reading, chunk.body, channel);
    case CHUNK_RAW_BITS:
        return read_raw_bits(reading, chunk.body, channel);
    case CHUNK_COMPRESSED_CHANNEL:
        return read_compressed(reading, chunk.body, flavor, channel);
    case CHUNK_COMPRESSED_BITS:
        return read_keyed_bits(reading, chunk.body, channel);
    default:
        return read_motion(reading, chunk.body, channel);
    }
}

static bool read_channels(struct w3d_reading *reading, struct reader body, uint32_t flavor,
                          uint32_t added_root, struct w3d_animation *animation) {
    bool raw = animation->kind == W3D_ANIMATION_RAW;
    uint32_t first_id = raw ? CHUNK_RAW_CHANNEL : CHUNK_COMPRESSED_CHANNEL;
    uint32_t last_id = raw ? CHUNK_RAW_BITS : CHUNK_MOTION_CHANNEL;
    uint32_t most = 0;
    for (uint32_t id = first_id; id <= last_id; id++)
        most += w3d_count_chunks(body, id);
    animation->channels = W3D_NEW(reading, struct w3d_channel, most);
    for (struct w3d_chunk chunk; w3d_next_chunk(reading, &body, &chunk);) {
        struct w3d_channel channel = {0};
        if (chunk.id < first_id || chunk.id > last_id) {
            w3d_skip_unknown(reading, chunk.id);
        } else if (read_channel(reading, chunk, flavor, &channel)) {
            tidy(&channel);
            channel.is_motion = chunk.id == CHUNK_MOTION_CHANNEL;
            channel.pivot += added_root;
            animation->channels[animation->channel_count++] = channel;
        }
    }
    return !reading->failure;
}

static bool read_morph_channel(struct w3d_reading *reading, struct reader body,
                               struct w3d_morph_channel *channel) {
    struct reader name;
    struct reader keys;
    if (!w3d_expect_chunk(reading, &body, CHUNK_MORPH_POSES, &name) ||
        !w3d_expect_chunk(reading, &body, CHUNK_MORPH_KEYS, &keys))
        return false;
    channel->poses = w3d_string(reading, name);
    channel->key_count = (uint32_t)MAX(keys.left / 8, 1);
    channel->keys = W3D_NEW(reading, struct w3d_morph_key, channel->key_count);
    for (uint32_t i = 0, frame = 0; channel->keys && i < channel->key_count; i++) {
        uint32_t stored = read_u32(&keys);
        frame = MAX(frame, stored);
        channel->keys[i] = (struct w3d_morph_key){frame, read_u32(&keys)};
    }
    return channel->keys != NULL;
}

static bool read_morph_pivots(struct w3d_reading *reading, struct reader body,
                              struct w3d_animation *animation) {
    uint32_t count = (uint32_t)(body.left / 4);
    if (!W3D_WITHIN(reading, "bones", count, model_parts))
        return false;
    animation->morph_pivot_count = count;
    animation->morph_channel_of_pivot = W3D_NEW(reading, uint32_t, count);
    for (uint32_t i = 0; i < count && !reading->failure; i++) {
        animation->morph_channel_of_pivot[i] = read_u32(&body);
        if (animation->morph_channel_of_pivot[i] >= animation->morph_channel_count)
            return w3d_complain(reading, DIAGNOSTIC_BAD_INDEX,
                                "bone %u follows a morph channel that does not exist", (unsigned)i);
    }
    return !reading->failure;
}

static bool read_morph(struct w3d_reading *reading, struct reader body,
                       struct w3d_animation *animation) {
    animation->morph_channel_count = w3d_count_chunks(body, CHUNK_MORPH_CHANNEL);
    animation->morph_channels =
        W3D_NEW(reading, struct w3d_morph_channel, animation->morph_channel_count);
    struct w3d_morph_channel *next = animation->morph_channels;
    for (struct w3d_chunk chunk; w3d_next_chunk(reading, &body, &chunk);)
        if ((chunk.id == CHUNK_MORPH_CHANNEL && !read_morph_channel(reading, chunk.body, next++)) ||
            (chunk.id == CHUNK_MORPH_PIVOTS && !read_morph_pivots(reading, chunk.body, animation)))
            return false;
    return !reading->failure;
}

bool w3d_read_animation(struct w3d_reading *reading, struct w3d_chunk chunk,
                        struct w3d_animation *animation) {
    struct reader header;
    if (!w3d_expect_chunk(reading, &chunk.body, chunk.id + 1, &header))
        return false;
    uint32_t version = read_u32(&header);
    const char *name = w3d_text(reading, &header, 16);
    animation->hierarchy = w3d_text(reading, &header, 16);
    animation->name = w3d_dotted(reading, animation->hierarchy, name);
    uint32_t frames = read_u32(&header);
    animation->frame_count = MAX(frames, 1);
    uint32_t flavor = 0;
    if (chunk.id == CHUNK_RAW_ANIMATION) {
        animation->frames_per_second = (float)read_u32(&header);
    } else if (chunk.id == CHUNK_COMPRESSED_ANIMATION) {
        animation->kind = W3D_ANIMATION_COMPRESSED;
        animation->frames_per_second = read_u16(&header);
        flavor = read_u16(&header);
    } else {
        animation->kind = W3D_ANIMATION_MORPH;
        animation->frames_per_second = max_float(w3d_float(reading, &header), 0);
    }
    if (!w3d_whole(reading, &header) || !W3D_WITHIN(reading, "frames", frames, elements))
        return false;
    if (animation->kind == W3D_ANIMATION_MORPH)
        return read_morph(reading, chunk.body, animation);
    bool lacks_root = animation->kind == W3D_ANIMATION_RAW && version < W3D_VERSION(3, 0);
    return read_channels(reading, chunk.body, flavor, lacks_root, animation);
}
