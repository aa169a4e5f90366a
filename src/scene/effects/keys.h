/* Values that change along a list of keys. */
#ifndef SCENE_EFFECTS_KEYS_H
#define SCENE_EFFECTS_KEYS_H

#include "formats/w3d_effects.h"

struct key_span {
    const struct w3d_key *from, *to;
    float share; /* of the way between them */
};

/* The last value is held. Before the first key, the first segment runs on backwards. */
static inline struct key_span keys_find(const struct w3d_keys *keys, float time) {
    const struct w3d_key *from = keys->items;
    const struct w3d_key *to = from + keys->count - 1;
    if (from == to || time >= to->time)
        return (struct key_span){to, to, 0};
    while (to - from > 1) {
        const struct w3d_key *middle = from + (to - from) / 2;
        if (middle->time <= time)
            from = middle;
        else
            to = middle;
    }
    float length = to->time - from->time;
    return (struct key_span){from, to, length > 0 ? (time - from->time) / length : 0};
}

static inline vec3 keys_vector(const struct w3d_keys *keys, float time) {
    struct key_span span = keys_find(keys, time);
    return vec3_lerp(vec3_of_vec4(span.from->value), vec3_of_vec4(span.to->value), span.share);
}

static inline float keys_number(const struct w3d_keys *keys, float time) {
    struct key_span span = keys_find(keys, time);
    return lerp(span.from->value.x, span.to->value.x, span.share);
}

#endif
