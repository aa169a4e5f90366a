/* w3dr check. Its findings are its results, so they go to standard output. */
#include "base/diagnostic.h"
#include "base/table.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/findings.h"
#include "common/stage.h"

#include <string.h>

struct collector {
    const struct arguments *arguments;
    const char *input; /* in hand */
    struct findings findings;
    struct table seen; /* a file that two inputs refer to is reported once */
    uint32_t errors;
    bool incomplete;
};

/* Steps through a list such as "a,b". */
static bool next_code(const char **list, char code[64]) {
    *list += strspn(*list, ", ");
    int length = (int)strcspn(*list, ", ");
    snprintf(code, 64, "%.*s", length, *list);
    *list += length;
    return length > 0;
}

static bool is_ignored(const struct arguments *arguments, const char *wanted) {
    uint32_t position = 0;
    for (const char *list; (list = arguments_next(arguments, "--ignore", &position));)
        for (char code[64]; next_code(&list, code);)
            if (strcmp(code, wanted) == 0)
                return true;
    return false;
}

static w3dr_result refuse_unknown_codes(const struct workspace *workspace) {
    static const char *const codes[] = {
#define X(name, code, severity, result) code,
        DIAGNOSTICS(X)
#undef X
    };
    uint32_t position = 0;
    for (const char *list; (list = arguments_next(workspace->arguments, "--ignore", &position));)
        for (char code[64]; next_code(&list, code);) {
            size_t i = 0;
            while (i < COUNT_OF(codes) && strcmp(codes[i], code) != 0)
                i++;
            if (i == COUNT_OF(codes))
                return report(&workspace->host, DIAGNOSTIC_BAD_ARGUMENT, NOWHERE,
                              "--ignore takes the code in brackets at the end of a finding, such "
                              "as missing-texture; '%s' is not one",
                              code);
        }
    return W3DR_OK;
}

static void collect(void *user, const w3dr_diagnostic *found) {
    struct collector *collector = user;
    struct arena *arena = &collector->findings.arena;
    char line[DIAGNOSTIC_LINE_SIZE];
    diagnostic_format(line, found);
    collector->errors += found->severity == W3DR_ERROR;
    if (is_ignored(collector->arguments, found->code) || table_find(&collector->seen, line))
        return;
    struct finding kept = {*found, collector->input};
    char *key = ARENA_STRING(arena, line);
    kept.found.file = ARENA_STRING(arena, found->file);
    kept.found.chunk = ARENA_STRING(arena, found->chunk);
    kept.found.message = ARENA_STRING(arena, found->message);
    collector->incomplete |= !key || !kept.found.file || !kept.found.chunk || !kept.found.message ||
                             !table_set(arena->host, &collector->seen, key, key) ||
                             !array_push(arena->host, &collector->findings.list, kept);
}

struct run {
    struct workspace workspace;
    w3dr_checker *checker; /* for the asset path as it is; or NULL */
    uint32_t files;
    bool lacks_names; /* a list cannot be read, so all that it stands for would be missing */
    bool is_partial;  /* something that was named could not be opened */
};

static void retire_checker(struct run *run) {
    run->files += w3dr_checker_file_count(run->checker);
    w3dr_checker_destroy(run->checker);
    run->checker = NULL;
}

static w3dr_result create_checker(struct run *run) {
    TRY(w3dr_checker_create(run->workspace.assets, NULL, &run->checker));
    uint32_t position = 0;
    for (const char *list;
         (list = arguments_next(run->workspace.arguments, "--names", &position));) {
        w3dr_result result = w3dr_checker_add_names(run->checker, list);
        run->lacks_names = result != W3DR_OK;
        TRY(result);
    }
    return W3DR_OK;
}

/* A scene file is checked by making its scene. */
static w3dr_result check_scene(struct run *run, const char *input) {
    struct stage stage;
    retire_checker(run);
    run->files++;
    w3dr_result result = stage_open(&run->workspace, input, &stage);
    stage_close(&stage);
    return result;
}

static w3dr_result check_input(struct run *run, const char *input) {
    struct workspace *workspace = &run->workspace;
    enum input_kind kind = input_kind_of(input);
    if (kind == INPUT_SCENE)
        return check_scene(run, input);
    char before[PATH_SIZE];
    text_copy(before, sizeof before, workspace->mounted);
    w3dr_result result = workspace_mount(workspace, input, NULL, 0);
    if (result != W3DR_OK || strcmp(before, workspace->mounted) != 0)
        retire_checker(run);
    TRY(result);
    if (!run->checker)
        TRY(create_checker(run));
    if (kind == INPUT_ARCHIVE || kind == INPUT_FOLDER)
        return w3dr_check_collection(run->checker, input);
    bool is_model = kind == INPUT_NAME && input_kind_of_name(input) == INPUT_UNKNOWN &&
                    !name_ends_with(input, ".wak") && path_base_name(input) == input;
    return is_model ? w3dr_check_model(run->checker, input) : w3dr_check_file(run->checker, input);
}

static uint32_t files_checked(const struct run *run) {
    return run->files + w3dr_checker_file_count(run->checker);
}

static w3dr_result check_inputs(struct run *run, struct collector *collector) {
    const struct arguments *arguments = collector->arguments;
    w3dr_result result = W3DR_OK;
    for (uint32_t i = 0;
         i < arguments->inputs.count && result != W3DR_ERROR_MEMORY && !run->lacks_names; i++) {
        uint32_t files = files_checked(run);
        uint32_t errors = collector->errors;
        result = check_input(run, collector->input = arguments->inputs.items[i]);
        run->is_partial |= files_checked(run) == files && collector->errors > errors;
    }
    return result;
}

static w3dr_result conclude(const struct arguments *arguments, struct findings *findings,
                            const struct run *run, bool quiet) {
    uint32_t files = run->files;
    const char *renewed = run->is_partial ? NULL : arguments_find(arguments, "--write-baseline");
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
    if (refuse_unknown_codes(outer) != W3DR_OK)
        return EXIT_BAD_USAGE;
    if (arguments_find(arguments, "--json") && arguments_find(arguments, "--sarif"))
        return exit_status_of(bad_argument(&outer->host, "give either --json or --sarif"));
    if (arguments_find(arguments, "--write-names"))
        return exit_status_of(write_names(outer, arguments_find(arguments, "--write-names")));
    struct collector collector = {arguments, arguments->inputs.items[0],
                                  .findings.arena.host = &outer->host, .seen.case_sensitive = true};
    struct run run = {0};
    w3dr_result result = workspace_open(&(w3dr_host){.report = collect, .user = &collector},
                                        arguments, &run.workspace);
    run.is_partial = result != W3DR_OK;
    if (result == W3DR_OK)
        result = check_inputs(&run, &collector);
    retire_checker(&run);
    workspace_close(&run.workspace);
    bool passed = conclude(arguments, &collector.findings, &run, console->quiet) == W3DR_OK &&
                  result != W3DR_ERROR_MEMORY && !collector.incomplete;
    table_free(&outer->host, &collector.seen);
    array_free(&outer->host, &collector.findings.list);
    arena_free(&collector.findings.arena);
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
