// What the keys do, and the list of them.
#include "viewer/viewer.h"

#include "viewer/widgets.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>

void Viewer::draw_keys() {
    static const char *const keys[][2] = {
        {"Click", "Name a part, and choose its object"},
        {"Left drag", "Orbit"},
        {"Right, middle or Shift drag; arrows", "Pan"},
        {"Wheel", "Zoom"},
        {"F", "Frame everything"},
        {"G", "The game's camera, on a map"},
        {"Space", "Stop or start the clock"},
        {"Comma, full stop; Home", "One frame back or on; back to the start"},
        {"X, D, K", "A unit fires, drives, dies"},
        {"B, N, C", "Bones, their names, collision boxes"},
        {"M", "A map's starts, supplies, waypoints, triggers and cliffs"},
        {"W", "Wireframe"},
        {"L", "Classic or enhanced look"},
        {"Page Up, Page Down", "Previous or next that the search finds"},
        {"Ctrl+F", "Search units, effects and files"},
        {"1 to 5", "Choose a panel"},
        {"H", "Hide the panels"},
        {"P, F12", "Save a screenshot"},
        {"Ctrl+click a slider", "Type its value"},
        {"Ctrl+S", "Save the dazzle edits"},
        {"Ctrl+Q", "Quit"},
        {"F1", "This list"},
    };
    ImVec2 size = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({size.x / 2, size.y / 2}, ImGuiCond_Appearing, {0.5F, 0.5F});
    ImGui::Begin("Keys", &keys_shown,
                 ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoCollapse);
    for (const auto &row : keys) {
        ImGui::TextColored(accent_color, "%s", row[0]);
        ImGui::SameLine(ems(18));
        ImGui::TextUnformatted(row[1]);
    }
    ImGui::End();
}

// The keys of the clock, and of a unit.
void Viewer::press_in_time(int key) {
    constexpr uint32_t frame_length_ms = 33;
    timeline clock = timeline_of(owner);
    if (key == GLFW_KEY_SPACE)
        timeline_set_paused(owner, !clock.is_paused);
    if (key == GLFW_KEY_HOME)
        wanted_ms = 0;
    if (key == GLFW_KEY_COMMA || key == GLFW_KEY_PERIOD) {
        timeline_set_paused(owner, true);
        uint32_t now = wanted_ms.value_or(clock.now_ms);
        wanted_ms =
            key == GLFW_KEY_PERIOD ? now + frame_length_ms : now - std::min(now, frame_length_ms);
    }
    const std::pair<int, unit_command> commands[] = {
        {GLFW_KEY_X, COMMAND_FIRE}, {GLFW_KEY_D, COMMAND_DRIVE}, {GLFW_KEY_K, COMMAND_DIE}};
    for (auto [its_key, command] : commands)
        if (auto chosen = key == its_key ? unit() : std::nullopt)
            timeline_command(owner, &*chosen, command);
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
            show(BROWSE);
            browser.focus_search();
        }
        window.close_requested |= press.key == GLFW_KEY_Q;
        return;
    }
    if (press.key == GLFW_KEY_PAGE_UP || press.key == GLFW_KEY_PAGE_DOWN)
        browser.step(press.key == GLFW_KEY_PAGE_UP ? -1 : 1);
    if (ImGui::GetIO().WantTextInput)
        return;

    const std::pair<int, bool *> switches[] = {
        {GLFW_KEY_B, &markers.bones},     {GLFW_KEY_N, &markers.bone_names},
        {GLFW_KEY_C, &markers.boxes},     {GLFW_KEY_M, &markers.map},
        {GLFW_KEY_W, &frame.wireframe},   {GLFW_KEY_H, &panels_shown},
        {GLFW_KEY_F1, &keys_shown},       {GLFW_KEY_P, &wants_screenshot},
        {GLFW_KEY_F12, &wants_screenshot}};
    for (auto [key, flag] : switches)
        if (press.key == key)
            *flag = !*flag;
    press_in_time(press.key);
    if (press.key >= GLFW_KEY_1 && press.key < GLFW_KEY_1 + TAB_COUNT)
        show(Tab(press.key - GLFW_KEY_1));
    if (press.key == GLFW_KEY_F)
        go_home();
    if (press.key == GLFW_KEY_G && input.map.file)
        orbit_use_game_camera(&view, frame.scene, view.game_height == 0);
    if (press.key == GLFW_KEY_L)
        frame.look = frame.look == W3DR_LOOK_CLASSIC ? W3DR_LOOK_ENHANCED : W3DR_LOOK_CLASSIC;
}
