/* Reads JSON into structs, by tables that say what each field is. An option's text is turned into
 * JSON first, so the command line and the scene file accept the same values. */
#ifndef COMMON_FIELDS_H
#define COMMON_FIELDS_H

#include "base/arena.h"

#include <jansson.h>

enum field_kind {
    FIELD_TEXT,
    FIELD_TEXTS,  /* a struct list; one text alone is a list of one */
    FIELD_FLOATS, /* `count` of them; or from `least` on, where the rest keep their defaults */
    FIELD_COUNTS, /* the same, of uint32_t */
    FIELD_BOOLEAN,
    FIELD_COLOR,
    FIELD_CHOICE, /* an enum: the index in `names`, where "" is no choice. A boolean is off or on */
    FIELD_CHOICES, /* a bit for each */
    FIELD_LOD,
    FIELD_OBJECT,
    FIELD_OBJECTS /* a struct list of items that start as `blank` */
};

struct field {
    const char *name;
    enum field_kind kind;
    size_t offset;
    uint32_t count, least; /* 0 means 1, and all */
    float low, high;       /* of each number, or of a colour's channels. Both 0 allow any */
    const char *const *names;
    const struct field *fields; /* ends with a null name */
    const void *blank;
    size_t size;
};

struct field_reading {
    struct arena *arena;
    const char *file; /* NULL for the command line, where a wrong value is bad usage */
    char path[256];   /* such as "objects[2].model" */
    uint32_t warnings;
};

/* `record` is the struct that the field lies in. */
w3dr_result field_read(struct field_reading *reading, const struct field *field, json_t *value,
                       void *record);
/* In any letter case. NULL if there is none. */
const struct field *field_named(const struct field *fields, const char *name);
/* What the text of an option stands for. NULL when out of memory. */
json_t *field_value_of_text(const struct field *field, const char *text);

#endif
