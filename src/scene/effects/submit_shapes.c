/* Spheres and rings, as the strips that the original makes for them. */
#include "scene/effects/keys.h"
#include "scene/effects/submit.h"

enum { SPHERE_LEVELS = 10, RING_LEVELS = 20, MAX_SPHERE_SIDES = 6 + SPHERE_LEVELS };

struct posed_shape {
    const struct w3d_shape *shape;
    float phase;
    transform world;
    vec3 color;
    float alpha;
    bool additive;
};

/* An additive shape fades by its colour, and any other by its alpha. */
static uint32_t faded_color(const struct posed_shape *posed, float share, float additive_alpha) {
    float alpha = posed->alpha * share;
    return posed->additive ? pack_color(vec3_scale(posed->color, alpha), additive_alpha)
                           : pack_color(posed->color, alpha);
}

static void submit_ring(const struct effect_drawing *drawing, const struct posed_shape *posed,
                        uint32_t level) {
    const struct w3d_shape *shape = posed->shape;
    uint32_t segments = 8 + 2 * MIN(level, RING_LEVELS);
    struct flat_point *to =
        list_add_flat(drawing->list, drawing->from, &drawing->material, 2 * segments);
    if (!to)
        return;
    const vec3 radii[2] = {vec3_mul((vec3){shape->inner_radii.x, shape->inner_radii.y, 0},
                                    keys_vector(&shape->inner_scale, posed->phase)),
                           vec3_mul((vec3){shape->outer_radii.x, shape->outer_radii.y, 0},
                                    keys_vector(&shape->outer_scale, posed->phase))};
    uint32_t color = faded_color(posed, 1, 1);
    struct flat_point before[2] = {0};
    for (uint32_t i = 0; i <= segments; i++) {
        float angle = 2 * PI * (float)(i % segments) / (float)segments;
        vec3 direction = {-sinf(angle), cosf(angle), 0};
        struct flat_point edges[2];
        for (int side = 0; side < 2; side++)
            edges[side] = flat_corner(
                transform_point(&posed->world, vec3_mul(direction, radii[side])),
                (vec2){shape->texture_repeats * (float)i / (float)segments, (float)side}, color);
        if (i > 0)
            to = flat_quad(to, (struct flat_point[]){before[1], edges[1], edges[0], before[0]});
        before[0] = edges[0];
        before[1] = edges[1];
    }
}

/* As long as the mask is strong. */
static vec3 mask_axis(const struct posed_shape *posed) {
    struct key_span span = keys_find(&posed->shape->mask_direction, posed->phase);
    transform turn =
        transform_of_pose((vec3){0}, quat_slerp(span.from->value, span.to->value, span.share));
    return vec3_scale(transform_column(&turn, 0),
                      keys_number(&posed->shape->mask_strength, posed->phase));
}

static void submit_sphere(const struct effect_drawing *drawing, const struct posed_shape *posed,
                          uint32_t level) {
    const struct w3d_shape *shape = posed->shape;
    uint32_t sides = 6 + MIN(level, SPHERE_LEVELS);
    struct flat_point *to =
        list_add_flat(drawing->list, drawing->from, &drawing->material, 2 * sides * sides);
    if (!to)
        return;
    vec3 radii = vec3_mul(shape->radii, keys_vector(&shape->scale, posed->phase));
    /* The original works the mask out and then loses it. */
    bool masked = shape->masked && drawing->list->settings.look != W3DR_LOOK_CLASSIC;
    vec3 axis = mask_axis(posed);
    vec2 around[MAX_SPHERE_SIDES];
    for (uint32_t i = 0; i < sides; i++)
        around[i] = vec2_rotate((vec2){0, -1}, 2 * PI * (float)i / (float)sides);

    struct flat_point circles[2][MAX_SPHERE_SIDES + 1];
    for (uint32_t j = 0; j <= sides + 1; j++) {
        bool is_pole = j == 0 || j == sides + 1;
        float v = (float)j / (float)(sides + 1);
        float width = is_pole ? 0 : sinf(PI * v);
        float height = cosf(PI * v);
        struct flat_point *circle = circles[j % 2];
        for (uint32_t i = 0; i <= sides; i++) {
            vec3 normal = {around[i % sides].x * width, around[i % sides].y * width, height};
            float mask = saturate(fabsf(vec3_dot(normal, axis)));
            float share = shape->mask_inverted ? mask : 1 - mask;
            circle[i] = flat_corner(transform_point(&posed->world, vec3_mul(normal, radii)),
                                    (vec2){is_pole ? 0.5F : (float)i / (float)sides, v},
                                    faded_color(posed, masked ? share : 1, 0.25F));
        }
        const struct flat_point *above = circles[(j + 1) % 2];
        for (uint32_t i = 0; j > 0 && i < sides; i++) {
            if (j <= sides) {
                *to++ = above[i];
                *to++ = circle[i];
                *to++ = circle[i + 1];
            }
            if (j > 1) {
                *to++ = above[i];
                *to++ = circle[i + 1];
                *to++ = above[i + 1];
            }
        }
    }
}

/* A sphere turns its +X to the viewer, and a ring its -Z. */
static transform facing_camera(const struct effect_drawing *drawing, bool is_sphere) {
    const struct viewpoint *from = drawing->from;
    float scale = transform_scale(&drawing->place.world);
    vec3 origin = transform_origin(&drawing->place.world);
    vec3 right = vec3_scale(from->right, scale);
    vec3 up = vec3_scale(from->up, scale);
    vec3 forward = vec3_scale(from->forward, scale);
    return is_sphere ? transform_of_axes(vec3_scale(forward, -1), right, up, origin)
                     : transform_of_axes(vec3_scale(right, -1), up, forward, origin);
}

void submit_shape(const struct effect_drawing *drawing) {
    const w3dr_scene *scene = drawing->scene;
    const struct effect_place *place = &drawing->place;
    const struct w3d_shape *shape = part_definition(place->part)->object->shape;
    bool is_sphere = part_definition(place->part)->object->kind == W3D_SPHERE;
    uint32_t level = place->part->detail_follows_lod ? drawing->lod : UINT32_MAX;
    float phase = shape_phase(shape, drawing->effect, scene->time);
    struct sphere bounds = {transform_origin(&place->world),
                            shape_radius(part_definition(place->part)->object, phase) *
                                transform_scale(&place->world)};
    if (level == 0 || !isfinite(bounds.radius) ||
        !frustum_meets_sphere(&drawing->from->frustum, bounds))
        return;
    struct posed_shape posed = {.shape = shape,
                                .phase = phase,
                                .world = shape->faces_camera ? facing_camera(drawing, is_sphere)
                                                             : place->world,
                                .color = keys_vector(&shape->color, phase),
                                .alpha = keys_number(&shape->alpha, phase),
                                .additive = shape->shader.target == W3D_DST_ONE};
    if (is_sphere)
        submit_sphere(drawing, &posed, level);
    else
        submit_ring(drawing, &posed, level);
}
