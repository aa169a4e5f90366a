#include "resources/resource.h"

#include "base/diagnostic.h"

#include <assert.h>
#include <string.h>

static const char *const kind_names[] = {[RESOURCE_TEXTURE] = "texture",
                                         [RESOURCE_MATERIAL] = "material",
                                         [RESOURCE_MODEL] = "model",
                                         [RESOURCE_ANIMATION] = "animation"};

void *resource_create(struct resources *resources, enum resource_kind kind, size_t size,
                      void (*clean_up)(struct resource *resource)) {
    assert(size >= sizeof(struct resource));
    const struct host *host = resources->host;
    uint32_t slots = MAX(handles_next(&resources->slots) + 1, resources->by_slot.count);
    uint32_t slot;
    uint32_t generation;
    struct resource *resource = memory_allocate(host, 1, size);
    if (!resource || !array_resize(host, &resources->by_slot, slots) ||
        !handles_take(host, &resources->slots, &slot, &generation)) {
        memory_free(host, resource);
        return NULL;
    }
    *resource = (struct resource){.owner = resources,
                                  .kind = kind,
                                  .slot = slot,
                                  .serial = next_serial(resources),
                                  .holders = 1,
                                  .clean_up = clean_up};
    return resources->by_slot.items[slot] = resource;
}

static void destroy(struct resource *resource) {
    struct resources *resources = resource->owner;
    if (resource->clean_up)
        resource->clean_up(resource);
    holdings_drop(resources->host, &resource->uses);
    resources->by_slot.items[resource->slot] = NULL;
    handles_release(&resources->slots, resource->slot);
    resources->destroyed++;
    memory_free(resources->host, resource);
}

/* A list, and not recursion, so that a long chain needs no deep stack. */
static void collect(struct resources *resources) {
    if (resources->collecting)
        return;
    resources->collecting = true;
    uint64_t oldest = resources->open_frames ? resources->open_frames->number : UINT64_MAX;
    struct resource *waiting = NULL;
    while (resources->doomed) {
        struct resource *resource = resources->doomed;
        resources->doomed = resource->next_doomed;
        resource->doomed = resource->holders == 0 && resource->last_frame >= oldest;
        if (resource->doomed) {
            resource->next_doomed = waiting;
            waiting = resource;
        } else if (resource->holders == 0) {
            destroy(resource);
        }
    }
    resources->doomed = waiting;
    resources->collecting = false;
}

static void doom_if_unused(struct resource *resource) {
    struct resources *resources = resource->owner;
    if (resource->holders > 0 || resource->doomed || (resource->cached && !resources->trimming))
        return;
    resource->doomed = true;
    resource->next_doomed = resources->doomed;
    resources->doomed = resource;
}

void resource_hold(const void *resource) {
    if (resource)
        ((struct resource *)resource)->holders++;
}

void resource_drop(const void *resource) {
    struct resource *dropped = (struct resource *)resource;
    if (!dropped)
        return;
    assert(dropped->holders > 0);
    struct resources *resources = dropped->owner;
    dropped->holders--;
    if (!resources->collecting) /* a holder that is being destroyed has outlasted its frames */
        dropped->last_frame = resources->frames_opened;
    doom_if_unused(dropped);
    if (!resources->open_frames)
        collect(resources);
}

static uint32_t place_of(const struct holdings *holdings, const struct resource *resource) {
    uint32_t place = 0;
    for (uint32_t end = holdings->by_slot.count; place < end;) {
        uint32_t middle = place + (end - place) / 2;
        if (holdings->by_slot.items[middle]->slot < resource->slot)
            place = middle + 1;
        else
            end = middle;
    }
    return place;
}

bool holdings_have(const struct holdings *holdings, const void *resource) {
    uint32_t place = place_of(holdings, resource);
    return place < holdings->by_slot.count && holdings->by_slot.items[place] == resource;
}

bool holdings_add(struct holdings *holdings, const void *resource) {
    struct resource *added = (struct resource *)resource;
    if (!holdings || !added || holdings_have(holdings, added))
        return true;
    if (!array_reserve(added->owner->host, &holdings->by_slot, holdings->by_slot.count + 1))
        return false;
    uint32_t place = place_of(holdings, added);
    struct resource **at = holdings->by_slot.items + place;
    memmove(at + 1, at, (holdings->by_slot.count++ - place) * sizeof(struct resource *));
    *at = added;
    resource_hold(added);
    return true;
}

void holdings_drop(const struct host *host, struct holdings *holdings) {
    struct holdings dropped = *holdings;
    *holdings = (struct holdings){0};
    for (uint32_t i = 0; i < dropped.by_slot.count; i++)
        resource_drop(dropped.by_slot.items[i]);
    array_free(host, &dropped.by_slot);
}

w3dr_result handle_open(const void *resource, uint32_t *index, uint32_t *generation) {
    struct resource *opened = (struct resource *)resource;
    struct resources *resources = opened->owner;
    uint32_t count = MAX(handles_next(&resources->handles) + 1, resources->by_handle.count);
    if (!array_resize(resources->host, &resources->by_handle, count) ||
        !handles_take(resources->host, &resources->handles, index, generation))
        return W3DR_ERROR_MEMORY;
    resources->by_handle.items[*index] = opened;
    resource_hold(opened);
    return W3DR_OK;
}

void *handle_resource(const struct resources *resources, enum resource_kind kind, uint32_t index,
                      uint32_t generation) {
    if (handles_valid(&resources->handles, index, generation) &&
        resources->by_handle.items[index]->kind == kind)
        return resources->by_handle.items[index];
    stale_handle(resources->host, kind_names[kind]);
    return NULL;
}

w3dr_result handle_close(struct resources *resources, enum resource_kind kind, uint32_t index,
                         uint32_t generation) {
    struct resource *resource = handle_resource(resources, kind, index, generation);
    if (!resource)
        return W3DR_ERROR_STALE_HANDLE;
    handles_release(&resources->handles, index);
    resource_drop(resource);
    return W3DR_OK;
}

/* The link that leads to a frame, or the last one for NULL. */
static struct open_frame **link_to(struct resources *resources, const struct open_frame *frame) {
    struct open_frame **link = &resources->open_frames;
    while (*link != frame)
        link = &(*link)->later;
    return link;
}

void resources_open_frame(struct resources *resources, struct open_frame *frame) {
    *frame = (struct open_frame){++resources->frames_opened};
    *link_to(resources, NULL) = frame;
}

void resources_close_frame(struct resources *resources, struct open_frame *frame) {
    *link_to(resources, frame) = frame->later;
    resources->frames_ended++;
    collect(resources);
}

w3dr_result resources_check_no_frame(const struct resources *resources) {
    return !resources->open_frames
               ? W3DR_OK
               : bad_argument(resources->host, "a frame is open; call w3dr_view_end first");
}

void resources_trim(struct resources *resources) {
    assert(!resources->open_frames);
    resources->trimming = true;
    for (uint32_t slot = 0; slot < resources->by_slot.count; slot++)
        if (resources->by_slot.items[slot])
            doom_if_unused(resources->by_slot.items[slot]);
    collect(resources);
    resources->trimming = false;
}

void resources_uncache(struct resources *resources) {
    resources_trim(resources);
    for (uint32_t slot = 0; slot < resources->by_slot.count; slot++)
        if (resources->by_slot.items[slot])
            resources->by_slot.items[slot]->cached = false;
}

void resources_free(struct resources *resources) {
    const struct host *host = resources->host;
    resources->open_frames = NULL;
    for (uint32_t i = 0; i < resources->handles.generations.count; i++)
        if (handles_in_use(&resources->handles, i))
            resource_drop(resources->by_handle.items[i]);
    resources_trim(resources);
    handles_free(host, &resources->slots);
    handles_free(host, &resources->handles);
    handles_free(host, &resources->afterglows);
    array_free(host, &resources->by_slot);
    array_free(host, &resources->by_handle);
}
