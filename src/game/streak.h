/* A STREAK system: one strip through all its particles, which faces a viewpoint. It differs from a
 * ribbon in that each piece has one width, that of its newer particle. */
#ifndef GAME_STREAK_H
#define GAME_STREAK_H

#include "draw/ribbon.h"
#include "game/particle.h"

/* `count` is 2 or more, and the oldest comes first. */
void streak_submit(struct draw_list *list, const struct viewpoint *from,
                   const struct flat_material *material, const struct game_particle *particles,
                   uint32_t count);
/* One piece by itself, as lasers are made of. */
void streak_submit_piece(struct draw_list *list, const struct viewpoint *from,
                         const struct flat_material *material, const struct ribbon_point ends[2]);

#endif
