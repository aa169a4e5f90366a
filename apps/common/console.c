#include "common/console.h"

#include "base/table.h"
#include "base/text.h"
#include "common/system.h"

#include <inttypes.h>

const char *severity_name(w3dr_severity severity) {
    return severity == W3DR_ERROR ? "error" : severity == W3DR_WARNING ? "warning" : "note";
}

void diagnostic_format(char line[DIAGNOSTIC_LINE_SIZE], const w3dr_diagnostic *diagnostic) {
    char place[320] = "";
    if (diagnostic->line)
        snprintf(place, sizeof place, ":%" PRIu32, diagnostic->line);
    else if (*diagnostic->chunk)
        snprintf(place, sizeof place, " (%s, byte %" PRIu64 ")", diagnostic->chunk,
                 diagnostic->offset);
    snprintf(line, DIAGNOSTIC_LINE_SIZE, "%s%s: %s: %s [%s]",
             *diagnostic->file ? diagnostic->file : "w3dr", place,
             severity_name(diagnostic->severity), diagnostic->message, diagnostic->code);
}

static void erase_bar(struct console *console) {
    if (console->bar_open)
        fprintf(stderr, "\r%79s\r", "");
    console->bar_open = false;
}

/* A stage's trial scene meets what its real one does, and a mod's units lack the same things. */
static bool is_repeat(struct console *console, const char *line) {
    uint32_t hash = hash_name(line);
    for (uint32_t i = 0; i < MIN(console->warnings_printed, COUNT_OF(console->recent)); i++)
        if (console->recent[i] == hash)
            return true;
    console->recent[console->warnings_printed++ % COUNT_OF(console->recent)] = hash;
    return false;
}

void console_report(void *user, const w3dr_diagnostic *diagnostic) {
    struct console *console = user;
    console->counts[diagnostic->severity]++;
    if (console->quiet && diagnostic->severity != W3DR_ERROR)
        return;
    char line[DIAGNOSTIC_LINE_SIZE];
    diagnostic_format(line, diagnostic);
    if (diagnostic->severity != W3DR_ERROR && is_repeat(console, line))
        return;
    erase_bar(console);
    fprintf(stderr, "%s\n", line);
}

void console_progress(struct console *console, uint32_t done, uint32_t total, const char *label) {
    enum { WIDTH = 24 };
    erase_bar(console);
    if (console->quiet || done >= total || !system_is_terminal(stderr))
        return;
    char name[36];
    text_copy(name, sizeof name, label);
    int filled = (int)((uint64_t)done * WIDTH / total);
    fprintf(stderr, "[%.*s%*s] %" PRIu32 "/%" PRIu32 " %s", filled, "########################",
            WIDTH - filled, "", done, total, text_make_printable(name));
    console->bar_open = true;
}
