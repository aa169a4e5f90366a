/* WW3D2's classes, over w3dr. The game leans on which of the original's headers includes which, so
 * each name in ../WW3D2 leads here, and here is everything. docs/porting.md is the manual. */
#ifndef W3DR_CLASSES_ALL_H
#define W3DR_CLASSES_ALL_H

#include "cameras.h"
#include "dazzles.h"
#include "device.h"
#include "direct3d8.h"
#include "lines.h"
#include "models.h"
#include "overlay.h"
#include "scenes.h"

#endif

#if defined(DEFINE_W3DANIMMODE_NAMES) && !defined(W3DR_HAS_ANIM_MODE_NAMES)
#define W3DR_HAS_ANIM_MODE_NAMES
static const char *TheAnimModeNames[] = {
    "MANUAL", "LOOP", "ONCE", "LOOP_PINGPONG", "LOOP_BACKWARDS", "ONCE_BACKWARDS", NULL};
#endif
