/* Flat triangles over the finished picture, and the images that they show. */
#ifndef RENDER_OVERLAY_H
#define RENDER_OVERLAY_H

#include "render/frame.h"

struct images {
    struct handles handles;
    ARRAY(struct gpu_texture *) textures;
};

struct overlay {
    ARRAY(w3dr_overlay_vertex) vertices;
    ARRAY(w3dr_overlay_desc) batches; /* their own `vertices` are gone */
    struct gpu_buffer *stream;
};

void overlay_draw(struct frame *frame);
void overlay_clear(struct overlay *overlay);
void overlay_free(const struct host *host, struct gpu *gpu, struct overlay *overlay);
void images_free(const struct host *host, struct gpu *gpu, struct images *images);

#endif
