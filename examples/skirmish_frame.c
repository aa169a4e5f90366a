/* A frame by submission: the battlefield, a panel over it, and a minimap over that. */
#include "skirmish.h"

enum { PANEL_HEIGHT = 112, MARGIN = 8, BAR_WIDTH = 32 };

w3dr_camera skirmish_camera(const struct skirmish *game) {
    w3dr_vec3 at = game->focus;
    return (w3dr_camera){
        {at.x, at.y - 150, 170}, {at.x, at.y - 20, 0}, .near_plane = 10, .far_plane = 1000};
}

w3dr_camera skirmish_minimap(const struct skirmish *game, w3dr_rectangle *viewport) {
    const float half = FIELD_SIDE / 2.0F;
    *viewport = (w3dr_rectangle){MARGIN, (int32_t)game->height - PANEL_HEIGHT + MARGIN,
                                 PANEL_HEIGHT - 2 * MARGIN, PANEL_HEIGHT - 2 * MARGIN};
    return (w3dr_camera){{half, half, 100}, {half, half, 0},     {0, 1, 0},     .near_plane = 1,
                         .far_plane = 200,  .left = -half,       .right = half, .bottom = -half,
                         .top = half,       .orthographic = true};
}

static void draw_field(const struct skirmish *game, w3dr_draw_list *list) {
    check(w3dr_draw_scene(list, game->scene, 0));
    check(w3dr_draw_model(list, &(w3dr_instance_desc){game->art.ground,
                                                      w3dr_transform_at((w3dr_vec3){0}, 0),
                                                      .style.no_shadow = true}));
}

static void draw_laser(const struct tank *tank, w3dr_draw_list *list) {
    w3dr_vec3 from = {tank->position.x, tank->position.y, TURRET_HEIGHT};
    w3dr_vec3 to = {tank->victim->position.x, tank->victim->position.y, TURRET_HEIGHT};
    w3dr_ribbon_point beam[] = {{from, 1.5F, 0, {255, 255, 0, 255}},
                                {to, 1.5F, 1, {255, 255, 0, 255}}};
    check(
        w3dr_draw_ribbon(list, &(w3dr_ribbon_desc){beam, 2, .shading.blend = W3DR_BLEND_ADDITIVE}));
    to.z += 2;
    check(w3dr_draw_dazzle(list, &(w3dr_dazzle_desc){"SPARK", w3dr_transform_at(to, 0),
                                                     .afterglow = tank->afterglow}));
    check(w3dr_draw_light(list, &(w3dr_light_desc){W3DR_LIGHT_GLOW, to, .ambient = {0.5F, 0.4F, 0},
                                                   .outer_radius = 30}));
}

static void draw_rectangle(w3dr_draw_list *list, float x, float y, float width, float height,
                           uint32_t rgb) {
    w3dr_overlay_vertex corners[6];
    for (int i = 0; i < 6; i++)
        corners[i] = (w3dr_overlay_vertex){
            0x16 >> i & 1 ? x + width : x, 0x34 >> i & 1 ? y + height : y,
            .rgba = {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255}};
    check(w3dr_draw_2d(list, &(w3dr_2d_desc){corners, 6}));
}

static void draw_health(const struct skirmish *game, const struct tank *tank,
                        w3dr_draw_list *list) {
    w3dr_camera camera = skirmish_camera(game);
    w3dr_vec3 above = {tank->position.x, tank->position.y, 20};
    w3dr_vec3 pixel;
    if (tank->health == 0 || w3dr_camera_project(&camera, (float)game->width, (float)game->height,
                                                 above, &pixel) != W3DR_OK)
        return;
    pixel.x -= BAR_WIDTH / 2.0F;
    draw_rectangle(list, pixel.x - 1, pixel.y - 1, BAR_WIDTH + 2, 6,
                   tank == game->selected ? 0xFFFFFF : 0);
    draw_rectangle(list, pixel.x, pixel.y, BAR_WIDTH * tank->health, 4, 0x00FF00);
}

static void draw_panel(const struct skirmish *game, w3dr_draw_list *list) {
    float top = (float)game->height - PANEL_HEIGHT;
    draw_rectangle(list, 0, top, (float)game->width, PANEL_HEIGHT, 0x202830);
    for (int i = 0; i < TANKS; i++) {
        const struct tank *tank = &game->tanks[i];
        float y = top + MARGIN + 16 * (float)i;
        draw_rectangle(list, PANEL_HEIGHT + MARGIN, y, 100, 10, 0);
        draw_rectangle(list, PANEL_HEIGHT + MARGIN, y, 100 * tank->health, 10,
                       tank->is_ours ? 0x4080FF : 0xFF4040);
    }
}

void skirmish_draw(const struct skirmish *game, w3dr_view *view) {
    w3dr_draw_list *list;
    check(w3dr_view_begin(view, NULL, &list));

    check(w3dr_draw_pass(list, &(w3dr_pass_desc){skirmish_camera(game), .clear = W3DR_CLEAR_ALL}));
    draw_field(game, list);
    for (int i = 0; i < TANKS; i++)
        if (tank_fires(&game->tanks[i]))
            draw_laser(&game->tanks[i], list);

    for (int i = 0; i < TANKS; i++)
        draw_health(game, &game->tanks[i], list);
    draw_panel(game, list);

    w3dr_pass_desc minimap = {.clear = W3DR_CLEAR_ALL, .shadows = W3DR_OFF};
    minimap.camera = skirmish_minimap(game, &minimap.viewport);
    check(w3dr_draw_pass(list, &minimap));
    draw_field(game, list);

    check(w3dr_view_end(view));
}
