#include "viewer/widgets.h"

void set_style(float scale) {
    ImGuiStyle &style = ImGui::GetStyle();
    style = ImGuiStyle();
    style.WindowBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = style.TabRounding = 3;
    style.FramePadding = {6, 3};
    style.ItemSpacing = {6, 4};
    style.ScaleAllSizes(scale);

    auto paint = [&](ImVec4 color, std::initializer_list<ImGuiCol> parts) {
        for (ImGuiCol part : parts)
            style.Colors[part] = color;
    };
    paint({0.08F, 0.09F, 0.11F, 0.96F}, {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
    paint({0.58F, 0.6F, 0.65F, 1}, {ImGuiCol_TextDisabled});
    paint({0.16F, 0.18F, 0.22F, 1}, {ImGuiCol_FrameBg, ImGuiCol_Tab, ImGuiCol_Separator});
    paint({0.23F, 0.26F, 0.32F, 1},
          {ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_FrameBgHovered, ImGuiCol_TitleBgActive});
    paint({0.32F, 0.36F, 0.44F, 1}, {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
                                     ImGuiCol_TabHovered, ImGuiCol_FrameBgActive});
#if IMGUI_VERSION_NUM >= 19090
    constexpr ImGuiCol chosen_tab = ImGuiCol_TabSelected;
#else
    constexpr ImGuiCol chosen_tab = ImGuiCol_TabActive;
#endif
    paint({0.55F, 0.38F, 0.14F, 1},
          {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, chosen_tab, ImGuiCol_SliderGrab});
    paint(accent_color, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive});
}

void wrapped_text(ImVec4 color, const char *text) {
    want_glyphs(text);
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextWrapped("%s", text);
    ImGui::PopStyleColor();
}

void hint(const char *text) {
    wrapped_text(ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled), text);
}

void tooltip(const char *text) {
    if (!ImGui::IsItemHovered() || ImGui::IsItemActive())
        return;
    want_glyphs(text);
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(ems(26));
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool section(const char *title, bool starts_open) {
    ImGui::Spacing();
    ImGui::Separator();
    ImGui::PushStyleColor(ImGuiCol_Header, 0U);
    bool open = ImGui::CollapsingHeader(title, starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    ImGui::PopStyleColor();
    return open;
}

bool toggle(const char *label, bool is_on, ImVec2 size) {
    ImVec4 lit = ImGui::GetStyleColorVec4(ImGuiCol_ButtonActive);
    if (is_on) {
        ImGui::PushStyleColor(ImGuiCol_Button, lit);
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                              {lit.x * 1.2F, lit.y * 1.2F, lit.z * 1.2F, 1});
    }
    bool pressed = ImGui::Button(label, size);
    ImGui::PopStyleColor(is_on ? 2 : 0);
    return pressed;
}

float width_of_one_in(int count) {
    float gap = ImGui::GetStyle().ItemSpacing.x;
    return (ImGui::GetContentRegionAvail().x + gap) / float(count) - gap;
}

void collect_name(void *names, const char *name) {
    static_cast<std::vector<std::string> *>(names)->emplace_back(name);
}

bool choose_index(const char *label, int &index, std::initializer_list<const char *> names) {
    return ImGui::Combo(label, &index, names.begin(), int(names.size()));
}
