#include "game/game.h"

enum { RING_SIDE = 256, USUAL_THROB_MS = 1000 };
#define LIFT_WITHOUT_MAP 0.1F

/* A bright rim round a faint disc. */
static float ring(float u, float v) {
    float radius = 2 * vec2_length((vec2){u - 0.5F, v - 0.5F});
    return radius > 0.95F ? saturate((0.99F - radius) * 50)
                          : max_float(saturate((radius - 0.91F) * 50), 0.15F);
}

static uint32_t paint_blended_ring(float u, float v) {
    return pack_color((vec3){1, 1, 1}, ring(u, v));
}

static uint32_t paint_added_ring(float u, float v) {
    float level = ring(u, v);
    return pack_color((vec3){level, level, level}, 1);
}

static float opacity_at(const w3dr_radius_decal_desc *desc, uint64_t time) {
    float phase = 2 * PI * (float)(time % desc->throb_ms) / (float)desc->throb_ms;
    return lerp(desc->min_opacity, desc->max_opacity, (1 + sinf(phase)) / 2);
}

static void lay_on_terrain(struct draw_list *list, const struct radius_decal *decal,
                           float opacity) {
    const w3dr_radius_decal_desc *desc = &decal->desc;
    if (list_begin_decals(list, desc->additive ? DECAL_ADDED : DECAL_BLENDED, decal->surface,
                          vec4_of(vec3_of_color(desc->color), opacity)))
        list_add_decal(list, &(struct decal){.center = {desc->x, desc->y},
                                             .u_axis = {0.5F / desc->radius, 0},
                                             .v_axis = {0, 0.5F / desc->radius},
                                             .uv = {0.5F, 0.5F},
                                             .reach = {desc->radius, desc->radius}});
}

static void lay_level(struct draw_list *list, const struct radius_decal *decal, float opacity) {
    static const vec2 uvs[4] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    const w3dr_radius_decal_desc *desc = &decal->desc;
    struct flat_material material =
        flat_material_of(&(w3dr_shading){desc->additive ? W3DR_BLEND_ADDITIVE : W3DR_BLEND_ALPHA,
                                         .sorted = W3DR_OFF},
                         surface_texture(&decal->surface));
    uint32_t color =
        pack_color(vec3_scale(vec3_of_color(desc->color), desc->additive ? opacity : 1), opacity);
    struct flat_point corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] =
            flat_corner((vec3){desc->x + (2 * uvs[i].x - 1) * desc->radius,
                               desc->y + (2 * uvs[i].y - 1) * desc->radius, LIFT_WITHOUT_MAP},
                        uvs[i], color);
    struct flat_point *to = list_add_flat(list, NULL, &material, 2);
    if (to)
        flat_quad(to, corners);
}

void radius_decals_submit(const w3dr_scene *scene, struct draw_list *list) {
    const struct radius_decals *decals = &game_of(scene)->radius_decals;
    for (uint32_t i = 0; i < decals->handles.generations.count; i++) {
        const struct radius_decal *decal = &decals->slots.items[i];
        if (!handles_in_use(&decals->handles, i) || decal->desc.radius < 0.01F)
            continue;
        if (map_of(scene))
            lay_on_terrain(list, decal, opacity_at(&decal->desc, scene->time));
        else
            lay_level(list, decal, opacity_at(&decal->desc, scene->time));
    }
}

void radius_decals_free(const struct host *host, struct radius_decals *decals) {
    handles_free(host, &decals->handles);
    array_free(host, &decals->slots);
}

w3dr_result w3dr_radius_decal_of_game(w3dr_scene *scene, const char *name,
                                      w3dr_radius_decal_desc *desc) {
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    if (!name || !desc)
        return bad_argument(scene->host,
                            "a decal of the game needs a name, and a description to fill in");
    const struct game_definitions *definitions;
    TRY(game_need(scene, GAME_DECALS | GAME_OBJECTS, &definitions));
    const struct game_decal *rules = game_decal(definitions, name);
    if (!rules || !*rules->texture)
        return report(scene->host, DIAGNOSTIC_NOT_FOUND, NOWHERE,
                      rules
                          ? "the decal of \"%s\" has no Texture, so the game shows none"
                          : "\"%s\" is no radius cursor of InGameUI, and no ObjectCreationList or "
                            "Object with a decal; letter case counts",
                      name);
    desc->texture = rules->texture;
    desc->additive = rules->additive;
    if (!vec3_is_zero(vec3_of_vec4(rules->color)))
        desc->color = color_of_vec3(vec3_of_vec4(rules->color));
    desc->min_opacity = saturate(rules->min_opacity_percent / 100);
    desc->max_opacity = clamp(rules->max_opacity_percent / 100, FLT_MIN, 1); /* 0 would mean 1 */
    desc->throb_ms = (uint32_t)max_float(rules->throb_ms, 1);
    return W3DR_OK;
}

static w3dr_result check_place(const w3dr_scene *scene, float x, float y, float radius) {
    return fabsf(x) < 1e9F && fabsf(y) < 1e9F && radius >= 0 && radius < 1e9F
               ? W3DR_OK
               : bad_argument(scene->host, "a radius decal needs a place and a radius within a "
                                           "billion units, and no radius below 0");
}

static w3dr_result find_surface(w3dr_scene *scene, const w3dr_radius_decal_desc *desc,
                                struct ground_surface *surface) {
    surface->stand_in = texture_generate(
        scene->assets, &scene->kept, desc->additive ? "<added ring>" : "<blended ring>", RING_SIDE,
        desc->additive ? paint_added_ring : paint_blended_ring);
    if (desc->texture && *desc->texture &&
        !(surface->real =
              texture_require(scene->assets, &scene->kept, desc->texture, "a radius decal")))
        return W3DR_ERROR_MEMORY;
    return surface->stand_in ? W3DR_OK : W3DR_ERROR_MEMORY;
}

w3dr_result w3dr_radius_decal_create(w3dr_scene *scene, const w3dr_radius_decal_desc *desc,
                                     w3dr_radius_decal *decal) {
    w3dr_radius_decal unwanted;
    decal = decal ? decal : &unwanted;
    *decal = (w3dr_radius_decal){0};
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    if (!desc || !vec3_is_finite(vec3_of_color(desc->color)) ||
        !(desc->min_opacity >= 0 && desc->min_opacity <= 1) ||
        !(desc->max_opacity >= 0 && desc->max_opacity <= 1))
        return bad_argument(scene->host,
                            "a radius decal needs a finite colour, and opacities from 0 to 1");
    TRY(CHECK_RESERVED(scene->host, desc));
    TRY(check_place(scene, desc->x, desc->y, desc->radius));
    TRY(game_start(scene));
    struct radius_decal made = {*desc};
    TRY(find_surface(scene, desc, &made.surface));
    made.desc.texture = NULL;
    made.desc.throb_ms = desc->throb_ms ? desc->throb_ms : USUAL_THROB_MS;
    if (vec3_is_zero(vec3_of_color(desc->color)))
        made.desc.color = (w3dr_color){1, 1, 1};
    if (desc->min_opacity == 0 && desc->max_opacity == 0)
        made.desc.min_opacity = made.desc.max_opacity = 1;

    struct radius_decals *decals = &game_of(scene)->radius_decals;
    uint32_t slots = MAX(decals->slots.count, handles_next(&decals->handles) + 1);
    if (!array_resize(scene->host, &decals->slots, slots) ||
        !handles_take(scene->host, &decals->handles, &decal->index, &decal->generation))
        return W3DR_ERROR_MEMORY;
    decals->slots.items[decal->index] = made;
    return W3DR_OK;
}

static w3dr_result check_decal(const w3dr_scene *scene, w3dr_radius_decal decal) {
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    return game_of(scene) && handles_valid(&game_of(scene)->radius_decals.handles, decal.index,
                                           decal.generation)
               ? W3DR_OK
               : stale_handle(scene->host, "radius decal");
}

w3dr_result w3dr_radius_decal_move(w3dr_scene *scene, w3dr_radius_decal decal, float x, float y,
                                   float radius) {
    TRY(check_decal(scene, decal));
    TRY(check_place(scene, x, y, radius));
    w3dr_radius_decal_desc *desc = &game_of(scene)->radius_decals.slots.items[decal.index].desc;
    desc->x = x;
    desc->y = y;
    desc->radius = radius;
    return W3DR_OK;
}

w3dr_result w3dr_radius_decal_destroy(w3dr_scene *scene, w3dr_radius_decal decal) {
    TRY(check_decal(scene, decal));
    handles_release(&game_of(scene)->radius_decals.handles, decal.index);
    return W3DR_OK;
}
