// A group of threads for each instance. Each makes a palette entry by walking from its bone to the
// root. That repeats work near the root, but no thread ever waits for another. The rule is that of
// resources/pose.c.
#include "mesh_constants.h"
#include "pose_constants.h"

CONSTANTS(b1, pose_constants, poses)

StructuredBuffer<pose_job> jobs : AT_BUFFER(SLOT_POSE_JOBS);
StructuredBuffer<gpu_posture> postures : AT_BUFFER(SLOT_POSTURES);
StructuredBuffer<rig_bone> bones : AT_BUFFER(SLOT_RIG_BONES);
StructuredBuffer<clip_span> spans : AT_BUFFER(SLOT_CLIP_SPANS);
StructuredBuffer<bone_offset> offsets : AT_BUFFER(SLOT_BONE_OFFSETS);
StructuredBuffer<uint> hidden_parts : AT_BUFFER(SLOT_HIDDEN_PARTS);
RWStructuredBuffer<palette_entry> palette : AT_WRITABLE(SLOT_MADE_PALETTE);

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

palette_entry entry_of(float4 x, float4 y, float4 z) {
    palette_entry entry;
    entry.rows[0] = x;
    entry.rows[1] = y;
    entry.rows[2] = z;
    return entry;
}

struct motion {
    float3 translation;
    float4 rotation;
    bool moves;
};

motion motion_of(uint bone, uint first_span, uint tracks, float weight) {
    motion result;
    result.translation = 0;
    result.rotation = float4(0, 0, 0, 1);
    result.moves = false;
    [branch] if (bone < tracks) {
        clip_span span = spans[first_span + bone];
        result.moves = span.moves != 0;
        result.translation = lerp(span.from_translation, span.to_translation, weight);
        result.rotation = span.from_rotation;
        [branch] if (result.moves && weight > 0)
            result.rotation = slerp(span.from_rotation, span.to_rotation, weight);
    }
    return result;
}

palette_entry move(gpu_posture posture, uint bone, palette_entry b) {
    motion own = motion_of(bone, posture.first_span, posture.first_tracks, posture.first_weight);
    float3 t = own.translation;
    float4 q = own.rotation;
    [branch] if (posture.mode == POSTURE_BLENDS) {
        motion other = motion_of(bone, posture.second_span, posture.second_tracks, posture.second_weight);
        t = lerp(t, other.translation, posture.blend);
        q = slerp(q, other.rotation, posture.blend);
    }
    return times(
        float4(1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y - q.z * q.w), 2 * (q.x * q.z + q.y * q.w), t.x),
        float4(2 * (q.x * q.y + q.z * q.w), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z - q.x * q.w), t.y),
        float4(2 * (q.x * q.z - q.y * q.w), 2 * (q.y * q.z + q.x * q.w), 1 - 2 * (q.x * q.x + q.y * q.y), t.z),
        b);
}

bool track_shows(uint bone, uint first_span, uint tracks) {
    bool shows = true;
    [branch] if (bone < tracks)
        shows = spans[first_span + bone].shows != 0;
    return shows;
}

palette_entry walk_to_root(gpu_posture posture, uint first_bone, uint parent) {
    palette_entry entry = entry_of(float4(1, 0, 0, 0), float4(0, 1, 0, 0), float4(0, 0, 1, 0));
    [loop] while (parent != POSE_NONE) {
        rig_bone pivot = bones[first_bone + parent];
        [loop] for (uint i = 0; i < posture.offset_count; i++) {
            bone_offset offset = offsets[posture.first_offset + i];
            if (offset.bone == pivot.bone)
                entry = times(offset.rows[0], offset.rows[1], offset.rows[2], entry);
        }
        entry = times(pivot.rest[0], pivot.rest[1], pivot.rest[2], move(posture, pivot.bone, entry));
        parent = pivot.parent;
    }
    return entry;
}

void make_entry(pose_job job, uint index) {
    rig_bone own = bones[job.first_bone + index];
    palette_entry entry = entry_of(own.rest[0], own.rest[1], own.rest[2]);
    bool shows = own.is_hidden_by_file == 0;
    [branch] if (job.posture != POSE_NONE) {
        gpu_posture posture = postures[job.posture];
        [branch] if (posture.hidden > 0)
            shows = ((hidden_parts[posture.hidden - 1 + own.part / 32] >> (own.part % 32)) & 1) == 0;
        [branch] if (posture.mode == POSTURE_GIVEN) {
            bone_offset given = offsets[posture.first_offset + index];
            entry = entry_of(given.rows[0], given.rows[1], given.rows[2]);
        } else if (posture.mode != POSTURE_AT_REST && shows) {
            entry = walk_to_root(posture, job.first_bone, own.parent);
            shows = track_shows(own.bone, posture.first_span, posture.first_tracks);
            [branch] if (!shows && posture.mode == POSTURE_BLENDS)
                shows = track_shows(own.bone, posture.second_span, posture.second_tracks);
        }
    }
    float factor = shows ? 1 : 0;
    palette[job.first_entry + index] =
        times(job.world[0] * factor, job.world[1] * factor, job.world[2] * factor, entry);
}

[numthreads(POSE_GROUP_SIZE, 1, 1)]
void cs_main(uint3 group : SV_GroupID, uint3 thread : SV_GroupThreadID) {
    [loop] for (uint number = group.x; number < poses.job_count; number += poses.group_count) {
        pose_job job = jobs[number];
        [loop] for (uint i = thread.x; i < job.entry_count; i += POSE_GROUP_SIZE)
            make_entry(job, i);
    }
}
