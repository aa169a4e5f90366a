/* The device's life, and its frames in flight. */
#include "gpu/backend.h"

#include <string.h>
#include <time.h>

#ifdef _WIN32
#include <windows.h>
#endif

#if defined _WIN32
#define DEFAULT_BACKEND W3DR_BACKEND_D3D11
#elif defined __EMSCRIPTEN__
#define DEFAULT_BACKEND W3DR_BACKEND_WEBGPU
#else
#define DEFAULT_BACKEND W3DR_BACKEND_VULKAN
#endif

static w3dr_result open_backend(const struct host *host, const w3dr_renderer_desc *desc,
                                struct gpu **gpu) {
    w3dr_backend backend = desc->d3d11     ? W3DR_BACKEND_D3D11
                           : desc->vulkan  ? W3DR_BACKEND_VULKAN
                           : desc->backend ? desc->backend
                                           : DEFAULT_BACKEND;
    switch (backend) {
    case W3DR_BACKEND_NULL:
        return null_create(host, gpu);
    case W3DR_BACKEND_D3D11:
#ifdef _WIN32
        return d3d11_create(host, desc, gpu);
#else
        return report(host, DIAGNOSTIC_NO_DEVICE, NOWHERE,
                      "Direct3D 11 is only in the Windows build; choose Vulkan here");
#endif
    case W3DR_BACKEND_WEBGPU:
#ifdef __EMSCRIPTEN__
        return webgpu_create(host, desc, gpu);
#else
        return report(host, DIAGNOSTIC_NO_DEVICE, NOWHERE, "WebGPU is only in the web build");
#endif
    case W3DR_BACKEND_VULKAN:
#ifdef W3DR_NO_VULKAN
        return report(host, DIAGNOSTIC_NO_DEVICE, NOWHERE, "this build of w3dr has no Vulkan");
#else
        return vulkan_create(host, desc, gpu);
#endif
    default:
        return bad_argument(host, "there is no such back end");
    }
}

/* What fills the slots that a draw leaves empty, so that no earlier draw shows through. */
static w3dr_result create_stand_ins(struct gpu *gpu) {
    static const uint32_t white = UINT32_MAX;
    static const uint32_t zeros[16];
    gpu->white = gpu_texture_create(
        gpu, &(struct gpu_texture_desc){GPU_FORMAT_RGBA8, .width = 1, .height = 1, .data = &white});
    gpu->zeros = gpu_buffer_create(
        gpu, &(struct gpu_buffer_desc){GPU_BUFFER_STRUCTURED, sizeof zeros, 1, zeros});
    return gpu->failure;
}

/* Drivers follow these pointers without looking. */
static w3dr_result check_window(const struct host *host, const w3dr_window *window) {
    TRY(CHECK_RESERVED(host, window));
    if ((unsigned)window->system > W3DR_WINDOW_CANVAS || !window->handle)
        return bad_argument(host, "a window needs a listed system and a handle");
    if ((window->system == W3DR_WINDOW_CANVAS) != (DEFAULT_BACKEND == W3DR_BACKEND_WEBGPU))
        return bad_argument(host, "a window is a canvas in a browser, and nowhere else");
    if ((window->system == W3DR_WINDOW_X11 || window->system == W3DR_WINDOW_WAYLAND) &&
        !window->display)
        return bad_argument(host, "an X11 or Wayland window needs its display, which is NULL; is "
                                  "the window of the other system?");
    return W3DR_OK;
}

w3dr_result gpu_create(const struct host *host, const w3dr_renderer_desc *desc, struct gpu **gpu) {
    *gpu = NULL;
    if (desc->window)
        TRY(check_window(host, desc->window));
    w3dr_result result = open_backend(host, desc, gpu);
    if (result == W3DR_OK && *gpu)
        result = create_stand_ins(*gpu);
    if (result != W3DR_OK) {
        gpu_destroy(*gpu);
        *gpu = NULL;
    }
    return result;
}

void gpu_destroy(struct gpu *gpu) {
    if (!gpu)
        return;
    gpu_wait(gpu); /* after which nothing waits to be destroyed */
    gpu_texture_destroy(gpu, gpu->white);
    gpu_buffer_destroy(gpu, gpu->zeros);
    gpu_free_states(gpu);
    gpu->backend->destroy(gpu);
    memory_free(gpu->host, gpu);
}

const char *gpu_name(const struct gpu *gpu) {
    return gpu->name;
}

struct gpu_texture *gpu_white(const struct gpu *gpu) {
    return gpu->white;
}

const w3dr_stats *gpu_stats(const struct gpu *gpu) {
    return &gpu->stats;
}

uint32_t gpu_supported_samples(const struct gpu *gpu, uint32_t wanted) {
    uint32_t samples = 16;
    while (samples > 1 && (samples > wanted || !(gpu->sample_counts & samples)))
        samples /= 2;
    return samples;
}

float gpu_subpixel_step(const struct gpu *gpu) {
    return 1 / (float)(1U << gpu->subpixel_bits);
}

bool gpu_has_standard_samples(const struct gpu *gpu) {
    return !gpu->has_own_sample_places;
}

enum gpu_format gpu_depth_format(const struct gpu *gpu) {
    return gpu->has_depth24 ? GPU_FORMAT_DEPTH24_STENCIL8 : GPU_FORMAT_DEPTH32F;
}

void gpu_fail(struct gpu *gpu, w3dr_result result) {
    if (gpu->failure == W3DR_OK)
        gpu->failure = result;
}

void gpu_lose_device(struct gpu *gpu, const char *cause) {
    if (!gpu->lost)
        report(gpu->host, DIAGNOSTIC_DEVICE_LOST, NOWHERE,
               "the GPU was lost (%s); make the renderer and its views again", cause);
    gpu->lost = true;
    gpu->failure = W3DR_ERROR_DEVICE_LOST;
}

static void add_pass_time(w3dr_stats *stats, const char *name, double milliseconds) {
    uint32_t i = 0;
    while (i < stats->pass_time_count && strcmp(stats->pass_times[i].name, name) != 0)
        i++;
    if (i == W3DR_MAX_PASS_TIMES)
        return;
    if (i == stats->pass_time_count)
        stats->pass_times[stats->pass_time_count++] = (w3dr_pass_time){name, 0};
    stats->pass_times[i].gpu_ms += milliseconds;
}

static double clock_ms(void) {
#ifdef _WIN32
    LARGE_INTEGER now;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return (double)now.QuadPart * 1e3 / (double)rate.QuadPart;
#else
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
#endif
}

static void finish_slot(struct gpu *gpu, uint32_t slot) {
    double start = clock_ms();
    gpu->backend->wait(gpu, slot);

    struct gpu_timeline *timeline = &gpu->timelines[slot];
    double stamps[GPU_MAX_TIMESTAMPS];
    if (timeline->count > 0 && !gpu->lost &&
        gpu->backend->read_timestamps(gpu, slot, timeline->count + 1, stamps)) {
        gpu->stats.gpu_ms = stamps[timeline->count] - stamps[0];
        gpu->stats.pass_time_count = 0;
        for (uint32_t i = 0; i < timeline->count; i++)
            add_pass_time(&gpu->stats, timeline->names[i], stamps[i + 1] - stamps[i]);
    }
    timeline->count = 0;
    gpu->stats.wait_ms += clock_ms() - start; /* lavapipe also waits before it gives timestamps */
}

w3dr_result gpu_wait(struct gpu *gpu) {
    gpu_forget_failure(gpu);
    gpu->backend->end_frame(gpu);
    for (uint32_t i = 0; i < GPU_FRAMES_IN_FLIGHT; i++)
        finish_slot(gpu, (gpu->slot + i) % GPU_FRAMES_IN_FLIGHT);
    return gpu->failure;
}

w3dr_result gpu_begin_frame(struct gpu *gpu) {
    gpu_forget_failure(gpu);
    w3dr_stats *stats = &gpu->stats;
    stats->draws = stats->triangles = stats->dispatches = stats->passes = stats->binds = 0;
    stats->frame_constant_writes = stats->draw_constant_writes = 0;
    stats->state_objects_created = stats->gpu_objects_created = 0;
    stats->wait_ms = 0;

    finish_slot(gpu, gpu->slot);
    if (!gpu->failure)
        gpu->backend->begin_frame(gpu);
    if (!gpu->failure)
        gpu->backend->timestamp(gpu, 0);
    gpu->in_frame = !gpu->failure;
    return gpu->failure;
}

w3dr_result gpu_end_frame(struct gpu *gpu) {
    gpu->backend->end_frame(gpu);
    if (gpu->failure)
        gpu->timelines[gpu->slot].count = 0;
    gpu->in_frame = false;
    gpu->slot = (gpu->slot + 1) % GPU_FRAMES_IN_FLIGHT;
    return gpu->failure;
}

void gpu_begin_warm_up(struct gpu *gpu) {
    gpu_forget_failure(gpu);
    gpu->is_warming_up = true;
}

w3dr_result gpu_end_warm_up(struct gpu *gpu) {
    gpu->is_warming_up = false;
    return gpu->failure;
}

w3dr_result gpu_swap_chain_create(struct gpu *gpu, const w3dr_window *window,
                                  struct gpu_swap_chain **chain) {
    gpu_forget_failure(gpu);
    gpu_fail(gpu, check_window(gpu->host, window));
    *chain = gpu->failure ? NULL : gpu->backend->create_swap_chain(gpu, window);
    return gpu->failure;
}

void gpu_swap_chain_destroy(struct gpu *gpu, struct gpu_swap_chain *chain) {
    if (!chain)
        return;
    gpu_wait(gpu);
    gpu->backend->destroy_swap_chain(gpu, chain);
}

void gpu_present(struct gpu *gpu, struct gpu_swap_chain *chain, struct gpu_texture *picture) {
    if (!gpu->failure)
        gpu->backend->present(gpu, chain, picture);
}
