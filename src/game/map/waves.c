/* Shore waves. Each rolls in at a steady speed, slows as it runs up the beach, and fades as it
 * slides back. Its shape is a function of the clock alone. */
#include "game/map/map.h"

enum { GAME_FRAME_MS = 33 };
#define LIFT 1.5F

struct wave_type {
    float width, run_up, distance;
    float speed; /* units a millisecond */
    float fade_ms;
    float first_width; /* of the full width */
    float depth;       /* from front to tail, of the first width */
    float squeeze_ms;  /* the tail comes on for this long after the front has turned */
    float twin_ms;     /* a second wave is this far ahead; 0 for none */
};

static const struct wave_type types[WAVE_TYPES] = {
    {28, 18, 25, 0.018F, 900, 0.01F, 0.18F, 1500, 0},
    {55, 36, 80, 0.015F, 2000, 0.5F, 0.18F, 1000, 6267},
    {55, 36, 80, 0.015F, 2000, 0.05F, 0.18F, 1000, 6267},
    {55, 36, 80, 0.015F, 4000, 0.01F, 0.18F, 2000, 6267},
    {55, 27, 80, 0.015F, 2000, 0.01F, 8, 2000, 5367}};

struct wave_shape {
    float front, tail; /* from where its centre stops */
    float width, opacity;
};

static uint64_t in_whole_frames(float milliseconds) {
    return (uint64_t)ceilf(milliseconds / GAME_FRAME_MS) * GAME_FRAME_MS;
}

/* The game's clock goes back to 0 in the frame that reaches the period, and loses the rest. */
static float age_at(uint64_t time_ms, float head_start, float period) {
    uint64_t first_end = in_whole_frames(period - head_start);
    return time_ms < first_end ? head_start + (float)time_ms
                               : (float)((time_ms - first_end) % in_whole_frames(period));
}

static struct wave_shape shape_at(const struct wave_type *type, uint64_t time_ms,
                                  float head_start) {
    float rolling_ms = (type->distance - type->run_up) / type->speed;
    float climbing_ms = 2 * type->run_up / type->speed;
    float age = age_at(time_ms, head_start, rolling_ms + 2 * climbing_ms);
    float first_width = type->width * type->first_width;
    float depth = first_width * type->depth;
    if (age < rolling_ms) {
        float front = type->speed * age - type->distance;
        float grown = age / rolling_ms;
        return (struct wave_shape){front, front - depth, lerp(first_width, type->width, grown),
                                   grown};
    }
    float ashore = age - rolling_ms;
    float half_braking = type->speed / (2 * climbing_ms);
    float pushed = min_float(ashore, climbing_ms + type->squeeze_ms);
    float pulled = ashore - pushed;
    return (struct wave_shape){.front =
                                   (type->speed - half_braking * ashore) * ashore - type->run_up,
                               .tail = depth * (pushed * pushed / (climbing_ms * climbing_ms) - 1) -
                                       half_braking * pulled * pulled - type->run_up,
                               .width = type->width,
                               .opacity = 1 - saturate((ashore - climbing_ms) / type->fade_ms)};
}

static bool add_wave(const struct scene_map *map, const struct wak_wave *wave,
                     struct wave_shape shape, bool reversed, struct ground_mesh *mesh) {
    vec2 left = vec2_scale(vec2_left(wave->direction), shape.width / 2);
    vec2 middles[2] = {vec2_add(wave->shore, vec2_scale(wave->direction, shape.tail)),
                       vec2_add(wave->shore, vec2_scale(wave->direction, shape.front))};
    float z = LIFT + water_level_at(map, middles[0].x + left.x, middles[0].y + left.y);
    float u = reversed ? 1 : 0;
    for (int i = 0; i < 2; i++) {
        vec2 at = middles[i];
        struct ground_vertex ends[2] = {
            {{at.x + left.x, at.y + left.y, z}, {u, (float)i}, .opacity = shape.opacity},
            {{at.x - left.x, at.y - left.y, z}, {1 - u, (float)i}, .opacity = shape.opacity}};
        if (!ground_mesh_add_rung(&map->assets->host, mesh, ends[0], ends[1], i == 0))
            return false;
    }
    return true;
}

w3dr_result waves_add_to_mesh(const struct scene_map *map, uint64_t time_ms,
                              struct ground_mesh *mesh) {
    if (!ground_mesh_begin_part(&map->assets->host, mesh, map->shores.wave))
        return W3DR_ERROR_MEMORY;
    for (uint32_t i = 0; i < map->shores.waves.count; i++) {
        const struct wak_wave *wave = &map->shores.waves.waves[i];
        const struct wave_type *type = &types[wave->type];
        if (!add_wave(map, wave, shape_at(type, time_ms, 0), i % 2 == 0, mesh) ||
            (type->twin_ms > 0 &&
             !add_wave(map, wave, shape_at(type, time_ms, type->twin_ms), i % 2 == 1, mesh)))
            return W3DR_ERROR_MEMORY;
    }
    return W3DR_OK;
}
