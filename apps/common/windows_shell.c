#include "common/windows_shell.h"

#include "base/disk.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static bool ends_argument(char c) {
    return c == ' ' || c == '\t' || c == '\0';
}

/* The quote that closes the one at `open`. NULL for an apostrophe, as in 'Allo.w3d. */
static char *closing_single_quote(char *open) {
    char *close = strchr(open + 1, '\'');
    return close && ends_argument(close[1]) ? close : NULL;
}

char *shell_next_argument(char **line) {
    char *argument = *line + strspn(*line, " \t");
    if (!*argument)
        return NULL;
    char *from = argument;
    char *to = argument;
    for (bool quoted = false; *from && (quoted || !ends_argument(*from));) {
        size_t slashes = strspn(from, "\\");
        bool at_value = from == argument || (to > argument && to[-1] == '=');
        char *close = *from == '\'' && !quoted && at_value ? closing_single_quote(from) : NULL;
        if (close) {
            while (++from < close)
                *to++ = *from;
            from++;
        } else if (from[slashes] != '"') {
            *to++ = *from++;
        } else {
            bool odd = slashes % 2 == 1;
            bool escaped = odd && !(quoted && ends_argument(from[slashes + 1]));
            size_t kept = slashes / 2 + (odd && !escaped);
            from += slashes + 1;
            to = (char *)memset(to, '\\', kept) + kept;
            if (escaped)
                *to++ = '"';
            else
                quoted = !quoted;
        }
    }
    *line = *from ? from + 1 : from;
    *to = '\0';
    return argument;
}

/* One part of a pattern, matched in one folder. */
struct expansion {
    struct arguments *arguments;
    const char *folder; /* empty, or with its separator */
    const char *part;
    const char *rest; /* empty, or from its separator on */
};

static w3dr_result expand(struct arguments *arguments, const char *path, size_t settled);

static w3dr_result try_entry(void *user, const struct disk_entry *entry) {
    const struct expansion *step = user;
    char path[DISK_PATH_SIZE];
    if (*entry->name == '.' || !name_matches(entry->name, step->part) ||
        snprintf(path, sizeof path, "%s%s%s", step->folder, entry->name, step->rest) >=
            (int)sizeof path)
        return W3DR_OK;
    return expand(step->arguments, path, strlen(step->folder) + strlen(entry->name));
}

/* The first `settled` bytes of `path` are names, and no pattern. */
static w3dr_result expand(struct arguments *arguments, const char *path, size_t settled) {
    size_t start = settled + strcspn(path + settled, "*?");
    if (!path[start]) {
        if (disk_status(path).kind == DISK_ABSENT)
            return W3DR_OK;
        const char *kept = ARENA_STRING(&arguments->expanded, path);
        return kept && array_push(arguments->expanded.host, &arguments->inputs, kept)
                   ? W3DR_OK
                   : W3DR_ERROR_MEMORY;
    }
    size_t end = start + strcspn(path + start, "/\\");
    while (start > settled && !strchr("/\\:", path[start - 1]))
        start--;
    char folder[DISK_PATH_SIZE];
    char part[DISK_PATH_SIZE];
    text_copy(folder, MIN(start + 1, sizeof folder), path);
    text_copy(part, MIN(end - start + 1, sizeof part), path + start);
    w3dr_result result = disk_list(start ? folder : ".", try_entry,
                                   &(struct expansion){arguments, folder, part, path + end});
    return result == W3DR_ERROR_IO ? W3DR_OK : result;
}

static int by_name(const void *a, const void *b) {
    return name_compare(*(const char *const *)a, *(const char *const *)b);
}

static w3dr_result add_input(struct arguments *arguments, const char *input) {
    static const char verbatim[] = "\\\\?\\"; /* whose question mark is no wildcard */
    uint32_t first = arguments->inputs.count;
    TRY(expand(arguments, input, name_starts_with(input, verbatim) ? strlen(verbatim) : 0));
    if (arguments->inputs.count == first &&
        !array_push(arguments->expanded.host, &arguments->inputs, input))
        return W3DR_ERROR_MEMORY;
    qsort(arguments->inputs.items + first, arguments->inputs.count - first, sizeof input, by_name);
    return W3DR_OK;
}

w3dr_result shell_expand_inputs(const struct host *host, struct arguments *arguments) {
    const char **given = arguments->inputs.items;
    uint32_t count = arguments->inputs.count;
    memset(&arguments->inputs, 0, sizeof arguments->inputs);
    arguments->expanded.host = host;
    w3dr_result result = W3DR_OK;
    for (uint32_t i = 0; result == W3DR_OK && i < count; i++)
        result = add_input(arguments, given[i]);
    memory_free(host, given);
    return result;
}
