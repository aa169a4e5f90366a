#include "viewer/browser.h"

#include "viewer/widgets.h"

#include <algorithm>

extern "C" {
#include "base/text.h"
}

void collect_name(void *names, const char *name) {
    static_cast<std::vector<std::string> *>(names)->emplace_back(name);
}

void Browser::update(w3dr_assets *assets) {
    if (!listed) {
        files.clear();
        w3dr_assets_list(assets, ".map", collect_name, &files);
        w3dr_assets_list(assets, ".w3d", collect_name, &files);
        listed = true;
    }
    found.clear();
    for (const std::string &file : files)
        if (matches(path_base_name(file.c_str()), search))
            found.push_back(&file);
}

void Browser::step(w3dr_assets *assets, int by) {
    update(assets);
    if (found.empty())
        return;
    auto at = std::find_if(found.begin(), found.end(),
                           [&](const std::string *file) { return *file == current; });
    ptrdiff_t next = at == found.end() ? 0 : at - found.begin() + by;
    chosen_member = current =
        *found[size_t(std::clamp<ptrdiff_t>(next, 0, ptrdiff_t(found.size()) - 1))];
    wants_scroll = true;
}

void Browser::draw_panel(w3dr_assets *assets) {
    ImGui::SetNextItemWidth(-1);
    if (ImGui::InputTextWithHint("##path", "Path of a file, archive or game folder", path,
                                 sizeof path, ImGuiInputTextFlags_EnterReturnsTrue))
        chosen_path = path;
    tooltip("Press Enter to open it. Dropping it on the window does the same.");
    ImGui::SetNextItemWidth(-1);
    if (wants_focus)
        ImGui::SetKeyboardFocusHere();
    wants_focus = false;
    bool entered = ImGui::InputTextWithHint("##search", "Search", search, sizeof search,
                                            ImGuiInputTextFlags_EnterReturnsTrue |
                                                ImGuiInputTextFlags_AutoSelectAll);
    if (!listed || ImGui::IsItemEdited() || entered)
        update(assets);
    if (entered && !found.empty())
        chosen_member = current = *found[0];
    ImGui::TextDisabled("%d of %d models and maps", int(found.size()), int(files.size()));

    ImGui::BeginChild("files");
    float row = ImGui::GetTextLineHeightWithSpacing();
    for (size_t i = 0; wants_scroll && i < found.size(); i++)
        if (*found[i] == current)
            ImGui::SetScrollY(float(i) * row - ImGui::GetWindowHeight() / 2);
    wants_scroll = false;
    ImGuiListClipper clipper;
    clipper.Begin(int(found.size()), row);
    while (clipper.Step())
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++) {
            const std::string &file = *found[size_t(i)];
            ImGui::PushID(i);
            if (ImGui::Selectable(path_base_name(file.c_str()), file == current))
                chosen_member = current = file;
            ImGui::PopID();
        }
    ImGui::EndChild();
}
