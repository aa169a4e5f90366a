/* The Direct3D 11 back end, for feature level 11_0. The driver tracks hazards and lifetimes, so
 * this is mostly translation. Between passes nothing is bound as a target or as a resource. */
#ifndef GPU_D3D11_DEVICE_H
#define GPU_D3D11_DEVICE_H

#include "gpu/backend.h"

#define COBJMACROS
#include <d3d11_1.h>

/* Textures and then structured buffers share the t registers. */
enum { RESOURCE_SLOTS = GPU_TEXTURE_SLOTS + GPU_BUFFER_SLOTS, CONSTANT_SLOTS = 2 };

struct d3d11_buffer {
    struct gpu_buffer base;
    ID3D11Buffer *handle;
    ID3D11ShaderResourceView *view;
    ID3D11UnorderedAccessView *writable_view;
    UINT capacity, start, end; /* of a stream, and of its latest contents, in bytes */
};

struct d3d11_texture {
    struct gpu_texture base;
    ID3D11Texture2D *handle;
    ID3D11ShaderResourceView *view;
    ID3D11RenderTargetView *color_view;
    ID3D11DepthStencilView *depth_view;
};

/* What all pipelines of one program share. */
struct d3d11_program {
    const struct gpu_program *source;
    ID3D11VertexShader *vertex;
    ID3D11PixelShader *pixel;
    ID3D11ComputeShader *compute;
    ID3D11InputLayout *layout;
};

/* The runtime gives equal descriptions the same state object, so pointers can be compared. */
struct d3d11_pipeline {
    struct d3d11_program program;
    ID3D11BlendState *blend;
    ID3D11RasterizerState *raster;
    ID3D11DepthStencilState *depth;
};

struct d3d11_frame {
    ID3D11Query *done, *clock, *timestamps[GPU_MAX_TIMESTAMPS];
    bool submitted;
};

/* The slots from `first` up to `end`, which wait to be bound by one call. */
struct slot_range {
    uint32_t first, end;
};

struct d3d11 {
    struct gpu base;
    ID3D11Device *device;
    ID3D11DeviceContext *context;
    ID3D11InfoQueue *messages; /* of the debug layer, or NULL */

    /* On a host's context a frame has state of its own, and the host's is put aside meanwhile. */
    ID3D11DeviceContext1 *shared_context;
    ID3DDeviceContextState *own_state, *host_state;

    ID3D11Buffer *constants[CONSTANT_SLOTS];
    ARRAY(struct d3d11_program) programs;
    struct d3d11_frame frames[GPU_FRAMES_IN_FLIGHT];
    struct d3d11_frame *recording; /* NULL between frames */
    HANDLE timer;                  /* for waiting on the GPU; or NULL */
    struct d3d11_texture borrowed[2];
    struct gpu_swap_chain *presenting;

    struct d3d11_pipeline bound;
    ID3D11ShaderResourceView *resources[RESOURCE_SLOTS];
    ID3D11SamplerState *samplers[GPU_SAMPLER_SLOTS];
    struct slot_range new_resources, new_samplers;
};

static inline struct d3d11 *d3d11_of(struct gpu *gpu) {
    return (struct d3d11 *)gpu;
}

/* Takes any interface, or NULL. */
static inline void d3d11_release(void *object) {
    if (object)
        IUnknown_Release((IUnknown *)object);
}

/* False after reporting it and failing the frame. */
bool d3d11_check(struct d3d11 *d3d11, HRESULT result, const char *what);
#define D3D11_CALL(d3d11, name, ...)                                                               \
    d3d11_check(d3d11, (d3d11)->device->lpVtbl->name((d3d11)->device, __VA_ARGS__), #name)

/* startup.c */
w3dr_result d3d11_open_device(struct d3d11 *d3d11, const w3dr_renderer_desc *desc);
void d3d11_close_device(struct d3d11 *d3d11);
/* The adapter of the device, to be released. NULL if it has none. */
IDXGIAdapter *d3d11_adapter(struct d3d11 *d3d11);

/* frames.c */
bool d3d11_create_frames(struct d3d11 *d3d11);
void d3d11_destroy_frames(struct d3d11 *d3d11);
void d3d11_begin_frame(struct gpu *gpu);
void d3d11_end_frame(struct gpu *gpu);
void d3d11_wait(struct gpu *gpu, uint32_t slot);
void d3d11_timestamp(struct gpu *gpu, uint32_t index);
bool d3d11_read_timestamps(struct gpu *gpu, uint32_t slot, uint32_t count, double *milliseconds);

/* buffers.c */
bool d3d11_create_buffer(struct gpu *gpu, struct gpu_buffer *buffer, const void *data);
void d3d11_destroy_buffer(struct gpu *gpu, struct gpu_buffer *buffer);
void d3d11_update_buffer(struct gpu *gpu, struct gpu_buffer *buffer, size_t offset,
                         const void *bytes, size_t size);
void *d3d11_map(struct gpu *gpu, struct gpu_buffer *stream);
void d3d11_unmap(struct gpu *gpu, struct gpu_buffer *stream);
void d3d11_write_constants(struct gpu *gpu, uint32_t slot, const void *bytes, uint32_t size);

/* textures.c */
bool d3d11_create_texture(struct gpu *gpu, struct gpu_texture *texture, const void *data);
void d3d11_destroy_texture(struct gpu *gpu, struct gpu_texture *texture);
void d3d11_update_texture(struct gpu *gpu, struct gpu_texture *texture, uint32_t level,
                          struct gpu_rectangle area, const uint8_t *rgba, size_t pitch);
void d3d11_read_texture(struct gpu *gpu, struct gpu_texture *texture, uint8_t *rgba);
struct gpu_texture *d3d11_borrow(struct gpu *gpu, const struct gpu_texture *shape, uint64_t handle,
                                 bool readable);
void d3d11_return_borrowed(struct d3d11 *d3d11);
void d3d11_resolve(struct d3d11 *d3d11, struct gpu_texture *from, struct gpu_texture *to);

/* pipelines.c */
void *d3d11_create_pipeline(struct gpu *gpu, const struct gpu_pipeline_key *key);
void d3d11_destroy_pipeline(struct gpu *gpu, void *pipeline);
void d3d11_destroy_programs(struct d3d11 *d3d11);
struct gpu *d3d11_create_compiler(struct gpu *gpu, const struct host *host);
void d3d11_destroy_compiler(struct gpu *compiler);
void *d3d11_create_sampler(struct gpu *gpu, struct gpu_sampler sampler);
void d3d11_destroy_sampler(struct gpu *gpu, void *sampler);

/* swap_chain.c */
struct gpu_swap_chain *d3d11_create_swap_chain(struct gpu *gpu, const w3dr_window *window);
void d3d11_destroy_swap_chain(struct gpu *gpu, struct gpu_swap_chain *chain);
void d3d11_present(struct gpu *gpu, struct gpu_swap_chain *chain, struct gpu_texture *picture);
/* At the end of a frame. */
void d3d11_show(struct d3d11 *d3d11);

#endif
