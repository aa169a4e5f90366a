/* A ribbon runs through an emitter's particles, oldest first, and on to the emitter while it fires.
 * It streams: each point is held until the next one settles the mitre of its joint. */
#include "base/random.h"
#include "render/effects/effects.h"

#define MAX_MITRE 2.0F /* in half widths */

struct point {
    vec3 position;
    vec4 color;
    float number; /* of the particle along the ribbon; a fraction between two */
};

struct ribbon {
    const struct effect_drawing *drawing;
    const struct w3d_ribbon *style;
    float half_width;
    vec2 uv_offset;
    uint32_t subdivisions;
    struct random noise;

    uint32_t point_count;
    struct point last;
    vec3 last_left;                 /* of the segment that ends there */
    struct sprite_vertex behind[2]; /* the left and right of the point before */
};

/* Draws the segment up to the last point, whose left edge lies at `left` half widths from it. */
static void settle_last_point(struct ribbon *ribbon, vec3 left) {
    const struct point *point = &ribbon->last;
    enum w3d_ribbon_mapping mapping = ribbon->style->mapping;
    vec2 uv = ribbon->uv_offset;
    if (mapping != W3D_RIBBON_ACROSS)
        uv.y += point->number * ribbon->style->tiling;
    vec2 right_uv = {mapping == W3D_RIBBON_ALONG ? uv.x : uv.x + 1, uv.y};
    uint32_t color = pack_color(vec3_of_vec4(point->color), point->color.w);
    struct sprite_vertex corners[4] = {
        ribbon->behind[1],
        {vec3_add_scaled(point->position, left, -ribbon->half_width), right_uv, color},
        {vec3_add_scaled(point->position, left, ribbon->half_width), uv, color},
        ribbon->behind[0]};
    ribbon->behind[0] = corners[2];
    ribbon->behind[1] = corners[1];
    if (ribbon->point_count == 1)
        return;
    struct sprite_vertex *to = sprites_add(ribbon->drawing->frame, &ribbon->drawing->material, 2);
    if (to)
        sprite_quad(to, corners);
}

static vec3 mitre(vec3 before, vec3 after) {
    vec3 sum = vec3_add(before, after);
    float length = vec3_length(sum);
    if (length < 1e-3F)
        return after;
    return vec3_scale(sum, min_float(2 / length, MAX_MITRE) / length);
}

static void add_point(struct ribbon *ribbon, struct point point) {
    if (ribbon->point_count > 0) {
        const struct viewpoint *from = ribbon->drawing->from;
        vec3 to_eye = vec3_sub(from->position, point.position);
        vec3 left =
            vec3_normalize(vec3_cross(to_eye, vec3_sub(point.position, ribbon->last.position)));
        if (vec3_is_zero(left) || !vec3_is_finite(left))
            return;
        settle_last_point(ribbon, ribbon->point_count > 1 ? mitre(ribbon->last_left, left) : left);
        ribbon->last_left = left;
    }
    ribbon->last = point;
    ribbon->point_count++;
}

static void end_ribbon(struct ribbon *ribbon) {
    if (ribbon->point_count > 1)
        settle_last_point(ribbon, ribbon->last_left);
    ribbon->point_count = 0;
}

/* Adds the points after `from`, up to `to`. Midpoints are shaken, half as much at each level. */
static void add_segment(struct ribbon *ribbon, struct point from, struct point to, uint32_t levels,
                        float noise) {
    if (levels == 0) {
        add_point(ribbon, to);
        return;
    }
    const struct viewpoint *view = ribbon->drawing->from;
    struct point middle = {
        vec3_lerp(from.position, to.position, 0.5F),
        vec4_of(vec3_lerp(vec3_of_vec4(from.color), vec3_of_vec4(to.color), 0.5F),
                (from.color.w + to.color.w) / 2),
        (from.number + to.number) / 2};
    const vec3 axes[3] = {view->right, view->up, view->forward};
    for (int i = 0; i < 3; i++)
        middle.position = vec3_add_scaled(middle.position, axes[i],
                                          noise * random_between(&ribbon->noise, -1, 1));
    add_segment(ribbon, from, middle, levels - 1, noise / 2);
    add_segment(ribbon, middle, to, levels - 1, noise / 2);
}

static void extend(struct ribbon *ribbon, struct point *end, vec3 position, vec4 color) {
    struct point point = {position, color, ribbon->point_count ? end->number + 1 : 0};
    add_segment(ribbon, *end, point, ribbon->point_count ? ribbon->subdivisions : 0,
                ribbon->style->noise * ribbon->drawing->effect->emitter.scale);
    *end = point;
}

static float scrolled(float per_second, uint64_t milliseconds) {
    return (float)fmod(as_written(per_second) * ((double)milliseconds / 1000), 1);
}

void queue_ribbons(const struct effect_drawing *drawing) {
    const w3dr_scene *scene = drawing->frame->scene;
    const struct emitter *emitter = &drawing->effect->emitter;
    const struct w3d_ribbon *style = &emitter->definition->ribbon;
    uint64_t age = scene->time - drawing->effect->start_time;
    uint32_t tick = style->frozen_noise ? 0 : (uint32_t)(scene->time / scene->tick_ms);
    struct ribbon ribbon = {
        .drawing = drawing,
        .style = style,
        .half_width = emitter->definition->size.keys.items[0].value.x * emitter->scale / 2,
        .uv_offset = {scrolled(style->uv_per_second.x, age), scrolled(style->uv_per_second.y, age)},
        .subdivisions = style->subdivisions,
        .noise = random_seeded(~emitter->seed, tick)};
    /* Subdivision is no way round the limit on particles. */
    while (ribbon.subdivisions > 0 &&
           (uint64_t)scene->particle_count << ribbon.subdivisions > scene->host->limits.particles)
        ribbon.subdivisions--;

    struct point end = {0};
    struct particle_walk walk = particles_begin(emitter, scene->time, scene->tick_ms);
    for (struct particle particle; particles_next(&walk, &particle);) {
        if (particle.starts_ribbon)
            end_ribbon(&ribbon);
        extend(&ribbon, &end, particle.position, unpack_color(particle.color));
    }
    if (ribbon.point_count > 0 && emitter_feeds_ribbon(emitter, scene->time, scene->tick_ms))
        extend(&ribbon, &end, transform_origin(&drawing->place.world), end.color);
    end_ribbon(&ribbon);
}
