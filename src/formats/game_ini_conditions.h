/* Condition flags, such as DAMAGED or FIRING_A, and the sets of them that select a state or a
 * weapon set. Builds of the game differ in the flags they know, so drawing needs no table of them:
 * a flag is any word, in any letter case, and is held as its hash_name. */
#ifndef FORMATS_GAME_INI_CONDITIONS_H
#define FORMATS_GAME_INI_CONDITIONS_H

#include "formats/game_ini.h"

/* No flag is in it twice. */
struct game_flags {
    const uint32_t *items;
    uint32_t count;
};

struct game_condition_set {
    const struct game_condition_set *older;
    struct game_flags flags;
    const char *text;   /* its flags in capitals, with a space between them */
    const void *choice; /* what it selects */
    uint32_t line;
};

bool game_flags_have(struct game_flags flags, uint32_t flag);

/* The set that has most of the flags held, then fewest others, and then comes first. NULL if there
 * are no sets. */
const struct game_condition_set *game_best_match(const struct game_condition_set *sets,
                                                 struct game_flags held, struct game_flags ignored);

/* Whether a set of any object names the flag. */
bool game_knows_flag(const struct game_definitions *definitions, const char *flag);

/* Copies the next word of a list with spaces or commas, cut to fit. False at its end. */
bool game_next_word(const char **list, char *word, size_t size);
/* Whether a list such as "ALL -CRUSHED" or "NONE +BURNED" lets a word through. */
bool game_filter_passes(const char *filter, const char *word);

#endif
