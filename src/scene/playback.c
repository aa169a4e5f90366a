/* Playing animations. */
#include "base/diagnostic.h"
#include "scene/scene.h"

#include <stdio.h>
#include <string.h>

/* For a value that is small enough to have a fraction. Unlike round, it is no call. */
static double nearest(double value) {
    return fabs(value) < 1e15 ? (double)(int64_t)(value + copysign(0.5, value)) : value;
}

/* From 0 up to, but short of, the period. */
static double wrap(double value, double period) {
    if (!(period > 0))
        return 0;
    double rounds = value / period;
    return value -
           (rounds >= 0 && rounds < 1e15 ? (double)(int64_t)rounds : floor(rounds)) * period;
}

/* A speed is only a float, and must not leave a step or a flash a whole frame late. The allowance
 * has a cap, or it would swallow the fractions as the hours pass. */
static double snap(double start, double run) {
    if (fabs(run - nearest(run)) < fmin(4 * FLT_EPSILON * fabs(run), 1e-3))
        run = nearest(run);
    return fabs(start + run - nearest(start + run)) < 1e-4 ? nearest(start + run) : start + run;
}

float playback_frame(const struct playback *playback, uint64_t time) {
    const struct animation *animation = playback->animation;
    if (!animation)
        return 0;
    if (playback->mode == W3DR_PLAY_MANUAL || time == playback->start_time)
        return playback->start_frame;
    /* A loop's last frame stands for its first. */
    double last = animation->frame_count - 1;
    double run = (double)(time - playback->start_time) / 1000 * animation->frames_per_second *
                 (playback->speed == 1 ? 1 : as_written(playback->speed));
    run = playback->mode >= W3DR_PLAY_LOOP_BACKWARDS ? -run : run;
    double frame = playback->start_frame + run;
    if (fabs(run - nearest(run)) < 1e-3 || fabs(frame - nearest(frame)) < 1e-3)
        frame = snap(playback->start_frame, run);
    switch (playback->mode) {
    case W3DR_PLAY_PING_PONG:
        return (float)(last - fabs(wrap(frame, 2 * last) - last));
    case W3DR_PLAY_ONCE:
    case W3DR_PLAY_ONCE_BACKWARDS:
        return (float)fmin(fmax(frame, 0), last);
    default:
        return (float)wrap(frame, last);
    }
}

static w3dr_result find_for(w3dr_scene *scene, const struct model *model, const char *name,
                            const struct animation **animation) {
    char full[FILE_PATH_SIZE];
    bool is_short = !strchr(name, '.');
    snprintf(full, sizeof full, "%s%s%s", is_short ? model->hierarchy : "", is_short ? "." : "",
             name);
    w3dr_result result = animation_find(scene->assets, NULL, full, animation);
    if (result == W3DR_ERROR_NOT_FOUND && !assets_note_missing(scene->assets, "animations", full))
        report(scene->host, DIAGNOSTIC_MISSING_ANIMATION, NOWHERE,
               "the animation '%s' is in no file of the asset path", full);
    return result;
}

static w3dr_result start(w3dr_scene *scene, uint32_t object, const w3dr_animation_desc *desc,
                         struct playback *playback) {
    *playback = (struct playback){0};
    if (!desc)
        return W3DR_OK;
    TRY(CHECK_RESERVED(scene->host, desc));
    if (!desc->name || !isfinite(desc->frame) || !isfinite(desc->speed) ||
        (unsigned)desc->mode > W3DR_PLAY_ONCE_BACKWARDS)
        return bad_argument(scene->host, "an animation needs a name, a mode and finite numbers");
    *playback = (struct playback){NULL,        scene->time,
                                  desc->frame, desc->speed != 0 ? desc->speed : 1,
                                  desc->mode,  desc->whole_frames};
    return find_for(scene, scene->objects.placements.items[object].model, desc->name,
                    &playback->animation);
}

w3dr_result w3dr_object_blend(w3dr_scene *scene, w3dr_object object,
                              const w3dr_animation_desc *first, const w3dr_animation_desc *second,
                              float weight) {
    TRY(object_check(scene, object));
    struct playback playbacks[2];
    TRY(start(scene, object.index, first, &playbacks[0]));
    TRY(start(scene, object.index, second, &playbacks[1]));
    object_set_playbacks(scene, object.index, playbacks, saturate(weight));
    return W3DR_OK;
}

w3dr_result w3dr_object_play(w3dr_scene *scene, w3dr_object object,
                             const w3dr_animation_desc *animation) {
    return w3dr_object_blend(scene, object, animation, NULL, 0);
}
