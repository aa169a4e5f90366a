/* Poses on the GPU. A clip is one animation of one model, laid out frame by frame for a compute
 * shader, so that an object which plays it costs the CPU only its frame number. Any other pose (a
 * blend, a turned bone, one that sorting must know) comes from scene/pose.c, which is the rule that
 * this follows. */
#ifndef RENDER_CLIPS_H
#define RENDER_CLIPS_H

#include "pose_constants.h"
#include "render/gpu_model.h"

struct clip {
    const struct animation *animation;
    uint32_t next; /* of the same model, counted from 1 */
    bool fits;     /* in the memory that clips may take */
    uint32_t first_bone, first_span, track_count;
};

struct clips {
    uint32_t model_revision;
    uint64_t round; /* rises when all are forgotten */
    ARRAY(struct clip) list;
    ARRAY(struct clip_bone) bones;
    ARRAY(struct clip_span) spans;
    struct gpu_buffer *bone_buffer, *span_buffer; /* NULL when a clip has been added */

    ARRAY(struct pose_job) jobs;
    uint32_t entry_count, entry_capacity;
    struct gpu_buffer *job_stream, *palette;
};

void clips_begin_frame(struct frame *frame);
/* Gives the object's first entry in `palette`. False if the CPU must pose it. */
bool clips_pose(struct frame *frame, struct gpu_model *model, uint32_t object,
                uint32_t *first_entry);
/* Before any pass. */
void clips_dispatch(struct frame *frame);
/* Leaves them empty and usable. */
void clips_free(const struct host *host, struct gpu *gpu, struct clips *clips);

#endif
