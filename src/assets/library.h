/* The W3D files that are loaded, what they define by name, and the models and animations that were
 * built from that. The first definition of a name wins, and an unknown name leads to a file. */
#ifndef ASSETS_LIBRARY_H
#define ASSETS_LIBRARY_H

#include "assets/assets.h"
#include "base/array.h"
#include "base/table.h"
#include "formats/w3d.h"

/* Also one that is missing or broken, so that a reload notices when it is mended. */
struct library_file {
    const char *name; /* as asked for */
    enum name_origin origin;
    uint64_t stamp;
    w3dr_result state;
    struct w3d_file parsed;
    const char *path;
    const struct w3d_object *shown; /* see w3dr_file_info.model */
};

struct definition {
    const struct w3d_object *object;
    const struct library_file *file;
    struct mesh *mesh; /* once a model has needed it */
};

struct w3d_library {
    struct arena lasting; /* until the assets are unloaded */
    struct arena derived; /* until a file is reloaded */
    ARRAY(struct library_file *) files;
    struct table files_by_name;
    struct table objects, hierarchies, animation_sources;
    struct table models, lone_dazzles, animations;
    ARRAY(struct model *) model_list;

    /* Every animation in the asset path, once they have been listed. */
    ARRAY(const char *) animation_names;
    struct table animation_files;
    bool animations_listed;
};

/* NULL when out of memory. */
struct w3d_library *library_of(w3dr_assets *assets);

/* A file that the user names. Reports every failure. */
w3dr_result library_load(w3dr_assets *assets, const char *name, const struct library_file **file);

/* These load a file if need be. An unknown name gives W3DR_ERROR_NOT_FOUND with no diagnostic, and
 * a broken file its own error. */
w3dr_result library_object(w3dr_assets *assets, const char *name, struct definition **definition);
w3dr_result library_hierarchy(w3dr_assets *assets, const char *name,
                              const struct w3d_hierarchy **hierarchy);
w3dr_result library_animation(w3dr_assets *assets, const char *name,
                              const struct w3d_animation **animation);

/* For a reload: the first pair leaves every model and animation empty, and allocates nothing. */
void models_clear(w3dr_assets *assets);
void animations_clear(w3dr_assets *assets);
w3dr_result models_rebuild(w3dr_assets *assets);
w3dr_result animations_rebuild(w3dr_assets *assets);

#endif
