#include "formats/ini.h"

#include "base/array.h"
#include "base/text.h"
#include "formats/ini_characters.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WARNINGS = 100 };

/* Sorted without regard to case, and then by place in the file. */
struct ini_name {
    const char *name;
    uint32_t position;
};

struct span {
    const char *start, *end;
};

struct parser {
    struct ini *ini;
    const char *text;
    uint32_t line, warnings;
    ARRAY(struct ini_section) sections;
    ARRAY(struct ini_entry) entries; /* of the last section */
};

struct place ini_place(const struct ini *ini, uint32_t line) {
    struct place place = ini->place;
    place.line = place.chunk ? 0 : line;
    return place;
}

#define WARN(parser, diagnostic, ...)                                                              \
    ((parser)->warnings++ < MOST_WARNINGS                                                          \
         ? report((parser)->ini->host, DIAGNOSTIC_##diagnostic,                                    \
                  ini_place((parser)->ini, (parser)->line), __VA_ARGS__)                           \
         : W3DR_OK)

static struct span trim(const char *start, const char *end) {
    while (start < end && (uint8_t)*start <= ' ')
        start++;
    while (end > start && (uint8_t)end[-1] <= ' ')
        end--;
    return (struct span){start, end};
}

static const char *find(struct span span, char wanted) {
    return memchr(span.start, wanted, (size_t)(span.end - span.start));
}

static const char *keep(struct parser *parser, struct span span) {
    return arena_text(&parser->ini->arena, span.start, (size_t)(span.end - span.start));
}

static int compare_names(const void *left, const void *right) {
    const struct ini_name *a = left;
    const struct ini_name *b = right;
    int order = name_compare(a->name, b->name);
    return order ? order : (a->position > b->position) - (a->position < b->position);
}

static void warn_of_twins(struct parser *parser, const struct ini_name *twins, uint32_t line) {
    if (strcmp(twins[0].name, twins[1].name) == 0 && parser->warnings++ < MOST_WARNINGS)
        report(parser->ini->host, DIAGNOSTIC_INI_DUPLICATE, ini_place(parser->ini, line),
               "'%s' is given twice, and only the first counts", twins[1].name);
}

static bool close_section(struct parser *parser) {
    if (parser->sections.count == 0)
        return true;
    struct ini_section *section = &parser->sections.items[parser->sections.count - 1];
    section->count = parser->entries.count;
    section->entries = arena_copy(&parser->ini->arena, parser->entries.items, section->count,
                                  sizeof *section->entries);
    section->index = ARENA_NEW(&parser->ini->arena, struct ini_name, section->count);
    parser->entries.count = 0;
    if (!section->entries || !section->index)
        return false;
    for (uint32_t i = 0; i < section->count; i++)
        section->index[i] = (struct ini_name){section->entries[i].key, i};
    qsort(section->index, section->count, sizeof *section->index, compare_names);
    for (uint32_t i = 1; i < section->count; i++)
        warn_of_twins(parser, &section->index[i - 1],
                      section->entries[section->index[i].position].line);
    return true;
}

static bool open_section(struct parser *parser, struct span name, const char *line_end) {
    struct ini_section section = {keep(parser, name), parser->line,
                                  (uint32_t)(line_end - parser->text)};
    return section.name && close_section(parser) &&
           array_push(parser->ini->host, &parser->sections, section);
}

static bool add_entry(struct parser *parser, struct span key, struct span value,
                      const char *line_end, bool warned) {
    const char *text = parser->text;
    struct ini_entry entry = {keep(parser, key),
                              keep(parser, value),
                              parser->line,
                              (uint32_t)(key.start - text),
                              (uint32_t)(value.start - text),
                              (uint32_t)(value.end - text),
                              .found = warned && find_lookalike(key.start, key.end).at};
    parser->sections.items[parser->sections.count - 1].end = (uint32_t)(line_end - text);
    return entry.key && entry.value && array_push(parser->ini->host, &parser->entries, entry);
}

static bool is_quote(char c) {
    return c == '"' || c == '\'';
}

/* Says whether there was anything to warn of. */
static bool warn_of_characters(struct parser *parser, struct span line) {
    struct lookalike odd = find_lookalike(line.start, line.end);
    const char *equals = find(line, '=');
    struct span value = trim(equals ? equals + 1 : line.end, line.end);
    if (odd.at)
        WARN(parser, INI_CHARACTER,
             "this line has a %s, which the game takes for part of a word; type it again plainly",
             odd.name);
    else if (value.end - value.start > 1 && is_quote(*value.start) && is_quote(value.end[-1]))
        WARN(parser, INI_CHARACTER, "the game takes the quotes for part of %.*s; remove them",
             (int)MIN(value.end - value.start, 128), value.start);
    return odd.at != NULL;
}

/* False when out of memory. */
static bool read_line(struct parser *parser, struct span whole, bool has_headers) {
    const char *comment = find(whole, ';');
    struct span line = trim(whole.start, comment ? comment : whole.end);
    if (line.start == line.end || *line.start == '#' || *line.start == '/')
        return true;
    bool warned = warn_of_characters(parser, line);
    const char *close = find(line, ']');
    if (*line.start == '[' && close)
        return !has_headers || open_section(parser, trim(line.start + 1, close), whole.end);

    const char *equals = find(line, '=');
    bool is_entry = equals && equals > line.start;
    if (is_entry && parser->sections.count > 0)
        return add_entry(parser, trim(line.start, equals), trim(equals + 1, line.end), whole.end,
                         warned);
    if (!warned && is_entry)
        WARN(parser, INI_SYNTAX, "this line is ignored: no [Section] comes before it");
    else if (!warned && (has_headers ? parser->sections.count > 0 || *line.start == '['
                                     : find(line, ':') != NULL))
        WARN(parser, INI_SYNTAX, "this line is ignored: it is neither [Section] nor Key=Value");
    return true;
}

static bool index_sections(struct parser *parser) {
    struct ini *ini = parser->ini;
    ini->count = parser->sections.count;
    ini->sections =
        arena_copy(&ini->arena, parser->sections.items, ini->count, sizeof *ini->sections);
    ini->index = ARENA_NEW(&ini->arena, struct ini_name, ini->count);
    if (!ini->sections || !ini->index)
        return false;
    for (uint32_t i = 0; i < ini->count; i++)
        ini->index[i] = (struct ini_name){ini->sections[i].name, i};
    qsort(ini->index, ini->count, sizeof *ini->index, compare_names);
    for (uint32_t i = 1; i < ini->count; i++)
        warn_of_twins(parser, &ini->index[i - 1], ini->sections[ini->index[i].position].line);
    return true;
}

static w3dr_result read_lines(struct parser *parser, size_t size, bool has_headers) {
    const char *at = parser->text;
    const char *end = at + size;
    if (size >= 3 && memcmp(at, UTF8_BOM, 3) == 0)
        at += 3;
    if (at > parser->text && at < end && *at == '[')
        report(parser->ini->host, DIAGNOSTIC_INI_CHARACTER, ini_place(parser->ini, 1),
               "the byte order mark (BOM) hides this section from the game; save the file without "
               "one, or begin it with an empty line");
    bool told_of_line_ends = false;
    if (!has_headers && !open_section(parser, (struct span){at, at}, at))
        return W3DR_ERROR_MEMORY;
    while (at < end && *at) {
        struct span line = {at, at};
        while (line.end < end && *line.end && *line.end != '\n' && *line.end != '\r')
            line.end++;
        TRY(CHECK_LIMIT(parser->ini->host, parser->ini->place, "lines", ++parser->line, elements));
        if (!read_line(parser, line, has_headers))
            return W3DR_ERROR_MEMORY;
        at = line.end + (line.end < end && *line.end == '\r');
        if (at < end && *at == '\n') {
            at++;
        } else if (at < end && (uint8_t)*at > ' ' && !told_of_line_ends) {
            told_of_line_ends = true;
            WARN(parser, INI_CHARACTER,
                 "this line ends in CR alone, so the game joins the next to it; save it with CRLF");
        }
    }
    if (has_headers && trim(at, end).start < end)
        WARN(parser, INI_CHARACTER, "a zero byte ends the text here, and the rest is not read");
    return close_section(parser) && index_sections(parser) ? W3DR_OK : W3DR_ERROR_MEMORY;
}

static w3dr_result parse(const struct host *host, struct place place, const char *text, size_t size,
                         bool has_headers, struct ini *ini) {
    *ini = (struct ini){host, place, {host}};
    struct parser parser = {ini, size > 0 ? text : ""};
    w3dr_result result = read_lines(&parser, size, has_headers);
    array_free(host, &parser.sections);
    array_free(host, &parser.entries);
    if (result != W3DR_OK)
        ini_free(ini);
    return result;
}

w3dr_result ini_parse(const struct host *host, struct place place, const char *text, size_t size,
                      struct ini *ini) {
    if (size >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0 ||
                      !text[0] != !text[1]))
        return report(
            host, DIAGNOSTIC_TEXT_ENCODING, place,
            "it is saved as UTF-16, which the game cannot read; save it as UTF-8 or ANSI");
    return parse(host, place, text, size, true, ini);
}

w3dr_result ini_parse_section(const struct host *host, struct place place, const char *text,
                              size_t size, struct ini *ini) {
    return parse(host, place, text, size, false, ini);
}

void ini_free(struct ini *ini) {
    arena_free(&ini->arena);
    ini->sections = NULL;
    ini->count = 0;
}

/* The first of the names that match in any case, or where it would be. */
static uint32_t lower_bound(const struct ini_name *index, uint32_t count, const char *name) {
    uint32_t low = 0;
    while (low < count) {
        uint32_t middle = low + (count - low) / 2;
        if (name_compare(index[middle].name, name) < 0)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

/* The position of the best match, or `count`. Entries with no value are passed over. */
static uint32_t best_match(const struct ini_name *index, uint32_t count, const char *name,
                           const struct ini_entry *entries) {
    enum { MOST_SPELLINGS = 64 };
    uint32_t first = lower_bound(index, count, name);
    uint32_t best = count;
    for (uint32_t i = first;
         i < MIN(count, first + MOST_SPELLINGS) && name_equals(index[i].name, name); i++) {
        if (entries && !*entries[index[i].position].value)
            continue;
        if (strcmp(index[i].name, name) == 0)
            return index[i].position;
        best = MIN(best, index[i].position);
    }
    return best;
}

static bool note_found(struct ini *ini, bool *found, uint32_t line, const char *written,
                       const char *wanted) {
    bool same = strcmp(written, wanted) == 0;
    if (!*found && !same)
        report(ini->host, DIAGNOSTIC_INI_KEY_CASE, ini_place(ini, line),
               "'%s' is ignored, as in the game, where letter case counts; write it as '%s'",
               written, wanted);
    *found = true;
    return same;
}

struct ini_section *ini_find_section(struct ini *ini, const char *name) {
    uint32_t position = best_match(ini->index, ini->count, name, NULL);
    if (position == ini->count)
        return NULL;
    struct ini_section *section = &ini->sections[position];
    return note_found(ini, &section->found, section->line, section->name, name) ? section : NULL;
}

struct ini_entry *ini_find(struct ini *ini, struct ini_section *section, const char *key) {
    if (!section)
        return NULL;
    uint32_t position = best_match(section->index, section->count, key, section->entries);
    if (position == section->count)
        return NULL;
    struct ini_entry *entry = &section->entries[position];
    return note_found(ini, &entry->found, entry->line, entry->key, key) ? entry : NULL;
}
