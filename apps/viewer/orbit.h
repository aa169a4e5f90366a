// The camera that the mouse moves: it circles a point, or over a map it is the game's own.
#ifndef VIEWER_ORBIT_H
#define VIEWER_ORBIT_H

#include <w3dr/w3dr.h>

inline w3dr_vec3 operator+(w3dr_vec3 a, w3dr_vec3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

inline w3dr_vec3 operator*(w3dr_vec3 v, float factor) {
    return {v.x * factor, v.y * factor, v.z * factor};
}

inline w3dr_vec3 operator-(w3dr_vec3 a, w3dr_vec3 b) {
    return a + b * -1;
}

constexpr float radians_per_degree = 0.0174532925F;
float length(w3dr_vec3 v);

class Orbit {
public:
    // Starts from a camera, drawn back by a factor.
    void take(w3dr_scene *scene, const w3dr_camera &camera, float back);
    // Goes as much closer as keeps the target the same size.
    void widen_to(float degrees);
    void look_at(w3dr_vec3 point, float radius);
    void use_game_camera(w3dr_scene *scene, bool on);
    bool is_game_camera() const {
        return game_height > 0;
    }

    // From the mouse and the arrow keys, unless a panel has them. True while a key moves it.
    bool steer(w3dr_scene *scene, float right, float up);
    // `aside` moves the target to the right in the picture, by that share of its width.
    w3dr_camera camera(const w3dr_scene *scene, float aside = 0) const;

private:
    float width_at(float depth) const;
    void pan(w3dr_scene *scene, float right, float up, bool over_ground);

    w3dr_vec3 target = {};
    float yaw_deg = 0, pitch_deg = 0; // of the eye, seen from the target
    float distance = 10, hfov_deg = 50;
    float game_height = 0;
    w3dr_vec3 middle = {}; // of a sphere round the scene
    float reach = 1;
};

#endif
