#include "formats/w3d_reading.h"

#include <stdarg.h>
#include <stdio.h>

enum { CHUNK_HEADER_SIZE = 8, MOST_COMPLAINTS = 100, LONGEST_TEXT = 4096 };

/* The size's top bit hints at children, but real files get it wrong. */
static bool split_chunk(struct reader *parent, struct w3d_chunk *chunk) {
    chunk->id = read_u32(parent);
    chunk->body = read_section(parent, read_u32(parent) & INT32_MAX);
    return !parent->failed;
}

bool w3d_next_chunk(struct w3d_reading *reading, struct reader *parent, struct w3d_chunk *chunk) {
    if (reading->failure || parent->left < CHUNK_HEADER_SIZE)
        return false;
    reading->offset = (uint64_t)(parent->at - reading->start);
    return split_chunk(parent, chunk) ||
           w3d_complain(reading, DIAGNOSTIC_DAMAGED_CHUNK,
                        "chunk 0x%X runs past the one that holds it; export the model again",
                        (unsigned)chunk->id);
}

uint32_t w3d_count_chunks(struct reader parent, uint32_t id) {
    uint32_t count = 0;
    for (struct w3d_chunk chunk; split_chunk(&parent, &chunk);)
        count += chunk.id == id;
    return count;
}

bool w3d_expect_chunk(struct w3d_reading *reading, struct reader *parent, uint32_t id,
                      struct reader *body) {
    struct w3d_chunk chunk;
    if (!w3d_next_chunk(reading, parent, &chunk) || chunk.id != id)
        return w3d_complain(reading, DIAGNOSTIC_DAMAGED_CHUNK,
                            "chunk 0x%X must come here, so this is left out; export it again",
                            (unsigned)id);
    *body = chunk.body;
    return true;
}

struct place w3d_place(const struct w3d_reading *reading) {
    return (struct place){reading->file, 0, reading->chunk, reading->offset};
}

bool w3d_complain(struct w3d_reading *reading, enum diagnostic diagnostic, const char *format,
                  ...) {
    if (reading->failure || reading->complaints++ >= MOST_COMPLAINTS)
        return false;
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    w3d_check(reading, report(reading->host, diagnostic, w3d_place(reading), "%s", message));
    return false;
}

bool w3d_whole(struct w3d_reading *reading, const struct reader *body) {
    return !body->failed ||
           w3d_complain(reading, DIAGNOSTIC_DAMAGED_CHUNK,
                        "this chunk is too short for what it must hold; export the model again");
}

bool w3d_holds(struct w3d_reading *reading, const struct reader *body, uint64_t count,
               size_t size) {
    return w3d_whole(reading,
                     &(struct reader){.failed = body->failed || !reader_holds(body, count, size)});
}

bool w3d_check(struct w3d_reading *reading, w3dr_result result) {
    if (reading->failure == W3DR_OK)
        reading->failure = result;
    return result == W3DR_OK;
}

void w3d_skip_unknown(struct w3d_reading *reading, uint32_t id) {
    w3d_complain(reading, DIAGNOSTIC_UNKNOWN_CHUNK,
                 "chunk 0x%X is unknown and skipped, as the game skips it", (unsigned)id);
}

void *w3d_allocate(struct w3d_reading *reading, size_t count, size_t size) {
    reading->allocated += (uint64_t)count * size;
    if (reading->failure ||
        !W3D_WITHIN(reading, "decoded bytes", reading->allocated, unpacked_bytes))
        return NULL;
    void *memory = arena_allocate(reading->arena, count, size);
    w3d_check(reading, memory ? W3DR_OK : W3DR_ERROR_MEMORY);
    return memory;
}

const char *w3d_text(struct w3d_reading *reading, struct reader *body, size_t field_size) {
    const uint8_t *field = read_bytes(body, field_size);
    size_t length = 0;
    while (field && length < MIN(field_size, LONGEST_TEXT) && field[length])
        length++;
    char *text = length > 0 ? w3d_allocate(reading, length + 1, 1) : NULL;
    return text ? memcpy(text, field, length) : "";
}

const char *w3d_string(struct w3d_reading *reading, struct reader body) {
    return w3d_text(reading, &body, body.left);
}

const char *w3d_dotted(struct w3d_reading *reading, const char *first, const char *second) {
    size_t size = strlen(first) + strlen(second) + 2;
    char *name = *first ? w3d_allocate(reading, size, 1) : NULL;
    if (name)
        snprintf(name, size, "%s.%s", first, second);
    return name ? name : second;
}

float w3d_float(struct w3d_reading *reading, struct reader *body) {
    float value = read_f32(body);
    if (isfinite(value))
        return value;
    if (!reading->met_bad_number)
        w3d_complain(reading, DIAGNOSTIC_BAD_NUMBER,
                     "a number is NaN or infinite, and is read as 0; export the model again");
    reading->met_bad_number = true;
    return 0;
}

vec3 w3d_vec3(struct w3d_reading *reading, struct reader *body) {
    vec3 v;
    v.x = w3d_float(reading, body);
    v.y = w3d_float(reading, body);
    v.z = w3d_float(reading, body);
    return v;
}

quat w3d_quat(struct w3d_reading *reading, struct reader *body) {
    vec3 axis = w3d_vec3(reading, body);
    return vec4_of(axis, w3d_float(reading, body));
}

vec3 w3d_rgb(struct reader *body) {
    return vec3_of_vec4(unpack_color(read_u32(body)));
}

static uint8_t up_to(uint8_t value, uint8_t last, uint8_t fallback) {
    return value <= last ? value : fallback;
}

struct w3d_shader w3d_shader(struct reader *body) {
    const uint8_t *field = read_bytes(body, 16);
    if (!field)
        return (struct w3d_shader){0};
    return (struct w3d_shader){
        .depth_compare = field[0] & 7,
        .depth_write = field[1] != 0,
        .target = up_to(field[3], W3D_DST_ONE_MINUS_ALPHA, W3D_DST_SOURCE_COLOR),
        .gradient = up_to(field[5], W3D_GRADIENT_DOUBLE, W3D_GRADIENT_MODULATE),
        .specular = field[6] != 0,
        .source = field[7] & 3,
        .texturing = field[8] != 0,
        .detail_color = up_to(field[9], 12, 0),
        .detail_alpha = up_to(field[10], 3, 0),
        .alpha_test = field[12] != 0};
}
