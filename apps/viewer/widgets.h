// The viewer's style, and small additions to Dear ImGui.
#ifndef VIEWER_WIDGETS_H
#define VIEWER_WIDGETS_H

#include "viewer/fonts.h"

#include <initializer_list>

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
bool section(const char *title);
bool matches(const char *name, const char *search);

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
