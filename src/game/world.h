/* All that the game's rules add to a scene: a map, the marks on its ground, and what the INI files
 * define. The scene knows it only as its extension, and calls it through those hooks. */
#ifndef GAME_WORLD_H
#define GAME_WORLD_H

#include "scene/scene.h"

/* Each part is NULL until it is needed, and knows its objects by handle. */
struct world {
    struct scene_extension extension;
    struct scene_map *map;
    struct marks *marks; /* decals and tracks */
    struct game *game;   /* units, effects, particle systems, weather */
};

/* Makes it if need be. NULL when out of memory. */
struct world *world_start(w3dr_scene *scene);

static inline struct world *world_of(const w3dr_scene *scene) {
    return (struct world *)scene->extension;
}

static inline struct scene_map *map_of(const w3dr_scene *scene) {
    return scene->extension ? world_of(scene)->map : NULL;
}

static inline struct marks *marks_of(const w3dr_scene *scene) {
    return scene->extension ? world_of(scene)->marks : NULL;
}

static inline struct game *game_of(const w3dr_scene *scene) {
    return scene->extension ? world_of(scene)->game : NULL;
}

/* The parts' shares of the hooks. Each is called only for a part that exists. */

w3dr_result game_tick(w3dr_scene *scene);
w3dr_result scene_map_tick(w3dr_scene *scene);
/* What an object's template brought goes with it. */
void game_forget_object(w3dr_scene *scene, uint32_t object);
/* Gives an object's house colour to the other modules of its template. */
void game_share_house_color(w3dr_scene *scene, uint32_t object);
/* Moves the lights that objects carry, and leans new vehicles with the ground. */
void game_follow_objects(w3dr_scene *scene);
void scene_map_submit(w3dr_scene *scene, struct draw_list *list);
/* Radius decals and the sky box, after the map if there is one. */
void game_submit_ground(w3dr_scene *scene, struct draw_list *list);
void game_submit_effects(w3dr_scene *scene, struct draw_list *list);
void game_submit_meshes(w3dr_scene *scene, struct draw_list *list, uint32_t object,
                        const struct submission *submission);
/* Of the particles, lasers and tracers as they are now. */
box game_bounds(const w3dr_scene *scene);
void scene_map_free(w3dr_scene *scene);
void marks_free(w3dr_scene *scene);
void game_free(w3dr_scene *scene);

#endif
