/* Made-up maps on a stage, with a game of a few plain textures. */
#ifndef SUPPORT_LANDSCAPE_H
#define SUPPORT_LANDSCAPE_H

#include "forge/map_writer.h"
#include "support/stage.h"

#define LANDSCAPE_MAP "Maps/Test/Test.map"
/* Of a level draft. */
#define GROUND_Z 10.0F

/* Adds the ground classes White, Red, Green and Blue, and water that is plain blue and unlit. The
 * view becomes 128 pixels a side, and looks down on the whole of a `small_map`. */
struct stage *open_landscape(struct stage *stage);

/* Level and white, from (0, 0) to (320, 320). */
struct map_draft small_map(void);

/* Writes the map and its waves as LANDSCAPE_MAP, and frees the draft. */
void landscape_write(struct stage *stage, struct map_draft *map);
/* The same, and sets it. */
void landscape_set(struct stage *stage, struct map_draft *map, uint32_t layers);

/* From far above, north up, with `span` units of the ground across the picture. */
void look_down(struct stage *stage, float x, float y, float span);

#define assert_ground(stage, x, y, r, g, b, tolerance)                                             \
    assert_color_near(stage_pixel_at(stage, (vec3){x, y, GROUND_Z}), r, g, b, tolerance)

#endif
