#include "base/diagnostic.h"
#include "draw/list.h"

w3dr_result light_check(const struct host *host, const w3dr_light_desc *desc) {
    bool is_sound =
        desc && (unsigned)desc->type <= W3DR_LIGHT_GLOW && vec3_is_finite(desc->position) &&
        vec3_is_finite(desc->direction) && vec3_is_finite(vec3_of_color(desc->color)) &&
        vec3_is_finite(vec3_of_color(desc->ambient)) &&
        vec3_is_finite((vec3){desc->inner_radius, desc->outer_radius, desc->spot_angle_deg}) &&
        desc->inner_radius >= 0 && desc->outer_radius >= 0;
    return is_sound
               ? CHECK_RESERVED(host, desc)
               : bad_argument(host, "a light needs a type, finite numbers and no radius below 0");
}

static float strength(vec3 color) {
    return vec3_dot(color, color);
}

void lights_add_directional(struct pass_lights *lights, vec3 travel, vec3 color,
                            float infantry_scale) {
    struct directional_light *ranked = lights->directional;
    uint32_t at = lights->directional_count;
    if (vec3_is_zero(travel) || vec3_is_zero(color))
        return;
    for (; at > lights->sun_is_fixed && strength(ranked[at - 1].color) < strength(color); at--)
        if (at < DIRECTIONAL_LIGHTS)
            ranked[at] = ranked[at - 1];
    if (at == DIRECTIONAL_LIGHTS)
        return;
    ranked[at] = (struct directional_light){
        vec3_normalize(vec3_scale(travel, -1)), color,
        infantry_scale == 1 ? color : vec3_saturate(vec3_scale(color, infantry_scale))};
    lights->directional_count = MIN(lights->directional_count + 1, DIRECTIONAL_LIGHTS);
}

static struct local_light local_light_of(const w3dr_light_desc *desc) {
    bool bounded = desc->outer_radius > 0;
    return (struct local_light){
        .position = desc->position,
        .outer_radius =
            bounded ? min_float(desc->outer_radius, LIGHT_EVERYWHERE) : LIGHT_EVERYWHERE,
        .color = vec3_of_color(desc->color),
        .inner_radius =
            bounded ? min_float(desc->inner_radius, LIGHT_EVERYWHERE) : LIGHT_EVERYWHERE,
        .ambient = vec3_of_color(desc->ambient),
        .falloff = desc->type == W3DR_LIGHT_POINT ? FALLOFF_POINT : FALLOFF_EVEN,
        .axis = vec3_normalize(desc->direction),
        .cos_rim = desc->type != W3DR_LIGHT_SPOT
                       ? -2
                       : cosf(radians(desc->spot_angle_deg != 0 ? desc->spot_angle_deg : 45))};
}

void list_add_light(struct draw_list *list, const w3dr_light_desc *desc) {
    struct pass_lights *lights = &list->pass->lights;
    if (desc->type != W3DR_LIGHT_DIRECTIONAL) {
        lights->local.count += LIST_PUSH(list, &list->local_lights, local_light_of(desc));
        return;
    }
    lights->lights_ambient = vec3_add(lights->lights_ambient, vec3_of_color(desc->ambient));
    lights_add_directional(lights, desc->direction, vec3_of_color(desc->color), 1);
}

/* Of a light that fades evenly, at this offset from it. */
static float even_share(const struct local_light *light, vec3 offset) {
    float span = vec3_length(offset);
    float share = span > light->outer_radius ? 0
                  : span <= light->inner_radius
                      ? 1
                      : (light->outer_radius - span) / (light->outer_radius - light->inner_radius);
    if (light->cos_rim >= -1)
        share = saturate(share * (vec3_dot(vec3_normalize(offset), light->axis) - light->cos_rim) /
                         (1 - light->cos_rim));
    return share;
}

static void fold_at_origin(struct pass_lights *lights, const struct local_light *light) {
    vec3 travel = vec3_normalize(vec3_scale(light->position, -1));
    float share = even_share(light, vec3_scale(light->position, -1));
    lights->lights_ambient = vec3_add_scaled(lights->lights_ambient, light->ambient, share);
    if (light->falloff == FALLOFF_POINT)
        return;
    if (vec3_length(light->color) <= 0.5F)
        lights->lights_ambient = vec3_add_scaled(lights->lights_ambient, light->color, share);
    else
        lights_add_directional(lights, travel, vec3_scale(light->color, share), 1);
}

void list_add_light_at_origin(struct draw_list *list, const w3dr_light_desc *desc) {
    /* Zero Hour drops a dim light whole, with its ambient part. */
    if (desc->type != W3DR_LIGHT_GLOW &&
        max_float(desc->color.r, max_float(desc->color.g, desc->color.b)) < 0.05F)
        return;
    if (desc->type == W3DR_LIGHT_POINT || desc->type == W3DR_LIGHT_SPOT) {
        struct local_light light = local_light_of(desc);
        fold_at_origin(&list->pass->lights, &light);
    }
    if (desc->type != W3DR_LIGHT_SPOT)
        list_add_light(list, desc);
}

w3dr_lighting lighting_of_pass(const struct pass_lights *lights, bool for_infantry) {
    _Static_assert(DIRECTIONAL_LIGHTS <= W3DR_INSTANCE_LIGHTS, "an instance can have them all");
    vec3 ambient = vec3_saturate(vec3_add(lights->ambient, lights->lights_ambient));
    w3dr_lighting lighting = {color_of_vec3(ambient), lights->directional_count};
    for (uint32_t i = 0; i < lights->directional_count; i++) {
        const struct directional_light *light = &lights->directional[i];
        lighting.lights[i] = (w3dr_instance_light){
            vec3_scale(light->to_light, -1),
            .color = color_of_vec3(for_infantry ? light->infantry_color : light->color)};
    }
    return lighting;
}

/* As the shaders have it. */
static float share_at(const struct local_light *light, vec3 offset) {
    float span = vec3_length(offset);
    float inner = light->inner_radius;
    float outer = light->outer_radius;
    if (light->falloff != FALLOFF_POINT || span > outer)
        return even_share(light, offset);
    return 1 / (1 + (inner > 0 && inner != outer ? 0.1F * span / inner : 0) +
                8 * (span / outer) * (span / outer));
}

void lighting_add_local(w3dr_lighting *lighting, const struct draw_list *list, vec3 position) {
    struct range local = list->pass->lights.local;
    vec3 ambient = vec3_of_color(lighting->ambient);
    vec3 strongest = {0, 0, 0};
    vec3 travel = {0, 0, 0};
    for (uint32_t i = local.first; i < range_end(local); i++) {
        const struct local_light *light = &list->local_lights.items[i];
        vec3 offset = vec3_sub(position, light->position);
        float share = share_at(light, offset);
        ambient = vec3_add_scaled(ambient, light->ambient, share);
        if (strength(vec3_scale(light->color, share)) > strength(strongest)) {
            strongest = vec3_scale(light->color, share);
            travel = offset;
        }
    }
    lighting->ambient = color_of_vec3(ambient);
    if (!vec3_is_zero(travel) && lighting->light_count < W3DR_INSTANCE_LIGHTS)
        lighting->lights[lighting->light_count++] =
            (w3dr_instance_light){travel, .color = color_of_vec3(strongest)};
}
