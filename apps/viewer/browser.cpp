#include "viewer/browser.h"

#include "viewer/widgets.h"

#include <algorithm>
#include <cstring>

extern "C" {
#include "base/text.h"
#include "viewer/session.h"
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

static bool edit_path(const char *id, const char *hint, char *text, size_t size) {
    want_glyphs(text);
    return ImGui::InputTextWithHint(id, hint, text, size, ImGuiInputTextFlags_EnterReturnsTrue);
}

// Windows copies a path in quotes.
static std::string unquoted(const std::string &path) {
    bool is_quoted = path.size() > 1 && path.front() == '"' && path.back() == '"';
    return is_quoted ? path.substr(1, path.size() - 2) : path;
}

void Browser::draw_paths(const char *game) {
    ImGui::SetNextItemWidth(-1);
    if (edit_path("##path", "Path of a file, archive or folder", path, sizeof path))
        chosen_path = unquoted(path);
    tooltip("Press Enter to open it. Dropping it on the window does the same.");
    ImGui::SetNextItemWidth(-ems(4.5F));
    if (edit_path("##game", "Path of your game", typed_game, sizeof typed_game))
        chosen_game = typed_game;
    if (!ImGui::IsItemActive())
        text_copy(typed_game, sizeof typed_game, game);
    tooltip("What an input lacks is sought in this game, next time too. Press Enter to change it.");
    ImGui::SameLine();
    ImGui::BeginDisabled(!*game);
    if (ImGui::Button("Browse", {-1, 0}))
        chosen_path.assign(game, strcspn(game, GAME_SEPARATOR));
    ImGui::EndDisabled();
}

void Browser::draw_panel(w3dr_assets *assets, const char *game) {
    draw_paths(game);
    want_glyphs(search);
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
            want_glyphs(file.c_str());
            ImGui::PushID(i);
            if (ImGui::Selectable(path_base_name(file.c_str()), file == current))
                chosen_member = current = file;
            ImGui::PopID();
        }
    ImGui::EndChild();
}
