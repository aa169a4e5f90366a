/* Turns the entries of a map into render objects, as the game does when a match begins. */
#ifndef GAME_MAP_OBJECTS_H
#define GAME_MAP_OBJECTS_H

#include <w3dr/map.h>

/* Call once the scene holds the map and its ground answers queries. It obeys the map's layers, and
 * starts any falling snow. What is missing is left out and goes to assets_note_missing. After a
 * failure, call map_objects_remove. */
w3dr_result map_objects_place(w3dr_scene *scene);

/* Destroys all that was placed, particles and lights too. Call while the scene still holds the
 * map. */
void map_objects_remove(w3dr_scene *scene);

#endif
