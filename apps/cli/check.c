/* w3dr check. Its findings are its results, so they go to standard output. */
#include "cli/command.h"

#include "base/diagnostic.h"
#include "cli/findings.h"
#include "common/check.h"

static w3dr_result conclude(const struct arguments *arguments, struct findings *findings,
                            struct check_outcome outcome, bool quiet) {
    uint32_t files = outcome.files;
    const char *renewed = outcome.is_partial ? NULL : arguments_find(arguments, "--write-baseline");
    const char *baseline = renewed ? renewed : arguments_find(arguments, "--baseline");
    uint32_t hidden = 0;
    if (renewed)
        TRY(baseline_write(findings, renewed));
    if (baseline)
        TRY(baseline_apply(findings, baseline, &hidden));
    TRY(arguments_find(arguments, "--sarif") ? findings_print_sarif(findings)
        : arguments_find(arguments, "--json")
            ? findings_print_json(findings, files, hidden)
            : findings_print_text(findings, files, hidden, quiet));
    bool fails =
        findings_count(findings, W3DR_ERROR) > 0 ||
        (findings_count(findings, W3DR_WARNING) > 0 && arguments_find(arguments, "--strict"));
    return fails ? W3DR_ERROR_BAD_FILE : W3DR_OK;
}

static w3dr_result write_names(struct workspace *workspace, const char *path) {
    const struct arguments *arguments = workspace->arguments;
    const char *game = arguments->inputs.items[0];
    enum input_kind kind = input_kind_of(game);
    if (arguments->inputs.count > 1 || (kind != INPUT_FOLDER && kind != INPUT_ARCHIVE))
        return bad_argument(&workspace->host,
                            "--write-names takes one folder or archive; add more with --assets");
    TRY(workspace_mount(workspace, game, NULL, 0));
    w3dr_checker *checker;
    TRY(w3dr_checker_create(workspace->assets, NULL, &checker));
    w3dr_result result = w3dr_checker_write_names(checker, path);
    w3dr_checker_destroy(checker);
    return result;
}

static enum exit_status run_check(struct workspace *outer, struct console *console) {
    const struct arguments *arguments = outer->arguments;
    if (check_refuse_unknown_codes(outer) != W3DR_OK)
        return EXIT_BAD_USAGE;
    if (arguments_find(arguments, "--json") && arguments_find(arguments, "--sarif"))
        return exit_status_of(bad_argument(&outer->host, "give either --json or --sarif"));
    if (arguments_find(arguments, "--write-names"))
        return exit_status_of(write_names(outer, arguments_find(arguments, "--write-names")));
    struct findings findings = findings_new(&outer->host);
    struct check_outcome outcome = check_inputs(arguments, &findings);
    bool passed =
        conclude(arguments, &findings, outcome, console->quiet) == W3DR_OK && outcome.is_whole;
    findings_free(&findings);
    return passed ? EXIT_DONE : EXIT_BAD_INPUT;
}

static const struct option_group check_options = {
    "Checking", (const struct option[]){
                    {"--json", NULL, "print the findings as JSON"},
                    {"--sarif", NULL, "print them as SARIF, for a pull request"},
                    {"--baseline", "FILE", "leave out the findings that it lists"},
                    {"--write-baseline", "FILE", "list all present findings there"},
                    {"--names", "FILE", "a game's names, in place of the game"},
                    {"--write-names", "FILE", "list the names of INPUT there, and check nothing"},
                    {"--strict", NULL, "exit with 1 on a warning too"},
                    {"--ignore", "CODE,...", "leave out findings with these codes"},
                    {NULL}}};

const struct command check_command = {
    .name = "check",
    .usage = "INPUT... [--json] [--strict] [--ignore CODE]",
    .summary = "find what is broken or missing",
    .details =
        "INPUT is a model, a map, an INI file, a texture, a scene file, an archive or a whole\n"
        "folder. No GPU is needed. The exit status is 1 if there is an error.\n"
        "\n"
        "  w3dr check tank.w3d\n"
        "  w3dr check MyMod --assets GAME --strict --ignore not-power-of-two\n"
        "  w3dr check GAME --write-names game.names\n"
        "  w3dr check MyMod --names game.names --sarif\n",
    .options = (const struct option_group *const[]){&check_options, &general_options, NULL},
    .least_inputs = 1,
    .most_inputs = UINT32_MAX,
    .run = run_check};
