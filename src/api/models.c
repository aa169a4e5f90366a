/* The public calls for meshes, models, animations and afterglows. */
#include "api/arguments.h"
#include "draw/dazzles.h"
#include "resources/memory_model.h"
#include "scene/scene.h"

static w3dr_result check_vertices(const struct host *host, const w3dr_mesh_vertex *vertices,
                                  uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        REQUIRE(host,
                vec3_is_finite(vertices[i].position) && vec3_is_finite(vertices[i].normal) &&
                    isfinite(vertices[i].u) && isfinite(vertices[i].v),
                "a vertex must be finite");
    return W3DR_OK;
}

w3dr_result w3dr_mesh_create(w3dr_assets *assets, const w3dr_mesh_desc *desc, w3dr_model *mesh) {
    struct shared_material *material;
    TRY(CHECK_DESC(assets, desc));
    const struct host *host = &assets->host;
    TRY(check_triangles(host, desc->vertices, desc->vertex_count, desc->indices,
                        desc->index_count));
    REQUIRE(host,
            mesh && (desc->indices ? desc->index_count : desc->vertex_count) > 0 &&
                desc->collisions <= W3DR_COLLISION_ALL,
            "a mesh needs a triangle, bits of w3dr_collision, and a place for its handle");
    TRY(check_vertices(host, desc->vertices, desc->vertex_count));
    TRY(find_any_material(assets, desc->material, &material));
    resource_hold(material);
    if (!material) {
        struct material plain;
        material_of_desc(&(w3dr_material_desc){0}, NULL, &plain);
        material = material_create(&assets->resources, &plain);
    }
    const struct memory_model *made =
        material ? mesh_create(&assets->resources, desc, material) : NULL;
    resource_drop(material);
    return hand_over(made, &mesh->index, &mesh->generation);
}

static w3dr_result find_mesh(w3dr_assets *assets, w3dr_model handle, struct memory_model **mesh) {
    struct model *model;
    TRY(find_model(assets, handle, &model));
    REQUIRE(&assets->host, *mesh = model_as_mesh(model),
            "that is not a mesh from w3dr_mesh_create");
    return W3DR_OK;
}

w3dr_result w3dr_mesh_update(w3dr_assets *assets, w3dr_model mesh, uint32_t first_vertex,
                             uint32_t vertex_count, const w3dr_mesh_vertex *vertices) {
    struct memory_model *found;
    TRY(find_mesh(assets, mesh, &found));
    REQUIRE(&assets->host,
            vertices && (uint64_t)first_vertex + vertex_count <= found->data.vertex_count,
            "an update needs vertices, and a range within the mesh");
    TRY(check_vertices(&assets->host, vertices, vertex_count));
    mesh_edit(found, first_vertex, vertex_count, vertices);
    return W3DR_OK;
}

w3dr_result w3dr_model_create(w3dr_assets *assets, const w3dr_model_desc *desc, w3dr_model *model) {
    TRY(CHECK_DESC(assets, desc));
    const struct host *host = &assets->host;
    REQUIRE(host,
            model && (desc->bones || desc->bone_count == 0) &&
                (desc->parts || desc->part_count == 0),
            "a model needs its bones, its parts, and a place for its handle");
    TRY(CHECK_LIMIT(host, NOWHERE, "bones", (uint64_t)desc->bone_count + 1, model_parts));
    TRY(CHECK_LIMIT(host, NOWHERE, "parts", desc->part_count, model_parts));
    for (uint32_t i = 0; i < desc->bone_count; i++)
        REQUIRE(host, desc->bones[i].parent <= i && transform_is_finite(&desc->bones[i].rest),
                "a bone needs an earlier one for its parent, and a finite transform");
    uint64_t vertices = 0;
    uint64_t triangles = 0;
    for (uint32_t i = 0; i < desc->part_count; i++) {
        struct memory_model *mesh;
        TRY(find_mesh(assets, desc->parts[i].mesh, &mesh));
        REQUIRE(host, desc->parts[i].bone <= desc->bone_count,
                "a part names a bone that is not there");
        vertices += mesh->data.vertex_count;
        triangles += mesh->data.triangle_count;
    }
    TRY(CHECK_LIMIT(host, NOWHERE, "vertices or triangles", MAX(vertices, triangles), elements));
    return hand_over(model_create(&assets->resources, desc), &model->index, &model->generation);
}

w3dr_result w3dr_model_find(w3dr_assets *assets, const char *name, w3dr_model *model) {
    struct model *found;
    TRY(assets_check_name(assets, name));
    REQUIRE(&assets->host, model, "there is nowhere to put the handle");
    TRY(model_require(assets, NULL, name, &found));
    return handle_open(found, &model->index, &model->generation);
}

w3dr_result w3dr_model_release(w3dr_assets *assets, w3dr_model model) {
    return assets ? handle_close(&assets->resources, RESOURCE_MODEL, model.index, model.generation)
                  : W3DR_ERROR_ARGUMENT;
}

w3dr_result w3dr_model_get_info(w3dr_assets *assets, w3dr_model model, w3dr_model_info *info) {
    struct model *found;
    TRY(find_model(assets, model, &found));
    REQUIRE(&assets->host, info, "there is nowhere to put the result");
    *info = (w3dr_model_info){
        found->name,       found->hierarchy,
        found->bone_count, found->part_count,
        found->lod_count,  box_is_empty(found->bounds) ? box_around((vec3){0}, 0) : found->bounds,
        found->class_id,   model_lod_for_size(found, 1)};
    return W3DR_OK;
}

static w3dr_result find_by_name(w3dr_assets *assets, w3dr_model model, const char *name,
                                uint32_t (*named)(const struct model *, const char *),
                                uint32_t *number) {
    struct model *found;
    TRY(find_model(assets, model, &found));
    REQUIRE(&assets->host, name && number, "finding needs a name, and a place for the result");
    uint32_t result = named(found, name);
    if (result == UINT32_MAX)
        return W3DR_ERROR_NOT_FOUND;
    *number = result;
    return W3DR_OK;
}

w3dr_result w3dr_model_find_bone(w3dr_assets *assets, w3dr_model model, const char *name,
                                 uint32_t *bone) {
    return find_by_name(assets, model, name, model_bone_named, bone);
}

w3dr_result w3dr_model_find_part(w3dr_assets *assets, w3dr_model model, const char *name,
                                 uint32_t *part) {
    return find_by_name(assets, model, name, model_part_named, part);
}

static w3dr_result pose_instance(w3dr_assets *assets, const w3dr_instance_desc *instance,
                                 struct submission *submission, struct pose *pose) {
    struct model *model;
    TRY(read_instance(assets, instance, &model, submission));
    if (!pose_buffer_reserve(&assets->host, &assets->poses, model))
        return W3DR_ERROR_MEMORY;
    *pose = pose_of(&assets->poses, model, &submission->posture, all_pivots(model));
    return W3DR_OK;
}

w3dr_result w3dr_model_pose(w3dr_assets *assets, const w3dr_instance_desc *instance,
                            w3dr_transform *bones, bool *visible) {
    struct submission submission;
    struct pose pose;
    TRY(pose_instance(assets, instance, &submission, &pose));
    for (uint32_t i = 0; i < submission.model->bone_count; i++) {
        if (bones)
            bones[i] = transform_multiply(&submission.world, &pose.pivots[i]);
        if (visible)
            visible[i] = !pose.hidden || !pose.hidden[i];
    }
    return W3DR_OK;
}

static w3dr_result read_hidden_parts(w3dr_assets *assets, const struct model *model,
                                     const w3dr_instance_style *style) {
    REQUIRE(&assets->host, style->parts || style->part_count == 0, "a style's parts are missing");
    if (!array_resize(&assets->host, &assets->hidden_parts, part_set_words(model)))
        return W3DR_ERROR_MEMORY;
    for (uint32_t i = 0; i < assets->hidden_parts.count; i++)
        assets->hidden_parts.items[i] = model->hidden_parts[i];
    for (uint32_t i = 0; i < style->part_count; i++) {
        struct part_change change;
        TRY(read_part_state(assets, model, &style->parts[i], &change));
        if (change.fields & W3DR_PART_HIDDEN)
            part_set_put(assets->hidden_parts.items, change.part, change.hidden);
    }
    return W3DR_OK;
}

w3dr_result w3dr_model_cast_ray(w3dr_assets *assets, const w3dr_instance_desc *instance,
                                const w3dr_ray *ray, w3dr_hit *hit) {
    struct submission submission;
    struct pose pose;
    struct cast cast;
    TRY(pose_instance(assets, instance, &submission, &pose));
    TRY(cast_begin(&assets->host, ray, hit, &cast));
    TRY(read_hidden_parts(assets, submission.model, &instance->style));
    struct placed_parts *placed = &assets->placed;
    placed->parts.count = placed->skin_corners.count = 0;
    if (!place_parts(&assets->host, placed, submission.model, &submission.world, pose,
                     assets->hidden_parts.items, ray->collisions))
        return W3DR_ERROR_MEMORY;
    cast_at_parts(&cast, placed, (struct range){0, placed->parts.count});
    return cast_end(&cast, hit);
}

w3dr_result w3dr_object_create_from_model(w3dr_scene *scene, w3dr_model model,
                                          w3dr_object *object) {
    struct model *found;
    TRY(find_model(scene ? scene->assets : NULL, model, &found));
    return object_create(scene, found, object);
}

w3dr_result w3dr_object_get_model(w3dr_scene *scene, w3dr_object object, w3dr_model *model) {
    TRY(object_check(scene, object));
    REQUIRE(scene->host, model, "there is nowhere to put the handle");
    return handle_open(scene->objects.placements.items[object.index].model, &model->index,
                       &model->generation);
}

w3dr_result w3dr_object_set_part(w3dr_scene *scene, w3dr_object object,
                                 const w3dr_part_state *state) {
    struct part_change change;
    TRY(object_check(scene, object));
    TRY(read_part_state(scene->assets, scene->objects.placements.items[object.index].model, state,
                        &change));
    return object_change_part(scene, object.index, &change);
}

w3dr_result w3dr_animation_find(w3dr_assets *assets, const char *name, w3dr_animation *animation) {
    const struct animation *found;
    TRY(assets_check_name(assets, name));
    REQUIRE(&assets->host, animation, "there is nowhere to put the handle");
    TRY(animation_require(assets, name, &found));
    return handle_open(found, &animation->index, &animation->generation);
}

w3dr_result w3dr_animation_release(w3dr_assets *assets, w3dr_animation animation) {
    return assets ? handle_close(&assets->resources, RESOURCE_ANIMATION, animation.index,
                                 animation.generation)
                  : W3DR_ERROR_ARGUMENT;
}

w3dr_result w3dr_afterglow_create(w3dr_assets *assets, w3dr_afterglow *afterglow) {
    if (!assets)
        return W3DR_ERROR_ARGUMENT;
    REQUIRE(&assets->host, afterglow, "there is nowhere to put the handle");
    return afterglow_take(&assets->resources, afterglow);
}

w3dr_result w3dr_afterglow_release(w3dr_assets *assets, w3dr_afterglow afterglow) {
    if (!assets)
        return W3DR_ERROR_ARGUMENT;
    if (!handles_valid(&assets->resources.afterglows, afterglow.index, afterglow.generation))
        return stale_handle(&assets->host, "afterglow");
    handles_release(&assets->resources.afterglows, afterglow.index);
    return W3DR_OK;
}
