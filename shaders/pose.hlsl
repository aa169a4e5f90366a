// A group of threads for each animated object. Each makes a palette entry by walking from its bone
// to the root. That repeats work near the root, but no thread ever waits for another.
#include "mesh_constants.h"
#include "pose_constants.h"

StructuredBuffer<pose_job> jobs : register(t8);
StructuredBuffer<clip_bone> bones : register(t9);
StructuredBuffer<clip_span> spans : register(t10);
RWStructuredBuffer<palette_entry> palette : register(u0);

float4 times_row(float4 row, palette_entry b) {
    return row.x * b.rows[0] + row.y * b.rows[1] + row.z * b.rows[2] + float4(0, 0, 0, row.w);
}

// Applies `b`, and then the three rows.
palette_entry times(float4 x, float4 y, float4 z, palette_entry b) {
    palette_entry product;
    product.rows[0] = times_row(x, b);
    product.rows[1] = times_row(y, b);
    product.rows[2] = times_row(z, b);
    return product;
}

// As quat_slerp in base/vector.c.
float4 slerp(float4 from, float4 to, float t) {
    float cosine = dot(from, to);
    float gap = max(1 - abs(cosine), 0);
    float2 weights = float2(1 - t, t);
    if (gap > 0.02) {
        float angle = acos(abs(cosine));
        weights = sin(weights * angle) / sin(angle);
    } else {
        weights *= 1 + (1 - weights * weights) * (gap / 3) * (1 + (4 - weights * weights) * (gap / 10));
    }
    return from * weights.x + to * (cosine < 0 ? -weights.y : weights.y);
}

palette_entry move(clip_span span, float weight, palette_entry b) {
    float3 t = lerp(span.from_translation, span.to_translation, weight);
    float4 q = weight > 0 ? slerp(span.from_rotation, span.to_rotation, weight) : span.from_rotation;
    return times(
        float4(1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y - q.z * q.w), 2 * (q.x * q.z + q.y * q.w), t.x),
        float4(2 * (q.x * q.y + q.z * q.w), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z - q.x * q.w), t.y),
        float4(2 * (q.x * q.z - q.y * q.w), 2 * (q.y * q.z + q.x * q.w), 1 - 2 * (q.x * q.x + q.y * q.y), t.z),
        b);
}

[numthreads(POSE_GROUP_SIZE, 1, 1)]
void cs_main(uint3 group : SV_GroupID, uint3 thread : SV_GroupThreadID) {
    pose_job job = jobs[group.x];
    [loop] for (uint i = thread.x; i < job.entry_count; i += POSE_GROUP_SIZE) {
        clip_bone bone = bones[job.first_bone + i];
        float shows = 1;
        if (bone.track != NO_TRACK)
            shows = spans[job.first_span + bone.track].shows;
        palette_entry entry;
        entry.rows[0] = float4(1, 0, 0, 0);
        entry.rows[1] = float4(0, 1, 0, 0);
        entry.rows[2] = float4(0, 0, 1, 0);
        [loop] while (bone.parent != NO_TRACK) {
            bone = bones[job.first_bone + bone.parent];
            if (bone.track != NO_TRACK)
                entry = move(spans[job.first_span + bone.track], job.weight, entry);
            entry = times(bone.rest[0], bone.rest[1], bone.rest[2], entry);
        }
        entry.rows[0] *= shows;
        entry.rows[1] *= shows;
        entry.rows[2] *= shows;
        palette[job.first_entry + i] = entry;
    }
}
