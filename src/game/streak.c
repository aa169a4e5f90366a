#include "game/streak.h"

#define GENTLE_BEND 0.9F   /* the cosine of 26 degrees */
#define LONGEST_MITRE 4.0F /* in half widths */

/* The plane through the eye and one edge of a piece, and how far it is from the piece's axis. */
struct edge {
    vec3 normal; /* outwards; zero if the piece is seen end on */
    float distance;
};

/* `side` is 1 for the left, and -1 for the right. */
static struct edge edge_of(const struct viewpoint *from, vec3 start, vec3 end, float half_width,
                           float side) {
    vec3 along = vec3_normalize(vec3_sub(end, start));
    vec3 toward = viewpoint_toward(from, end);
    toward = vec3_add_scaled(toward, along, -vec3_dot(toward, along));
    vec3 aside = vec3_scale(vec3_normalize(vec3_cross(toward, along)), side);
    float lean =
        from->lens.orthographic ? 0 : half_width / max_float(vec3_dot(toward, toward), 1e-6F);
    vec3 normal = vec3_normalize(vec3_add_scaled(aside, toward, lean));
    return (struct edge){normal, half_width * vec3_dot(normal, aside)};
}

static struct edge edge_to(const struct viewpoint *from, const struct game_particle *newer,
                           float side) {
    return edge_of(from, newer[-1].position, newer->position, newer->size, side);
}

void streak_submit_piece(struct draw_list *list, const struct viewpoint *from,
                         const struct flat_material *material, const struct ribbon_point ends[2]) {
    struct flat_point corners[2][2];
    for (int u = 0; u < 2; u++) {
        struct edge edge =
            edge_of(from, ends[0].position, ends[1].position, ends[1].half_width, u ? -1.0F : 1.0F);
        for (int i = 0; i < 2; i++)
            corners[i][u] =
                flat_corner(vec3_add_scaled(ends[i].position, edge.normal, edge.distance),
                            (vec2){(float)u, ends[i].v}, ends[i].color);
    }
    struct flat_point *to = list_add_flat(list, from, material, 2);
    if (to)
        flat_quad(
            to, (struct flat_point[]){corners[0][1], corners[1][1], corners[1][0], corners[0][0]});
}

/* From a joint to where two edges meet. */
static vec3 joint_offset(struct edge a, struct edge b) {
    float cosine = vec3_dot(a.normal, b.normal);
    if (cosine < -GENTLE_BEND) /* it doubles back, and they would meet far away */
        return vec3_scale(a.normal, a.distance);
    if (cosine > GENTLE_BEND)
        return vec3_scale(vec3_add(a.normal, b.normal),
                          (a.distance + b.distance) / (2 + 2 * cosine));
    float sine_squared = 1 - cosine * cosine;
    vec3 offset =
        vec3_add_scaled(vec3_scale(a.normal, (a.distance - cosine * b.distance) / sine_squared),
                        b.normal, (b.distance - cosine * a.distance) / sine_squared);
    float longest = LONGEST_MITRE * max_float(fabsf(a.distance), fabsf(b.distance));
    float length = vec3_length(offset);
    return length > longest ? vec3_scale(offset, longest / length) : offset;
}

void streak_submit(struct draw_list *list, const struct viewpoint *from,
                   const struct flat_material *material, const struct game_particle *particles,
                   uint32_t count) {
    struct flat_point *to = list_add_flat(list, from, material, 2 * (count - 1));
    struct edge edges[2] = {edge_to(from, &particles[1], 1), edge_to(from, &particles[1], -1)};
    struct flat_point older[2] = {0};
    for (uint32_t i = 0; to && i < count; i++) {
        const struct game_particle *particle = &particles[i];
        bool is_inner = i > 0 && i + 1 < count;
        float v = is_inner ? (float)(particle[1].number & 1) : 0;
        struct flat_point newer[2];
        for (int u = 0; u < 2; u++) {
            struct edge next = is_inner ? edge_to(from, particle + 1, u ? -1.0F : 1.0F) : edges[u];
            newer[u] =
                flat_corner(vec3_add(particle->position, joint_offset(edges[u], next)),
                            (vec2){(float)u, v}, pack_color(particle->color, particle->alpha));
            edges[u] = next;
        }
        if (i > 0)
            to = flat_quad(to, (struct flat_point[]){older[1], newer[1], newer[0], older[0]});
        older[0] = newer[0];
        older[1] = newer[1];
    }
}
