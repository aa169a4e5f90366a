/* Links segments into chains that run one way. A chain stands in the list from its finish back to
 * its start, and a segment that joins two chains pulls the later one over to the earlier. */
#include "game/map/road_network.h"

#include "base/diagnostic.h"
#include "game/map/map.h"
#include "game/map/stand_ins.h"

#include <stdio.h>

enum { STEPS_FOR_AN_ELEMENT = 128, KEY_SIZE = 128 };

/* Wider roads would be sampled too coarsely to lie on the ground anyway. */
#define WIDEST_ROAD 2000.0F

struct linker {
    struct road_network *network;
    const struct host *host;
    const struct game_definitions *definitions;
    struct table types;
    struct table places; /* nodes and segments, by their coordinates as text */
};

w3dr_result road_network_spend(struct road_network *network, uint64_t steps) {
    const struct host *host = network->arena.host;
    network->steps += steps;
    if (network->steps <= (uint64_t)host->limits.elements * STEPS_FOR_AN_ELEMENT)
        return W3DR_OK;
    return report(host, DIAGNOSTIC_OVER_LIMIT, IN_FILE(network->map->ground.name),
                  "its roads would take too long to lay; remove some, or raise the limit "
                  "'elements'");
}

static w3dr_result find_type(struct linker *linker, const char *name, struct road_type **found) {
    *found = table_find(&linker->types, name);
    if (*found)
        return W3DR_OK;
    struct road_network *network = linker->network;
    struct road_type *type = *found = ARENA_NEW(&network->arena, struct road_type, 1);
    if (!type || !table_set(linker->host, &linker->types, name, type))
        return W3DR_ERROR_MEMORY;

    struct road_guess guess = stand_in_road(name);
    struct game_road guessed = {UINT32_MAX - linker->types.count, "", guess.width, 0.9F};
    const struct game_road *road = game_road(linker->definitions, name);
    if (!road) {
        assets_note_missing(network->map->assets, "road types", name);
        road = &guessed;
    }
    type->width = clamp(road->width, 0, WIDEST_ROAD);
    type->half_drawn = type->width * clamp(road->width_in_texture, 0, ROAD_WIDTHS_IN_TEXTURE) / 2;
    type->order = road->order;
    type->next = network->types;
    network->types = type;
    TRY(surface_find(network->map->assets, &network->map->ground.resource.uses, road->texture,
                     STAND_IN_ROAD, &type->surface));
    type->surface.stand_in_tint = guess.color;
    if (type->surface.real && type->surface.real->max_levels == 0)
        type->surface.real->max_levels = 3;
    return W3DR_OK;
}

static bool remember(struct linker *linker, const char *key, void *value) {
    const char *kept = ARENA_STRING(&linker->network->arena, key);
    return kept && table_set(linker->host, &linker->places, kept, value);
}

static struct road_node *find_node(struct linker *linker, const struct road_type *type,
                                   vec2 place) {
    char key[KEY_SIZE];
    snprintf(key, sizeof key, "%a %a %p", place.x, place.y, (const void *)type);
    struct road_node *node = table_find(&linker->places, key);
    if (node)
        return node;
    node = ARENA_NEW(&linker->network->arena, struct road_node, 1);
    if (!node || !remember(linker, key, node))
        return NULL;
    node->place = place;
    return node;
}

/* The same for both directions. */
static void segment_key(vec2 a, vec2 b, char key[KEY_SIZE]) {
    bool in_order = a.x < b.x || (a.x == b.x && a.y < b.y);
    vec2 low = in_order ? a : b;
    vec2 high = in_order ? b : a;
    snprintf(key, KEY_SIZE, "%a %a %a %a", low.x, low.y, high.x, high.y);
}

static void insert_between(struct road_network *network, struct road_segment *segment,
                           struct road_segment *previous, struct road_segment *next) {
    segment->previous = previous;
    segment->next = next;
    *(previous ? &previous->next : &network->first) = segment;
    *(next ? &next->previous : &network->last) = segment;
}

/* Turns a segment to run as its neighbour at `node` does, and moves it beside that one. */
static void attach(struct road_network *network, struct road_segment *segment,
                   const struct road_node *node, struct road_segment *neighbor) {
    *(segment->previous ? &segment->previous->next : &network->first) = segment->next;
    *(segment->next ? &segment->next->previous : &network->last) = segment->previous;
    bool leaves = neighbor->ends[1].node == node;
    if (leaves != (segment->ends[0].node == node)) {
        struct road_end start = segment->ends[0];
        segment->ends[0] = segment->ends[1];
        segment->ends[1] = start;
    }
    segment->rank = neighbor->rank;
    insert_between(network, segment, leaves ? neighbor->previous : neighbor,
                   leaves ? neighbor : neighbor->next);
}

/* NULL unless exactly one other segment ends there. */
static struct road_segment *neighbor_at(const struct road_node *node,
                                        const struct road_segment *segment) {
    return node->degree == 2 ? node->arms[node->arms[0] == segment] : NULL;
}

static bool is_earlier(struct road_network *network, const struct road_segment *a,
                       const struct road_segment *b) {
    for (; a && a != b && a->rank == b->rank; a = a->next)
        network->steps++;
    return a && a->rank <= b->rank;
}

static w3dr_result join_chains(struct road_network *network, struct road_segment *segment) {
    struct road_segment *at_start = neighbor_at(segment->ends[0].node, segment);
    struct road_segment *at_finish = neighbor_at(segment->ends[1].node, segment);
    if (!at_start && !at_finish)
        return W3DR_OK;
    bool by_finish = !at_start || (at_finish && is_earlier(network, at_finish, at_start));
    struct road_segment *anchor = by_finish ? at_finish : at_start;
    const struct road_node *node = segment->ends[by_finish].node;
    struct road_segment *neighbor = anchor;
    while (segment && segment != anchor) {
        TRY(road_network_spend(network, 1));
        attach(network, segment, node, neighbor);
        node = road_end_far_from(segment, node)->node;
        neighbor = segment;
        segment = neighbor_at(node, segment);
    }
    return W3DR_OK;
}

/* `points` are the segment's two objects. */
static w3dr_result add_segment(struct linker *linker, const struct map_object *points,
                               uint32_t rank) {
    struct road_network *network = linker->network;
    /* Adding zero makes the two zeros one. */
    vec2 places[2] = {{points[0].position.x + 0.0F, points[0].position.y + 0.0F},
                      {points[1].position.x + 0.0F, points[1].position.y + 0.0F}};
    if (places[0].x == places[1].x && places[0].y == places[1].y)
        places[1].x += 0.25F;
    char key[KEY_SIZE];
    segment_key(places[0], places[1], key);
    struct road_type *type = NULL;
    TRY(find_type(linker, points[0].name, &type));
    if (table_find(&linker->places, key) || type->half_drawn < 0.01F)
        return W3DR_OK;

    struct road_segment *segment = ARENA_NEW(&network->arena, struct road_segment, 1);
    if (!segment || !remember(linker, key, segment))
        return W3DR_ERROR_MEMORY;
    *segment = (struct road_segment){
        .type = type, .tight = (points[0].flags & MAP_ROAD_TIGHT) != 0, .rank = rank};
    for (int i = 0; i < 2; i++) {
        struct road_node *node = find_node(linker, type, places[i]);
        if (!node)
            return W3DR_ERROR_MEMORY;
        if (node->degree < ROAD_MAX_ARMS)
            node->arms[node->degree] = segment;
        node->degree++;
        segment->ends[i] = (struct road_end){.node = node,
                                             .center = places[i],
                                             .angled = (points[i].flags & MAP_ROAD_ANGLED) != 0,
                                             .capped = (points[i].flags & MAP_ROAD_CAPPED) != 0};
    }
    insert_between(network, segment, network->last, NULL);
    return join_chains(network, segment);
}

w3dr_result road_network_link(struct road_network *network,
                              const struct game_definitions *definitions) {
    const struct map_file *file = &network->map->file;
    struct linker linker = {network, network->arena.host, definitions, {.case_sensitive = true}};
    w3dr_result result = W3DR_OK;
    for (uint32_t i = 0; i < file->object_count && result == W3DR_OK; i++)
        if (file->objects[i].kind == MAP_ROAD)
            result = add_segment(&linker, &file->objects[i], i);
    table_free(linker.host, &linker.types);
    table_free(linker.host, &linker.places);

    uint32_t rank = 0;
    for (struct road_segment *segment = network->first; segment; segment = segment->next) {
        segment->rank = rank++;
        vec2 left = vec2_scale(vec2_left(road_direction(segment)), segment->type->half_drawn);
        for (struct road_end *end = segment->ends; end < segment->ends + 2; end++) {
            end->edges[0] = vec2_add(end->center, left);
            end->edges[1] = vec2_sub(end->center, left);
        }
    }
    return result;
}
