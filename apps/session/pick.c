#include "session/pick.h"

#include "base/text.h"
#include "session/state.h"

#include <string.h>

static void describe(struct session *session, struct pick *pick) {
    w3dr_scene *scene = session->stage.scene;
    w3dr_object_info whole;
    w3dr_sub_object_info part;
    w3dr_unit_info unit;
    w3dr_bone_info bone;
    w3dr_surface_info surface;
    if (w3dr_object_get_info(scene, pick->object, &whole) != W3DR_OK ||
        w3dr_object_get_sub_object(scene, pick->object, pick->part, &part) != W3DR_OK)
        return;
    transform into_part = transform_invert(&part.transform);
    pick->point = transform_point(&into_part, pick->point);
    text_copy(pick->model, PICK_NAME_SIZE, whole.name);
    text_copy(pick->part_name, PICK_NAME_SIZE, name_after_dot(part.name));
    if (part.bone < whole.bone_count &&
        w3dr_object_get_bone(scene, pick->object, part.bone, &bone) == W3DR_OK)
        text_copy(pick->bone, PICK_NAME_SIZE, bone.name);
    if (part.surface_count > 0 &&
        w3dr_object_get_surface(scene, pick->object, pick->part, 0, &surface) == W3DR_OK)
        text_copy(pick->texture, PICK_NAME_SIZE, surface.textures[0]);
    if (session_find_unit(session, pick->object, &unit)) {
        pick->unit = unit.unit;
        text_copy(pick->unit_name, PICK_NAME_SIZE, unit.name);
    }
}

bool pick_at(struct session *session, const w3dr_camera *camera, float width, float height, float x,
             float y, struct pick *pick) {
    w3dr_scene *scene = session->stage.scene;
    w3dr_ray ray = {.no_translucent = true, .no_boxes = true};
    if (w3dr_camera_unproject(camera, width, height, (vec3){x, y, camera->near_plane}, &ray.from) ||
        w3dr_camera_unproject(camera, width, height, (vec3){x, y, camera->far_plane}, &ray.to))
        return false;
    w3dr_hit hit;
    bool found = session->stage.file.map && w3dr_ground_cast_ray(scene, &ray, &hit) == W3DR_OK;
    if (found)
        ray.to = hit.point;
    bool is_solid = w3dr_scene_cast_ray(scene, &ray, &hit) == W3DR_OK;
    ray.no_translucent = false;
    if (!is_solid && w3dr_scene_cast_ray(scene, &ray, &hit) != W3DR_OK && !found)
        return false;
    *pick = (struct pick){.object = hit.object, .part = hit.part, .point = hit.point};
    if (pick->object.generation)
        describe(session, pick);
    return true;
}

bool pick_find_part(struct session *session, const struct pick *pick, w3dr_sub_object_info *part) {
    w3dr_object_info whole;
    return session_find_object(session, pick->object, &whole) &&
           strncmp(whole.name, pick->model, PICK_NAME_SIZE - 1) == 0 &&
           pick->part < whole.sub_object_count &&
           w3dr_object_get_sub_object(session->stage.scene, pick->object, pick->part, part) ==
               W3DR_OK &&
           !part->hidden;
}
