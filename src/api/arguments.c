#include "api/arguments.h"

w3dr_result find_texture(w3dr_assets *assets, w3dr_texture handle, struct texture **texture) {
    if (!assets)
        return W3DR_ERROR_ARGUMENT;
    *texture = RESOURCE_OF(&assets->resources, RESOURCE_TEXTURE, handle);
    return *texture ? W3DR_OK : W3DR_ERROR_STALE_HANDLE;
}

w3dr_result find_material(w3dr_assets *assets, w3dr_material handle,
                          struct shared_material **material) {
    if (!assets)
        return W3DR_ERROR_ARGUMENT;
    *material = RESOURCE_OF(&assets->resources, RESOURCE_MATERIAL, handle);
    return *material ? W3DR_OK : W3DR_ERROR_STALE_HANDLE;
}

w3dr_result find_model(w3dr_assets *assets, w3dr_model handle, struct model **model) {
    if (!assets)
        return W3DR_ERROR_ARGUMENT;
    *model = RESOURCE_OF(&assets->resources, RESOURCE_MODEL, handle);
    return *model ? W3DR_OK : W3DR_ERROR_STALE_HANDLE;
}

w3dr_result find_any_texture(w3dr_assets *assets, w3dr_texture handle, struct texture **texture) {
    *texture = NULL;
    return HANDLE_IS_ZERO(handle) ? W3DR_OK : find_texture(assets, handle, texture);
}

w3dr_result find_any_material(w3dr_assets *assets, w3dr_material handle,
                              struct shared_material **material) {
    *material = NULL;
    return HANDLE_IS_ZERO(handle) ? W3DR_OK : find_material(assets, handle, material);
}

w3dr_result hand_over(const void *made, uint32_t *index, uint32_t *generation) {
    w3dr_result result = made ? handle_open(made, index, generation) : W3DR_ERROR_MEMORY;
    resource_drop(made);
    return result;
}

w3dr_result check_blend(const struct host *host, w3dr_blend blend) {
    REQUIRE(host,
            blend >> 8 <= W3DR_SOURCE_TARGET_COLOR &&
                (blend & 255) <= W3DR_TARGET_ONE_MINUS_SOURCE_ALPHA,
            "a blend is made by W3DR_BLEND, of a w3dr_source_factor and a w3dr_target_factor");
    return W3DR_OK;
}

w3dr_result check_shading(const struct host *host, const w3dr_shading *shading) {
    TRY(check_blend(host, shading->blend));
    REQUIRE(host,
            (unsigned)shading->depth_test <= W3DR_PASS_ALWAYS &&
                (unsigned)shading->depth_write <= W3DR_ON && (unsigned)shading->sorted <= W3DR_ON,
            "a shading's depth test, or one of its switches, is out of range");
    return CHECK_RESERVED(host, shading);
}

w3dr_result check_colors(const struct host *host, const w3dr_material_colors *colors) {
    REQUIRE(host,
            colors && color_is_finite(colors->ambient) && color_is_finite(colors->diffuse) &&
                color_is_finite(colors->emissive) && color_is_finite(colors->specular) &&
                isfinite(colors->shininess) && isfinite(colors->opacity),
            "a material's colours must be given, and be finite");
    return W3DR_OK;
}

w3dr_result check_triangles(const struct host *host, const void *vertices, uint32_t vertex_count,
                            const uint32_t *indices, uint32_t index_count) {
    uint32_t corners = indices ? index_count : vertex_count;
    REQUIRE(host,
            (vertices || vertex_count == 0) && corners % 3 == 0 && (indices || index_count == 0),
            "triangles need their vertices, and three corners each");
    TRY(CHECK_LIMIT(host, NOWHERE, "vertices", vertex_count, elements));
    TRY(CHECK_LIMIT(host, NOWHERE, "triangles", corners / 3, elements));
    for (uint32_t i = 0; indices && i < index_count; i++)
        REQUIRE(host, indices[i] < vertex_count, "an index names a vertex that is not there");
    return W3DR_OK;
}

w3dr_result read_part_state(w3dr_assets *assets, const struct model *model,
                            const w3dr_part_state *state, struct part_change *change) {
    const struct host *host = &assets->host;
    TRY(CHECK_DESC(assets, state));
    REQUIRE(host, state->part < model->part_count && state->fields <= ALL_PART_FIELDS,
            "there is no such part, or no such w3dr_part_field");
    const struct mesh *mesh = model->parts[state->part].mesh;
    REQUIRE(host, state->surface <= (mesh ? mesh->surface_count : 0),
            "the part has no surface of that number");
    *change = (struct part_change){state->part, state->surface, state->fields, state->hidden};
    if (state->fields & W3DR_PART_UV_OFFSET) {
        change->uv_offset = (vec2){state->uv_offset[0], state->uv_offset[1]};
        REQUIRE(host, isfinite(change->uv_offset.x) && isfinite(change->uv_offset.y),
                "a UV offset must be finite");
    }
    if (state->fields & W3DR_PART_COLORS) {
        TRY(check_colors(host, &state->colors));
        change->colors = state->colors;
    }
    for (int s = 0; s < W3D_STAGES; s++)
        if (state->fields & (uint32_t)W3DR_PART_TEXTURE << s)
            TRY(find_any_texture(assets, state->textures[s], &change->textures[s]));
    return W3DR_OK;
}

static w3dr_result read_posture(w3dr_assets *assets, const struct model *model,
                                const w3dr_instance_desc *desc, struct posture *posture) {
    const struct host *host = &assets->host;
    REQUIRE(host, is_share(desc->weight) && isfinite(desc->frames[0]) && isfinite(desc->frames[1]),
            "an instance needs finite frames, and a weight from 0 to 1");
    REQUIRE(host, desc->controls || desc->control_count == 0, "an instance's controls are missing");
    *posture = (struct posture){
        .weight = desc->weight, .control_count = desc->control_count, .controls = desc->controls};
    for (uint32_t i = 0; i < desc->control_count; i++) {
        const w3dr_bone_control *control = &desc->controls[i];
        REQUIRE(host,
                control->bone < model->bone_count && (i == 0 || control[-1].bone < control->bone) &&
                    transform_is_finite(&control->offset),
                "controls need bones of the model, in rising order, and finite offsets");
    }
    for (int i = 0; i < 2; i++) {
        if (HANDLE_IS_ZERO(desc->animations[i]))
            continue;
        posture->animations[i] =
            RESOURCE_OF(&assets->resources, RESOURCE_ANIMATION, desc->animations[i]);
        if (!posture->animations[i])
            return W3DR_ERROR_STALE_HANDLE;
    }
    for (int i = 0; i < 2; i++)
        posture_set_frame(posture, i, desc->frames[i], desc->whole_frames);
    return W3DR_OK;
}

w3dr_result read_instance(w3dr_assets *assets, const w3dr_instance_desc *desc, struct model **model,
                          struct submission *submission) {
    TRY(CHECK_DESC(assets, desc));
    TRY(find_model(assets, desc->model, model));
    REQUIRE(&assets->host,
            transform_is_finite(&desc->transform) && color_is_finite(desc->house_color) &&
                (!desc->color || color_is_finite(*desc->color)),
            "an instance's transform and colours must be finite");
    /* With every field named, compilers do not clear it first, which costs more than the rest. */
    *submission = (struct submission){
        .model = *model,
        .world = desc->transform,
        .scale = transform_scale(&desc->transform),
        .bounds = {{0, 0, 0}, 0},
        .posture = {{NULL, NULL}, {{0, 0, 0}, {0, 0, 0}}, 0, 0, NULL},
        .hidden = NULL,
        .color = desc->color ? nearest_bytes(vec3_of_color(*desc->color), 1) : UINT32_MAX,
        .house_color = house_color_of(desc->house_color),
        .lod = 0,
        .flags = 0,
        .changes = NULL,
        .change_count = 0,
        .style = NULL};
    return read_posture(assets, *model, desc, &submission->posture);
}
