/* A mesh's tables of shaders, materials and textures, and the two kinds of whole material. */
#include "formats/w3d_mesh_reading.h"

#include "base/text.h"

enum { NO_MIPS = 0x4, CLAMP_U = 0x8, CLAMP_V = 0x10, HEIGHT_MAP = 0x1000, LEGACY_BLENDS = 0x1 };
enum { PROPERTY_TEXT = 1, PROPERTY_FLOAT = 2, PROPERTY_VEC4 = 5, PROPERTY_INT, PROPERTY_BOOL };

bool mesh_read_shaders(struct mesh_reading *reading, struct reader body) {
    struct w3d_mesh *mesh = reading->mesh;
    uint32_t count = (uint32_t)(body.left / 16);
    mesh->shaders = W3D_NEW(reading->file, struct w3d_shader, count);
    for (mesh->shader_count = 0; mesh->shaders && mesh->shader_count < count;)
        mesh->shaders[mesh->shader_count++] = w3d_shader(&body);
    return mesh->shaders != NULL;
}

static struct w3d_material read_material(struct w3d_reading *file, struct reader body) {
    struct w3d_material material = W3D_DEFAULT_MATERIAL;
    struct reader arguments[W3D_STAGES] = {{0}};
    uint32_t mappers = 0;
    for (struct w3d_chunk chunk; w3d_next_chunk(file, &body, &chunk);) {
        if (chunk.id == CHUNK_MAPPER_ARGUMENTS || chunk.id == CHUNK_MAPPER_ARGUMENTS + 1)
            arguments[chunk.id - CHUNK_MAPPER_ARGUMENTS] = chunk.body;
        if (chunk.id != CHUNK_MATERIAL_INFO || !w3d_holds(file, &chunk.body, 7, 4))
            continue;
        mappers = read_u32(&chunk.body);
        material.ambient = w3d_rgb(&chunk.body);
        material.diffuse = w3d_rgb(&chunk.body);
        material.specular = w3d_rgb(&chunk.body);
        material.emissive = w3d_rgb(&chunk.body);
        material.shininess = w3d_float(file, &chunk.body);
        material.opacity = w3d_float(file, &chunk.body);
    }
    material.mappers[0] = w3d_read_mapper(file, mappers >> 16 & 0xFF, arguments[0]);
    material.mappers[1] = w3d_read_mapper(file, mappers >> 8 & 0xFF, arguments[1]);
    return material;
}

bool mesh_read_materials(struct mesh_reading *reading, struct reader body) {
    struct w3d_mesh *mesh = reading->mesh;
    reading->file->chunk = "mesh/materials";
    mesh->material_count = 0;
    mesh->materials =
        W3D_NEW(reading->file, struct w3d_material, w3d_count_chunks(body, CHUNK_MATERIAL));
    for (struct w3d_chunk chunk; w3d_next_chunk(reading->file, &body, &chunk);)
        if (chunk.id == CHUNK_MATERIAL)
            mesh->materials[mesh->material_count++] = read_material(reading->file, chunk.body);
    return mesh->materials != NULL;
}

static struct w3d_texture read_texture(struct w3d_reading *file, struct reader body) {
    struct w3d_texture texture = {""};
    for (struct w3d_chunk chunk; w3d_next_chunk(file, &body, &chunk);) {
        if (chunk.id == CHUNK_TEXTURE_NAME)
            texture.name = w3d_string(file, chunk.body);
        if (chunk.id != CHUNK_TEXTURE_INFO)
            continue;
        uint32_t flags = read_u16(&chunk.body);
        uint32_t levels = flags >> 6 & 3;
        texture.has_info = true;
        texture.clamp_u = flags & CLAMP_U;
        texture.clamp_v = flags & CLAMP_V;
        texture.is_height_map = flags & HEIGHT_MAP;
        texture.max_levels = flags & (NO_MIPS | HEIGHT_MAP) ? 1 : levels ? levels + 1 : 0;
    }
    return texture;
}

bool mesh_read_textures(struct mesh_reading *reading, struct reader body) {
    struct w3d_mesh *mesh = reading->mesh;
    reading->file->chunk = "mesh/textures";
    mesh->texture_count = 0;
    mesh->textures =
        W3D_NEW(reading->file, struct w3d_texture, w3d_count_chunks(body, CHUNK_TEXTURE));
    for (struct w3d_chunk chunk; w3d_next_chunk(reading->file, &body, &chunk);)
        if (chunk.id == CHUNK_TEXTURE)
            mesh->textures[mesh->texture_count++] = read_texture(reading->file, chunk.body);
    return mesh->textures != NULL;
}

static void set_blend(struct w3d_shader *shader, uint8_t source, uint8_t target) {
    shader->source = source;
    shader->target = target;
    shader->depth_write = false;
}

static void read_legacy_info(struct w3d_reading *file, struct reader body,
                             struct whole_material *whole) {
    if (read_u32(&body) & LEGACY_BLENDS)
        set_blend(&whole->shader, W3D_SRC_ALPHA, W3D_DST_ONE_MINUS_ALPHA);
    vec3 diffuse = w3d_rgb(&body);
    vec3 specular = w3d_rgb(&body);
    whole->material.emissive = w3d_rgb(&body);
    whole->material.ambient = w3d_rgb(&body);
    whole->material.diffuse = vec3_mul(diffuse, w3d_rgb(&body));
    whole->material.specular = vec3_mul(specular, w3d_rgb(&body));
    whole->material.shininess = w3d_float(file, &body);
    whole->material.opacity = w3d_float(file, &body);
    w3d_whole(file, &body);
}

static void read_legacy_material(struct w3d_reading *file, struct reader body,
                                 struct whole_material *whole) {
    const char *glow = NULL;
    for (struct w3d_chunk chunk; w3d_next_chunk(file, &body, &chunk);) {
        struct reader name;
        if (chunk.id == CHUNK_OLD_MATERIAL_INFO)
            read_legacy_info(file, chunk.body, whole);
        else if ((chunk.id == CHUNK_OLD_DIFFUSE_MAP || chunk.id == CHUNK_OLD_GLOW_MAP) &&
                 w3d_expect_chunk(file, &chunk.body, CHUNK_OLD_MAP_FILE, &name))
            *(chunk.id == CHUNK_OLD_GLOW_MAP ? &glow : &whole->texture) = w3d_string(file, name);
    }
    if (glow && vec3_is_zero(whole->material.diffuse)) {
        whole->texture = glow;
        whole->shader.gradient = W3D_GRADIENT_OFF;
        set_blend(&whole->shader, W3D_SRC_ONE, W3D_DST_ONE);
    }
    if (!whole->texture) {
        whole->material.ambient = whole->material.diffuse;
        whole->material.diffuse = (vec3){0, 0, 0};
    }
}

static bool is_either(const char *name, const char *one, const char *other) {
    return name_equals(name, one) || name_equals(name, other);
}

static void set_effect_value(struct whole_material *whole, const char *name, vec3 value) {
    struct w3d_material *material = &whole->material;
    if (is_either(name, "AmbientColor", "ColorAmbient"))
        material->ambient = value;
    else if (is_either(name, "DiffuseColor", "ColorDiffuse"))
        material->diffuse = value;
    else if (is_either(name, "EmissiveColor", "ColorEmissive"))
        material->emissive = value;
    else if (name_equals(name, "Opacity"))
        material->opacity = value.x;
    else if (name_equals(name, "BumpScale"))
        whole->normal_scale = value.x;
    else if (name_equals(name, "AlphaTestEnable"))
        whole->shader.alpha_test = value.x != 0;
    else if (name_equals(name, "BlendMode") && value.x == 1)
        set_blend(&whole->shader, W3D_SRC_ALPHA, W3D_DST_ONE_MINUS_ALPHA);
    else if (name_equals(name, "BlendMode") && value.x == 2)
        set_blend(&whole->shader, W3D_SRC_ONE, W3D_DST_ONE);
}

static void read_effect_property(struct w3d_reading *file, struct reader body,
                                 struct whole_material *whole) {
    uint32_t type = read_u32(&body);
    const char *name = w3d_text(file, &body, read_u32(&body));
    if (type == PROPERTY_TEXT) {
        const char *text = w3d_text(file, &body, read_u32(&body));
        if (*text && is_either(name, "DiffuseTexture", "Texture_0"))
            whole->texture = text;
        else if (*text && name_equals(name, "NormalMap"))
            whole->normal_map = text;
    } else if (type >= PROPERTY_FLOAT && type <= PROPERTY_VEC4) {
        set_effect_value(whole, name, w3d_vec3(file, &body)); /* zeros follow a shorter one */
    } else if (type == PROPERTY_INT || type == PROPERTY_BOOL) {
        set_effect_value(whole, name, (vec3){read_u8(&body)});
    }
}

static void read_effect(struct w3d_reading *file, struct reader body,
                        struct whole_material *whole) {
    for (struct w3d_chunk chunk; w3d_next_chunk(file, &body, &chunk);)
        if (chunk.id == CHUNK_EFFECT_PROPERTY)
            read_effect_property(file, chunk.body, whole);
}

static bool read_wholes(struct mesh_reading *reading, struct reader body, uint32_t id) {
    reading->is_legacy = id == CHUNK_OLD_MATERIAL;
    reading->file->chunk = reading->is_legacy ? "mesh/legacy-materials" : "mesh/shader-materials";
    reading->whole_count = 0;
    reading->wholes = W3D_NEW(reading->file, struct whole_material, w3d_count_chunks(body, id));
    for (struct w3d_chunk chunk; w3d_next_chunk(reading->file, &body, &chunk);) {
        if (chunk.id != id)
            continue;
        struct whole_material *whole = &reading->wholes[reading->whole_count++];
        *whole =
            (struct whole_material){W3D_DEFAULT_MATERIAL, W3D_DEFAULT_SHADER, .normal_scale = 1};
        (reading->is_legacy ? read_legacy_material : read_effect)(reading->file, chunk.body, whole);
        whole->shader.texturing = whole->texture != NULL;
    }
    return reading->wholes != NULL;
}

bool mesh_read_legacy_materials(struct mesh_reading *reading, struct reader body) {
    return read_wholes(reading, body, CHUNK_OLD_MATERIAL);
}

bool mesh_read_effects(struct mesh_reading *reading, struct reader body) {
    return read_wholes(reading, body, CHUNK_EFFECT);
}
