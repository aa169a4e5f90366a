/* Whether a picture is still. Of a model that can be read off its parts. A unit's states start and
 * stop its animations by themselves, so a unit is still once it has kept its pose for a while. */
#include "session/state.h"

#include "base/text.h"

enum { QUIET_MS = 2500 }; /* longer than a weapon takes to get ready */

static bool part_moves(w3dr_assets *assets, const w3dr_sub_object_info *part) {
    if (part->class_id != W3DR_CLASS_DAZZLE)
        return part->class_id >= W3DR_CLASS_EMITTER;
    const w3dr_dazzle_type *type;
    for (uint32_t i = 0; (type = w3dr_assets_dazzle_type(assets, i)); i++)
        if (type->blink_period > 0 && name_equals(type->name, part->dazzle_type))
            return true;
    return false;
}

/* A unit's treads slide only while it drives, whatever their material says. */
static bool parts_move(struct session *session, w3dr_object object, uint32_t count, bool of_unit) {
    w3dr_scene *scene = session->stage.scene;
    for (uint32_t i = 0; i < count; i++) {
        w3dr_sub_object_info part;
        w3dr_surface_info surface;
        if (w3dr_object_get_sub_object(scene, object, i, &part) != W3DR_OK || part.hidden ||
            (of_unit && name_starts_with(name_after_dot(part.name), "TREADS")))
            continue;
        if (part_moves(session->workspace.assets, &part))
            return true;
        for (uint32_t n = 0; n < part.surface_count; n++)
            if (w3dr_object_get_surface(scene, object, i, n, &surface) == W3DR_OK &&
                surface.animated)
                return true;
    }
    return false;
}

/* Adds to `pose`, a sum that changes when the unit does. */
static bool unit_moves(struct session *session, const w3dr_unit_info *unit, double *pose) {
    struct timeline clock = timeline_of(session);
    bool moves = timeline_orders(session, unit->unit).drives && !unit->dead;
    moves |= unit->dead && clock.now_ms < clock.length_ms; /* its wreck has yet to sink */
    for (uint32_t i = 0; i < unit->module_count; i++) {
        w3dr_module_info module;
        w3dr_object_info info;
        if (w3dr_unit_get_module(session->stage.scene, unit->unit, i, &module) != W3DR_OK ||
            !session_find_object(session, module.object, &info))
            continue;
        *pose += info.frame + info.bounds.max.x + info.bounds.max.z + (float)module.state;
        moves |= parts_move(session, module.object, info.sub_object_count, true);
    }
    return moves;
}

static bool object_moves(struct session *session, w3dr_object object, double *pose) {
    w3dr_unit_info unit;
    w3dr_object_info info;
    if (session_find_unit(session, object, &unit))
        return unit_moves(session, &unit, pose);
    struct playback playback = subject_of(session, object).playback;
    return (*playback.animation && !playback.is_held) ||
           (session_find_object(session, object, &info) &&
            parts_move(session, object, info.sub_object_count, false));
}

bool session_moves(struct session *session) {
    const struct stage *stage = &session->stage;
    const struct tape *tape = &session->tape;
    if (tape->is_paused)
        return false;
    if (stage->file.map || stage->has_movers || stage->file.lasers.count > 0 || tape->loops ||
        stage->next_cue < stage->cues.count || tape->played < tape->records.count ||
        w3dr_scene_particle_count(stage->scene) > 0 || w3dr_scene_effects_playing(stage->scene))
        return true;
    double pose = (double)tape->played + session->replays + session->serial;
    for (uint32_t i = 0; i < stage->actors.count; i++)
        if (object_moves(session, stage->actors.items[i].object, &pose))
            return true;
    uint64_t now = w3dr_scene_time(stage->scene);
    if (pose != session->pose) {
        session->pose = pose;
        session->posed_at_ms = now;
    }
    return session_has_units(session) && now < session->posed_at_ms + QUIET_MS;
}
