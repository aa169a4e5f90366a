#include "render/renderer.h"

#include <stdlib.h>
#include <string.h>

/* One surface of one part. */
struct piece {
    struct batch_traits traits;
    const struct surface *surface;
    uint32_t part, number;
    uint32_t order, batch_order; /* in the model: its own, and that of its batch's first piece */
    uint32_t format_order;       /* of its batch's vertex format, among those of the model */
};

struct builder {
    const struct host *host;
    struct gpu_model *made;
    ARRAY(struct piece) pieces;
    ARRAY(struct mesh_vertex) vertices;
    ARRAY(struct second_bone) second_bones;
    ARRAY(uint32_t) indices, source_vertices;
    /* From a mesh's vertices to ours. An old value is below a piece's. */
    ARRAY(uint32_t) renumbering;
    bool has_two_bones;
    uint32_t format_orders[8];
};

static int compare_numbers(uint32_t a, uint32_t b) {
    return (a > b) - (a < b);
}

/* Shared materials that are equal now may yet come to differ. */
static int compare_keys(const struct piece *a, const struct piece *b) {
    const struct material *left = a->surface->material;
    const struct material *right = b->surface->material;
    int order = left->is_shared || right->is_shared
                    ? ((uintptr_t)left > (uintptr_t)right) - ((uintptr_t)left < (uintptr_t)right)
                    : memcmp((const void *)left, (const void *)right, sizeof *left);
    return order ? order
                 : memcmp((const void *)&a->traits, (const void *)&b->traits, sizeof a->traits);
}

static int by_key(const void *left, const void *right) {
    int order = compare_keys(left, right);
    return order ? order
                 : compare_numbers(((const struct piece *)left)->order,
                                   ((const struct piece *)right)->order);
}

/* Rigid meshes, then skins; by vertex format; pass by pass; and as in the original, whose lists
 * grow at their heads, the material that the model names last goes first. Blends that are not
 * sorted depend on this. */
static int by_drawing_order(const void *left, const void *right) {
    const struct piece *a = left;
    const struct piece *b = right;
    int order = compare_numbers(a->traits.is_skin, b->traits.is_skin);
    order = order ? order : compare_numbers(a->format_order, b->format_order);
    order = order ? order : compare_numbers(a->surface->material->pass, b->surface->material->pass);
    order = order ? order : compare_numbers(b->batch_order, a->batch_order);
    return order ? order : compare_numbers(b->order, a->order);
}

/* The original has a vertex buffer for each mix of colours and UVs, and draws the oldest first. */
static uint32_t format_order_of(struct builder *builder, const struct mesh *mesh) {
    uint32_t format = mesh->colors != NULL;
    for (uint32_t i = 0; i < mesh->surface_count; i++)
        format |= (mesh->surfaces[i].uvs[0] ? 2U : 0) |
                  (mesh->surfaces[i].uvs[1] != mesh->surfaces[i].uvs[0] ? 4U : 0);
    if (builder->format_orders[format] == 0)
        builder->format_orders[format] = builder->pieces.count + 1;
    return builder->format_orders[format];
}

static void add_pieces(struct builder *builder, const struct part *part, uint32_t index) {
    struct gpu_model *made = builder->made;
    const struct mesh *mesh = part->mesh;
    uint32_t format_order = format_order_of(builder, mesh);
    for (uint32_t i = 0; i < mesh->surface_count; i++) {
        struct piece *piece = &builder->pieces.items[builder->pieces.count];
        memset(piece, 0, sizeof *piece);
        piece->traits.first_lod = part->first_lod;
        piece->traits.last_lod = part->last_lod;
        piece->traits.facing =
            (uint8_t)(mesh->bone_count ? W3D_FACING_FIXED : mesh->source->facing);
        piece->traits.sort_level = mesh->surfaces[i].material->sort_level;
        piece->traits.hidden_by_file = mesh->source->hidden;
        piece->traits.is_skin = mesh->bone_count > 0;
        piece->traits.has_two_bones = mesh->source->second_positions != NULL;
        piece->traits.has_more_passes = mesh->source->pass_count > 1;
        piece->part = index;
        piece->number = i;
        piece->format_order = format_order;
        piece->surface = &mesh->surfaces[i];
        piece->order = builder->pieces.count++;
        builder->has_two_bones |= piece->traits.has_two_bones;
    }
    made->part_entries[index] = (struct range){made->entry_count, MAX(mesh->bone_count, 1)};
    for (uint32_t i = 0; i < MAX(mesh->bone_count, 1); i++)
        made->entries[made->entry_count++] = (struct palette_source){
            index, mesh->bone_count ? part_skin_pivot(part, mesh->bones[i].bone) : part->pivot};
}

static bool is_drawn(const struct part *part) {
    return part->mesh && part->mesh->surface_count > 0;
}

/* Leaves the pieces of each batch side by side, and counts the batches. */
static bool list_pieces(struct builder *builder, const struct model *model) {
    struct gpu_model *made = builder->made;
    size_t entries = 0;
    size_t surfaces = 0;
    for (uint32_t i = 0; i < model->part_count; i++)
        if (is_drawn(&model->parts[i])) {
            entries += MAX(model->parts[i].mesh->bone_count, 1);
            surfaces += model->parts[i].mesh->surface_count;
        }
    made->entries = ARENA_NEW(&made->arena, struct palette_source, entries);
    made->part_entries = ARENA_NEW(&made->arena, struct range, model->part_count);
    if (!made->entries || !made->part_entries ||
        !array_reserve(builder->host, &builder->pieces, MAX(surfaces, 1)))
        return false;
    for (uint32_t i = 0; i < model->part_count; i++)
        if (is_drawn(&model->parts[i]))
            add_pieces(builder, &model->parts[i], i);

    struct piece *pieces = builder->pieces.items;
    qsort(pieces, builder->pieces.count, sizeof *pieces, by_key);
    for (uint32_t i = 0; i < builder->pieces.count; i++) {
        bool joins = i > 0 && compare_keys(&pieces[i], &pieces[i - 1]) == 0;
        pieces[i].batch_order = joins ? pieces[i - 1].batch_order : pieces[i].order;
        pieces[i].format_order = pieces[joins ? i - 1 : i].format_order;
        made->batch_count += !joins;
    }
    qsort(pieces, builder->pieces.count, sizeof *pieces, by_drawing_order);
    return true;
}

static uint32_t entry_of(const struct gpu_model *made, uint32_t part, uint32_t vertex, int which) {
    const struct mesh *mesh = made->model->parts[part].mesh;
    uint32_t found = 0;
    for (uint32_t end = mesh->bone_count; end - found > 1;) {
        uint32_t middle = found + (end - found) / 2;
        if (mesh->bones[middle].bone <= mesh->source->influences[vertex].bones[which])
            found = middle;
        else
            end = middle;
    }
    return made->part_entries[part].first + found;
}

static struct mesh_vertex vertex_of(const struct gpu_model *made,
                                    const struct drawn_surface *surface, uint32_t v) {
    const struct mesh *mesh = made->model->parts[surface->part].mesh;
    const vec2 *const *uvs = mesh->surfaces[surface->number].uvs;
    vec2 first = uvs[0] ? uvs[0][v] : (vec2){0, 0};
    vec2 second = uvs[1] ? uvs[1][v] : (vec2){0, 0};
    return (struct mesh_vertex){mesh->source->positions[v],
                                entry_of(made, surface->part, v, 0),
                                mesh->source->normals[v],
                                mesh->colors ? mesh->colors[v] : UINT32_MAX,
                                {first.x, first.y, second.x, second.y}};
}

struct mesh_vertex gpu_model_corner(const struct gpu_model *made,
                                    const struct drawn_surface *surface, uint32_t corner) {
    const struct mesh *mesh = made->model->parts[surface->part].mesh;
    uint32_t triangle = mesh->surfaces[surface->number].triangles[corner / 3];
    return vertex_of(made, surface, mesh->source->triangles[triangle][corner % 3]);
}

static void add_vertex(struct builder *builder, const struct drawn_surface *surface, uint32_t v) {
    const struct w3d_mesh *source = builder->made->model->parts[surface->part].mesh->source;
    if (builder->has_two_bones)
        builder->second_bones.items[builder->second_bones.count++] =
            source->second_positions
                ? (struct second_bone){source->second_positions[v],
                                       entry_of(builder->made, surface->part, v, 1),
                                       source->second_normals[v],
                                       source->influences[v].second_weight}
                : (struct second_bone){0};
    builder->source_vertices.items[builder->source_vertices.count++] = v;
    builder->vertices.items[builder->vertices.count++] = vertex_of(builder->made, surface, v);
}

static bool add_geometry(struct builder *builder, const struct piece *piece,
                         struct drawn_surface *drawn) {
    const struct w3d_mesh *source = builder->made->model->parts[piece->part].mesh->source;
    const struct surface *surface = piece->surface;
    uint32_t corners = surface->triangle_count * 3;
    uint32_t first = builder->vertices.count;
    size_t most = (size_t)first + MIN(corners, source->vertex_count);
    if (!array_reserve(builder->host, &builder->vertices, most) ||
        !array_reserve(builder->host, &builder->source_vertices, most) ||
        !array_reserve(builder->host, &builder->second_bones, builder->has_two_bones ? most : 0) ||
        !array_reserve(builder->host, &builder->indices,
                       (size_t)builder->indices.count + corners) ||
        !array_resize(builder->host, &builder->renumbering,
                      MAX(source->vertex_count, builder->renumbering.count)))
        return false;
    *drawn = (struct drawn_surface){
        {builder->indices.count, corners}, {first}, piece->part, piece->number};
    for (uint32_t corner = 0; corner < corners; corner++) {
        uint32_t v = source->triangles[surface->triangles[corner / 3]][corner % 3];
        uint32_t *number = &builder->renumbering.items[v]; /* counted from 1 */
        if (*number <= first) {
            add_vertex(builder, drawn, v);
            *number = builder->vertices.count;
        }
        builder->indices.items[builder->indices.count++] = *number - 1;
    }
    drawn->vertices.count = builder->vertices.count - first;
    return true;
}

/* `vertices` are those of the surface. */
static void measure_shapes(const struct batch *batch, const struct drawn_surface *surface,
                           const struct mesh_vertex *vertices) {
    struct sort_shape *shape = batch->shapes + (surface->indices.first - batch->indices.first) / 3;
    for (uint32_t t = 0; t < surface->indices.count / 3; t++, shape++) {
        for (int c = 0; c < 3; c++) {
            const struct mesh_vertex *vertex =
                &vertices[shape->vertices[c] - surface->vertices.first];
            shape->corners[c] = vertex->position;
            shape->entries[c] = vertex->entry;
        }
        shape->bounds = sphere_around_triangle(shape->corners);
    }
}

static bool add_shapes(struct builder *builder, struct batch *batch) {
    batch->shapes = ARENA_NEW(&builder->made->arena, struct sort_shape, batch->indices.count / 3);
    if (!batch->shapes)
        return false;
    for (uint32_t i = 0; i < batch->indices.count; i++)
        batch->shapes[i / 3].vertices[i % 3] = builder->indices.items[batch->indices.first + i];
    for (uint32_t i = 0; i < batch->indices.count / 3; i++)
        batch->shapes[i].number = builder->made->shape_count++;
    for (uint32_t i = 0; i < batch->surface_count; i++)
        measure_shapes(batch, &batch->surfaces[i],
                       builder->vertices.items + batch->surfaces[i].vertices.first);
    return true;
}

void gpu_model_list_corners(const struct gpu_model *made, struct mesh_vertex *corners) {
    for (const struct batch *batch = made->batches; batch < made->batches + made->batch_count;
         batch++)
        for (uint32_t s = 0; batch->shapes && s < batch->surface_count; s++) {
            const struct drawn_surface *drawn = &batch->surfaces[s];
            for (uint32_t i = 0; i < drawn->indices.count; i++)
                *corners++ = gpu_model_corner(made, drawn, i);
        }
}

static bool make_batches(struct builder *builder) {
    struct gpu_model *made = builder->made;
    made->surface_count = builder->pieces.count;
    made->batches = ARENA_NEW(&made->arena, struct batch, made->batch_count);
    struct drawn_surface *surface = made->surfaces =
        ARENA_NEW(&made->arena, struct drawn_surface, made->surface_count);
    if (!made->batches || !surface)
        return false;
    const struct piece *piece = builder->pieces.items;
    const struct piece *end = piece + builder->pieces.count;
    for (struct batch *batch = made->batches; piece < end; batch++) {
        *batch = (struct batch){
            piece->surface->material, piece->traits, 0, {builder->indices.count}, surface};
        for (uint32_t order = piece->batch_order; piece < end && piece->batch_order == order;
             piece++) {
            batch->surface_count++;
            batch->parts |= part_bit(piece->part);
            if (!add_geometry(builder, piece, surface++))
                return false;
        }
        batch->indices.count = builder->indices.count - batch->indices.first;
        made->sort_levels |= (uint64_t)1 << batch->material->sort_level;
        made->takes_house_color |= material_takes_house_color(batch->material);
        if (batch->material->sorted && !add_shapes(builder, batch))
            return false;
    }
    return true;
}

static bool is_sorted(const struct part *part) {
    for (uint32_t i = 0; part->mesh && i < part->mesh->surface_count; i++)
        if (part->mesh->surfaces[i].material->sorted)
            return true;
    return false;
}

static bool make_buffers(struct gpu *gpu, struct builder *builder) {
    struct gpu_model *made = builder->made;
    if (builder->has_two_bones &&
        !(made->second_bones = BUFFER_OF(gpu, GPU_BUFFER_STRUCTURED, builder->second_bones)))
        return false;
    if (made->model->is_from_memory &&
        !(made->source_vertices = arena_copy(&made->arena, builder->source_vertices.items,
                                             builder->vertices.count, sizeof(uint32_t))))
        return false;
    made->vertex_count = builder->vertices.count;
    while (made->vertex_count >> made->vertex_bits > 0)
        made->vertex_bits++;
    made->index_count = builder->indices.count;
    made->kept_indices =
        arena_copy(&made->arena, builder->indices.items, made->index_count, sizeof(uint32_t));
    made->vertices = BUFFER_OF(gpu, GPU_BUFFER_STRUCTURED, builder->vertices);
    made->indices = BUFFER_OF(gpu, GPU_BUFFER_INDEX, builder->indices);
    return made->vertices && made->indices && made->kept_indices;
}

static void drop_corners(struct renderer *renderer, struct gpu_model *made) {
    pool_give_back(&renderer->mixes.corners, made->mixed_corners, made->shape_count * 3);
    made->mixed_corners = (struct stamped){0};
}

static void release(struct renderer *renderer, struct copy *copy) {
    struct gpu_model *made = (struct gpu_model *)copy;
    gpu_buffer_destroy(renderer->gpu, made->vertices);
    gpu_buffer_destroy(renderer->gpu, made->indices);
    gpu_buffer_destroy(renderer->gpu, made->second_bones);
    pool_give_back(&renderer->culling.corners, made->cull_corners, made->index_count);
    pool_give_back(&renderer->poses.rigs, made->rig, made->rig_size);
    drop_corners(renderer, made);
    arena_free(&made->arena);
}

static struct gpu_model *build(struct frame *frame, const struct model *model) {
    const struct host *host = frame->host;
    struct gpu_model *made = copy_create(frame, model, sizeof *made, release);
    if (!made)
        return NULL;
    made->model = model;
    made->arena.host = host;
    made->meshes_edited = model->resource.owner->meshes_edited;
    made->materials_reordered = model->resource.owner->materials_reordered;
    struct builder builder = {host, made};
    bool built = list_pieces(&builder, model) && make_batches(&builder) &&
                 model_find_pivots(&made->arena, model, is_sorted, &made->sorted_pivots) &&
                 make_buffers(frame->gpu, &builder);
    array_free(host, &builder.pieces);
    array_free(host, &builder.vertices);
    array_free(host, &builder.second_bones);
    array_free(host, &builder.indices);
    array_free(host, &builder.source_vertices);
    array_free(host, &builder.renumbering);
    if (frame_check(frame, built))
        return made;
    copy_destroy(frame->renderer, model->resource.slot);
    return NULL;
}

static void follow_edits(struct frame *frame, struct gpu_model *made) {
    for (const struct batch *batch = made->batches; batch < made->batches + made->batch_count;
         batch++)
        for (uint32_t s = 0; s < batch->surface_count; s++) {
            const struct drawn_surface *surface = &batch->surfaces[s];
            struct range range = surface->vertices;
            if (made->model->parts[surface->part].mesh->edits <= made->meshes_edited)
                continue;
            made->is_edited = true;
            struct mesh_vertex *vertices = frame_scratch(frame, range.count, sizeof *vertices);
            if (!vertices)
                return;
            for (uint32_t i = 0; i < range.count; i++)
                vertices[i] = vertex_of(made, surface, made->source_vertices[range.first + i]);
            gpu_buffer_update(frame->gpu, made->vertices, range.first, range.count, vertices);
            if (!batch->shapes)
                continue;
            measure_shapes(batch, surface, vertices);
            drop_corners(frame->renderer, made);
            made->has_edited_shapes = true;
        }
    made->meshes_edited = made->model->resource.owner->meshes_edited;
}

static bool batches_are_current(struct gpu_model *made) {
    uint64_t reordered = made->model->resource.owner->materials_reordered;
    for (uint32_t i = 0; made->materials_reordered != reordered && i < made->batch_count; i++)
        if (shared_material_of(made->batches[i].material)->reordered > made->materials_reordered)
            return false;
    made->materials_reordered = reordered;
    return true;
}

struct gpu_model *gpu_model_of(struct frame *frame, const struct model *model) {
    const struct resources *resources = model->resource.owner;
    struct gpu_model *made = copy_find(&frame->renderer->copies, model);
    if (!made || (model->is_from_memory && !batches_are_current(made)))
        return build(frame, model);
    if (model->is_from_memory && made->meshes_edited != resources->meshes_edited)
        follow_edits(frame, made);
    return made;
}
