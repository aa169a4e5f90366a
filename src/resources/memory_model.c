#include "resources/memory_model.h"

static void clean_up(struct resource *resource) {
    arena_free(&((struct memory_model *)resource)->arena);
}

static struct memory_model *begin(struct resources *resources, const char *name,
                                  uint32_t part_count) {
    struct memory_model *made = resource_create(resources, RESOURCE_MODEL, sizeof *made, clean_up);
    if (!made)
        return NULL;
    made->arena.host = resources->host;
    model_clear(&made->model, ARENA_STRING(&made->arena, name ? name : ""));
    made->model.is_from_memory = true;
    made->model.parts = ARENA_NEW(&made->arena, struct part, part_count);
    made->model.part_count = part_count;
    return made;
}

static struct memory_model *finish(struct memory_model *made, bool filled) {
    if (filled && model_complete(&made->arena, &made->model))
        return made;
    resource_drop(made);
    return NULL;
}

static void write_vertices(struct memory_model *mesh, uint32_t first, uint32_t count,
                           const w3dr_mesh_vertex *vertices) {
    for (uint32_t i = 0; i < count; i++) {
        mesh->data.positions[first + i] = vertices[i].position;
        mesh->data.normals[first + i] = vertices[i].normal;
        mesh->data.colors[first + i] = color_of_bytes(vertices[i].rgba);
        mesh->uvs[first + i] = (vec2){vertices[i].u, vertices[i].v};
    }
}

static bool fill_mesh(struct memory_model *made, const w3dr_mesh_desc *desc,
                      struct shared_material *material) {
    struct arena *arena = &made->arena;
    uint32_t vertices = desc->vertex_count;
    uint32_t triangles = (desc->indices ? desc->index_count : vertices) / 3;
    struct w3d_mesh *data = &made->data;
    *data =
        (struct w3d_mesh){.collisions = desc->collisions,
                          .vertex_count = vertices,
                          .triangle_count = triangles,
                          .positions = ARENA_NEW(arena, vec3, vertices),
                          .normals = ARENA_NEW(arena, vec3, vertices),
                          .triangles = arena_allocate(arena, triangles, sizeof *data->triangles),
                          .colors = ARENA_NEW(arena, uint32_t, vertices)};
    made->uvs = ARENA_NEW(arena, vec2, vertices);
    struct surface *surface = ARENA_NEW(arena, struct surface, 1);
    uint32_t *numbers = ARENA_NEW(arena, uint32_t, triangles);
    if (!made->model.name || !made->model.parts || !data->positions || !data->normals ||
        !data->triangles || !data->colors || !made->uvs || !surface || !numbers ||
        !holdings_add(&made->model.resource.uses, material))
        return false;

    write_vertices(made, 0, vertices, desc->vertices);
    for (uint32_t t = 0; t < triangles; t++) {
        numbers[t] = t;
        for (uint32_t c = 0; c < 3; c++)
            data->triangles[t][c] = desc->indices ? desc->indices[t * 3 + c] : t * 3 + c;
    }
    *surface = (struct surface){&material->material, {made->uvs, made->uvs}, numbers, triangles};
    made->mesh = (struct mesh){
        .source = data, .colors = data->colors, .surfaces = surface, .surface_count = 1};
    made->model.parts[0] = (struct part){.name = made->model.name,
                                         .group = made->model.name,
                                         .file = "",
                                         .mesh = &made->mesh,
                                         .class_id = W3DR_CLASS_MESH,
                                         .collisions = desc->collisions};
    made->model.class_id = W3DR_CLASS_MESH;
    made->is_mesh = true;
    return mesh_measure(arena, &made->mesh);
}

struct memory_model *mesh_create(struct resources *resources, const w3dr_mesh_desc *desc,
                                 struct shared_material *material) {
    struct memory_model *made = begin(resources, desc->name, 1);
    return made ? finish(made, fill_mesh(made, desc, material)) : NULL;
}

void mesh_edit(struct memory_model *mesh, uint32_t first, uint32_t count,
               const w3dr_mesh_vertex *vertices) {
    struct resources *resources = mesh->model.resource.owner;
    write_vertices(mesh, first, count, vertices);
    mesh_measure(&mesh->arena, &mesh->mesh);
    mesh->mesh.edits = ++resources->meshes_edited;
    model_measure(&mesh->model);
    for (uint32_t slot = 0; mesh->is_in_a_model && slot < resources->by_slot.count; slot++) {
        struct model *model = resource_in_slot(resources, slot, RESOURCE_MODEL);
        if (model && holdings_have(&model->resource.uses, mesh))
            model_measure(model);
    }
}

static bool fill_model(struct memory_model *made, const w3dr_model_desc *desc) {
    struct model *model = &made->model;
    struct pivot *pivots = ARENA_NEW(&made->arena, struct pivot, desc->bone_count + 1);
    if (!model->name || !model->parts || !pivots)
        return false;
    pivots[0] = model->pivots[0];
    for (uint32_t i = 0; i < desc->bone_count; i++) {
        const w3dr_bone_desc *bone = &desc->bones[i];
        pivots[i + 1] = (struct pivot){ARENA_STRING(&made->arena, bone->name ? bone->name : ""),
                                       bone->parent, bone->rest};
        if (!pivots[i + 1].name)
            return false;
    }
    model->pivots = pivots;
    model->bone_count = model->pivot_count = desc->bone_count + 1;
    model->class_id = W3DR_CLASS_HLOD;
    for (uint32_t i = 0; i < desc->part_count; i++) {
        struct memory_model *mesh =
            RESOURCE_OF(model->resource.owner, RESOURCE_MODEL, desc->parts[i].mesh);
        if (!holdings_add(&model->resource.uses, mesh))
            return false;
        mesh->is_in_a_model = true;
        model->parts[i] = mesh->model.parts[0];
        model->parts[i].pivot = model->parts[i].bone = desc->parts[i].bone;
    }
    return true;
}

struct memory_model *model_create(struct resources *resources, const w3dr_model_desc *desc) {
    struct memory_model *made = begin(resources, desc->name, desc->part_count);
    return made ? finish(made, fill_model(made, desc)) : NULL;
}
