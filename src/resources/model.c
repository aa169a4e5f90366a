#include "resources/model.h"

#include "base/text.h"

#include <assert.h>

void model_clear(struct model *model, const char *name) {
    static const struct pivot root = {
        "RootTransform", 0, {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}}};
    *model = (struct model){.resource = model->resource,
                            .name = name,
                            .hierarchy = "",
                            .bone_count = 1,
                            .pivot_count = 1,
                            .pivots = &root,
                            .rest_pose = &root.rest,
                            .lod_count = 1,
                            .bounds = BOX_EMPTY,
                            .solid_bounds = BOX_EMPTY,
                            .stated_bounds = BOX_EMPTY};
}

box part_bounds(const struct part *part, const transform *pose) {
    const transform *place = &pose[part->pivot];
    if (part->mesh && part->mesh->source->influences) {
        box bounds = BOX_EMPTY;
        for (uint32_t i = 0; i < part->mesh->bone_count; i++) {
            const struct skin_bone *bone = &part->mesh->bones[i];
            bounds = box_union(
                bounds, box_transform(&pose[part_skin_pivot(part, bone->bone)], bone->bounds));
        }
        return bounds;
    }
    bool turns =
        part->mesh ? part->mesh->source->facing != W3D_FACING_FIXED : part->keeps_world_axes;
    if (!turns || box_is_empty(part->bounds))
        return box_transform(place, part->bounds);
    return box_around(transform_origin(place), box_reach(part->bounds) * transform_scale(place));
}

bool model_find_pivots(struct arena *arena, const struct model *model,
                       bool (*is_wanted)(const struct part *part), struct pivot_set *set) {
    uint32_t *marks = ARENA_NEW(arena, uint32_t, model->pivot_count);
    *set = (struct pivot_set){marks};
    if (!marks)
        return false;
    for (const struct part *part = model->parts; part < model->parts + model->part_count; part++) {
        if (is_wanted && !is_wanted(part))
            continue;
        marks[part->pivot] = marks[part->bone] = true;
        for (uint32_t b = 0; part->mesh && b < part->mesh->bone_count; b++)
            marks[part_skin_pivot(part, part->mesh->bones[b].bone)] = true;
    }
    for (uint32_t i = model->pivot_count; i-- > 0;)
        marks[model->pivots[i].parent] |= marks[i];
    for (uint32_t i = 0; i < model->pivot_count; i++)
        if (marks[i])
            marks[set->count++] = i;
    return true;
}

static bool is_dazzle(const struct part *part) {
    return part->class_id == W3DR_CLASS_DAZZLE;
}

void model_measure(struct model *model) {
    model->bounds = model->solid_bounds = BOX_EMPTY;
    for (uint32_t i = 0; i < model->part_count; i++) {
        struct part *part = &model->parts[i];
        if (part->mesh)
            part->bounds = part->mesh->bounds;
        box bounds = part_bounds(part, model->rest_pose);
        if (part_has_extent(part))
            model->bounds = box_union(model->bounds, bounds);
        if (part_is_solid(part))
            model->solid_bounds = box_union(model->solid_bounds, bounds);
    }
}

bool model_complete(struct arena *arena, struct model *model) {
    transform *rest_pose = ARENA_NEW(arena, transform, model->pivot_count);
    model->dazzle_parts = ARENA_NEW(arena, uint32_t, model->part_count);
    model->hidden_parts = ARENA_NEW(arena, uint32_t, part_set_words(model));
    if (!rest_pose || !model->dazzle_parts || !model->hidden_parts)
        return false;
    rest_pose[0] = TRANSFORM_IDENTITY;
    for (uint32_t i = 1; i < model->pivot_count; i++) {
        const struct pivot *pivot = &model->pivots[i];
        assert(pivot->parent < i);
        rest_pose[i] = transform_multiply(&rest_pose[pivot->parent], &pivot->rest);
    }
    model->rest_pose = rest_pose;
    for (uint32_t i = 0; i < model->part_count; i++) {
        const struct part *part = &model->parts[i];
        assert(part->pivot < model->pivot_count && part->bone < model->bone_count);
        if (is_dazzle(part))
            model->dazzle_parts[model->dazzle_count++] = i;
        part_set_put(model->hidden_parts, i, part_hidden_by_file(part));
        model->has_meshes |= part->mesh && part->mesh->surface_count > 0;
        model->has_effects |= part->class_id >= W3DR_CLASS_EMITTER;
        model->collisions |= part->collisions;
    }
    model_measure(model);
    return model_find_pivots(arena, model, NULL, &model->used_pivots) &&
           model_find_pivots(arena, model, is_dazzle, &model->dazzle_pivots);
}

uint32_t model_bone_named(const struct model *model, const char *name) {
    for (uint32_t bone = 0; bone < model->bone_count; bone++)
        if (name_equals(model->pivots[bone].name, name))
            return bone;
    return UINT32_MAX;
}

static bool is_called(const char *full_name, const char *name) {
    return name_equals(full_name, name) || name_equals(name_after_dot(full_name), name);
}

bool part_is_called(const struct part *part, const char *name) {
    return is_called(part->name, name);
}

bool part_answers_to(const struct part *part, const char *name) {
    return is_called(part->name, name) || is_called(part->group, name);
}

uint32_t model_part_named(const struct model *model, const char *name) {
    for (uint32_t part = 0; part < model->part_count; part++)
        if (part_is_called(&model->parts[part], name))
            return part;
    return UINT32_MAX;
}

uint32_t model_lod_for_size(const struct model *model, float screen_size) {
    uint32_t lod = 0;
    while (lod + 1 < model->lod_count && model->max_screen_sizes[lod] < screen_size)
        lod++;
    return lod;
}
