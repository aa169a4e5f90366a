#include "base/diagnostic.h"
#include "scene/scene.h"

enum { USUAL_CELL_SIZE = 40, LINGER_MS = 2000, DEAD_LINGER_MS = 5000 };
enum { SHROUDED = 1 << W3DR_CELL_SHROUDED, CLEAR = 1 << W3DR_CELL_CLEAR };

/* The cells along one axis that reach from `low` to `high`, which are in cells. */
static struct range cells_between(float low, float high, uint32_t count) {
    if (!(high >= 0 && low < (float)count))
        return (struct range){0};
    uint32_t first = (uint32_t)max_float(low, 0);
    return (struct range){first, (uint32_t)min_float(high, (float)count - 1) + 1 - first};
}

static float distance_to_cell(float place, uint32_t cell) {
    return place - clamp(place, (float)cell, (float)cell + 1);
}

static struct sphere footprint_of(const struct objects *objects, uint32_t object) {
    const struct placement *placement = &objects->placements.items[object];
    struct sphere footprint = {placement->position, objects->details.items[object].footprint};
    if (footprint.radius > 0 || box_is_empty(placement->model->bounds))
        return footprint;
    transform world = object_world(objects, object);
    box bounds = box_transform(&world, placement->model->bounds);
    bounds.min.z = bounds.max.z;
    return sphere_around_box(bounds);
}

/* A bit for each w3dr_cell_state. The border counts only for what is wholly outside the grid. */
static uint32_t states_under(const w3dr_scene *scene, uint32_t object) {
    const struct scene_shroud *shroud = &scene->shroud;
    const struct image *grid = &shroud->drawn.texture->image;
    struct sphere footprint = footprint_of(&scene->objects, object);
    float scale = 1 / shroud->drawn.cell_size;
    vec2 at = vec2_scale(
        vec2_sub((vec2){footprint.center.x, footprint.center.y}, shroud->drawn.origin), scale);
    float radius = footprint.radius * scale;
    struct range columns = cells_between(at.x - radius, at.x + radius, grid->width);
    struct range rows = cells_between(at.y - radius, at.y + radius, grid->height);
    uint32_t states = 0;
    for (uint32_t y = rows.first; y < range_end(rows); y++)
        for (uint32_t x = columns.first; x < range_end(columns); x++) {
            vec2 away = {distance_to_cell(at.x, x), distance_to_cell(at.y, y)};
            if (vec2_dot(away, away) <= radius * radius)
                states |= 1U << shroud->cells.items[(size_t)y * grid->width + x];
        }
    return states ? states : 1U << shroud->border;
}

/* Itself, or else the nearest of its parents that has a rule. */
static uint32_t ruling_object(const w3dr_scene *scene, uint32_t object) {
    for (uint32_t depth = 0; depth <= scene->host->limits.nesting; depth++) {
        uint32_t flags = scene->objects.placements.items[object].flags;
        w3dr_object parent = scene->objects.details.items[object].parent;
        if (flags & OBJECT_SHROUDED || !(flags & OBJECT_ATTACHED) || !object_exists(scene, parent))
            break;
        object = parent.index;
    }
    return object;
}

enum sight shroud_sight(const w3dr_scene *scene, uint32_t object, uint64_t *seen_until) {
    object = ruling_object(scene, object);
    const struct object *details = &scene->objects.details.items[object];
    w3dr_shroud_rule rule = details->shroud_rule;
    *seen_until = scene->time;
    if (rule == W3DR_SHROUD_IGNORED)
        return SIGHT_CLEAR;
    uint32_t states = states_under(scene, object);
    if (rule == W3DR_SHROUD_PROP)
        return states == SHROUDED ? SIGHT_NONE : SIGHT_PARTLY;
    if (states & CLEAR || scene->time < details->seen_until)
        return states == CLEAR ? SIGHT_CLEAR : SIGHT_PARTLY;
    *seen_until = details->seen_until;
    bool is_known =
        rule == W3DR_SHROUD_LANDMARK || (rule == W3DR_SHROUD_BUILDING && details->seen_until > 0);
    return is_known && states != SHROUDED ? SIGHT_REMEMBERED : SIGHT_NONE;
}

bool object_is_in_sight(const w3dr_scene *scene, uint32_t object) {
    uint64_t seen_until;
    return !scene->shroud.drawn.texture || shroud_sight(scene, object, &seen_until) <= SIGHT_PARTLY;
}

void shroud_note_sightings(w3dr_scene *scene) {
    struct objects *objects = &scene->objects;
    for (uint32_t i = 0; scene->shroud.drawn.texture && i < objects->placements.count; i++) {
        const struct placement *placement = &objects->placements.items[i];
        if (placement->model && placement->flags & OBJECT_SHROUDED &&
            states_under(scene, i) & CLEAR)
            objects->details.items[i].seen_until =
                scene->time + (objects->details.items[i].is_dead ? DEAD_LINGER_MS : LINGER_MS);
    }
}

w3dr_result shroud_freeze(w3dr_scene *scene, w3dr_object object) {
    struct scene_shroud *shroud = &scene->shroud;
    uint64_t seen_until;
    if (!shroud->drawn.texture ||
        !placement_shows(&scene->objects.placements.items[object.index]) ||
        shroud_sight(scene, object.index, &seen_until) != SIGHT_REMEMBERED ||
        states_under(scene, object.index) & CLEAR)
        return W3DR_OK;
    if (!array_reserve(scene->host, &shroud->frozen_copies, shroud->frozen_copies.count + 1))
        return W3DR_ERROR_MEMORY;
    w3dr_object copy;
    TRY(w3dr_object_clone(scene, object, &copy));
    shroud->frozen_copies.items[shroud->frozen_copies.count++] = copy;
    struct object *details = scene->objects.details.items;
    details[copy.index].seen_until = seen_until;
    details[object.index].seen_until = 0;
    TRY(w3dr_object_set_hidden(scene, copy, true));
    TRY(w3dr_object_set_shroud_rule(scene, copy, W3DR_SHROUD_LANDMARK,
                                    details[copy.index].footprint));
    TRY(w3dr_object_set_shroud_rule(scene, object, W3DR_SHROUD_BUILDING,
                                    details[object.index].footprint));
    return W3DR_OK;
}

void shroud_thaw(w3dr_scene *scene, bool all) {
    struct scene_shroud *shroud = &scene->shroud;
    for (uint32_t i = shroud->frozen_copies.count; i-- > 0;) {
        w3dr_object copy = shroud->frozen_copies.items[i];
        if (all || states_under(scene, copy.index) & CLEAR) {
            array_remove_unordered(&shroud->frozen_copies, i);
            w3dr_object_destroy(scene, copy);
        }
    }
}

void shroud_free(w3dr_scene *scene) {
    array_free(scene->host, &scene->shroud.frozen_copies);
    resource_drop(scene->shroud.drawn.texture);
    array_free(scene->host, &scene->shroud.cells);
    array_free(scene->host, &scene->shroud.texels);
    scene->shroud = (struct scene_shroud){0};
}

static float cut_to_bits(float value, int bits) {
    return (float)((int)(saturate(value) * 255 + 0.01F) >> (8 - bits)) / (float)((1 << bits) - 1);
}

/* The game's texture has 16 bits a texel. */
static vec3 color_of_state(const w3dr_shroud_colors *colors, uint32_t state) {
    uint8_t level = colors->levels[state];
    vec3 color = level == 255 ? (vec3){1, 1, 1}
                              : vec3_scale(vec3_of_color(colors->color), (float)level / 255);
    return (vec3){cut_to_bits(color.x, 5), cut_to_bits(color.y, 6), cut_to_bits(color.z, 5)};
}

/* A failure leaves the old grid. */
static w3dr_result fit_grid(w3dr_scene *scene, uint32_t columns, uint32_t rows) {
    struct scene_shroud *shroud = &scene->shroud;
    const struct texture *old = shroud->drawn.texture;
    size_t count = (size_t)columns * rows;
    if (old && old->image.width == columns && old->image.height == rows)
        return W3DR_OK;
    if (!array_reserve(scene->host, &shroud->cells, count) ||
        !array_reserve(scene->host, &shroud->texels, count))
        return W3DR_ERROR_MEMORY;
    struct texture *made =
        texture_create(&scene->assets->resources, &(w3dr_texture_desc){columns, rows});
    if (!made)
        return W3DR_ERROR_MEMORY;
    resource_drop(old);
    shroud->drawn.texture = made;
    shroud->cells.count = shroud->texels.count = (uint32_t)count;
    memset(shroud->texels.items, 0, count * sizeof *shroud->texels.items);
    return W3DR_OK;
}

/* Only the rows that have changed go to the GPU. */
static w3dr_result paint_cells(struct scene_shroud *shroud, const w3dr_shroud_colors *colors) {
    struct texture *texture = (struct texture *)shroud->drawn.texture;
    uint32_t width = texture->image.width;
    uint32_t palette[W3DR_CELL_CLEAR + 1];
    for (uint32_t state = 0; state <= W3DR_CELL_CLEAR; state++)
        palette[state] = nearest_bytes(color_of_state(colors, state), 1);
    uint32_t first = UINT32_MAX;
    uint32_t last = 0;
    for (uint32_t i = 0; i < shroud->cells.count; i++)
        if (shroud->texels.items[i] != palette[shroud->cells.items[i]]) {
            shroud->texels.items[i] = palette[shroud->cells.items[i]];
            first = MIN(first, i);
            last = i;
        }
    if (first > last)
        return W3DR_OK;
    uint32_t row = first / width;
    return texture_edit(
        texture,
        (w3dr_rectangle){0, (int32_t)row, (int32_t)width, (int32_t)(last / width - row + 1)},
        (const uint8_t *)(shroud->texels.items + (size_t)row * width));
}

static w3dr_result check_cells(const struct host *host, const w3dr_cells_desc *desc,
                               const struct shroud *placed) {
    TRY(CHECK_RESERVED(host, desc));
    if (!desc->cells || desc->columns == 0 || desc->rows == 0 || !shroud_is_placed(placed) ||
        (desc->colors && !vec3_is_finite(vec3_of_color(desc->colors->color))))
        return bad_argument(host, "a shroud needs cells, a size of them that is not negative, and "
                                  "a finite origin and colour");
    TRY(CHECK_LIMIT(host, NOWHERE, "cells a side", MAX(desc->columns, desc->rows), texture_side));
    for (size_t i = 0; i < (size_t)desc->columns * desc->rows; i++)
        if (desc->cells[i] > W3DR_CELL_CLEAR)
            return bad_argument(host, "each cell of a shroud is a w3dr_cell_state");
    return W3DR_OK;
}

w3dr_result w3dr_scene_set_shroud(w3dr_scene *scene, const w3dr_cells_desc *cells) {
    static const w3dr_shroud_colors usual = {{0, 127, 255}, {1, 1, 1}};
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    if (!cells) {
        shroud_thaw(scene, true);
        shroud_free(scene);
        return W3DR_OK;
    }
    struct scene_shroud *shroud = &scene->shroud;
    struct shroud drawn = {NULL,
                           {cells->origin_x, cells->origin_y},
                           cells->cell_size == 0 ? USUAL_CELL_SIZE : cells->cell_size};
    TRY(check_cells(scene->host, cells, &drawn));
    shroud_note_sightings(scene);
    TRY(fit_grid(scene, cells->columns, cells->rows));
    const w3dr_shroud_colors *colors = cells->colors ? cells->colors : &usual;
    shroud->border = cells->clear_border ? W3DR_CELL_CLEAR : W3DR_CELL_SHROUDED;
    shroud->light_in_fog =
        (float)colors->levels[W3DR_CELL_FOGGED] / (float)MAX(colors->levels[W3DR_CELL_CLEAR], 1);
    drawn.texture = shroud->drawn.texture;
    drawn.border = color_of_state(colors, shroud->border);
    shroud->drawn = drawn;
    memcpy(shroud->cells.items, cells->cells, shroud->cells.count);
    shroud_thaw(scene, false);
    return paint_cells(shroud, colors);
}

w3dr_result w3dr_object_set_shroud_rule(w3dr_scene *scene, w3dr_object object,
                                        w3dr_shroud_rule rule, float radius) {
    TRY(object_check(scene, object));
    if ((unsigned)rule > W3DR_SHROUD_PROP || !(radius >= 0 && isfinite(radius)))
        return bad_argument(
            scene->host,
            "an object needs a w3dr_shroud_rule, and a finite radius that is not negative");
    struct object *details = &scene->objects.details.items[object.index];
    details->shroud_rule = (uint8_t)rule;
    details->footprint = radius;
    placement_set_flag(&scene->objects.placements.items[object.index], OBJECT_SHROUDED,
                       rule != W3DR_SHROUD_IGNORED);
    return W3DR_OK;
}
