/* A command of the w3dr program. main.c parses its options, prints its help and opens the
 * workspace, whose host reports to the console. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "common/console.h"
#include "common/options.h"
#include "common/workspace.h"

struct command {
    const char *name;
    const char *usage;                         /* what follows the name, such as "INPUT [--json]" */
    const char *summary;                       /* one line */
    const char *details;                       /* for its own --help: whole lines, with examples */
    const struct option_group *const *options; /* ends with NULL */
    uint32_t least_inputs, most_inputs;
    enum exit_status (*run)(struct workspace *workspace, struct console *console);
};

extern const struct command render_command, view_command, info_command, check_command,
    export_command, extract_command, bench_command;

#endif
