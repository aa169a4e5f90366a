#include "scene/ray.h"

#include "scene/scene.h"

struct blocker {
    const struct part *part;
    transform world;
    box bounds;
    bool is_last;          /* of its object */
    uint32_t first_corner; /* of a skin, whose vertices are kept as posed, in its object's space */
};

static bool pose_skin(const struct host *host, struct ray_index *index, const struct part *part,
                      struct pose pose) {
    const struct w3d_mesh *mesh = part->mesh->source;
    if (!array_reserve(host, &index->skin_corners,
                       (size_t)index->skin_corners.count + mesh->vertex_count))
        return false;
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        index->skin_corners.items[index->skin_corners.count++] = transform_point(
            &pose.pivots[part_skin_pivot(part, mesh->influences[v].bones[0])], mesh->positions[v]);
    return true;
}

static bool add_part(const struct host *host, struct ray_index *index, const transform *world,
                     const struct part *part, struct pose pose) {
    bool is_skin = part->mesh && part->mesh->source->influences;
    struct blocker blocker = {
        part, is_skin ? *world : transform_multiply(world, &pose.pivots[part->pivot]),
        .first_corner = index->skin_corners.count};
    if (!part->mesh && !part->object->box->oriented)
        blocker.world = transform_of_pose(transform_origin(&blocker.world), QUAT_IDENTITY);
    blocker.bounds =
        box_transform(&blocker.world, is_skin ? part_bounds(part, pose.pivots) : part->bounds);
    return box_is_empty(blocker.bounds) || ((!is_skin || pose_skin(host, index, part, pose)) &&
                                            array_push(host, &index->blockers, blocker));
}

/* An object is one leaf, whose item is its first blocker. */
static bool add_object(struct ray_index *index, w3dr_scene *scene, uint32_t object) {
    const struct model *model = scene->objects.placements.items[object].model;
    transform world = object_world(&scene->objects, object);
    struct pose pose = object_pose_of_parts(scene, object);
    struct box_node leaf = {BOX_EMPTY, index->blockers.count};
    for (uint32_t p = 0; p < model->part_count; p++)
        if (part_stops_projectiles(&model->parts[p]) &&
            object_part_shows(scene, object, p, model->lod_count - 1, pose) &&
            !add_part(scene->host, index, &world, &model->parts[p], pose))
            return false;
    for (uint32_t i = leaf.item; i < index->blockers.count; i++) {
        leaf.bounds = box_union(leaf.bounds, index->blockers.items[i].bounds);
        index->blockers.items[i].is_last = i + 1 == index->blockers.count;
    }
    return box_is_empty(leaf.bounds) || array_push(scene->host, &index->leaves, leaf);
}

bool ray_index_build(struct ray_index *index, w3dr_scene *scene) {
    index->blockers.count = index->leaves.count = index->skin_corners.count = index->tree.count = 0;
    const struct objects *objects = &scene->objects;
    for (uint32_t i = 0; (i = objects_next(objects, i, HOLDS_BLOCKERS)) < objects->placements.count;
         i++)
        if (placement_shows(&objects->placements.items[i]) && !add_object(index, scene, i))
            return false;
    if (!array_resize(scene->host, &index->tree, box_tree_size(index->leaves.count)))
        return false;
    box_tree_build(index->leaves.items, index->leaves.count, index->tree.items);
    return true;
}

static bool meets_face(struct segment segment, const vec3 *positions, const uint32_t *corners) {
    return segment_meets_triangle(segment, positions[corners[0]], positions[corners[1]],
                                  positions[corners[2]]);
}

static bool blocks(const struct ray_index *index, const struct blocker *blocker,
                   struct segment world) {
    if (!segment_meets_box(world, blocker->bounds))
        return false;
    transform inverse = transform_invert(&blocker->world);
    struct segment segment =
        segment_of(transform_point(&inverse, world.from), transform_vector(&inverse, world.span));
    const struct mesh *mesh = blocker->part->mesh;
    if (!mesh)
        return !vec3_is_zero(segment.span) && segment_meets_box(segment, blocker->part->bounds);
    const struct w3d_mesh *source = mesh->source;
    for (uint32_t t = 0; source->influences && t < source->triangle_count; t++)
        if (meets_face(segment, index->skin_corners.items + blocker->first_corner,
                       source->triangles[t]))
            return true;
    uint32_t position = 0;
    for (const struct box_node *leaf;
         mesh->triangle_tree && (leaf = box_tree_next(mesh->triangle_tree, segment, &position));)
        if (meets_face(segment, source->positions, source->triangles[leaf->item]))
            return true;
    return false;
}

bool ray_is_blocked(const struct ray_index *index, vec3 from, vec3 to) {
    struct segment segment = segment_of(from, vec3_sub(to, from));
    uint32_t position = 0;
    for (const struct box_node *leaf;
         index->tree.count > 0 && (leaf = box_tree_next(index->tree.items, segment, &position));)
        for (const struct blocker *blocker = &index->blockers.items[leaf->item];; blocker++) {
            if (blocks(index, blocker, segment))
                return true;
            if (blocker->is_last)
                break;
        }
    return false;
}

void ray_index_free(const struct host *host, struct ray_index *index) {
    array_free(host, &index->blockers);
    array_free(host, &index->skin_corners);
    array_free(host, &index->leaves);
    array_free(host, &index->tree);
}
