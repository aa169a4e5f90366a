/* Junctions, corners and caps. Each pulls the ends of its segments back to where its piece of the
 * texture begins, so the distances here follow from how the game's road textures are painted. */
#include "game/map/road_network.h"

#define CURVE_STEP radians(30) /* what one piece shows */
#define LEAST_CURVE radians(27)

/* A segment as seen from a node. */
struct arm {
    struct road_segment *segment;
    struct road_end *end;
    vec2 direction; /* away from the node */
    float length;
};

struct joint {
    struct road_network *network;
    const struct road_type *type;
    vec2 place;
    struct arm arms[ROAD_MAX_ARMS]; /* in the order of the list */
};

static vec2 step(vec2 from, vec2 direction, float distance) {
    return vec2_add(from, vec2_scale(direction, distance));
}

/* `v` or its opposite. */
static vec2 facing(vec2 v, vec2 toward) {
    return vec2_dot(v, toward) < 0 ? vec2_scale(v, -1) : v;
}

static bool add_piece(struct road_network *network, struct road_piece piece) {
    piece.sequence = network->pieces.count;
    return array_push(network->arena.host, &network->pieces, piece);
}

static bool lay(const struct joint *joint, enum road_piece_kind kind, vec2 origin, vec2 along) {
    return add_piece(joint->network,
                     (struct road_piece){kind, joint->type, origin, along, vec2_left(along)});
}

static struct joint joint_at(struct road_network *network, const struct road_node *node) {
    struct joint joint = {network, node->arms[0]->type, node->place};
    for (uint32_t i = 0; i < node->degree; i++) {
        struct road_segment *segment = node->arms[i];
        uint32_t earlier = 0;
        for (uint32_t other = 0; other < node->degree; other++)
            earlier += node->arms[other]->rank < segment->rank;
        vec2 span = vec2_sub(road_end_far_from(segment, node)->center, node->place);
        joint.arms[earlier] = (struct arm){segment, road_end_at(segment, node),
                                           vec2_normalize(span), vec2_length(span)};
    }
    return joint;
}

/* Moves an arm's end so many road widths from the joint, and cuts it square to that direction. */
static void pull_back(const struct joint *joint, const struct arm *arm, vec2 direction,
                      float widths) {
    vec2 left = vec2_left(facing(direction, road_direction(arm->segment)));
    arm->end->center = step(joint->place, direction, widths * joint->type->width);
    arm->end->edges[0] = step(arm->end->center, left, joint->type->half_drawn);
    arm->end->edges[1] = step(arm->end->center, left, -joint->type->half_drawn);
}

/* Junctions */

/* The two arms that are most nearly opposite, and the direction from the first to the second. */
static vec2 find_through_road(const struct joint *joint, uint32_t degree, uint32_t pair[2]) {
    float least = FLT_MAX;
    pair[0] = 0;
    pair[1] = 1;
    for (uint32_t a = 0; a < degree; a++)
        for (uint32_t b = a + 1; b < degree; b++) {
            float dot = vec2_dot(joint->arms[a].direction, joint->arms[b].direction);
            if (dot < least) {
                least = dot;
                pair[0] = a;
                pair[1] = b;
            }
        }
    return vec2_normalize(vec2_sub(joint->arms[pair[1]].direction, joint->arms[pair[0]].direction));
}

/* The arm from which the other two branch most nearly at 135 degrees; -1 if this is no Y. */
static int find_stem(const struct joint *joint) {
    int best = -1;
    float least = FLT_MAX;
    for (int i = 0; i < 3; i++) {
        vec2 stem = joint->arms[i].direction;
        vec2 a = joint->arms[(i + 1) % 3].direction;
        vec2 b = joint->arms[(i + 2) % 3].direction;
        if (vec2_dot(a, b) < -0.866F)
            return -1;
        float error = fabsf(vec2_dot(stem, a) + 0.707F) + fabsf(vec2_dot(stem, b) + 0.707F);
        if (vec2_cross(stem, a) * vec2_cross(stem, b) < 0 && vec2_dot(stem, a) < 0 &&
            vec2_dot(stem, b) < 0 && error < least) {
            least = error;
            best = i;
        }
    }
    return best;
}

static bool join_as_y(const struct joint *joint, int stem_index) {
    const struct arm *stem = &joint->arms[stem_index];
    vec2 shift = vec2_scale(stem->direction, 0.275F * joint->type->width);
    stem->end->center = vec2_add(stem->end->center, shift);
    for (int i = 0; i < 2; i++) {
        stem->end->edges[i] = vec2_add(stem->end->edges[i], shift);
        const struct arm *branch = &joint->arms[(stem_index + 1 + i) % 3];
        float turn = radians(vec2_cross(stem->direction, branch->direction) > 0 ? 135 : -135);
        pull_back(joint, branch, vec2_rotate(stem->direction, turn), 0.55F);
    }
    return lay(joint, ROAD_Y, joint->place, vec2_scale(vec2_left(stem->direction), -1));
}

static bool join_as_tee(const struct joint *joint) {
    uint32_t pair[2];
    vec2 through = find_through_road(joint, 3, pair);
    const struct arm *branch = &joint->arms[3 - pair[0] - pair[1]];
    vec2 aside = facing(vec2_left(through), branch->direction);
    float lean = vec2_dot(through, branch->direction);
    if (fabsf(lean) <= 0.5F) {
        pull_back(joint, &joint->arms[pair[0]], through, -0.5F);
        pull_back(joint, &joint->arms[pair[1]], through, 0.5F);
        pull_back(joint, branch, aside, 0.5F);
        return lay(joint, ROAD_TEE, joint->place, aside);
    }
    vec2 ahead = facing(through, branch->direction);
    pull_back(joint, &joint->arms[pair[lean > 0]], ahead, 1.025F);
    pull_back(joint, &joint->arms[pair[lean < 0]], ahead, -0.23F);
    pull_back(joint, branch, vec2_normalize(vec2_add(aside, ahead)), 1.05F);
    return add_piece(joint->network, (struct road_piece){ROAD_SKEWED_TEE, joint->type, joint->place,
                                                         aside, vec2_scale(ahead, -1)});
}

static bool join_as_cross(const struct joint *joint) {
    uint32_t pair[2];
    vec2 through = find_through_road(joint, 4, pair);
    uint32_t third = pair[0] > 0 ? 0 : pair[1] == 2 ? 1 : 2;
    vec2 aside = facing(vec2_left(through), joint->arms[third].direction);
    pull_back(joint, &joint->arms[pair[0]], through, -0.5F);
    pull_back(joint, &joint->arms[pair[1]], through, 0.5F);
    pull_back(joint, &joint->arms[third], aside, 0.5F);
    pull_back(joint, &joint->arms[6 - pair[0] - pair[1] - third], aside, -0.5F);
    return lay(joint, ROAD_CROSS, joint->place, facing(through, (vec2){1, 0}));
}

static bool join_junction(const struct joint *joint, uint32_t degree) {
    for (uint32_t i = 0; i < degree; i++)
        joint->arms[i].end->at_junction = true;
    if (degree == 4)
        return join_as_cross(joint);
    int stem = find_stem(joint);
    return stem >= 0 ? join_as_y(joint, stem) : join_as_tee(joint);
}

/* Corners */

/* Where one side of a segment, extended, meets a line. False if they are all but parallel. */
static bool side_meets(const struct road_segment *segment, int side, vec2 point, vec2 direction,
                       vec2 *crossing) {
    vec2 from = segment->ends[0].edges[side];
    vec2 along = vec2_normalize(vec2_sub(segment->ends[1].edges[side], from));
    float sine = vec2_cross(along, direction);
    if (fabsf(sine) < 0.002F)
        return false;
    *crossing = step(from, along, vec2_cross(vec2_sub(point, from), direction) / sine);
    return true;
}

static void mitre(const struct joint *joint) {
    const struct road_end *ends = joint->arms[1].segment->ends;
    for (int side = 0; side < 2; side++) {
        vec2 along = vec2_normalize(vec2_sub(ends[1].edges[side], ends[0].edges[side]));
        vec2 crossing;
        if (side_meets(joint->arms[0].segment, side, ends[0].edges[side], along, &crossing))
            joint->arms[0].end->edges[side] = joint->arms[1].end->edges[side] = crossing;
    }
}

static bool join_corner(const struct joint *joint) {
    const struct arm *arms = joint->arms;
    const struct arm *leaving = &arms[arms[1].end == &arms[1].segment->ends[0]];
    float width = joint->type->width;
    float radius = leaving->segment->tight ? ROAD_TIGHT_RADIUS : ROAD_BROAD_RADIUS;
    float turn = acosf(clamp(-vec2_dot(arms[0].direction, arms[1].direction), -1, 1));
    float tangent = radius * fabsf(tanf(turn / 2));
    if (turn < LEAST_CURVE || leaving->end->angled ||
        min_float(arms[0].length, arms[1].length) - tangent * width < 0.5F) {
        mitre(joint);
        return true;
    }

    /* From `in` to `out` is a right turn; each piece reaches from its origin back toward `in`. */
    bool reversed = vec2_cross(arms[0].direction, arms[1].direction) < 0;
    const struct arm *in = &arms[reversed];
    const struct arm *out = &arms[!reversed];
    pull_back(joint, in, in->direction, tangent);
    pull_back(joint, out, out->direction, tangent);
    vec2 center = step(in->end->center, vec2_left(in->direction), radius * width);
    enum road_piece_kind kind = leaving->segment->tight ? ROAD_TIGHT_CURVE : ROAD_BROAD_CURVE;
    int pieces = (int)ceilf(turn / CURVE_STEP);
    for (int i = 1; i <= MAX(1, pieces - 1); i++) {
        vec2 along = vec2_rotate(in->direction, -CURVE_STEP * (float)i);
        if (!lay(joint, kind, step(center, vec2_left(along), -radius * width), along))
            return false;
    }
    return pieces <= 1 || lay(joint, kind, out->end->center, vec2_scale(out->direction, -1));
}

static bool join_nodes(struct road_network *network, uint32_t least_degree, uint32_t most_degree) {
    for (struct road_segment *segment = network->first; segment; segment = segment->next)
        for (int i = 0; i < 2; i++) {
            struct road_node *node = segment->ends[i].node;
            if (node->joined || node->degree < least_degree || node->degree > most_degree)
                continue;
            node->joined = true;
            struct joint joint = joint_at(network, node);
            if (!(node->degree == 2 ? join_corner(&joint) : join_junction(&joint, node->degree)))
                return false;
        }
    return true;
}

/* Caps */

static bool lies_on(const struct road_segment *segment, vec2 point) {
    vec2 from = segment->ends[0].center;
    vec2 to = segment->ends[1].center;
    float width = segment->type->width;
    if (fabsf(2 * point.x - from.x - to.x) > fabsf(to.x - from.x) + width ||
        fabsf(2 * point.y - from.y - to.y) > fabsf(to.y - from.y) + width)
        return false;
    vec2 along = road_direction(segment);
    float nearest =
        clamp(vec2_dot(vec2_sub(point, from), along), 0, vec2_length(vec2_sub(to, from)));
    return vec2_length(vec2_sub(point, step(from, along, nearest))) < 0.55F * width;
}

static void stack_on(struct road_network *network, struct road_type *upper,
                     const struct road_type *lower) {
    if (upper->level > lower->level)
        return;
    for (struct road_type *type = network->types; type; type = type->next)
        type->level += type->level > lower->level;
    upper->level = lower->level + 1;
}

static bool wants_cap(const struct road_end *end) {
    return end->capped && (end->node->degree == 1 || end->at_junction);
}

/* An end that lies on another type of road is cut along that road, and fades out over it. */
static w3dr_result cap(struct road_network *network, struct road_segment *segment) {
    bool at_finish = wants_cap(&segment->ends[1]);
    struct road_end *end = &segment->ends[at_finish];
    if (!wants_cap(end))
        return W3DR_OK;
    TRY(road_network_spend(network, network->last->rank));
    vec2 inward = vec2_scale(road_direction(segment), at_finish ? -1 : 1);
    const struct road_segment *other = network->first;
    while (other && (other->type == segment->type || !lies_on(other, end->center)))
        other = other->next;
    if (other) {
        inward = facing(vec2_left(road_direction(other)), inward);
        stack_on(network, segment->type, other->type);
    }
    for (int side = 0; side < 2; side++)
        side_meets(segment, side, end->center, vec2_left(inward), &end->edges[side]);

    const struct road_type *type = segment->type;
    float cut = vec2_length(vec2_sub(end->edges[0], end->edges[1]));
    struct road_piece piece = {ROAD_CAP, type, end->center, inward, vec2_left(inward)};
    piece.cap_width = cut * type->width / (2 * type->half_drawn);
    return cut == 0 || add_piece(network, piece) ? W3DR_OK : W3DR_ERROR_MEMORY;
}

w3dr_result road_network_lay_pieces(struct road_network *network) {
    if (!join_nodes(network, 3, 4) || !join_nodes(network, 2, 2))
        return W3DR_ERROR_MEMORY;
    for (struct road_segment *segment = network->first; segment; segment = segment->next) {
        TRY(cap(network, segment));
        vec2 along = road_direction(segment);
        if (!add_piece(network,
                       (struct road_piece){ROAD_STRAIGHT, segment->type, segment->ends[0].center,
                                           along, vec2_left(along), segment}))
            return W3DR_ERROR_MEMORY;
    }
    return W3DR_OK;
}
