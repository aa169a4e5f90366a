/* The W3D files that are loaded, and what they define by name. The first definition of a name wins,
 * and an unknown name leads to a file.
 *
 * Models and animations are built from definitions, and each keeps a record of the names that it
 * looked up and of the files that answered. A reload asks those names again, and builds anew only
 * what gets another answer: from an edited file, from one that now wins, or where there was none.
 */
#ifndef ASSETS_LIBRARY_H
#define ASSETS_LIBRARY_H

#include "assets/assets.h"
#include "base/array.h"
#include "base/table.h"
#include "formats/w3d.h"

enum definition_kind { DEFINES_OBJECT, DEFINES_HIERARCHY, DEFINES_ANIMATION, DEFINITION_KINDS };

struct definition {
    enum definition_kind kind;
    const char *name;
    union {
        const struct w3d_object *object;
        const struct w3d_hierarchy *hierarchy;
        const struct w3d_animation *animation;
    };
    struct library_file *file; /* NULL for one that is made up */
    const struct mesh *mesh;   /* once a model has needed it */
};

/* What a reload replaces. All of it lies in the arena of `parsed`, and so do its meshes. */
struct file_contents {
    struct w3d_file parsed;
    const char *path;
    const struct w3d_object *shown; /* see w3dr_file_info.model */
    struct definition *definitions;
    uint32_t definition_count;
};

/* Also one that is missing or broken, so that a reload notices when it is mended. It holds the
 * textures of its meshes and effects. */
struct library_file {
    struct resource resource;
    enum name_origin origin;
    uint64_t order; /* in which it was first asked for */
    uint64_t stamp;
    w3dr_result state;
    struct file_contents contents;
    char name[]; /* as asked for */
};

static inline const char *definition_path(const struct definition *definition) {
    return definition->file ? definition->file->contents.path : "";
}

struct w3d_library {
    ARRAY(struct library_file *) files; /* in their order */
    struct table files_by_name;
    struct table definitions[DEFINITION_KINDS];
    struct table models, lone_dazzles, animations;

    /* Every animation in the asset path, once they have been listed. */
    struct arena listing;
    ARRAY(const char *) animation_names;
    struct table animation_files;
    bool animations_listed;
};

/* NULL when out of memory. */
struct w3d_library *library_of(w3dr_assets *assets);

/* A file that the user names. Reports every failure. */
w3dr_result library_load(w3dr_assets *assets, const char *name, const struct file_contents **file);

/* The record of how a model or an animation was built. */
struct build {
    struct arena arena; /* of all that it made */
    ARRAY(struct lookup) lookups;
    struct holdings *holder; /* gets the files */
};

/* Loads a file if need be. An unknown name gives W3DR_ERROR_NOT_FOUND with no diagnostic, and a
 * broken file its own error. */
w3dr_result library_find(w3dr_assets *assets, struct build *build, enum definition_kind kind,
                         const char *name, struct definition **definition);
/* Whether every name that it looked up would get the same answer. */
bool build_is_current(const w3dr_assets *assets, const struct build *build);
/* Frees what it made and lets go of its files. It is then ready for another try. */
void build_forget(struct build *build);

/* For a reload: the first pair empties what is outdated, and allocates nothing. */
void models_clear_outdated(w3dr_assets *assets);
void animations_clear_outdated(w3dr_assets *assets);
w3dr_result models_rebuild(w3dr_assets *assets);
w3dr_result animations_rebuild(w3dr_assets *assets);

/* For a trim: each fills its emptied table with what is left. */
void models_reindex(w3dr_assets *assets);
void animations_reindex(w3dr_assets *assets);

#endif
