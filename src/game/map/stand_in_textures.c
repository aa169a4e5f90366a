/* Each of these has the layout of the game's texture that it stands in for. */
#include "base/diagnostic.h"
#include "base/random.h"
#include "game/map/road_network.h"
#include "game/map/stand_ins.h"

static const vec3 white = {1, 1, 1};

/* From 0 at `from` to 1 at `to`, which may be the smaller. */
static float ramp(float x, float from, float to) {
    float t = saturate((x - from) / (to - from));
    return t * t * (3 - 2 * t);
}

static float lattice(uint32_t column, uint32_t row, uint32_t period) {
    struct random random = random_seeded(period, row % period * period + column % period);
    return random_between(&random, -1, 1);
}

/* Value noise from -1 to 1, with `period` bumps across a texture that repeats. */
static float noise(float u, float v, uint32_t period) {
    float x = u * (float)period;
    float y = v * (float)period;
    uint32_t column = (uint32_t)x;
    uint32_t row = (uint32_t)y;
    float across = ramp(x - (float)column, 0, 1);
    return lerp(
        lerp(lattice(column, row, period), lattice(column + 1, row, period), across),
        lerp(lattice(column, row + 1, period), lattice(column + 1, row + 1, period), across),
        ramp(y - (float)row, 0, 1));
}

static uint32_t paint_grain(float u, float v) {
    float level = 1 + 0.02F * noise(u, v, 13) + 0.03F * noise(u, v, 29) + 0.04F * noise(u, v, 64);
    return nearest_bytes(vec3_scale(white, level / 2), 1);
}

struct texture *stand_in_grain(w3dr_assets *assets, struct holdings *holder) {
    return texture_generate(assets, holder, "<grain>", GROUND_GRAIN_SIDE, paint_grain);
}

static float distance_to_ray(vec2 point, vec2 direction) {
    direction = vec2_normalize(direction);
    return vec2_dot(point, direction) > 0 ? fabsf(vec2_cross(point, direction))
                                          : vec2_length(point);
}

/* To the middle of the road, in widths. */
static float distance_in_piece(enum road_piece_kind kind, vec2 p) {
    switch (kind) {
    case ROAD_BROAD_CURVE:
        return fabsf(vec2_length((vec2){p.x, p.y - ROAD_BROAD_RADIUS}) - ROAD_BROAD_RADIUS);
    case ROAD_TIGHT_CURVE:
        return fabsf(vec2_length((vec2){p.x, p.y - ROAD_TIGHT_RADIUS}) - ROAD_TIGHT_RADIUS);
    case ROAD_TEE:
        return min_float(fabsf(p.x), distance_to_ray(p, (vec2){1, 0}));
    case ROAD_CROSS:
        return min_float(fabsf(p.x), fabsf(p.y));
    case ROAD_Y:
        return min_float(distance_to_ray(p, (vec2){0, 1}),
                         distance_to_ray((vec2){fabsf(p.x), p.y}, (vec2){1, -1}));
    case ROAD_SKEWED_TEE:
        return min_float(fabsf(p.x), distance_to_ray(p, (vec2){1, -1}));
    default:
        return fabsf(p.y);
    }
}

static enum road_piece_kind piece_at(float u, float v) {
    if (v < 0.31F)
        return ROAD_STRAIGHT;
    if (u > 0.7F)
        return v < 0.665F ? ROAD_TEE : ROAD_CROSS;
    if (v < 0.641F)
        return u < 0.293F ? ROAD_BROAD_CURVE : ROAD_Y;
    return u < 0.146F ? ROAD_TIGHT_CURVE : u < 0.26F ? ROAD_CAP : ROAD_SKEWED_TEE;
}

static uint32_t paint_road(float u, float v) {
    enum road_piece_kind kind = piece_at(u, v);
    vec2 anchor = road_piece_anchor(kind);
    vec2 place = vec2_scale((vec2){u - anchor.x, anchor.y - v}, ROAD_WIDTHS_IN_TEXTURE);
    float opacity = ramp(distance_in_piece(kind, place), 0.45F, 0.38F);
    if (kind == ROAD_CAP)
        opacity *= ramp(place.x, -0.24F, 0);
    return pack_color(vec3_scale(white, 0.95F + 0.05F * noise(u, v, 128)), opacity);
}

static uint32_t paint_water(float u, float v) {
    float ripple = 0.5F + 0.15F * noise(u, v, 7) + 0.2F * noise(u, v, 19) + 0.15F * noise(u, v, 43);
    return pack_color(vec3_lerp((vec3){0.2F, 0.44F, 0.6F}, (vec3){0.3F, 0.57F, 0.72F}, ripple), 1);
}

static uint32_t paint_river_edge(float u, float v) {
    (void)v;
    return pack_color((vec3){0, 0, 0}, ramp(fabsf(u - 0.5F), 0.48F, 0.38F));
}

static uint32_t paint_wave(float u, float v) {
    float along = v + 0.5F * (u - 0.5F) * (u - 0.5F) + 0.04F * noise(u, 0, 9);
    float foam = ramp(along, 0.1F, 0.85F) * ramp(along, 0.95F, 0.87F);
    return pack_color(white, foam * foam * ramp(fabsf(u - 0.5F), 0.48F, 0.15F) *
                                 (0.6F + 0.25F * noise(u, v, 24)));
}

/* Nine blots, each a quarter of the picture wide, with an eighth between them. */
static uint32_t paint_scorch(float u, float v) {
    vec2 from_middle = {remainderf(u - 0.125F, 0.375F), remainderf(v - 0.125F, 0.375F)};
    float reach = 8 * vec2_length(from_middle) + 0.1F * noise(u, v, 40);
    return pack_color((vec3){0.08F, 0.07F, 0.06F}, 0.85F * ramp(reach, 0.88F, 0.25F));
}

static uint32_t paint_shadow(float u, float v) {
    float reach = 2 * vec2_length((vec2){u - 0.5F, v - 0.5F});
    return pack_color(vec3_scale(white, 1 - 0.45F * ramp(reach, 0.92F, 0.3F)), 1);
}

static uint32_t paint_track(float u, float v) {
    float tread = ramp(fabsf(fabsf(u - 0.5F) - 0.33F), 0.14F, 0.08F);
    return pack_color((vec3){0.12F, 0.1F, 0.08F}, tread * (0.4F + 0.1F * cosf(8 * PI * v)));
}

w3dr_result surface_find(w3dr_assets *assets, struct holdings *holder, const char *name,
                         enum stand_in stand_in, struct ground_surface *surface) {
    static const struct {
        const char *name;
        uint32_t side;
        uint32_t (*paint)(float u, float v);
    } painters[] = {[STAND_IN_ROAD] = {"<road>", 256, paint_road},
                    [STAND_IN_WATER] = {"<water>", 128, paint_water},
                    [STAND_IN_RIVER_EDGE] = {"<river edge>", 64, paint_river_edge},
                    [STAND_IN_WAVE] = {"<wave>", 64, paint_wave},
                    [STAND_IN_SCORCH] = {"<scorch marks>", 128, paint_scorch},
                    [STAND_IN_SHADOW] = {"<shadow>", 64, paint_shadow},
                    [STAND_IN_TRACK] = {"<track>", 32, paint_track}};

    *surface = (struct ground_surface){.stand_in_tint = {1, 1, 1, 1}};
    if (name[0]) {
        surface->real = texture_require(assets, holder, name, "");
        if (!surface->real)
            return W3DR_ERROR_MEMORY;
    }
    if (stand_in == STAND_IN_WHITE || surface_is_real(surface))
        return W3DR_OK;
    surface->stand_in = texture_generate(assets, holder, painters[stand_in].name,
                                         painters[stand_in].side, painters[stand_in].paint);
    return surface->stand_in ? W3DR_OK : W3DR_ERROR_MEMORY;
}
