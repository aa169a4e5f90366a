/* Between the files that read a map. */
#ifndef FORMATS_MAP_READING_H
#define FORMATS_MAP_READING_H

#include "base/diagnostic.h"
#include "base/reader.h"
#include "formats/map.h"

struct map_name {
    uint32_t id;
    const char *text;
};

struct map_reading {
    const struct host *host;
    const char *name;
    const uint8_t *start; /* of the unpacked bytes, from which offsets count */
    struct map_file *file;
    struct map_name *names; /* by rising id */
    uint32_t name_count, property_count;
    uint32_t bad_numbers, bad_indices; /* mended so far */
};

struct map_chunk {
    const char *name;
    uint32_t version;
    struct place place;
    struct reader bytes;
};

w3dr_result map_read_chunk(struct map_reading *reading, struct reader *from,
                           struct map_chunk *chunk);
/* An error if the chunk ran out of bytes. */
w3dr_result map_check_whole(const struct map_reading *reading, const struct map_chunk *chunk);
/* Reads a count, and checks that the chunk has room for that many things of at least `size`. */
w3dr_result map_read_count(const struct map_reading *reading, struct map_chunk *chunk,
                           const char *what, size_t size, uint32_t *count);
/* Within MAP_FARTHEST. */
float map_read_real(struct map_reading *reading, struct reader *from);
vec3 map_read_vector(struct map_reading *reading, struct reader *from);
/* NULL when out of memory. */
const char *map_read_text(struct map_reading *reading, struct reader *from);
void map_skip_text(struct reader *from);
w3dr_result map_read_properties(struct map_reading *reading, struct map_chunk *chunk,
                                struct map_properties *properties);

w3dr_result map_read_heights(struct map_reading *reading, struct map_chunk *chunk);
w3dr_result map_read_tiles(struct map_reading *reading, struct map_chunk *chunk);
w3dr_result map_read_world(struct map_reading *reading, struct map_chunk *chunk);
w3dr_result map_read_sides(struct map_reading *reading, struct map_chunk *chunk);
w3dr_result map_read_objects(struct map_reading *reading, struct map_chunk *chunk);
w3dr_result map_read_links(struct map_reading *reading, struct map_chunk *chunk);
w3dr_result map_read_polygons(struct map_reading *reading, struct map_chunk *chunk);
w3dr_result map_read_lighting(struct map_reading *reading, struct map_chunk *chunk);

#endif
