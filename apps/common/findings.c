#include "common/findings.h"

#include "base/disk.h"
#include "base/text.h"
#include "common/console.h"

#include <string.h>

struct findings findings_new(const struct host *host) {
    return (struct findings){.arena.host = host, .seen.case_sensitive = true};
}

void findings_free(struct findings *findings) {
    const struct host *host = findings->arena.host;
    table_free(host, &findings->seen);
    array_free(host, &findings->list);
    arena_free(&findings->arena);
    *findings = findings_new(host);
}

void findings_add(struct findings *findings, const w3dr_diagnostic *found, const char *input) {
    struct arena *arena = &findings->arena;
    char line[DIAGNOSTIC_LINE_SIZE];
    diagnostic_format(line, found);
    if (table_find(&findings->seen, line))
        return;
    struct finding kept = {*found, input};
    char *key = ARENA_STRING(arena, line);
    kept.found.file = ARENA_STRING(arena, found->file);
    kept.found.chunk = ARENA_STRING(arena, found->chunk);
    kept.found.message = ARENA_STRING(arena, found->message);
    findings->is_incomplete |= !key || !kept.found.file || !kept.found.chunk ||
                               !kept.found.message ||
                               !table_set(arena->host, &findings->seen, key, key) ||
                               !array_push(arena->host, &findings->list, kept);
}

uint32_t findings_count(const struct findings *findings, w3dr_severity severity) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < findings->list.count; i++)
        count += findings->list.items[i].found.severity == severity;
    return count;
}

enum urgency urgency_of(const w3dr_diagnostic *found) {
    if (strstr(found->message, "; did you mean "))
        return LIKELY_TYPO;
    if (found->severity == W3DR_ERROR)
        return FAILURE;
    return strstr(found->message, " with --assets") ? MAYBE_THE_GAMES : FAULT;
}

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

w3dr_result findings_gather(struct findings *findings, bool by_code, struct finding_group **groups,
                            uint32_t *count) {
    const struct host *host = findings->arena.host;
    struct table subjects = {0};
    *count = 0;
    *groups = ARENA_NEW(&findings->arena, struct finding_group, findings->list.count);
    bool is_whole = *groups != NULL;
    for (uint32_t i = 0; i < findings->list.count && is_whole; i++) {
        const w3dr_diagnostic *found = &findings->list.items[i].found;
        const char *subject =
            by_code ? found->code
                    : arena_text(&findings->arena, found->message, subject_length(found));
        struct finding_group *group = subject && *subject ? table_find(&subjects, subject) : NULL;
        if (!group) {
            group = &(*groups)[(*count)++];
            *group = (struct finding_group){found, .order = i};
        }
        group->count++;
        is_whole = subject && table_set(host, &subjects, subject, group);
    }
    table_free(host, &subjects);
    return is_whole ? W3DR_OK : W3DR_ERROR_MEMORY;
}

json_t *finding_to_json(const w3dr_diagnostic *found) {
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

const char *finding_split_member(char *path) {
    for (char *colon = strchr(path, ':'); colon; colon = strchr(colon + 1, ':')) {
        *colon = '\0';
        if (disk_status(path).kind == DISK_FILE)
            return colon + 1;
        *colon = ':';
    }
    return "";
}
