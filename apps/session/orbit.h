/* The camera that the user moves: it circles a point, or over a map it is the game's own. */
#ifndef SESSION_ORBIT_H
#define SESSION_ORBIT_H

#include <w3dr/w3dr.h>

struct orbit {
    w3dr_vec3 target;
    float yaw_deg, pitch_deg; /* of the eye, seen from the target */
    float distance, hfov_deg;
    float game_height; /* 0 unless it is the game's camera */
    w3dr_vec3 middle;  /* of a sphere round the scene */
    float reach;
    w3dr_vec3 anchor; /* of orbit_follow */
};

/* Starts from a camera, drawn back by a factor. */
struct orbit orbit_from(w3dr_scene *scene, const w3dr_camera *camera, float back);
/* Goes as much closer as keeps the target the same size. */
void orbit_widen_to(struct orbit *orbit, float hfov_deg);
void orbit_look_at(struct orbit *orbit, w3dr_box bounds);
void orbit_use_game_camera(struct orbit *orbit, w3dr_scene *scene, bool on);
/* Moves as far as the anchor has since the last call. */
void orbit_follow(struct orbit *orbit, w3dr_vec3 anchor);

/* These two take a drag of the pointer, right and down, in shares of the picture's width. */
void orbit_turn(struct orbit *orbit, float right, float down);
void orbit_pan(struct orbit *orbit, const w3dr_scene *scene, float right, float down);
/* Notches of a wheel; positive goes closer. */
void orbit_zoom(struct orbit *orbit, float notches);

/* `aside` moves the target to the right in the picture, by that share of its width. */
w3dr_camera orbit_camera(const struct orbit *orbit, const w3dr_scene *scene, float aside);

#endif
