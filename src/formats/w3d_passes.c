/* A mesh's passes: which material, shader, textures and colours each triangle takes. */
#include "formats/w3d_mesh_reading.h"

#define OPAQUE 0xFF000000U
/* Until mesh_finish_passes, in a pass's shader index: the rest is the index of a whole material. */
#define WHOLE_MATERIAL 0x40000000U

static bool read_indices(struct mesh_reading *reading, struct reader body, uint32_t count,
                         struct w3d_indices *indices) {
    if (indices->all != W3D_NONE || indices->each)
        return true; /* a second chunk is of an alternate set, which the game leaves off */
    if (body.left == 4) {
        indices->all = read_u32(&body);
        return true;
    }
    if (!w3d_holds(reading->file, &body, count, 4))
        return false;
    indices->each = W3D_NEW(reading->file, uint32_t, count);
    for (uint32_t i = 0; indices->each && i < count; i++)
        indices->each[i] = read_u32(&body);
    return indices->each != NULL;
}

bool mesh_read_uvs(struct mesh_reading *reading, struct reader body, vec2 **uvs) {
    uint32_t count = reading->mesh->vertex_count;
    if (*uvs)
        return true;
    /* Real files hold fewer than there are vertices, so go by the positions, which were whole. */
    if (!reading->mesh->positions && !w3d_holds(reading->file, &body, count, 8))
        return false;
    *uvs = W3D_NEW(reading->file, vec2, count);
    for (uint32_t i = 0; *uvs && i < count && body.left >= 8; i++) {
        (*uvs)[i].x = w3d_float(reading->file, &body);
        (*uvs)[i].y = 1 - w3d_float(reading->file, &body);
    }
    if (!reading->first_uvs)
        reading->first_uvs = *uvs;
    return *uvs != NULL;
}

bool mesh_read_colors(struct mesh_reading *reading, struct reader body, uint32_t chunk_id) {
    struct w3d_mesh *mesh = reading->mesh;
    bool first = !mesh->colors;
    if (chunk_id == CHUNK_ILLUMINATION && reading->has_illumination)
        return true;
    reading->has_illumination |= chunk_id == CHUNK_ILLUMINATION;
    if (!w3d_holds(reading->file, &body, mesh->vertex_count, 4) ||
        (first && !(mesh->colors = W3D_NEW(reading->file, uint32_t, mesh->vertex_count))))
        return false;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        uint32_t given = read_u32(&body);
        uint32_t *color = &mesh->colors[i];
        if (first) {
            *color = chunk_id == CHUNK_DIFFUSE_COLORS ? given : given | OPAQUE;
        } else if (chunk_id == CHUNK_ILLUMINATION) {
            vec3 product =
                vec3_mul(vec3_of_vec4(unpack_color(*color)), vec3_of_vec4(unpack_color(given)));
            *color = pack_color(product, 0) | (*color & OPAQUE);
        } else if (mesh->prelit == W3D_PRELIT_VERTEX) {
            *color = (*color & ~OPAQUE) | (given & OPAQUE);
        }
    }
    return true;
}

static bool read_stage(struct mesh_reading *reading, struct reader body, struct w3d_stage *stage) {
    reading->file->chunk = "mesh/pass/stage";
    for (struct w3d_chunk chunk; w3d_next_chunk(reading->file, &body, &chunk);) {
        bool read = true;
        if (chunk.id == CHUNK_TEXTURE_IDS)
            read =
                read_indices(reading, chunk.body, reading->mesh->triangle_count, &stage->textures);
        else if (chunk.id == CHUNK_UVS || chunk.id == CHUNK_OLD_UVS)
            read = mesh_read_uvs(reading, chunk.body, &stage->uvs);
        else if (chunk.id != CHUNK_UV_IDS)
            w3d_skip_unknown(reading->file, chunk.id);
        if (!read)
            return false;
    }
    return true;
}

static bool read_pass_child(struct mesh_reading *reading, struct w3d_chunk chunk,
                            struct w3d_pass *pass, uint32_t *stages) {
    const struct w3d_mesh *mesh = reading->mesh;
    switch (chunk.id) {
    case CHUNK_MATERIAL_IDS:
        return read_indices(reading, chunk.body, mesh->vertex_count, &pass->materials);
    case CHUNK_SHADER_IDS:
        return read_indices(reading, chunk.body, mesh->triangle_count, &pass->shaders);
    case CHUNK_EFFECT_ID:
        pass->of_effect = true;
        pass->shaders =
            (struct w3d_indices){WHOLE_MATERIAL | (read_u32(&chunk.body) & (WHOLE_MATERIAL - 1))};
        return true;
    case CHUNK_DIFFUSE_COLORS:
    case CHUNK_ILLUMINATION:
        pass->uses_colors = true;
        return mesh_read_colors(reading, chunk.body, chunk.id);
    case CHUNK_UVS:
        return mesh_read_uvs(reading, chunk.body, &pass->stages[0].uvs);
    case CHUNK_STAGE:
        if (*stages < W3D_STAGES)
            return read_stage(reading, chunk.body, &pass->stages[(*stages)++]);
        w3d_complain(reading->file, DIAGNOSTIC_NOT_DRAWN, "a pass has only two texture stages");
        return true;
    case CHUNK_SPECULAR_COLORS:
        w3d_complain(reading->file, DIAGNOSTIC_NOT_DRAWN,
                     "specular vertex colours are ignored, as in the game");
        return true;
    default:
        w3d_skip_unknown(reading->file, chunk.id);
        return true;
    }
}

static struct w3d_pass empty_pass(void) {
    return (struct w3d_pass){
        {W3D_NONE}, {W3D_NONE}, {{{W3D_NONE}}, {{W3D_NONE}}}, .normal_map = W3D_NONE};
}

bool mesh_read_pass(struct mesh_reading *reading, struct reader body) {
    struct w3d_mesh *mesh = reading->mesh;
    if (mesh->pass_count == W3D_MAX_PASSES) {
        w3d_complain(reading->file, DIAGNOSTIC_NOT_DRAWN, "a mesh has only four passes");
        return true;
    }
    struct w3d_pass pass = empty_pass();
    uint32_t stages = 0;
    bool whole = true;
    for (struct w3d_chunk chunk; whole && w3d_next_chunk(reading->file, &body, &chunk);) {
        reading->file->chunk = "mesh/pass";
        whole = read_pass_child(reading, chunk, &pass, &stages);
    }
    if (pass.shaders.all != W3D_NONE || pass.shaders.each)
        mesh->passes[mesh->pass_count++] = pass;
    else
        w3d_complain(reading->file, DIAGNOSTIC_NOT_DRAWN,
                     "a pass of '%s' names no shader, so the game does not draw it", reading->name);
    return whole;
}

static void *lengthen(struct w3d_reading *file, const void *items, uint32_t count, uint32_t more,
                      size_t size) {
    void *longer = w3d_allocate(file, (size_t)count + more, size);
    return longer && count > 0 ? memcpy(longer, items, count * size) : longer;
}

/* Where whole material n lies in the mesh's tables. It has two places among the textures. */
struct table_ends {
    uint32_t materials, shaders, textures;
};

/* The tables gain the whole materials, and after them the defaults. */
static bool extend_tables(struct mesh_reading *reading, struct table_ends ends) {
    struct w3d_mesh *mesh = reading->mesh;
    uint32_t count = reading->whole_count;
    mesh->materials = lengthen(reading->file, mesh->materials, ends.materials, count + 1,
                               sizeof *mesh->materials);
    mesh->shaders =
        lengthen(reading->file, mesh->shaders, ends.shaders, count + 1, sizeof *mesh->shaders);
    mesh->textures =
        lengthen(reading->file, mesh->textures, ends.textures, count * 2, sizeof *mesh->textures);
    if (!mesh->materials || !mesh->shaders || !mesh->textures)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const struct whole_material *whole = &reading->wholes[i];
        mesh->materials[mesh->material_count++] = whole->material;
        mesh->shaders[mesh->shader_count++] = whole->shader;
        mesh->textures[mesh->texture_count++].name = whole->texture ? whole->texture : "";
        mesh->textures[mesh->texture_count++].name = whole->normal_map ? whole->normal_map : "";
    }
    mesh->materials[mesh->material_count++] = W3D_DEFAULT_MATERIAL;
    mesh->shaders[mesh->shader_count++] = W3D_DEFAULT_SHADER;
    return true;
}

static void use_whole(const struct mesh_reading *reading, struct table_ends ends, uint32_t index,
                      struct w3d_pass *pass) {
    const struct whole_material *whole = &reading->wholes[index];
    pass->materials = (struct w3d_indices){ends.materials + index};
    pass->shaders = (struct w3d_indices){ends.shaders + index};
    pass->stages[0].textures = (struct w3d_indices){ends.textures + index * 2};
    pass->normal_map = whole->normal_map ? ends.textures + index * 2 + 1 : W3D_NONE;
    pass->normal_scale = whole->normal_scale;
}

static bool add_legacy_pass(struct mesh_reading *reading, struct table_ends ends) {
    struct w3d_mesh *mesh = reading->mesh;
    struct w3d_pass *pass = &mesh->passes[mesh->pass_count++];
    *pass = empty_pass();
    pass->uses_colors = mesh->colors != NULL;
    use_whole(reading, ends, 0, pass);
    if (reading->whole_count == 1 || !reading->whole_ids.each)
        return true;
    pass->materials.each = W3D_NEW(reading->file, uint32_t, mesh->vertex_count);
    pass->shaders.each = W3D_NEW(reading->file, uint32_t, mesh->triangle_count);
    pass->stages[0].textures.each = W3D_NEW(reading->file, uint32_t, mesh->triangle_count);
    for (uint32_t i = 0; i < mesh->triangle_count && !reading->file->failure; i++) {
        uint32_t index = MIN(reading->whole_ids.each[i], reading->whole_count - 1);
        for (int c = 0; c < 3; c++)
            pass->materials.each[mesh->triangles[i][c]] = ends.materials + index;
        pass->shaders.each[i] = ends.shaders + index;
        pass->stages[0].textures.each[i] = ends.textures + index * 2;
    }
    return !reading->file->failure;
}

static void bring_into_range(struct mesh_reading *reading, struct w3d_indices *indices,
                             uint32_t count, uint32_t end, uint32_t fallback, const char *what) {
    uint32_t *items = indices->each ? indices->each : &indices->all;
    bool complained = false;
    for (uint32_t i = 0; i < (indices->each ? count : 1); i++) {
        if (items[i] < end)
            continue;
        if (items[i] != W3D_NONE && !complained)
            w3d_complain(reading->file, DIAGNOSTIC_BAD_INDEX,
                         "'%s' names %s %u, which it does not have", reading->name, what,
                         (unsigned)items[i]);
        complained |= items[i] != W3D_NONE;
        items[i] = fallback;
    }
}

bool mesh_finish_passes(struct mesh_reading *reading) {
    struct w3d_mesh *mesh = reading->mesh;
    struct table_ends ends = {mesh->material_count, mesh->shader_count, mesh->texture_count};
    if (!extend_tables(reading, ends))
        return false;
    for (uint32_t p = 0; p < mesh->pass_count; p++) {
        struct w3d_pass *pass = &mesh->passes[p];
        uint32_t whole = pass->shaders.all - WHOLE_MATERIAL;
        pass->uses_colors &= mesh->colors != NULL;
        bring_into_range(reading, &pass->materials, mesh->vertex_count, ends.materials,
                         mesh->material_count - 1, "material");
        for (int s = 0; s < W3D_STAGES; s++)
            bring_into_range(reading, &pass->stages[s].textures, mesh->triangle_count,
                             ends.textures, W3D_NONE, "texture");
        if (whole < reading->whole_count)
            use_whole(reading, ends, whole, pass);
        else
            bring_into_range(reading, &pass->shaders, mesh->triangle_count, ends.shaders,
                             mesh->shader_count - 1, "shader");
    }
    if (mesh->pass_count == 0 && reading->is_legacy && reading->whole_count > 0 &&
        !add_legacy_pass(reading, ends))
        return false;
    for (uint32_t p = 0; p < mesh->pass_count; p++)
        for (int s = 0; s < W3D_STAGES; s++)
            if (!mesh->passes[p].stages[s].uvs)
                mesh->passes[p].stages[s].uvs = reading->first_uvs;
    if (mesh->pass_count == 0 && !mesh->hidden && mesh->triangle_count > 0)
        w3d_complain(reading->file, DIAGNOSTIC_NOT_DRAWN,
                     "'%s' has no material pass that the game would draw", reading->name);
    return true;
}
