#include "resources/mesh.h"

#include <stdlib.h>

struct bone_point {
    uint32_t bone;
    vec3 position;
};

static int compare_bones(const void *a, const void *b) {
    return (int)((const struct bone_point *)a)->bone - (int)((const struct bone_point *)b)->bone;
}

static bool find_skin_bones(const struct host *host, struct arena *arena, struct mesh *mesh) {
    const struct w3d_mesh *source = mesh->source;
    struct bone_point *points = ALLOCATE(host, struct bone_point, (size_t)source->vertex_count * 2);
    if (!points)
        return false;
    uint32_t count = 0;
    for (uint32_t v = 0; v < source->vertex_count; v++) {
        const struct w3d_influence *influence = &source->influences[v];
        points[count++] = (struct bone_point){influence->bones[0], source->positions[v]};
        if (influence->second_weight > 0)
            points[count++] = (struct bone_point){influence->bones[1], source->second_positions[v]};
    }
    qsort(points, count, sizeof *points, compare_bones);
    uint32_t bones = 0;
    for (uint32_t i = 0; i < count; i++)
        bones += i == 0 || points[i].bone != points[i - 1].bone;
    mesh->bones = ARENA_NEW(arena, struct skin_bone, bones);
    for (uint32_t i = 0; mesh->bones && i < count; i++) {
        if (i == 0 || points[i].bone != points[i - 1].bone)
            mesh->bones[mesh->bone_count++] = (struct skin_bone){points[i].bone, BOX_EMPTY};
        box *bounds = &mesh->bones[mesh->bone_count - 1].bounds;
        *bounds = box_with_point(*bounds, points[i].position);
    }
    memory_free(host, points);
    return mesh->bones != NULL;
}

static bool index_triangles(struct mesh *mesh) {
    struct arena *arena = mesh->arena;
    const struct host *host = arena->host;
    const struct w3d_mesh *source = mesh->source;
    struct box_node *leaves = ALLOCATE(host, struct box_node, source->triangle_count);
    if (!leaves)
        return false;
    for (uint32_t t = 0; t < source->triangle_count; t++) {
        leaves[t] = (struct box_node){BOX_EMPTY, t};
        for (int c = 0; c < 3; c++)
            leaves[t].bounds =
                box_with_point(leaves[t].bounds, source->positions[source->triangles[t][c]]);
    }
    if (!mesh->triangle_tree)
        mesh->triangle_tree =
            ARENA_NEW(arena, struct box_node, box_tree_size(source->triangle_count));
    if (mesh->triangle_tree)
        box_tree_build(leaves, source->triangle_count, mesh->triangle_tree);
    memory_free(host, leaves);
    return mesh->triangle_tree != NULL;
}

const struct box_node *mesh_triangle_tree(const struct mesh *mesh) {
    struct mesh *indexed = (struct mesh *)mesh;
    if (!mesh->tree_is_current)
        indexed->tree_is_current = index_triangles(indexed);
    return mesh->tree_is_current ? mesh->triangle_tree : NULL;
}

bool mesh_measure(struct arena *arena, struct mesh *mesh) {
    const struct w3d_mesh *source = mesh->source;
    mesh->arena = arena;
    mesh->tree_is_current = false;
    mesh->bounds = BOX_EMPTY;
    if (source->influences)
        return mesh->bones || find_skin_bones(arena->host, arena, mesh);
    for (uint32_t v = 0; v < source->vertex_count; v++)
        mesh->bounds = box_with_point(mesh->bounds, source->positions[v]);
    return true;
}
