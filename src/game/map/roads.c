/* Drapes the pieces of road over the ground. A piece is cut into level sections, each as high as
 * the highest ground beneath it, so a road never dips into a slope and may float beside one. */
#include "base/diagnostic.h"
#include "game/map/ground.h"
#include "game/map/map.h"
#include "game/map/road_network.h"

#include <stdlib.h>

#define CLEARANCE 0.078125F
#define THINNING_TOLERANCE 0.6875F
enum { MOST_PROBES = 100 };

struct outline {
    vec2 corners[4]; /* counter-clockwise from the right of its start */
    float length, half_width;
};

vec2 road_piece_anchor(enum road_piece_kind kind) {
    static const vec2 texels[] = {
        [ROAD_STRAIGHT] = {0, 85}, [ROAD_BROAD_CURVE] = {4, 255}, [ROAD_TIGHT_CURVE] = {4, 425},
        [ROAD_TEE] = {425, 255},   [ROAD_CROSS] = {425, 425},     [ROAD_Y] = {255, 226},
        [ROAD_CAP] = {106, 425},   [ROAD_SKEWED_TEE] = {202, 364}};
    return vec2_scale(texels[kind], 1.0F / 512);
}

static struct outline rectangle(vec2 low, vec2 high, float length, float half_width) {
    return (struct outline){{low, {high.x, low.y}, high, {low.x, high.y}}, length, half_width};
}

/* Along the piece's own axes. */
static struct outline local_outline(const struct road_piece *piece) {
    float s = piece->type->width;
    float h = piece->type->half_drawn;
    float c = piece->cap_width;
    vec2 square = {0.515F * s, 0.515F * s};
    switch (piece->kind) {
    case ROAD_BROAD_CURVE:
        return (struct outline){
            {{-0.02F * s, -1.2F * h}, {1.1F * s, -0.6F * h}, {0.6F * s, 1.4F * h}, {-0.02F * s, h}},
            s,
            h};
    case ROAD_TIGHT_CURVE:
        return (struct outline){
            {{-0.02F * s, -1.1F * h}, {0.6F * s, -0.8F * h}, {0.1F * s, 1.2F * h}, {-0.02F * s, h}},
            s,
            h};
    case ROAD_TEE:
        return rectangle((vec2){-h, -square.y}, square, h + square.x, square.y);
    case ROAD_CROSS:
        return rectangle(vec2_scale(square, -1), square, 2 * square.x, square.y);
    case ROAD_Y:
        return rectangle((vec2){-0.795F * s, -0.79F * s}, (vec2){0.795F * s, 0.29F * s}, 1.59F * s,
                         s);
    case ROAD_SKEWED_TEE:
        return rectangle((vec2){-h, -1.08F * s}, (vec2){1.2F * s, 0.27F * s}, s, 1.35F * s);
    default:
        return rectangle((vec2){-0.24375F * s, -0.53125F * c}, (vec2){0.13125F * s, 0.53125F * c},
                         0.375F * s, 1.0625F * c);
    }
}

static struct outline outline_of(const struct road_piece *piece) {
    if (piece->kind == ROAD_STRAIGHT) {
        const struct road_end *ends = piece->segment->ends;
        return (struct outline){
            {ends[0].edges[1], ends[1].edges[1], ends[1].edges[0], ends[0].edges[0]},
            vec2_length(vec2_sub(ends[1].center, ends[0].center)),
            piece->type->half_drawn};
    }
    struct outline local = local_outline(piece);
    struct outline world = local;
    bool mirrored = vec2_cross(piece->along, piece->across) < 0;
    for (int i = 0; i < 4; i++) {
        vec2 corner = local.corners[mirrored ? 3 - i : i];
        world.corners[i] = vec2_add(piece->origin, vec2_add(vec2_scale(piece->along, corner.x),
                                                            vec2_scale(piece->across, corner.y)));
    }
    return world;
}

static vec2 between(vec2 from, vec2 to, uint32_t index, uint32_t count) {
    return vec2_add(from, vec2_scale(vec2_sub(to, from), (float)index / (float)(count - 1)));
}

struct section {
    vec2 left, right;
    float z;
};

static struct section cut_section(const struct map_file *file, const struct outline *outline,
                                  uint32_t index, uint32_t count, uint32_t probes) {
    struct section section = {between(outline->corners[3], outline->corners[2], index, count),
                              between(outline->corners[0], outline->corners[1], index, count)};
    for (uint32_t i = 0; i < probes; i++) {
        vec2 probe = between(section.right, section.left, i, probes);
        section.z = max_float(section.z, ground_highest_corner(file, probe.x, probe.y) + CLEARANCE);
    }
    return section;
}

static struct ground_vertex road_vertex(const struct scene_map *map, const struct road_piece *piece,
                                        vec2 place, float z) {
    float width = piece->type->width;
    vec2 offset = vec2_scale(vec2_sub(place, piece->origin), 1 / ROAD_WIDTHS_IN_TEXTURE);
    vec2 uv = road_piece_anchor(piece->kind);
    uv.x += vec2_dot(offset, piece->along) / width;
    uv.y -= vec2_dot(offset, piece->across) / (piece->kind == ROAD_CAP ? piece->cap_width : width);

    const struct map_file *file = &map->file;
    uint32_t sample = grid_sample(file, grid_line(file, truncf(place.x / MAP_CELL_SIZE + 0.5F)),
                                  grid_line(file, truncf(place.y / MAP_CELL_SIZE + 0.5F)));
    vec3 normal =
        vec3_normalize(grid_normal(file, (int)(sample % file->width), (int)(sample / file->width)));
    return (struct ground_vertex){{place.x, place.y, z}, uv, normal, 1};
}

static bool add_section(struct scene_map *map, const struct road_piece *piece,
                        struct section section, bool is_first) {
    return ground_mesh_add_rung(&map->assets->host, &map->ground.roads,
                                road_vertex(map, piece, section.left, section.z),
                                road_vertex(map, piece, section.right, section.z), is_first);
}

static w3dr_result drape(struct road_network *network, const struct road_piece *piece) {
    struct scene_map *map = network->map;
    const struct host *host = &map->assets->host;
    struct outline outline = outline_of(piece);
    uint32_t count = (uint32_t)clamp(outline.length / MAP_CELL_SIZE + 1, 2, MAP_FARTHEST);
    uint32_t probes = (uint32_t)clamp(2 * outline.half_width / MAP_CELL_SIZE + 1, 2, MOST_PROBES);
    TRY(road_network_spend(network, (uint64_t)count * probes * 4));
    TRY(CHECK_LIMIT(host, IN_FILE(map->ground.name), "vertices of roads",
                    map->ground.roads.vertices.count, elements));

    struct section kept = cut_section(&map->file, &outline, 0, count, probes);
    struct section section = cut_section(&map->file, &outline, 1, count, probes);
    if (!ground_mesh_begin_part(host, &map->ground.roads, piece->type->surface) ||
        !add_section(map, piece, kept, true))
        return W3DR_ERROR_MEMORY;
    /* A section is left out if the road would pass just above it anyway. Light is interpolated
     * between those that stay, so this follows the game, which weights the wrong neighbour. */
    float since_kept = 1;
    for (uint32_t i = 2; i < count; i++) {
        struct section next = cut_section(&map->file, &outline, i, count, probes);
        float gap = (since_kept * kept.z + next.z) / (since_kept + 1) - section.z;
        if (gap < 0 || gap >= THINNING_TOLERANCE) {
            if (!add_section(map, piece, section, false))
                return W3DR_ERROR_MEMORY;
            kept = section;
            since_kept = 0;
        }
        since_kept++;
        section = next;
    }
    return add_section(map, piece, section, false) ? W3DR_OK : W3DR_ERROR_MEMORY;
}

static int compare_pieces(const void *first, const void *second) {
    const struct road_piece *a = first;
    const struct road_piece *b = second;
    if (a->type->level != b->type->level)
        return a->type->level < b->type->level ? -1 : 1;
    if (a->type->order != b->type->order)
        return a->type->order > b->type->order ? -1 : 1;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    return (a->sequence > b->sequence) - (a->sequence < b->sequence);
}

static w3dr_result lay_and_drape(struct road_network *network,
                                 const struct game_definitions *definitions) {
    TRY(road_network_link(network, definitions));
    TRY(road_network_lay_pieces(network));
    if (network->pieces.count > 0)
        qsort(network->pieces.items, network->pieces.count, sizeof(struct road_piece),
              compare_pieces);
    for (uint32_t i = 0; i < network->pieces.count; i++)
        TRY(drape(network, &network->pieces.items[i]));
    return W3DR_OK;
}

w3dr_result roads_build(struct scene_map *map, const struct game_definitions *definitions) {
    const struct host *host = &map->assets->host;
    struct road_network network = {.map = map, .arena = {.host = host}};
    w3dr_result result = lay_and_drape(&network, definitions);
    array_free(host, &network.pieces);
    arena_free(&network.arena);
    return result;
}
