/* How a unit moves as a whole: it drives, leans with the ground, rocks, and sways in the breeze.
 * Its speed is measured from tick to tick, so it is the same whoever moves it. */
#include "game/game.h"

/* The breeze of every map that has no script to change it. */
#define BREEZE_DIRECTION (PI / 3)
#define BREEZE_SWING 0.055F
#define BREEZE_SPREAD 0.1F
enum { BREEZE_TICKS = 150 };

#define STILL 1e-4F /* a spring, or a move, that is smaller has ended */

enum { PITCH, ROLL };

void unit_start_motion(w3dr_scene *scene, struct unit *unit) {
    struct unit_motion *motion = &unit->motion;
    const struct game_locomotor *locomotor =
        game_locomotor(game_of(scene)->definitions, unit->object->locomotor);
    motion->locomotor = locomotor ? *locomotor : game_default_locomotor;
    motion->sways = game_behavior_of(unit->object, BEHAVIOR_SWAY) &&
                    !(unit->object->kinds & KIND_PROP) &&
                    !game_draw_of(unit->object, DRAWS_TREE); /* which sways in its shader */
    if (!motion->sways)
        return;
    struct random *random = &game_of(scene)->units.random;
    motion->sway_lean = BREEZE_SWING * random_between(random, 1 - BREEZE_SPREAD, 1 + BREEZE_SPREAD);
    motion->sway_swing =
        BREEZE_SWING * random_between(random, 1 - BREEZE_SPREAD, 1 + BREEZE_SPREAD);
    motion->sway_rate = random_between(random, 1 - BREEZE_SPREAD, 1 + BREEZE_SPREAD) / BREEZE_TICKS;
}

transform unit_stance(const w3dr_scene *scene, const struct unit *unit) {
    const struct unit_motion *motion = &unit->motion;
    float pitch = motion->lean[PITCH].angle + motion->rock[PITCH].angle;
    float roll = motion->lean[ROLL].angle + motion->rock[ROLL].angle;
    if (motion->sways) {
        uint64_t ticks = scene->time / scene->tick_ms;
        float phase = (float)fmod((double)ticks * motion->sway_rate, 1);
        float tilt = motion->sway_lean + motion->sway_swing * cosf(2 * PI * phase);
        pitch += tilt * cosf(BREEZE_DIRECTION);
        roll -= tilt * sinf(BREEZE_DIRECTION);
    }
    return turned(turned(transform_at((vec3){0, 0, -unit->death.depth}), AXIS_Y, pitch), AXIS_X,
                  roll);
}

/* By its own axes, so that one which its owner has already tilted is not tilted twice. */
static vec2 lean_of_ground(const w3dr_scene *scene, const transform *place) {
    vec3 up = w3dr_ground_normal(scene, place->m[0][3], place->m[1][3]);
    if (!map_of(scene))
        return (vec2){0, 0};
    return (vec2){PI / 2 * vec3_dot(up, transform_column(place, 0)),
                  -PI / 2 * vec3_dot(up, transform_column(place, 1))};
}

static void note_place(struct unit_motion *motion, const transform *place) {
    motion->position = transform_origin(place);
    motion->heading = heading_of(place);
}

w3dr_result unit_settle(w3dr_scene *scene, struct unit *unit) {
    transform place = unit_place(scene, unit);
    note_place(&unit->motion, &place);
    if (!unit->motion.locomotor.leans)
        return W3DR_OK;
    vec2 goal = lean_of_ground(scene, &place);
    unit->motion.lean[PITCH] = (struct spring){goal.x};
    unit->motion.lean[ROLL] = (struct spring){goal.y};
    return unit_show_stance(scene, unit);
}

/* True if it has moved. */
static bool pull(struct spring *spring, const struct game_spring *rules, float goal, bool halves) {
    if (fabsf(spring->angle - goal) < STILL && fabsf(spring->rate) < STILL) {
        bool arrives = spring->angle != goal;
        *spring = (struct spring){goal};
        return arrives;
    }
    spring->rate -= rules->stiffness * (spring->angle - goal) + rules->damping * spring->rate;
    spring->rate = clamp(halves && spring->rate > 0 ? spring->rate / 2 : spring->rate, -PI, PI);
    spring->angle = clamp(spring->angle + spring->rate, -PI / 2, PI / 2);
    return true;
}

static bool tick_springs(const w3dr_scene *scene, struct unit_motion *motion,
                         const transform *place) {
    vec2 goal = lean_of_ground(scene, place);
    bool moves = pull(&motion->lean[PITCH], &motion->locomotor.pitch, goal.x, true);
    moves |= pull(&motion->lean[ROLL], &motion->locomotor.roll, goal.y, false);
    moves |= pull(&motion->rock[PITCH], &motion->locomotor.pitch, 0, false);
    moves |= pull(&motion->rock[ROLL], &motion->locomotor.roll, 0, false);
    return moves;
}

/* It keeps its height above the ground. */
static w3dr_result drive(w3dr_scene *scene, struct unit *unit) {
    transform place = unit_place(scene, unit);
    float heading = heading_of(&place) + unit->motion.drive_turn;
    vec3 from = transform_origin(&place);
    vec3 to =
        vec3_add_scaled(from, (vec3){cosf(heading), sinf(heading), 0}, unit->motion.drive_speed);
    to.z += w3dr_ground_height(scene, to.x, to.y) - w3dr_ground_height(scene, from.x, from.y);
    return unit_move(scene, unit, turned(transform_at(to), AXIS_Z, heading));
}

static void measure(struct unit_motion *motion, const transform *place) {
    vec3 moved = vec3_sub(transform_origin(place), motion->position);
    float distance = hypotf(moved.x, moved.y);
    float turn = remainderf(heading_of(place) - motion->heading, 2 * PI);
    motion->speed = distance > STILL && distance < 1e6F
                        ? copysignf(distance, vec3_dot(moved, transform_column(place, 0)))
                        : 0;
    motion->turn = fabsf(turn) > STILL ? turn : 0;
    note_place(motion, place);
    if (motion->is_driven) {
        motion->speed = motion->drive_speed;
        motion->turn = motion->drive_turn;
    }
}

w3dr_result unit_tick_motion(w3dr_scene *scene, struct unit *unit) {
    struct unit_motion *motion = &unit->motion;
    if (!motion->has_ticked)
        TRY(unit_settle(scene, unit));
    motion->has_ticked = true;
    motion->sways = motion->sways && !unit_has_flag(unit, "BURNED");
    bool is_parked = unit->of_map && !motion->is_driven && motion->speed == 0 &&
                     motion->turn == 0 && !unit->guns[0].fired && !unit->guns[1].fired &&
                     !unit->guns[2].fired;
    if (is_parked)
        return motion->sways ? unit_show_stance(scene, unit) : W3DR_OK;

    if (motion->is_driven && !motion->in_place &&
        !(scene->objects.placements.items[unit->root.index].flags & OBJECT_ATTACHED))
        TRY(drive(scene, unit));
    transform place = unit_place(scene, unit);
    float pace = fabsf(motion->speed);
    measure(motion, &place);
    if ((motion->locomotor.leans && tick_springs(scene, motion, &place)) || motion->sways)
        TRY(unit_show_stance(scene, unit));

    float lock = motion->locomotor.has_suspension && motion->turn != 0
                     ? copysignf(radians(motion->locomotor.wheel_turn_deg),
                                 motion->speed < 0 ? -motion->turn : motion->turn)
                     : 0;
    motion->steering =
        fabsf(lock - motion->steering) < STILL ? lock : lerp(motion->steering, lock, 0.1F);
    for (uint32_t i = 0; i < unit->modules.count; i++)
        TRY(module_run_gear(scene, unit, &unit->modules.items[i],
                            fabsf(motion->speed) > pace + 0.01F));
    return W3DR_OK;
}
