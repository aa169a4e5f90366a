/* From a scene's objects to a tree of nodes. */
#include "export/exporter.h"

#include "base/diagnostic.h"

static w3dr_result add_node(struct exporter *exporter, const char *name, int32_t parent,
                            struct similarity place) {
    quat q = place.rotation;
    w3dr_export_node node = {.name = ARENA_STRING(exporter->kept, name),
                             .parent = parent,
                             .mesh = -1,
                             .skin = -1,
                             .translation = place.translation,
                             .rotation = {q.x, q.y, q.z, q.w},
                             .scale = place.scale};
    TRY(exporter_count_bytes(exporter, sizeof node));
    return node.name && array_push(exporter->host, &exporter->nodes, node) ? W3DR_OK
                                                                           : W3DR_ERROR_MEMORY;
}

static bool is_sheared(const transform *place) {
    transform plain = transform_without_shear(place);
    for (int axis = 0; axis < 3; axis++)
        if (vec3_distance(transform_column(place, axis), transform_column(&plain, axis)) >
            0.02F * transform_scale(place))
            return true;
    return false;
}

static w3dr_result add_pivots(struct exporter *exporter, const struct figure *figure) {
    const struct model *model = figure->model;
    struct pose pose = object_pose(exporter->scene, figure->object);
    for (uint32_t i = 0; i < model->pivot_count; i++) {
        uint32_t parent = i ? figure->first_node + model->pivots[i].parent : figure->first_node - 1;
        exporter->subject = model->pivots[i].name;
        if (is_sheared(&pose.pivots[i]))
            exporter_note(exporter, LOSS_SHEAR);
        TRY(add_node(exporter, model->pivots[i].name, (int32_t)parent,
                     pivot_place(model, pose, i)));
    }
    return W3DR_OK;
}

/* The bind pose is the rest pose. */
static w3dr_result add_skin(struct exporter *exporter, struct figure *figure) {
    const struct model *model = figure->model;
    transform *inverses;
    TRY(KEEP(exporter, inverses, model->pivot_count));
    for (uint32_t i = 0; i < model->pivot_count; i++) {
        transform bind = transform_without_shear(&model->rest_pose[i]);
        inverses[i] = transform_invert(&bind);
    }
    figure->skin = (int32_t)exporter->skins.count;
    return array_push(exporter->host, &exporter->skins,
                      (w3dr_export_skin){figure->first_node, model->pivot_count, inverses})
               ? W3DR_OK
               : W3DR_ERROR_MEMORY;
}

static w3dr_result add_part(struct exporter *exporter, struct figure *figure, uint32_t index) {
    w3dr_scene *scene = exporter->scene;
    const struct part *part = &figure->model->parts[index];
    if (!part_in_lod(part, object_lod(scene, figure->object)) ||
        object_part_hidden(scene, figure->object, index) || part->class_id == W3DR_CLASS_BOX ||
        part->class_id == W3DR_CLASS_NULL)
        return W3DR_OK;
    exporter->subject = part->name;
    bool is_skin = part->mesh && part->mesh->source->influences;
    bool is_hidden = pose_hides(object_pose(scene, figure->object), part);
    bool changes = motion_ever(figure, part->bone, is_hidden);
    if (is_hidden && !changes)
        return W3DR_OK;
    int32_t mesh = -1;
    if (part->mesh)
        TRY(geometry_export(exporter, figure, index, &mesh));
    else
        exporter_note(exporter, LOSS_EFFECT);
    if (part->mesh && mesh < 0)
        return W3DR_OK;

    if (is_skin && figure->skin < 0)
        TRY(add_skin(exporter, figure));
    if (is_skin && changes)
        exporter_note(exporter, LOSS_HIDDEN_SKIN);
    if (!is_skin)
        figure->part_nodes[index] = (int32_t)exporter->nodes.count;
    struct similarity place = {.rotation = QUAT_IDENTITY, .scale = is_skin || !is_hidden ? 1 : 0};
    TRY(add_node(exporter, part->name, is_skin ? -1 : (int32_t)(figure->first_node + part->pivot),
                 place));
    w3dr_export_node *node = &exporter->nodes.items[exporter->nodes.count - 1];
    node->mesh = mesh;
    node->skin = is_skin ? figure->skin : -1;
    return W3DR_OK;
}

static w3dr_result add_figure(struct exporter *exporter, struct figure *figure) {
    const struct model *model = figure->model;
    transform world = object_world(&exporter->scene->objects, figure->object);
    object_posture(exporter->scene, figure->object, &figure->posture);
    TRY(exporter_allocate(exporter, &exporter->scratch, model->part_count, sizeof(int32_t),
                          &figure->part_nodes));
    TRY(motion_choose(exporter, figure, exporter->nodes.count == 0));
    TRY(add_node(exporter, model->name, -1, similarity_of(&world)));
    TRY(add_pivots(exporter, figure));
    for (uint32_t i = 0; i < model->part_count; i++) {
        figure->part_nodes[i] = -1;
        TRY(add_part(exporter, figure, i));
    }
    return motion_export(exporter, figure);
}

/* A parent may come later than its child, so this waits until all have their nodes. */
static void hang_from_parent(struct exporter *exporter, uint32_t object,
                             const uint32_t *first_nodes) {
    w3dr_scene *scene = exporter->scene;
    const struct object *details = &scene->objects.details.items[object];
    uint32_t parent = details->parent.index;
    if (!(scene->objects.placements.items[object].flags & OBJECT_ATTACHED) || !first_nodes[parent])
        return;
    const struct model *model = scene->objects.placements.items[parent].model;
    uint32_t bone = details->parent_bone < model->bone_count ? details->parent_bone : 0;
    transform hook =
        object_to_world(&scene->objects, parent, &object_pose(scene, parent).pivots[bone]);
    hook = transform_without_shear(&hook);
    hook = transform_invert(&hook);
    transform world = object_world(&scene->objects, object);
    transform local = transform_multiply(&hook, &world);
    struct similarity place = similarity_of(&local);
    w3dr_export_node *node = &exporter->nodes.items[first_nodes[object] - 1];
    node->parent = (int32_t)(first_nodes[parent] + bone);
    node->translation = place.translation;
    node->scale = place.scale;
    memcpy(node->rotation, &place.rotation, sizeof node->rotation);
}

static w3dr_result add_objects(struct exporter *exporter) {
    const struct objects *objects = &exporter->scene->objects;
    uint32_t *first_nodes = ARENA_NEW(&exporter->scratch, uint32_t, objects->placements.count);
    if (!first_nodes)
        return W3DR_ERROR_MEMORY;
    for (uint32_t i = 0; i < objects->placements.count; i++) {
        if (!placement_shows(&objects->placements.items[i]))
            continue;
        struct figure figure = {.object = i,
                                .model = objects->placements.items[i].model,
                                .details = &objects->details.items[i],
                                .first_node = first_nodes[i] = exporter->nodes.count + 1,
                                .skin = -1};
        w3dr_result result = add_figure(exporter, &figure);
        array_free(exporter->host, &figure.animations);
        TRY(result);
    }
    for (uint32_t i = 0; i < objects->placements.count; i++)
        if (first_nodes[i])
            hang_from_parent(exporter, i, first_nodes);
    return W3DR_OK;
}

#define KEPT_COPY(exporter, array)                                                                 \
    arena_copy((exporter)->kept, (array).items, (array).count, sizeof *(array).items)

static w3dr_result publish(struct exporter *exporter, w3dr_export *lists) {
    w3dr_export_animation *animations;
    TRY(KEEP(exporter, animations, exporter->reels.count));
    *lists = (w3dr_export){.nodes = KEPT_COPY(exporter, exporter->nodes),
                           .meshes = KEPT_COPY(exporter, exporter->meshes),
                           .materials = KEPT_COPY(exporter, exporter->materials),
                           .images = KEPT_COPY(exporter, exporter->images),
                           .skins = KEPT_COPY(exporter, exporter->skins),
                           .animations = animations,
                           .node_count = exporter->nodes.count,
                           .mesh_count = exporter->meshes.count,
                           .material_count = exporter->materials.count,
                           .image_count = exporter->images.count,
                           .skin_count = exporter->skins.count};
    bool is_whole =
        lists->nodes && lists->meshes && lists->materials && lists->images && lists->skins;
    for (uint32_t i = 0; i < exporter->reels.count; i++) {
        const struct reel *reel = &exporter->reels.items[i];
        exporter->subject = reel->source->name;
        if (reel->channels.count == 0) {
            exporter_note(exporter, LOSS_STILL);
            continue;
        }
        w3dr_export_animation *made = &animations[lists->animation_count++];
        *made = (w3dr_export_animation){ARENA_STRING(exporter->kept, reel->source->name),
                                        KEPT_COPY(exporter, reel->channels), reel->channels.count};
        is_whole &= made->name && made->channels;
    }
    return is_whole ? W3DR_OK : W3DR_ERROR_MEMORY;
}

static void exporter_free(struct exporter *exporter) {
    const struct host *host = exporter->host;
    for (uint32_t i = 0; i < exporter->reels.count; i++)
        array_free(host, &exporter->reels.items[i].channels);
    array_free(host, &exporter->reels);
    array_free(host, &exporter->nodes);
    array_free(host, &exporter->meshes);
    array_free(host, &exporter->materials);
    array_free(host, &exporter->images);
    array_free(host, &exporter->skins);
    table_free(host, &exporter->made);
    key_index_free(host, &exporter->images_by_texels);
    holdings_drop(host, &exporter->animations);
    pose_buffer_free(host, &exporter->poses);
    arena_free(&exporter->scratch);
}

static w3dr_result check_desc(const struct host *host, const w3dr_export_desc *desc) {
    TRY(CHECK_RESERVED(host, desc));
    for (uint32_t i = 0; i < desc->animation_count; i++)
        if (!desc->animations || !desc->animations[i])
            return bad_argument(host, "an animation to export needs a name");
    return W3DR_OK;
}

w3dr_result w3dr_export_create(w3dr_scene *scene, const w3dr_export_desc *desc,
                               w3dr_export **result) {
    static const w3dr_export_desc plain = {0};
    if (result)
        *result = NULL;
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    if (!result)
        return bad_argument(scene->host, "an export needs a place for its result");
    desc = desc ? desc : &plain;
    TRY(check_desc(scene->host, desc));
    TRY(objects_update(scene));
    struct exported *exported = ALLOCATE(scene->host, struct exported, 1);
    if (!exported)
        return W3DR_ERROR_MEMORY;
    exported->host = *scene->host;
    exported->arena.host = &exported->host;
    struct exporter exporter = {.scene = scene,
                                .host = scene->host,
                                .desc = desc,
                                .kept = &exported->arena,
                                .scratch = {scene->host}};
    w3dr_result outcome = add_objects(&exporter);
    if (outcome == W3DR_OK)
        outcome = publish(&exporter, &exported->lists);
    if (outcome == W3DR_OK) {
        exporter_report_losses(&exporter);
        *result = &exported->lists;
    } else {
        w3dr_export_destroy(&exported->lists);
    }
    exporter_free(&exporter);
    return outcome;
}

void w3dr_export_destroy(w3dr_export *exported) {
    struct exported *whole = (struct exported *)exported;
    if (!whole)
        return;
    struct host host = whole->host;
    arena_free(&whole->arena);
    memory_free(&host, whole);
}
