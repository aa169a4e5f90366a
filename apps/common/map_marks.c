#include "common/map_marks.h"

#include "base/host.h"
#include "base/vector.h"

#include <stdio.h>

#define CELL 10.0F
#define IMPASSABLE_COLOR ((w3dr_color){0.9F, 0.1F, 0.1F})

enum { MOST_PIECES = 64 };

struct marking {
    w3dr_scene *scene;
    const struct map_pen *pen;
    w3dr_landmark_kind kind; /* the one in hand */
};

static vec3 on_ground(const struct marking *marking, float x, float y) {
    return (vec3){x, y, w3dr_ground_height(marking->scene, x, y)};
}

/* In pieces, so that it follows the hills. */
static void trace(const struct marking *marking, vec3 from, vec3 to, w3dr_color color) {
    uint32_t pieces =
        (uint32_t)clamp(hypotf(to.x - from.x, to.y - from.y) / (3 * CELL), 1, MOST_PIECES);
    vec3 last = on_ground(marking, from.x, from.y);
    for (uint32_t i = 1; i <= pieces; i++) {
        vec3 next = vec3_lerp(from, to, (float)i / (float)pieces);
        next = on_ground(marking, next.x, next.y);
        marking->pen->line(marking->pen->user, last, next, color);
        last = next;
    }
}

static void mark_impassable(const struct marking *marking, vec2 middle, w3dr_box bounds) {
    static const vec2 sides[] = {{0, -CELL}, {CELL, 0}, {0, CELL}, {-CELL, 0}};
    const struct map_pen *pen = marking->pen;
    vec3 corners[5];
    for (int i = 0; i < 5; i++) {
        vec2 out = vec2_scale(vec2_add(sides[(i + 3) % 4], sides[i % 4]), 0.5F);
        corners[i] = on_ground(marking, middle.x + out.x, middle.y + out.y);
    }
    for (int i = 0; i < 4 && pen->shade; i += 2)
        pen->shade(pen->user, corners + i, IMPASSABLE_COLOR);
    for (int i = 0; i < 4; i++) {
        vec2 next = vec2_add(middle, sides[i]);
        if (next.x > bounds.min.x && next.y > bounds.min.y && next.x < bounds.max.x &&
            next.y < bounds.max.y && !w3dr_ground_is_cliff_cell(marking->scene, next.x, next.y))
            pen->line(pen->user, corners[i], corners[i + 1], IMPASSABLE_COLOR);
    }
}

static void mark_landmark(void *user, const w3dr_landmark *landmark) {
    static const struct map_badge looks[] = {
        [W3DR_LANDMARK_TRIGGER] = {.color = {0.9F, 0.3F, 1}},
        [W3DR_LANDMARK_LINK] = {.color = {0.2F, 0.9F, 1}},
        [W3DR_LANDMARK_WAYPOINT] = {.color = {0.2F, 0.9F, 1}, 0.25F},
        [W3DR_LANDMARK_SUPPLIES] = {.color = {0.3F, 0.9F, 0.3F}, 0.65F, "$"},
        [W3DR_LANDMARK_TECH] = {.color = {1, 0.8F, 0.1F}, 0.65F, "T"},
        [W3DR_LANDMARK_START] = {.color = {1, 1, 1}, 1}};
    const struct marking *marking = user;
    const vec3 *points = landmark->points;
    uint32_t count = landmark->point_count;
    if (landmark->kind != marking->kind)
        return;
    struct map_badge badge = looks[landmark->kind];
    for (uint32_t i = 0; i < (count > 2 ? count : count - 1); i++)
        trace(marking, points[i], points[(i + 1) % count], badge.color);
    if (count > 1)
        return;
    badge.at = on_ground(marking, points->x, points->y);
    badge.name = landmark->name;
    if (landmark->player)
        snprintf(badge.letters, sizeof badge.letters, "%u", (unsigned)(landmark->player % 1000));
    marking->pen->badge(marking->pen->user, &badge);
}

w3dr_result map_marks_draw(w3dr_scene *scene, const struct map_pen *pen) {
    struct marking marking = {scene, pen};
    w3dr_map_info map;
    if (w3dr_map_get_info(scene, &map) != W3DR_OK)
        return W3DR_OK;
    for (uint32_t j = 0; j + 1 < map.height; j++)
        for (uint32_t i = 0; i + 1 < map.width; i++) {
            vec2 middle = {((float)i - (float)map.border + 0.5F) * CELL,
                           ((float)j - (float)map.border + 0.5F) * CELL};
            if (w3dr_ground_is_cliff_cell(scene, middle.x, middle.y))
                mark_impassable(&marking, middle, map.bounds);
        }
    for (; marking.kind <= W3DR_LANDMARK_START; marking.kind++)
        TRY(w3dr_map_list_landmarks(scene, mark_landmark, &marking));
    return W3DR_OK;
}
