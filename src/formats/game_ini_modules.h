/* Between the files that read an Object block. */
#ifndef FORMATS_GAME_INI_MODULES_H
#define FORMATS_GAME_INI_MODULES_H

#include "formats/game_ini_objects.h"
#include "formats/game_ini_reader.h"

#define GAME_SLOT_WORDS "PRIMARY SECONDARY TERTIARY"

/* Returns `text`. */
char *game_capitals(char *text);
/* The rest of the line, as a set that selects nothing yet. */
struct game_condition_set game_read_conditions(struct game_reader *reader, bool of_weapons);
void game_add_conditions(struct game_reader *reader, const struct game_condition_set **sets,
                         struct game_condition_set set, const void *choice);

/* Bit n stands for word n of `words`. Plain words replace `bits`, and those after + or - edit it.
 */
uint32_t game_read_bits(struct game_reader *reader, const char *words, uint32_t bits);
void game_push_entry(struct game_reader *reader, const struct game_entry **list,
                     struct game_entry entry);
/* Adds the rest of the line to a list. None empties it. */
void game_read_names(struct game_reader *reader, const struct game_entry **list, bool hidden);

/* Each reads a module from its heading, after the key, to its End. NULL when out of memory, or if
 * nothing of the module shows. */
struct game_draw *game_read_draw(struct game_reader *reader);
/* What any kind of behaviour says of stealth, physics and decals goes straight to `object`. */
struct game_behavior *game_read_behavior(struct game_reader *reader, struct game_object *object);

/* The statements of a block that has been opened. */
struct game_decal game_read_decal(struct game_reader *reader);
void game_define_decal(struct game_reader *reader, const char *name);
/* A texture's name to which the game appends ".tga", mentioned and kept. */
const char *game_read_texture_stem(struct game_reader *reader);

#endif
