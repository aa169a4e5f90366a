#include "render/renderer.h"

void copy_destroy(struct renderer *renderer, uint32_t slot) {
    struct copy **copy = &renderer->copies.by_slot.items[slot];
    if (*copy)
        (*copy)->release(renderer, *copy);
    memory_free(renderer->host, *copy);
    *copy = NULL;
}

void *copy_create(struct frame *frame, const void *resource, size_t size,
                  void (*release)(struct renderer *renderer, struct copy *copy)) {
    const struct resource *of = resource;
    struct copies *copies = &frame->renderer->copies;
    if (!frame_check(frame, array_resize(frame->host, &copies->by_slot,
                                         MAX(copies->by_slot.count, of->slot + 1))))
        return NULL;
    copy_destroy(frame->renderer, of->slot);
    struct copy *copy = memory_allocate(frame->host, 1, size);
    if (frame_check(frame, copy != NULL))
        *copy = (struct copy){of->serial, release};
    return copies->by_slot.items[of->slot] = copy;
}

void copies_sweep(struct renderer *renderer) {
    struct copies *copies = &renderer->copies;
    if (copies->destroyed == renderer->resources->destroyed)
        return;
    for (uint32_t slot = 0; slot < copies->by_slot.count; slot++) {
        const struct copy *copy = copies->by_slot.items[slot];
        if (copy && !resource_is_current(renderer->resources, slot, copy->serial))
            copy_destroy(renderer, slot);
    }
    copies->destroyed = renderer->resources->destroyed;
}

void copies_free(struct renderer *renderer) {
    for (uint32_t slot = 0; slot < renderer->copies.by_slot.count; slot++)
        copy_destroy(renderer, slot);
    array_free(renderer->host, &renderer->copies.by_slot);
}
