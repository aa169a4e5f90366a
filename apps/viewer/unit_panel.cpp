#include "viewer/unit_panel.h"

#include "viewer/widgets.h"

extern "C" {
#include "base/text.h"
}

#include <algorithm>

namespace {

// One frame of the panel.
class Panel {
public:
    Panel(session *opened, const w3dr_unit_info &info)
        : owner(opened), scene(session_shown(opened).frame->scene), unit(info),
          told(timeline_orders(opened, info.unit)) {
    }

    void draw() {
        draw_title();
        draw_commands();
        ImGui::PushItemWidth(-ems(4));
        draw_states();
        ImGui::BeginDisabled(unit.dead);
        draw_turrets();
        draw_weapons();
        if (told.drives && section("Driving"))
            changed |= ImGui::SliderFloat("Steer", &told.turn_deg, 90, -90, "%.0f° a second");
        ImGui::EndDisabled();
        draw_switches("Upgrades", W3DR_UNIT_UPGRADES, told.upgrades, true);
        draw_switches("Condition flags", W3DR_UNIT_CONDITIONS, told.conditions, false);
        draw_modules();
        ImGui::PopItemWidth();
        if (changed)
            timeline_give(owner, unit.unit, &told);
    }

private:
    std::vector<std::string> list(w3dr_unit_names which) const {
        std::vector<std::string> names;
        w3dr_unit_list(scene, unit.unit, which, collect_name, &names);
        return names;
    }

    void draw_title() const {
        const char *title = catalogue_title(owner, unit.name);
        wrapped_text(accent_color, *title ? title : unit.name);
        hint(*title ? unit.name : "No display name");
    }

    void draw_commands() {
        const struct {
            unit_command command;
            const char *label, *tip;
            bool is_on;
        } buttons[] = {{COMMAND_FIRE, "Fire", "One shot of its first weapon (X)", false},
                       {COMMAND_DRIVE, told.drives ? "Stop###drive" : "Drive###drive",
                        "At its top speed (D)", told.drives},
                       {COMMAND_DIE, unit.dead ? "Revive###die" : "Die###die",
                        "Plays its death, or undoes it (K)", unit.dead}};
        ImVec2 size = {width_of_one_in(3), ems(2)};
        for (const auto &button : buttons) {
            if (&button != buttons)
                ImGui::SameLine();
            ImGui::BeginDisabled(!unit_can_obey(&unit, button.command));
            if (toggle(button.label, button.is_on, size)) {
                changed |= orders_add_command(&told, &unit, button.command);
            }
            tooltip(button.tip);
            ImGui::EndDisabled();
        }
    }

    void draw_turrets() {
        if (!(unit.has_turret[0] || unit.has_turret[1]) || !section("Turret"))
            return;
        for (int i = 0; i < W3DR_TURRETS; i++) {
            if (!unit.has_turret[i])
                continue;
            changed |= ImGui::SliderFloat(i ? "Alt turn" : "Turn", &told.turrets[i].yaw_deg, -180,
                                          180, "%.0f°");
            changed |= ImGui::SliderFloat(i ? "Alt pitch" : "Pitch", &told.turrets[i].pitch_deg,
                                          -30, 90, "%.0f°");
        }
    }

    void draw_weapons() {
        if (unit_first_weapon(&unit) < 0 || !section("Weapons"))
            return;
        for (int slot = 0; slot < W3DR_WEAPON_SLOTS; slot++) {
            if (!*unit.weapons[slot])
                continue;
            ImGui::PushID(slot);
            trigger &pulled = told.triggers[slot];
            trigger before = pulled;
            if (ImGui::Button(unit.weapons[slot], {ImGui::CalcItemWidth(), 0}))
                pulled = TRIGGER_ONCE;
            tooltip((std::string("One shot of ") + unit.weapons[slot]).c_str());
            ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
            if (toggle("Hold", pulled == TRIGGER_HELD, {-1, 0}))
                pulled = pulled == TRIGGER_HELD ? TRIGGER_RELEASED : TRIGGER_HELD;
            tooltip("Keeps firing, at the weapon's own rate");
            changed |= pulled != before;
            ImGui::PopID();
        }
        changed |= ImGui::SliderFloat("Range", &told.range, 0, 400,
                                      told.range > 0 ? "%.0f" : "the weapon's");
    }

    void draw_state_list() {
        std::vector<std::string> states = list(W3DR_UNIT_STATES);
        states.erase(std::remove_if(states.begin(), states.end(),
                                    [](const std::string &state) {
                                        return name_equals(state.c_str(), "NONE");
                                    }),
                     states.end());
        states.insert(states.begin(), "");
        const ImGuiStyle &style = ImGui::GetStyle();
        float width = ImGui::GetContentRegionAvail().x - style.ScrollbarSize - ems(1);
        auto height_of = [&](const std::string &state) {
            return ImGui::CalcTextSize(state.c_str(), nullptr, false, width).y;
        };
        float height = ems(0.3F);
        for (const std::string &state : states)
            height += height_of(state) + style.ItemSpacing.y;
        if (!ImGui::BeginListBox("##states", {-1, std::min(height, ems(12))}))
            return;
        ImGui::PushStyleColor(ImGuiCol_Header, style.Colors[ImGuiCol_HeaderActive]);
        for (const std::string &state : states) {
            ImVec2 corner = ImGui::GetCursorScreenPos();
            if (ImGui::Selectable(("##" + state).c_str(),
                                  name_equals(state.c_str(), told.conditions.text), 0,
                                  {0, height_of(state)})) {
                orders_choose_state(&told, state.c_str());
                changed = true;
            }
            ImGui::GetWindowDrawList()->AddText(
                nullptr, 0, corner, ImGui::GetColorU32(ImGuiCol_Text),
                state.empty() ? "Default" : state.c_str(), nullptr, width);
            if ((&state - states.data()) % 2) // stripes tell apart those of several lines
                ImGui::GetWindowDrawList()->AddRectFilled(
                    ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), IM_COL32(255, 255, 255, 12));
        }
        ImGui::PopStyleColor();
        ImGui::EndListBox();
    }

    void draw_states() {
        if (!section("State"))
            return;
        draw_state_list();
        float percent = told.health * 100;
        if (ImGui::SliderFloat("Health", &percent, 1, 100, "%.0f%%",
                               ImGuiSliderFlags_AlwaysClamp)) {
            told.health = percent / 100;
            told.is_dead = false;
            changed = true;
        }
        draw_deaths();
    }

    void draw_deaths() {
        std::vector<std::string> deaths = list(W3DR_UNIT_DEATHS);
        if (deaths.empty() ||
            !ImGui::BeginCombo("Death", *told.death_type ? told.death_type : "NORMAL"))
            return;
        if (std::find(deaths.begin(), deaths.end(), "NORMAL") == deaths.end())
            deaths.insert(deaths.begin(), "NORMAL");
        for (const std::string &death : deaths)
            if (ImGui::Selectable(death.c_str(), death == told.death_type)) {
                text_copy(told.death_type, sizeof told.death_type, death.c_str());
                changed = true;
            }
        ImGui::EndCombo();
    }

    void draw_switches(const char *title, w3dr_unit_names which, words &chosen, bool is_open) {
        std::vector<std::string> names = list(which);
        if (names.empty() || !section(title, is_open))
            return;
        for (const std::string &name : names) {
            bool present = words_have(&chosen, name.c_str());
            size_t prefix = name_starts_with(name.c_str(), "Upgrade_") ? sizeof "Upgrade_" - 1 : 0;
            if (ImGui::Checkbox((name.substr(prefix) + "##" + name).c_str(), &present)) {
                words_put(&chosen, name.c_str(), present);
                changed = true;
            }
        }
    }

    // Which state each has matched: what a modder asks first when the wrong model shows.
    void draw_modules() const {
        if (!section("Draw modules"))
            return;
        for (uint32_t i = 0; i < unit.module_count; i++) {
            w3dr_module_info module;
            if (w3dr_unit_get_module(scene, unit.unit, i, &module) != W3DR_OK)
                continue;
            bool is_missing =
                *module.model && !module.object.generation && !module.in_transition && !unit.dead;
            ImGui::TextColored(is_missing ? error_color : cool_color, "%s%s",
                               *module.model ? module.model : "No model",
                               is_missing ? " (missing)" : "");
            ImGui::SameLine();
            ImGui::TextDisabled("%s", module.tag);
            std::string state = *module.conditions ? module.conditions : "Default state";
            ImGui::Indent(ems(0.8F));
            if (module.state >= 0)
                hint((state + (module.in_transition ? ", after a transition" : "")).c_str());
            ImGui::Unindent(ems(0.8F));
        }
    }

    session *owner;
    w3dr_scene *scene;
    const w3dr_unit_info &unit;
    orders told;
    bool changed = false;
};

} // namespace

void draw_unit_panel(session *owner, const w3dr_unit_info &unit) {
    Panel(owner, unit).draw();
}
