#include "formats/w3d_effects.h"

#include "formats/w3d_chunks.h"
#include "formats/w3d_reading.h"

#define LONGEST_MS 2.0e9F

static bool make_keys(struct w3d_reading *reading, struct w3d_keys *keys, uint32_t count) {
    keys->items = W3D_NEW(reading, struct w3d_key, count);
    keys->count = count;
    return keys->items != NULL;
}

static bool make_constant(struct w3d_reading *reading, struct w3d_keys *keys, vec4 value) {
    if (!make_keys(reading, keys, 1))
        return false;
    keys->items->value = value;
    return true;
}

static vec4 read_numbers(struct w3d_reading *reading, struct reader *body, uint32_t count) {
    float numbers[4] = {0};
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = w3d_float(reading, body);
    return (vec4){numbers[0], numbers[1], numbers[2], numbers[3]};
}

static vec2 read_vec2(struct w3d_reading *reading, struct reader *body) {
    vec4 numbers = read_numbers(reading, body, 2);
    return (vec2){numbers.x, numbers.y};
}

/* Emitters */

static float whole_ms(float seconds) {
    return floorf(clamp(seconds * 1000, 0, LONGEST_MS));
}

/* What version 1 says in place of volumes and keys. */
struct first_version {
    float size, velocity_spread, position_spread, fade_seconds;
    vec4 colors[2];
};

static bool read_emitter_info(struct w3d_reading *reading, struct reader body,
                              struct w3d_emitter *emitter, struct first_version *old,
                              float *bursts_alive) {
    emitter->texture = w3d_text(reading, &body, 260);
    old->size = w3d_float(reading, &body);
    read_u32(&body);
    float lifetime = w3d_float(reading, &body);
    float rate = w3d_float(reading, &body);
    emitter->total = (uint32_t)clamp(w3d_float(reading, &body), 0, LONGEST_MS);
    old->velocity_spread = w3d_float(reading, &body);
    old->position_spread = w3d_float(reading, &body);
    old->fade_seconds = w3d_float(reading, &body);
    read_bytes(&body, 8);
    emitter->velocity = w3d_vec3(reading, &body);
    emitter->acceleration = w3d_vec3(reading, &body);
    for (int i = 0; i < 2; i++)
        old->colors[i] = unpack_color(read_u32(&body));

    lifetime = lifetime > 0 ? lifetime : 1;
    emitter->lifetime_ms = (uint32_t)max_float(whole_ms(lifetime), 1);
    emitter->interval_ms = rate > 0 ? (uint32_t)clamp(1000 / rate, 1, LONGEST_MS) : 1000;
    *bursts_alive = rate * (lifetime + 1);
    return w3d_whole(reading, &body);
}

static bool upgrade_emitter(struct w3d_reading *reading, const struct first_version *old,
                            struct w3d_emitter *emitter) {
    vec3 ones = {1, 1, 1};
    emitter->burst_size = 1;
    emitter->position_volume.size = vec3_scale(ones, old->position_spread / 1000);
    emitter->velocity_volume.size = vec3_scale(ones, old->velocity_spread);
    emitter->shader = (struct w3d_shader){W3D_DEPTH_LESS_EQUAL, W3D_SRC_ONE, W3D_DST_ONE};
    emitter->blend_follows_texture = true;
    if (!make_keys(reading, &emitter->color.keys, 2) ||
        !make_keys(reading, &emitter->opacity.keys, 2))
        return false;
    for (int i = 0; i < 2; i++) {
        float time = i ? whole_ms(old->fade_seconds) : 0;
        emitter->color.keys.items[i] = (struct w3d_key){time, old->colors[i]};
        emitter->opacity.keys.items[i] = (struct w3d_key){time, {old->colors[i].w}};
    }
    return make_constant(reading, &emitter->size.keys, (vec4){old->size});
}

/* A value out of range is a warning, and becomes 0. */
static uint32_t read_choice(struct w3d_reading *reading, struct reader *body, const char *what,
                            uint32_t last) {
    uint32_t value = read_u32(body);
    if (value <= last)
        return value;
    w3d_complain(reading, DIAGNOSTIC_BAD_INDEX,
                 "an emitter's %s is %u, and the last is %u; 0 is used", what, value, last);
    return 0;
}

static struct w3d_volume read_volume(struct w3d_reading *reading, struct reader *body) {
    struct w3d_volume volume = {read_choice(reading, body, "kind of volume", W3D_VOLUME_CYLINDER)};
    uint32_t used = volume.kind == W3D_VOLUME_BOX ? 3 : volume.kind == W3D_VOLUME_CYLINDER ? 2 : 1;
    volume.size = vec3_of_vec4(read_numbers(reading, body, used));
    read_bytes(body, 28 - 4 * used);
    return volume;
}

static bool read_emitter_info_2(struct w3d_reading *reading, struct reader body,
                                struct w3d_emitter *emitter) {
    uint32_t burst_size = read_u32(&body);
    emitter->burst_size = MAX(burst_size, 1);
    emitter->position_volume = read_volume(reading, &body);
    emitter->velocity_volume = read_volume(reading, &body);
    emitter->outward_speed = w3d_float(reading, &body);
    emitter->inherited_share = w3d_float(reading, &body);
    emitter->shader = w3d_shader(&body);
    emitter->mode = read_choice(reading, &body, "render mode", W3D_PARTICLE_PRISMS);
    emitter->atlas_log2 = read_choice(reading, &body, "frame mode", W3D_MAX_ATLAS_LOG2);
    return w3d_whole(reading, &body);
}

/* The first key is at 0 whatever it says. With none, the property is 0. */
static bool read_particle_keys(struct w3d_reading *reading, struct reader *body, uint64_t count,
                               bool colors, struct w3d_keys *keys) {
    if (!w3d_holds(reading, body, count, 8) || !W3D_WITHIN(reading, "keys", count, elements) ||
        !make_keys(reading, keys, (uint32_t)MAX(count, 1)))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        float time = whole_ms(read_f32(body));
        keys->items[i].time = i ? max_float(time, keys->items[i - 1].time) : 0;
        keys->items[i].value = colors ? vec4_of(w3d_rgb(body), 0) : read_numbers(reading, body, 1);
    }
    return true;
}

static bool read_looks(struct w3d_reading *reading, struct reader body,
                       struct w3d_emitter *emitter) {
    uint32_t counts[3];
    for (int i = 0; i < 3; i++)
        counts[i] = read_u32(&body);
    emitter->color.spread = w3d_rgb(&body);
    emitter->opacity.spread.x = w3d_float(reading, &body);
    emitter->size.spread.x = w3d_float(reading, &body);
    read_bytes(&body, 16);
    if (!w3d_whole(reading, &body) ||
        !read_particle_keys(reading, &body, counts[0], true, &emitter->color.keys) ||
        !read_particle_keys(reading, &body, counts[1], false, &emitter->opacity.keys) ||
        !read_particle_keys(reading, &body, counts[2], false, &emitter->size.keys))
        return false;
    /* A last colour of black is lowered by the spread, so that every particle reaches it. */
    vec4 *last = &emitter->color.keys.items[emitter->color.keys.count - 1].value;
    if (counts[0] >= 3 && vec3_is_zero(vec3_of_vec4(*last)))
        *last = vec4_of(vec3_scale(emitter->color.spread, -1), 0);
    return true;
}

static bool read_ribbon(struct w3d_reading *reading, struct reader body,
                        struct w3d_ribbon *ribbon) {
    uint32_t flags = read_u32(&body);
    uint32_t subdivisions = read_u32(&body);
    *ribbon = (struct w3d_ribbon){.mapping = MIN(flags >> 24, W3D_RIBBON_TILED),
                                  .frozen_noise = flags & 2,
                                  .unsorted = flags & 4,
                                  .subdivisions = MIN(subdivisions, W3D_MAX_SUBDIVISIONS)};
    ribbon->noise = w3d_float(reading, &body);
    read_u32(&body); /* the limit for merging joints */
    ribbon->tiling = clamp(w3d_float(reading, &body), 0, 50);
    ribbon->uv_per_second = read_vec2(reading, &body);
    return w3d_whole(reading, &body);
}

static bool read_optional_property(struct w3d_reading *reading, struct w3d_chunk chunk,
                                   struct w3d_emitter *emitter) {
    struct w3d_particle_property *property = chunk.id == CHUNK_EMITTER_SPIN ? &emitter->spin
                                             : chunk.id == CHUNK_EMITTER_FRAMES
                                                 ? &emitter->frame
                                                 : &emitter->tail_seconds;
    uint64_t count = (uint64_t)read_u32(&chunk.body) + 1;
    property->spread.x = w3d_float(reading, &chunk.body);
    if (property == &emitter->spin)
        emitter->angle_spread = w3d_float(reading, &chunk.body);
    read_bytes(&chunk.body, property == &emitter->frame ? 8 : 4);
    return read_particle_keys(reading, &chunk.body, count, false, &property->keys);
}

static bool read_optional_chunks(struct w3d_reading *reading, struct reader body,
                                 struct w3d_emitter *emitter) {
    bool whole = make_keys(reading, &emitter->spin.keys, 1) &&
                 make_keys(reading, &emitter->frame.keys, 1) &&
                 make_keys(reading, &emitter->tail_seconds.keys, 1);
    for (struct w3d_chunk chunk; whole && w3d_next_chunk(reading, &body, &chunk);) {
        if (chunk.id == CHUNK_EMITTER_RIBBON)
            whole = read_ribbon(reading, chunk.body, &emitter->ribbon);
        else if (chunk.id >= CHUNK_EMITTER_SPIN && chunk.id <= CHUNK_EMITTER_TAIL)
            whole = read_optional_property(reading, chunk, emitter);
        else if (chunk.id != CHUNK_EMITTER_DELAY) /* which does nothing in the game */
            w3d_skip_unknown(reading, chunk.id);
    }
    for (uint32_t i = 1; whole && i < emitter->spin.keys.count; i++) {
        struct w3d_key *key = &emitter->spin.keys.items[i];
        float turns = (key[-1].value.x + key->value.x) * (key->time - key[-1].time) / 2000;
        key->value.y = clamp(key[-1].value.y + turns, -FLT_MAX, FLT_MAX);
    }
    return whole;
}

bool w3d_read_emitter(struct w3d_reading *reading, struct reader body, struct w3d_object *object) {
    struct w3d_emitter *emitter = W3D_NEW(reading, struct w3d_emitter, 1);
    struct reader part;
    if (!emitter || !w3d_expect_chunk(reading, &body, CHUNK_EMITTER_HEADER, &part))
        return false;
    uint32_t version = read_u32(&part);
    *object = (struct w3d_object){W3D_EMITTER, w3d_text(reading, &part, 16), .emitter = emitter};
    struct first_version old;
    float bursts_alive;
    if (!w3d_whole(reading, &part) ||
        !w3d_expect_chunk(reading, &body, CHUNK_EMITTER_USER_DATA, &part) ||
        !w3d_expect_chunk(reading, &body, CHUNK_EMITTER_INFO, &part) ||
        !read_emitter_info(reading, part, emitter, &old, &bursts_alive))
        return false;
    bool whole = version <= W3D_VERSION(1, 0)
                     ? upgrade_emitter(reading, &old, emitter)
                     : w3d_expect_chunk(reading, &body, CHUNK_EMITTER_INFO_2, &part) &&
                           read_emitter_info_2(reading, part, emitter) &&
                           w3d_expect_chunk(reading, &body, CHUNK_EMITTER_LOOKS, &part) &&
                           read_looks(reading, part, emitter);
    float most = emitter->total ? (float)emitter->total : LONGEST_MS;
    emitter->capacity =
        (uint32_t)max_float(clamp((float)emitter->burst_size * bursts_alive, 0, most), 2);
    return whole && read_optional_chunks(reading, body, emitter);
}

/* Spheres and rings */

enum { SHAPE_DEFINITION = 1, SHAPE_COLOR, SHAPE_ALPHA, SHAPE_FIRST_SCALE, SHAPE_MASK_OR_OUTER };
enum { KEY_LIST = 0x03150809, MICRO_KEY = 1 };

/* Steps to the next micro-chunk that holds a key of at least `size` bytes. */
static bool next_shape_key(struct reader *list, size_t size, struct reader *key) {
    while (list->left >= 2) {
        uint8_t id = read_u8(list);
        *key = read_section(list, read_u8(list));
        if (id == MICRO_KEY && key->left >= size)
            return true;
    }
    return false;
}

/* A key is `stored` numbers and a time. Of those, `count` from `first` are kept. */
static bool read_shape_keys(struct w3d_reading *reading, struct reader body, uint32_t stored,
                            uint32_t first, uint32_t count, struct w3d_keys *keys) {
    struct reader list;
    if (body.left == 0)
        return true;
    if (!w3d_expect_chunk(reading, &body, KEY_LIST, &list))
        return false;
    size_t size = 4 * ((size_t)stored + 1);
    uint32_t total = 0;
    struct reader key;
    for (struct reader rest = list; next_shape_key(&rest, size, &key);)
        total++;
    if (total == 0)
        return true;
    if (!W3D_WITHIN(reading, "keys", total, elements) || !make_keys(reading, keys, total))
        return false;
    for (uint32_t i = 0; next_shape_key(&list, size, &key); i++) {
        read_bytes(&key, 4 * (size_t)first);
        keys->items[i].value = read_numbers(reading, &key, count);
        read_bytes(&key, 4 * (size_t)(stored - first - count));
        keys->items[i].time =
            max_float(w3d_float(reading, &key), i ? keys->items[i - 1].time : -FLT_MAX);
    }
    return true;
}

static bool read_constant(struct w3d_reading *reading, struct reader *body, uint32_t count,
                          struct w3d_keys *keys) {
    return make_constant(reading, keys, read_numbers(reading, body, count));
}

static bool read_shape_definition(struct w3d_reading *reading, struct reader body,
                                  struct w3d_object *object) {
    struct w3d_shape *shape = object->shape;
    bool is_sphere = object->kind == W3D_SPHERE;
    read_u32(&body);
    uint32_t flags = read_u32(&body);
    object->name = w3d_text(reading, &body, 32);
    read_bytes(&body, sizeof(vec3));
    shape->radii = w3d_vec3(reading, &body);
    shape->duration = w3d_float(reading, &body);
    shape->faces_camera = flags & (is_sphere ? 2U : 1U);
    shape->loops = flags & (is_sphere ? 8U : 2U);
    bool made = read_constant(reading, &body, 3, &shape->color) &&
                read_constant(reading, &body, 1, &shape->alpha);
    if (is_sphere) {
        shape->masked = flags & 1;
        shape->mask_inverted = flags & 4;
        made = made && read_constant(reading, &body, 3, &shape->scale) &&
               read_constant(reading, &body, 4, &shape->mask_direction) &&
               read_constant(reading, &body, 1, &shape->mask_strength);
    } else {
        made = made && read_constant(reading, &body, 2, &shape->inner_scale) &&
               read_constant(reading, &body, 2, &shape->outer_scale);
        shape->inner_radii = read_vec2(reading, &body);
        shape->outer_radii = read_vec2(reading, &body);
    }
    shape->texture = w3d_text(reading, &body, 32);
    shape->shader = w3d_shader(&body);
    if (!is_sphere)
        shape->texture_repeats = (float)read_i32(&body);
    return made && w3d_whole(reading, &body);
}

static bool read_shape_channel(struct w3d_reading *reading, struct w3d_chunk chunk, bool is_sphere,
                               struct w3d_shape *shape) {
    switch (chunk.id) {
    case SHAPE_COLOR:
        return read_shape_keys(reading, chunk.body, 3, 0, 3, &shape->color);
    case SHAPE_ALPHA:
        return read_shape_keys(reading, chunk.body, 1, 0, 1, &shape->alpha);
    case SHAPE_FIRST_SCALE:
        return is_sphere ? read_shape_keys(reading, chunk.body, 3, 0, 3, &shape->scale)
                         : read_shape_keys(reading, chunk.body, 2, 0, 2, &shape->inner_scale);
    case SHAPE_MASK_OR_OUTER:
        if (!is_sphere)
            return read_shape_keys(reading, chunk.body, 2, 0, 2, &shape->outer_scale);
        return read_shape_keys(reading, chunk.body, 5, 0, 4, &shape->mask_direction) &&
               read_shape_keys(reading, chunk.body, 5, 4, 1, &shape->mask_strength);
    default:
        w3d_skip_unknown(reading, chunk.id);
        return true;
    }
}

bool w3d_read_shape(struct w3d_reading *reading, struct reader body, struct w3d_object *object) {
    bool is_sphere = object->kind == W3D_SPHERE;
    object->shape = W3D_NEW(reading, struct w3d_shape, 1);
    struct reader definition;
    bool whole = object->shape && w3d_expect_chunk(reading, &body, SHAPE_DEFINITION, &definition) &&
                 read_shape_definition(reading, definition, object);
    for (struct w3d_chunk chunk; whole && w3d_next_chunk(reading, &body, &chunk);)
        whole = read_shape_channel(reading, chunk, is_sphere, object->shape);
    return whole;
}
