/* Instances: models, each with a place, a posture and a look. What every one has is one record, and
 * what only some have lies in other arrays, to which it has an index counted from 1. */
#ifndef DRAW_INSTANCES_H
#define DRAW_INSTANCES_H

#include "base/key_index.h"
#include "resources/pose.h"

struct draw_list;

/* A w3dr_part_state, with its textures found. Where several apply, the later wins. */
struct part_change {
    uint32_t part, surface; /* counted from 1; 0 for all */
    uint32_t fields;        /* w3dr_part_field bits */
    bool hidden;
    vec2 uv_offset;
    struct texture *textures[W3D_STAGES]; /* NULL unless its field is set */
    w3dr_material_colors colors;
};

enum {
    MATERIAL_FIELDS = W3DR_PART_TEXTURE | W3DR_PART_SECOND_TEXTURE | W3DR_PART_COLORS,
    ALL_PART_FIELDS = 2 * W3DR_PART_COLORS - 1
};

/* A w3dr_instance_style, with its resources found. */
struct instance_style {
    const w3dr_instance_style *given;
    const struct part_change *changes; /* one for each of its parts */
    const struct material *extra_pass;
};

enum instance_flag {
    INSTANCE_CASTS_NO_SHADOW = 1 << 0,
    INSTANCE_IGNORES_LOCAL_LIGHTS = 1 << 1,
    INSTANCE_INFANTRY = 1 << 2, /* a map lights it more brightly */
    INSTANCE_SHROUDED = 1 << 3,
    INSTANCE_MARKED = 1 << 4, /* a unit, which shows through the next in a pass with markers */
    INSTANCE_SHOWS_MARKERS = 1 << 5,
    INSTANCE_BACKDROP = 1 << 6, /* the shadow map is not fitted to it */
    INSTANCE_ONLY_CASTS_SHADOW = 1 << 7
};

/* One model on its way into the list. All that it points to is copied. */
struct submission {
    const struct model *model;
    transform world;
    float scale;          /* of that */
    struct sphere bounds; /* in model space, as posed */
    struct posture posture;
    const uint32_t *hidden;      /* a set of parts, or NULL for the model's own */
    uint32_t color, house_color; /* by pack_color; the second is 0 for none */
    uint32_t lod, flags;
    const struct part_change *changes;
    uint32_t change_count;
    const struct instance_style *style; /* or NULL; see submission_set_style */
};

struct instance {
    transform world;
    const struct model *model;
    struct sphere bounds; /* in the world */
    uint32_t color, house_color;
    uint32_t posture, look;
    float inverse_scale;
    uint32_t lod : 24, flags : 8; /* instance_flag bits */
};

struct listed_posture {
    struct posture posture; /* it has the address of its controls once the list is finished */
    uint32_t first_control;
    uint32_t hidden; /* where its set of parts begins, counted from 1 */
};

/* Materials other than a model's own. Instances with equal ones share a variant, and so draws. */
struct variant {
    struct range changes; /* each has only MATERIAL_FIELDS */
    const struct material *extra_pass;
    bool extra_pass_only;
};

struct uv_offset {
    uint32_t part;
    vec2 offset;
};

struct instance_look {
    uint32_t variant, lighting; /* counted from 1 */
    struct range uv_offsets;
    float extra_pass_fade;
};

struct instance_store {
    ARRAY(struct instance) items;
    ARRAY(struct listed_posture) postures;
    ARRAY(w3dr_bone_control) controls;
    ARRAY(uint32_t) hidden_words;
    ARRAY(struct instance_look) looks;
    ARRAY(struct variant) variants;
    ARRAY(struct part_change) changes;
    ARRAY(struct uv_offset) uv_offsets;
    ARRAY(w3dr_lighting) lightings;

    struct key_index variant_index, reach_index;
    ARRAY(struct known_reach) reaches;
    ARRAY(uint32_t) styled_hidden;
    struct pose_buffer poses;
    uint64_t meshes_edited; /* when the list was opened */
};

static inline uint32_t house_color_of(w3dr_color color) {
    vec3 rgb = vec3_of_color(color);
    return nearest_bytes(rgb, 0) ? nearest_bytes(rgb, 1) : 0;
}

/* Folds in what a style hides and fades. The submission is good until the next such call. */
void submission_set_style(struct draw_list *list, struct submission *submission,
                          const struct instance_style *style);

static inline bool submission_shows(const struct submission *submission, struct pose pose,
                                    uint32_t index) {
    const struct part *part = &submission->model->parts[index];
    return part_in_lod(part, submission->lod) && !pose_hides(pose, part) &&
           !part_is_hidden(submission->model, submission->hidden, index);
}

/* The level that suits the open pass's camera. Its mirror and its shadows take the same one. */
uint32_t list_choose_lod(const struct draw_list *list, const struct model *model,
                         const transform *world);
/* In model space, for a caller that keeps no bounds of its own. */
struct sphere list_measure(struct draw_list *list, const struct model *model,
                           const struct posture *posture);
/* Adds its meshes. */
void list_add_instance(struct draw_list *list, const struct submission *submission);

static inline const struct posture *instance_posture(const struct instance_store *store,
                                                     const struct instance *instance) {
    static const struct posture at_rest;
    return instance->posture ? &store->postures.items[instance->posture - 1].posture : &at_rest;
}

/* NULL for the model's own. */
static inline const uint32_t *instance_hidden(const struct instance_store *store,
                                              const struct instance *instance) {
    uint32_t start = instance->posture ? store->postures.items[instance->posture - 1].hidden : 0;
    return start ? store->hidden_words.items + start - 1 : NULL;
}

static inline struct instance_look instance_look(const struct instance_store *store,
                                                 const struct instance *instance) {
    return instance->look ? store->looks.items[instance->look - 1] : (struct instance_look){0};
}

void instance_store_clear(struct instance_store *store, const struct resources *resources);
void instance_store_free(const struct host *host, struct instance_store *store);
void instances_finish(struct draw_list *list);

#endif
