/* The inside of the checker. It loads nothing to draw: each file is parsed once to be checked, and
 * of a file that is only referred to, the catalog keeps just the names. */
#ifndef INSPECT_CHECKER_H
#define INSPECT_CHECKER_H

#include "assets/game_data.h"
#include "inspect/catalog.h"

#include <w3dr/check.h>

struct w3dr_checker {
    struct catalog catalog;
    uint32_t files_checked;
    bool in_collection; /* whose textures are checked as its members */
    bool game_is_unreadable;

    const char *file;              /* the one in hand */
    struct arena scratch;          /* lasts as long as that file */
    struct table asked;            /* what it has referred to already */
    struct block_index own_blocks; /* what it defines, if it is an INI file */
};

/* Whether its extension is that of a W3D file, a map, shore waves, an INI file or a texture. */
bool is_checked_name(const char *name);

static inline const struct host *checker_host(const struct w3dr_checker *checker) {
    return &checker->catalog.assets->host;
}

/* Says whether a step succeeded, and remembers if memory ran out. */
bool checker_passed(struct w3dr_checker *checker, w3dr_result result);
/* True the first time that the file in hand asks about this name. */
bool checker_first_mention(struct w3dr_checker *checker, const char *kind, const char *name);

/* Whether the asset path has it. */
bool checker_finds(struct w3dr_checker *checker, const char *file);

/* The game's ground and objects, under a map's overrides if there are any. NULL if one of its INI
 * files cannot be read; their faults are not reported. */
const struct game_definitions *checker_definitions(struct w3dr_checker *checker,
                                                   struct game_overrides *overrides);

/* Reports what the game stops at, on a line of the file in hand. */
#define CHECKER_STOP(checker, diagnostic, line, ...)                                               \
    report_raised(checker_host(checker), true, DIAGNOSTIC_##diagnostic,                            \
                  AT_LINE((checker)->file, line), __VA_ARGS__)

/* `reader` is told if it cannot be decoded. */
void check_texture(struct w3dr_checker *checker, const struct file *file,
                   const struct host *reader);
void check_ini(struct w3dr_checker *checker, const struct file *file, const char *name,
               enum name_origin origin);
void check_w3d(struct w3dr_checker *checker, const struct file *file);
void check_map(struct w3dr_checker *checker, const struct file *file, const char *name,
               enum name_origin origin);

/* The keys that open a block with an object's fields, and one with a module's. */
#define OBJECT_BLOCKS                                                                              \
    "Object ObjectReskin AddModule ReplaceModule InheritableModule OverrideableByLikeKind"
#define MODULE_BLOCKS "Behavior Body ClientUpdate"

struct named_bone {
    const char *name;
    uint32_t line;
    const struct named_bone *older;
};

/* The parts of check_ini, each in the file of its name. */
void check_definitions(struct w3dr_checker *checker, const struct file *file, const char *name,
                       enum name_origin origin);
void check_links(struct w3dr_checker *checker, const struct game_statement *statement);
void check_words(struct w3dr_checker *checker, const struct game_statement *statement);
/* `is_whole` unless it may only add to a definition elsewhere. `bones` are those that its
 * behaviours name. */
void check_states(struct w3dr_checker *checker, const struct game_object *object, bool is_whole,
                  const struct named_bone *bones);

/* The bone, or series of bones, that a line of a behaviour names; or NULL. */
const char *bone_named_by(const struct game_statement *statement);

/* Each warns if the game would not find the thing. `user` says who names it, or is NULL. */
void need_texture(struct w3dr_checker *checker, const char *name, uint32_t line, const char *user);
/* For ground or a tree. It must be at least `tiles` of 64 pixels a side. */
void need_tiled_texture(struct w3dr_checker *checker, const char *name, uint32_t line,
                        uint32_t tiles);
const struct catalog_entry *need_definition(struct w3dr_checker *checker, enum definition_kind kind,
                                            enum diagnostic diagnostic, const char *name,
                                            uint32_t line, const char *user);
void need_reference(struct w3dr_checker *checker, enum game_reference kind, const char *name,
                    uint32_t line);

void report_missing_texture(struct w3dr_checker *checker, const char *name, uint32_t line,
                            const char *user);
/* Warns if the file lies where Generals does not look for it. */
void warn_if_stray(struct w3dr_checker *checker, const char *name, uint32_t line);

#endif
