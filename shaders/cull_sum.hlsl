// One group turns the totals of cull_test's groups into where each begins, and the last one ends.
#include "cull.hlsli"

RWStructuredBuffer<uint> starts : AT_WRITABLE(SLOT_MADE_STARTS);

#define THREADS 256

groupshared uint sums[THREADS];

[numthreads(THREADS, 1, 1)]
void cs_main(uint3 thread : SV_GroupThreadID) {
    uint share = (cull.group_count + THREADS - 1) / THREADS;
    uint first = thread.x * share;
    uint end = min(first + share, cull.group_count);
    uint sum = 0;
    [loop] for (uint group = first; group < end; group++)
        sum += starts[group];
    sums[thread.x] = sum;
    GroupMemoryBarrierWithGroupSync();
    uint before = 0;
    [loop] for (uint other = 0; other < thread.x; other++)
        before += sums[other];
    [loop] for (uint i = first; i < end; i++) {
        uint total = starts[i];
        starts[i] = before;
        before += total;
    }
    if (thread.x == THREADS - 1)
        starts[cull.group_count] = before;
}
