/* A baseline counts the known findings by what lasts of them: the code, the path within the mod and
 * the cause. Lines move, mods move, and advice changes with the files around, so those are left
 * out.
 *
 *     {"version": 1, "findings": {"art/w3d/tank.w3d: missing-texture: the texture ...": 1}} */
#include "cli/findings.h"

#include "base/diagnostic.h"
#include "base/disk.h"
#include "base/text.h"
#include "common/console.h"

#include <jansson.h>
#include <string.h>

enum { VERSION = 1, KEY_SIZE = DIAGNOSTIC_LINE_SIZE };

/* How much of `path` is the input and the separator after it; 0 if it lies elsewhere. */
static size_t root_length(const char *path, const char *input) {
    size_t length = strlen(input);
    while (length > 0 && strchr("/\\", input[length - 1]))
        length--;
    size_t separators = strncmp(path, input, length) == 0 ? strspn(path + length, "/\\:") : 0;
    return separators ? length + separators : 0;
}

static const char *path_within_input(const struct finding *finding) {
    const char *file = finding->found.file;
    size_t root = root_length(file, finding->input);
    return root ? file + root : path_base_name(file);
}

static void key_of(const struct finding *finding, const char *path, char key[KEY_SIZE]) {
    snprintf(key, KEY_SIZE, "%s: %s: ", path, finding->found.code);
    size_t length = strlen(key);
    bool is_quoted = false;
    for (const char *at = finding->found.message; *at && length + 1 < KEY_SIZE;) {
        bool begins_word = at == finding->found.message || strchr(" ('", at[-1]);
        if (*at == '\'' && (begins_word || is_quoted))
            is_quoted = !is_quoted;
        if (!is_quoted && name_starts_with(at, "; "))
            break;
        size_t skipped = begins_word ? root_length(at, finding->input) : 0;
        if (!is_quoted && begins_word && name_starts_with(at, "line "))
            skipped = strspn(at + 5, "0123456789") ? 5 + strspn(at + 5, "0123456789") : 0;
        if (!skipped)
            key[length++] = *at;
        at += MAX(skipped, 1);
    }
    key[length] = '\0';
    for (char *at = text_make_printable(key); *at; at++)
        *at = (char)(*at == '\\' ? '/' : text_lower(*at));
}

static w3dr_result read_baseline(const struct host *host, const char *path, json_t **root) {
    uint8_t *bytes;
    size_t size;
    TRY(disk_read(host, path, &bytes, &size));
    size_t mark = size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    json_error_t error;
    *root = json_loadb((const char *)bytes + mark, size - mark, 0, &error);
    memory_free(host, bytes);
    if (!*root) /* as after a merge that went wrong */
        return report(
            host, DIAGNOSTIC_WRONG_FORMAT, AT_LINE(path, (uint32_t)MAX(error.line, 0)),
            "a baseline is JSON in UTF-8, and this is not (%s), so it is neither used nor "
            "replaced",
            error.text);
    json_int_t version = json_integer_value(json_object_get(*root, "version"));
    if (version == VERSION && json_is_object(json_object_get(*root, "findings")))
        return W3DR_OK;
    json_decref(*root);
    *root = NULL;
    return report(host, DIAGNOSTIC_WRONG_FORMAT, IN_FILE(path), "%s",
                  version > VERSION ? "it is from a later w3dr"
                                    : "it lacks a baseline's \"version\": 1 or \"findings\", so it "
                                      "is neither used nor replaced");
}

/* The input may be a part of the mod that the baseline was written for, such as a changed file. So
 * the folders before it are tried too. */
static json_t *find_count(const json_t *counts, const struct finding *finding) {
    const char *file = finding->found.file;
    for (size_t start = (size_t)(path_within_input(finding) - file) + 1; start-- > 0;) {
        if (start > 0 && !strchr("/\\:", file[start - 1]))
            continue;
        char key[KEY_SIZE];
        key_of(finding, file + start, key);
        json_t *count = json_object_get(counts, key);
        if (count)
            return count;
    }
    return NULL;
}

w3dr_result baseline_apply(struct findings *findings, const char *path, uint32_t *hidden) {
    json_t *root = NULL;
    TRY(read_baseline(findings->arena.host, path, &root));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < findings->list.count; i++) {
        json_t *left = find_count(json_object_get(root, "findings"), &findings->list.items[i]);
        if (json_integer_value(left) > 0)
            json_integer_set(left, json_integer_value(left) - 1);
        else
            findings->list.items[kept++] = findings->list.items[i];
    }
    *hidden += findings->list.count - kept;
    findings->list.count = kept;
    json_decref(root);
    return W3DR_OK;
}

static w3dr_result save(const struct host *host, const json_t *root, const char *path) {
    const size_t flags = JSON_INDENT(1) | JSON_SORT_KEYS; /* for short diffs */
    size_t size = json_dumpb(root, NULL, 0, flags);
    char *text = size ? ALLOCATE(host, char, size + 1) : NULL;
    if (!text)
        return W3DR_ERROR_MEMORY;
    text[json_dumpb(root, text, size, flags)] = '\n';
    w3dr_result result = disk_make_folders_for(host, path);
    if (result == W3DR_OK)
        result = disk_write(host, path, text, size + 1);
    memory_free(host, text);
    return result;
}

w3dr_result baseline_write(const struct findings *findings, const char *path) {
    const struct host *host = findings->arena.host;
    json_t *root = NULL;
    if (disk_status(path).kind == DISK_FILE)
        TRY(read_baseline(host, path, &root));
    json_decref(root);
    TRY(disk_check_writable(host, path));
    root = json_pack("{si s{}}", "version", VERSION, "findings");
    json_t *counts = json_object_get(root, "findings");
    bool is_whole = root != NULL;
    for (uint32_t i = 0; i < findings->list.count; i++) {
        char key[KEY_SIZE];
        key_of(&findings->list.items[i], path_within_input(&findings->list.items[i]), key);
        json_int_t count = json_integer_value(json_object_get(counts, key)) + 1;
        is_whole &= json_object_set_new(counts, key, json_integer(count)) == 0;
    }
    w3dr_result result = is_whole ? save(host, root, path) : W3DR_ERROR_MEMORY;
    json_decref(root);
    return result;
}
