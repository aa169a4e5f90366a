#include "viewer/orbit.h"

#include <imgui.h>

#include <algorithm>
#include <cmath>

float length(w3dr_vec3 v) {
    return std::sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
}

static w3dr_vec3 direction(float yaw_deg, float pitch_deg) {
    float yaw = yaw_deg * radians_per_degree;
    float pitch = pitch_deg * radians_per_degree;
    return {std::cos(yaw) * std::cos(pitch), std::sin(yaw) * std::cos(pitch), std::sin(pitch)};
}

static float limit_pitch(float degrees) {
    return std::clamp(degrees, -89.5F, 89.5F);
}

float Orbit::width_at(float depth) const {
    return 2 * depth * std::tan(hfov_deg * radians_per_degree / 2);
}

void Orbit::take(w3dr_scene *scene, const w3dr_camera &camera, float back) {
    w3dr_vec3 out = camera.eye - camera.target;
    float level = std::hypot(out.x, out.y);
    target = camera.target;
    distance = std::max(length(out) * back, 0.01F);
    // From straight above, north is up.
    yaw_deg = level > length(out) * 1e-3F ? std::atan2(out.y, out.x) / radians_per_degree : -90;
    pitch_deg = limit_pitch(std::atan2(out.z, level) / radians_per_degree);
    hfov_deg = camera.hfov_deg > 0 ? camera.hfov_deg : 50;
    game_height = 0;
    w3dr_box box = {target, target};
    w3dr_scene_bounds(scene, &box);
    middle = (box.min + box.max) * 0.5F;
    reach = length(box.max - middle);
}

void Orbit::widen_to(float degrees) {
    float width = width_at(distance);
    hfov_deg = std::max(hfov_deg, degrees);
    distance = width / width_at(1);
}

void Orbit::look_at(w3dr_vec3 point, float radius) {
    target = point;
    distance = std::max(radius, 0.5F) * 4.4F / width_at(1);
    game_height = 0;
}

void Orbit::use_game_camera(w3dr_scene *scene, bool on) {
    if (on) {
        w3dr_camera usual = w3dr_camera_of_game(scene, target.x, target.y, 0, 0);
        target = usual.target;
        game_height = std::max(usual.eye.z - usual.target.z, 1.0F);
    } else if (is_game_camera()) {
        take(scene, camera(scene), 1);
    }
}

// By fractions of the picture's width.
void Orbit::pan(w3dr_scene *scene, float right, float up, bool over_ground) {
    w3dr_camera now = camera(scene);
    float width = width_at(length(now.eye - now.target));
    w3dr_vec3 upward = direction(yaw_deg, over_ground ? 180 : pitch_deg + 90);
    target = target + (direction(yaw_deg + 90, 0) * right + upward * up) * width;
    if (over_ground)
        target.z = w3dr_ground_height(scene, target.x, target.y);
}

bool Orbit::steer(w3dr_scene *scene, float right, float up) {
    const ImGuiIO &io = ImGui::GetIO();
    w3dr_map_info map;
    bool on_map = w3dr_map_get_info(scene, &map) == W3DR_OK;
    ImVec2 drag = io.MouseDelta;
    if (!io.WantCaptureMouse) {
        bool dragged = (drag.x != 0 || drag.y != 0) && ImGui::IsAnyMouseDown() &&
                       !io.MouseClicked[0] && !io.MouseClicked[1] && !io.MouseClicked[2];
        if (dragged && io.MouseDown[0] && !io.KeyShift) {
            float degrees_per_pixel = 400 / io.DisplaySize.x;
            yaw_deg -= drag.x * degrees_per_pixel;
            pitch_deg = limit_pitch(pitch_deg + drag.y * degrees_per_pixel);
        } else if (dragged) {
            pan(scene, -drag.x / io.DisplaySize.x, drag.y / io.DisplaySize.x, on_map);
        }
        float zoom = std::pow(0.87F, io.MouseWheel);
        if (is_game_camera())
            game_height = std::clamp(game_height * zoom, 20.0F, 3000.0F);
        else
            distance = std::clamp(distance * zoom, 0.01F, 1e6F);
    }

    if (io.WantCaptureKeyboard || (right == 0 && up == 0))
        return false;
    float step = 0.7F * io.DeltaTime;
    pan(scene, right * step, up * step, on_map);
    return true;
}

w3dr_camera Orbit::camera(const w3dr_scene *scene, float aside) const {
    if (is_game_camera())
        return w3dr_camera_of_game(scene, target.x, target.y, yaw_deg + 90, game_height);
    w3dr_vec3 aim = target - direction(yaw_deg + 90, 0) * (aside * width_at(distance));
    w3dr_camera camera = {aim + direction(yaw_deg, pitch_deg) * distance, aim};
    camera.hfov_deg = hfov_deg;
    camera.near_plane = distance / 40;
    // Animations and particles stray beyond the bounds that the scene had at first.
    camera.far_plane = std::max(length(camera.eye - middle) + 2 * reach, 3 * distance);
    return camera;
}
