/* The arguments of UV mappers. */
#include "formats/w3d_mesh_reading.h"

#include "base/text.h"
#include "formats/ini.h"

#include <stdio.h>

static float number(struct ini *ini, const char *key, float fallback) {
    return ini_float(ini, ini->sections, key, fallback);
}

/* The keys U`suffix` and V`suffix`. */
static vec2 pair(struct ini *ini, const char *suffix, float fallback) {
    char key[16];
    snprintf(key, sizeof key, "U%s", suffix);
    float u = number(ini, key, fallback);
    key[0] = 'V';
    return (vec2){u, number(ini, key, fallback)};
}

static void read_grid(struct ini *ini, struct w3d_mapper *mapper) {
    int32_t log2_width = ini_integer(ini, ini->sections, "Log2Width", 1);
    int32_t last = ini_integer(ini, ini->sections, "Last", 0);
    mapper->speed = number(ini, "FPS", 1);
    mapper->log2_width = (uint32_t)MIN(MAX(log2_width, 0), 15);
    mapper->frame_count = last > 0 ? (uint32_t)last : 1U << 2 * mapper->log2_width;
    mapper->first_frame =
        (uint32_t)ini_integer(ini, ini->sections, "Offset", 0) % mapper->frame_count;
}

static void read_axis(struct ini *ini, struct w3d_mapper *mapper) {
    char letter = text_lower(*ini_text(ini, ini->sections, "Axis", "Z"));
    mapper->axis = letter == 'x' ? 0 : letter == 'y' ? 1 : 2;
}

static void read_scrolling(struct ini *ini, struct w3d_mapper *mapper) {
    mapper->rate = pair(ini, "PerSec", 0);
    mapper->offset = pair(ini, "Offset", 0);
    mapper->clamp = ini_boolean(ini, ini->sections, "ClampFix", false);
}

/* Gives whether the type is scaled. */
static bool read_arguments(struct ini *ini, struct w3d_mapper *mapper) {
    switch (mapper->type) {
    case W3D_MAPPER_BUMP_ENVIRONMENT:
        mapper->speed = number(ini, "BumpRotation", 0);
        mapper->bump_scale = number(ini, "BumpScale", 1);
        read_scrolling(ini, mapper);
        return true;
    case W3D_MAPPER_SCREEN:
    case W3D_MAPPER_LINEAR_OFFSET:
        read_scrolling(ini, mapper);
        return true;
    case W3D_MAPPER_ROTATE:
        mapper->speed = number(ini, "Speed", 0.1F);
        mapper->offset = pair(ini, "Center", 0);
        return true;
    case W3D_MAPPER_SINE:
        mapper->amplitude = pair(ini, "Amp", 1);
        mapper->rate = pair(ini, "Freq", 1);
        mapper->offset = pair(ini, "Phase", 0);
        return true;
    case W3D_MAPPER_STEP:
        mapper->rate = pair(ini, "Step", 0);
        mapper->speed = number(ini, "SPS", 0);
        mapper->clamp = ini_boolean(ini, ini->sections, "ClampFix", false);
        return true;
    case W3D_MAPPER_ZIGZAG:
        mapper->rate = pair(ini, "PerSec", 0);
        mapper->period = fabsf(number(ini, "Period", 0));
        return true;
    case W3D_MAPPER_RANDOM:
        mapper->rate = pair(ini, "PerSec", 0);
        mapper->speed = number(ini, "FPS", 0);
        return true;
    case W3D_MAPPER_EDGE:
        mapper->rate.y = number(ini, "VPerSec", 0);
        mapper->offset.y = number(ini, "VStart", 0);
        mapper->use_reflection = ini_boolean(ini, ini->sections, "UseReflect", false);
        return false;
    case W3D_MAPPER_GRID_WORLD_CLASSIC_ENVIRONMENT:
    case W3D_MAPPER_GRID_WORLD_ENVIRONMENT:
        read_axis(ini, mapper);
        read_grid(ini, mapper);
        return false;
    case W3D_MAPPER_GRID:
    case W3D_MAPPER_GRID_CLASSIC_ENVIRONMENT:
    case W3D_MAPPER_GRID_ENVIRONMENT:
        read_grid(ini, mapper);
        return false;
    case W3D_MAPPER_WORLD_CLASSIC_ENVIRONMENT:
    case W3D_MAPPER_WORLD_ENVIRONMENT:
        read_axis(ini, mapper);
        return false;
    default:
        return mapper->type == W3D_MAPPER_SCALE;
    }
}

struct w3d_mapper w3d_read_mapper(struct w3d_reading *reading, uint32_t type,
                                  struct reader arguments) {
    enum { UNUSED_TYPE = 5 };
    struct w3d_mapper mapper = {0};
    struct ini ini;
    if (type == W3D_MAPPER_PLAIN || type == UNUSED_TYPE ||
        type > W3D_MAPPER_GRID_WORLD_ENVIRONMENT ||
        !w3d_check(reading, ini_parse_section(reading->host, w3d_place(reading),
                                              (const char *)arguments.at, arguments.left, &ini)))
        return mapper;
    mapper.type = type;
    if (read_arguments(&ini, &mapper))
        mapper.scale = pair(&ini, "Scale", 1);
    ini_free(&ini);
    return mapper;
}
