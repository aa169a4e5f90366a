/* Four floats in one register, for the few loops that a frame runs for every particle or blended
 * triangle. Compilers do not find these instructions by themselves. Each call gives the very bits
 * that plain floats would, so frames are the same on any processor.
 *
 * Keep them in local variables: a host's allocator need not align them. */
#ifndef BASE_LANES_H
#define BASE_LANES_H

#include "base/vector.h"

#if defined(__SSE2__) || defined(_M_X64) || (defined(_M_IX86_FP) && _M_IX86_FP == 2)
#include <emmintrin.h>

typedef __m128 lanes;

#define LANEWISE(name, instruction, formula)                                                       \
    static inline lanes name(lanes a, lanes b) {                                                   \
        return instruction(a, b);                                                                  \
    }
/* Two lanes of `a`, and then two of `b`. */
#define LANES_PICK(a, i, j, b, k, l) _mm_shuffle_ps(a, b, _MM_SHUFFLE(l, k, j, i))

static inline lanes lanes_of(float a, float b, float c, float d) {
    return _mm_setr_ps(a, b, c, d);
}

static inline lanes lanes_sqrt(lanes a) {
    return _mm_sqrt_ps(a);
}

static inline float lanes_first(lanes a) {
    return _mm_cvtss_f32(a);
}

/* A bit for each lane. */
static inline int lanes_less(lanes a, lanes b) {
    return _mm_movemask_ps(_mm_cmplt_ps(a, b));
}

/* Truncates values from 0 to 255. The first is the lowest byte. */
static inline uint32_t lanes_to_bytes(lanes a) {
    __m128i words = _mm_packs_epi32(_mm_cvttps_epi32(a), _mm_setzero_si128());
    return (uint32_t)_mm_cvtsi128_si32(_mm_packus_epi16(words, words));
}
#else
typedef struct lanes {
    float at[4];
} lanes;

#define LANEWISE(name, instruction, formula)                                                       \
    static inline lanes name(lanes a, lanes b) {                                                   \
        FOR_EACH_LANE(i, 4) {                                                                      \
            float x = a.at[i];                                                                     \
            float y = b.at[i];                                                                     \
            a.at[i] = (formula);                                                                   \
        }                                                                                          \
        return a;                                                                                  \
    }
#define LANES_PICK(a, i, j, b, k, l) lanes_of((a).at[i], (a).at[j], (b).at[k], (b).at[l])

static inline lanes lanes_of(float a, float b, float c, float d) {
    return (lanes){{a, b, c, d}};
}

static inline lanes lanes_sqrt(lanes a) {
    return lanes_of(sqrtf(a.at[0]), sqrtf(a.at[1]), sqrtf(a.at[2]), sqrtf(a.at[3]));
}

static inline float lanes_first(lanes a) {
    return a.at[0];
}

static inline int lanes_less(lanes a, lanes b) {
    int bits = 0;
    FOR_EACH_LANE(i, 4)
        bits |= (a.at[i] < b.at[i]) << i;
    return bits;
}

static inline uint32_t lanes_to_bytes(lanes a) {
    uint32_t bytes = 0;
    FOR_EACH_LANE(i, 4)
        bytes |= (uint32_t)a.at[i] << 8 * i;
    return bytes;
}
#endif

LANEWISE(lanes_add, _mm_add_ps, x + y)
LANEWISE(lanes_sub, _mm_sub_ps, x - y)
LANEWISE(lanes_mul, _mm_mul_ps, (x * y))
LANEWISE(lanes_div, _mm_div_ps, x / y)
LANEWISE(lanes_min, _mm_min_ps, min_float(x, y))
LANEWISE(lanes_max, _mm_max_ps, max_float(x, y))

/* One lane, in all four. */
#define LANES_SPREAD(a, i) LANES_PICK(a, i, i, a, i, i)

static inline lanes lanes_all(float x) {
    return lanes_of(x, x, x, x);
}

static inline lanes lanes_of_vec4(const vec4 *v) {
    return lanes_of(v->x, v->y, v->z, v->w);
}

static inline lanes lanes_clamp(lanes a, float low, float high) {
    return lanes_min(lanes_max(a, lanes_all(low)), lanes_all(high));
}

/* As pack_color. */
static inline uint32_t lanes_pack_color(lanes rgba) {
    return lanes_to_bytes(lanes_mul(lanes_clamp(rgba, 0, 1), lanes_all(255)));
}

#endif
