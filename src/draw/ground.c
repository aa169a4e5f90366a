#include "draw/list.h"

void ground_store_clear(struct ground_store *store) {
    store->decals.count = store->decal_batches.count = 0;
    ground_mesh_clear(&store->strips);
}

void ground_store_free(const struct host *host, struct ground_store *store) {
    array_free(host, &store->decals);
    array_free(host, &store->decal_batches);
    array_free(host, &store->water_shares);
    ground_mesh_free(host, &store->strips);
}

static bool find_mirror_level(struct draw_list *list, const struct ground *ground, float *level) {
    const struct viewpoint *camera = &list->pass->camera;
    const struct water *water = &ground->water;
    list->ground.water_shares.count = 0;
    if (!list_check(list,
                    array_resize(list->host, &list->ground.water_shares, water->bodies.count)))
        return false;
    float *shares = list->ground.water_shares.items;
    float largest = 0;
    for (uint32_t i = 0; water->bodies.count > 0 && i < ground->terrain.patches.count; i++) {
        const struct wet_patch *patch = &water->patches[i];
        if (patch->samples == 0)
            continue;
        box surface = ground->terrain.patches.items[i].bounds;
        surface.min.z = surface.max.z = water->bodies.items[patch->body].level;
        if (surface.min.z >= camera->position.z || !frustum_meets_box(&camera->frustum, surface))
            continue;
        vec3 away = vec3_sub(box_center(surface), camera->position);
        shares[patch->body] += (float)patch->samples / max_float(vec3_dot(away, away), 1);
        if (shares[patch->body] > largest) {
            largest = shares[patch->body];
            *level = surface.min.z;
        }
    }
    return largest > 0;
}

static box near_plane_bounds(const struct viewpoint *camera) {
    const struct lens *lens = &camera->lens;
    box bounds = BOX_EMPTY;
    for (int corner = 0; corner < 4; corner++) {
        vec2 in_window = {corner & 1 ? lens->high.x : lens->low.x,
                          corner & 2 ? lens->high.y : lens->low.y};
        bounds = box_with_point(bounds, viewpoint_point(camera, in_window, lens->near_plane));
    }
    return bounds;
}

static bool may_start_under(box starts, box patch) {
    return starts.min.z < patch.max.z && starts.min.x < patch.max.x && starts.max.x > patch.min.x &&
           starts.min.y < patch.max.y && starts.max.y > patch.min.y;
}

static bool may_enter_by(box starts, box patch, box map) {
    return (starts.min.x < map.min.x && patch.min.x == map.min.x) ||
           (starts.max.x > map.max.x && patch.max.x == map.max.x) ||
           (starts.min.y < map.min.y && patch.min.y == map.min.y) ||
           (starts.max.y > map.max.y && patch.max.y == map.max.y);
}

/* Water goes on under the ground. A ray sees it there if it starts under the terrain, or comes in
 * under the map's edge. */
static void add_buried_water(struct pass *pass, const struct ground *ground, float margin) {
    box starts = near_plane_bounds(&pass->camera);
    for (uint32_t i = 0; i < ground->terrain.patches.count; i++) {
        box patch = ground->terrain.patches.items[i].bounds;
        if (may_start_under(starts, patch)) {
            mirror_mask_fill(&pass->ground.mirror_mask);
            return;
        }
        patch.min.z = pass->ground.mirror_level - MIRROR_TOLERANCE;
        if (may_enter_by(starts, patch, ground->bounds) && patch.max.z > patch.min.z &&
            frustum_meets_box(&pass->camera.frustum, patch))
            mirror_mask_add(&pass->ground.mirror_mask, &pass->camera, patch, margin);
    }
}

static void find_mirror_mask(const struct draw_list *list, const struct ground *ground) {
    struct pass *pass = list->pass;
    /* Ripples look that far aside, and a filter reads a texel beyond. That is two pixels of the
     * view, whatever the pass draws into. */
    float margin = 0.006F + 2 / (float)MIN(list->settings.width, list->settings.height);
    float level = pass->ground.mirror_level;
    for (uint32_t i = 0; i < ground->terrain.patches.count; i++) {
        box water = ground->water.patches[i].bounds;
        if (!box_is_empty(water) && water.min.z < level + MIRROR_TOLERANCE &&
            water.max.z > level - MIRROR_TOLERANCE &&
            frustum_meets_box(&pass->camera.frustum, water))
            mirror_mask_add(&pass->ground.mirror_mask, &pass->camera, water, margin);
    }
    add_buried_water(pass, ground, margin);
}

void list_set_ground(struct draw_list *list, const struct ground *ground) {
    struct pass *pass = list->pass;
    assert(!pass->ground.ground);
    pass->ground.ground = ground;
    pass->ground.decal_batches.first = list->ground.decal_batches.count;
    pass->ground.has_mirror = ground->shows_water && ground->reflects &&
                              list->settings.look != W3DR_LOOK_CLASSIC &&
                              !pass->camera.lens.orthographic &&
                              find_mirror_level(list, ground, &pass->ground.mirror_level);
    if (!pass->ground.has_mirror)
        return;
    pass->ground.mirror = viewpoint_in_mirror(&pass->camera, pass->ground.mirror_level);
    if (ground->shows_terrain && !list->settings.no_batching)
        find_mirror_mask(list, ground);
    else
        mirror_mask_fill(&pass->ground.mirror_mask);
}

bool list_begin_decals(struct draw_list *list, enum decal_kind kind, struct ground_surface surface,
                       vec4 tint) {
    struct ground_store *store = &list->ground;
    bool begun = LIST_PUSH(list, &store->decal_batches,
                           (struct decal_batch){kind, surface, {store->decals.count}, tint});
    list->pass->ground.decal_batches.count += begun;
    return begun;
}

void list_add_decal(struct draw_list *list, const struct decal *decal) {
    struct ground_store *store = &list->ground;
    box terrain = list->pass->ground.ground->bounds;
    /* It is drawn on whole cells. */
    vec2 reach = vec2_add(decal->reach, (vec2){TERRAIN_CELL_SIZE, TERRAIN_CELL_SIZE});
    box bounds = {{decal->center.x - reach.x, decal->center.y - reach.y, terrain.min.z},
                  {decal->center.x + reach.x, decal->center.y + reach.y,
                   max_float(terrain.max.z, decal->lowest) + 1}};
    if (frustum_meets_box(&list->pass->camera.frustum, bounds))
        store->decal_batches.items[store->decal_batches.count - 1].decals.count +=
            LIST_PUSH(list, &store->decals, *decal);
}
