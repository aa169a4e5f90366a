/* A scene's shroud: the host's cells, their texture, and how they let each object be seen.
 *
 * All that is remembered of an object is when it last touched a clear cell. That is noted just
 * before the clock or the cells change, so it does not depend on what is drawn. */
#ifndef SCENE_SHROUD_H
#define SCENE_SHROUD_H

#include "draw/list.h"

#include <w3dr/shroud.h>

struct scene_shroud {
    struct shroud drawn; /* it holds the texture, which is NULL while there is no shroud */
    ARRAY(uint8_t) cells;
    ARRAY(uint32_t) texels;
    uint8_t border; /* w3dr_cell_state */
    float light_in_fog;
    /* Hidden objects, so that only the shroud draws them. None touches a clear cell. */
    ARRAY(w3dr_object) frozen_copies;
};

enum sight {
    SIGHT_CLEAR,
    SIGHT_PARTLY, /* it takes the shroud */
    SIGHT_REMEMBERED,
    SIGHT_NONE
};

/* For a scene that has a shroud. `seen_until` gets the last time at which it was in sight. */
enum sight shroud_sight(const w3dr_scene *scene, uint32_t object, uint64_t *seen_until);
/* Whether the shroud, if there is one, lets it be seen as it is now. */
bool object_is_in_sight(const w3dr_scene *scene, uint32_t object);

/* If the object shows in fog, a copy takes its place, and it is unknown until it is seen again. */
w3dr_result shroud_freeze(w3dr_scene *scene, w3dr_object object);
/* Destroys the frozen copies: all, or those that can be seen to be false. */
void shroud_thaw(w3dr_scene *scene, bool all);

void shroud_note_sightings(w3dr_scene *scene);
void shroud_free(w3dr_scene *scene);

#endif
