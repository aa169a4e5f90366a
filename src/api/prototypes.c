/* The public calls that show how files and models are put together. */
#include "api/arguments.h"
#include "assets/flatten.h"
#include "assets/model.h"

#include <w3dr/prototypes.h>

struct names {
    ARRAY(const char *) list;
    ARRAY(w3dr_sub_object_site) sites;
};

static bool add_entries(const struct host *host, const struct w3d_level *level, uint32_t lod,
                        struct names *names) {
    for (uint32_t i = 0; i < level->entry_count; i++)
        if (!array_push(host, &names->list, level->entries[i].name) ||
            !array_push(host, &names->sites, (w3dr_sub_object_site){level->entries[i].bone, lod}))
            return false;
    return true;
}

static bool describe_object(const struct host *host, const struct w3d_object *object,
                            struct names *names, w3dr_prototype *prototype) {
    *prototype = (w3dr_prototype){W3DR_PROTOTYPE_MODEL, object->name, class_of(object), false, ""};
    if (object->kind != W3D_COMPOSITE)
        return true;
    const struct w3d_composite *composite = object->composite;
    names->list.count = names->sites.count = 0;
    const struct w3d_level base = {0, composite->base ? 1 : 0,
                                   &(struct w3d_entry){composite->base}};
    bool listed = add_entries(host, &base, UINT32_MAX, names);
    for (uint32_t i = 0; listed && i < composite->level_count; i++)
        listed = add_entries(host, &composite->levels[i], i, names);
    listed = listed && add_entries(host, &composite->attachments, UINT32_MAX, names);
    prototype->is_aggregate = composite->base != NULL;
    prototype->hierarchy = composite->hierarchy ? composite->hierarchy : "";
    prototype->sub_objects = names->list.items;
    prototype->sub_object_count = names->list.count;
    prototype->sites = names->sites.items;
    return listed;
}

w3dr_result w3dr_assets_list_prototypes(w3dr_assets *assets, const char *file,
                                        w3dr_prototype_visitor visit, void *user) {
    const struct file_contents *contents;
    TRY(assets_check_name(assets, file));
    REQUIRE(&assets->host, visit, "a listing needs a visitor");
    TRY(library_load(assets, file, &contents));
    const struct w3d_file *parsed = &contents->parsed;
    for (uint32_t i = 0; i < parsed->hierarchy_count; i++)
        visit(user, &(w3dr_prototype){W3DR_PROTOTYPE_HIERARCHY, parsed->hierarchies[i].name,
                                      .hierarchy = ""});
    for (uint32_t i = 0; i < parsed->animation_count; i++)
        visit(user, &(w3dr_prototype){W3DR_PROTOTYPE_ANIMATION, parsed->animations[i].name,
                                      .hierarchy = ""});
    struct names names = {0};
    bool described = true;
    for (uint32_t i = 0; described && i < parsed->object_count; i++) {
        w3dr_prototype prototype;
        described = describe_object(&assets->host, &parsed->objects[i], &names, &prototype);
        if (described)
            visit(user, &prototype);
    }
    array_free(&assets->host, &names.list);
    array_free(&assets->host, &names.sites);
    return described ? W3DR_OK : W3DR_ERROR_MEMORY;
}

w3dr_result w3dr_model_get_bone(w3dr_assets *assets, w3dr_model model, uint32_t bone,
                                w3dr_bone_desc *info) {
    struct model *found;
    TRY(find_model(assets, model, &found));
    REQUIRE(&assets->host, info && bone < found->bone_count,
            "the model has no such bone, or there is nowhere to put the result");
    const struct pivot *pivot = &found->pivots[bone];
    *info = (w3dr_bone_desc){pivot->name, pivot->parent, pivot->rest};
    return W3DR_OK;
}

static w3dr_result find_part(w3dr_assets *assets, w3dr_model handle, uint32_t part,
                             const void *result, struct model **model) {
    TRY(find_model(assets, handle, model));
    REQUIRE(&assets->host, result && part < (*model)->part_count,
            "the model has no such part, or there is nowhere to put the result");
    return W3DR_OK;
}

static box bounds_at_bone(const struct model *model, const struct part *part) {
    if (part->mesh && part->mesh->source->influences)
        return part_bounds(part, model->rest_pose);
    box bounds = part->bounds;
    for (uint32_t i = part->pivot; i != part->bone && i > 0; i = model->pivots[i].parent)
        bounds = box_transform(&model->pivots[i].rest, bounds);
    return bounds;
}

w3dr_result w3dr_model_get_part(w3dr_assets *assets, w3dr_model model, uint32_t part,
                                w3dr_part_info *info) {
    struct model *found;
    TRY(find_part(assets, model, part, info, &found));
    const struct part *own = &found->parts[part];
    const struct w3d_mesh *source = own->mesh ? own->mesh->source : NULL;
    box bounds = bounds_at_bone(found, own);
    *info = (w3dr_part_info){.name = own->name,
                             .entry = own->group ? own->group : own->name,
                             .class_id = own->class_id,
                             .bone = own->bone,
                             .first_lod = own->first_lod,
                             .last_lod = own->last_lod,
                             .collisions = own->collisions,
                             .vertex_count = own->mesh ? source->vertex_count : 0,
                             .triangle_count = own->mesh ? source->triangle_count : 0,
                             .surface_count = own->mesh ? own->mesh->surface_count : 0,
                             .hidden = part_hidden_by_file(own),
                             .is_skin = own->mesh && source->influences,
                             .keeps_world_axes = own->keeps_world_axes,
                             .dazzle_type = own->class_id == W3DR_CLASS_DAZZLE
                                                ? part_definition(own)->object->dazzle_type
                                                : "",
                             .bounds = box_is_empty(bounds) ? box_around((vec3){0}, 0) : bounds};
    return W3DR_OK;
}

w3dr_result w3dr_model_get_surface(w3dr_assets *assets, w3dr_model model, uint32_t part,
                                   uint32_t surface, w3dr_part_surface *info) {
    struct model *found;
    TRY(find_part(assets, model, part, info, &found));
    const struct mesh *mesh = found->parts[part].mesh;
    REQUIRE(&assets->host, mesh && surface < mesh->surface_count,
            "the part has no surface of that number");
    const struct material *material = mesh->surfaces[surface].material;
    *info = (w3dr_part_surface){
        .material = mesh->surfaces[surface].vertex_material,
        .colors = {color_of_vec3(material->ambient), color_of_vec3(material->diffuse),
                   color_of_vec3(material->emissive), color_of_vec3(material->specular),
                   material->shininess, material->opacity},
        .unlit = material->unlit,
        .sorted = material->sorted};
    for (int s = 0; s < W3D_STAGES; s++) {
        const struct w3d_mapper *mapper = &material->mappers[s];
        info->textures[s] = material->textures[s] ? material->textures[s]->name : "";
        info->mappers[s] = (w3dr_mapper_info){mapper->type,
                                              {mapper->offset.x, mapper->offset.y},
                                              {mapper->rate.x, mapper->rate.y},
                                              mapper->clamp != 0};
    }
    return W3DR_OK;
}
