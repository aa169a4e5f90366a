/* A host that simulates the game must get the game's own answers, so their oddities are kept. */
#include "game/map/ground.h"

#include "game/map/map.h"
#include "game/world.h"

/* A cell, and how far into it a place lies. */
struct cell_place {
    int i, j;
    float east, north;
    bool on_rim; /* where the game does not interpolate */
};

static struct cell_place cell_place_of(const struct map_file *file, float x, float y) {
    x *= 1 / MAP_CELL_SIZE;
    y *= 1 / MAP_CELL_SIZE;
    int i = grid_line(file, floorf(x));
    int j = grid_line(file, floorf(y));
    bool on_rim = i < 1 || j < 1 || i > (int)file->width - 3 || j > (int)file->height - 3;
    return (struct cell_place){i, j, x - floorf(x), y - floorf(y), on_rim};
}

/* Even a flipped cell is split from corner 0 to corner 2 here. */
float ground_height(const struct map_file *file, float x, float y) {
    struct cell_place at = cell_place_of(file, x, y);
    if (at.on_rim)
        return (float)grid_height(file, at.i, at.j) * MAP_HEIGHT_STEP;
    const uint8_t *corner = file->heights + (size_t)at.j * file->width + at.i;
    float first = corner[0];
    float side = corner[at.north > at.east ? file->width : 1];
    float opposite = corner[file->width + 1];
    return MAP_HEIGHT_STEP * (first + max_float(at.east, at.north) * (side - first) +
                              min_float(at.east, at.north) * (opposite - side));
}

/* Not the bilinear blend of the corners: the game mixes two of them up. */
vec3 ground_normal(const struct map_file *file, float x, float y) {
    struct cell_place at = cell_place_of(file, x, y);
    if (at.on_rim)
        return (vec3){0, 0, 1};
    vec3 south_west = grid_normal(file, at.i, at.j);
    vec3 south_east = grid_normal(file, at.i + 1, at.j);
    vec3 north_east = grid_normal(file, at.i + 1, at.j + 1);
    vec3 north_west = grid_normal(file, at.i, at.j + 1);
    vec3 south = vec3_lerp(south_west, (vec3){south_east.x, north_west.y, north_west.z}, at.east);
    return vec3_normalize(vec3_lerp(south, vec3_lerp(south_east, north_east, at.east), at.north));
}

/* Unlike the height, this rounds toward zero. */
static uint32_t cell_under(const struct map_file *file, float x, float y) {
    int i = grid_line(file, truncf(x / MAP_CELL_SIZE));
    int j = grid_line(file, truncf(y / MAP_CELL_SIZE));
    return grid_sample(file, MIN(i, (int)file->width - 2), MIN(j, (int)file->height - 2));
}

bool ground_is_cliff(const struct map_file *file, float x, float y) {
    return file->cells[cell_under(file, x, y)].is_cliff;
}

float ground_highest_corner(const struct map_file *file, float x, float y) {
    const uint8_t *south = &file->heights[cell_under(file, x, y)];
    const uint8_t *north = south + file->width;
    return MAP_HEIGHT_STEP * (float)MAX(MAX(south[0], south[1]), MAX(north[0], north[1]));
}

float w3dr_ground_height(const w3dr_scene *scene, float x, float y) {
    return scene && map_of(scene) ? ground_height(&map_of(scene)->file, x, y) : 0;
}

w3dr_vec3 w3dr_ground_normal(const w3dr_scene *scene, float x, float y) {
    return scene && map_of(scene) ? ground_normal(&map_of(scene)->file, x, y) : (vec3){0, 0, 1};
}

bool w3dr_ground_is_cliff_cell(const w3dr_scene *scene, float x, float y) {
    return scene && map_of(scene) && ground_is_cliff(&map_of(scene)->file, x, y);
}

/* Narrows a share of a segment to where one coordinate lies between two bounds. */
static void clip_share(float from, float span, float low, float high, float share[2]) {
    if (span == 0) {
        share[1] = from >= low && from <= high ? share[1] : -1;
        return;
    }
    float a = (low - from) / span;
    float b = (high - from) / span;
    share[0] = max_float(min_float(a, b), share[0]);
    share[1] = min_float(max_float(a, b), share[1]);
}

/* The share at which a coordinate, in cells, next comes to a whole number. */
static double next_line(double from, double span, double share) {
    double at = from + span * share;
    double line = span > 0 ? floor(at + 1e-6) + 1 : ceil(at - 1e-6) - 1;
    return span == 0 ? DBL_MAX : (line - from) / span;
}

static float clearance(const w3dr_scene *scene, vec3 from, vec3 span, double share) {
    vec3 at = vec3_add_scaled(from, span, (float)share);
    return at.z - w3dr_ground_height(scene, at.x, at.y);
}

/* Between the sides and the diagonals of cells, a ray's height over the ground is linear. */
static bool find_meeting(const w3dr_scene *scene, vec3 from, vec3 span, float *meeting) {
    float clipped[2] = {0, 1};
    double cells = 0;
    if (map_of(scene)) {
        box bounds = map_of(scene)->ground.bounds;
        clip_share(from.x, span.x, bounds.min.x, bounds.max.x, clipped);
        clip_share(from.y, span.y, bounds.min.y, bounds.max.y, clipped);
        cells = 1.0 / MAP_CELL_SIZE;
    }
    for (double share = clipped[0]; share < clipped[1];) {
        double next = fmin(
            fmin(next_line(from.x * cells, span.x * cells, share),
                 next_line(from.y * cells, span.y * cells, share)),
            next_line(((double)from.x - from.y) * cells, ((double)span.x - span.y) * cells, share));
        next = next > share ? fmin(next, clipped[1]) : clipped[1];
        float before = clearance(scene, from, span, share);
        float after = clearance(scene, from, span, next);
        if (before >= 0 && after <= 0 && before > after) {
            *meeting = (float)(share + (next - share) * before / (before - after));
            return true;
        }
        share = next;
    }
    return false;
}

w3dr_result w3dr_ground_cast_ray(const w3dr_scene *scene, const w3dr_ray *ray, w3dr_hit *hit) {
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    struct cast cast;
    TRY(cast_begin(scene->host, ray, hit, &cast));
    float share;
    if (!find_meeting(scene, ray->from, cast.segment.span, &share))
        return W3DR_ERROR_NOT_FOUND;
    vec3 point = vec3_add_scaled(ray->from, cast.segment.span, share);
    *hit = (w3dr_hit){
        .fraction = share, .point = point, .normal = w3dr_ground_normal(scene, point.x, point.y)};
    return W3DR_OK;
}
