/* The container of a map: a table of names, then chunks and dictionaries that refer to the names by
 * number. The numbers differ from file to file. */
#include "formats/map_reading.h"

#include "files/unpack.h"

#include <inttypes.h>
#include <stdlib.h>

enum { TAG_SIZE = 4, SMALLEST_NAME = 5, SMALLEST_PROPERTY = 5 };

const struct map_property *map_property(struct map_properties properties, const char *key,
                                        enum map_property_type type) {
    for (uint32_t i = 0; i < properties.count; i++)
        if (properties.items[i].type == type && strcmp(properties.items[i].key, key) == 0)
            return &properties.items[i];
    return NULL;
}

int32_t map_integer(struct map_properties properties, const char *key, int32_t otherwise) {
    const struct map_property *property = map_property(properties, key, MAP_INTEGER);
    return property ? property->integer : otherwise;
}

float map_real(struct map_properties properties, const char *key, float otherwise) {
    const struct map_property *property = map_property(properties, key, MAP_REAL);
    return property ? property->real : otherwise;
}

const char *map_text(struct map_properties properties, const char *key, const char *otherwise) {
    const struct map_property *property = map_property(properties, key, MAP_TEXT);
    return property ? property->text : otherwise;
}

static int compare_names(const void *a, const void *b) {
    uint32_t first = ((const struct map_name *)a)->id;
    uint32_t second = ((const struct map_name *)b)->id;
    return (first > second) - (first < second);
}

/* Empty for a number that the table lacks. */
static const char *name_of(const struct map_reading *reading, uint32_t id) {
    struct map_name wanted = {.id = id};
    const struct map_name *found =
        bsearch(&wanted, reading->names, reading->name_count, sizeof wanted, compare_names);
    return found ? found->text : "";
}

w3dr_result map_check_whole(const struct map_reading *reading, const struct map_chunk *chunk) {
    if (!chunk->bytes.failed)
        return W3DR_OK;
    return report(reading->host, DIAGNOSTIC_TRUNCATED, chunk->place,
                  "the map ends in the middle of its data; get a whole copy, or save it again "
                  "from WorldBuilder");
}

w3dr_result map_read_chunk(struct map_reading *reading, struct reader *from,
                           struct map_chunk *chunk) {
    uint64_t offset = (uint64_t)(from->at - reading->start);
    chunk->name = name_of(reading, read_u32(from));
    chunk->version = read_u16(from);
    chunk->place = (struct place){.file = reading->name, .chunk = chunk->name, .offset = offset};
    chunk->bytes = read_section(from, read_u32(from));
    return map_check_whole(reading, chunk);
}

w3dr_result map_read_count(const struct map_reading *reading, struct map_chunk *chunk,
                           const char *what, size_t size, uint32_t *count) {
    uint32_t stated = read_u32(&chunk->bytes);
    TRY(map_check_whole(reading, chunk));
    if (!reader_holds(&chunk->bytes, stated, size))
        return report(reading->host, DIAGNOSTIC_TRUNCATED, chunk->place,
                      "the map lists %" PRIu32 " %s, more than it has bytes for; get a whole "
                      "copy, or save it again from WorldBuilder",
                      stated, what);
    TRY(CHECK_LIMIT(reading->host, chunk->place, what, stated, elements));
    *count = stated;
    return W3DR_OK;
}

float map_read_real(struct map_reading *reading, struct reader *from) {
    float value = read_f32(from);
    if (fabsf(value) <= MAP_FARTHEST)
        return value;
    reading->bad_numbers++;
    return isnan(value) ? 0 : clamp(value, -MAP_FARTHEST, MAP_FARTHEST);
}

vec3 map_read_vector(struct map_reading *reading, struct reader *from) {
    vec3 vector;
    vector.x = map_read_real(reading, from);
    vector.y = map_read_real(reading, from);
    vector.z = map_read_real(reading, from);
    return vector;
}

static const char *read_characters(struct map_reading *reading, struct reader *from,
                                   size_t length) {
    const char *text = (const char *)read_bytes(from, length);
    return text && length > 0 ? arena_text(&reading->file->arena, text, length) : "";
}

const char *map_read_text(struct map_reading *reading, struct reader *from) {
    return read_characters(reading, from, read_u16(from));
}

void map_skip_text(struct reader *from) {
    read_bytes(from, read_u16(from));
}

static w3dr_result read_property(struct map_reading *reading, struct map_chunk *chunk,
                                 struct map_property *property) {
    struct reader *from = &chunk->bytes;
    uint32_t key_and_type = read_u32(from);
    property->key = name_of(reading, key_and_type >> 8);
    property->type = (enum map_property_type)(key_and_type & 255);
    switch (key_and_type & 255) {
    case MAP_BOOLEAN:
        property->integer = read_u8(from) != 0;
        return W3DR_OK;
    case MAP_INTEGER:
        property->integer = read_i32(from);
        return W3DR_OK;
    case MAP_REAL:
        /* Most are not drawn, and editors keep odd values in those, so none is worth a warning. */
        property->real = clamp(read_f32(from), -MAP_FARTHEST, MAP_FARTHEST);
        return W3DR_OK;
    case MAP_TEXT:
        property->text = map_read_text(reading, from);
        return property->text ? W3DR_OK : W3DR_ERROR_MEMORY;
    case MAP_WIDE_TEXT:
        read_bytes(from, (size_t)read_u16(from) * 2);
        property->text = "";
        return W3DR_OK;
    default:
        return report(reading->host, DIAGNOSTIC_DAMAGED, chunk->place,
                      "the property '%s' has the unknown type %" PRIu32
                      "; the map is damaged, or of a later game than Zero Hour",
                      property->key, key_and_type & 255);
    }
}

w3dr_result map_read_properties(struct map_reading *reading, struct map_chunk *chunk,
                                struct map_properties *properties) {
    uint32_t count = read_u16(&chunk->bytes);
    chunk->bytes.failed |= !reader_holds(&chunk->bytes, count, SMALLEST_PROPERTY);
    TRY(map_check_whole(reading, chunk));
    TRY(CHECK_LIMIT(reading->host, chunk->place, "properties", reading->property_count += count,
                    elements));
    struct map_property *items = ARENA_NEW(&reading->file->arena, struct map_property, count);
    if (!items)
        return W3DR_ERROR_MEMORY;
    for (uint32_t i = 0; i < count; i++)
        TRY(read_property(reading, chunk, &items[i]));
    *properties = (struct map_properties){count, items};
    return map_check_whole(reading, chunk);
}

static w3dr_result read_names(struct map_reading *reading, struct map_chunk *whole) {
    uint32_t count = 0;
    TRY(map_read_count(reading, whole, "names", SMALLEST_NAME, &count));
    reading->names = ARENA_NEW(&reading->file->arena, struct map_name, count);
    if (!reading->names)
        return W3DR_ERROR_MEMORY;
    for (uint32_t i = 0; i < count; i++) {
        struct map_name *name = &reading->names[i];
        name->text = read_characters(reading, &whole->bytes, read_u8(&whole->bytes));
        name->id = read_u32(&whole->bytes);
        if (!name->text)
            return W3DR_ERROR_MEMORY;
    }
    reading->name_count = count;
    qsort(reading->names, count, sizeof *reading->names, compare_names);
    return map_check_whole(reading, whole);
}

/* In the order in which they are read, which need not be the file's. */
static const struct {
    const char *name;
    w3dr_result (*read)(struct map_reading *reading, struct map_chunk *chunk);
    bool required;
} known_chunks[] = {{"HeightMapData", map_read_heights, true},
                    {"BlendTileData", map_read_tiles, true},
                    {"WorldInfo", map_read_world},
                    {"SidesList", map_read_sides},
                    {"ObjectsList", map_read_objects},
                    {"WaypointsList", map_read_links},
                    {"PolygonTriggers", map_read_polygons},
                    {"GlobalLighting", map_read_lighting}};

static w3dr_result read_chunks(struct map_reading *reading, struct reader *from) {
    struct map_chunk found[COUNT_OF(known_chunks)] = {0};
    while (from->left > 0) {
        struct map_chunk chunk;
        TRY(map_read_chunk(reading, from, &chunk));
        for (size_t i = 0; i < COUNT_OF(known_chunks); i++)
            if (strcmp(chunk.name, known_chunks[i].name) == 0)
                found[i] = chunk;
    }
    for (size_t i = 0; i < COUNT_OF(known_chunks); i++) {
        if (found[i].name) {
            TRY(known_chunks[i].read(reading, &found[i]));
            TRY(map_check_whole(reading, &found[i]));
        } else if (known_chunks[i].required) {
            return report(reading->host, DIAGNOSTIC_DAMAGED, IN_FILE(reading->name),
                          "the map has no %s, and so no ground; save it again from WorldBuilder",
                          known_chunks[i].name);
        }
    }
    return W3DR_OK;
}

/* The retail afternoon, for a map that brings no light of its own. */
static void set_default_lighting(struct map_file *file) {
    static const struct map_light lights[MAP_SET_LIGHTS] = {
        {{0.220F, 0.204F, 0.173F}, {1, 1, 1}, {-0.81F, 0.38F, -0.45F}},
        {{0, 0, 0}, {0.235F, 0.235F, 0.471F}, {0.79F, 0.62F, 0}},
        {{0, 0, 0}, {0.118F, 0.118F, 0.078F}, {0.81F, -0.48F, -0.34F}}};
    for (int time = 0; time < MAP_TIMES_OF_DAY; time++) {
        memcpy(file->lighting[time].terrain, lights, sizeof lights);
        memcpy(file->lighting[time].objects, lights, sizeof lights);
    }
    file->time_of_day = 2;
    file->shadow_color = map_color(0xA0A0A0);
}

static bool is_plain_map(const uint8_t *bytes, size_t size) {
    return size >= TAG_SIZE && memcmp(bytes, "CkMp", TAG_SIZE) == 0;
}

static w3dr_result parse_plain(struct map_reading *reading, const uint8_t *bytes, size_t size) {
    struct map_chunk whole = {.place = IN_FILE(reading->name), .bytes = reader_of(bytes, size)};
    if (!is_plain_map(bytes, size))
        return report(reading->host, DIAGNOSTIC_WRONG_FORMAT, whole.place,
                      "this is not a map of Generals or Zero Hour; give a .map file that "
                      "WorldBuilder saved");
    reading->start = read_bytes(&whole.bytes, TAG_SIZE);
    set_default_lighting(reading->file);
    TRY(read_names(reading, &whole));
    TRY(read_chunks(reading, &whole.bytes));

    if (reading->bad_numbers > 0)
        report(reading->host, DIAGNOSTIC_BAD_NUMBER, whole.place,
               "%" PRIu32 " numbers are out of range, and were replaced; save the map again from "
               "WorldBuilder",
               reading->bad_numbers);
    if (reading->bad_indices > 0)
        report(reading->host, DIAGNOSTIC_BAD_INDEX, whole.place,
               "%" PRIu32 " blends or cliff mappings of cells do not exist, and are left out, as "
               "in the game; paint those cells again",
               reading->bad_indices);
    return W3DR_OK;
}

bool map_recognize(const uint8_t *bytes, size_t size) {
    return is_plain_map(bytes, size) || is_packed(bytes, size);
}

w3dr_result map_parse(const struct host *host, const char *name, const uint8_t *bytes, size_t size,
                      struct map_file *file) {
    *file = (struct map_file){.arena = {.host = host}};
    uint8_t *unpacked = NULL;
    if (is_packed(bytes, size)) {
        TRY(unpack(host, name, bytes, size, &unpacked, &size));
        file->wrapper = bytes[0] == 'Z' ? MAP_ZLIB : MAP_REFPACK;
        bytes = unpacked;
    }
    struct map_reading reading = {.host = host, .name = name, .file = file};
    w3dr_result result = parse_plain(&reading, bytes, size);
    memory_free(host, unpacked);
    if (result != W3DR_OK)
        map_file_free(file);
    return result;
}

void map_file_free(struct map_file *file) {
    arena_free(&file->arena);
    *file = (struct map_file){.arena = file->arena};
}
