#include "resources/ray.h"

#include "base/diagnostic.h"

static bool pose_skin(const struct host *host, struct placed_parts *placed, const struct part *part,
                      struct pose pose) {
    const struct w3d_mesh *mesh = part->mesh->source;
    if (!array_reserve(host, &placed->skin_corners,
                       (size_t)placed->skin_corners.count + mesh->vertex_count))
        return false;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        const struct w3d_influence *influence = &mesh->influences[v];
        vec3 corner = transform_point(&pose.pivots[part_skin_pivot(part, influence->bones[0])],
                                      mesh->positions[v]);
        if (influence->second_weight > 0)
            corner =
                vec3_lerp(corner,
                          transform_point(&pose.pivots[part_skin_pivot(part, influence->bones[1])],
                                          mesh->second_positions[v]),
                          influence->second_weight);
        placed->skin_corners.items[placed->skin_corners.count++] = corner;
    }
    return true;
}

static bool is_chosen(const struct part *part, uint32_t collisions) {
    return collisions == 0 || part->collisions & collisions;
}

bool place_parts(const struct host *host, struct placed_parts *placed, const struct model *model,
                 const transform *world, struct pose pose, const uint32_t *hidden,
                 uint32_t collisions) {
    for (uint32_t i = 0; i < model->part_count; i++) {
        const struct part *part = &model->parts[i];
        if (!part_is_solid(part) || !is_chosen(part, collisions) ||
            !part_in_lod(part, model->lod_count - 1) || pose_hides(pose, part))
            continue;
        bool is_skin = part->mesh && part->mesh->source->influences;
        struct placed_part made = {
            .part = part,
            .index = i,
            .hidden = part_is_hidden(model, hidden, i),
            .world = is_skin ? *world : transform_multiply(world, &pose.pivots[part->pivot]),
            .first_corner = placed->skin_corners.count};
        if (part->keeps_world_axes)
            made.world = transform_of_pose(transform_origin(&made.world), QUAT_IDENTITY);
        made.bounds =
            box_transform(&made.world, is_skin ? part_bounds(part, pose.pivots) : part->bounds);
        if (!box_is_empty(made.bounds) && ((is_skin && !pose_skin(host, placed, part, pose)) ||
                                           !array_push(host, &placed->parts, made)))
            return false;
    }
    return true;
}

void placed_parts_free(const struct host *host, struct placed_parts *placed) {
    array_free(host, &placed->parts);
    array_free(host, &placed->skin_corners);
}

w3dr_result cast_begin(const struct host *host, const w3dr_ray *ray, const w3dr_hit *hit,
                       struct cast *cast) {
    if (!ray || !hit || !vec3_is_finite(vec3_sub(ray->to, ray->from)) ||
        ray->collisions > W3DR_COLLISION_ALL)
        return bad_argument(host, "a ray needs finite ends, bits of w3dr_collision, and a place "
                                  "for its hit");
    *cast = (struct cast){ray, segment_of(ray->from, vec3_sub(ray->to, ray->from)),
                          W3DR_ERROR_NOT_FOUND};
    return CHECK_RESERVED(host, ray);
}

/* In a part's own space. */
struct meeting {
    struct segment segment;
    uint32_t triangle;
    vec3 normal;
};

static void try_triangle(struct meeting *meeting, const struct w3d_mesh *mesh,
                         const vec3 *positions, uint32_t triangle) {
    const uint32_t *corners = mesh->triangles[triangle];
    vec3 a = positions[corners[0]];
    vec3 b = positions[corners[1]];
    vec3 c = positions[corners[2]];
    float share = segment_to_triangle(meeting->segment, a, b, c);
    if (share == FLT_MAX)
        return;
    meeting->segment.end = share;
    meeting->triangle = triangle;
    meeting->normal = vec3_cross(vec3_sub(b, a), vec3_sub(c, a));
}

/* False when out of memory. */
static bool meet(struct meeting *meeting, const struct placed_parts *placed,
                 const struct placed_part *target) {
    const struct mesh *mesh = target->part->mesh;
    if (!mesh) {
        meeting->segment.end =
            min_float(segment_to_box(meeting->segment, target->part->bounds, &meeting->normal),
                      meeting->segment.end);
        return true;
    }
    const struct w3d_mesh *source = mesh->source;
    if (source->influences || source->triangle_count == 0) {
        for (uint32_t t = 0; t < source->triangle_count; t++)
            try_triangle(meeting, source, placed->skin_corners.items + target->first_corner, t);
        return true;
    }
    const struct box_node *tree = mesh_triangle_tree(mesh);
    uint32_t position = 0;
    for (const struct box_node *leaf;
         tree && (leaf = box_tree_next(tree, meeting->segment, &position));)
        try_triangle(meeting, source, source->positions, leaf->item);
    return tree != NULL;
}

static bool is_wanted(const w3dr_ray *ray, const struct placed_part *target) {
    const struct mesh *mesh = target->part->mesh;
    bool translucent =
        mesh && mesh->surface_count > 0 && shader_needs_sorting(&mesh->surfaces->material->shader);
    return is_chosen(target->part, ray->collisions) && (!target->hidden || ray->hidden_too) &&
           (mesh || !ray->no_boxes) && !(translucent && ray->no_translucent);
}

/* By the inverse's transpose, which is right under any scale. */
static vec3 normal_in_world(const transform *inverse, vec3 normal) {
    return vec3_normalize((vec3){vec3_dot(transform_column(inverse, 0), normal),
                                 vec3_dot(transform_column(inverse, 1), normal),
                                 vec3_dot(transform_column(inverse, 2), normal)});
}

bool cast_at_parts(struct cast *cast, const struct placed_parts *placed, struct range parts) {
    struct segment *world = &cast->segment;
    float end_before = world->end;
    for (uint32_t i = parts.first; i < range_end(parts); i++) {
        const struct placed_part *target = &placed->parts.items[i];
        if (!segment_meets_box(*world, target->bounds) || !is_wanted(cast->ray, target))
            continue;
        transform inverse = transform_invert(&target->world);
        struct meeting meeting = {segment_of(transform_point(&inverse, world->from),
                                             transform_vector(&inverse, world->span))};
        meeting.segment.end = world->end;
        if (vec3_is_zero(meeting.segment.span))
            continue;
        if (!meet(&meeting, placed, target))
            cast->result = W3DR_ERROR_MEMORY;
        if (cast->result == W3DR_ERROR_MEMORY || !(meeting.segment.end < world->end))
            continue;
        world->end = meeting.segment.end;
        bool inside = vec3_is_zero(meeting.normal);
        cast->result = W3DR_OK;
        cast->hit = (w3dr_hit){.part = target->index,
                               .triangle = meeting.triangle,
                               .fraction = world->end,
                               .point = vec3_add_scaled(world->from, world->span, world->end),
                               .normal = inside ? vec3_normalize(vec3_scale(world->span, -1))
                                                : normal_in_world(&inverse, meeting.normal),
                               .starts_inside = inside};
    }
    return world->end < end_before;
}
