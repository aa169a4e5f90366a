/* Findings for people, for scripts, and for a code host. */
#include "cli/findings.h"

#include "base/disk.h"
#include "base/table.h"
#include "base/text.h"
#include "common/console.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

uint32_t findings_count(const struct findings *findings, w3dr_severity severity) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < findings->list.count; i++)
        count += findings->list.items[i].found.severity == severity;
    return count;
}

/* Without the game, most missing names are the game's, and would bury the rest. */
enum urgency { LIKELY_TYPO, FAILURE, FAULT, MAYBE_THE_GAMES };

static enum urgency urgency_of(const w3dr_diagnostic *found) {
    if (strstr(found->message, "; did you mean "))
        return LIKELY_TYPO;
    if (found->severity == W3DR_ERROR)
        return FAILURE;
    return strstr(found->message, " with --assets") ? MAYBE_THE_GAMES : FAULT;
}

/* Text */

/* Findings that get one line: the first, and how many there are. */
struct group {
    const w3dr_diagnostic *first;
    uint32_t count, order;
};

/* Findings with equal subjects are one group. For a missing name that is "the texture 'x.tga'". */
static size_t subject_length(const w3dr_diagnostic *found) {
    const char *name = strstr(found->message, " '");
    if (!name || !name_starts_with(found->code, "missing-"))
        return 0;
    const char *end = name + 2;
    while (*end && !(*end == '\'' && strchr(" ;,", end[1])))
        end++;
    return (size_t)(end - found->message);
}

static w3dr_result gather(struct findings *findings, bool by_code, struct group **groups,
                          uint32_t *count) {
    const struct host *host = findings->arena.host;
    struct table subjects = {0};
    *count = 0;
    *groups = ARENA_NEW(&findings->arena, struct group, findings->list.count);
    bool is_whole = *groups != NULL;
    for (uint32_t i = 0; i < findings->list.count && is_whole; i++) {
        const w3dr_diagnostic *found = &findings->list.items[i].found;
        const char *subject =
            by_code ? found->code
                    : arena_text(&findings->arena, found->message, subject_length(found));
        struct group *group = subject && *subject ? table_find(&subjects, subject) : NULL;
        if (!group) {
            group = &(*groups)[(*count)++];
            *group = (struct group){found, .order = i};
        }
        group->count++;
        is_whole = subject && table_set(host, &subjects, subject, group);
    }
    table_free(host, &subjects);
    return is_whole ? W3DR_OK : W3DR_ERROR_MEMORY;
}

static int most_first(const void *left, const void *right) {
    const struct group *a = left;
    const struct group *b = right;
    return (a->count != b->count ? a->count < b->count : a->order > b->order) ? 1 : -1;
}

static void print_group(const struct group *group) {
    char message[DIAGNOSTIC_LINE_SIZE / 2];
    char line[DIAGNOSTIC_LINE_SIZE];
    w3dr_diagnostic shown = *group->first;
    snprintf(message, sizeof message, "%s (in %u files)", shown.message, (unsigned)group->count);
    if (group->count > 1)
        shown.message = message;
    diagnostic_format(line, &shown);
    puts(line);
}

static void print_count(uint32_t count, const char *noun, const char *after) {
    printf("%u %s%s%s", count, noun, count == 1 ? "" : "s", after);
}

w3dr_result findings_print_text(struct findings *findings, uint32_t files, uint32_t hidden,
                                bool quiet) {
    struct group *groups;
    uint32_t count;
    TRY(gather(findings, false, &groups, &count));
    for (enum urgency urgency = LIKELY_TYPO; urgency <= MAYBE_THE_GAMES; urgency++)
        for (const struct group *group = groups; group < groups + count; group++)
            if (urgency_of(group->first) == urgency &&
                (!quiet || group->first->severity == W3DR_ERROR))
                print_group(group);
    TRY(gather(findings, true, &groups, &count));
    qsort(groups, count, sizeof *groups, most_first);
    for (uint32_t i = 0; i < count && !quiet && findings->list.count > 1; i++)
        printf("%7u %s\n", (unsigned)groups[i].count, groups[i].first->code);
    print_count(files, "file", " checked: ");
    print_count(findings_count(findings, W3DR_ERROR), "error", ", ");
    print_count(findings_count(findings, W3DR_WARNING), "warning", ", ");
    print_count(findings_count(findings, W3DR_NOTE), "note", hidden ? "; " : "\n");
    if (hidden)
        printf("%u more in the baseline\n", (unsigned)hidden);
    return W3DR_OK;
}

/* JSON */

/* It takes `json` over. */
static w3dr_result print_json(json_t *json, bool is_whole) {
    is_whole &= json && json_dumpf(json, stdout, JSON_INDENT(2)) == 0;
    putchar('\n');
    json_decref(json);
    return is_whole ? W3DR_OK : W3DR_ERROR_IO;
}

static json_t *json_of_finding(const w3dr_diagnostic *found) {
    json_t *json =
        json_pack("{ss ss ss ss}", "code", found->code, "severity", severity_name(found->severity),
                  "file", found->file, "message", found->message);
    if (found->line)
        json_object_set_new(json, "line", json_integer(found->line));
    if (*found->chunk) {
        json_object_set_new(json, "chunk", json_string(found->chunk));
        json_object_set_new(json, "offset", json_integer((json_int_t)found->offset));
    }
    return json;
}

w3dr_result findings_print_json(const struct findings *findings, uint32_t files, uint32_t hidden) {
    json_t *list = json_array();
    bool is_whole = true;
    for (uint32_t i = 0; i < findings->list.count; i++)
        is_whole &=
            json_array_append_new(list, json_of_finding(&findings->list.items[i].found)) == 0;
    return print_json(json_pack("{sI sI sI sI sI so}", "files", (json_int_t)files, "errors",
                                (json_int_t)findings_count(findings, W3DR_ERROR), "warnings",
                                (json_int_t)findings_count(findings, W3DR_WARNING), "notes",
                                (json_int_t)findings_count(findings, W3DR_NOTE), "in_baseline",
                                (json_int_t)hidden, "diagnostics", list),
                      is_whole);
}

/* SARIF 2.1.0 */

enum { ESCAPED_SIZE = 3 * DIAGNOSTIC_LINE_SIZE };

/* A relative path stays relative, which is what a code host wants. */
static json_t *uri_of(const char *path) {
    char uri[ESCAPED_SIZE];
    bool has_drive = *path && path[1] == ':' && (path[2] == '/' || path[2] == '\\');
    size_t length = (size_t)snprintf(uri, sizeof uri, "%s",
                                     has_drive      ? "file:///"
                                     : *path == '/' ? "file://"
                                                    : "");
    for (const char *at = name_starts_with(path, "./") ? path + 2 : path;
         *at && length + 4 < sizeof uri; at++) {
        int c = *at == '\\' ? '/' : (unsigned char)*at;
        char lower = text_lower((char)c);
        bool is_plain = (lower >= 'a' && lower <= 'z') || strchr("0123456789/-._~", c) ||
                        (has_drive && at == path + 1);
        length += (size_t)snprintf(uri + length, 4, is_plain ? "%c" : "%%%02X", c);
    }
    return json_stringn(uri, length);
}

/* Brackets would make a link of a name, and braces a placeholder. */
static json_t *sarif_text(const char *member, const w3dr_diagnostic *found) {
    char plain[DIAGNOSTIC_LINE_SIZE];
    if (*member && found->line)
        snprintf(plain, sizeof plain, "%s:%u: %s", member, (unsigned)found->line, found->message);
    else
        snprintf(plain, sizeof plain, "%s%s%s", member, *member ? ": " : "", found->message);
    char text[ESCAPED_SIZE];
    size_t length = 0;
    for (const char *at = plain; *at; at++) {
        if (strchr("[]\\{}", *at))
            text[length++] = (char)(strchr("{}", *at) ? *at : '\\');
        text[length++] = *at;
    }
    return json_pack("{ss%}", "text", text, length);
}

/* Cuts "mod.big:Art/x.w3d" to the archive, which is what a repository has, and gives the rest. */
static const char *split_member(char *path) {
    for (char *colon = strchr(path, ':'); colon; colon = strchr(colon + 1, ':')) {
        *colon = '\0';
        if (disk_status(path).kind == DISK_FILE)
            return colon + 1;
        *colon = ':';
    }
    return "";
}

/* A code host shows nothing without a line, so a binary file's findings are on its first. */
static json_t *sarif_result(const struct finding *finding) {
    const w3dr_diagnostic *found = &finding->found;
    char path[DIAGNOSTIC_LINE_SIZE];
    text_copy(path, sizeof path, *found->file ? found->file : finding->input);
    const char *member = split_member(path);
    return json_pack("{ss ss so s[{s{s{so} s{sI}}}]}", "ruleId", found->code, "level",
                     severity_name(found->severity), "message", sarif_text(member, found),
                     "locations", "physicalLocation", "artifactLocation", "uri", uri_of(path),
                     "region", "startLine", (json_int_t)(*member ? 1 : MAX(found->line, 1)));
}

static json_t *sarif_rule(const char *code) {
    return json_pack("{ss s{ss} s{ss++}}", "id", code, "shortDescription", "text", code, "help",
                     "text", "w3dr's manual explains ", code, " in docs/diagnostics.md.");
}

w3dr_result findings_print_sarif(struct findings *findings) {
    struct group *codes;
    uint32_t count;
    TRY(gather(findings, true, &codes, &count));
    json_t *rules = json_array();
    json_t *results = json_array();
    bool is_whole = true;
    for (uint32_t i = 0; i < count; i++)
        is_whole &= json_array_append_new(rules, sarif_rule(codes[i].first->code)) == 0;
    for (enum urgency urgency = LIKELY_TYPO; urgency <= MAYBE_THE_GAMES; urgency++)
        for (uint32_t i = 0; i < findings->list.count; i++)
            if (urgency_of(&findings->list.items[i].found) == urgency)
                is_whole &=
                    json_array_append_new(results, sarif_result(&findings->list.items[i])) == 0;
    return print_json(json_pack("{ss ss s[{s{s{ss ss so}} so}]}", "$schema",
                                "https://json.schemastore.org/sarif-2.1.0.json", "version", "2.1.0",
                                "runs", "tool", "driver", "name", "w3dr", "version", w3dr_version(),
                                "rules", rules, "results", results),
                      is_whole);
}
