/* What w3dr check has found, kept until the end so that it can be grouped, hidden and printed. */
#ifndef CLI_FINDINGS_H
#define CLI_FINDINGS_H

#include "base/arena.h"
#include "base/array.h"

struct finding {
    w3dr_diagnostic found;
    const char *input; /* that was being checked */
};

struct findings {
    struct arena arena;
    ARRAY(struct finding) list;
};

/* findings_print.c. All go to standard output. */

/* `quiet` leaves only the errors and the last line. */
w3dr_result findings_print_text(struct findings *findings, uint32_t files, uint32_t hidden,
                                bool quiet);
w3dr_result findings_print_json(const struct findings *findings, uint32_t files, uint32_t hidden);
w3dr_result findings_print_sarif(struct findings *findings);
uint32_t findings_count(const struct findings *findings, w3dr_severity severity);

/* baseline.c */

/* It replaces no file but a baseline. */
w3dr_result baseline_write(const struct findings *findings, const char *path);
/* Takes out those that it lists, and counts them. */
w3dr_result baseline_apply(struct findings *findings, const char *path, uint32_t *hidden);

#endif
