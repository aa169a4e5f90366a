/* A scene file's shroud. It plays the host's part: cells are painted by rows of text and by
 * circles, and objects that have a `sight` clear them as they go. */
#include "common/stage.h"

#include "base/diagnostic.h"

#include <string.h>

static const char cell_signs[] = {
    [W3DR_CELL_SHROUDED] = '#', [W3DR_CELL_FOGGED] = '-', [W3DR_CELL_CLEAR] = '.', '\0'};

/* Those along one axis whose centres may be within `radius` of `place`, both in cells. */
static struct range cells_near(float place, float radius, uint32_t count) {
    float first = clamp(floorf(place - radius), 0, (float)count);
    return (struct range){(uint32_t)first,
                          (uint32_t)(clamp(ceilf(place + radius), first, (float)count) - first)};
}

/* Sets the cells whose centres lie in the area; with `only_raises`, those that are less known. */
static void paint(const w3dr_cells_desc *grid, uint8_t *cells, struct area_entry area,
                  bool only_raises) {
    vec2 center = vec2_scale(vec2_sub(area.position, (vec2){grid->origin_x, grid->origin_y}),
                             1 / grid->cell_size);
    float radius = area.radius / grid->cell_size;
    if (!isfinite(center.x + center.y))
        return;
    struct range columns = cells_near(center.x, radius, grid->columns);
    struct range rows = cells_near(center.y, radius, grid->rows);
    for (uint32_t y = rows.first; y < range_end(rows); y++)
        for (uint32_t x = columns.first; x < range_end(columns); x++) {
            uint8_t *cell = &cells[(size_t)y * grid->columns + x];
            if (vec2_length(vec2_sub((vec2){(float)x + 0.5F, (float)y + 0.5F}, center)) <= radius &&
                !(only_raises && *cell > area.state))
                *cell = (uint8_t)area.state;
        }
}

w3dr_result stage_scout(struct stage *stage) {
    struct stage_shroud *shroud = &stage->shroud;
    memcpy(shroud->cells, shroud->explored, (size_t)shroud->grid.columns * shroud->grid.rows);
    for (uint32_t i = 0; i < stage->file.objects.count; i++) {
        const struct actor *actor = &stage->actors.items[i];
        w3dr_object_info info;
        w3dr_unit_info unit;
        if (actor->entry->sight == 0 ||
            (w3dr_unit_get_info(stage->scene, actor->object, &unit) == W3DR_OK && unit.dead))
            continue;
        TRY(w3dr_object_get_info(stage->scene, actor->object, &info));
        vec2 at = {info.transform.m[0][3], info.transform.m[1][3]};
        paint(&shroud->grid, shroud->explored,
              (struct area_entry){at, actor->entry->sight, W3DR_CELL_FOGGED}, true);
        paint(&shroud->grid, shroud->cells,
              (struct area_entry){at, actor->entry->sight, W3DR_CELL_CLEAR}, true);
    }
    /* A stage is copied by value, so these are set anew. */
    shroud->grid.cells = shroud->cells;
    shroud->grid.colors = &shroud->colors;
    return w3dr_scene_set_shroud(stage->scene, &shroud->grid);
}

/* The last row is the southern one, and all begin in the west. */
static w3dr_result paint_rows(const struct stage *stage, const w3dr_cells_desc *grid,
                              uint8_t *cells) {
    struct list rows = stage->file.shroud.rows;
    for (uint32_t i = 0; i < rows.count; i++) {
        const char *text = ((const char **)rows.items)[i];
        size_t length = strlen(text);
        if (strspn(text, cell_signs) < length)
            return report(
                &stage->workspace->host, DIAGNOSTIC_DAMAGED, IN_FILE(stage->name),
                "shroud.rows[%u] may hold only # for shrouded, - for fogged and . for clear",
                (unsigned)i);
        if (length > grid->columns || rows.count > grid->rows)
            return report(&stage->workspace->host, DIAGNOSTIC_DAMAGED, IN_FILE(stage->name),
                          "shroud.rows do not fit the grid, which has %u columns and %u rows",
                          (unsigned)grid->columns, (unsigned)grid->rows);
        for (size_t x = 0; x < length; x++)
            cells[(size_t)(rows.count - 1 - i) * grid->columns + x] =
                (uint8_t)(strchr(cell_signs, text[x]) - cell_signs);
    }
    return W3DR_OK;
}

static w3dr_result lay_out_grid(struct stage *stage) {
    const struct shroud_entry *entry = &stage->file.shroud;
    w3dr_cells_desc *grid = &stage->shroud.grid;
    TRY(w3dr_shroud_of_game(stage->scene, grid, &stage->shroud.colors));
    if (entry->cell_size > 0) {
        grid->columns = (uint32_t)min_float(
            ceilf((float)grid->columns * grid->cell_size / entry->cell_size), 1e9F);
        grid->rows = (uint32_t)min_float(
            ceilf((float)grid->rows * grid->cell_size / entry->cell_size), 1e9F);
        grid->cell_size = entry->cell_size;
    }
    for (uint32_t i = 0; !stage->file.map && i < entry->rows.count; i++) {
        grid->columns = MAX(grid->columns, (uint32_t)strlen(((const char **)entry->rows.items)[i]));
        grid->rows = entry->rows.count;
    }
    grid->columns = entry->size[0] ? entry->size[0] : grid->columns;
    grid->rows = entry->size[1] ? entry->size[1] : grid->rows;
    grid->origin_x = entry->origin.x;
    grid->origin_y = entry->origin.y;
    grid->clear_border = entry->clear_border == W3DR_ON;
    if (grid->columns == 0 || grid->rows == 0)
        return report(&stage->workspace->host, DIAGNOSTIC_DAMAGED, IN_FILE(stage->name),
                      "with no map, a shroud needs a 'size' or 'rows'");
    return CHECK_LIMIT(&stage->workspace->host, IN_FILE(stage->name), "cells of the shroud",
                       (uint64_t)grid->columns * grid->rows, elements);
}

/* Every cell is read, and a scout's circle painted, in each step on the way to the file's time. */
static w3dr_result check_work(const struct stage *stage, size_t cell_count) {
    const struct scene_file *file = &stage->file;
    double steps =
        stage->shroud.has_scouts && file->time_ms != NO_TIME ? 1 + file->time_ms / 33.0 : 1;
    double cells = steps * (double)cell_count;
    for (uint32_t i = 0; i < file->shroud.areas.count + file->objects.count; i++) {
        bool is_scout = i < file->objects.count;
        float radius =
            is_scout
                ? stage->actors.items[i].entry->sight
                : ((const struct area_entry *)file->shroud.areas.items)[i - file->objects.count]
                      .radius;
        cells += (is_scout ? steps : 1) *
                 fmin(pow(2.0 * radius / stage->shroud.grid.cell_size, 2), (double)cell_count);
    }
    return CHECK_LIMIT(&stage->workspace->host, IN_FILE(stage->name),
                       "hundreds of shroud cells to paint", (uint64_t)fmin(cells / 100, 1e18),
                       elements);
}

w3dr_result stage_start_shroud(struct stage *stage) {
    const struct shroud_entry *entry = &stage->file.shroud;
    struct stage_shroud *shroud = &stage->shroud;
    for (uint32_t i = 0; i < stage->file.objects.count; i++)
        shroud->has_scouts |= stage->actors.items[i].entry->sight > 0;
    if (!shroud->has_scouts && !entry->state && !entry->rows.count && !entry->areas.count)
        return W3DR_OK;
    TRY(lay_out_grid(stage));
    size_t count = (size_t)shroud->grid.columns * shroud->grid.rows;
    TRY(check_work(stage, count));
    shroud->explored = ARENA_NEW(&stage->file.arena, uint8_t, count);
    shroud->cells = ARENA_NEW(&stage->file.arena, uint8_t, count);
    if (!shroud->explored || !shroud->cells)
        return W3DR_ERROR_MEMORY;
    memset(shroud->explored, entry->state ? (int)entry->state - 1 : W3DR_CELL_SHROUDED, count);
    TRY(paint_rows(stage, &shroud->grid, shroud->explored));
    for (uint32_t i = 0; i < entry->areas.count; i++)
        paint(&shroud->grid, shroud->explored, ((const struct area_entry *)entry->areas.items)[i],
              false);
    for (uint32_t i = 0; i < stage->file.objects.count; i++)
        if (stage->actors.items[i].entry->model)
            TRY(w3dr_object_set_shroud_rule(stage->scene, stage->actors.items[i].object,
                                            W3DR_SHROUD_MOBILE, 0));
    return stage_scout(stage);
}
