/* What lies under the pointer. */
#ifndef SESSION_PICK_H
#define SESSION_PICK_H

#include "session/session.h"

enum { PICK_NAME_SIZE = 128 };

/* The strings are copies, and may be empty. */
struct pick {
    w3dr_object object; /* zero for a map's ground */
    uint32_t part;
    w3dr_object unit; /* zero if the object belongs to none */
    w3dr_vec3 point;  /* in the part's own space, or for the ground in the world */
    char unit_name[PICK_NAME_SIZE], model[PICK_NAME_SIZE], part_name[PICK_NAME_SIZE];
    char bone[PICK_NAME_SIZE], texture[PICK_NAME_SIZE];
};

/* `x` and `y` are pixels from the top left of a picture of that size. What is solid wins over a
 * beam or a glow in front of it. False if there is nothing. */
bool pick_at(struct session *session, const w3dr_camera *camera, float width, float height, float x,
             float y, struct pick *pick);

/* The picked part as it is now, to outline it. False once it is gone or hidden. */
bool pick_find_part(struct session *session, const struct pick *pick, w3dr_sub_object_info *part);

#endif
