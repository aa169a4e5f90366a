/* Textures as plain texels, and the export's images, of which no two are equal. */
#include "export/layer.h"

/* As the mesh shader does it; see enum house_recolor. */
static w3dr_result recolor(const struct host *host, const struct texture *texture,
                           uint32_t house_color, uint8_t *rgba) {
    vec3 house = vec3_of_vec4(unpack_color(house_color));
    if (texture->house == HOUSE_HUE)
        house = vec3_scale(house, 1 / max_float(largest_channel(house), 1.0F / 255));
    const float losses[] = {1 - house.x, 1 - house.y, 1 - house.z, 0};
    struct image base;
    struct image mask;
    TRY(texture_build_levels(host, texture, TEXTURE_HOUSE_BASE, W3DR_LOOK_ENHANCED, &base));
    w3dr_result result =
        texture_build_levels(host, texture, TEXTURE_HOUSE_MASK, W3DR_LOOK_ENHANCED, &mask);
    if (result == W3DR_OK) {
        for (size_t i = 0, size = image_level_size(&base, 0); i < size; i++)
            rgba[i] = (uint8_t)max_float(
                (float)base.bytes[i] - (float)mask.bytes[i - i % 4] * losses[i % 4] + 0.5F, 0);
        image_free(host, &mask);
    }
    image_free(host, &base);
    return result;
}

static w3dr_result read_texels(struct exporter *exporter, const struct texture *texture,
                               uint32_t house_color, struct texels *texels) {
    *texels = (struct texels){texture ? texture->name : "", 1, 1, .mean = {1, 1, 1, 1}};
    if (!texture || texture->missing || texture->is_target)
        return W3DR_OK;
    texels->width = texture->image.width;
    texels->height = texture->image.height;
    size_t count = (size_t)texels->width * texels->height;
    TRY(exporter_allocate(exporter, &exporter->scratch, count, 4, &texels->rgba));
    TRY(house_color ? recolor(exporter->host, texture, house_color, texels->rgba)
                    : texture_read(texture, texels->rgba));
    uint64_t sums[4] = {0};
    for (size_t i = 0; i < count * 4; i++)
        sums[i % 4] += texels->rgba[i];
    float full = (float)count * 255;
    texels->mean = (vec4){(float)sums[0] / full, (float)sums[1] / full, (float)sums[2] / full,
                          (float)sums[3] / full};
    texels->has_alpha = sums[3] < (uint64_t)count * 255;
    return W3DR_OK;
}

w3dr_result texels_of(struct exporter *exporter, const struct texture *texture,
                      uint32_t house_color, const struct texels **texels) {
    if (!texture || texture->house == HOUSE_NONE)
        house_color = 0;
    const uint64_t key[] = {(uintptr_t)texture, house_color};
    struct texels *found = exporter_memo(exporter, 't', key, sizeof key, sizeof *found);
    *texels = found;
    if (!found)
        return W3DR_ERROR_MEMORY;
    return found->name ? W3DR_OK : read_texels(exporter, texture, house_color, found);
}

w3dr_result image_export(struct exporter *exporter, const char *name, uint32_t width,
                         uint32_t height, const uint8_t *rgba, int32_t *image) {
    size_t size = (size_t)width * height * 4;
    TRY(exporter_spend(exporter, size / 64));
    uint32_t *number = key_index_slot(exporter->host, &exporter->images_by_texels,
                                      key_with(key_with(width, height), hash_bytes(rgba, size)));
    if (!number)
        return W3DR_ERROR_MEMORY;
    const w3dr_export_image *old = *number ? &exporter->images.items[*number - 1] : NULL;
    if (!old || old->width != width || old->height != height ||
        memcmp(old->rgba, rgba, size) != 0) {
        uint8_t *copy;
        TRY(KEEP(exporter, copy, size));
        w3dr_export_image made = {ARENA_STRING(exporter->kept, name), width, height,
                                  memcpy(copy, rgba, size)};
        if (!made.name || !array_push(exporter->host, &exporter->images, made))
            return W3DR_ERROR_MEMORY;
        *number = exporter->images.count;
    }
    *image = (int32_t)*number - 1;
    return W3DR_OK;
}
