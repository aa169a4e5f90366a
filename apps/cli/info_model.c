/* Facts about models and scene files. */
#include "cli/info.h"
#include "common/stage.h"

static const char *class_name(w3dr_class class_id) {
    static const char *const names[] = {"null",   "mesh",    "hlod",   "collection", "box",
                                        "dazzle", "emitter", "sphere", "ring"};
    return names[class_id];
}

/* `textures` maps each name to whether it is missing. */
static w3dr_result describe_part(w3dr_scene *scene, w3dr_object object, uint32_t index, json_t *row,
                                 json_t *textures) {
    w3dr_sub_object_info part = {0};
    w3dr_bone_info bone = {0};
    TRY(w3dr_object_get_sub_object(scene, object, index, &part));
    TRY(w3dr_object_get_bone(scene, object, part.bone, &bone));
    add_name(row, "name", part.name);
    add_name(row, "class", class_name(part.class_id));
    add_name(row, "bone", bone.name);
    add_count(row, "triangles", part.triangle_count);
    json_object_set_new(row, "hidden", json_boolean(part.hidden));
    json_object_set_new(row, "lods", json_pack("[ii]", (int)part.first_lod, (int)part.last_lod));
    add_name(row, "dazzle_type", part.dazzle_type);
    json_t *own = add_list(row, "textures");
    json_t *listed = json_object();
    w3dr_result result = W3DR_OK;
    for (uint32_t i = 0; i < part.surface_count && result == W3DR_OK; i++) {
        w3dr_surface_info surface = {0};
        result = w3dr_object_get_surface(scene, object, index, i, &surface);
        for (int stage = 0; stage < 2 && result == W3DR_OK; stage++) {
            json_t *name = json_of_name(surface.textures[stage]);
            const char *text = json_string_value(name);
            if (text && *text && !json_object_get(listed, text)) {
                json_object_set(listed, text, name);
                json_array_append(own, name);
                json_object_set_new(textures, text, json_boolean(surface.texture_missing[stage]));
            }
            json_decref(name);
        }
    }
    json_decref(listed);
    return result;
}

static w3dr_result describe_parts(w3dr_scene *scene, w3dr_object object, uint32_t count,
                                  json_t *facts) {
    json_t *parts = add_list(facts, "sub_objects");
    json_t *textures = json_object();
    w3dr_result result = W3DR_OK;
    for (uint32_t i = 0; i < count && result == W3DR_OK; i++)
        result = describe_part(scene, object, i, add_row(parts), textures);
    json_t *list = add_list(facts, "textures");
    const char *name;
    json_t *missing;
    json_object_foreach(textures, name, missing) {
        json_array_append_new(list, json_pack("{ss sO}", "name", name, "missing", missing));
    }
    json_decref(textures);
    return result;
}

static w3dr_result describe_object(w3dr_scene *scene, const char *name, json_t *facts) {
    w3dr_object object;
    w3dr_object_info info = {0};
    TRY(w3dr_object_create(scene, name, &object));
    TRY(w3dr_object_get_info(scene, object, &info));
    add_name(facts, "model", info.name);
    add_name(facts, "class", class_name(info.class_id));
    add_name(facts, "skeleton", info.hierarchy);
    add_count(facts, "triangles", info.triangle_count);
    add_count(facts, "lods", info.lod_count);
    json_object_set_new(facts, "bounds", json_of_box(info.bounds));
    TRY(describe_parts(scene, object, info.sub_object_count, facts));
    json_t *bones = add_list(facts, "bones");
    for (uint32_t i = 0; i < info.bone_count; i++) {
        w3dr_bone_info bone = {0};
        TRY(w3dr_object_get_bone(scene, object, i, &bone));
        json_array_append_new(bones,
                              json_pack("{si so si so}", "index", (int)i, "name",
                                        json_of_name(bone.name), "parent", bone.parent, "position",
                                        json_of_vec3(transform_origin(&bone.transform))));
    }
    return W3DR_OK;
}

w3dr_result describe_model(struct workspace *workspace, const char *name, json_t *facts) {
    w3dr_scene *scene;
    TRY(w3dr_scene_create(workspace->assets, NULL, &scene));
    w3dr_result result = describe_object(scene, name, facts);
    w3dr_scene_destroy(scene);
    return result;
}

static void add_particles(void *list, const w3dr_particle_census *census) {
    json_t *row = add_row(list);
    add_name(row, "system", census->system);
    add_count(row, "count", census->count);
    json_object_set_new(row, "position", json_of_vec3(census->position));
    json_object_set_new(row, "size", json_of_number(census->size));
}

w3dr_result describe_scene(struct workspace *workspace, const char *input, json_t *facts) {
    struct stage stage;
    TRY(stage_open(workspace, input, &stage));
    const struct scene_file *file = &stage.file;
    add_count(facts, "width", file->size[0]);
    add_count(facts, "height", file->size[1]);
    add_count(facts, "time_ms", file->time_ms);
    add_name(facts, "map", file->map ? file->map : "");
    add_count(facts, "lights",
              (uint64_t)file->directional_lights.count + file->point_lights.count +
                  file->file_lights.count);
    add_count(facts, "dazzles", file->dazzles.count);
    add_count(facts, "particle_systems", file->particle_systems.count);
    w3dr_box bounds;
    if (w3dr_scene_bounds(stage.scene, &bounds))
        json_object_set_new(facts, "bounds", json_of_box(bounds));
    json_t *objects = add_list(facts, "objects");
    for (uint32_t i = 0; i < stage.actors.count; i++) {
        const struct actor *actor = &stage.actors.items[i];
        w3dr_object_info info = {0};
        if (!actor->entry || w3dr_object_get_info(stage.scene, actor->object, &info) != W3DR_OK)
            continue;
        json_t *row = add_row(objects);
        add_name(row, "model", info.name);
        add_count(row, "triangles", info.triangle_count);
        add_name(row, "animation", actor->entry->animation ? actor->entry->animation : "");
        json_object_set_new(row, "position", json_of_vec3(transform_origin(&info.transform)));
    }
    w3dr_result result = stage_settle(&stage, NULL);
    if (result == W3DR_OK)
        result =
            w3dr_scene_list_particles(stage.scene, add_particles, add_list(facts, "particles"));
    stage_close(&stage);
    return result;
}
