#include "game/game.h"

/* The game's counter of a zoom moves by a step a frame. */
enum { ZOOM_STEP = 5, DEEPEST_ZOOM = 60, ZOOM_FRAMES = DEEPEST_ZOOM / ZOOM_STEP, MOST_ECHOES = 30 };
_Static_assert(W3DR_ZOOM_MS == ZOOM_FRAMES * 1000 / TICKS_A_SECOND,
               "the header says how long it is");
#define ECHO_ALPHA (21 / 255.0F)

static struct screen_filter zoom_at(uint32_t depth, bool saturates) {
    uint32_t added = 9 + (MAX(depth, 30) - 30) / ZOOM_STEP + (depth == DEEPEST_ZOOM ? 60 : 0);
    float echo_zoom = saturates ? 0.98F : 0.99F;
    return (struct screen_filter){.center = {0.5F, 0.5F},
                                  .zoom = sqrtf(1 - 0.9F * (float)depth / DEEPEST_ZOOM),
                                  .echoes = MIN(depth, MOST_ECHOES),
                                  .echo_zoom = {echo_zoom, echo_zoom},
                                  .echo_alpha = saturates ? (float)added / 255 : ECHO_ALPHA,
                                  .echo_cover = saturates ? 0 : ECHO_ALPHA};
}

/* From 0 to 1; with no duration, 1 at once. */
static float progress(uint64_t elapsed_ms, uint32_t duration_ms) {
    return elapsed_ms >= duration_ms ? 1 : (float)elapsed_ms / (float)duration_ms;
}

static struct screen_filter filter_now(const w3dr_scene *scene, const struct screen *screen) {
    const w3dr_screen_filter_desc *desc = &screen->filter;
    uint32_t frames = (uint32_t)MIN(frames_since(scene, screen->filter_start), 2 * ZOOM_FRAMES);
    uint32_t rise = frames * ZOOM_STEP;
    float done = progress(scene->time - screen->filter_start, desc->duration_ms);
    switch (desc->type) {
    case W3DR_SCREEN_ZOOM_IN:
        return zoom_at(rise <= DEEPEST_ZOOM ? rise : 0, desc->saturates);
    case W3DR_SCREEN_ZOOM_OUT:
        return zoom_at(DEEPEST_ZOOM - MIN(rise, DEEPEST_ZOOM), desc->saturates);
    case W3DR_SCREEN_ZOOM_JUMP:
        return zoom_at(MIN(rise, 2 * DEEPEST_ZOOM - rise), desc->saturates);
    case W3DR_SCREEN_FOLLOW:
        return (struct screen_filter){.center = {0.5F, 0},
                                      .zoom = 1,
                                      .echoes = desc->echoes ? desc->echoes : MOST_ECHOES,
                                      .echo_zoom = {0.996F, 0.99F},
                                      .echo_alpha = ECHO_ALPHA,
                                      .echo_cover = ECHO_ALPHA};
    default:
        return (struct screen_filter){
            .zoom = 1,
            .grey_color = vec3_is_zero(vec3_of_color(desc->color)) ? (vec3){1, 1, 1}
                                                                   : vec3_of_color(desc->color),
            .greyness = desc->type == W3DR_SCREEN_TO_GREY ? done : 1 - done};
    }
}

static void submit_alone(w3dr_scene *scene, struct draw_list *list, w3dr_object whole) {
    const struct instance_style style = {&(w3dr_instance_style){.no_dazzles = true}};
    const struct unit *unit = unit_of(scene, whole);
    for (uint32_t i = 0; i < (unit ? unit->modules.count : 1); i++) {
        w3dr_object object = unit ? unit->modules.items[i].object : whole;
        if (object_exists(scene, object) && object_is_in_sight(scene, object.index))
            object_submit(scene, list, object.index, &style);
    }
    if (unit)
        submit_alone(scene, list, unit->rider);
}

/* A pass like the blurred one, whose depth buffer it keeps. */
static void submit_sharp(w3dr_scene *scene, struct draw_list *list, const struct pass *blurred,
                         const struct texture *target, w3dr_object followed) {
    list_begin_pass(list,
                    &(w3dr_pass_desc){.camera.target = AXIS_X,
                                      .viewport = blurred->viewport,
                                      .min_depth = blurred->min_depth,
                                      .max_depth = blurred->max_depth,
                                      .shadows = blurred->shadows ? W3DR_ON : W3DR_OFF,
                                      .wireframe = blurred->wireframe},
                    target);
    if (!list->pass)
        return;
    list->pass->camera = blurred->camera;
    scene_submit(scene, list, W3DR_SCENE_ENVIRONMENT);
    submit_alone(scene, list, followed);
}

/* Negative once it has ended. */
static float fade_value(const w3dr_fade_desc *fade, uint64_t elapsed_ms) {
    uint64_t falls_at = (uint64_t)fade->rise_ms + fade->hold_ms;
    if (elapsed_ms >= falls_at + fade->fall_ms)
        return -1;
    return lerp(fade->from, fade->to,
                elapsed_ms < falls_at ? progress(elapsed_ms, fade->rise_ms)
                                      : 1 - progress(elapsed_ms - falls_at, fade->fall_ms));
}

/* No blend subtracts, so that one is a filter. */
static void submit_fade(struct draw_list *list, w3dr_fade_type type, float value,
                        w3dr_rectangle area, const struct texture *target) {
    static const w3dr_blend blends[] = {
        [W3DR_FADE_MULTIPLY] = W3DR_BLEND_MULTIPLY,
        [W3DR_FADE_ADD] = W3DR_BLEND_ADDITIVE,
        [W3DR_FADE_SATURATE] = W3DR_BLEND(W3DR_SOURCE_TARGET_COLOR, W3DR_TARGET_SOURCE_COLOR)};
    if (type == W3DR_FADE_SUBTRACT) {
        list_add_filter(list, &(struct listed_filter){{.zoom = 1, .subtracted = value}, area},
                        target);
        return;
    }
    w3dr_rectangle whole = list_whole_target(list, target);
    uint8_t level = (uint8_t)lroundf(value * 255);
    w3dr_overlay_vertex cover[3] = {
        {0, 0}, {2 * (float)whole.width, 0}, {0, 2 * (float)whole.height}};
    for (int i = 0; i < 3; i++)
        memset(cover[i].rgba, level, sizeof cover[i].rgba);
    for (int times = type == W3DR_FADE_SATURATE ? 2 : 1; times > 0; times--)
        list_add_2d(list, &(w3dr_2d_desc){cover, 3, .blend = blends[type], .clip = area}, NULL,
                    target);
}

void screen_submit(w3dr_scene *scene, struct draw_list *list) {
    const struct screen *screen = &game_of(scene)->screen;
    if (!screen->has_filter && !screen->has_fade)
        return;
    const struct pass pass = *list->pass;
    const struct texture *target = list->steps.items[list->steps.count - 1].target;
    struct listed_filter listed = {filter_now(scene, screen), pass.viewport};
    if (screen->has_filter && (listed.filter.echoes > 0 || listed.filter.greyness > 0) &&
        list_can_read(list, target)) {
        list_add_filter(list, &listed, target);
        if (screen->filter.type == W3DR_SCREEN_FOLLOW &&
            object_exists(scene, screen->filter.followed))
            submit_sharp(scene, list, &pass, target, screen->filter.followed);
    }
    float value =
        screen->has_fade ? fade_value(&screen->fade, scene->time - screen->fade_start) : -1;
    if (value >= 0)
        submit_fade(list, screen->fade.type, value, pass.viewport, target);
}

w3dr_result w3dr_scene_start_fade(w3dr_scene *scene, const w3dr_fade_desc *desc) {
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    if (desc)
        TRY(CHECK_RESERVED(scene->host, desc));
    if (desc && ((unsigned)desc->type > W3DR_FADE_SATURATE ||
                 !(desc->from >= 0 && desc->from <= 1 && desc->to >= 0 && desc->to <= 1)))
        return bad_argument(scene->host, "a fade needs a w3dr_fade_type, and values from 0 to 1");
    TRY(game_start(scene));
    struct screen *screen = &game_of(scene)->screen;
    screen->has_fade = desc != NULL;
    screen->fade = desc ? *desc : screen->fade;
    screen->fade_start = scene->time;
    return W3DR_OK;
}

w3dr_result w3dr_scene_start_screen_filter(w3dr_scene *scene, const w3dr_screen_filter_desc *desc) {
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    if (desc)
        TRY(CHECK_RESERVED(scene->host, desc));
    if (desc && ((unsigned)desc->type > W3DR_SCREEN_FOLLOW || desc->echoes > MOST_ECHOES ||
                 !vec3_is_finite(vec3_of_color(desc->color))))
        return bad_argument(scene->host,
                            "a screen filter needs a w3dr_screen_filter_type, a finite "
                            "colour and at most 30 echoes");
    if (desc && desc->followed.generation)
        TRY(object_check(scene, desc->followed));
    TRY(game_start(scene));
    struct screen *screen = &game_of(scene)->screen;
    screen->has_filter = desc != NULL;
    screen->filter = desc ? *desc : screen->filter;
    screen->filter_start = scene->time;
    return W3DR_OK;
}
