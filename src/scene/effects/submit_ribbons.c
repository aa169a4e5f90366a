/* A ribbon runs through an emitter's particles, oldest first, and on to the emitter while it fires.
 */
#include "base/random.h"
#include "draw/ribbon.h"
#include "scene/effects/submit.h"

struct point {
    vec3 position;
    vec4 color;
    float number; /* of the particle along the ribbon; a fraction between two */
};

struct trail {
    const struct effect_drawing *drawing;
    const struct w3d_ribbon *style;
    float half_width, v_offset;
    uint32_t subdivisions;
    struct random noise;
    struct ribbon ribbon;
};

static void add_point(struct trail *trail, struct point point) {
    float along =
        trail->style->mapping == W3D_RIBBON_ACROSS ? 0 : point.number * trail->style->tiling;
    ribbon_add(&trail->ribbon,
               (struct ribbon_point){point.position, trail->half_width, trail->v_offset + along,
                                     pack_color(vec3_of_vec4(point.color), point.color.w)});
}

/* Adds the points after `from`, up to `to`. Midpoints are shaken, half as much at each level. */
static void add_segment(struct trail *trail, struct point from, struct point to, uint32_t levels,
                        float noise) {
    if (levels == 0) {
        add_point(trail, to);
        return;
    }
    const struct viewpoint *view = trail->drawing->from;
    struct point middle = {
        vec3_lerp(from.position, to.position, 0.5F),
        vec4_of(vec3_lerp(vec3_of_vec4(from.color), vec3_of_vec4(to.color), 0.5F),
                (from.color.w + to.color.w) / 2),
        (from.number + to.number) / 2};
    const vec3 axes[3] = {view->right, view->up, view->forward};
    for (int i = 0; i < 3; i++)
        middle.position =
            vec3_add_scaled(middle.position, axes[i], noise * random_between(&trail->noise, -1, 1));
    add_segment(trail, from, middle, levels - 1, noise / 2);
    add_segment(trail, middle, to, levels - 1, noise / 2);
}

static void extend(struct trail *trail, struct point *end, vec3 position, vec4 color) {
    struct point point = {position, color, trail->ribbon.point_count ? end->number + 1 : 0};
    add_segment(trail, *end, point, trail->ribbon.point_count ? trail->subdivisions : 0,
                trail->style->noise * trail->drawing->effect->emitter.scale);
    *end = point;
}

static float scrolled(float per_second, uint64_t milliseconds) {
    return (float)fmod(as_written(per_second) * ((double)milliseconds / 1000), 1);
}

void submit_ribbons(const struct effect_drawing *drawing) {
    const w3dr_scene *scene = drawing->scene;
    const struct emitter *emitter = &drawing->effect->emitter;
    const struct w3d_ribbon *style = &emitter->definition->ribbon;
    uint64_t age = scene->time - drawing->effect->start_time;
    uint32_t tick = style->frozen_noise ? 0 : (uint32_t)(scene->time / scene->tick_ms);
    float u = scrolled(style->uv_per_second.x, age);
    struct trail trail = {.drawing = drawing,
                          .style = style,
                          .half_width =
                              emitter->definition->size.keys.items[0].value.x * emitter->scale / 2,
                          .v_offset = scrolled(style->uv_per_second.y, age),
                          .subdivisions = style->subdivisions,
                          .noise = random_seeded(~emitter->seed, tick),
                          .ribbon = {drawing->list, drawing->from, &drawing->material, u,
                                     style->mapping == W3D_RIBBON_ALONG ? u : u + 1}};
    /* Subdivision is no way round the limit on particles. */
    while (trail.subdivisions > 0 &&
           (uint64_t)scene->particle_count << trail.subdivisions > scene->host->limits.particles)
        trail.subdivisions--;

    struct point end = {0};
    struct particle_walk walk = particles_begin(emitter, scene->time, scene->tick_ms);
    for (struct particle particle; particles_next(&walk, &particle);) {
        if (particle.starts_ribbon)
            ribbon_end(&trail.ribbon);
        extend(&trail, &end, particle.position, unpack_color(particle.color));
    }
    if (trail.ribbon.point_count > 0 && emitter_feeds_ribbon(emitter, scene->time, scene->tick_ms))
        extend(&trail, &end, transform_origin(&drawing->place.world), end.color);
    ribbon_end(&trail.ribbon);
}
