// The viewer's style, and small additions to Dear ImGui.
#ifndef VIEWER_WIDGETS_H
#define VIEWER_WIDGETS_H

#include "viewer/fonts.h"

#include <initializer_list>
#include <string>
#include <vector>

inline const ImVec4 accent_color = {1.0F, 0.72F, 0.3F, 1};
inline const ImVec4 cool_color = {0.45F, 0.78F, 1.0F, 1};
inline const ImVec4 warning_color = {1.0F, 0.85F, 0.35F, 1};
inline const ImVec4 error_color = {1.0F, 0.45F, 0.4F, 1};

constexpr ImGuiWindowFlags fixed_window =
    ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing;

// Sizes follow the font, and so the screen's density.
inline float ems(float count) {
    return count * ImGui::GetFontSize();
}

void set_style(float scale);
void wrapped_text(ImVec4 color, const char *text);
void hint(const char *text);
// For the item before.
void tooltip(const char *text);
bool section(const char *title, bool starts_open = true);
// A button that is lit while `is_on`. True when it is pressed.
bool toggle(const char *label, bool is_on, ImVec2 size);
// For items that share a row.
float width_of_one_in(int count);
// A w3dr_name_visitor that fills a vector of strings.
void collect_name(void *names, const char *name);

bool choose_index(const char *label, int &index, std::initializer_list<const char *> names);

// The names stand for the values from 0 up.
template <typename Enum>
bool choose(const char *label, Enum &value, std::initializer_list<const char *> names) {
    int index = int(value);
    bool changed = choose_index(label, index, names);
    value = Enum(index);
    return changed;
}

#endif
