/* Diagnostics and progress on standard error. */
#ifndef COMMON_CONSOLE_H
#define COMMON_CONSOLE_H

#include <w3dr/base.h>

/* Zero is a fresh one. */
struct console {
    bool quiet;    /* print only errors */
    bool bar_open; /* a progress bar is on the last line */
    uint32_t counts[W3DR_ERROR + 1];
    uint32_t recent[256], warnings_printed; /* a ring of hashes */
};

enum { DIAGNOSTIC_LINE_SIZE = 3584 };

/* "error", "warning" or "note". */
const char *severity_name(w3dr_severity severity);

/* "FILE:LINE: warning: MESSAGE [CODE]", with no line end. */
void diagnostic_format(char line[DIAGNOSTIC_LINE_SIZE], const w3dr_diagnostic *diagnostic);

/* A w3dr_host's `report`, whose `user` is a struct console. */
void console_report(void *user, const w3dr_diagnostic *diagnostic);

/* Draws a progress bar if standard error is a terminal. It goes when `done` reaches `total`. */
void console_progress(struct console *console, uint32_t done, uint32_t total, const char *label);

#endif
