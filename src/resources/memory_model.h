/* The application's own meshes, and the models that it builds of them. Every description that comes
 * here is sound. The caller holds what is made, which is NULL when out of memory. */
#ifndef RESOURCES_MEMORY_MODEL_H
#define RESOURCES_MEMORY_MODEL_H

#include "resources/model.h"

struct memory_model {
    struct model model;
    struct arena arena;
    /* These three are for a mesh, which is a model of one part. */
    bool is_mesh, is_in_a_model;
    struct w3d_mesh data;
    struct mesh mesh;
    vec2 *uvs;
};

/* NULL if it is a file's, or has parts of its own. */
static inline struct memory_model *model_as_mesh(struct model *model) {
    struct memory_model *made = (struct memory_model *)model;
    return model->is_from_memory && made->is_mesh ? made : NULL;
}

struct memory_model *mesh_create(struct resources *resources, const w3dr_mesh_desc *desc,
                                 struct shared_material *material);
void mesh_edit(struct memory_model *mesh, uint32_t first, uint32_t count,
               const w3dr_mesh_vertex *vertices);

struct memory_model *model_create(struct resources *resources, const w3dr_model_desc *desc);

#endif
