#include "web/viewer.h"

#include "base/table.h"
#include "base/text.h"
#include "common/workspace.h"

json_t *json_name(const char *name) {
    char text[2 * PATH_SIZE];
    char *end = text;
    while (*name && end + 4 < text + sizeof text)
        end = text_put_character(end, text_next_character(&name));
    return json_stringn(text, (size_t)(end - text));
}

void json_append_name(void *array, const char *name) {
    json_array_append_new(array, json_name(name));
}

static json_t *json_color(w3dr_color color) {
    return json_sprintf("#%02lx%02lx%02lx", lroundf(saturate(color.r) * 255),
                        lroundf(saturate(color.g) * 255), lroundf(saturate(color.b) * 255));
}

static json_t *unit_names(w3dr_scene *scene, w3dr_object unit, w3dr_unit_names which) {
    json_t *names = json_array();
    w3dr_unit_list(scene, unit, which, json_append_name, names);
    return names;
}

static json_t *describe_unit(struct viewer *viewer, w3dr_scene *scene) {
    w3dr_unit_info unit;
    if (!viewer_find_unit(viewer, &unit))
        return NULL;
    struct orders orders = timeline_orders(viewer->session, unit.unit);
    /* clang-format off */
    return json_pack("{so so so so so so sb sb sb so*}",
        "name", json_name(unit.name),
        "title", json_name(catalogue_title(viewer->session, unit.name)),
        "states", unit_names(scene, unit.unit, W3DR_UNIT_STATES),
        "condition", json_name(orders.conditions.text),
        "upgrades", unit_names(scene, unit.unit, W3DR_UNIT_UPGRADES),
        "owned", json_name(orders.upgrades.text),
        "canFire", unit_can_obey(&unit, COMMAND_FIRE),
        "drives", orders.drives,
        "isDead", unit.dead,
        "turret", unit.has_turret[0] ? json_real(orders.turrets[0].yaw_deg) : NULL);
    /* clang-format on */
}

static json_t *describe_parts(w3dr_scene *scene, w3dr_object object,
                              const w3dr_object_info *whole) {
    static const char *const classes[] = {"null",   "mesh",    "model",  "collection", "box",
                                          "dazzle", "emitter", "sphere", "ring"};
    json_t *parts = json_array();
    w3dr_sub_object_info part;
    for (uint32_t i = 0; i < whole->sub_object_count; i++)
        if (w3dr_object_get_sub_object(scene, object, i, &part) == W3DR_OK &&
            part.first_lod <= whole->lod && whole->lod <= part.last_lod)
            json_array_append_new(parts, json_pack("{so ss sb}", "name",
                                                   json_name(name_after_dot(part.name)), "kind",
                                                   classes[part.class_id], "hidden", part.hidden));
    return parts;
}

static json_t *describe_subject(struct viewer *viewer, const struct shown *shown) {
    w3dr_scene *scene = shown->frame->scene;
    w3dr_object_info info;
    if (!session_find_object(viewer->session, viewer->subject, &info))
        return NULL;
    struct subject subject = subject_of(viewer->session, viewer->subject);
    /* clang-format off */
    return json_pack("{so si si sb so so so* so so*}",
        "model", json_name(info.name),
        "triangles", (int)info.triangle_count,
        "bones", (int)info.bone_count,
        "hasSkeleton", *info.hierarchy != '\0',
        "houseColor", json_color(subject.house_color),
        "animation", json_name(subject.playback.animation),
        "ownAnimation", shown->own_animation ? json_name(shown->own_animation) : NULL,
        "parts", describe_parts(scene, viewer->subject, &info),
        "unit", describe_unit(viewer, scene));
    /* clang-format on */
}

static json_t *describe_map(struct viewer *viewer, w3dr_scene *scene) {
    w3dr_map_info map;
    if (w3dr_map_get_info(scene, &map) != W3DR_OK)
        return NULL;
    return json_pack("{si si si sb}", "width", (int)(map.width - 2 * map.border), "height",
                     (int)(map.height - 2 * map.border), "players", (int)map.player_starts,
                     "usesGameCamera", viewer->orbit.game_height > 0);
}

/* The slider is the tape's if there is one, and else the animation's. */
json_t *state_describe_clock(struct viewer *viewer) {
    struct session *session = viewer->session;
    struct timeline clock = timeline_of(session);
    struct playback playback = subject_of(session, viewer->subject).playback;
    w3dr_animation_info about;
    w3dr_object_info info;
    bool counts_frames = clock.length_ms == 0 && *playback.animation &&
                         session_find_object(session, viewer->subject, &info) &&
                         w3dr_assets_animation_info(session_shown(session).assets,
                                                    playback.animation, &about) == W3DR_OK;
    return json_pack("{ss sf sf sb}", "setting", counts_frames ? "frame" : "time", "now",
                     counts_frames ? (double)info.frame : clock.now_ms, "length",
                     (double)(counts_frames ? MAX(about.frame_count, 1) - 1 : clock.length_ms),
                     "isPaused", clock.is_paused);
}

uint32_t state_signature(struct viewer *viewer) {
    w3dr_object_info info = {""};
    w3dr_unit_info unit = {0};
    session_find_object(viewer->session, viewer->subject, &info);
    bool drives =
        viewer_find_unit(viewer, &unit) && timeline_orders(viewer->session, unit.unit).drives;
    return hash_name(info.name) + viewer->log.list.count * 4 + unit.dead * 2U + drives;
}

json_t *state_describe(struct viewer *viewer) {
    json_t *problems = findings_describe(&viewer->log, NULL);
    if (!viewer->session)
        return json_pack("{sb so s{}}", "hasFailed", true, "problems", problems, "settings");
    struct shown shown = session_shown(viewer->session);
    w3dr_box bounds;
    bool is_empty = !shown.map.file && !shown.has_motion && shown.object_count == 0 &&
                    !w3dr_scene_bounds(shown.frame->scene, &bounds);
    viewer->told = state_signature(viewer);
    /* clang-format off */
    return json_pack("{sb so so s{so so sb sb sb so so* so*}}",
        "hasFailed", viewer->has_failed,
        "problems", problems,
        "settings", settings_describe(viewer),
        "scene",
        "name", json_name(shown.name),
        "inputName", json_name(shown.input_name),
        "isEmpty", is_empty,
        "isGame", *shown.game != '\0',
        "canExport", !shown.map.file && viewer->subject.generation,
        "clock", state_describe_clock(viewer),
        "subject", describe_subject(viewer, &shown),
        "map", describe_map(viewer, shown.frame->scene));
    /* clang-format on */
}
