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

std::optional<w3dr_unit_info> Viewer::unit() {
    w3dr_unit_info info;
    return subject() && session_find_unit(owner, subject()->handle(), &info) ? std::optional(info)
                                                                             : std::nullopt;
}

void Viewer::go_home() {
    float share = std::max(framed_gap().width / float(window.width), 0.4F);
    view = session_home(owner, float(window.width) / float(window.height), share);
}

// The look and the house colour that the user chose last from one input to the next.
void Viewer::take_scene(bool keep_camera) {
    bool is_first = !frame.scene;
    w3dr_frame_desc before = frame;
    if (input.object_count == 1 && subjects[0].chosen_color())
        house_color = subjects[0].chosen_color();
    input = session_shown(owner);
    frame = *input.frame;
    if (!is_first) {
        frame.look = before.look;
        frame.wireframe = before.wireframe;
    }
    subjects.clear();
    for (uint32_t i = 0; i < input.object_count; i++)
        subjects.emplace_back(owner, session_object(owner, i));
    subject_index = input.map.file ? subjects.size() : 0; // on a map, none until one is clicked
    picked.reset();
    wanted_ms.reset();
    if (subjects.size() == 1 && house_color)
        subjects[0].choose_color(*house_color);
    editor.start(subject());
    if (!keep_camera)
        go_home();
    if (is_first)
        wanted_tab = input.is_dazzle_ini                   ? DAZZLES
                     : input.is_lone_unit || input.is_demo ? BROWSE
                     : subjects.size() == 1                ? MODEL
                     : input.map.file                      ? SCENE
                                                           : BROWSE;
    window.set_title(std::string(input.name) + " - w3dr");
}

// Sets in a scene that was made again what the panels had set in the last one.
void Viewer::follow_replay() {
    shown now = session_shown(owner);
    if (now.replays == input.replays)
        return;
    input.replays = now.replays;
    input.map = now.map;
    frame.scene = now.frame->scene;
    w3dr_scene_set_background(frame.scene, input.background);
    w3dr_scene_set_dazzle_options(frame.scene, &input.dazzles);
    w3dr_object_info info;
    for (uint32_t i = 0; i < subjects.size(); i++) {
        w3dr_object object =
            i < input.object_count ? session_object(owner, i) : subjects[i].handle();
        if (session_find_object(owner, object, &info))
            subjects[i].move_to(frame.scene, object);
    }
    forget_what_is_gone();
    editor.move_to(frame.scene, subject());
}

void Viewer::forget_what_is_gone() {
    w3dr_object_info info;
    if (subjects.size() > input.object_count &&
        !session_find_object(owner, subjects.back().handle(), &info))
        choose_subject({});
}

void Viewer::seek() {
    if (auto time = std::exchange(wanted_ms, {}))
        timeline_seek(owner, *time);
    follow_replay();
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
    }
    std::string path = std::exchange(window.dropped, {});
    std::optional<std::string> member = std::exchange(browser.chosen_member, {});
    if (path.empty())
        path = std::exchange(browser.chosen_path, {});
    if ((path.empty() && !member) || add_to_scene(path.empty() ? *member : path))
        return;
    log.clear();
    bool opened = path.empty() ? session_open_member(owner, member->c_str())
                               : session_open(owner, path.c_str());
    take_scene(!opened);
    if (!path.empty() && subjects.empty() && !input.map.file)
        wanted_tab = BROWSE;
}

bool Viewer::reload() {
    return log.follow([&] {
        if (!session_reload(owner))
            return false;
        if (session_shown(owner).serial != input.serial)
            take_scene(!subjects.empty() || input.map.file);
        follow_replay();
        editor.drafts.apply(input.assets);
        for (Subject &each : subjects)
            each.forget_animations();
        return true;
    });
}

bool Viewer::moves() const {
    return session_moves(owner) ||
           (!timeline_of(owner).is_paused && (input.has_motion || editor.trial_blinks()));
}

void Viewer::screenshot() {
    const char *file = w3dr_view_draw(window.view, &frame) == W3DR_OK
                           ? session_screenshot(owner, window.view, window.width, window.height)
                           : nullptr;
    if (file)
        log.announce(std::string("Saved ") + file);
}

// The target goes in the middle of what the panels leave.
void Viewer::aim() {
    orbit_follow(&view, session_shown(owner).anchor);
    frame.camera = orbit_camera(&view, frame.scene, 0);
    session_set_camera(owner, &frame.camera);
    if (std::exchange(wants_screenshot, false))
        screenshot();
    Gap free = framed_gap();
    float middle = (free.left + free.width / 2) / float(window.width);
    frame.camera = orbit_camera(&view, frame.scene, std::clamp(middle - 0.5F, -0.3F, 0.3F));
}

void Viewer::interact() {
    window.begin_frame();
    if (!frame.scene)
        take_scene(false);
    if (!ImGui::IsAnyMouseDown())
        seek();
    forget_what_is_gone();
    for (KeyPress key : window.keys)
        press(key);
    open_chosen();
    steer();
    aim();
    draw_panels();
    window.end_frame();
}

// The panels are cheap to run, and the scene may be slow to draw. So they take all waiting input
// before it is drawn once.
bool Viewer::draw(uint32_t elapsed_ms) {
    timeline_advance(owner, elapsed_ms);
    if (frame.scene)
        follow_replay();
    do
        interact();
    while (window.has_input() && !done);
    seek();
    aim();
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
