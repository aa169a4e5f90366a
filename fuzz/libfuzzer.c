/* fuzz-parsers --target=NAME CORPUS: libFuzzer on one target. It ignores flags that begin with two
 * dashes. The target's samples are written into CORPUS first. See scripts/fuzz.sh. */
#include "base/disk.h"
#include "mischief.h"
#include "trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

/* A trial frees all that it allocates, so a small quarantine is enough, and much quicker. */
/* NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer fixes the name. */
const char *__asan_default_options(void);
__attribute__((visibility("default"))) const char *__asan_default_options(void) {
    return "quarantine_size_mb=16:malloc_context_size=8";
}
/* NOLINTEND(bugprone-reserved-identifier) */

static struct samples game;
static const struct target *target;
static char scratch_file[DISK_PATH_SIZE];

/* NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer fixes the signature. */
int LLVMFuzzerInitialize(int *argc, char ***argv) {
    static const char flag[] = "--target=";
    if (*argc > 2 && strncmp((*argv)[1], flag, strlen(flag)) == 0)
        target = target_named((*argv)[1] + strlen(flag));
    if (!target) {
        for (target = targets; target->name; target++)
            puts(target->name);
        exit(*argc > 1);
    }
    const char *corpus = (*argv)[2];
    snprintf(scratch_file, sizeof scratch_file, "%s.scratch", corpus);
    samples_make(&game);
    struct host host = host_with_defaults(NULL);
    for (uint32_t i = 0; i < game.count && disk_status(corpus).kind == DISK_FOLDER; i++) {
        const struct sample *sample = &game.items[i];
        char path[DISK_PATH_SIZE];
        snprintf(path, sizeof path, "%s/seed-%u", corpus, i);
        if (sample->target && strcmp(sample->target, target->name) == 0 &&
            disk_write(&host, path, sample->bytes.data, sample->bytes.size) != W3DR_OK)
            exit(1);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    trial_run(&(struct trial){&game, bytes, size, scratch_file}, target);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    struct random random = random_seeded(seed, 0);
    return seed % 2 ? do_mischief(bytes, size, capacity, &random)
                    : LLVMFuzzerMutate(bytes, size, capacity);
}
