/* A renderer owns a GPU device. A view is something to draw into, with all that one camera keeps
 * from frame to frame. Assets reach the GPU when they are first drawn, or preloaded. */
#ifndef W3DR_RENDERER_H
#define W3DR_RENDERER_H

#include <w3dr/embed.h>
#include <w3dr/scene.h>

typedef struct w3dr_renderer_desc {
    w3dr_backend backend;
    bool validate; /* turn on the API's debug layer, and report what it says as diagnostics */
    /* One of these makes the renderer use the host's device, and settles `backend`. */
    const w3dr_d3d11_device *d3d11;
    const w3dr_vulkan_device *vulkan;
    /* Or else these choose among the machine's GPUs. Either may be NULL. */
    const char *device;        /* a part of its name, or its number: 1 is the fastest */
    const w3dr_window *window; /* that it must be able to draw to */
    uint64_t reserved[6];
} w3dr_renderer_desc;

/* Takes the fastest GPU, and gives the note `software-device` if only the CPU is left. `desc` may
 * be NULL. The assets must outlive the renderer, and it draws only their scenes.
 *
 * A driver is slow to start, so this one call may run on a thread of its own while another loads
 * the assets. The allocator and `report` are then called from both. */
W3DR_API w3dr_result w3dr_renderer_create(w3dr_assets *assets, const w3dr_renderer_desc *desc,
                                          w3dr_renderer **renderer);
W3DR_API void w3dr_renderer_destroy(w3dr_renderer *renderer);

/* Such as "Vulkan: llvmpipe". */
W3DR_API const char *w3dr_renderer_device(const w3dr_renderer *renderer);

/* Returns when the GPU has done all that was drawn. In a browser it returns at once. */
W3DR_API w3dr_result w3dr_renderer_wait(w3dr_renderer *renderer);

#define W3DR_MAX_PASS_TIMES 16

typedef struct w3dr_pass_time {
    const char *name;
    double gpu_ms;
} w3dr_pass_time;

typedef struct w3dr_stats {
    /* Of the last frame drawn. */
    uint64_t draws, triangles, dispatches, passes;
    uint64_t frame_constant_writes, draw_constant_writes;
    uint64_t binds;                 /* changes of pipeline, buffer, texture or sampler */
    uint64_t state_objects_created; /* pipelines, and blend, rasteriser, depth and sampler states */
    uint64_t gpu_objects_created;   /* those, and buffers and textures */
    uint64_t gpu_objects_alive;
    double wait_ms; /* that the CPU spent waiting for the GPU */
    /* Of the latest frame that the GPU has finished. */
    double gpu_ms;
    w3dr_pass_time pass_times[W3DR_MAX_PASS_TIMES];
    uint32_t pass_time_count;
    uint64_t reserved[16];
} w3dr_stats;

W3DR_API void w3dr_renderer_get_stats(const w3dr_renderer *renderer, w3dr_stats *stats);

/* The overlay: flat triangles over the finished picture, for a user interface. */

/* Zero is plain white. */
typedef struct w3dr_image {
    uint32_t index, generation;
} w3dr_image;

/* `rgba` holds four bytes a pixel, top row first. */
W3DR_API w3dr_result w3dr_image_create(w3dr_renderer *renderer, uint32_t width, uint32_t height,
                                       const uint8_t *rgba, w3dr_image *image);
W3DR_API w3dr_result w3dr_image_destroy(w3dr_renderer *renderer, w3dr_image image);

typedef struct w3dr_overlay_vertex {
    float x, y; /* pixels from the top left */
    float u, v;
    uint8_t rgba[4];
} w3dr_overlay_vertex;

typedef struct w3dr_overlay_desc {
    const w3dr_overlay_vertex *vertices; /* three a triangle, blended by their alpha */
    uint32_t vertex_count;
    w3dr_image image;
    int32_t clip_x, clip_y, clip_width, clip_height; /* a width of 0 clips nothing */
    uint64_t reserved[4];
} w3dr_overlay_desc;

/* Views */

typedef struct w3dr_view_desc {
    uint32_t width, height;
    const w3dr_window *window; /* NULL draws off screen, or into the host's targets */
    uint64_t reserved[8];
} w3dr_view_desc;

W3DR_API w3dr_result w3dr_view_create(w3dr_renderer *renderer, const w3dr_view_desc *desc,
                                      w3dr_view **view);
W3DR_API void w3dr_view_destroy(w3dr_view *view);
W3DR_API w3dr_result w3dr_view_resize(w3dr_view *view, uint32_t width, uint32_t height);

/* Queues a copy of some triangles for the next w3dr_view_draw. */
W3DR_API w3dr_result w3dr_view_add_overlay(w3dr_view *view, const w3dr_overlay_desc *overlay);

typedef enum w3dr_look {
    W3DR_LOOK_ENHANCED, /* 4x MSAA, anisotropic filtering, sun shadows, `depth` occlusion */
    W3DR_LOOK_CLASSIC   /* the original engine's pixels */
} w3dr_look;

typedef enum w3dr_filter {
    W3DR_FILTER_DEFAULT,
    W3DR_FILTER_BILINEAR,
    W3DR_FILTER_TRILINEAR,
    W3DR_FILTER_ANISOTROPIC
} w3dr_filter;

typedef enum w3dr_switch { W3DR_DEFAULT, W3DR_OFF, W3DR_ON } w3dr_switch;

typedef struct w3dr_frame_desc {
    w3dr_scene *scene;
    w3dr_camera camera;
    w3dr_look look; /* decides the next four where they are 0 */
    w3dr_filter filter;
    uint32_t msaa; /* samples a pixel, lowered to what the device has; 1 is off */
    w3dr_switch shadows;
    w3dr_switch d3d8_pixel_centers;
    bool transparent; /* leave the background out, and give the picture a true alpha channel */
    bool floor;       /* an unseen level plane that catches shadows */
    float floor_z;
    bool wireframe;
    bool no_batching; /* the old engines' way, as a baseline: a draw for each mesh or quad */
    const w3dr_target *target; /* the host's, for this frame */
    uint64_t reserved[8];
} w3dr_frame_desc;

/* Submits a frame, and shows it if the view has a window. It does not wait for the GPU. */
W3DR_API w3dr_result w3dr_view_draw(w3dr_view *view, const w3dr_frame_desc *frame);

/* Waits for the last frame and copies it: four bytes a pixel, top row first, alpha not
 * premultiplied. A frame that went to the host's targets cannot be read. A browser cannot wait, so
 * there it gives W3DR_ERROR_NOT_READY until the copy has come; a new frame starts that over. */
W3DR_API w3dr_result w3dr_view_read(w3dr_view *view, uint8_t *rgba, size_t size);

#endif
