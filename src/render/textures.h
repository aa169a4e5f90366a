/* Textures on the GPU. */
#ifndef RENDER_TEXTURES_H
#define RENDER_TEXTURES_H

#include "render/canvas.h"
#include "render/copies.h"

struct texture_copy {
    struct copy copy;
    struct gpu_texture *images[2][TEXTURE_VARIANTS]; /* by look; each is made when first wanted */
    uint64_t edits;                                  /* that they have */
    struct target color, depth;                      /* of a target */
    struct spares spares;
};

/* NULL after failing the frame. */
struct texture_copy *texture_copy_of(struct frame *frame, const struct texture *texture);

/* For this frame's look. NULL, which reads as white, for NULL and for the target being drawn to. */
struct gpu_texture *frame_texture(struct frame *frame, const struct texture *texture,
                                  enum texture_variant variant);
/* The frame's filter, as the texture's own sampling changes it. `texture` may be NULL. */
struct gpu_sampler frame_sampler(const struct frame *frame, const struct texture *texture);

/* Before any pass. */
void textures_follow_edits(struct frame *frame);
/* Outside a frame. One that this renderer has not drawn to is transparent black. */
w3dr_result target_read(struct renderer *renderer, const struct texture *target, uint8_t *rgba);

#endif
