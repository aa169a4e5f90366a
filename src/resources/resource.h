/* What textures, materials, models, animations and grounds have in common: a counted life.
 *
 * A resource lives while something holds it, and holds what it was built from, so one graph says
 * both what may be unloaded and what a changed file has outdated. One that is `cached` can be found
 * again by name, and waits unheld until a trim.
 *
 * It outlasts the frames that were open at its release, so a list needs only pointers. Nothing
 * here knows of a GPU either: a renderer keeps its copies by `slot`, and sees by `serial` whether
 * they are current, even where a slot or an address was used again. */
#ifndef RESOURCES_RESOURCE_H
#define RESOURCES_RESOURCE_H

#include "base/handles.h"

enum resource_kind {
    RESOURCE_TEXTURE,
    RESOURCE_MATERIAL,
    RESOURCE_MODEL,
    RESOURCE_ANIMATION,
    RESOURCE_GROUND,
    RESOURCE_SOURCE /* what a layer above builds the others from */
};

/* A set of resources, each held once. Zero is empty. */
struct holdings {
    ARRAY(struct resource *) by_slot;
};

/* The first member of every resource. */
struct resource {
    struct resources *owner;
    enum resource_kind kind;
    uint32_t slot;
    uint64_t serial;     /* changes whenever it is built anew */
    uint64_t last_frame; /* none that was opened after this one points to it, once it is unheld */
    uint32_t holders;
    bool cached, doomed;
    struct holdings uses;
    /* Frees what it owns, but for `uses`. May be NULL. */
    void (*clean_up)(struct resource *resource);
    struct resource *next_doomed;
};

struct open_frame {
    uint64_t number;
    struct open_frame *later;
};

struct resources {
    const struct host *host;
    struct handles slots;
    ARRAY(struct resource *) by_slot; /* NULL in a free one */
    struct handles handles;           /* the application's */
    ARRAY(struct resource *) by_handle;
    struct handles afterglows;

    uint32_t dropped_levels, smallest_side; /* see w3dr_assets_reduce_textures */
    struct stash *stash;                    /* while a preload is at work; or NULL */

    uint64_t last_serial;
    /* Each of these rises with its event, so that scenes and renderers know when to look. */
    uint64_t models_rebuilt; /* or animations */
    uint64_t meshes_edited, textures_edited;
    uint64_t
        materials_reordered; /* one has changed in what decides how its triangles are batched */
    uint64_t destroyed;
    uint64_t frames_opened, frames_ended;
    struct open_frame *open_frames; /* the oldest first */
    struct resource *doomed;
    bool collecting, trimming;
};

/* A number that was not given before, and never 0. They only rise. */
static inline uint64_t next_serial(struct resources *resources) {
    return ++resources->last_serial;
}

/* Zeroed memory of `size` that begins with a resource, which the caller holds. NULL when out of
 * memory. */
void *resource_create(struct resources *resources, enum resource_kind kind, size_t size,
                      void (*clean_up)(struct resource *resource));

/* Both take a pointer to any resource, or NULL. */
void resource_hold(const void *resource);
void resource_drop(const void *resource);

/* Takes any resource. Does nothing if either is NULL. False when out of memory. */
bool holdings_add(struct holdings *holdings, const void *resource);
bool holdings_have(const struct holdings *holdings, const void *resource);
/* Leaves them empty and usable. */
void holdings_drop(const struct host *host, struct holdings *holdings);

/* The one in this slot, if it is of that kind; or NULL. */
static inline void *resource_in_slot(const struct resources *resources, uint32_t slot,
                                     enum resource_kind kind) {
    struct resource *resource = resources->by_slot.items[slot];
    return resource && resource->kind == kind ? resource : NULL;
}

/* Steps through the cached resources of a kind. Start with `*slot` at 0. NULL after the last. */
static inline void *next_cached(const struct resources *resources, enum resource_kind kind,
                                uint32_t *slot) {
    while (*slot < resources->by_slot.count) {
        struct resource *resource = resource_in_slot(resources, (*slot)++, kind);
        if (resource && resource->cached)
            return resource;
    }
    return NULL;
}

/* Whether what a cache made of this slot, at this serial, is still good. */
static inline bool resource_is_current(const struct resources *resources, uint32_t slot,
                                       uint64_t serial) {
    const struct resource *resource = resources->by_slot.items[slot];
    return resource && resource->serial == serial;
}

/* A public handle holds its resource. The two that take one report it if it is stale. */
w3dr_result handle_open(const void *resource, uint32_t *index, uint32_t *generation);
w3dr_result handle_close(struct resources *resources, enum resource_kind kind, uint32_t index,
                         uint32_t generation);
/* NULL if it is stale. */
void *handle_resource(const struct resources *resources, enum resource_kind kind, uint32_t index,
                      uint32_t generation);
#define RESOURCE_OF(resources, kind, handle)                                                       \
    handle_resource(resources, kind, (handle).index, (handle).generation)
#define HANDLE_IS_ZERO(handle) ((handle).index == 0 && (handle).generation == 0)

/* `frame` stays where it is until it is closed. */
void resources_open_frame(struct resources *resources, struct open_frame *frame);
void resources_close_frame(struct resources *resources, struct open_frame *frame);
/* For a call that would change what an open frame points to. */
w3dr_result resources_check_no_frame(const struct resources *resources);

/* Destroys every cached resource that nothing holds, and then those that only they held. */
void resources_trim(struct resources *resources);
/* The same, and those that are left are cached no longer: they go with their last holder. */
void resources_uncache(struct resources *resources);
/* Closes the application's handles. All other holders must be gone. */
void resources_free(struct resources *resources);

#endif
