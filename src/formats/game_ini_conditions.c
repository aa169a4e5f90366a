#include "formats/game_ini_conditions.h"

#include "base/text.h"
#include "formats/game_ini_modules.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_FLAG = 64, MOST_FLAGS = 128 };

bool game_flags_have(struct game_flags flags, uint32_t flag) {
    for (uint32_t i = 0; i < flags.count; i++)
        if (flags.items[i] == flag)
            return true;
    return false;
}

const struct game_condition_set *game_best_match(const struct game_condition_set *sets,
                                                 struct game_flags held,
                                                 struct game_flags ignored) {
    const struct game_condition_set *best = NULL;
    uint32_t most_met = 0;
    uint32_t fewest_unmet = UINT32_MAX;
    /* The earliest of equals wins, and comes last here. */
    for (const struct game_condition_set *set = sets; set; set = set->older) {
        uint32_t met = 0;
        for (uint32_t i = 0; i < set->flags.count; i++)
            met += game_flags_have(held, set->flags.items[i]) &&
                   !game_flags_have(ignored, set->flags.items[i]);
        uint32_t unmet = set->flags.count - met;
        if (met > most_met || (met == most_met && unmet <= fewest_unmet)) {
            best = set;
            most_met = met;
            fewest_unmet = unmet;
        }
    }
    return best;
}

bool game_knows_flag(const struct game_definitions *definitions, const char *flag) {
    char word[LONGEST_FLAG];
    text_copy(word, sizeof word, flag);
    return game_find(definitions, GAME_KIND_FLAG, game_capitals(word)) != NULL;
}

bool game_next_word(const char **list, char *word, size_t size) {
    static const char between[] = " \t\r\n,=";
    *list += strspn(*list, between);
    size_t length = strcspn(*list, between);
    text_copy(word, MIN(length + 1, size), *list);
    *list += length;
    return length > 0;
}

bool game_filter_passes(const char *filter, const char *word) {
    bool passes = true;
    for (char term[LONGEST_FLAG]; game_next_word(&filter, term, sizeof term);) {
        if (name_equals(term, "ALL") || name_equals(term, "NONE"))
            passes = name_equals(term, "ALL");
        else if (name_equals(term + (*term == '+' || *term == '-'), word))
            passes = *term != '-';
    }
    return passes;
}

char *game_capitals(char *text) {
    for (char *c = text; *c; c++)
        if (*c >= 'a' && *c <= 'z')
            *c = (char)(*c - 'a' + 'A');
    return text;
}

/* A weapon set has words of its own for the flags that go with it. */
static void spell_flag(char flag[LONGEST_FLAG], const char *word, bool of_weapons) {
    bool rider = of_weapons && name_starts_with(word, "WEAPON_");
    snprintf(flag, LONGEST_FLAG, "%s%s", of_weapons && !rider ? "WEAPONSET_" : "",
             rider ? word + strlen("WEAPON_") : word);
    game_capitals(flag);
}

struct game_condition_set game_read_conditions(struct game_reader *reader, bool of_weapons) {
    uint32_t flags[MOST_FLAGS];
    uint32_t count = 0;
    char text[MOST_FLAGS * LONGEST_FLAG];
    size_t length = 0;
    for (const char *word; (word = game_token(reader));) {
        char flag[LONGEST_FLAG];
        spell_flag(flag, word, of_weapons);
        if (name_equals(word, "NONE") ||
            game_flags_have((struct game_flags){flags, count}, hash_name(flag)))
            continue;
        if (count == MOST_FLAGS) {
            GAME_WARN(reader, INI_BAD_VALUE, "%s has over %d flags; the rest are left out",
                      reader->key, MOST_FLAGS);
            break;
        }
        length += (size_t)snprintf(text + length, sizeof text - length, count ? " %s" : "%s", flag);
        flags[count++] = hash_name(flag);
        game_define(reader, GAME_KIND_FLAG, flag, 1, NULL);
    }
    uint32_t *kept = count > 0 ? game_allocate(reader, count, sizeof *flags) : NULL;
    if (!kept)
        return (struct game_condition_set){.text = "", .line = reader->line};
    return (struct game_condition_set){.flags = {memcpy(kept, flags, count * sizeof *flags), count},
                                       .text = game_keep(reader, text),
                                       .line = reader->line};
}

void game_add_conditions(struct game_reader *reader, const struct game_condition_set **sets,
                         struct game_condition_set set, const void *choice) {
    struct game_condition_set *kept = GAME_NEW(reader, struct game_condition_set);
    if (!kept)
        return;
    *kept = (struct game_condition_set){*sets, set.flags, set.text, choice, set.line};
    *sets = kept;
}
