/* test-threads SCRATCH_FOLDER: two threads, each with a library and a renderer of its own, run
 * every sample at once. They must draw the same, and ThreadSanitizer must find nothing shared.
 * Then threads open a renderer and preload the demo's units, while the main one uses their assets.
 */
#include "demo/demo.h"
#include "trial.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

struct worker {
    pthread_t thread;
    const struct samples *game;
    char scratch_file[PATH_SIZE];
    uint64_t triangles;
};

static void *work(void *user) {
    struct worker *worker = user;
    for (uint32_t i = 0; i < worker->game->count; i++) {
        const struct sample *sample = &worker->game->items[i];
        if (!sample->target)
            continue;
        struct trial trial = {worker->game, sample->bytes.data, sample->bytes.size,
                              worker->scratch_file};
        trial_run(&trial, target_named(sample->target));
        worker->triangles += trial.triangles;
    }
    return NULL;
}

#define MUST(holds) ((holds) ? (void)0 : (printf("failed: %s\n", #holds), exit(1)))
#define MUST_OK(call) MUST((call) == W3DR_OK)

struct player {
    w3dr_assets *assets;
    w3dr_renderer *renderer;
    w3dr_view *view;
    w3dr_frame_desc frame;
    uint32_t reads, reports; /* plain, so that two threads in one callback are a race */
};

struct loader {
    pthread_t thread;
    w3dr_preload *preload;
    atomic_bool has_run;
};

static void count_read(void *player, const char *path) {
    (void)path;
    ((struct player *)player)->reads++;
}

static void count_report(void *player, const w3dr_diagnostic *diagnostic) {
    (void)diagnostic;
    ((struct player *)player)->reports++;
}

static void *open_renderer(void *user) {
    struct player *player = user;
    MUST_OK(w3dr_renderer_create(player->assets, &(w3dr_renderer_desc){W3DR_BACKEND_NULL},
                                 &player->renderer));
    return NULL;
}

static void *run_preload(void *user) {
    struct loader *loader = user;
    MUST_OK(w3dr_preload_run(loader->preload));
    atomic_store_explicit(&loader->has_run, true, memory_order_relaxed);
    return NULL;
}

/* It loads what the others do, changes the search path, and reports. */
static void play_a_frame(struct player *player, const char *folder) {
    w3dr_object object;
    MUST_OK(w3dr_object_create(player->frame.scene, "Tank_D", &object));
    MUST_OK(w3dr_view_draw(player->view, &player->frame));
    MUST_OK(w3dr_object_destroy(player->frame.scene, object));
    MUST(w3dr_object_create(player->frame.scene, "Absent", &object) == W3DR_ERROR_NOT_FOUND);
    MUST_OK(w3dr_assets_add_file(player->assets, "note.txt", "", 0));
    MUST_OK(w3dr_assets_set_paths(player->assets, &(w3dr_path){folder}, 1));
    MUST_OK(w3dr_assets_focus(player->assets, "Jet"));
    MUST_OK(w3dr_assets_reload(player->assets, NULL));
    MUST_OK(w3dr_assets_trim(player->assets));
}

static void preload_while_drawing(const char *scratch) {
    static const w3dr_preload_item items[] = {{W3DR_PRELOAD_OBJECT, "BattleTank"},
                                              {W3DR_PRELOAD_OBJECT, "Jet"},
                                              {W3DR_PRELOAD_OBJECT, "PoliceCar"}};
    static struct player player;
    static struct loader loaders[2];
    char folder[PATH_SIZE];
    snprintf(folder, sizeof folder, "%s/demo", scratch);
    struct host host = host_with_defaults(NULL);
    MUST_OK(demo_write(&host, folder));
    w3dr_assets_desc assets = {{.report = count_report, .user = &player}};
    MUST_OK(w3dr_assets_create(&assets, &player.assets));

    pthread_t opener;
    MUST(pthread_create(&opener, NULL, open_renderer, &player) == 0);
    w3dr_assets_watch_reads(player.assets, count_read, &player);
    MUST_OK(w3dr_assets_add_path(player.assets, folder));
    MUST_OK(w3dr_scene_create(player.assets, NULL, &player.frame.scene));
    MUST_OK(w3dr_object_create(player.frame.scene, "Boat", NULL));
    pthread_join(opener, NULL);
    MUST_OK(w3dr_view_create(player.renderer, &(w3dr_view_desc){64, 64}, &player.view));
    player.frame.camera = (w3dr_camera){{0, -90, 60}};

    for (struct loader *loader = loaders; loader < loaders + 2; loader++) {
        w3dr_preload_desc desc = {items, COUNT_OF(items), player.frame.scene};
        MUST_OK(w3dr_preload_create(player.renderer, &desc, &loader->preload));
        MUST(pthread_create(&loader->thread, NULL, run_preload, loader) == 0);
    }
    for (struct loader *loader = loaders; loader < loaders + 2; loader++) {
        do
            play_a_frame(&player, folder);
        while (!atomic_load_explicit(&loader->has_run, memory_order_relaxed));
        pthread_join(loader->thread, NULL);
        for (uint32_t left = 1; left > 0;)
            MUST_OK(w3dr_preload_deliver(loader->preload, &left));
    }

    w3dr_stats before;
    w3dr_stats stats;
    w3dr_renderer_get_stats(player.renderer, &before);
    player.reads = 0;
    w3dr_object unit;
    for (size_t i = 0; i < COUNT_OF(items); i++)
        MUST_OK(w3dr_object_create_from_template(player.frame.scene, items[i].name, &unit));
    MUST_OK(w3dr_view_draw(player.view, &player.frame));
    w3dr_renderer_get_stats(player.renderer, &stats);
    MUST(player.reads == 0);
    MUST(stats.state_objects_created == 0);
    MUST(stats.triangles > before.triangles);
    w3dr_preload_destroy(loaders[0].preload);
    w3dr_preload_destroy(loaders[1].preload);
    w3dr_view_destroy(player.view);
    w3dr_renderer_destroy(player.renderer);
    w3dr_scene_destroy(player.frame.scene);
    w3dr_assets_destroy(player.assets);
}

int main(int argc, char **argv) {
    static struct samples game;
    static struct worker workers[2];
    if (argc != 2)
        return 2;
    samples_make(&game);
    for (int i = 0; i < 2; i++) {
        workers[i].game = &game;
        snprintf(workers[i].scratch_file, PATH_SIZE, "%s/thread-%d", argv[1], i);
        if (pthread_create(&workers[i].thread, NULL, work, &workers[i]) != 0)
            return 1;
    }
    for (int i = 0; i < 2; i++)
        pthread_join(workers[i].thread, NULL);
    samples_free(&game);
    preload_while_drawing(argv[1]);
    printf("the threads drew %lu and %lu triangles\n", (unsigned long)workers[0].triangles,
           (unsigned long)workers[1].triangles);
    return workers[0].triangles == 0 || workers[0].triangles != workers[1].triangles;
}
