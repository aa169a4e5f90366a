/* test-damage SCRATCH_FILE [TARGET...]: the quick, seeded side of fuzzing. Each sample must draw
 * without a warning; then it is cut short, has bytes changed, and is run out of memory. A trial
 * that goes wrong aborts, and does so again on every run. */
#include "mischief.h"
#include "trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CUTS = 48, CHANGES = 150, ROOM_TO_GROW = 32 };

struct run {
    const struct samples *game;
    const struct sample *sample;
    const char *scratch_file;
    uint64_t trials;
};

static struct trial try_bytes(struct run *run, const uint8_t *bytes, size_t size,
                              struct trial trial) {
    /* A copy of the exact size lets a sanitizer see a read past the end. */
    uint8_t *copy = malloc(size + !size);
    if (!copy)
        abort();
    trial.game = run->game;
    trial.input = memcpy(copy, bytes, size);
    trial.size = size;
    trial.scratch_file = run->scratch_file;
    trial_run(&trial, target_named(run->sample->target));
    free(copy);
    run->trials++;
    return trial;
}

static void cut_short(struct run *run, struct random *random) {
    const struct bytes *whole = &run->sample->bytes;
    for (size_t i = 0; i < CUTS; i++)
        try_bytes(run, whole->data,
                  MIN(i < 4 ? 5 * i : random_u32(random) % whole->size, whole->size),
                  (struct trial){0});
}

static void change_bytes(struct run *run, struct random *random) {
    for (int i = 0; i < CHANGES; i++) {
        struct bytes changed = {0};
        put_bytes(&changed, run->sample->bytes.data, run->sample->bytes.size);
        size_t size = changed.size;
        put_zeros(&changed, ROOM_TO_GROW);
        for (int k = 0; k <= i % 3; k++)
            size = do_mischief(changed.data, size, changed.size, random);
        try_bytes(run, changed.data, size, (struct trial){0});
        bytes_free(&changed);
    }
}

/* Gives the number of failures that went unnoticed. */
static uint32_t fail_each_allocation(struct run *run, uint64_t count) {
    const struct bytes *whole = &run->sample->bytes;
    uint32_t unnoticed = 0;
    for (uint64_t at = 1; at <= count; at++) {
        if (try_bytes(run, whole->data, whole->size, (struct trial){.fail_at = at}).saw_failure)
            continue;
        printf("nothing said that allocation %lu failed\n", (unsigned long)at);
        unnoticed++;
    }
    return unnoticed;
}

static bool test_sample(struct run *run, uint32_t seed) {
    const struct sample *sample = run->sample;
    printf("%s %s\n", sample->target, sample->name);
    fflush(stdout);
    struct trial sound = try_bytes(run, sample->bytes.data, sample->bytes.size, (struct trial){0});
    if (sound.warnings + sound.errors > 0 || sound.triangles == 0) {
        try_bytes(run, sample->bytes.data, sample->bytes.size, (struct trial){.verbose = true});
        printf("the sample itself does not draw cleanly\n");
        return false;
    }
    struct random random = random_seeded(1, seed);
    cut_short(run, &random);
    change_bytes(run, &random);
    return fail_each_allocation(run, sound.allocations) == 0;
}

int main(int argc, char **argv) {
    if (argc < 2)
        return 2;
    static struct samples game;
    samples_make(&game);
    struct run run = {&game, .scratch_file = argv[1]};
    uint32_t failures = 0;
    for (uint32_t i = 0; i < game.count; i++) {
        run.sample = &game.items[i];
        if (!run.sample->target)
            continue;
        bool wanted = argc == 2;
        for (int k = 2; k < argc; k++)
            wanted |= strcmp(argv[k], run.sample->target) == 0;
        failures += wanted && !test_sample(&run, i);
    }
    samples_free(&game);
    printf("%lu trials, %u samples failed\n", (unsigned long)run.trials, failures);
    return failures > 0 || run.trials == 0;
}
