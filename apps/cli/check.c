/* w3dr check. Its findings are its results, so they go to standard output. */
#include "base/diagnostic.h"
#include "base/table.h"
#include "base/text.h"
#include "cli/command.h"
#include "common/stage.h"

#include <jansson.h>
#include <string.h>

struct findings {
    const struct workspace *outer;
    struct console *console;
    json_t *list; /* NULL unless JSON is wanted */
    struct arena lines;
    struct table seen; /* a file that two inputs refer to is reported once */
    uint32_t counts[W3DR_ERROR + 1];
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

static json_t *json_of_finding(const w3dr_diagnostic *found) {
    json_t *json =
        json_pack("{ss ss ss ss}", "code", found->code, "severity", severity_name(found->severity),
                  "file", found->file, "message", found->message);
    if (found->line)
        json_object_set_new(json, "line", json_integer(found->line));
    if (*found->chunk) {
        json_object_set_new(json, "chunk", json_string(found->chunk));
        json_object_set_new(json, "offset", json_integer((json_int_t)found->offset));
    }
    return json;
}

static void collect(void *user, const w3dr_diagnostic *found) {
    struct findings *findings = user;
    char line[DIAGNOSTIC_LINE_SIZE];
    diagnostic_format(line, found);
    if (is_ignored(findings->outer->arguments, found->code) || table_find(&findings->seen, line))
        return;
    findings->counts[found->severity]++;
    char *kept = ARENA_STRING(&findings->lines, line);
    if (!kept || !table_set(&findings->outer->host, &findings->seen, kept, kept))
        findings->incomplete = true;
    if (findings->list)
        findings->incomplete |= json_array_append_new(findings->list, json_of_finding(found)) != 0;
    else if (!findings->console->quiet || found->severity == W3DR_ERROR)
        puts(line);
}

struct run {
    struct workspace workspace;
    w3dr_checker *checker; /* for the asset path as it is; or NULL */
    uint32_t files;
};

static void retire_checker(struct run *run) {
    run->files += w3dr_checker_file_count(run->checker);
    w3dr_checker_destroy(run->checker);
    run->checker = NULL;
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
        TRY(w3dr_checker_create(workspace->assets, NULL, &run->checker));
    if (kind == INPUT_ARCHIVE || kind == INPUT_FOLDER)
        return w3dr_check_collection(run->checker, input);
    bool is_model = kind == INPUT_NAME && input_kind_of_name(input) == INPUT_UNKNOWN &&
                    !name_ends_with(input, ".wak") && path_base_name(input) == input;
    return is_model ? w3dr_check_model(run->checker, input) : w3dr_check_file(run->checker, input);
}

static void print_count(uint32_t count, const char *noun, const char *after) {
    printf("%u %s%s%s", count, noun, count == 1 ? "" : "s", after);
}

static void print_summary(struct findings *findings, uint32_t files) {
    const uint32_t *counts = findings->counts;
    if (!findings->list) {
        print_count(files, "file", " checked: ");
        print_count(counts[W3DR_ERROR], "error", ", ");
        print_count(counts[W3DR_WARNING], "warning", ", ");
        print_count(counts[W3DR_NOTE], "note", "\n");
        return;
    }
    json_t *json =
        json_pack("{sI sI sI sI so}", "files", (json_int_t)files, "errors",
                  (json_int_t)counts[W3DR_ERROR], "warnings", (json_int_t)counts[W3DR_WARNING],
                  "notes", (json_int_t)counts[W3DR_NOTE], "diagnostics", findings->list);
    findings->incomplete |= json_dumpf(json, stdout, JSON_INDENT(2)) != 0;
    putchar('\n');
    json_decref(json);
}

static enum exit_status run_check(struct workspace *outer, struct console *console) {
    const struct arguments *arguments = outer->arguments;
    if (refuse_unknown_codes(outer) != W3DR_OK)
        return EXIT_BAD_USAGE;
    struct findings findings = {outer, console,
                                arguments_find(arguments, "--json") ? json_array() : NULL,
                                .lines.host = &outer->host, .seen.case_sensitive = true};
    struct run run = {0};
    w3dr_result result = workspace_open(&(w3dr_host){.report = collect, .user = &findings},
                                        arguments, &run.workspace);
    if (result == W3DR_OK)
        for (uint32_t i = 0; i < arguments->inputs.count && result != W3DR_ERROR_MEMORY; i++)
            result = check_input(&run, arguments->inputs.items[i]);
    retire_checker(&run);
    workspace_close(&run.workspace);
    print_summary(&findings, run.files);
    table_free(&outer->host, &findings.seen);
    arena_free(&findings.lines);
    bool failed = result == W3DR_ERROR_MEMORY || findings.incomplete ||
                  findings.counts[W3DR_ERROR] > 0 ||
                  (findings.counts[W3DR_WARNING] > 0 && arguments_find(arguments, "--strict"));
    return failed ? EXIT_BAD_INPUT : EXIT_DONE;
}

static const struct option_group check_options = {
    "Checking",
    (const struct option[]){{"--json", NULL, "print the findings as JSON"},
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
        "  w3dr check MyMod --assets GAME --strict --ignore not-power-of-two\n",
    .options = (const struct option_group *const[]){&check_options, &general_options, NULL},
    .least_inputs = 1,
    .most_inputs = UINT32_MAX,
    .run = run_check};
