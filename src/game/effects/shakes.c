/* The camera's shake. How strong one is depends on where a view looks, and a scene has no view. So
 * the scene remembers its latest shakes, and they are played over for each camera that asks. */
#include "game/game.h"

#define DECAY 0.75F
#define FAINTEST 0.01F
#define AFTER_OVERLOAD 3.0F

void shake_start(w3dr_scene *scene, uint32_t type, vec3 center) {
    struct fx *fx = &game_of(scene)->fx;
    const struct game_settings *settings = game_settings(game_of(scene)->definitions);
    fx->shakes[fx->shake_count++ % REMEMBERED_SHAKES] = (struct shake){
        .center = {center.x, center.y},
        .direction = vec2_rotate((vec2){1, 0}, random_between(&fx->random, 0, 2 * PI)),
        .strength = settings->shake_strengths[type],
        .range = settings->shake_range,
        .strongest = settings->strongest_shake,
        .tick = scene->time / scene->tick_ms};
}

static float decayed(float amplitude, uint64_t ticks) {
    amplitude *= powf(DECAY, (float)ticks);
    return amplitude > FAINTEST ? amplitude : 0;
}

static vec2 displacement(const struct fx *fx, vec2 target, uint64_t now) {
    float amplitude = 0;
    struct shake latest = {0};
    for (uint64_t i = fx->shake_count - MIN(fx->shake_count, REMEMBERED_SHAKES);
         i < fx->shake_count; i++) {
        const struct shake *shake = &fx->shakes[i % REMEMBERED_SHAKES];
        amplitude = decayed(amplitude, shake->tick - latest.tick);
        latest = *shake;
        float distance = vec2_length(vec2_sub(shake->center, target));
        if (distance < shake->range)
            amplitude += shake->strength * (1 - distance / shake->range);
        if (amplitude > shake->strongest)
            amplitude = AFTER_OVERLOAD;
    }
    amplitude = decayed(amplitude, now - latest.tick);
    return vec2_scale(latest.direction, (now - latest.tick) % 2 ? -amplitude : amplitude);
}

w3dr_camera w3dr_camera_shaken(const w3dr_scene *scene, const w3dr_camera *camera) {
    w3dr_camera shaken = camera ? *camera : (w3dr_camera){0};
    if (!scene || !game_of(scene))
        return shaken;
    vec2 by = displacement(&game_of(scene)->fx, (vec2){shaken.target.x, shaken.target.y},
                           scene->time / scene->tick_ms);
    shaken.eye = vec3_add(shaken.eye, (vec3){by.x, by.y, 0});
    shaken.target = vec3_add(shaken.target, (vec3){by.x, by.y, 0});
    return shaken;
}
