/* What stands on a map's ground: objects and their owners, water and light. */
#include "formats/map_reading.h"

#include <stdlib.h>

enum {
    SMALLEST_PLAYER = 6,
    SMALLEST_BUILDING = 25,
    SMALLEST_POLYGON = 10,
    POINT_SIZE = 12,
    LINK_SIZE = 8
};

/* The game drops an object that lies outside these heights. */
#define LOWEST_OBJECT (-1000.0F)
#define HIGHEST_OBJECT 1593.75F

w3dr_result map_read_world(struct map_reading *reading, struct map_chunk *chunk) {
    struct map_properties properties = {0};
    TRY(map_read_properties(reading, chunk, &properties));
    reading->file->snowy = map_integer(properties, "weather", 0) == 1;
    return W3DR_OK;
}

/* The game builds nothing for the neutral player, who has no name, or for a human one. */
static bool is_computer(struct map_properties player) {
    const struct map_property *human = map_property(player, "playerIsHuman", MAP_BOOLEAN);
    return *map_text(player, "playerName", "") && !(human && human->integer);
}

static w3dr_result read_build_list(struct map_reading *reading, struct map_chunk *chunk,
                                   bool wanted, struct map_build_list *list) {
    struct reader *from = &chunk->bytes;
    uint32_t count = 0;
    TRY(map_read_count(reading, chunk, "planned buildings", SMALLEST_BUILDING, &count));
    list->buildings = ARENA_NEW(&reading->file->arena, struct map_building, count);
    if (!list->buildings)
        return W3DR_ERROR_MEMORY;
    for (uint32_t i = 0; i < count; i++) {
        map_skip_text(from); /* what scripts call it */
        struct map_building building = {map_read_text(reading, from), .health_percent = 100};
        if (!building.name)
            return W3DR_ERROR_MEMORY;
        vec3 position = map_read_vector(reading, from);
        building.position = (vec2){position.x, position.y};
        building.angle = map_read_real(reading, from);
        bool built = read_u8(from) != 0;
        read_u32(from); /* how often it is rebuilt */
        if (chunk->version >= 3) {
            map_skip_text(from); /* its script */
            building.health_percent = read_i32(from);
            read_bytes(from, 3);
        }
        if (built && wanted)
            list->buildings[list->count++] = building;
    }
    return W3DR_OK;
}

w3dr_result map_read_sides(struct map_reading *reading, struct map_chunk *chunk) {
    struct map_file *file = reading->file;
    TRY(map_read_count(reading, chunk, "players", SMALLEST_PLAYER, &file->player_count));
    file->players = ARENA_NEW(&file->arena, struct map_properties, file->player_count);
    file->build_lists = ARENA_NEW(&file->arena, struct map_build_list, file->player_count);
    if (!file->players || !file->build_lists)
        return W3DR_ERROR_MEMORY;
    for (uint32_t i = 0; i < file->player_count; i++) {
        TRY(map_read_properties(reading, chunk, &file->players[i]));
        TRY(read_build_list(reading, chunk, is_computer(file->players[i]), &file->build_lists[i]));
    }
    if (chunk->version < 2)
        return W3DR_OK;

    TRY(map_read_count(reading, chunk, "teams", 2, &file->team_count));
    file->teams = ARENA_NEW(&file->arena, struct map_properties, file->team_count);
    if (!file->teams)
        return W3DR_ERROR_MEMORY;
    for (uint32_t i = 0; i < file->team_count; i++)
        TRY(map_read_properties(reading, chunk, &file->teams[i]));
    return W3DR_OK;
}

static w3dr_result read_object(struct map_reading *reading, struct map_chunk *chunk,
                               struct map_object *object) {
    *object = (struct map_object){.position = map_read_vector(reading, &chunk->bytes)};
    if (chunk->version <= 2)
        object->position.z = 0;
    object->angle = map_read_real(reading, &chunk->bytes);
    object->flags = read_u32(&chunk->bytes);
    object->name = map_read_text(reading, &chunk->bytes);
    if (!object->name)
        return W3DR_ERROR_MEMORY;
    if (chunk->version >= 2)
        TRY(map_read_properties(reading, chunk, &object->properties));
    return map_check_whole(reading, chunk);
}

static enum map_object_kind kind_alone(const struct map_object *object) {
    if (object->flags & (MAP_ROAD_START | MAP_ROAD_END | MAP_BRIDGE_START | MAP_BRIDGE_END))
        return MAP_POINT;
    if (map_property(object->properties, "waypointID", MAP_INTEGER))
        return MAP_WAYPOINT;
    if (map_property(object->properties, "scorchType", MAP_INTEGER))
        return MAP_SCORCH;
    if (map_property(object->properties, "lightHeightAboveTerrain", MAP_REAL))
        return MAP_LIGHT;
    return MAP_THING;
}

static void classify_objects(struct map_file *file) {
    for (uint32_t i = 0; i < file->object_count; i++) {
        struct map_object *object = &file->objects[i];
        uint32_t next_flags = i + 1 < file->object_count ? object[1].flags : 0;
        if (object->flags & MAP_ROAD_START && next_flags & MAP_ROAD_END) {
            object->kind = MAP_ROAD;
            file->road_count++;
        } else if (object->flags & MAP_BRIDGE_START && next_flags & MAP_BRIDGE_END) {
            object->kind = MAP_BRIDGE;
            file->bridge_count++;
        } else {
            object->kind = kind_alone(object);
            continue;
        }
        file->objects[++i].kind = MAP_POINT;
    }
}

w3dr_result map_read_objects(struct map_reading *reading, struct map_chunk *chunk) {
    struct map_file *file = reading->file;
    struct map_chunk entry;
    for (struct reader list = chunk->bytes; list.left > 0;) {
        TRY(map_read_chunk(reading, &list, &entry));
        file->stored_object_count += strcmp(entry.name, "Object") == 0;
    }
    TRY(CHECK_LIMIT(reading->host, chunk->place, "objects", file->stored_object_count, elements));
    file->objects = ARENA_NEW(&file->arena, struct map_object, file->stored_object_count);
    if (!file->objects)
        return W3DR_ERROR_MEMORY;

    while (chunk->bytes.left > 0) {
        TRY(map_read_chunk(reading, &chunk->bytes, &entry));
        if (strcmp(entry.name, "Object") != 0)
            continue;
        struct map_object *object = &file->objects[file->object_count];
        entry.place.chunk = "ObjectsList/Object";
        TRY(read_object(reading, &entry, object));
        if (object->position.z >= LOWEST_OBJECT && object->position.z <= HIGHEST_OBJECT)
            file->object_count++;
    }
    classify_objects(file);
    return W3DR_OK;
}

static float read_coordinate(struct reader *from) {
    return clamp((float)read_i32(from), -MAP_FARTHEST, MAP_FARTHEST);
}

static w3dr_result read_polygon(struct map_reading *reading, struct map_chunk *chunk) {
    struct map_file *file = reading->file;
    struct reader *from = &chunk->bytes;
    struct map_water water = {0};
    const char *name = map_read_text(reading, from);
    if (chunk->version >= 4)
        map_skip_text(from);
    read_u32(from);
    bool is_water = chunk->version >= 2 && read_u8(from) != 0;
    if (chunk->version >= 3) {
        water.is_river = read_u8(from) != 0;
        water.river_start = read_u32(from);
    }
    TRY(map_read_count(reading, chunk, "points of a polygon", POINT_SIZE, &water.point_count));
    struct reader points = read_section(from, (size_t)water.point_count * POINT_SIZE);
    if (water.point_count < 2)
        return W3DR_OK;

    water.points = ARENA_NEW(&file->arena, vec3, water.point_count);
    if (!water.points || !name)
        return W3DR_ERROR_MEMORY;
    for (uint32_t i = 0; i < water.point_count; i++) {
        water.points[i].x = read_coordinate(&points);
        water.points[i].y = read_coordinate(&points);
        water.points[i].z = read_coordinate(&points);
    }
    if (is_water)
        file->waters[file->water_count++] = water;
    else
        file->triggers[file->trigger_count++] =
            (struct map_trigger){name, water.point_count, water.points};
    file->river_count += is_water && water.is_river;
    return W3DR_OK;
}

w3dr_result map_read_polygons(struct map_reading *reading, struct map_chunk *chunk) {
    struct map_file *file = reading->file;
    uint32_t count = 0;
    TRY(map_read_count(reading, chunk, "polygons", SMALLEST_POLYGON, &count));
    file->implied_water = chunk->version < 2;
    file->waters = ARENA_NEW(&file->arena, struct map_water, count);
    file->triggers = ARENA_NEW(&file->arena, struct map_trigger, count);
    if (!file->waters || !file->triggers)
        return W3DR_ERROR_MEMORY;
    for (uint32_t i = 0; i < count; i++)
        TRY(read_polygon(reading, chunk));
    return W3DR_OK;
}

struct waypoint {
    int32_t id;
    vec3 position;
};

static int compare_waypoints(const void *a, const void *b) {
    int32_t first = ((const struct waypoint *)a)->id;
    int32_t second = ((const struct waypoint *)b)->id;
    return (first > second) - (first < second);
}

static void add_links(struct map_file *file, struct reader from, uint32_t count,
                      const struct waypoint *waypoints, size_t waypoint_count) {
    for (uint32_t i = 0; i < count; i++) {
        const struct waypoint *ends[2];
        for (int end = 0; end < 2; end++)
            ends[end] = bsearch(&(struct waypoint){.id = read_i32(&from)}, waypoints,
                                waypoint_count, sizeof *waypoints, compare_waypoints);
        if (ends[0] && ends[1])
            file->links[file->link_count++] =
                (struct map_link){{ends[0]->position, ends[1]->position}};
    }
}

/* No picture of the game depends on these, so a list that stops short is no error. */
w3dr_result map_read_links(struct map_reading *reading, struct map_chunk *chunk) {
    struct map_file *file = reading->file;
    struct reader from = chunk->bytes;
    uint32_t stated = read_u32(&from);
    uint32_t count = (uint32_t)MIN(stated, from.left / LINK_SIZE);
    TRY(CHECK_LIMIT(reading->host, chunk->place, "links of waypoints", count, elements));
    file->links = ARENA_NEW(&file->arena, struct map_link, count);
    struct waypoint *waypoints =
        file->links ? ALLOCATE(reading->host, struct waypoint, file->object_count) : NULL;
    if (!waypoints)
        return W3DR_ERROR_MEMORY;
    size_t waypoint_count = 0;
    for (uint32_t i = 0; i < file->object_count; i++)
        if (file->objects[i].kind == MAP_WAYPOINT)
            waypoints[waypoint_count++] =
                (struct waypoint){map_integer(file->objects[i].properties, "waypointID", 0),
                                  file->objects[i].position};
    qsort(waypoints, waypoint_count, sizeof *waypoints, compare_waypoints);
    add_links(file, from, count, waypoints, waypoint_count);
    memory_free(reading->host, waypoints);
    return W3DR_OK;
}

static void read_light_set(struct map_reading *reading, struct map_chunk *chunk,
                           struct map_light_set *set) {
    /* Each version appended a pair. */
    struct map_light *order[] = {&set->terrain[0], &set->objects[0], &set->objects[1],
                                 &set->objects[2], &set->terrain[1], &set->terrain[2]};
    for (uint32_t i = 0; i < COUNT_OF(order); i++) {
        *order[i] = (struct map_light){.direction = {0, 0, -1}};
        if (i / 2 >= MAX(chunk->version, 1))
            continue;
        order[i]->ambient = map_read_vector(reading, &chunk->bytes);
        order[i]->diffuse = map_read_vector(reading, &chunk->bytes);
        order[i]->direction = map_read_vector(reading, &chunk->bytes);
    }
}

w3dr_result map_read_lighting(struct map_reading *reading, struct map_chunk *chunk) {
    struct map_file *file = reading->file;
    uint32_t time_of_day = read_u32(&chunk->bytes);
    if (time_of_day >= 1 && time_of_day <= MAP_TIMES_OF_DAY)
        file->time_of_day = time_of_day;
    else
        reading->bad_numbers++;
    for (int time = 0; time < MAP_TIMES_OF_DAY; time++)
        read_light_set(reading, chunk, &file->lighting[time]);
    if (chunk->bytes.left >= 4)
        file->shadow_color = map_color(read_u32(&chunk->bytes));
    return W3DR_OK;
}
