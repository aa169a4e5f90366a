/* Statements, values and blocks of the game's INI dialect, for the files that give them meaning.
 *
 * Reading returns no result. A fault in the text is a warning; an error is kept in the reader, and
 * ends every block that is open. */
#ifndef FORMATS_GAME_INI_READER_H
#define FORMATS_GAME_INI_READER_H

#include "base/diagnostic.h"
#include "formats/game_ini_observer.h"

enum { GAME_LINE_SIZE = 1028, GAME_TRACKED_BLOCKS = 8 };

struct game_reader {
    const struct host *host;
    struct game_definitions *definitions;
    const char *file;
    const char *next, *end;
    w3dr_result result;
    const struct game_observer *observer; /* or NULL. With one, no other file is known */
    bool quiet;

    uint32_t line;
    const char *key;
    char *rest;
    bool has_equals;
    bool like_heading; /* it begins in column 0, and has no '=' */
    bool held;         /* it begins a new definition, so every open block ends before it */
    char text[GAME_LINE_SIZE + 1];
    bool told_of_lookalikes;

    /* The blocks that are open, from the definition inwards; deeper ones are only counted. */
    struct game_open_block {
        uint32_t context, line;
        char key[32];
    } open[GAME_TRACKED_BLOCKS];
    uint32_t depth;
    uint32_t resume_depth; /* if not 0: an End is missing, and the line belongs at this depth */
};

#define GAME_WARN(reader, diagnostic, ...)                                                         \
    ((reader)->quiet ? W3DR_OK                                                                     \
                     : report((reader)->host, DIAGNOSTIC_##diagnostic,                             \
                              AT_LINE((reader)->file, (reader)->line), __VA_ARGS__))

/* For what the game stops at. */
#define GAME_STOP(reader, diagnostic, ...)                                                         \
    ((reader)->quiet ? W3DR_OK                                                                     \
                     : report_raised((reader)->host,                                               \
                                     (reader)->observer && (reader)->observer->stops_are_errors,   \
                                     DIAGNOSTIC_##diagnostic,                                      \
                                     AT_LINE((reader)->file, (reader)->line), __VA_ARGS__))

/* Statements (game_ini_reader.c) */

/* Moves to the next line that has a key. False at the end of the file, or after an error. */
bool game_next_line(struct game_reader *reader);
/* Shows the observer the line, before any more of it is read. */
void game_show_line(const struct game_reader *reader);
/* Whether the key is `key`. In another letter case it is too, with a warning. */
bool game_key_is(struct game_reader *reader, const char *key);
/* The line's next token, or NULL. */
const char *game_token(struct game_reader *reader);
bool game_has_token(const struct game_reader *reader);
/* The next token, or text in quotes. A missing one is a warning, and "". */
const char *game_string(struct game_reader *reader);
/* The same, but None is "" too. */
const char *game_name(struct game_reader *reader);

/* The next token, where a colon separates too. */
const char *game_label_token(struct game_reader *reader);

/* A missing or bad value is a warning, and gives `otherwise`. */
float game_number(struct game_reader *reader, float otherwise);
uint32_t game_count(struct game_reader *reader, uint32_t otherwise);
/* The place of the next token among `words`, which have spaces between them. */
uint32_t game_choice(struct game_reader *reader, const char *words, uint32_t otherwise);
vec4 game_color(struct game_reader *reader, vec4 otherwise);
struct game_range game_range(struct game_reader *reader);
/* -1 if `word` is not among `words` in any letter case. */
int game_word_index(const char *words, const char *word);

/* These live in the definitions. Out of memory, they give NULL and "". */
void *game_allocate(struct game_reader *reader, size_t count, size_t size);
void *game_copy(struct game_reader *reader, const void *item, size_t size);
const char *game_keep(struct game_reader *reader, const char *text);
#define GAME_NEW(reader, type) ((type *)game_allocate(reader, 1, sizeof(type)))

void game_mention(struct game_reader *reader, enum game_reference kind, const char *name,
                  uint32_t line);
/* Reads a name as game_name does, mentions it and keeps it. */
const char *game_reference(struct game_reader *reader, enum game_reference kind);

/* Fields that are plain members of a struct (game_ini_reader.c) */

enum game_field_type {
    FIELD_BOOLEAN,
    FIELD_NUMBER,
    FIELD_COUNT,
    FIELD_CHOICE, /* a uint32_t */
    FIELD_RANGE,
    FIELD_COLOR,
    FIELD_VECTOR,
    FIELD_NAME,
    FIELD_MODEL,
    FIELD_TEXTURE,
    FIELD_TERRAIN_TEXTURE,
    FIELD_PARTICLE_SYSTEM,
    FIELD_FX_LIST,
    FIELD_OBJECT
};

/* A table of these ends with one that has no key. */
struct game_field {
    const char *key;
    enum game_field_type type;
    size_t offset;
    const char *choices;
};

/* False if the key is none of these. */
bool game_read_field(struct game_reader *reader, const struct game_field *fields, void *target);
/* Warns of the key, unless it is among the words of `harmless`. */
void game_refuse_field(struct game_reader *reader, const char *harmless);

/* Blocks (game_ini_blocks.c). Only its context tells whether a line opens one. */

enum game_context {
    CONTEXT_NONE,
    CONTEXT_FLAT,
    CONTEXT_OBJECT,
    CONTEXT_PREREQUISITES,
    CONTEXT_DRAW,
    CONTEXT_MODULE,
    CONTEXT_FX_LIST,
    CONTEXT_CREATION_LIST,
    CONTEXT_DELIVERY,
    CONTEXT_AI,
    CONTEXT_AI_SIDE,
    CONTEXT_AI_BUILD_LIST,
    CONTEXT_INTERFACE,
    CONTEXT_UNCHARTED /* lasts until the next definition */
};

/* Whether it begins a definition that bears on a picture. */
bool game_is_drawn_keyword(const char *word);
/* Moves to the next definition, stepping over what is none, and gives the context inside it.
 * CONTEXT_NONE at the end of the file. */
enum game_context game_next_definition(struct game_reader *reader);
/* Moves to the next statement of a block. False at its end. */
bool game_next_statement(struct game_reader *reader, enum game_context context);
/* The context that the current statement opens, if any. */
enum game_context game_opened_context(const struct game_reader *reader, enum game_context context);
/* Whether the statement can only begin a definition. If so it warns, and ends every open block. */
bool game_recover_at_heading(struct game_reader *reader);
/* Steps over the rest of a block. */
void game_skip_block(struct game_reader *reader, enum game_context context);

/* Definitions (game_ini.c, and a file for each larger block) */

/* The definition to edit. A new one starts as the one below, or else as `pattern`, which may be
 * NULL. Out of memory it gives NULL. */
void *game_define(struct game_reader *reader, enum game_kind kind, const char *name, size_t size,
                  const void *pattern);

void game_read_object(struct game_reader *reader);
void game_read_reskin(struct game_reader *reader);
void game_read_particle_system(struct game_reader *reader);
void game_read_fx_list(struct game_reader *reader);
void game_read_weapon(struct game_reader *reader);
void game_read_locomotor(struct game_reader *reader);
void game_read_interface(struct game_reader *reader);
void game_read_creation_list(struct game_reader *reader);

#endif
