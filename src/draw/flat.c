#include "base/diagnostic.h"
#include "draw/list.h"

#include <string.h>

void flat_store_clear(struct flat_store *store) {
    store->points.count = store->spans.count = store->materials.count = 0;
    store->span_is_open = false;
    key_index_clear(&store->material_index);
}

void flat_store_free(const struct host *host, struct flat_store *store) {
    array_free(host, &store->points);
    array_free(host, &store->spans);
    array_free(host, &store->materials);
    key_index_free(host, &store->material_index);
}

struct flat_material flat_material_of(const w3dr_shading *shading, const struct texture *texture) {
    return (struct flat_material){texture, shader_of_shading(shading),
                                  .culled = !shading->two_sided,
                                  .sorted = shading_is_sorted(shading), .no_fog = shading->no_fog};
}

static bool are_equal(const struct flat_material *a, const struct flat_material *b) {
    return a->texture == b->texture && memcmp(&a->shader, &b->shader, sizeof a->shader) == 0 &&
           a->form == b->form && a->culled == b->culled && a->sorted == b->sorted &&
           a->no_fog == b->no_fog && a->atlas_side == b->atlas_side;
}

static uint64_t key_of(const struct flat_material *material) {
    const struct w3d_shader *shader = &material->shader;
    const uint8_t fields[8] = {
        shader->source,
        shader->target,
        shader->depth_compare,
        shader->gradient,
        material->form,
        (uint8_t)material->atlas_side,
        (uint8_t)(shader->depth_write | shader->alpha_test << 1),
        (uint8_t)(material->culled | material->sorted << 1 | material->no_fog << 2)};
    uint64_t packed;
    memcpy(&packed, fields, sizeof packed);
    return key_with(key_with(0, (uintptr_t)material->texture), packed);
}

static bool open_span(struct draw_list *list, const struct flat_material *material,
                      uint32_t seen_by) {
    struct flat_store *store = &list->flat;
    const struct flat_span *last =
        store->span_is_open ? &store->spans.items[store->spans.count - 1] : NULL;
    if (last && last->seen_by == seen_by &&
        are_equal(&store->materials.items[last->material], material))
        return true;
    uint32_t *number = key_index_slot(list->host, &store->material_index, key_of(material));
    if (!list_check(list, number != NULL))
        return false;
    if (!*number || !are_equal(&store->materials.items[*number - 1], material)) {
        if (!LIST_PUSH(list, &store->materials, *material))
            return false;
        *number = store->materials.count;
    }
    store->span_is_open = LIST_PUSH(
        list, &store->spans, (struct flat_span){{store->points.count}, *number - 1, seen_by});
    return store->span_is_open;
}

struct flat_point *list_add_flat(struct draw_list *list, const struct viewpoint *only_for,
                                 const struct flat_material *material, uint32_t count) {
    struct flat_store *store = &list->flat;
    if (list->failure != W3DR_OK)
        return NULL;
    /* A small file can ask for millions of prisms or spheres. */
    if (!only_for || only_for->kind == VIEW_OF_CAMERA)
        store->triangles_in_pass += (uint64_t)count * (material->form == FLAT_TRIANGLES ? 1 : 2);
    list_fail(list, CHECK_LIMIT(list->host, NOWHERE, "triangles of particles and effects",
                                store->triangles_in_pass, elements));
    size_t points = (size_t)count * flat_points_a_shape(material);
    uint32_t seen_by = only_for ? 1U << only_for->kind
                                : 1U << VIEW_OF_CAMERA | (uint32_t)list->pass->ground.has_mirror
                                                             << VIEW_IN_MIRROR;
    if (list->failure != W3DR_OK || !LIST_ROOM(list, &store->points, points + 1) ||
        !open_span(list, material, seen_by))
        return NULL;
    store->spans.items[store->spans.count - 1].points.count += (uint32_t)points;
    store->points.count += (uint32_t)points;
    return store->points.items + store->points.count - points;
}
