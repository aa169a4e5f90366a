/* A camera that fills the picture. Each of the view's four side planes is pushed in until it
 * touches a vertex, which fits a long gun barrel far more closely than a box or a sphere would.
 * Props that an object has parked far away are left out; see subject.h. */
#include "draw/camera.h"
#include "scene/scene.h"
#include "scene/subject.h"

#include <w3dr/unit.h>

#define FIELD_OF_VIEW_DEG 32.0F
#define FILL 0.9F /* of the picture's width or height */
#define ROUNDING_MARGIN 1.01F
#define LONE_POINT_RADIUS 3.0F

/* In the camera's axes: how far each side plane, at `slope` to the view, must stand out. */
struct fit {
    transform turn;
    vec2 slope, low, high;
    box seen;
    uint32_t vertex_budget; /* a big scene goes by boxes instead */
};

static void fit_point(struct fit *fit, vec3 world) {
    vec3 p = transform_vector(&fit->turn, world);
    if (!vec3_is_finite(p))
        return;
    fit->seen = box_with_point(fit->seen, p);
    fit->high.x = max_float(p.x + p.z * fit->slope.x, fit->high.x);
    fit->high.y = max_float(p.y + p.z * fit->slope.y, fit->high.y);
    fit->low.x = min_float(p.x - p.z * fit->slope.x, fit->low.x);
    fit->low.y = min_float(p.y - p.z * fit->slope.y, fit->low.y);
}

static void fit_box(struct fit *fit, const transform *place, box bounds) {
    for (int corner = 0; corner < 8 && !box_is_empty(bounds); corner++)
        fit_point(fit, transform_point(place, box_corner(bounds, corner)));
}

/* `subject` is in model space. */
static void fit_part(struct fit *fit, const transform *world, const struct part *part,
                     struct pose pose, box subject) {
    const struct w3d_mesh *mesh = part->mesh ? part->mesh->source : NULL;
    if (!mesh || mesh->facing != W3D_FACING_FIXED || mesh->vertex_count > fit->vertex_budget) {
        fit_box(fit, world, box_overlap(part_bounds(part, pose.pivots), subject));
        return;
    }
    fit->vertex_budget -= mesh->vertex_count;
    struct sphere near_subject = sphere_around_box(subject);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        uint32_t pivot =
            mesh->influences ? part_skin_pivot(part, mesh->influences[v].bones[0]) : part->pivot;
        vec3 point = transform_point(&pose.pivots[pivot], mesh->positions[v]);
        if (vec3_distance(point, near_subject.center) <= near_subject.radius * ROUNDING_MARGIN)
            fit_point(fit, transform_point(world, point));
    }
}

static bool hangs_from(const w3dr_scene *scene, uint32_t object, w3dr_object root) {
    while (object != root.index &&
           scene->objects.placements.items[object].flags & OBJECT_ATTACHED &&
           object_exists(scene, scene->objects.details.items[object].parent))
        object = scene->objects.details.items[object].parent.index;
    return object == root.index && object_exists(scene, root);
}

/* `only` may be NULL. */
static void fit_scene(struct fit *fit, w3dr_scene *scene, const w3dr_object *only) {
    const transform identity = TRANSFORM_IDENTITY;
    for (uint32_t i = 0; i < scene->objects.placements.count; i++) {
        const struct placement *placement = &scene->objects.placements.items[i];
        if (!placement_shows(placement) || (only && !hangs_from(scene, i, *only)))
            continue;
        const struct model *model = placement->model;
        transform world = object_world(&scene->objects, i);
        struct pose pose = object_pose_of_parts(scene, i);
        box subject = object_subject_bounds(scene, i, pose);
        for (uint32_t p = 0; p < model->part_count; p++)
            if (part_has_extent(&model->parts[p]) &&
                object_part_shows(scene, i, p, object_lod(scene, i), pose))
                fit_part(fit, &world, &model->parts[p], pose, subject);
        if (model->has_effects && scene->effects)
            fit_box(fit, &identity, effects_bounds(scene, i));
    }
    if (only || !scene->extension)
        return;
    fit_box(fit, &identity, scene->extension->particle_bounds(scene));
    if (box_is_empty(fit->seen))
        fit_box(fit, &identity, scene->extension->ground_bounds(scene));
}

bool w3dr_scene_subject_bounds(w3dr_scene *scene, w3dr_box *bounds) {
    if (!w3dr_scene_bounds(scene, bounds))
        return false;
    box all = BOX_EMPTY;
    if (scene->extension)
        all = box_union(scene->extension->ground_bounds(scene),
                        scene->extension->particle_bounds(scene));
    for (uint32_t i = 0; i < scene->objects.placements.count; i++) {
        const struct placement *placement = &scene->objects.placements.items[i];
        if (!placement_shows(placement))
            continue;
        transform world = object_world(&scene->objects, i);
        box subject = object_subject_bounds(scene, i, object_pose_of_parts(scene, i));
        all = box_union(all, box_transform(&world, subject));
        if (placement->model->has_effects && scene->effects)
            all = box_union(all, effects_bounds(scene, i));
    }
    *bounds = all;
    return true;
}

static w3dr_camera framing(w3dr_scene *scene, const w3dr_object *only, box room, float aspect,
                           float yaw_deg, float pitch_deg) {
    float yaw = isfinite(yaw_deg) ? radians(yaw_deg) : 0;
    float pitch = radians(clamp(pitch_deg, -89.9F, 89.9F));
    vec3 back = {cosf(yaw) * cosf(pitch), sinf(yaw) * cosf(pitch), sinf(pitch)};
    w3dr_camera camera = {back, .up = {0, 0, 1}, .hfov_deg = FIELD_OF_VIEW_DEG};
    float slope = tanf(radians(FIELD_OF_VIEW_DEG) / 2) * FILL;
    struct fit fit = {camera_view(&camera),
                      {slope, slope / clamp(aspect, 1e-4F, 1e4F)},
                      {FLT_MAX, FLT_MAX},
                      {-FLT_MAX, -FLT_MAX},
                      BOX_EMPTY,
                      1000000};
    if (scene && objects_update(scene) == W3DR_OK)
        fit_scene(&fit, scene, only);
    fit_box(&fit, &TRANSFORM_IDENTITY, room);
    struct sphere all = sphere_around_box(fit.seen);
    transform unturn = transform_invert(&fit.turn);
    if (!(all.radius > 1e-3F)) {
        all.radius = LONE_POINT_RADIUS;
        fit_box(&fit, &TRANSFORM_IDENTITY,
                box_around(transform_vector(&unturn, all.center), all.radius));
    }

    vec3 eye = {(fit.high.x + fit.low.x) / 2, (fit.high.y + fit.low.y) / 2,
                max_float((fit.high.x - fit.low.x) / (2 * fit.slope.x),
                          (fit.high.y - fit.low.y) / (2 * fit.slope.y))};
    eye.z = max_float(eye.z, fit.seen.max.z + all.radius * 0.1F);
    float distance = eye.z - all.center.z;
    camera.eye = transform_vector(&unturn, eye);
    camera.target = vec3_add_scaled(camera.eye, back, -distance);
    camera.near_plane = min_float(distance / 20, (eye.z - fit.seen.max.z) / 2);
    camera.far_plane = distance + all.radius * 12;
    return camera;
}

w3dr_camera w3dr_camera_framing(w3dr_scene *scene, float aspect, float yaw_deg, float pitch_deg) {
    return framing(scene, NULL, BOX_EMPTY, aspect, yaw_deg, pitch_deg);
}

w3dr_camera w3dr_camera_framing_object(w3dr_scene *scene, w3dr_object object, const w3dr_box *room,
                                       float aspect, float yaw_deg, float pitch_deg) {
    return framing(scene, &object, room ? *room : BOX_EMPTY, aspect, yaw_deg, pitch_deg);
}
