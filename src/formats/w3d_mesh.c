/* A mesh's header and geometry. */
#include "formats/w3d_mesh_reading.h"

enum {
    HIDDEN = 0x1000,
    TWO_SIDED = 0x2000,
    CASTS_SHADOW = 0x8000,
    KIND_ALIGNED = 1,
    KIND_ORIENTED = 6,
    PRELIT_VERTEX = 0x2000000,
    PRELIT_MULTI_PASS = 0x4000000,
    PRELIT_ANY = 0xF000000,
    TRIANGLE_SIZE = 32
};

static bool read_vectors(struct mesh_reading *reading, struct reader body, vec3 **vectors) {
    uint32_t count = reading->mesh->vertex_count;
    if (*vectors)
        return true;
    if (!w3d_holds(reading->file, &body, count, 12) ||
        !(*vectors = W3D_NEW(reading->file, vec3, count)))
        return false;
    for (uint32_t i = 0; i < count; i++)
        (*vectors)[i] = w3d_vec3(reading->file, &body);
    return true;
}

static bool read_triangles(struct mesh_reading *reading, struct reader body) {
    struct w3d_mesh *mesh = reading->mesh;
    if (!w3d_holds(reading->file, &body, mesh->triangle_count, TRIANGLE_SIZE))
        return false;
    mesh->triangles = w3d_allocate(reading->file, mesh->triangle_count, sizeof *mesh->triangles);
    uint32_t broken = 0;
    for (uint32_t i = 0; mesh->triangles && i < mesh->triangle_count; i++) {
        uint32_t *corners = mesh->triangles[i];
        for (int c = 0; c < 3; c++)
            corners[c] = read_u32(&body);
        read_bytes(&body, TRIANGLE_SIZE - 12);
        if (MAX(corners[0], MAX(corners[1], corners[2])) >= mesh->vertex_count) {
            corners[0] = corners[1] = corners[2] = 0;
            broken++;
        }
    }
    if (broken > 0)
        w3d_complain(reading->file, DIAGNOSTIC_BAD_INDEX,
                     "%u triangles of '%s' name a vertex that it lacks, and are left out",
                     (unsigned)broken, reading->name);
    return mesh->triangles != NULL;
}

static bool read_influences(struct mesh_reading *reading, struct reader body) {
    struct w3d_mesh *mesh = reading->mesh;
    if (!w3d_holds(reading->file, &body, mesh->vertex_count, 8))
        return false;
    mesh->influences = W3D_NEW(reading->file, struct w3d_influence, mesh->vertex_count);
    for (uint32_t i = 0; mesh->influences && i < mesh->vertex_count; i++) {
        struct w3d_influence *influence = &mesh->influences[i];
        influence->bones[0] = (uint16_t)(read_u16(&body) + (reading->version < W3D_VERSION(3, 0)));
        influence->bones[1] = read_u16(&body);
        float first = read_u16(&body);
        float second = read_u16(&body);
        influence->second_weight = second > 0 ? second / (first + second) : 0;
    }
    return mesh->influences != NULL;
}

static bool read_legacy_ids(struct mesh_reading *reading, struct reader body) {
    uint32_t count = reading->mesh->triangle_count;
    if (!w3d_holds(reading->file, &body, count, 2))
        return false;
    reading->whole_ids.each = W3D_NEW(reading->file, uint32_t, count);
    for (uint32_t i = 0; reading->whole_ids.each && i < count; i++)
        reading->whole_ids.each[i] = read_u16(&body);
    return reading->whole_ids.each != NULL;
}

static bool read_child(struct mesh_reading *reading, struct w3d_chunk chunk) {
    struct w3d_mesh *mesh = reading->mesh;
    switch (chunk.id) {
    case CHUNK_POSITIONS:
        return read_vectors(reading, chunk.body, &mesh->positions);
    case CHUNK_NORMALS:
    case CHUNK_OLD_NORMALS:
        return read_vectors(reading, chunk.body, &mesh->normals);
    case CHUNK_SECOND_POSITIONS:
        return read_vectors(reading, chunk.body, &mesh->second_positions);
    case CHUNK_SECOND_NORMALS:
        return read_vectors(reading, chunk.body, &mesh->second_normals);
    case CHUNK_TRIANGLES:
        return read_triangles(reading, chunk.body);
    case CHUNK_INFLUENCES:
        return read_influences(reading, chunk.body);
    case CHUNK_SHADERS:
        return mesh_read_shaders(reading, chunk.body);
    case CHUNK_MATERIALS:
        return mesh_read_materials(reading, chunk.body);
    case CHUNK_TEXTURES:
        return mesh_read_textures(reading, chunk.body);
    case CHUNK_EFFECTS:
        return mesh_read_effects(reading, chunk.body);
    case CHUNK_PASS:
        return mesh_read_pass(reading, chunk.body);
    case CHUNK_OLD_UVS:
        return mesh_read_uvs(reading, chunk.body, &reading->first_uvs);
    case CHUNK_OLD_COLORS:
        return mesh_read_colors(reading, chunk.body, chunk.id);
    case CHUNK_OLD_MATERIALS:
        return mesh_read_legacy_materials(reading, chunk.body);
    case CHUNK_OLD_MATERIAL_IDS:
        return read_legacy_ids(reading, chunk.body);
    case CHUNK_DEFORMATION:
    case CHUNK_PS2_SHADERS:
        w3d_complain(reading->file, DIAGNOSTIC_NOT_DRAWN,
                     "deformations and PlayStation shaders are ignored, as in the game");
        return true;
    /* These add nothing to a picture that the other chunks do not give. */
    case CHUNK_MATERIAL_COUNTS:
    case CHUNK_COMMENT:
    case CHUNK_SMOOTHING:
    case CHUNK_TANGENTS:
    case CHUNK_BITANGENTS:
    case CHUNK_COLLISION_TREE:
        return true;
    default:
        w3d_skip_unknown(reading->file, chunk.id);
        return true;
    }
}

/* `prelit_set` is the one of the four sets to read, or 0 inside a set. */
static bool read_children(struct mesh_reading *reading, struct reader body, uint32_t prelit_set) {
    for (struct w3d_chunk chunk; w3d_next_chunk(reading->file, &body, &chunk);) {
        bool is_set = chunk.id >= CHUNK_PRELIT_UNLIT && chunk.id <= CHUNK_PRELIT_MULTI_TEXTURE;
        reading->file->chunk = "mesh";
        if (is_set ? chunk.id == prelit_set && !read_children(reading, chunk.body, 0)
                   : !read_child(reading, chunk))
            return false;
    }
    return true;
}

static bool derive_normals(struct mesh_reading *reading) {
    struct w3d_mesh *mesh = reading->mesh;
    mesh->normals = W3D_NEW(reading->file, vec3, mesh->vertex_count);
    if (!mesh->normals)
        return false;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = mesh->triangles[i];
        vec3 origin = mesh->positions[corners[0]];
        vec3 normal = vec3_normalize(vec3_cross(vec3_sub(mesh->positions[corners[1]], origin),
                                                vec3_sub(mesh->positions[corners[2]], origin)));
        for (int c = 0; c < 3 && vec3_is_finite(normal); c++)
            mesh->normals[corners[c]] = vec3_add(mesh->normals[corners[c]], normal);
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        mesh->normals[i] = vec3_normalize(mesh->normals[i]);
    return true;
}

static bool finish_geometry(struct mesh_reading *reading) {
    struct w3d_mesh *mesh = reading->mesh;
    if (!mesh->positions || !mesh->triangles || mesh->vertex_count == 0) {
        if (mesh->triangle_count > 0)
            w3d_complain(reading->file, DIAGNOSTIC_DAMAGED_CHUNK,
                         "'%s' lacks its vertices or triangles, and is not drawn", reading->name);
        *mesh = (struct w3d_mesh){.hidden = mesh->hidden};
        return true;
    }
    if (!mesh->normals && !derive_normals(reading))
        return false;
    if (!mesh->influences || !mesh->second_positions)
        mesh->second_positions = mesh->second_normals = NULL;
    else if (!mesh->second_normals)
        mesh->second_normals = mesh->normals;
    for (uint32_t i = 0; mesh->influences && i < mesh->vertex_count; i++) {
        struct w3d_influence *influence = &mesh->influences[i];
        if (!mesh->second_positions || influence->second_weight == 0)
            *influence = (struct w3d_influence){{influence->bones[0], influence->bones[0]}};
    }
    return mesh_finish_passes(reading);
}

/* Returns the prelit set that the engine would choose. */
static uint32_t apply_attributes(struct w3d_mesh *mesh, uint32_t version, uint32_t attributes) {
    mesh->hidden = attributes & HIDDEN;
    mesh->two_sided = attributes & TWO_SIDED;
    mesh->casts_shadow = attributes & CASTS_SHADOW;
    mesh->collisions = collisions_of(attributes);
    uint32_t kind = version >= W3D_VERSION(4, 1) ? attributes >> 16 & 0xFF : 0;
    mesh->facing = kind == KIND_ALIGNED    ? W3D_FACING_ALIGNED
                   : kind == KIND_ORIENTED ? W3D_FACING_ORIENTED
                                           : W3D_FACING_FIXED;
    if (attributes & PRELIT_MULTI_PASS) {
        mesh->prelit = W3D_PRELIT_LIGHTMAP;
        return CHUNK_PRELIT_MULTI_PASS;
    }
    if (attributes & PRELIT_VERTEX) {
        mesh->prelit = W3D_PRELIT_VERTEX;
        return CHUNK_PRELIT_VERTEX;
    }
    return attributes & PRELIT_ANY ? CHUNK_PRELIT_UNLIT : 0;
}

bool w3d_read_mesh(struct w3d_reading *reading, struct reader body, struct w3d_object *object) {
    struct w3d_mesh *mesh = W3D_NEW(reading, struct w3d_mesh, 1);
    struct reader header;
    if (!mesh || !w3d_expect_chunk(reading, &body, CHUNK_MESH_HEADER, &header))
        return false;
    uint32_t version = read_u32(&header);
    uint32_t prelit_set = apply_attributes(mesh, version, read_u32(&header));
    const char *name = w3d_text(reading, &header, 16);
    name = w3d_dotted(reading, w3d_text(reading, &header, 16), name);
    mesh->triangle_count = read_u32(&header);
    mesh->vertex_count = read_u32(&header);
    read_bytes(&header, 8);
    mesh->sort_level = read_i32(&header);
    if (!w3d_whole(reading, &header) ||
        !W3D_WITHIN(reading, "triangles", mesh->triangle_count, elements) ||
        !W3D_WITHIN(reading, "vertices", mesh->vertex_count, elements))
        return false;

    *object = (struct w3d_object){W3D_MESH, name, .mesh = mesh};
    struct mesh_reading mesh_reading = {reading, mesh, name, version};
    read_children(&mesh_reading, body, prelit_set);
    reading->chunk = "mesh";
    return !reading->failure && finish_geometry(&mesh_reading);
}
