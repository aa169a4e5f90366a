/* The animations of a state: which plays, from what frame and how fast, and what follows it. */
#include "game/game.h"
#include "game/map/map.h"

static const w3dr_play_mode play_modes[] = {
    [ANIMATE_ONCE] = W3DR_PLAY_ONCE,
    [ANIMATE_LOOP] = W3DR_PLAY_LOOP,
    [ANIMATE_PING_PONG] = W3DR_PLAY_PING_PONG,
    [ANIMATE_LOOP_BACKWARDS] = W3DR_PLAY_LOOP_BACKWARDS,
    [ANIMATE_ONCE_BACKWARDS] = W3DR_PLAY_ONCE_BACKWARDS,
    [ANIMATE_MANUAL] = W3DR_PLAY_MANUAL,
};

/* NULL if nothing plays. */
static const struct playback *playback_of(const w3dr_scene *scene, const struct module *module) {
    const struct playback *playback =
        module->object.generation ? &scene->objects.details.items[module->object.index].playbacks[0]
                                  : NULL;
    return playback && playback->animation ? playback : NULL;
}

float module_progress(const w3dr_scene *scene, const struct module *module) {
    const struct playback *playback = playback_of(scene, module);
    return playback ? playback_frame(playback, scene->time) /
                          (float)MAX(playback->animation->frame_count - 1, 1)
                    : -1;
}

bool module_animation_ended(const w3dr_scene *scene, const struct module *module) {
    const struct playback *playback = playback_of(scene, module);
    if (!playback)
        return true;
    float frame = playback_frame(playback, scene->time);
    if (playback->mode == W3DR_PLAY_ONCE)
        return frame >= (float)(playback->animation->frame_count - 1);
    if (playback->mode == W3DR_PLAY_ONCE_BACKWARDS)
        return frame <= 0;
    return module->shown->number < 0; /* the game refuses such a transition */
}

/* By weight. `avoided` is passed over, unless it is the only one or out of range. */
static uint32_t pick_animation(const struct module *module, uint32_t avoided,
                               struct random *random) {
    uint32_t picked = 0;
    uint32_t total = 0;
    for (uint32_t i = 0; i < module->animations.count; i++) {
        uint32_t weight = i == avoided ? 0 : module->animations.items[i].weight;
        total += weight;
        if (weight > 0 && random_u32(random) % total < weight)
            picked = i;
    }
    return picked;
}

/* `progress` is below 0 unless it is to be kept. */
static float start_frame(const struct game_state *state, uint32_t frame_count, float progress,
                         struct random *random) {
    if (state->animation_flags & START_AT_RANDOM)
        return (float)(random_u32(random) % frame_count);
    if (state->animation_flags & (START_AT_FIRST | START_AT_LAST))
        return state->animation_flags & START_AT_FIRST ? 0 : (float)(frame_count - 1);
    if (progress >= 0)
        return truncf(clamp(progress * (float)frame_count - 1, 0, (float)(frame_count - 1)));
    bool backwards = state->mode == ANIMATE_LOOP_BACKWARDS || state->mode == ANIMATE_ONCE_BACKWARDS;
    return backwards ? (float)(frame_count - 1) : 0;
}

static void play_next(w3dr_scene *scene, struct module *module, float progress) {
    struct random *random = &game_of(scene)->units.random;
    module->playing = pick_animation(module, module->playing, random);
    struct playback playbacks[2] = {
        {module->animations.items[module->playing].animation, scene->time}};
    playbacks->start_frame =
        start_frame(module->shown, playbacks->animation->frame_count, progress, random);
    playbacks->speed = max_float(draw_from(random, module->shown->speed), 0);
    playbacks->mode = playbacks->speed > 0 ? play_modes[module->shown->mode] : W3DR_PLAY_MANUAL;
    object_set_playbacks(scene, module->object.index, playbacks, 0);
}

w3dr_result module_start_animation(w3dr_scene *scene, struct unit *unit, struct module *module) {
    const struct game_state *state = module->shown;
    module->playing = UINT32_MAX;
    module->animations.count = 0;
    holdings_drop(scene->host, &module->uses);
    for (const struct game_entry *entry = state->animations; entry; entry = entry->older) {
        struct animation_choice choice = {
            .weight = entry->weight, .distance = entry->distance, .idle = entry->idle};
        w3dr_result result =
            animation_find(scene->assets, &module->uses, entry->name, &choice.animation);
        if (result == W3DR_ERROR_NOT_FOUND && unit->of_map)
            result = animation_find(scene->assets, &map_of(scene)->watched, entry->name,
                                    &choice.animation);
        if (result == W3DR_OK && !array_push(scene->host, &module->animations, choice))
            result = W3DR_ERROR_MEMORY;
        if (result == W3DR_ERROR_MEMORY) {
            module->animations.count = 0;
            return result;
        }
        if (result != W3DR_OK)
            unit_lacks(scene, unit, DIAGNOSTIC_MISSING_ANIMATION, "animations", entry->name);
    }
    bool keeps_frame =
        module->left && (module->left->animation_flags & state->animation_flags & MAINTAIN_FRAME);
    if (module->animations.count > 0)
        play_next(scene, module, keeps_frame ? module->progress : -1);
    return W3DR_OK;
}

/* So that feet do not slide. */
static void keep_pace(w3dr_scene *scene, const struct module *module,
                      const struct playback *playback, float cycles_a_tick) {
    const struct animation *animation = playback->animation;
    float speed = cycles_a_tick * TICKS_A_SECOND * (float)animation->frame_count /
                  animation->frames_per_second;
    if (!isfinite(speed) || fabsf(speed - playback->speed) <= 0.01F * speed)
        return;
    struct playback playbacks[2] = {*playback};
    playbacks->start_frame = playback_frame(playback, scene->time);
    playbacks->start_time = scene->time;
    playbacks->speed = speed;
    object_set_playbacks(scene, module->object.index, playbacks, 0);
}

void module_tick_animation(w3dr_scene *scene, const struct unit *unit, struct module *module) {
    const struct animation_choice *choice = &module->animations.items[module->playing];
    const struct playback *playback = playback_of(scene, module);
    if (!playback || playback->animation != choice->animation) /* the application plays its own */
        return;
    if ((choice->idle || (module->shown->animation_flags & RESTART_WHEN_COMPLETE)) &&
        module_animation_ended(scene, module))
        play_next(scene, module, -1);
    else if (choice->distance > 0 && unit->motion.speed != 0)
        keep_pace(scene, module, playback, fabsf(unit->motion.speed) / choice->distance);
}
