/* A tiny game, made by code, that uses every part of every format. Its files seed the fuzzers, and
 * the tests of bad input damage them. All of it is sound. */
#ifndef FUZZ_SAMPLES_H
#define FUZZ_SAMPLES_H

#include "forge/bytes.h"

struct sample {
    const char *target; /* that it is an input for; or NULL */
    const char *name;   /* in the game; it is part of the game unless it has no extension */
    struct bytes bytes;
};

enum { MAX_SAMPLES = 64 };

/* A game INI that begins so is tried as a map's, and any other as the game's own. */
#define MAP_INI_MARK ";map"

struct samples {
    struct sample items[MAX_SAMPLES];
    uint32_t count;
};

void samples_make(struct samples *samples);
void samples_free(struct samples *samples);
const struct sample *samples_find(const struct samples *samples, const char *name);

/* Between the files of this module. */

/* Gives the new sample's empty bytes. */
struct bytes *add_sample(struct samples *samples, const char *target, const char *name);
void add_model_samples(struct samples *samples);
void add_dialect_samples(struct samples *samples);
void add_text_samples(struct samples *samples);

#endif
