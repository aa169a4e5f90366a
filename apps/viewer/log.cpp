#include "viewer/log.h"

#include "viewer/widgets.h"

extern "C" {
#include "base/text.h"
}

#include <algorithm>

static ImVec4 color_of(w3dr_severity severity) {
    return severity == W3DR_ERROR     ? error_color
           : severity == W3DR_WARNING ? warning_color
                                      : ImGui::GetStyleColorVec4(ImGuiCol_Text);
}

void Log::listen(void *log, const w3dr_diagnostic *diagnostic) {
    constexpr size_t most_entries = 1000;
    Log &self = *static_cast<Log *>(log);
    std::string place = path_base_name(diagnostic->file);
    if (diagnostic->line)
        place += ":" + std::to_string(diagnostic->line);
    Entry entry = {diagnostic->severity, place + (place.empty() ? "" : ": ") + diagnostic->message +
                                             " [" + diagnostic->code + "]"};
    if (entry.severity > W3DR_NOTE) {
        self.serial++;
        if (entry.severity >= self.banner.severity)
            self.banner = entry;
    }
    auto same = [&](const Entry &other) { return other.text == entry.text; };
    if (self.entries.size() < most_entries &&
        std::none_of(self.entries.begin(), self.entries.end(), same))
        self.entries.push_back(entry);
}

void Log::clear() {
    entries.clear();
    banner = {};
}

void Log::announce(const std::string &text) {
    banner = {W3DR_NOTE, text};
}

size_t Log::problem_count() const {
    return size_t(std::count_if(entries.begin(), entries.end(),
                                [](const Entry &entry) { return entry.severity > W3DR_NOTE; }));
}

void Log::draw_panel() {
    if (entries.empty()) {
        hint("Nothing is missing or broken.");
        return;
    }
    if (ImGui::Button("Copy")) {
        std::string all;
        for (const Entry &entry : entries)
            all += entry.text + "\n";
        ImGui::SetClipboardText(all.c_str());
    }
    ImGui::SameLine();
    if (ImGui::Button("Clear"))
        clear();
    ImGui::BeginChild("entries");
    for (const Entry &entry : entries) {
        wrapped_text(color_of(entry.severity), entry.text.c_str());
        ImGui::Separator();
    }
    ImGui::EndChild();
}

void Log::draw_banner(float left, float width) {
    if (banner.text.empty())
        return;
    ImGui::SetNextWindowPos({left + ems(1), ems(1)});
    ImGui::SetNextWindowSize({std::max(width - ems(2), ems(12)), 0});
    ImGui::Begin("banner", nullptr, fixed_window);
    wrapped_text(color_of(banner.severity), banner.text.c_str());
    if (ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left))
        banner = {};
    ImGui::End();
}
