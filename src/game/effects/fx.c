/* Plays an FXList, nugget by nugget. */
#include "game/game.h"

enum { MOST_FIRINGS = 4096, MOST_NUMBERED_BONES = 40, RANDOM_SCORCHES = 4, STEPS_A_FIRING = 16 };
#define SMALLEST_PULSE 20.0F

/* One playing of a list, with all that it plays in turn. */
struct playing {
    w3dr_scene *scene;
    const char *name;
    uint32_t firings;
};

static bool may_fire(struct playing *playing) {
    if (++playing->firings <= MOST_FIRINGS)
        return true;
    if (playing->firings == MOST_FIRINGS + 1 &&
        game_is_news(playing->scene, "firings", playing->name))
        report(playing->scene->host, DIAGNOSTIC_EFFECT_LIMIT, NOWHERE,
               "the FX list %s was cut short at %d effects, which is the limit; look at its Count "
               "fields and its FXListAtBonePos",
               playing->name, MOST_FIRINGS);
    return false;
}

static vec3 emitter_position(w3dr_scene *scene, const struct fx_particles *rules,
                             const transform *place) {
    struct random *random = &game_of(scene)->fx.random;
    float radius = draw_from(random, rules->radius);
    vec2 aside = vec2_rotate((vec2){radius, 0}, random_between(random, 0, 2 * PI));
    vec3 at = vec3_add(transform_point(place, rules->offset), (vec3){aside.x, aside.y, 0});
    at.z = rules->at_ground ? w3dr_ground_height(scene, at.x, at.y)
                            : at.z + draw_from(random, rules->height);
    return at;
}

static struct particle_source source_of(w3dr_scene *scene, const struct fx_particles *rules,
                                        const w3dr_fx_desc *desc) {
    bool on_object = object_exists(scene, desc->object);
    transform place = desc->place;
    if (rules->ricochets && on_object && desc->has_target) {
        vec3 at = transform_origin(&place);
        place =
            turned(transform_at(at), AXIS_Z, atan2f(at.y - desc->target.y, at.x - desc->target.x));
    }
    struct particle_source source = {rules->oriented ? place : TRANSFORM_IDENTITY};
    source.emitter = turned(source.emitter, AXIS_X, radians(rules->rotation.x));
    source.emitter = turned(source.emitter, AXIS_Y, radians(rules->rotation.y));
    source.emitter = turned(source.emitter, AXIS_Z, radians(rules->rotation.z));
    if (rules->attached && on_object) {
        source.carrier = desc->object;
        source.emitter = moved_to(source.emitter, (vec3){0, 0, 0});
    } else {
        source.emitter = moved_to(source.emitter, emitter_position(scene, rules, &place));
    }
    return source;
}

static w3dr_result fire_particles(struct playing *playing, const struct fx_nugget *nugget,
                                  const w3dr_fx_desc *desc) {
    w3dr_scene *scene = playing->scene;
    const struct fx_particles *rules = &nugget->particles;
    for (uint32_t i = 0; i < rules->count && (i == 0 || may_fire(playing)); i++) {
        struct particle_source source = source_of(scene, rules, desc);
        w3dr_particle_system handle;
        TRY(particle_system_start_named(scene, nugget->name, playing->name, &source, &handle));
        struct particle_system *system = particle_system_of(scene, handle);
        if (!system)
            break;
        float delay = draw_from(&game_of(scene)->fx.random, rules->delay);
        if (delay >= 0) /* the game rounds up a product that is a little too large */
            system->delay = delay > 0 ? (uint32_t)((double)delay * 3 / 100) + 1 : 0;
        if (rules->uses_callers_radius)
            system->tuning.radius = desc->radius;
    }
    return W3DR_OK;
}

static w3dr_result fire_pulse(w3dr_scene *scene, const struct fx_light_pulse *rules,
                              const w3dr_fx_desc *desc) {
    const struct unit *unit = unit_of(scene, desc->object);
    float radius = unit && rules->percent_of_object > 0
                       ? game_footprint_radius(unit->object) * rules->percent_of_object / 100
                       : rules->radius;
    if (radius < SMALLEST_PULSE)
        return W3DR_OK;
    w3dr_color color = color_of_vec3(vec3_of_vec4(rules->color));
    w3dr_light_desc light = {.type = W3DR_LIGHT_GLOW,
                             .position = transform_origin(&desc->place),
                             .color = color,
                             .ambient = color,
                             .inner_radius = 1,
                             .outer_radius = 1 + radius,
                             .rise_ms = ticks_of_ms(rules->rise_ms) * scene->tick_ms,
                             .fall_ms = ticks_of_ms(rules->fall_ms) * scene->tick_ms};
    struct fx *fx = &game_of(scene)->fx;
    fx->pulses_end = MAX(fx->pulses_end, scene->time + light.rise_ms + light.fall_ms);
    TRY(CHECK_LIMIT(scene->host, NOWHERE, "lights", handles_count(&scene->lights.handles),
                    particles));
    return w3dr_light_create(scene, &light, NULL);
}

static w3dr_result fire_scorch(w3dr_scene *scene, const struct fx_scorch *rules, vec3 at) {
    if (!map_of(scene) || rules->radius <= 0)
        return W3DR_OK;
    uint32_t mark = rules->mark == FX_RANDOM_SCORCH
                        ? random_u32(&game_of(scene)->fx.random) % RANDOM_SCORCHES
                        : rules->mark;
    return w3dr_map_add_scorch(scene, at.x, at.y, rules->radius, mark);
}

static w3dr_result fire_ray(struct playing *playing, const struct fx_nugget *nugget,
                            const w3dr_fx_desc *desc) {
    if (!desc->has_target)
        return W3DR_OK;
    vec3 start = vec3_add(transform_origin(&desc->place), nugget->ray.offsets[0]);
    vec3 end = vec3_add(desc->target, nugget->ray.offsets[1]);
    return flight_hover(playing->scene, nugget->name, playing->name, vec3_lerp(start, end, 0.5F));
}

static w3dr_result play_list(struct playing *playing, const char *name, const char *wanted_by,
                             const w3dr_fx_desc *desc);

/* The list plays at a place, where this nugget does nothing. So one that names itself ends. */
static w3dr_result fire_at_bones(struct playing *playing, const struct fx_nugget *nugget,
                                 const w3dr_fx_desc *desc) {
    for (uint32_t number = 0;
         number <= MOST_NUMBERED_BONES && object_exists(playing->scene, desc->object); number++) {
        struct unit_bone bone = unit_find_bone(playing->scene, desc->object, nugget->bone, number);
        if (bone.object.generation) {
            w3dr_fx_desc at_bone = {bone_in_world(playing->scene, bone.object, bone.index)};
            TRY(play_list(playing, nugget->name, playing->name, &at_bone));
        } else if (number > 0) {
            break;
        }
    }
    return W3DR_OK;
}

static w3dr_result fire(struct playing *playing, const struct fx_nugget *nugget,
                        const w3dr_fx_desc *desc) {
    vec3 at = transform_origin(&desc->place);
    switch (nugget->type) {
    case NUGGET_PARTICLES:
        return fire_particles(playing, nugget, desc);
    case NUGGET_LIGHT_PULSE:
        return fire_pulse(playing->scene, &nugget->pulse, desc);
    case NUGGET_SCORCH:
        return fire_scorch(playing->scene, &nugget->scorch, at);
    case NUGGET_TRACER:
        return tracer_start(playing->scene, &nugget->tracer, at, desc);
    case NUGGET_AT_BONES:
        return fire_at_bones(playing, nugget, desc);
    case NUGGET_RAY:
        return fire_ray(playing, nugget, desc);
    default:
        shake_start(playing->scene, nugget->shake, at);
        return W3DR_OK;
    }
}

static w3dr_result play_list(struct playing *playing, const char *name, const char *wanted_by,
                             const w3dr_fx_desc *desc) {
    const struct game_fx_list *list = game_fx_list(game_of(playing->scene)->definitions, name);
    if (!list)
        return *name ? game_lacks(playing->scene, "FX lists", name, wanted_by) : W3DR_OK;
    for (const struct fx_nugget *nugget = list->first; nugget && may_fire(playing);
         nugget = nugget->next) {
        if (nugget->type == NUGGET_AT_BONES && strcmp(nugget->name, name) == 0 &&
            game_is_news(playing->scene, "ring", name))
            report(
                playing->scene->host, DIAGNOSTIC_EFFECT_LIMIT, NOWHERE,
                "the FX list %s names itself; it plays once more at each bone, which is the limit",
                name);
        TRY(fire(playing, nugget, desc));
    }
    return W3DR_OK;
}

w3dr_result fx_play(w3dr_scene *scene, const char *name, const char *wanted_by,
                    const w3dr_fx_desc *desc) {
    struct playing playing = {scene, name};
    w3dr_fx_desc placed = *desc;
    const struct unit *unit = unit_of(scene, desc->object);
    if (unit)
        placed.place = unit_place(scene, unit);
    else if (object_exists(scene, desc->object))
        placed.place = unscaled(object_world(&scene->objects, desc->object.index));
    if (!transform_is_finite(&placed.place))
        return W3DR_OK;
    TRY(play_list(&playing, name, wanted_by, &placed));
    return scene_spend(scene, (uint64_t)playing.firings * STEPS_A_FIRING);
}

w3dr_result w3dr_fx_play(w3dr_scene *scene, const char *name, const w3dr_fx_desc *desc) {
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    w3dr_fx_desc given = desc ? *desc : (w3dr_fx_desc){0};
    TRY(CHECK_RESERVED(scene->host, &given));
    if (!name || !transform_is_finite(&given.place) || !vec3_is_finite(given.target) ||
        !isfinite(given.speed) || !isfinite(given.radius))
        return bad_argument(scene->host, "an FX list needs a name, and finite numbers");
    if (given.object.index || given.object.generation)
        TRY(object_check(scene, given.object));
    if (transform_scale(&given.place) == 0)
        given.place = transform_at(transform_origin(&given.place));
    TRY(game_begin_call(scene));
    if (!game_fx_list(game_of(scene)->definitions, name))
        return game_report_unknown(scene, GAME_KIND_FX_LIST, name);
    return fx_play(scene, name, name, &given);
}
