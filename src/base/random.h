/* Seeded random numbers that are the same on every system: SplitMix64 (Steele, Lea and Flood). */
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include <stdint.h>

struct random {
    uint64_t state;
};

/* Each `stream` of one seed is a sequence of its own. */
static inline struct random random_seeded(uint32_t seed, uint32_t stream) {
    return (struct random){(uint64_t)seed << 32 | stream};
}

static inline uint32_t random_u32(struct random *random) {
    uint64_t z = random->state += 0x9E3779B97F4A7C15U;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9U;
    z = (z ^ z >> 27) * 0x94D049BB133111EBU;
    return (uint32_t)((z ^ z >> 31) >> 32);
}

/* From `low` up to, but short of, `high`. */
static inline float random_between(struct random *random, float low, float high) {
    return low + (high - low) * ((float)(random_u32(random) >> 8) * 0x1p-24F);
}

#endif
