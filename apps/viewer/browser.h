// The models and maps of the asset path, to search and to open.
#ifndef VIEWER_BROWSER_H
#define VIEWER_BROWSER_H

#include <w3dr/assets.h>

#include <optional>
#include <string>
#include <vector>

// A w3dr_name_visitor that fills a vector of strings.
void collect_name(void *names, const char *name);

class Browser {
public:
    // The asset path has changed.
    void forget() {
        listed = false;
    }
    void focus_search() {
        wants_focus = true;
    }

    void draw_panel(w3dr_assets *assets, const char *game);
    // Chooses the next file that the search finds, or an earlier one.
    void step(w3dr_assets *assets, int by);

    // What the user has asked to open, for the viewer to take.
    std::string chosen_member, chosen_path;
    std::optional<std::string> chosen_game;

private:
    void draw_paths(const char *game);
    void update(w3dr_assets *assets);

    std::vector<std::string> files;
    std::vector<const std::string *> found;
    std::string current;
    char search[128] = "", path[1024] = "", typed_game[1024] = "";
    bool listed = false, wants_focus = false, wants_scroll = false;
};

#endif
