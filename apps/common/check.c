#include "common/check.h"

#include "base/diagnostic.h"
#include "base/text.h"
#include "common/stage.h"

#include <string.h>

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

w3dr_result check_refuse_unknown_codes(const struct workspace *workspace) {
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

struct run {
    struct findings *findings;
    const char *input; /* in hand */
    struct workspace workspace;
    w3dr_checker *checker; /* for the asset path as it is; or NULL */
    uint32_t files, errors;
    bool lacks_names; /* a list cannot be read, so all that it stands for would be missing */
};

static void collect(void *user, const w3dr_diagnostic *found) {
    struct run *run = user;
    run->errors += found->severity == W3DR_ERROR;
    if (!is_ignored(run->workspace.arguments, found->code))
        findings_add(run->findings, found, run->input);
}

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

struct check_outcome check_inputs(const struct arguments *arguments, struct findings *findings) {
    struct run run = {findings, arguments->inputs.items[0]};
    w3dr_result result =
        workspace_open(&(w3dr_host){.report = collect, .user = &run}, arguments, &run.workspace);
    bool is_partial = result != W3DR_OK;
    uint32_t count = is_partial ? 0 : arguments->inputs.count;
    for (uint32_t i = 0; i < count && result != W3DR_ERROR_MEMORY && !run.lacks_names; i++) {
        uint32_t files = files_checked(&run);
        uint32_t errors = run.errors;
        result = check_input(&run, run.input = arguments->inputs.items[i]);
        is_partial |= files_checked(&run) == files && run.errors > errors;
    }
    retire_checker(&run);
    workspace_close(&run.workspace);
    return (struct check_outcome){run.files, is_partial,
                                  result != W3DR_ERROR_MEMORY && !findings->is_incomplete};
}
