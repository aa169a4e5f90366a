// What the keys do, and the list of them.
#include "viewer/viewer.h"

#include "viewer/widgets.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

void Viewer::draw_keys() {
    static const char *const keys[][2] = {
        {"Left drag", "Orbit"},
        {"Right, middle or Shift drag; arrows", "Pan"},
        {"Wheel", "Zoom"},
        {"F", "Frame everything"},
        {"G", "The game's camera, on a map"},
        {"Space", "Stop or start the clock"},
        {"B, N, C", "Bones, their names, collision boxes"},
        {"M", "A map's starts, supplies, waypoints, triggers and cliffs"},
        {"W", "Wireframe"},
        {"L", "Classic or enhanced look"},
        {"Page Up, Page Down", "Previous or next file"},
        {"Ctrl+F", "Search the files"},
        {"1 to 5", "Choose a panel"},
        {"H", "Hide the panels"},
        {"P, F12", "Save a screenshot"},
        {"Ctrl+click a slider", "Type its value"},
        {"Ctrl+S", "Save the dazzle edits"},
        {"Ctrl+Q", "Quit"},
        {"F1", "This list"},
    };
    ImVec2 size = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({(size.x + panel_width()) / 2, size.y / 2}, ImGuiCond_Appearing,
                            {0.5F, 0.5F});
    ImGui::Begin("Keys", &keys_shown,
                 ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoCollapse);
    for (const auto &row : keys) {
        ImGui::TextColored(accent_color, "%s", row[0]);
        ImGui::SameLine(ems(18));
        ImGui::TextUnformatted(row[1]);
    }
    ImGui::End();
}

void Viewer::press(KeyPress press) {
    auto show = [&](Tab tab) {
        panels_shown = true;
        wanted_tab = tab;
    };
    if (press.control) {
        if (press.key == GLFW_KEY_S && !editor.drafts.empty() && !editor.save())
            show(DAZZLES);
        if (press.key == GLFW_KEY_F) {
            show(FILES);
            browser.focus_search();
        }
        window.close_requested |= press.key == GLFW_KEY_Q;
        return;
    }
    if (press.key == GLFW_KEY_PAGE_UP || press.key == GLFW_KEY_PAGE_DOWN)
        browser.step(input.assets, press.key == GLFW_KEY_PAGE_UP ? -1 : 1);
    if (ImGui::GetIO().WantTextInput)
        return;

    const std::pair<int, bool *> switches[] = {
        {GLFW_KEY_SPACE, &paused},         {GLFW_KEY_B, &markers.bones},
        {GLFW_KEY_N, &markers.bone_names}, {GLFW_KEY_C, &markers.boxes},
        {GLFW_KEY_M, &markers.map},        {GLFW_KEY_W, &frame.wireframe},
        {GLFW_KEY_H, &panels_shown},       {GLFW_KEY_F1, &keys_shown},
        {GLFW_KEY_P, &wants_screenshot},   {GLFW_KEY_F12, &wants_screenshot}};
    for (auto [key, flag] : switches)
        if (press.key == key)
            *flag = !*flag;
    if (press.key >= GLFW_KEY_1 && press.key < GLFW_KEY_1 + TAB_COUNT)
        show(Tab(press.key - GLFW_KEY_1));
    if (press.key == GLFW_KEY_F)
        go_home();
    if (press.key == GLFW_KEY_G && input.map.file)
        orbit.use_game_camera(frame.scene, !orbit.is_game_camera());
    if (press.key == GLFW_KEY_L)
        frame.look = frame.look == W3DR_LOOK_CLASSIC ? W3DR_LOOK_ENHANCED : W3DR_LOOK_CLASSIC;
}
