/* Immutable pipelines and samplers, each made once and found by key. */
#include "gpu/backend.h"

#include "base/table.h"

#include <string.h>

_Static_assert(sizeof(struct gpu_pipeline_key) == sizeof(void *) + 16, "the key has padding");

static void count_creation(struct gpu *gpu) {
    gpu->stats.state_objects_created++;
    gpu->stats.gpu_objects_created++;
    gpu->stats.gpu_objects_alive++;
}

static struct gpu_pipeline_entry *probe(struct gpu_pipeline_entry *entries, uint32_t capacity,
                                        const struct gpu_pipeline_key *key) {
    for (uint32_t i = hash_bytes(key, sizeof *key);; i++) {
        struct gpu_pipeline_entry *entry = &entries[i & (capacity - 1)];
        if (!entry->pipeline || memcmp(&entry->key, key, sizeof *key) == 0)
            return entry;
    }
}

static bool grow(struct gpu *gpu) {
    uint32_t capacity = MAX(gpu->pipeline_capacity * 2, 64);
    struct gpu_pipeline_entry *entries = ALLOCATE(gpu->host, struct gpu_pipeline_entry, capacity);
    if (!entries)
        return false;
    for (uint32_t i = 0; i < gpu->pipeline_capacity; i++)
        if (gpu->pipelines[i].pipeline)
            *probe(entries, capacity, &gpu->pipelines[i].key) = gpu->pipelines[i];
    memory_free(gpu->host, gpu->pipelines);
    gpu->pipelines = entries;
    gpu->pipeline_capacity = capacity;
    return true;
}

void *gpu_find_pipeline(struct gpu *gpu, const struct gpu_pipeline_key *key) {
    if (gpu->pipeline_count * 2 >= gpu->pipeline_capacity && !grow(gpu)) {
        gpu_fail(gpu, W3DR_ERROR_MEMORY);
        return NULL;
    }
    struct gpu_pipeline_entry *entry = probe(gpu->pipelines, gpu->pipeline_capacity, key);
    if (entry->pipeline)
        return entry->pipeline;
    *entry = (struct gpu_pipeline_entry){*key, gpu->backend->create_pipeline(gpu, key)};
    if (entry->pipeline) {
        gpu->pipeline_count++;
        count_creation(gpu);
    }
    return entry->pipeline;
}

void gpu_adopt_pipeline(struct gpu *gpu, const struct gpu_pipeline_entry *made) {
    const void *known = gpu->pipeline_capacity > 0
                            ? probe(gpu->pipelines, gpu->pipeline_capacity, &made->key)->pipeline
                            : NULL;
    if (!known && (gpu->pipeline_count * 2 < gpu->pipeline_capacity || grow(gpu))) {
        *probe(gpu->pipelines, gpu->pipeline_capacity, &made->key) = *made;
        gpu->pipeline_count++;
        gpu->stats.gpu_objects_alive++;
    } else if (known != made->pipeline) {
        gpu->backend->destroy_pipeline(gpu, made->pipeline);
    }
}

void *gpu_find_sampler(struct gpu *gpu, struct gpu_sampler sampler) {
    void **found = &gpu->samplers[sampler.filter * 4 + sampler.clamp_u * 2 + sampler.clamp_v];
    if (!*found) {
        *found = gpu->backend->create_sampler(gpu, sampler);
        if (*found)
            count_creation(gpu);
    }
    return *found;
}

void gpu_prepare_samplers(struct gpu *gpu) {
    for (int i = 0; i < GPU_SAMPLER_KINDS && !gpu->failure; i++)
        gpu_find_sampler(gpu, (struct gpu_sampler){(uint8_t)(i / 4), i & 2, i & 1});
}

void gpu_free_states(struct gpu *gpu) {
    for (uint32_t i = 0; i < gpu->pipeline_capacity; i++)
        if (gpu->pipelines[i].pipeline)
            gpu->backend->destroy_pipeline(gpu, gpu->pipelines[i].pipeline);
    memory_free(gpu->host, gpu->pipelines);
    for (int i = 0; i < GPU_SAMPLER_KINDS; i++)
        if (gpu->samplers[i])
            gpu->backend->destroy_sampler(gpu, gpu->samplers[i]);
}

struct gpu_blend gpu_alpha_blend(struct gpu_blend blend) {
    bool multiplies = (blend.source == GPU_ZERO && blend.target == GPU_SOURCE_COLOR) ||
                      (blend.source == GPU_TARGET_COLOR && blend.target == GPU_ZERO);
    return multiplies || blend.target == GPU_ONE_MINUS_SOURCE_ALPHA
               ? GPU_BLEND_PREMULTIPLIED
               : (struct gpu_blend){true, GPU_ZERO, GPU_ONE};
}

float gpu_slope_bias(enum gpu_bias bias) {
    return bias == GPU_BIAS_NEARER ? -1.0F : bias == GPU_BIAS_FARTHER ? 2.0F : 0.0F;
}
