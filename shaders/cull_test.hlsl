// Finds the triangles that may cover a sample. A thread's tally is a bit for each of its own, and
// the number of those before it in its group. Each group leaves its total.
#include "cull.hlsli"
#include "mesh_constants.h"

StructuredBuffer<mesh_instance> instances : AT_BUFFER(SLOT_CULL_INSTANCES);
StructuredBuffer<palette_entry> palette : AT_BUFFER(SLOT_CULL_PALETTE);
RWStructuredBuffer<uint2> tallies : AT_WRITABLE(SLOT_MADE_TALLIES);
RWStructuredBuffer<uint> totals : AT_WRITABLE(SLOT_MADE_STARTS);

// A triangle that crosses more rows of samples than this is kept untested.
#define MOST_ROWS 12

groupshared uint counts[CULL_GROUP_SIZE];

// In the standard patterns every sample has a row to itself. This is its place along that row.
float sample_offset(float row, float samples) {
    return samples == 1 ? 0.5 : ((0x5173u >> ((uint)row & 3) * 4) & 7) * 0.125;
}

// `x` and `y` hold the three corners, in pixels.
bool may_cover(cull_view view, float3 x, float3 y, bool is_two_sided) {
    float2 low = max(float2(min(x.x, min(x.y, x.z)), min(y.x, min(y.y, y.z))) - cull.slack, 0);
    float2 high = min(float2(max(x.x, max(x.y, x.z)), max(y.x, max(y.y, y.z))) + cull.slack, view.size);
    float3 dx = x.yzx - x;
    float3 dy = y.yzx - y;
    float area = dx.x * dy.y - dy.x * dx.y;
    float3 play = (abs(dx) + abs(dy) + 4 * cull.slack) * cull.slack;
    if (any(low > high) || all(float4(low, view.spared_high) > float4(view.spared_low, high)) ||
        (!is_two_sided && area * view.front < -(play.x + play.y + play.z)))
        return false;
    float row = ceil(low.y * view.samples - 0.5);
    float last_row = floor(high.y * view.samples - 0.5);
    if (view.samples == 0 || last_row - row >= MOST_ROWS)
        return true;

    // Each edge that is not level bounds a row on the left or on the right.
    float3 rise = area < 0 ? -dy : dy;
    float3 is_right = step(1e-4, rise);
    float3 is_left = step(1e-4, -rise);
    float3 inverse = (is_left + is_right) * sign(dy) / max(abs(dy), 1e-4);
    float3 slope = dx * inverse;
    float3 reach = play * abs(inverse);
    float3 left = x - reach - (1 - is_left) * 1e9;
    float3 right = x + reach + (1 - is_right) * 1e9;
    bool covers = false;
    [loop] for (; row <= last_row && !covers; row++) {
        float3 along = slope * ((row + 0.5) / view.samples - y);
        float3 from = left + along;
        float3 to = right + along;
        float offset = sample_offset(row, view.samples);
        covers = ceil(max(max(from.x, from.y), max(from.z, low.x)) - offset) + offset <=
                 min(min(to.x, to.y), min(to.z, high.x));
    }
    return covers;
}

uint test_run(cull_job job, triangle_run run) {
    cull_view view = cull.views[job.view];
    uint first_entry = instances[job.first_instance + run.instance].first_entry;
    uint held = 0xFFFFFFFF;
    palette_entry entry = (palette_entry)0;
    uint survivors = 0;
    [loop] for (uint t = 0; t < run.count; t++) {
        float3 x = 0;
        float3 y = 0;
        float3 w = 0;
        float4 within_reach = -1;
        [unroll] for (uint c = 0; c < 3; c++) {
            cull_corner corner = corners[run.first_corner + 3 * t + c];
            [branch] if ((corner.entry_and_vertex & 0xFFFF) != held) {
                held = corner.entry_and_vertex & 0xFFFF;
                entry = palette[first_entry + held];
            }
            float4 p = float4(corner.position, 1);
            p = float4(dot(entry.rows[0], p), dot(entry.rows[1], p), dot(entry.rows[2], p), 1);
            within_reach = max(within_reach, view.reach[0] * p.x + view.reach[1] * p.y +
                                                 view.reach[2] * p.z + view.reach[3]);
            x = float3(x.yz, dot(view.x, p));
            y = float3(y.yz, dot(view.y, p));
            w = float3(w.yz, dot(view.w, p));
        }
        // One that reaches behind the eye has no place on the screen to test.
        bool survives = any(w > 0);
        [branch] if (all(w > 0))
            survives = may_cover(view, (0.5 + 0.5 * x / w) * view.size.x,
                                 (0.5 - 0.5 * y / w) * view.size.y, job.is_two_sided != 0);
        survivors |= survives && all(within_reach >= 0) ? 1u << t : 0;
    }
    return survivors;
}

[numthreads(CULL_GROUP_SIZE, 1, 1)]
void cs_main(uint3 group : SV_GroupID, uint3 thread : SV_GroupThreadID) {
    cull_job job = jobs[job_of_group(group.x)];
    triangle_run run = run_of_thread(job, group.x, thread.x);
    uint survivors = 0;
    [branch] if (run.count > 0)
        survivors = test_run(job, run);
    counts[thread.x] = countbits(survivors);
    GroupMemoryBarrierWithGroupSync();
    uint before = 0;
    [loop] for (uint i = 0; i < thread.x; i++)
        before += counts[i];
    tallies[group.x * CULL_GROUP_SIZE + thread.x] = uint2(survivors, before);
    if (thread.x == CULL_GROUP_SIZE - 1)
        totals[group.x] = before + countbits(survivors);
}
