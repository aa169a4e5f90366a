/* A scene's lights. */
#ifndef SCENE_LIGHT_H
#define SCENE_LIGHT_H

#include "base/handles.h"
#include "base/vector.h"

#include <w3dr/scene.h>

enum { RIG_LIGHTS = 3 };

/* The sun and its fill lights, as a map has them. They add to the scene's own. */
struct light_rig {
    vec3 ambient;
    vec3 directions[RIG_LIGHTS]; /* the way each travels; the first casts the shadows */
    vec3 colors[RIG_LIGHTS];
    float infantry_scale;
    vec3 shadow_tint; /* as in pass_lights */
};

struct light {
    w3dr_light_desc desc;
    uint64_t birth;
};

struct lights {
    struct handles handles;
    ARRAY(struct light) slots;
    w3dr_light_rule rule;
    bool has_rig;
    struct light_rig rig;
};

struct draw_list;

void lights_submit(const struct lights *lights, struct draw_list *list, uint64_t time);
void lights_end_pulses(struct lights *lights, uint64_t time);
void lights_free(const struct host *host, struct lights *lights);

#endif
