/* The options that the commands and the viewer share. */
#ifndef COMMON_OPTIONS_H
#define COMMON_OPTIONS_H

#include "common/arguments.h"

extern const struct option_group general_options; /* --assets, --limit, --quiet, --help */
extern const struct option_group device_options;  /* --backend, --device, --validate */
extern const struct option_group mark_options;    /* --marks */

/* Each of these overrides a field of the scene file. */
extern const struct option_group picture_options, model_options, unit_options, order_options,
    camera_options, dazzle_options, map_options;

/* The name of the first option given that only a unit can take; or NULL. */
const char *first_order(const struct arguments *arguments);

#define DRAWING_OPTIONS                                                                            \
    &picture_options, &model_options, &unit_options, &order_options, &camera_options,              \
        &dazzle_options, &map_options, &device_options, &general_options

#endif
