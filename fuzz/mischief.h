/* Changes that chance seldom finds: the ends of ranges, as binary words and as numbers in text. */
#ifndef FUZZ_MISCHIEF_H
#define FUZZ_MISCHIEF_H

#include "base/random.h"

#include <stddef.h>

/* Makes one change in place, and gives the new size, which is at most `capacity`. */
size_t do_mischief(uint8_t *bytes, size_t size, size_t capacity, struct random *random);

#endif
