/* What is done with an input of each format. */
#include "assets/texture.h"
#include "base/text.h"
#include "calls.h"
#include "common/stage.h"
#include "files/unpack.h"
#include "formats/string_table.h"
#include "formats/w3d.h"
#include "inspect/chunk_dump.h"
#include "trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAP "Maps/Isle/Isle.map"
#define MAP_INI "Maps/Isle/map.ini"

enum { MOST_OBJECTS = 8, MOST_ANIMATIONS = 4 };

/* Its warnings are about the game, and do not count against a sample that draws. */
static void check(struct trial *trial, const char *name) {
    uint32_t warnings = trial->warnings;
    w3dr_checker *checker;
    if (trial_passed(trial, w3dr_checker_create(trial->workspace.assets, NULL, &checker)))
        trial_passed(trial, w3dr_check_file(checker, name));
    w3dr_checker_destroy(checker);
    trial->warnings = warnings;
}

/* As when the file is saved again while it is on show. */
static void reload(struct trial *trial, const char *name) {
    w3dr_assets *assets = trial->workspace.assets;
    if (trial_passed(trial, w3dr_assets_add_file(assets, name, trial->input, trial->size)))
        trial_passed(trial, w3dr_assets_reload(assets, NULL));
}

static bool place(struct trial *trial, const char *model, w3dr_object *object) {
    return trial_passed(trial, w3dr_object_create(trial->scene, model, object)) &&
           trial_passed(
               trial, w3dr_object_set_house_color(trial->scene, *object, (w3dr_color){1, 0.5F, 0}));
}

static void animate(struct trial *trial, const struct w3d_file *file, w3dr_object object) {
    w3dr_animation_desc before = {0};
    for (uint32_t i = 0; i < MIN(file->animation_count, MOST_ANIMATIONS); i++) {
        w3dr_animation_desc animation = {file->animations[i].name, 1.5F,
                                         .mode = i % 2 * W3DR_PLAY_PING_PONG};
        w3dr_object_info info = {0};
        trial_passed(trial, w3dr_object_play(trial->scene, object, &animation));
        trial_passed(trial, w3dr_object_get_info(trial->scene, object, &info));
        if (before.name)
            trial_passed(trial, w3dr_object_blend(trial->scene, object, &before, &animation, 0.3F));
        before = animation;
    }
}

static void export_scene(struct trial *trial) {
    w3dr_export *exported;
    trial_passed(trial, w3dr_export_create(trial->scene, NULL, &exported));
    w3dr_export_destroy(exported);
}

static void require_printable_line(void *user, const char *line) {
    (void)user;
    for (; *line; line++)
        if (*line < ' ' || *line > '~')
            abort();
}

static void exercise_w3d(struct trial *trial) {
    const struct host *host = &trial->workspace.host;
    w3dr_assets *assets = trial->workspace.assets;
    dump_chunks(host, "input", trial->input, trial->size,
                &(w3dr_chunk_dump_desc){require_printable_line, .full = trial->size % 16 == 0});
    struct w3d_file file;
    if (!trial_passed(trial, w3d_parse(host, "input", trial->input, trial->size, &file)))
        return;
    w3dr_file_info info = {0};
    trial_passed(trial, w3dr_assets_load(assets, "input.w3d", &info));
    for (uint32_t i = file.object_count - MIN(file.object_count, MOST_OBJECTS);
         i < file.object_count; i++) {
        w3dr_object object;
        if (place(trial, file.objects[i].name, &object))
            animate(trial, &file, object);
    }
    w3dr_light_desc light = {0};
    if (info.light_count > 0 &&
        trial_passed(trial,
                     w3dr_light_from_file(assets, "input.w3d", 0, &TRANSFORM_IDENTITY, &light)))
        trial_passed(trial, w3dr_light_create(trial->scene, &light, NULL));
    w3d_free(&file);
    reload(trial, "input.w3d");
    export_scene(trial);
    trial_draw(trial, NULL);
    check(trial, "input.w3d");
}

/* Each name makes the texture go another way: plain, as a height map, and in house colour. */
static void exercise_texture(struct trial *trial) {
    w3dr_object object;
    trial_passed(trial, w3dr_assets_add_file(trial->workspace.assets, "zhca_flag.dds", trial->input,
                                             trial->size));
    place(trial, "LAYERS", &object);
    place(trial, "TANK.HOUSECOLOR", &object);
    trial_draw(trial, NULL);
    check(trial, "paint.tga");
}

static uint32_t paint_white(float u, float v) {
    (void)u, (void)v;
    return UINT32_MAX;
}

static void exercise_dazzle_ini(struct trial *trial) {
    w3dr_assets *assets = trial->workspace.assets;
    /* Painting the stand-ins for missing textures would take most of a trial. */
    texture_generate(assets, NULL, "<glare>", 1, paint_white);
    texture_generate(assets, NULL, "<halo>", 1, paint_white);
    texture_generate(assets, NULL, "<flare>", 1, paint_white);
    w3dr_object object;
    place(trial, "TANK", &object);
    for (uint32_t i = 0; i < MOST_OBJECTS; i++) {
        const w3dr_dazzle_type *type = w3dr_assets_dazzle_type(assets, i);
        if (type)
            trial_passed(trial, w3dr_dazzle_create(trial->scene, type->name, &object));
    }
    reload(trial, "Dazzle.INI");
    trial_draw(trial, &(w3dr_camera){.eye = {1, -20, 2}, .target = {0, 0, 1}});
    check(trial, "Dazzle.INI");
}

static void draw_map(struct trial *trial) {
    w3dr_scene *scene = trial->scene;
    if (!trial_passed(trial, w3dr_scene_set_map(scene, &(w3dr_map_desc){MAP})))
        return;
    w3dr_camera camera =
        trial->size % 2 ? w3dr_camera_over_map(scene, 1) : w3dr_camera_of_game(scene, 40, 40, 0, 0);
    trial_draw(trial, &camera);
    for (int i = -2; i < 16; i++) {
        float x = 9.0F * (float)i;
        if (!isfinite(w3dr_ground_height(scene, x, x) + w3dr_ground_normal(scene, x, 9).z))
            abort();
        w3dr_ground_is_cliff_cell(scene, 9, x);
    }
}

static void exercise_map(struct trial *trial) {
    draw_map(trial);
    check(trial, MAP);
}

struct playground {
    struct trial *trial;
    uint32_t left; /* so that a file of many blocks stays quick */
};

static void play_list(void *user, const char *name) {
    struct playground *playground = user;
    if (playground->left == 0)
        return;
    playground->left--;
    w3dr_fx_desc desc = {.has_target = true, .target = {50, 9, 0}, .speed = 300, .radius = 9};
    trial_passed(playground->trial, w3dr_fx_play(playground->trial->scene, name, &desc));
}

static void give_upgrade(void *user, const char *name) {
    text_copy(user, 64, name);
}

static void live_and_die(void *user, const char *name) {
    struct playground *playground = user;
    struct trial *trial = playground->trial;
    w3dr_scene *scene = trial->scene;
    w3dr_object unit;
    if (playground->left == 0)
        return;
    playground->left--;
    if (!trial_passed(trial, w3dr_unit_create(scene, &(w3dr_unit_desc){name}, &unit)))
        return;
    char upgrade[64] = "";
    trial_passed(trial, w3dr_unit_list(scene, unit, W3DR_UNIT_UPGRADES, give_upgrade, upgrade));
    if (*upgrade)
        trial_passed(trial, w3dr_unit_set_upgrade(scene, unit, upgrade, true));
    trial_passed(trial, w3dr_unit_drive(scene, unit, &(w3dr_drive_desc){30, 40}));
    trial_passed(trial, w3dr_unit_flash(scene, unit));
    trial_passed(trial, w3dr_unit_set_stealth(scene, unit, &(w3dr_stealth_desc){false, true}));
    w3dr_unit_info info = {0};
    trial_passed(trial, w3dr_unit_get_info(scene, unit, &info));
    for (uint32_t slot = 0; slot < W3DR_WEAPON_SLOTS; slot++)
        if (info.weapons[slot] && *info.weapons[slot])
            trial_passed(trial,
                         w3dr_unit_fire(scene, unit, &(w3dr_fire_desc){slot, 3, .distance = 20}));
    trial_passed(trial, w3dr_scene_advance(scene, 170));
    trial_passed(trial, w3dr_unit_set_health(scene, unit, 0.3F));
    trial_passed(trial, w3dr_scene_advance(scene, 70));
    trial_passed(trial, w3dr_unit_die(scene, unit, NULL));
}

static void show_rest_of_frame(struct trial *trial) {
    static const char *const decals[] = {"BombRadiusCursor", "Drop", "Tank.GridDecalTemplate"};
    w3dr_scene *scene = trial->scene;
    for (size_t i = 0; i < COUNT_OF(decals); i++) {
        w3dr_radius_decal_desc decal = {.radius = 30};
        if (trial_passed(trial, w3dr_radius_decal_of_game(scene, decals[i], &decal)))
            trial_passed(trial, w3dr_radius_decal_create(scene, &decal, NULL));
    }
    w3dr_cells_desc grid;
    w3dr_shroud_colors colors;
    trial_passed(trial, w3dr_shroud_of_game(scene, &grid, &colors));
    trial_passed(trial, w3dr_scene_set_sky_box(scene, true));
    trial_passed(trial, w3dr_scene_set_markers(scene, true));
    trial_passed(trial, w3dr_map_push_water(scene, 20, 20, 30, 9));
}

static void play_definitions(struct trial *trial) {
    w3dr_assets *assets = trial->workspace.assets;
    trial_passed(trial, w3dr_assets_list_definitions(assets, W3DR_DEFINES_OBJECT, live_and_die,
                                                     &(struct playground){trial, 8}));
    trial_passed(trial, w3dr_assets_list_definitions(assets, W3DR_DEFINES_FX_LIST, play_list,
                                                     &(struct playground){trial, 2}));
    trial_draw(trial, NULL);
}

static void exercise_game_ini(struct trial *trial) {
    static const char *const files[] = {MAP_INI,
                                        "Data/INI/Terrain.ini",
                                        "Data/INI/GameData.ini",
                                        "Data/INI/ParticleSystem.ini",
                                        "Data/INI/FXList.ini",
                                        "Data/INI/InGameUI.ini",
                                        "Data/INI/Object/All.ini"};
    size_t mark = strlen(MAP_INI_MARK);
    bool of_map = trial->size >= mark && memcmp(trial->input, MAP_INI_MARK, mark) == 0;
    for (size_t i = of_map ? 0 : 1; i < (of_map ? 1 : COUNT_OF(files)); i++)
        trial_passed(trial, w3dr_assets_add_file(trial->workspace.assets, files[i], trial->input,
                                                 trial->size));
    draw_map(trial);
    show_rest_of_frame(trial);
    play_definitions(trial);
    check(trial, files[!of_map]);
}

static void exercise_strings(struct trial *trial) {
    struct string_table table;
    trial_passed(trial, string_table_parse(&trial->workspace.host, "input", trial->input,
                                           trial->size, &table));
    for (uint32_t i = 0; i < table.texts.capacity; i++) {
        char *text = table.texts.entries[i].value;
        uint32_t hash = text ? hash_name(text) : 0;
        if (text && hash_name(text_make_printable(text)) != hash)
            abort();
    }
    string_table_free(&table);
    const char *text;
    trial_passed(trial, w3dr_assets_find_text(trial->workspace.assets, "OBJECT:Tank", NULL, &text));
    w3dr_object object;
    place(trial, "CRATE", &object);
    trial_draw(trial, NULL);
}

static void exercise_packed(struct trial *trial) {
    const struct host *host = &trial->workspace.host;
    uint8_t *bytes;
    size_t size;
    if (!is_packed(trial->input, trial->size) ||
        !trial_passed(trial, unpack(host, "input", trial->input, trial->size, &bytes, &size)))
        return;
    memory_free(host, bytes);
    draw_map(trial);
}

static void put_on_disk(const struct trial *trial) {
    remove(trial->scratch_file); /* some file systems flush a file that is truncated */
    FILE *file = fopen(trial->scratch_file, "wb");
    if (!file || fwrite(trial->input, 1, trial->size, file) != trial->size || fclose(file) != 0)
        abort();
}

static void exercise_names(struct trial *trial) {
    static const char unit[] =
        "Object A\nDraw = W3DModelDraw T\nDefaultConditionState\nModel = Man\n"
        "Animation = Man_Skl.Run\nWeaponLaunchBone = PRIMARY Hand\nParticleSysBone = Hat "
        "Dust\nEnd\nEnd\nEnd\n";
    put_on_disk(trial);
    w3dr_assets *assets = trial->workspace.assets;
    w3dr_checker *checker = NULL;
    if (trial_passed(trial, w3dr_assets_add_file(assets, "unit.ini", unit, sizeof unit - 1)) &&
        trial_passed(trial, w3dr_checker_create(assets, NULL, &checker)) &&
        trial_passed(trial, w3dr_checker_add_names(checker, trial->scratch_file)))
        trial_passed(trial, w3dr_check_file(checker, "unit.ini"));
    w3dr_checker_destroy(checker);
    w3dr_object object;
    place(trial, "CRATE", &object);
    trial_draw(trial, NULL);
}

static void exercise_archive(struct trial *trial) {
    put_on_disk(trial);
    w3dr_checker *checker = NULL;
    w3dr_object object;
    if (trial_passed(trial, w3dr_assets_add_path(trial->workspace.assets, trial->scratch_file))) {
        if (place(trial, "CRATE", &object))
            trial_draw(trial, NULL);
        if (trial_passed(trial, w3dr_checker_create(trial->workspace.assets, NULL, &checker)))
            trial_passed(trial, w3dr_check_collection(checker, trial->scratch_file));
    }
    w3dr_checker_destroy(checker);
}

static void exercise_scene(struct trial *trial) {
    struct workspace *workspace = &trial->workspace;
    const struct bytes *map = &samples_find(trial->game, MAP)->bytes;
    struct scene_file file;
    if (!trial_passed(trial,
                      w3dr_assets_add_file(workspace->assets, "Isle.map", map->data, map->size)) ||
        !trial_passed(
            trial, scene_file_parse(&workspace->host, "input", trial->input, trial->size, &file)))
        return;
    /* A scene file may name any path, and a trial keeps to the sample game. */
    if (memchr(trial->input, '/', trial->size) || memchr(trial->input, '\\', trial->size)) {
        scene_file_free(&file);
        return;
    }
    struct stage stage;
    if (!trial_passed(trial, stage_build(workspace, "input", &file, &stage)))
        return;
    w3dr_stats stats = {0};
    if (trial_passed(trial, stage_settle(&stage, trial->view)) &&
        trial_passed(trial, w3dr_view_draw(trial->view, &stage.frame)))
        w3dr_renderer_get_stats(trial->renderer, &stats);
    trial->triangles += stats.triangles;
    stage_close(&stage);
}

const struct target targets[] = {{"w3d", "input.w3d", exercise_w3d},
                                 {"texture", "paint.tga", exercise_texture},
                                 {"dazzle-ini", "Dazzle.INI", exercise_dazzle_ini},
                                 {"game-ini", "input.ini", exercise_game_ini},
                                 {"strings", "Data/Generals.str", exercise_strings},
                                 {"map", MAP, exercise_map},
                                 {"waves", "Maps/Isle/Isle.wak", draw_map},
                                 {"packed", MAP, exercise_packed},
                                 {"big", NULL, exercise_archive},
                                 {"mix", NULL, exercise_archive},
                                 {"names", "input.names", exercise_names},
                                 {"scene", "input.json", exercise_scene},
                                 {"calls", "input.calls", exercise_calls},
                                 {NULL}};
