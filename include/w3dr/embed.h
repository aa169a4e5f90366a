/* Drawing into the application's own window, device or targets. Native handles are plain pointers
 * and integers here, so that this header needs no other. docs/embedding.md has the rules. */
#ifndef W3DR_EMBED_H
#define W3DR_EMBED_H

#include <w3dr/base.h>

typedef enum w3dr_backend {
    W3DR_BACKEND_DEFAULT, /* Direct3D 11 on Windows, WebGPU in a browser, Vulkan elsewhere */
    W3DR_BACKEND_VULKAN,
    W3DR_BACKEND_D3D11,
    W3DR_BACKEND_NULL, /* checks and counts, and draws nothing */
    W3DR_BACKEND_WEBGPU
} w3dr_backend;

typedef struct w3dr_d3d11_device {
    void *device;  /* ID3D11Device */
    void *context; /* its immediate ID3D11DeviceContext */
    uint64_t reserved[4];
} w3dr_d3d11_device;

typedef struct w3dr_vulkan_device {
    void *instance, *physical_device, *device, *queue;
    uint32_t queue_family;
    uint64_t reserved[4];
} w3dr_vulkan_device;

typedef enum w3dr_window_system {
    W3DR_WINDOW_WIN32,
    W3DR_WINDOW_X11,
    W3DR_WINDOW_WAYLAND,
    W3DR_WINDOW_CANVAS /* in a browser; see docs/embedding.md */
} w3dr_window_system;

typedef struct w3dr_window {
    w3dr_window_system system;
    void *display;    /* Display or wl_display; NULL for the others */
    uintptr_t handle; /* HWND, Window, wl_surface, or what `webgpu.addCanvas` gave */
    uint64_t reserved[4];
} w3dr_window;

typedef enum w3dr_color_format { W3DR_COLOR_RGBA8, W3DR_COLOR_BGRA8 } w3dr_color_format;
typedef enum w3dr_depth_format {
    W3DR_DEPTH_32F,
    W3DR_DEPTH_24_STENCIL_8,
    W3DR_DEPTH_16,
    W3DR_DEPTH_32F_STENCIL_8
} w3dr_depth_format;

/* The host's targets, as large as the view. */
typedef struct w3dr_target {
    uint64_t color, depth; /* ID3D11Texture2D pointers, or VkImages */
    w3dr_color_format color_format;
    w3dr_depth_format depth_format;
    uint32_t samples;       /* 0 means 1 */
    bool clear;             /* false draws over what is there, and behind what is nearer */
    bool depth_is_readable; /* shaders may sample it, which `depth` occlusion needs */
    /* Not 0: shaders may sample it. With one sample, heat haze and screen.h's filters need that. */
    uint32_t color_is_readable;
    uint32_t reserved[7];
} w3dr_target;

#endif
