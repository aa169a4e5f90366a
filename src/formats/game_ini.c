#include "formats/game_ini_reader.h"

#include "base/text.h"

#include <string.h>

static const struct game_settings retail_settings = {
    .adjust_cliff_textures = true,
    .use_cloud_map = true,
    .use_light_map = true,
    .soft_water_edge = true,
    .use_shadow_volumes = true,
    .use_shadow_decals = true,
    .make_track_marks = true,
    .camera_pitch_deg = 37.5F,
    .camera_height = 232,
    .min_camera_height = 120,
    .max_camera_height = 310,
    .water_extent_x = 2000,
    .water_extent_y = 2000,
    .water_position_z = 7,
    .track_edges = 100,
    .track_opaque_edges = 25,
    .track_fade_ms = 60000,
    .damaged_threshold = 0.7F,
    .really_damaged_threshold = 0.35F,
    .infantry_light_scale = {1.5F, 1.5F, 1.5F, 1.5F},
    .particle_scale = 1,
    .gravity = -64,
    .shake_strengths = {0.5F, 1, 2.5F, 5, 7.5F, 10},
    .strongest_shake = 10,
    .shake_range = 150,
    .damage_smokes = {{"FireS", "FireFactionSmall", 2},
                      {"FireM", "FireFactionMedium", 1},
                      {"FireL", "FireFactionLarge", 1},
                      {"SmokeS", "SmokeFactionSmall", 4},
                      {"SmokeM", "SmokeFactionMedium", 2},
                      {"SmokeL", "SmokeFactionLarge", 1}},
    .shroud_cell_size = 40,
    .shroud_levels = {0, 127, 255},
    .shroud_color = {1, 1, 1, 1},
    .sky_box_z = -100,
    .sky_box_scale = 8.4F,
    .flash_saturation = 0.5F,
    .marker_brightness = 0.5F,
};

const struct game_water game_retail_water = {.texture = "TWWater01.tga",
                                             .color = {1, 1, 1, 1},
                                             .transparent_depth = 3,
                                             .min_opacity = 1,
                                             .sky_textures = {"TSMorningN.tga", "TSMorningE.tga",
                                                              "TSMorningS.tga", "TSMorningW.tga",
                                                              "TSMorningT.tga"}};

static const struct game_weather retail_weather = {.snow_texture = "EXSnowFlake.tga",
                                                   .box_side = 200,
                                                   .density = 1,
                                                   .velocity = 4,
                                                   .amplitude = 5,
                                                   .frequency_x = 0.0533F,
                                                   .frequency_y = 0.0275F,
                                                   .flake_size = 0.5F,
                                                   .point_sprites = true,
                                                   .point_size = 1,
                                                   .max_point_size = 64};

#define GREY(level)                                                                                \
    { {(level) / 255.0F, (level) / 255.0F, (level) / 255.0F, 1}, 32 }
static const struct game_water_set retail_water_sets[GAME_TIMES_OF_DAY] = {GREY(175), GREY(185),
                                                                           GREY(225), GREY(100)};
static const char *const times_of_day[GAME_TIMES_OF_DAY] = {"MORNING", "AFTERNOON", "EVENING",
                                                            "NIGHT"};

#define AT(member) offsetof(struct game_settings, member)
#define SMOKE(key, n)                                                                              \
    {key "Prefix", FIELD_NAME, AT(damage_smokes[n].bone)},                                         \
        {key "System", FIELD_PARTICLE_SYSTEM, AT(damage_smokes[n].system)}, {                      \
        key "Max", FIELD_COUNT, AT(damage_smokes[n].most)                                          \
    }
#define WATER_GRID(digit, n)                                                                       \
    {"VertexWaterAvailableMaps" digit, FIELD_NAME, AT(water_grids[n].map)},                        \
        {"VertexWaterXPosition" digit, FIELD_NUMBER, AT(water_grids[n].corner.x)},                 \
        {"VertexWaterYPosition" digit, FIELD_NUMBER, AT(water_grids[n].corner.y)},                 \
        {"VertexWaterZPosition" digit, FIELD_NUMBER, AT(water_grids[n].corner.z)},                 \
        {"VertexWaterAngle" digit, FIELD_NUMBER, AT(water_grids[n].angle_deg)},                    \
        {"VertexWaterGridSize" digit, FIELD_NUMBER, AT(water_grids[n].cell_size)},                 \
        {"VertexWaterAttenuationRange" digit, FIELD_NUMBER, AT(water_grids[n].push_reach)},        \
        {"VertexWaterXGridCells" digit, FIELD_COUNT, AT(water_grids[n].columns)}, {                \
        "VertexWaterYGridCells" digit, FIELD_COUNT, AT(water_grids[n].rows)                        \
    }
static const struct game_field settings_fields[] = {
    {"AdjustCliffTextures", FIELD_BOOLEAN, AT(adjust_cliff_textures)},
    {"UseCloudMap", FIELD_BOOLEAN, AT(use_cloud_map)},
    {"UseLightMap", FIELD_BOOLEAN, AT(use_light_map)},
    {"ShowSoftWaterEdge", FIELD_BOOLEAN, AT(soft_water_edge)},
    {"UseShadowVolumes", FIELD_BOOLEAN, AT(use_shadow_volumes)},
    {"UseShadowDecals", FIELD_BOOLEAN, AT(use_shadow_decals)},
    {"MakeTrackMarks", FIELD_BOOLEAN, AT(make_track_marks)},
    {"CameraPitch", FIELD_NUMBER, AT(camera_pitch_deg)},
    {"CameraYaw", FIELD_NUMBER, AT(camera_yaw_deg)},
    {"CameraHeight", FIELD_NUMBER, AT(camera_height)},
    {"MinCameraHeight", FIELD_NUMBER, AT(min_camera_height)},
    {"MaxCameraHeight", FIELD_NUMBER, AT(max_camera_height)},
    {"WaterExtentX", FIELD_NUMBER, AT(water_extent_x)},
    {"WaterExtentY", FIELD_NUMBER, AT(water_extent_y)},
    {"WaterPositionZ", FIELD_NUMBER, AT(water_position_z)},
    {"MaxTankTrackEdges", FIELD_COUNT, AT(track_edges)},
    {"MaxTankTrackOpaqueEdges", FIELD_COUNT, AT(track_opaque_edges)},
    {"MaxTankTrackFadeDelay", FIELD_COUNT, AT(track_fade_ms)},
    {"UnitDamagedThreshold", FIELD_NUMBER, AT(damaged_threshold)},
    {"UnitReallyDamagedThreshold", FIELD_NUMBER, AT(really_damaged_threshold)},
    {"InfantryLightMorningScale", FIELD_NUMBER, AT(infantry_light_scale[0])},
    {"InfantryLightAfternoonScale", FIELD_NUMBER, AT(infantry_light_scale[1])},
    {"InfantryLightEveningScale", FIELD_NUMBER, AT(infantry_light_scale[2])},
    {"InfantryLightNightScale", FIELD_NUMBER, AT(infantry_light_scale[3])},
    {"ParticleScale", FIELD_NUMBER, AT(particle_scale)},
    {"Gravity", FIELD_NUMBER, AT(gravity)},
    {"ShakeSubtleIntensity", FIELD_NUMBER, AT(shake_strengths[0])},
    {"ShakeNormalIntensity", FIELD_NUMBER, AT(shake_strengths[1])},
    {"ShakeStrongIntensity", FIELD_NUMBER, AT(shake_strengths[2])},
    {"ShakeSevereIntensity", FIELD_NUMBER, AT(shake_strengths[3])},
    {"ShakeCineExtremeIntensity", FIELD_NUMBER, AT(shake_strengths[4])},
    {"ShakeCineInsaneIntensity", FIELD_NUMBER, AT(shake_strengths[5])},
    {"MaxShakeIntensity", FIELD_NUMBER, AT(strongest_shake)},
    {"MaxShakeRange", FIELD_NUMBER, AT(shake_range)},
    SMOKE("AutoFireParticleSmall", 0),
    SMOKE("AutoFireParticleMedium", 1),
    SMOKE("AutoFireParticleLarge", 2),
    SMOKE("AutoSmokeParticleSmall", 3),
    SMOKE("AutoSmokeParticleMedium", 4),
    SMOKE("AutoSmokeParticleLarge", 5),
    {"PartitionCellSize", FIELD_NUMBER, AT(shroud_cell_size)},
    {"ShroudAlpha", FIELD_COUNT, AT(shroud_levels[0])},
    {"FogAlpha", FIELD_COUNT, AT(shroud_levels[1])},
    {"ClearAlpha", FIELD_COUNT, AT(shroud_levels[2])},
    {"ShroudColor", FIELD_COLOR, AT(shroud_color)},
    {"SkyBoxPositionZ", FIELD_NUMBER, AT(sky_box_z)},
    {"SkyBoxScale", FIELD_NUMBER, AT(sky_box_scale)},
    {"SelectionFlashSaturationFactor", FIELD_NUMBER, AT(flash_saturation)},
    {"SelectionFlashHouseColor", FIELD_BOOLEAN, AT(flashes_house_color)},
    {"OccludedColorLuminanceScale", FIELD_NUMBER, AT(marker_brightness)},
    WATER_GRID("1", 0),
    WATER_GRID("2", 1),
    WATER_GRID("3", 2),
    WATER_GRID("4", 3),
    {0}};
#undef AT

#define AT(member) offsetof(struct game_water, member)
static const struct game_field water_fields[] = {
    {"StandingWaterTexture", FIELD_TEXTURE, AT(texture)},
    {"StandingWaterColor", FIELD_COLOR, AT(color)},
    {"TransparentWaterDepth", FIELD_NUMBER, AT(transparent_depth)},
    {"TransparentWaterMinOpacity", FIELD_NUMBER, AT(min_opacity)},
    {"AdditiveBlending", FIELD_BOOLEAN, AT(additive)},
    {"SkyboxTextureN", FIELD_TEXTURE, AT(sky_textures[0])},
    {"SkyboxTextureE", FIELD_TEXTURE, AT(sky_textures[1])},
    {"SkyboxTextureS", FIELD_TEXTURE, AT(sky_textures[2])},
    {"SkyboxTextureW", FIELD_TEXTURE, AT(sky_textures[3])},
    {"SkyboxTextureT", FIELD_TEXTURE, AT(sky_textures[4])},
    {0}};
#undef AT

#define AT(member) offsetof(struct game_weather, member)
static const struct game_field weather_fields[] = {
    {"SnowEnabled", FIELD_BOOLEAN, AT(snow)},
    {"SnowTexture", FIELD_TEXTURE, AT(snow_texture)},
    {"SnowBoxDimensions", FIELD_NUMBER, AT(box_side)},
    {"SnowBoxDensity", FIELD_NUMBER, AT(density)},
    {"SnowVelocity", FIELD_NUMBER, AT(velocity)},
    {"SnowAmplitude", FIELD_NUMBER, AT(amplitude)},
    {"SnowFrequencyScaleX", FIELD_NUMBER, AT(frequency_x)},
    {"SnowFrequencyScaleY", FIELD_NUMBER, AT(frequency_y)},
    {"SnowQuadSize", FIELD_NUMBER, AT(flake_size)},
    {"SnowPointSprites", FIELD_BOOLEAN, AT(point_sprites)},
    {"SnowPointSize", FIELD_NUMBER, AT(point_size)},
    {"SnowMinPointSize", FIELD_NUMBER, AT(min_point_size)},
    {"SnowMaxPointSize", FIELD_NUMBER, AT(max_point_size)},
    {0}};
#undef AT

#define AT(member) offsetof(struct game_bridge, member)
static const struct game_field bridge_fields[] = {
    {"BridgeScale", FIELD_NUMBER, AT(scale)},
    {"BridgeModelName", FIELD_MODEL, AT(models[GAME_INTACT])},
    {"BridgeModelNameDamaged", FIELD_MODEL, AT(models[GAME_DAMAGED])},
    {"BridgeModelNameReallyDamaged", FIELD_MODEL, AT(models[GAME_REALLY_DAMAGED])},
    {"BridgeModelNameBroken", FIELD_MODEL, AT(models[GAME_RUBBLE])},
    {"Texture", FIELD_TEXTURE, AT(textures[GAME_INTACT])},
    {"TextureDamaged", FIELD_TEXTURE, AT(textures[GAME_DAMAGED])},
    {"TextureReallyDamaged", FIELD_TEXTURE, AT(textures[GAME_REALLY_DAMAGED])},
    {"TextureBroken", FIELD_TEXTURE, AT(textures[GAME_RUBBLE])},
    {0}};
#undef AT

static const struct game_field road_fields[] = {
    {"Texture", FIELD_TEXTURE, offsetof(struct game_road, texture)},
    {"RoadWidth", FIELD_NUMBER, offsetof(struct game_road, width)},
    {"RoadWidthInTexture", FIELD_NUMBER, offsetof(struct game_road, width_in_texture)},
    {0}};
static const struct game_field terrain_fields[] = {
    {"Texture", FIELD_TERRAIN_TEXTURE, offsetof(struct game_terrain, texture)}, {0}};
static const struct game_field water_set_fields[] = {
    {"DiffuseColor", FIELD_COLOR, offsetof(struct game_water_set, diffuse)},
    {"WaterRepeatCount", FIELD_NUMBER, offsetof(struct game_water_set, repeat_count)},
    {0}};
static const struct game_field faction_fields[] = {
    {"PreferredColor", FIELD_COLOR, offsetof(struct game_faction, color)}, {0}};

struct game_definitions game_definitions_over(const struct host *host,
                                              const struct game_definitions *below) {
    struct game_definitions definitions = {.arena = {.host = host}, .below = below};
    for (int kind = 0; kind < GAME_KINDS; kind++)
        definitions.tables[kind].case_sensitive = true;
    return definitions;
}

void game_definitions_free(struct game_definitions *definitions) {
    const struct host *host = definitions->arena.host;
    for (int kind = 0; kind < GAME_KINDS; kind++)
        table_free(host, &definitions->tables[kind]);
    arena_free(&definitions->arena);
    *definitions = game_definitions_over(host, definitions->below);
}

const void *game_find(const struct game_definitions *definitions, enum game_kind kind,
                      const char *name) {
    const void *found = NULL;
    for (; definitions && !found; definitions = definitions->below)
        found = table_find(&definitions->tables[kind], name);
    return found;
}

static const void *find_or(const struct game_definitions *definitions, enum game_kind kind,
                           const char *name, const void *otherwise) {
    const void *found = game_find(definitions, kind, name);
    return found ? found : otherwise;
}

void *game_define(struct game_reader *reader, enum game_kind kind, const char *name, size_t size,
                  const void *pattern) {
    struct table *table = &reader->definitions->tables[kind];
    void *definition = table_find(table, name);
    if (definition)
        return definition;
    definition = game_allocate(reader, 1, size);
    pattern = find_or(reader->definitions->below, kind, name, pattern);
    if (definition && pattern)
        memcpy(definition, pattern, size);
    name = game_keep(reader, name);
    if (reader->result == W3DR_OK && table_set(reader->host, table, name, definition))
        return definition;
    reader->result = W3DR_ERROR_MEMORY;
    return NULL;
}

/* `harmless` lists the block's other keys, or is NULL where they are too many to know. */
static void read_fields(struct game_reader *reader, const struct game_field *fields,
                        const char *harmless, void *definition) {
    while (definition && game_next_statement(reader, CONTEXT_FLAT))
        if (!game_read_field(reader, fields, definition) && harmless)
            game_refuse_field(reader, harmless);
}

static void read_settings(struct game_reader *reader) {
    read_fields(
        reader, settings_fields, NULL,
        game_define(reader, GAME_KIND_SETTINGS, "", sizeof retail_settings, &retail_settings));
}

static void read_water(struct game_reader *reader) {
    read_fields(
        reader, water_fields, "RadarWaterColor",
        game_define(reader, GAME_KIND_WATER, "", sizeof game_retail_water, &game_retail_water));
}

static void read_weather(struct game_reader *reader) {
    read_fields(reader, weather_fields, "",
                game_define(reader, GAME_KIND_WEATHER, "", sizeof retail_weather, &retail_weather));
}

static void read_water_set(struct game_reader *reader) {
    uint32_t time = game_choice(reader, "MORNING AFTERNOON EVENING NIGHT", GAME_TIMES_OF_DAY);
    if (time == GAME_TIMES_OF_DAY)
        game_skip_block(reader, CONTEXT_FLAT);
    else
        read_fields(reader, water_set_fields, NULL,
                    game_define(reader, GAME_KIND_WATER_SET, times_of_day[time],
                                sizeof retail_water_sets[time], &retail_water_sets[time]));
}

static void read_terrain(struct game_reader *reader) {
    static const struct game_terrain blank = {""};
    const void *pattern = find_or(reader->definitions, GAME_KIND_TERRAIN, "DefaultTerrain", &blank);
    read_fields(reader, terrain_fields, "Class BlendEdges RestrictConstruction",
                game_define(reader, GAME_KIND_TERRAIN, game_string(reader), sizeof blank, pattern));
}

static void read_road(struct game_reader *reader) {
    static const struct game_road blank = {.texture = ""};
    const struct game_definitions *definitions = reader->definitions;
    struct game_road pattern =
        *(const struct game_road *)find_or(definitions, GAME_KIND_ROAD, "DefaultRoad", &blank);
    for (pattern.order = 0; definitions; definitions = definitions->below)
        pattern.order += definitions->tables[GAME_KIND_ROAD].count;
    const char *name = game_string(reader);
    if (table_find(&reader->definitions->tables[GAME_KIND_ROAD], name))
        GAME_STOP(reader, INI_DUPLICATE,
                  "the road \"%s\" is defined twice, and the game stops at that; rename one", name);
    read_fields(reader, road_fields, "",
                game_define(reader, GAME_KIND_ROAD, name, sizeof pattern, &pattern));
}

static void read_bridge(struct game_reader *reader) {
    static const struct game_bridge blank = {1, {"", "", "", ""}, {"", "", "", ""}};
    const void *pattern = find_or(reader->definitions, GAME_KIND_BRIDGE, "DefaultBridge", &blank);
    read_fields(reader, bridge_fields, NULL,
                game_define(reader, GAME_KIND_BRIDGE, game_string(reader), sizeof blank, pattern));
}

static void read_faction(struct game_reader *reader) {
    static const struct game_faction white = {{1, 1, 1, 1}};
    read_fields(reader, faction_fields, NULL,
                game_define(reader, GAME_KIND_FACTION, game_string(reader), sizeof white, &white));
}

static const struct block {
    const char *keyword;
    enum game_topic topic;
    void (*read)(struct game_reader *reader);
} blocks[] = {
    {"Object", GAME_OBJECTS, game_read_object},
    {"ObjectReskin", GAME_OBJECTS, game_read_reskin},
    {"PlayerTemplate", GAME_OBJECTS, read_faction},
    {"Locomotor", GAME_OBJECTS, game_read_locomotor},
    {"FXList", GAME_OBJECTS, game_read_fx_list},
    {"ObjectCreationList", GAME_OBJECTS, game_read_creation_list},
    {"Weapon", GAME_OBJECTS, game_read_weapon},
    {"ParticleSystem", GAME_PARTICLES, game_read_particle_system},
    {"Terrain", GAME_GROUND, read_terrain},
    {"Road", GAME_GROUND, read_road},
    {"Bridge", GAME_GROUND, read_bridge},
    {"GameData", GAME_SETTINGS, read_settings},
    {"WaterSet", GAME_SETTINGS, read_water_set},
    {"WaterTransparency", GAME_SETTINGS, read_water},
    {"Weather", GAME_SETTINGS, read_weather},
    {"InGameUI", GAME_DECALS, game_read_interface},
};

static void read_definition(struct game_reader *reader, enum game_context context,
                            uint32_t topics) {
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        if (!(blocks[i].topic & topics)) {
            /* Its faults are told when its own topic is read. */
            reader->quiet |= name_equals(reader->key, blocks[i].keyword);
        } else if (game_key_is(reader, blocks[i].keyword)) {
            blocks[i].read(reader);
            return;
        }
    }
    game_skip_block(reader, context);
    reader->quiet = false;
}

static w3dr_result read_file(struct game_reader *reader, uint32_t topics, const char *text,
                             size_t size) {
    if (size == 0)
        return W3DR_OK;
    if (memchr(text, '\0', MIN(size, 64)))
        return report(reader->host, DIAGNOSTIC_TEXT_ENCODING, IN_FILE(reader->file),
                      "this is UTF-16, or not text; the game reads only ANSI, so save it as that");
    if (!memchr(text, '\n', size) && memchr(text, '\r', size - 1))
        return report(reader->host, DIAGNOSTIC_TEXT_ENCODING, IN_FILE(reader->file),
                      "its lines end in CR alone, which the game cannot read; save it with CRLF");
    reader->next = text;
    reader->end = text + size;
    for (enum game_context context; (context = game_next_definition(reader)) != CONTEXT_NONE;)
        read_definition(reader, context, topics);
    return reader->result;
}

w3dr_result game_ini_parse(struct game_definitions *definitions, uint32_t topics, const char *file,
                           const void *bytes, size_t size) {
    struct game_reader reader = {
        .host = definitions->arena.host, .definitions = definitions, .file = file};
    return read_file(&reader, topics, bytes, size);
}

w3dr_result game_ini_observe(const struct host *host, const char *file, const void *bytes,
                             size_t size, const struct game_observer *observer) {
    struct game_definitions definitions = game_definitions_over(host, NULL);
    struct game_reader reader = {
        .host = host, .definitions = &definitions, .file = file, .observer = observer};
    w3dr_result result = read_file(&reader, observer->topics, bytes, size);
    game_definitions_free(&definitions);
    return result;
}

const struct game_settings *game_settings(const struct game_definitions *definitions) {
    return find_or(definitions, GAME_KIND_SETTINGS, "", &retail_settings);
}

const struct game_water *game_water(const struct game_definitions *definitions) {
    return find_or(definitions, GAME_KIND_WATER, "", &game_retail_water);
}

const struct game_weather *game_weather(const struct game_definitions *definitions) {
    return find_or(definitions, GAME_KIND_WEATHER, "", &retail_weather);
}

const struct game_water_set *game_water_set(const struct game_definitions *definitions,
                                            uint32_t time_of_day) {
    return find_or(definitions, GAME_KIND_WATER_SET, times_of_day[time_of_day],
                   &retail_water_sets[time_of_day]);
}

const struct game_terrain *game_terrain(const struct game_definitions *definitions,
                                        const char *name) {
    return game_find(definitions, GAME_KIND_TERRAIN, name);
}

const struct game_road *game_road(const struct game_definitions *definitions, const char *name) {
    return game_find(definitions, GAME_KIND_ROAD, name);
}

const struct game_bridge *game_bridge(const struct game_definitions *definitions,
                                      const char *name) {
    return game_find(definitions, GAME_KIND_BRIDGE, name);
}

const struct game_faction *game_faction(const struct game_definitions *definitions,
                                        const char *name) {
    return game_find(definitions, GAME_KIND_FACTION, name);
}

const struct game_object *game_object(const struct game_definitions *definitions,
                                      const char *name) {
    return game_find(definitions, GAME_KIND_OBJECT, name);
}

const struct game_particle_system *game_particle_system(const struct game_definitions *definitions,
                                                        const char *name) {
    return game_find(definitions, GAME_KIND_PARTICLE_SYSTEM, name);
}

const struct game_fx_list *game_fx_list(const struct game_definitions *definitions,
                                        const char *name) {
    return game_find(definitions, GAME_KIND_FX_LIST, name);
}

const struct game_weapon *game_weapon(const struct game_definitions *definitions,
                                      const char *name) {
    return game_find(definitions, GAME_KIND_WEAPON, name);
}

const struct game_locomotor *game_locomotor(const struct game_definitions *definitions,
                                            const char *name) {
    return game_find(definitions, GAME_KIND_LOCOMOTOR, name);
}

enum game_damage game_damage_at(const struct game_settings *settings, int32_t health_percent) {
    float health = (float)health_percent / 100;
    if (health > settings->damaged_threshold)
        return GAME_INTACT;
    if (health > settings->really_damaged_threshold)
        return GAME_DAMAGED;
    return health > 0 ? GAME_REALLY_DAMAGED : GAME_RUBBLE;
}
