/* Findings for people, for scripts, and for a code host. */
#include "cli/findings.h"

#include "base/text.h"
#include "common/console.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Text */

static int most_first(const void *left, const void *right) {
    const struct finding_group *a = left;
    const struct finding_group *b = right;
    return (a->count != b->count ? a->count < b->count : a->order > b->order) ? 1 : -1;
}

static void print_group(const struct finding_group *group) {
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
    struct finding_group *groups;
    uint32_t count;
    TRY(findings_gather(findings, false, &groups, &count));
    for (enum urgency urgency = LIKELY_TYPO; urgency <= MAYBE_THE_GAMES; urgency++)
        for (const struct finding_group *group = groups; group < groups + count; group++)
            if (urgency_of(group->first) == urgency &&
                (!quiet || group->first->severity == W3DR_ERROR))
                print_group(group);
    TRY(findings_gather(findings, true, &groups, &count));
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

w3dr_result findings_print_json(const struct findings *findings, uint32_t files, uint32_t hidden) {
    json_t *list = json_array();
    bool is_whole = true;
    for (uint32_t i = 0; i < findings->list.count; i++)
        is_whole &=
            json_array_append_new(list, finding_to_json(&findings->list.items[i].found)) == 0;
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

/* A code host shows nothing without a line, so a binary file's findings are on its first. */
static json_t *sarif_result(const struct finding *finding) {
    const w3dr_diagnostic *found = &finding->found;
    char path[DIAGNOSTIC_LINE_SIZE];
    text_copy(path, sizeof path, *found->file ? found->file : finding->input);
    const char *member = finding_split_member(path);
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
    struct finding_group *codes;
    uint32_t count;
    TRY(findings_gather(findings, true, &codes, &count));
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
