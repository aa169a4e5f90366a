/* A map stores roads as loose segments. They become triangles in three steps: road_network.c links
 * them, road_joints.c makes room where they meet and lays a piece there, and roads.c drapes the
 * pieces over the ground. The game's results depend on the order in which it meets the segments,
 * so that order is kept. All of this is in plan, and lasts only while a map loads. */
#ifndef GAME_MAP_ROAD_NETWORK_H
#define GAME_MAP_ROAD_NETWORK_H

#include "base/arena.h"
#include "base/table.h"
#include "formats/game_ini.h"
#include "resources/ground_mesh.h"

struct scene_map;

/* In widths of the road. */
#define ROAD_WIDTHS_IN_TEXTURE 4.0F
#define ROAD_BROAD_RADIUS 1.5F
#define ROAD_TIGHT_RADIUS 0.5F

struct road_type {
    struct ground_surface surface;
    float width;      /* a quarter of its texture */
    float half_drawn; /* from the middle to an edge */
    uint32_t order;   /* of definition; later ones lie beneath */
    uint32_t level;   /* higher ones lie on top */
    struct road_type *next;
};

enum { ROAD_MAX_ARMS = 4 };

/* Where ends of one type meet. */
struct road_node {
    vec2 place;
    uint32_t degree;
    struct road_segment *arms[ROAD_MAX_ARMS]; /* the first few */
    bool joined;
};

struct road_end {
    struct road_node *node;
    vec2 center;
    vec2 edges[2]; /* left and right, looking from the segment's start to its finish */
    bool angled, capped;
    bool at_junction;
};

struct road_segment {
    struct road_type *type;
    struct road_end ends[2]; /* start and finish */
    bool tight;
    struct road_segment *previous, *next;
    uint32_t rank; /* never falls along the list; once all are linked, it rises at every step */
};

/* In the order of drawing. */
enum road_piece_kind {
    ROAD_STRAIGHT,
    ROAD_BROAD_CURVE,
    ROAD_TIGHT_CURVE,
    ROAD_TEE,
    ROAD_CROSS,
    ROAD_Y,
    ROAD_SKEWED_TEE,
    ROAD_CAP
};

/* A quadrilateral that shows one part of a road's texture. */
struct road_piece {
    enum road_piece_kind kind;
    const struct road_type *type;
    vec2 origin, along, across;         /* the place of its anchor, and its unit axes */
    const struct road_segment *segment; /* of a straight */
    float cap_width;                    /* of a cap */
    uint32_t sequence;
};

struct road_network {
    struct scene_map *map;
    struct arena arena;
    struct road_type *types;
    struct road_segment *first, *last;
    ARRAY(struct road_piece) pieces;
    uint64_t steps; /* see road_network_spend */
};

w3dr_result road_network_link(struct road_network *network,
                              const struct game_definitions *definitions);
w3dr_result road_network_lay_pieces(struct road_network *network);

/* Counts work that can grow faster than the file, and refuses a map that would take minutes. */
w3dr_result road_network_spend(struct road_network *network, uint64_t steps);

/* Where a piece's origin lies in the texture. */
vec2 road_piece_anchor(enum road_piece_kind kind);

static inline struct road_end *road_end_at(struct road_segment *segment,
                                           const struct road_node *node) {
    return &segment->ends[segment->ends[1].node == node];
}

static inline struct road_end *road_end_far_from(struct road_segment *segment,
                                                 const struct road_node *node) {
    return &segment->ends[segment->ends[1].node != node];
}

static inline vec2 road_direction(const struct road_segment *segment) {
    return vec2_normalize(vec2_sub(segment->ends[1].center, segment->ends[0].center));
}

#endif
