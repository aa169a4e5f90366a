#include "flat_constants.h"
#include "render/renderer.h"
#include "shader_code.h"

#include <string.h>

#define STRENGTH 0.8F
#define FLOOR_DARKNESS 0.42F
#define CASCADE_DEPTH_RATIO 2.5F
#define SIZE_STEPS_AN_OCTAVE 4
#define BIAS_TEXELS 1.0F
#define FILTER_TEXELS 2.0F /* how far a pixel reads */
#define LOWEST_SUN 0.02F   /* the sine of its height, below which shadows have no end */

enum { SMALLEST_ATLAS = 1024, LARGEST_ATLAS = 4096 };

static vec3 to_sun(const struct frame *frame) {
    return vec3_of_vec4(frame->constants.to_light[0]);
}

/* In the sun's axes, round the part of the view between two depths that lies in `receivers`. */
static box slice_bounds(const struct frame *frame, const transform *sun, box receivers, float from,
                        float to) {
    const struct lens *lens = &frame->camera->lens;
    box in_world = BOX_EMPTY;
    box in_sun = BOX_EMPTY;
    for (int corner = 0; corner < 8; corner++) {
        vec2 in_window = {corner & 1 ? lens->high.x : lens->low.x,
                          corner & 2 ? lens->high.y : lens->low.y};
        vec3 point = viewpoint_point(frame->camera, in_window, corner & 4 ? to : from);
        in_world = box_with_point(in_world, point);
        in_sun = box_with_point(in_sun, transform_point(sun, point));
    }
    return box_overlap(in_sun, box_transform(sun, box_overlap(in_world, receivers)));
}

static int32_t texels_across(float half_size, float texel, float most) {
    return (int32_t)min_float(2 * (ceilf(half_size / texel) + 2 * FILTER_TEXELS), most);
}

static vec2 half_of(struct gpu_rectangle area) {
    return (vec2){(float)area.width / 2, (float)area.height / 2};
}

/* They lie in pairs. Their long sides are about equal, so with those together least is cleared. */
static struct gpu_rectangle next_in_atlas(const struct cascade *cascades, uint32_t index) {
    if (index == 0)
        return (struct gpu_rectangle){0};
    struct gpu_rectangle partner = index & 1 ? cascades[index - 1].area : (struct gpu_rectangle){0};
    struct gpu_rectangle first_pair = shadows_area(cascades, index & 2);
    return cascades->area.width > cascades->area.height
               ? (struct gpu_rectangle){first_pair.width, partner.height}
               : (struct gpu_rectangle){partner.width, first_pair.height};
}

/* `sun` gives x and y in world units, and z as the shadow map holds it. */
static void fit_cascade(struct frame *frame, const transform *sun, box bounds,
                        struct cascade *cascades, uint32_t index) {
    struct frame_constants *constants = &frame->constants;
    if (box_is_empty(bounds))
        bounds = (box){0};
    vec3 half = box_half_size(bounds);
    float side = max_float(2 * max_float(half.x, half.y) * 1.02F, 1e-2F);
    side = exp2f(ceilf(log2f(side) * SIZE_STEPS_AN_OCTAVE) / SIZE_STEPS_AN_OCTAVE);
    float most = (constants->cascade_count > 1 ? 0.5F : 1) / constants->shadow_texel;
    float texel = side / most;
    vec3 center = box_center(bounds);
    center.x = floorf(center.x / texel) * texel;
    center.y = floorf(center.y / texel) * texel;
    struct gpu_rectangle area = next_in_atlas(cascades, index);
    area.width = texels_across(half.x, texel, most);
    area.height = texels_across(half.y, texel, most);
    vec2 reach = half_of(area);

    /* The map's v runs down, so the shader is given a y that does too. */
    float depth_scale = vec3_length((vec3){sun->m[2][0], sun->m[2][1], sun->m[2][2]});
    float unit = constants->shadow_texel;
    float scale = unit / texel;
    constants->cascades[index] =
        (vec4){scale, -center.x * scale, center.y * scale, BIAS_TEXELS * texel * depth_scale};
    constants->cascade_areas[index] =
        (vec4){((float)area.x + reach.x) * unit, ((float)area.y + reach.y) * unit,
               (reach.x - FILTER_TEXELS) * unit, (reach.y - FILTER_TEXELS) * unit};

    reach = vec2_scale(reach, texel);
    const mat4 projection = {{{1 / reach.x, 0, 0, -center.x / reach.x},
                              {0, 1 / reach.y, 0, -center.y / reach.y},
                              {0, 0, 1, 0},
                              {0, 0, 0, 1}}};
    struct viewpoint from = *frame->camera;
    from.kind = VIEW_OF_SUN;
    from.forward = vec3_scale(to_sun(frame), -1);
    from.view_projection = mat4_times_transform(&projection, sun);
    from.frustum = frustum_of(&from.view_projection);
    cascades[index] = (struct cascade){
        .from = from, .area = area, .center = {center.x, center.y}, .texel = texel};
}

/* A shadow runs from its caster down to `lowest`. It misses the view if both of its ends lie
 * outside one plane, and which of them lies farther in depends on the plane alone. */
static struct frustum reach_of_view(const struct frame *frame, float lowest, float margin) {
    const struct frustum *view = &frame->camera->frustum;
    struct frustum reach = {0};
    vec3 ray = vec3_scale(to_sun(frame), -1);
    for (int i = 0; i < (int)COUNT_OF(reach.x); i++) {
        vec3 normal = {view->x[i], view->y[i], view->z[i]};
        float inward = vec3_dot(normal, ray);
        if (inward > 0 && ray.z > -LOWEST_SUN)
            continue;
        float gain = inward > 0 ? inward / -ray.z : 0; /* for each unit that it falls */
        normal.z += gain;
        frustum_set_plane(&reach, i, normal, view->w[i] - gain * lowest);
        reach.w[i] += margin;
    }
    return reach;
}

static void spare_finer(struct cascade *cascade, const struct cascade *finer) {
    vec2 offset = vec2_scale(vec2_sub(finer->center, cascade->center), 1 / cascade->texel);
    vec2 middle = vec2_add(half_of(cascade->area), (vec2){offset.x, -offset.y});
    vec2 filter = {FILTER_TEXELS, FILTER_TEXELS};
    vec2 held = vec2_scale(vec2_sub(half_of(finer->area), filter), finer->texel / cascade->texel);
    cascade->spared_low = vec2_sub(middle, vec2_sub(held, filter));
    cascade->spared_high = vec2_add(middle, vec2_sub(held, filter));
}

bool shadows_need(const struct viewpoint *from, struct sphere caster) {
    const struct cascade *cascade = cascade_of(from);
    if (!frustum_meets_sphere(&cascade->reach, caster))
        return false;
    vec4 place = mat4_project(&from->view_projection, caster.center);
    vec2 half = half_of(cascade->area);
    vec2 at = {(1 + place.x) * half.x, (1 - place.y) * half.y};
    float radius = caster.radius / cascade->texel;
    return at.x - radius <= cascade->spared_low.x || at.x + radius >= cascade->spared_high.x ||
           at.y - radius <= cascade->spared_low.y || at.y + radius >= cascade->spared_high.y;
}

static transform sun_axes(const struct frame *frame, box everything) {
    transform sun =
        camera_view(&(w3dr_camera){.target = vec3_scale(to_sun(frame), -1), .up = {0, 0, 1}});
    box extent = box_transform(&sun, everything);
    float depth = max_float(extent.max.z - extent.min.z, 1e-2F);
    sun.m[2][3] = -(extent.max.z + depth * 0.01F);
    for (int i = 0; i < 4; i++)
        sun.m[2][i] /= -depth * 1.02F;
    return sun;
}

static struct gpu_texture *fit_atlas(struct frame *frame) {
    uint32_t side = SMALLEST_ATLAS;
    while (side < MAX(frame->settings.width, frame->settings.height) * 2 && side < LARGEST_ATLAS)
        side *= 2;
    return target_fit(frame->gpu, &frame->view->shadow_atlas, SHADOW_MAP_FORMAT, side, side, 1);
}

void shadows_fit(struct frame *frame, box receivers, box casters,
                 struct cascade cascades[SHADOW_CASCADES]) {
    struct frame_constants *constants = &frame->constants;
    box seen = box_transform(&frame->camera->view, receivers);
    float nearest = max_float(-seen.max.z, frame->camera->lens.near_plane);
    float farthest = min_float(-seen.min.z, frame->camera->lens.far_plane);
    if (!frame->pass->shadows || constants->directional_count == 0 || box_is_empty(receivers) ||
        box_is_empty(casters) || !(nearest <= farthest)) {
        frame->shadow_map =
            target_fit(frame->gpu, &frame->view->no_shadows, SHADOW_MAP_FORMAT, 1, 1, 1);
        return;
    }
    frame->shadow_map = fit_atlas(frame);
    /* What is nearer than this is too little of the picture to deserve a cascade. */
    float start = max_float(nearest, farthest / 80);
    /* Without perspective, what is far is as large as what is near. */
    uint32_t count =
        frame->camera->lens.orthographic
            ? 1
            : (uint32_t)clamp(roundf(logf(farthest / start) / logf(CASCADE_DEPTH_RATIO)), 1,
                              SHADOW_CASCADES);
    constants->cascade_count = count;
    constants->shadow_strength = vec3_saturate(
        vec3_scale(vec3_sub((vec3){1, 1, 1}, frame->pass->lights.shadow_tint), STRENGTH));
    constants->shadow_texel = 1 / (float)frame->view->shadow_atlas.desc.width;

    transform sun = sun_axes(frame, box_union(receivers, casters));
    memcpy(constants->sun_view, &sun, sizeof sun);
    constants->sun_view[1] = vec4_of(vec3_scale(vec3_of_vec4(constants->sun_view[1]), -1), 0);
    for (uint32_t i = 0; i < count; i++) {
        float end =
            count == 1 ? farthest : start * powf(farthest / start, (float)(i + 1) / (float)count);
        fit_cascade(frame, &sun, slice_bounds(frame, &sun, receivers, nearest, end), cascades, i);
        nearest = end;
        if (frame->settings.no_batching)
            continue;
        cascades[i].reach =
            reach_of_view(frame, receivers.min.z, FILTER_TEXELS * cascades[i].texel);
        if (i > 0)
            spare_finer(&cascades[i], &cascades[i - 1]);
    }
}

struct gpu_rectangle shadows_area(const struct cascade *cascades, uint32_t count) {
    struct gpu_rectangle all = {0};
    for (uint32_t i = 0; i < count; i++) {
        all.width = MAX(all.width, cascades[i].area.x + cascades[i].area.width);
        all.height = MAX(all.height, cascades[i].area.y + cascades[i].area.height);
    }
    return all;
}

box shadows_on_floor(const struct frame *frame, box casters) {
    vec3 sun = to_sun(frame);
    box extent = casters;
    for (int corner = 0; corner < 8 && !box_is_empty(casters) && sun.z > LOWEST_SUN; corner++) {
        vec3 point = box_corner(casters, corner);
        extent = box_with_point(
            extent, vec3_add_scaled(point, sun, (frame->pass->floor_z - point.z) / sun.z));
    }
    return extent;
}

void shadows_draw_floor(struct frame *frame, box extent) {
    static const struct gpu_program program = {&shader_floor};
    if (frame->constants.cascade_count == 0 || box_is_empty(extent))
        return;
    struct floor_constants constants = {{extent.min.x, extent.min.y, extent.max.x, extent.max.y},
                                        frame->pass->floor_z,
                                        FLOOR_DARKNESS};
    struct gpu_draw draw = {&program,
                            {GPU_BLEND_PREMULTIPLIED, GPU_LESS, true, GPU_BIAS_FARTHER},
                            {.constants = &constants, .constants_size = sizeof constants},
                            .count = 6};
    frame_bind_lighting(frame, &draw.bindings);
    gpu_draw(frame->gpu, &draw);
}
