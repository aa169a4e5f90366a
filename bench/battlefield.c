/* A valley with a river, woods and two roads, by day. */
#include "battlefield.h"

#include "base/random.h"
#include "forge/map_writer.h"

static float from_river(float x, float y) {
    return fabsf(x - river_x(y));
}

static float height_at(void *user, float x, float y) {
    (void)user;
    float hills = noise(x / 420, y / 420, 64, 4);
    return 4 + 16 * ease(45, 130, from_river(x, y)) +
           135 * hills * hills * ease(110, 600, from_river(x, y));
}

static bool is_sand(void *user, float x, float y) {
    (void)user;
    return from_river(x, y) < 95 + 70 * noise(x / 60, y / 60, 64, 2) ||
           noise(x / 170 + 9, y / 170, 64, 3) > 0.66F;
}

static bool is_rock(void *user, float x, float y) {
    return height_at(user, x, y) > 62 + 20 * noise(x / 40, y / 40, 64, 2);
}

static void plant(struct map_draft *map) {
    static const char *const pines[PINE_SIZES] = {"Pine0", "Pine1", "Pine2"};
    struct random random = random_seeded(15, 0);
    for (int i = 0; i < 6000; i++) {
        float x = random_between(&random, 20, BATTLEFIELD_SIDE - 20);
        float y = random_between(&random, 20, BATTLEFIELD_SIDE - 20);
        if (from_river(x, y) > 150 && noise(x / 200, y / 200 + 20, 32, 2) > 0.62F)
            map_add_object(map, i % 9 ? pines[i % PINE_SIZES] : "Boulder", x, y, (float)i);
    }
}

static void make_map(struct workshop *shop) {
    enum { SAMPLES = (int)BATTLEFIELD_SIDE / 10 + 1, BENDS = 9 };
    struct map_draft map = map_draft_new(SAMPLES, SAMPLES, 0, "Grass");
    map.wrapper = MAP_REFPACK;
    map_shape(&map, height_at, NULL);
    map_paint(&map, "Rock", 4, is_rock, NULL);
    map_paint(&map, "Sand", 4, is_sand, NULL);
    map_set_sun(&map, (vec3){0.42F, 0.43F, 0.48F}, (vec3){0.9F, 0.84F, 0.72F},
                (vec3){0.55F, 0.45F, -0.7F});
    for (int bank = -1; bank <= 1; bank += 2) {
        vec2 road[BENDS];
        for (int i = 0; i < BENDS; i++) {
            float y = BATTLEFIELD_SIDE * (float)i / (BENDS - 1);
            road[i] = (vec2){river_x(y) + 260 * (float)bank, y};
        }
        map_add_road(&map, "CoastRoad", road, BENDS, 0);
    }
    map_add_lake(&map, (vec2){1000, 0}, (vec2){2000, BATTLEFIELD_SIDE}, RIVER_LEVEL);
    plant(&map);
    struct bytes file = map_write(&map);
    deliver(shop, BATTLEFIELD_MAP, &file);
    map_draft_free(&map);
}

w3dr_result battlefield_write(const struct host *host, const char *folder) {
    TRY(demo_write(host, folder));
    struct workshop shop = {demo_write_file, &(struct demo_folder){host, folder}};
    make_troops(&shop);
    make_map(&shop);
    return shop.result;
}
