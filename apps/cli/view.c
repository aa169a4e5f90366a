/* The viewer is a program of its own, so that this one needs no window system. */
#include "cli/command.h"

#include "base/diagnostic.h"
#include "base/text.h"
#include "common/system.h"

static enum exit_status view(struct workspace *workspace, struct console *console) {
    (void)console;
    const struct arguments *arguments = workspace->arguments;
    char self[PATH_SIZE] = "";
    char viewer[PATH_SIZE + 16];
    system_program_path(self, sizeof self);
    snprintf(viewer, sizeof viewer, "%.*sw3dr-view", (int)(path_base_name(self) - self), self);

    const char **argv = ALLOCATE(&workspace->host, const char *, arguments->options.count * 2 + 4);
    if (!argv)
        return EXIT_BAD_INPUT;
    const char **next = argv;
    *next++ = viewer;
    for (uint32_t i = 0; i < arguments->options.count; i++) {
        *next++ = arguments->options.items[i].option->name;
        if (arguments->options.items[i].option->value)
            *next++ = arguments->options.items[i].value;
    }
    *next++ = "--";
    *next = arguments->inputs.count > 0 ? arguments->inputs.items[0] : NULL;

    int status;
    bool started = process_become(argv, &status);
    memory_free(&workspace->host, argv);
    if (!started)
        return exit_status_of(report(&workspace->host, DIAGNOSTIC_NOT_FOUND, IN_FILE(viewer),
                                     "the viewer is not installed beside w3dr"));
    return status >= EXIT_DONE && status <= EXIT_NO_DEVICE ? (enum exit_status)status
                                                           : EXIT_BAD_INPUT;
}

const struct command view_command = {
    "view",
    "[INPUT]",
    "Opens the viewer, which follows your files as you save them.",
    "With no input it shows the demo.\n\n"
    "  w3dr view tank.w3d\n"
    "  w3dr view --assets GAME AVHummer\n",
    (const struct option_group *const[]){&mark_options, DRAWING_OPTIONS, NULL},
    0,
    1,
    view};
