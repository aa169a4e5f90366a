/* Reading one INI file to look at it, and not to draw from it: the checker's way in. */
#ifndef FORMATS_GAME_INI_OBSERVER_H
#define FORMATS_GAME_INI_OBSERVER_H

#include "formats/game_ini.h"

enum game_reference {
    GAME_NAMES_MODEL,
    GAME_NAMES_ANIMATION,
    GAME_NAMES_TEXTURE,
    GAME_NAMES_TERRAIN_TEXTURE, /* in Art/Terrain, or for a tree also in Art/Textures */
    GAME_NAMES_PARTICLE_SYSTEM, /* this and the rest are blocks */
    GAME_NAMES_FX_LIST,
    GAME_NAMES_OBJECT,
    GAME_NAMES_WEAPON,
    GAME_NAMES_LOCOMOTOR,
    GAME_NAMES_CREATION_LIST,
    GAME_NAMES_DAMAGE_FX,
    GAME_NAMES_UPGRADE,
    GAME_NAMES_IMAGE,
    GAME_NAMES_TERRAIN,
    GAME_NAMES_ROAD,
    GAME_NAMES_BRIDGE,
    GAME_REFERENCES
};

enum { GAME_STATEMENT_WORDS = 128 };

/* A line of any block, whether or not that is understood. It lasts as long as the call. */
struct game_statement {
    const char *block; /* the key that opened the one that it is in; "" for a heading */
    const char *key;
    const char *words[GAME_STATEMENT_WORDS]; /* after the key; colons and quotes separate too */
    uint32_t word_count, line;
    bool has_labels; /* as in PSys:Smoke */
};

/* Any of its functions may be NULL. */
struct game_observer {
    uint32_t topics;       /* game_topic bits; other blocks give only headings and statements */
    bool stops_are_errors; /* what the game stops at is no mere warning */
    void (*heading)(void *user, const struct game_statement *heading);
    void (*statement)(void *user, const struct game_statement *statement);
    void (*reference)(void *user, enum game_reference kind, const char *name, uint32_t line);
    void (*object)(void *user, const struct game_object *object); /* at its End */
    void *user;
};

/* Reads one file by itself, and reports its faults. */
w3dr_result game_ini_observe(const struct host *host, const char *file, const void *bytes,
                             size_t size, const struct game_observer *observer);

/* Where a name in an observed object was read. It must not be "", or a field's default. */
uint32_t game_line_of(const char *name);

#endif
