#include "render/renderer.h"

static void drop_copies(struct gpu *gpu, struct cached_texture *cached) {
    for (size_t look = 0; look < COUNT_OF(cached->copies); look++)
        for (int variant = 0; variant < TEXTURE_VARIANTS; variant++)
            gpu_texture_destroy(gpu, cached->copies[look][variant]);
    *cached = (struct cached_texture){0};
}

void texture_cache_free(const struct host *host, struct gpu *gpu, struct texture_cache *cache) {
    for (uint32_t i = 0; i < cache->by_index.count; i++)
        drop_copies(gpu, &cache->by_index.items[i]);
    array_free(host, &cache->by_index);
}

static struct gpu_texture *upload(struct frame *frame, const struct texture *texture,
                                  enum texture_variant variant) {
    static const enum gpu_format formats[] = {[IMAGE_RGBA8] = GPU_FORMAT_RGBA8,
                                              [IMAGE_BC1] = GPU_FORMAT_BC1,
                                              [IMAGE_BC2] = GPU_FORMAT_BC2,
                                              [IMAGE_BC3] = GPU_FORMAT_BC3};
    struct image image;
    if (!frame_check(frame, texture_build_levels(frame->host, texture, variant, frame->desc.look,
                                                 &image) == W3DR_OK))
        return NULL;
    struct gpu_texture_desc desc = {formats[image.format], image.width, image.height, image.levels,
                                    .data = image.bytes};
    struct gpu_texture *copy = gpu_texture_create(frame->gpu, &desc);
    image_free(frame->host, &image);
    return copy;
}

struct gpu_texture *frame_texture(struct frame *frame, const struct texture *texture,
                                  enum texture_variant variant) {
    struct texture_cache *cache = &frame->renderer->textures;
    if (!texture ||
        (texture->index >= cache->by_index.count &&
         !frame_check(frame, array_resize(frame->host, &cache->by_index, texture->index + 1))))
        return NULL;
    struct cached_texture *cached = &cache->by_index.items[texture->index];
    if (cached->serial != texture->serial) {
        drop_copies(frame->gpu, cached);
        cached->serial = texture->serial;
    }
    struct gpu_texture **copy = &cached->copies[frame->desc.look][variant];
    if (!*copy)
        *copy = upload(frame, texture, variant);
    return *copy;
}

struct gpu_sampler frame_sampler(const struct frame *frame, const struct texture *texture) {
    static const uint8_t filters[] = {[W3DR_FILTER_BILINEAR] = GPU_FILTER_BILINEAR,
                                      [W3DR_FILTER_TRILINEAR] = GPU_FILTER_TRILINEAR,
                                      [W3DR_FILTER_ANISOTROPIC] = GPU_FILTER_ANISOTROPIC};
    return (struct gpu_sampler){filters[frame->desc.filter], texture && texture->clamp_u,
                                texture && texture->clamp_v};
}
