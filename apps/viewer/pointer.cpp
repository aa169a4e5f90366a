// What the mouse and the arrow keys do in the picture: they move the camera, and pick.
#include "viewer/viewer.h"

#include "viewer/widgets.h"

#include <cmath>

// An object that the input does not list, such as a map's, takes the last place. Zero clears that.
void Viewer::choose_subject(w3dr_object object) {
    subjects.erase(subjects.begin() + input.object_count, subjects.end());
    size_t index = 0;
    while (index < subjects.size() && !(subjects[index].handle() == object))
        index++;
    if (index == subjects.size() && object.generation)
        subjects.emplace_back(owner, object);
    if (index < subjects.size())
        subject_index = index;
    else if (subject_index >= subjects.size() || input.map.file)
        subject_index = input.map.file ? subjects.size() : 0;
}

void Viewer::pick_under_pointer() {
    const ImGuiIO &io = ImGui::GetIO();
    pick found;
    picked.reset();
    if (pick_at(owner, &frame.camera, io.DisplaySize.x, io.DisplaySize.y, io.MousePos.x,
                io.MousePos.y, &found))
        picked = found;
    choose_subject(picked ? found.object : w3dr_object{});
}

void Viewer::steer() {
    const ImGuiIO &io = ImGui::GetIO();
    ImVec2 drag = {io.MouseDelta.x / io.DisplaySize.x, io.MouseDelta.y / io.DisplaySize.x};
    if (io.MouseClicked[0])
        pressed_at = io.WantCaptureMouse ? std::nullopt : std::optional(io.MousePos);
    if (pressed_at &&
        std::hypot(io.MousePos.x - pressed_at->x, io.MousePos.y - pressed_at->y) > ems(0.25F))
        pressed_at.reset();
    if (pressed_at && !io.MouseDown[0]) {
        pressed_at.reset();
        pick_under_pointer();
    }
    if (!io.WantCaptureMouse) {
        bool dragged = (drag.x != 0 || drag.y != 0) && ImGui::IsAnyMouseDown() && !pressed_at &&
                       !io.MouseClicked[1] && !io.MouseClicked[2];
        if (dragged && io.MouseDown[0] && !io.KeyShift)
            orbit_turn(&view, drag.x, drag.y);
        else if (dragged)
            orbit_pan(&view, frame.scene, drag.x, drag.y);
        orbit_zoom(&view, io.MouseWheel);
    }

    ImVec2 arrows = window.arrows();
    float step = 0.7F * io.DeltaTime;
    steering = !io.WantCaptureKeyboard && (arrows.x != 0 || arrows.y != 0);
    if (steering)
        orbit_pan(&view, frame.scene, -arrows.x * step, arrows.y * step);
}
