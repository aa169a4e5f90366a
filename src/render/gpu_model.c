#include "render/renderer.h"

#include <stdlib.h>
#include <string.h>

/* One surface of one part. */
struct piece {
    struct batch_key key;
    const struct part *part;
    const struct surface *surface;
    uint32_t first_entry;
    uint32_t order, batch_order; /* in the model: its own, and that of its batch's first piece */
};

struct builder {
    const struct host *host;
    struct gpu_model *made;
    ARRAY(struct piece) pieces;
    ARRAY(struct mesh_vertex) vertices;
    ARRAY(struct second_bone) second_bones;
    ARRAY(uint32_t) indices;
    ARRAY(uint32_t)
    renumbering; /* from a mesh's vertices to ours; an old value is below a piece's */
    bool has_two_bones, has_sorted;
};

static int compare_numbers(uint32_t a, uint32_t b) {
    return (a > b) - (a < b);
}

static int compare_keys(const struct piece *a, const struct piece *b) {
    return memcmp((const void *)&a->key, (const void *)&b->key, sizeof a->key);
}

static int by_key(const void *left, const void *right) {
    int order = compare_keys(left, right);
    return order ? order
                 : compare_numbers(((const struct piece *)left)->order,
                                   ((const struct piece *)right)->order);
}

/* Rigid meshes, then skins; pass by pass; and as in the original, whose lists grow at their heads,
 * the material that the model names last goes first. Blends that are not sorted depend on this. */
static int by_drawing_order(const void *left, const void *right) {
    const struct piece *a = left;
    const struct piece *b = right;
    int order = compare_numbers(a->key.is_skin, b->key.is_skin);
    order = order ? order : compare_numbers(a->key.material.pass, b->key.material.pass);
    order = order ? order : compare_numbers(b->batch_order, a->batch_order);
    return order ? order : compare_numbers(b->order, a->order);
}

static void add_pieces(struct builder *builder, const struct part *part, uint32_t index) {
    struct gpu_model *made = builder->made;
    const struct mesh *mesh = part->mesh;
    for (uint32_t i = 0; i < mesh->surface_count; i++) {
        struct piece *piece = &builder->pieces.items[builder->pieces.count];
        memset(piece, 0, sizeof *piece);
        memcpy(&piece->key.material, &mesh->surfaces[i].material, sizeof(struct material));
        piece->key.first_lod = part->first_lod;
        piece->key.last_lod = part->last_lod;
        piece->key.facing = (uint8_t)(mesh->bone_count ? W3D_FACING_FIXED : mesh->source->facing);
        piece->key.hidden_by_file = mesh->source->hidden;
        piece->key.is_skin = mesh->bone_count > 0;
        piece->key.has_two_bones = mesh->source->second_positions != NULL;
        piece->key.has_more_passes = mesh->source->pass_count > 1;
        piece->part = part;
        piece->surface = &mesh->surfaces[i];
        piece->first_entry = made->entry_count;
        piece->order = builder->pieces.count++;
        builder->has_two_bones |= piece->key.has_two_bones;
    }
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
    if (!made->entries || !array_reserve(builder->host, &builder->pieces, MAX(surfaces, 1)))
        return false;
    for (uint32_t i = 0; i < model->part_count; i++)
        if (is_drawn(&model->parts[i]))
            add_pieces(builder, &model->parts[i], i);

    struct piece *pieces = builder->pieces.items;
    qsort(pieces, builder->pieces.count, sizeof *pieces, by_key);
    for (uint32_t i = 0; i < builder->pieces.count; i++) {
        bool joins = i > 0 && compare_keys(&pieces[i], &pieces[i - 1]) == 0;
        pieces[i].batch_order = joins ? pieces[i - 1].batch_order : pieces[i].order;
        made->batch_count += !joins;
    }
    qsort(pieces, builder->pieces.count, sizeof *pieces, by_drawing_order);
    return true;
}

static uint32_t entry_of(const struct piece *piece, uint32_t vertex, int which) {
    const struct mesh *mesh = piece->part->mesh;
    uint32_t found = 0;
    for (uint32_t end = mesh->bone_count; end - found > 1;) {
        uint32_t middle = found + (end - found) / 2;
        *(mesh->bones[middle].bone <= mesh->source->influences[vertex].bones[which] ? &found
                                                                                    : &end) =
            middle;
    }
    return piece->first_entry + found;
}

static void add_vertex(struct builder *builder, const struct piece *piece, uint32_t v) {
    const struct mesh *mesh = piece->part->mesh;
    const struct w3d_mesh *source = mesh->source;
    const vec2 *const *uvs = piece->surface->uvs;
    vec2 first = uvs[0] ? uvs[0][v] : (vec2){0, 0};
    vec2 second = uvs[1] ? uvs[1][v] : (vec2){0, 0};
    if (builder->has_two_bones)
        builder->second_bones.items[builder->second_bones.count++] =
            piece->key.has_two_bones
                ? (struct second_bone){source->second_positions[v], entry_of(piece, v, 1),
                                       source->second_normals[v],
                                       source->influences[v].second_weight}
                : (struct second_bone){0};
    builder->vertices.items[builder->vertices.count++] =
        (struct mesh_vertex){source->positions[v],
                             entry_of(piece, v, 0),
                             source->normals[v],
                             mesh->colors ? mesh->colors[v] : UINT32_MAX,
                             {first.x, first.y, second.x, second.y}};
}

static bool add_geometry(struct builder *builder, const struct piece *piece) {
    const struct w3d_mesh *source = piece->part->mesh->source;
    const struct surface *surface = piece->surface;
    size_t corners = (size_t)surface->triangle_count * 3;
    size_t most = builder->vertices.count + MIN(corners, source->vertex_count);
    if (!array_reserve(builder->host, &builder->vertices, most) ||
        !array_reserve(builder->host, &builder->second_bones, builder->has_two_bones ? most : 0) ||
        !array_reserve(builder->host, &builder->indices, builder->indices.count + corners) ||
        !array_resize(builder->host, &builder->renumbering,
                      MAX(source->vertex_count, builder->renumbering.count)))
        return false;
    uint32_t first = builder->vertices.count;
    for (size_t corner = 0; corner < corners; corner++) {
        uint32_t v = source->triangles[surface->triangles[corner / 3]][corner % 3];
        uint32_t *number = &builder->renumbering.items[v]; /* counted from 1 */
        if (*number <= first) {
            add_vertex(builder, piece, v);
            *number = builder->vertices.count;
        }
        builder->indices.items[builder->indices.count++] = *number - 1;
    }
    return true;
}

static bool add_shapes(struct builder *builder, struct batch *batch) {
    batch->shapes = ARENA_NEW(&builder->made->arena, struct sort_shape, batch->indices.count / 3);
    const uint32_t *index = builder->indices.items + batch->indices.first;
    for (uint32_t t = 0; batch->shapes && t < batch->indices.count / 3; t++) {
        struct sort_shape *shape = &batch->shapes[t];
        for (int c = 0; c < 3; c++, index++) {
            shape->corners[c] = builder->vertices.items[*index].position;
            shape->entries[c] = builder->vertices.items[*index].entry;
        }
        shape->bounds = sphere_around_triangle(shape->corners);
    }
    builder->has_sorted = true;
    return batch->shapes != NULL;
}

static void note_needs(struct gpu_model *made, const struct batch_key *key) {
    made->sort_levels |= (uint64_t)1 << key->material.sort_level;
    made->kinds |= ~(uint32_t)(KIND_SHOWS_HIDDEN | KIND_RECOLORED) |
                   (key->hidden_by_file ? KIND_SHOWS_HIDDEN : 0U) |
                   (key->material.house_colored ? KIND_RECOLORED : 0U);
    for (int s = 0; s < W3D_STAGES; s++)
        if (key->material.textures[s] && key->material.textures[s]->house != HOUSE_NONE)
            made->kinds |= KIND_RECOLORED;
}

static bool make_batches(struct builder *builder) {
    struct gpu_model *made = builder->made;
    made->batches = ARENA_NEW(&made->arena, struct batch, made->batch_count);
    struct index_range *ranges = ARENA_NEW(&made->arena, struct index_range, builder->pieces.count);
    if (!made->batches || !ranges)
        return false;
    const struct piece *piece = builder->pieces.items;
    const struct piece *end = piece + builder->pieces.count;
    for (struct batch *batch = made->batches; piece < end; batch++) {
        *batch = (struct batch){piece->key, {builder->indices.count}, ranges};
        for (uint32_t order = piece->batch_order; piece < end && piece->batch_order == order;
             piece++) {
            *ranges++ =
                (struct index_range){builder->indices.count, piece->surface->triangle_count * 3};
            batch->surface_count++;
            if (!add_geometry(builder, piece))
                return false;
        }
        batch->indices.count = builder->indices.count - batch->indices.first;
        note_needs(made, &batch->key);
        if (batch->key.material.sorted && !add_shapes(builder, batch))
            return false;
    }
    return true;
}

static bool make_buffers(struct gpu *gpu, struct builder *builder) {
    struct gpu_model *made = builder->made;
    if (builder->has_two_bones &&
        !(made->second_bones = BUFFER_OF(gpu, GPU_BUFFER_STRUCTURED, builder->second_bones)))
        return false;
    if (builder->has_sorted &&
        !(made->pulled_indices = BUFFER_OF(gpu, GPU_BUFFER_STRUCTURED, builder->indices)))
        return false;
    made->vertex_count = builder->vertices.count;
    made->vertices = BUFFER_OF(gpu, GPU_BUFFER_STRUCTURED, builder->vertices);
    made->indices = BUFFER_OF(gpu, GPU_BUFFER_INDEX, builder->indices);
    return made->vertices && made->indices;
}

static void destroy(const struct host *host, struct gpu *gpu, struct gpu_model *made) {
    if (!made)
        return;
    struct gpu_buffer *buffers[] = {made->vertices, made->indices, made->second_bones,
                                    made->pulled_indices};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        gpu_buffer_destroy(gpu, buffers[i]);
    arena_free(&made->arena);
    memory_free(host, made);
}

static struct gpu_model *build(struct frame *frame, const struct model *model) {
    const struct host *host = frame->host;
    struct gpu_model *made = ALLOCATE(host, struct gpu_model, 1);
    if (!made)
        return NULL;
    *made = (struct gpu_model){{host}, model->serial};
    made->buckets =
        ARENA_NEW(&made->arena, struct stamped, model->lod_count * (size_t)INSTANCE_KINDS);
    struct builder builder = {host, made};
    bool built = made->buckets && list_pieces(&builder, model) && make_batches(&builder) &&
                 make_buffers(frame->gpu, &builder);
    array_free(host, &builder.pieces);
    array_free(host, &builder.vertices);
    array_free(host, &builder.second_bones);
    array_free(host, &builder.indices);
    array_free(host, &builder.renumbering);
    if (built)
        return made;
    destroy(host, frame->gpu, made);
    return NULL;
}

struct gpu_model *gpu_model_of(struct frame *frame, const struct model *model) {
    struct model_cache *cache = &frame->renderer->models;
    if (model->index >= cache->by_index.count &&
        !frame_check(frame, array_resize(frame->host, &cache->by_index, model->index + 1)))
        return NULL;
    struct gpu_model **cached = &cache->by_index.items[model->index];
    if (!*cached || (*cached)->serial != model->serial) {
        destroy(frame->host, frame->gpu, *cached);
        *cached = build(frame, model);
        frame_check(frame, *cached != NULL);
    }
    return *cached;
}

void model_cache_free(const struct host *host, struct gpu *gpu, struct model_cache *cache) {
    for (uint32_t i = 0; i < cache->by_index.count; i++)
        destroy(host, gpu, cache->by_index.items[i]);
    array_free(host, &cache->by_index);
}
