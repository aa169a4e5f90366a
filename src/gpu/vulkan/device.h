/* The Vulkan 1.3 back end: dynamic rendering, and one layout of push descriptors for all shaders.
 *
 * A frame is two command buffers. The first fills new resources, which may come at any time, and
 * the second has the passes and the updates between them. What is recorded between frames opens the
 * next one. Between passes every image that shaders can read is ready to be read. */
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

struct memory_range {
    VkDeviceSize offset, size;
};

/* One allocation of device memory. It is freed with its last user. */
struct memory_block {
    VkDeviceMemory memory;
    VkDeviceSize size;
    uint32_t type, users;
    bool for_images;
    ARRAY(struct memory_range) holes; /* in order, and never touching */
    uint8_t *mapped;
};

/* What is destroyed when the GPU can no longer be using it. */
struct vulkan_resource {
    VkBuffer buffer;
    VkImage image;
    VkImageView view, target_view;
    struct memory_block *block;
    struct memory_range range; /* of the block */
    void *owner;               /* the allocation that holds this */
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

/* A buffer that the CPU fills from its start, once a frame. */
struct upload_page {
    struct vulkan_resource mapped;
    struct vulkan_resource copy; /* in a discrete GPU's own memory, for what shaders read */
    VkDeviceSize size, used;
};

typedef ARRAY(struct upload_page) upload_pages;

struct vulkan_frame {
    VkCommandPool pool;
    VkCommandBuffer uploads, commands;
    VkFence fence;
    VkQueryPool timestamps;
    bool pending;         /* ended, and not yet waited for */
    upload_pages ring;    /* streams and constants */
    upload_pages staging; /* on their way into buffers and images */
    struct vulkan_resource *retired;
    VkDeviceSize held; /* bytes staged or retired, which only the frame's end gives back */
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
    ARRAY(struct memory_block *) blocks;

    struct vulkan_frame frames[GPU_FRAMES_IN_FLIGHT];
    struct vulkan_frame *recording; /* NULL until something is recorded */
    struct vulkan_frame *latest;    /* that was opened; NULL once it has finished */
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

static inline VkDeviceSize round_up(VkDeviceSize size, VkDeviceSize step) {
    return (size + step - 1) / step * step;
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
bool vulkan_give_image_memory(struct vulkan *vulkan, struct vulkan_resource *resource);
void vulkan_release(struct vulkan *vulkan, struct vulkan_resource *resource);
/* Releases it, and frees `owner`, once every frame that may use it is done. */
void vulkan_retire(struct vulkan *vulkan, struct vulkan_resource *resource, void *owner);

/* uploads.c. The room lasts for the frame being recorded, and is NULL after a failure. */
/* For what the passes read. */
void *vulkan_ring_take(struct vulkan *vulkan, VkDeviceSize size, VkDescriptorBufferInfo *range);
/* For the source of a copy. */
void *vulkan_stage(struct vulkan *vulkan, VkDeviceSize size, VkDescriptorBufferInfo *range);
void vulkan_ring_flush(struct vulkan *vulkan, struct vulkan_frame *frame);
void vulkan_recycle_uploads(struct vulkan *vulkan, struct vulkan_frame *frame);
void vulkan_free_uploads(struct vulkan *vulkan, struct vulkan_frame *frame);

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
void vulkan_update_buffer(struct gpu *gpu, struct gpu_buffer *buffer, size_t offset,
                          const void *bytes, size_t size);
void *vulkan_map(struct gpu *gpu, struct gpu_buffer *stream);
bool vulkan_create_texture(struct gpu *gpu, struct gpu_texture *texture, const void *data);
void vulkan_destroy_texture(struct gpu *gpu, struct gpu_texture *texture);
void vulkan_update_texture(struct gpu *gpu, struct gpu_texture *texture, uint32_t level,
                           struct gpu_rectangle area, const uint8_t *rgba, size_t pitch);
void vulkan_read_texture(struct gpu *gpu, struct gpu_texture *texture, uint8_t *rgba);
struct gpu_texture *vulkan_borrow(struct gpu *gpu, const struct gpu_texture *shape, uint64_t handle,
                                  bool readable);

/* pipelines.c */
VkDescriptorType vulkan_descriptor_type(uint32_t binding);
bool vulkan_create_layout(struct vulkan *vulkan);
void *vulkan_create_pipeline(struct gpu *gpu, const struct gpu_pipeline_key *key);
void vulkan_destroy_pipeline(struct gpu *gpu, void *pipeline);
struct gpu *vulkan_create_compiler(struct gpu *gpu, const struct host *host);
void *vulkan_create_sampler(struct gpu *gpu, struct gpu_sampler sampler);
void vulkan_destroy_sampler(struct gpu *gpu, void *sampler);

/* swap_chain.c */
/* Null if the instance cannot reach that window. */
VkSurfaceKHR vulkan_make_surface(struct vulkan *vulkan, const w3dr_window *window);
struct gpu_swap_chain *vulkan_create_swap_chain(struct gpu *gpu, const w3dr_window *window);
void vulkan_destroy_swap_chain(struct gpu *gpu, struct gpu_swap_chain *chain);
void vulkan_present(struct gpu *gpu, struct gpu_swap_chain *chain, struct gpu_texture *picture);
/* Round the submission of a frame that presents. */
void vulkan_add_semaphores(const struct vulkan *vulkan, VkSubmitInfo *submit);
void vulkan_show(struct vulkan *vulkan);

#endif
