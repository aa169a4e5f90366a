#include "viewer/browser.h"

#include "viewer/widgets.h"

#include <algorithm>
#include <cstring>
#include <utility>

extern "C" {
#include "base/text.h"
}

static const struct {
    const char *name;
    ImVec4 color;
} kinds_shown[ENTRY_KINDS] = {
    {"Units", {0.5F, 0.85F, 0.5F, 1}},   {"Buildings", {0.45F, 0.7F, 1, 1}},
    {"Effects", {1, 0.55F, 0.35F, 1}},   {"Props", {0.78F, 0.6F, 0.95F, 1}},
    {"Models", {0.68F, 0.7F, 0.75F, 1}}, {"Maps", {0.95F, 0.85F, 0.45F, 1}}};

// Beside the item before, at its left.
static void draw_dot(int kind) {
    ImVec2 corner = ImGui::GetItemRectMin();
    ImGui::GetWindowDrawList()->AddCircleFilled(
        {corner.x + ems(0.65F), corner.y + ImGui::GetItemRectSize().y / 2}, ems(0.22F),
        ImGui::GetColorU32(kinds_shown[kind].color));
}

void Browser::step(int by) {
    matches found = catalogue_search(owner, search, kinds);
    if (found.count == 0)
        return;
    const entry *const *end = found.entries + found.count;
    auto at = std::find_if(found.entries, end,
                           [&](const entry *each) { return each->member == current; });
    ptrdiff_t next = at == end ? 0 : at - found.entries + by;
    chosen_member = current =
        found.entries[std::clamp<ptrdiff_t>(next, 0, found.count - 1)]->member;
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
    if (ImGui::Button("Open", {-1, 0}))
        chosen_path.assign(game, strcspn(game, GAME_SEPARATOR));
    ImGui::EndDisabled();
}

// Each shows how many of its kind the search finds. None chosen means all.
void Browser::draw_kinds(const matches &found) {
    ImVec2 size = {width_of_one_in(3), 0};
    ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0, 0.5F});
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(ImGuiCol_FrameBg));
    for (int kind = 0; kind < ENTRY_KINDS; kind++) {
        if (kind % 3)
            ImGui::SameLine();
        uint32_t bit = 1U << kind;
        if (toggle((std::string("   ") + kinds_shown[kind].name).c_str(), kinds & bit, size))
            kinds = kinds == bit ? 0 : bit;
        draw_dot(kind);
        std::string count = std::to_string(found.counts[kind]);
        ImGui::GetWindowDrawList()->AddText(
            {ImGui::GetItemRectMax().x - ImGui::CalcTextSize(count.c_str()).x - ems(0.3F),
             ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y},
            ImGui::GetColorU32(kinds & bit ? ImGuiCol_Text : ImGuiCol_TextDisabled), count.c_str());
    }
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
}

static bool draw_entry(const entry &listed, bool is_current) {
    bool chosen = ImGui::Selectable("##entry", is_current);
    draw_dot(listed.kind);
    if (ImGui::IsItemHovered() && listed.kind < ENTRY_MODEL)
        tooltip((std::string(listed.name) + "\n" + listed.species + (*listed.side ? " of " : "") +
                 listed.side)
                    .c_str());
    want_glyphs(listed.title);
    want_glyphs(listed.name);
    ImGui::SameLine(ems(1.1F));
    ImGui::TextUnformatted(*listed.title ? listed.title : listed.name);
    if (*listed.title || listed.kind == ENTRY_EFFECT) {
        ImGui::SameLine();
        ImGui::TextDisabled("%s", *listed.title ? listed.name : listed.species);
    }
    return chosen;
}

void Browser::draw_entries(const matches &found) {
    if (found.count == 0)
        hint(*search ? "Nothing has all of those words."
                     : "There is nothing here. Drop a mod's folder on the window, or give its path "
                       "below.");
    float row = ImGui::GetTextLineHeightWithSpacing();
    for (uint32_t i = 0; wants_scroll && i < found.count; i++)
        if (found.entries[i]->member == current)
            ImGui::SetScrollY(float(i) * row - ImGui::GetWindowHeight() / 2);
    wants_scroll = false;
    ImGuiListClipper clipper;
    clipper.Begin(int(found.count), row);
    while (clipper.Step())
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++) {
            const entry &listed = *found.entries[i];
            ImGui::PushID(i);
            if (draw_entry(listed, listed.member == current))
                chosen_member = current = listed.member;
            ImGui::PopID();
        }
}

void Browser::draw_language(const matches &found) {
    const char *usual = "Names as in the game";
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::BeginCombo("##language", language.empty() ? usual : language.c_str()))
        return;
    std::string before = language;
    if (ImGui::Selectable(usual, language.empty()))
        language.clear();
    for (uint32_t i = 0; i < found.language_count; i++)
        if (ImGui::Selectable(found.languages[i], language == found.languages[i]))
            language = found.languages[i];
    ImGui::EndCombo();
    if (language != before)
        catalogue_set_language(owner, language.c_str());
}

void Browser::draw_panel(const shown &input) {
    want_glyphs(search);
    ImGui::SetNextItemWidth(-1);
    if (std::exchange(wants_focus, false))
        ImGui::SetKeyboardFocusHere();
    bool entered = ImGui::InputTextWithHint(
        "##search", "Search by name, display name or side", search, sizeof search,
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    bool is_new_search = ImGui::IsItemEdited();
    uint32_t kinds_before = kinds;
    matches found = catalogue_search(owner, search, kinds);
    if (entered && found.count > 0)
        chosen_member = current = found.entries[0]->member;
    draw_kinds(found);

    bool has_languages = found.language_count > 1 || !language.empty();
    bool can_go_back = *input.member && *input.input_name;
    float rows_below = 2 + float(has_languages) + float(can_go_back);
    ImGui::BeginChild("entries", {0, -rows_below * ImGui::GetFrameHeightWithSpacing()});
    if (is_new_search || kinds != kinds_before)
        ImGui::SetScrollY(0);
    draw_entries(found);
    ImGui::EndChild();
    if (can_go_back && ImGui::Button((std::string("Back to ") + input.input_name).c_str(), {-1, 0}))
        chosen_member = current = "";
    if (has_languages)
        draw_language(found);
    draw_paths(input.game);
}
