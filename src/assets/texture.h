/* Textures by name. A reload changes a texture's contents and its serial, and not its address. */
#ifndef ASSETS_TEXTURE_H
#define ASSETS_TEXTURE_H

#include "assets/assets.h"
#include "formats/image.h"

/* Finds x.dds or else x.tga for a name such as "x.tga" or "Art/Terrain/x.tga", and reports nothing
 * if neither exists. NULL only when out of memory. */
struct texture *texture_find(w3dr_assets *assets, struct holdings *holder, const char *name);
/* The same, and reports a missing one once, as wanted by the file `wanted_by`. */
struct texture *texture_require(w3dr_assets *assets, struct holdings *holder, const char *name,
                                const char *wanted_by);

/* A texture that the library makes itself, found by a name that no file can have. `paint` gives the
 * texel, as by pack_color, at u and v from 0 to 1. */
struct texture *texture_generate(w3dr_assets *assets, struct holdings *holder, const char *name,
                                 uint32_t side, uint32_t (*paint)(float u, float v));

/* Reports a file whose extension belies its contents. */
void texture_note_misnamed(const struct host *host, const struct file *file,
                           enum image_container container);
/* Reports the faults of a texture that a model names as the warning `bad-texture`. */
struct host texture_lenient_host(w3dr_assets *assets);

#endif
