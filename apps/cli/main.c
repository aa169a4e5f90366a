/* The w3dr command. */
#include "cli/command.h"

#include "base/diagnostic.h"
#include "common/system.h"
#include "common/windows_shell.h"

#include <string.h>

static const struct command *const commands[] = {&render_command, &view_command,   &info_command,
                                                 &check_command,  &export_command, &extract_command,
                                                 &bench_command};

static void print_overview(FILE *stream) {
    fputs("w3dr draws Westwood 3D models, units, effects and maps.\n\n", stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(stream, "  w3dr %s %s\n      %s\n", commands[i]->name, commands[i]->usage,
                commands[i]->summary);
    fputs(
        "\nINPUT is a .w3d, a .map, a scene .json, an archive, a folder, or the name of a model,\n"
        "an Object, an FXList or a ParticleSystem; object:NAME, fx:NAME and particles:NAME leave "
        "no doubt.\n"
        "'w3dr COMMAND --help' lists a command's options, and 'w3dr --version' the version.\n"
        "Exit status: 0 done, 1 bad input, 2 bad usage, 3 no usable device.\n",
        stream);
}

static void print_help(const struct command *command) {
    printf("Usage: w3dr %s %s\n\n%s\n\n%s", command->name, command->usage, command->summary,
           command->details);
    print_options(stdout, command->options);
}

static enum exit_status run(const struct command *command, const w3dr_host *host,
                            const struct arguments *arguments) {
    struct console *console = host->user;
    if (arguments_find(arguments, "--help")) {
        print_help(command);
        return EXIT_DONE;
    }
    if (arguments->inputs.count < command->least_inputs ||
        arguments->inputs.count > command->most_inputs) {
        fprintf(stderr, "Usage: w3dr %s %s\n'w3dr %s --help' tells more.\n", command->name,
                command->usage, command->name);
        return EXIT_BAD_USAGE;
    }
    console->quiet = arguments_find(arguments, "--quiet") != NULL;
    struct workspace workspace;
    enum exit_status status = exit_status_of(workspace_open(host, arguments, &workspace));
    if (status == EXIT_DONE)
        status = command->run(&workspace, console);
    workspace_close(&workspace);
    return status;
}

static enum exit_status dispatch(int argc, char **argv) {
    struct console console = {0};
    const w3dr_host public_host = {.report = console_report, .user = &console};
    const struct host host = host_with_defaults(&public_host);
    const char *word = argc > 1 ? argv[1] : "";
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(word, commands[i]->name) != 0)
            continue;
        struct arguments arguments;
        enum exit_status status = exit_status_of(
            arguments_parse(&host, argc - 2, argv + 2, commands[i]->options, &arguments));
#ifdef _WIN32
        if (status == EXIT_DONE)
            status = exit_status_of(shell_expand_inputs(&host, &arguments));
#endif
        if (status == EXIT_DONE)
            status = run(commands[i], &public_host, &arguments);
        arguments_free(&host, &arguments);
        return status;
    }
    if (strcmp(word, "--version") == 0) {
        printf("w3dr %s\n", w3dr_version());
        return EXIT_DONE;
    }
    bool asked =
        strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0;
    if (!asked && *word)
        report(&host, DIAGNOSTIC_BAD_ARGUMENT, NOWHERE, "there is no command '%s'", word);
    print_overview(asked ? stdout : stderr);
    return asked ? EXIT_DONE : EXIT_BAD_USAGE;
}

int main(int argc, char **argv) {
    if (!system_start(&argc, &argv))
        return EXIT_BAD_INPUT;
    enum exit_status status = dispatch(argc, argv);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == EXIT_DONE) {
        perror("w3dr: error: cannot write the results");
        status = EXIT_BAD_INPUT;
    }
    system_pass_on_interrupt();
    return (int)status;
}
