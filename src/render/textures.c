#include "render/renderer.h"

#include <string.h>

static void drop_images(struct gpu *gpu, struct texture_copy *copy,
                        const struct gpu_texture *kept) {
    for (size_t look = 0; look < COUNT_OF(copy->images); look++)
        for (int variant = 0; variant < TEXTURE_VARIANTS; variant++)
            if (copy->images[look][variant] != kept) {
                gpu_texture_destroy(gpu, copy->images[look][variant]);
                copy->images[look][variant] = NULL;
            }
}

static void release(struct renderer *renderer, struct copy *copy) {
    struct texture_copy *own = (struct texture_copy *)copy;
    drop_images(renderer->gpu, own, NULL);
    gpu_texture_destroy(renderer->gpu, own->color.texture);
    gpu_texture_destroy(renderer->gpu, own->depth.texture);
    spares_free(renderer->gpu, &own->spares);
}

struct texture_copy *texture_copy_of(struct frame *frame, const struct texture *texture) {
    struct texture_copy *copy = copy_find(&frame->renderer->copies, texture);
    if (!copy && (copy = copy_create(frame, texture, sizeof *copy, release)))
        copy->edits = texture->edits.count;
    return copy;
}

static struct gpu_texture *create(struct gpu *gpu, const struct image *image) {
    static const enum gpu_format formats[] = {[IMAGE_RGBA8] = GPU_FORMAT_RGBA8,
                                              [IMAGE_BC1] = GPU_FORMAT_BC1,
                                              [IMAGE_BC2] = GPU_FORMAT_BC2,
                                              [IMAGE_BC3] = GPU_FORMAT_BC3};
    return gpu_texture_create(gpu, &(struct gpu_texture_desc){formats[image->format], image->width,
                                                              image->height, image->levels,
                                                              .data = image->bytes});
}

static struct gpu_texture *build(struct frame *frame, const struct texture *texture,
                                 enum texture_variant variant) {
    struct image image;
    if (!frame_check(frame, texture_build_levels(frame->host, texture, variant,
                                                 frame->settings.look, &image) == W3DR_OK))
        return NULL;
    struct gpu_texture *built = create(frame->gpu, &image);
    image_free(frame->host, &image);
    return built;
}

struct gpu_texture *frame_texture(struct frame *frame, const struct texture *texture,
                                  enum texture_variant variant) {
    bool is_drawn_to = frame->canvas.is_open && frame->canvas.target == texture;
    struct texture_copy *copy = texture && !is_drawn_to ? texture_copy_of(frame, texture) : NULL;
    if (!copy)
        return NULL;
    if (texture->is_target)
        return target_fit(frame->gpu, &copy->color, GPU_FORMAT_RGBA8, texture->image.width,
                          texture->image.height, 1);
    bool is_as_stored = texture->is_editable && variant == TEXTURE_PLAIN;
    struct gpu_texture **image = &copy->images[is_as_stored ? 0 : frame->settings.look][variant];
    if (!*image)
        *image =
            is_as_stored ? create(frame->gpu, &texture->image) : build(frame, texture, variant);
    return *image;
}

struct gpu_sampler frame_sampler(const struct frame *frame, const struct texture *texture) {
    static const uint8_t filters[] = {[W3DR_FILTER_BILINEAR] = GPU_FILTER_BILINEAR,
                                      [W3DR_FILTER_TRILINEAR] = GPU_FILTER_TRILINEAR,
                                      [W3DR_FILTER_ANISOTROPIC] = GPU_FILTER_ANISOTROPIC};
    w3dr_sampling sampling = texture ? texture->sampling : (w3dr_sampling){0};
    uint8_t filter = sampling.nearest ? GPU_FILTER_NEAREST : filters[frame->settings.filter];
    if (sampling.no_mipmaps)
        filter = sampling.nearest ? GPU_FILTER_TOP_NEAREST : GPU_FILTER_TOP_LEVEL;
    return (struct gpu_sampler){filter, sampling.clamp_u, sampling.clamp_v};
}

static void apply_edits(struct gpu *gpu, const struct texture *texture, struct texture_copy *copy) {
    const struct image *image = &texture->image;
    struct gpu_texture *plain = copy->images[0][TEXTURE_PLAIN];
    w3dr_rectangle edited =
        copy->edits >= texture->edits.first
            ? texture->edits.area
            : (w3dr_rectangle){0, 0, (int32_t)image->width, (int32_t)image->height};
    drop_images(gpu, copy, plain);
    for (uint32_t level = 0; plain && level < image->levels; level++) {
        w3dr_rectangle area = texture_area_in_level(texture, edited, level);
        size_t pitch = (size_t)MAX(image->width >> level, 1) * 4;
        gpu_texture_update(gpu, plain, level, gpu_rectangle_of(area),
                           image->bytes + image_level_offset(image, level) +
                               (size_t)area.y * pitch + (size_t)area.x * 4,
                           pitch);
    }
    copy->edits = texture->edits.count;
}

void textures_follow_edits(struct frame *frame) {
    struct renderer *renderer = frame->renderer;
    if (renderer->textures_edited == renderer->resources->textures_edited)
        return;
    for (uint32_t slot = 0; slot < renderer->copies.by_slot.count; slot++) {
        const struct texture *texture =
            resource_in_slot(renderer->resources, slot, RESOURCE_TEXTURE);
        struct texture_copy *copy = texture ? copy_find(&renderer->copies, texture) : NULL;
        if (copy && copy->edits != texture->edits.count)
            apply_edits(frame->gpu, texture, copy);
    }
    renderer->textures_edited = renderer->resources->textures_edited;
}

w3dr_result target_read(struct renderer *renderer, const struct texture *target, uint8_t *rgba) {
    const struct texture_copy *copy = copy_find(&renderer->copies, target);
    if (copy && copy->color.texture)
        return gpu_texture_read(renderer->gpu, copy->color.texture, rgba);
    memset(rgba, 0, (size_t)target->image.width * target->image.height * 4);
    return W3DR_OK;
}
