/* The game: a scene of tanks, picking with the mouse, and what each tank does. */
#include "skirmish.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define SPEED 0.04F /* units a millisecond */
#define RANGE 90.0F
#define DAMAGE 0.0005F /* a millisecond */

void check(w3dr_result result) {
    if (result != W3DR_OK)
        exit(1);
}

static void print_diagnostic(void *user, const w3dr_diagnostic *diagnostic) {
    (void)user;
    fprintf(stderr, "%s: %s\n", diagnostic->code, diagnostic->message);
}

static void add_spark_type(w3dr_assets *assets) {
    w3dr_dazzle_type spark = w3dr_dazzle_type_default();
    snprintf(spark.name, sizeof spark.name, "SPARK");
    spark.halo_color = (w3dr_color){1, 0.6F, 0.3F};
    spark.halo_intensity = spark.glare_intensity = spark.glare_area = 1;
    spark.halo_scale_x = spark.halo_scale_y = 0.08F;
    spark.glare_scale_x = spark.glare_scale_y = 0.15F;
    spark.direction_area = 0;
    spark.radius = 10;
    spark.fades = false;
    check(w3dr_assets_set_dazzle_type(assets, &spark));
}

void skirmish_start(struct skirmish *game, uint32_t width, uint32_t height) {
    *game = (struct skirmish){.focus = {128, 128, 0}, .width = width, .height = height};
    check(w3dr_assets_create(&(w3dr_assets_desc){.host.report = print_diagnostic}, &game->assets));
    check(w3dr_scene_create(game->assets, NULL, &game->scene));
    check(w3dr_light_create(
        game->scene,
        &(w3dr_light_desc){.direction = {0.4F, 0.3F, -0.8F}, .color = {0.7F, 0.7F, 0.7F}}, NULL));
    w3dr_scene_set_ambient(game->scene, (w3dr_color){0.4F, 0.4F, 0.4F});
    art_make(&game->art, game->assets);
    add_spark_type(game->assets);
    for (int i = 0; i < TANKS; i++) {
        struct tank *tank = &game->tanks[i];
        int rank = i / 2;
        w3dr_vec3 start = {i % 2 ? 180.0F : 70.0F, 98 + 30 * (float)rank, 0};
        *tank = (struct tank){.is_ours = i % 2 == 0, start, start, i % 2 ? 180.0F : 0.0F, 1};
        check(w3dr_object_create_from_model(game->scene, game->art.tank, &tank->object));
        check(w3dr_object_set_house_color(game->scene, tank->object,
                                          tank->is_ours ? (w3dr_color){0.1F, 0.3F, 1}
                                                        : (w3dr_color){1, 0.1F, 0.1F}));
        check(w3dr_afterglow_create(game->assets, &tank->afterglow));
    }
    skirmish_advance(game, 0);
}

void skirmish_end(struct skirmish *game) {
    w3dr_scene_destroy(game->scene);
    w3dr_assets_destroy(game->assets); /* and with them, every handle */
}

static w3dr_ray ray_through(w3dr_camera camera, w3dr_rectangle viewport, float x, float y) {
    w3dr_ray ray = {0};
    w3dr_vec3 pixel = {x - (float)viewport.x, y - (float)viewport.y, camera.near_plane};
    check(w3dr_camera_unproject(&camera, (float)viewport.width, (float)viewport.height, pixel,
                                &ray.from));
    pixel.z = camera.far_plane;
    check(w3dr_camera_unproject(&camera, (float)viewport.width, (float)viewport.height, pixel,
                                &ray.to));
    return ray;
}

static bool meets_ground(const struct skirmish *game, const w3dr_ray *ray, w3dr_vec3 *place) {
    w3dr_instance_desc ground = {game->art.ground, w3dr_transform_at((w3dr_vec3){0}, 0)};
    w3dr_hit hit;
    if (w3dr_model_cast_ray(game->assets, &ground, ray, &hit) != W3DR_OK)
        return false;
    *place = hit.point;
    return true;
}

void skirmish_click(struct skirmish *game, float x, float y) {
    w3dr_rectangle minimap;
    w3dr_camera above = skirmish_minimap(game, &minimap);
    w3dr_ray ray = ray_through(above, minimap, x, y);
    if (meets_ground(game, &ray, &game->focus))
        return;
    ray = ray_through(skirmish_camera(game),
                      (w3dr_rectangle){0, 0, (int32_t)game->width, (int32_t)game->height}, x, y);
    w3dr_hit hit = {0};
    w3dr_scene_cast_ray(game->scene, &ray, &hit);
    for (struct tank *tank = game->tanks; tank < game->tanks + TANKS; tank++) {
        if (tank->object.index != hit.object.index ||
            tank->object.generation != hit.object.generation)
            continue;
        if (tank->is_ours)
            game->selected = tank;
        else if (game->selected)
            game->selected->victim = tank;
        return;
    }
    if (game->selected && meets_ground(game, &ray, &game->selected->goal))
        game->selected->victim = NULL;
}

static float distance(w3dr_vec3 from, w3dr_vec3 to) {
    return hypotf(to.x - from.x, to.y - from.y);
}

static float bearing_deg(w3dr_vec3 from, w3dr_vec3 to) {
    return atan2f(to.y - from.y, to.x - from.x) * 57.29578F;
}

bool tank_fires(const struct tank *tank) {
    return tank->victim && tank->victim->health > 0 &&
           distance(tank->position, tank->victim->position) <= RANGE;
}

static void drive(struct tank *tank, float reach) {
    if (tank->victim)
        tank->goal =
            tank->victim->health > 0 && !tank_fires(tank) ? tank->victim->position : tank->position;
    float left = distance(tank->position, tank->goal);
    if (left < 0.01F)
        return;
    tank->heading_deg = bearing_deg(tank->position, tank->goal);
    tank->position.x += (tank->goal.x - tank->position.x) * fminf(reach / left, 1);
    tank->position.y += (tank->goal.y - tank->position.y) * fminf(reach / left, 1);
}

static void hurt(struct skirmish *game, struct tank *victim, float damage) {
    victim->health = fmaxf(victim->health - damage, 0);
    if (victim->health > 0)
        return;
    art_scorch(&game->art, game->assets, victim->position);
    check(w3dr_object_set_color(game->scene, victim->object, (w3dr_color){0.25F, 0.25F, 0.25F}));
}

void skirmish_advance(struct skirmish *game, uint32_t milliseconds) {
    for (struct tank *tank = game->tanks; tank < game->tanks + TANKS; tank++) {
        drive(tank, SPEED * (float)milliseconds);
        if (tank_fires(tank))
            hurt(game, tank->victim, DAMAGE * (float)milliseconds);
        float aim = tank->victim
                        ? bearing_deg(tank->position, tank->victim->position) - tank->heading_deg
                        : 0;
        w3dr_transform place = w3dr_transform_at(tank->position, tank->heading_deg);
        w3dr_transform turn = w3dr_transform_at((w3dr_vec3){0}, aim);
        check(w3dr_object_set_transform(game->scene, tank->object, &place));
        check(w3dr_object_control_bone(game->scene, tank->object, TURRET_BONE, &turn));
    }
    check(w3dr_scene_advance(game->scene, milliseconds));
}
