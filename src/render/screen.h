/* What redraws the picture so far: filters, and heat haze. Each takes one copy of its target. */
#ifndef RENDER_SCREEN_H
#define RENDER_SCREEN_H

#include "render/frame.h"

void screen_draw_filter(struct frame *frame, const struct step *step, bool resolves);
/* On the open canvas of the frame's pass, which it opens anew. */
void screen_draw_haze(struct frame *frame, struct gpu_viewport viewport, bool resolves);

#endif
