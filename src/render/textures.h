/* The GPU's copies of the assets' textures. frame.h has the calls that find them. */
#ifndef RENDER_TEXTURES_H
#define RENDER_TEXTURES_H

#include "render/frame.h"

struct cached_texture {
    uint64_t serial;
    struct gpu_texture *copies[2][TEXTURE_VARIANTS]; /* by look */
};

struct texture_cache {
    ARRAY(struct cached_texture) by_index;
};

/* Leaves it empty and usable. */
void texture_cache_free(const struct host *host, struct gpu *gpu, struct texture_cache *cache);

#endif
