#include "trial.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "trial failed: %s\n", what);
        abort();
    }
}

static void *reallocate(void *user, void *memory, size_t size) {
    struct trial *trial = user;
    if (size == 0) {
        trial->blocks_in_use -= memory != NULL;
        free(memory);
        return NULL;
    }
    if (++trial->allocations == trial->fail_at)
        return NULL;
    trial->blocks_in_use += memory == NULL;
    return realloc(memory, size);
}

static void require_printable(const char *text) {
    char copy[4096];
    text_copy(copy, sizeof copy, text);
    require(strcmp(text_make_printable(copy), text) == 0, "a diagnostic is not fit to print");
}

static void inspect(void *user, const w3dr_diagnostic *diagnostic) {
    struct trial *trial = user;
    require_printable(diagnostic->file);
    require_printable(diagnostic->message);
    require(strcmp(diagnostic->code, "gpu-validation") != 0, diagnostic->message);
    trial->warnings += diagnostic->severity == W3DR_WARNING;
    trial->errors += diagnostic->severity == W3DR_ERROR;
    trial->saw_failure |= strcmp(diagnostic->code, "out-of-memory") == 0;
    if (trial->verbose)
        fprintf(stderr, "%s:%u: %s [%s]\n", diagnostic->file, diagnostic->line, diagnostic->message,
                diagnostic->code);
}

bool trial_passed(struct trial *trial, w3dr_result result) {
    require(result != W3DR_ERROR_STALE_HANDLE, "a handle went stale");
    trial->saw_failure |= result == W3DR_ERROR_MEMORY;
    return result == W3DR_OK;
}

void trial_draw(struct trial *trial, const w3dr_camera *camera) {
    for (w3dr_look look = W3DR_LOOK_ENHANCED; look <= W3DR_LOOK_CLASSIC; look++) {
        trial_passed(trial, w3dr_scene_advance(trial->scene, 110));
        w3dr_frame_desc frame = {
            trial->scene, camera ? *camera : w3dr_camera_framing(trial->scene, 1, -70, 20), look};
        w3dr_stats stats = {0};
        if (trial_passed(trial, w3dr_view_draw(trial->view, &frame)))
            w3dr_renderer_get_stats(trial->renderer, &stats);
        trial->triangles += stats.triangles;
    }
}

static w3dr_result set_up(struct trial *trial, const struct target *target) {
    /* Lower limits keep a trial quick, and are met sooner. */
    static const struct arguments none;
    w3dr_host host = {reallocate, inspect, trial,
                      .limits = {.unpacked_bytes = 16 << 20,
                                 .elements = 1 << 16,
                                 .texture_side = 512,
                                 .map_side = 128,
                                 .particles = 2000,
                                 .advance_ms = 2000,
                                 .advance_steps = 1000000,
                                 .map_objects = 2000}};
    TRY(workspace_open(&host, &none, &trial->workspace));
    w3dr_assets *assets = trial->workspace.assets;
    for (uint32_t i = 0; target->file && i < trial->game->count; i++) {
        const struct sample *sample = &trial->game->items[i];
        if (strchr(sample->name, '.'))
            TRY(w3dr_assets_add_file(assets, sample->name, sample->bytes.data, sample->bytes.size));
    }
    if (target->file)
        TRY(w3dr_assets_add_file(assets, target->file, trial->input, trial->size));
    TRY(w3dr_renderer_create(assets, &(w3dr_renderer_desc){W3DR_BACKEND_NULL, .validate = true},
                             &trial->renderer));
    TRY(w3dr_view_create(trial->renderer, &(w3dr_view_desc){32, 32}, &trial->view));
    TRY(w3dr_scene_create(assets, NULL, &trial->scene));
    return w3dr_light_create(trial->scene,
                             &(w3dr_light_desc){.direction = {1, 1, -1}, .color = {1, 1, 1}}, NULL);
}

void trial_run(struct trial *trial, const struct target *target) {
    if (trial_passed(trial, set_up(trial, target)))
        target->exercise(trial);
    w3dr_scene_destroy(trial->scene);
    w3dr_view_destroy(trial->view);
    w3dr_renderer_destroy(trial->renderer);
    workspace_close(&trial->workspace);
    require(trial->blocks_in_use == 0, "memory leaked");
}

const struct target *target_named(const char *name) {
    const struct target *target = targets;
    while (target->name && strcmp(target->name, name) != 0)
        target++;
    return target->name ? target : NULL;
}
