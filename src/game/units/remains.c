#include "game/units/remains.h"

#include "formats/game_ini_creations.h"
#include "game/game.h"

enum {
    MOST_PIECES = 512, /* of one death, with the deaths of its wrecks */
    LONGEST_FLIGHT = 900,
    STEPS_A_PIECE = 16,
    /* As the retail game's GenericDebris has them, in ticks at rest. */
    DEBRIS_SINKS_AFTER = 30,
    DEBRIS_GOES_AFTER = 60
};
#define DEBRIS_SINK_RATE 1.0F

/* The shares of its motion that a piece keeps when it strikes the ground. */
#define BOUNCE 0.3F
#define SLIDE 0.7F
#define SLOWEST 0.05F
#define FASTEST 1000.0F

static float either_way(struct random *random, float most) {
    return random_between(random, -1, 1) * most;
}

static vec3 force_on(struct random *random, const struct game_creation *rules) {
    float strength = rules->intensity;
    if (rules->disposition & SENT_FLYING)
        return (vec3){either_way(random, 4 * strength), either_way(random, 4 * strength),
                      random_between(random, 1, 3) * strength};
    if (rules->disposition & SENT_UP)
        return (vec3){either_way(random, 2 * strength), either_way(random, 2 * strength),
                      random_between(random, 3, 4) * strength};
    if (rules->disposition & SENT_OUT)
        return (vec3){either_way(random, 4 * strength), either_way(random, 4 * strength), 0};
    if (!(rules->disposition & SENT_BY_FORCE))
        return (vec3){0, 0, 0};
    float pitch = radians(draw_from(random, rules->force_pitch));
    vec2 level = vec2_rotate((vec2){cosf(pitch), 0}, either_way(random, PI));
    return vec3_scale((vec3){level.x, level.y, sinf(pitch)}, draw_from(random, rules->force));
}

static float turn_rate(struct random *random, const struct game_creation *rules, int axis) {
    float asked = rules->turn_rates[axis] >= 0 ? rules->turn_rates[axis] : rules->spin_rate;
    return either_way(random, asked >= 0 ? per_tick(radians(asked)) : PI / 32 * rules->intensity);
}

static struct piece thrown(w3dr_scene *scene, const struct unit *dead,
                           const struct game_creation *rules, float mass) {
    struct random *random = &game_of(scene)->units.random;
    transform from = unit_place_of_death(scene, dead);
    vec3 at = transform_point(&from, rules->offset);
    struct piece piece = {.place = moved_to(from, at), .is_moving = true, .landing_fx = ""};
    if (rules->disposition & (SENT_FLYING | SENT_UP | SENT_BY_FORCE)) {
        piece.spin.x = turn_rate(random, rules, 0);
        piece.spin.y = turn_rate(random, rules, 1);
        piece.spin.z = turn_rate(random, rules, 2);
    } else if (rules->disposition & (PUT_ON_GROUND | SENT_OUT)) {
        at.z = w3dr_ground_height(scene, at.x, at.y);
        piece.place = turned(transform_at(at), AXIS_Z, either_way(random, PI));
    }
    vec3 force = force_on(random, rules);
    piece.velocity = vec3_scale(
        force, min_float(1 / (mass > 0 ? mass : 1), FASTEST / max_float(vec3_length(force), 1)));
    if (rules->faces_force)
        piece.place = turned(transform_at(at), AXIS_Z, atan2f(force.y, force.x));
    if (rules->disposition & INHERITS_VELOCITY)
        piece.velocity =
            vec3_add_scaled(piece.velocity, transform_column(&from, 0), dead->motion.speed);
    return piece;
}

/* This and the next leave the piece's `object` zero if the name is unknown. */
static w3dr_result make_debris(w3dr_scene *scene, const struct unit *dead,
                               const struct game_creation *rules, const char *name,
                               struct piece *piece) {
    struct model *model;
    w3dr_result result = model_find(scene->assets, NULL, name, &model);
    if (result == W3DR_ERROR_MEMORY)
        return result;
    if (result != W3DR_OK) {
        unit_lacks(scene, dead, DIAGNOSTIC_MISSING_MODEL, "models", name);
        return W3DR_OK;
    }
    *piece = thrown(scene, dead, rules, rules->mass);
    if (!(piece->landing_fx = game_keep_name(scene, rules->landing_fx)))
        return W3DR_ERROR_MEMORY;
    return object_create(scene, model, &piece->object);
}

static w3dr_result make_wreck(w3dr_scene *scene, const struct unit *dead,
                              const struct game_creation *rules, const char *name,
                              struct piece *piece) {
    const struct game_object *object = game_object(game_of(scene)->definitions, name);
    if (!object)
        return game_lacks(scene, "objects", name, dead->name);
    *piece = thrown(scene, dead, rules, object->mass);
    if (game_behavior_of(object, BEHAVIOR_LIFETIME))
        piece->life = game_lifetime(scene, object, 0);
    struct unit_desc desc = {.object = object,
                             .place = TRANSFORM_IDENTITY,
                             .conditions = dead->is_night ? "NIGHT" : "",
                             .house_color = unit_house_color(scene, dead),
                             .layers = dead->layers};
    return unit_create(scene, &desc, &piece->object);
}

static w3dr_result show_piece(w3dr_scene *scene, const struct piece *piece) {
    struct unit *wreck = unit_of(scene, piece->object);
    if (wreck)
        return unit_move(scene, wreck, piece->place);
    return transform_is_finite(&piece->place)
               ? w3dr_object_set_transform(scene, piece->object, &piece->place)
               : W3DR_OK;
}

static w3dr_result dress_debris(w3dr_scene *scene, const struct unit *dead,
                                const struct game_creation *rules, w3dr_object debris) {
    placement_set_flag(&scene->objects.placements.items[debris.index], OBJECT_CASTS_NO_SHADOW,
                       !rules->casts_shadow);
    if (rules->takes_house_color)
        TRY(w3dr_object_set_house_color(scene, debris,
                                        color_of_vec3(unit_house_color(scene, dead))));
    return w3dr_object_set_shroud_rule(scene, debris, W3DR_SHROUD_MOBILE, 0);
}

static w3dr_result add_piece(w3dr_scene *scene, const struct unit *dead, w3dr_object owner,
                             const struct game_creation *rules) {
    struct remains *remains = &game_of(scene)->remains;
    struct random *random = &game_of(scene)->units.random;
    TRY(scene_spend(scene, STEPS_A_PIECE));
    TRY(CHECK_LIMIT(scene->host, NOWHERE, "wrecks and debris", remains->pieces.count, map_objects));
    if (!array_reserve(scene->host, &remains->pieces, remains->pieces.count + 1))
        return W3DR_ERROR_MEMORY;
    struct piece piece = {0};
    TRY((rules->is_debris ? make_debris : make_wreck)(scene, dead, rules,
                                                      pick_name(random, rules->names), &piece));
    if (!piece.object.generation)
        return W3DR_OK;
    piece.owner = owner;
    if (rules->lifetime.high > 0)
        piece.life = ticks_of_ms(draw_from(random, rules->lifetime));
    remains->pieces.items[remains->pieces.count++] = piece;
    if (rules->is_debris)
        TRY(dress_debris(scene, dead, rules, piece.object));
    else
        unit_of(scene, piece.object)->left_by = owner;
    TRY(show_piece(scene, &piece));
    w3dr_particle_system trail;
    return particle_system_start_named(scene, rules->particle_system, dead->name,
                                       &(struct particle_source){TRANSFORM_IDENTITY, piece.object},
                                       &trail);
}

/* One count for the whole death also ends a wreck that leaves itself. */
static w3dr_result create(w3dr_scene *scene, struct unit *dead, const struct game_creation *rules) {
    struct unit *owner = dead->left_by.generation ? unit_of(scene, dead->left_by) : dead;
    for (; rules && owner; rules = rules->next)
        for (uint32_t i = 0; i < rules->count && !rules->rides; i++) {
            if (owner->pieces_left == MOST_PIECES)
                return game_is_news(scene, "pieces", owner->name)
                           ? report(scene->host, DIAGNOSTIC_EFFECT_LIMIT, NOWHERE,
                                    "the death of %s was cut short at %d wrecks and pieces of "
                                    "debris, which is the limit; look at the Count fields of its "
                                    "creation lists, and for a wreck that leaves itself",
                                    owner->name, MOST_PIECES)
                           : W3DR_OK;
            owner->pieces_left++;
            TRY(add_piece(scene, dead, owner->root, rules));
        }
    return W3DR_OK;
}

w3dr_result remains_of_list(w3dr_scene *scene, struct unit *dead, const char *list) {
    const struct game_creation_list *found = game_creation_list(game_of(scene)->definitions, list);
    if (!found)
        return *list ? game_lacks(scene, "creation lists", list, dead->name) : W3DR_OK;
    return create(scene, dead, found->first);
}

w3dr_result remains_of_object(w3dr_scene *scene, struct unit *dead, const char *object) {
    struct game_creation rules = {.names = &(struct game_entry){.length = 1, .name = object},
                                  .count = 1,
                                  .disposition = PUT_LIKE_EXISTING,
                                  .particle_system = ""};
    return *object ? create(scene, dead, &rules) : W3DR_OK;
}

/* The next tick takes them off the list. */
void remains_remove(w3dr_scene *scene, w3dr_object owner) {
    const struct remains *remains = &game_of(scene)->remains;
    for (uint32_t i = 0; i < remains->pieces.count; i++)
        if (same_object(remains->pieces.items[i].owner, owner) &&
            object_exists(scene, remains->pieces.items[i].object))
            w3dr_object_destroy(scene, remains->pieces.items[i].object);
}

/* On its top or its bottom, whichever is nearer. */
static transform laid_flat(transform place) {
    transform flat = turned(transform_at(transform_origin(&place)), AXIS_Z, heading_of(&place));
    return place.m[2][2] < 0 ? turned(flat, AXIS_X, PI) : flat;
}

/* True if it has come to rest. */
static bool fly(w3dr_scene *scene, struct piece *piece) {
    piece->velocity.z -= gravity_a_tick(scene);
    vec3 at = vec3_add(transform_origin(&piece->place), piece->velocity);
    float ground = w3dr_ground_height(scene, at.x, at.y);
    piece->place = moved_to(piece->place, (vec3){at.x, at.y, max_float(at.z, ground)});
    piece->place =
        turned(turned(turned(piece->place, AXIS_X, piece->spin.x), AXIS_Y, piece->spin.y), AXIS_Z,
               piece->spin.z);
    if (at.z > ground)
        return piece->age >= LONGEST_FLIGHT;
    piece->velocity = (vec3){piece->velocity.x * SLIDE, piece->velocity.y * SLIDE,
                             fabsf(piece->velocity.z) * BOUNCE};
    piece->spin = (vec3){0, 0, piece->spin.z * SLIDE};
    piece->place = laid_flat(piece->place);
    return vec3_length(piece->velocity) < SLOWEST || piece->age >= LONGEST_FLIGHT;
}

/* Its list may grow meanwhile, so it works on a copy. */
static w3dr_result tick_piece(w3dr_scene *scene, struct piece *piece) {
    struct unit *wreck = unit_of(scene, piece->object);
    piece->age++;
    if (piece->is_moving) {
        piece->is_moving = !fly(scene, piece);
        piece->rest_age = piece->age;
        TRY(show_piece(scene, piece));
        if (!piece->is_moving)
            TRY(fx_play(scene, piece->landing_fx, "debris", &(w3dr_fx_desc){piece->place}));
    }
    uint32_t rested = piece->age - piece->rest_age;
    if (!wreck && rested > DEBRIS_SINKS_AFTER) {
        piece->place.m[2][3] -= per_tick(DEBRIS_SINK_RATE);
        TRY(show_piece(scene, piece));
    }
    bool has_expired = piece->life > 0 && piece->age >= piece->life;
    if (!wreck)
        return has_expired || rested >= DEBRIS_GOES_AFTER
                   ? w3dr_object_destroy(scene, piece->object)
                   : W3DR_OK;
    const struct game_behavior *timer = game_behavior_of(wreck->object, BEHAVIOR_LIFETIME);
    if (wreck->death.is_gone || (has_expired && timer && timer->lifetime.deletes))
        return w3dr_object_destroy(scene, piece->object);
    if (wreck->death.has_begun || !(has_expired || (wreck->object->dies_at_rest && rested > 0)))
        return W3DR_OK;
    piece->life = 0;
    return unit_die(scene, wreck, "NORMAL");
}

w3dr_result remains_tick(w3dr_scene *scene) {
    struct remains *remains = &game_of(scene)->remains;
    TRY(scene_spend(scene, (uint64_t)remains->pieces.count * STEPS_A_PIECE));
    for (uint32_t i = remains->pieces.count; i-- > 0;) {
        struct piece piece = remains->pieces.items[i];
        if (object_exists(scene, piece.object))
            TRY(tick_piece(scene, &piece));
        remains->pieces.items[i] = piece;
        if (!object_exists(scene, piece.object))
            array_remove_unordered(&remains->pieces, i);
    }
    return W3DR_OK;
}

bool remains_playing(const w3dr_scene *scene) {
    const struct remains *remains = &game_of(scene)->remains;
    for (uint32_t i = 0; i < remains->pieces.count; i++) {
        const struct piece *piece = &remains->pieces.items[i];
        if (object_exists(scene, piece->object) &&
            (piece->is_moving || piece->life > 0 || !unit_of(scene, piece->object)))
            return true;
    }
    return false;
}
