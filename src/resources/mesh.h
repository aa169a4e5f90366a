/* A mesh as it is drawn: its triangles, gathered into surfaces that have one material each. */
#ifndef RESOURCES_MESH_H
#define RESOURCES_MESH_H

#include "base/arena.h"
#include "base/box_tree.h"
#include "resources/material.h"

struct surface {
    struct material *material;
    const vec2 *uvs[W3D_STAGES]; /* by vertex, or NULL */
    uint32_t *triangles;         /* of the mesh */
    uint32_t triangle_count;
    uint32_t vertex_material; /* of the source, that its material was made from */
};

/* The vertices that a bone moves, in its own space. */
struct skin_bone {
    uint32_t bone;
    box bounds;
};

struct mesh {
    const struct w3d_mesh *source;
    const uint32_t *colors; /* with the materials folded in; or NULL */
    struct surface *surfaces;
    uint32_t surface_count;
    box bounds;
    struct skin_bone *bones; /* of a skin, in rising order */
    uint32_t bone_count;
    struct arena *arena;            /* that it lies in */
    struct box_node *triangle_tree; /* see mesh_triangle_tree */
    bool tree_is_current;
    uint64_t edits; /* of its vertices; only the application's have any */
};

/* Sets all that follows from the source's vertices. False when out of memory, which only a
 * skin can be. */
bool mesh_measure(struct arena *arena, struct mesh *mesh);
/* Of a rigid mesh with triangles. It is made when the first ray comes. NULL when out of memory. */
const struct box_node *mesh_triangle_tree(const struct mesh *mesh);

static inline bool sort_level_is_drawn(const struct w3d_mesh *mesh) {
    return mesh->sort_level >= 0 && mesh->sort_level <= MAX_SORT_LEVEL;
}

#endif
