/* A texture: texels in memory, from which each renderer makes the levels that its GPU gets, or a
 * target, whose texels are on a GPU alone. */
#ifndef RESOURCES_TEXTURE_H
#define RESOURCES_TEXTURE_H

#include "base/image.h"
#include "resources/resource.h"

#include <w3dr/resources.h>

/* How a house colour K changes a texture. Both kinds are linear in K, so that one pair of images
 * serves every colour and filters correctly: rgb = base - mask * (1 - K). */
enum house_recolor {
    HOUSE_NONE,
    HOUSE_HUE,    /* ZHCA; K is first divided by its largest channel */
    HOUSE_PALETTE /* ZHCD */
};

/* Edits change texels and not the serial, so a GPU's copy is updated and not made again. A copy
 * that has seen `first` of them lacks only `area`; an older one takes all texels. */
struct texture_edits {
    uint64_t count, first;
    uint64_t frame; /* in which `area` was begun */
    w3dr_rectangle area;
};

struct texture {
    struct resource resource;
    const char *name; /* as first asked for; empty for one from memory */
    bool missing;     /* or unreadable; `image` is then a stand-in that it does not own */
    bool is_target;   /* `image` has no bytes */
    bool is_editable; /* `image` is RGBA8 with all its levels, which every look takes as they are */
    enum house_recolor house;
    w3dr_sampling sampling; /* as in the original, the last mesh that clamps decides for all */
    uint32_t max_levels;    /* in the classic look; 0 for all. The first mesh decides */
    bool has_user;
    struct image image; /* as in the file */
    uint64_t stamp;     /* of that file; 0 without one */
    struct texture_edits edits;
};

static inline bool texture_is_reduced(const struct texture *texture) {
    return texture->resource.owner->dropped_levels > 0 && *texture->name && !texture->is_editable &&
           !texture->sampling.no_mipmaps;
}

/* The caller holds it. `desc` is sound. NULL when out of memory. */
struct texture *texture_create(struct resources *resources, const w3dr_texture_desc *desc);
/* The same. It takes the image over, and frees it if it fails. */
struct texture *texture_of_image(struct resources *resources, struct image *image);
/* `area` lies within it. */
w3dr_result texture_edit(struct texture *texture, w3dr_rectangle area, const uint8_t *rgba);

/* The largest level as RGBA8. Not for a target. */
w3dr_result texture_read(const struct texture *texture, uint8_t *rgba);

/* The texels of a level that a rectangle of the largest one bears on. */
w3dr_rectangle texture_area_in_level(const struct texture *texture, w3dr_rectangle area,
                                     uint32_t level);
/* Makes a rectangle of a level of an RGBA8 image from the level above. `darkens` drops two bits of
 * each parent first, as the original does. */
void image_reduce(const struct image *image, uint32_t level, w3dr_rectangle area, bool darkens);

enum texture_variant {
    TEXTURE_PLAIN,
    TEXTURE_HOUSE_BASE,
    TEXTURE_HOUSE_MASK, /* in the red channel */
    TEXTURE_BUMP,       /* slopes: du and dv are (red and green as bytes - 128) / 127 */
    TEXTURE_VARIANTS
};

/* Makes the levels that the GPU gets: the original's own in the classic look, and a full chain in
 * the enhanced one. Compressed stays compressed where it can. The caller frees them. */
w3dr_result texture_build_levels(const struct host *host, const struct texture *texture,
                                 enum texture_variant variant, w3dr_look look, struct image *image);

#endif
