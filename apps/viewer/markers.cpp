// Bones, boxes and a map's marks, drawn as lines over the picture.
#include "common/map_marks.h"
#include "viewer/orbit.h"
#include "viewer/subject.h"
#include "viewer/widgets.h"

namespace {

class Pen {
public:
    explicit Pen(const w3dr_camera &camera) : near_plane(camera.near_plane) {
        w3dr_camera_matrix(&camera, size.x / size.y, matrix);
    }

    // What lies behind the near plane is cut off.
    void line(w3dr_vec3 a, w3dr_vec3 b, ImVec4 color) const {
        float before_a = row(3, a) - near_plane;
        float before_b = row(3, b) - near_plane;
        if (before_a <= 0 && before_b <= 0)
            return;
        if (before_a < 0 || before_b < 0)
            (before_a < 0 ? a : b) = a + (b - a) * (before_a / (before_a - before_b));
        list->AddLine(pixel(a), pixel(b), ImGui::GetColorU32(color), ems(0.12F));
    }

    void dot(w3dr_vec3 at, const char *text, ImVec4 color) const {
        if (row(3, at) < near_plane)
            return;
        ImVec2 place = pixel(at);
        list->AddCircleFilled(place, ems(0.25F), ImGui::GetColorU32(color));
        label({place.x + ems(0.5F), place.y - ems(0.5F)}, text);
    }

    // From afar the names would hide the map.
    void badge(const map_badge &badge) const {
        const float naming_distance = 1000;
        if (row(3, badge.at) < near_plane)
            return;
        ImVec2 place = pixel(badge.at);
        float radius = ems(0.9F * badge.size);
        list->AddCircleFilled(place, radius + 1, IM_COL32_BLACK);
        list->AddCircleFilled(place, radius, ImColor(badge.color.r, badge.color.g, badge.color.b));
        ImVec2 extent = ImGui::CalcTextSize(badge.letters);
        list->AddText({place.x - extent.x / 2, place.y - extent.y / 2}, IM_COL32_BLACK,
                      badge.letters);
        if (row(3, badge.at) < naming_distance)
            label({place.x + radius + ems(0.25F), place.y - ems(0.5F)}, badge.name);
    }

    void box(const w3dr_box &box, const w3dr_transform &place, ImVec4 color) const {
        auto corner = [&](int bits) {
            w3dr_vec3 p = {(bits & 1 ? box.max : box.min).x, (bits & 2 ? box.max : box.min).y,
                           (bits & 4 ? box.max : box.min).z};
            return w3dr_vec3{apply(place.m[0], p), apply(place.m[1], p), apply(place.m[2], p)};
        };
        for (int from = 0; from < 8; from++)
            for (int axis : {1, 2, 4})
                if (!(from & axis))
                    line(corner(from), corner(from | axis), color);
    }

private:
    void label(ImVec2 place, const char *text) const {
        list->AddText({place.x + 1, place.y + 1}, IM_COL32_BLACK, text);
        list->AddText(place, IM_COL32_WHITE, text);
    }

    static float apply(const float *row, w3dr_vec3 p) {
        return row[0] * p.x + row[1] * p.y + row[2] * p.z + row[3];
    }

    float row(int index, w3dr_vec3 p) const {
        return apply(matrix + 4 * index, p);
    }

    ImVec2 pixel(w3dr_vec3 p) const {
        return {(1 + row(0, p) / row(3, p)) * size.x / 2, (1 - row(1, p) / row(3, p)) * size.y / 2};
    }

    ImDrawList *list = ImGui::GetBackgroundDrawList();
    ImVec2 size = ImGui::GetIO().DisplaySize;
    float near_plane, matrix[16] = {};
};

w3dr_vec3 origin(const w3dr_transform &place) {
    return {place.m[0][3], place.m[1][3], place.m[2][3]};
}

} // namespace

void draw_map_markers(w3dr_scene *scene, const w3dr_camera &camera) {
    Pen pen(camera);
    const map_pen marks = {
        &pen,
        [](void *user, w3dr_vec3 from, w3dr_vec3 to, w3dr_color color) {
            static_cast<Pen *>(user)->line(from, to, {color.r, color.g, color.b, 1});
        },
        nullptr,
        [](void *user, const map_badge *badge) { static_cast<Pen *>(user)->badge(*badge); }};
    map_marks_draw(scene, &marks);
}

void Subject::draw_markers(const Markers &markers, const w3dr_camera &camera) {
    Pen pen(camera);
    w3dr_object_info whole = info();
    for (uint32_t i = 0; i < whole.sub_object_count; i++) {
        bool pointed = int(i) == pointed_part;
        w3dr_sub_object_info part;
        if ((pointed || markers.boxes) &&
            w3dr_object_get_sub_object(scene, object, i, &part) == W3DR_OK &&
            (pointed || part.class_id == W3DR_CLASS_BOX))
            pen.box(part.bounds, part.transform, pointed ? accent_color : ImVec4{0.4F, 1, 0.5F, 1});
    }
    for (uint32_t i = 0; i < whole.bone_count; i++) {
        bool pointed = int(i) == pointed_bone;
        w3dr_bone_info bone;
        w3dr_bone_info parent;
        if (!(pointed || markers.bones || markers.bone_names) ||
            w3dr_object_get_bone(scene, object, i, &bone) != W3DR_OK)
            continue;
        if (markers.bones && bone.parent >= 0 &&
            w3dr_object_get_bone(scene, object, uint32_t(bone.parent), &parent) == W3DR_OK)
            pen.line(origin(parent.transform), origin(bone.transform), cool_color);
        pen.dot(origin(bone.transform), pointed || markers.bone_names ? bone.name : "",
                pointed ? accent_color : cool_color);
    }
    pointed_part = pointed_bone = -1; // until the panel points at them again
}
