/* What a W3D file defines, and what a model is made of: for an engine that keeps its own object for
 * each of them. Names last until the next reload, trim or unload. */
#ifndef W3DR_PROTOTYPES_H
#define W3DR_PROTOTYPES_H

#include <w3dr/resources.h>

typedef enum w3dr_prototype_kind {
    W3DR_PROTOTYPE_MODEL,
    W3DR_PROTOTYPE_HIERARCHY,
    W3DR_PROTOTYPE_ANIMATION
} w3dr_prototype_kind;

typedef struct w3dr_sub_object_site {
    uint32_t bone; /* as its file has it; an aggregate's are known only by name */
    uint32_t lod;  /* UINT32_MAX for all */
} w3dr_sub_object_site;

typedef struct w3dr_prototype {
    w3dr_prototype_kind kind;
    const char *name;
    w3dr_class class_id;            /* of a model */
    bool is_aggregate;              /* it adds to the first of its `sub_objects` */
    const char *hierarchy;          /* that a model needs; or empty */
    const char *const *sub_objects; /* the models that it needs */
    uint32_t sub_object_count;
    const w3dr_sub_object_site *sites; /* one for each of those */
    uint64_t reserved[3];
} w3dr_prototype;

/* The prototype lasts until it returns. It must not call back into the library. */
typedef void (*w3dr_prototype_visitor)(void *user, const w3dr_prototype *prototype);

/* As w3dr_assets_load, and visits all that the file defines. It loads nothing that those need. */
W3DR_API w3dr_result w3dr_assets_list_prototypes(w3dr_assets *assets, const char *file,
                                                 w3dr_prototype_visitor visit, void *user);

/* The root is its own parent. */
W3DR_API w3dr_result w3dr_model_get_bone(w3dr_assets *assets, w3dr_model model, uint32_t bone,
                                         w3dr_bone_desc *info);

typedef struct w3dr_part_info {
    const char *name;
    const char *entry; /* the model's own sub-object that brought it: itself, or a nested model */
    w3dr_class class_id;
    uint32_t bone;
    uint32_t first_lod, last_lod;
    uint32_t collisions; /* w3dr_collision bits */
    uint32_t vertex_count, triangle_count, surface_count;
    bool hidden; /* by its file */
    bool is_skin;
    bool keeps_world_axes;   /* a box that does not turn with its bone */
    const char *dazzle_type; /* empty for other classes */
    w3dr_box bounds;         /* in its bone's space, at rest; a skin's in its model's */
    uint64_t reserved[4];
} w3dr_part_info;

W3DR_API w3dr_result w3dr_model_get_part(w3dr_assets *assets, w3dr_model model, uint32_t part,
                                         w3dr_part_info *info);

typedef struct w3dr_mapper_info {
    uint32_t type; /* as W3D files number them: 0 is none, and 4 the linear offset */
    float uv_offset[2], uv_per_second[2]; /* of a linear offset, which is offset - rate * time */
    bool clamps;                          /* that offset stops at a limit, and does not wrap */
} w3dr_mapper_info;

typedef struct w3dr_part_surface {
    uint32_t material; /* of its mesh's file; surfaces may share one */
    w3dr_material_colors colors;
    const char *textures[2]; /* empty for none */
    w3dr_mapper_info mappers[2];
    bool unlit, sorted;
    uint64_t reserved[4];
} w3dr_part_surface;

/* Here surfaces count from 0. */
W3DR_API w3dr_result w3dr_model_get_surface(w3dr_assets *assets, w3dr_model model, uint32_t part,
                                            uint32_t surface, w3dr_part_surface *info);

#endif
