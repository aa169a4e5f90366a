/* Checks the inputs of a command line, each in the asset path that suits it. */
#ifndef COMMON_CHECK_H
#define COMMON_CHECK_H

#include "common/findings.h"
#include "common/workspace.h"

struct check_outcome {
    uint32_t files;
    bool is_partial; /* something that was named could not be opened */
    bool is_whole;   /* memory sufficed */
};

/* There is at least one input. It honours --assets, --names and --ignore. */
struct check_outcome check_inputs(const struct arguments *arguments, struct findings *findings);

/* Of --ignore. */
w3dr_result check_refuse_unknown_codes(const struct workspace *workspace);

#endif
