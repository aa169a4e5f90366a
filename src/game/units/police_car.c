/* W3DPoliceCarDraw. One counter turns the car's light bar and colours the light that it casts. */
#include "game/game.h"

#define COUNTER_STEP 0.25F
#define LIGHT_HEIGHT 8.0F
enum { FADING_TICKS = 5 };

static vec3 color_at(float counter) {
    if (counter < 7)
        return (vec3){1, counter < 3 || counter >= 6 ? 0.5F : 0, 0};
    if (counter < 9)
        return (vec3){0.5F + (9 - counter) / 4, 0, (counter - 5) / 6};
    if (counter < 12)
        return (vec3){0, 0, 1};
    if (counter <= 14)
        return (vec3){(counter - 11) / 3, (counter - 11) / 3, (14 - counter) / 2};
    return (vec3){0, 0, 0};
}

static w3dr_light_desc light_of(const w3dr_scene *scene, const struct police_car *car) {
    const struct placement *placement = &scene->objects.placements.items[car->object.index];
    vec3 color = placement->flags & OBJECT_UNSEEN ? (vec3){0, 0, 0} : color_at(car->counter);
    return (w3dr_light_desc){
        .type = W3DR_LIGHT_GLOW,
        .position = vec3_add(placement->position, (vec3){0, 0, LIGHT_HEIGHT}),
        .color = color_of_vec3(color),
        .ambient = color_of_vec3(vec3_scale(color, 0.5F)),
        .inner_radius = 3,
        .outer_radius = 20,
    };
}

/* Without an animation the counter stands still. */
static void turn_light_bar(w3dr_scene *scene, struct police_car *car, float step) {
    const struct animation *animation =
        scene->objects.details.items[car->object.index].playbacks[0].animation;
    if (!animation)
        return;
    car->counter += step;
    if (car->counter > (float)(animation->frame_count - 1))
        car->counter = 0;
    struct playback playbacks[2] = {{animation, scene->time, car->counter, 1, W3DR_PLAY_MANUAL}};
    object_set_playbacks(scene, car->object.index, playbacks, 0);
}

w3dr_result police_car_add(w3dr_scene *scene, const struct unit *unit, w3dr_object object) {
    struct units *units = &game_of(scene)->units;
    if (!array_reserve(scene->host, &units->police_cars, units->police_cars.count + 1))
        return W3DR_ERROR_MEMORY;
    struct police_car car = {object, .of_map = unit->of_map};
    car.counter = random_between(&units->random, 0, 10);
    turn_light_bar(scene, &car, 0);
    w3dr_light_desc light = light_of(scene, &car);
    if (unit->layers & W3DR_LAYER_LIGHTS)
        TRY(w3dr_light_create(scene, &light, &car.light));
    units->police_cars.items[units->police_cars.count++] = car;
    return W3DR_OK;
}

static struct light *light_slot(const w3dr_scene *scene, const struct police_car *car) {
    return handles_valid(&scene->lights.handles, car->light.index, car->light.generation)
               ? &scene->lights.slots.items[car->light.index]
               : NULL;
}

void police_cars_follow(w3dr_scene *scene) {
    const struct units *units = &game_of(scene)->units;
    for (uint32_t i = 0; i < units->police_cars.count; i++) {
        struct light *light = light_slot(scene, &units->police_cars.items[i]);
        if (light)
            light->desc = light_of(scene, &units->police_cars.items[i]);
    }
}

void police_cars_tick(w3dr_scene *scene) {
    struct units *units = &game_of(scene)->units;
    for (uint32_t i = 0; i < units->police_cars.count; i++)
        turn_light_bar(scene, &units->police_cars.items[i], COUNTER_STEP);
}

void police_car_remove(w3dr_scene *scene, uint32_t object) {
    struct units *units = &game_of(scene)->units;
    for (uint32_t i = 0; i < units->police_cars.count; i++) {
        const struct police_car *car = &units->police_cars.items[i];
        if (car->object.index != object)
            continue;
        struct light *light = light_slot(scene, car);
        if (light && car->of_map) {
            w3dr_light_destroy(scene, car->light);
        } else if (light) { /* it becomes a pulse, which ends by itself */
            light->birth = scene->time;
            light->desc.fall_ms = FADING_TICKS * scene->tick_ms;
        }
        array_remove_unordered(&units->police_cars, i);
        return;
    }
}
