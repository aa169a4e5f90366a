#include "viewer/dazzle_plots.h"

#include "viewer/widgets.h"

#include <algorithm>
#include <cmath>

static w3dr_vec3 turned(float degrees, float length = 1) {
    float angle = degrees * 0.0174532925F;
    return {std::cos(angle) * length, std::sin(angle) * length, 0};
}

// The light lies along +X. With both angles 0 the camera looks at it, and its beam at the camera.
static w3dr_dazzle_intensity measure(const w3dr_dazzle_type &type, float view_deg, float beam_deg,
                                     float distance) {
    const w3dr_vec3 &beam = type.direction;
    return w3dr_dazzle_evaluate(&type, turned(view_deg), {std::max(distance, 0.001F), 0, 0},
                                turned(180 + beam_deg, std::hypot(beam.x, beam.y, beam.z)));
}

template <typename Measure>
static void plot(const char *title, const char *unit, float end, float width, Measure measure) {
    constexpr int points = 64;
    ImGui::BeginGroup();
    ImGui::TextDisabled("%s", title);
    ImVec2 corner = ImGui::GetCursorScreenPos();
    float height = ems(4);
    ImGui::InvisibleButton(title, {width, height});
    if (ImGui::IsItemHovered()) {
        float x = (ImGui::GetMousePos().x - corner.x) / width * end;
        w3dr_dazzle_intensity at = measure(x);
        ImGui::SetTooltip("At %.1f %s: glare %.2f, halo %.2f", x, unit, at.glare, at.halo);
    }
    ImGui::TextDisabled("0 to %.0f %s", end, unit);
    ImGui::EndGroup();

    w3dr_dazzle_intensity values[points];
    float top = 1;
    for (int i = 0; i < points; i++) {
        values[i] = measure(end * float(i) / (points - 1));
        top = std::max({top, values[i].glare, values[i].halo});
    }
    ImDrawList &list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, {corner.x + width, corner.y + height},
                       ImGui::GetColorU32(ImGuiCol_FrameBg));
    auto curve = [&](float w3dr_dazzle_intensity::*part, ImVec4 color) {
        for (int i = 0; i < points; i++)
            list.PathLineTo({corner.x + width * float(i) / (points - 1),
                             corner.y + 2 + (height - 4) * (1 - values[i].*part / top)});
        list.PathStroke(ImGui::GetColorU32(color), 0, ems(0.12F));
    };
    curve(&w3dr_dazzle_intensity::halo, cool_color);
    curve(&w3dr_dazzle_intensity::glare, accent_color);
}

void draw_dazzle_plots(const w3dr_dazzle_type &type) {
    float width = (ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3;
    float nearby = std::min(type.fadeout_start, 1.0F);
    plot("Off centre", "deg", 90, width, [&](float x) { return measure(type, x, 0, nearby); });
    ImGui::SameLine();
    plot("Off the beam", "deg", 180, width, [&](float x) { return measure(type, 0, x, nearby); });
    ImGui::SameLine();
    plot("Distance", "units", std::max(type.fadeout_end * 1.2F, 1.0F), width,
         [&](float x) { return measure(type, 0, 0, x); });
    ImGui::TextColored(accent_color, "Glare");
    ImGui::SameLine();
    ImGui::TextColored(cool_color, "Halo");
    if (type.direction_area > 0 && type.glare_intensity > 0 &&
        measure(type, 0, 0, nearby).glare <= 0)
        wrapped_text(warning_color, "The beam hides the glare from every side. Give it a "
                                    "DazzleDirection, or set DazzleDirectionArea to 0.");
}
