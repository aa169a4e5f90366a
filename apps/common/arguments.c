#include "common/arguments.h"

#include "base/diagnostic.h"
#include "base/text.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const struct option *find_option(const struct option_group *const *groups, const char *word,
                                        size_t length) {
    for (; *groups; groups++)
        for (const struct option *option = (*groups)->options; option->name; option++)
            if ((strlen(option->name) == length && strncmp(option->name, word, length) == 0) ||
                (length == 2 && option->letter && word[1] == option->letter))
                return option;
    return NULL;
}

w3dr_result arguments_parse(const struct host *host, int argc, char *const *argv,
                            const struct option_group *const *groups, struct arguments *arguments) {
    *arguments = (struct arguments){0};
    bool options_ended = false;
    for (int i = 0; i < argc; i++) {
        const char *word = argv[i];
        if (options_ended || word[0] != '-' || word[1] == '\0') {
            if (!array_push(host, &arguments->inputs, word))
                return W3DR_ERROR_MEMORY;
            continue;
        }
        options_ended = strcmp(word, "--") == 0;
        if (options_ended)
            continue;
        size_t length = strcspn(word, "=");
        struct given_option given = {find_option(groups, word, length),
                                     word[length] ? word + length + 1 : NULL};
        if (!given.option)
            return report(host, DIAGNOSTIC_BAD_ARGUMENT, NOWHERE,
                          "there is no option %.*s; --help lists them", (int)length, word);
        if (given.option->value && !given.value && i + 1 < argc)
            given.value = argv[++i];
        if (!given.option->value != !given.value)
            return report(host, DIAGNOSTIC_BAD_ARGUMENT, NOWHERE, "%s takes %s", given.option->name,
                          given.option->value ? given.option->value : "no value");
        given.value = given.value ? given.value : "";
        if (!array_push(host, &arguments->options, given))
            return W3DR_ERROR_MEMORY;
    }
    return W3DR_OK;
}

void arguments_free(const struct host *host, struct arguments *arguments) {
    array_free(host, &arguments->inputs);
    array_free(host, &arguments->options);
    arena_free(&arguments->expanded);
}

const char *arguments_next(const struct arguments *arguments, const char *name,
                           uint32_t *position) {
    while (*position < arguments->options.count) {
        const struct given_option *given = &arguments->options.items[(*position)++];
        if (strcmp(given->option->name, name) == 0)
            return given->value;
    }
    return NULL;
}

const char *arguments_find(const struct arguments *arguments, const char *name) {
    const char *last = NULL;
    uint32_t position = 0;
    for (const char *value; (value = arguments_next(arguments, name, &position));)
        last = value;
    return last;
}

w3dr_result arguments_number(const struct host *host, const struct arguments *arguments,
                             const char *name, uint32_t low, uint32_t high, uint32_t *number) {
    const char *text = arguments_find(arguments, name);
    double value;
    if (!text)
        return W3DR_OK;
    if (!parse_numbers(text, &value, 1) || value < low || value > high || value != floor(value))
        return report(host, DIAGNOSTIC_BAD_ARGUMENT, NOWHERE,
                      "%s takes a whole number from %u to %u, not '%s'", name, (unsigned)low,
                      (unsigned)high, text);
    *number = (uint32_t)value;
    return W3DR_OK;
}

uint32_t parse_numbers(const char *text, double *numbers, uint32_t capacity) {
    for (uint32_t count = 0; count < capacity; text++) {
        char number[64];
        char *end;
        size_t length = strcspn(text, ",xX");
        text_copy(number, MIN(length + 1, sizeof number), text);
        numbers[count] = strtod(number, &end);
        if (end == number || end[strspn(end, " ")] || !(fabs(numbers[count++]) <= DBL_MAX))
            return 0;
        text += length;
        if (!*text)
            return count;
    }
    return 0;
}

void print_options(FILE *stream, const struct option_group *const *groups) {
    enum { HELP_COLUMN = 27 };
    for (; *groups; groups++) {
        fprintf(stream, "\n%s:\n", (*groups)->title);
        for (const struct option *option = (*groups)->options; option->name; option++) {
            int width =
                option->letter ? fprintf(stream, "  -%c, ", option->letter) : fprintf(stream, "  ");
            width += fprintf(stream, "%s %s", option->name, option->value ? option->value : "");
            fprintf(stream, "%*s%s\n", MAX(HELP_COLUMN - width, 1), "", option->help);
        }
    }
}

enum exit_status exit_status_of(w3dr_result result) {
    if (result == W3DR_ERROR_NO_DEVICE || result == W3DR_ERROR_DEVICE_LOST)
        return EXIT_NO_DEVICE;
    return result == W3DR_OK               ? EXIT_DONE
           : result == W3DR_ERROR_ARGUMENT ? EXIT_BAD_USAGE
                                           : EXIT_BAD_INPUT;
}
