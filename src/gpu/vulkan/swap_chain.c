/* Windows on the screen. A frame is drawn off screen, and copied to the window at its end. */
#include "gpu/vulkan/device.h"

enum { MAX_IMAGES = 16, MAX_FORMATS = 64 };

struct gpu_swap_chain {
    VkSurfaceKHR surface;
    VkSwapchainKHR handle;
    VkExtent2D extent, picture; /* of the window's images, and of the picture they were made for */
    bool outdated;
    uint32_t image_count, current;
    VkImage images[MAX_IMAGES];
    VkSemaphore acquired[GPU_FRAMES_IN_FLIGHT], drawn[MAX_IMAGES];
};

/* The three systems' structs share this shape; their own headers would need each system's. */
struct surface_info {
    VkStructureType type;
    const void *next;
    VkFlags flags;
    void *display;
    uintptr_t window;
};

typedef VkResult(VKAPI_PTR *surface_maker)(VkInstance, const struct surface_info *,
                                           const VkAllocationCallbacks *, VkSurfaceKHR *);

VkSurfaceKHR vulkan_make_surface(struct vulkan *vulkan, const w3dr_window *window) {
    static const struct {
        const char *function;
        VkStructureType type;
    } systems[] = {[W3DR_WINDOW_WIN32] = {"vkCreateWin32SurfaceKHR",
                                          VK_STRUCTURE_TYPE_WIN32_SURFACE_CREATE_INFO_KHR},
                   [W3DR_WINDOW_X11] = {"vkCreateXlibSurfaceKHR",
                                        VK_STRUCTURE_TYPE_XLIB_SURFACE_CREATE_INFO_KHR},
                   [W3DR_WINDOW_WAYLAND] = {"vkCreateWaylandSurfaceKHR",
                                            VK_STRUCTURE_TYPE_WAYLAND_SURFACE_CREATE_INFO_KHR}};
    surface_maker make = (surface_maker)vulkan->vk.GetInstanceProcAddr(
        vulkan->instance, systems[window->system].function);
    struct surface_info info = {systems[window->system].type, .display = window->display,
                                .window = window->handle};
    VkSurfaceKHR surface;
    return make && make(vulkan->instance, &info, NULL, &surface) == VK_SUCCESS ? surface
                                                                               : VK_NULL_HANDLE;
}

static bool create_surface(struct vulkan *vulkan, const w3dr_window *window,
                           VkSurfaceKHR *surface) {
    VkBool32 supported = VK_FALSE;
    *surface = vulkan_make_surface(vulkan, window);
    if (*surface && vulkan->can_present)
        vulkan->vk.GetPhysicalDeviceSurfaceSupportKHR(vulkan->physical, vulkan->queue_family,
                                                      *surface, &supported);
    if (!supported)
        gpu_fail(&vulkan->base,
                 report(vulkan->base.host, DIAGNOSTIC_NO_DEVICE, NOWHERE,
                        "%s cannot draw to this window; install a Vulkan driver for this display",
                        vulkan->base.name));
    return supported;
}

static bool create_semaphores(struct vulkan *vulkan, VkSemaphore *semaphores, int count) {
    VkSemaphoreCreateInfo info = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    for (int i = 0; i < count; i++)
        if (!VULKAN_CALL(vulkan, CreateSemaphore, &info, NULL, &semaphores[i]))
            return false;
    return true;
}

struct gpu_swap_chain *vulkan_create_swap_chain(struct gpu *gpu, const w3dr_window *window) {
    struct vulkan *vulkan = vulkan_of(gpu);
    struct gpu_swap_chain *chain = gpu_allocate(gpu, sizeof *chain);
    if (!chain)
        return NULL;
    if (create_surface(vulkan, window, &chain->surface) &&
        create_semaphores(vulkan, chain->acquired, GPU_FRAMES_IN_FLIGHT) &&
        create_semaphores(vulkan, chain->drawn, MAX_IMAGES))
        return chain;
    vulkan_destroy_swap_chain(gpu, chain);
    return NULL;
}

void vulkan_destroy_swap_chain(struct gpu *gpu, struct gpu_swap_chain *chain) {
    struct vulkan *vulkan = vulkan_of(gpu);
    vulkan->vk.QueueWaitIdle(vulkan->queue);
    for (int i = 0; i < GPU_FRAMES_IN_FLIGHT; i++)
        vulkan->vk.DestroySemaphore(vulkan->device, chain->acquired[i], NULL);
    for (int i = 0; i < MAX_IMAGES; i++)
        vulkan->vk.DestroySemaphore(vulkan->device, chain->drawn[i], NULL);
    if (chain->handle)
        vulkan->vk.DestroySwapchainKHR(vulkan->device, chain->handle, NULL);
    if (chain->surface)
        vulkan->vk.DestroySurfaceKHR(vulkan->instance, chain->surface, NULL);
    memory_free(gpu->host, chain);
}

/* One that is not sRGB, which would brighten the picture as it is copied. */
static VkSurfaceFormatKHR choose_format(struct vulkan *vulkan, VkSurfaceKHR surface) {
    VkSurfaceFormatKHR formats[MAX_FORMATS] = {0};
    uint32_t count = MAX_FORMATS;
    vulkan->vk.GetPhysicalDeviceSurfaceFormatsKHR(vulkan->physical, surface, &count, formats);
    for (uint32_t i = 0; i < count; i++)
        if (formats[i].format == VK_FORMAT_B8G8R8A8_UNORM ||
            formats[i].format == VK_FORMAT_R8G8B8A8_UNORM)
            return formats[i];
    return formats[0];
}

/* False also while the window has no area. */
static bool make_images(struct vulkan *vulkan, struct gpu_swap_chain *chain, VkExtent2D picture) {
    VkSurfaceCapabilitiesKHR able;
    if (!vulkan_check(vulkan,
                      vulkan->vk.GetPhysicalDeviceSurfaceCapabilitiesKHR(vulkan->physical,
                                                                         chain->surface, &able),
                      "asking about the window"))
        return false;
    VkExtent2D extent = able.currentExtent.width == UINT32_MAX ? picture : able.currentExtent;
    if (extent.width == 0 || extent.height == 0)
        return false;
    VkSurfaceFormatKHR format = choose_format(vulkan, chain->surface);
    VkCompositeAlphaFlagsKHR alphas = able.supportedCompositeAlpha;
    VkSwapchainCreateInfoKHR info = {VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                     .surface = chain->surface,
                                     .minImageCount = able.minImageCount,
                                     .imageFormat = format.format,
                                     .imageColorSpace = format.colorSpace,
                                     .imageExtent = extent,
                                     .imageArrayLayers = 1,
                                     .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                                     .preTransform = able.currentTransform,
                                     .compositeAlpha =
                                         (VkCompositeAlphaFlagBitsKHR)(alphas & (~alphas + 1)),
                                     .presentMode = VK_PRESENT_MODE_FIFO_KHR,
                                     .clipped = VK_TRUE};
    vulkan->vk.QueueWaitIdle(vulkan->queue);
    vulkan->vk.DestroySwapchainKHR(vulkan->device, chain->handle, NULL);
    chain->handle = VK_NULL_HANDLE;
    chain->extent = extent;
    chain->picture = picture;
    chain->image_count = MAX_IMAGES;
    chain->outdated = !VULKAN_CALL(vulkan, CreateSwapchainKHR, &info, NULL, &chain->handle) ||
                      !VULKAN_CALL(vulkan, GetSwapchainImagesKHR, chain->handle,
                                   &chain->image_count, chain->images);
    return !chain->outdated;
}

static bool acquire(struct vulkan *vulkan, struct gpu_swap_chain *chain, VkExtent2D picture) {
    chain->outdated |=
        picture.width != chain->picture.width || picture.height != chain->picture.height;
    for (int attempt = 0; attempt < 2; attempt++) {
        if (chain->outdated && !make_images(vulkan, chain, picture))
            return false;
        VkResult result = vulkan->vk.AcquireNextImageKHR(vulkan->device, chain->handle, UINT64_MAX,
                                                         chain->acquired[vulkan->base.slot],
                                                         VK_NULL_HANDLE, &chain->current);
        chain->outdated = result != VK_SUCCESS;
        if (result != VK_ERROR_OUT_OF_DATE_KHR)
            return vulkan_check(vulkan, result, "vkAcquireNextImageKHR");
    }
    return false;
}

void vulkan_present(struct gpu *gpu, struct gpu_swap_chain *chain, struct gpu_texture *picture) {
    struct vulkan *vulkan = vulkan_of(gpu);
    if (!acquire(vulkan, chain, (VkExtent2D){picture->width, picture->height}))
        return;
    struct vulkan_texture *from = (struct vulkan_texture *)picture;
    struct vulkan_texture to = {.base = *picture, .image = chain->images[chain->current]};
    VkImageSubresourceLayers top = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    VkImageBlit blit = {top,
                        {{0}, {(int32_t)picture->width, (int32_t)picture->height, 1}},
                        top,
                        {{0}, {(int32_t)chain->extent.width, (int32_t)chain->extent.height, 1}}};
    VkCommandBuffer commands = vulkan->recording->commands;
    vulkan_set_layout(vulkan, commands, from, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    vulkan_set_layout(vulkan, commands, &to, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    vulkan->vk.CmdBlitImage(commands, from->image, from->layout, to.image, to.layout, 1, &blit,
                            VK_FILTER_NEAREST);
    vulkan_set_layout(vulkan, commands, from, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    vulkan_set_layout(vulkan, commands, &to, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    vulkan->presenting = chain;
}

void vulkan_add_semaphores(const struct vulkan *vulkan, VkSubmitInfo *submit) {
    static const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_TRANSFER_BIT;
    const struct gpu_swap_chain *chain = vulkan->presenting;
    if (!chain)
        return;
    submit->waitSemaphoreCount = submit->signalSemaphoreCount = 1;
    submit->pWaitSemaphores = &chain->acquired[vulkan->base.slot];
    submit->pWaitDstStageMask = &stage;
    submit->pSignalSemaphores = &chain->drawn[chain->current];
}

void vulkan_show(struct vulkan *vulkan) {
    struct gpu_swap_chain *chain = vulkan->presenting;
    if (!chain)
        return;
    VkPresentInfoKHR info = {VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                             .waitSemaphoreCount = 1,
                             .pWaitSemaphores = &chain->drawn[chain->current],
                             .swapchainCount = 1,
                             .pSwapchains = &chain->handle,
                             .pImageIndices = &chain->current};
    VkResult result = vulkan->vk.QueuePresentKHR(vulkan->queue, &info);
    chain->outdated |= result != VK_SUCCESS;
    if (result != VK_ERROR_OUT_OF_DATE_KHR)
        vulkan_check(vulkan, result, "vkQueuePresentKHR");
}
