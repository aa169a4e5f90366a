/* A picture with nothing in it is never what was wanted. Whether one is blank shows only in its
 * pixels, since a mesh can face away, be see-through or lie outside the view. So the cause is found
 * by trial, drawing the scene again from the sides that the camera did not see. */
#include "common/stage.h"

#include "base/diagnostic.h"

#include <stdlib.h>
#include <string.h>

bool stage_is_blank(const struct stage *stage, const struct picture *picture) {
    uint32_t background = pack_color(vec3_of_color(stage->file.background), 1);
    const uint8_t *first = picture->rgba;
    for (int c = 0; c < 3 && !stage->file.transparent; c++)
        if (abs(first[c] - (int)(background >> c * 8 & 255)) > 1)
            return false;
    return first[3] == (stage->file.transparent ? 0 : 255) &&
           memcmp(first, first + 4, ((size_t)picture->width * picture->height - 1) * 4) == 0;
}

static w3dr_result redraw(struct stage *stage, w3dr_view *view, struct picture *picture) {
    TRY(stage_aim(stage, (float)picture->width / (float)picture->height));
    TRY(w3dr_view_draw(view, &stage->frame));
    return picture_read_view(&stage->workspace->host, view, picture->width, picture->height,
                             picture);
}

/* Leaves the camera at the first side that shows something, or else at the last. */
static w3dr_result try_sides(struct stage *stage, w3dr_view *view, struct picture *picture) {
    static const float turns[] = {0, 180, 90, 270};
    stage->file.camera = default_camera;
    for (size_t i = 0; i < 2 * COUNT_OF(turns) && stage_is_blank(stage, picture); i++) {
        stage->file.camera.yaw_deg = MODEL_YAW_DEG + turns[i % COUNT_OF(turns)];
        stage->file.camera.pitch_deg = i < COUNT_OF(turns) ? MODEL_PITCH_DEG : -MODEL_PITCH_DEG;
        TRY(redraw(stage, view, picture));
    }
    return W3DR_OK;
}

static bool chooses_side(const struct scene_file *file) {
    const struct camera_entry *camera = &file->camera;
    return file->map || is_given(camera->eye.x) || is_given(camera->target.x) ||
           is_given(camera->at.x) || is_given(camera->yaw_deg) || is_given(camera->pitch_deg);
}

w3dr_result stage_turn_to_front(struct stage *stage, w3dr_view *view, struct picture *picture) {
    struct camera_entry asked = stage->file.camera;
    w3dr_box bounds;
    if (chooses_side(&stage->file) || !w3dr_scene_bounds(stage->scene, &bounds))
        return W3DR_OK;
    TRY(try_sides(stage, view, picture));
    if (!stage_is_blank(stage, picture)) {
        asked.yaw_deg = stage->file.camera.yaw_deg;
        asked.pitch_deg = stage->file.camera.pitch_deg;
    }
    stage->file.camera = asked;
    return redraw(stage, view, picture);
}

static bool is_in_view(const w3dr_camera *camera, float aspect, box bounds) {
    float rows[16];
    mat4 matrix;
    w3dr_camera_matrix(camera, aspect, rows);
    memcpy(&matrix, rows, sizeof matrix);
    struct frustum frustum = frustum_of(&matrix);
    return frustum_meets_box(&frustum, bounds);
}

w3dr_result stage_explain_blank(struct stage *stage, w3dr_view *view, struct picture *picture) {
    const struct host *host = &stage->workspace->host;
    struct place input = IN_FILE(stage->name);
    box bounds;
    bool has_contents = w3dr_scene_bounds(stage->scene, &bounds);
    if (!has_contents && !box_is_empty(stage->effects.reach))
        return report(host, DIAGNOSTIC_BLANK_PICTURE, input,
                      "the picture is blank: its effects show from %u ms on, but not at %u ms; "
                      "choose another --time",
                      (unsigned)stage->effects.first_ms, (unsigned)w3dr_scene_time(stage->scene));
    if (!has_contents && stage->unit.object.generation)
        return report(host, DIAGNOSTIC_BLANK_PICTURE, input,
                      "the picture is blank: in this state it has no model, or none that is in the "
                      "assets; w3dr info lists the states for --condition");
    if (!has_contents && stage->file.is_lone && stage->actors.count == 0)
        return report(host, DIAGNOSTIC_BLANK_PICTURE, input,
                      "the picture is blank: none of it shows without an object or a map, if at "
                      "all; w3dr info says what it holds");
    if (!has_contents)
        return report(
            host, DIAGNOSTIC_BLANK_PICTURE, input, "the picture is blank: %s",
            stage->actors.count > 0
                ? "all of it is hidden, or has no shape; w3dr info lists the sub-objects, "
                  "and --show shows one"
                : "there is nothing in the scene that can be drawn");
    if (!is_in_view(&stage->frame.camera, (float)picture->width / (float)picture->height, bounds)) {
        vec3 center = box_center(bounds);
        return report(host, DIAGNOSTIC_BLANK_PICTURE, input,
                      "the picture is blank: the scene lies round %g,%g,%g, which is outside the "
                      "camera's view, or its near and far planes",
                      center.x, center.y, center.z);
    }
    if (stage->shroud.cells || stage->file.fades.count > 0)
        return report(
            host, DIAGNOSTIC_BLANK_PICTURE, input,
            "the picture is blank: its shroud or a fade may hide everything at this time");
    TRY(try_sides(stage, view, picture));
    if (stage_is_blank(stage, picture))
        return report(host, DIAGNOSTIC_BLANK_PICTURE, input,
                      "the picture is blank from every side: at this time all of it is "
                      "see-through, switched off, or of the background's colour");
    return report(host, DIAGNOSTIC_BLANK_PICTURE, input,
                  "the picture is blank: the camera misses it, or sees only the backs of one-sided "
                  "faces; it shows from --yaw %g --pitch %g",
                  stage->file.camera.yaw_deg, stage->file.camera.pitch_deg);
}
