/* The Vulkan 1.3 back end: dynamic rendering, and one layout of push descriptors for all shaders.
 *
 * A frame is two command buffers. The first takes uploads, which may come at any time, and the
 * second the passes. Between passes every image that shaders can read is ready to be read. */
#ifndef GPU_VULKAN_DEVICE_H
#define GPU_VULKAN_DEVICE_H

#include "gpu/backend.h"
#include "gpu/vulkan/functions.h"

/* HLSL's registers b0, t0, t8, s0 and u0. */
enum {
    BINDING_CONSTANTS = 0,
    BINDING_TEXTURES = 2,
    BINDING_BUFFERS = BINDING_TEXTURES + GPU_TEXTURE_SLOTS,
    BINDING_SAMPLERS = BINDING_BUFFERS + GPU_BUFFER_SLOTS,
    BINDING_WRITABLE = BINDING_SAMPLERS + GPU_SAMPLER_SLOTS,
    BINDING_COUNT = BINDING_WRITABLE + GPU_WRITABLE_SLOTS
};

/* Small resources share a block, which is filled from one end and freed with its last user. */
struct memory_block {
    VkDeviceMemory memory;
    VkDeviceSize size, used;
    uint32_t users;
    uint8_t *mapped;
};

/* What is destroyed when the GPU can no longer be using it. */
struct vulkan_resource {
    VkBuffer buffer;
    VkImage image;
    VkImageView view, target_view;
    struct memory_block *block;
    void *owner; /* the allocation that holds this */
    struct vulkan_resource *next;
};

struct vulkan_buffer {
    struct gpu_buffer base;
    struct vulkan_resource resource;
    VkDescriptorBufferInfo range; /* a stream's lies in the ring */
};

struct vulkan_texture {
    struct gpu_texture base;
    struct vulkan_resource resource;
    VkImage image;
    VkImageLayout layout;
    bool readable;
};

/* A piece of a frame's upload ring. A GPU with memory of its own reads a copy that is made there.
 */
struct ring_page {
    struct vulkan_resource staging, copy;
    VkDeviceSize size, used;
};

struct vulkan_frame {
    VkCommandPool pool;
    VkCommandBuffer uploads, commands;
    VkFence fence;
    VkQueryPool timestamps;
    bool submitted;
    ARRAY(struct ring_page) ring;
    struct vulkan_resource *retired;
};

struct vulkan {
    struct gpu base;
    struct vulkan_functions vk;
    void *loader;
    bool owns_device, can_present;
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    VkPhysicalDevice physical;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory;
    VkDevice device;
    VkQueue queue;
    uint32_t queue_family;

    VkDescriptorSetLayout set_layout;
    VkPipelineLayout pipeline_layout;
    struct memory_block *open_blocks[VK_MAX_MEMORY_TYPES];

    struct vulkan_frame frames[GPU_FRAMES_IN_FLIGHT];
    struct vulkan_frame *recording; /* NULL until something is recorded */
    struct vulkan_texture *borrowed[2];
    struct gpu_swap_chain *presenting;

    /* Descriptors that wait for the next draw. */
    uint32_t pending;
    VkDescriptorBufferInfo buffer_infos[BINDING_COUNT];
    VkDescriptorImageInfo image_infos[BINDING_COUNT];
};

static inline struct vulkan *vulkan_of(struct gpu *gpu) {
    return (struct vulkan *)gpu;
}

/* False after reporting it and failing the frame. */
bool vulkan_check(struct vulkan *vulkan, VkResult result, const char *what);
#define VULKAN_CALL(vulkan, name, ...)                                                             \
    vulkan_check(vulkan, (vulkan)->vk.name((vulkan)->device, __VA_ARGS__), "vk" #name)

/* startup.c */
w3dr_result vulkan_open_device(struct vulkan *vulkan, const w3dr_renderer_desc *desc);
void vulkan_close_device(struct vulkan *vulkan);

/* memory.c */
enum memory_use { MEMORY_ON_GPU, MEMORY_FOR_UPLOAD, MEMORY_FOR_READING };
bool vulkan_make_buffer(struct vulkan *vulkan, VkDeviceSize size, enum memory_use use,
                        struct vulkan_resource *resource);
bool vulkan_give_image_memory(struct vulkan *vulkan, struct vulkan_resource *resource, bool alone);
void vulkan_release(struct vulkan *vulkan, struct vulkan_resource *resource);
/* Releases it, and frees `owner`, once every frame that may use it is done. */
void vulkan_retire(struct vulkan *vulkan, struct vulkan_resource *resource, void *owner);
/* Room in the ring for what the passes read. */
void *vulkan_ring_take(struct vulkan *vulkan, VkDeviceSize size, VkDescriptorBufferInfo *range);
void vulkan_ring_flush(struct vulkan *vulkan, struct vulkan_frame *frame);
void vulkan_recycle_memory(struct vulkan *vulkan, struct vulkan_frame *frame);
void vulkan_free_memory(struct vulkan *vulkan);

/* frames.c */
bool vulkan_create_frames(struct vulkan *vulkan);
void vulkan_destroy_frames(struct vulkan *vulkan);
/* The frame that takes commands now. NULL after a failure. */
struct vulkan_frame *vulkan_recording(struct vulkan *vulkan);
void vulkan_begin_frame(struct gpu *gpu);
void vulkan_end_frame(struct gpu *gpu);
void vulkan_wait(struct gpu *gpu, uint32_t slot);
void vulkan_timestamp(struct gpu *gpu, uint32_t index);
bool vulkan_read_timestamps(struct gpu *gpu, uint32_t slot, uint32_t count, double *milliseconds);
/* Each waits for all that came before it. */
void vulkan_barrier(struct vulkan *vulkan, VkCommandBuffer commands);
void vulkan_set_layout(struct vulkan *vulkan, VkCommandBuffer commands,
                       struct vulkan_texture *texture, VkImageLayout layout);

/* resources.c */
VkFormat vulkan_format(enum gpu_format format);
VkImageLayout vulkan_target_layout(const struct vulkan_texture *texture);
bool vulkan_create_buffer(struct gpu *gpu, struct gpu_buffer *buffer, const void *data);
void vulkan_destroy_buffer(struct gpu *gpu, struct gpu_buffer *buffer);
void *vulkan_map(struct gpu *gpu, struct gpu_buffer *stream);
bool vulkan_create_texture(struct gpu *gpu, struct gpu_texture *texture, const void *data);
void vulkan_destroy_texture(struct gpu *gpu, struct gpu_texture *texture);
void vulkan_read_texture(struct gpu *gpu, struct gpu_texture *texture, uint8_t *rgba);
struct gpu_texture *vulkan_borrow(struct gpu *gpu, const struct gpu_texture *shape, uint64_t handle,
                                  bool readable);

/* pipelines.c */
VkDescriptorType vulkan_descriptor_type(uint32_t binding);
bool vulkan_create_layout(struct vulkan *vulkan);
void *vulkan_create_pipeline(struct gpu *gpu, const struct gpu_pipeline_key *key);
void vulkan_destroy_pipeline(struct gpu *gpu, void *pipeline);
void *vulkan_create_sampler(struct gpu *gpu, struct gpu_sampler sampler);
void vulkan_destroy_sampler(struct gpu *gpu, void *sampler);

/* swap_chain.c */
struct gpu_swap_chain *vulkan_create_swap_chain(struct gpu *gpu, const w3dr_window *window);
void vulkan_destroy_swap_chain(struct gpu *gpu, struct gpu_swap_chain *chain);
void vulkan_present(struct gpu *gpu, struct gpu_swap_chain *chain, struct gpu_texture *picture);
/* Round the submission of a frame that presents. */
void vulkan_add_semaphores(const struct vulkan *vulkan, VkSubmitInfo *submit);
void vulkan_show(struct vulkan *vulkan);

#endif
