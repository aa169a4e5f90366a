/* All that the asset path has to show, to search by INI name, display name, side or file name. */
#ifndef SESSION_CATALOGUE_H
#define SESSION_CATALOGUE_H

#include "session/session.h"

enum entry_kind {
    ENTRY_UNIT,
    ENTRY_BUILDING,
    ENTRY_EFFECT, /* FX lists and particle systems */
    ENTRY_PROP,   /* every other Object block */
    ENTRY_MODEL,
    ENTRY_MAP,
    ENTRY_KINDS
};

/* Its strings are UTF-8, and may be empty. */
struct entry {
    enum entry_kind kind;
    const char *member;  /* for session_open_member */
    const char *name;    /* of the block or the file */
    const char *title;   /* its display name */
    const char *side;    /* such as "America" */
    const char *species; /* such as "vehicle" or "FX list" */
};

/* It lasts until the next call on the session that is not a search for the same. */
struct matches {
    const struct entry *const *entries; /* the closest first; else by kind and name */
    uint32_t count;
    uint32_t counts[ENTRY_KINDS]; /* of each kind that match the words, wanted or not */
    const char *const *languages; /* that display names can be in */
    uint32_t language_count;
};

/* Finds what has each of the words somewhere, in any letter case. `kinds` has a bit for each wanted
 * entry_kind; 0 means all. Asking the same again costs nothing, so ask in every frame. */
struct matches catalogue_search(struct session *session, const char *words, uint32_t kinds);

/* "" is the one that the game would take. */
void catalogue_set_language(struct session *session, const char *language);
/* The display name of an Object block, or "". It lasts until the next call on the session. */
const char *catalogue_title(struct session *session, const char *object);

#endif
