#include "game/effects/flights.h"

#include "game/game.h"

enum { LONGEST_FLIGHT = 900, CURVE_SAMPLES = 16, STEPS_A_FLIGHT = 16 };

static vec3 point_on(const vec3 curve[4], float share) {
    vec3 middle = vec3_lerp(curve[1], curve[2], share);
    return vec3_lerp(vec3_lerp(vec3_lerp(curve[0], curve[1], share), middle, share),
                     vec3_lerp(middle, vec3_lerp(curve[2], curve[3], share), share), share);
}

static transform place_on(const struct flight *flight) {
    float share = (float)flight->age / (float)flight->ticks;
    vec3 ahead =
        vec3_sub(point_on(flight->curve, share + 0.01F), point_on(flight->curve, share - 0.01F));
    return transform_facing(point_on(flight->curve, share), ahead);
}

/* Leaves `object` zero if the name is empty or unknown. */
static w3dr_result find_object(w3dr_scene *scene, const char *name, const char *wanted_by,
                               const struct game_object **object) {
    *object = game_object(game_of(scene)->definitions, name);
    return *object || !*name ? W3DR_OK : game_lacks(scene, "objects", name, wanted_by);
}

static w3dr_result add_flight(w3dr_scene *scene, const struct game_object *object, vec3 house_color,
                              struct flight *flight) {
    struct flights *flights = &game_of(scene)->flights;
    TRY(CHECK_LIMIT(scene->host, NOWHERE, "projectiles", flights->items.count, map_objects));
    if (!array_reserve(scene->host, &flights->items, flights->items.count + 1))
        return W3DR_ERROR_MEMORY;
    struct unit_desc desc = {.object = object,
                             .place = place_on(flight),
                             .conditions = "",
                             .house_color = house_color,
                             .layers = UINT32_MAX};
    TRY(unit_create(scene, &desc, &flight->object));
    flights->items.items[flights->items.count++] = *flight;
    return W3DR_OK;
}

w3dr_result flight_hover(w3dr_scene *scene, const char *name, const char *wanted_by, vec3 at) {
    const struct game_object *object;
    TRY(find_object(scene, name, wanted_by, &object));
    if (!object)
        return W3DR_OK;
    struct flight flight = {.curve = {at, at, at, at},
                            .ticks = game_lifetime(scene, object, TICKS_A_SECOND),
                            .weapon = "",
                            .burst_fx = ""};
    return add_flight(scene, object, (vec3){0, 0, 0}, &flight);
}

/* A shell's two inner points stand above all the ground on its way. A missile flies straight. */
static void shape_curve(const w3dr_scene *scene, const struct game_behavior *shell, vec3 curve[4]) {
    float top = max_float(curve[0].z, curve[3].z);
    for (int i = 1; shell && i < CURVE_SAMPLES; i++) {
        vec3 at = vec3_lerp(curve[0], curve[3], (float)i / CURVE_SAMPLES);
        top = max_float(top, w3dr_ground_height(scene, at.x, at.y));
    }
    for (int i = 0; i < 2; i++) {
        curve[1 + i] = vec3_lerp(curve[0], curve[3],
                                 shell ? shell->arc.indents_percent[i] / 100 : (float)(1 + i) / 3);
        if (shell)
            curve[1 + i].z = top + shell->arc.heights[i];
    }
}

static uint32_t ticks_along(const vec3 curve[4], float speed) {
    float length = 0;
    for (int i = 0; i < CURVE_SAMPLES; i++)
        length += vec3_distance(point_on(curve, (float)i / CURVE_SAMPLES),
                                point_on(curve, (float)(i + 1) / CURVE_SAMPLES));
    return speed > 0 ? (uint32_t)clamp(ceilf(length / per_tick(speed)), 1, LONGEST_FLIGHT) : 1;
}

static void extend_stream(struct stream *stream, w3dr_object projectile) {
    memmove(stream->projectiles, stream->projectiles + 1,
            sizeof stream->projectiles - sizeof projectile);
    stream->projectiles[STREAM_POINTS - 1] = projectile;
}

static w3dr_result join_stream(w3dr_scene *scene, const struct launch *launch,
                               w3dr_object projectile) {
    const struct game_object *object;
    TRY(find_object(scene, launch->weapon->stream, launch->name, &object));
    const struct game_draw *draw = object ? game_draw_of(object, DRAWS_STREAM) : NULL;
    if (!draw)
        return W3DR_OK;
    struct flights *flights = &game_of(scene)->flights;
    uint32_t i = 0;
    while (i < flights->streams.count &&
           !(same_object(flights->streams.items[i].shooter, launch->shooter) &&
             flights->streams.items[i].slot == launch->slot))
        i++;
    if (i == flights->streams.count) {
        struct stream added = {launch->shooter, launch->slot};
        TRY(beam_read(scene, draw->beam, object->name, &added.beam));
        if (!array_push(scene->host, &flights->streams, added))
            return W3DR_ERROR_MEMORY;
    }
    struct stream *stream = &flights->streams.items[i];
    if (vec3_distance(stream->target, launch->target) > 0)
        extend_stream(stream, (w3dr_object){0});
    stream->target = launch->target;
    extend_stream(stream, projectile);
    return W3DR_OK;
}

w3dr_result flight_launch(w3dr_scene *scene, const struct launch *launch) {
    const struct game_weapon *weapon = launch->weapon;
    const struct game_object *object;
    TRY(find_object(scene, weapon->projectile, launch->name, &object));
    if (!object)
        return W3DR_OK;
    struct flight flight = {.shooter = launch->shooter,
                            .curve = {[0] = launch->start, [3] = launch->target},
                            .weapon = game_keep_name(scene, launch->name),
                            .burst_fx = game_keep_name(scene, weapon->detonation_fx),
                            .speed = weapon->speed,
                            .radius = weapon->radius};
    if (!flight.weapon || !flight.burst_fx)
        return W3DR_ERROR_MEMORY;
    const struct game_behavior *shell = game_behavior_of(object, BEHAVIOR_ARC);
    const struct game_locomotor *motor =
        game_locomotor(game_of(scene)->definitions, object->locomotor);
    shape_curve(scene, shell, flight.curve);
    flight.ticks = ticks_along(flight.curve, motor && !shell ? motor->speed : weapon->speed);
    TRY(add_flight(scene, object, unit_house_color(scene, unit_of(scene, launch->shooter)),
                   &flight));

    w3dr_particle_system exhaust;
    TRY(particle_system_start_named(scene, weapon->exhaust, launch->name,
                                    &(struct particle_source){TRANSFORM_IDENTITY, flight.object},
                                    &exhaust));
    const struct game_behavior *ai = game_behavior_of(object, BEHAVIOR_AI);
    if (ai)
        TRY(fx_play(scene, ai->ai.ignition_fx, object->name,
                    &(w3dr_fx_desc){.object = flight.object}));
    return join_stream(scene, launch, flight.object);
}

/* Takes it by value, since its burst may add to the list. */
static w3dr_result land(w3dr_scene *scene, struct flight flight) {
    TRY(w3dr_object_destroy(scene, flight.object));
    w3dr_fx_desc burst = {place_on(&flight), .has_target = true, .target = flight.curve[3],
                          .speed = flight.speed, .radius = flight.radius};
    return fx_play(scene, flight.burst_fx, flight.weapon, &burst);
}

w3dr_result flights_tick(w3dr_scene *scene) {
    struct flights *flights = &game_of(scene)->flights;
    TRY(scene_spend(scene, (uint64_t)flights->items.count * STEPS_A_FLIGHT));
    for (uint32_t i = flights->items.count; i-- > 0;) {
        struct flight flight = flights->items.items[i];
        struct unit *unit = unit_of(scene, flight.object);
        flights->items.items[i].age = ++flight.age;
        if (unit && flight.age < flight.ticks) {
            TRY(unit_move(scene, unit, place_on(&flight)));
            continue;
        }
        array_remove_unordered(&flights->items, i);
        if (unit)
            TRY(land(scene, flight));
    }
    for (uint32_t i = flights->streams.count; i-- > 0;) {
        bool flows = false;
        for (uint32_t point = 0; point < STREAM_POINTS; point++)
            flows |= object_exists(scene, flights->streams.items[i].projectiles[point]);
        if (!flows)
            array_remove_unordered(&flights->streams, i);
    }
    return W3DR_OK;
}

box flights_bounds(const w3dr_scene *scene, w3dr_object shooter) {
    const struct flights *flights = &game_of(scene)->flights;
    box bounds = BOX_EMPTY;
    for (uint32_t i = 0; i < flights->items.count; i++) {
        const struct flight *flight = &flights->items.items[i];
        if (same_object(flight->shooter, shooter))
            bounds = box_with_point(
                bounds, point_on(flight->curve, (float)flight->age / (float)flight->ticks));
    }
    return bounds;
}

void streams_submit(w3dr_scene *scene, struct draw_list *list, const struct viewpoint *from) {
    const struct flights *flights = &game_of(scene)->flights;
    for (uint32_t i = 0; i < flights->streams.count; i++) {
        const struct stream *stream = &flights->streams.items[i];
        const struct game_beam *rules = &stream->beam.rules;
        struct flat_material material = beam_material(&stream->beam);
        struct ribbon ribbon = {list, from, &material, .left_u = 0, .right_u = 1};
        uint32_t shown = rules->segments > 0 ? MIN(rules->segments, STREAM_POINTS) : STREAM_POINTS;
        for (uint32_t point = STREAM_POINTS - shown; point < STREAM_POINTS; point++) {
            w3dr_object projectile = stream->projectiles[point];
            if (!object_exists(scene, projectile)) {
                ribbon_end(&ribbon);
                continue;
            }
            ribbon_add(&ribbon, (struct ribbon_point){
                                    scene->objects.placements.items[projectile.index].position,
                                    rules->inner_width / 2,
                                    beam_v(scene, &stream->beam, rules->tiling, ribbon.point_count),
                                    UINT32_MAX});
        }
        ribbon_end(&ribbon);
    }
}

void flights_free(const struct host *host, struct flights *flights) {
    array_free(host, &flights->items);
    array_free(host, &flights->streams);
}
