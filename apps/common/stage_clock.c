/* A stage in time. */
#include "common/stage.h"

#include "base/diagnostic.h"

enum { TICK_MS = 33, AFTERGLOW_MS = 500 };

/* Frames a second, or 0. */
static float rate_of(const struct stage *stage, const struct actor *actor) {
    w3dr_animation_info animation = {0};
    w3dr_assets_animation_info(stage->workspace->assets, actor->entry->animation, &animation);
    return animation.frames_per_second;
}

/* Until `time_ms` a given frame is held, or approached from `start_frame`; then it plays on. */
static w3dr_result play(const struct stage *stage, const struct actor *actor, bool has_arrived) {
    const struct object_entry *entry = actor->entry;
    if (!entry || !entry->animation || (has_arrived && !is_given(entry->frame)))
        return W3DR_OK;
    w3dr_animation_desc desc = {entry->animation, is_given(entry->frame) ? entry->frame : 0,
                                .whole_frames = !entry->interpolate};
    if (!has_arrived && is_given(entry->frame)) {
        float speed =
            (entry->frame - entry->start_frame) * 1000 /
            (is_given(entry->start_frame) ? (float)stage->file.time_ms * rate_of(stage, actor) : 1);
        bool runs = isfinite(speed) && speed != 0;
        desc.mode = runs ? W3DR_PLAY_ONCE : W3DR_PLAY_MANUAL;
        desc.frame = runs ? entry->start_frame : entry->frame;
        desc.speed = runs ? speed : 0;
    }
    w3dr_result result = w3dr_object_play(stage->scene, actor->object, &desc);
    if (result != W3DR_ERROR_NOT_FOUND)
        return result;
    ((struct object_entry *)entry)->animation = NULL; /* that was a warning, and once is enough */
    return W3DR_OK;
}

static void warn_of_absent_frame(const struct stage *stage, const struct object_entry *entry) {
    w3dr_animation_info info;
    if (entry && entry->animation && is_given(entry->frame) &&
        w3dr_assets_animation_info(stage->workspace->assets, entry->animation, &info) == W3DR_OK &&
        (entry->frame < 0 || entry->frame >= (float)info.frame_count))
        report(&stage->workspace->host, DIAGNOSTIC_BAD_NUMBER, IN_FILE(stage->name),
               "'%s' has no frame %g: its frames run from 0 to %u", entry->animation, entry->frame,
               (unsigned)info.frame_count - 1);
}

static w3dr_result play_all(const struct stage *stage, bool has_arrived) {
    for (uint32_t i = 0; i < stage->actors.count; i++)
        TRY(play(stage, &stage->actors.items[i], has_arrived));
    return W3DR_OK;
}

static w3dr_result move_actors(struct stage *stage) {
    for (uint32_t i = 0; i < stage->actors.count; i++) {
        const struct actor *actor = &stage->actors.items[i];
        if (vec3_is_zero(actor->location->velocity))
            continue;
        transform place = stage_place_actor(stage, actor);
        TRY(w3dr_object_set_transform(stage->scene, actor->object, &place));
    }
    return W3DR_OK;
}

w3dr_result stage_advance(struct stage *stage, uint32_t milliseconds) {
    /* Movers go in small steps, so that they leave tracks and trails along their way. */
    do {
        TRY(stage_play_cues(stage));
        uint32_t step = MIN(milliseconds, stage_ms_to_next_cue(stage));
        step = stage->has_movers || stage->shroud.has_scouts ? MIN(step, TICK_MS) : step;
        TRY(w3dr_scene_advance(stage->scene, step));
        if (stage->has_movers)
            TRY(move_actors(stage));
        if (stage->shroud.has_scouts)
            TRY(stage_scout(stage));
        milliseconds -= step;
    } while (milliseconds > 0);
    TRY(stage_play_cues(stage));
    for (uint32_t i = 0; i < stage->actors.count; i++)
        if (stage->actors.items[i].entry && stage->actors.items[i].entry->template_name)
            TRY(stage_switch_parts(stage, &stage->actors.items[i], false));
    return stage->unit.object.generation ? stage_follow_unit(stage) : W3DR_OK;
}

w3dr_result stage_settle(struct stage *stage, w3dr_view *view) {
    const struct scene_file *file = &stage->file;
    float aspect = (float)file->size[0] / (float)MAX(file->size[1], 1);
    bool changes = false;
    for (uint32_t i = 0; i < stage->actors.count; i++) {
        const struct actor *actor = &stage->actors.items[i];
        warn_of_absent_frame(stage, actor->entry);
        stage->has_movers |= !vec3_is_zero(actor->location->velocity);
        changes |= stage->has_movers || (actor->entry && is_given(actor->entry->start_frame));
    }
    if (stage->has_movers || stage->shroud.has_scouts || stage->cues.count > 0)
        TRY(CHECK_LIMIT(&stage->workspace->host, IN_FILE(stage->name), "milliseconds",
                        file->time_ms, advance_ms));
    TRY(play_all(stage, false));

    uint32_t left = file->time_ms;
    uint32_t drawn_steps =
        view && changes && file->step_ms ? MIN(AFTERGLOW_MS / file->step_ms, 16) + 1 : 0;
    uint32_t steps =
        file->step_ms ? (uint32_t)((left + (file->step_ms - 1ULL)) / file->step_ms) : 0;
    for (uint32_t step = steps - MIN(drawn_steps, steps); step < steps; step++) {
        uint32_t span = step * file->step_ms - (file->time_ms - left);
        left -= span;
        TRY(stage_advance(stage, span));
        TRY(stage_aim(stage, aspect));
        TRY(w3dr_view_draw(view, &stage->frame));
    }
    TRY(stage_advance(stage, left));
    TRY(play_all(stage, true));
    return stage_aim(stage, aspect);
}

w3dr_result stage_rewind(struct stage *stage) {
    TRY(stage_rebuild(stage));
    /* The scene is the new one by now, so what else fails is only reported. */
    play_all(stage, false);
    if (stage->file.time_ms == 0)
        play_all(stage, true);
    stage_follow_camera(stage);
    return W3DR_OK;
}

w3dr_result stage_play_on(struct stage *stage, uint32_t milliseconds) {
    uint64_t now = w3dr_scene_time(stage->scene);
    if (now < stage->file.time_ms && stage->file.time_ms <= now + milliseconds) {
        uint32_t until = stage->file.time_ms - (uint32_t)now;
        TRY(stage_advance(stage, until));
        TRY(play_all(stage, true));
        milliseconds -= until;
    }
    return stage_advance(stage, milliseconds);
}
