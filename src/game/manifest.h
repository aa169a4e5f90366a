/* A list of things to load, each once. The game's blocks are followed to all that they can come to
 * show, whatever the conditions. */
#ifndef GAME_MANIFEST_H
#define GAME_MANIFEST_H

#include "base/arena.h"
#include "base/array.h"
#include "base/table.h"

enum wanted_kind {
    WANTED_MODEL,
    WANTED_TREE,
    WANTED_ANIMATION,
    WANTED_TEXTURE,
    WANTED_OBJECT, /* this and the rest are blocks */
    WANTED_FX_LIST,
    WANTED_PARTICLE_SYSTEM,
    WANTED_WEAPON,
    WANTED_CREATION_LIST
};

struct wanted {
    enum wanted_kind kind;
    const char *name;
    const char *tree_texture;
    bool is_required; /* the application named it; the rest may be missing until they are shown */
};

/* Start with `{.arena.host = host}`. */
struct manifest {
    struct arena arena;
    struct table listed;
    ARRAY(struct wanted) items, blocks; /* the blocks wait to be followed */
    bool is_incomplete;                 /* for want of memory */
};

/* Refuses an unknown block. Only a block needs the scene. */
w3dr_result manifest_add(struct manifest *manifest, w3dr_scene *scene, enum wanted_kind kind,
                         const char *name);
void manifest_free(struct manifest *manifest);

#endif
