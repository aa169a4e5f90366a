// Bones, boxes, a map's marks and what was clicked, drawn as lines over the picture.
#include "common/map_marks.h"
#include "viewer/subject.h"
#include "viewer/widgets.h"

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace {

float apply(const float *row, w3dr_vec3 p) {
    return row[0] * p.x + row[1] * p.y + row[2] * p.z + row[3];
}

w3dr_vec3 placed(const w3dr_transform &place, w3dr_vec3 p) {
    return {apply(place.m[0], p), apply(place.m[1], p), apply(place.m[2], p)};
}

struct Line {
    std::string text;
    ImVec4 color;
};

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
        if (before_a < 0 || before_b < 0) {
            float t = before_a / (before_a - before_b);
            (before_a < 0 ? a : b) = {a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t,
                                      a.z + (b.z - a.z) * t};
        }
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
            return placed(place,
                          {(bits & 1 ? box.max : box.min).x, (bits & 2 ? box.max : box.min).y,
                           (bits & 4 ? box.max : box.min).z});
        };
        for (int from = 0; from < 8; from++)
            for (int axis : {1, 2, 4})
                if (!(from & axis))
                    line(corner(from), corner(from | axis), color);
    }

    // Above the point, on a stalk.
    void callout(w3dr_vec3 at, const std::vector<Line> &lines, float left, float width) const {
        if (row(3, at) < near_plane)
            return;
        float margin = ems(0.5F);
        ImVec2 extent = {0, ImGui::GetTextLineHeight() * float(lines.size()) + 2 * margin};
        for (const Line &line : lines) {
            want_glyphs(line.text.c_str());
            extent.x = std::max(extent.x, ImGui::CalcTextSize(line.text.c_str()).x + 2 * margin);
        }
        ImVec2 foot = pixel(at);
        float x = std::min(foot.x - extent.x / 2, left + width - extent.x - margin);
        ImVec2 corner = {std::floor(std::max(x, left + margin)),
                         std::floor(std::max(foot.y - ems(4) - extent.y, margin))};
        ImU32 accent = ImGui::GetColorU32(accent_color);
        list->AddLine(
            foot, {std::clamp(foot.x, corner.x, corner.x + extent.x), corner.y + extent.y}, accent);
        list->AddCircleFilled(foot, ems(0.2F), accent);
        list->AddRectFilled(corner, {corner.x + extent.x, corner.y + extent.y},
                            ImGui::GetColorU32(ImGuiCol_WindowBg), ems(0.25F));
        float y = corner.y + margin;
        for (const Line &line : lines) {
            list->AddText({corner.x + margin, y}, ImGui::GetColorU32(line.color),
                          line.text.c_str());
            y += ImGui::GetTextLineHeight();
        }
    }

private:
    void label(ImVec2 place, const char *text) const {
        list->AddText({place.x + 1, place.y + 1}, IM_COL32_BLACK, text);
        list->AddText(place, IM_COL32_WHITE, text);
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

bool draw_pick(session *owner, const pick &picked, const w3dr_camera &camera, float left,
               float width) {
    Pen pen(camera);
    ImVec4 plain = ImGui::GetStyleColorVec4(ImGuiCol_Text);
    ImVec4 dim = ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled);
    if (!picked.object.generation) {
        char place[96];
        snprintf(place, sizeof place, "x %.0f, y %.0f, height %.1f", picked.point.x, picked.point.y,
                 picked.point.z);
        pen.callout(picked.point, {{"Ground", accent_color}, {place, dim}}, left, width);
        return true;
    }
    w3dr_sub_object_info part;
    if (!pick_find_part(owner, &picked, &part))
        return false;
    std::vector<Line> lines;
    auto add = [&](const std::string &before, const char *name, ImVec4 color) {
        if (*name)
            lines.push_back({before + name, lines.empty() ? accent_color : color});
    };
    add("", *picked.unit_name ? catalogue_title(owner, picked.unit_name) : "", plain);
    add("", picked.unit_name, plain);
    add(picked.model + std::string("."), picked.part_name, cool_color);
    add("On bone ", picked.bone, dim);
    add("", picked.texture, dim);
    pen.box(part.bounds, part.transform, accent_color);
    pen.callout(placed(part.transform, picked.point), lines, left, width);
    return true;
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
