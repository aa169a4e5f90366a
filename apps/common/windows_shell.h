/* What a Unix shell does to a command line, and Windows leaves to each program. Plain text work, so
 * that it is built and tested everywhere. */
#ifndef COMMON_WINDOWS_SHELL_H
#define COMMON_WINDOWS_SHELL_H

#include "common/arguments.h"

/* Cuts the next argument off `*line`, in place; NULL at the end. It follows the C runtime's rules,
 * but for two things that people type. In "C:\GAME\" the last quote closes, since no file's name
 * holds a quote; and 'single quotes' are quotes, which to cmd.exe they are not. */
char *shell_next_argument(char **line);

/* Replaces each input that has * or ? by the paths that match it, in order of their names. One that
 * matches nothing stays. Letter case is ignored, and a name's leading dot is never matched. */
w3dr_result shell_expand_inputs(const struct host *host, struct arguments *arguments);

#endif
