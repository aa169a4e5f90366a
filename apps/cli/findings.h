/* How w3dr check prints and hides what it has found. */
#ifndef CLI_FINDINGS_H
#define CLI_FINDINGS_H

#include "common/findings.h"

/* findings_print.c. All go to standard output. */

/* `quiet` leaves only the errors and the last line. */
w3dr_result findings_print_text(struct findings *findings, uint32_t files, uint32_t hidden,
                                bool quiet);
w3dr_result findings_print_json(const struct findings *findings, uint32_t files, uint32_t hidden);
w3dr_result findings_print_sarif(struct findings *findings);

/* baseline.c */

/* It replaces no file but a baseline. */
w3dr_result baseline_write(const struct findings *findings, const char *path);
/* Takes out those that it lists, and counts them. */
w3dr_result baseline_apply(struct findings *findings, const char *path, uint32_t *hidden);

#endif
