#include "support/check.h"

#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Each block begins with its size. */
enum { BLOCK_HEADER = 16 };

void check_near(double value, double wanted, double tolerance, const char *file, int line) {
    if (fabs(value - wanted) <= tolerance)
        return;
    print_error("%.9g is not within %g of %.9g\n", value, tolerance, wanted);
    _fail(file, line);
}

static void *reallocate(void *user, void *memory, size_t size) {
    struct recorder *recorder = user;
    size_t *block = memory ? (size_t *)((char *)memory - BLOCK_HEADER) : NULL;
    size_t old_size = block ? *block : 0;
    if (size == 0) {
        recorder->bytes_in_use -= old_size;
        free(block);
        return NULL;
    }
    if (++recorder->allocations == recorder->fail_at)
        return NULL;
    size_t *grown = realloc(block, BLOCK_HEADER + size);
    if (!grown)
        return NULL;
    *grown = size;
    recorder->bytes_in_use += size - old_size;
    recorder->peak_bytes = MAX(recorder->peak_bytes, recorder->bytes_in_use);
    return (char *)grown + BLOCK_HEADER;
}

static void record(void *user, const w3dr_diagnostic *diagnostic) {
    struct recorder *recorder = user;
    recorder->warnings += diagnostic->severity == W3DR_WARNING;
    recorder->errors += diagnostic->severity == W3DR_ERROR;
    if (getenv("W3DR_TEST_VERBOSE") || strcmp(diagnostic->code, "gpu-validation") == 0)
        print_message("%s: %s [%s]\n", diagnostic->file, diagnostic->message, diagnostic->code);
    if (recorder->count == RECORDED_DIAGNOSTICS)
        return;
    uint32_t i = recorder->count++;
    text_copy(recorder->diagnostics[i].code, sizeof recorder->diagnostics[i].code,
              diagnostic->code);
    text_copy(recorder->diagnostics[i].message, sizeof recorder->diagnostics[i].message,
              diagnostic->message);
    recorder->diagnostics[i].severity = diagnostic->severity;
    recorder->diagnostics[i].line = diagnostic->line;
}

w3dr_host recorder_public_host(struct recorder *recorder) {
    return (w3dr_host){.reallocate = reallocate, .report = record, .user = recorder};
}

struct host recorder_host(struct recorder *recorder) {
    w3dr_host host = recorder_public_host(recorder);
    return host_with_defaults(&host);
}

uint32_t recorded(const struct recorder *recorder, const char *code, const char *text) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < recorder->count; i++)
        count += strcmp(recorder->diagnostics[i].code, code) == 0 &&
                 strstr(recorder->diagnostics[i].message, text);
    return count;
}

const char *shared_path(const char *relative) {
    static char path[1024];
    const char *folder = getenv("W3DR_SHARED");
    folder = folder ? folder : "../shared";
    snprintf(path, sizeof path, "%s/corpus/INDEX.tsv", folder);
    FILE *index = fopen(path, "rb");
    if (index) {
        fclose(index);
    } else {
        print_message("skipped: no game files in %s\n", folder);
        skip();
    }
    snprintf(path, sizeof path, "%s/%s", folder, relative);
    return path;
}

const char *scratch_path(const char *relative) {
    static char path[1024];
    snprintf(path, sizeof path, "%s/%s", SCRATCH_FOLDER, relative);
    return path;
}
