/* The command line, read against tables of options. The same tables print the help. */
#ifndef COMMON_ARGUMENTS_H
#define COMMON_ARGUMENTS_H

#include "base/arena.h"
#include "base/array.h"

#include <stdio.h>

enum exit_status { EXIT_DONE, EXIT_BAD_INPUT, EXIT_BAD_USAGE, EXIT_NO_DEVICE };

struct option {
    const char *name;  /* such as "--size" */
    const char *value; /* what the help calls its value, such as "WxH"; NULL if it takes none */
    const char *help;
    const char *field;   /* of the scene file, that it overrides, such as "camera.eye"; or NULL */
    const char *implied; /* the field's value, for an option that takes none */
    char letter;         /* its short form, or 0 */
};

struct option_group {
    const char *title;
    const struct option *options; /* ends with a null name */
};

struct given_option {
    const struct option *option;
    const char *value;
};

/* It borrows the strings of argv. Zero is an empty command line. */
struct arguments {
    ARRAY(const char *) inputs;
    ARRAY(struct given_option) options;
    struct arena expanded; /* the inputs that wildcards stood for */
};

/* `argv` starts after the program's and the command's name. `groups` ends with NULL. Bad usage is
 * reported, and gives W3DR_ERROR_ARGUMENT. Call arguments_free either way. */
w3dr_result arguments_parse(const struct host *host, int argc, char *const *argv,
                            const struct option_group *const *groups, struct arguments *arguments);
void arguments_free(const struct host *host, struct arguments *arguments);

/* The last value given for an option; "" for one that takes none; NULL if it was not given. */
const char *arguments_find(const struct arguments *arguments, const char *name);
/* Steps through every value of a repeatable option. Start with `*position` at 0. */
const char *arguments_next(const struct arguments *arguments, const char *name, uint32_t *position);
/* Leaves `*number` alone if the option was not given. */
w3dr_result arguments_number(const struct host *host, const struct arguments *arguments,
                             const char *name, uint32_t low, uint32_t high, uint32_t *number);

/* Reads "1,-2.5,3" or "640x480". Returns how many, or 0 if that is not what the text holds. */
uint32_t parse_numbers(const char *text, double *numbers, uint32_t capacity);

void print_options(FILE *stream, const struct option_group *const *groups);

enum exit_status exit_status_of(w3dr_result result);

#endif
