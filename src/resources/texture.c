#include "resources/texture.h"

#include <assert.h>
#include <string.h>

static void clean_up(struct resource *resource) {
    image_free(resource->owner->host, &((struct texture *)resource)->image);
}

w3dr_rectangle texture_area_in_level(const struct texture *texture, w3dr_rectangle area,
                                     uint32_t level) {
    int32_t last_x = (int32_t)MAX(texture->image.width >> level, 1) - 1;
    int32_t last_y = (int32_t)MAX(texture->image.height >> level, 1) - 1;
    int32_t x = MIN(area.x >> level, last_x);
    int32_t y = MIN(area.y >> level, last_y);
    return (w3dr_rectangle){x, y, MIN((area.x + area.width - 1) >> level, last_x) - x + 1,
                            MIN((area.y + area.height - 1) >> level, last_y) - y + 1};
}

static void write_texels(struct texture *texture, w3dr_rectangle area, const uint8_t *rgba) {
    const struct image *image = &texture->image;
    size_t row = (size_t)area.width * 4;
    for (size_t y = 0; y < (size_t)area.height; y++)
        memcpy(image->bytes + (((size_t)area.y + y) * image->width + (size_t)area.x) * 4,
               rgba + y * row, row);
    for (uint32_t level = 1; level < image->levels; level++)
        image_reduce(image, level, texture_area_in_level(texture, area, level), false);
}

/* Replaces the image by one that can be edited, and does not free the old one. */
static bool start_editing(struct texture *texture, const uint8_t *rgba) {
    struct image image = texture->image;
    image.format = IMAGE_RGBA8;
    image.levels = image_full_levels(image.width, image.height);
    image.bytes =
        memory_allocate(texture->resource.owner->host, image_level_offset(&image, image.levels), 1);
    if (!image.bytes)
        return false;
    texture->image = image;
    texture->is_editable = true;
    if (rgba)
        write_texels(texture, (w3dr_rectangle){0, 0, (int32_t)image.width, (int32_t)image.height},
                     rgba);
    return true;
}

struct texture *texture_create(struct resources *resources, const w3dr_texture_desc *desc) {
    struct texture *texture =
        resource_create(resources, RESOURCE_TEXTURE, sizeof *texture, clean_up);
    if (!texture)
        return NULL;
    texture->name = "";
    texture->is_target = desc->is_target;
    texture->sampling = desc->sampling;
    texture->image = (struct image){.container = IMAGE_FROM_OTHER,
                                    .width = desc->width,
                                    .height = desc->height,
                                    .levels = 1,
                                    .has_alpha = true};
    if (desc->is_target || start_editing(texture, desc->rgba))
        return texture;
    resource_drop(texture);
    return NULL;
}

struct texture *texture_of_image(struct resources *resources, struct image *image) {
    struct texture *texture =
        resource_create(resources, RESOURCE_TEXTURE, sizeof *texture, clean_up);
    if (!texture) {
        image_free(resources->host, image);
        return NULL;
    }
    texture->name = "";
    texture->image = *image;
    return texture;
}

/* A file's texels may be compressed, or be the stand-in that all share. */
static w3dr_result make_editable(struct texture *texture) {
    struct resources *resources = texture->resource.owner;
    struct image old = texture->image;
    struct image decoded;
    TRY(image_decode(resources->host, &old, &decoded));
    bool started = start_editing(texture, decoded.bytes);
    image_free(resources->host, &decoded);
    if (!started)
        return W3DR_ERROR_MEMORY;
    if (!texture->missing)
        image_free(resources->host, &old);
    texture->missing = false;
    texture->resource.serial = next_serial(resources);
    return W3DR_OK;
}

static w3dr_rectangle around_both(w3dr_rectangle a, w3dr_rectangle b) {
    int32_t x = MIN(a.x, b.x);
    int32_t y = MIN(a.y, b.y);
    return (w3dr_rectangle){x, y, MAX(a.x + a.width, b.x + b.width) - x,
                            MAX(a.y + a.height, b.y + b.height) - y};
}

w3dr_result texture_edit(struct texture *texture, w3dr_rectangle area, const uint8_t *rgba) {
    assert(!texture->is_target && area.x >= 0 && area.y >= 0);
    if (!texture->is_editable)
        TRY(make_editable(texture));
    write_texels(texture, area, rgba);

    struct resources *resources = texture->resource.owner;
    struct texture_edits *edits = &texture->edits;
    if (edits->count > 0 && edits->frame == resources->frames_ended)
        edits->area = around_both(edits->area, area);
    else
        *edits = (struct texture_edits){edits->count, edits->count, resources->frames_ended, area};
    edits->count++;
    resources->textures_edited++;
    return W3DR_OK;
}

w3dr_result texture_read(const struct texture *texture, uint8_t *rgba) {
    const struct host *host = texture->resource.owner->host;
    struct image decoded;
    TRY(image_decode(host, &texture->image, &decoded));
    memcpy(rgba, decoded.bytes, image_level_size(&decoded, 0));
    image_free(host, &decoded);
    return W3DR_OK;
}
