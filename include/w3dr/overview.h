/* A map at a glance, for a lobby, a minimap or a map site. Nothing here needs a renderer.
 * Since 1.1.
 *
 * Without a map each call gives W3DR_ERROR_NOT_FOUND, with no diagnostic. */
#ifndef W3DR_OVERVIEW_H
#define W3DR_OVERVIEW_H

#include <w3dr/scene.h>

/* Where units may go as the game starts. Its heights are those of the whole map. */
W3DR_API w3dr_result w3dr_map_get_playable_area(const w3dr_scene *scene, w3dr_box *area);

/* A plan of that area, north up, for a picture of its own width / height. */
W3DR_API w3dr_result w3dr_camera_over_playable_area(const w3dr_scene *scene, w3dr_camera *camera);

#define W3DR_PREVIEW_SIDE 128

/* Paints the picture that WorldBuilder saves beside a map, and the game's lobby shows: four bytes a
 * pixel, north row first. */
W3DR_API w3dr_result w3dr_map_paint_preview(const w3dr_scene *scene, uint8_t *rgba, size_t size);

typedef enum w3dr_landmark_kind {
    W3DR_LANDMARK_TRIGGER, /* an area for scripts; its points go round it */
    W3DR_LANDMARK_LINK,    /* from one waypoint to another; it has no name */
    W3DR_LANDMARK_WAYPOINT,
    W3DR_LANDMARK_SUPPLIES, /* these two have their Object's name */
    W3DR_LANDMARK_TECH,
    W3DR_LANDMARK_START
} w3dr_landmark_kind;

typedef struct w3dr_landmark {
    w3dr_landmark_kind kind;
    const char *name; /* as in the file, so it may hold any bytes */
    uint32_t player;  /* of a start, from 1 */
    uint32_t point_count;
    const w3dr_vec3 *points; /* their z means nothing; see w3dr_ground_height */
    uint64_t reserved[4];
} w3dr_landmark;

/* The landmark lasts until it returns. It may ask about the ground, and must change nothing. */
typedef void (*w3dr_landmark_visitor)(void *user, const w3dr_landmark *landmark);

/* Supplies and tech buildings are known by their KindOf or, if no INI file defines them, by name.
 */
W3DR_API w3dr_result w3dr_map_list_landmarks(w3dr_scene *scene, w3dr_landmark_visitor visit,
                                             void *user);

#endif
