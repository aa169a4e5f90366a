/* Treads and wheels, and the dust that they throw up. */
#include "base/text.h"
#include "game/game.h"

enum dust { DEBRIS_LEFT, DEBRIS_RIGHT, DUST, DIRT_SPRAY, POWERSLIDE_SPRAY };

static bool scrolls(const struct mesh *mesh) {
    for (uint32_t i = 0; mesh && i < mesh->surface_count; i++)
        if (mesh->surfaces[i].material->mappers[0].type == W3D_MAPPER_LINEAR_OFFSET)
            return true;
    return false;
}

static w3dr_result show_tread(w3dr_scene *scene, const struct module *module,
                              const struct tread *tread) {
    struct part_change change = {tread->part, .fields = W3DR_PART_UV_OFFSET,
                                 .uv_offset = {tread->u, 0}};
    return object_change_part(scene, module->object.index, &change);
}

w3dr_result module_find_treads(w3dr_scene *scene, struct module *module) {
    const struct model *model = module_model(scene, module);
    module->tread_count = 0;
    if (!module->draw->treads || module->draw->treads->rate == 0)
        return W3DR_OK;
    for (uint32_t i = 0; i < model->part_count && module->tread_count < MOST_TREADS; i++) {
        const char *name = name_after_dot(model->parts[i].name);
        if (!name_starts_with(name, "TREADS") || !scrolls(model->parts[i].mesh))
            continue;
        struct tread *tread = &module->treads[module->tread_count++];
        *tread = (struct tread){
            i, (float)(name_starts_with(name, "TREADSL") - name_starts_with(name, "TREADSR"))};
        TRY(show_tread(scene, module, tread));
    }
    return W3DR_OK;
}

static w3dr_result run_treads(w3dr_scene *scene, const struct unit_motion *motion,
                              struct module *module) {
    const struct game_treads *rules = module->draw->treads;
    float top_speed = per_tick(motion->locomotor.speed);
    float share = top_speed > 0 ? fabsf(motion->speed) / top_speed : (float)(motion->speed != 0);
    bool pivots = motion->turn != 0 && share < rules->pivot_fraction && !module->draw->wheels;
    if (!pivots && (motion->speed == 0 || share < rules->drive_fraction))
        return W3DR_OK;
    for (uint32_t i = 0; i < module->tread_count; i++) {
        struct tread *tread = &module->treads[i];
        tread->u +=
            per_tick(rules->rate) * (pivots ? tread->side * copysignf(1, motion->turn) : -1);
        tread->u -= floorf(tread->u);
        TRY(show_tread(scene, module, tread));
    }
    return W3DR_OK;
}

static float follow(float angle, float goal, float share) {
    return fabsf(goal - angle) < 1e-4F ? goal : lerp(angle, goal, saturate(share));
}

/* True if any has turned. */
static bool run_wheels(const struct unit_motion *motion, struct module *module) {
    const struct game_wheels *rules = module->draw->wheels;
    bool was_bent = module->cab_turn != 0 || module->trailer_turn != 0;
    module->wheel_roll = fmodf(module->wheel_roll + rules->roll_factor * motion->speed, 2 * PI);
    module->cab_turn =
        follow(module->cab_turn, motion->steering * rules->cab_factor, rules->damping);
    module->trailer_turn =
        follow(module->trailer_turn, -motion->steering * rules->trailer_factor, rules->damping);
    return motion->speed != 0 || motion->steering != 0 || was_bent;
}

static w3dr_result start_dusts(w3dr_scene *scene, const struct unit *unit, struct module *module) {
    const struct game_treads *treads = module->draw->treads;
    const struct game_wheels *wheels = module->draw->wheels;
    const char *names[DUSTS] = {wheels ? "" : treads->debris[0], wheels ? "" : treads->debris[1],
                                wheels ? wheels->dust : "", wheels ? wheels->dirt_spray : "",
                                wheels ? wheels->powerslide_spray : ""};
    struct particle_source source = {TRANSFORM_IDENTITY, module->object, .of_map = unit->of_map};
    module->has_dusts = true;
    for (int i = 0; i < DUSTS; i++) {
        struct particle_kind *kind;
        TRY(particle_kind_find(scene, names[i], &kind));
        /* Every tank names the retail game's debris unless told otherwise, and a mod may lack it.
         */
        if (kind->defined || !name_starts_with(names[i], "TrackDebrisDirt"))
            TRY(particle_system_start_named(scene, names[i], unit->name, &source,
                                            &module->dusts[i]));
    }
    return W3DR_OK;
}

static void tune_dusts(const w3dr_scene *scene, const struct unit_motion *motion,
                       const struct module *module, bool speeding_up) {
    float pace = fabsf(motion->speed);
    for (int i = 0; i < DUSTS; i++) {
        struct particle_system *system = particle_system_of(scene, module->dusts[i]);
        if (!system)
            continue;
        system->paused = pace == 0 || (i == DIRT_SPRAY && !speeding_up) ||
                         (i == POWERSLIDE_SPRAY && motion->turn == 0);
        if (i <= DEBRIS_RIGHT) {
            float level = min_float(pace / 2 + 0.1F, 1);
            system->tuning.count = min_float(pace + 0.1F, 1);
            system->tuning.speed = (vec3){level, level, system->tuning.count};
        } else if (i == DUST) {
            system->tuning.size = min_float(pace, 2);
        }
    }
}

w3dr_result module_run_gear(w3dr_scene *scene, struct unit *unit, struct module *module,
                            bool speeding_up) {
    if (!module->object.generation || !(module->draw->treads || module->draw->wheels))
        return W3DR_OK;
    if (module->draw->treads)
        TRY(run_treads(scene, &unit->motion, module));
    if (module->draw->wheels)
        unit->pose_is_stale |= run_wheels(&unit->motion, module);
    if (!module->has_dusts && unit->motion.speed != 0 && unit->layers & W3DR_LAYER_PARTICLES)
        TRY(start_dusts(scene, unit, module));
    tune_dusts(scene, &unit->motion, module, speeding_up);
    return W3DR_OK;
}
