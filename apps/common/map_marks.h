/* What --marks shows of a map, as lines and badges in the world. The viewer and the command each
 * bring a pen that puts them on their own picture. */
#ifndef COMMON_MAP_MARKS_H
#define COMMON_MAP_MARKS_H

#include <w3dr/w3dr.h>

#ifdef __cplusplus
extern "C" {
#endif

struct map_badge {
    w3dr_vec3 at;
    w3dr_color color;
    float size;       /* 1 for a start */
    char letters[4];  /* written on it */
    const char *name; /* of what it marks */
};

struct map_pen {
    void *user;
    void (*line)(void *user, w3dr_vec3 from, w3dr_vec3 to, w3dr_color color);
    /* A see-through triangle. May be NULL, since what is shaded also has an outline. */
    void (*shade)(void *user, const w3dr_vec3 corners[3], w3dr_color color);
    void (*badge)(void *user, const struct map_badge *badge);
};

/* What matters most comes last. Without a map it draws nothing. */
w3dr_result map_marks_draw(w3dr_scene *scene, const struct map_pen *pen);

#ifdef __cplusplus
}
#endif

#endif
