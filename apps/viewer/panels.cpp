// Where the panels lie, the settings of the scene, and the status line.
#include "viewer/viewer.h"

#include "viewer/time_bar.h"
#include "viewer/unit_panel.h"
#include "viewer/widgets.h"

#include <algorithm>
#include <utility>

constexpr float side_panel_ems = 24;
constexpr float unit_panel_ems = 18;

Viewer::Gap Viewer::gap() {
    float left = panels_shown ? ems(side_panel_ems) : 0;
    float right = panels_shown && unit() ? ems(unit_panel_ems) : 0;
    return {left, std::max(float(window.width) - left - right, 1.0F)};
}

Viewer::Gap Viewer::framed_gap() {
    Gap left = gap();
    return input.map.file ? Gap{left.left, float(window.width) - left.left} : left;
}

void Viewer::draw_model_tab() {
    const char *name = subject() ? subject()->info().name : "";
    if (subjects.size() == 1 && subject()) {
        ImGui::TextColored(accent_color, "%s", name);
    } else if (!subjects.empty() &&
               ImGui::BeginCombo("Object", name, ImGuiComboFlags_HeightLarge)) {
        for (size_t i = 0; i < subjects.size(); i++) {
            w3dr_object_info info = subjects[i].info();
            ImGui::PushID(int(i));
            if (ImGui::Selectable(info.name, i == subject_index)) {
                subject_index = i;
                orbit_look_at(&view, info.bounds);
            }
            ImGui::PopID();
        }
        ImGui::EndCombo();
    }
    if (subject())
        subject()->draw_panel(markers);
    else
        hint("Click a model in the picture, choose one under Browse, or drop one on this window.");
}

void Viewer::draw_map_settings() {
    static const char *const layers[] = {"Terrain",      "Roads",   "Water",   "Shore waves",
                                         "Bridges",      "Objects", "Clouds",  "Macro texture",
                                         "Scorch marks", "Tracks",  "Decals",  "Reflection",
                                         "Particles",    "Lights",  "Weather", "Stand-ins"};
    bool game_camera = view.game_height > 0;
    ImGui::Checkbox("Marks", &markers.map);
    if (ImGui::Checkbox("The game's camera", &game_camera))
        orbit_use_game_camera(&view, frame.scene, game_camera);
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
        follow_replay();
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
    bool paused = timeline_of(owner).is_paused;
    if (ImGui::Checkbox("Stop the clock", &paused))
        timeline_set_paused(owner, paused);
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
    case BROWSE:
        browser.draw_panel(input);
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

// The time bar, and over it the figures of the last frame.
void Viewer::draw_foot() {
    ImVec2 corner = {gap().left + ems(0.75F), ImGui::GetIO().DisplaySize.y - ems(0.75F)};
    timeline clock = timeline_of(owner);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ems(0.3F));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {0, 0});
    if (clock.length_ms > 0) {
        ImGui::SetNextWindowPos(corner, 0, {0, 1});
        ImGui::SetNextWindowSize({std::max(gap().width - ems(1.5F), ems(14)), 0});
        ImGui::Begin("time", nullptr, fixed_window);
        draw_time_bar(owner, wanted_ms);
        corner.y -= ImGui::GetWindowHeight() + ems(0.25F);
        ImGui::End();
    }
    w3dr_stats stats;
    w3dr_renderer_get_stats(window.renderer, &stats);
    ImGuiTextBuffer status;
    status.appendf("%.0f draws   %.0f triangles   ", double(stats.draws), double(stats.triangles));
    if (uint32_t particles = w3dr_scene_particle_count(frame.scene))
        status.appendf("%u particles   ", unsigned(particles));
    status.appendf("%.1f ms   %sF1: keys", frame_ms,
                   clock.is_paused && !clock.length_ms ? "clock stopped   " : "");
    ImGui::SetNextWindowPos(corner, 0, {0, 1});
    ImGui::SetNextWindowSize(
        {ImGui::CalcTextSize(status.c_str()).x + 2 * ImGui::GetStyle().WindowPadding.x, 0});
    ImGui::Begin("status", nullptr, fixed_window | ImGuiWindowFlags_NoInputs);
    ImGui::PopStyleVar(2);
    ImGui::TextDisabled("%s", status.c_str());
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

void Viewer::draw_side_panel() {
    size_t problems = log.problem_count();
    std::string log_title =
        (problems ? "Log (" + std::to_string(problems) + ")" : "Log") + "###log";
    const char *titles[TAB_COUNT] = {"Browse", "Model", "Scene", "Dazzles", log_title.c_str()};
    std::optional<Tab> wanted = std::exchange(wanted_tab, {});
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({gap().left, ImGui::GetIO().DisplaySize.y});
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

void Viewer::draw_panels() {
    if (subject())
        subject()->draw_markers(markers, frame.camera);
    if (markers.map)
        draw_map_markers(frame.scene, frame.camera);
    if (picked && !draw_pick(owner, *picked, frame.camera, gap().left, gap().width))
        picked.reset();
    if (keys_shown)
        draw_keys();
    draw_close_question();
    log.draw_banner(gap().left, gap().width);
    if (!panels_shown)
        return;
    draw_foot();
    draw_side_panel();
    if (auto chosen = unit()) {
        ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x, 0}, 0, {1, 0});
        // On a map it is no taller than need be, since it may lie over what was clicked.
        ImVec2 most = {ems(unit_panel_ems), ImGui::GetIO().DisplaySize.y};
        ImGui::SetNextWindowSizeConstraints({most.x, input.map.file ? 0 : most.y}, most);
        ImGui::Begin("unit", nullptr,
                     (fixed_window & ~ImGuiWindowFlags_NoScrollbar) |
                         ImGuiWindowFlags_AlwaysAutoResize);
        draw_unit_panel(owner, *chosen);
        ImGui::End();
    }
}
