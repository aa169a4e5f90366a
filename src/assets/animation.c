#include "assets/animation.h"

#include "assets/library.h"
#include "base/diagnostic.h"

#include <string.h>

struct stored_animation {
    struct animation animation;
    struct build build;
    bool is_built, is_outdated;
    char name[];
};

static void clear(struct stored_animation *stored) {
    build_forget(&stored->build);
    stored->is_built = false;
    stored->animation =
        (struct animation){stored->animation.resource, stored->name, .frame_count = 1};
}

static float longest_translation(const struct pivot_track *track) {
    float extent[3] = {0};
    for (int axis = 0; axis < 3; axis++) {
        const struct w3d_channel *channel = track->channels[axis];
        for (uint32_t i = 0; channel && i < channel->count; i++)
            extent[axis] = max_float(fabsf(channel->values[i]), extent[axis]);
    }
    return vec3_length((vec3){extent[0], extent[1], extent[2]});
}

static w3dr_result build_tracks(w3dr_assets *assets, const struct w3d_animation *source,
                                struct stored_animation *stored) {
    struct animation *animation = &stored->animation;
    struct definition *skeleton;
    w3dr_result result =
        library_find(assets, &stored->build, DEFINES_HIERARCHY, source->hierarchy, &skeleton);
    if (result == W3DR_ERROR_MEMORY)
        return result;
    uint32_t pivots =
        result == W3DR_OK ? skeleton->hierarchy->pivot_count : assets->host.limits.model_parts;
    uint32_t count = 0;
    for (uint32_t i = 0; i < source->channel_count; i++)
        if (source->channels[i].pivot < pivots)
            count = MAX(count, source->channels[i].pivot + 1);
    struct pivot_track *tracks = ARENA_NEW(&stored->build.arena, struct pivot_track, count);
    if (!tracks)
        return W3DR_ERROR_MEMORY;
    for (uint32_t i = 0; i < source->channel_count; i++) {
        const struct w3d_channel *channel = &source->channels[i];
        if (channel->pivot == 0 || channel->pivot >= count) /* the root is the object's own place */
            continue;
        const struct w3d_channel **slot = &tracks[channel->pivot].channels[channel->type];
        if (!*slot || !channel->is_fade || (*slot)->is_fade)
            *slot = channel;
        tracks[channel->pivot].moves |= channel->type != W3D_CHANNEL_VISIBILITY;
        animation->hides |= channel->type == W3D_CHANNEL_VISIBILITY;
    }
    for (uint32_t i = 0; i < count; i++)
        tracks[i].reach = longest_translation(&tracks[i]);
    animation->tracks = tracks;
    animation->track_count = count;
    return W3DR_OK;
}

static w3dr_result find_poses(w3dr_assets *assets, struct stored_animation *morph, const char *name,
                              const struct animation **poses) {
    struct definition *source;
    w3dr_result result = library_find(assets, &morph->build, DEFINES_ANIMATION, name, &source);
    if (result == W3DR_OK && source->animation->kind != W3D_ANIMATION_MORPH)
        return animation_find(assets, morph->build.holder, name, poses);
    return result == W3DR_ERROR_MEMORY
               ? result
               : report(&assets->host, DIAGNOSTIC_MISSING_ANIMATION, NOWHERE,
                        "the morph '%s' needs the poses of '%s', an ordinary animation",
                        morph->name, name);
}

static w3dr_result build_morph(w3dr_assets *assets, const struct w3d_animation *source,
                               struct stored_animation *stored) {
    struct animation *animation = &stored->animation;
    struct arena *arena = &stored->build.arena;
    const struct animation **poses =
        ARENA_NEW(arena, const struct animation *, source->morph_channel_count);
    struct pivot_track *tracks = ARENA_NEW(arena, struct pivot_track, source->morph_pivot_count);
    if (!poses || !tracks)
        return W3DR_ERROR_MEMORY;
    for (uint32_t i = 0; i < source->morph_channel_count; i++)
        TRY(find_poses(assets, stored, source->morph_channels[i].poses, &poses[i]));
    for (uint32_t pivot = 0; pivot < source->morph_pivot_count; pivot++) {
        const struct animation *used = poses[source->morph_channel_of_pivot[pivot]];
        if (used && animation_moves(used, pivot))
            tracks[pivot] = (struct pivot_track){.moves = true, .reach = used->tracks[pivot].reach};
    }
    animation->morph = source;
    animation->morph_poses = poses;
    animation->tracks = tracks;
    animation->track_count = source->morph_pivot_count;
    return W3DR_OK;
}

static w3dr_result build(w3dr_assets *assets, struct stored_animation *stored) {
    struct animation *animation = &stored->animation;
    struct definition *definition;
    clear(stored);
    stored->is_outdated = false;
    TRY(library_find(assets, &stored->build, DEFINES_ANIMATION, stored->name, &definition));
    const struct w3d_animation *source = definition->animation;
    TRY(source->kind == W3D_ANIMATION_MORPH ? build_morph(assets, source, stored)
                                            : build_tracks(assets, source, stored));
    animation->name = source->name;
    animation->kind = source->kind;
    animation->frame_count = source->frame_count;
    animation->frames_per_second = source->frames_per_second;
    animation->resource.serial = next_serial(&assets->resources);
    assets->resources.models_rebuilt += animation->resource.holders > 0;
    stored->is_built = true;
    return W3DR_OK;
}

static void clean_up(struct resource *resource) {
    build_forget(&((struct stored_animation *)resource)->build);
}

/* It may not be built yet. NULL when out of memory. */
static struct stored_animation *store(w3dr_assets *assets, const char *name) {
    struct w3d_library *library = library_of(assets);
    struct stored_animation *stored = library ? table_find(&library->animations, name) : NULL;
    if (!library || stored)
        return stored;
    size_t size = strlen(name) + 1;
    stored =
        resource_create(&assets->resources, RESOURCE_ANIMATION, sizeof *stored + size, clean_up);
    if (!stored)
        return NULL;
    stored->build = (struct build){{&assets->host}, .holder = &stored->animation.resource.uses};
    bool entered = stored->animation.resource.cached =
        table_set(&assets->host, &library->animations, memcpy(stored->name, name, size), stored);
    resource_drop(stored);
    return entered ? stored : NULL;
}

w3dr_result animation_find(w3dr_assets *assets, struct holdings *holder, const char *name,
                           const struct animation **found) {
    struct stored_animation *stored = store(assets, name);
    if (!stored)
        return W3DR_ERROR_MEMORY;
    w3dr_result result = stored->is_built ? W3DR_OK : build(assets, stored);
    if (result == W3DR_OK)
        *found = &stored->animation;
    return holdings_add(holder, stored) ? result : W3DR_ERROR_MEMORY;
}

w3dr_result animation_require(w3dr_assets *assets, const char *name,
                              const struct animation **found) {
    w3dr_result result = animation_find(assets, NULL, name, found);
    if (result == W3DR_ERROR_NOT_FOUND && !assets_note_missing(assets, "animations", name))
        report(&assets->host, DIAGNOSTIC_MISSING_ANIMATION, NOWHERE,
               "the animation '%s' is in no file of the asset path", name);
    return result;
}

static struct stored_animation *next_stored(const w3dr_assets *assets, uint32_t *slot) {
    return next_cached(&assets->resources, RESOURCE_ANIMATION, slot);
}

void animations_clear_outdated(w3dr_assets *assets) {
    uint32_t slot = 0;
    for (struct stored_animation *stored; (stored = next_stored(assets, &slot));) {
        if (build_is_current(assets, &stored->build))
            continue;
        clear(stored);
        stored->is_outdated = true;
        stored->animation.resource.serial = next_serial(&assets->resources);
        assets->resources.models_rebuilt++;
    }
}

w3dr_result animations_rebuild(w3dr_assets *assets) {
    uint32_t slot = 0;
    for (struct stored_animation *stored; (stored = next_stored(assets, &slot));)
        if (stored->is_outdated && build(assets, stored) == W3DR_ERROR_MEMORY)
            return W3DR_ERROR_MEMORY;
    return W3DR_OK;
}

void animations_reindex(w3dr_assets *assets) {
    table_clear(&assets->library->animations);
    uint32_t slot = 0;
    for (struct stored_animation *stored; (stored = next_stored(assets, &slot));)
        table_set(&assets->host, &assets->library->animations, stored->name, stored);
}

w3dr_result w3dr_assets_animation_info(w3dr_assets *assets, const char *animation,
                                       w3dr_animation_info *info) {
    TRY(assets_check_name(assets, animation));
    const struct animation *found;
    TRY(animation_find(assets, NULL, animation, &found));
    if (info)
        *info = (w3dr_animation_info){found->frame_count, found->frames_per_second};
    return W3DR_OK;
}
