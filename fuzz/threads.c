/* test-threads SCRATCH_FOLDER: two threads, each with a library and a renderer of its own, run
 * every sample at once. They must draw the same, and ThreadSanitizer must find nothing shared. */
#include "trial.h"

#include <pthread.h>
#include <stdio.h>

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
    printf("the threads drew %lu and %lu triangles\n", (unsigned long)workers[0].triangles,
           (unsigned long)workers[1].triangles);
    return workers[0].triangles == 0 || workers[0].triangles != workers[1].triangles;
}
