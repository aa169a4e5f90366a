// The window, its renderer and view, and Dear ImGui, which is drawn as the view's overlay.
#ifndef VIEWER_WINDOW_H
#define VIEWER_WINDOW_H

#include "viewer/fonts.h"
#include "viewer/input.h"
#include "viewer/logic.h"

#include <string>
#include <vector>

struct GLFWwindow;

class Window {
public:
    explicit Window(session *opened) : owner(opened) {
    }
    Window(const Window &) = delete;
    ~Window();
    // False after saying why.
    bool open(uint32_t wanted_width, uint32_t wanted_height);
    void set_title(const std::string &title);

    // Sleeps for at most that long. True if the user did something.
    bool wait(double seconds);
    bool is_visible() const;
    static double clock();

    bool has_input() const {
        return input.is_busy();
    }
    ImVec2 arrows() const {
        return input.arrows();
    }

    // Panels are made between these two.
    void begin_frame();
    void end_frame();
    // Draws a scene under the latest panels. False if the GPU cannot go on.
    bool show(const w3dr_frame_desc &frame);

    // What happened since the last frame.
    std::vector<KeyPress> keys;
    std::string dropped;
    bool close_requested = false;

    w3dr_renderer *renderer = nullptr;
    w3dr_view *view = nullptr;
    uint32_t width = 0, height = 0;

private:
    void listen();
    bool open_gpu();
    void close_gpu();
    void update_font();
    void queue_overlay();

    session *owner;
    GLFWwindow *handle = nullptr;
    bool stirred = true;
    Input input;
    double last_frame = 0;
    Fonts fonts;
    w3dr_image font = {};
    std::vector<w3dr_overlay_vertex> vertices;
};

#endif
