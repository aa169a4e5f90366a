/* Which passes can be baked together. One joins the pass below unless it needs something else of
 * the vertices: other UVs, or their colours for a purpose of its own. */
#include "export/patch.h"

struct pass_in_use {
    struct material material;
    struct coordinates stages[W3D_STAGES];
    const vec2 *mesh_uvs;
};

static bool change_applies(const struct part_change *change, uint32_t part, uint32_t surface) {
    return (!change->part || change->part == part + 1) &&
           (!change->surface || change->surface == surface);
}

static void read_pass(const struct exporter *exporter, const struct patch *patch, uint32_t number,
                      struct pass_in_use *pass) {
    const struct surface *surface = &patch->mesh->surfaces[number - 1];
    const struct object *details = patch->figure->details;
    struct material *material = memcpy(&pass->material, surface->material, sizeof *material);
    const vec2 *offset = NULL;
    for (uint32_t i = 0; i < details->changes.count; i++) {
        const struct part_change *change = &details->changes.items[i];
        if (!change_applies(change, patch->part, number))
            continue;
        for (int s = 0; s < W3D_STAGES; s++)
            if (change->fields & (uint32_t)W3DR_PART_TEXTURE << s)
                material->textures[s] = change->textures[s];
        if (change->fields & W3DR_PART_COLORS)
            material_set_colors(material, &change->colors);
        if (change->fields & W3DR_PART_UV_OFFSET)
            offset = &change->uv_offset;
    }
    for (int s = 0; s < W3D_STAGES; s++) {
        struct mapping mapping =
            mapper_at(&material->mappers[s], exporter->scene->time, exporter->scene->seed);
        bool is_read = material->textures[s] && mapping.source == MAP_UV &&
                       !(s == 0 && shader_bumps(&material->shader));
        pass->stages[s] = (struct coordinates){is_read ? surface->uvs[s] : NULL, mapping};
    }
    uint32_t mapper = material->mappers[0].type;
    if (offset && (mapper == W3D_MAPPER_PLAIN || mapper == W3D_MAPPER_LINEAR_OFFSET)) {
        pass->stages[0].mapping.u.w = offset->x;
        pass->stages[0].mapping.v.w = offset->y;
    }
    pass->mesh_uvs = surface->uvs[0];
}

static bool coincide(const struct patch *patch, const struct coordinates *a,
                     const struct coordinates *b) {
    for (size_t corner = 0; corner < (size_t)patch->triangle_count * 3; corner++) {
        uint32_t v = patch_vertex(patch, corner);
        if (vec2_length(vec2_sub(coordinates_at(a, v), coordinates_at(b, v))) > 1e-4F)
            return false;
    }
    return true;
}

static const struct coordinates *main_stage(const struct pass_in_use *pass) {
    return pass->stages[0].uvs ? &pass->stages[0] : pass->stages[1].uvs ? &pass->stages[1] : NULL;
}

static bool takes_colors(const struct patch *patch, const struct material *material) {
    return patch->mesh->colors &&
           (material->unlit || material->vertex_diffuse || material->vertex_ambient) &&
           !(material->textures[0] && material->shader.gradient == W3D_GRADIENT_OFF);
}

static bool reads_alpha(const struct w3d_shader *shader) {
    return shader->alpha_test || shader->source == W3D_SRC_ALPHA || shader->target >= W3D_DST_ALPHA;
}

static bool adds(const struct w3d_shader *shader) {
    return shader->target == W3D_DST_ONE || shader->target == W3D_DST_ONE_MINUS_SOURCE_COLOR;
}

/* A darker vertex makes what is added fainter, and an alpha blend needs alpha for that. */
static float vertex_alpha(const struct w3d_shader *shader, vec4 color) {
    return (reads_alpha(shader) ? color.w : 1) *
           (adds(shader) ? largest_channel(vec3_of_vec4(color)) : 1);
}

vec4 sheet_vertex_color(const struct sheet *sheet, uint32_t color) {
    const struct w3d_shader *shader = &sheet->layer.passes[0].shader;
    vec4 given = unpack_color(color);
    vec3 rgb = vec3_of_vec4(given);
    if (adds(shader) && largest_channel(rgb) > 0)
        rgb = vec3_saturate(vec3_scale(rgb, 1 / largest_channel(rgb)));
    return vec4_of(linear_color(rgb),
                   sheet->layer.has_vertex_alpha ? vertex_alpha(shader, given) : 1);
}

static bool fades_by_vertex(const struct patch *patch, const struct material *material) {
    for (size_t corner = 0;
         takes_colors(patch, material) && corner < (size_t)patch->triangle_count * 3; corner++)
        if (vertex_alpha(&material->shader,
                         unpack_color(patch->mesh->colors[patch_vertex(patch, corner)])) < 1)
            return true;
    return false;
}

static bool can_join(const struct patch *patch, const struct sheet *sheet,
                     const struct pass_in_use *pass) {
    const struct coordinates *own = main_stage(pass);
    return !sheet->layer.has_vertex_alpha && !fades_by_vertex(patch, &pass->material) &&
           (sheet->has_colors || !takes_colors(patch, &pass->material)) &&
           (!own || !sheet->is_textured || coincide(patch, own, &sheet->coordinates));
}

static void start_sheet(const struct patch *patch, const struct pass_in_use *pass,
                        struct sheet *sheet) {
    memset(sheet, 0, sizeof *sheet);
    sheet->layer.color = patch->figure->details->color;
    sheet->layer.has_vertex_alpha = fades_by_vertex(patch, &pass->material);
    sheet->has_colors = takes_colors(patch, &pass->material);
    /* Even with no texture they are worth keeping, for whoever paints one. */
    sheet->coordinates = (struct coordinates){pass->mesh_uvs, {{1, 0, 0, 0}, {0, 1, 0, 0}}};
}

static bool mapper_moves(const struct w3d_mapper *mapper) {
    return mapper->speed != 0 || mapper->rate.x != 0 || mapper->rate.y != 0;
}

static void join(struct exporter *exporter, const struct patch *patch,
                 const struct pass_in_use *pass, struct sheet *sheet) {
    struct layer *layer = &sheet->layer;
    const struct material *material = &pass->material;
    if (!sheet->is_textured && main_stage(pass)) {
        sheet->coordinates = *main_stage(pass);
        sheet->is_textured = true;
    }
    for (int s = 0; s < W3D_STAGES; s++) {
        bool follows =
            pass->stages[s].uvs && coincide(patch, &pass->stages[s], &sheet->coordinates);
        layer->follows_uvs[layer->pass_count][s] = follows;
        if (material->textures[s] && (!follows || mapper_moves(&material->mappers[s])))
            exporter_note(exporter, follows ? LOSS_MOVING_UVS : LOSS_AVERAGED);
    }
    if (layer->pass_count > 0 || material->textures[1])
        exporter_note(exporter, LOSS_MERGED);
    else if (shader_blends(&material->shader) && !shader_blends_by_alpha(&material->shader))
        exporter_note(exporter, LOSS_BLEND);
    if (material_takes_house_color(material))
        layer->house_color = patch->figure->details->house_color;

    /* What no longer matters must not keep equal materials apart. */
    struct material *kept = memcpy(&layer->passes[layer->pass_count++], material, sizeof *kept);
    memset(kept->mappers, 0, sizeof kept->mappers);
    kept->pass = kept->sort_level = kept->fog = 0;
    kept->sorted = kept->is_shared = false;
}

uint32_t patch_sheets(struct exporter *exporter, const struct patch *patch,
                      struct sheet sheets[W3D_MAX_PASSES]) {
    uint32_t count = 0;
    for (int i = 0; i < W3D_MAX_PASSES; i++) {
        struct pass_in_use pass;
        if (!patch->triangles->surfaces[i])
            continue;
        read_pass(exporter, patch, patch->triangles->surfaces[i], &pass);
        const struct w3d_shader *shader = &pass.material.shader;
        if (shader->depth_compare == W3D_DEPTH_NEVER)
            continue;
        if (shader->depth_compare > W3D_DEPTH_LESS_EQUAL)
            exporter_note(exporter, LOSS_DEPTH_TEST);
        if (!shader_blends(shader) && !shader->alpha_test) /* it covers all below */
            count = 0;
        if (count == 0 || !can_join(patch, &sheets[count - 1], &pass))
            start_sheet(patch, &pass, &sheets[count++]);
        join(exporter, patch, &pass, &sheets[count - 1]);
    }
    if (count > 1)
        exporter_note(exporter, LOSS_LIFTED);
    return count;
}
