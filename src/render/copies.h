/* The GPU's copies of resources. Each is made when it is first drawn, made again when its resource
 * is built anew, and released soon after that is destroyed. */
#ifndef RENDER_COPIES_H
#define RENDER_COPIES_H

#include "render/frame.h"

/* The first member of every copy. */
struct copy {
    uint64_t serial;
    void (*release)(struct renderer *renderer, struct copy *copy); /* all but its own memory */
};

struct copies {
    ARRAY(struct copy *) by_slot;
    uint64_t destroyed; /* of the resources, at the last sweep */
};

/* The current copy of any resource, or NULL. */
static inline void *copy_find(const struct copies *copies, const void *resource) {
    const struct resource *of = resource;
    struct copy *copy = of->slot < copies->by_slot.count ? copies->by_slot.items[of->slot] : NULL;
    return copy && copy->serial == of->serial ? copy : NULL;
}

/* Zeroed memory of `size` that begins with a copy, in place of any other in that resource's slot.
 * NULL after failing the frame. */
void *copy_create(struct frame *frame, const void *resource, size_t size,
                  void (*release)(struct renderer *renderer, struct copy *copy));
void copy_destroy(struct renderer *renderer, uint32_t slot);

/* Free when no resource has been destroyed. */
void copies_sweep(struct renderer *renderer);
void copies_free(struct renderer *renderer);

#endif
