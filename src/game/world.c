#include "game/world.h"

#include "game/map/map.h"

static w3dr_result before_effects(w3dr_scene *scene) {
    return game_of(scene) ? game_tick(scene) : W3DR_OK;
}

static w3dr_result after_effects(w3dr_scene *scene) {
    return map_of(scene) ? scene_map_tick(scene) : W3DR_OK;
}

static void objects_moved(w3dr_scene *scene) {
    if (game_of(scene))
        game_follow_objects(scene);
}

static void object_destroyed(w3dr_scene *scene, uint32_t object) {
    if (game_of(scene))
        game_forget_object(scene, object);
}

static void house_color_changed(w3dr_scene *scene, uint32_t object) {
    if (game_of(scene))
        game_share_house_color(scene, object);
}

static box map_bounds(const w3dr_scene *scene) {
    return map_of(scene) ? ground_bounds(&map_of(scene)->ground) : BOX_EMPTY;
}

static box particle_bounds(const w3dr_scene *scene) {
    return game_of(scene) ? game_bounds(scene) : BOX_EMPTY;
}

static void submit_ground(w3dr_scene *scene, struct draw_list *list) {
    if (map_of(scene))
        scene_map_submit(scene, list);
    if (game_of(scene))
        game_submit_ground(scene, list);
}

static void submit_particles(w3dr_scene *scene, struct draw_list *list) {
    if (game_of(scene))
        game_submit_effects(scene, list);
}

/* The map goes first, while the things that it placed can still be destroyed. */
static void destroy(w3dr_scene *scene) {
    if (map_of(scene))
        scene_map_free(scene);
    if (marks_of(scene))
        marks_free(scene);
    if (game_of(scene))
        game_free(scene);
    memory_free(scene->host, scene->extension);
}

struct world *world_start(w3dr_scene *scene) {
    if (scene->extension)
        return world_of(scene);
    struct world *world = ALLOCATE(scene->host, struct world, 1);
    if (!world)
        return NULL;
    world->extension = (struct scene_extension){.before_effects = before_effects,
                                                .after_effects = after_effects,
                                                .objects_moved = objects_moved,
                                                .object_destroyed = object_destroyed,
                                                .house_color_changed = house_color_changed,
                                                .ground_bounds = map_bounds,
                                                .particle_bounds = particle_bounds,
                                                .submit_ground = submit_ground,
                                                .submit_particles = submit_particles,
                                                .submit_meshes = game_submit_meshes,
                                                .destroy = destroy};
    scene->extension = &world->extension;
    return world;
}
