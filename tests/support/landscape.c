#include "support/landscape.h"

enum { GROUND_TEXTURE_SIDE = 128, VIEW_SIDE = 128 };

static void add_ground_texture(struct stage *stage, const char *name, uint32_t rgba) {
    static uint32_t pixels[GROUND_TEXTURE_SIDE * GROUND_TEXTURE_SIDE];
    for (size_t i = 0; i < COUNT_OF(pixels); i++)
        pixels[i] = rgba;
    stage_add_texture(stage, name, GROUND_TEXTURE_SIDE, GROUND_TEXTURE_SIDE, pixels);
}

struct stage *open_landscape(struct stage *stage) {
    stage_add_text(stage, "Data/INI/Terrain.ini",
                   "Terrain White\n Texture = White.tga\nEnd\n"
                   "Terrain Red\n Texture = Red.tga\nEnd\n"
                   "Terrain Green\n Texture = Green.tga\nEnd\n"
                   "Terrain Blue\n Texture = Blue.tga\nEnd\n");
    add_ground_texture(stage, "Art/Terrain/White.tga", RGBA(255, 255, 255, 255));
    add_ground_texture(stage, "Art/Terrain/Red.tga", RGBA(255, 0, 0, 255));
    add_ground_texture(stage, "Art/Terrain/Green.tga", RGBA(0, 255, 0, 255));
    add_ground_texture(stage, "Art/Terrain/Blue.tga", RGBA(0, 0, 255, 255));
    stage_add_text(stage, "Data/INI/Water.ini",
                   "WaterTransparency\n StandingWaterColor = R:0 G:0 B:0\nEnd\n");
    stage_add_plain_texture(stage, "TWWater01.tga", RGBA(0, 0, 255, 255));
    stage_resize(stage, VIEW_SIDE, VIEW_SIDE);
    look_down(stage, 160, 160, 320);
    return stage;
}

struct map_draft small_map(void) {
    return map_draft_new(33, 33, 0, "White");
}

void landscape_write(struct stage *stage, struct map_draft *map) {
    struct bytes file = map_write(map);
    stage_add_file(stage, LANDSCAPE_MAP, &file);
    if (map->waves.count > 0) {
        file = map_write_waves(map);
        stage_add_file(stage, "Maps/Test/Test.wak", &file);
    }
    map_draft_free(map);
}

void landscape_set(struct stage *stage, struct map_draft *map, uint32_t layers) {
    landscape_write(stage, map);
    assert_ok(w3dr_scene_set_map(stage->scene,
                                 &(w3dr_map_desc){.file = LANDSCAPE_MAP, .layers = layers}));
}

void look_down(struct stage *stage, float x, float y, float span) {
    float height = span / 2 / tanf(radians(5));
    stage->frame.camera = (w3dr_camera){.eye = {x, y, GROUND_Z + height},
                                        .target = {x, y, GROUND_Z},
                                        .up = {0, 1, 0},
                                        .hfov_deg = 10,
                                        .near_plane = height / 2,
                                        .far_plane = height + 100};
}
