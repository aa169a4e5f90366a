/* w3dr bench: plays a scene as a game would, and reports medians over its steady frames. */
#include "cli/command.h"

#include "common/overwrite_guard.h"
#include "common/picture.h"
#include "common/stage.h"
#include "common/system.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { STEP_MS = 33, WARM_UP_FRAMES = 6 };
enum { FRAME_MS, CPU_MS, GPU_MS, DRAWS, TRIANGLES, ALLOCATIONS, GPU_OBJECTS, FIRST_PASS };
enum { MEASURES = FIRST_PASS + W3DR_MAX_PASS_TIMES };

static const char *const measure_names[FIRST_PASS] = {
    "frame_ms", "cpu_ms", "gpu_ms", "draws", "triangles", "allocations", "gpu_objects_created"};

struct mover {
    w3dr_object object;
    vec3 position;
};

struct bench {
    struct console *console;
    uint64_t allocations;
    struct workspace workspace;
    struct overwrite_guard guard;
    struct stage stage;
    w3dr_renderer *renderer;
    w3dr_view *view;
    struct mover *movers;
    float stride; /* how far things wander */
    uint32_t frames;
    double *samples; /* each measure's, one after the other */
    const char *passes[W3DR_MAX_PASS_TIMES];
};

static void *count_allocation(void *user, void *memory, size_t size) {
    if (size == 0) {
        free(memory);
        return NULL;
    }
    ((struct bench *)user)->allocations++;
    return realloc(memory, size);
}

static void pass_report_on(void *user, const w3dr_diagnostic *diagnostic) {
    console_report(((struct bench *)user)->console, diagnostic);
}

/* Everything goes round a small circle, in eight phases. */
static w3dr_result play_frame(struct bench *bench, uint32_t frame) {
    struct stage *stage = &bench->stage;
    vec3 offsets[8];
    for (uint32_t i = 0; i < COUNT_OF(offsets); i++) {
        float angle = (float)frame * 0.1F + (float)i;
        offsets[i] = (vec3){bench->stride * cosf(angle), bench->stride * sinf(angle), 0};
    }
    TRY(w3dr_scene_advance(stage->scene, STEP_MS));
    TRY(stage_orbit(stage, 0.05F * cosf((float)frame * 0.1F)));
    for (uint32_t i = 0; i < stage->actors.count; i++) {
        vec3 position = vec3_add(bench->movers[i].position, offsets[i % COUNT_OF(offsets)]);
        TRY(w3dr_object_set_position(stage->scene, bench->movers[i].object, position));
    }
    return w3dr_view_draw(bench->view, &stage->frame);
}

static void record(struct bench *bench, uint32_t frame, double elapsed_ms) {
    w3dr_stats stats;
    w3dr_renderer_get_stats(bench->renderer, &stats);
    double values[MEASURES] = {elapsed_ms,
                               elapsed_ms - stats.wait_ms,
                               stats.gpu_ms,
                               (double)stats.draws,
                               (double)stats.triangles,
                               (double)bench->allocations,
                               (double)stats.gpu_objects_created};
    for (uint32_t i = 0; i < stats.pass_time_count; i++)
        for (uint32_t slot = 0; slot < W3DR_MAX_PASS_TIMES; slot++)
            if (!bench->passes[slot] ||
                strcmp(bench->passes[slot], stats.pass_times[i].name) == 0) {
                bench->passes[slot] = stats.pass_times[i].name;
                values[FIRST_PASS + slot] = stats.pass_times[i].gpu_ms;
                break;
            }
    for (size_t i = 0; i < MEASURES; i++)
        bench->samples[i * bench->frames + frame] = values[i];
}

/* A frame waits for the one before the last, so in a steady run its time includes the GPU's. */
static w3dr_result measure(struct bench *bench) {
    for (uint32_t frame = 0; frame < WARM_UP_FRAMES + bench->frames; frame++) {
        bench->allocations = 0;
        double start = system_clock_ms();
        TRY(play_frame(bench, frame));
        if (frame >= WARM_UP_FRAMES)
            record(bench, frame - WARM_UP_FRAMES, system_clock_ms() - start);
    }
    return w3dr_renderer_wait(bench->renderer);
}

static w3dr_result set_up(struct bench *bench) {
    struct workspace *workspace = &bench->workspace;
    struct stage *stage = &bench->stage;
    TRY(arguments_number(&workspace->host, workspace->arguments, "--frames", 1, 1000000,
                         &bench->frames));
    TRY(stage_open(workspace, workspace->arguments->inputs.items[0], stage));
    TRY(workspace_create_renderer(workspace, NULL, &bench->renderer));
    TRY(w3dr_view_create(bench->renderer,
                         &(w3dr_view_desc){stage->file.size[0], stage->file.size[1]},
                         &bench->view));
    TRY(stage_settle(stage, NULL));
    stage->frame.no_batching = arguments_find(workspace->arguments, "--no-batching") != NULL;
    bench->stride =
        min_float(vec3_distance(stage->frame.camera.eye, stage->frame.camera.target) / 200, 2);
    bench->samples = ALLOCATE(&workspace->host, double, (size_t)MEASURES * bench->frames);
    bench->movers = ALLOCATE(&workspace->host, struct mover, stage->actors.count);
    if (!bench->samples || !bench->movers)
        return W3DR_ERROR_MEMORY;
    for (uint32_t i = 0; i < stage->actors.count; i++) {
        transform place = stage_place_actor(stage, &stage->actors.items[i]);
        bench->movers[i] = (struct mover){stage->actors.items[i].object, transform_origin(&place)};
    }
    return W3DR_OK;
}

static int compare_samples(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(const struct bench *bench, size_t measure_index) {
    double *samples = bench->samples + measure_index * bench->frames;
    qsort(samples, bench->frames, sizeof *samples, compare_samples);
    return samples[bench->frames / 2];
}

static void print_json(const struct bench *bench) {
    json_t *passes = json_object();
    json_t *root = json_pack("{s:s, s:I}", "device", w3dr_renderer_device(bench->renderer),
                             "frames", (json_int_t)bench->frames);
    for (size_t i = 0; i < FIRST_PASS; i++)
        json_object_set_new(root, measure_names[i],
                            i < DRAWS ? json_real(median(bench, i))
                                      : json_integer((json_int_t)median(bench, i)));
    for (size_t i = 0; i < W3DR_MAX_PASS_TIMES && bench->passes[i]; i++)
        json_object_set_new(passes, bench->passes[i], json_real(median(bench, FIRST_PASS + i)));
    json_object_set_new(root, "pass_gpu_ms", passes);
    json_object_set_new(root, "peak_memory_mb", json_real(system_peak_memory_mb()));
    json_dumpf(root, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(5));
    putchar('\n');
    json_decref(root);
}

static void print_text(const struct bench *bench) {
    printf("%-22s%s\n", "device", w3dr_renderer_device(bench->renderer));
    for (size_t i = 0; i < FIRST_PASS; i++) {
        printf("%-22s%.*f\n", measure_names[i], i < DRAWS ? 3 : 0, median(bench, i));
        for (size_t p = 0; i == GPU_MS && p < W3DR_MAX_PASS_TIMES && bench->passes[p]; p++)
            printf("  %-20s%.3f\n", bench->passes[p], median(bench, FIRST_PASS + p));
    }
    printf("%-22s%.0f\n", "peak_memory_mb", system_peak_memory_mb());
}

static w3dr_result run(struct bench *bench) {
    const struct host *host = &bench->workspace.host;
    const struct arguments *arguments = bench->workspace.arguments;
    TRY(set_up(bench));
    TRY(measure(bench));
    const char *output = arguments_find(arguments, "--output");
    for (uint32_t i = 0; output && i < bench->stage.actors.count; i++)
        overwrite_guard_add_textures(&bench->guard, bench->stage.scene,
                                     bench->stage.actors.items[i].object);
    if (output)
        TRY(overwrite_guard_check(&bench->guard, output));
    (arguments_find(arguments, "--json") ? print_json : print_text)(bench);
    if (!output)
        return W3DR_OK;
    struct picture picture = {0};
    w3dr_result result = picture_read_view(host, bench->view, bench->stage.file.size[0],
                                           bench->stage.file.size[1], &picture);
    system_catch_interrupts();
    if (result == W3DR_OK)
        result = picture_write(host, output, picture_format_of(output), &picture);
    memory_free(host, picture.rgba);
    return result;
}

/* It opens a workspace of its own, whose allocator counts. */
static enum exit_status bench(struct workspace *workspace, struct console *console) {
    struct bench state = {console, .frames = 100};
    w3dr_result result = workspace_open(&(w3dr_host){count_allocation, pass_report_on, &state},
                                        workspace->arguments, &state.workspace);
    state.guard.arena.host = &workspace->host;
    overwrite_guard_listen(&state.guard, &state.workspace.host, state.workspace.assets);
    if (result == W3DR_OK)
        result = run(&state);
    memory_free(&state.workspace.host, state.samples);
    memory_free(&state.workspace.host, state.movers);
    w3dr_view_destroy(state.view);
    w3dr_renderer_destroy(state.renderer);
    stage_close(&state.stage);
    workspace_close(&state.workspace);
    overwrite_guard_free(&state.guard);
    return exit_status_of(result);
}

/* clang-format off */
static const struct option_group bench_options = {"Benchmark", (const struct option[]){
    {"--frames", "N", "to measure (100)"},
    {"--json", NULL, "print the results as JSON"},
    {"--no-batching", NULL, "the baseline: a draw for each mesh and each dazzle quad"},
    {"--output", "FILE", "save the last frame", .letter = 'o'},
    {0}}};
/* clang-format on */

const struct command bench_command = {
    "bench",
    "INPUT [--frames N] [--json] [--no-batching] [-o LAST_FRAME]",
    "Measures a scene as a game would play it.",
    "In each frame the clock gains 33 ms, the camera sways, and every listed object and dazzle\n"
    "moves. The figures are medians over the frames that follow a short warm-up.\n",
    (const struct option_group *const[]){&bench_options, DRAWING_OPTIONS, NULL},
    1,
    1,
    bench};
