#include "render/renderer.h"
#include "shader_code.h"

#include <string.h>

static const struct gpu_program program = {&shader_pose};

/* A thread's work grows with the last two. */
enum {
    MOST_SPANS_A_CLIP = 1 << 16,
    MOST_SPANS = 1 << 20,
    MOST_GROUPS = UINT16_MAX,
    MOST_PIVOTS = 1024,
    MOST_CONTROLS = 32
};

_Static_assert(sizeof(transform) == sizeof(struct palette_entry), "a palette holds transforms");

struct clip {
    struct copy copy;
    struct stamped spans;
    uint32_t span_count;
};

/* A pose_job, whose transform stays in the list until it is written to the GPU's memory. */
struct planned_job {
    const transform *world;
    uint32_t first_bone, entry_count, first_entry, posture;
};

void poses_begin_frame(struct frame *frame) {
    struct poses *poses = &frame->renderer->poses;
    pool_begin_frame(&poses->rigs, sizeof(struct rig_bone));
    pool_begin_frame(&poses->clips, sizeof(struct clip_span));
    if (frame->list->instances.items.count > 0)
        FRAME_UPLOAD(frame, &poses->hidden_stream, &frame->list->instances.hidden_words);
}

void poses_begin_pass(struct poses *poses) {
    poses->jobs.count = poses->postures.count = poses->offsets.count = poses->entry_count = 0;
}

static bool add_rig(struct frame *frame, struct gpu_model *drawn) {
    const struct model *model = drawn->model;
    drawn->rig_size = drawn->entry_count + model->pivot_count;
    struct rig_bone *bone =
        pool_add(frame, &frame->renderer->poses.rigs, drawn->rig_size, &drawn->rig);
    if (!bone)
        return false;
    for (uint32_t i = 0; i < drawn->entry_count; i++, bone++) {
        struct palette_source source = drawn->entries[i];
        const struct part *part = &model->parts[source.part];
        *bone = (struct rig_bone){.parent = drawn->entry_count + source.pivot,
                                  .bone = part->bone,
                                  .part = source.part,
                                  .is_hidden_by_file = part_hidden_by_file(part)};
        memcpy(bone->rest, &model->rest_pose[source.pivot], sizeof bone->rest);
    }
    for (uint32_t i = 0; i < model->pivot_count; i++, bone++) {
        *bone = (struct rig_bone){.parent =
                                      i ? drawn->entry_count + model->pivots[i].parent : POSE_NONE,
                                  .bone = i < model->bone_count ? i : POSE_NONE};
        memcpy(bone->rest, &model->pivots[i].rest, sizeof bone->rest);
    }
    return true;
}

/* With both ends of each span stored, steps and the wrap at the end need no rule of their own. */
static void bake(const struct animation *animation, struct clip_span *span) {
    for (uint32_t frame = 0; frame <= animation->frame_count; frame++) {
        struct frame_pair start = animation_frames(animation, (float)frame, false);
        struct frame_pair end = {start.first, start.second, 1};
        for (uint32_t i = 0; i < animation->track_count; i++) {
            bool moves = animation_moves(animation, i);
            struct motion from = {.rotation = QUAT_IDENTITY};
            struct motion to = from;
            if (moves) {
                from = animation_motion(animation, i, start);
                to = animation_motion(animation, i, end);
            }
            *span++ = (struct clip_span){from.translation,
                                         animation_shows(animation, i, start),
                                         from.rotation,
                                         to.translation,
                                         moves,
                                         to.rotation};
        }
    }
}

static void release_clip(struct renderer *renderer, struct copy *copy) {
    const struct clip *clip = (const struct clip *)copy;
    pool_give_back(&renderer->poses.clips, clip->spans, clip->span_count);
}

/* NULL if it does not fit. */
static const struct clip *clip_of(struct frame *frame, const struct animation *animation) {
    struct pool *pool = &frame->renderer->poses.clips;
    struct clip *clip = copy_find(&frame->renderer->copies, animation);
    if (clip && pool_holds(pool, clip->spans))
        return clip;
    uint64_t count =
        (uint64_t)MAX(animation->track_count, 1) * ((uint64_t)animation->frame_count + 1);
    if (count > MOST_SPANS_A_CLIP || pool->count + count > MOST_SPANS ||
        (!clip && !(clip = copy_create(frame, animation, sizeof *clip, release_clip))))
        return NULL;
    clip->span_count = animation->track_count * (animation->frame_count + 1);
    struct clip_span *spans = pool_add(frame, pool, clip->span_count, &clip->spans);
    if (spans)
        bake(animation, spans);
    return spans ? clip : NULL;
}

static void add_offset(struct poses *poses, uint32_t bone, const transform *offset) {
    struct bone_offset *added = &poses->offsets.items[poses->offsets.count++];
    added->bone = bone;
    memcpy(added->rows, offset, sizeof added->rows);
}

static inline bool find_frame(struct frame *frame, const struct posture *posture, int which,
                              uint32_t *first_span, uint32_t *tracks) {
    const struct animation *animation = posture->animations[which];
    const struct clip *clip = animation ? clip_of(frame, animation) : NULL;
    if (clip) {
        *tracks = animation->track_count;
        *first_span = clip->spans.value + posture->frames[which].first * animation->track_count;
    }
    return clip || !animation;
}

/* False if the CPU must pose it. */
static bool describe(struct frame *frame, const struct model *model, const struct posture *posture,
                     struct gpu_posture *described) {
    struct poses *poses = &frame->renderer->poses;
    if (model->pivot_count > MOST_PIVOTS || posture->control_count > MOST_CONTROLS ||
        !FRAME_ROOM(frame, &poses->offsets, posture->control_count))
        return false;
    if (!find_frame(frame, posture, 0, &described->first_span, &described->first_tracks) ||
        !find_frame(frame, posture, 1, &described->second_span, &described->second_tracks))
        return false;
    described->first_weight = posture->frames[0].weight;
    described->second_weight = posture->frames[1].weight;
    described->blend = posture->weight;
    described->mode = posture_blends(posture) ? POSTURE_BLENDS : POSTURE_PLAYS;
    described->first_offset = poses->offsets.count;
    described->offset_count = posture->control_count;
    for (uint32_t i = 0; i < posture->control_count; i++)
        add_offset(poses, posture->controls[i].bone, &posture->controls[i].offset);
    return true;
}

static bool pose_on_cpu(struct frame *frame, const struct gpu_model *drawn,
                        const struct posture *posture, struct gpu_posture *described) {
    struct poses *poses = &frame->renderer->poses;
    const struct model *model = drawn->model;
    if (!frame_check(frame, pose_buffer_reserve(frame->host, &poses->on_cpu, model)) ||
        !FRAME_ROOM(frame, &poses->offsets, drawn->entry_count))
        return false;
    described->mode = POSTURE_GIVEN;
    described->first_offset = poses->offsets.count;
    struct pose pose = pose_of(&poses->on_cpu, model, posture, model->used_pivots);
    for (uint32_t i = 0; i < drawn->entry_count; i++) {
        struct palette_source source = drawn->entries[i];
        add_offset(poses, POSE_NONE,
                   pose_hides(pose, &model->parts[source.part]) ? &(transform){0}
                                                                : &pose.pivots[source.pivot]);
    }
    return true;
}

static bool add_posture(struct frame *frame, const struct gpu_model *drawn,
                        const struct instance *instance) {
    const struct instance_store *store = &frame->list->instances;
    const struct posture *posture = instance_posture(store, instance);
    struct poses *poses = &frame->renderer->poses;
    if (!FRAME_ROOM(frame, &poses->postures, 1))
        return false;
    struct gpu_posture *described = &poses->postures.items[poses->postures.count++];
    *described = (struct gpu_posture){.mode = POSTURE_AT_REST};
    described->hidden = store->postures.items[instance->posture - 1].hidden;
    return posture_is_rest(posture) || describe(frame, drawn->model, posture, described) ||
           pose_on_cpu(frame, drawn, posture, described);
}

bool poses_add(struct frame *frame, struct gpu_model *model, const struct instance *instance,
               uint32_t *first_entry) {
    struct poses *poses = &frame->renderer->poses;
    if ((!pool_holds(&poses->rigs, model->rig) && !add_rig(frame, model)) ||
        (instance->posture && !add_posture(frame, model, instance)) ||
        !frame_check(frame, poses->entry_count < UINT32_MAX / 2) ||
        !FRAME_ROOM(frame, &poses->jobs, 1))
        return false;
    struct planned_job *job = &poses->jobs.items[poses->jobs.count++];
    job->world = &instance->world;
    job->first_bone = model->rig.value;
    job->entry_count = model->entry_count;
    job->first_entry = *first_entry = poses->entry_count;
    job->posture = instance->posture ? poses->postures.count - 1 : POSE_NONE;
    poses->entry_count += model->entry_count;
    return true;
}

static void upload_jobs(struct frame *frame, struct poses *poses) {
    const struct planned_job *planned = poses->jobs.items;
    struct pose_job *job =
        frame_map(frame, &poses->job_stream, GPU_BUFFER_STRUCTURED, poses->jobs.count, sizeof *job);
    if (!job)
        return;
    for (const struct pose_job *end = job + poses->jobs.count; job < end; job++, planned++) {
        prefetch_beyond(job);
        prefetch_beyond(planned->world);
        memcpy(job->world, planned->world, sizeof job->world);
        job->first_bone = planned->first_bone;
        job->entry_count = planned->entry_count;
        job->first_entry = planned->first_entry;
        job->posture = planned->posture;
    }
    gpu_unmap(frame->gpu, poses->job_stream);
}

void poses_dispatch(struct frame *frame) {
    struct poses *poses = &frame->renderer->poses;
    pool_upload(frame, &poses->rigs);
    pool_upload(frame, &poses->clips);
    frame_fit_buffer(frame, &poses->palette, GPU_BUFFER_WRITABLE, &poses->entry_capacity,
                     poses->entry_count, sizeof(struct palette_entry));
    upload_jobs(frame, poses);
    FRAME_UPLOAD(frame, &poses->posture_stream, &poses->postures);
    FRAME_UPLOAD(frame, &poses->offset_stream, &poses->offsets);
    struct pose_constants constants = {poses->jobs.count, MIN(poses->jobs.count, MOST_GROUPS)};
    gpu_dispatch(frame->gpu,
                 &(struct gpu_dispatch){"poses",
                                        &program,
                                        {.buffers = {[SLOT_POSE_JOBS] = poses->job_stream,
                                                     [SLOT_POSTURES] = poses->posture_stream,
                                                     [SLOT_RIG_BONES] = poses->rigs.buffer,
                                                     [SLOT_CLIP_SPANS] = poses->clips.buffer,
                                                     [SLOT_BONE_OFFSETS] = poses->offset_stream,
                                                     [SLOT_HIDDEN_PARTS] = poses->hidden_stream},
                                         .constants = &constants,
                                         .constants_size = sizeof constants},
                                        {[SLOT_MADE_PALETTE] = poses->palette},
                                        constants.group_count});
}

void poses_free(const struct host *host, struct gpu *gpu, struct poses *poses) {
    struct gpu_buffer *buffers[] = {poses->job_stream, poses->posture_stream, poses->offset_stream,
                                    poses->hidden_stream, poses->palette};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        gpu_buffer_destroy(gpu, buffers[i]);
    pool_free(host, gpu, &poses->rigs);
    pool_free(host, gpu, &poses->clips);
    pose_buffer_free(host, &poses->on_cpu);
    array_free(host, &poses->jobs);
    array_free(host, &poses->postures);
    array_free(host, &poses->offsets);
}

void poses_warm_up(struct frame *frame) {
    gpu_prepare_dispatch(frame->gpu, &program);
}
