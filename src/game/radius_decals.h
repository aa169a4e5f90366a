/* A scene's radius decals. They are few, and each has its own colour, so each is one draw. */
#ifndef GAME_RADIUS_DECALS_H
#define GAME_RADIUS_DECALS_H

#include "game/world.h"

#include <w3dr/radius_decal.h>

struct radius_decal {
    w3dr_radius_decal_desc desc; /* with its defaults filled in, and no name */
    struct ground_surface surface;
};

struct radius_decals {
    struct handles handles;
    ARRAY(struct radius_decal) slots;
};

/* After the map's own decals. */
void radius_decals_submit(const w3dr_scene *scene, struct draw_list *list);
void radius_decals_free(const struct host *host, struct radius_decals *decals);

#endif
