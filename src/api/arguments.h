/* From an application's arguments to what the layers below take on trust. Each of these reports
 * what is wrong, and changes nothing. */
#ifndef API_ARGUMENTS_H
#define API_ARGUMENTS_H

#include "assets/assets.h"
#include "base/diagnostic.h"
#include "draw/instances.h"

/* Returns from the calling function with a bad argument unless the condition holds. */
#define REQUIRE(host, condition, message)                                                          \
    do {                                                                                           \
        if (!(condition))                                                                          \
            return bad_argument(host, message);                                                    \
    } while (0)

/* Refuses no assets, no description, and one that was never cleared. */
#define CHECK_DESC(assets, desc)                                                                   \
    (!(assets) ? W3DR_ERROR_ARGUMENT                                                               \
     : !(desc) ? bad_argument(&(assets)->host, "a description must be given")                      \
               : CHECK_RESERVED(&(assets)->host, desc))

static inline bool color_is_finite(w3dr_color color) {
    return vec3_is_finite(vec3_of_color(color));
}

static inline bool is_share(float value) {
    return value >= 0 && value <= 1;
}

w3dr_result find_texture(w3dr_assets *assets, w3dr_texture handle, struct texture **texture);
w3dr_result find_material(w3dr_assets *assets, w3dr_material handle,
                          struct shared_material **material);
w3dr_result find_model(w3dr_assets *assets, w3dr_model handle, struct model **model);
/* These give NULL for a zero handle. */
w3dr_result find_any_texture(w3dr_assets *assets, w3dr_texture handle, struct texture **texture);
w3dr_result find_any_material(w3dr_assets *assets, w3dr_material handle,
                              struct shared_material **material);

/* Gives a handle to what the caller made, and lets go of it. `made` may be NULL, for no memory. */
w3dr_result hand_over(const void *made, uint32_t *index, uint32_t *generation);

w3dr_result check_blend(const struct host *host, w3dr_blend blend);
w3dr_result check_shading(const struct host *host, const w3dr_shading *shading);
w3dr_result check_colors(const struct host *host, const w3dr_material_colors *colors);
/* `indices` may be NULL. */
w3dr_result check_triangles(const struct host *host, const void *vertices, uint32_t vertex_count,
                            const uint32_t *indices, uint32_t index_count);

w3dr_result read_part_state(w3dr_assets *assets, const struct model *model,
                            const w3dr_part_state *state, struct part_change *change);
/* All but its style, its bounds and its level. */
w3dr_result read_instance(w3dr_assets *assets, const w3dr_instance_desc *desc, struct model **model,
                          struct submission *submission);

#endif
