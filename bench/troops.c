/* What a battle has and the demo lacks: skinned soldiers, trucks with headlights, a helicopter,
 * fires, and one unit with textures as large as a modern mod's. */
#include "battlefield.h"

#include "forge/image_writer.h"

#include <stdio.h>

enum soldier_bone { HIPS = 1, CHEST, HEAD, FIRST_LIMB };
enum { LIMB_BONES = 8, STRIDE_FRAMES = 24 };

/* The limbs swing about y, each side against the other, and the arms against the legs. */
static void put_gait(struct workshop *shop, const char *name, float swing_deg, float arms_deg) {
    quat turns[LIMB_BONES][STRIDE_FRAMES];
    struct forge_channel channels[LIMB_BONES + 1] = {0};
    for (int bone = 0; bone < LIMB_BONES; bone++) {
        bool is_arm = bone & 2;
        for (int frame = 0; frame < STRIDE_FRAMES; frame++) {
            int lead = bone / 4 + is_arm;
            float phase = 2 * PI * (float)frame / (STRIDE_FRAMES - 1) + PI * (float)lead;
            float bend = bone & 1 ? swing_deg * (1 + cosf(phase)) : swing_deg * sinf(phase);
            turns[bone][frame] = turn_about((vec3){0, 1, 0}, is_arm ? arms_deg - bend / 2 : bend);
        }
        channels[bone] = (struct forge_channel){(uint32_t)(FIRST_LIMB + bone), W3D_CHANNEL_ROTATION,
                                                (const float *)turns[bone]};
    }
    char text[64];
    struct bytes file = {0};
    snprintf(text, sizeof text, "Soldier.%s", name);
    put_raw_animation(&file, text, STRIDE_FRAMES, 30, channels);
    snprintf(text, sizeof text, "Art/W3D/%s.w3d", name);
    deliver(shop, text, &file);
}

static void make_soldier(struct workshop *shop) {
    static const char *const limbs[LIMB_BONES] = {"LTHIGH", "LCALF", "LARM", "LFOREARM",
                                                  "RTHIGH", "RCALF", "RARM", "RFOREARM"};
    struct kit kit = {.name = "Soldier"};
    kit_bone(&kit, "HIPS", 0, (vec3){0, 0, 6});
    kit_bone(&kit, "CHEST", HIPS, (vec3){0, 0, 2});
    kit_bone(&kit, "HEAD", CHEST, (vec3){0, 0, 3});
    struct shape *skin = kit_mesh(&kit, "SKIN", 0, painted(0.62F, 0.58F, 0.42F, "Panels.tga"));
    kit.meshes[0].flags = FORGE_SKIN;
    skin->bone = CHEST;
    add_ellipsoid(skin, (vec3){0}, (vec3){1.1F, 1.6F, 2.6F}, 10);
    add_box(skin, (vec3){-2, -1, -0.8F}, (vec3){-0.8F, 1, 1.6F});
    for (int i = 0; i < LIMB_BONES; i++) {
        float side = i < LIMB_BONES / 2 ? 1 : -1;
        bool is_arm = i & 2;
        float length = is_arm ? 2.1F : 3;
        vec3 joint = is_arm ? (vec3){0, 1.9F * side, 1.6F} : (vec3){0, 0.8F * side, 0};
        skin->bone = i & 1 ? kit_bone(&kit, limbs[i], skin->bone, (vec3){0, 0, -length})
                           : kit_bone(&kit, limbs[i], is_arm ? CHEST : HIPS, joint);
        add_cylinder(skin, (vec3){0, 0, -length}, (vec3){0}, 0.45F, 0.65F, 6);
    }
    add_cylinder(skin, (vec3){0, 0, -5}, (vec3){0, 0, 0}, 0.2F, 0.3F, 4); /* a rifle */
    add_ellipsoid(kit_mesh(&kit, "HOUSECOLOR01", HEAD, painted(1, 1, 1, NULL)), (vec3){0, 0, 0.4F},
                  (vec3){1, 1, 1}, 8);
    kit_finish(&kit, shop);
    put_gait(shop, "Run", 38, -20);
    put_gait(shop, "Aim", 3, -45);
}

static void make_truck(struct workshop *shop, const char *name, bool has_launcher) {
    static const struct section cab[] = {
        {4, 5, 0, 0}, {4, 5, 4, 2.8F}, {9, 5, 4, 2.8F}, {12, 3.8F, 3.8F, 1.6F}, {12, 3.8F, 0, 0}};
    static const struct section tilt[] = {
        {-12, 6.5F, 0, 0}, {-12, 6.5F, 4.3F, 3}, {3, 6.5F, 4.3F, 3}, {3, 6.5F, 0, 0}};
    struct kit kit = {.name = name};
    struct shape *body = kit_mesh(&kit, "BODY", 0, painted(0.7F, 0.62F, 0.44F, "Panels.tga"));
    struct shape *tires = kit_mesh(&kit, "TIRES", 0, painted(0.3F, 0.3F, 0.3F, "Soot.tga"));
    add_body(body, cab, COUNT_OF(cab), 0.85F);
    add_box(body, (vec3){-12, -4.2F, 2.6F}, (vec3){4, 4.2F, 3.8F});
    for (int axle = 0; axle < 3; axle++)
        for (int side = -1; side <= 1; side += 2) {
            float x = axle == 0 ? 8 : -4.4F * (float)axle;
            add_cylinder(tires, (vec3){x, 3 * (float)side, 2}, (vec3){x, 4.6F * (float)side, 2}, 2,
                         2, 14);
        }
    uint32_t turret = has_launcher ? kit_bone(&kit, "TURRET", 0, (vec3){-5, 0, 4}) : 0;
    struct shape *load = kit_mesh(&kit, "HOUSECOLOR01", turret, painted(1, 1, 1, "Ribs.tga"));
    if (!has_launcher)
        add_body(load, tilt, COUNT_OF(tilt), 0.6F);
    for (int tube = 0; has_launcher && tube < 4; tube++) {
        float y = 1.8F * (float)tube - 2.7F;
        add_cylinder(load, (vec3){-5, y, 1.5F}, (vec3){6, y, 6}, 0.9F, 0.9F, 10);
    }
    struct shape *beams = kit_mesh(&kit, "HEADLIGHT01", 0, shining(0.4F, 0.36F, 0.25F, "Beam.tga"));
    for (int blade = 0; blade < 6; blade++) {
        float y = blade % 2 ? 2.8F : -2.8F;
        int turn = blade / 2;
        vec2 out = vec2_rotate((vec2){5, 0}, PI / 3 * (float)turn);
        add_quad(beams, (vec3){11, y + out.x, 4 + out.y}, (vec3){11, y - out.x, 4 - out.y},
                 (vec3){40, y - out.x, 3 - out.y}, (vec3){40, y + out.x, 3 + out.y});
    }
    kit_finish(&kit, shop);
}

static void make_helicopter(struct workshop *shop, const char *name, const char *hull_texture,
                            const char *pod_texture) {
    static const struct section hull[] = {
        {-22, 6, 0, 0},     {-21, 6, 0.6F, 0.9F}, {-8, 5, 1.2F, 1.4F},    {-3, 4, 3, 3.2F},
        {5, 3.8F, 3, 3.2F}, {11, 3, 1.8F, 1.9F},  {13, 2.6F, 0.8F, 0.8F}, {13.5F, 2.6F, 0, 0}};
    struct kit kit = {.name = name};
    struct shape *body = kit_mesh(&kit, "HULL", 0, painted(0.45F, 0.52F, 0.42F, hull_texture));
    struct shape *pods = kit_mesh(&kit, "HOUSECOLOR01", 0, painted(1, 1, 1, pod_texture));
    add_body(body, hull, COUNT_OF(hull), 0.3F);
    add_wing(pods, (vec3){-18, 0, 6}, 4, (vec3){-21, 0, 12}, 2);
    for (int side = -1; side <= 1; side += 2) {
        choose_side(body, side);
        choose_side(pods, side);
        add_wing(body, (vec3){2, 2, 4}, 5, (vec3){1, 8, 3.4F}, 3);
        add_ellipsoid(pods, (vec3){0, 6.5F, 2.4F}, (vec3){3.5F, 1, 1}, 10);
    }
    uint32_t rotor = kit_bone(&kit, "ROTOR", 0, (vec3){0, 0, 8.5F});
    struct forge_pass blur = painted(0.1F, 0.1F, 0.1F, NULL);
    blur.shader.blend = FORGE_ALPHA;
    blur.material.transparency = 0.55F;
    struct shape *blades = kit_mesh(&kit, "BLADES", rotor, blur);
    for (int blade = 0; blade < 4; blade++) {
        vec2 lead = vec2_rotate((vec2){18, 0}, PI / 2 * (float)blade);
        vec2 trail = vec2_rotate(lead, 0.4F);
        add_quad(blades, (vec3){0}, (vec3){lead.x, lead.y, 0}, (vec3){trail.x, trail.y, 0},
                 (vec3){trail.x / 9, trail.y / 9, 0});
    }
    kit_spin(&kit, rotor, 13, 0);
    kit_finish(&kit, shop);
}

static void make_large_textures(struct workshop *shop) {
    enum { SIDE = 1024 };
    struct bytes texels = {0};
    for (uint32_t y = 0; y < SIDE; y++)
        for (uint32_t x = 0; x < SIDE; x++) {
            float level = 0.6F + 0.4F * ease(0.45F, 0.55F,
                                             noise((float)x / 128, (float)y / 128, SIDE / 128, 1));
            put_u32(&texels, pack_color((vec3){level, level, level}, 1));
        }
    struct bytes file = {0};
    put_tga(&file, SIDE, SIDE, (const uint32_t *)texels.data);
    deliver(shop, "Art/Textures/GunshipHull.tga", &file);
    put_dds(&file, SIDE, SIDE, (const uint32_t *)texels.data, FORGE_DXT5);
    deliver(shop, "Art/Textures/GunshipPods.dds", &file);
    bytes_free(&texels);
}

static const struct column {
    const char *name, *shader, *texture, *rest;
    int life;
} columns[] = {{"BlackColumn", "ALPHA", "Smoke.tga",
                "  Alpha1 = 0.5 0.7 0\n  Alpha2 = 0 0 110\n  Color1 = R:50 G:46 B:44 0\n", 110},
               {"GreyColumn", "ALPHA", "Smoke.tga",
                "  Alpha1 = 0.4 0.5 0\n  Alpha2 = 0 0 90\n  Color1 = R:190 G:188 B:185 0\n", 90},
               {"BurningColumn", "ADDITIVE", "Fire.tga",
                "  Color1 = R:255 G:190 B:110 0\n  Color2 = R:0 G:0 B:0 40\n", 40},
               {"GlowingColumn", "ADDITIVE", "Halo.tga",
                "  Color1 = R:200 G:90 B:20 0\n  Color2 = R:0 G:0 B:0 50\n", 50}};

static void make_troop_definitions(struct workshop *shop) {
    struct bytes file = {0};
    for (const struct column *column = columns; column < columns + COUNT_OF(columns); column++)
        put_text(&file,
                 "ParticleSystem %s\n  Type = PARTICLE\n  Shader = %s\n  ParticleName = %s\n"
                 "  Lifetime = %d %d\n  BurstCount = 1 1\n  BurstDelay = 1 1\n  AngleZ = 0 6.28\n"
                 "  Size = 7 10\n  SizeRate = 0.15 0.25\n  SizeRateDamping = 1 1\n"
                 "  VelocityType = CYLINDRICAL\n  VelCylindricalRadial = 0 0.1\n"
                 "  VelCylindricalNormal = 0.6 0.8\n  VelocityDamping = 0.995 0.995\n"
                 "  DriftVelocity = X:0.2 Y:0.05 Z:0\n%sEnd\n\n",
                 column->name, column->shader, column->texture, column->life, column->life,
                 column->rest);
    put_text(&file, "Object Gunship\n  Draw = W3DModelDraw ModuleTag_01\n"
                    "    DefaultConditionState\n      Model = Gunship\n"
                    "      Animation = Gunship.Gunship\n      AnimationMode = LOOP\n    End\n"
                    "  End\n  Shadow = SHADOW_VOLUME\nEnd\n");
    deliver(shop, "Data/INI/Object/Battle.ini", &file);
}

void make_troops(struct workshop *shop) {
    make_soldier(shop);
    make_truck(shop, "Truck", false);
    make_truck(shop, "Launcher", true);
    make_helicopter(shop, "Helicopter", "Panels.tga", NULL);
    make_helicopter(shop, "Gunship", "GunshipHull.tga", "GunshipPods.tga");
    make_large_textures(shop);
    make_troop_definitions(shop);
}
