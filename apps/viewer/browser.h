// The panel in which units, effects and files are searched and opened.
#ifndef VIEWER_BROWSER_H
#define VIEWER_BROWSER_H

#include "viewer/logic.h"

#include <optional>
#include <string>

class Browser {
public:
    explicit Browser(session *opened) : owner(opened) {
    }
    void focus_search() {
        wants_focus = true;
    }

    void draw_panel(const shown &input);
    // Chooses the next entry that the search finds, or an earlier one.
    void step(int by);

    // What the user has asked to open, for the viewer to take. An empty member is the input itself.
    std::string chosen_path;
    std::optional<std::string> chosen_member, chosen_game;

private:
    void draw_paths(const char *game);
    void draw_kinds(const matches &found);
    void draw_entries(const matches &found);
    void draw_language(const matches &found);

    session *owner;
    std::string current, language;
    uint32_t kinds = 0;
    char search[128] = "", path[1024] = "", typed_game[1024] = "";
    bool wants_focus = false, wants_scroll = false;
};

#endif
