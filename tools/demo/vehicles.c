#include "demo/workshop.h"

static void add_airframe(struct kit *kit, uint32_t bone) {
    static const struct section hull[] = {
        {-19, 0, 0, 0},          {-19, 0, 3.4F, 1.4F},     {-12, 0, 4, 1.7F},
        {-3, 0.1F, 4.2F, 1.9F},  {4, 0.3F, 3, 1.9F},       {10, 0.4F, 1.9F, 1.7F},
        {16, 0.1F, 1.5F, 1.35F}, {21, -0.3F, 0.8F, 0.75F}, {25, -0.7F, 0, 0}};
    static const struct section canopy[] = {{4, 1.7F, 0, 0},
                                            {8, 1.8F, 1.1F, 1.2F},
                                            {12, 1.7F, 1.2F, 1.5F},
                                            {15, 1.3F, 0.9F, 1.1F},
                                            {17.5F, 0.9F, 0, 0}};
    struct shape *skin = kit_mesh(kit, "HULL", bone, painted(0.8F, 0.84F, 0.9F, "Panels.tga"));
    struct shape *dark = kit_mesh(kit, "ENGINES", bone, painted(0.2F, 0.2F, 0.23F, NULL));
    struct shape *fins = kit_mesh(kit, "HOUSECOLOR01", bone, painted(1, 1, 1, "Panels.tga"));
    struct forge_pass glass = glowing(0.5F, 0.75F, 0.9F, "Halo.tga");
    glass.stages[0].mapper = W3D_MAPPER_ENVIRONMENT;
    add_body(kit_mesh(kit, "CANOPY", bone, glass), canopy, COUNT_OF(canopy), 0);
    add_body(skin, hull, COUNT_OF(hull), 0.15F);
    for (int side = -1; side <= 1; side += 2) {
        choose_side(skin, side);
        choose_side(dark, side);
        choose_side(fins, side);
        add_wing(skin, (vec3){13, 1, 0.3F}, 20, (vec3){1, 5, 0.3F}, 10);
        add_wing(skin, (vec3){3, 3.5F, 0.3F}, 16, (vec3){-8, 17, 0}, 4);
        add_wing(skin, (vec3){-14, 3.2F, 0}, 7.5F, (vec3){-20, 10, -0.3F}, 3);
        add_wing(fins, (vec3){-10, 3, 1}, 9, (vec3){-17, 5.4F, 9.5F}, 3.4F);
        add_cylinder(skin, (vec3){-10, 2.9F, -1.2F}, (vec3){6, 3, -1}, 1.5F, 1.3F, 12);
        add_cylinder(dark, (vec3){6, 3, -1}, (vec3){6.1F, 3, -1}, 1.1F, 1.1F, 12);
        add_cylinder(dark, (vec3){-22, 1.8F, 0}, (vec3){-18, 1.8F, 0}, 1.25F, 1.6F, 12);
        add_cylinder(fins, (vec3){-13, 17.2F, 0}, (vec3){-6, 17.2F, 0}, 0.3F, 0.3F, 6);
        add_ellipsoid(skin, (vec3){-4, 9, -1.2F}, (vec3){6, 0.8F, 0.8F}, 12);
        add_box(dark, (vec3){-7, 8.9F, -0.8F}, (vec3){-3, 9.1F, 0});
    }
}

static void make_parked_jet(struct workshop *shop) {
    struct kit kit = {.name = "ParkedJet"};
    add_airframe(&kit, kit_bone(&kit, "AIRFRAME", 0, (vec3){0, 0, 4.5F}));
    struct shape *gear = kit_mesh(&kit, "GEAR", 0, painted(0.15F, 0.15F, 0.15F, NULL));
    static const vec2 legs[] = {{13, 0}, {-6, 4}, {-6, -4}};
    for (const vec2 *leg = legs; leg < legs + COUNT_OF(legs); leg++) {
        add_cylinder(gear, (vec3){leg->x, leg->y, 1}, (vec3){leg->x, leg->y, 4}, 0.3F, 0.3F, 6);
        add_ellipsoid(gear, (vec3){leg->x, leg->y, 1}, (vec3){1, 0.5F, 1}, 8);
    }
    kit_finish(&kit, shop);
}

/* It leaves the runway, climbs and banks. The model's origin is on the ground, under where the jet
 * is at the moment of the picture. */
static void add_take_off(struct kit *kit, uint32_t bone) {
    enum { FRAMES = 330, RATE = 30 };
    float ahead[FRAMES];
    float up[FRAMES];
    quat attitude[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) {
        float seconds = (float)frame / RATE - DEMO_MOMENT_MS / 1000.0F;
        float airborne = max_float(seconds + 2.6F, 0);
        ahead[frame] = seconds * (125 + 9 * seconds);
        up[frame] = 4.5F + 44 * airborne * airborne / (1 + airborne);
        transform pitch =
            transform_of_pose((vec3){0}, turn_about((vec3){0, 1, 0}, -17 * ease(0, 1, airborne)));
        transform roll = transform_of_pose(
            (vec3){0}, turn_about((vec3){1, 0, 0}, -52 * ease(0.7F, 2.6F, airborne)));
        transform both = transform_multiply(&pitch, &roll);
        attitude[frame] = quat_of_transform(&both);
    }
    put_raw_animation(&kit->file, "Jet.Jet", FRAMES, RATE,
                      CHANNELS({bone, W3D_CHANNEL_X, ahead}, {bone, W3D_CHANNEL_Z, up},
                               {bone, W3D_CHANNEL_ROTATION, (const float *)attitude}));
}

static void make_jet(struct workshop *shop) {
    struct kit kit = {.name = "Jet"};
    uint32_t bone = kit_bone(&kit, "AIRFRAME", 0, (vec3){0, 0, 0});
    add_airframe(&kit, bone);
    struct shape *flames =
        kit_mesh(&kit, "FLAMES", bone, shining(0.36F, 0.36F, 0.36F, "Flame.tga"));
    for (int i = 0; i < 6; i++) { /* shells within shells are brightest in the middle */
        float size = 1 - 0.27F * (float)(i % 3);
        vec2 outline[] = {
            {1.2F * size, 0}, {1.45F * size, 5}, {1.2F * size, 11}, {0.7F * size, 17}, {0, 24}};
        flames->place = transform_of_axes((vec3){0, 0, 1}, (vec3){0, 1, 0}, (vec3){-size, 0, 0},
                                          (vec3){-22, i < 3 ? 1.8F : -1.8F, 0});
        add_lathe(flames, outline, COUNT_OF(outline), 12);
    }
    kit_dazzle(&kit, "BURNER01", bone, (vec3){-24, 1.8F, 0}, "AFTERBURNER");
    kit_dazzle(&kit, "BURNER02", bone, (vec3){-24, -1.8F, 0}, "AFTERBURNER");
    kit_dazzle(&kit, "PORT", bone, (vec3){-8, 18, 0.5F}, "RED_LAMP");
    kit_dazzle(&kit, "STARBOARD", bone, (vec3){-8, -18, 0.8F}, "GREEN_LAMP");
    add_take_off(&kit, bone);
    kit_finish(&kit, shop);
}

static void add_car_body(struct kit *kit) {
    static const struct section body[] = {
        {-10, 3, 0, 0},     {-10, 3, 3.5F, 1},     {-8.5F, 2.9F, 4, 1.5F}, {0, 2.9F, 4.1F, 1.6F},
        {5, 2.8F, 4, 1.5F}, {9, 2.6F, 3.8F, 1.2F}, {10, 2.5F, 3.3F, 0.9F}, {10, 2.5F, 0, 0}};
    static const struct section cabin[] = {{-7, 4.2F, 3.3F, 0},
                                           {-4.6F, 4.6F, 3.4F, 1.9F},
                                           {1.4F, 4.6F, 3.4F, 1.9F},
                                           {4.6F, 4, 3.4F, 0}};
    struct shape *white = kit_mesh(kit, "BODY", 0, painted(0.95F, 0.95F, 1, NULL));
    struct shape *black = kit_mesh(kit, "TRIM", 0, painted(0.06F, 0.07F, 0.1F, NULL));
    struct shape *blue = kit_mesh(kit, "STRIPE", 0, painted(0.1F, 0.2F, 0.8F, NULL));
    add_body(white, body, COUNT_OF(body), 0.75F);
    add_body(black, cabin, COUNT_OF(cabin), 0.7F);
    add_box(white, (vec3){-4.8F, -3.1F, 6.3F}, (vec3){1.6F, 3.1F, 6.7F});
    add_box(white, (vec3){-1.8F, -3.45F, 4}, (vec3){-1.3F, 3.45F, 6.3F});
    add_box(blue, (vec3){-4, -4.15F, 2.4F}, (vec3){4, 4.15F, 3.5F});
    add_box(black, (vec3){9.6F, -3.4F, 1.2F}, (vec3){10.5F, 3.4F, 2});
    add_box(black, (vec3){9.9F, -1.6F, 2.2F}, (vec3){10.15F, 1.6F, 3.1F});
    for (int wheel = 0; wheel < 4; wheel++) {
        float x = wheel < 2 ? 6.2F : -6.2F;
        float side = wheel % 2 ? 1 : -1;
        add_cylinder(black, (vec3){x, 3 * side, 1.7F}, (vec3){x, 4.25F * side, 1.7F}, 1.7F, 1.7F,
                     14);
        add_cylinder(white, (vec3){x, 4 * side, 1.7F}, (vec3){x, 4.35F * side, 1.7F}, 0.9F, 0.8F,
                     10);
    }
}

/* Parts with HEADLIGHT in their name show only at night. */
static void make_police_car(struct workshop *shop) {
    struct kit kit = {.name = "PoliceCar"};
    add_car_body(&kit);
    add_box(kit_mesh(&kit, "RED", 0, glowing(1, 0.15F, 0.1F, NULL)), (vec3){-1.6F, -2.8F, 6.7F},
            (vec3){-0.4F, -0.3F, 7.4F});
    add_box(kit_mesh(&kit, "BLUE", 0, glowing(0.2F, 0.4F, 1, NULL)), (vec3){-1.6F, 0.3F, 6.7F},
            (vec3){-0.4F, 2.8F, 7.4F});
    uint32_t bar = kit_bone(&kit, "BAR", 0, (vec3){-1, 0, 8});
    kit_dazzle(&kit, "SIREN01", bar, (vec3){0, -1.7F, 0}, "RED_SIREN");
    kit_dazzle(&kit, "SIREN02", bar, (vec3){0, 1.7F, 0}, "BLUE_SIREN");
    kit_spin(&kit, bar, 15, 0);

    kit_dazzle(&kit, "HEADLIGHT01", 0, (vec3){11, 2.6F, 2.8F}, "HEADLIGHT");
    kit_dazzle(&kit, "HEADLIGHT02", 0, (vec3){11, -2.6F, 2.8F}, "HEADLIGHT");
    add_quad(kit_mesh(&kit, "HEADLIGHT03", 0, shining(0.75F, 0.66F, 0.45F, "Beam.tga")),
             (vec3){9, 17, 2.4F}, (vec3){9, -17, 2.4F}, (vec3){62, -17, 2.4F},
             (vec3){62, 17, 2.4F});
    kit_bone(&kit, "TREADFX01", 0, (vec3){-6, 4, 0});
    kit_bone(&kit, "TREADFX02", 0, (vec3){-6, -4, 0});
    kit_bone(&kit, "DUST", 0, (vec3){-9, 0, 1.5F});
    kit_finish(&kit, shop);
}

static void make_boat(struct workshop *shop) {
    static const struct section hull[] = {{-24, 1, 0, 0},         {-24, 1, 5.5F, 3},
                                          {0, 1, 6.5F, 3.2F},     {14, 1.5F, 4.5F, 3.4F},
                                          {23, 3.2F, 1.5F, 2.2F}, {27, 5.6F, 0, 0}};
    struct kit kit = {.name = "Boat"};
    add_body(kit_mesh(&kit, "HULL", 0, painted(0.5F, 0.55F, 0.62F, "Panels.tga")), hull,
             COUNT_OF(hull), 0.6F);
    struct shape *decks = kit_mesh(&kit, "DECKS", 0, painted(0.9F, 0.9F, 0.9F, NULL));
    add_box(decks, (vec3){-14, -4, 4}, (vec3){8, 4, 9});
    add_box(decks, (vec3){-3, -3.2F, 9}, (vec3){6, 3.2F, 13.5F});
    add_cylinder(decks, (vec3){0, 0, 13}, (vec3){-1, 0, 23}, 0.5F, 0.25F, 5);
    struct shape *glass = kit_mesh(&kit, "WINDOWS", 0, glowing(1, 0.8F, 0.45F, "Windows.tga"));
    add_box(glass, (vec3){-14.1F, -4.1F, 5.8F}, (vec3){8.1F, 4.1F, 8});
    add_box(glass, (vec3){-3.1F, -3.3F, 10.6F}, (vec3){6.1F, 3.3F, 12.6F});
    add_cylinder(kit_mesh(&kit, "HOUSECOLOR01", 0, painted(1, 1, 1, NULL)), (vec3){-8, 0, 9},
                 (vec3){-9, 0, 14.5F}, 2, 1.6F, 10);
    kit_dazzle(&kit, "LAMP", 0, (vec3){-1, 0, 24}, "RUNWAY");
    kit_finish(&kit, shop);
}

void make_vehicles(struct workshop *shop) {
    make_boat(shop);
    make_jet(shop);
    make_parked_jet(shop);
    make_police_car(shop);
}
