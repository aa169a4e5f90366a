#include "base/table.h"
#include "draw/list.h"

#include <string.h>

struct known_reach {
    const struct model *model;
    const struct animation *animations[2];
    float reach;
};

void instance_store_clear(struct instance_store *store, const struct resources *resources) {
    store->items.count = store->postures.count = store->controls.count = 0;
    store->hidden_words.count = store->looks.count = store->variants.count = 0;
    store->changes.count = store->uv_offsets.count = store->lightings.count = 0;
    store->reaches.count = 0;
    key_index_clear(&store->variant_index);
    key_index_clear(&store->reach_index);
    store->meshes_edited = resources->meshes_edited;
}

void instance_store_free(const struct host *host, struct instance_store *store) {
    array_free(host, &store->items);
    array_free(host, &store->postures);
    array_free(host, &store->controls);
    array_free(host, &store->hidden_words);
    array_free(host, &store->looks);
    array_free(host, &store->variants);
    array_free(host, &store->changes);
    array_free(host, &store->uv_offsets);
    array_free(host, &store->lightings);
    array_free(host, &store->reaches);
    array_free(host, &store->styled_hidden);
    key_index_free(host, &store->variant_index);
    key_index_free(host, &store->reach_index);
    pose_buffer_free(host, &store->poses);
}

uint32_t list_choose_lod(const struct draw_list *list, const struct model *model,
                         const transform *world) {
    if (model->lod_count == 1)
        return 0;
    box bounds = box_is_empty(model->stated_bounds) ? model->bounds : model->stated_bounds;
    return model_lod_for_size(
        model, viewpoint_coverage(&list->pass->camera,
                                  sphere_transform(world, sphere_around_box(bounds))));
}

struct sphere list_measure(struct draw_list *list, const struct model *model,
                           const struct posture *posture) {
    struct instance_store *store = &list->instances;
    if (posture_is_rest(posture))
        return sphere_around_box(model->bounds);
    const struct animation *const *plays = posture->animations;
    uint64_t key =
        key_with(key_with(model->resource.serial, (uintptr_t)plays[0]), (uintptr_t)plays[1]);
    uint32_t *number = key_index_slot(list->host, &store->reach_index, key);
    if (!list_check(list, number != NULL))
        return (struct sphere){0};
    const struct known_reach *known = *number ? &store->reaches.items[*number - 1] : NULL;
    if (!known || known->model != model || known->animations[0] != plays[0] ||
        known->animations[1] != plays[1]) {
        if (!list_check(list, pose_buffer_reserve(list->host, &store->poses, model)) ||
            !LIST_PUSH(list, &store->reaches,
                       (struct known_reach){model,
                                            {plays[0], plays[1]},
                                            model_reach(&store->poses, model, plays).drawn}))
            return (struct sphere){0};
        *number = store->reaches.count;
    }
    return sphere_of_reach(store->reaches.items[*number - 1].reach, posture->controls,
                           posture->control_count);
}

void instances_finish(struct draw_list *list) {
    struct instance_store *store = &list->instances;
    for (uint32_t i = 0; store->controls.count > 0 && i < store->postures.count; i++)
        store->postures.items[i].posture.controls =
            store->controls.items + store->postures.items[i].first_control;
    /* A mesh may have been edited after it was submitted, and have outgrown its bounds. */
    if (store->meshes_edited == list->resources->meshes_edited)
        return;
    key_index_clear(&store->reach_index);
    for (uint32_t i = 0; i < store->items.count; i++) {
        struct instance *instance = &store->items.items[i];
        if (!instance->model->is_from_memory)
            continue;
        instance->bounds =
            sphere_transform(&instance->world, list_measure(list, instance->model,
                                                            instance_posture(store, instance)));
    }
}

static void hide_part(struct draw_list *list, struct submission *submission,
                      const struct part_change *change) {
    struct instance_store *store = &list->instances;
    const struct model *model = submission->model;
    if (!submission->hidden || submission->hidden != store->styled_hidden.items) {
        if (!list_check(list,
                        array_resize(list->host, &store->styled_hidden, part_set_words(model))))
            return;
        submission->hidden = memcpy(store->styled_hidden.items,
                                    submission->hidden ? submission->hidden : model->hidden_parts,
                                    part_set_words(model) * sizeof(uint32_t));
    }
    part_set_put(store->styled_hidden.items, change->part, change->hidden);
}

void submission_set_style(struct draw_list *list, struct submission *submission,
                          const struct instance_style *style) {
    const w3dr_instance_style *given = style->given;
    float opacity = (float)(submission->color >> 24) / 255 * (1 - given->fade);
    submission->color = (submission->color & 0xFFFFFF) | nearest_bytes((vec3){0}, opacity);
    if (given->no_shadow || given->extra_pass_only)
        submission->flags |= INSTANCE_CASTS_NO_SHADOW;
    if (given->shrouded)
        submission->flags |= INSTANCE_SHROUDED;
    for (uint32_t i = 0; i < given->part_count; i++)
        if (style->changes[i].fields & W3DR_PART_HIDDEN)
            hide_part(list, submission, &style->changes[i]);
    if (given->lighting || given->part_count > 0 || style->extra_pass || given->extra_pass_only)
        submission->style = style;
}

static uint32_t add_posture(struct draw_list *list, const struct submission *submission) {
    struct instance_store *store = &list->instances;
    const struct posture *posture = &submission->posture;
    uint32_t words = submission->hidden ? part_set_words(submission->model) : 0;
    if (!LIST_ROOM(list, &store->controls, posture->control_count) ||
        !LIST_ROOM(list, &store->hidden_words, words) || !LIST_ROOM(list, &store->postures, 1))
        return 0;
    struct listed_posture *listed = &store->postures.items[store->postures.count++];
    listed->posture = *posture;
    listed->first_control = store->controls.count;
    listed->hidden = words ? store->hidden_words.count + 1 : 0;
    for (uint32_t i = 0; i < posture->control_count; i++)
        store->controls.items[store->controls.count++] = posture->controls[i];
    for (uint32_t i = 0; i < words; i++)
        store->hidden_words.items[store->hidden_words.count++] = submission->hidden[i];
    return store->postures.count;
}

/* Leaves equal changes with equal bytes. */
static void add_changes(struct draw_list *list, const struct part_change *changes, uint32_t count) {
    struct instance_store *store = &list->instances;
    for (uint32_t i = 0; i < count; i++) {
        const struct part_change *change = &changes[i];
        if (change->fields & W3DR_PART_UV_OFFSET)
            LIST_PUSH(list, &store->uv_offsets,
                      (struct uv_offset){change->part, change->uv_offset});
        if (!(change->fields & MATERIAL_FIELDS) || !LIST_ROOM(list, &store->changes, 1))
            continue;
        struct part_change *kept =
            memset(&store->changes.items[store->changes.count++], 0, sizeof *kept);
        kept->part = change->part;
        kept->surface = change->surface;
        kept->fields = change->fields & MATERIAL_FIELDS;
        for (int s = 0; s < W3D_STAGES; s++)
            if (change->fields & (uint32_t)W3DR_PART_TEXTURE << s)
                kept->textures[s] = change->textures[s];
        if (change->fields & W3DR_PART_COLORS)
            kept->colors = change->colors;
    }
}

static bool same_variant(const struct instance_store *store, const struct variant *a,
                         const struct variant *b) {
    return a->extra_pass == b->extra_pass && a->extra_pass_only == b->extra_pass_only &&
           a->changes.count == b->changes.count &&
           (a->changes.count == 0 ||
            memcmp(store->changes.items + a->changes.first, store->changes.items + b->changes.first,
                   a->changes.count * sizeof(struct part_change)) == 0);
}

/* Its changes are the last of the list's, and are taken back if it is known. */
static uint32_t find_variant(struct draw_list *list, struct variant variant) {
    struct instance_store *store = &list->instances;
    size_t size = variant.changes.count * sizeof(struct part_change);
    const void *changes = size ? store->changes.items + variant.changes.first : (const void *)"";
    uint32_t *number =
        key_index_slot(list->host, &store->variant_index,
                       key_with(hash_bytes(changes, size),
                                (uintptr_t)variant.extra_pass + variant.extra_pass_only));
    if (!list_check(list, number != NULL))
        return 0;
    if (*number && same_variant(store, &store->variants.items[*number - 1], &variant))
        store->changes.count = variant.changes.first;
    else if (LIST_PUSH(list, &store->variants, variant))
        *number = store->variants.count;
    return *number;
}

static uint32_t add_look(struct draw_list *list, const struct submission *submission) {
    struct instance_store *store = &list->instances;
    const struct instance_style *style = submission->style;
    struct variant variant = {.changes.first = store->changes.count};
    struct instance_look look = {.uv_offsets.first = store->uv_offsets.count};
    add_changes(list, submission->changes, submission->change_count);
    if (style) {
        add_changes(list, style->changes, style->given->part_count);
        variant.extra_pass = style->extra_pass;
        variant.extra_pass_only = style->given->extra_pass_only;
        look.extra_pass_fade = style->given->extra_pass_fade;
        if (style->given->lighting && LIST_PUSH(list, &store->lightings, *style->given->lighting))
            look.lighting = store->lightings.count;
    }
    variant.changes.count = store->changes.count - variant.changes.first;
    look.uv_offsets.count = store->uv_offsets.count - look.uv_offsets.first;
    if (variant.changes.count > 0 || variant.extra_pass || variant.extra_pass_only)
        look.variant = find_variant(list, variant);
    return LIST_PUSH(list, &store->looks, look) ? store->looks.count : 0;
}

void list_add_instance(struct draw_list *list, const struct submission *submission) {
    assert(list->pass && submission->lod < submission->model->lod_count);
    float scale = submission->scale;
    struct sphere bounds = {transform_point(&submission->world, submission->bounds.center),
                            submission->bounds.radius * scale};
    if (!submission->model->has_meshes || submission->color >> 24 == 0 || scale == 0 ||
        !isfinite(bounds.radius) || !LIST_ROOM(list, &list->instances.items, 1))
        return;
    struct instance *instance = &list->instances.items.items[list->instances.items.count++];
    prefetch_beyond(instance);
    prefetch_beyond(&instance->bounds);
    instance->world = submission->world;
    instance->model = submission->model;
    instance->bounds = bounds;
    instance->color = submission->color;
    instance->house_color = submission->house_color;
    instance->inverse_scale = scale == 1 ? 1 : 1 / scale;
    instance->lod = submission->lod & 0xFFFFFF;
    instance->flags = (uint8_t)submission->flags;
    instance->posture = submission->hidden || !posture_is_rest(&submission->posture)
                            ? add_posture(list, submission)
                            : 0;
    instance->look =
        submission->change_count > 0 || submission->style ? add_look(list, submission) : 0;
}
