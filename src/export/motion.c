/* Animations as keys on nodes. Every encoding is sampled at its whole frames through the renderer's
 * own poses, so turned bones and morphs come out as they are drawn. A hidden bone hides its own
 * parts and not its children's, so it is the parts' nodes that are scaled to nothing. */
#include "export/exporter.h"

#include "base/diagnostic.h"
#include "base/text.h"

struct similarity similarity_of(const transform *place) {
    float scale = transform_scale(place);
    return (struct similarity){transform_origin(place), quat_of_transform(place),
                               fabsf(scale - 1) < 1e-4F ? 1 : scale};
}

transform transform_without_shear(const transform *place) {
    struct similarity plain = similarity_of(place);
    transform turned = transform_of_pose(plain.translation, plain.rotation);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            turned.m[row][column] *= plain.scale;
    return turned;
}

/* From the two places in model space, so that no error adds up along a chain. */
struct similarity pivot_place(const struct model *model, struct pose pose, uint32_t pivot) {
    transform place = transform_without_shear(&pose.pivots[pivot]);
    if (pivot > 0) {
        transform parent = transform_without_shear(&pose.pivots[model->pivots[pivot].parent]);
        parent = transform_invert(&parent);
        place = transform_multiply(&parent, &place);
    }
    return similarity_of(&place);
}

/* Choosing */

static w3dr_result choose(struct exporter *exporter, struct figure *figure,
                          const struct animation *animation) {
    TRY(exporter_spend(exporter, figure->animations.count));
    for (uint32_t i = 0; i < figure->animations.count; i++)
        if (figure->animations.items[i] == animation)
            return W3DR_OK;
    const struct model *model = figure->model;
    TRY(exporter_spend(exporter, (uint64_t)animation->frame_count *
                                     ((uint64_t)model->pivot_count + model->part_count)));
    return holdings_add(&exporter->animations, animation) &&
                   array_push(exporter->host, &figure->animations, animation)
               ? W3DR_OK
               : W3DR_ERROR_MEMORY;
}

static bool fits(const struct model *model, const char *animation) {
    return model && name_starts_with(animation, model->hierarchy) &&
           animation[strlen(model->hierarchy)] == '.';
}

static bool fits_any(const struct objects *objects, const char *animation) {
    for (uint32_t i = 0; i < objects->placements.count; i++)
        if (fits(objects->placements.items[i].model, animation))
            return true;
    return false;
}

struct name_list {
    struct arena *arena;
    ARRAY(const char *) names;
    bool is_incomplete;
};

static void list_name(void *user, const char *name) {
    struct name_list *list = user;
    const char *kept = ARENA_STRING(list->arena, name);
    list->is_incomplete |= !kept || !array_push(list->arena->host, &list->names, kept);
}

/* One that cannot be loaded has been reported, and does not stop the others. */
static w3dr_result choose_all(struct exporter *exporter, struct figure *figure) {
    w3dr_assets *assets = exporter->scene->assets;
    struct name_list list = {&exporter->scratch};
    w3dr_result result = w3dr_assets_list_animations(assets, figure->model->name, list_name, &list);
    if (list.is_incomplete)
        result = W3DR_ERROR_MEMORY;
    for (uint32_t i = 0; i < list.names.count && result == W3DR_OK; i++) {
        const struct animation *animation;
        w3dr_result found = animation_find(assets, NULL, list.names.items[i], &animation);
        if (found == W3DR_OK || found == W3DR_ERROR_MEMORY)
            result = found == W3DR_OK ? choose(exporter, figure, animation) : found;
    }
    array_free(exporter->host, &list.names);
    return result;
}

w3dr_result motion_choose(struct exporter *exporter, struct figure *figure, bool is_first) {
    const w3dr_export_desc *desc = exporter->desc;
    const struct model *model = figure->model;
    for (int i = 0; i < 2; i++)
        if (figure->posture.animations[i])
            TRY(choose(exporter, figure, figure->posture.animations[i]));
    for (uint32_t i = 0; i < desc->animation_count; i++) {
        const char *name = desc->animations[i];
        const struct animation *animation;
        if (!fits(model, name) && (!is_first || fits_any(&exporter->scene->objects, name)))
            continue;
        TRY(animation_require(exporter->scene->assets, name, &animation));
        TRY(choose(exporter, figure, animation));
    }
    return desc->all_animations && !model->is_from_memory && *model->hierarchy
               ? choose_all(exporter, figure)
               : W3DR_OK;
}

static bool shows_in(const struct animation *animation, uint32_t bone, uint32_t frame) {
    return animation_shows(animation, bone, animation_frames(animation, (float)frame, true));
}

static bool ever_in(const struct animation *animation, uint32_t bone, bool shown) {
    for (uint32_t frame = 0; frame < (animation->hides ? animation->frame_count : 1); frame++)
        if (shows_in(animation, bone, frame) == shown)
            return true;
    return false;
}

bool motion_ever(const struct figure *figure, uint32_t bone, bool shown) {
    for (uint32_t i = 0; i < figure->animations.count; i++)
        if (ever_in(figure->animations.items[i], bone, shown))
            return true;
    return false;
}

/* Keys */

/* The values of one channel, a frame apart. */
struct samples {
    const float *values;
    uint32_t floats, stride;
};

static bool are_equal(struct samples samples, uint32_t a, uint32_t b) {
    for (uint32_t i = 0; i < samples.floats; i++) {
        float value = samples.values[(size_t)a * samples.stride + i];
        if (fabsf(value - samples.values[(size_t)b * samples.stride + i]) >
            2e-6F * max_float(fabsf(value), 1))
            return false;
    }
    return true;
}

/* Of a run of equal values only the ends are needed. `seconds` may be NULL, to count them. */
static uint32_t pick_keys(const struct animation *animation, struct samples samples, float *seconds,
                          float *values) {
    float rate = animation->frames_per_second > 0 ? animation->frames_per_second : 30;
    uint32_t count = 0;
    for (uint32_t frame = 0, kept = 0; frame < animation->frame_count; frame++) {
        if (frame > 0 && frame + 1 < animation->frame_count && are_equal(samples, kept, frame) &&
            are_equal(samples, kept, frame + 1))
            continue;
        kept = frame;
        if (seconds) {
            seconds[count] = (float)frame / rate;
            memcpy(values + (size_t)count * samples.floats,
                   samples.values + (size_t)frame * samples.stride,
                   samples.floats * sizeof *values);
        }
        count++;
    }
    return count;
}

static w3dr_result add_channel(struct exporter *exporter, struct reel *reel, uint32_t node,
                               w3dr_export_path path, struct samples samples) {
    uint32_t count = pick_keys(reel->source, samples, NULL, NULL);
    float *seconds;
    TRY(KEEP(exporter, seconds, (uint64_t)count * (1 + samples.floats)));
    pick_keys(reel->source, samples, seconds, seconds + count);
    return array_push(exporter->host, &reel->channels,
                      (w3dr_export_channel){node, path, count, seconds, seconds + count})
               ? W3DR_OK
               : W3DR_ERROR_MEMORY;
}

/* A node's own place is its present one, so an animation must also undo what plays now. */
static bool needs_keys(const struct figure *figure, const struct animation *animation,
                       uint32_t bone) {
    const struct animation *const *playing = figure->posture.animations;
    return animation_moves(animation, bone) || (playing[0] && animation_moves(playing[0], bone)) ||
           (playing[1] && animation_moves(playing[1], bone));
}

enum { PLACE_FLOATS = 7 };

/* `places` has a translation and a rotation for each frame of each bone in turn. */
static void sample_bones(struct exporter *exporter, const struct figure *figure,
                         const struct animation *animation, float *places) {
    const struct model *model = figure->model;
    struct posture posture = {.animations = {animation},
                              .control_count = figure->posture.control_count,
                              .controls = figure->posture.controls};
    for (uint32_t frame = 0; frame < animation->frame_count; frame++) {
        posture_set_frame(&posture, 0, (float)frame, true);
        struct pose pose = pose_of(&exporter->poses, model, &posture, all_pivots(model));
        for (uint32_t bone = 0; bone < model->bone_count; bone++) {
            if (!needs_keys(figure, animation, bone))
                continue;
            struct similarity place = pivot_place(model, pose, bone);
            quat q = place.rotation;
            float *to = places + ((size_t)bone * animation->frame_count + frame) * PLACE_FLOATS;
            /* Readers that blend component by component need the nearer of the two signs. */
            if (frame > 0 && vec4_dot(q, (quat){to[-4], to[-3], to[-2], to[-1]}) < 0)
                q = (quat){-q.x, -q.y, -q.z, -q.w};
            vec3 at = place.translation;
            memcpy(to, (float[]){at.x, at.y, at.z, q.x, q.y, q.z, q.w}, PLACE_FLOATS * sizeof *to);
        }
    }
}

static w3dr_result add_channels(struct exporter *exporter, const struct figure *figure,
                                struct reel *reel, float *room) {
    const struct animation *animation = reel->source;
    const struct model *model = figure->model;
    sample_bones(exporter, figure, animation, room);
    for (uint32_t bone = 0; bone < model->bone_count; bone++) {
        const float *places = room + (size_t)bone * animation->frame_count * PLACE_FLOATS;
        if (!needs_keys(figure, animation, bone))
            continue;
        TRY(add_channel(exporter, reel, figure->first_node + bone, W3DR_EXPORT_TRANSLATION,
                        (struct samples){places, 3, PLACE_FLOATS}));
        TRY(add_channel(exporter, reel, figure->first_node + bone, W3DR_EXPORT_ROTATION,
                        (struct samples){places + 3, 4, PLACE_FLOATS}));
    }
    for (uint32_t i = 0; i < model->part_count; i++) {
        int32_t node = figure->part_nodes[i];
        uint32_t bone = model->parts[i].bone;
        if (node < 0 || !ever_in(animation, bone, exporter->nodes.items[node].scale == 0))
            continue;
        for (uint32_t frame = 0; frame < animation->frame_count; frame++)
            room[frame] = shows_in(animation, bone, frame) ? 1 : 0;
        TRY(add_channel(exporter, reel, (uint32_t)node, W3DR_EXPORT_SCALE,
                        (struct samples){room, 1, 1}));
    }
    return W3DR_OK;
}

static struct reel *reel_of(struct exporter *exporter, const struct animation *animation) {
    uintptr_t key = (uintptr_t)animation;
    uint32_t *number = exporter_memo(exporter, 'a', &key, sizeof key, sizeof *number);
    if (number && !*number &&
        array_push(exporter->host, &exporter->reels, (struct reel){animation}))
        *number = exporter->reels.count;
    return number && *number ? &exporter->reels.items[*number - 1] : NULL;
}

w3dr_result motion_export(struct exporter *exporter, const struct figure *figure) {
    const struct host *host = exporter->host;
    for (uint32_t i = 0; i < figure->animations.count; i++) {
        struct reel *reel = reel_of(exporter, figure->animations.items[i]);
        if (!reel || !pose_buffer_reserve(host, &exporter->poses, figure->model))
            return W3DR_ERROR_MEMORY;
        uint64_t floats =
            (uint64_t)reel->source->frame_count * MAX(figure->model->bone_count, 1) * PLACE_FLOATS;
        TRY(CHECK_LIMIT(host, IN_FILE(exporter->desc->name), "bytes of poses",
                        floats * sizeof(float), unpacked_bytes));
        float *room = ALLOCATE(host, float, (size_t)floats);
        w3dr_result result = room ? add_channels(exporter, figure, reel, room) : W3DR_ERROR_MEMORY;
        memory_free(host, room);
        TRY(result);
    }
    return W3DR_OK;
}
