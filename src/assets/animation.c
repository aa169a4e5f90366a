#include "assets/animation.h"

#include "assets/library.h"
#include "base/diagnostic.h"

static void clear(struct animation *animation) {
    *animation = (struct animation){animation->name, .frame_count = 1};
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
                                struct animation *animation) {
    const struct w3d_hierarchy *hierarchy;
    w3dr_result result = library_hierarchy(assets, source->hierarchy, &hierarchy);
    if (result == W3DR_ERROR_MEMORY)
        return result;
    uint32_t pivots = result == W3DR_OK ? hierarchy->pivot_count : assets->host.limits.model_parts;
    uint32_t count = 0;
    for (uint32_t i = 0; i < source->channel_count; i++)
        if (source->channels[i].pivot < pivots)
            count = MAX(count, source->channels[i].pivot + 1);
    struct pivot_track *tracks = ARENA_NEW(&assets->library->derived, struct pivot_track, count);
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

static w3dr_result find_poses(w3dr_assets *assets, const char *name, const char *wanted_by,
                              const struct animation **poses) {
    const struct w3d_animation *source;
    w3dr_result result = library_animation(assets, name, &source);
    if (result == W3DR_OK && source->kind != W3D_ANIMATION_MORPH)
        return animation_find(assets, name, poses);
    return result == W3DR_ERROR_MEMORY
               ? result
               : report(&assets->host, DIAGNOSTIC_MISSING_ANIMATION, NOWHERE,
                        "the morph '%s' needs the poses of '%s', an ordinary animation", wanted_by,
                        name);
}

static w3dr_result build_morph(w3dr_assets *assets, const struct w3d_animation *source,
                               struct animation *animation) {
    struct arena *arena = &assets->library->derived;
    const struct animation **poses =
        ARENA_NEW(arena, const struct animation *, source->morph_channel_count);
    struct pivot_track *tracks = ARENA_NEW(arena, struct pivot_track, source->morph_pivot_count);
    if (!poses || !tracks)
        return W3DR_ERROR_MEMORY;
    for (uint32_t i = 0; i < source->morph_channel_count; i++)
        TRY(find_poses(assets, source->morph_channels[i].poses, source->name, &poses[i]));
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

static w3dr_result build(w3dr_assets *assets, struct animation *animation) {
    const struct w3d_animation *source;
    TRY(library_animation(assets, animation->name, &source));
    TRY(source->kind == W3D_ANIMATION_MORPH ? build_morph(assets, source, animation)
                                            : build_tracks(assets, source, animation));
    animation->kind = source->kind;
    animation->frame_count = source->frame_count;
    animation->frames_per_second = source->frames_per_second;
    animation->is_built = true;
    return W3DR_OK;
}

w3dr_result animation_find(w3dr_assets *assets, const char *name, const struct animation **found) {
    struct w3d_library *library = library_of(assets);
    if (!library)
        return W3DR_ERROR_MEMORY;
    struct animation *animation = table_find(&library->animations, name);
    if (!animation) {
        const struct w3d_animation *source;
        TRY(library_animation(assets, name, &source));
        animation = ARENA_NEW(&library->lasting, struct animation, 1);
        if (!animation || !(animation->name = ARENA_STRING(&library->lasting, source->name)) ||
            !table_set(&assets->host, &library->animations, animation->name, animation))
            return W3DR_ERROR_MEMORY;
        clear(animation);
    }
    if (!animation->is_built)
        TRY(build(assets, animation));
    *found = animation;
    return W3DR_OK;
}

void animations_clear(w3dr_assets *assets) {
    const struct table *table = &assets->library->animations;
    for (uint32_t i = 0; i < table->capacity; i++)
        if (table->entries[i].name)
            clear(table->entries[i].value);
}

w3dr_result animations_rebuild(w3dr_assets *assets) {
    const struct table *table = &assets->library->animations;
    for (uint32_t i = 0; i < table->capacity; i++) {
        uint32_t capacity = table->capacity;
        struct animation *animation = table->entries[i].value;
        if (animation && !animation->is_built && build(assets, animation) == W3DR_ERROR_MEMORY)
            return W3DR_ERROR_MEMORY;
        if (table->capacity != capacity) /* a morph added its poses, and entries have moved */
            i = UINT32_MAX;
    }
    return W3DR_OK;
}

w3dr_result w3dr_assets_animation_info(w3dr_assets *assets, const char *animation,
                                       w3dr_animation_info *info) {
    TRY(assets_check_name(assets, animation));
    const struct animation *found;
    TRY(animation_find(assets, animation, &found));
    if (info)
        *info = (w3dr_animation_info){found->frame_count, found->frames_per_second};
    return W3DR_OK;
}
