#include "base/diagnostic.h"
#include "draw/list.h"

void dazzle_queue_clear(struct dazzle_queue *queue) {
    queue->queued.count = queue->details.count = queue->counts.count = 0;
}

void dazzle_queue_free(const struct host *host, struct dazzle_queue *queue) {
    array_free(host, &queue->queued);
    array_free(host, &queue->details);
    array_free(host, &queue->counts);
    array_free(host, &queue->plain_reaches);
}

w3dr_result afterglow_take(struct resources *resources, w3dr_afterglow *afterglow) {
    if (handles_next(&resources->afterglows) >= AFTERGLOW_INDEX_MASK)
        return report(resources->host, DIAGNOSTIC_OVER_LIMIT, NOWHERE,
                      "at most 4 million dazzles can be alive at once");
    return handles_take(resources->host, &resources->afterglows, &afterglow->index,
                        &afterglow->generation)
               ? W3DR_OK
               : W3DR_ERROR_MEMORY;
}

static bool can_be_plain(const struct dazzle_types *types, uint32_t type) {
    return type < DAZZLE_PLAIN_TYPES && !(types->items[type].keys.direction_area > 0);
}

bool list_begin_dazzles(struct draw_list *list, const struct dazzle_types *types) {
    struct dazzle_queue *queue = &list->dazzles;
    struct pass_dazzles *dazzles = &list->pass->dazzles;
    if (dazzles->has_begun)
        return true;
    if (!LIST_ROOM(list, &queue->counts, types->count) ||
        !list_check(list, array_resize(list->host, &queue->plain_reaches, types->count)))
        return false;
    queue->types = types;
    dazzles->has_begun = true;
    dazzles->first_count = queue->counts.count;
    for (uint32_t i = 0; i < types->count; i++) {
        const w3dr_dazzle_type *type = &types->items[i].keys;
        queue->plain_reaches.items[i] =
            type->blink_period > 0 || !can_be_plain(types, i) ? 0 : dazzle_reach_squared(type);
        queue->counts.items[queue->counts.count++] = 0;
    }
    return true;
}

/* The original takes a scaled transform for a rotation. */
static float scale_of(const struct draw_list *list, const transform *place) {
    float scale = list->settings.look == W3DR_LOOK_CLASSIC ? 1 : transform_scale(place);
    return fabsf(scale - 1) > 1e-3F ? scale : 1;
}

static void enqueue(struct draw_list *list, uint32_t type_index, const transform *place,
                    struct dazzle_state state, const struct dazzle_owner *owner) {
    struct dazzle_queue *queue = &list->dazzles;
    const struct pass *pass = list->pass;
    const struct viewpoint *camera = &pass->camera;
    const w3dr_dazzle_type *type = &queue->types->items[type_index].keys;
    vec3 position = transform_origin(place);
    vec3 offset = vec3_sub(position, camera->position);
    float depth = vec3_dot(offset, camera->forward);
    float square = vec3_dot(offset, offset);
    float scale = scale_of(list, place);
    if (!(depth >= camera->lens.near_plane && depth <= camera->lens.far_plane && scale > 0) ||
        square < NEAREST_DAZZLE * NEAREST_DAZZLE || square >= dazzle_reach_squared(type) ||
        !dazzle_is_on(type, state.age_ms))
        return;

    vec3 beam = type->direction_area > 0
                    ? vec3_scale(transform_vector(place, type->direction), 1 / scale)
                    : (vec3){0};
    if (owner && owner->visibility)
        state.shown = w3dr_dazzle_evaluate(type, camera->forward, offset, beam).glare > 0
                          ? saturate(owner->visibility(owner->user, position))
                          : 0;
    uint32_t *count = &queue->counts.items[pass->dazzles.first_count + type_index];
    uint32_t identity = plain_identity(type_index, *count);
    float opacity = owner ? 1 - owner->fade : 1;
    if (state.tint || scale != 1 || opacity < 1 || !can_be_plain(queue->types, type_index) ||
        state.shown < 1) {
        w3dr_dazzle_tint tint = state.tint ? *state.tint : DAZZLE_UNTINTED;
        identity = DAZZLE_DETAILED | queue->details.count;
        if (!LIST_PUSH(list, &queue->details,
                       (struct dazzle_detail){
                           vec3_scale(vec3_of_color(tint.glare), opacity), tint.scale * scale,
                           vec3_scale(vec3_of_color(tint.halo), opacity), tint.lensflare * opacity,
                           -vec3_dot(camera->forward, beam), state.shown, type_index, *count}))
            return;
    }
    *count += LIST_PUSH(
        list, &queue->queued,
        (struct queued_dazzle){position.x, position.y, position.z, state.afterglow, identity});
}

void list_add_dazzle(struct draw_list *list, uint32_t type, const transform *place,
                     struct dazzle_state state, const struct dazzle_owner *owner) {
    assert(list->pass->dazzles.has_begun && type < list->dazzles.types->count);
    struct sphere bounds = {transform_origin(place), list->dazzles.types->items[type].keys.radius *
                                                         (state.tint ? state.tint->scale : 1) *
                                                         scale_of(list, place)};
    if (frustum_meets_sphere(&list->pass->camera.frustum, bounds))
        enqueue(list, type, place, state, owner);
}

/* Whether all of a box in view space is in sight, and within a reach. */
static inline bool is_in_full_view(const struct lens *lens, box bounds, float reach) {
    vec3 farthest = vec3_max(vec3_scale(bounds.min, -1), bounds.max);
    float depth = -bounds.max.z;
    return depth >= max_float(lens->near_plane, NEAREST_DAZZLE) && farthest.z <= lens->far_plane &&
           farthest.x <= depth * min_float(-lens->low.x, lens->high.x) &&
           farthest.y <= depth * min_float(-lens->low.y, lens->high.y) &&
           vec3_dot(farthest, farthest) < reach;
}

static uint32_t type_of_plain(const struct queued_dazzle *dazzle) {
    return dazzle->identity >> DAZZLE_RANK_BITS;
}

/* Takes their ranks back, and queues again those that show. None lands beyond where it lay. */
static void cull_one_by_one(struct draw_list *list, uint32_t count) {
    struct dazzle_queue *queue = &list->dazzles;
    const struct viewpoint *camera = &list->pass->camera;
    uint32_t *counts = queue->counts.items + list->pass->dazzles.first_count;
    const struct queued_dazzle *first = queue->queued.items + queue->queued.count;
    for (uint32_t i = 0; i < count; i++)
        counts[type_of_plain(&first[i])]--;
    for (uint32_t i = 0; i < count; i++) {
        struct queued_dazzle dazzle = first[i];
        uint32_t type = type_of_plain(&dazzle);
        vec3 at = transform_point(&camera->view, (vec3){dazzle.x, dazzle.y, dazzle.z});
        if (is_in_full_view(&camera->lens, (box){at, at}, queue->plain_reaches.items[type])) {
            dazzle.identity = plain_identity(type, counts[type]++);
            queue->queued.items[queue->queued.count++] = dazzle;
        } else {
            transform place = {{{1, 0, 0, dazzle.x}, {0, 1, 0, dazzle.y}, {0, 0, 1, dazzle.z}}};
            list_add_dazzle(list, type, &place, (struct dazzle_state){NULL, 0, dazzle.afterglow, 1},
                            NULL);
        }
    }
}

void list_add_swarm(struct draw_list *list, const struct swarm *swarm) {
    const struct viewpoint *camera = &list->pass->camera;
    assert(list->pass->dazzles.has_begun && !camera->lens.orthographic);
    if (swarm->count > 1 &&
        is_in_full_view(&camera->lens, box_transform(&camera->view, swarm->bounds), swarm->reach))
        list->dazzles.queued.count += swarm->count;
    else
        cull_one_by_one(list, swarm->count);
}

static struct dazzle_state next_state(const struct draw_list *list,
                                      const struct dazzle_owner *owner) {
    return owner && owner->next_state
               ? owner->next_state(owner->user)
               : (struct dazzle_state){NULL, list->pass->time, NO_AFTERGLOW, 1};
}

void list_add_model_dazzles(struct draw_list *list, const struct submission *submission,
                            const struct dazzle_owner *owner) {
    const struct model *model = submission->model;
    const struct dazzle_types *types = list->dazzles.types;
    assert(list->pass->dazzles.has_begun && model->dazzle_types_serial == types->serial);
    if (model->class_id == W3DR_CLASS_DAZZLE && !submission->hidden &&
        posture_is_rest(&submission->posture)) {
        list_add_dazzle(list, model->parts->dazzle_type, &submission->world,
                        next_state(list, owner), owner);
        return;
    }
    struct sphere bounds = submission->bounds;
    float margin = 0;
    for (uint32_t i = 0; i < model->dazzle_count; i++)
        margin = max_float(
            types->items[model->parts[model->dazzle_parts[i]].dazzle_type].keys.radius, margin);
    bounds.radius += margin;
    if (!frustum_meets_sphere(&list->pass->camera.frustum,
                              sphere_transform(&submission->world, bounds)) ||
        !list_check(list, pose_buffer_reserve(list->host, &list->instances.poses, model)))
        return;
    struct pose pose =
        pose_of(&list->instances.poses, model, &submission->posture, model->dazzle_pivots);
    for (uint32_t i = 0; i < model->dazzle_count; i++) {
        const struct part *part = &model->parts[model->dazzle_parts[i]];
        struct dazzle_state state = next_state(list, owner);
        if (!submission_shows(submission, pose, model->dazzle_parts[i]))
            continue;
        transform place = transform_multiply(&submission->world, &pose.pivots[part->pivot]);
        enqueue(list, part->dazzle_type, &place, state, owner);
    }
}
