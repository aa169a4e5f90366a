/* Poses. A posture is the few numbers that say how a model stands: frames of up to two animations,
 * and the bones that are turned by hand. The pose, a transform for each pivot, is worked out from
 * it when it is wanted, and is never stored. shaders/pose.hlsl follows the same rule on the GPU. */
#ifndef RESOURCES_POSE_H
#define RESOURCES_POSE_H

#include "resources/animation.h"
#include "resources/model.h"

#include <w3dr/draw.h>

/* Zero is at rest. */
struct posture {
    const struct animation *animations[2]; /* NULL is the rest pose */
    struct frame_pair frames[2];
    float weight; /* of the second */
    uint32_t control_count;
    const w3dr_bone_control *controls; /* by rising bone */
};

static inline bool posture_blends(const struct posture *posture) {
    return posture->animations[1] || posture->weight > 0;
}

static inline bool posture_is_rest(const struct posture *posture) {
    return !posture->animations[0] && !posture->animations[1] && posture->control_count == 0;
}

/* Call it once the animations and the weight are set: a blend never rounds its frames. */
static inline void posture_set_frame(struct posture *posture, int which, float frame,
                                     bool whole_frames) {
    if (posture->animations[which])
        posture->frames[which] = animation_frames(posture->animations[which], frame,
                                                  whole_frames && !posture_blends(posture));
}

struct pose {
    const transform *pivots; /* in model space */
    const bool *hidden;      /* by bone; NULL if none is */
};

static inline bool pose_hides(struct pose pose, const struct part *part) {
    return pose.hidden && pose.hidden[part->bone];
}

static inline struct pivot_set all_pivots(const struct model *model) {
    return (struct pivot_set){NULL, model->pivot_count};
}

/* Room for one pose, which stays in the processor's cache from one model to the next. */
struct pose_buffer {
    ARRAY(transform) pivots;
    ARRAY(bool) hidden;
    ARRAY(float) reaches;
};

/* The calls below need room for their model. False when out of memory. */
bool pose_buffer_reserve(const struct host *host, struct pose_buffer *buffer,
                         const struct model *model);
void pose_buffer_free(const struct host *host, struct pose_buffer *buffer);

/* Only the wanted pivots are right in the result. The pose lasts until the buffer's next one. */
struct pose pose_of(struct pose_buffer *buffer, const struct model *model,
                    const struct posture *posture, struct pivot_set wanted);

/* How far from its origin a model can reach in any frame of two animations, however its bones turn.
 * It is slow, and the same for all that play them: keep it. */
struct reach {
    float drawn, solid; /* as a model's `bounds` and `solid_bounds` */
};

struct reach model_reach(struct pose_buffer *buffer, const struct model *model,
                         const struct animation *const animations[2]);

/* A sphere in model space that holds a posed model, from one of those two. */
static inline struct sphere sphere_of_reach(float reach, const w3dr_bone_control *controls,
                                            uint32_t control_count) {
    float growth = 1;
    for (uint32_t i = 0; i < control_count; i++) {
        reach += vec3_length(transform_origin(&controls[i].offset));
        growth *= max_float(transform_scale(&controls[i].offset), 1);
    }
    return (struct sphere){{0, 0, 0}, reach * growth};
}

#endif
