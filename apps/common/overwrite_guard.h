/* Keeps a run from writing over its own input.
 *
 * Which files a picture is made of shows only as they are read: a model names a texture, and the
 * asset path decides which file that is. So the guard listens to every read, and knows the files by
 * identity, which no spelling of a path and no link can hide. A command loads all that it will
 * draw, then has every output checked, and only then writes. */
#ifndef COMMON_OVERWRITE_GUARD_H
#define COMMON_OVERWRITE_GUARD_H

#include "base/arena.h"
#include "base/table.h"

#include <w3dr/object.h>

/* Start with `{.arena = {host}}`. */
struct overwrite_guard {
    struct arena arena;
    struct table paths, identities;        /* of the files read */
    struct table texture_stems, dds_stems; /* the full paths of some, without the extension */
    struct table texture_names;            /* as models give them, without a folder */
    bool is_incomplete;                    /* memory ran out, so nothing may be replaced */
};

/* From now on it hears of all that is read through `host` or `assets`. A NULL guard ends that. */
void overwrite_guard_listen(struct overwrite_guard *guard, struct host *host, w3dr_assets *assets);
void overwrite_guard_free(struct overwrite_guard *guard);

/* Protects a file that the run has not read yet, or that it fails to read. */
void overwrite_guard_add(struct overwrite_guard *guard, const char *path);
/* Protects the textures that an object names, where a DDS beside them is read in their place. */
void overwrite_guard_add_textures(struct overwrite_guard *guard, w3dr_scene *scene,
                                  w3dr_object object);

/* Refuses an output that is an input, or read-only. */
w3dr_result overwrite_guard_check(const struct overwrite_guard *guard, const char *output);

#endif
