/* The batches of a variant. It uses its model's buffers as they are: a batch is cut where a changed
 * surface lies in it, and an extra pass draws the ranges of the first pass again. */
#include "render/material.h"
#include "render/renderer.h"

static bool applies(const struct part_change *change, const struct drawn_surface *surface) {
    return change->part == surface->part &&
           (change->surface == 0 || change->surface == surface->number + 1);
}

static const struct material *material_of(const struct frame *frame, const struct variant *variant,
                                          const struct material *own,
                                          const struct drawn_surface *surface) {
    struct meshes *meshes = &frame->renderer->meshes;
    struct material *changed = NULL;
    for (uint32_t i = variant->changes.first; i < range_end(variant->changes); i++) {
        const struct part_change *change = &frame->list->instances.changes.items[i];
        if (!applies(change, surface))
            continue;
        if (!changed)
            *(changed = &meshes->variant_materials.items[meshes->variant_materials.count++]) = *own;
        for (int s = 0; s < W3D_STAGES; s++)
            if (change->fields & (uint32_t)W3DR_PART_TEXTURE << s)
                changed->textures[s] = change->textures[s];
        if (change->fields & W3DR_PART_COLORS)
            material_set_colors(changed, &change->colors);
    }
    return changed ? changed : own;
}

static void add_own_pass(const struct frame *frame, const struct variant *variant,
                         const struct batch *whole) {
    struct meshes *meshes = &frame->renderer->meshes;
    struct batch *cut = NULL;
    for (const struct drawn_surface *surface = whole->surfaces;
         surface < whole->surfaces + whole->surface_count; surface++) {
        const struct material *material = material_of(frame, variant, whole->material, surface);
        if (!cut || cut->material != material) {
            uint32_t skipped = (surface->indices.first - whole->indices.first) / 3;
            cut = &meshes->variant_batches.items[meshes->variant_batches.count++];
            *cut = (struct batch){material,
                                  whole->traits,
                                  0,
                                  {surface->indices.first},
                                  surface,
                                  0,
                                  whole->shapes ? whole->shapes + skipped : NULL};
            cut->traits.has_more_passes |= variant->extra_pass != NULL;
        }
        cut->parts |= part_bit(surface->part);
        cut->indices.count += surface->indices.count;
        cut->surface_count++;
    }
}

static void add_batches(const struct frame *frame, struct mesh_class *class) {
    struct meshes *meshes = &frame->renderer->meshes;
    const struct variant *variant = &frame->list->instances.variants.items[class->variant - 1];
    uint32_t first = meshes->variant_batches.count;
    for (uint32_t i = 0; !variant->extra_pass_only && i < class->model->batch_count; i++)
        add_own_pass(frame, variant, &class->model->batches[i]);
    /* These come last, since sorted triangles of one depth keep the order of their batches. */
    for (uint32_t i = 0; variant->extra_pass && i < class->model->batch_count; i++) {
        struct batch batch = class->model->batches[i];
        if (batch.material->pass > 0)
            continue;
        batch.material = variant->extra_pass;
        batch.traits.has_more_passes = batch.traits.is_extra_pass = true;
        meshes->variant_batches.items[meshes->variant_batches.count++] = batch;
    }
    class->batches = meshes->variant_batches.items + first;
    class->batch_count = meshes->variant_batches.count - first;
}

bool classes_find_batches(struct frame *frame) {
    struct meshes *meshes = &frame->renderer->meshes;
    size_t surfaces = 0;
    for (uint32_t i = 0; i < meshes->classes.count; i++)
        surfaces +=
            meshes->classes.items[i].variant ? meshes->classes.items[i].model->surface_count : 0;
    /* With all the room made first, pointers into both stay good. */
    meshes->variant_batches.count = meshes->variant_materials.count = 0;
    if (!FRAME_ROOM(frame, &meshes->variant_batches, 2 * surfaces) ||
        !FRAME_ROOM(frame, &meshes->variant_materials, surfaces))
        return false;
    for (uint32_t i = 0; i < meshes->classes.count; i++) {
        struct mesh_class *class = &meshes->classes.items[i];
        class->batches = class->model->batches;
        class->batch_count = class->model->batch_count;
        if (class->variant)
            add_batches(frame, class);
        class->passes_need_full_shader = material_passes_need_full_shader(frame, class);
    }
    return true;
}
