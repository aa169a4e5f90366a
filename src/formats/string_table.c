#include "formats/string_table.h"

#include "base/diagnostic.h"
#include "base/reader.h"
#include "base/text.h"
#include "formats/ini_characters.h"

enum { TAG_SIZE = 4, UTF8_PER_UNIT = 3 };

/* Names are shown on one line, so a control character becomes a space. */
static char *put_character(char *at, uint32_t character) {
    bool is_control = character < 0x20 || (character >= 0x7F && character < 0xA0);
    return text_put_character(at, is_control ? ' ' : character);
}

static w3dr_result add(struct string_table *table, const void *label, size_t length, char *text) {
    const char *kept = arena_text(&table->arena, label, length);
    bool fits = kept && text &&
                (table_find(&table->texts, kept) ||
                 table_set(table->arena.host, &table->texts, kept, text));
    return fits ? W3DR_OK : W3DR_ERROR_MEMORY;
}

/* Every bit of a .csf file's text is inverted. */
static uint32_t read_unit(struct reader *units) {
    return read_u16(units) ^ 0xFFFFU;
}

static char *decode_utf16(struct arena *arena, struct reader units) {
    char *text = arena_allocate(arena, units.left / 2 + 1, UTF8_PER_UNIT);
    for (char *at = text; text && units.left > 0;) {
        uint32_t unit = read_unit(&units);
        struct reader after_pair = units;
        uint32_t next = read_unit(&after_pair);
        if (unit >> 10 == 0xD800 >> 10 && next >> 10 == 0xDC00 >> 10) {
            unit = 0x10000 + ((unit & 0x3FF) << 10 | (next & 0x3FF));
            units = after_pair;
        }
        at = put_character(at, unit >> 11 == 0xD800 >> 11 ? 0xFFFD : unit);
    }
    return text;
}

static bool is_tag(const uint8_t *bytes, const char *tag) {
    return bytes && memcmp(bytes, tag, TAG_SIZE) == 0;
}

static struct reader read_counted(struct reader *reader, size_t item_size) {
    uint32_t count = read_u32(reader);
    return read_section(reader,
                        reader_holds(reader, count, item_size) ? count * item_size : SIZE_MAX);
}

/* Gives the label and its first string. False if a tag is wrong or the bytes end. */
static bool read_label(struct reader *reader, struct reader *label, struct reader *first) {
    if (!is_tag(read_bytes(reader, TAG_SIZE), " LBL"))
        return false;
    uint32_t count = read_u32(reader);
    *label = read_counted(reader, 1);
    *first = (struct reader){0};
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *tag = read_bytes(reader, TAG_SIZE);
        bool names_sound = is_tag(tag, "WRTS");
        if (!names_sound && !is_tag(tag, " RTS"))
            return false;
        struct reader units = read_counted(reader, 2);
        if (i == 0)
            *first = units;
        if (names_sound)
            read_counted(reader, 1);
    }
    return !reader->failed;
}

static w3dr_result parse_csf(const char *file, struct reader reader, struct string_table *table) {
    const struct host *host = table->arena.host;
    size_t size = reader.left;
    read_bytes(&reader, 8); /* the tag and the version */
    uint32_t count = read_u32(&reader);
    read_bytes(&reader, 12);
    for (uint32_t i = 0; i < count && !reader.failed; i++) {
        struct place place = {.file = file, .offset = size - reader.left};
        struct reader label;
        struct reader units;
        if (read_label(&reader, &label, &units))
            TRY(add(table, label.at, label.left, decode_utf16(&table->arena, units)));
        else if (!reader.failed)
            return report(host, DIAGNOSTIC_DAMAGED, place,
                          "label %u of its %u is damaged; save it again from its editor",
                          (unsigned)i + 1, (unsigned)count);
    }
    return reader.failed ? report(host, DIAGNOSTIC_TRUNCATED, IN_FILE(file),
                                  "it ends before its last label; copy it again")
                         : W3DR_OK;
}

struct lines {
    const char *at, *end;
    uint32_t number;
};

static void step(struct lines *lines) {
    char passed = *lines->at++;
    lines->number +=
        passed == '\n' || (passed == '\r' && (lines->at == lines->end || *lines->at != '\n'));
}

static bool is_at(const struct lines *lines, const char *text) {
    size_t length = strlen(text);
    return (size_t)(lines->end - lines->at) >= length && memcmp(lines->at, text, length) == 0;
}

static void skip_line(struct lines *lines) {
    while (lines->at < lines->end && *lines->at != '\n' && *lines->at != '\r')
        lines->at++;
}

/* Past spaces, empty lines and comments. False at the end of the file. */
static bool find_word(struct lines *lines) {
    while (lines->at < lines->end) {
        if (is_at(lines, "//"))
            skip_line(lines);
        else if (is_at(lines, UTF8_BOM))
            lines->at += strlen(UTF8_BOM);
        else if ((uint8_t)*lines->at <= ' ')
            step(lines);
        else
            return true;
    }
    return false;
}

/* The first word of a line, whose rest is passed over. */
static size_t take_word(struct lines *lines, const char **word) {
    *word = lines->at;
    while (lines->at < lines->end && (uint8_t)*lines->at > ' ' && !is_at(lines, "//"))
        lines->at++;
    size_t length = (size_t)(lines->at - *word);
    skip_line(lines);
    return length;
}

static bool take_end(struct lines *lines) {
    struct lines after = *lines;
    const char *word;
    if (!find_word(&after) || take_word(&after, &word) != 3 || !name_starts_with(word, "END"))
        return false;
    *lines = after;
    return true;
}

/* A byte that is no part of UTF-8 is Latin-1, as every byte is to the game. */
static char *decode_quoted(struct arena *arena, const char *from, const char *end) {
    char *text = arena_allocate(arena, (size_t)(end - from) + 1, 2);
    for (char *at = text; text && from < end;) {
        bool is_escaped = *from == '\\';
        from += is_escaped;
        uint32_t character = text_next_character(&from);
        if (character <= ' ' || (is_escaped && (character == 'n' || character == 't'))) {
            if (at == text || at[-1] == ' ')
                continue;
            character = ' ';
        }
        at = put_character(at, character);
    }
    return text;
}

/* It may run over several lines. False if it is never closed. */
static bool take_quoted(struct lines *lines, const char **from, const char **to) {
    *from = ++lines->at;
    for (bool is_escaped = false; lines->at < lines->end && (is_escaped || *lines->at != '"');
         step(lines))
        is_escaped = !is_escaped && *lines->at == '\\';
    *to = lines->at;
    skip_line(lines); /* which may name a sound */
    return *to < lines->end;
}

static w3dr_result parse_str(const char *file, struct lines lines, struct string_table *table) {
    const struct host *host = table->arena.host;
    enum { MOST_WARNINGS = 8 };
    for (uint32_t warnings = 0; find_word(&lines);) {
        struct place place = AT_LINE(file, lines.number);
        const char *label;
        size_t length = take_word(&lines, &label);
        if (take_end(&lines))
            continue;
        const char *from = NULL;
        const char *to = NULL;
        if (find_word(&lines) && *lines.at == '"' && !take_quoted(&lines, &from, &to))
            return report(host, DIAGNOSTIC_TRUNCATED, place,
                          "the text of %.*s has no closing quote", (int)MIN(length, 64), label);
        if (from)
            TRY(add(table, label, length, decode_quoted(&table->arena, from, to)));
        if (!(from && take_end(&lines)) && warnings++ < MOST_WARNINGS)
            report(host, DIAGNOSTIC_INI_SYNTAX, place,
                   "the label %.*s needs a line with its text in plain \" quotes, and then END",
                   (int)MIN(length, 64), label);
    }
    return W3DR_OK;
}

static w3dr_result parse(const char *file, const uint8_t *bytes, size_t size,
                         struct string_table *table) {
    if (size == 0)
        return W3DR_OK;
    if (size >= TAG_SIZE && is_tag(bytes, " FSC"))
        return parse_csf(file, reader_of(bytes, size), table);
    if (name_ends_with(file, ".csf"))
        return report(table->arena.host, DIAGNOSTIC_WRONG_FORMAT, IN_FILE(file),
                      "this is no compiled string table; one in text belongs in Data/Generals.str");
    if (memchr(bytes, '\0', MIN(size, 64)))
        return report(table->arena.host, DIAGNOSTIC_TEXT_ENCODING, IN_FILE(file),
                      "this is UTF-16, or not text; the game reads only ANSI, so save it as that");
    return parse_str(file, (struct lines){(const char *)bytes, (const char *)bytes + size, 1},
                     table);
}

w3dr_result string_table_parse(const struct host *host, const char *file, const uint8_t *bytes,
                               size_t size, struct string_table *table) {
    *table = (struct string_table){.arena.host = host};
    w3dr_result result = parse(file, bytes, size, table);
    if (result != W3DR_OK)
        string_table_free(table);
    return result;
}

void string_table_free(struct string_table *table) {
    if (table->arena.host) {
        table_free(table->arena.host, &table->texts);
        arena_free(&table->arena);
    }
    *table = (struct string_table){0};
}
