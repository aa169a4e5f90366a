/* What a thing does at rest: it plays its animations, and particles rise from its bones. */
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

static float start_frame(const struct module *module, uint32_t frame_count, struct random *random) {
    if (module->start_flags & START_AT_RANDOM)
        return (float)(random_u32(random) % frame_count);
    bool backwards =
        module->mode == ANIMATE_LOOP_BACKWARDS || module->mode == ANIMATE_ONCE_BACKWARDS;
    bool at_last = !(module->start_flags & START_AT_FIRST) &&
                   (backwards || (module->start_flags & START_AT_LAST));
    return at_last ? (float)(frame_count - 1) : 0;
}

static w3dr_result play_next(w3dr_scene *scene, w3dr_object object, struct module *module) {
    struct random *random = &game_of(scene)->things.random;
    module->playing = pick_animation(module, module->playing, random);
    const struct animation *animation = module->animations.items[module->playing].animation;
    w3dr_animation_desc desc = {.name = animation->name, .mode = play_modes[module->mode]};
    desc.frame = start_frame(module, animation->frame_count, random);
    desc.speed = max_float(draw_from(random, module->speed), 0);
    if (desc.speed == 0)
        desc.mode = W3DR_PLAY_MANUAL;
    return w3dr_object_play(scene, object, &desc);
}

static w3dr_result start_animations(w3dr_scene *scene, const struct thing_desc *desc,
                                    w3dr_object object, const struct game_state *state) {
    struct module *module = &game_of(scene)->things.modules.items[object.index];
    module->playing = UINT32_MAX;
    module->mode = state->mode;
    module->start_flags = state->animation_flags;
    module->speed = state->speed;
    for (const struct game_entry *entry = state->animations; entry; entry = entry->older) {
        struct animation_choice choice = {.weight = entry->weight, .idle = entry->idle};
        w3dr_result result =
            animation_find(scene->assets, &module->uses, entry->name, &choice.animation);
        if (result == W3DR_ERROR_NOT_FOUND && desc->of_map)
            result = animation_find(scene->assets, &map_of(scene)->watched, entry->name,
                                    &choice.animation);
        if (result == W3DR_OK && !array_push(scene->host, &module->animations, choice))
            result = W3DR_ERROR_MEMORY;
        if (result == W3DR_ERROR_MEMORY)
            return result;
        if (result != W3DR_OK)
            thing_lacks(scene, desc, DIAGNOSTIC_MISSING_ANIMATION, "animations", entry->name);
    }
    return module->animations.count > 0 ? play_next(scene, object, module) : W3DR_OK;
}

/* One that the application has replaced by its own never ends. */
static bool idle_animation_ended(const w3dr_scene *scene, uint32_t object,
                                 const struct module *module) {
    if (module->animations.count == 0 || !module->animations.items[module->playing].idle)
        return false;
    const struct playback *playback = &scene->objects.details.items[object].playbacks[0];
    if (playback->animation != module->animations.items[module->playing].animation)
        return false;
    float frame = playback_frame(playback, scene->time);
    if (playback->mode == W3DR_PLAY_ONCE)
        return frame >= (float)(playback->animation->frame_count - 1);
    return playback->mode == W3DR_PLAY_ONCE_BACKWARDS && frame <= 0;
}

/* Of the bone's rotation, the game keeps only the part about z. */
static transform emitter_on_bone(w3dr_scene *scene, uint32_t object, uint32_t bone) {
    if (bone == 0 || bone >= scene->objects.placements.items[object].model->bone_count)
        return TRANSFORM_IDENTITY;
    const transform *pivot = &object_pose(scene, object).pivots[bone];
    float yaw = atan2f(pivot->m[1][0], pivot->m[0][0]);
    return w3dr_transform_at(transform_origin(pivot), yaw * (180 / PI));
}

static w3dr_result start_emitter(w3dr_scene *scene, const struct thing_desc *desc,
                                 w3dr_object object, const struct game_entry *entry) {
    struct particle_kind *kind;
    TRY(particle_kind_find(scene, entry->name, &kind));
    if (!kind->defined) {
        thing_lacks(scene, desc, DIAGNOSTIC_MISSING_DEFINITION, "particle systems", entry->name);
        return W3DR_OK;
    }
    struct module *module = &game_of(scene)->things.modules.items[object.index];
    if (!array_reserve(scene->host, &module->emitters, module->emitters.count + 1))
        return W3DR_ERROR_MEMORY;
    uint32_t bone;
    w3dr_object_find_bone(scene, object, entry->bone, &bone);
    struct particle_source source = {TRANSFORM_IDENTITY, object, .of_map = desc->of_map};
    if (module->emitters_follow_bones)
        source.bone = bone;
    else
        source.emitter = emitter_on_bone(scene, object.index, bone);
    TRY(particle_system_start(scene, kind, &source,
                              &module->emitters.items[module->emitters.count]));
    module->emitters.count++;
    return W3DR_OK;
}

w3dr_result thing_start_state(w3dr_scene *scene, const struct thing_desc *desc, w3dr_object object,
                              const struct game_draw *draw, const struct game_state *state) {
    TRY(start_animations(scene, desc, object, state));
    if (draw->type == DRAWS_POLICE_CAR)
        TRY(police_car_add(scene, desc, object));
    game_of(scene)->things.modules.items[object.index].emitters_follow_bones =
        draw->particles_follow_bones;
    if (desc->layers & W3DR_LAYER_PARTICLES)
        for (const struct game_entry *entry = state->particle_systems; entry; entry = entry->older)
            TRY(start_emitter(scene, desc, object, entry));
    return W3DR_OK;
}

w3dr_result things_tick(w3dr_scene *scene) {
    struct things *things = &game_of(scene)->things;
    TRY(police_cars_tick(scene));
    for (uint32_t i = 0; i < things->modules.count; i++) {
        struct module *module = &things->modules.items[i];
        if (idle_animation_ended(scene, i, module))
            TRY(play_next(scene, object_handle(scene, i), module));
    }
    return W3DR_OK;
}

static void free_module(const struct host *host, struct module *module) {
    holdings_drop(host, &module->uses);
    array_free(host, &module->animations);
    array_free(host, &module->emitters);
    *module = (struct module){0};
}

void game_forget_object(w3dr_scene *scene, uint32_t object) {
    struct things *things = &game_of(scene)->things;
    if (object >= things->modules.count)
        return;
    struct module *module = &things->modules.items[object];
    for (uint32_t i = 0; i < module->emitters.count; i++)
        particle_system_finish(scene, module->emitters.items[i]);
    police_car_remove(scene, object);
    w3dr_object next = module->next;
    free_module(scene->host, module);
    if (object_exists(scene, next))
        w3dr_object_destroy(scene, next);
}

void things_free(const struct host *host, struct things *things) {
    for (uint32_t i = 0; i < things->modules.count; i++)
        free_module(host, &things->modules.items[i]);
    array_free(host, &things->modules);
    array_free(host, &things->police_cars);
}
