// The panel in which a unit is given its state and its orders.
#ifndef VIEWER_UNIT_PANEL_H
#define VIEWER_UNIT_PANEL_H

#include "viewer/logic.h"

void draw_unit_panel(session *owner, const w3dr_unit_info &unit);

#endif
