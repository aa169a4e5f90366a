/* Flashes, tints, stealth and markers. While a unit has one of the first three, its meshes come
 * through here on their way to a list, and get a style. Any other unit costs nothing. */
#include "game/game.h"

enum {
    FULL_FLASH_FRAMES = 4,
    FLASH_FRAMES = 7,
    TINT_FRAMES = 30,
    SUBDUING_FRAMES = 150,
    USUAL_SCAN_MS = 500
};
#define FAINTEST_HEAT 0.001F

static vec3 tint_now(const w3dr_scene *scene, const struct appearance *look) {
    uint64_t frames = frames_since(scene, look->tint_start);
    return frames >= look->tint_frames ? look->tint_to
                                       : vec3_lerp(look->tint_from, look->tint_to,
                                                   (float)frames / (float)look->tint_frames);
}

static vec3 flash_now(const w3dr_scene *scene, const struct appearance *look) {
    float left = FLASH_FRAMES - (float)frames_since(scene, look->flash_start);
    return vec3_scale(look->flash, saturate(left / (FLASH_FRAMES - FULL_FLASH_FRAMES + 1)));
}

static float opacity_now(const w3dr_scene *scene, const struct appearance *look) {
    if (!look->is_stealthy || look->stealth.is_enemy)
        return 1;
    double phase = look->pulse_phase + 0.2 * (double)frames_since(scene, look->stealth_start);
    return lerp(look->least_opacity, 1, (1 + (float)sin(phase)) / 2);
}

static float heat_now(const w3dr_scene *scene, const struct appearance *look) {
    if (!look->shows_heat)
        return 0;
    uint64_t last_scan = scene->time - (scene->time - look->stealth_start) % look->stealth.scan_ms;
    float heat = powf(0.8F, (float)frames_since(scene, last_scan));
    return heat < FAINTEST_HEAT ? 0 : heat;
}

/* To the ambient light and to each directional one; local lights come on top. */
static void add_tint(w3dr_lighting *lighting, vec3 tint) {
    lighting->ambient = color_of_vec3(vec3_add(vec3_of_color(lighting->ambient), tint));
    for (w3dr_instance_light *light = lighting->lights;
         light < lighting->lights + lighting->light_count; light++)
        if (light->outer_radius == 0)
            light->color = color_of_vec3(vec3_add(vec3_of_color(light->color), tint));
}

/* Over whatever style the application gave. */
static void submit_styled(const w3dr_scene *scene, struct draw_list *list, const struct unit *unit,
                          struct submission submission) {
    const struct appearance *look = &unit->appearance;
    w3dr_instance_style given =
        submission.style ? *submission.style->given : (w3dr_instance_style){0};
    struct instance_style style = submission.style ? *submission.style : (struct instance_style){0};
    style.given = &given;
    given.fade = 1 - opacity_now(scene, look);
    given.no_shadow = true;
    float heat = heat_now(scene, look);
    if (heat > 0) {
        style.extra_pass = game_of(scene)->units.heat;
        given.extra_pass_fade = 1 - heat;
        given.extra_pass_only = look->stealth.is_enemy;
    }
    vec3 tint = vec3_add(tint_now(scene, look), flash_now(scene, look));
    w3dr_lighting lighting;
    if (!vec3_is_zero(tint)) {
        lighting = given.lighting ? *given.lighting
                                  : lighting_of_pass(&list->pass->lights,
                                                     submission.flags & INSTANCE_INFANTRY);
        add_tint(&lighting, tint);
        if (!given.lighting && !(submission.flags & INSTANCE_IGNORES_LOCAL_LIGHTS))
            lighting_add_local(&lighting, list,
                               transform_point(&submission.world, submission.bounds.center));
        given.lighting = &lighting;
    }
    submission_set_style(list, &submission, &style);
    list_add_instance(list, &submission);
}

void game_submit_meshes(w3dr_scene *scene, struct draw_list *list, uint32_t object,
                        const struct submission *submission) {
    const struct unit *unit = game_of(scene)->units.owners.items[object];
    if (!unit->appearance.is_styled) {
        unit_submit_with_shadow(scene, list, unit, submission);
        return;
    }
    submit_styled(scene, list, unit, *submission);
    /* However faint it is, its shadow is whole. */
    struct submission caster = *submission;
    caster.flags |= INSTANCE_ONLY_CASTS_SHADOW;
    if (list->pass->shadows && !(caster.flags & INSTANCE_CASTS_NO_SHADOW) &&
        !(unit->appearance.is_stealthy && unit->appearance.stealth.is_enemy))
        unit_submit_with_shadow(scene, list, unit, &caster);
}

static void set_marker_role(struct placement *placement, w3dr_marker_role role) {
    placement_set_flag(placement, INSTANCE_MARKED, role == W3DR_MARKER_UNIT);
    placement_set_flag(placement, INSTANCE_SHOWS_MARKERS, role == W3DR_MARKER_BUILDING);
}

static w3dr_marker_role marker_role_of(const struct unit *unit) {
    if (unit->appearance.marker_role != W3DR_MARKER_BY_KIND)
        return unit->appearance.marker_role;
    if (unit->object->kinds & KIND_STRUCTURE)
        return W3DR_MARKER_BUILDING;
    return unit->object->kinds & KIND_SCORED ? W3DR_MARKER_UNIT : W3DR_MARKER_NONE;
}

static void show_on(w3dr_scene *scene, const struct unit *unit, w3dr_object object) {
    const struct appearance *look = &unit->appearance;
    struct placement *placement = &scene->objects.placements.items[object.index];
    bool is_enemy = look->is_stealthy && look->stealth.is_enemy;
    placement_set_flag(placement, OBJECT_STYLED, look->is_styled);
    placement_set_flag(placement, OBJECT_LEAVES_NO_TRACKS, look->is_stealthy);
    placement_set_flag(placement, OBJECT_HIDES_DECAL, is_enemy);
    placement_set_flag(placement, OBJECT_CONCEALED, is_enemy && !look->stealth.is_detected);
    set_marker_role(placement, marker_role_of(unit));
    scene->objects.details.items[object.index].is_dead = unit->death.has_begun;
}

void unit_show_appearance(w3dr_scene *scene, const struct unit *unit) {
    show_on(scene, unit, unit->root);
    for (uint32_t i = 0; i < unit->modules.count; i++)
        if (unit->modules.items[i].object.generation)
            show_on(scene, unit, unit->modules.items[i].object);
    scene->objects.current = 0;
    struct unit *rider = unit_of(scene, unit->rider);
    if (rider) {
        rider->appearance = unit->appearance;
        unit_show_appearance(scene, rider);
    }
}

void unit_tick_appearance(w3dr_scene *scene, struct unit *unit) {
    struct appearance *look = &unit->appearance;
    look->least_opacity = saturate(unit->object->least_opacity_percent / 100);
    look->is_styled = look->is_stealthy || look->tint != W3DR_TINT_NONE ||
                      !vec3_is_zero(tint_now(scene, look)) || !vec3_is_zero(flash_now(scene, look));
    unit_show_appearance(scene, unit);
}

w3dr_result w3dr_unit_flash(w3dr_scene *scene, w3dr_object unit) {
    struct unit *found;
    TRY(unit_begin_change(scene, unit, &found));
    const struct game_settings *settings = game_settings(game_of(scene)->definitions);
    uint32_t house = scene->objects.details.items[found->root.index].house_color;
    vec3 color =
        vec3_of_vec4(unpack_color(settings->flashes_house_color && house ? house : UINT32_MAX));
    found->appearance.flash =
        vec3_scale(vec3_sub(color, (vec3){0.5F, 0.5F, 0.5F}), settings->flash_saturation);
    found->appearance.flash_start = scene->time;
    unit_tick_appearance(scene, found);
    return W3DR_OK;
}

w3dr_result w3dr_unit_set_tint(w3dr_scene *scene, w3dr_object unit, w3dr_tint tint) {
    static const vec3 colors[] = {[W3DR_TINT_DISABLED] = {-0.5F, -0.5F, -0.5F},
                                  [W3DR_TINT_FRENZY] = {0.2F, -0.2F, -0.2F},
                                  [W3DR_TINT_SUBDUED] = {-0.2F, -0.2F, 0.8F}};
    struct unit *found;
    TRY(unit_begin_change(scene, unit, &found));
    if ((unsigned)tint > W3DR_TINT_SUBDUED)
        return bad_argument(scene->host, "there is no such w3dr_tint");
    struct appearance *look = &found->appearance;
    if (tint == look->tint)
        return W3DR_OK;
    look->tint_from = tint_now(scene, look);
    look->tint_to = tint == W3DR_TINT_FRENZY && found->object->kinds & KIND_INFANTRY
                        ? (vec3){0, -0.7F, -0.7F}
                        : colors[tint];
    look->tint_frames =
        (tint ? tint : look->tint) == W3DR_TINT_SUBDUED ? SUBDUING_FRAMES : TINT_FRAMES;
    look->tint_start = scene->time;
    look->tint = tint;
    unit_tick_appearance(scene, found);
    return W3DR_OK;
}

static w3dr_result make_heat_material(w3dr_scene *scene) {
    const w3dr_material_colors colors = {
        .diffuse = {0.02F, 0.01F, 0}, .emissive = {0.5F, 0.2F, 0}, .opacity = 1};
    struct material material;
    material_of_desc(&(w3dr_material_desc){.shading = {W3DR_BLEND_ADDITIVE, .sorted = W3DR_OFF},
                                           .colors = &colors},
                     NULL, &material);
    struct shared_material *shared = material_create(&scene->assets->resources, &material);
    bool is_kept = shared && holdings_add(&scene->kept, shared);
    resource_drop(shared);
    game_of(scene)->units.heat = is_kept ? &shared->material : NULL;
    return is_kept ? W3DR_OK : W3DR_ERROR_MEMORY;
}

w3dr_result w3dr_unit_set_stealth(w3dr_scene *scene, w3dr_object unit,
                                  const w3dr_stealth_desc *desc) {
    struct unit *found;
    TRY(unit_begin_change(scene, unit, &found));
    if (desc)
        TRY(CHECK_RESERVED(scene->host, desc));
    if (desc && desc->is_detected && !game_of(scene)->units.heat)
        TRY(make_heat_material(scene));
    struct appearance *look = &found->appearance;
    if (desc && (!look->is_stealthy || desc->is_detected != look->stealth.is_detected)) {
        /* It goes on from where it was, so that being detected does not make it jump. */
        look->pulse_phase =
            look->is_stealthy
                ? (float)fmod(look->pulse_phase +
                                  0.2 * (double)frames_since(scene, look->stealth_start),
                              2 * PI)
                : random_between(&game_of(scene)->units.random, 0, PI);
        look->stealth_start = scene->time;
    }
    look->is_stealthy = desc != NULL;
    look->shows_heat = desc && desc->is_detected && !(found->object->kinds & KIND_MINE);
    look->stealth = desc ? *desc : (w3dr_stealth_desc){0};
    look->stealth.scan_ms = look->stealth.scan_ms ? look->stealth.scan_ms : USUAL_SCAN_MS;
    unit_tick_appearance(scene, found);
    return W3DR_OK;
}

w3dr_result w3dr_scene_set_markers(w3dr_scene *scene, bool shown) {
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    scene->has_markers = false;
    if (!shown)
        return W3DR_OK;
    const struct game_definitions *definitions;
    TRY(game_need(scene, GAME_SETTINGS, &definitions));
    scene->marker_brightness = saturate(game_settings(definitions)->marker_brightness);
    scene->has_markers = true;
    return W3DR_OK;
}

w3dr_result w3dr_object_set_marker_role(w3dr_scene *scene, w3dr_object object,
                                        w3dr_marker_role role) {
    TRY(object_check(scene, object));
    if ((unsigned)role > W3DR_MARKER_BUILDING)
        return bad_argument(scene->host, "there is no such w3dr_marker_role");
    struct unit *unit;
    if (!unit_of(scene, object)) {
        set_marker_role(&scene->objects.placements.items[object.index], role);
        return W3DR_OK;
    }
    TRY(unit_begin_change(scene, object, &unit));
    unit->appearance.marker_role = role;
    unit_show_appearance(scene, unit);
    return W3DR_OK;
}
