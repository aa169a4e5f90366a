/* From a stage to its pictures or its film. */
#include "cli/render_job.h"

#include "base/diagnostic.h"
#include "base/disk.h"
#include "base/text.h"
#include "cli/film.h"
#include "cli/output.h"
#include "common/paint_marks.h"

#include <string.h>

enum { DEFAULT_FILM_SECONDS = 4 };

static w3dr_result prepare_view(struct job *job, const uint32_t size[2]) {
    if (size[0] == 0 || size[1] == 0)
        return report(job->batch->host, DIAGNOSTIC_DAMAGED, NOWHERE,
                      "a picture's size is at least 1x1");
    TRY(CHECK_LIMIT(job->batch->host, NOWHERE, "pixels a side", MAX(size[0], size[1]),
                    picture_side));
    if (!job->renderer && job->batch->is_rehearsal)
        TRY(w3dr_renderer_create(job->batch->workspace->assets,
                                 &(w3dr_renderer_desc){.backend = W3DR_BACKEND_NULL},
                                 &job->renderer));
    if (!job->renderer)
        TRY(workspace_create_renderer(job->batch->workspace, NULL, &job->renderer));
    return job->view
               ? w3dr_view_resize(job->view, size[0], size[1])
               : w3dr_view_create(job->renderer, &(w3dr_view_desc){size[0], size[1]}, &job->view);
}

/* A film of a lone model plays its own animation, and lasts as long as one round of it. One of
 * effects that end runs from their start to their end. */
static uint32_t plan_film(const struct job *job, struct stage *stage) {
    const struct render_options *options = &job->options;
    struct object_entry *first = stage->file.objects.count > 0 ? stage->file.objects.items : NULL;
    if (first && !first->animation)
        first->animation = stage->own_animation;
    w3dr_animation_info info = {0};
    if (first && first->animation && !options->turntable)
        w3dr_assets_animation_info(job->batch->workspace->assets, first->animation, &info);
    float seconds = info.frame_count > 1 && info.frames_per_second > 0
                        ? (float)(info.frame_count - 1) / info.frames_per_second
                        : DEFAULT_FILM_SECONDS;
    bool is_effect = stage->file.is_lone && !first;
    if ((stage->effects.end_ms || is_effect) && stage->chose_time && options->frames != 1) {
        stage->file.time_ms = 0;
        seconds = (float)(stage->effects.end_ms ? stage->effects.end_ms : ENDLESS_FILM_MS) / 1000;
    }
    return options->frames
               ? options->frames
               : (uint32_t)clamp(roundf(seconds * (float)options->rate), 1, MOST_FRAMES);
}

static w3dr_result note_references(struct job *job, struct output_set set) {
    char path[PATH_SIZE];
    for (uint32_t frame = 0; job->options.reference && frame < set.frames; frame++) {
        TRY(expand_path(job->batch->host, job->options.reference, set.name, frame, path));
        overwrite_guard_add(job->batch->guard, path);
    }
    return W3DR_OK;
}

/* With no game a map's old preview is read for its colours, but to renew it is what --preview is
 * for. The paths have no links left in them, so no other file can pass for it. */
static bool is_old_preview(const char *output) {
    char path[DISK_PATH_SIZE];
    if (!disk_full_path(output, path) || !name_ends_with(path, ".tga"))
        return false;
    text_copy(path + strlen(path) - 3, sizeof "map", "map");
    return disk_status(path).kind == DISK_FILE;
}

/* With no output, a picture of the differences goes beside the reference. */
static w3dr_result checked_path(const struct job *job, const char *name, uint32_t frame,
                                char path[PATH_SIZE]) {
    const struct render_options *options = &job->options;
    if (options->is_thumbnail) /* the file manager's name is no pattern */
        text_copy(path, PATH_SIZE, options->output);
    else
        TRY(expand_path(job->batch->host, options->output ? options->output : options->reference,
                        name, frame, path));
    if (options->output)
        TRY(options->is_preview && !options->reference && is_old_preview(path)
                ? disk_check_writable(job->batch->host, path)
                : overwrite_guard_check(job->batch->guard, path));
    if (!options->reference)
        return W3DR_OK;
    char difference[DIFFERENCE_PATH_SIZE];
    difference_path(path, difference);
    return overwrite_guard_check(job->batch->guard, difference);
}

static w3dr_result check_outputs(const struct batch *batch, struct output_set set) {
    const struct job *job = batch->state;
    char path[PATH_SIZE];
    for (uint32_t frame = 0; frame < (job->options.is_film ? 1 : set.frames); frame++)
        TRY(checked_path(job, set.name, frame, path));
    return W3DR_OK;
}

static w3dr_result save_still(struct job *job, const char *name, uint32_t frame,
                              w3dr_result *verdict) {
    const struct render_options *options = &job->options;
    char path[PATH_SIZE];
    char reference[PATH_SIZE];
    TRY(checked_path(job, name, frame, path)); /* a later frame may have loaded more */
    if (options->reference) {
        TRY(expand_path(job->batch->host, options->reference, name, frame, reference));
        w3dr_result compared =
            compare_with_reference(job->batch->host, &job->picture, reference, path);
        *verdict = *verdict == W3DR_OK ? compared : *verdict;
    }
    enum picture_format format = options->is_thumbnail ? PICTURE_PNG : picture_format_of(path);
    return options->output ? picture_write(job->batch->host, path, format, &job->picture) : W3DR_OK;
}

static w3dr_result draw_frame(struct job *job, struct stage *stage) {
    w3dr_frame_desc frame = stage->frame;
    if (job->options.moves)
        frame.camera = w3dr_camera_shaken(stage->scene, &frame.camera);
    TRY(w3dr_view_draw(job->view, &frame));
    if (job->batch->is_rehearsal)
        return W3DR_OK;
    TRY(picture_read_view(job->batch->host, job->view, stage->file.size[0], stage->file.size[1],
                          &job->picture));
    return job->options.has_marks ? paint_marks(stage->scene, &frame.camera, &job->picture)
                                  : W3DR_OK;
}

/* The null back end draws nothing, so its pictures tell nothing. */
static bool is_blank(const struct job *job, const struct stage *stage) {
    const char *backend = arguments_find(job->batch->workspace->arguments, "--backend");
    return !job->batch->is_rehearsal && !job->options.is_preview &&
           !(backend && name_equals(backend, "null")) && stage_is_blank(stage, &job->picture);
}

/* It is computed, so it needs no device. */
static w3dr_result paint_preview(struct job *job, const struct stage *stage) {
    const size_t side = W3DR_PREVIEW_SIDE;
    TRY(picture_resize(job->batch->host, W3DR_PREVIEW_SIDE, W3DR_PREVIEW_SIDE, &job->picture));
    return w3dr_map_paint_preview(stage->scene, job->picture.rgba, side * side * 4);
}

static w3dr_result draw_first_frame(struct job *job, struct stage *stage, uint32_t frames) {
    if ((job->options.is_preview || job->options.is_plan) && !stage->file.map)
        return report(job->batch->host, DIAGNOSTIC_WRONG_FORMAT, IN_FILE(stage->name),
                      "--preview and --playable need a map");
    if (job->options.is_preview)
        return paint_preview(job, stage);
    if (job->options.is_plan)
        TRY(stage_cut_to_playable(stage));
    const uint32_t *size = stage->file.size;
    float aspect = (float)size[0] / (float)MAX(size[1], 1);
    TRY(prepare_view(job, size));
    TRY(stage_settle(stage, job->view));
    if (frames > 1)
        TRY(stage_aim_for_film(stage, aspect, job->options.turntable));
    TRY(draw_frame(job, stage));
    if (!is_blank(job, stage))
        return W3DR_OK;
    TRY(stage_turn_to_front(stage, job->view, &job->picture));
    if (frames > 1)
        TRY(stage_aim_for_film(stage, aspect, job->options.turntable));
    return draw_frame(job, stage);
}

/* The first frame is drawn already. */
static w3dr_result write_frames(struct job *job, struct stage *stage, struct output_set set,
                                struct film *film) {
    uint32_t rate = job->options.rate;
    w3dr_result verdict = W3DR_OK;
    bool all_blank = true;
    for (uint32_t frame = 0; frame < set.frames; frame++) {
        if (system_interrupted())
            return W3DR_ERROR_IO;
        if (set.frames > 1)
            console_progress(job->batch->console, frame, set.frames, set.name);
        if (frame > 0) {
            TRY(stage_advance(stage, frame * 1000 / rate - (frame - 1) * 1000 / rate));
            if (job->options.turntable)
                TRY(stage_orbit(stage, 360 / (float)set.frames));
            TRY(draw_frame(job, stage));
        }
        all_blank = all_blank && is_blank(job, stage);
        if (film && !film_add(film, &job->picture))
            return W3DR_ERROR_IO;
        if (!film)
            TRY(save_still(job, set.name, frame, &verdict));
    }
    if (all_blank)
        TRY(stage_explain_blank(stage, job->view, &job->picture));
    return verdict;
}

static w3dr_result write_film(struct job *job, struct stage *stage, struct output_set set) {
    char path[PATH_SIZE];
    struct film film;
    TRY(checked_path(job, set.name, 0, path));
    TRY(film_start(job->batch->host, path, stage->file.size, job->options.rate, &film));
    w3dr_result drawn = write_frames(job, stage, set, &film);
    if (drawn == W3DR_OK)
        drawn = overwrite_guard_check(job->batch->guard, path);
    w3dr_result finished = film_finish(job->batch->host, &film, drawn == W3DR_OK);
    return drawn != W3DR_OK ? drawn : finished;
}

static w3dr_result draw_stage(struct batch *batch, struct stage *stage) {
    struct job *job = batch->state;
    job->batch = batch;
    struct output_set set = {.name = batch_claim(batch, stage),
                             .frames = job->options.moves ? plan_film(job, stage) : 1};
    if (!set.name)
        return W3DR_ERROR_MEMORY;
    TRY(note_references(job, set));
    if (batch->is_rehearsal) {
        TRY(batch_plan(batch, set));
        TRY(draw_first_frame(job, stage, job->options.has_one_scale ? set.frames : 1));
        job->farthest = max_float(stage->fitted_distance, job->farthest);
        return W3DR_OK;
    }
    if (job->options.has_one_scale && !(stage->file.camera.distance > 0))
        stage->file.camera.distance = job->farthest;
    TRY(draw_first_frame(job, stage, set.frames));
    TRY(check_outputs(batch, set));
    system_catch_interrupts();
    return job->options.is_film ? write_film(job, stage, set) : write_frames(job, stage, set, NULL);
}

static void close_device(struct batch *batch) {
    struct job *job = batch->state;
    w3dr_view_destroy(job->view);
    w3dr_renderer_destroy(job->renderer);
    memory_free(batch->host, job->picture.rgba);
    *job = (struct job){job->options, job->farthest};
}

const struct batch_task render_task = {"drawn",    true,          true,
                                       draw_stage, check_outputs, close_device};
