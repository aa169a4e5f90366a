#include "formats/game_ini_reader.h"

#include "base/text.h"
#include "formats/ini_characters.h"

#include <string.h>

#define LARGEST_NUMBER 1.0e9F

static const char separators[] = " =";
static const char label_separators[] = " =:";

static char *split(char **rest, const char *between) {
    char *token = *rest + strspn(*rest, between);
    *rest = token + strcspn(token, between);
    if (**rest)
        *(*rest)++ = '\0';
    return *token ? token : NULL;
}

const char *game_token(struct game_reader *reader) {
    return split(&reader->rest, separators);
}

bool game_has_token(const struct game_reader *reader) {
    return reader->rest[strspn(reader->rest, separators)] != '\0';
}

static void warn_of_lone_return(struct game_reader *reader, const char *line, size_t length) {
    const char *at = memchr(line, '\r', length);
    while (at && at < line + length && (uint8_t)*at <= ' ')
        at++;
    if (at && at < line + length && *at != ';')
        GAME_WARN(reader, INI_CHARACTER,
                  "a CR alone ends no line for the game, so what follows it here is lost; save the "
                  "file with CRLF");
}

/* The game knows no key with one in it, which leaves us free to read what was meant. One in a value
 * it reads as it stands, and so do we. */
static void mend_lookalikes(struct game_reader *reader) {
    char *text = reader->text;
    struct lookalike odd = find_lookalike(text, text + strlen(text));
    if (!odd.at)
        return;
    const char *key = text + strspn(text, separators);
    if (strchr("/#", *key))
        return;
    if (odd.at > key + strcspn(key, separators)) {
        GAME_WARN(reader, INI_CHARACTER,
                  "this line has a %s, which the game takes for part of the value; type it again "
                  "plainly",
                  odd.name);
        return;
    }
    if (!reader->told_of_lookalikes)
        GAME_WARN(
            reader, INI_CHARACTER,
            "this line has a %s, which the game takes for part of a key; %s every one in the file",
            odd.name, odd.plain ? "type plain characters for" : "remove");
    reader->told_of_lookalikes |= !reader->quiet && odd.plain;
    replace_lookalikes(text);
    text[strcspn(text, ";")] = '\0';
}

/* Copies the next line without its comment, and with spaces for its control characters. */
static void copy_line(struct game_reader *reader) {
    const char *start = reader->next;
    const char *end = memchr(start, '\n', (size_t)(reader->end - start));
    reader->next = end ? end + 1 : reader->end;
    reader->line++;
    size_t length = (size_t)((end ? end : reader->end) - start);
    warn_of_lone_return(reader, start, length);
    const char *comment = memchr(start, ';', length);
    if (comment)
        length = (size_t)(comment - start);
    if (length > GAME_LINE_SIZE) {
        GAME_WARN(reader, INI_SYNTAX, "the game reads only %d characters of a line; shorten it",
                  GAME_LINE_SIZE);
        length = GAME_LINE_SIZE;
    }
    bool is_ascii = true;
    for (size_t i = 0; i < length; i++) {
        reader->text[i] = (char)((uint8_t)start[i] < ' ' ? ' ' : start[i]);
        is_ascii &= (uint8_t)start[i] < 0x80;
    }
    reader->text[length] = '\0';
    if (!is_ascii)
        mend_lookalikes(reader);
}

bool game_next_line(struct game_reader *reader) {
    while (reader->result == W3DR_OK && reader->next < reader->end) {
        copy_line(reader);
        reader->has_equals = strchr(reader->text, '=') != NULL;
        reader->like_heading = reader->text[0] != ' ' && !reader->has_equals;
        reader->rest = reader->text;
        reader->key = game_token(reader);
        if (reader->key)
            return true;
    }
    return false;
}

void game_show_line(const struct game_reader *reader) {
    const struct game_observer *observer = reader->observer;
    if (!observer || reader->depth > GAME_TRACKED_BLOCKS)
        return;
    void (*show)(void *, const struct game_statement *) =
        reader->depth ? observer->statement : observer->heading;
    if (!show)
        return;
    char text[sizeof reader->text];
    text_copy(text, sizeof text, reader->rest);
    struct game_statement statement = {.block =
                                           reader->depth ? reader->open[reader->depth - 1].key : "",
                                       .key = reader->key,
                                       .line = reader->line,
                                       .has_labels = strchr(text, ':') != NULL};
    char *rest = text;
    for (const char *word; statement.word_count < GAME_STATEMENT_WORDS &&
                           (word = split(&rest, " =:\"")) && !name_starts_with(word, "//");)
        statement.words[statement.word_count++] = word;
    show(observer->user, &statement);
}

bool game_key_is(struct game_reader *reader, const char *key) {
    if (text_lower(*reader->key) != text_lower(*key) || !name_equals(reader->key, key))
        return false;
    if (strcmp(reader->key, key) != 0)
        GAME_STOP(reader, INI_KEY_CASE, "the game stops at \"%s\"; write it as \"%s\"", reader->key,
                  key);
    return true;
}

int game_word_index(const char *words, const char *word) {
    for (int index = 0; *words; index++) {
        size_t length = strcspn(words, " ");
        size_t same = 0;
        while (same < length && text_lower(word[same]) == text_lower(words[same]))
            same++;
        if (same == length && !word[length])
            return index;
        words += length + (words[length] == ' ');
    }
    return -1;
}

const char *game_string(struct game_reader *reader) {
    reader->rest += strspn(reader->rest, separators);
    bool in_heading = reader->line == reader->open[0].line;
    if (*reader->rest == '\'' || (*reader->rest == '"' && in_heading))
        GAME_WARN(reader, INI_CHARACTER,
                  "the game takes these quotes for part of the name; remove them");
    if (*reader->rest == '"' && !in_heading) {
        char *text = reader->rest + 1;
        reader->rest = text + strcspn(text, "\"");
        if (*reader->rest)
            *reader->rest++ = '\0';
        return text;
    }
    const char *token = game_token(reader);
    if (!token)
        GAME_WARN(reader, INI_BAD_VALUE, "%s lacks a name", reader->key);
    return token ? token : "";
}

const char *game_name(struct game_reader *reader) {
    const char *name = game_string(reader);
    return name_equals(name, "None") ? "" : name;
}

static float number_of(struct game_reader *reader, const char *token, float otherwise) {
    float value;
    const char *rest = token ? text_parse_float(token, &value) : NULL;
    if (!token)
        GAME_STOP(reader, INI_BAD_VALUE, "%s lacks a number", reader->key);
    else if (!rest)
        GAME_STOP(reader, INI_BAD_VALUE, "%s needs a number, not \"%s\"", reader->key, token);
    else if (rest[0] == ',' && rest[1] >= '0' && rest[1] <= '9')
        GAME_WARN(reader, INI_BAD_VALUE,
                  "the game reads \"%s\" as %g; write a decimal point, and spaces between numbers",
                  token, (double)value);
    return rest ? clamp(value, -LARGEST_NUMBER, LARGEST_NUMBER) : otherwise;
}

float game_number(struct game_reader *reader, float otherwise) {
    return number_of(reader, game_token(reader), otherwise);
}

uint32_t game_count(struct game_reader *reader, uint32_t otherwise) {
    return (uint32_t)max_float(game_number(reader, (float)otherwise), 0);
}

uint32_t game_choice(struct game_reader *reader, const char *words, uint32_t otherwise) {
    const char *token = game_token(reader);
    int index = token ? game_word_index(words, token) : -1;
    if (index < 0)
        GAME_STOP(reader, INI_BAD_VALUE, "%s cannot be \"%s\"; it is one of: %s", reader->key,
                  token ? token : "", words);
    return index < 0 ? otherwise : (uint32_t)index;
}

struct game_range game_range(struct game_reader *reader) {
    float low = game_number(reader, 0);
    float high = game_number(reader, low);
    return (struct game_range){min_float(low, high), high};
}

const char *game_label_token(struct game_reader *reader) {
    return split(&reader->rest, label_separators);
}

/* Reads "X:1 Y:2 Z:3", given the labels "XYZ". */
static bool read_labelled(struct game_reader *reader, const char *labels, vec3 *vector) {
    float values[3];
    for (int i = 0; i < 3; i++) {
        const char *label = split(&reader->rest, label_separators);
        if (!label || text_lower(label[0]) != text_lower(labels[i]) || label[1]) {
            GAME_STOP(reader, INI_BAD_VALUE, "%s needs the form %c:n %c:n %c:n", reader->key,
                      labels[0], labels[1], labels[2]);
            return false;
        }
        values[i] = number_of(reader, split(&reader->rest, label_separators), 0);
    }
    *vector = (vec3){values[0], values[1], values[2]};
    return true;
}

vec4 game_color(struct game_reader *reader, vec4 otherwise) {
    vec3 rgb;
    if (!read_labelled(reader, "RGB", &rgb))
        return otherwise;
    float alpha = 255;
    reader->rest += strspn(reader->rest, separators);
    if (text_lower(reader->rest[0]) == 'a' && strchr(label_separators, reader->rest[1])) {
        reader->rest++;
        alpha = number_of(reader, split(&reader->rest, label_separators), alpha);
    }
    return (vec4){saturate(rgb.x / 255), saturate(rgb.y / 255), saturate(rgb.z / 255),
                  saturate(alpha / 255)};
}

void *game_allocate(struct game_reader *reader, size_t count, size_t size) {
    void *memory = arena_allocate(&reader->definitions->arena, count, size);
    if (!memory)
        reader->result = W3DR_ERROR_MEMORY;
    return memory;
}

void *game_copy(struct game_reader *reader, const void *item, size_t size) {
    void *copy = game_allocate(reader, 1, size);
    return copy ? memcpy(copy, item, size) : NULL;
}

/* Its line lies before it, so no definition needs a field for that. */
const char *game_keep(struct game_reader *reader, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = size > 1 ? game_allocate(reader, sizeof reader->line + size, 1) : NULL;
    if (!copy)
        return "";
    memcpy(copy, &reader->line, sizeof reader->line);
    return memcpy(copy + sizeof reader->line, text, size);
}

uint32_t game_line_of(const char *name) {
    uint32_t line;
    memcpy(&line, name - sizeof line, sizeof line);
    return line;
}

void game_mention(struct game_reader *reader, enum game_reference kind, const char *name,
                  uint32_t line) {
    if (reader->observer && reader->observer->reference && *name)
        reader->observer->reference(reader->observer->user, kind, name, line);
}

const char *game_reference(struct game_reader *reader, enum game_reference kind) {
    const char *name = game_name(reader);
    game_mention(reader, kind, name, reader->line);
    return game_keep(reader, name);
}

static void read_value(struct game_reader *reader, const struct game_field *field, void *value) {
    switch (field->type) {
    case FIELD_BOOLEAN:
        *(bool *)value = game_choice(reader, "No Yes", *(bool *)value);
        break;
    case FIELD_NUMBER:
        *(float *)value = game_number(reader, *(float *)value);
        break;
    case FIELD_COUNT:
        *(uint32_t *)value = game_count(reader, *(uint32_t *)value);
        break;
    case FIELD_CHOICE:
        *(uint32_t *)value = game_choice(reader, field->choices, *(uint32_t *)value);
        break;
    case FIELD_RANGE: {
        struct game_range range = game_range(reader);
        const char *distribution = game_token(reader);
        bool unfinished_in_game =
            distribution &&
            game_word_index("GAUSSIAN TRIANGULAR LOW_BIAS HIGH_BIAS", distribution) >= 0;
        *(struct game_range *)value = unfinished_in_game ? (struct game_range){0, 0} : range;
        break;
    }
    case FIELD_COLOR:
        *(vec4 *)value = game_color(reader, *(vec4 *)value);
        break;
    case FIELD_VECTOR:
        read_labelled(reader, "XYZ", value);
        break;
    case FIELD_NAME:
        *(const char **)value = game_keep(reader, game_name(reader));
        break;
    case FIELD_MODEL:
        *(const char **)value = game_reference(reader, GAME_NAMES_MODEL);
        break;
    case FIELD_TEXTURE:
        *(const char **)value = game_reference(reader, GAME_NAMES_TEXTURE);
        break;
    case FIELD_TERRAIN_TEXTURE:
        *(const char **)value = game_reference(reader, GAME_NAMES_TERRAIN_TEXTURE);
        break;
    case FIELD_PARTICLE_SYSTEM:
        *(const char **)value = game_reference(reader, GAME_NAMES_PARTICLE_SYSTEM);
        break;
    case FIELD_FX_LIST:
        *(const char **)value = game_reference(reader, GAME_NAMES_FX_LIST);
        break;
    case FIELD_OBJECT:
        *(const char **)value = game_reference(reader, GAME_NAMES_OBJECT);
        break;
    }
}

bool game_read_field(struct game_reader *reader, const struct game_field *fields, void *target) {
    for (; fields->key; fields++) {
        if (game_key_is(reader, fields->key)) {
            read_value(reader, fields, (char *)target + fields->offset);
            return true;
        }
    }
    return false;
}

void game_refuse_field(struct game_reader *reader, const char *harmless) {
    if (game_word_index(harmless, reader->key) < 0 && !game_recover_at_heading(reader))
        GAME_STOP(reader, INI_UNKNOWN_KEY,
                  "\"%s\" is no field of this block, and the game stops at it; check its spelling",
                  reader->key);
}
