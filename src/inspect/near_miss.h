/* Which known name a missing one was meant to be. */
#ifndef INSPECT_NEAR_MISS_H
#define INSPECT_NEAR_MISS_H

#include "base/table.h"

/* A key of `names` that differs only in letter case, or by a convincing slip of the hand; or NULL.
 * The table must ignore case. The time does not depend on its size. */
const char *near_miss(const struct table *names, const char *name);

#endif
