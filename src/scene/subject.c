#include "scene/subject.h"

#include "scene/scene.h"

/* Gaps, as multiples of the larger side's size. Little but a parked prop lies under a model. */
#define FAR_GAP 4.0F
#define FAR_GAP_BELOW 1.0F

enum { MOST_GROUPS = 32 }; /* a model in more is scattered, and has no body */

struct group {
    box bounds;
    float moved; /* the farthest that a piece of it is from its rest pose */
};

struct groups {
    struct group items[MOST_GROUPS];
    uint32_t count;
    box all;
    bool is_scattered;
};

static float size_of(box b) {
    return vec3_distance(b.min, b.max);
}

static float gap_between(box a, box b) {
    vec3 apart = vec3_max(vec3_sub(a.min, b.max), vec3_sub(b.min, a.max));
    return vec3_length(vec3_max(apart, (vec3){0}));
}

/* Under the ground, and by more than its own size under the other. */
static bool lies_below(box low, box high) {
    return low.max.z < 0 &&
           high.min.z - low.max.z > FAR_GAP_BELOW * max_float(size_of(low), size_of(high));
}

static bool are_close(box a, box b) {
    return gap_between(a, b) <= FAR_GAP * max_float(size_of(a), size_of(b)) && !lies_below(a, b) &&
           !lies_below(b, a);
}

static void add_piece(struct groups *groups, box bounds, const transform *posed,
                      const transform *rest) {
    if (box_is_empty(bounds))
        return;
    struct group grown = {bounds, vec3_distance(transform_origin(posed), transform_origin(rest))};
    groups->all = box_union(groups->all, bounds);
    for (uint32_t i = 0; i < groups->count;) {
        struct group other = groups->items[i++];
        if (!are_close(grown.bounds, other.bounds))
            continue;
        grown = (struct group){box_union(grown.bounds, other.bounds),
                               max_float(grown.moved, other.moved)};
        groups->items[i - 1] = groups->items[--groups->count];
        i = 0; /* it has grown, and may now reach those that it did not */
    }
    groups->is_scattered |= groups->count == MOST_GROUPS;
    if (!groups->is_scattered)
        groups->items[groups->count++] = grown;
}

static void add_part(struct groups *groups, const struct model *model, const struct part *part,
                     struct pose pose) {
    if (!part->mesh || !part->mesh->source->influences) {
        add_piece(groups, part_bounds(part, pose.pivots), &pose.pivots[part->pivot],
                  &model->rest_pose[part->pivot]);
        return;
    }
    for (uint32_t i = 0; i < part->mesh->bone_count; i++) {
        const struct skin_bone *bone = &part->mesh->bones[i];
        uint32_t pivot = part_skin_pivot(part, bone->bone);
        add_piece(groups, box_transform(&pose.pivots[pivot], bone->bounds), &pose.pivots[pivot],
                  &model->rest_pose[pivot]);
    }
}

/* Its area, made less by its distance from the origin. */
static float weight_of(box bounds, float largest_size) {
    return size_of(bounds) * size_of(bounds) / (largest_size + gap_between(bounds, (box){0}));
}

/* A second tower is modelled where it stands, and is not much smaller than the first. */
static bool is_parked(const struct group *group, box body) {
    return lies_below(group->bounds, body) || group->moved > gap_between(group->bounds, body) / 2 ||
           size_of(group->bounds) < size_of(body) / 2;
}

box object_subject_bounds(w3dr_scene *scene, uint32_t object, struct pose pose) {
    const struct model *model = scene->objects.placements.items[object].model;
    struct groups groups = {.all = BOX_EMPTY};
    for (uint32_t p = 0; p < model->part_count; p++)
        if (part_has_extent(&model->parts[p]) &&
            object_part_shows(scene, object, p, object_lod(scene, object), pose))
            add_part(&groups, model, &model->parts[p], pose);
    float largest = 0;
    for (uint32_t i = 0; i < groups.count; i++)
        largest = max_float(size_of(groups.items[i].bounds), largest);
    if (groups.is_scattered || !(largest > 0))
        return groups.all;

    box body = groups.items[0].bounds;
    for (uint32_t i = 1; i < groups.count; i++)
        if (weight_of(groups.items[i].bounds, largest) > weight_of(body, largest))
            body = groups.items[i].bounds;
    box subject = body;
    for (uint32_t i = 0; i < groups.count; i++)
        if (!is_parked(&groups.items[i], body))
            subject = box_union(subject, groups.items[i].bounds);
    return subject;
}
