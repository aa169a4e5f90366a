/* A call is a byte that chooses it, and a byte for each argument. Most values of that byte give a
 * sound argument, and the highest give the troublesome ones. */
#include "calls.h"

#include "base/vector.h"

#include <w3dr/prototypes.h>

#include <string.h>

enum { CALL_SIZE = 32, WILD = 224, KEPT = 4 };

struct handle {
    uint32_t index, generation;
};

enum kind { TEXTURE, TARGET, MATERIAL, MESH, MODEL, ANIMATION, AFTERGLOW, OBJECT, KINDS };

struct run {
    struct trial *trial;
    w3dr_assets *assets;
    const uint8_t *next, *end;          /* of this call's arguments */
    struct handle handles[KINDS][KEPT]; /* the latest first */
    struct handle picked;
    w3dr_draw_list *list;
};

static uint32_t byte(struct run *run) {
    return run->next < run->end ? *run->next++ : 0;
}

/* Sound ones are below `end`. */
static uint32_t whole(struct run *run, uint32_t end) {
    static const uint32_t wild[] = {0, 1, 7, 33, 511, 65536, INT32_MAX, UINT32_MAX};
    uint32_t value = byte(run);
    return value < WILD ? value % end : value % 16 < 8 ? wild[value % 8] : end;
}

/* Sound ones are from 0 to 1. */
static float real(struct run *run) {
    static const float wild[] = {NAN, INFINITY, -INFINITY, 3e38F, -3e38F, 1e-40F, -1, 1e9F};
    uint32_t value = byte(run);
    return value < WILD ? (float)value / WILD : wild[value % 8];
}

static vec3 point(struct run *run) {
    float x = real(run);
    float y = real(run);
    return (vec3){x * 8, y * 8, x - y};
}

static w3dr_transform place(struct run *run) {
    w3dr_transform made = w3dr_transform_at(point(run), 30);
    made.m[1][1] += real(run);
    return made;
}

static void pick(struct run *run, enum kind kind) {
    uint32_t value = byte(run);
    run->picked = value < WILD ? run->handles[kind][0]
                               : run->handles[value & 16 ? value / 2 % KINDS : kind][value % KEPT];
}

#define PICK(type, run, kind)                                                                      \
    (pick(run, kind), (type){(run)->picked.index, (run)->picked.generation})

/* Room for a new handle. */
static void *keep(struct run *run, enum kind kind) {
    for (int i = KEPT - 1; i > 0; i--)
        run->handles[kind][i] = run->handles[kind][i - 1];
    return &run->handles[kind][0];
}

static w3dr_shading shading(struct run *run) {
    w3dr_shading made = {whole(run, 4) << 8};
    made.blend |= whole(run, 6);
    made.depth_test = (w3dr_depth_test)whole(run, 8);
    made.sorted = (w3dr_switch)whole(run, 3);
    return made;
}

static const uint8_t texels[8 * 8 * 4] = {1, 2, 3};

static w3dr_result make_texture(struct run *run) {
    w3dr_texture_desc desc = {whole(run, 4) + 5};
    desc.height = whole(run, 4) + 5;
    desc.rgba = desc.width <= 8 && desc.height <= 8 ? texels : NULL;
    return w3dr_texture_create(run->assets, &desc, keep(run, TEXTURE));
}

static w3dr_result make_target(struct run *run) {
    return w3dr_texture_create(run->assets,
                               &(w3dr_texture_desc){whole(run, 9) + 1, 4, .is_target = true},
                               keep(run, TARGET));
}

static w3dr_result find_texture(struct run *run) {
    return w3dr_texture_find(run->assets, "paint.tga", keep(run, TEXTURE));
}

static w3dr_result update_texture(struct run *run) {
    w3dr_rectangle area = {(int32_t)whole(run, 2), 0, 1, 1};
    area.y = (int32_t)whole(run, 2);
    area.width += (int32_t)whole(run, 2) % 8;
    return w3dr_texture_update(run->assets, PICK(w3dr_texture, run, TEXTURE), &area, texels);
}

static w3dr_result reduce_textures(struct run *run) {
    uint32_t levels = whole(run, 4);
    return w3dr_assets_reduce_textures(run->assets, levels, whole(run, 8));
}

static w3dr_result read_texture(struct run *run) {
    uint8_t rgba[1 << 16];
    return w3dr_texture_read(run->assets, PICK(w3dr_texture, run, TEXTURE), run->trial->renderer,
                             rgba, sizeof rgba);
}

static w3dr_material_desc material(struct run *run) {
    w3dr_material_desc desc = {PICK(w3dr_texture, run, TEXTURE)};
    desc.shading = shading(run);
    desc.sort_level = whole(run, 2);
    desc.uv_per_second[0] = real(run);
    desc.house_colored = byte(run) & 1;
    return desc;
}

static w3dr_result make_material(struct run *run) {
    w3dr_material_desc desc = material(run);
    return w3dr_material_create(run->assets, &desc, keep(run, MATERIAL));
}

static w3dr_result set_material(struct run *run) {
    w3dr_material_desc desc = material(run);
    return w3dr_material_set(run->assets, PICK(w3dr_material, run, MATERIAL), &desc);
}

static w3dr_result make_mesh(struct run *run) {
    w3dr_mesh_vertex vertices[3] = {0};
    uint32_t indices[3];
    for (int i = 0; i < 3; i++) {
        vertices[i].position = point(run);
        indices[i] = whole(run, 3);
    }
    w3dr_mesh_desc desc = {"M", vertices, 3, indices, 3, PICK(w3dr_material, run, MATERIAL)};
    desc.collisions = whole(run, 32);
    return w3dr_mesh_create(run->assets, &desc, keep(run, MESH));
}

static w3dr_result update_mesh(struct run *run) {
    w3dr_mesh_vertex vertex = {point(run)};
    uint32_t first = whole(run, 3);
    return w3dr_mesh_update(run->assets, PICK(w3dr_model, run, MESH), first, 1, &vertex);
}

static w3dr_result make_model(struct run *run) {
    w3dr_bone_desc bone = {"B", whole(run, 1)};
    bone.rest = place(run);
    w3dr_part_desc parts[2];
    for (int i = 0; i < 2; i++) {
        parts[i].mesh = PICK(w3dr_model, run, MESH);
        parts[i].bone = whole(run, 2);
    }
    return w3dr_model_create(run->assets, &(w3dr_model_desc){NULL, &bone, 1, parts, 2},
                             keep(run, MODEL));
}

static w3dr_result find_model(struct run *run) {
    TRY(w3dr_model_find(run->assets, "TANK", keep(run, MODEL)));
    TRY(w3dr_afterglow_create(run->assets, keep(run, AFTERGLOW)));
    return w3dr_animation_find(run->assets, "TANK.TANK", keep(run, ANIMATION));
}

/* It reads every name, so that a sanitizer sees one that has gone. */
static void measure_names(void *user, const w3dr_prototype *prototype) {
    size_t *length = user;
    *length += strlen(prototype->name) + strlen(prototype->hierarchy);
    for (uint32_t i = 0; i < prototype->sub_object_count; i++)
        *length += strlen(prototype->sub_objects[i]);
}

static w3dr_result inspect_model(struct run *run) {
    size_t length = 0;
    w3dr_bone_desc bone;
    w3dr_part_info part;
    w3dr_part_surface surface;
    TRY(w3dr_assets_list_prototypes(run->assets, byte(run) < WILD ? "tank.w3d" : "paint.tga",
                                    measure_names, &length));
    w3dr_model model = PICK(w3dr_model, run, MODEL);
    uint32_t index = whole(run, 2);
    TRY(w3dr_model_get_bone(run->assets, model, whole(run, 2), &bone));
    TRY(w3dr_model_get_part(run->assets, model, index, &part));
    TRY(w3dr_model_get_surface(run->assets, model, index, whole(run, 1), &surface));
    const char *names[] = {part.entry, part.dazzle_type, surface.textures[0], surface.textures[1]};
    measure_names(&length, &(w3dr_prototype){.name = part.name,
                                             .hierarchy = bone.name,
                                             .sub_objects = names,
                                             .sub_object_count = COUNT_OF(names)});
    return length > 0 ? W3DR_OK : W3DR_ERROR_NOT_FOUND;
}

static w3dr_part_state part_state(struct run *run) {
    w3dr_part_state state = {whole(run, 2)};
    state.fields = whole(run, 32);
    state.hidden = byte(run) & 1;
    state.uv_offset[0] = state.colors.opacity = real(run);
    state.surface = whole(run, 1);
    state.textures[0] = state.textures[1] = PICK(w3dr_texture, run, TEXTURE);
    return state;
}

static w3dr_result make_object(struct run *run) {
    w3dr_scene *scene = run->trial->scene;
    w3dr_model model = PICK(w3dr_model, run, MODEL);
    TRY(w3dr_object_create_from_model(scene, model, keep(run, OBJECT)));
    w3dr_part_state state = part_state(run);
    w3dr_object object = PICK(w3dr_object, run, OBJECT);
    TRY(w3dr_object_set_part(scene, object, &state));
    TRY(w3dr_object_set_scale(scene, object, real(run) + 1));
    TRY(w3dr_object_clone(scene, object, keep(run, OBJECT)));
    return w3dr_object_reset_part(scene, object, state.part, whole(run, 32));
}

static w3dr_result set_shroud(struct run *run) {
    uint8_t cells[3 * 3];
    for (size_t i = 0; i < sizeof cells; i++)
        cells[i] = (uint8_t)whole(run, 3);
    w3dr_cells_desc desc = {cells, byte(run) % 3 + 1, 3};
    desc.cell_size = real(run) * 8;
    desc.origin_x = -real(run);
    TRY(w3dr_scene_set_shroud(run->trial->scene, byte(run) < WILD ? &desc : NULL));
    w3dr_shroud_rule rule = (w3dr_shroud_rule)whole(run, 5);
    float radius = real(run);
    return w3dr_object_set_shroud_rule(run->trial->scene, PICK(w3dr_object, run, OBJECT), rule,
                                       radius);
}

static w3dr_result cast_rays(struct run *run) {
    w3dr_ray ray = {point(run)};
    ray.to = vec3_scale(point(run), -1);
    ray.collisions = whole(run, 2);
    w3dr_hit hit;
    w3dr_instance_desc instance = {PICK(w3dr_model, run, MODEL)};
    instance.transform = place(run);
    w3dr_ground_cast_ray(run->trial->scene, &ray, &hit);
    w3dr_object_cast_ray(run->trial->scene, PICK(w3dr_object, run, OBJECT), &ray, &hit);
    w3dr_model_cast_ray(run->assets, &instance, &ray, &hit);
    return w3dr_scene_cast_ray(run->trial->scene, &ray, &hit);
}

static w3dr_result begin(struct run *run) {
    return w3dr_view_begin(run->trial->view, &(w3dr_list_desc){(w3dr_look)whole(run, 2)},
                           &run->list);
}

static w3dr_result pass(struct run *run) {
    w3dr_pass_desc desc = {{vec3_add(point(run), (vec3){0, -60, 0})}};
    desc.camera.orthographic = byte(run) & 1;
    desc.camera.right = desc.camera.top =
        (real(run) + 0.5F) * (desc.camera.orthographic ? 50.0F : 1);
    desc.camera.left = desc.camera.bottom = -real(run);
    desc.target = byte(run) & 1 ? PICK(w3dr_texture, run, TARGET) : (w3dr_texture){0};
    desc.viewport.x = (int32_t)whole(run, 4);
    desc.viewport.width = desc.viewport.height = (int32_t)whole(run, 40);
    desc.max_depth = real(run);
    desc.clear = whole(run, 4);
    desc.floor = byte(run) & 1;
    TRY(w3dr_draw_pass(run->list, &desc));
    w3dr_light_desc light = {(w3dr_light_type)whole(run, 4), .color = {1, 1, 1}};
    light.position = light.direction = point(run);
    light.outer_radius = real(run);
    return w3dr_draw_light(run->list, &light);
}

static w3dr_result draw_shroud(struct run *run) {
    enum kind kind = byte(run) & 1 ? TARGET : TEXTURE;
    w3dr_shroud_desc desc = {PICK(w3dr_texture, run, kind)};
    desc.origin_x = desc.origin_y = real(run);
    desc.cell_size = real(run);
    desc.border_level = real(run);
    return w3dr_draw_shroud(run->list, &desc);
}

static w3dr_result draw_model(struct run *run) {
    w3dr_part_state state = part_state(run);
    w3dr_lighting lighting = {.light_count = whole(run, 5)};
    lighting.lights[0].outer_radius = real(run);
    w3dr_bone_control control = {whole(run, 2), TRANSFORM_IDENTITY};
    w3dr_instance_desc instance = {PICK(w3dr_model, run, MODEL), .controls = &control,
                                   .control_count = 1};
    instance.transform = place(run);
    instance.coarser = whole(run, 2);
    instance.animations[byte(run) & 1] = PICK(w3dr_animation, run, ANIMATION);
    instance.frames[0] = instance.frames[1] = real(run) * 9;
    instance.weight = real(run);
    instance.style = (w3dr_instance_style){&lighting, real(run), &state, 1};
    instance.style.extra_pass = PICK(w3dr_material, run, MATERIAL);
    instance.style.extra_pass_only = byte(run) & 1;
    instance.style.shrouded = byte(run) & 1;
    TRY(w3dr_draw_model(run->list, &instance));
    return w3dr_draw_object(run->list, run->trial->scene, PICK(w3dr_object, run, OBJECT),
                            &instance.style);
}

static w3dr_result draw_scene(struct run *run) {
    TRY(w3dr_draw_scene(run->list, run->trial->scene, whole(run, 32)));
    return w3dr_draw_flush(run->list, whole(run, 64));
}

static w3dr_result draw_flat(struct run *run) {
    w3dr_texture texture = PICK(w3dr_texture, run, TEXTURE);
    w3dr_shading look = shading(run);
    w3dr_vertex vertices[3] = {0};
    w3dr_ribbon_point points[3] = {0};
    for (int i = 0; i < 3; i++)
        vertices[i].position = points[i].position = point(run);
    uint32_t indices[3] = {0, 1, whole(run, 3)};
    w3dr_sprite sprite = {vertices[0].position, points[1].width = real(run)};
    sprite.cell = whole(run, 4);
    TRY(w3dr_draw_triangles(run->list,
                            &(w3dr_triangles_desc){vertices, 3, indices, 3, texture, look}));
    TRY(w3dr_draw_sprites(run->list,
                          &(w3dr_sprites_desc){&sprite, 1, texture, whole(run, 4) ^ 4, look}));
    w3dr_ribbon_desc ribbon = {points, 3, texture, real(run), .shading = look};
    ribbon.constant_u = byte(run) & 1;
    return w3dr_draw_ribbon(run->list, &ribbon);
}

static w3dr_result draw_dazzle(struct run *run) {
    w3dr_dazzle_desc desc = {w3dr_assets_dazzle_type(run->assets, 0)
                                 ? w3dr_assets_dazzle_type(run->assets, 0)->name
                                 : "",
                             place(run)};
    desc.hidden = real(run);
    desc.afterglow = PICK(w3dr_afterglow, run, AFTERGLOW);
    return w3dr_draw_dazzle(run->list, &desc);
}

static w3dr_result draw_2d(struct run *run) {
    w3dr_overlay_vertex vertices[3] = {{real(run), 0}, {9, 0}, {0, 9}};
    w3dr_2d_desc desc = {vertices, 3, PICK(w3dr_texture, run, TARGET)};
    desc.clip.x = (int32_t)whole(run, 9);
    desc.clip.width = desc.clip.height = (int32_t)whole(run, 9);
    desc.target = byte(run) & 1 ? PICK(w3dr_texture, run, TARGET) : (w3dr_texture){0};
    TRY(w3dr_draw_clear(run->list, desc.target, whole(run, 4), (w3dr_color){0}, 1));
    return w3dr_draw_2d(run->list, &desc);
}

static w3dr_result end(struct run *run) {
    w3dr_stats stats;
    TRY(w3dr_view_end(run->trial->view));
    w3dr_renderer_get_stats(run->trial->renderer, &stats);
    run->trial->triangles += stats.triangles;
    return W3DR_OK;
}

static w3dr_result release(struct run *run) {
    uint32_t which = byte(run);
    switch (which % 6) {
    case 0:
        return w3dr_texture_release(run->assets,
                                    PICK(w3dr_texture, run, which & 8 ? TARGET : TEXTURE));
    case 1:
        return w3dr_material_release(run->assets, PICK(w3dr_material, run, MATERIAL));
    case 2:
        return w3dr_model_release(run->assets, PICK(w3dr_model, run, which & 16 ? MESH : MODEL));
    case 3:
        return w3dr_animation_release(run->assets, PICK(w3dr_animation, run, ANIMATION));
    case 4:
        return w3dr_afterglow_release(run->assets, PICK(w3dr_afterglow, run, AFTERGLOW));
    default:
        return w3dr_object_destroy(run->trial->scene, PICK(w3dr_object, run, OBJECT));
    }
}

static w3dr_result trim(struct run *run) {
    TRY(w3dr_assets_trim(run->assets));
    return w3dr_assets_reload(run->assets, NULL);
}

/* In an order that is sound. */
static w3dr_result (*const calls[])(struct run *) = {make_target,  find_texture,  update_texture,
                                                     make_texture, read_texture,  make_material,
                                                     make_mesh,    make_model,    make_object,
                                                     find_model,   inspect_model, reduce_textures,
                                                     cast_rays,    set_shroud,    begin,
                                                     pass,         draw_scene,    draw_shroud,
                                                     draw_model,   draw_flat,     draw_dazzle,
                                                     update_mesh,  set_material,  draw_2d,
                                                     release,      end,           trim};

void exercise_calls(struct trial *trial) {
    struct run run = {trial, trial->workspace.assets};
    for (size_t at = 0; at < trial->size; at += CALL_SIZE) {
        run.next = trial->input + at;
        run.end = trial->input + MIN(at + CALL_SIZE, trial->size);
        trial->saw_failure |= calls[byte(&run) % COUNT_OF(calls)](&run) == W3DR_ERROR_MEMORY;
    }
}

void write_sound_calls(struct bytes *program) {
    for (uint32_t round = 0; round < 2; round++)
        for (uint32_t call = 0; call < COUNT_OF(calls); call++) {
            put_u8(program, (uint8_t)call);
            for (uint32_t i = 1; i < CALL_SIZE; i++)
                put_u8(program, (uint8_t)((call * 31 + i * i * 17 + round * 7) % WILD));
        }
}
