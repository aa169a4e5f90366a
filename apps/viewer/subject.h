// One object of the scene under inspection: its parts, bones, animation and colour.
#ifndef VIEWER_SUBJECT_H
#define VIEWER_SUBJECT_H

#include "viewer/logic.h"

#include <optional>
#include <string>
#include <vector>

struct Markers {
    bool bones = false, bone_names = false, boxes = false, map = false;
};

// What --marks shows.
void draw_map_markers(w3dr_scene *scene, const w3dr_camera &camera);
// Outlines and names what was clicked, with the label between the panels. False once it is gone.
bool draw_pick(session *owner, const pick &picked, const w3dr_camera &camera, float left,
               float width);

class Subject {
public:
    Subject(session *opened, w3dr_object handle);

    // The clock has gone back.
    void move_to(w3dr_scene *new_scene, w3dr_object new_object);

    void draw_panel(Markers &markers);
    void draw_markers(const Markers &markers, const w3dr_camera &camera);
    bool play_if_it_fits(const std::string &name);
    // The files have changed.
    void forget_animations() {
        animations.reset();
    }
    void choose_color(w3dr_color chosen);
    // The house colour, if it is not the input's.
    std::optional<w3dr_color> chosen_color() const {
        return color;
    }
    w3dr_object_info info() const;
    w3dr_object handle() const {
        return object;
    }

private:
    void draw_animation();
    void draw_animation_list(playback now);
    void draw_parts();
    void draw_surfaces(uint32_t part, uint32_t count) const;
    void draw_bones();
    void play(playback how, const std::string &animation);

    session *owner;
    w3dr_assets *assets;
    w3dr_scene *scene;
    w3dr_object object;
    std::optional<w3dr_color> color;
    std::optional<std::vector<std::string>> animations;
    char search[64] = "";
    int pointed_part = -1, pointed_bone = -1; // at which the mouse points, in the lists
};

#endif
