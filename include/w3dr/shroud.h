/* Shroud and fog of war for a scene, from what the host's game knows of each cell. The scene hands
 * its passes a shroud as w3dr_draw_shroud does, and leaves out or dims the objects that are out of
 * sight. Rays, bounds and w3dr_draw_object leave none out.
 *
 * In a pass that has a shroud from w3dr_draw_shroud alone, every object with a rule takes that. */
#ifndef W3DR_SHROUD_H
#define W3DR_SHROUD_H

#include <w3dr/object.h>
#include <w3dr/scene.h>

typedef enum w3dr_cell_state {
    W3DR_CELL_SHROUDED, /* never seen */
    W3DR_CELL_FOGGED,   /* seen before */
    W3DR_CELL_CLEAR     /* in sight */
} w3dr_cell_state;

/* GameData's ShroudAlpha, FogAlpha, ClearAlpha and ShroudColor. */
typedef struct w3dr_shroud_colors {
    uint8_t levels[3]; /* by w3dr_cell_state */
    w3dr_color color;  /* multiplies each level but 255 */
} w3dr_shroud_colors;

typedef struct w3dr_cells_desc {
    const uint8_t *cells; /* a w3dr_cell_state each, row by row from the least x and y */
    uint32_t columns, rows;
    float cell_size;                  /* 0 means 40 */
    float origin_x, origin_y;         /* the outer corner of the first cell */
    bool clear_border;                /* or else all outside the grid is shrouded */
    const w3dr_shroud_colors *colors; /* NULL: 0, 127 and 255, in white */
    uint64_t reserved[4];
} w3dr_cells_desc;

/* Describes the game's own grid, with no cells yet: GameData's cell size and colours, and enough
 * columns and rows for the map's playable area, or 0 with no map. `cells` points to `colors`. */
W3DR_API w3dr_result w3dr_shroud_of_game(w3dr_scene *scene, w3dr_cells_desc *cells,
                                         w3dr_shroud_colors *colors);

/* Copies the cells; NULL removes the shroud. It allocates only when the grid's size changes, so it
 * may be called for each frame. Their colours are one texture, which all passes of a frame show as
 * it is when the frame ends. */
W3DR_API w3dr_result w3dr_scene_set_shroud(w3dr_scene *scene, const w3dr_cells_desc *cells);

/* How an object is drawn, by the cells that its footprint touches. Any but a prop is plain where
 * all are clear, and takes the shroud where some are, or were in the last 2 seconds (5, if it is a
 * dead unit). Otherwise: */
typedef enum w3dr_shroud_rule {
    W3DR_SHROUD_IGNORED, /* it is always drawn, and plain */
    W3DR_SHROUD_MOBILE,  /* it is not drawn */
    /* Once it has been in a clear cell, it shows in fog: still, dimly lit, and with no shadow,
     * effects or dazzles. */
    W3DR_SHROUD_BUILDING,
    W3DR_SHROUD_LANDMARK, /* the same, whether or not it has been */
    W3DR_SHROUD_PROP      /* it takes the shroud, and is not drawn where all cells are shrouded */
} w3dr_shroud_rule;

/* Objects of a map or a template have a rule already, and others ignore the shroud. One that is
 * attached and has no rule follows its parent. `radius` is of its footprint; 0 takes its model's.
 */
W3DR_API w3dr_result w3dr_object_set_shroud_rule(w3dr_scene *scene, w3dr_object object,
                                                 w3dr_shroud_rule rule, float radius);

/* Call this before you change or destroy an object. If it shows in fog, a frozen copy takes its
 * place until those cells are clear again. The calls of unit.h do so themselves. */
W3DR_API w3dr_result w3dr_object_freeze_in_fog(w3dr_scene *scene, w3dr_object object);

#endif
