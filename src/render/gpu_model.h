/* A model as the GPU draws it. All of its surfaces that share a material are one batch, whichever
 * meshes and bones they belong to: each vertex names an entry in its instance's palette. */
#ifndef RENDER_GPU_MODEL_H
#define RENDER_GPU_MODEL_H

#include "mesh_constants.h"
#include "render/copies.h"

/* A palette entry: one for a rigid part, and one for each bone of a skin. */
struct palette_source {
    uint32_t part, pivot;
};

/* What surfaces must share, beside their material, to be drawn together. It is compared as bytes.
 */
struct batch_traits {
    uint32_t first_lod, last_lod;
    uint8_t facing;     /* w3d_facing */
    uint8_t sort_level; /* an extra pass has that of the surface under it */
    bool hidden_by_file, is_skin, has_two_bones, has_more_passes, is_extra_pass;
};

struct drawn_surface {
    struct range indices, vertices;
    uint32_t part, number; /* of the surface in that part */
};

/* What it takes to put a triangle in order. */
struct sort_shape {
    struct sphere bounds; /* in the space of its entry, if all corners share one */
    uint32_t vertices[3], entries[3];
    vec3 corners[3];
    uint32_t number; /* among those of its model */
};

struct batch {
    const struct material *material;
    struct batch_traits traits;
    uint64_t parts; /* by part_bit */
    struct range indices;
    const struct drawn_surface *surfaces; /* side by side in its indices */
    uint32_t surface_count;
    struct sort_shape *shapes; /* by triangle, if it is sorted */
};

/* Whether one palette entry alone says where each of its vertices is. */
static inline bool batch_is_placed_simply(const struct batch *batch) {
    return !batch->traits.has_two_bones && batch->traits.facing == W3D_FACING_FIXED &&
           !batch->material->tree;
}

/* For a rough set of parts, which may seem to hold more than it does. */
static inline uint64_t part_bit(uint32_t part) {
    return (uint64_t)1 << part % 64;
}

struct gpu_model {
    struct copy copy;
    const struct model *model;
    struct arena arena;
    struct gpu_buffer *vertices, *indices, *second_bones;
    uint32_t vertex_count, index_count;
    uint32_t vertex_bits; /* enough for any index */
    const uint32_t *kept_indices;
    struct drawn_surface *surfaces; /* in the order of their indices */
    struct batch *batches;          /* in the order of drawing */
    uint32_t batch_count, surface_count;
    struct palette_source *entries;
    uint32_t entry_count;
    struct range *part_entries;
    bool takes_house_color;
    uint64_t sort_levels;           /* a bit for each that it uses */
    struct pivot_set sorted_pivots; /* on which its sorted triangles depend */

    struct stamped cull_corners; /* see triangle_culling.h */
    struct stamped rig;          /* see poses.h */
    uint32_t rig_size;
    uint32_t shape_count;
    struct stamped mixed_corners; /* see mixes.h */
    bool has_edited_shapes;
    uint32_t last_class; /* a hint for meshes.h */

    /* For a model from memory. */
    uint32_t *source_vertices; /* in its mesh, of each of ours */
    uint64_t meshes_edited, materials_reordered;
    bool is_edited;
};

/* The vertex that one of a surface's indices leads to. */
struct mesh_vertex gpu_model_corner(const struct gpu_model *made,
                                    const struct drawn_surface *surface, uint32_t corner);

/* Made when first wanted. Not inside a pass of the GPU's. NULL after failing the frame. */
struct gpu_model *gpu_model_of(struct frame *frame, const struct model *model);
/* Three for each of its sorted triangles, by their numbers. */
void gpu_model_list_corners(const struct gpu_model *made, struct mesh_vertex *corners);

#endif
