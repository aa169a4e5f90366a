#include "game/map/bridges.h"

#include "assets/model.h"
#include "base/diagnostic.h"
#include "base/text.h"
#include "game/map/ground.h"
#include "game/map/map.h"
#include "game/map/stand_ins.h"

#define END_CLEARANCE 0.25F
/* What is no farther than this below a deck is on it. */
#define DECK_TOLERANCE 4.0F

enum { LEFT, SPAN, RIGHT, SECTIONS };

/* One of the three parts of a bridge's model. */
struct section {
    const struct w3d_mesh *mesh; /* or NULL */
    const transform *rest;
    box bounds;
};

static struct section find_section(const struct model *model, const char *prefix) {
    struct section section = {.bounds = BOX_EMPTY};
    for (uint32_t i = 0; i < model->part_count; i++) {
        const struct part *part = &model->parts[i];
        if (part->mesh && part->mesh->source->vertex_count > 0 &&
            part_in_lod(part, model->lod_count - 1) &&
            name_starts_with(name_after_dot(part->name), prefix)) {
            section.mesh = part->mesh->source;
            section.rest = &model->rest_pose[part->pivot];
        }
    }
    for (uint32_t i = 0; section.mesh && i < section.mesh->vertex_count; i++)
        section.bounds = box_with_point(section.bounds,
                                        transform_point(section.rest, section.mesh->positions[i]));
    return section;
}

/* Takes x from 0 to `length` along the deck, and y and z to its left and above it. */
static transform deck_transform(const struct bridge_deck *deck, float length, float scale) {
    vec3 run = vec3_sub(deck->to, deck->from);
    vec2 left = vec2_left(vec2_normalize((vec2){run.x, run.y}));
    /* The game tilts the upright about the world's y axis, whatever the heading. */
    float rise = vec3_normalize(run).z;
    vec3 up = {-rise, 0, sqrtf(saturate(1 - rise * rise))};
    return transform_of_axes(vec3_scale(run, 1 / length),
                             vec3_scale((vec3){left.x, left.y, 0}, scale), vec3_scale(up, scale),
                             deck->from);
}

static bool add_vertex(struct scene_map *map, const transform *place, vec3 position, vec3 normal,
                       vec2 uv) {
    normal = vec3_normalize(transform_vector(place, normal));
    return array_push(&map->assets->host, &map->ground.bridges.vertices,
                      (struct ground_vertex){transform_point(place, position), uv, normal, 1});
}

static w3dr_result add_section(struct scene_map *map, const struct section *section,
                               const transform *deck, float offset) {
    const struct host *host = &map->assets->host;
    const struct w3d_mesh *source = section->mesh;
    struct ground_mesh *mesh = &map->ground.bridges;
    uint32_t first = mesh->vertices.count;
    TRY(CHECK_LIMIT(host, IN_FILE(map->ground.name), "vertices or triangles of bridges",
                    MAX(first, mesh->indices.count / 3), elements));
    transform moved = *section->rest;
    moved.m[0][3] += offset;
    transform place = transform_multiply(deck, &moved);
    const vec2 *uvs = source->pass_count > 0 ? source->passes[0].stages[0].uvs : NULL;
    for (uint32_t i = 0; i < source->vertex_count; i++)
        if (!add_vertex(map, &place, source->positions[i], source->normals[i],
                        uvs ? uvs[i] : (vec2){0, 0}))
            return W3DR_ERROR_MEMORY;
    for (uint32_t i = 0; i < source->triangle_count; i++) {
        const uint32_t *corners = source->triangles[i];
        if (!ground_mesh_add_triangle(host, mesh, first + corners[0], first + corners[1],
                                      first + corners[2]))
            return W3DR_ERROR_MEMORY;
    }
    return W3DR_OK;
}

/* Repeats the span as often as fits best, and stretches the whole to reach. */
static w3dr_result add_model(struct scene_map *map, const struct section sections[SECTIONS],
                             const struct bridge_deck *deck, float scale) {
    box left = sections[LEFT].bounds;
    if (!sections[SPAN].mesh || !sections[RIGHT].mesh) {
        transform place = deck_transform(deck, max_float(left.max.x - left.min.x, 1), scale);
        return add_section(map, &sections[LEFT], &place, -left.min.x);
    }
    box span = sections[SPAN].bounds;
    box right = sections[RIGHT].bounds;
    float whole = max_float(right.max.x - left.min.x, 1);
    float pitch = right.min.x - left.max.x;
    float overlap = max_float(left.max.x - span.min.x, span.max.x - right.min.x);
    float spans = 1;
    if (overlap <= 0.05F * whole && pitch > 0)
        spans =
            floorf(clamp((vec3_distance(deck->from, deck->to) - whole) / pitch + 1.5F, 0, 1e9F));

    transform place = deck_transform(deck, max_float(whole + (spans - 1) * pitch, 1), scale);
    TRY(add_section(map, &sections[LEFT], &place, -left.min.x));
    for (uint32_t i = 0; i < (uint32_t)spans; i++)
        TRY(add_section(map, &sections[SPAN], &place, (float)i * pitch - left.min.x));
    return add_section(map, &sections[RIGHT], &place, (spans - 1) * pitch - left.min.x);
}

/* A plain slab between two parapets. */
static w3dr_result add_stand_in(struct scene_map *map, const struct bridge_deck *deck) {
    float outer = deck->half_width;
    float inner = outer - 2;
    const vec2 profile[] = {{outer, -3}, {outer, 3},  {inner, 3},   {inner, 0}, {-inner, 0},
                            {-inner, 3}, {-outer, 3}, {-outer, -3}, {outer, -3}};
    transform place = deck_transform(deck, 1, 1);
    for (size_t i = 0; i + 1 < COUNT_OF(profile); i++) {
        vec3 normal = {0, profile[i + 1].y - profile[i].y, profile[i].x - profile[i + 1].x};
        uint32_t first = map->ground.bridges.vertices.count;
        for (size_t corner = 0; corner < 4; corner++) {
            vec2 point = profile[i + (corner == 1 || corner == 2)];
            if (!add_vertex(map, &place, (vec3){corner < 2 ? 0.0F : 1.0F, point.x, point.y}, normal,
                            (vec2){0, 0}))
                return W3DR_ERROR_MEMORY;
        }
        if (!ground_mesh_add_quad(&map->assets->host, &map->ground.bridges, first, first + 1,
                                  first + 2, first + 3))
            return W3DR_ERROR_MEMORY;
    }
    return W3DR_OK;
}

/* Leaves the sections empty if the model is missing. */
static w3dr_result find_sections(struct scene_map *map, const char *name,
                                 struct section sections[SECTIONS]) {
    static const char *const prefixes[SECTIONS] = {"BRIDGE_LEFT", "BRIDGE_SPAN", "BRIDGE_RIGHT"};
    struct model *model = NULL;
    w3dr_result result = model_find(map->assets, &map->watched, name, &model);
    for (int i = 0; i < SECTIONS && result == W3DR_OK; i++)
        sections[i] = find_section(model, prefixes[i]);
    if (!sections[LEFT].mesh)
        assets_note_missing(map->assets, "models", name);
    return result == W3DR_ERROR_MEMORY ? result : W3DR_OK;
}

static vec3 end_at(const struct map_file *file, const struct map_object *point) {
    vec3 end = point->position;
    end.z = ground_height(file, end.x, end.y) + END_CLEARANCE;
    return end;
}

/* `points` are the bridge's two objects. */
static w3dr_result add_bridge(struct scene_map *map, const struct game_bridge *definition,
                              const struct map_object *points) {
    const struct host *host = &map->assets->host;
    struct section sections[SECTIONS] = {0};
    enum game_damage damage =
        game_damage_at(&map->settings, map_integer(points->properties, "objectInitialHealth", 100));
    if (!definition)
        assets_note_missing(map->assets, "bridge types", points->name);
    else if (definition->models[damage][0])
        TRY(find_sections(map, definition->models[damage], sections));
    bool has_model = definition && sections[LEFT].mesh;
    if (!has_model && damage == GAME_RUBBLE)
        return W3DR_OK;

    struct road_guess guess = stand_in_bridge(points->name);
    struct bridge_deck deck = {
        end_at(&map->file, points), end_at(&map->file, points + 1),
        has_model ? definition->scale * box_half_size(sections[LEFT].bounds).y : guess.width / 2};
    struct ground_surface surface;
    TRY(surface_find(map->assets, &map->ground.resource.uses,
                     has_model ? definition->textures[damage] : "", STAND_IN_WHITE, &surface));
    surface.stand_in_tint = guess.color;
    box bounds =
        box_union(box_around(deck.from, deck.half_width), box_around(deck.to, deck.half_width));
    if (!ground_mesh_begin_part(host, &map->ground.bridges, surface) ||
        !array_push(host, &map->ground.bridge_bounds, bounds) ||
        (damage != GAME_RUBBLE && !array_push(host, &map->bridges.decks, deck)))
        return W3DR_ERROR_MEMORY;
    return has_model ? add_model(map, sections, &deck, definition->scale)
                     : add_stand_in(map, &deck);
}

static w3dr_result index_decks(const struct host *host, struct bridges *bridges) {
    uint32_t count = bridges->decks.count;
    if (!array_resize(host, &bridges->deck_tree, box_tree_size(count)))
        return W3DR_ERROR_MEMORY;
    struct box_node *leaves = ALLOCATE(host, struct box_node, count);
    if (!leaves)
        return W3DR_ERROR_MEMORY;
    for (uint32_t i = 0; i < count; i++) {
        const struct bridge_deck *deck = &bridges->decks.items[i];
        float reach = fabsf(deck->half_width);
        leaves[i].item = i;
        leaves[i].bounds = box_union(box_around((vec3){deck->from.x, deck->from.y, 0}, reach),
                                     box_around((vec3){deck->to.x, deck->to.y, 0}, reach));
    }
    box_tree_build(leaves, count, bridges->deck_tree.items);
    memory_free(host, leaves);
    return W3DR_OK;
}

w3dr_result bridges_build(struct scene_map *map, const struct game_definitions *definitions) {
    for (uint32_t i = 0; i < map->file.object_count; i++) {
        const struct map_object *object = &map->file.objects[i];
        if (object->kind == MAP_BRIDGE)
            TRY(add_bridge(map, game_bridge(definitions, object->name), object));
    }
    return index_decks(&map->assets->host, &map->bridges);
}

void bridges_free(const struct host *host, struct bridges *bridges) {
    array_free(host, &bridges->decks);
    array_free(host, &bridges->deck_tree);
}

bool bridges_deck_under(const struct bridges *bridges, vec3 place, float *height) {
    if (bridges->deck_tree.count == 0)
        return false;
    struct segment plumb = segment_of((vec3){place.x, place.y, 1}, (vec3){0, 0, -2});
    bool found = false;
    uint32_t position = 0;
    for (const struct box_node *leaf;
         (leaf = box_tree_next(bridges->deck_tree.items, plumb, &position));) {
        const struct bridge_deck *deck = &bridges->decks.items[leaf->item];
        vec2 run = {deck->to.x - deck->from.x, deck->to.y - deck->from.y};
        vec2 offset = {place.x - deck->from.x, place.y - deck->from.y};
        float along = vec2_dot(offset, run) / vec2_dot(run, run);
        float z = lerp(deck->from.z, deck->to.z, along);
        if (along >= 0 && along <= 1 && place.z >= z - DECK_TOLERANCE &&
            fabsf(vec2_cross(vec2_normalize(run), offset)) <= deck->half_width) {
            *height = found ? max_float(*height, z) : z;
            found = true;
        }
    }
    return found;
}
