#include "render/renderer.h"
#include "shader_code.h"

#include <string.h>

enum {
    MOST_SPANS_A_CLIP = 1 << 16,
    MOST_SPANS = 1 << 19,
    MOST_BONES_A_CLIP = 2048,
    MOST_JOBS = UINT16_MAX
};

static void drop_buffers(struct gpu *gpu, struct clips *clips) {
    gpu_buffer_destroy(gpu, clips->bone_buffer);
    gpu_buffer_destroy(gpu, clips->span_buffer);
    clips->bone_buffer = clips->span_buffer = NULL;
}

void clips_free(const struct host *host, struct gpu *gpu, struct clips *clips) {
    drop_buffers(gpu, clips);
    gpu_buffer_destroy(gpu, clips->job_stream);
    gpu_buffer_destroy(gpu, clips->palette);
    array_free(host, &clips->list);
    array_free(host, &clips->bones);
    array_free(host, &clips->spans);
    array_free(host, &clips->jobs);
    *clips = (struct clips){.round = clips->round + 1};
}

void clips_begin_frame(struct frame *frame) {
    struct clips *clips = &frame->renderer->clips;
    if (clips->model_revision != frame->scene->assets->model_revision)
        clips_free(frame->host, frame->gpu, clips);
    clips->model_revision = frame->scene->assets->model_revision;
    clips->jobs.count = clips->entry_count = 0;
}

static bool has_track(const struct model *model, const struct animation *animation,
                      uint32_t pivot) {
    return pivot < MIN(model->bone_count, animation->track_count) &&
           (animation->tracks[pivot].moves ||
            animation->tracks[pivot].channels[W3D_CHANNEL_VISIBILITY]);
}

static void bake_bones(const struct model *model, const struct gpu_model *drawn,
                       const struct animation *animation, struct clip_bone *bones) {
    struct clip_bone *pivots = bones + drawn->entry_count;
    for (uint32_t i = 0, track = 0; i < model->pivot_count; i++) {
        memcpy(pivots[i].rest, &model->pivots[i].rest, sizeof pivots[i].rest);
        pivots[i].parent = i > 0 ? drawn->entry_count + model->pivots[i].parent : NO_TRACK;
        pivots[i].track = has_track(model, animation, i) ? track++ : NO_TRACK;
    }
    for (uint32_t i = 0; i < drawn->entry_count; i++)
        bones[i] =
            (struct clip_bone){.parent = drawn->entry_count + drawn->entries[i].pivot,
                               .track = pivots[model->parts[drawn->entries[i].part].bone].track};
}

/* With both ends of each span stored, steps and the wrap at the end need no rule of their own. */
static void bake_spans(const struct model *model, const struct animation *animation,
                       struct clip_span *span) {
    for (uint32_t frame = 0; frame <= animation->frame_count; frame++) {
        struct frame_pair start = animation_frames(animation, (float)frame, false);
        struct frame_pair end = {start.first, start.second, 1};
        for (uint32_t i = 0; i < model->bone_count; i++) {
            if (!has_track(model, animation, i))
                continue;
            struct motion from = animation_motion(animation, i, start);
            struct motion to = animation_motion(animation, i, end);
            *span++ = (struct clip_span){from.translation,
                                         animation_shows(animation, i, start),
                                         from.rotation,
                                         to.translation,
                                         0,
                                         to.rotation};
        }
    }
}

static bool add_clip(struct frame *frame, const struct model *model, struct gpu_model *drawn,
                     const struct animation *animation) {
    struct clips *clips = &frame->renderer->clips;
    struct clip clip = {animation, drawn->first_clip.value, false, clips->bones.count,
                        clips->spans.count};
    for (uint32_t i = 0; i < model->bone_count; i++)
        clip.track_count += has_track(model, animation, i);
    /* One more span than is read, since no buffer may be empty. */
    uint64_t spans = (uint64_t)clip.track_count * (animation->frame_count + 1) + 1;
    uint32_t bones = drawn->entry_count + model->pivot_count;
    clip.fits = spans <= MOST_SPANS_A_CLIP && clip.first_span + spans <= MOST_SPANS &&
                bones <= MOST_BONES_A_CLIP && animation->frame_count < MOST_SPANS_A_CLIP / 8;
    if (clip.fits) {
        if (!array_resize(frame->host, &clips->bones, clip.first_bone + bones) ||
            !array_resize(frame->host, &clips->spans, clip.first_span + (size_t)spans))
            return false;
        bake_bones(model, drawn, animation, clips->bones.items + clip.first_bone);
        bake_spans(model, animation, clips->spans.items + clip.first_span);
        drop_buffers(frame->gpu, clips);
    }
    if (!array_push(frame->host, &clips->list, clip))
        return false;
    drawn->first_clip.value = clips->list.count;
    return true;
}

static const struct clip *find_clip(struct frame *frame, const struct model *model,
                                    struct gpu_model *drawn, const struct animation *animation) {
    const struct clips *clips = &frame->renderer->clips;
    if (drawn->first_clip.round != clips->round)
        drawn->first_clip = (struct stamped){clips->round};
    for (uint32_t i = drawn->first_clip.value; i > 0; i = clips->list.items[i - 1].next)
        if (clips->list.items[i - 1].animation == animation)
            return &clips->list.items[i - 1];
    return frame_check(frame, add_clip(frame, model, drawn, animation))
               ? &clips->list.items[clips->list.count - 1]
               : NULL;
}

bool clips_pose(struct frame *frame, struct gpu_model *model, uint32_t object,
                uint32_t *first_entry) {
    struct clips *clips = &frame->renderer->clips;
    const struct placement *placement = &frame->scene->objects.placements.items[object];
    const struct playback *playback = frame->scene->objects.details.items[object].playbacks;
    if ((placement->flags & (OBJECT_PLAYS_ONE | OBJECT_PARTS_SWITCHED)) != OBJECT_PLAYS_ONE ||
        model->pulled_indices || clips->jobs.count == MOST_JOBS)
        return false;
    const struct clip *clip = find_clip(frame, placement->model, model, playback->animation);
    if (!clip || !clip->fits)
        return false;
    struct frame_pair frames = animation_frames(
        playback->animation, playback_frame(playback, frame->scene->time), playback->whole_frames);
    struct pose_job job = {clip->first_bone, clip->first_span + frames.first * clip->track_count,
                           frames.weight, clips->entry_count, model->entry_count};
    if (!frame_check(frame, array_push(frame->host, &clips->jobs, job)))
        return false;
    *first_entry = clips->entry_count;
    clips->entry_count += model->entry_count;
    return true;
}

void clips_dispatch(struct frame *frame) {
    static const struct gpu_program program = {&shader_pose};
    struct clips *clips = &frame->renderer->clips;
    struct gpu *gpu = frame->gpu;
    if (clips->jobs.count == 0)
        return;
    if (!clips->bone_buffer)
        clips->bone_buffer = BUFFER_OF(gpu, GPU_BUFFER_STRUCTURED, clips->bones);
    if (!clips->span_buffer)
        clips->span_buffer = BUFFER_OF(gpu, GPU_BUFFER_STRUCTURED, clips->spans);
    frame_fit_writable(frame, &clips->palette, &clips->entry_capacity, clips->entry_count,
                       sizeof(struct palette_entry));
    FRAME_UPLOAD(frame, &clips->job_stream, &clips->jobs);
    gpu_dispatch(gpu, &(struct gpu_dispatch){"poses",
                                             &program,
                                             {.buffers = {[SLOT_POSE_JOBS] = clips->job_stream,
                                                          [SLOT_CLIP_BONES] = clips->bone_buffer,
                                                          [SLOT_CLIP_SPANS] = clips->span_buffer}},
                                             {clips->palette},
                                             clips->jobs.count});
}
