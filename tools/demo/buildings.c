#include "demo/workshop.h"

static struct forge_pass steel(void) {
    return painted(0.6F, 0.62F, 0.66F, NULL);
}

static struct forge_pass plaster(void) {
    return painted(0.85F, 0.83F, 0.8F, "Panels.tga");
}

static struct forge_pass lit_windows(void) {
    return glowing(1, 0.8F, 0.45F, "Windows.tga");
}

static vec3 dish_point(float across, float up) {
    float y = 17 * across;
    float z = 7 * up * (1 - 0.45F * across * across);
    return (vec3){(y * y + 2 * z * z) / 55, y, 9 + z};
}

static void make_radar(struct workshop *shop) {
    enum { COLUMNS = 15, ROWS = 7 };
    struct kit kit = {.name = "Radar"};
    add_box(kit_mesh(&kit, "HUT", 0, plaster()), (vec3){-10, -9, -4}, (vec3){10, 9, 8});
    add_box(kit_mesh(&kit, "WINDOWS", 0, lit_windows()), (vec3){-10.1F, -9.1F, 4},
            (vec3){10.1F, 9.1F, 6});
    struct shape *frame = kit_mesh(&kit, "FRAME", 0, steel());
    add_lattice(frame, 8, 46, 7, 3.5F, 4);
    add_cylinder(kit_mesh(&kit, "HOUSECOLOR01", 0, plaster()), (vec3){0, 0, 46},
                 (vec3){0, 0, 48.5F}, 6.5F, 6.5F, 16);

    uint32_t head = kit_bone(&kit, "HEAD", 0, (vec3){0, 0, 48});
    struct shape *dish = kit_mesh(&kit, "DISH", head, painted(0.95F, 0.95F, 0.95F, "Panels.tga"));
    vec3 front[ROWS][COLUMNS];
    vec3 back[ROWS][COLUMNS];
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            front[row][column] =
                dish_point(2 * (float)column / (COLUMNS - 1) - 1, 2 * (float)row / (ROWS - 1) - 1);
            back[row][COLUMNS - 1 - column] = vec3_sub(front[row][column], (vec3){0.3F, 0, 0});
        }
    }
    add_sheet(dish, &front[0][0], COLUMNS, ROWS);
    add_sheet(dish, &back[0][0], COLUMNS, ROWS);
    struct shape *arms = kit_mesh(&kit, "ARMS", head, steel());
    add_cylinder(arms, (vec3){-1.5F, 0, 0}, (vec3){-1.5F, 0, 19}, 1.8F, 0.3F, 8);
    add_box(arms, (vec3){13, -1, 6}, (vec3){15, 1, 8});
    for (int strut = -1; strut <= 1; strut++)
        add_cylinder(arms, dish_point(0.6F * (float)strut, -1), (vec3){14, 0, 7}, 0.3F, 0.3F, 5);
    kit_dazzle(&kit, "BEACON", head, (vec3){-1.5F, 0, 20}, "BEACON");
    kit_spin(&kit, head, 181, 0);
    kit_finish(&kit, shop);
}

static void make_tower(struct workshop *shop) {
    static const vec2 shaft[] = {{7, 0}, {5, 42}, {11, 48}, {11, 50}, {0, 50}};
    static const vec2 cab[] = {{9, 50}, {11.5F, 57}};
    static const vec2 roof[] = {{0, 57}, {13, 57}, {13, 58.5F}, {3, 61}, {0, 61}};
    struct kit kit = {.name = "Tower"};
    struct shape *walls = kit_mesh(&kit, "WALLS", 0, plaster());
    add_lathe(walls, shaft, COUNT_OF(shaft), 12);
    add_box(walls, (vec3){-8, -11, -2}, (vec3){34, 11, 15});
    add_box(walls, (vec3){16, -6, 15}, (vec3){28, 5, 18});
    struct shape *glass = kit_mesh(&kit, "WINDOWS", 0, lit_windows());
    add_box(glass, (vec3){-8.1F, -11.1F, 3}, (vec3){34.1F, 11.1F, 6});
    add_box(glass, (vec3){-8.1F, -11.1F, 9.5F}, (vec3){34.1F, 11.1F, 12.5F});
    add_lathe(kit_mesh(&kit, "CAB", 0, glowing(0.55F, 1, 0.9F, "Windows.tga")), cab, COUNT_OF(cab),
              12);
    add_lathe(kit_mesh(&kit, "HOUSECOLOR01", 0, plaster()), roof, COUNT_OF(roof), 12);
    struct shape *aerials = kit_mesh(&kit, "AERIALS", 0, steel());
    add_cylinder(aerials, (vec3){0, 0, 60}, (vec3){0, 0, 73}, 0.5F, 0.2F, 5);
    add_cylinder(aerials, (vec3){6, 0, 59}, (vec3){6, 0, 67}, 0.3F, 0.2F, 5);
    kit_dazzle(&kit, "LAMP", 0, (vec3){0, 0, 74}, "RED_LAMP");
    kit_finish(&kit, shop);
}

/* An arch over the X axis, from one x and size to another. */
static void add_arch(struct shape *shape, float from, float from_size, float to, float to_size) {
    enum { STEPS = 16 };
    vec3 points[2][STEPS + 1];
    for (int i = 0; i <= STEPS; i++) {
        vec2 rim = vec2_rotate((vec2){1, 0}, PI * (float)i / STEPS);
        points[0][i] = (vec3){from, 36 * from_size * rim.x, 27 * from_size * rim.y};
        points[1][i] = (vec3){to, 36 * to_size * rim.x, 27 * to_size * rim.y};
    }
    add_sheet(shape, &points[0][0], STEPS + 1, 2);
}

static void make_hangar(struct workshop *shop) {
    struct kit kit = {.name = "Hangar"};
    struct shape *shell = kit_mesh(&kit, "SHELL", 0, painted(0.7F, 0.74F, 0.78F, "Ribs.tga"));
    add_arch(shell, -35, 0, -35, 1);
    add_arch(shell, -35, 1, 33, 1);
    struct shape *rim = kit_mesh(&kit, "HOUSECOLOR01", 0, plaster());
    add_arch(rim, 32, 0.9F, 32, 1.03F);
    add_arch(rim, 32, 1.03F, 35, 1.03F);
    add_arch(rim, 35, 1.03F, 35, 0.9F);
    struct shape *inside = kit_mesh(&kit, "INSIDE", 0, glowing(0.85F, 0.58F, 0.3F, "Ribs.tga"));
    add_arch(inside, 35, 0.9F, -33, 0.9F);
    add_arch(kit_mesh(&kit, "BACK", 0, glowing(0.6F, 0.38F, 0.2F, "Panels.tga")), -33, 0.9F, -33,
             0);
    kit_dazzle(&kit, "LAMP", 0, (vec3){37, 0, 26}, "FLOODLIGHT");
    kit_finish(&kit, shop);
}

static void make_power_plant(struct workshop *shop) {
    struct kit kit = {.name = "PowerPlant"};
    struct shape *walls = kit_mesh(&kit, "WALLS", 0, plaster());
    struct shape *bands = kit_mesh(&kit, "HOUSECOLOR01", 0, plaster());
    add_box(walls, (vec3){-26, -14, -6}, (vec3){26, 14, 20});
    add_box(kit_mesh(&kit, "WINDOWS", 0, lit_windows()), (vec3){-26.1F, -14.1F, 11},
            (vec3){26.1F, 14.1F, 16});
    for (int i = 0; i < 2; i++) {
        float x = i ? 10 : -10;
        add_cylinder(walls, (vec3){x, 4, 20}, (vec3){x, 4, 62}, 4.5F, 3, 12);
        add_cylinder(bands, (vec3){x, 4, 52}, (vec3){x, 4, 58}, 3.6F, 3.4F, 12);
        add_cylinder(walls, (vec3){46, 2 * x, -6}, (vec3){46, 2 * x, 16}, 13, 13, 20);
        kit_bone(&kit, i ? "SMOKE02" : "SMOKE01", 0, (vec3){x, 4, 63});
    }
    kit_finish(&kit, shop);
}

/* Its light is a dazzle of the scene's, tinted for the mast's owner. */
static void make_mast(struct workshop *shop) {
    struct kit kit = {.name = "Mast"};
    struct shape *frame = kit_mesh(&kit, "FRAME", 0, steel());
    add_lattice(frame, -4, MAST_HEIGHT - 14, 5, 1, 7);
    add_cylinder(frame, (vec3){0, 0, MAST_HEIGHT - 14}, (vec3){0, 0, MAST_HEIGHT - 1}, 0.6F, 0.3F,
                 5);
    struct shape *drums = kit_mesh(&kit, "HOUSECOLOR01", 0, plaster());
    add_cylinder(drums, (vec3){-3, -4, 44}, (vec3){-2, -2, 44}, 3, 3, 12);
    add_cylinder(drums, (vec3){4, -3, 35}, (vec3){2, -2, 35}, 2.5F, 2.5F, 12);
    kit_finish(&kit, shop);
}

static void make_lamps(struct workshop *shop) {
    struct kit kit = {.name = "StreetLamp"};
    struct shape *pole = kit_mesh(&kit, "POLE", 0, steel());
    add_cylinder(pole, (vec3){0, 0, -2}, (vec3){0, 0, 19}, 0.45F, 0.3F, 6);
    add_cylinder(pole, (vec3){0, 0, 19}, (vec3){5, 0, 20.4F}, 0.3F, 0.3F, 6);
    add_ellipsoid(kit_mesh(&kit, "HEADLIGHT01", 0, glowing(1, 0.9F, 0.6F, NULL)),
                  (vec3){5, 0, 19.8F}, (vec3){1.4F, 0.8F, 0.5F}, 8);
    kit_dazzle(&kit, "HEADLIGHT02", 0, (vec3){5, 0, 18.8F}, "FLOODLIGHT");
    kit_finish(&kit, shop);

    kit = (struct kit){.name = "RunwayLamp"};
    add_cylinder(kit_mesh(&kit, "POST", 0, steel()), (vec3){0, 0, 0}, (vec3){0, 0, 1.2F}, 0.4F,
                 0.3F, 6);
    kit_dazzle(&kit, "LAMP", 0, (vec3){0, 0, 2}, "RUNWAY");
    kit_finish(&kit, shop);
}

/* The approach lights stand in the sea. Dazzles are not mirrored, so each has a bulb that is. */
static void make_approach_light(struct workshop *shop) {
    static const char *const names[] = {"LAMP01", "LAMP02", "LAMP03"};
    struct kit kit = {.name = "Approach"};
    struct shape *frame = kit_mesh(&kit, "FRAME", 0, steel());
    struct shape *bulbs = kit_mesh(&kit, "BULBS", 0, glowing(1, 0.8F, 0.45F, NULL));
    add_cylinder(frame, (vec3){0, -3, -20}, (vec3){0, -2, 0}, 0.5F, 0.4F, 6);
    add_cylinder(frame, (vec3){0, 3, -20}, (vec3){0, 2, 0}, 0.5F, 0.4F, 6);
    add_box(frame, (vec3){-0.5F, -8, -0.5F}, (vec3){0.5F, 8, 0});
    for (int i = 0; i < 3; i++) {
        float y = 7 * (float)(i - 1);
        add_ellipsoid(bulbs, (vec3){0, y, 0.7F}, (vec3){0.7F, 0.7F, 0.7F}, 8);
        kit_dazzle(&kit, names[i], 0, (vec3){0, y, 1.5F}, "RUNWAY");
    }
    kit_finish(&kit, shop);
}

void make_buildings(struct workshop *shop) {
    make_radar(shop);
    make_tower(shop);
    make_hangar(shop);
    make_power_plant(shop);
    make_mast(shop);
    make_lamps(shop);
    make_approach_light(shop);
}
