/* The scene's marks as a whole, and its decals. */
#include "game/map/marks.h"

#include "game/map/map.h"
#include "game/map/stand_ins.h"
#include "game/world.h"

#define LIFT_OVER_DECK 1.5F

struct marks *marks_start(w3dr_scene *scene) {
    if (!marks_of(scene) && world_start(scene))
        world_of(scene)->marks = ALLOCATE(scene->host, struct marks, 1);
    return marks_of(scene);
}

void marks_free(w3dr_scene *scene) {
    struct marks *marks = marks_of(scene);
    for (uint32_t i = 0; i < marks->decal_groups.count; i++)
        array_free(scene->host, &marks->decal_groups.items[i].decals);
    for (uint32_t i = 0; i < marks->tracks.count; i++)
        array_free(scene->host, &marks->tracks.items[i].edges);
    array_free(scene->host, &marks->decal_groups);
    array_free(scene->host, &marks->track_surfaces);
    array_free(scene->host, &marks->tracks);
    memory_free(scene->host, marks);
    world_of(scene)->marks = NULL;
}

w3dr_result marks_add_decal(w3dr_scene *scene, w3dr_object object, const struct decal_desc *desc) {
    TRY(object_check(scene, object));
    struct ground_surface surface;
    TRY(surface_find(scene->assets, &scene->kept, desc->texture, STAND_IN_SHADOW, &surface));
    struct marks *marks = marks_start(scene);
    if (!marks)
        return W3DR_ERROR_MEMORY;
    uint32_t group = 0;
    while (group < marks->decal_groups.count &&
           marks->decal_groups.items[group].surface.real != surface.real)
        group++;
    if (group == marks->decal_groups.count &&
        !array_push(scene->host, &marks->decal_groups, (struct decal_group){surface}))
        return W3DR_ERROR_MEMORY;

    vec2 size = desc->size;
    if (!(fabsf(size.x) > 0.01F && fabsf(size.y) > 0.01F && isfinite(size.x + size.y)))
        return W3DR_OK;
    struct shadow_decal decal = {object, size, desc->offset, desc->unturned,
                                 desc->only_without_sun_shadows};
    return array_push(scene->host, &marks->decal_groups.items[group].decals, decal)
               ? W3DR_OK
               : W3DR_ERROR_MEMORY;
}

/* False if its object is hidden or gone. */
static bool lay(w3dr_scene *scene, const struct shadow_decal *decal, struct decal *laid) {
    if (!object_exists(scene, decal->object))
        return false;
    const struct placement *placement = &scene->objects.placements.items[decal->object.index];
    if (placement->flags & (OBJECT_UNSEEN | OBJECT_HIDES_DECAL) ||
        !object_is_in_sight(scene, decal->object.index))
        return false;
    vec3 origin = placement->position;
    transform world = object_world(&scene->objects, decal->object.index);
    vec2 ahead = vec2_normalize((vec2){world.m[0][0], world.m[1][0]});
    if (decal->unturned || vec2_length(ahead) == 0)
        ahead = (vec2){1, 0};
    vec2 left = vec2_left(ahead);
    vec2 shift = vec2_sub(vec2_scale(ahead, decal->offset.x), vec2_scale(left, decal->offset.y));
    vec2 size = decal->size;
    *laid = (struct decal){.center = {origin.x + shift.x, origin.y + shift.y},
                           .u_axis = vec2_scale(ahead, 1 / size.x),
                           .v_axis = vec2_scale(left, 1 / size.y),
                           .uv = {0.5F, 0.5F},
                           .reach = {(fabsf(ahead.x * size.x) + fabsf(left.x * size.y)) / 2,
                                     (fabsf(ahead.y * size.x) + fabsf(left.y * size.y)) / 2},
                           .only_without_sun_shadows = decal->only_without_sun_shadows};
    if (bridges_deck_under(&map_of(scene)->bridges, origin, &laid->lowest))
        laid->lowest += LIFT_OVER_DECK;
    return true;
}

void shadow_decals_submit(w3dr_scene *scene, struct draw_list *list) {
    for (uint32_t i = 0; i < marks_of(scene)->decal_groups.count; i++) {
        const struct decal_group *group = &marks_of(scene)->decal_groups.items[i];
        if (!list_begin_decals(list, DECAL_SHADOW, group->surface, (vec4){1, 1, 1, 1}))
            return;
        struct decal laid;
        for (uint32_t n = 0; n < group->decals.count; n++)
            if (lay(scene, &group->decals.items[n], &laid))
                list_add_decal(list, &laid);
    }
}

void marks_remove_decals(w3dr_scene *scene, w3dr_object object) {
    for (uint32_t i = 0; marks_of(scene) && i < marks_of(scene)->decal_groups.count; i++) {
        struct decal_group *group = &marks_of(scene)->decal_groups.items[i];
        for (uint32_t n = group->decals.count; n-- > 0;)
            if (group->decals.items[n].object.index == object.index)
                array_remove_unordered(&group->decals, n);
    }
}

void shadow_decals_advance(w3dr_scene *scene) {
    for (uint32_t i = 0; i < marks_of(scene)->decal_groups.count; i++) {
        struct decal_group *group = &marks_of(scene)->decal_groups.items[i];
        for (uint32_t n = group->decals.count; n-- > 0;)
            if (!object_exists(scene, group->decals.items[n].object))
                array_remove_unordered(&group->decals, n);
    }
}
