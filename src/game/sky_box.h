/* The sky box: an ordinary model, which is not an object since each pass has it round its own
 * camera. */
#ifndef GAME_SKY_BOX_H
#define GAME_SKY_BOX_H

#include "formats/game_ini.h"
#include "game/world.h"

struct sky_box {
    bool is_shown;
    const struct model *model; /* NULL if it is missing */
    float z, scale;
    struct texture *textures[GAME_SKY_FACES]; /* NULL leaves the model's own */
};

/* After a change of the definitions. */
w3dr_result sky_box_reread(w3dr_scene *scene);
void sky_box_submit(const w3dr_scene *scene, struct draw_list *list);

#endif
