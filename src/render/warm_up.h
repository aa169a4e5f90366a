/* Making ahead all that a thing needs of the GPU: its copies, and a pipeline for each way in which
 * a frame could come to draw it. It runs between frames, with a frame that has only settings.
 *
 * Each file that has programs of its own names them in a function beside them. */
#ifndef RENDER_WARM_UP_H
#define RENDER_WARM_UP_H

#include "render/frame.h"

/* It points into itself. */
struct warm_up {
    struct frame frame;
    struct pass pass;
};

struct frame *warm_up_begin(struct warm_up *warm_up, struct renderer *renderer,
                            const struct list_settings *settings);
/* Gives the first failure. */
w3dr_result warm_up_end(struct frame *frame);

/* What any unit or effect may bring: poses, dazzles, haze, marks and the usual blends. */
void warm_up_common(struct frame *frame);
void warm_up_model(struct frame *frame, const struct model *model);
void flat_warm_up(struct frame *frame, const struct flat_material *material);

/* For the functions below. */

struct gpu_targets view_targets(const struct frame *frame);
/* For the view alone; and for the view and the mirror. */
void warm_up_in_view(struct frame *frame, const struct gpu_program *program,
                     struct gpu_state state);
void warm_up_in_world(struct frame *frame, const struct gpu_program *program,
                      struct gpu_state state);

void mixes_warm_up(struct frame *frame, struct gpu_state state);
void poses_warm_up(struct frame *frame);
void culling_warm_up(struct frame *frame);
void dazzles_warm_up(struct frame *frame);
void afterglows_warm_up(struct frame *frame);
void markers_warm_up(struct frame *frame);
void screen_warm_up(struct frame *frame);
void decals_warm_up(struct frame *frame);
void strips_warm_up(struct frame *frame);

#endif
