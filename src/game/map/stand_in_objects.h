/* Simple solids in place of a map's objects. */
#ifndef GAME_MAP_STAND_IN_OBJECTS_H
#define GAME_MAP_STAND_IN_OBJECTS_H

#include "scene/scene.h"

struct unseen_object {
    transform place;
    vec3 color;
    uint32_t solid;
};

/* Those that the assets have nothing to show for. Start with zero, and free the list. */
struct unseen_objects {
    ARRAY(struct unseen_object) list;
};

/* White is no owner. */
w3dr_result stand_ins_note(w3dr_scene *scene, struct unseen_objects *unseen, const char *name,
                           transform place, vec3 owner_color);
/* Only if they outnumber the others. If not, the game is there, and would draw nothing either. */
w3dr_result stand_ins_place(w3dr_scene *scene, const struct unseen_objects *unseen);

#endif
