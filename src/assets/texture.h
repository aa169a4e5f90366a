/* Textures by name. A texture keeps its address until the assets are unloaded; a reload changes its
 * contents and its serial. */
#ifndef ASSETS_TEXTURE_H
#define ASSETS_TEXTURE_H

#include "assets/assets.h"
#include "formats/image.h"

#include <w3dr/renderer.h>

/* How a house colour K changes a texture. Both kinds are linear in K, so that one pair of images
 * serves every colour and filters correctly: rgb = base - mask * (1 - K). */
enum house_recolor {
    HOUSE_NONE,
    HOUSE_HUE,    /* ZHCA; K is first divided by its largest channel */
    HOUSE_PALETTE /* ZHCD */
};

struct texture {
    const char *name; /* as first asked for */
    uint32_t index;   /* counts the textures from 0, for caches */
    uint64_t serial;
    bool missing; /* or unreadable; `image` is then the game's magenta stand-in */
    enum house_recolor house;
    bool clamp_u, clamp_v; /* as in the original, the last mesh that says so decides for all */
    uint32_t max_levels;   /* 0 for all; the first mesh decides */
    bool has_user;
    struct image image; /* as in the file */
};

/* Finds x.dds or else x.tga for a name such as "x.tga" or "Art/Terrain/x.tga", and reports nothing
 * if neither exists. NULL only when out of memory. */
struct texture *texture_find(w3dr_assets *assets, const char *name);
/* The same, and reports a missing one once, as wanted by the file `wanted_by`. */
struct texture *texture_require(w3dr_assets *assets, const char *name, const char *wanted_by);
/* A texture that the library makes itself, found by a name that no file can have. `paint` gives the
 * texel, as by pack_color, at u and v from 0 to 1. */
struct texture *texture_generate(w3dr_assets *assets, const char *name, uint32_t side,
                                 uint32_t (*paint)(float u, float v));

/* Reports a file whose extension belies its contents. */
void texture_note_misnamed(const struct host *host, const struct file *file,
                           enum image_container container);

enum texture_variant {
    TEXTURE_PLAIN,
    TEXTURE_HOUSE_BASE,
    TEXTURE_HOUSE_MASK, /* in the red channel */
    TEXTURE_BUMP,       /* slopes: du and dv are (red and green as bytes - 128) / 127 */
    TEXTURE_VARIANTS
};

/* Makes the levels that the GPU gets: the original's own in the classic look, and a full chain in
 * the enhanced one. Compressed stays compressed where it can. The caller frees the image. */
w3dr_result texture_build_levels(const struct host *host, const struct texture *texture,
                                 enum texture_variant variant, w3dr_look look, struct image *image);

/* Reports the faults of a texture that a model names as the warning `bad-texture`. */
struct host texture_lenient_host(w3dr_assets *assets);

#endif
