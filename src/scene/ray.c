#include "scene/scene.h"

struct ray_target {
    uint32_t object;
    bool is_placed;
    struct range parts;
};

static box solid_bounds(const struct objects *objects, uint32_t object) {
    const struct placement *placement = &objects->placements.items[object];
    const struct object *details = &objects->details.items[object];
    transform world = object_world(objects, object);
    if (!(placement->flags & OBJECT_POSED))
        return box_transform(&world, placement->model->solid_bounds);
    struct sphere reach =
        sphere_transform(&world, sphere_of_reach(details->reach.solid, details->controls.items,
                                                 details->controls.count));
    return box_around(reach.center, reach.radius);
}

static w3dr_result build(w3dr_scene *scene, struct ray_index *index, enum object_contents contents,
                         enum derived derived) {
    struct objects *objects = &scene->objects;
    if (objects->current & derived)
        return W3DR_OK;
    index->targets.count = index->leaves.count = index->tree.count = 0;
    index->placed.parts.count = index->placed.skin_corners.count = 0;
    for (uint32_t i = 0; (i = objects_next(objects, i, contents)) < objects->placements.count;
         i++) {
        struct box_node leaf = {solid_bounds(objects, i), index->targets.count};
        if (!placement_shows(&objects->placements.items[i]) || box_is_empty(leaf.bounds) ||
            !vec3_is_finite(box_half_size(leaf.bounds)))
            continue;
        if (!array_push(scene->host, &index->targets, (struct ray_target){i}) ||
            !array_push(scene->host, &index->leaves, leaf))
            return W3DR_ERROR_MEMORY;
    }
    if (!array_resize(scene->host, &index->tree, box_tree_size(index->leaves.count)))
        return W3DR_ERROR_MEMORY;
    box_tree_build(index->leaves.items, index->leaves.count, index->tree.items);
    objects->current |= derived;
    return W3DR_OK;
}

static bool place(w3dr_scene *scene, struct placed_parts *placed, struct ray_target *target,
                  uint32_t collisions) {
    const struct objects *objects = &scene->objects;
    transform world = object_world(objects, target->object);
    target->parts.first = placed->parts.count;
    target->is_placed =
        place_parts(scene->host, placed, objects->placements.items[target->object].model, &world,
                    object_pose_of_parts(scene, target->object),
                    object_hidden_parts(objects, target->object), collisions);
    target->parts.count = placed->parts.count - target->parts.first;
    return target->is_placed;
}

/* `collisions` are those of the parts that the index keeps. */
static w3dr_result cast_through(w3dr_scene *scene, struct ray_index *index, uint32_t collisions,
                                bool any_will_do, struct cast *cast) {
    uint32_t position = 0;
    for (const struct box_node *leaf;
         index->tree.count > 0 &&
         (leaf = box_tree_next(index->tree.items, cast->segment, &position));) {
        struct ray_target *target = &index->targets.items[leaf->item];
        if (!target->is_placed && !place(scene, &index->placed, target, collisions))
            return W3DR_ERROR_MEMORY;
        if (!cast_at_parts(cast, &index->placed, target->parts))
            continue;
        cast->hit.object = object_handle(scene, target->object);
        if (any_will_do)
            break;
    }
    return cast->result;
}

w3dr_result scene_find_blockers(w3dr_scene *scene, bool *any) {
    TRY(build(scene, &scene->blockers, HOLDS_BLOCKERS, DERIVED_BLOCKERS));
    *any = scene->blockers.tree.count > 0;
    return W3DR_OK;
}

w3dr_result scene_blocks_light(w3dr_scene *scene, vec3 eye, vec3 light, bool *blocks) {
    w3dr_ray ray = {eye, light, W3DR_COLLISION_PROJECTILE};
    struct cast cast = {&ray, segment_of(eye, vec3_sub(light, eye)), W3DR_ERROR_NOT_FOUND};
    w3dr_result result = cast_through(scene, &scene->blockers, ray.collisions, true, &cast);
    *blocks = result == W3DR_OK;
    return result == W3DR_ERROR_NOT_FOUND ? W3DR_OK : result;
}

w3dr_result w3dr_scene_cast_ray(w3dr_scene *scene, const w3dr_ray *ray, w3dr_hit *hit) {
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    struct cast cast;
    TRY(cast_begin(scene->host, ray, hit, &cast));
    TRY(objects_update(scene));
    TRY(build(scene, &scene->solids, HOLDS_SOLIDS, DERIVED_SOLIDS));
    TRY(cast_through(scene, &scene->solids, 0, false, &cast));
    return cast_end(&cast, hit);
}

w3dr_result w3dr_object_cast_ray(w3dr_scene *scene, w3dr_object object, const w3dr_ray *ray,
                                 w3dr_hit *hit) {
    struct cast cast;
    TRY(object_check_query(scene, object, hit));
    TRY(cast_begin(scene->host, ray, hit, &cast));
    struct placed_parts *placed = &scene->assets->placed;
    struct ray_target target = {object.index};
    placed->parts.count = placed->skin_corners.count = 0;
    if (!place(scene, placed, &target, ray->collisions))
        return W3DR_ERROR_MEMORY;
    cast_at_parts(&cast, placed, target.parts);
    cast.hit.object = object;
    return cast_end(&cast, hit);
}

void ray_index_free(const struct host *host, struct ray_index *index) {
    array_free(host, &index->targets);
    array_free(host, &index->leaves);
    array_free(host, &index->tree);
    placed_parts_free(host, &index->placed);
}
