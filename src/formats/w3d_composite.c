/* Skeletons, and the five kinds of model that are made of other objects. */
#include "formats/w3d_chunks.h"
#include "formats/w3d_reading.h"

enum { PIVOT_SIZE = 60, AGGREGATE_FOLLOWS_LOD = 1 };

static bool read_pivots(struct w3d_reading *reading, struct reader body, uint32_t count,
                        uint32_t added_root, struct w3d_hierarchy *hierarchy) {
    if (!w3d_holds(reading, &body, count, PIVOT_SIZE) ||
        !W3D_WITHIN(reading, "bones", count, model_parts))
        return false;
    hierarchy->pivot_count = MAX(count + added_root, 1);
    hierarchy->pivots = W3D_NEW(reading, struct w3d_pivot, hierarchy->pivot_count);
    if (!hierarchy->pivots)
        return false;
    hierarchy->pivots[0] = (struct w3d_pivot){"RootTransform", .rotation = QUAT_IDENTITY};
    for (uint32_t i = added_root; i < count + added_root; i++) {
        struct w3d_pivot *pivot = &hierarchy->pivots[i];
        pivot->name = w3d_text(reading, &body, 16);
        uint32_t parent = read_u32(&body) + added_root;
        pivot->translation = w3d_vec3(reading, &body);
        read_bytes(&body, 12); /* Euler angles */
        pivot->rotation = w3d_quat(reading, &body);
        if (parent < i)
            pivot->parent = parent;
        else if (i > 0 && parent < hierarchy->pivot_count)
            return w3d_complain(reading, DIAGNOSTIC_CYCLE,
                                "bone '%s' is its own ancestor, or comes before its parent",
                                pivot->name);
        else if (i > 0)
            w3d_complain(reading, DIAGNOSTIC_BAD_INDEX,
                         "the parent of bone '%s' does not exist; the root stands in", pivot->name);
    }
    return true;
}

bool w3d_read_hierarchy(struct w3d_reading *reading, struct reader body,
                        struct w3d_hierarchy *hierarchy) {
    struct reader header;
    if (!w3d_expect_chunk(reading, &body, CHUNK_HIERARCHY_HEADER, &header))
        return false;
    uint32_t added_root = read_u32(&header) < W3D_VERSION(3, 0);
    hierarchy->name = w3d_text(reading, &header, 16);
    uint32_t count = read_u32(&header);
    struct w3d_chunk chunk = {0};
    while (chunk.id != CHUNK_PIVOTS && w3d_next_chunk(reading, &body, &chunk))
        continue;
    return w3d_whole(reading, &header) &&
           read_pivots(reading, chunk.id == CHUNK_PIVOTS ? chunk.body : (struct reader){0}, count,
                       added_root, hierarchy);
}

static bool make_entries(struct w3d_reading *reading, struct w3d_level *level, uint32_t most) {
    level->max_screen_size = FLT_MAX;
    level->entry_count = 0;
    return W3D_WITHIN(reading, "sub-objects", most, model_parts) &&
           (level->entries = W3D_NEW(reading, struct w3d_entry, most));
}

static bool make_levels(struct w3d_reading *reading, struct w3d_composite *model, uint32_t count) {
    model->level_count = count;
    return W3D_WITHIN(reading, "detail levels", count, model_parts) &&
           (model->levels = W3D_NEW(reading, struct w3d_level, count));
}

static void add_entry(struct w3d_reading *reading, struct w3d_level *level,
                      const struct reader *source, struct w3d_entry entry) {
    if (w3d_whole(reading, source))
        level->entries[level->entry_count++] = entry;
}

static void read_hlod_array(struct w3d_reading *reading, struct reader body,
                            struct w3d_level *level) {
    if (!make_entries(reading, level, w3d_count_chunks(body, CHUNK_HLOD_ENTRY)))
        return;
    for (struct w3d_chunk chunk; w3d_next_chunk(reading, &body, &chunk);) {
        uint32_t first = read_u32(&chunk.body);
        if (chunk.id == CHUNK_HLOD_ARRAY_HEADER) {
            float size = read_f32(&chunk.body);
            level->max_screen_size = isfinite(size) ? size : FLT_MAX;
        } else if (chunk.id == CHUNK_HLOD_ENTRY) {
            const char *name = w3d_text(reading, &chunk.body, 32);
            add_entry(reading, level, &chunk.body, (struct w3d_entry){name, first});
        }
    }
}

static bool read_hlod(struct w3d_reading *reading, struct reader body,
                      struct w3d_composite *model) {
    if (!make_levels(reading, model, w3d_count_chunks(body, CHUNK_HLOD_LEVEL)))
        return false;
    uint32_t level = 0;
    for (struct w3d_chunk chunk; w3d_next_chunk(reading, &body, &chunk);)
        if (chunk.id == CHUNK_HLOD_LEVEL)
            read_hlod_array(reading, chunk.body, &model->levels[level++]);
        else if (chunk.id == CHUNK_HLOD_AGGREGATES)
            read_hlod_array(reading, chunk.body, &model->attachments);
        else if (chunk.id != CHUNK_HLOD_PROXIES)
            w3d_skip_unknown(reading, chunk.id);
        else if (w3d_count_chunks(chunk.body, CHUNK_HLOD_ENTRY) > 0)
            w3d_complain(reading, DIAGNOSTIC_NOT_DRAWN, "proxies only mark places for a game");
    return true;
}

static bool read_hmodel(struct w3d_reading *reading, struct reader body, const char *name,
                        uint32_t version, struct w3d_composite *model) {
    uint32_t count = 0;
    for (uint32_t id = CHUNK_HMODEL_NODE; id <= CHUNK_HMODEL_SKIN_NODE; id++)
        count += w3d_count_chunks(body, id);
    if (!make_levels(reading, model, 1) || !make_entries(reading, model->levels, count))
        return false;
    for (struct w3d_chunk chunk; w3d_next_chunk(reading, &body, &chunk);) {
        if (chunk.id < CHUNK_HMODEL_NODE || chunk.id > CHUNK_HMODEL_SKIN_NODE)
            continue; /* editors' data */
        const char *node = w3d_dotted(reading, name, w3d_text(reading, &chunk.body, 16));
        uint16_t pivot = (uint16_t)(read_u16(&chunk.body) + (version < W3D_VERSION(3, 0)));
        add_entry(reading, model->levels, &chunk.body, (struct w3d_entry){node, pivot});
    }
    return true;
}

static bool read_lod_model(struct w3d_reading *reading, struct reader body,
                           struct w3d_composite *model) {
    model->is_lod_model = true;
    if (!make_levels(reading, model, w3d_count_chunks(body, CHUNK_LOD_MODEL_LEVEL)))
        return false;
    struct w3d_level *level = model->levels + model->level_count; /* stored finest first */
    for (struct w3d_chunk chunk; w3d_next_chunk(reading, &body, &chunk);)
        if (chunk.id == CHUNK_LOD_MODEL_LEVEL && make_entries(reading, --level, 1)) {
            const char *name = w3d_text(reading, &chunk.body, 32);
            add_entry(reading, level, &chunk.body, (struct w3d_entry){name});
        }
    return true;
}

static bool read_collection(struct w3d_reading *reading, struct reader body,
                            struct w3d_composite *model) {
    model->is_collection = true;
    if (!make_levels(reading, model, 1) ||
        !make_entries(reading, model->levels, w3d_count_chunks(body, CHUNK_COLLECTION_MEMBER)))
        return false;
    for (struct w3d_chunk chunk; w3d_next_chunk(reading, &body, &chunk);)
        if (chunk.id == CHUNK_COLLECTION_MEMBER)
            add_entry(reading, model->levels, &chunk.body,
                      (struct w3d_entry){w3d_string(reading, chunk.body)});
        else if (chunk.id == CHUNK_COLLECTION_PLACEHOLDER)
            w3d_complain(reading, DIAGNOSTIC_NOT_DRAWN, "a placeholder only marks a place");
    return true;
}

static bool read_attachments(struct w3d_reading *reading, struct reader body,
                             struct w3d_composite *model) {
    model->base = w3d_text(reading, &body, 32);
    uint32_t count = read_u32(&body);
    if (!w3d_holds(reading, &body, count, 64) || !make_entries(reading, &model->attachments, count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        struct w3d_entry entry = {w3d_text(reading, &body, 32)};
        entry.bone_name = w3d_text(reading, &body, 32);
        add_entry(reading, &model->attachments, &body, entry);
    }
    return true;
}

static bool read_aggregate(struct w3d_reading *reading, struct reader body,
                           struct w3d_composite *model) {
    struct reader info;
    if (!w3d_expect_chunk(reading, &body, CHUNK_AGGREGATE_INFO, &info) ||
        !read_attachments(reading, info, model))
        return false;
    for (struct w3d_chunk chunk; w3d_next_chunk(reading, &body, &chunk);) {
        read_u32(&chunk.body);
        if (chunk.id == CHUNK_AGGREGATE_CLASS)
            model->attachments_follow_lod = read_u32(&chunk.body) & AGGREGATE_FOLLOWS_LOD;
        else if (chunk.id == CHUNK_AGGREGATE_TEXTURES && chunk.body.left > 0)
            w3d_complain(reading, DIAGNOSTIC_NOT_DRAWN, "the game ignores replaced textures too");
    }
    return true;
}

bool w3d_read_composite(struct w3d_reading *reading, struct w3d_chunk chunk,
                        struct w3d_object *object) {
    struct w3d_composite *model = W3D_NEW(reading, struct w3d_composite, 1);
    struct reader header;
    if (!model || !w3d_expect_chunk(reading, &chunk.body, chunk.id + 1, &header))
        return false;
    uint32_t version = read_u32(&header);
    if (chunk.id == CHUNK_HLOD)
        read_u32(&header); /* the number of levels */
    *object =
        (struct w3d_object){W3D_COMPOSITE, w3d_text(reading, &header, 16), .composite = model};
    bool has_hierarchy = chunk.id == CHUNK_HLOD || chunk.id == CHUNK_HMODEL;
    model->hierarchy = has_hierarchy ? w3d_text(reading, &header, 16) : "";
    if (!w3d_whole(reading, &header))
        return false;
    switch (chunk.id) {
    case CHUNK_HLOD:
        return read_hlod(reading, chunk.body, model);
    case CHUNK_HMODEL:
        return read_hmodel(reading, chunk.body, object->name, version, model);
    case CHUNK_LOD_MODEL:
        return read_lod_model(reading, chunk.body, model);
    case CHUNK_COLLECTION:
        return read_collection(reading, chunk.body, model);
    default:
        return read_aggregate(reading, chunk.body, model);
    }
}
