/* The public calls for textures and materials. */
#include "api/arguments.h"
#include "api/views.h"
#include "assets/model.h"
#include "assets/texture.h"

w3dr_result w3dr_assets_reduce_textures(w3dr_assets *assets, uint32_t levels,
                                        uint32_t smallest_side) {
    if (!assets)
        return W3DR_ERROR_ARGUMENT;
    struct resources *resources = &assets->resources;
    if (levels == resources->dropped_levels && smallest_side == resources->smallest_side)
        return W3DR_OK;
    resources->dropped_levels = levels;
    resources->smallest_side = smallest_side;
    uint32_t slot = 0;
    for (struct resource *texture; (texture = next_cached(resources, RESOURCE_TEXTURE, &slot));)
        texture->serial = next_serial(resources);
    return W3DR_OK;
}

w3dr_result w3dr_texture_create(w3dr_assets *assets, const w3dr_texture_desc *desc,
                                w3dr_texture *texture) {
    TRY(CHECK_DESC(assets, desc));
    const struct host *host = &assets->host;
    TRY(CHECK_RESERVED(host, &desc->sampling));
    REQUIRE(host, texture && desc->width > 0 && desc->height > 0,
            "a texture needs a size, and a place for its handle");
    REQUIRE(host, !(desc->is_target && desc->rgba), "a target takes no texels");
    TRY(CHECK_LIMIT(host, NOWHERE, "pixels a side", MAX(desc->width, desc->height), texture_side));
    return hand_over(texture_create(&assets->resources, desc), &texture->index,
                     &texture->generation);
}

w3dr_result w3dr_texture_find(w3dr_assets *assets, const char *name, w3dr_texture *texture) {
    TRY(assets_check_name(assets, name));
    REQUIRE(&assets->host, texture, "there is nowhere to put the handle");
    const struct texture *found = texture_require(assets, NULL, name, "");
    return found ? handle_open(found, &texture->index, &texture->generation) : W3DR_ERROR_MEMORY;
}

w3dr_result w3dr_texture_decode(w3dr_assets *assets, const char *name, const void *bytes,
                                size_t size, w3dr_texture *texture) {
    TRY(assets_check_name(assets, name));
    REQUIRE(&assets->host, bytes && texture, "decoding needs bytes, and a place for the handle");
    struct image image;
    TRY(image_parse(&assets->host, name, bytes, size, &image));
    return hand_over(texture_of_image(&assets->resources, &image), &texture->index,
                     &texture->generation);
}

w3dr_result w3dr_texture_release(w3dr_assets *assets, w3dr_texture texture) {
    return assets ? handle_close(&assets->resources, RESOURCE_TEXTURE, texture.index,
                                 texture.generation)
                  : W3DR_ERROR_ARGUMENT;
}

w3dr_result w3dr_texture_get_info(w3dr_assets *assets, w3dr_texture texture,
                                  w3dr_texture_info *info) {
    struct texture *found;
    TRY(find_texture(assets, texture, &found));
    REQUIRE(&assets->host, info, "there is nowhere to put the result");
    *info = (w3dr_texture_info){
        found->name,      found->image.width, found->image.height, found->image.has_alpha,
        found->is_target, found->missing,     found->sampling};
    return W3DR_OK;
}

w3dr_result w3dr_texture_set_sampling(w3dr_assets *assets, w3dr_texture texture,
                                      const w3dr_sampling *sampling) {
    struct texture *found;
    TRY(CHECK_DESC(assets, sampling));
    TRY(find_texture(assets, texture, &found));
    bool was_reduced = texture_is_reduced(found);
    found->sampling = *sampling;
    if (was_reduced != texture_is_reduced(found))
        found->resource.serial = next_serial(&assets->resources);
    return W3DR_OK;
}

static bool lies_within(int32_t start, int32_t length, uint32_t side) {
    return start >= 0 && length >= 0 && (int64_t)start + length <= side;
}

w3dr_result w3dr_texture_update(w3dr_assets *assets, w3dr_texture texture,
                                const w3dr_rectangle *rectangle, const uint8_t *rgba) {
    struct texture *found;
    TRY(find_texture(assets, texture, &found));
    const struct image *image = &found->image;
    w3dr_rectangle area =
        rectangle ? *rectangle
                  : (w3dr_rectangle){0, 0, (int32_t)image->width, (int32_t)image->height};
    REQUIRE(&assets->host, !found->is_target, "a target is drawn to, and cannot be updated");
    REQUIRE(&assets->host,
            rgba && lies_within(area.x, area.width, image->width) &&
                lies_within(area.y, area.height, image->height),
            "an update needs texels, and a rectangle within the texture");
    return area.width > 0 && area.height > 0 ? texture_edit(found, area, rgba) : W3DR_OK;
}

w3dr_result w3dr_texture_read(w3dr_assets *assets, w3dr_texture texture, w3dr_renderer *renderer,
                              uint8_t *rgba, size_t size) {
    struct texture *found;
    TRY(find_texture(assets, texture, &found));
    REQUIRE(&assets->host, rgba && size >= (size_t)found->image.width * found->image.height * 4,
            "reading a texture takes four bytes a texel");
    if (!found->is_target)
        return texture_read(found, rgba);
    REQUIRE(&assets->host, renderer && renderer->assets == assets,
            "reading a target needs the renderer that drew it");
    return target_read(&renderer->core, found, rgba);
}

static w3dr_result read_material(w3dr_assets *assets, const w3dr_material_desc *desc,
                                 struct material *material) {
    struct texture *texture;
    TRY(CHECK_DESC(assets, desc));
    TRY(find_any_texture(assets, desc->texture, &texture));
    TRY(check_shading(&assets->host, &desc->shading));
    if (desc->colors)
        TRY(check_colors(&assets->host, desc->colors));
    REQUIRE(&assets->host,
            desc->sort_level <= MAX_SORT_LEVEL && isfinite(desc->uv_per_second[0]) &&
                isfinite(desc->uv_per_second[1]),
            "a material needs a sort level up to 32, and a finite speed");
    material_of_desc(desc, texture, material);
    return W3DR_OK;
}

static w3dr_result share(w3dr_assets *assets, const struct material *made,
                         w3dr_material *material) {
    REQUIRE(&assets->host, material, "there is nowhere to put the handle");
    return hand_over(material_create(&assets->resources, made), &material->index,
                     &material->generation);
}

w3dr_result w3dr_material_create(w3dr_assets *assets, const w3dr_material_desc *desc,
                                 w3dr_material *material) {
    struct material made;
    TRY(read_material(assets, desc, &made));
    return share(assets, &made, material);
}

w3dr_result w3dr_material_find(w3dr_assets *assets, const char *mesh, uint32_t surface,
                               w3dr_material *material) {
    struct model *model;
    TRY(assets_check_name(assets, mesh));
    TRY(model_require(assets, NULL, mesh, &model));
    const struct mesh *found = model->class_id == W3DR_CLASS_MESH ? model->parts->mesh : NULL;
    REQUIRE(&assets->host, found && surface < found->surface_count,
            "that is not a mesh, or it has no surface of that number");
    return share(assets, found->surfaces[surface].material, material);
}

w3dr_result w3dr_material_set(w3dr_assets *assets, w3dr_material material,
                              const w3dr_material_desc *desc) {
    struct shared_material *shared;
    struct material made;
    TRY(find_material(assets, material, &shared));
    TRY(read_material(assets, desc, &made));
    return material_replace(shared, &made);
}

w3dr_result w3dr_material_set_colors(w3dr_assets *assets, w3dr_material material,
                                     const w3dr_material_colors *colors) {
    struct shared_material *shared;
    TRY(find_material(assets, material, &shared));
    TRY(check_colors(&assets->host, colors));
    material_set_colors(&shared->material, colors);
    return W3DR_OK;
}

w3dr_result w3dr_material_release(w3dr_assets *assets, w3dr_material material) {
    return assets ? handle_close(&assets->resources, RESOURCE_MATERIAL, material.index,
                                 material.generation)
                  : W3DR_ERROR_ARGUMENT;
}
