// The viewer: its loop, its keys, and the side panel that holds the others.
#ifndef VIEWER_VIEWER_H
#define VIEWER_VIEWER_H

#include "viewer/browser.h"
#include "viewer/dazzle_editor.h"
#include "viewer/window.h"

class Viewer {
public:
    Viewer(session *opened, Log &messages, Window &screen)
        : owner(opened), log(messages), window(screen), browser(opened), editor(opened, messages) {
        markers.map = session_shown(opened).wants_marks;
    }
    // Until the window is closed. False if the GPU fails for good.
    bool run();

private:
    enum Tab { BROWSE, MODEL, SCENE, DAZZLES, LOG, TAB_COUNT };

    // viewer.cpp
    void take_scene(bool keep_camera);
    void follow_replay();
    void forget_what_is_gone();
    void seek();
    void aim();
    void go_home();
    bool add_to_scene(const std::string &file);
    void open_chosen();
    bool reload();
    bool moves() const;
    void interact();
    bool draw(uint32_t elapsed_ms);
    void screenshot();
    Subject *subject();
    std::optional<w3dr_unit_info> unit();

    // pointer.cpp
    void steer();
    void pick_under_pointer();
    void choose_subject(w3dr_object object);

    // panels.cpp
    void draw_panels();
    void draw_tab(Tab tab);
    void draw_model_tab();
    void draw_scene_tab();
    void draw_map_settings();
    void draw_side_panel();
    void draw_foot();
    void draw_close_question();
    // What the panels leave of the window, in pixels.
    struct Gap {
        float left, width;
    };
    Gap gap();
    // The same for the camera, which must not jump when a click brings up a unit's panel.
    Gap framed_gap();

    // keys.cpp
    void press(KeyPress press);
    void press_in_time(int key);
    void draw_keys();

    session *owner;
    Log &log;
    Window &window;
    shown input = {};
    w3dr_frame_desc frame = {};
    std::vector<Subject> subjects; // the input's objects, and then one that was clicked
    size_t subject_index = 0;
    std::optional<w3dr_color> house_color;
    orbit view = {};
    std::optional<pick> picked;
    std::optional<uint32_t> wanted_ms;
    std::optional<ImVec2> pressed_at; // while the left button may still make a click
    Browser browser;
    DazzleEditor editor;
    Markers markers;
    std::optional<Tab> wanted_tab;
    double frame_ms = 0;
    bool steering = false, panels_shown = true, keys_shown = false;
    bool wants_screenshot = false, done = false;
};

#endif
