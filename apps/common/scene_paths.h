/* The paths in a scene file. It may be a stranger's, and the library reads any file that its caller
 * names, so each path is held to the kind of file that its field is for. */
#ifndef COMMON_SCENE_PATHS_H
#define COMMON_SCENE_PATHS_H

#include "common/scene_file.h"
#include "common/workspace.h"

/* Makes the paths of `file` lead from the folder of `scene`, sets the asset path for it, and
 * refuses a path to any other kind of file. Call it before the command line's overrides. */
w3dr_result scene_paths_mount(struct workspace *workspace, const char *scene,
                              struct scene_file *file);

#endif
