/* What an input stands for when it is no file: a model, or a block of the game's INI files. */
#ifndef COMMON_NAMES_H
#define COMMON_NAMES_H

#include "common/workspace.h"

/* In the order in which they win a name. */
enum name_kind { NAME_MODEL, NAME_OBJECT, NAME_FX_LIST, NAME_PARTICLE_SYSTEM, NAME_KINDS };

struct named {
    enum name_kind kind;
    const char *name; /* within the input */
};

struct name_kind_info {
    const char *prefix; /* such as "object:"; empty for a model */
    const char *noun;   /* for messages */
    w3dr_definition_kind defines;
};
extern const struct name_kind_info name_kinds[NAME_KINDS];

/* By the prefix alone, so a name without one is a model's. */
struct named name_split(const char *input);

/* Whether it stands for many blocks, as object:America* does. */
bool name_is_pattern(const char *input);

/* Looks in the asset path. An unknown name is reported, with those that come near it. Where the
 * options give orders, which only a unit can take, an Object wins over a model. */
w3dr_result name_resolve(const struct workspace *workspace, const char *input, struct named *named);

#endif
