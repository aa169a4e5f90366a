#include "viewer/viewer.h"

#include "viewer/widgets.h"

extern "C" {
#include "base/text.h"
}

#include <algorithm>
#include <cmath>
#include <utility>

Subject *Viewer::subject() {
    return subject_index < subjects.size() ? &subjects[subject_index] : nullptr;
}

// The share of the window's width that the side panel takes.
float Viewer::covered_share() const {
    return std::min(panel_width() / float(window.width), 0.6F);
}

void Viewer::go_home() {
    auto width = float(window.width);
    float share = 1 - covered_share();
    orbit.take(frame.scene, session_home_camera(owner, share * width / float(window.height)),
               1 / share);
    if (input.map.file && !input.has_camera)
        orbit.widen_to(50); // an overview has almost no perspective
}

// The look and the house colour that the user chose last from one input to the next.
void Viewer::take_scene(bool keep_camera) {
    bool is_first = !frame.scene;
    w3dr_frame_desc before = frame;
    input = session_shown(owner);
    frame = *input.frame;
    if (!is_first) {
        frame.look = before.look;
        frame.wireframe = before.wireframe;
    }
    if (subjects.size() == 1 && subject()->chosen_color())
        house_color = subject()->chosen_color();
    subjects.clear();
    for (uint32_t i = 0; i < input.object_count; i++)
        subjects.emplace_back(input, session_object(owner, i));
    subject_index = 0;
    if (subjects.size() == 1 && house_color)
        subject()->choose_color(*house_color);
    editor.start(subject());
    if (!keep_camera)
        go_home();
    if (is_first)
        wanted_tab = input.is_dazzle_ini    ? DAZZLES
                     : subjects.size() == 1 ? MODEL
                     : input.map.file       ? SCENE
                                            : FILES;
    window.set_title(std::string(input.name) + " - w3dr");
}

// Dazzle types, and an animation that fits, are for what is open already.
bool Viewer::add_to_scene(const std::string &file) {
    if (name_ends_with(file.c_str(), ".ini")) {
        if (w3dr_assets_load_dazzles(input.assets, file.c_str()) == W3DR_OK)
            log.announce("The dazzle types now come from " + file);
        editor.drafts.apply(input.assets);
        return true;
    }
    w3dr_file_info info;
    if (!subject() || !name_ends_with(file.c_str(), ".w3d"))
        return false;
    // What cannot be read leaves all as it was.
    return w3dr_assets_load(input.assets, file.c_str(), &info) != W3DR_OK ||
           (!info.model && info.animation && subject()->play_if_it_fits(info.animation));
}

void Viewer::open_chosen() {
    if (auto game = std::exchange(browser.chosen_game, {})) {
        log.clear();
        if (session_set_game(owner, game->c_str()))
            take_scene(true);
        browser.forget();
    }
    std::string path = std::exchange(window.dropped, {});
    std::string member = std::exchange(browser.chosen_member, {});
    if (path.empty())
        path = std::exchange(browser.chosen_path, {});
    if ((path.empty() && member.empty()) || add_to_scene(path.empty() ? member : path))
        return;
    log.clear();
    bool opened = path.empty() ? session_open_member(owner, member.c_str())
                               : session_open(owner, path.c_str());
    take_scene(!opened);
    if (!path.empty()) {
        browser.forget();
        if (subjects.empty() && !input.map.file)
            wanted_tab = FILES;
    }
}

bool Viewer::reload() {
    return log.follow([&] {
        if (!session_reload(owner))
            return false;
        if (session_shown(owner).serial != input.serial)
            take_scene(!subjects.empty() || input.map.file);
        editor.drafts.apply(input.assets);
        browser.forget();
        for (Subject &each : subjects)
            each.forget_animations();
        return true;
    });
}

bool Viewer::moves() const {
    auto subject_moves = [](const Subject &each) { return each.moves(); };
    return !paused && (input.map.file || input.has_motion || editor.trial_blinks() ||
                       w3dr_scene_particle_count(frame.scene) > 0 ||
                       std::any_of(subjects.begin(), subjects.end(), subject_moves));
}

void Viewer::screenshot() {
    const char *file = w3dr_view_draw(window.view, &frame) == W3DR_OK
                           ? session_screenshot(owner, window.view, window.width, window.height)
                           : nullptr;
    if (file)
        log.announce(std::string("Saved ") + file);
}

void Viewer::interact() {
    window.begin_frame();
    if (!frame.scene)
        take_scene(false);
    for (KeyPress key : window.keys)
        press(key);
    open_chosen();
    steering = orbit.steer(frame.scene, window.arrows().x, window.arrows().y);
    frame.camera = orbit.camera(frame.scene);
    session_set_camera(owner, &frame.camera);
    if (std::exchange(wants_screenshot, false))
        screenshot();
    frame.camera = orbit.camera(frame.scene, covered_share() / 2);
    draw_panels();
    window.end_frame();
}

// The panels are cheap to run, and the scene may be slow to draw. So they take all waiting input
// before it is drawn once.
bool Viewer::draw(uint32_t elapsed_ms) {
    if (!paused)
        session_advance(owner, elapsed_ms);
    do
        interact();
    while (window.has_input() && !done);
    return window.show(frame);
}

bool Viewer::run() {
    constexpr double reload_period = 0.25;
    constexpr double longest_step = 0.25;
    // Panels take a few frames to settle after an event, and afterglow a moment to fade.
    constexpr double linger = 0.4;
    constexpr int settling_frames = 3;
    double last_frame = Window::clock();
    double last_reload = last_frame;
    double last_event = last_frame;
    int frames_owed = settling_frames;
    while (!done) {
        bool busy = frames_owed > 0 || last_frame < last_event + linger || steering || moves();
        bool stirred = window.wait(busy && window.is_visible() ? 0 : reload_period);
        double now = Window::clock();
        if (frame.scene && now >= last_reload + reload_period) {
            stirred |= reload();
            last_reload = now;
        }
        if (stirred) {
            last_event = now;
            frames_owed = settling_frames;
        }
        if (!stirred && !(busy && window.is_visible()))
            continue;
        double step = std::min(now - last_frame, longest_step);
        if (!draw(uint32_t(std::llround(now * 1000) - std::llround((now - step) * 1000))))
            return false;
        last_frame = now;
        frames_owed = std::max(frames_owed - 1, 0);
        frame_ms += ((Window::clock() - now) * 1000 - frame_ms) * 0.25;
    }
    return true;
}
