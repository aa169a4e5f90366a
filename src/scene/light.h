/* A scene's lights. */
#ifndef SCENE_LIGHT_H
#define SCENE_LIGHT_H

#include "base/handles.h"
#include "base/vector.h"

#include <w3dr/scene.h>

enum { MAP_LIGHTS = 3 };

/* How a map lights the models on it. It adds to the scene's own ambient and lights. */
struct map_lighting {
    vec3 ambient;
    vec3 directions[MAP_LIGHTS]; /* the way each travels, as stored; the first casts the shadows */
    vec3 colors[MAP_LIGHTS];
    float infantry_scale;
};

struct light {
    w3dr_light_desc desc;
    uint64_t birth;
};

struct lights {
    struct handles handles;
    ARRAY(struct light) slots;
    bool has_map;
    struct map_lighting map;
};

/* The light with its pulse applied. */
w3dr_light_desc light_at(const struct light *light, uint64_t time);
void lights_end_pulses(struct lights *lights, uint64_t time);
void lights_free(const struct host *host, struct lights *lights);

#endif
