#include "viewer/time_bar.h"

#include "viewer/widgets.h"

#include <algorithm>
#include <cmath>

static bool play_button(bool is_paused) {
    float side = ImGui::GetFrameHeight();
    bool pressed = ImGui::Button("##play", {side * 1.5F, side});
    ImVec2 middle = {ImGui::GetItemRectMin().x + side * 0.75F,
                     ImGui::GetItemRectMin().y + side / 2};
    auto at = [&](float x, float y) { return ImVec2{middle.x + ems(x), middle.y + ems(y)}; };
    ImDrawList &list = *ImGui::GetWindowDrawList();
    ImU32 ink = ImGui::GetColorU32(ImGuiCol_Text);
    if (is_paused) {
        list.AddTriangleFilled(at(-0.25F, -0.375F), at(0.375F, 0), at(-0.25F, 0.375F), ink);
    } else {
        list.AddRectFilled(at(-0.3125F, -0.3125F), at(-0.0625F, 0.3125F), ink);
        list.AddRectFilled(at(0.0625F, -0.3125F), at(0.3125F, 0.3125F), ink);
    }
    tooltip("Stops or starts the clock (Space). Comma and full stop step by one frame.");
    return pressed;
}

// A line with a notch for each second, a mark for each order, and a knob.
static void track(session *owner, const timeline &clock, float width,
                  std::optional<uint32_t> &wanted_ms) {
    float knob = ems(0.4F);
    ImGui::InvisibleButton("time", {std::max(width, 4 * knob), ImGui::GetFrameHeight()});
    float left = ImGui::GetItemRectMin().x + knob;
    float span = ImGui::GetItemRectSize().x - 2 * knob;
    float y = ImGui::GetItemRectMin().y + ImGui::GetFrameHeight() / 2;
    auto length = float(clock.length_ms);
    if (ImGui::IsItemActive()) {
        timeline_set_paused(owner, true);
        wanted_ms =
            uint32_t(std::clamp((ImGui::GetMousePos().x - left) / span, 0.0F, 1.0F) * length);
    }
    ImDrawList &list = *ImGui::GetWindowDrawList();
    auto x_of = [&](uint32_t time) { return left + span * float(time) / length; };
    auto notch = [&](uint32_t time, float from, float to, ImU32 color) {
        float x = std::floor(x_of(time));
        list.AddRectFilled({x, y + ems(from)}, {x + ems(0.125F), y + ems(to)}, color);
    };
    ImU32 dim = ImGui::GetColorU32(ImGuiCol_ButtonHovered);
    ImU32 bright = ImGui::GetColorU32(accent_color);
    float now = x_of(wanted_ms.value_or(clock.now_ms));
    for (uint32_t time = 0; time <= clock.length_ms && span * 1000 / length > knob; time += 1000)
        notch(time, 0.3F, 0.55F, dim);
    for (uint32_t i = 0; i < clock.mark_count; i++)
        notch(timeline_mark(owner, i), -0.65F, -0.25F, ImGui::GetColorU32(cool_color));
    list.AddRectFilled({left, y - ems(0.125F)}, {left + span, y + ems(0.125F)}, dim, knob);
    list.AddRectFilled({left, y - ems(0.125F)}, {now, y + ems(0.125F)}, bright, knob);
    list.AddCircleFilled({now, y}, knob, bright);
}

void draw_time_bar(session *owner, std::optional<uint32_t> &wanted_ms) {
    timeline clock = timeline_of(owner);
    if (play_button(clock.is_paused))
        timeline_set_paused(owner, !clock.is_paused);
    ImGui::SameLine();
    float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    track(owner, clock, ImGui::GetContentRegionAvail().x - ems(7.6F), wanted_ms);
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    ImGui::Text("%.2f s", wanted_ms.value_or(clock.now_ms) / 1000.0);
    ImGui::SameLine(right - ems(3.2F));
    if (toggle("Loop", clock.loops, {-1, 0}))
        timeline_set_looping(owner, !clock.loops);
    tooltip("Plays it again and again, as while you tune its INI file");
}
