#include "base/diagnostic.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

static const struct {
    const char *code;
    w3dr_severity severity;
    w3dr_result result;
} kinds[] = {
#define X(name, code, severity, result) {code, severity, result},
    DIAGNOSTICS(X)
#undef X
};

PRINTF_LIKE(5, 0)
static void tell(const struct host *host, enum diagnostic diagnostic, w3dr_severity severity,
                 struct place place, const char *format, va_list arguments) {
    if (!host->report)
        return;

    char message[2048];
    vsnprintf(message, sizeof message, format, arguments);

    char file[1024];
    char chunk[256];
    text_copy(file, sizeof file, place.file ? place.file : "");
    text_copy(chunk, sizeof chunk, place.chunk ? place.chunk : "");
    w3dr_diagnostic told = {.code = kinds[diagnostic].code,
                            .severity = severity,
                            .file = text_make_printable(file),
                            .line = place.line,
                            .chunk = text_make_printable(chunk),
                            .offset = place.offset,
                            .message = text_make_printable(message)};
    host->report(host->user, &told);
}

w3dr_result report(const struct host *host, enum diagnostic diagnostic, struct place place,
                   const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tell(host, diagnostic, kinds[diagnostic].severity, place, format, arguments);
    va_end(arguments);
    return kinds[diagnostic].result;
}

w3dr_result report_raised(const struct host *host, bool fatal, enum diagnostic diagnostic,
                          struct place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tell(host, diagnostic, fatal ? W3DR_ERROR : kinds[diagnostic].severity, place, format,
         arguments);
    va_end(arguments);
    return kinds[diagnostic].result;
}

w3dr_result check_limit(const struct host *host, struct place place, const char *what,
                        uint64_t value, uint32_t limit, const char *limit_name) {
    if (value <= limit)
        return W3DR_OK;
    return report(host, DIAGNOSTIC_OVER_LIMIT, place,
                  "%" PRIu64 " %s are over the limit '%s' of %" PRIu32
                  "; raise it if the input is sound",
                  value, what, limit_name, limit);
}
