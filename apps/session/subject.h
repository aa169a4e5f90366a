/* What the user has chosen for single objects: colour, detail, parts and animation. The session
 * keeps it, and sets it again whenever the clock goes back. Opening anything forgets it. */
#ifndef SESSION_SUBJECT_H
#define SESSION_SUBJECT_H

#include "session/session.h"

enum { ANIMATION_NAME_SIZE = W3DR_NAME_SIZE };

struct playback {
    char animation[ANIMATION_NAME_SIZE]; /* "SKELETON.NAME"; empty for the rest pose */
    float speed;
    bool is_held; /* at one frame, while the clock runs on */
};

/* At first, as the input has it. */
struct subject {
    w3dr_color house_color;
    int32_t lod;
    struct playback playback;
};

struct subject subject_of(struct session *session, w3dr_object object);

void subject_set_house_color(struct session *session, w3dr_object object, w3dr_color color);
void subject_set_lod(struct session *session, w3dr_object object, int32_t lod);
/* False if it has no part of that name. */
bool subject_hide_part(struct session *session, w3dr_object object, const char *part, bool hidden);
/* An animation that cannot be played is reported, and leaves the rest pose. */
void subject_play(struct session *session, w3dr_object object, struct playback playback,
                  float frame);

/* From its start, by any name that --animation takes; "" is the rest pose. */
void subject_play_named(struct session *session, w3dr_object object, const char *name);

/* Whether the picture changes as the clock runs. While it does not, a face need neither advance
 * the clock nor draw. Ask once a frame. */
bool session_moves(struct session *session);

#endif
