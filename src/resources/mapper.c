/* UV mappers. Each is an affine map of some vector, and a function of the clock alone. Times are
 * doubles, so that a texture still scrolls smoothly after days. */
#include "resources/mapper.h"

#include "base/random.h"

#define TURN 6.283185307179586

static float fraction(double value) {
    return (float)(value - floor(value));
}

static float wrap(const struct w3d_mapper *mapper, double offset, float scale) {
    return mapper->clamp ? (float)fmin(fmax(offset, -scale), scale) : fraction(offset);
}

static struct mapping scaled(const struct w3d_mapper *mapper, float u_offset, float v_offset) {
    return (struct mapping){{mapper->scale.x, 0, 0, u_offset}, {0, mapper->scale.y, 0, v_offset}};
}

static struct mapping shifted(const struct w3d_mapper *mapper, double u, double v) {
    return scaled(mapper, wrap(mapper, u, mapper->scale.x), wrap(mapper, v, mapper->scale.y));
}

static vec2 grid_cell(const struct w3d_mapper *mapper, uint64_t time_ms) {
    uint64_t frame = mapper->first_frame;
    if (mapper->speed != 0) {
        uint64_t frame_ms = (uint64_t)clamp(1000 / fabsf(mapper->speed), 1, 1e15F);
        frame = (frame + time_ms / frame_ms) % mapper->frame_count;
    }
    if (mapper->speed < 0)
        frame = mapper->frame_count - 1 - frame;
    uint32_t width = 1U << mapper->log2_width;
    return (vec2){(float)(frame % width) / (float)width,
                  (float)((frame >> mapper->log2_width) % width) / (float)width};
}

/* Two of a unit vector's components, from -1 to 1, fill a square. `axis` is the one left out. */
static struct mapping environment(uint32_t source, uint32_t axis, vec2 corner, float side) {
    float half = side / 2;
    return (struct mapping){{axis == 0 ? 0 : half, axis == 0 ? half : 0, 0, corner.x + half},
                            {0, axis == 2 ? half : 0, axis == 2 ? 0 : half, corner.y + half},
                            source};
}

static struct mapping grid_environment(const struct w3d_mapper *mapper, uint32_t source,
                                       uint64_t time_ms) {
    return environment(source, source >= MAP_WORLD_NORMAL ? mapper->axis : 2,
                       grid_cell(mapper, time_ms), 1 / (float)(1U << mapper->log2_width));
}

static struct mapping rotated(const struct w3d_mapper *mapper, double seconds) {
    vec2 x = vec2_rotate((vec2){1, 0}, fraction(as_written(mapper->speed) * seconds) * 2 * PI);
    vec2 center = mapper->offset;
    vec2 scale = mapper->scale;
    return (struct mapping){
        {scale.x * x.x, -scale.x * x.y, 0, scale.x * (center.x - center.x * x.x + center.y * x.y)},
        {scale.y * x.y, scale.y * x.x, 0, scale.y * (center.y - center.x * x.y - center.y * x.x)}};
}

static struct mapping at_random(const struct w3d_mapper *mapper, double seconds, uint32_t seed) {
    double rate = fabs(as_written(mapper->speed));
    double draws = floor(seconds * rate);
    double since = rate > 0 ? seconds - draws / rate : seconds;
    struct random random = random_seeded(seed, (uint32_t)fmod(draws, UINT32_MAX));
    vec2 x = vec2_rotate((vec2){1, 0}, random_between(&random, 0, 2 * PI));
    float u = (float)fmod(random_between(&random, 0, 1) + mapper->rate.x * since, 1);
    float v = (float)fmod(random_between(&random, 0, 1) + mapper->rate.y * since, 1);
    return (struct mapping){{mapper->scale.x * x.x, -mapper->scale.y * x.y, 0, u},
                            {mapper->scale.x * x.y, mapper->scale.y * x.x, 0, v}};
}

static float wave(float amplitude, float frequency, float phase, double seconds) {
    return amplitude * (float)sin(TURN * (as_written(frequency) * seconds + phase / 2));
}

static struct mapping moving_uvs(const struct w3d_mapper *mapper, double seconds) {
    vec2 rate = mapper->rate;
    vec2 offset = mapper->offset;
    if (mapper->type == W3D_MAPPER_SINE)
        return scaled(mapper, wave(mapper->amplitude.x, rate.x, offset.x, seconds),
                      wave(mapper->amplitude.y, rate.y, offset.y, seconds));
    if (mapper->type == W3D_MAPPER_STEP) {
        double steps = trunc(as_written(mapper->speed) * seconds);
        return shifted(mapper, as_written(rate.x) * steps, as_written(rate.y) * steps);
    }
    if (mapper->type == W3D_MAPPER_ZIGZAG) {
        float phase = mapper->period > 0 ? (float)fmod(seconds, as_written(mapper->period)) : 0;
        float travel = min_float(phase, mapper->period - phase);
        return scaled(mapper, rate.x * travel, rate.y * travel);
    }
    struct mapping mapping = shifted(mapper, offset.x - as_written(rate.x) * seconds,
                                     offset.y - as_written(rate.y) * seconds);
    mapping.source = mapper->type == W3D_MAPPER_SCREEN ? MAP_SCREEN : MAP_UV;
    return mapping;
}

struct mapping mapper_at(const struct w3d_mapper *mapper, uint64_t time_ms, uint32_t seed) {
    const vec2 origin = {0, 0};
    double seconds = (double)time_ms / 1000;
    switch (mapper->type) {
    case W3D_MAPPER_PLAIN:
    case W3D_MAPPER_GRID: {
        vec2 cell = mapper->type == W3D_MAPPER_GRID ? grid_cell(mapper, time_ms) : origin;
        return (struct mapping){{1, 0, 0, cell.x}, {0, 1, 0, cell.y}};
    }
    case W3D_MAPPER_ENVIRONMENT:
        return environment(MAP_VIEW_REFLECTION, 2, origin, 1);
    case W3D_MAPPER_CLASSIC_ENVIRONMENT:
        return environment(MAP_VIEW_NORMAL, 2, origin, 1);
    case W3D_MAPPER_WORLD_ENVIRONMENT:
        return environment(MAP_WORLD_REFLECTION, mapper->axis, origin, 1);
    case W3D_MAPPER_WORLD_CLASSIC_ENVIRONMENT:
        return environment(MAP_WORLD_NORMAL, mapper->axis, origin, 1);
    case W3D_MAPPER_GRID_ENVIRONMENT:
        return grid_environment(mapper, MAP_VIEW_REFLECTION, time_ms);
    case W3D_MAPPER_GRID_CLASSIC_ENVIRONMENT:
        return grid_environment(mapper, MAP_VIEW_NORMAL, time_ms);
    case W3D_MAPPER_GRID_WORLD_ENVIRONMENT:
        return grid_environment(mapper, MAP_WORLD_REFLECTION, time_ms);
    case W3D_MAPPER_GRID_WORLD_CLASSIC_ENVIRONMENT:
        return grid_environment(mapper, MAP_WORLD_NORMAL, time_ms);
    case W3D_MAPPER_EDGE:
        return (struct mapping){
            {0, 0, 0.5F, 0.5F},
            {0, 0, 0, fraction(mapper->offset.y + as_written(mapper->rate.y) * seconds)},
            mapper->use_reflection ? MAP_VIEW_REFLECTION : MAP_VIEW_NORMAL};
    case W3D_MAPPER_ROTATE:
        return rotated(mapper, seconds);
    case W3D_MAPPER_RANDOM:
        return at_random(mapper, seconds, seed);
    default:
        return moving_uvs(mapper, seconds);
    }
}

vec4 mapper_bump_at(const struct w3d_mapper *mapper, uint64_t time_ms) {
    if (mapper->type != W3D_MAPPER_BUMP_ENVIRONMENT)
        return (vec4){1, 0, 0, 1};
    vec2 x = vec2_rotate((vec2){mapper->bump_scale, 0},
                         fraction(as_written(mapper->speed) * ((double)time_ms / 1000)) * 2 * PI);
    return (vec4){x.x, x.y, -x.y, x.x};
}
