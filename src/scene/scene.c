#include "scene/scene.h"

#include "base/diagnostic.h"

enum { DEFAULT_TICK_MS = 33 };

w3dr_result w3dr_scene_create(w3dr_assets *assets, const w3dr_scene_desc *desc,
                              w3dr_scene **scene) {
    static const w3dr_scene_desc defaults;
    if (!assets)
        return W3DR_ERROR_ARGUMENT;
    if (!scene)
        return bad_argument(&assets->host, "w3dr_scene_create needs somewhere to put its result");
    *scene = NULL;
    if (!desc)
        desc = &defaults;
    TRY(CHECK_RESERVED(&assets->host, desc));
    *scene = ALLOCATE(&assets->host, w3dr_scene, 1);
    if (!*scene)
        return W3DR_ERROR_MEMORY;
    **scene = (w3dr_scene){assets,
                           &assets->host,
                           next_serial(&assets->resources),
                           desc->seed,
                           .tick_ms = desc->tick_ms ? desc->tick_ms : DEFAULT_TICK_MS,
                           .objects.models_rebuilt = assets->resources.models_rebuilt};
    assets->scene_count++;
    return W3DR_OK;
}

void w3dr_scene_destroy(w3dr_scene *scene) {
    if (!scene)
        return;
    if (scene->extension)
        scene->extension->destroy(scene);
    if (scene->effects)
        effects_free(scene);
    objects_free(scene);
    shroud_free(scene);
    lights_free(scene->host, &scene->lights);
    pose_buffer_free(scene->host, &scene->pose_cache.buffer);
    ray_index_free(scene->host, &scene->solids);
    ray_index_free(scene->host, &scene->blockers);
    holdings_drop(scene->host, &scene->kept);
    scene->assets->scene_count--;
    memory_free(scene->host, scene);
}

static w3dr_result tick(w3dr_scene *scene) {
    TRY(objects_update(scene));
    if (scene->extension)
        TRY(scene->extension->before_effects(scene));
    if (scene->effects)
        TRY(effects_tick(scene));
    return scene->extension ? scene->extension->after_effects(scene) : W3DR_OK;
}

enum { STEPS_A_TICK = 8, OBJECTS_A_STEP = 16 };

w3dr_result scene_spend(w3dr_scene *scene, uint64_t steps) {
    scene->steps += steps;
    return CHECK_LIMIT(scene->host, NOWHERE, "steps of simulation", scene->steps, advance_steps);
}

static void set_time(w3dr_scene *scene, uint64_t time) {
    if (time == scene->time)
        return;
    shroud_note_sightings(scene);
    scene->objects.current = 0;
    scene->time = time;
}

w3dr_result w3dr_scene_advance(w3dr_scene *scene, uint32_t milliseconds) {
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    bool simulates = scene->extension || scene->effects;
    if (simulates)
        TRY(CHECK_LIMIT(scene->host, NOWHERE, "milliseconds", milliseconds, advance_ms));
    uint64_t end = scene->time + milliseconds;
    uint64_t next = (scene->time / scene->tick_ms + 1) * scene->tick_ms;
    scene->frame_time = milliseconds;
    scene->steps = 0;
    for (; simulates && next <= end; next += scene->tick_ms) {
        set_time(scene, next);
        TRY(tick(scene));
        TRY(scene_spend(scene, STEPS_A_TICK + scene->objects.placements.count / OBJECTS_A_STEP));
    }
    set_time(scene, end);
    lights_end_pulses(&scene->lights, end);
    return W3DR_OK;
}

uint64_t w3dr_scene_time(const w3dr_scene *scene) {
    return scene ? scene->time : 0;
}

uint32_t w3dr_scene_frame_time(const w3dr_scene *scene) {
    return scene ? scene->frame_time : 0;
}

/* The original keeps these colours as bytes. */
static vec3 as_bytes(w3dr_color color) {
    return vec3_of_vec4(unpack_color(pack_color(vec3_of_color(color), 1)));
}

void w3dr_scene_set_background(w3dr_scene *scene, w3dr_color color) {
    if (scene)
        scene->background = as_bytes(color);
}

void w3dr_scene_set_ambient(w3dr_scene *scene, w3dr_color color) {
    if (scene)
        scene->ambient = as_bytes(color);
}

void w3dr_scene_set_fog(w3dr_scene *scene, w3dr_color color, float start, float end) {
    if (!scene)
        return;
    bool on = isfinite(start) && isfinite(end) && end > start;
    scene->fog_color = as_bytes(color);
    scene->fog_start = on ? start : 0;
    scene->fog_end = on ? end : 0;
}

bool w3dr_scene_bounds(w3dr_scene *scene, w3dr_box *bounds) {
    if (!scene || !bounds || objects_update(scene) != W3DR_OK)
        return false;
    box all = BOX_EMPTY;
    if (scene->extension)
        all = box_union(scene->extension->ground_bounds(scene),
                        scene->extension->particle_bounds(scene));
    for (uint32_t i = 0; i < scene->objects.placements.count; i++)
        if (placement_shows(&scene->objects.placements.items[i]))
            all = box_union(all, object_bounds(scene, i));
    bool found = !box_is_empty(all) && vec3_is_finite(vec3_sub(all.max, all.min));
    *bounds = found ? all : (box){0};
    return found;
}
