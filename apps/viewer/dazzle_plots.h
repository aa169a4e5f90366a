// Plots of a dazzle type's brightness against angle and distance.
#ifndef VIEWER_DAZZLE_PLOTS_H
#define VIEWER_DAZZLE_PLOTS_H

#include <w3dr/dazzle.h>

void draw_dazzle_plots(const w3dr_dazzle_type &type);

#endif
