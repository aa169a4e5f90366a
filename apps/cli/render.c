/* w3dr render: pictures and films of any number of inputs, with one device. */
#include "cli/command.h"

#include "base/diagnostic.h"
#include "base/text.h"
#include "cli/film.h"
#include "cli/output.h"
#include "cli/render_job.h"

#include <string.h>

#define CLAY_COLOR ((w3dr_color){0.72F, 0.70F, 0.66F})

static void note_result(struct job *job, w3dr_result result) {
    *(result == W3DR_OK ? &job->drawn : &job->failed) += 1;
    if (job->result == W3DR_OK || exit_status_of(result) == EXIT_NO_DEVICE)
        job->result = result;
}

static bool goes_on(const struct job *job) {
    return exit_status_of(job->result) != EXIT_NO_DEVICE && !system_interrupted();
}

/* A map is drawn without a model that has an error, but that is still bad input. */
static void finish_stage(struct job *job, w3dr_result opened, struct stage *stage) {
    w3dr_result result = opened == W3DR_OK ? job_draw_stage(job, stage) : opened;
    bool had_error = job->console->counts[W3DR_ERROR] > job->errors;
    job->errors = job->console->counts[W3DR_ERROR];
    note_result(job, result == W3DR_OK && had_error ? W3DR_ERROR_BAD_FILE : result);
    stage_close(stage);
}

static void add_member(void *user, const char *name) {
    struct job *job = user;
    const char *kept = ARENA_STRING(&job->arena, name);
    if (!kept || !array_push(job->host, &job->members, kept))
        note_result(job, W3DR_ERROR_MEMORY);
}

static w3dr_result list_members(struct job *job, const char *input) {
    job->members.count = 0;
    TRY(workspace_mount(job->workspace, input, NULL, 0));
    TRY(workspace_list_members(job->workspace, input, add_member, job));
    return job->members.count > 0 ? W3DR_OK
                                  : report(job->host, DIAGNOSTIC_NOT_FOUND, IN_FILE(input),
                                           "it holds no model or map");
}

static void draw_collection(struct job *job, const char *input) {
    w3dr_result result = list_members(job, input);
    if (result != W3DR_OK)
        note_result(job, result);
    job->errors = job->console->counts[W3DR_ERROR];
    for (uint32_t i = 0; result == W3DR_OK && i < job->members.count && goes_on(job); i++) {
        /* A member's name alone could also be that of a file in the current folder. */
        char name[PATH_SIZE];
        snprintf(name, sizeof name, "%s/%s", input, job->members.items[i]);
        struct stage stage;
        console_progress(job->console, i, job->members.count, path_base_name(name));
        w3dr_result opened = stage_open_member(job->workspace, name, true, &stage);
        if (opened == W3DR_ERROR_NOT_FOUND && job->errors == job->console->counts[W3DR_ERROR])
            job->skipped++;
        else
            finish_stage(job, opened, &stage);
    }
}

static bool is_collection(const char *input) {
    enum input_kind kind = input_kind_of(input);
    return kind == INPUT_ARCHIVE || kind == INPUT_FOLDER;
}

static bool is_batch(const struct arguments *arguments) {
    return arguments->inputs.count > 1 || is_collection(arguments->inputs.items[0]);
}

static w3dr_result read_options(const struct host *host, const struct arguments *arguments,
                                struct render_options *options) {
    *options =
        (struct render_options){.output = arguments_find(arguments, "--output"),
                                .reference = arguments_find(arguments, "--reference"),
                                .rate = 30,
                                .turntable = arguments_find(arguments, "--turntable") != NULL,
                                .is_thumbnail = arguments_find(arguments, "--thumbnail") != NULL};
    TRY(arguments_number(host, arguments, "--frames", 1, MOST_FRAMES, &options->frames));
    TRY(arguments_number(host, arguments, "--fps", 1, 240, &options->rate));
    const char *pattern = options->output ? options->output : options->reference;
    if (!pattern)
        return bad_argument(host, "say where the picture goes, as in -o out.png");
    bool numbered = !options->is_thumbnail && name_contains(pattern, "{frame}");
    options->is_film = !options->is_thumbnail && is_film(pattern);
    options->moves = numbered || options->is_film;
    if (options->is_thumbnail && (options->reference || is_batch(arguments)))
        return bad_argument(host, options->reference ? "--thumbnail takes no --reference"
                                                     : "--thumbnail draws one model or map");
    if (!options->is_film && !options->is_thumbnail && !name_ends_with(pattern, ".png") &&
        !name_ends_with(pattern, ".tga") && disk_status(pattern).kind != DISK_OTHER)
        return bad_argument(host, "the output must end in .png, .tga, .gif, .webp, .apng or .mp4");
    if (options->is_film && (options->reference || numbered))
        return bad_argument(host, "--reference and {frame} are for pictures, not films");
    if ((options->frames > 1 || options->turntable) && !options->moves)
        return bad_argument(host, "several frames need {frame} in the output's name, or a .gif, "
                                  ".webp, .apng or .mp4");
    if (is_batch(arguments) && !name_contains(pattern, "{name}"))
        return bad_argument(
            host, "several pictures need {name} in the output, as in -o \"pictures/{name}.png\"");
    return W3DR_OK;
}

static void draw_inputs(struct job *job) {
    const struct arguments *arguments = job->workspace->arguments;
    for (uint32_t i = 0; i < arguments->inputs.count && goes_on(job); i++) {
        const char *input = arguments->inputs.items[i];
        struct stage stage;
        overwrite_guard_add(job->guard, input);
        if (arguments->inputs.count > 1)
            console_progress(job->console, i, arguments->inputs.count, path_base_name(input));
        if (is_collection(input))
            draw_collection(job, input);
        else
            finish_stage(job, stage_open(job->workspace, input, &stage), &stage);
    }
    console_progress(job->console, 0, 0, "");
}

static void free_job(struct job *job) {
    w3dr_view_destroy(job->view);
    w3dr_renderer_destroy(job->renderer);
    memory_free(job->host, job->picture.rgba);
    array_free(job->host, &job->members);
    array_free(job->host, &job->outputs);
    table_free(job->host, &job->names);
    arena_free(&job->arena);
}

/* Then there is no file that an output could replace. */
static bool goes_to_new_folder(const char *pattern) {
    char folder[PATH_SIZE];
    text_copy(folder, MIN(strcspn(pattern, "{") + 1, sizeof folder), pattern);
    folder[path_base_name(folder) - folder] = '\0';
    return *folder && !strstr(pattern, "..") && disk_status(folder).kind == DISK_ABSENT;
}

/* It has assets of its own, so that the real run still gives every warning. */
static w3dr_result rehearse(const struct job *job) {
    struct console silent = {.quiet = true};
    struct workspace workspace;
    struct job rehearsal = {.options = job->options,
                            .workspace = &workspace,
                            .host = job->host,
                            .console = &silent,
                            .guard = job->guard,
                            .is_rehearsal = true,
                            .arena = {job->host}};
    w3dr_result result = workspace_open(NULL, job->workspace->arguments, &workspace);
    if (result == W3DR_OK) {
        rehearsal.host = &workspace.host;
        overwrite_guard_listen(job->guard, &workspace.host, workspace.assets);
        draw_inputs(&rehearsal);
        rehearsal.host = job->host;
    }
    for (uint32_t i = 0; i < rehearsal.outputs.count && result == W3DR_OK; i++)
        result = job_check_outputs(&rehearsal, rehearsal.outputs.items[i]);
    free_job(&rehearsal);
    workspace_close(&workspace);
    return result;
}

static enum exit_status render(struct workspace *workspace, struct console *console) {
    struct overwrite_guard guard = {.arena = {&workspace->host}};
    struct job job = {.workspace = workspace,
                      .host = &workspace->host,
                      .console = console,
                      .guard = &guard,
                      .arena = {&workspace->host}};
    const struct render_options *options = &job.options;
    if (read_options(job.host, workspace->arguments, &job.options) != W3DR_OK)
        return EXIT_BAD_USAGE;
    if (options->is_thumbnail) /* a file manager's sandbox may hold no file but the one */
        w3dr_assets_set_missing_color(workspace->assets, CLAY_COLOR);
    overwrite_guard_listen(&guard, &workspace->host, workspace->assets);
    if (is_batch(workspace->arguments) &&
        !goes_to_new_folder(options->output ? options->output : options->reference))
        job.result = rehearse(&job);
    if (job.result == W3DR_OK)
        draw_inputs(&job);
    if (job.drawn + job.failed + job.skipped > 1 && !console->quiet)
        fprintf(stderr, "%u drawn, %u failed, %u with only skeletons, animations or lights\n",
                (unsigned)job.drawn, (unsigned)job.failed, (unsigned)job.skipped);
    free_job(&job);
    overwrite_guard_listen(NULL, &workspace->host, workspace->assets);
    overwrite_guard_free(&guard);
    return job.result == W3DR_ERROR_ARGUMENT ? EXIT_BAD_INPUT : exit_status_of(job.result);
}

/* clang-format off */
static const struct option_group output_options = {"Output", (const struct option[]){
    {"--output", "FILE", ".png, .tga, .gif, .webp, .apng or .mp4; may hold {name} and {frame}", .letter = 'o'},
    {"--frames", "N", "how many (one round of the animation, or four seconds)"},
    {"--fps", "N", "frames a second (30)"},
    {"--turntable", NULL, "go once round the model"},
    {"--reference", "OLD.png", "exit 1, and write a .diff.png, if the picture has changed"},
    {"--thumbnail", NULL, "for a file manager: a PNG under any name, with clay for missing textures"},
    {0}}};
/* clang-format on */

const struct command render_command = {
    "render",
    "INPUT... -o OUT",
    "Draws pictures and films, with no display.",
    "  w3dr render tank.w3d -o tank.png\n"
    "  w3dr render --assets GAME AVHummer --house-color '#2050ff' --ground -o hummer.png\n"
    "  w3dr render mod.big --size 256x256 -o 'thumbnails/{name}.png'\n"
    "  w3dr render tank.w3d --turntable -o tank.gif\n"
    "  w3dr render 'Tournament Desert.map' --assets GAME --player 1 -o start.png\n",
    (const struct option_group *const[]){&output_options, DRAWING_OPTIONS, NULL},
    1,
    UINT32_MAX,
    render};
