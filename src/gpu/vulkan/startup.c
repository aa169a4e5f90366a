/* Opens the loader, and makes an instance and a device or takes the host's. */
#include "gpu/vulkan/device.h"

#include "base/text.h"
#include "gpu/device_choice.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#undef CreateSemaphore
#define LOADER "vulkan-1.dll"
#define WHAT_TO_INSTALL "install your GPU's driver, or choose Direct3D 11"
#define open_library(name) LoadLibraryA(name)
#define close_library(library) FreeLibrary(library)
#define find_symbol(library, name) (uintptr_t) GetProcAddress(library, name)
#else
#include <dlfcn.h>
#define LOADER "libvulkan.so.1"
#define WHAT_TO_INSTALL "install libvulkan1, and your GPU's Vulkan driver or mesa-vulkan-drivers"
#define open_library(name) dlopen(name, RTLD_NOW | RTLD_LOCAL)
#define close_library(library) dlclose(library)
#define find_symbol(library, name) (uintptr_t) dlsym(library, name)
#endif

#define GLOBAL_FUNCTION(vulkan, name)                                                              \
    ((PFN_vk##name)(vulkan)->vk.GetInstanceProcAddr(NULL, "vk" #name))

enum { MAX_QUEUE_FAMILIES = 16 };

static w3dr_result no_device(const struct vulkan *vulkan, const char *cause) {
    return report(vulkan->base.host, DIAGNOSTIC_NO_DEVICE, NOWHERE, "%s; " WHAT_TO_INSTALL, cause);
}

static VkResult list_extensions(struct vulkan *vulkan, VkPhysicalDevice device, uint32_t *count,
                                VkExtensionProperties *extensions) {
    return device ? vulkan->vk.EnumerateDeviceExtensionProperties(device, NULL, count, extensions)
                  : GLOBAL_FUNCTION(vulkan, EnumerateInstanceExtensionProperties)(NULL, count,
                                                                                  extensions);
}

/* Leaves in `names` those that the device, or without one the instance, has. Returns how many. */
static uint32_t keep_available(struct vulkan *vulkan, VkPhysicalDevice device, const char **names,
                               uint32_t name_count) {
    uint32_t count = 0;
    list_extensions(vulkan, device, &count, NULL);
    VkExtensionProperties *offered = ALLOCATE(vulkan->base.host, VkExtensionProperties, count);
    if (!offered)
        return 0;
    list_extensions(vulkan, device, &count, offered);
    uint32_t kept = 0;
    for (uint32_t n = 0; n < name_count; n++)
        for (uint32_t i = 0; i < count; i++)
            if (strcmp(offered[i].extensionName, names[n]) == 0) {
                names[kept++] = names[n];
                break;
            }
    memory_free(vulkan->base.host, offered);
    return kept;
}

static VKAPI_ATTR VkBool32 VKAPI_CALL on_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                 VkDebugUtilsMessageTypeFlagsEXT type,
                                                 const VkDebugUtilsMessengerCallbackDataEXT *data,
                                                 void *user) {
    (void)severity, (void)type;
    struct gpu *gpu = user;
    gpu_fail(gpu, report(gpu->host, DIAGNOSTIC_GPU_VALIDATION, NOWHERE, "%s", data->pMessage));
    return VK_FALSE;
}

static w3dr_result create_instance(struct vulkan *vulkan, const w3dr_renderer_desc *desc) {
    bool validate = desc->validate;
    const char *extensions[] = {"VK_EXT_debug_utils", "VK_KHR_surface", "VK_KHR_win32_surface",
                                "VK_KHR_xlib_surface", "VK_KHR_wayland_surface"};
    /* Mesa complains on the terminal when it is asked for Wayland and finds none. */
    bool wayland = desc->window && desc->window->system == W3DR_WINDOW_WAYLAND;
    uint32_t wanted = (uint32_t)COUNT_OF(extensions) - !(wayland || getenv("WAYLAND_DISPLAY"));
    const char *layer = "VK_LAYER_KHRONOS_validation";
    VkValidationFeatureEnableEXT hazards =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    VkValidationFeaturesEXT features = {VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                        .enabledValidationFeatureCount = 1,
                                        .pEnabledValidationFeatures = &hazards};
    VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "w3dr",
                                     .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pNext = validate ? &features : NULL,
                                 .pApplicationInfo = &application,
                                 .enabledLayerCount = validate,
                                 .ppEnabledLayerNames = &layer,
                                 .enabledExtensionCount =
                                     keep_available(vulkan, NULL, extensions, wanted),
                                 .ppEnabledExtensionNames = extensions};
    VkResult result = GLOBAL_FUNCTION(vulkan, CreateInstance)(&info, NULL, &vulkan->instance);
    if (result == VK_ERROR_LAYER_NOT_PRESENT)
        return report(vulkan->base.host, DIAGNOSTIC_NO_DEVICE, NOWHERE,
                      "validation needs its layer; install vulkan-validationlayers");
    return result == VK_SUCCESS ? W3DR_OK : no_device(vulkan, "Vulkan has no driver");
}

static void listen_to_validation(struct vulkan *vulkan) {
    VkDebugUtilsMessengerCreateInfoEXT info = {
        VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = on_message, .pUserData = &vulkan->base};
    if (vulkan->vk.CreateDebugUtilsMessengerEXT)
        vulkan->vk.CreateDebugUtilsMessengerEXT(vulkan->instance, &info, NULL, &vulkan->messenger);
}

/* UINT32_MAX if it has none. */
static uint32_t find_queue_family(struct vulkan *vulkan, VkPhysicalDevice device) {
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t count = MAX_QUEUE_FAMILIES;
    vulkan->vk.GetPhysicalDeviceQueueFamilyProperties(device, &count, families);
    const VkQueueFlags wanted = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    for (uint32_t i = 0; i < count; i++)
        if ((families[i].queueFlags & wanted) == wanted)
            return i;
    return UINT32_MAX;
}

static bool has_extension(struct vulkan *vulkan, VkPhysicalDevice device, const char *name) {
    return keep_available(vulkan, device, &name, 1) > 0;
}

static uint64_t own_memory(struct vulkan *vulkan, VkPhysicalDevice device) {
    VkPhysicalDeviceMemoryProperties memory;
    vulkan->vk.GetPhysicalDeviceMemoryProperties(device, &memory);
    uint64_t largest = 0;
    for (uint32_t i = 0; i < memory.memoryHeapCount; i++)
        if (memory.memoryHeaps[i].flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)
            largest = MAX(largest, memory.memoryHeaps[i].size);
    return largest;
}

/* False for a device that cannot run w3dr. `surface` may be null. */
static bool describe(struct vulkan *vulkan, VkPhysicalDevice device, VkSurfaceKHR surface,
                     struct gpu_candidate *candidate) {
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceFeatures features;
    vulkan->vk.GetPhysicalDeviceProperties(device, &properties);
    vulkan->vk.GetPhysicalDeviceFeatures(device, &features);
    uint32_t family = find_queue_family(vulkan, device);
    if (properties.apiVersion < VK_API_VERSION_1_3 || !features.textureCompressionBC ||
        !features.samplerAnisotropy || !features.fillModeNonSolid ||
        !features.fullDrawIndexUint32 || family == UINT32_MAX ||
        !has_extension(vulkan, device, VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME))
        return false;
    VkBool32 can_present = !surface;
    if (surface && has_extension(vulkan, device, VK_KHR_SWAPCHAIN_EXTENSION_NAME))
        vulkan->vk.GetPhysicalDeviceSurfaceSupportKHR(device, family, surface, &can_present);
    VkPhysicalDeviceType type = properties.deviceType;
    *candidate = (struct gpu_candidate){
        .speed = type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU ? GPU_CLASS_DISCRETE
                 : type == VK_PHYSICAL_DEVICE_TYPE_CPU        ? GPU_CLASS_SOFTWARE
                                                              : GPU_CLASS_INTEGRATED,
        .memory = own_memory(vulkan, device),
        .can_present = can_present,
        .handle = device};
    text_copy(candidate->name, sizeof candidate->name, properties.deviceName);
    return true;
}

static w3dr_result choose_device(struct vulkan *vulkan, const w3dr_renderer_desc *desc) {
    VkPhysicalDevice devices[GPU_MAX_CANDIDATES];
    uint32_t count = GPU_MAX_CANDIDATES;
    if (vulkan->vk.EnumeratePhysicalDevices(vulkan->instance, &count, devices) < 0)
        count = 0;
    VkSurfaceKHR surface =
        desc->window ? vulkan_make_surface(vulkan, desc->window) : VK_NULL_HANDLE;
    struct gpu_candidate candidates[GPU_MAX_CANDIDATES];
    uint32_t usable = 0;
    for (uint32_t i = 0; i < count; i++)
        usable += describe(vulkan, devices[i], surface, &candidates[usable]);
    if (surface)
        vulkan->vk.DestroySurfaceKHR(vulkan->instance, surface, NULL);
    if (usable == 0)
        return no_device(vulkan, "no device has Vulkan 1.3");
    const struct gpu_candidate *chosen =
        gpu_choose_device(vulkan->base.host, candidates, usable, desc->device);
    if (!chosen)
        return W3DR_ERROR_NO_DEVICE;
    vulkan->physical = chosen->handle;
    vulkan->queue_family = find_queue_family(vulkan, vulkan->physical);
    return W3DR_OK;
}

static w3dr_result create_device(struct vulkan *vulkan) {
    const char *extensions[] = {VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME,
                                VK_KHR_SWAPCHAIN_EXTENSION_NAME};
    uint32_t wanted = vulkan->vk.DestroySurfaceKHR ? 2 : 1;
    float priority = 1;
    VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = vulkan->queue_family, .queueCount = 1,
                                     .pQueuePriorities = &priority};
    VkPhysicalDeviceVulkan13Features newer = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                              .dynamicRendering = VK_TRUE, .maintenance4 = VK_TRUE};
    VkPhysicalDeviceFeatures features = {
        .textureCompressionBC = VK_TRUE, .samplerAnisotropy = VK_TRUE, .fillModeNonSolid = VK_TRUE};
    VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pNext = &newer,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount =
                                   keep_available(vulkan, vulkan->physical, extensions, wanted),
                               .ppEnabledExtensionNames = extensions,
                               .pEnabledFeatures = &features};
    if (vulkan->vk.CreateDevice(vulkan->physical, &info, NULL, &vulkan->device) != VK_SUCCESS)
        return no_device(vulkan, "the Vulkan device would not open");
    return W3DR_OK;
}

static void fetch_instance_functions(struct vulkan *vulkan) {
    struct vulkan_functions *vk = &vulkan->vk;
#define X(name) vk->name = (PFN_vk##name)vk->GetInstanceProcAddr(vulkan->instance, "vk" #name);
    VULKAN_INSTANCE_FUNCTIONS(X)
#undef X
}

static void fetch_device_functions(struct vulkan *vulkan) {
    struct vulkan_functions *vk = &vulkan->vk;
#define X(name) vk->name = (PFN_vk##name)vk->GetDeviceProcAddr(vulkan->device, "vk" #name);
    VULKAN_DEVICE_FUNCTIONS(X)
#undef X
}

static w3dr_result make_own_device(struct vulkan *vulkan, const w3dr_renderer_desc *desc) {
    vulkan->owns_device = true;
    TRY(create_instance(vulkan, desc));
    fetch_instance_functions(vulkan);
    if (desc->validate)
        listen_to_validation(vulkan);
    TRY(choose_device(vulkan, desc));
    TRY(create_device(vulkan));
    fetch_device_functions(vulkan);
    vulkan->vk.GetDeviceQueue(vulkan->device, vulkan->queue_family, 0, &vulkan->queue);
    return W3DR_OK;
}

static w3dr_result borrow_device(struct vulkan *vulkan, const w3dr_vulkan_device *given) {
    TRY(CHECK_RESERVED(vulkan->base.host, given));
    if (!given->instance || !given->physical_device || !given->device || !given->queue)
        return bad_argument(vulkan->base.host, "w3dr_vulkan_device needs all four of its handles");
    vulkan->instance = given->instance;
    vulkan->physical = given->physical_device;
    vulkan->device = given->device;
    vulkan->queue = given->queue;
    vulkan->queue_family = given->queue_family;
    fetch_instance_functions(vulkan);
    fetch_device_functions(vulkan);
    if (!vulkan->vk.CmdBeginRendering || !vulkan->vk.CmdPushDescriptorSetKHR)
        return report(vulkan->base.host, DIAGNOSTIC_NO_DEVICE, NOWHERE,
                      "the host's device needs Vulkan 1.3 and VK_KHR_push_descriptor");
    return W3DR_OK;
}

w3dr_result vulkan_open_device(struct vulkan *vulkan, const w3dr_renderer_desc *desc) {
    vulkan->loader = open_library(LOADER);
    if (!vulkan->loader)
        return no_device(vulkan, "there is no Vulkan loader, " LOADER);
    uintptr_t entry = find_symbol(vulkan->loader, "vkGetInstanceProcAddr");
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): C cannot cast a data pointer to a function's. */
    vulkan->vk.GetInstanceProcAddr = (PFN_vkGetInstanceProcAddr)entry;
    TRY(desc->vulkan ? borrow_device(vulkan, desc->vulkan) : make_own_device(vulkan, desc));

    vulkan->can_present = vulkan->vk.CreateSwapchainKHR != NULL;
    vulkan->vk.GetPhysicalDeviceProperties(vulkan->physical, &vulkan->properties);
    vulkan->vk.GetPhysicalDeviceMemoryProperties(vulkan->physical, &vulkan->memory);
    const VkPhysicalDeviceLimits *limits = &vulkan->properties.limits;
    vulkan->base.sample_counts = limits->framebufferColorSampleCounts &
                                 limits->framebufferDepthSampleCounts &
                                 limits->sampledImageDepthSampleCounts;
    vulkan->base.subpixel_bits = limits->subPixelPrecisionBits;
    vulkan->base.has_own_sample_places = !limits->standardSampleLocations;
    VkFormatProperties depth24; /* which AMD's GPUs lack */
    vulkan->vk.GetPhysicalDeviceFormatProperties(vulkan->physical, VK_FORMAT_D24_UNORM_S8_UINT,
                                                 &depth24);
    vulkan->base.has_depth24 =
        depth24.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT &&
        depth24.optimalTilingFeatures & VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT;
    snprintf(vulkan->base.name, sizeof vulkan->base.name, "Vulkan: %s",
             vulkan->properties.deviceName);
    return W3DR_OK;
}

void vulkan_close_device(struct vulkan *vulkan) {
    if (vulkan->owns_device && vulkan->device)
        vulkan->vk.DestroyDevice(vulkan->device, NULL);
    if (vulkan->messenger)
        vulkan->vk.DestroyDebugUtilsMessengerEXT(vulkan->instance, vulkan->messenger, NULL);
    if (vulkan->owns_device && vulkan->instance)
        vulkan->vk.DestroyInstance(vulkan->instance, NULL);
    if (vulkan->loader)
        close_library(vulkan->loader);
}
