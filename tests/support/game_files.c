#include "support/game_files.h"

#include <stdio.h>

void game_files_add_system(struct stage *stage, const char *changes, const char *others) {
    struct bytes text = {0};
    put_text(&text,
             "ParticleSystem Test\n Type = PARTICLE\n Shader = ALPHA\n ParticleName = White.tga\n"
             " BurstCount = 1 1\n Size = 8 8\n Alpha1 = 1 1 0\n Color1 = R:255 G:255 B:255 0\n"
             " VelocityDamping = 1 1\n SizeRateDamping = 1 1\n%sEnd\n%s",
             changes, others);
    stage_add_file(stage, PARTICLE_INI, &text);
    stage_add_plain_texture(stage, "White.tga", UINT32_MAX);
}

w3dr_particle_system game_files_start_system(struct stage *stage, vec3 position) {
    w3dr_particle_system system;
    w3dr_transform place = w3dr_transform_at(position, 0);
    assert_ok(w3dr_particle_system_create(stage->scene, "Test", &place, &system));
    return system;
}

void game_files_tick(struct stage *stage, uint32_t ticks) {
    assert_ok(w3dr_scene_advance(stage->scene, ticks * 33));
}

void game_files_add_cube(struct stage *stage, const char *name, vec3 color) {
    struct bytes file = {0};
    put_mesh(&file, &(struct forge_mesh){name, box_shape((vec3){-4, -4, 0}, (vec3){4, 4, 8}),
                                         .passes = {{glowing_material(color)}}});
    char path[64];
    snprintf(path, sizeof path, "%s.w3d", name);
    stage_add_file(stage, path, &file);
}

struct map_draft game_files_draft(struct stage *stage) {
    struct bytes pixels = {0};
    for (int i = 0; i < 128 * 128; i++)
        put_u32(&pixels, UINT32_MAX);
    stage_add_texture(stage, "Art/Terrain/Chalk.tga", 128, 128, (const uint32_t *)pixels.data);
    bytes_free(&pixels);
    stage_add_text(stage, "Data/INI/Terrain.ini", "Terrain Chalk\n Texture = Chalk.tga\nEnd\n");
    stage_add_text(stage, "Data/INI/GameData.ini",
                   "GameData\n UseCloudMap = No\n UseLightMap = No\nEnd\n");
    return map_draft_new(21, 21, 0, "Chalk");
}

void game_files_set_map(struct stage *stage, struct map_draft *draft, w3dr_time_of_day time) {
    struct bytes file = map_write(draft);
    map_draft_free(draft);
    stage_add_file(stage, "Maps/Test/Test.map", &file);
    assert_ok(w3dr_scene_set_map(stage->scene, &(w3dr_map_desc){"Maps/Test/Test.map", time}));
}

void game_files_add_gunner(struct stage *stage) {
    static const float slide[10] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
    const struct forge_entry *entries =
        ENTRIES({"GUNNER.HULL", 0}, {"GUNNER.DOME", 1}, {"GUNNER.PIPE", 2}, {"GUNNER.FLASH01", 3},
                {"GUNNER.FLASH02", 4}, {"GUNNER.TREADSL", 5}, {"GUNNER.TREADSR", 5},
                {"GUNNER.ROCKET01", 7}, {"GUNNER.ROCKET02", 8});
    struct bytes file = {0};
    put_hierarchy(&file, "GUNNER",
                  PIVOTS({"TURRET", 0, {0, 0, 5}}, {"GUN01", 1, {4, 0, 0}},
                         {"MUZZLE01", 2, {6, -2, 0}}, {"MUZZLE02", 2, {6, 2, 0}},
                         {"TIRE", 0, {3, 0, 0}}, {"SMOKE01", 0, {0, 0, 9}}, {"RAIL1", 0},
                         {"RAIL2", 0}));
    for (const struct forge_entry *entry = entries; entry->name; entry++) {
        bool is_tread = entry->bone == 5;
        struct forge_mesh mesh = {entry->name,
                                  is_tread ? panel_shape((vec3){0, -2, -10}, 8, 4)
                                           : box_shape((vec3){-1, -1, -1}, (vec3){1, 1, 1})};
        mesh.passes[0].material.emissive = (vec3){1, 1, 1};
        if (is_tread)
            mesh.passes[0].stages[0] = (struct forge_stage){
                "Tread.tga", .mapper = W3D_MAPPER_LINEAR_OFFSET, .arguments = "UPerSec=1"};
        put_mesh(&file, &mesh);
    }
    put_hlod(&file, &(struct forge_hlod){"GUNNER", .levels = {entries}});
    put_raw_animation(&file, "GUNNER.OPEN", 10, 30, CHANNELS({7, W3D_CHANNEL_X, slide}));
    put_raw_animation(&file, "GUNNER.IDLE", 10, 30, CHANNELS({7, W3D_CHANNEL_Y, slide}));
    stage_add_file(stage, "Gunner.w3d", &file);
    uint32_t stripes[8];
    for (int i = 0; i < 8; i++)
        stripes[i] = i < 4 ? RGBA(255, 0, 0, 255) : RGBA(0, 0, 255, 255);
    stage_add_texture(stage, "Tread.tga", 8, 1, stripes);
}

static void keep_census(void *user, const w3dr_particle_census *census) {
    w3dr_particle_census *wanted = user;
    if (strcmp(census->system, wanted->system) == 0)
        *wanted = *census;
}

w3dr_particle_census game_files_census(struct stage *stage, const char *system) {
    w3dr_particle_census census = {system};
    assert_ok(w3dr_scene_list_particles(stage->scene, keep_census, &census));
    return census;
}
