/* The lights of a pass. Only the four strongest directional ones shine, and the first of them is
 * the sun. Local ones may be any number. */
#ifndef DRAW_LIGHTS_H
#define DRAW_LIGHTS_H

#include "base/array.h"
#include "frame_constants.h"

#include <w3dr/draw.h>

struct draw_list;

/* The radius of a light that has none. */
#define LIGHT_EVERYWHERE 1e18F

struct directional_light {
    vec3 to_light;
    vec3 color, infantry_color;
};

struct pass_lights {
    vec3 ambient;
    vec3 lights_ambient;                                      /* that they bring with them */
    struct directional_light directional[DIRECTIONAL_LIGHTS]; /* by falling strength */
    uint32_t directional_count;
    vec3 shadow_tint;  /* the share of a shadow's usual strength that each channel is spared */
    bool sun_is_fixed; /* the first stays first, however weak */
    struct range local;
};

void lights_add_directional(struct pass_lights *lights, vec3 travel, vec3 color,
                            float infantry_scale);
void list_add_light(struct draw_list *list, const w3dr_light_desc *desc);
/* By W3DR_LIGHT_RULE_AT_ORIGIN. */
void list_add_light_at_origin(struct draw_list *list, const w3dr_light_desc *desc);

/* The ambient and directional light of a pass, as an instance's own. */
w3dr_lighting lighting_of_pass(const struct pass_lights *lights, bool for_infantry);
/* Adds the open pass's local lights as they arrive at one point. Only the strongest keeps its
 * direction, and only if there is room. */
void lighting_add_local(w3dr_lighting *lighting, const struct draw_list *list, vec3 position);

/* For a public call. */
w3dr_result light_check(const struct host *host, const w3dr_light_desc *desc);

#endif
