/* The demo's INI files, in both dialects. */
#include "demo/workshop.h"

#include "forge/string_table_writer.h"

#include <stdio.h>
#include <string.h>

static const struct lamp {
    const char *name, *color, *glare_color;
    float halo, glare; /* half sizes, in half widths of the picture */
    const char *more;
} lamps[] = {
    {"FLOODLIGHT", "0.8,0.52,0.22", "1,0.85,0.6", 0.07F, 0.04F, ""},
    {"RUNWAY", "0.7,0.5,0.25", "1,0.9,0.7", 0.022F, 0.016F, ""},
    {"RED_LAMP", "1,0.1,0.05", "1,0.35,0.3", 0.03F, 0.022F, ""},
    {"GREEN_LAMP", "0.1,0.9,0.3", "0.4,1,0.5", 0.03F, 0.022F, ""},
    {"ANTENNA", "1,1,1", "1,1,1", 0.075F, 0.06F, ""},
    {"BEACON", "1,0.1,0.05", "1,0.4,0.3", 0.11F, 0.09F,
     "BlinkPeriod=1.2\nBlinkOnTime=0.7\nHistoryWeight=0.99\n"},
    {"AFTERBURNER", "0.55,0.22,0.06", "0.7,0.45,0.25", 0.15F, 0.07F, ""},
    {"HEADLIGHT", "0.6,0.55,0.4", "1,0.97,0.85", 0.05F, 0.09F,
     "DazzleDirection=1,0,0\nDazzleDirectionArea=1\n"},
    {"RED_SIREN", "1,0.05,0.05", "1,0.25,0.2", 0.09F, 0.06F, ""},
    {"BLUE_SIREN", "0.1,0.25,1", "0.3,0.5,1", 0.09F, 0.06F, ""},
    {"MOON", "0.16,0.19,0.28", "0.12,0.13,0.16", 0.4F, 0.3F, "LensflareName=LENS\n"},
};

static const struct flare {
    float location, size;
    const char *color;
} flares[] = {
    {0.72F, 0.014F, "0.1,0.08,0.04"}, {0.55F, 0.03F, "0.03,0.06,0.09"},
    {0.3F, 0.018F, "0.08,0.05,0.1"},  {-0.15F, 0.026F, "0.03,0.08,0.07"},
    {-0.5F, 0.04F, "0.03,0.03,0.07"}, {-0.8F, 0.022F, "0.09,0.06,0.04"},
};

static void make_dazzle_ini(struct workshop *shop) {
    struct bytes file = {0};
    put_text(&file, "[Lensflares_List]\n0=LENS\n\n[LENS]\nTextureName=Iris.tga\nFlareCount=%d\n",
             (int)COUNT_OF(flares));
    for (int n = 1; n <= (int)COUNT_OF(flares); n++)
        put_text(&file, "FlareLocation%d=%g\nFlareSize%d=%g\nFlareColor%d=%s\n", n,
                 flares[n - 1].location, n, flares[n - 1].size, n, flares[n - 1].color);
    put_text(&file, "\n[Dazzles_List]\n");
    for (int i = 0; i < (int)COUNT_OF(lamps); i++)
        put_text(&file, "%d=%s\n", i, lamps[i].name);
    for (const struct lamp *lamp = lamps; lamp < lamps + COUNT_OF(lamps); lamp++)
        put_text(&file,
                 "\n[%s]\nHaloTextureName=Halo.tga\nHaloColor=%s\nHaloScaleX=%g\nHaloScaleY=%g\n"
                 "DazzleTextureName=Glare.tga\nDazzleColor=%s\nDazzleScaleX=%g\nDazzleScaleY=%g\n"
                 "DazzleIntensity=1.2\nDazzleArea=1\nFadeoutStart=4000\nFadeoutEnd=8000\n%s%s",
                 lamp->name, lamp->color, lamp->halo, lamp->halo, lamp->glare_color, lamp->glare,
                 lamp->glare, lamp->more,
                 strstr(lamp->more, "DirectionArea") ? "" : "DazzleDirectionArea=0\n");
    deliver(shop, "Data/Dazzle.INI", &file);
}

static const struct thing {
    const char *name, *draw, *state, *module, *shadow, *kinds;
} things[] = {
    {"Jet", "W3DModelDraw",
     "      Animation = Jet.Jet\n      AnimationMode = LOOP\n"
     "      ParticleSysBone = BURNER01 JetTrail\n      ParticleSysBone = BURNER02 JetTrail\n",
     "    ParticlesAttachedToAnimatedBones = Yes\n", "SHADOW_VOLUME", "AIRCRAFT SCORE"},
    {"PoliceCar", "W3DPoliceCarDraw",
     "      Animation = PoliceCar.PoliceCar\n      ParticleSysBone = DUST WheelDust\n",
     "    TrackMarks = TireTrack.tga\n", "SHADOW_VOLUME", "VEHICLE SCORE"},
    {"Radar", "W3DModelDraw", "      Animation = Radar.Radar\n      AnimationMode = LOOP\n", "",
     "SHADOW_VOLUME", "STRUCTURE IMMOBILE"},
    {"PowerPlant", "W3DModelDraw",
     "      ParticleSysBone = SMOKE01 ChimneySmoke\n      ParticleSysBone = SMOKE02 ChimneySmoke\n",
     "", "SHADOW_VOLUME", "STRUCTURE IMMOBILE"},
    {"ParkedJet", "W3DModelDraw", "", "", "SHADOW_VOLUME", "AIRCRAFT IMMOBILE"},
    {"Tower", "W3DModelDraw", "", "", "SHADOW_VOLUME", "STRUCTURE IMMOBILE"},
    {"Hangar", "W3DModelDraw", "", "", "SHADOW_VOLUME", "STRUCTURE IMMOBILE"},
    {"Mast", "W3DModelDraw", "", "", "SHADOW_VOLUME", "STRUCTURE IMMOBILE"},
    {"StreetLamp", "W3DModelDraw", "", "", "SHADOW_VOLUME", "IMMOBILE"},
    {"Boat", "W3DModelDraw", "", "", "SHADOW_VOLUME", "IMMOBILE"},
    {"Boulder", "W3DModelDraw", "", "", "SHADOW_VOLUME", "IMMOBILE"},
    {"RunwayLamp", "W3DModelDraw", "", "", "NONE", "IMMOBILE"},
    {"Approach", "W3DModelDraw", "", "", "NONE", "IMMOBILE"},
    {"Sky", "W3DModelDraw", "", "    ReceivesDynamicLights = No\n", "NONE", "NONE"},
};

/* Those that players would know by name. */
static const struct title {
    const char *name, *text;
} titles[] = {
    {"BattleTank", "Badger Tank"}, {"PoliceCar", "Patrol Car"},    {"Jet", "Kestrel in Flight"},
    {"ParkedJet", "Kestrel"},      {"Radar", "Radar Station"},     {"PowerPlant", "Coal Plant"},
    {"Tower", "Control Tower"},    {"Hangar", "Aircraft Shelter"}, {"Mast", "Radio Mast"}};

static void make_string_table(struct workshop *shop) {
    char labels[COUNT_OF(titles)][32];
    struct forge_string strings[COUNT_OF(titles)];
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        snprintf(labels[i], sizeof labels[i], "OBJECT:%s", titles[i].name);
        strings[i] = (struct forge_string){labels[i], titles[i].text};
    }
    struct bytes file = str_write(strings, COUNT_OF(strings));
    deliver(shop, "Data/Generals.str", &file);
}

static void begin_object(struct bytes *file, const char *name) {
    put_text(file, "Object %s\n", name);
    for (const struct title *title = titles; title < titles + COUNT_OF(titles); title++)
        if (strcmp(title->name, name) == 0)
            put_text(file, "  DisplayName = OBJECT:%s\n  Side = Demo\n", name);
}

static void make_objects(struct workshop *shop) {
    struct bytes file = {0};
    for (const struct thing *thing = things; thing < things + COUNT_OF(things); thing++) {
        begin_object(&file, thing->name);
        put_text(&file,
                 "  Draw = %s ModuleTag_01\n    DefaultConditionState\n"
                 "      Model = %s\n%s    End\n%s  End\n  Shadow = %s\n  KindOf = %s\nEnd\n\n",
                 thing->draw, thing->name, thing->state, thing->module, thing->shadow,
                 thing->kinds);
    }
    for (int size = 0; size < PINE_SIZES; size++)
        put_text(&file,
                 "Object Pine%d\n  Draw = W3DTreeDraw ModuleTag_01\n    ModelName = Pine\n"
                 "    TextureName = Pine.tga\n    DoShadow = Yes\n  End\n  Scale = %g\nEnd\n\n",
                 size, 0.6 + 0.2 * size);
    deliver(shop, "Data/INI/Object/Airfield.ini", &file);
}

static const struct plume {
    const char *name, *rest;
} plumes[] = {
    {"ChimneySmoke", "  Lifetime = 260 260\n  BurstDelay = 3 3\n  BurstCount = 1 1\n"
                     "  Size = 7 9\n  SizeRate = 0.2 0.3\n  VelOrthoZ = 0.45 0.55\n"
                     "  DriftVelocity = X:0.3 Y:0 Z:0.08\n"
                     "  Alpha1 = 0.6 0.7 0\n  Alpha2 = 0.3 0.4 90\n  Alpha3 = 0 0 260\n"
                     "  Color1 = R:235 G:190 B:170 0\n  Color2 = R:110 G:110 B:155 120\n"},
    {"JetTrail", "  Lifetime = 70 70\n  BurstCount = 3 3\n  Size = 2.5 3\n  SizeRate = 0.2 0.3\n"
                 "  Alpha1 = 0.03 0.03 0\n  Alpha2 = 0.16 0.22 7\n  Alpha3 = 0 0 50\n"
                 "  Color1 = R:255 G:160 B:90 0\n  Color2 = R:150 G:150 B:190 14\n"},
    {"WheelDust", "  Lifetime = 40 40\n  BurstCount = 1 1\n  Size = 4 6\n  SizeRate = 0.2 0.3\n"
                  "  VelOrthoZ = 0.1 0.2\n  Alpha1 = 0.14 0.2 0\n  Alpha2 = 0 0 36\n"
                  "  Color1 = R:170 G:140 B:150 0\n"},
};

static void make_particle_systems(struct workshop *shop) {
    struct bytes file = {0};
    for (const struct plume *plume = plumes; plume < plumes + COUNT_OF(plumes); plume++)
        put_text(&file,
                 "ParticleSystem %s\n  Type = PARTICLE\n  Shader = ALPHA\n"
                 "  ParticleName = Smoke.tga\n  AngleZ = 0 6.28\n  AngularRateZ = -0.01 0.01\n"
                 "  AngularDamping = 1 1\n  SizeRateDamping = 1 1\n  VelocityDamping = 0.99 0.995\n"
                 "  VelocityType = ORTHO\n  VelOrthoX = -0.05 0.05\n  VelOrthoY = -0.05 0.05\n"
                 "%sEnd\n\n",
                 plume->name, plume->rest);
    put_text(&file, "ParticleSystem HeatHaze\n  Type = PARTICLE\n  Shader = ALPHA\n"
                    "  ParticleName = SMUDGE.tga\n  BurstCount = 1 1\n  Lifetime = 30 30\n"
                    "  Size = 18 26\n  SizeRateDamping = 1 1\n  VelocityDamping = 1 1\n"
                    "  VelocityType = HEMISPHERICAL\n  VelHemispherical = 0.4 0.9\n"
                    "  Alpha1 = 1 1 0\n  Alpha2 = 0 0 30\nEnd\n\n");
    put_combat_particle_systems(&file);
    deliver(shop, "Data/INI/ParticleSystem.ini", &file);
}

static void make_ground_definitions(struct workshop *shop) {
    static const char *const grounds[] = {"Grass", "Sand", "Rock", "Concrete"};
    struct bytes file = {0};
    for (size_t i = 0; i < COUNT_OF(grounds); i++)
        put_text(&file, "Terrain %s\n  Texture = %s.tga\nEnd\n\n", grounds[i], grounds[i]);
    deliver(shop, "Data/INI/Terrain.ini", &file);

    put_text(&file, "Road CoastRoad\n  Texture = Road.tga\n  RoadWidth = 22\n"
                    "  RoadWidthInTexture = 0.9\nEnd\n\n"
                    "Road Runway\n  Texture = Runway.tga\n  RoadWidth = 60\n"
                    "  RoadWidthInTexture = 0.9\nEnd\n");
    deliver(shop, "Data/INI/Roads.ini", &file);

    put_text(&file, "WaterSet NIGHT\n  DiffuseColor = R:190 G:190 B:190 A:255\nEnd\n\n"
                    "WaterTransparency\n  TransparentWaterDepth = 4\nEnd\n");
    deliver(shop, "Data/INI/Water.ini", &file);
}

void make_definitions(struct workshop *shop) {
    make_dazzle_ini(shop);
    make_objects(shop);
    make_string_table(shop);
    make_combat_definitions(shop);
    make_particle_systems(shop);
    make_ground_definitions(shop);
}
