// Moves what a pass remembers of its dazzles into a larger buffer.
#include "dazzle_constants.h"

CONSTANTS(b1, afterglow_copy_constants, moved)

StructuredBuffer<afterglow> old_afterglows : AT_BUFFER(SLOT_OLD_AFTERGLOWS);
RWStructuredBuffer<afterglow> afterglows : AT_WRITABLE(SLOT_AFTERGLOWS);

[numthreads(AFTERGLOW_GROUP_SIZE, 1, 1)]
void cs_main(uint3 thread : SV_DispatchThreadID) {
    if (thread.x < moved.count)
        afterglows[thread.x] = old_afterglows[thread.x];
}
