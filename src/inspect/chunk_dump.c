#include "inspect/chunk_dump.h"

#include "base/diagnostic.h"
#include "base/reader.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

enum { LINE_SIZE = 2048, CHUNK_HEADER_SIZE = 8, ALWAYS_LISTED = 1 };

struct dumper {
    const struct host *host;
    const char *file;
    const uint8_t *start;
    const w3dr_chunk_dump_desc *options;
    w3dr_result result;
    uint32_t top_level_id;
    struct reader top_level; /* its body */
    struct reader pivots;    /* of the last skeleton */
    uint32_t colors_left;    /* among the keys of an emitter's looks */
    char line[LINE_SIZE];
    size_t length;
};

static void append(struct dumper *dumper, const char *format, ...) PRINTF_LIKE(2, 3);
static void append(struct dumper *dumper, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int added =
        vsnprintf(dumper->line + dumper->length, LINE_SIZE - dumper->length, format, arguments);
    va_end(arguments);
    dumper->length = MIN(dumper->length + (size_t)MAX(added, 0), LINE_SIZE - 1);
}

/* Ends the line in hand. What is appended next starts with a space. */
static void new_line(struct dumper *dumper, uint32_t depth) {
    if (dumper->length > strspn(dumper->line, " "))
        dumper->options->write_line(dumper->options->user, dumper->line);
    dumper->length = 0;
    append(dumper, "%*s", depth ? 2 * (int)depth - 1 : 0, "");
}

static void append_text(struct dumper *dumper, struct reader text) {
    append(dumper, " \"");
    for (uint8_t c; dumper->length < LINE_SIZE - 8 && (c = read_u8(&text));) {
        if (c == '\n' || c == '\r')
            append(dumper, c == '\n' ? "\\n" : "\\r");
        else if (c < ' ' || c > '~' || c == '"' || c == '\\')
            append(dumper, "\\x%02X", c);
        else
            append(dumper, "%c", c);
    }
    append(dumper, "\"");
}

/* With few digits, if they say it exactly. */
static void append_float(struct dumper *dumper, float value) {
    char text[32];
    snprintf(text, sizeof text, "%g", value);
    if (isnan(value))
        append(dumper, " nan");
    else
        append(dumper, " %.*g", strtof(text, NULL) == value ? 6 : 9, value);
}

static void append_value(struct dumper *dumper, struct reader *body, char type) {
    if (type == 'k') {
        type = dumper->colors_left > 0 ? 'c' : 'f';
        dumper->colors_left -= type == 'c';
    }
    if (type == 'f') {
        append_float(dumper, read_f32(body));
        return;
    }
    uint32_t value = type == 'b' ? read_u8(body) : type == 'h' ? read_u16(body) : read_u32(body);
    if (type == 'i')
        append(dumper, " %d", (int32_t)value);
    else if (type == 'x')
        append(dumper, " 0x%08X", value);
    else if (type == 'v')
        append(dumper, " %u.%u", value >> 16, value & 0xFFFF);
    else if (type == 'c')
        append(dumper, " #%02X%02X%02X%02X", value & 255, value >> 8 & 255, value >> 16 & 255,
               value >> 24);
    else
        append(dumper, " %u", value);
}

static void append_property(struct dumper *dumper, struct reader *body) {
    uint32_t type = read_u32(body);
    append_text(dumper, read_section(body, read_u32(body)));
    if (type == 1)
        append_text(dumper, read_section(body, read_u32(body)));
    for (uint32_t i = 2; i <= type && type <= 5; i++)
        append_value(dumper, body, 'f');
    if (type == 6 || type == 7)
        append_value(dumper, body, type == 6 ? 'i' : 'b');
}

struct field {
    const char *name;
    int name_length;
    char type;
    size_t count, size;
};

/* False at the end of the layout, or at a mark of repetition. */
static bool next_field(const char **layout, struct field *field) {
    const char *at = *layout += strspn(*layout, " ");
    if (!*at || *at == '*' || *at == '#')
        return false;
    const char *colon = strchr(at, ':');
    *field = (struct field){at, (int)(colon - at), colon[1]};
    *layout = colon + 2;
    for (; **layout >= '0' && **layout <= '9'; ++*layout)
        field->count = 10 * field->count + (size_t)(**layout - '0');
    if (field->count == 0 && field->type != 's')
        field->count = 1;
    field->size = field->count * (strchr("sb-", field->type) ? 1 : field->type == 'h' ? 2 : 4);
    return true;
}

static void append_field(struct dumper *dumper, struct reader *body, const struct field *field) {
    if (field->name_length > 0)
        append(dumper, " %.*s", field->name_length, field->name);
    if (field->type == '-')
        read_bytes(body, field->size);
    else if (field->type == 's')
        append_text(dumper, read_section(body, field->count ? field->size : body->left));
    else if (field->type == 'p')
        append_property(dumper, body);
    else
        for (size_t i = 0; i < field->count; i++)
            append_value(dumper, body, field->type);
}

static void append_digest(struct dumper *dumper, struct reader *body, size_t count,
                          const char *unit) {
    append(dumper, " %lu %s, crc32 %08lX", (unsigned long)count, unit,
           crc32(0, body->at, (uInt)body->left));
    read_bytes(body, body->left);
}

/* `own_line` is false while the chunk's name is still all that its line holds. */
static void dump_records(struct dumper *dumper, struct reader *body, const char *layout,
                         uint32_t depth, bool own_line) {
    bool bulk = *layout++ == '#';
    size_t size = 0;
    struct field field;
    for (const char *rest = layout; next_field(&rest, &field);)
        size += field.size;
    size_t count = size ? body->left / size : 0;
    if (bulk && count > ALWAYS_LISTED && !dumper->options->full) {
        if (own_line)
            new_line(dumper, depth);
        append_digest(dumper, body, count, "items");
        return;
    }
    for (size_t i = 0; i < count; i++) {
        if (own_line || count > 1)
            new_line(dumper, depth);
        for (const char *rest = layout; next_field(&rest, &field);)
            append_field(dumper, body, &field);
    }
}

static void dump_fields(struct dumper *dumper, struct reader body, const char *layout,
                        uint32_t depth) {
    struct reader first_number = body;
    dumper->colors_left = read_u32(&first_number);
    bool own_line = false;
    struct field field;
    while (next_field(&layout, &field)) {
        if (field.size > body.left) {
            layout = "";
            break;
        }
        if (field.name_length > 0) {
            own_line = true;
            new_line(dumper, depth);
        }
        append_field(dumper, &body, &field);
    }
    if (*layout)
        dump_records(dumper, &body, layout, depth, own_line);
    if (body.left > 0) {
        new_line(dumper, depth);
        append_digest(dumper, &body, body.left, "more bytes");
    }
}

/* A diff heads each hunk with the last line before it that is not indented, so those lines say
 * whose fields follow. A bone's line has its name already. */

enum { MATERIALS = 0x2A, MATERIAL = 0x2B, PIVOTS = 0x102, PIVOT_SIZE = 60, NAME_SIZE = 16 };

/* The name in the first child of a chunk, if it has one there. */
static void append_name(struct dumper *dumper, struct reader body) {
    static const struct {
        uint32_t id, offset;
    } headers[] = {{0x1F, 8},  {0x2C, 0},  {0x101, 4}, {0x201, 4},
                   {0x281, 4}, {0x501, 4}, {0x701, 8}};
    uint32_t id = read_u32(&body);
    uint32_t size = read_u32(&body) & INT32_MAX;
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        uint32_t offset = headers[i].offset;
        if (headers[i].id != id || size > body.left || size <= offset)
            continue;
        read_bytes(&body, offset);
        append_text(dumper, read_section(&body, offset ? MIN(size - offset, NAME_SIZE) : size));
    }
}

/* `material` is NULL once the materials are over. */
static void title_within_mesh(struct dumper *dumper, const struct reader *material) {
    new_line(dumper, 0);
    append(dumper, "in mesh");
    append_name(dumper, dumper->top_level);
    if (material) {
        append(dumper, ", material");
        append_name(dumper, *material);
    }
}

/* A bone has only a number, unless the file holds its skeleton too. */
static void title_channel(struct dumper *dumper, uint32_t id, struct reader body) {
    static const struct {
        uint32_t id, offset;
    } channels[] = {{0x202, 8}, {0x203, 6}, {0x282, 4}, {0x283, 4}, {0x284, 6}};
    for (size_t i = 0; i < COUNT_OF(channels); i++) {
        if (channels[i].id != id || body.left < channels[i].offset + sizeof(uint16_t))
            continue;
        read_bytes(&body, channels[i].offset);
        uint32_t bone = read_u16(&body);
        new_line(dumper, 0);
        append(dumper, "in animation");
        append_name(dumper, dumper->top_level);
        append(dumper, ", bone %u", bone);
        struct reader pivots = dumper->pivots;
        if (bone < pivots.left / PIVOT_SIZE) {
            read_bytes(&pivots, (size_t)bone * PIVOT_SIZE);
            append_text(dumper, read_section(&pivots, NAME_SIZE));
        }
    }
}

static void dump_children(struct dumper *dumper, struct reader parent, uint32_t depth) {
    struct place place = IN_FILE(dumper->file);
    if (depth > dumper->host->limits.nesting) {
        if (dumper->result == W3DR_OK)
            dumper->result = CHECK_LIMIT(dumper->host, place, "nested chunks", depth, nesting);
        return;
    }
    while (parent.left >= CHUNK_HEADER_SIZE) {
        place.offset = (uint64_t)(parent.at - dumper->start);
        uint32_t id = read_u32(&parent);
        uint32_t size = read_u32(&parent) & INT32_MAX;
        struct reader body = read_section(&parent, MIN(size, parent.left));
        if (depth == 0) {
            dumper->top_level_id = id;
            dumper->top_level = body;
        }
        bool in_mesh = depth > 0 && dumper->top_level_id == 0;
        if (in_mesh && id == MATERIAL)
            title_within_mesh(dumper, &body);
        if (id == PIVOTS)
            dumper->pivots = body;
        if (depth == 1)
            title_channel(dumper, id, body);
        const struct chunk_layout *layout = chunk_layout_of(id, dumper->top_level_id, depth);
        new_line(dumper, depth);
        append(dumper, "%s%s 0x%X", depth ? " " : "", layout ? layout->name : "unknown", id);
        if (depth == 0 && layout && !layout->fields)
            append_name(dumper, body);
        if (size > body.left) {
            append(dumper, " (cut short: %u of %u bytes)", (uint32_t)body.left, size);
            if (dumper->result == W3DR_OK)
                dumper->result = report(dumper->host, DIAGNOSTIC_TRUNCATED, place,
                                        "chunk 0x%X is cut short; get a whole copy", id);
        }
        if (layout && !layout->fields)
            dump_children(dumper, body, depth + 1);
        else
            dump_fields(dumper, body, layout ? layout->fields : "", depth + 1);
        if (in_mesh && id == MATERIALS && parent.left > 0)
            title_within_mesh(dumper, NULL);
    }
    if (parent.left > 0)
        dump_fields(dumper, parent, "", depth);
}

w3dr_result dump_chunks(const struct host *host, const char *name, const uint8_t *bytes,
                        size_t size, const w3dr_chunk_dump_desc *dump) {
    struct dumper dumper = {host, name, bytes, dump};
    dump_children(&dumper, reader_of(bytes, size), 0);
    new_line(&dumper, 0);
    return dumper.result;
}
