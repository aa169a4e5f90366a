/* The benchmark's game folder: the demo's, with more kinds of unit and a map for them to fight on.
 */
#ifndef BENCH_BATTLEFIELD_H
#define BENCH_BATTLEFIELD_H

#include "demo/workshop.h"

#define BATTLEFIELD_MAP "Maps/Crossing/Crossing.map"
#define BATTLEFIELD_SIDE 2800.0F
#define RIVER_LEVEL 14.0F

/* The x of the river's middle. It runs from south to north. */
static inline float river_x(float y) {
    return 1500 + 170 * sinf(y / 330) + 0.1F * (y - 1400);
}

void make_troops(struct workshop *shop);
w3dr_result battlefield_write(const struct host *host, const char *folder);

#endif
