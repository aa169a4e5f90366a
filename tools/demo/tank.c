/* The tank's models: whole, battered and burnt out. combat.c names their bones. */
#include "demo/workshop.h"

enum wear { WHOLE, BATTERED, BURNT };

static struct forge_pass armor(enum wear wear, float level) {
    return wear == BURNT ? painted(0.3F * level, 0.27F * level, 0.25F * level, "Soot.tga")
                         : painted(0.56F * level, 0.6F * level, 0.4F * level,
                                   wear == WHOLE ? "Panels.tga" : "Soot.tga");
}

/* The game scrolls u backwards as a tank drives, so u grows towards the front along the top. */
static void add_tread(struct kit *kit, const char *name, int side) {
    static const vec2 loop[] = {{-13, 4.9F}, {12.5F, 4.9F},  {14.2F, 4},  {14.2F, 2.6F}, {9.5F, 0},
                                {-10.5F, 0}, {-14.4F, 2.4F}, {-14.4F, 4}, {-13, 4.9F}};
    struct forge_pass pass = painted(0.6F, 0.58F, 0.55F, "Tread.tga");
    pass.stages[0].mapper = W3D_MAPPER_LINEAR_OFFSET;
    struct shape *tread = kit_mesh(kit, name, 0, pass);
    kit->meshes[kit->mesh_count - 1].flags = FORGE_TWO_SIDED;
    float u = 0;
    for (const vec2 *from = loop; from + 1 < loop + COUNT_OF(loop); from++) {
        vec2 run = vec2_sub(from[1], from[0]);
        vec2 out = vec2_left(vec2_normalize(run));
        float links = vec2_length(run) / 3;
        uint32_t first = shape_vertex_count(tread);
        for (int corner = 0; corner < 4; corner++) {
            int end = corner == 1 || corner == 2;
            float across = corner < 2 ? 0 : 1;
            add_vertex(tread, (vec3){from[end].x, 7 * (float)side + 4 * across - 2, from[end].y},
                       (vec3){out.x, 0, out.y}, (vec2){u + links * (float)end, across});
        }
        add_triangle(tread, first, first + 1, first + 2);
        add_triangle(tread, first, first + 2, first + 3);
        u += links;
    }
}

static void add_hull(struct kit *kit, enum wear wear) {
    static const struct section sections[] = {{-13.5F, 4.6F, 0, 0},    {-13.5F, 4.6F, 5, 1.8F},
                                              {-11, 4.3F, 5.2F, 2.7F}, {7, 4.2F, 5.2F, 2.6F},
                                              {14, 4, 5, 0.7F},        {14, 4, 0, 0}};
    struct shape *hull = kit_mesh(kit, "HULL", 0, armor(wear, 1));
    struct shape *wheels = kit_mesh(kit, "WHEELS", 0, armor(wear, 0.6F));
    add_body(hull, sections, COUNT_OF(sections), 0.92F);
    add_box(wheels, (vec3){-12, -3.6F, 6.7F}, (vec3){-7.5F, 3.6F, 7.2F});
    for (int side = -1; side <= 1; side += 2) {
        choose_side(hull, side);
        choose_side(wheels, side);
        if (wear == WHOLE || side < 0)
            add_box(hull, (vec3){-11, 4.8F, 5.1F}, (vec3){9, 9.2F, 5.7F});
        for (int wheel = 0; wheel < 7; wheel++) {
            bool is_end = wheel % 6 == 0;
            vec3 hub = {4.1F * (float)wheel - 12.4F, 5, is_end ? 3.3F : 1.95F};
            float radius = is_end ? 1.4F : 1.8F;
            add_cylinder(wheels, hub, (vec3){hub.x, 8.7F, hub.z}, radius, radius, 14);
            add_cylinder(hull, hub, (vec3){hub.x, 9, hub.z}, 0.6F, 0.6F, 8);
        }
    }
    add_tread(kit, "TREADSL01", 1);
    add_tread(kit, "TREADSR01", -1);
    kit_bone(kit, "TREADFX01", 0, (vec3){-10, 7, 0});
    kit_bone(kit, "TREADFX02", 0, (vec3){-10, -7, 0});
    kit_bone(kit, "SMOKE01", 0, (vec3){-10, 1, 7.5F});
}

static void add_muzzle_flash(struct kit *kit, uint32_t bone) {
    struct shape *flash = kit_mesh(kit, "MUZZLEFX01", bone, shining(1, 0.9F, 0.7F, "Fire.tga"));
    for (int blade = 0; blade < 4; blade++) {
        vec2 out = vec2_rotate((vec2){4, 0}, PI / 4 * (float)blade);
        add_quad(flash, (vec3){-3, -out.x, -out.y}, (vec3){13, -out.x, -out.y},
                 (vec3){13, out.x, out.y}, (vec3){-3, out.x, out.y});
    }
    kit->meshes[kit->mesh_count - 1].flags |= FORGE_HIDDEN;
}

static void add_turret(struct kit *kit, enum wear wear) {
    static const struct section sections[] = {{-8, 1.9F, 0, 0},         {-8, 1.9F, 3.6F, 1.1F},
                                              {-4, 1.7F, 4.7F, 1.7F},   {2, 1.7F, 4.7F, 1.7F},
                                              {5.6F, 1.5F, 2.2F, 1.1F}, {5.6F, 1.5F, 0, 0}};
    uint32_t turret = kit_bone(kit, "TURRET", 0, (vec3){-0.5F, 0, 6.8F});
    uint32_t cradle = kit_bone(kit, "TURRETEL", turret, (vec3){4.5F, 0, 1.6F});
    uint32_t barrel = kit_bone(kit, "BARREL01", cradle, (vec3){0});
    if (wear == BURNT) {
        kit->pivots[turret - 1].rotation = turn_about(vec3_normalize((vec3){0.2F, 0.15F, 1}), 40);
        kit->pivots[cradle - 1].rotation = turn_about((vec3){0, 1, 0}, 12);
    }
    struct shape *dome = kit_mesh(kit, "DOME", turret, armor(wear, 1.1F));
    add_body(dome, sections, COUNT_OF(sections), 0.7F);
    add_cylinder(dome, (vec3){-2, 1.8F, 3}, (vec3){-2, 1.8F, 4.1F}, 1.5F, 1.3F, 12);
    struct shape *gun = kit_mesh(kit, "GUN", barrel, armor(wear, 0.8F));
    add_cylinder(gun, (vec3){0}, (vec3){4.5F, 0, 0}, 1.05F, 0.85F, 12);
    add_cylinder(gun, (vec3){4, 0, 0}, (vec3){16, 0, 0}, 0.6F, 0.5F, 12);
    add_cylinder(gun, (vec3){15, 0, 0}, (vec3){17, 0, 0}, 0.8F, 0.8F, 12);
    if (wear == BURNT)
        return;
    add_cylinder(dome, (vec3){-6.5F, -2.5F, 2.5F}, (vec3){-7, -2.5F, 9}, 0.12F, 0.06F, 4);
    add_cylinder(dome, (vec3){1, -2.2F, 3.7F}, (vec3){3.5F, -2.2F, 3.7F}, 0.6F, 0.6F, 8);
    kit_bone(kit, "LASER", turret, (vec3){3.5F, -2.2F, 3.7F});
    add_box(kit_mesh(kit, "HOUSECOLOR01", turret, painted(1, 1, 1, NULL)),
            (vec3){-3.5F, -4.8F, 1.2F}, (vec3){1.5F, 4.8F, 2.3F});
    kit_bone(kit, "MUZZLE01", barrel, (vec3){17, 0, 0});
    add_muzzle_flash(kit, kit_bone(kit, "MUZZLEFX01", barrel, (vec3){17, 0, 0}));
}

/* An upgrade shows them. */
static void add_skirts(struct kit *kit, enum wear wear) {
    struct shape *skirts =
        kit_mesh(kit, "SKIRTS", kit_bone(kit, "SKIRTS", 0, (vec3){0}), armor(wear, 1.25F));
    for (int plate = 0; plate < 10; plate++) {
        int along = plate / 2;
        float x = 4.6F * (float)along - 12;
        choose_side(skirts, plate % 2 ? 1 : -1);
        add_box(skirts, (vec3){x, 9.1F, 2.2F}, (vec3){x + 4.3F, 9.7F, 5.9F});
    }
    kit->meshes[kit->mesh_count - 1].flags = FORGE_HIDDEN;
}

static void make_shell(struct workshop *shop) {
    struct kit kit = {.name = "Shell"};
    add_ellipsoid(kit_mesh(&kit, "SHELL", 0, glowing(1, 0.85F, 0.5F, NULL)), (vec3){0},
                  (vec3){1.8F, 0.5F, 0.5F}, 8);
    kit_finish(&kit, shop);
}

/* What its explosion throws about. */
static void make_scrap(struct workshop *shop) {
    struct kit wheel = {.name = "Tank_Wheel"};
    add_cylinder(kit_mesh(&wheel, "WHEEL", 0, armor(BATTERED, 0.6F)), (vec3){0, 0, -0.6F},
                 (vec3){0, 0, 0.6F}, 1.8F, 1.8F, 14);
    kit_finish(&wheel, shop);
    struct kit plate = {.name = "Tank_Plate"};
    add_box(kit_mesh(&plate, "PLATE", 0, armor(BATTERED, 1)), (vec3){-2.2F, -1.6F, -0.3F},
            (vec3){2.2F, 1.6F, 0.3F});
    kit_finish(&plate, shop);
}

void make_tank(struct workshop *shop) {
    static const char *const names[] = {
        [WHOLE] = "Tank", [BATTERED] = "Tank_D", [BURNT] = "Tank_R"};
    for (enum wear wear = WHOLE; wear <= BURNT; wear++) {
        struct kit kit = {.name = names[wear]};
        add_hull(&kit, wear);
        add_turret(&kit, wear);
        add_skirts(&kit, wear);
        kit_finish(&kit, shop);
    }
    make_shell(shop);
    make_scrap(shop);
}
