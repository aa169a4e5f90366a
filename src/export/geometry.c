/* From a part to a mesh: a primitive for each sheet of each patch, with only the vertices that it
 * uses. A skin's vertices lie in their bones' spaces, and are moved to the model's at rest. */
#include "export/patch.h"

#include <stdlib.h>

struct builder {
    struct exporter *exporter;
    struct patch patch;
    uint32_t *numbers; /* of the mesh's vertices in the primitive in hand, counted from 1 */
    uint32_t *used;    /* the other way */
    ARRAY(w3dr_export_primitive) primitives;
};

struct placed_vertex {
    vec3 position, normal;
};

static struct placed_vertex bind_to(const struct model *model, uint32_t pivot, vec3 position,
                                    vec3 normal) {
    const transform *rest = &model->rest_pose[pivot];
    return (struct placed_vertex){transform_point(rest, position), transform_vector(rest, normal)};
}

static struct placed_vertex bind_vertex(struct builder *builder, uint32_t v, uint32_t joints[2],
                                        float *weight) {
    const struct model *model = builder->patch.figure->model;
    const struct part *part = &model->parts[builder->patch.part];
    const struct w3d_mesh *source = part->mesh->source;
    const struct w3d_influence *influence = &source->influences[v];
    joints[0] = part_skin_pivot(part, influence->bones[0]);
    struct placed_vertex first =
        bind_to(model, joints[0], source->positions[v], source->normals[v]);
    if (!source->second_positions || !(influence->second_weight > 0))
        return first;
    joints[1] = part_skin_pivot(part, influence->bones[1]);
    *weight = saturate(influence->second_weight);
    struct placed_vertex second =
        bind_to(model, joints[1], source->second_positions[v], source->second_normals[v]);
    if (vec3_distance(first.position, second.position) > 0.01F * box_reach(model->bounds))
        exporter_note(builder->exporter, LOSS_TWO_PLACES);
    return (struct placed_vertex){vec3_lerp(first.position, second.position, *weight),
                                  vec3_lerp(first.normal, second.normal, *weight)};
}

static vec3 unit_or(vec3 v, vec3 fallback) {
    float length = vec3_length(v);
    return length > 1e-12F && isfinite(length) ? vec3_scale(v, 1 / length) : fallback;
}

/* A file may store normals of any length. One of none gets that of a triangle. */
static void mend_normals(const w3dr_export_primitive *made, vec3 *normals) {
    for (uint32_t corner = 0; corner < made->index_count; corner++) {
        const uint32_t *corners = made->indices + corner - corner % 3;
        vec3 origin = made->positions[corners[0]];
        vec3 across = vec3_cross(vec3_sub(made->positions[corners[1]], origin),
                                 vec3_sub(made->positions[corners[2]], origin));
        vec3 *normal = &normals[made->indices[corner]];
        *normal = unit_or(*normal, unit_or(across, (vec3){0, 0, 1}));
    }
}

/* Far enough for a depth buffer to tell two sheets apart, and too little to see. */
static float sheet_gap(const struct patch *patch) {
    box bounds =
        patch->mesh->source->influences ? patch->figure->model->bounds : patch->mesh->bounds;
    return box_is_empty(bounds) ? 0 : vec3_length(box_half_size(bounds)) / 1000;
}

static w3dr_result add_places(struct builder *builder, uint32_t level,
                              w3dr_export_primitive *made) {
    const struct w3d_mesh *source = builder->patch.mesh->source;
    vec3 *positions;
    vec3 *normals;
    uint32_t *joints = NULL;
    float *weights = NULL;
    TRY(KEEP(builder->exporter, positions, made->vertex_count));
    TRY(KEEP(builder->exporter, normals, made->vertex_count));
    if (source->influences) {
        TRY(KEEP(builder->exporter, joints, (uint64_t)made->vertex_count * 2));
        TRY(KEEP(builder->exporter, weights, made->vertex_count));
    }
    for (size_t i = 0; i < made->vertex_count; i++) {
        uint32_t v = builder->used[i];
        struct placed_vertex placed =
            joints ? bind_vertex(builder, v, joints + 2 * i, weights + i)
                   : (struct placed_vertex){source->positions[v], source->normals[v]};
        positions[i] = placed.position;
        normals[i] = placed.normal;
    }
    made->positions = positions;
    made->normals = normals;
    made->joints = joints;
    made->weights = weights;
    mend_normals(made, normals);
    for (size_t i = 0; level > 0 && i < made->vertex_count; i++)
        positions[i] =
            vec3_add_scaled(positions[i], normals[i], (float)level * sheet_gap(&builder->patch));
    return W3DR_OK;
}

static w3dr_result add_paint(struct builder *builder, const struct sheet *sheet,
                             w3dr_export_primitive *made) {
    vec2 *uvs = NULL;
    vec4 *colors = NULL;
    if (sheet->coordinates.uvs)
        TRY(KEEP(builder->exporter, uvs, made->vertex_count));
    if (sheet->has_colors)
        TRY(KEEP(builder->exporter, colors, made->vertex_count));
    for (uint32_t i = 0; i < made->vertex_count; i++) {
        if (uvs)
            uvs[i] = coordinates_at(&sheet->coordinates, builder->used[i]);
        if (colors)
            colors[i] = sheet_vertex_color(sheet, builder->patch.mesh->colors[builder->used[i]]);
    }
    made->uvs = (const float *)uvs;
    made->colors = (const float *)colors;
    return material_export(builder->exporter, &sheet->layer, &made->material);
}

static w3dr_result add_patch(struct builder *builder) {
    const struct patch *patch = &builder->patch;
    struct sheet sheets[W3D_MAX_PASSES];
    TRY(exporter_spend(builder->exporter, patch->figure->details->changes.count));
    uint32_t sheet_count = patch_sheets(builder->exporter, patch, sheets);
    uint32_t *indices;
    TRY(KEEP(builder->exporter, indices, (uint64_t)patch->triangle_count * 3));
    w3dr_export_primitive made = {.index_count = patch->triangle_count * 3, .indices = indices};
    for (uint32_t corner = 0; corner < made.index_count; corner++) {
        uint32_t v = patch_vertex(patch, corner);
        if (!builder->numbers[v]) {
            builder->used[made.vertex_count] = v;
            builder->numbers[v] = ++made.vertex_count;
        }
        indices[corner] = builder->numbers[v] - 1;
    }
    for (uint32_t i = 0; i < made.vertex_count; i++)
        builder->numbers[builder->used[i]] = 0;
    for (uint32_t level = 0; level < sheet_count; level++) {
        TRY(add_places(builder, level, &made));
        TRY(add_paint(builder, &sheets[level], &made));
        if (!array_push(builder->exporter->host, &builder->primitives, made))
            return W3DR_ERROR_MEMORY;
    }
    return W3DR_OK;
}

static int compare_triangles(const void *left, const void *right) {
    const struct stacked_triangle *a = left;
    const struct stacked_triangle *b = right;
    for (int i = 0; i < W3D_MAX_PASSES; i++)
        if (a->surfaces[i] != b->surfaces[i])
            return a->surfaces[i] < b->surfaces[i] ? -1 : 1;
    return (a->triangle > b->triangle) - (a->triangle < b->triangle);
}

static w3dr_result add_patches(struct builder *builder, struct stacked_triangle *triangles) {
    const struct mesh *mesh = builder->patch.mesh;
    uint32_t count = mesh->source->triangle_count;
    for (uint32_t t = 0; t < count; t++)
        triangles[t].triangle = t;
    for (uint32_t s = 0; s < mesh->surface_count; s++) {
        const struct surface *surface = &mesh->surfaces[s];
        for (uint32_t t = 0; t < surface->triangle_count; t++)
            triangles[surface->triangles[t]].surfaces[surface->material->pass] = s + 1;
    }
    qsort(triangles, count, sizeof *triangles, compare_triangles);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && memcmp(triangles[first].surfaces, triangles[end].surfaces,
                                     sizeof triangles->surfaces) == 0)
            end++;
        builder->patch.triangles = triangles + first;
        builder->patch.triangle_count = end - first;
        TRY(add_patch(builder));
    }
    return W3DR_OK;
}

static w3dr_result add_mesh(struct builder *builder, int32_t *index) {
    struct exporter *exporter = builder->exporter;
    uint32_t count = builder->primitives.count;
    w3dr_export_primitive *primitives;
    if (count == 0)
        return W3DR_OK;
    TRY(KEEP(exporter, primitives, count));
    memcpy(primitives, builder->primitives.items, count * sizeof *primitives);
    w3dr_export_mesh made = {ARENA_STRING(exporter->kept, exporter->subject), primitives, count};
    *index = (int32_t)exporter->meshes.count;
    return made.name && array_push(exporter->host, &exporter->meshes, made) ? W3DR_OK
                                                                            : W3DR_ERROR_MEMORY;
}

static w3dr_result build_mesh(struct exporter *exporter, const struct figure *figure, uint32_t part,
                              int32_t *index) {
    const struct host *host = exporter->host;
    const struct mesh *mesh = figure->model->parts[part].mesh;
    const struct w3d_mesh *source = mesh->source;
    TRY(exporter_spend(exporter, (uint64_t)source->vertex_count + source->triangle_count));
    struct builder builder = {.exporter = exporter,
                              .patch = {figure, part, mesh},
                              .numbers = ALLOCATE(host, uint32_t, source->vertex_count),
                              .used = ALLOCATE(host, uint32_t, source->vertex_count)};
    struct stacked_triangle *triangles =
        ALLOCATE(host, struct stacked_triangle, source->triangle_count);
    w3dr_result result = builder.numbers && builder.used && triangles
                             ? add_patches(&builder, triangles)
                             : W3DR_ERROR_MEMORY;
    if (result == W3DR_OK)
        result = add_mesh(&builder, index);
    memory_free(host, triangles);
    memory_free(host, builder.numbers);
    memory_free(host, builder.used);
    array_free(host, &builder.primitives);
    return result;
}

w3dr_result geometry_export(struct exporter *exporter, const struct figure *figure, uint32_t part,
                            int32_t *mesh) {
    const struct part *drawn = &figure->model->parts[part];
    const struct object *details = figure->details;
    *mesh = -1;
    if (drawn->mesh->surface_count == 0 || !sort_level_is_drawn(drawn->mesh->source))
        return W3DR_OK;
    if (drawn->mesh->source->facing != W3D_FACING_FIXED)
        exporter_note(exporter, LOSS_FACING);
    /* Objects that look alike share their meshes. */
    const uint64_t key[] = {(uintptr_t)drawn, details->color, details->house_color,
                            details->changes.count ? figure->object + 1 : 0};
    int32_t *number = exporter_memo(exporter, 'm', key, sizeof key, sizeof *number);
    if (!number)
        return W3DR_ERROR_MEMORY;
    if (!*number) {
        TRY(build_mesh(exporter, figure, part, mesh));
        *number = *mesh + 1;
    }
    *mesh = *number - 1;
    return W3DR_OK;
}
