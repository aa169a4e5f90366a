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
