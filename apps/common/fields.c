#include "common/fields.h"

#include "base/diagnostic.h"
#include "base/text.h"
#include "common/scene_file.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NUMBERS = 12, MOST_WARNINGS = 20, BRIGHTEST_LIGHT = 16 };

static w3dr_result wrong(const struct field_reading *reading, const char *wanted) {
    return report(reading->arena->host,
                  reading->file ? DIAGNOSTIC_DAMAGED : DIAGNOSTIC_BAD_ARGUMENT,
                  IN_FILE(reading->file), "%s must be %s", reading->path, wanted);
}

static bool in_range(const struct field *field, double number) {
    return !(field->low < field->high) || (field->low <= number && number <= field->high);
}

/* A stored file still opens, with the nearest value. An option can be typed again. */
static w3dr_result out_of_range(struct field_reading *reading, const struct field *field,
                                double *number) {
    char range[64];
    snprintf(range, sizeof range, field->high < FLT_MAX ? "from %g to %g" : "%g or more",
             field->low, field->high);
    if (!reading->file)
        return wrong(reading, range);
    double nearest = fmin(fmax(*number, field->low), field->high);
    if (reading->warnings++ < MOST_WARNINGS)
        report(reading->arena->host, DIAGNOSTIC_BAD_NUMBER, IN_FILE(reading->file),
               "%s should be %s, so its %g is read as %g", reading->path, range, *number, nearest);
    *number = nearest;
    return W3DR_OK;
}

/* Rows may be nested. False unless all are numbers that a float can hold. */
static bool gather_numbers(json_t *value, double numbers[MOST_NUMBERS], uint32_t *count,
                           int depth) {
    if (json_is_number(value) && *count < MOST_NUMBERS) {
        numbers[*count] = json_number_value(value);
        return fabs(numbers[(*count)++]) <= FLT_MAX;
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        if (depth == 2 || !gather_numbers(json_array_get(value, i), numbers, count, depth + 1))
            return false;
    return json_is_array(value);
}

static w3dr_result read_numbers(struct field_reading *reading, const struct field *field,
                                json_t *value, void *to) {
    uint32_t most = MAX(field->count, 1);
    uint32_t least = field->least ? field->least : most;
    double numbers[MOST_NUMBERS];
    uint32_t count = 0;
    bool sound = gather_numbers(value, numbers, &count, 0) && count >= least && count <= most;
    bool whole = field->kind == FIELD_COUNTS;
    for (uint32_t i = 0; sound && i < count; i++) {
        sound = !whole ||
                (numbers[i] >= 0 && numbers[i] <= UINT32_MAX && numbers[i] == floor(numbers[i]));
        if (sound && !in_range(field, numbers[i]))
            TRY(out_of_range(reading, field, &numbers[i]));
        if (sound && whole)
            ((uint32_t *)to)[i] = (uint32_t)numbers[i];
        else
            ((float *)to)[i] = (float)numbers[i];
    }
    if (sound)
        return W3DR_OK;
    char wanted[64];
    snprintf(wanted, sizeof wanted, "%s%u %snumber%s%s", least < most ? "2 or " : "",
             (unsigned)most, whole ? "whole " : "", most > 1 ? "s" : "",
             whole ? " from 0 to 4294967295" : "");
    return wrong(reading, wanted);
}

/* Paint programs count to 255. A light may be brighter than 1, but then it is only warned of. */
static w3dr_result check_channels(struct field_reading *reading, const struct field *field,
                                  double rgb[3]) {
    double most = fmax(rgb[0], fmax(rgb[1], rgb[2]));
    bool is_light = !(field->low < field->high);
    if (most > (is_light ? BRIGHTEST_LIGHT : 2 * field->high)) {
        unsigned hex = 0;
        for (int c = 0; c < 3; c++)
            hex = hex << 8 | (unsigned)fmin(fmax(rgb[c], 0), 255);
        return report(
            reading->arena->host,
            is_light        ? DIAGNOSTIC_BAD_NUMBER
            : reading->file ? DIAGNOSTIC_DAMAGED
                            : DIAGNOSTIC_BAD_ARGUMENT,
            IN_FILE(reading->file),
            "%s: colours run from 0 to 1, or are #rrggbb; for %g,%g,%g of 255, write #%06x",
            reading->path, rgb[0], rgb[1], rgb[2], hex);
    }
    for (int c = 0; c < 3; c++)
        if (!in_range(field, rgb[c]))
            TRY(out_of_range(reading, field, &rgb[c]));
    return W3DR_OK;
}

static w3dr_result read_color(struct field_reading *reading, const struct field *field,
                              json_t *value, w3dr_color *color) {
    const char *text = json_string_value(value);
    double numbers[MOST_NUMBERS];
    uint32_t count = 0;
    if (text) {
        text += *text == '#';
        unsigned long rgb = strtoul(text, NULL, 16);
        for (; count < 3 && strlen(text) == 6 && strspn(text, "0123456789abcdefABCDEF") == 6;
             count++)
            numbers[count] = (double)(rgb >> (16 - 8 * count) & 255) / 255 + 1e-6;
    } else if (!gather_numbers(value, numbers, &count, 1)) {
        count = 0;
    }
    if (count != 3)
        return wrong(reading, "a colour: #rrggbb, or three numbers from 0 to 1");
    if (!text)
        TRY(check_channels(reading, field, numbers));
    *color = (w3dr_color){(float)numbers[0], (float)numbers[1], (float)numbers[2]};
    return W3DR_OK;
}

static w3dr_result read_choice(const struct field_reading *reading, const char *const *names,
                               json_t *value, uint32_t *index) {
    const char *text =
        json_is_boolean(value) ? (json_is_true(value) ? "on" : "off") : json_string_value(value);
    char wanted[320] = "one of";
    for (*index = 0; names[*index]; ++*index) {
        if (!*names[*index])
            continue;
        if (text && name_equals(text, names[*index]))
            return W3DR_OK;
        size_t length = strlen(wanted);
        snprintf(wanted + length, sizeof wanted - length, " %s%s", names[*index],
                 names[*index + 1] ? "," : "");
    }
    return wrong(reading, wanted);
}

static size_t item_count(json_t *value) {
    return json_is_array(value) ? json_array_size(value) : 1;
}

static json_t *item_at(json_t *value, size_t index) {
    return json_is_array(value) ? json_array_get(value, index) : value;
}

static w3dr_result read_choices(const struct field_reading *reading, const char *const *names,
                                json_t *value, uint32_t *bits) {
    *bits = 0;
    for (size_t i = 0; i < item_count(value); i++) {
        uint32_t index;
        TRY(read_choice(reading, names, item_at(value, i), &index));
        *bits |= 1U << index;
    }
    return *bits ? W3DR_OK : wrong(reading, "a list of at least one name");
}

static w3dr_result read_text(const struct field_reading *reading, json_t *value,
                             const char **text) {
    if (!json_is_string(value))
        return wrong(reading, "text");
    *text = ARENA_STRING(reading->arena, json_string_value(value));
    return *text ? W3DR_OK : W3DR_ERROR_MEMORY;
}

const struct field *field_named(const struct field *fields, const char *name) {
    while (fields->name && !name_equals(fields->name, name))
        fields++;
    return fields->name ? fields : NULL;
}

static w3dr_result read_object(struct field_reading *reading, const struct field *fields,
                               json_t *object, void *record) {
    if (!json_is_object(object))
        return wrong(reading, "an object, in { }");
    size_t length = strlen(reading->path);
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        snprintf(reading->path + length, sizeof reading->path - length, "%s%s", length ? "." : "",
                 key);
        const struct field *field = field_named(fields, key);
        if (field && !json_is_null(value))
            TRY(field_read(reading, field, value, record));
        else if (!field && reading->warnings++ < MOST_WARNINGS)
            report(reading->arena->host, DIAGNOSTIC_UNKNOWN_FIELD, IN_FILE(reading->file),
                   "the field '%s' is unknown, and is ignored", reading->path);
    }
    reading->path[length] = '\0';
    return W3DR_OK;
}

static w3dr_result read_list(struct field_reading *reading, const struct field *field,
                             json_t *value, struct list *list) {
    size_t size = field->kind == FIELD_TEXTS ? sizeof(const char *) : field->size;
    TRY(CHECK_LIMIT(reading->arena->host, IN_FILE(reading->file), "entries", item_count(value),
                    elements));
    *list = (struct list){arena_allocate(reading->arena, item_count(value), size),
                          (uint32_t)item_count(value)};
    if (!list->items)
        return W3DR_ERROR_MEMORY;
    size_t length = strlen(reading->path);
    for (uint32_t i = 0; i < list->count; i++) {
        void *item = (char *)list->items + i * size;
        snprintf(reading->path + length, sizeof reading->path - length, "[%u]", (unsigned)i);
        TRY(field->kind == FIELD_TEXTS ? read_text(reading, item_at(value, i), item)
                                       : read_object(reading, field->fields, item_at(value, i),
                                                     memcpy(item, field->blank, size)));
    }
    return W3DR_OK;
}

static w3dr_result read_lod(const struct field_reading *reading, json_t *value, int32_t *lod) {
    if (json_is_string(value) && name_equals(json_string_value(value), "auto"))
        *lod = W3DR_LOD_AUTO;
    else if (json_is_number(value) && json_number_value(value) >= 0)
        *lod = (int32_t)fmin(json_number_value(value), W3DR_LOD_FINEST);
    else
        return wrong(reading, "a detail level from 0, or auto");
    return W3DR_OK;
}

w3dr_result field_read(struct field_reading *reading, const struct field *field, json_t *value,
                       void *record) {
    void *to = (char *)record + field->offset;
    switch (field->kind) {
    case FIELD_TEXT:
        return read_text(reading, value, to);
    case FIELD_FLOATS:
    case FIELD_COUNTS:
        return read_numbers(reading, field, value, to);
    case FIELD_BOOLEAN:
        *(bool *)to = json_is_true(value);
        return json_is_boolean(value) ? W3DR_OK : wrong(reading, "true or false");
    case FIELD_COLOR:
        return read_color(reading, field, value, to);
    case FIELD_CHOICE:
        return read_choice(reading, field->names, value, to);
    case FIELD_CHOICES:
        return read_choices(reading, field->names, value, to);
    case FIELD_LOD:
        return read_lod(reading, value, to);
    case FIELD_OBJECT:
        return read_object(reading, field->fields, value, to);
    default:
        return read_list(reading, field, value, to);
    }
}

json_t *field_value_of_text(const struct field *field, const char *text) {
    if (field->kind == FIELD_BOOLEAN)
        return json_boolean(strcmp(text, "true") == 0);
    if (field->kind == FIELD_TEXTS || field->kind == FIELD_CHOICES) {
        json_t *list = json_array();
        for (size_t length; *text; text += length + (text[length] == ','))
            json_array_append_new(list, json_stringn_nocheck(text, length = strcspn(text, ",")));
        return list;
    }
    double numbers[MOST_NUMBERS];
    uint32_t count = field->kind == FIELD_TEXT ? 0 : parse_numbers(text, numbers, MOST_NUMBERS);
    if (count == 0 || (count == 1 && field->kind == FIELD_COLOR))
        return json_string_nocheck(text);
    if (count == 1)
        return json_real(numbers[0]);
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++)
        json_array_append_new(list, json_real(numbers[i]));
    return list;
}
