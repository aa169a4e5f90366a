#include "cli/batch.h"

#include "base/diagnostic.h"
#include "base/disk.h"
#include "base/text.h"
#include "cli/output.h"
#include "common/names.h"
#include "common/options.h"
#include "common/system.h"

#include <string.h>

const struct option_group member_options = {
    "Folders and archives",
    (const struct option[]){
        {"--units", NULL, "take the units that its INI files define, and not its files"}, {0}}};

static const char *claim_name(struct batch *batch, const char *input) {
    const char *base = path_base_name(name_split(input).name);
    int length =
        (int)(input_kind_of_name(base) == INPUT_UNKNOWN ? strlen(base)
                                                        : (size_t)(strrchr(base, '.') - base));
    char safe[SAFE_NAME_SIZE];
    snprintf(safe, sizeof safe, "%.*s", length, base);
    make_name_safe(safe);
    char name[SAFE_NAME_SIZE + 16];
    text_copy(name, sizeof name, safe);
    for (uint32_t n = 2; table_find(&batch->names, name); n++)
        snprintf(name, sizeof name, "%s-%u", safe, (unsigned)n);
    char *kept = ARENA_STRING(&batch->arena, name);
    return kept && table_set(batch->host, &batch->names, kept, kept) ? kept : NULL;
}

const char *batch_claim(struct batch *batch, const struct stage *stage) {
    for (uint32_t i = 0; i < stage->actors.count; i++)
        overwrite_guard_add_textures(batch->guard, stage->scene, stage->actors.items[i].object);
    return claim_name(batch, stage->name);
}

w3dr_result batch_plan(struct batch *batch, struct output_set set) {
    return array_push(batch->host, &batch->outputs, set) ? W3DR_OK : W3DR_ERROR_MEMORY;
}

static void note_result(struct batch *batch, w3dr_result result) {
    *(result == W3DR_OK ? &batch->done : &batch->failed) += 1;
    if (batch->result == W3DR_OK || exit_status_of(result) == EXIT_NO_DEVICE)
        batch->result = result;
}

static bool has_too_many(const struct batch *batch) {
    return batch->takes_one && batch->done + batch->failed > 1;
}

static w3dr_result ask_for_name(const struct host *host, const char *pattern) {
    const char *extension = strrchr(path_base_name(pattern), '.');
    return report(host, DIAGNOSTIC_BAD_ARGUMENT, NOWHERE,
                  "several inputs need {name} in the output, as in -o \"out/{name}%s\"",
                  extension ? extension : ".png");
}

static bool goes_on(const struct batch *batch) {
    return !has_too_many(batch) && exit_status_of(batch->result) != EXIT_NO_DEVICE &&
           !system_interrupted();
}

/* A map is drawn without a model that has an error, but that is still bad input. */
static void finish_stage(struct batch *batch, w3dr_result opened, struct stage *stage) {
    w3dr_result result = opened == W3DR_OK ? batch->task->handle(batch, stage) : opened;
    bool had_error = batch->console->counts[W3DR_ERROR] > batch->errors;
    batch->errors = batch->console->counts[W3DR_ERROR];
    note_result(batch, result == W3DR_OK && had_error ? W3DR_ERROR_BAD_FILE : result);
    stage_close(stage);
}

static void add_member(struct batch *batch, const char *prefix, const char *separator,
                       const char *name) {
    char whole[PATH_SIZE];
    snprintf(whole, sizeof whole, "%s%s%s", prefix, separator, name);
    const char *kept = ARENA_STRING(&batch->arena, whole);
    if (!kept || !array_push(batch->host, &batch->members, kept))
        note_result(batch, W3DR_ERROR_MEMORY);
}

/* The members of one input, while they are found. */
struct listing {
    struct batch *batch;
    const char *input;
};

/* A member's name alone could also be that of a file in the current folder. */
static void add_file(void *user, const char *name) {
    const struct listing *listing = user;
    const struct batch_task *task = listing->batch->task;
    if (input_kind_of_name(name) == INPUT_MAP ? task->takes_maps : task->takes_models)
        add_member(listing->batch, listing->input, "/", name);
}

/* By the whole asset path, since a mod's reskin has its kind from the game. */
static void add_unit(void *user, const char *name) {
    struct batch *batch = ((struct listing *)user)->batch;
    w3dr_template_info info;
    if (w3dr_assets_get_template(batch->workspace->assets, name, &info) == W3DR_OK &&
        info.class_id >= W3DR_TEMPLATE_INFANTRY && info.class_id <= W3DR_TEMPLATE_STRUCTURE)
        add_member(batch, name_kinds[NAME_OBJECT].prefix, "", name);
}

static void add_match(void *user, const char *name) {
    const struct listing *listing = user;
    struct named pattern = name_split(listing->input);
    if (name_matches(name, pattern.name))
        add_member(listing->batch, name_kinds[pattern.kind].prefix, "", name);
}

static w3dr_result list_members(struct batch *batch, const char *input) {
    struct workspace *workspace = batch->workspace;
    struct listing listing = {batch, input};
    const char *lack = !batch->task->takes_maps    ? "it holds no model"
                       : batch->task->takes_models ? "it holds no model or map"
                                                   : "it holds no map";
    batch->members.count = 0;
    TRY(workspace_mount(workspace, input, NULL, 0));
    if (name_is_pattern(input)) {
        lack = "no block of the asset path matches it; add its game or mod with --assets";
        TRY(w3dr_assets_list_definitions(
            workspace->assets, name_kinds[name_split(input).kind].defines, add_match, &listing));
    } else if (arguments_find(workspace->arguments, "--units") ||
               first_order(workspace->arguments)) {
        lack = "its Data/INI defines no infantry, vehicle, aircraft or structure";
        TRY(workspace_list_definitions(
            workspace, input, (const w3dr_name_visitor[DEFINITION_LISTS]){add_unit}, &listing));
    } else {
        TRY(workspace_list_members(workspace, input, add_file, &listing));
    }
    return batch->members.count > 0
               ? W3DR_OK
               : report(batch->host, DIAGNOSTIC_NOT_FOUND, IN_FILE(input), "%s", lack);
}

static void run_collection(struct batch *batch, const char *input) {
    w3dr_result result = list_members(batch, input);
    if (result != W3DR_OK)
        note_result(batch, result);
    batch->errors = batch->console->counts[W3DR_ERROR];
    for (uint32_t i = 0; result == W3DR_OK && i < batch->members.count && goes_on(batch); i++) {
        const char *name = batch->members.items[i];
        struct stage stage;
        console_progress(batch->console, i, batch->members.count, path_base_name(name));
        batch->has_blocks |= name_split(name).kind != NAME_MODEL;
        w3dr_result opened = stage_open_member(batch->workspace, name, true, &stage);
        if (opened == W3DR_ERROR_NOT_FOUND && batch->errors == batch->console->counts[W3DR_ERROR])
            batch->skipped++;
        else
            finish_stage(batch, opened, &stage);
    }
}

static bool is_collection(const char *input) {
    enum input_kind kind = input_kind_of(input);
    return kind == INPUT_ARCHIVE || kind == INPUT_FOLDER || name_is_pattern(input);
}

bool is_batch(const struct arguments *arguments) {
    return arguments->inputs.count > 1 || is_collection(arguments->inputs.items[0]);
}

static void refuse_map(struct batch *batch, const char *input) {
    note_result(batch, report(batch->host, DIAGNOSTIC_UNSUPPORTED, IN_FILE(input),
                              "a map cannot be %s, only models and units", batch->task->done));
    batch->errors = batch->console->counts[W3DR_ERROR];
}

static void run_inputs(struct batch *batch) {
    const struct arguments *arguments = batch->workspace->arguments;
    for (uint32_t i = 0; i < arguments->inputs.count && goes_on(batch); i++) {
        const char *input = arguments->inputs.items[i];
        struct stage stage;
        overwrite_guard_add(batch->guard, input);
        if (arguments->inputs.count > 1)
            console_progress(batch->console, i, arguments->inputs.count, path_base_name(input));
        if (is_collection(input))
            run_collection(batch, input);
        else if (input_kind_of(input) == INPUT_MAP && !batch->task->takes_maps)
            refuse_map(batch, input);
        else
            finish_stage(batch, stage_open(batch->workspace, input, &stage), &stage);
    }
    console_progress(batch->console, 0, 0, "");
}

static void batch_free(struct batch *batch) {
    if (batch->task->finish)
        batch->task->finish(batch);
    array_free(batch->host, &batch->members);
    array_free(batch->host, &batch->outputs);
    table_free(batch->host, &batch->names);
    arena_free(&batch->arena);
}

/* Then there is no file that an output could replace. */
static bool goes_to_new_folder(const char *pattern) {
    char folder[PATH_SIZE];
    text_copy(folder, MIN(strcspn(pattern, "{") + 1, sizeof folder), pattern);
    folder[path_base_name(folder) - folder] = '\0';
    return *folder && !strstr(pattern, "..") && disk_status(folder).kind == DISK_ABSENT;
}

/* It has assets of its own, so that the real run still gives every warning. */
static w3dr_result rehearse(const struct batch *batch, const char *pattern) {
    struct console silent = {.quiet = true};
    struct workspace workspace;
    struct batch rehearsal = {.task = batch->task,
                              .state = batch->state,
                              .workspace = &workspace,
                              .host = batch->host,
                              .console = &silent,
                              .guard = batch->guard,
                              .is_rehearsal = true,
                              .takes_one = batch->takes_one,
                              .arena = {batch->host}};
    w3dr_result result = workspace_open(NULL, batch->workspace->arguments, &workspace);
    if (result == W3DR_OK) {
        rehearsal.host = &workspace.host;
        overwrite_guard_listen(batch->guard, &workspace.host, workspace.assets);
        run_inputs(&rehearsal);
        rehearsal.host = batch->host;
    }
    if (has_too_many(&rehearsal))
        result = ask_for_name(batch->host, pattern);
    for (uint32_t i = 0; i < rehearsal.outputs.count && result == W3DR_OK; i++)
        result = batch->task->check_outputs(&rehearsal, rehearsal.outputs.items[i]);
    batch_free(&rehearsal);
    workspace_close(&workspace);
    return result;
}

enum exit_status batch_run(const struct batch_task *task, void *state, const char *pattern,
                           struct workspace *workspace, struct console *console) {
    struct overwrite_guard guard = {.arena = {&workspace->host}};
    struct batch batch = {.task = task,
                          .state = state,
                          .workspace = workspace,
                          .host = &workspace->host,
                          .console = console,
                          .guard = &guard,
                          .takes_one = !name_contains(pattern, "{name}"),
                          .arena = {&workspace->host}};
    overwrite_guard_listen(&guard, &workspace->host, workspace->assets);
    if (batch.takes_one && workspace->arguments->inputs.count > 1)
        batch.result = ask_for_name(batch.host, pattern);
    else if (is_batch(workspace->arguments) &&
             (batch.takes_one || task->needs_rehearsal || !goes_to_new_folder(pattern)))
        batch.result = rehearse(&batch, pattern);
    bool is_misused = batch.takes_one && batch.result == W3DR_ERROR_ARGUMENT;
    if (batch.result == W3DR_OK)
        run_inputs(&batch);
    const char *lack =
        batch.has_blocks ? "nothing to show" : "only skeletons, animations or lights";
    if (batch.done + batch.failed == 0 && batch.skipped > 0 &&
        (batch.takes_one || batch.has_blocks))
        batch.result =
            report(batch.host, DIAGNOSTIC_NOT_FOUND, NOWHERE, "nothing was %s, since there is %s",
                   task->done, batch.has_blocks ? lack : "no model among its files");
    if (batch.done + batch.failed + batch.skipped > 1 && !console->quiet)
        fprintf(stderr, "%u %s, %u failed, %u with %s\n", (unsigned)batch.done, task->done,
                (unsigned)batch.failed, (unsigned)batch.skipped, lack);
    batch_free(&batch);
    overwrite_guard_listen(NULL, &workspace->host, workspace->assets);
    overwrite_guard_free(&guard);
    return batch.result == W3DR_ERROR_ARGUMENT && !is_misused ? EXIT_BAD_INPUT
                                                              : exit_status_of(batch.result);
}
