// The viewer: its loop, its keys, and the side panel that holds the others.
#ifndef VIEWER_VIEWER_H
#define VIEWER_VIEWER_H

#include "viewer/browser.h"
#include "viewer/dazzle_editor.h"
#include "viewer/orbit.h"
#include "viewer/window.h"

class Viewer {
public:
    Viewer(session *opened, Log &messages, Window &screen)
        : owner(opened), log(messages), window(screen), editor(opened, messages) {
        markers.map = session_shown(opened).wants_marks;
    }
    // Until the window is closed. False if the GPU fails for good.
    bool run();

private:
    enum Tab { FILES, MODEL, SCENE, DAZZLES, LOG, TAB_COUNT };

    // viewer.cpp
    void take_scene(bool keep_camera);
    float covered_share() const;
    void go_home();
    bool add_to_scene(const std::string &file);
    void open_chosen();
    bool reload();
    bool moves() const;
    void interact();
    bool draw(uint32_t elapsed_ms);
    void screenshot();
    Subject *subject();

    // panels.cpp
    void draw_panels();
    void draw_tab(Tab tab);
    void draw_model_tab();
    void draw_scene_tab();
    void draw_map_settings();
    void draw_status(float left);
    void draw_close_question();
    float panel_width() const;

    // keys.cpp
    void press(KeyPress press);
    void draw_keys();

    session *owner;
    Log &log;
    Window &window;
    shown input = {};
    w3dr_frame_desc frame = {};
    std::vector<Subject> subjects;
    size_t subject_index = 0;
    std::optional<w3dr_color> house_color;
    Orbit orbit;
    Browser browser;
    DazzleEditor editor;
    Markers markers;
    std::optional<Tab> wanted_tab;
    double frame_ms = 0;
    bool paused = false, steering = false, panels_shown = true, keys_shown = false;
    bool wants_screenshot = false, done = false;
};

#endif
