/* The sky, the far mountains, trees and rocks. */
#include "base/random.h"
#include "demo/workshop.h"

#define SKY_RADIUS 3000.0F

static vec3 on_sky(float turn, float rise_deg, float distance) {
    vec2 side = vec2_rotate((vec2){distance, 0}, radians(rise_deg));
    vec2 level = vec2_rotate((vec2){side.x, 0}, 2 * PI * turn);
    return (vec3){level.x, level.y, side.y};
}

/* A square that faces the middle of the sky. */
static void add_facing_square(struct shape *shape, vec3 center, float half_side) {
    vec3 ahead = vec3_normalize(center);
    vec3 right = vec3_normalize(vec3_cross(ahead, (vec3){0, 0, 1}));
    shape->place = transform_of_axes(right, ahead, vec3_cross(right, ahead), center);
    add_panel(shape, (vec3){0, 0, 0}, half_side, half_side);
}

/* The rows of the sky's texture are spent near the horizon, where the camera looks. */
static void add_dome(struct shape *shape) {
    static const float rises[] = {0, 3, 6, 9, 13, 20, 35, 60, 90};
    enum { SIDES = 48 };
    struct bytes points = {0};
    for (size_t row = 0; row < COUNT_OF(rises); row++)
        for (int side = 0; side <= SIDES; side++)
            put_vec3(&points, on_sky(-(float)side / SIDES, rises[row], SKY_RADIUS));
    add_sheet(shape, (const vec3 *)points.data, SIDES + 1, COUNT_OF(rises));
    bytes_free(&points);
    for (uint32_t i = 0; i < shape_vertex_count(shape); i++) {
        vec2 *uv = &shape_vertices(shape)[i].uv;
        *uv = (vec2){1 - uv->x, lerp(0.01F, 0.99F, uv->y)};
    }
}

static void add_ridge(struct shape *shape, float distance, float height, float seed) {
    enum { STEPS = 720 };
    struct bytes points = {0};
    for (int i = 0; i < 2 * (STEPS + 1); i++) {
        float turn = 1 - (float)(i % (STEPS + 1)) / STEPS;
        vec3 point = on_sky(turn, 0, distance);
        point.z = i <= STEPS ? -120 : height * (noise(turn * 32, seed, 32, 5) - 0.3F);
        put_vec3(&points, point);
    }
    add_sheet(shape, (const vec3 *)points.data, STEPS + 1, 2);
    bytes_free(&points);
}

static void make_sky(struct workshop *shop) {
    struct kit kit = {.name = "Sky"};
    add_dome(kit_mesh(&kit, "DOME", 0, glowing(1, 1, 1, "Sky.tga")));
    add_ridge(kit_mesh(&kit, "FAR", 0, glowing(0.24F, 0.16F, 0.3F, NULL)), 2800, 210, 3);
    add_ridge(kit_mesh(&kit, "NEAR", 0, glowing(0.12F, 0.11F, 0.23F, NULL)), 2500, 120, 11);
    add_facing_square(kit_mesh(&kit, "MOON", 0, shining(0.48F, 0.45F, 0.25F, "Moon.tga")),
                      vec3_scale(MOON_POSITION, 1.05F), 46);
    /* Unlike the dazzle, this glow shows in the sea. */
    add_facing_square(kit_mesh(&kit, "GLOW", 0, shining(0.2F, 0.22F, 0.28F, "Halo.tga")),
                      vec3_scale(MOON_POSITION, 1.08F), 420);
    kit_dazzle(&kit, "MOONLIGHT", 0, MOON_POSITION, "MOON");

    struct shape *stars = kit_mesh(&kit, "STARS", 0, shining(0.8F, 0.85F, 1, "Halo.tga"));
    struct random random = random_seeded(1, 0);
    for (int i = 0; i < 2000; i++) {
        float turn = random_between(&random, 0, 1);
        float rise = random_between(&random, 5, 50);
        float size = random_between(&random, 0.4F, 1);
        add_facing_square(stars, on_sky(turn, rise, 0.97F * SKY_RADIUS),
                          3 + 7 * size * size * size);
    }
    kit_finish(&kit, shop);
}

static void make_pine(struct workshop *shop) {
    static const vec2 outline[] = {{0.9F, -2}, {0.7F, 3.5F},  {6.5F, 3},     {2.8F, 9.5F}, {5, 9},
                                   {1.8F, 15}, {3.5F, 14.5F}, {0.9F, 19.5F}, {2, 19},      {0, 25}};
    struct kit kit = {.name = "Pine"};
    add_lathe(kit_mesh(&kit, "TREE", 0, painted(1, 1, 1, "Pine.tga")), outline, COUNT_OF(outline),
              9);
    kit_finish(&kit, shop);
}

static void make_boulder(struct workshop *shop) {
    enum { SIDES = 7, ROWS = 5 };
    vec3 points[ROWS][SIDES + 1];
    for (int row = 0; row < ROWS; row++) {
        for (int side = 0; side <= SIDES; side++) {
            float size =
                3 + 4 * noise((float)(row < ROWS - 1 ? side % SIDES : 0), (float)row, 16, 1);
            points[row][side] = on_sky((float)(side % SIDES) / SIDES, 30 * (float)(row - 1), size);
            points[row][side].z *= 0.7F;
        }
    }
    struct kit kit = {.name = "Boulder"};
    add_sheet(kit_mesh(&kit, "ROCK", 0, painted(0.42F, 0.4F, 0.4F, NULL)), &points[0][0], SIDES + 1,
              ROWS);
    kit_finish(&kit, shop);
}

void make_scenery(struct workshop *shop) {
    make_sky(shop);
    make_pine(shop);
    make_boulder(shop);
}
