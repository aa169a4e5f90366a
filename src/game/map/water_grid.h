/* The flood of a burst dam: a sheet of water whose vertices can be pushed, and spring to a new
 * level. */
#ifndef GAME_MAP_WATER_GRID_H
#define GAME_MAP_WATER_GRID_H

#include "formats/game_ini.h"
#include "game/world.h"

struct water_vertex {
    float height, resting_height, speed; /* the last is for a tick */
};

struct water_grid {
    struct water_vertex *vertices; /* row by row; NULL for the many maps that have no grid */
    struct game_water_grid rules;  /* its string is NULL */
    struct ground_surface surface;
    vec4 color;
    float uv_step;
    bool shows, moves;
};

/* For the scene's map. */
w3dr_result water_grid_start(w3dr_scene *scene);
w3dr_result water_grid_tick(w3dr_scene *scene);
/* Adds a part to the list's strips. */
void water_grid_submit(const w3dr_scene *scene, struct draw_list *list);

#endif
