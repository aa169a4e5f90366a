#include "assets/library.h"
#include "base/diagnostic.h"
#include "draw/list.h"
#include "scene/scene.h"

static w3dr_color scaled(w3dr_color color, float factor) {
    return color_of_vec3(vec3_scale(vec3_of_color(color), factor));
}

/* With its pulse applied. */
static w3dr_light_desc light_at(const struct light *light, uint64_t time) {
    w3dr_light_desc desc = light->desc;
    uint64_t age = time - light->birth;
    float level = age < desc.rise_ms ? (float)age / (float)desc.rise_ms
                  : desc.fall_ms ? saturate(1 - (float)(age - desc.rise_ms) / (float)desc.fall_ms)
                                 : 1;
    if (level == 1)
        return desc;
    desc.color = scaled(desc.color, level);
    desc.ambient = scaled(desc.ambient, level);
    if (desc.outer_radius > 0)
        desc.outer_radius =
            max_float(desc.outer_radius * level, max_float(desc.inner_radius, 1e-3F));
    return desc;
}

void lights_submit(const struct lights *lights, struct draw_list *list, uint64_t time) {
    struct pass_lights *of_pass = &list->pass->lights;
    if (lights->has_rig) {
        const struct light_rig *rig = &lights->rig;
        of_pass->sun_is_fixed = true;
        of_pass->shadow_tint = rig->shadow_tint;
        of_pass->lights_ambient = vec3_add(of_pass->lights_ambient, rig->ambient);
        for (uint32_t i = 0; i < RIG_LIGHTS; i++)
            lights_add_directional(of_pass, rig->directions[i], rig->colors[i],
                                   rig->infantry_scale);
    }
    bool at_origin = lights->rule == W3DR_LIGHT_RULE_DEFAULT
                         ? list->settings.look == W3DR_LOOK_CLASSIC && !lights->has_rig
                         : lights->rule == W3DR_LIGHT_RULE_AT_ORIGIN;
    for (uint32_t i = 0; i < lights->handles.generations.count; i++) {
        if (!handles_in_use(&lights->handles, i))
            continue;
        w3dr_light_desc desc = light_at(&lights->slots.items[i], time);
        (at_origin ? list_add_light_at_origin : list_add_light)(list, &desc);
    }
}

w3dr_result w3dr_scene_set_light_rule(w3dr_scene *scene, w3dr_light_rule rule) {
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    if ((unsigned)rule > W3DR_LIGHT_RULE_AT_ORIGIN)
        return bad_argument(scene->host, "there is no such rule for lights");
    scene->lights.rule = rule;
    return W3DR_OK;
}

void lights_end_pulses(struct lights *lights, uint64_t time) {
    for (uint32_t i = 0; i < lights->handles.generations.count; i++) {
        const struct light *light = &lights->slots.items[i];
        if (handles_in_use(&lights->handles, i) && light->desc.fall_ms > 0 &&
            time - light->birth >= (uint64_t)light->desc.rise_ms + light->desc.fall_ms)
            handles_release(&lights->handles, i);
    }
}

void lights_free(const struct host *host, struct lights *lights) {
    handles_free(host, &lights->handles);
    array_free(host, &lights->slots);
}

static w3dr_result check_desc(const w3dr_scene *scene, const w3dr_light_desc *desc) {
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    return light_check(scene->host, desc);
}

static w3dr_result check_handle(const w3dr_scene *scene, w3dr_light light) {
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    return handles_valid(&scene->lights.handles, light.index, light.generation)
               ? W3DR_OK
               : stale_handle(scene->host, "light");
}

w3dr_result w3dr_light_create(w3dr_scene *scene, const w3dr_light_desc *desc, w3dr_light *light) {
    TRY(check_desc(scene, desc));
    struct lights *lights = &scene->lights;
    w3dr_light made;
    uint32_t slots = MAX(handles_next(&lights->handles) + 1, lights->slots.count);
    if (!array_resize(scene->host, &lights->slots, slots) ||
        !handles_take(scene->host, &lights->handles, &made.index, &made.generation))
        return W3DR_ERROR_MEMORY;
    lights->slots.items[made.index] = (struct light){*desc, scene->time};
    if (light)
        *light = made;
    return W3DR_OK;
}

w3dr_result w3dr_light_set(w3dr_scene *scene, w3dr_light light, const w3dr_light_desc *desc) {
    TRY(check_handle(scene, light));
    TRY(check_desc(scene, desc));
    struct light *slot = &scene->lights.slots.items[light.index];
    if (desc->rise_ms != slot->desc.rise_ms || desc->fall_ms != slot->desc.fall_ms)
        slot->birth = scene->time; /* a new pulse */
    slot->desc = *desc;
    return W3DR_OK;
}

w3dr_result w3dr_light_destroy(w3dr_scene *scene, w3dr_light light) {
    TRY(check_handle(scene, light));
    handles_release(&scene->lights.handles, light.index);
    return W3DR_OK;
}

w3dr_result w3dr_light_from_file(w3dr_assets *assets, const char *file, uint32_t index,
                                 const w3dr_transform *place, w3dr_light_desc *desc) {
    const struct file_contents *loaded;
    TRY(library_load(assets, file, &loaded));
    if (!desc)
        return bad_argument(&assets->host, "there is nowhere to put the light");
    if (index >= loaded->parsed.light_count)
        return report(&assets->host, DIAGNOSTIC_NOT_FOUND, IN_FILE(loaded->path),
                      "it has no light number %u; it has %u, counted from 0", (unsigned)index,
                      (unsigned)loaded->parsed.light_count);
    const struct w3d_light *light = &loaded->parsed.lights[index];
    transform at = place ? *place : TRANSFORM_IDENTITY;
    bool directional = light->type == W3D_LIGHT_DIRECTIONAL;
    float intensity = directional ? 1 : light->intensity; /* as in the original */
    *desc = (w3dr_light_desc){
        .type = directional                     ? W3DR_LIGHT_DIRECTIONAL
                : light->type == W3D_LIGHT_SPOT ? W3DR_LIGHT_SPOT
                                                : W3DR_LIGHT_POINT,
        .position = transform_origin(&at),
        .direction = transform_vector(&at, directional ? (vec3){0, 0, 1} : light->spot_axis),
        .color = color_of_vec3(vec3_scale(light->diffuse, intensity)),
        .ambient = color_of_vec3(vec3_scale(light->ambient, intensity)),
        .inner_radius = max_float(light->range_start, 0),
        .outer_radius = max_float(light->range_end, 0),
        .spot_angle_deg = light->spot_angle * (180 / PI)};
    return W3DR_OK;
}
