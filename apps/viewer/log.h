// The diagnostics since the input was opened.
#ifndef VIEWER_LOG_H
#define VIEWER_LOG_H

#include <w3dr/base.h>

#include <string>
#include <vector>

class Log {
public:
    static void listen(void *log, const w3dr_diagnostic *diagnostic);
    void clear();
    // News of the viewer's own, such as where a file was saved.
    void announce(const std::string &text);
    // Runs `reload`. If it says that files changed, an older complaint leaves the banner.
    template <typename Reload> bool follow(Reload reload) {
        unsigned before = serial;
        bool changed = reload();
        if (changed && serial == before && banner.severity > W3DR_NOTE)
            banner = {};
        return changed || serial != before;
    }

    size_t problem_count() const;
    void draw_panel();
    void draw_banner(float left, float width);

private:
    struct Entry {
        w3dr_severity severity = W3DR_NOTE;
        std::string text;
    };
    std::vector<Entry> entries;
    Entry banner;
    unsigned serial = 0;
};

#endif
