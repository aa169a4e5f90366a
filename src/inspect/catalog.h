/* What the W3D files of the asset path define, read as the game looks each name up; and which names
 * come close to one that is missing. */
#ifndef INSPECT_CATALOG_H
#define INSPECT_CATALOG_H

#include "assets/assets.h"
#include "base/array.h"
#include "base/diagnostic.h"
#include "base/table.h"
#include "formats/w3d.h"

enum definition_kind { DEFINES_OBJECT, DEFINES_SKELETON, DEFINES_ANIMATION, DEFINITION_KINDS };

struct catalog_entry {
    const char *name;
    uint32_t bone_count;   /* of a skeleton */
    const char **children; /* the render objects that a model holds */
    uint32_t child_count;
    enum { UNVISITED, BEING_VISITED, VISITED } mark; /* for finding cycles */
};

struct catalog_file {
    bool exists, readable;
    const char *main_names[DEFINITION_KINDS]; /* the last of each kind, or NULL */
    struct table definitions[DEFINITION_KINDS];
    struct catalog_file *next;
};

enum near_miss_kind { NEAR_MODEL_FILE, NEAR_TEXTURE_FILE, NEAR_MISS_KINDS };

/* What the files of the asset path were made for, as far as their names tell. */
enum catalog_game { UNKNOWN_GAME, GENERALS, LATER_GAME };

struct catalog {
    w3dr_assets *assets;
    struct arena arena;
    struct table files; /* of struct catalog_file, by a name such as "tank.w3d" */
    struct catalog_file *all_files;
    ARRAY(const char *) file_names[NEAR_MISS_KINDS];
    bool names_listed;
    enum catalog_game game;
    uint64_t names_compared;
};

enum { CATALOG_NAME_SIZE = 256 };

/* The file that the game opens for a name that it does not know yet. */
void catalog_file_name(enum definition_kind kind, const char *name, char file[CATALOG_NAME_SIZE]);
/* These give NULL only when out of memory. Neither reports a fault of the file. */
struct catalog_file *catalog_open(struct catalog *catalog, const char *name);
struct catalog_file *catalog_describe(struct catalog *catalog, const struct w3d_file *parsed);

enum catalog_game catalog_game(struct catalog *catalog);

/* The name that is fewest slips of the hand away, if it is close; or NULL. */
const char *catalog_near_file(struct catalog *catalog, enum near_miss_kind kind, const char *name);
const char *catalog_near_key(struct catalog *catalog, const struct table *table, const char *name);

void catalog_free(struct catalog *catalog);

#endif
