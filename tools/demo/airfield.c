/* The map, and the scene that shows it. Places are measured from CENTER, which the camera looks at
 * from the south, with the sea on its left. */
#include "base/random.h"
#include "demo/workshop.h"
#include "forge/map_writer.h"

#define CENTER ((vec2){900, 500})
#define SEA_LEVEL 12.0F
#define FIELD_LEVEL 17.5F
#define RUNWAY_END ((vec2){20, 10})
#define RUNWAY_DEG 24.0F
#define MAP_FILE "Maps/Airfield/Airfield"

static const vec2 road[] = {{260, -420}, {128, -150}, {92, -68}, {135, -22}, {420, 70}, {900, 200}};

static const struct mast {
    vec2 at;
    const char *team, *tint;
} masts[] = {
    {{-10, 330}, "teamBlue", "0.2, 0.45, 1"},
    {{120, 520}, "teamBlue", "0.2, 0.45, 1"},
    {{300, 470}, "teamRed", "1, 0.18, 0.12"},
    {{390, 520}, "teamRed", "1, 0.18, 0.12"},
};

static vec2 from_center(float x, float y) {
    return vec2_sub((vec2){x, y}, CENTER);
}

/* x runs up the runway from its seaward end, and y towards the hangars. */
static vec2 on_field(float x, float y) {
    return vec2_add(RUNWAY_END, vec2_rotate((vec2){x, y}, radians(RUNWAY_DEG)));
}

static vec2 to_field(vec2 at) {
    return vec2_rotate(vec2_sub(at, RUNWAY_END), -radians(RUNWAY_DEG));
}

static float bump(vec2 at, vec2 center, float radius) {
    vec2 offset = vec2_scale(vec2_sub(at, center), 1 / radius);
    return expf(-vec2_dot(offset, offset));
}

static float shore_x(float y) {
    float cape = 62 * bump((vec2){0, y}, (vec2){0, 105}, 52);
    return -14 - 0.2F * y + 26 * ease(-30, -150, y) + 9 * sinf(y / 37) - cape -
           40 * ease(280, 520, y) + 300 * ease(620, 1100, y);
}

static float inland(vec2 at) {
    return at.x - shore_x(at.y);
}

/* 0 on the airfield, and 1 well away from it. */
static float wildness(vec2 at) {
    vec2 field = to_field(at);
    return ease(0, 170, max_float(max_float(field.y - 190, -170 - field.y), field.x - 720));
}

static float height_at(vec2 at) {
    float ashore = inland(at);
    float beach = lerp(0, SEA_LEVEL, ease(-150, 60, ashore) / ease(-150, 60, 0));
    float level = lerp(min_float(beach, FIELD_LEVEL), FIELD_LEVEL, ease(30, 80, ashore));
    float rough = noise((at.x + 2000) / 210, (at.y + 2000) / 210, 64, 4);
    float hills = 30 * rough + 150 * rough * rough * ease(250, 700, at.y) +
                  50 * bump(at, (vec2){380, 560}, 190);
    return level + hills * wildness(at) * ease(0, 380, ashore) + 9 * bump(at, (vec2){-62, 105}, 34);
}

static float ground_height(void *user, float x, float y) {
    (void)user;
    return min_float(height_at(from_center(x, y)), 158);
}

static bool is_sand(void *user, float x, float y) {
    (void)user;
    vec2 at = from_center(x, y);
    return inland(at) < 12 + 40 * ease(20, -50, at.y) + 14 * noise(x / 30, y / 30, 64, 2);
}

static bool is_rock(void *user, float x, float y) {
    vec2 slope = {ground_height(user, x + 5, y) - ground_height(user, x - 5, y),
                  ground_height(user, x, y + 5) - ground_height(user, x, y - 5)};
    return vec2_length(slope) > 6;
}

static bool is_apron(void *user, float x, float y) {
    (void)user;
    vec2 field = to_field(from_center(x, y));
    return field.x > 45 && field.x < 400 && field.y > (fabsf(field.x - 110) < 22 ? 15 : 48) &&
           field.y < 185;
}

static struct map_object *place(struct map_draft *map, const char *name, vec2 at, float yaw_deg,
                                const char *team) {
    struct map_object *object =
        map_add_object(map, name, CENTER.x + at.x, CENTER.y + at.y, yaw_deg);
    if (team)
        map_add_property(map, &object->properties, TEXT_PROPERTY("originalOwner", team));
    return object;
}

/* At a height above 0, whatever the ground does. */
static void place_at_height(struct map_draft *map, const char *name, vec2 at, float z,
                            float yaw_deg) {
    place(map, name, at, yaw_deg, "teamBlue")->position.z = z - height_at(at);
}

static void light(struct map_draft *map, vec2 at, float height, uint32_t color, float radius) {
    map_add_light(map, CENTER.x + at.x, CENTER.y + at.y, height, color, radius / 5, radius);
    map_add_property(map, &map->objects.items[map->objects.count - 1].properties,
                     INTEGER_PROPERTY("lightAmbientColor", (int32_t)(color >> 1 & 0x7F7F7F)));
}

static void lay_road(struct map_draft *map, const char *type, const vec2 *points, uint32_t count) {
    vec2 moved[COUNT_OF(road)];
    for (uint32_t i = 0; i < count; i++)
        moved[i] = vec2_add(CENTER, points[i]);
    map_add_road(map, type, moved, count, 0);
}

static void build_airfield(struct map_draft *map) {
    lay_road(map, "Runway", (vec2[]){on_field(0, 0), on_field(700, 0)}, 2);
    for (int i = 0; i < 24; i++) {
        place(map, "RunwayLamp", on_field(30 * (float)i, 29), 0, NULL);
        place(map, "RunwayLamp", on_field(30 * (float)i, -29), 0, NULL);
    }
    for (int i = 0; i < 3; i++)
        place_at_height(map, "Approach", on_field(-80 - 26 * (float)i, 0), FIELD_LEVEL + 1,
                        RUNWAY_DEG + 40);
    place_at_height(map, "Boat", (vec2){-176, 160}, SEA_LEVEL, 200);
    for (int i = 0; i < 3; i++) {
        float along = 165 + 88 * (float)i;
        place(map, "Hangar", on_field(along, 150), RUNWAY_DEG - 90, "teamBlue");
        place(map, "ParkedJet", on_field(along - 8, i == 1 ? 128 : 84), RUNWAY_DEG - 125,
              "teamBlue");
        light(map, on_field(along, 105), 24, 0xE89A48, 75);
    }
    place(map, "Tower", on_field(68, 125), RUNWAY_DEG, "teamBlue");
    light(map, on_field(70, 95), 14, 0xC08848, 60);
    place(map, "Radar", (vec2){-62, 105}, -5, "teamBlue");
    light(map, (vec2){-58, 78}, 14, 0xB07840, 55);
    light(map, (vec2){-72, 80}, 52, 0x605040, 50);
    place(map, "PowerPlant", (vec2){170, 340}, 10, "teamRed");
    light(map, (vec2){175, 305}, 20, 0xD08040, 90);
    for (size_t i = 0; i < COUNT_OF(masts); i++)
        place(map, "Mast", masts[i].at, 20, masts[i].team);
    light(map, (vec2){-35, -125}, 112, 0x70646C, 75); /* shows off the jet */
    place_at_height(map, "Jet", (vec2){-26, -95}, FIELD_LEVEL, RUNWAY_DEG + 180);
}

static void build_road(struct map_draft *map) {
    lay_road(map, "CoastRoad", road, COUNT_OF(road));
    for (size_t i = 1; i + 1 < COUNT_OF(road); i++) {
        vec2 leg = vec2_sub(road[i + 1], road[i]);
        vec2 ahead = vec2_normalize(leg);
        for (int lamp = 0; 40 + 85 * (float)lamp < vec2_length(leg); lamp++) {
            vec2 at = vec2_add(road[i], vec2_scale(ahead, 40 + 85 * (float)lamp));
            place(map, "StreetLamp", vec2_add(at, vec2_scale(vec2_left(ahead), -13)),
                  atan2f(ahead.y, ahead.x) * 180 / PI + 90, NULL);
            light(map, vec2_add(at, vec2_scale(vec2_left(ahead), -6)), 16, 0xF0A048, 42);
        }
    }
}

static void plant(struct map_draft *map) {
    static const char *const pines[PINE_SIZES] = {"Pine0", "Pine1", "Pine2"};
    static const vec2 near_pines[] = {{152, -62}, {166, -50}, {139, -84}, {-22, 140},
                                      {-8, 165},  {-30, 172}, {-40, 128}, {-48, 150},
                                      {178, -72}, {78, -22},  {92, -12},  {2, 190}};
    for (size_t i = 0; i < COUNT_OF(near_pines); i++)
        place(map, pines[i % PINE_SIZES], near_pines[i], 40 * (float)i, NULL);
    static const vec2 near_boulders[] = {{8, -62}, {13, -68}, {-4, -30}};
    for (size_t i = 0; i < COUNT_OF(near_boulders); i++)
        place(map, "Boulder", near_boulders[i], 100 * (float)i, NULL)->position.z = -1;
    struct random random = random_seeded(2, 0);
    for (int i = 0; i < 9000; i++) {
        vec2 at;
        at.x = random_between(&random, -400, 950);
        at.y = random_between(&random, -450, 1000);
        float woods = noise((at.x + 2000) / 120, (at.y + 2000) / 120, 32, 2);
        if (woods > 0.44F && wildness(at) > 0.04F && inland(at) > 30 && at.y > 0)
            place(map, pines[i % PINE_SIZES], at, (float)i, NULL);
        else if (fabsf(inland(at) - 2) < 14 && at.y > 40)
            place(map, "Boulder", at, (float)i, NULL);
    }
}

static void flood(struct map_draft *map) {
    map_add_lake(map, (vec2){CENTER.x - 3200, CENTER.y - 3200},
                 (vec2){CENTER.x + 400, CENTER.y + 3200}, SEA_LEVEL);
    for (int i = 0; i < 28; i++) {
        float y = -300 + 27 * (float)i;
        vec2 inward = vec2_normalize((vec2){20, shore_x(y - 10) - shore_x(y + 10)});
        map_add_wave(map, vec2_add(CENTER, (vec2){shore_x(y) - 2, y}), inward,
                     i % 3 == 0   ? 0
                     : i % 3 == 1 ? 1
                                  : 2);
    }
}

static void light_the_night(struct map_draft *map) {
    static const struct map_light lights[MAP_SET_LIGHTS] = {
        {{0.11F, 0.13F, 0.23F}, {0.46F, 0.54F, 0.74F}, {0.55F, -0.66F, -0.51F}}, /* the moon */
        {.diffuse = {0.42F, 0.2F, 0.13F}, .direction = {0.75F, -0.65F, -0.1F}},  /* the afterglow */
        {.diffuse = {0.2F, 0.22F, 0.34F}, .direction = {0.3F, 0.93F, -0.2F}}};
    map_set_sun(map, (vec3){0.4F, 0.4F, 0.42F}, (vec3){0.8F, 0.76F, 0.68F}, lights[0].direction);
    map->time_of_day = 4;
    map->shadow_color = 0xFF687098;
    for (int i = 0; i < MAP_SET_LIGHTS; i++)
        map->lighting[3].terrain[i] = map->lighting[3].objects[i] = lights[i];
    map->lighting[3].objects[2].diffuse = (vec3){0.36F, 0.36F, 0.48F};
}

static void make_map(struct workshop *shop) {
    struct map_draft map = map_draft_new(190, 170, 0, "Grass");
    map.wrapper = MAP_REFPACK;
    map_shape(&map, ground_height, NULL);
    map_paint(&map, "Rock", 4, is_rock, NULL);
    map_paint(&map, "Sand", 4, is_sand, NULL);
    map_paint(&map, "Concrete", 4, is_apron, NULL);
    map_add_player(&map, "Blue", "teamBlue", 0x4378FE);
    map_add_player(&map, "Red", "teamRed", 0xF03020);
    map_add_waypoint(&map, "Player_1_Start", CENTER.x + 100, CENTER.y + 80);
    light_the_night(&map);
    build_airfield(&map);
    build_road(&map);
    plant(&map);
    flood(&map);
    struct bytes file = map_write(&map);
    deliver(shop, MAP_FILE ".map", &file);
    file = map_write_waves(&map);
    deliver(shop, MAP_FILE ".wak", &file);
    map_draft_free(&map);
}

static void make_scene(struct workshop *shop) {
    float car_deg = -66;
    vec2 car_velocity = vec2_rotate((vec2){32, 0}, radians(car_deg));
    vec2 car = vec2_sub(vec2_add(CENTER, (vec2){60, -108}),
                        vec2_scale(car_velocity, DEMO_MOMENT_MS / 1000.0F));
    struct bytes file = {0};
    put_text(&file,
             "{\n  \"version\": 1,\n  \"assets\": [\".\"],\n  \"map\": \"" MAP_FILE ".map\",\n"
             "  \"size\": [1600, 900],\n  \"background\": [0.02, 0.03, 0.09],\n"
             "  \"time_ms\": %d,\n"
             "  \"camera\": {\"eye\": [%g, %g, 82], \"target\": [%g, %g, 53],\n"
             "             \"hfov_deg\": 58, \"near\": 10, \"far\": 8000},\n",
             DEMO_MOMENT_MS, CENTER.x, CENTER.y - 300, CENTER.x + 15, CENTER.y);
    put_text(&file,
             "  \"objects\": [\n    {\"template\": \"PoliceCar\", \"position\": [%.1f, %.1f], "
             "\"yaw_deg\": %g,\n     \"velocity\": [%.2f, %.2f, 0]},\n"
             "    {\"template\": \"Sky\", \"position\": [%g, %g, %g]}\n  ],\n  \"dazzles\": [\n",
             car.x, car.y, car_deg, car_velocity.x, car_velocity.y, CENTER.x, CENTER.y, SEA_LEVEL);
    for (const struct mast *mast = masts; mast < masts + COUNT_OF(masts); mast++)
        put_text(&file,
                 "    {\"type\": \"ANTENNA\", \"position\": [%g, %g, %.1f],\n"
                 "     \"glare_tint\": [%s], \"halo_tint\": [%s]}%s\n",
                 CENTER.x + mast->at.x, CENTER.y + mast->at.y, height_at(mast->at) + MAST_HEIGHT,
                 mast->tint, mast->tint, mast + 1 < masts + COUNT_OF(masts) ? "," : "");
    put_text(&file, "  ]\n}\n");
    deliver(shop, DEMO_SCENE, &file);
}

void make_map_and_scene(struct workshop *shop) {
    make_map(shop);
    make_scene(shop);
}
