/* Targets, and the GPU's passes that draw to them. One stays open from step to step for as long as
 * it can, so that 2D over a scene costs no pass of its own. */
#ifndef RENDER_CANVAS_H
#define RENDER_CANVAS_H

#include "render/frame.h"

/* A texture to draw into, which follows the size that is asked of it. */
struct target {
    struct gpu_texture *texture;
    struct gpu_texture_desc desc;
    bool is_fresh; /* nothing has cleared it yet */
};

/* Of a canvas's size and format, and made only if wanted: for a copy of it, or for a mask. */
struct spares {
    struct target plain, multisampled;
};

/* NULL after failing the frame. */
struct gpu_texture *target_fit(struct gpu *gpu, struct target *target, enum gpu_format format,
                               uint32_t width, uint32_t height, uint32_t samples);

/* Begins a pass of the GPU's on a step's target, with the frame's constants, and does its clear
 * within the viewport. */
void canvas_open(struct frame *frame, const char *name, const struct step *step,
                 struct gpu_viewport viewport, bool resolves);
/* The same, for a caller that is about to overwrite all colour and depth in `covered`. */
void canvas_open_around(struct frame *frame, const char *name, const struct step *step,
                        struct gpu_viewport viewport, bool resolves, struct gpu_rectangle covered);
/* For a step that covers its whole target: opens that unless it is open, and does the clear. */
void canvas_continue(struct frame *frame, const struct step *step, bool resolves);
void canvas_close(struct frame *frame);
/* The last canvas's spare of that many samples, which is 1 or as many as it has. */
struct gpu_texture *canvas_spare(struct frame *frame, uint32_t samples);
void spares_free(struct gpu *gpu, const struct spares *spares);

#endif
