// The side panel, the settings of the scene, and the status line.
#include "viewer/viewer.h"

#include "viewer/widgets.h"

#include <utility>

float Viewer::panel_width() const {
    return panels_shown ? ems(24) : 0;
}

void Viewer::draw_model_tab() {
    if (!subject()) {
        hint("No model is open. Choose one under Files, or drop one on this window.");
        return;
    }
    if (subjects.size() == 1) {
        ImGui::TextColored(accent_color, "%s", subject()->info().name);
    } else if (ImGui::BeginCombo("Object", subject()->info().name, ImGuiComboFlags_HeightLarge)) {
        for (size_t i = 0; i < subjects.size(); i++) {
            w3dr_object_info info = subjects[i].info();
            ImGui::PushID(int(i));
            if (ImGui::Selectable(info.name, i == subject_index)) {
                subject_index = i;
                orbit.look_at((info.bounds.min + info.bounds.max) * 0.5F,
                              length(info.bounds.max - info.bounds.min) / 2);
            }
            ImGui::PopID();
        }
        ImGui::EndCombo();
    }
    subject()->draw_panel(markers);
}

void Viewer::draw_map_settings() {
    static const char *const layers[] = {"Terrain",      "Roads",   "Water",   "Shore waves",
                                         "Bridges",      "Objects", "Clouds",  "Macro texture",
                                         "Scorch marks", "Tracks",  "Decals",  "Reflection",
                                         "Particles",    "Lights",  "Weather", "Stand-ins"};
    bool game_camera = orbit.is_game_camera();
    ImGui::Checkbox("Marks", &markers.map);
    if (ImGui::Checkbox("The game's camera", &game_camera))
        orbit.use_game_camera(frame.scene, game_camera);
    w3dr_map_desc map = input.map;
    bool changed = choose("Time of day", map.time_of_day,
                          {"The map's", "Morning", "Afternoon", "Evening", "Night"});
    unsigned shown_layers = map.layers ? map.layers : (1U << std::size(layers)) - 1;
    for (unsigned i = 0; i < std::size(layers); i++) {
        if (i % 2)
            ImGui::SameLine(ems(12));
        changed |= ImGui::CheckboxFlags(layers[i], &shown_layers, 1U << i);
    }
    map.layers = shown_layers;
    if (changed && shown_layers) {
        session_set_map(owner, &map);
        input.map = session_shown(owner).map;
    }
}

void Viewer::draw_scene_tab() {
    choose("Look", frame.look, {"Enhanced", "Classic"});
    tooltip("Classic gives the original engine's pixels.");
    choose("Shadows", frame.shadows, {"As the look has it", "Off", "On"});
    choose("Filter", frame.filter, {"As the look has it", "Bilinear", "Trilinear", "Anisotropic"});
    if (ImGui::ColorEdit3("Background", &input.background.r, ImGuiColorEditFlags_DisplayHex))
        w3dr_scene_set_background(frame.scene, input.background);
    ImGui::Checkbox("Wireframe", &frame.wireframe);
    ImGui::SameLine();
    ImGui::Checkbox("Stop the clock", &paused);
    if (ImGui::Button("Frame everything"))
        go_home();
    ImGui::SameLine();
    wants_screenshot |= ImGui::Button("Screenshot");

    if (section("Dazzles")) {
        bool changed = choose("Style", input.dazzles.style, {"Screen", "Billboard"});
        changed |= choose("Occlusion", input.dazzles.occlusion,
                          {"As the look has it", "None", "Ray", "Depth"});
        changed |= ImGui::Checkbox("Turn them off", &input.dazzles.disabled);
        if (changed)
            w3dr_scene_set_dazzle_options(frame.scene, &input.dazzles);
    }
    if (input.map.file && section("Map"))
        draw_map_settings();
    if (section("GPU")) {
        w3dr_stats stats;
        w3dr_renderer_get_stats(window.renderer, &stats);
        hint(w3dr_renderer_device(window.renderer));
        for (uint32_t i = 0; i < stats.pass_time_count; i++)
            ImGui::Text("%7.2f ms  %s", stats.pass_times[i].gpu_ms, stats.pass_times[i].name);
    }
}

void Viewer::draw_tab(Tab tab) {
    ImGui::PushItemWidth(-ems(7));
    switch (tab) {
    case FILES:
        browser.draw_panel(input.assets, input.game);
        break;
    case MODEL:
        draw_model_tab();
        break;
    case SCENE:
        draw_scene_tab();
        break;
    case DAZZLES:
        editor.draw_panel(subject());
        break;
    default:
        log.draw_panel();
    }
    ImGui::PopItemWidth();
}

void Viewer::draw_status(float left) {
    w3dr_stats stats;
    w3dr_renderer_get_stats(window.renderer, &stats);
    ImGui::SetNextWindowPos({left + ems(1), ImGui::GetIO().DisplaySize.y - ems(1)}, 0, {0, 1});
    ImGui::Begin("status", nullptr,
                 fixed_window | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoInputs);
    ImGui::TextDisabled("%.0f draws  %.0f triangles  %.1f ms  %sF1: keys", double(stats.draws),
                        double(stats.triangles), frame_ms, paused ? "clock stopped  " : "");
    ImGui::End();
}

void Viewer::draw_close_question() {
    const char *title = "Unsaved dazzle edits";
    if (std::exchange(window.close_requested, false)) {
        done = editor.drafts.empty();
        if (!done)
            ImGui::OpenPopup(title);
    }
    if (!ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_AlwaysAutoResize))
        return;
    bool saves = ImGui::Button("Save and quit");
    ImGui::SameLine();
    done = ImGui::Button("Discard them") || (saves && editor.save());
    ImGui::SameLine();
    if (ImGui::Button("Go back") || saves) {
        ImGui::CloseCurrentPopup();
        panels_shown = true;
        wanted_tab = DAZZLES;
    }
    ImGui::EndPopup();
}

void Viewer::draw_panels() {
    if (subject())
        subject()->draw_markers(markers, frame.camera);
    if (markers.map)
        draw_map_markers(frame.scene, frame.camera);
    if (keys_shown)
        draw_keys();
    draw_close_question();
    log.draw_banner(panel_width());
    if (!panels_shown)
        return;
    draw_status(panel_width());

    size_t problems = log.problem_count();
    std::string log_title =
        (problems ? "Log (" + std::to_string(problems) + ")" : "Log") + "###log";
    const char *titles[TAB_COUNT] = {"Files", "Model", "Scene", "Dazzles", log_title.c_str()};
    std::optional<Tab> wanted = std::exchange(wanted_tab, {});
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({panel_width(), ImGui::GetIO().DisplaySize.y});
    ImGui::Begin("side", nullptr, fixed_window & ~ImGuiWindowFlags_NoScrollbar);
    ImGui::BeginTabBar("tabs");
    for (int tab = 0; tab < TAB_COUNT; tab++)
        if (ImGui::BeginTabItem(titles[tab], nullptr,
                                wanted == tab ? ImGuiTabItemFlags_SetSelected : 0)) {
            draw_tab(Tab(tab));
            ImGui::EndTabItem();
        }
    ImGui::EndTabBar();
    ImGui::End();
}
