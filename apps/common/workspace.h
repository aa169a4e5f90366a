/* The asset manager of one run of an app, set up from its command line, with the asset path that
 * suits the input in hand. */
#ifndef COMMON_WORKSPACE_H
#define COMMON_WORKSPACE_H

#include "base/arena.h"
#include "common/arguments.h"

#include <w3dr/w3dr.h>

enum { PATH_SIZE = 4096 };

enum input_kind {
    INPUT_NAME, /* not on disk: a model, or a file in the asset path */
    INPUT_W3D,
    INPUT_MAP,
    INPUT_SCENE,
    INPUT_ARCHIVE,
    INPUT_FOLDER,
    INPUT_INI,
    INPUT_TEXTURE,
    INPUT_UNKNOWN
};

/* An archive is known by its contents, since launchers rename those that are switched off. */
enum input_kind input_kind_of(const char *input);
/* By the extension alone. A name without a known one gives INPUT_UNKNOWN. */
enum input_kind input_kind_of_name(const char *name);

/* It must not move once it is open. */
struct workspace {
    struct host host;
    const struct arguments *arguments; /* borrowed */
    w3dr_assets *assets;
    char games[PATH_SIZE];   /* searched last, and listed as in PATH; at first W3DR_ASSETS */
    char mounted[PATH_SIZE]; /* what the asset path was last set up for; emptied, all starts afresh
                              */
};

/* `host` may be NULL. Bad values of the shared options are refused here, as bad usage. Call
 * workspace_close either way. */
w3dr_result workspace_open(const w3dr_host *host, const struct arguments *arguments,
                           struct workspace *workspace);
void workspace_close(struct workspace *workspace);

/* Forgets what was loaded, and sets the asset path: an archive or folder that is the input;
 * --assets; the games' files in `more`, which are a scene file's; what lies around the input,
 * unless `more` leaves its folder out; and `games`. No scene may exist. */
w3dr_result workspace_mount(struct workspace *workspace, const char *input, const char *const *more,
                            uint32_t more_count);

/* Lists the W3D files and then the maps of a folder or an archive that has just been mounted, and
 * none of the rest of the asset path. */
w3dr_result workspace_list_members(const struct workspace *workspace, const char *input,
                                   w3dr_name_visitor visit, void *user);

/* The same for the blocks of its INI files. Each w3dr_definition_kind has a visitor, or NULL. */
enum { DEFINITION_LISTS = W3DR_DEFINES_PARTICLE_SYSTEM + 1 };
w3dr_result workspace_list_definitions(const struct workspace *workspace, const char *input,
                                       const w3dr_name_visitor visitors[DEFINITION_LISTS],
                                       void *user);

/* Honours the device options, W3DR_DEVICE and W3DR_VALIDATE. `window` may be NULL. */
w3dr_result workspace_create_renderer(struct workspace *workspace, const w3dr_window *window,
                                      w3dr_renderer **renderer);

#endif
