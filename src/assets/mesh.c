#include "assets/mesh.h"

#include "base/diagnostic.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* What the engine settles at load time and keeps in a vertex material, so that of the passes which
 * share one the last decides. */
struct material_use {
    bool unlit, vertex_diffuse, vertex_ambient;
    const vec2 *uvs[W3D_STAGES];
};

struct triangle_key {
    uint32_t material, shader, textures[W3D_STAGES];
    uint32_t triangle;
};

struct builder {
    w3dr_assets *assets;
    struct arena *arena;
    struct holdings *holder;
    const char *file;
    const struct w3d_mesh *source;
    struct mesh *mesh;
    bool house_colored, sorted;
    struct material_use *uses;
    struct triangle_key *keys; /* of every pass, one after the other */
};

/* Vertex colours */

enum { HAS_DIFFUSE = 1, HAS_AMBIENT = 2, HAS_EMISSIVE = 4 };

static uint32_t colors_in_pass(const struct w3d_mesh *source, const struct w3d_pass *pass) {
    uint32_t found = 0;
    for (uint32_t v = 0; v < (pass->materials.each ? source->vertex_count : 1); v++) {
        const struct w3d_material *material = &source->materials[w3d_index(&pass->materials, v)];
        found |= (vec3_is_zero(material->diffuse) ? 0U : HAS_DIFFUSE) |
                 (vec3_is_zero(material->ambient) ? 0U : HAS_AMBIENT) |
                 (vec3_is_zero(material->emissive) ? 0U : HAS_EMISSIVE);
    }
    return found;
}

static void fold_material(const struct w3d_material *material, uint32_t kind, uint32_t *color) {
    if (kind == 0 || kind > HAS_EMISSIVE)
        return;
    vec3 factor = kind & HAS_DIFFUSE    ? material->diffuse
                  : kind == HAS_AMBIENT ? material->ambient
                                        : material->emissive;
    vec4 old = unpack_color(*color);
    *color = pack_color(vec3_mul(vec3_of_vec4(old), factor), old.w * material->opacity);
}

static bool settle_materials(struct builder *builder) {
    const struct w3d_mesh *source = builder->source;
    uint32_t *colors = NULL;
    if (source->colors && !(colors = arena_copy(builder->arena, source->colors,
                                                source->vertex_count, sizeof *colors)))
        return false;
    uint32_t kinds[W3D_MAX_PASSES];
    bool only_emissive = true;
    for (uint32_t p = 0; p < source->pass_count; p++) {
        kinds[p] = colors_in_pass(source, &source->passes[p]);
        only_emissive &= !source->passes[p].uses_colors || kinds[p] == HAS_EMISSIVE;
    }
    for (uint32_t p = 0; p < source->pass_count; p++) {
        const struct w3d_pass *pass = &source->passes[p];
        struct material_use use = {.uvs = {pass->stages[0].uvs, pass->stages[1].uvs}};
        bool colored = pass->uses_colors && colors;
        use.unlit = colored && only_emissive;
        use.vertex_diffuse = colored && kinds[p] != HAS_AMBIENT;
        use.vertex_ambient = colored && (kinds[p] & ~(uint32_t)HAS_DIFFUSE) == HAS_AMBIENT;
        for (uint32_t v = 0; v < source->vertex_count; v++) {
            uint32_t material = w3d_index(&pass->materials, v);
            builder->uses[material] = use;
            if (colored)
                fold_material(&source->materials[material], kinds[p], &colors[v]);
        }
    }
    builder->mesh->colors = colors;
    return true;
}

/* Surfaces */

static int compare_keys(const void *left, const void *right) {
    const uint32_t *a = left;
    const uint32_t *b = right;
    for (size_t i = 0; i < sizeof(struct triangle_key) / sizeof *a; i++)
        if (a[i] != b[i])
            return a[i] < b[i] ? -1 : 1;
    return 0;
}

static bool same_surface(const struct triangle_key *a, const struct triangle_key *b) {
    return memcmp(a, b, offsetof(struct triangle_key, triangle)) == 0;
}

/* Returns the number of surfaces in the pass. */
static uint32_t sort_triangles(const struct w3d_mesh *source, const struct w3d_pass *pass,
                               struct triangle_key *keys) {
    bool mixed = false;
    for (uint32_t t = 0; t < source->triangle_count; t++) {
        keys[t] = (struct triangle_key){
            w3d_index(&pass->materials, source->triangles[t][0]),
            w3d_index(&pass->shaders, t),
            {w3d_index(&pass->stages[0].textures, t), w3d_index(&pass->stages[1].textures, t)},
            t};
        mixed |= !same_surface(&keys[t], keys);
    }
    if (mixed)
        qsort(keys, source->triangle_count, sizeof *keys, compare_keys);
    uint32_t count = 1;
    for (uint32_t t = 1; t < source->triangle_count; t++)
        count += !same_surface(&keys[t], &keys[t - 1]);
    return count;
}

/* False when out of memory. */
static bool find_texture(struct builder *builder, uint32_t index, struct texture **found) {
    const struct w3d_texture *named = index == W3D_NONE ? NULL : &builder->source->textures[index];
    if (!named || !*named->name)
        return true;
    struct texture *texture = *found =
        texture_require(builder->assets, builder->holder, named->name, builder->file);
    if (!texture)
        return false;
    if (!texture->has_user && named->max_levels) {
        texture->max_levels = named->max_levels;
        texture->resource.serial = next_serial(&builder->assets->resources);
    }
    texture->has_user = true;
    if (named->has_info) {
        texture->sampling.clamp_u = named->clamp_u;
        texture->sampling.clamp_v = named->clamp_v;
    }
    return true;
}

static bool make_material(struct builder *builder, uint32_t pass, const struct triangle_key *key,
                          struct material *material) {
    const struct w3d_mesh *source = builder->source;
    const struct w3d_material *given = &source->materials[key->material];
    const struct material_use *use = &builder->uses[key->material];
    const struct w3d_shader *shader = &source->shaders[key->shader];
    material->shader = *shader;
    material->ambient = given->ambient;
    material->diffuse = given->diffuse;
    material->emissive = given->emissive;
    material->opacity = given->opacity;
    if (shader->specular) {
        material->specular = given->specular;
        material->shininess = given->shininess;
    }
    material->pass = (uint8_t)pass;
    material->sort_level = (uint8_t)source->sort_level;
    material->fog = (uint8_t)fog_mode_of(shader);
    material->unlit = use->unlit || source->prelit == W3D_PRELIT_VERTEX;
    material->vertex_diffuse = use->vertex_diffuse;
    material->vertex_ambient = use->vertex_ambient;
    material->lightmapped = source->prelit == W3D_PRELIT_LIGHTMAP;
    material->house_colored = builder->house_colored;
    material->two_sided = source->two_sided;
    material->sorted = builder->sorted;

    bool has_detail = shader->detail_color || shader->detail_alpha;
    for (int s = 0; shader->texturing && s < (has_detail ? 2 : 1); s++) {
        if (!find_texture(builder, key->textures[s], &material->textures[s]))
            return false;
        if (material->textures[s])
            material->mappers[s] = given->mappers[s];
    }
    material->normal_scale = source->passes[pass].normal_scale;
    return find_texture(builder, source->passes[pass].normal_map, &material->normal_map);
}

static bool add_surfaces(struct builder *builder, uint32_t pass) {
    uint32_t count = builder->source->triangle_count;
    const struct triangle_key *keys = builder->keys + (size_t)pass * count;
    uint32_t *triangles = ARENA_NEW(builder->arena, uint32_t, count);
    struct surface *surface = NULL;
    for (uint32_t t = 0; triangles && t < count; t++) {
        if (!surface || !same_surface(&keys[t], &keys[t - 1])) {
            surface = &builder->mesh->surfaces[builder->mesh->surface_count++];
            surface->triangles = &triangles[t];
            surface->vertex_material = keys[t].material;
            memcpy(surface->uvs, builder->uses[keys[t].material].uvs, sizeof surface->uvs);
            surface->material = ARENA_NEW(builder->arena, struct material, 1);
            if (!surface->material || !make_material(builder, pass, &keys[t], surface->material))
                return false;
        }
        surface->triangles[surface->triangle_count++] = keys[t].triangle;
    }
    return triangles != NULL;
}

/* Two ways of building a look from two passes would fog wrongly, so the engine rewrites them. */
static void adapt_to_fog(struct surface *first, struct surface *second) {
    struct material *base = first->material;
    struct material *layer = second->material;
    if (shader_blends(&base->shader))
        return;
    if (!base->shader.texturing && base->shader.gradient == W3D_GRADIENT_MODULATE &&
        !base->shader.specular && layer->shader.texturing &&
        layer->shader.source == W3D_SRC_ALPHA && layer->shader.target == W3D_DST_SOURCE_COLOR) {
        base->shader.texturing = true;
        base->textures[0] = layer->textures[0];
        layer->shader.target = W3D_DST_ONE;
        layer->fog = FOG_TO_BLACK;
    } else if (layer->shader.source == W3D_SRC_ONE && layer->shader.target >= W3D_DST_ALPHA) {
        base->fog = FOG_TO_BLACK;
        layer->fog = FOG_TO_COLOR;
    }
}

static bool build_surfaces(struct builder *builder) {
    const struct w3d_mesh *source = builder->source;
    struct mesh *mesh = builder->mesh;
    uint32_t count = 0;
    for (uint32_t p = 0; p < source->pass_count; p++)
        count += sort_triangles(source, &source->passes[p],
                                builder->keys + (size_t)p * source->triangle_count);
    for (uint32_t t = 0; t < source->triangle_count && source->sort_level == 0; t++)
        builder->sorted |= shader_needs_sorting(&source->shaders[builder->keys[t].shader]);
    mesh->surfaces = ARENA_NEW(builder->arena, struct surface, count);
    if (!mesh->surfaces || !settle_materials(builder))
        return false;
    for (uint32_t p = 0; p < source->pass_count; p++)
        if (!add_surfaces(builder, p))
            return false;
    if (source->pass_count == 2 && mesh->surface_count == 2)
        adapt_to_fog(&mesh->surfaces[0], &mesh->surfaces[1]);
    return true;
}

struct mesh *mesh_build(w3dr_assets *assets, struct arena *arena, struct holdings *holder,
                        const struct w3d_object *object, const char *file) {
    const struct host *host = &assets->host;
    const struct w3d_mesh *source = object->mesh;
    struct mesh *mesh = ARENA_NEW(arena, struct mesh, 1);
    if (!mesh)
        return NULL;
    mesh->source = source;
    if (!mesh_measure(arena, mesh))
        return NULL;
    if (!sort_level_is_drawn(source)) {
        report(host, DIAGNOSTIC_NOT_DRAWN, IN_FILE(file),
               "the game never draws '%s', whose sort level is outside 0 to 32", object->name);
        return mesh;
    }
    if (source->pass_count == 0 || source->triangle_count == 0)
        return mesh;

    struct builder builder = {assets, arena, holder, file, source, mesh};
    builder.house_colored = name_starts_with(name_after_dot(object->name), "HOUSECOLOR");
    builder.uses = ALLOCATE(host, struct material_use, source->material_count);
    builder.keys =
        ALLOCATE(host, struct triangle_key, (size_t)source->triangle_count * source->pass_count);
    bool built = builder.uses && builder.keys && build_surfaces(&builder);
    memory_free(host, builder.uses);
    memory_free(host, builder.keys);
    return built ? mesh : NULL;
}

struct mesh *mesh_as_tree(struct arena *arena, const struct mesh *mesh, struct texture *texture) {
    const struct w3d_mesh *source = mesh->source;
    struct mesh *tree = arena_copy(arena, mesh, 1, sizeof *mesh);
    struct surface *surface = ARENA_NEW(arena, struct surface, 1);
    uint32_t *triangles = ARENA_NEW(arena, uint32_t, source->triangle_count);
    struct material *material = ARENA_NEW(arena, struct material, 1);
    if (!tree || !surface || !triangles || !material)
        return NULL;
    if (mesh->surface_count == 0)
        return tree;
    for (uint32_t t = 0; t < source->triangle_count; t++)
        triangles[t] = t;
    surface->triangles = triangles;
    surface->triangle_count = source->triangle_count;
    surface->uvs[0] = mesh->surfaces->uvs[0];

    surface->material = material;
    material->textures[0] = texture ? texture : mesh->surfaces->material->textures[0];
    material->ambient = material->diffuse = (vec3){1, 1, 1};
    material->emissive = mesh->surfaces->material->emissive;
    material->opacity = 1;
    material->shader = (struct w3d_shader){
        W3D_DEPTH_LESS_EQUAL, W3D_SRC_ONE,       .gradient = W3D_GRADIENT_MODULATE,
        .depth_write = true,  .texturing = true, .alpha_test = true};
    material->fog = FOG_TO_COLOR;
    material->vertex_diffuse = material->vertex_ambient = source->colors != NULL;
    material->two_sided = material->tree = true;
    tree->colors = source->colors;
    tree->surfaces = surface;
    tree->surface_count = 1;
    return tree;
}
