/* w3dr render: pictures and films of any number of inputs, with one device. */
#include "cli/command.h"

#include "base/diagnostic.h"
#include "base/table.h"
#include "base/text.h"
#include "cli/output.h"
#include "common/stage.h"

#include <string.h>

enum { TURNTABLE_SECONDS = 4, MOST_FRAMES = 100000 };

struct job {
    struct workspace *workspace;
    const struct host *host;
    struct console *console;
    const char *output, *reference;
    uint32_t frames, rate; /* 0 frames leaves it to the input */
    bool turntable, moves;

    w3dr_renderer *renderer;
    w3dr_view *view;
    struct picture picture;
    struct arena arena;
    struct table names; /* that {name} has stood for */
    ARRAY(const char *) members;
    uint32_t drawn, failed, skipped;
    uint32_t errors;    /* that belong to earlier inputs */
    w3dr_result result; /* the first failure, or one that ends the job */
};

static w3dr_result prepare_view(struct job *job, const uint32_t size[2]) {
    if (size[0] == 0 || size[1] == 0)
        return report(job->host, DIAGNOSTIC_DAMAGED, NOWHERE, "a picture's size is at least 1x1");
    TRY(CHECK_LIMIT(job->host, NOWHERE, "pixels a side", MAX(size[0], size[1]), picture_side));
    if (!job->renderer)
        TRY(workspace_create_renderer(job->workspace, NULL, &job->renderer));
    return job->view
               ? w3dr_view_resize(job->view, size[0], size[1])
               : w3dr_view_create(job->renderer, &(w3dr_view_desc){size[0], size[1]}, &job->view);
}

/* The file's name without its folder or extension, and with a number if another had it before. */
static const char *claim_name(struct job *job, const char *input) {
    const char *base = path_base_name(input);
    int length =
        (int)(input_kind_of_name(base) == INPUT_UNKNOWN ? strlen(base)
                                                        : (size_t)(strrchr(base, '.') - base));
    char safe[SAFE_NAME_SIZE];
    snprintf(safe, sizeof safe, "%.*s", length, base);
    make_name_safe(safe);
    char name[SAFE_NAME_SIZE + 16];
    text_copy(name, sizeof name, safe);
    for (uint32_t n = 2; table_find(&job->names, name); n++)
        snprintf(name, sizeof name, "%s-%u", safe, (unsigned)n);
    char *kept = ARENA_STRING(&job->arena, name);
    return kept && table_set(job->host, &job->names, kept, kept) ? kept : NULL;
}

/* A film of a lone model plays its own animation, and lasts as long as one round of it. */
static uint32_t plan_film(const struct job *job, struct stage *stage) {
    struct object_entry *first = stage->file.objects.count > 0 ? stage->file.objects.items : NULL;
    if (first && !first->animation)
        first->animation = stage->own_animation;
    w3dr_animation_info info = {0};
    if (first && first->animation && !job->turntable)
        w3dr_assets_animation_info(job->workspace->assets, first->animation, &info);
    float seconds = info.frame_count > 1 && info.frames_per_second > 0
                        ? (float)(info.frame_count - 1) / info.frames_per_second
                        : TURNTABLE_SECONDS;
    return job->frames ? job->frames
                       : (uint32_t)clamp(roundf(seconds * (float)job->rate), 1, MOST_FRAMES);
}

static w3dr_result save_still(struct job *job, const char *name, uint32_t frame,
                              w3dr_result *verdict) {
    char path[PATH_SIZE];
    char reference[PATH_SIZE];
    TRY(expand_path(job->host, job->output ? job->output : job->reference, name, frame, path));
    if (job->reference) {
        TRY(expand_path(job->host, job->reference, name, frame, reference));
        w3dr_result compared = compare_with_reference(job->host, &job->picture, reference, path);
        *verdict = *verdict == W3DR_OK ? compared : *verdict;
    }
    return job->output ? png_write(job->host, path, &job->picture) : W3DR_OK;
}

static w3dr_result draw_frames(struct job *job, struct stage *stage, const char *name,
                               uint32_t frames, struct film *film) {
    w3dr_result verdict = W3DR_OK;
    for (uint32_t frame = 0; frame < frames; frame++) {
        if (system_interrupted())
            return W3DR_ERROR_IO;
        if (frames > 1)
            console_progress(job->console, frame, frames, name);
        TRY(w3dr_view_draw(job->view, &stage->frame));
        TRY(picture_read_view(job->host, job->view, stage->file.size[0], stage->file.size[1],
                              &job->picture));
        if (film && !film_add(film, &job->picture))
            return W3DR_ERROR_IO;
        if (!film)
            TRY(save_still(job, name, frame, &verdict));
        if (frame + 1 < frames)
            TRY(stage_advance(stage, (frame + 1) * 1000 / job->rate - frame * 1000 / job->rate));
        if (job->turntable)
            TRY(stage_orbit(stage, 360 / (float)frames));
    }
    return verdict;
}

static w3dr_result draw_stage(struct job *job, struct stage *stage) {
    const uint32_t *size = stage->file.size;
    const char *name = claim_name(job, stage->name);
    if (!name)
        return W3DR_ERROR_MEMORY;
    uint32_t frames = job->moves ? plan_film(job, stage) : 1;
    if (frames > 1 && stage->is_brief)
        stage->file.time_ms = 0;
    TRY(prepare_view(job, size));
    TRY(stage_settle(stage, job->view));
    if (frames > 1)
        TRY(stage_aim_for_film(stage, (float)size[0] / (float)size[1], job->turntable));
    system_catch_interrupts();
    if (!job->output || !is_film(job->output))
        return draw_frames(job, stage, name, frames, NULL);

    char path[PATH_SIZE];
    struct film film;
    TRY(expand_path(job->host, job->output, name, 0, path));
    TRY(film_start(job->host, path, size, job->rate, stage->file.transparent, &film));
    w3dr_result drawn = draw_frames(job, stage, name, frames, &film);
    w3dr_result finished = film_finish(job->host, &film, drawn == W3DR_OK);
    return drawn != W3DR_OK ? drawn : finished;
}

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
    w3dr_result result = opened == W3DR_OK ? draw_stage(job, stage) : opened;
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

/* Lists it by itself, so that what --assets adds is used but not drawn. */
static w3dr_result list_members(struct job *job, const char *input) {
    w3dr_assets *assets = job->workspace->assets;
    job->members.count = 0;
    *job->workspace->mounted = '\0';
    TRY(w3dr_assets_reset(assets));
    TRY(w3dr_assets_add_path(assets, input));
    TRY(w3dr_assets_list(assets, ".w3d", add_member, job));
    TRY(w3dr_assets_list(assets, ".map", add_member, job));
    if (job->members.count == 0)
        return report(job->host, DIAGNOSTIC_NOT_FOUND, IN_FILE(input), "it holds no model or map");
    bool was_quiet = job->console->quiet; /* its warnings have just been given */
    job->console->quiet = true;
    w3dr_result result = workspace_mount(job->workspace, input, NULL, 0);
    job->console->quiet = was_quiet;
    return result;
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

static w3dr_result read_options(struct job *job, const struct arguments *arguments) {
    job->output = arguments_find(arguments, "--output");
    job->reference = arguments_find(arguments, "--reference");
    job->turntable = arguments_find(arguments, "--turntable") != NULL;
    TRY(arguments_number(job->host, arguments, "--frames", 1, MOST_FRAMES, &job->frames));
    TRY(arguments_number(job->host, arguments, "--fps", 1, 240, &job->rate));
    const char *pattern = job->output ? job->output : job->reference;
    if (!pattern)
        return bad_argument(job->host, "say where the picture goes, as in -o out.png");
    bool numbered = name_contains(pattern, "{frame}");
    job->moves = numbered || is_film(pattern);
    if (!is_film(pattern) && !name_ends_with(pattern, ".png") &&
        disk_status(pattern).kind != DISK_OTHER)
        return bad_argument(job->host, "the output must end in .png, .gif, .webp or .mp4");
    if (is_film(pattern) && (job->reference || numbered))
        return bad_argument(job->host, "--reference and {frame} are for PNG files, not films");
    if ((job->frames > 1 || job->turntable) && !job->moves)
        return bad_argument(
            job->host,
            "several frames need {frame} in the output's name, or a .gif, .webp or .mp4");
    if ((arguments->inputs.count > 1 || is_collection(arguments->inputs.items[0])) &&
        !name_contains(pattern, "{name}"))
        return bad_argument(
            job->host,
            "several pictures need {name} in the output, as in -o 'pictures/{name}.png'");
    return W3DR_OK;
}

static enum exit_status render(struct workspace *workspace, struct console *console) {
    const struct arguments *arguments = workspace->arguments;
    struct job job = {workspace, &workspace->host, console, .rate = 30,
                      .arena = {&workspace->host}};
    if (read_options(&job, arguments) != W3DR_OK)
        return EXIT_BAD_USAGE;
    for (uint32_t i = 0; i < arguments->inputs.count && goes_on(&job); i++) {
        const char *input = arguments->inputs.items[i];
        struct stage stage;
        if (arguments->inputs.count > 1)
            console_progress(console, i, arguments->inputs.count, path_base_name(input));
        if (is_collection(input))
            draw_collection(&job, input);
        else
            finish_stage(&job, stage_open(workspace, input, &stage), &stage);
    }
    console_progress(console, 0, 0, "");
    if (job.drawn + job.failed + job.skipped > 1 && !console->quiet)
        fprintf(stderr, "%u drawn, %u failed, %u with only skeletons, animations or lights\n",
                (unsigned)job.drawn, (unsigned)job.failed, (unsigned)job.skipped);

    w3dr_view_destroy(job.view);
    w3dr_renderer_destroy(job.renderer);
    memory_free(job.host, job.picture.rgba);
    array_free(job.host, &job.members);
    table_free(job.host, &job.names);
    arena_free(&job.arena);
    return job.result == W3DR_ERROR_ARGUMENT ? EXIT_BAD_INPUT : exit_status_of(job.result);
}

/* clang-format off */
static const struct option_group output_options = {"Output", (const struct option[]){
    {"--output", "FILE", ".png, .gif, .webp or .mp4; may hold {name} and {frame}", .letter = 'o'},
    {"--frames", "N", "how many (one round of the animation, or four seconds)"},
    {"--fps", "N", "frames a second (30)"},
    {"--turntable", NULL, "go once round the model"},
    {"--reference", "OLD.png", "exit 1, and write a .diff.png, if the picture has changed"},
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
