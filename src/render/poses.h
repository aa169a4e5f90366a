/* Poses on the GPU. A compute shader gives every instance that is seen a palette: a transform into
 * the world for each of its model's entries. So an instance costs the CPU only its posture, however
 * many bones it has, and a vertex costs the GPU one matrix.
 *
 * The shader reads a rig for each model and a clip for each animation, which is laid out frame by
 * frame. What is too large for that is posed on the CPU, and only placed by the shader. */
#ifndef RENDER_POSES_H
#define RENDER_POSES_H

#include "pose_constants.h"
#include "render/gpu_model.h"
#include "render/pool.h"

struct poses {
    struct pool rigs, clips;
    struct pose_buffer on_cpu;

    /* Of one pass. */
    ARRAY(struct planned_job) jobs;
    ARRAY(struct gpu_posture) postures;
    ARRAY(struct bone_offset) offsets;
    uint32_t entry_count, entry_capacity;
    struct gpu_buffer *job_stream, *posture_stream, *offset_stream, *hidden_stream, *palette;
};

void poses_begin_frame(struct frame *frame);
void poses_begin_pass(struct poses *poses);
/* Gives the instance's first entry in `palette`. False after failing the frame. */
bool poses_add(struct frame *frame, struct gpu_model *model, const struct instance *instance,
               uint32_t *first_entry);
void poses_dispatch(struct frame *frame);
void poses_free(const struct host *host, struct gpu *gpu, struct poses *poses);

#endif
