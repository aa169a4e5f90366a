/* When and where a lone model's effects can be seen. */
#include "common/stage.h"

enum { PREVIEW_STEP_MS = 50 };

static bool holds(const struct stage *stage, w3dr_class lowest, w3dr_class highest) {
    w3dr_object object = stage->actors.items->object;
    w3dr_object_info info = {0};
    w3dr_sub_object_info part;
    w3dr_object_get_info(stage->scene, object, &info);
    for (uint32_t i = 0; i < info.sub_object_count; i++)
        if (w3dr_object_get_sub_object(stage->scene, object, i, &part) == W3DR_OK &&
            lowest <= part.class_id && part.class_id <= highest)
            return true;
    return false;
}

struct sighting {
    box reach;
    uint32_t first_ms, last_ms, last_change_ms;
};

static w3dr_result watch(w3dr_scene *scene, const char *model, struct sighting *seen) {
    TRY(w3dr_object_create(scene, model, NULL));
    box before = BOX_EMPTY;
    for (uint32_t time = 0; time <= SETTLING_MS; time += PREVIEW_STEP_MS) {
        box now;
        if (w3dr_scene_bounds(scene, &now)) {
            if (box_is_empty(before))
                seen->first_ms = time;
            if (vec3_distance(now.min, before.min) > 0 || vec3_distance(now.max, before.max) > 0)
                seen->last_change_ms = time;
            seen->last_ms = time;
            seen->reach = box_union(seen->reach, before = now);
        }
        TRY(w3dr_scene_advance(scene, PREVIEW_STEP_MS));
    }
    return W3DR_OK;
}

static void choose_time(struct stage *stage, const struct sighting *seen) {
    bool emits = holds(stage, W3DR_CLASS_EMITTER, W3DR_CLASS_EMITTER);
    uint32_t end = emits ? seen->last_ms : seen->last_change_ms;
    if (holds(stage, W3DR_CLASS_MESH, W3DR_CLASS_MESH) || (emits && end == SETTLING_MS)) {
        stage->file.time_ms = emits ? SETTLING_MS : 0;
        return;
    }
    /* A shape that keeps its size, or loops, may still begin unseen. */
    stage->file.time_ms = end % SETTLING_MS ? (seen->first_ms + end) / 2 : SETTLING_MS / 5;
    stage->is_brief = true;
}

/* The clock cannot go back, so the model is watched in a scene of its own. */
w3dr_result stage_preview_effects(struct stage *stage) {
    if (!holds(stage, W3DR_CLASS_EMITTER, W3DR_CLASS_RING))
        return W3DR_OK;
    w3dr_scene *scene;
    struct sighting seen = {BOX_EMPTY};
    w3dr_object_info info = {0};
    w3dr_object_get_info(stage->scene, stage->actors.items->object, &info);
    TRY(w3dr_scene_create(stage->workspace->assets, &(w3dr_scene_desc){stage->file.seed}, &scene));
    w3dr_result result = watch(scene, info.name, &seen);
    w3dr_scene_destroy(scene);
    if (!box_is_empty(seen.reach))
        stage->effect_reach = sphere_around_box(seen.reach);
    if (!arguments_find(stage->workspace->arguments, "--time"))
        choose_time(stage, &seen);
    return result;
}
