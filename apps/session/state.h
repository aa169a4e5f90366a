/* What the files of this folder share. A face needs none of it. */
#ifndef SESSION_STATE_H
#define SESSION_STATE_H

#include "base/disk.h"
#include "base/table.h"
#include "common/console.h"
#include "common/stage.h"
#include "session/catalogue.h"
#include "session/subject.h"
#include "session/timeline.h"

struct source {
    char input[PATH_SIZE];  /* empty for the demo */
    char member[PATH_SIZE]; /* of its asset path, shown in its place; or empty */
};

enum { SEARCH_SIZE = 256 };

struct listed {
    struct entry entry;
    const char *key; /* what a search looks in */
    uint32_t rank;   /* in the last search */
};

struct catalogue {
    bool is_listed;
    char language[64];
    struct arena arena;
    ARRAY(struct listed) listed;
    ARRAY(const char *) languages;

    char words[SEARCH_SIZE]; /* the last search, and its result */
    uint32_t kinds;
    ARRAY(const struct entry *) found;
    struct matches matches;
};

struct record {
    uint64_t at_ms;
    w3dr_object unit; /* a scene that is made again gives out the same handles */
    uint32_t name;    /* the unit's, by hash_name */
    struct orders orders;
};

/* Its times are those of a scene that it is played into. */
struct tape {
    ARRAY(struct record) records; /* by time */
    uint32_t played;
    uint64_t start_ms;   /* which the user knows as 0 */
    uint64_t skipped_ms; /* that the present scene has run longer than such a one */
    bool is_paused, loops;
};

struct switched_part {
    char name[W3DR_NAME_SIZE];
    bool hidden;
};

#define NO_ACTOR UINT32_MAX

struct chosen {
    w3dr_object object;
    uint32_t actor; /* by which it is known when changed files give it another handle */
    struct subject subject;
    bool is_recolored, is_posed;
    float frame; /* that was last set */
    ARRAY(struct switched_part) parts;
};

enum { MUTES_NOTHING = W3DR_NOTE, MUTES_ALL = W3DR_ERROR + 1 };

struct session {
    struct console console;
    session_listener listen;
    void *user;
    int muted_below; /* a severity, while it does what the user did not ask for */
    struct host host;
    struct arguments arguments;
    struct workspace workspace;

    struct source source;
    char input_name[256];
    struct stage stage;
    uint32_t serial, replays;
    uint64_t stamp; /* of the input, when it was last read */
    bool is_broken; /* it did not open, and the scene is an empty one */
    struct catalogue catalogue;
    struct tape tape;
    ARRAY(struct chosen) chosen;
    double pose; /* of its units when session_moves last saw them change, and when that was */
    uint64_t posed_at_ms;
    char screenshot[DISK_PATH_SIZE];
};

/* Among the objects that the input lists. */
bool session_has_units(const struct session *session);
bool session_has_motion(const struct session *session);

void catalogue_free(const struct host *host, struct catalogue *catalogue);

/* In a scene that was made anew, at its time 0. */
void subjects_restore(struct session *session);
void subjects_forget(struct session *session);

/* Changes them as one of the input's own actions has changed the unit. */
void orders_note_action(struct orders *orders, const struct action_entry *action);
void orders_carry_out(const struct stage *stage, w3dr_object unit, const struct orders *before,
                      const struct orders *after);

/* With an empty tape, for a stage that has just settled. */
void timeline_start(struct session *session);
/* Makes the scene anew from changed definitions, and brings it to the same moment. False if it
 * cannot be made, and the old one stays. */
bool timeline_replay(struct session *session);

#endif
