/* Tracers: plain boxes that fly toward a target, and fade on the way. */
#include "game/game.h"

enum { LONGEST_TRACER = 900 }; /* ticks */

w3dr_result tracer_start(w3dr_scene *scene, const struct fx_tracer *rules, vec3 start,
                         const w3dr_fx_desc *desc) {
    struct fx *fx = &game_of(scene)->fx;
    float speed = per_tick(rules->speed != 0 ? rules->speed : desc->speed);
    if (!desc->has_target || !(speed > 0) ||
        random_between(&fx->random, 0, 1) >= rules->probability)
        return W3DR_OK;
    float distance = vec3_distance(start, desc->target) - rules->length;
    float ticks = ceilf(rules->decay_at * (distance >= 0 ? distance / speed : 1));
    struct tracer tracer = {.place = transform_facing(start, vec3_sub(desc->target, start)),
                            .color = vec3_of_vec4(rules->color),
                            .length = rules->length,
                            .width = rules->width,
                            .speed = speed,
                            .ticks = (uint32_t)clamp(ticks, 0, LONGEST_TRACER)};
    TRY(CHECK_LIMIT(scene->host, NOWHERE, "tracers", fx->tracers.count, particles));
    return array_push(scene->host, &fx->tracers, tracer) ? W3DR_OK : W3DR_ERROR_MEMORY;
}

void tracers_tick(struct fx *fx) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < fx->tracers.count; i++)
        if (++fx->tracers.items[i].age < fx->tracers.items[i].ticks)
            fx->tracers.items[kept++] = fx->tracers.items[i];
    fx->tracers.count = kept;
}

static struct bar bar_of(const struct tracer *tracer) {
    vec3 tail = transform_point(&tracer->place, (vec3){(float)tracer->age * tracer->speed, 0, 0});
    return (struct bar){moved_to(tracer->place, tail), tracer->length, tracer->width};
}

/* The bits of `corner` say whether it is at the front, on the left and on top. */
static vec3 corner_of(const struct bar *bar, uint32_t corner) {
    vec3 local = {corner & 1 ? bar->length : 0, bar->width * (corner & 2 ? 0.5F : -0.5F),
                  bar->width * (corner & 4 ? 0.5F : -0.5F)};
    return transform_point(&bar->place, local);
}

void bar_submit(struct draw_list *list, const struct bar *bar, w3dr_blend blend, uint32_t color) {
    static const uint8_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                        {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    struct flat_material material = flat_material_of(&(w3dr_shading){blend}, NULL);
    struct flat_point *to = list_add_flat(list, NULL, &material, 2 * COUNT_OF(faces));
    for (uint32_t face = 0; to && face < COUNT_OF(faces); face++) {
        struct flat_point corners[4];
        for (int c = 0; c < 4; c++)
            corners[c] = flat_corner(corner_of(bar, faces[face][c]), (vec2){0, 0}, color);
        to = flat_quad(to, corners);
    }
}

box tracers_bounds(const struct fx *fx) {
    box all = BOX_EMPTY;
    for (uint32_t i = 0; i < fx->tracers.count; i++) {
        struct bar bar = bar_of(&fx->tracers.items[i]);
        for (uint32_t corner = 0; corner < 8; corner++)
            all = box_with_point(all, corner_of(&bar, corner));
    }
    return all;
}

void tracers_submit(const struct fx *fx, struct draw_list *list) {
    for (uint32_t i = 0; i < fx->tracers.count; i++) {
        const struct tracer *tracer = &fx->tracers.items[i];
        struct bar bar = bar_of(tracer);
        if (tracer->age > 0)
            bar_submit(
                list, &bar, W3DR_BLEND_ALPHA,
                pack_color(tracer->color, 1 - (float)tracer->age / (float)(tracer->ticks - 1)));
    }
}
