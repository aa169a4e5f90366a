/* The public calls that fill a list. Each checks all of its arguments before it adds anything. */
#include "api/arguments.h"
#include "api/views.h"
#include "assets/dazzle_types.h"
#include "draw/ribbon.h"
#include "game/screen.h"

enum { ALL_CONTENTS = 2 * W3DR_SCENE_DAZZLES - 1, FARTHEST_PIXEL = 16384, MOST_ATLAS_CELLS = 256 };

static w3dr_result check_open(const w3dr_draw_list *list) {
    if (!list)
        return W3DR_ERROR_ARGUMENT;
    REQUIRE(&list->assets->host, list->core.is_open, "the list's frame has ended");
    return list->core.failure;
}

static w3dr_result check_in_pass(const w3dr_draw_list *list) {
    TRY(check_open(list));
    REQUIRE(list->core.host, list->core.pass, "no pass is open; call w3dr_draw_pass first");
    return W3DR_OK;
}

static w3dr_result find_target(w3dr_draw_list *list, w3dr_texture handle, struct texture **target) {
    TRY(find_any_texture(list->assets, handle, target));
    REQUIRE(list->core.host, !*target || (*target)->is_target,
            "that texture was not made as a target");
    return W3DR_OK;
}

static bool is_viewport_span(int32_t start, int32_t length) {
    return start >= -FARTHEST_PIXEL && length > 0 && length <= FARTHEST_PIXEL &&
           start <= FARTHEST_PIXEL - length;
}

w3dr_result w3dr_draw_pass(w3dr_draw_list *list, const w3dr_pass_desc *pass) {
    struct texture *target;
    TRY(check_open(list));
    const struct host *host = list->core.host;
    TRY(CHECK_DESC(list->assets, pass));
    TRY(CHECK_RESERVED(host, &pass->camera));
    TRY(find_target(list, pass->target, &target));
    REQUIRE(host, camera_is_sound(&pass->camera),
            "a camera needs an eye apart from its target, a field of view under 180 degrees or a "
            "view plane, and 0 < near < far");
    REQUIRE(host,
            pass->viewport.width == 0 ||
                (is_viewport_span(pass->viewport.x, pass->viewport.width) &&
                 is_viewport_span(pass->viewport.y, pass->viewport.height)),
            "a viewport needs a size above 0, and must lie within 16,384 pixels of the corner");
    REQUIRE(host,
            is_share(pass->min_depth) && is_share(pass->max_depth) &&
                pass->min_depth <= pass->max_depth,
            "a viewport's depths rise within 0 to 1");
    REQUIRE(host,
            pass->clear <= W3DR_CLEAR_ALL && (unsigned)pass->shadows <= W3DR_ON &&
                (unsigned)pass->dazzles_test_depth <= W3DR_ON &&
                (unsigned)pass->dazzle_style <= W3DR_DAZZLE_BILLBOARD,
            "a setting of the pass is out of range");
    REQUIRE(host,
            color_is_finite(pass->clear_color) && color_is_finite(pass->ambient) &&
                color_is_finite(pass->fog_color) &&
                vec3_is_finite((vec3){pass->fog_start, pass->fog_end, pass->floor_z}),
            "the colours, the fog and the floor of a pass must be finite");
    list_begin_pass(&list->core, pass, target);
    return list->core.failure;
}

w3dr_result w3dr_draw_light(w3dr_draw_list *list, const w3dr_light_desc *light) {
    TRY(check_in_pass(list));
    TRY(light_check(list->core.host, light));
    list_add_light(&list->core, light);
    return list->core.failure;
}

w3dr_result w3dr_draw_shroud(w3dr_draw_list *list, const w3dr_shroud_desc *shroud) {
    struct texture *texture;
    TRY(check_in_pass(list));
    TRY(CHECK_DESC(list->assets, shroud));
    TRY(find_texture(list->assets, shroud->texture, &texture));
    struct shroud read = {texture,
                          {shroud->origin_x, shroud->origin_y},
                          shroud->cell_size,
                          {shroud->border_level, shroud->border_level, shroud->border_level}};
    REQUIRE(list->core.host, shroud_is_placed(&read) && is_share(shroud->border_level),
            "a shroud needs a finite origin, a cell size above 0, and a border level from 0 to 1");
    REQUIRE(list->core.host, texture != list->core.steps.items[list->core.steps.count - 1].target,
            "a pass cannot be shrouded by its own target");
    list->core.pass->shroud = read;
    return W3DR_OK;
}

w3dr_result w3dr_draw_flush(w3dr_draw_list *list, uint32_t queues) {
    TRY(check_in_pass(list));
    REQUIRE(list->core.host, queues <= ALL_QUEUES, "there is no such w3dr_queue");
    list_flush(&list->core, queues);
    return list->core.failure;
}

static w3dr_result check_lighting(const struct host *host, const w3dr_lighting *lighting) {
    REQUIRE(host,
            lighting->light_count <= W3DR_INSTANCE_LIGHTS && color_is_finite(lighting->ambient),
            "an instance has at most four lights, and a finite ambient colour");
    for (const w3dr_instance_light *light = lighting->lights;
         light < lighting->lights + lighting->light_count; light++)
        TRY(light_check(host, &(w3dr_light_desc){W3DR_LIGHT_POINT, light->position,
                                                 light->direction, light->color, light->ambient,
                                                 light->inner_radius, light->outer_radius}));
    return W3DR_OK;
}

static w3dr_result read_style(w3dr_draw_list *list, const struct model *model,
                              const w3dr_instance_style *given, struct instance_style *style) {
    const struct host *host = list->core.host;
    struct shared_material *extra_pass;
    TRY(CHECK_RESERVED(host, given));
    TRY(find_any_material(list->assets, given->extra_pass, &extra_pass));
    REQUIRE(host, is_share(given->fade) && is_share(given->extra_pass_fade),
            "a fade runs from 0 to 1");
    REQUIRE(host, given->parts || given->part_count == 0, "a style's parts are missing");
    TRY(CHECK_LIMIT(host, NOWHERE, "states of parts", given->part_count, model_parts));
    if (given->lighting)
        TRY(check_lighting(host, given->lighting));
    if (!array_reserve(host, &list->changes, given->part_count))
        return W3DR_ERROR_MEMORY;
    for (uint32_t i = 0; i < given->part_count; i++)
        TRY(read_part_state(list->assets, model, &given->parts[i], &list->changes.items[i]));
    *style = (struct instance_style){given, list->changes.items,
                                     extra_pass ? &extra_pass->material : NULL};
    return W3DR_OK;
}

static bool begin_dazzles(w3dr_draw_list *list) {
    const struct dazzle_types *types = dazzle_types_get(list->assets);
    return list_check(&list->core, types != NULL) && list_begin_dazzles(&list->core, types);
}

w3dr_result w3dr_draw_model(w3dr_draw_list *list, const w3dr_instance_desc *instance) {
    struct model *model;
    struct submission submission;
    struct instance_style style;
    TRY(check_in_pass(list));
    TRY(read_instance(list->assets, instance, &model, &submission));
    TRY(read_style(list, model, &instance->style, &style));
    TRY(model_find_dazzle_types(list->assets, model));
    struct draw_list *core = &list->core;
    submission.bounds = list_measure(core, model, &submission.posture);
    submission.lod = instance->auto_lod
                         ? list_choose_lod(core, model, &submission.world)
                         : model->lod_count - 1 - MIN(instance->coarser, model->lod_count - 1);
    submission_set_style(core, &submission, &style);
    list_add_instance(core, &submission);
    if (model->dazzle_count > 0 && !instance->style.no_dazzles && begin_dazzles(list))
        list_add_model_dazzles(core, &submission,
                               &(struct dazzle_owner){.fade = instance->style.fade});
    return core->failure;
}

static w3dr_result check_scene(const w3dr_draw_list *list, w3dr_scene *scene) {
    TRY(check_in_pass(list));
    REQUIRE(list->core.host, scene && scene->assets == list->assets,
            "a list draws only scenes that were made from its renderer's assets");
    return objects_update(scene);
}

w3dr_result w3dr_draw_object(w3dr_draw_list *list, w3dr_scene *scene, w3dr_object object,
                             const w3dr_instance_style *style) {
    struct instance_style read;
    TRY(check_scene(list, scene));
    TRY(object_check(scene, object));
    if (style)
        TRY(read_style(list, scene->objects.placements.items[object.index].model, style, &read));
    object_submit(scene, &list->core, object.index, style ? &read : NULL);
    return list->core.failure;
}

w3dr_result w3dr_draw_scene(w3dr_draw_list *list, w3dr_scene *scene, uint32_t contents) {
    TRY(check_scene(list, scene));
    REQUIRE(list->core.host, contents <= ALL_CONTENTS, "there is no such w3dr_scene_content");
    contents = contents ? contents : ALL_CONTENTS;
    bool brings_ground = contents & W3DR_SCENE_GROUND && scene->extension &&
                         !box_is_empty(scene->extension->ground_bounds(scene));
    REQUIRE(list->core.host, !(brings_ground && list->core.pass->ground.ground),
            "a pass has at most one ground");
    scene_submit(scene, &list->core, contents);
    return list->core.failure;
}

w3dr_result w3dr_draw_screen_effects(w3dr_draw_list *list, w3dr_scene *scene) {
    TRY(check_scene(list, scene));
    if (game_of(scene))
        screen_submit(scene, &list->core);
    return list->core.failure;
}

static w3dr_result read_flat_material(w3dr_draw_list *list, w3dr_texture handle,
                                      const w3dr_shading *shading, struct flat_material *material) {
    struct texture *texture;
    TRY(find_any_texture(list->assets, handle, &texture));
    TRY(check_shading(list->core.host, shading));
    *material = flat_material_of(shading, texture);
    return W3DR_OK;
}

/* Past the limit only this call fails, and not the list. */
static w3dr_result check_room(const w3dr_draw_list *list, uint64_t triangles) {
    return CHECK_LIMIT(list->core.host, NOWHERE, "triangles of particles and effects",
                       list->core.flat.triangles_in_pass + triangles, elements);
}

w3dr_result w3dr_draw_triangles(w3dr_draw_list *list, const w3dr_triangles_desc *triangles) {
    struct flat_material material;
    TRY(check_in_pass(list));
    TRY(CHECK_DESC(list->assets, triangles));
    TRY(read_flat_material(list, triangles->texture, &triangles->shading, &material));
    const w3dr_vertex *vertices = triangles->vertices;
    TRY(check_triangles(list->core.host, vertices, triangles->vertex_count, triangles->indices,
                        triangles->index_count));
    uint32_t corners = triangles->indices ? triangles->index_count : triangles->vertex_count;
    TRY(check_room(list, corners / 3));
    for (uint32_t i = 0; i < triangles->vertex_count; i++)
        REQUIRE(list->core.host,
                vec3_is_finite(vertices[i].position) && isfinite(vertices[i].u) &&
                    isfinite(vertices[i].v),
                "a vertex must be finite");
    struct flat_point *to = list_add_flat(&list->core, NULL, &material, corners / 3);
    for (uint32_t i = 0; to && i < corners; i++) {
        const w3dr_vertex *vertex = &vertices[triangles->indices ? triangles->indices[i] : i];
        to[i] = flat_corner(vertex->position, (vec2){vertex->u, vertex->v},
                            color_of_bytes(vertex->rgba));
    }
    return list->core.failure;
}

w3dr_result w3dr_draw_sprites(w3dr_draw_list *list, const w3dr_sprites_desc *sprites) {
    struct flat_material material;
    TRY(check_in_pass(list));
    TRY(CHECK_DESC(list->assets, sprites));
    TRY(read_flat_material(list, sprites->texture, &sprites->shading, &material));
    const w3dr_sprite *given = sprites->sprites;
    REQUIRE(list->core.host,
            (given || sprites->sprite_count == 0) && sprites->atlas_side <= MOST_ATLAS_CELLS,
            "sprites must be given, and an atlas has at most 256 cells a side");
    TRY(check_room(list, (uint64_t)sprites->sprite_count * 2));
    uint32_t cells = sprites->atlas_side * sprites->atlas_side;
    for (uint32_t i = 0; i < sprites->sprite_count; i++)
        REQUIRE(list->core.host,
                vec3_is_finite(given[i].position) && isfinite(given[i].size) &&
                    isfinite(given[i].angle) && (cells == 0 || given[i].cell < cells),
                "a sprite must be finite, and its cell within the atlas");
    material.form = FLAT_SPRITES;
    material.culled = false;
    material.atlas_side = (uint16_t)sprites->atlas_side;
    struct flat_point *to = list_add_flat(&list->core, NULL, &material, sprites->sprite_count);
    for (uint32_t i = 0; to && i < sprites->sprite_count; i++) {
        to[i] = flat_sprite(given[i].position, given[i].size, given[i].angle,
                            color_of_bytes(given[i].rgba));
        to[i].cell = given[i].cell;
    }
    return list->core.failure;
}

w3dr_result w3dr_draw_ribbon(w3dr_draw_list *list, const w3dr_ribbon_desc *ribbon) {
    struct flat_material material;
    TRY(check_in_pass(list));
    TRY(CHECK_DESC(list->assets, ribbon));
    TRY(read_flat_material(list, ribbon->texture, &ribbon->shading, &material));
    const w3dr_ribbon_point *points = ribbon->points;
    REQUIRE(list->core.host, (points || ribbon->point_count == 0) && isfinite(ribbon->u_offset),
            "a ribbon needs its points, and a finite offset");
    TRY(check_room(list, (uint64_t)ribbon->point_count * 2));
    for (uint32_t i = 0; i < ribbon->point_count; i++)
        REQUIRE(list->core.host,
                vec3_is_finite(points[i].position) && isfinite(points[i].width) &&
                    isfinite(points[i].v),
                "a ribbon's point must be finite");
    material.culled = false;
    for (const struct viewpoint *from = NULL; (from = list_next_viewpoint(&list->core, from));) {
        struct ribbon strip = {&list->core, from, &material, ribbon->u_offset,
                               ribbon->u_offset + (ribbon->constant_u ? 0.0F : 1.0F)};
        for (uint32_t i = 0; i < ribbon->point_count; i++)
            ribbon_add(&strip, (struct ribbon_point){points[i].position, points[i].width / 2,
                                                     points[i].v, color_of_bytes(points[i].rgba)});
        ribbon_end(&strip);
    }
    return list->core.failure;
}

w3dr_result w3dr_draw_dazzle(w3dr_draw_list *list, const w3dr_dazzle_desc *dazzle) {
    TRY(check_in_pass(list));
    w3dr_assets *assets = list->assets;
    TRY(CHECK_DESC(assets, dazzle));
    REQUIRE(&assets->host,
            dazzle->type && transform_is_finite(&dazzle->transform) && is_share(dazzle->hidden) &&
                (!dazzle->tint || dazzle_tint_is_sound(dazzle->tint)),
            "a dazzle needs a type, a finite transform and tint, and a hidden share from 0 to 1");
    w3dr_afterglow afterglow = dazzle->afterglow;
    if (!HANDLE_IS_ZERO(afterglow) &&
        !handles_valid(&assets->resources.afterglows, afterglow.index, afterglow.generation))
        return stale_handle(&assets->host, "afterglow");
    if (!begin_dazzles(list))
        return list->core.failure;
    uint32_t type = dazzle_type_index(assets, dazzle->type, "");
    TRY(dazzle_type_load_textures(assets, &list->core.dazzles.types->items[type]));
    struct dazzle_state state = {dazzle->tint, dazzle->age_ms,
                                 HANDLE_IS_ZERO(afterglow)
                                     ? NO_AFTERGLOW
                                     : afterglow_name(afterglow.index, afterglow.generation),
                                 1 - dazzle->hidden};
    list_add_dazzle(&list->core, type, &dazzle->transform, state, NULL);
    return list->core.failure;
}

w3dr_result w3dr_draw_2d(w3dr_draw_list *list, const w3dr_2d_desc *triangles) {
    struct texture *texture;
    struct texture *target;
    TRY(check_open(list));
    const struct host *host = list->core.host;
    TRY(CHECK_DESC(list->assets, triangles));
    TRY(find_any_texture(list->assets, triangles->texture, &texture));
    TRY(find_target(list, triangles->target, &target));
    TRY(check_blend(host, triangles->blend));
    TRY(check_triangles(host, triangles->vertices, triangles->vertex_count, NULL, 0));
    for (uint32_t i = 0; i < triangles->vertex_count; i++) {
        const w3dr_overlay_vertex *vertex = &triangles->vertices[i];
        REQUIRE(host,
                vec3_is_finite((vec3){vertex->x, vertex->y, vertex->u}) && isfinite(vertex->v),
                "a vertex must be finite");
    }
    list_add_2d(&list->core, triangles, texture, target);
    return list->core.failure;
}

w3dr_result w3dr_draw_clear(w3dr_draw_list *list, w3dr_texture target, uint32_t clear,
                            w3dr_color color, float alpha) {
    struct texture *found;
    TRY(check_open(list));
    TRY(find_target(list, target, &found));
    REQUIRE(list->core.host, clear <= W3DR_CLEAR_ALL && color_is_finite(color) && is_share(alpha),
            "a clear needs bits of w3dr_clear, a finite colour, and an alpha from 0 to 1");
    list_add_clear(&list->core, found, clear, vec4_of(vec3_of_color(color), alpha));
    return list->core.failure;
}
