// Writes the indices of the surviving triangles, in their old order, and each draw's arguments. An
// index names the instance too. A draw whose survivors find no room is drawn whole, by instancing.
#include "cull.hlsli"

StructuredBuffer<uint2> tallies : AT_BUFFER(SLOT_CULL_TALLIES);
StructuredBuffer<uint> starts : AT_BUFFER(SLOT_CULL_STARTS);
RWByteAddressBuffer draws : AT_WRITABLE(SLOT_MADE_DRAWS);

// Store3 does not translate to WGSL.
void store(uint word, uint3 values) {
    [unroll] for (uint i = 0; i < 3; i++)
        draws.Store(4 * (word + i), values[i]);
}

void write_triangle(uint word, uint corner, uint instance_bits) {
    uint3 packed = uint3(corners[corner].entry_and_vertex, corners[corner + 1].entry_and_vertex,
                         corners[corner + 2].entry_and_vertex);
    store(word, packed >> 16 | instance_bits);
}

void write_survivors(cull_job job, uint group, uint thread) {
    triangle_run run = run_of_thread(job, group, thread);
    uint2 tally = tallies[group * CULL_GROUP_SIZE + thread];
    uint word = cull.first_survivor + 3 * (starts[group] + tally.y);
    [loop] for (uint left = tally.x; left != 0; left &= left - 1) {
        write_triangle(word, run.first_corner + 3 * firstbitlow(left), run.instance << job.vertex_bits);
        word += 3;
    }
}

[numthreads(CULL_GROUP_SIZE, 1, 1)]
void cs_main(uint3 group : SV_GroupID, uint3 thread : SV_GroupThreadID) {
    uint number = job_of_group(group.x);
    cull_job job = jobs[number];
    uint start = starts[job.first_group];
    uint end = starts[job.first_group + job.group_count];
    uint3 arguments = uint3(3 * (end - start), 1, cull.first_survivor + 3 * start);
    [branch] if (end <= cull.room) {
        write_survivors(job, group.x, thread.x);
    } else if (group.x == job.first_group) {
        arguments = uint3(3 * job.triangle_count, job.instance_count, job.spare_room);
        [loop] for (uint t = thread.x; t < job.triangle_count; t += CULL_GROUP_SIZE)
            write_triangle(job.spare_room + 3 * t, job.first_corner + 3 * t, 0);
    }
    if (group.x == job.first_group && thread.x == 0) {
        store(CULL_ARGUMENT_WORDS * number, arguments);
        draws.Store(4 * (CULL_ARGUMENT_WORDS * number + 3), 0);
        draws.Store(4 * (CULL_ARGUMENT_WORDS * number + 4), 0);
    }
}
