/* A rider is a unit that another carries on a bone, such as a turret with a weapon of its own. It
 * comes with its carrier or with an upgrade, takes the carrier's flags and looks, and goes at its
 * death. A rider carries nothing. */
#include "formats/game_ini_creations.h"
#include "game/game.h"

static const char *rider_of_list(w3dr_scene *scene, const char *name) {
    const struct game_creation_list *list = game_creation_list(game_of(scene)->definitions, name);
    for (const struct game_creation *rules = list ? list->first : NULL; rules; rules = rules->next)
        if (rules->rides && !rules->is_debris)
            return rules->names->name;
    return "";
}

/* NULL for none. What has no W3DDependencyModelDraw is a passenger, and out of sight. */
static const struct game_object *wanted_rider(w3dr_scene *scene, const struct unit *unit) {
    for (uint32_t i = 0; i < unit->object->behavior_count; i++) {
        const struct game_behavior *behavior = unit->object->behaviors[i];
        const char *name = "";
        if (behavior->type == BEHAVIOR_CARRIER)
            name = behavior->payload;
        else if (behavior->type == BEHAVIOR_UPGRADE && unit_has_triggered(unit, behavior))
            name = rider_of_list(scene, behavior->upgrade.creation_list);
        const struct game_object *rider = game_object(game_of(scene)->definitions, name);
        if (rider && game_draw_of(rider, DRAWS_DEPENDENT_MODEL))
            return rider;
        if (!rider && *name)
            game_lacks(scene, "objects", name, unit->name);
    }
    return NULL;
}

w3dr_result unit_choose_rider(w3dr_scene *scene, struct unit *unit) {
    const struct game_object *wanted =
        unit->is_rider || unit->death.has_begun ? NULL : wanted_rider(scene, unit);
    const struct unit *rider = unit_of(scene, unit->rider);
    if (rider && rider->object != wanted)
        TRY(w3dr_object_destroy(scene, unit->rider));
    if (wanted && !unit_of(scene, unit->rider)) {
        struct unit_desc desc = {.object = wanted,
                                 .place = TRANSFORM_IDENTITY,
                                 .conditions = "",
                                 .house_color = unit_house_color(scene, unit),
                                 .layers = unit->layers,
                                 .is_rider = true};
        TRY(unit_create(scene, &desc, &unit->rider));
        unit_show_appearance(scene, unit);
    }
    return unit_seat_rider(scene, unit);
}

w3dr_result unit_seat_rider(w3dr_scene *scene, const struct unit *unit) {
    struct unit *rider = unit_of(scene, unit->rider);
    const struct game_draw *draw =
        rider ? game_draw_of(rider->object, DRAWS_DEPENDENT_MODEL) : NULL;
    if (!draw)
        return W3DR_OK;
    struct unit_bone seat = unit_find_bone(scene, unit->root, draw->bone_in_carrier, 0);
    if (!seat.object.generation)
        seat = (struct unit_bone){unit->root, 0};
    float scale = rider->scale / max_float(fabsf(unit->scale), 1e-3F);
    transform local = transform_scaled_at(scale, (vec3){0, 0, 0});
    TRY(w3dr_object_attach(scene, rider->root, seat.object, seat.index));
    TRY(w3dr_object_set_transform(scene, rider->root, &local));

    if (!array_resize(scene->host, &rider->flags, unit->flags.count))
        return W3DR_ERROR_MEMORY;
    for (uint32_t i = 0; i < unit->flags.count; i++)
        rider->flags.items[i] = unit->flags.items[i];
    return unit_match_states(scene, rider, NULL);
}
