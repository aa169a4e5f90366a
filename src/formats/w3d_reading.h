/* What the readers of a W3D file's chunks share.
 *
 * A reader gives false for an object that must be left out. A damaged chunk is then a warning, and
 * the file goes on; what cannot be survived, such as a limit or no memory, is kept in `failure`. */
#ifndef FORMATS_W3D_READING_H
#define FORMATS_W3D_READING_H

#include "base/diagnostic.h"
#include "base/reader.h"
#include "formats/w3d.h"

#include <w3dr/resources.h>

#define W3D_VERSION(major, minor) ((uint32_t)(major) << 16 | (minor))

struct w3d_reading {
    const struct host *host;
    struct arena *arena;
    const char *file;
    const uint8_t *start; /* of the file */
    w3dr_result failure;
    uint64_t allocated;
    uint32_t complaints;
    bool met_bad_number;
    const char *chunk; /* a path such as "mesh/pass", for diagnostics */
    uint64_t offset;   /* of the last chunk that was reached */
};

struct w3d_chunk {
    uint32_t id;
    struct reader body;
};

/* Steps to the next child. False at the end, after a failure, or with a warning at a child that
 * does not fit. */
bool w3d_next_chunk(struct w3d_reading *reading, struct reader *parent, struct w3d_chunk *chunk);
uint32_t w3d_count_chunks(struct reader parent, uint32_t id);
/* The next child, which must have this id. False with a warning if not. */
bool w3d_expect_chunk(struct w3d_reading *reading, struct reader *parent, uint32_t id,
                      struct reader *body);

struct place w3d_place(const struct w3d_reading *reading);
/* Reports at the current chunk, and gives false. A file gets only so many. */
bool w3d_complain(struct w3d_reading *reading, enum diagnostic diagnostic, const char *format, ...)
    PRINTF_LIKE(3, 4);
/* False, with a warning, if a read has run past the end of `body`. */
bool w3d_whole(struct w3d_reading *reading, const struct reader *body);
/* False, with a warning, if `body` does not hold that many items. */
bool w3d_holds(struct w3d_reading *reading, const struct reader *body, uint64_t count, size_t size);
/* Keeps a result in `failure`, and says whether it is W3DR_OK. */
bool w3d_check(struct w3d_reading *reading, w3dr_result result);
#define W3D_WITHIN(reading, what, count, limit)                                                    \
    w3d_check(reading, CHECK_LIMIT((reading)->host, w3d_place(reading), what, count, limit))
void w3d_skip_unknown(struct w3d_reading *reading, uint32_t id);

/* Zeroed, in the file's arena, and counted against the limit `unpacked_bytes`. NULL on failure. */
void *w3d_allocate(struct w3d_reading *reading, size_t count, size_t size);
#define W3D_NEW(reading, type, count) ((type *)w3d_allocate(reading, count, sizeof(type)))

/* These never give NULL: after a failure a text is empty. */
const char *w3d_text(struct w3d_reading *reading, struct reader *body, size_t field_size);
const char *w3d_string(struct w3d_reading *reading, struct reader body);
/* "FIRST.SECOND", or SECOND alone if FIRST is empty. */
const char *w3d_dotted(struct w3d_reading *reading, const char *first, const char *second);

/* What is not finite becomes 0, with one warning an object. */
float w3d_float(struct w3d_reading *reading, struct reader *body);
vec3 w3d_vec3(struct w3d_reading *reading, struct reader *body);
quat w3d_quat(struct w3d_reading *reading, struct reader *body);
/* Four bytes. */
vec3 w3d_rgb(struct reader *body);
/* Sixteen bytes. */
struct w3d_shader w3d_shader(struct reader *body);

/* From the attributes of a mesh or a box. */
static inline uint32_t collisions_of(uint32_t attributes) {
    return attributes >> 4 & W3DR_COLLISION_ALL;
}

bool w3d_read_mesh(struct w3d_reading *reading, struct reader body, struct w3d_object *object);
bool w3d_read_hierarchy(struct w3d_reading *reading, struct reader body,
                        struct w3d_hierarchy *hierarchy);
bool w3d_read_animation(struct w3d_reading *reading, struct w3d_chunk chunk,
                        struct w3d_animation *animation);
bool w3d_read_composite(struct w3d_reading *reading, struct w3d_chunk chunk,
                        struct w3d_object *object);
bool w3d_read_emitter(struct w3d_reading *reading, struct reader body, struct w3d_object *object);
/* `object->kind` says whether it is a sphere or a ring. */
bool w3d_read_shape(struct w3d_reading *reading, struct reader body, struct w3d_object *object);

#endif
