/* Finds a model for a file that holds only an animation or a skeleton. */
#ifndef SESSION_SKELETON_SEARCH_H
#define SESSION_SKELETON_SEARCH_H

#include "common/workspace.h"

/* Sets `model_file` to a W3D file of the asset path whose model has this skeleton, or returns
 * false. It unloads the assets, so no scene may exist. */
bool find_model_with_skeleton(struct workspace *workspace, const char *skeleton,
                              char model_file[PATH_SIZE]);

#endif
