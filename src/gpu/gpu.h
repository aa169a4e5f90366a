/* The one interface to the GPU. It has Vulkan's shape, which Direct3D 11 can follow: explicit
 * passes, pipelines found by key, an upload ring and frames in flight.
 *
 * A draw states all of its state and bindings. This layer finds the immutable objects for them,
 * making each once, and passes on only what differs from the draw before.
 *
 * Failure is sticky: recording calls return nothing, do nothing after a failure, and gpu_end_frame
 * gives the first one. Every back end has +y up in clip space, depth from 0 to 1, row 0 at the top
 * and counter-clockwise front faces. */
#ifndef GPU_GPU_H
#define GPU_GPU_H

#include "base/host.h"

#include <w3dr/renderer.h>

struct gpu;
struct gpu_buffer;
struct gpu_texture;
struct gpu_swap_chain;

w3dr_result gpu_create(const struct host *host, const w3dr_renderer_desc *desc, struct gpu **gpu);
/* Its buffers, textures and swap chains must be gone. */
void gpu_destroy(struct gpu *gpu);
const char *gpu_name(const struct gpu *gpu);
const w3dr_stats *gpu_stats(const struct gpu *gpu);
/* The most samples a pixel, up to `wanted`, that colour and readable depth targets can have. */
uint32_t gpu_supported_samples(const struct gpu *gpu, uint32_t wanted);
/* The coarsest grid, in pixels, to which the rasteriser may snap corners. */
float gpu_subpixel_step(const struct gpu *gpu);
/* Whether a pixel's samples lie in the standard patterns, which Vulkan does not require. */
bool gpu_has_standard_samples(const struct gpu *gpu);
w3dr_result gpu_wait(struct gpu *gpu);

/* Buffers and textures may be made and destroyed at any time: while a frame in flight still uses
 * them, and inside a pass, even one that draws to them. Their memory is used again once the GPU is
 * done with it. Creation reports a failure and returns NULL; inside a frame it also fails the
 * frame. Destroying NULL does nothing.
 *
 * An update comes between passes or outside a frame, and takes its place in the order of the work:
 * draws recorded before it see the old contents, and those after it the new. It copies the data at
 * once, and does not wait for the GPU. Inside a frame its failure is the frame's too. */

struct gpu_rectangle {
    int32_t x, y, width, height;
};

enum gpu_buffer_kind {
    GPU_BUFFER_VERTEX,
    GPU_BUFFER_INDEX,
    GPU_BUFFER_STRUCTURED,
    GPU_BUFFER_WRITABLE, /* structured, and written by compute shaders */
    /* Indices of 4 bytes, and among them the arguments of the draws that use them. Compute shaders
     * write both, as an RWByteAddressBuffer. */
    GPU_BUFFER_INDIRECT
};

struct gpu_buffer_desc {
    enum gpu_buffer_kind kind;
    uint32_t stride;  /* 2 or 4 for indices */
    uint32_t count;   /* 0 makes a stream, which gpu_map fills anew in each frame that uses it */
    const void *data; /* NULL makes zeros */
};

struct gpu_buffer *gpu_buffer_create(struct gpu *gpu, const struct gpu_buffer_desc *desc);
void gpu_buffer_destroy(struct gpu *gpu, struct gpu_buffer *buffer);
/* Replaces `count` elements, from `first` on, of any buffer but a stream. */
w3dr_result gpu_buffer_update(struct gpu *gpu, struct gpu_buffer *buffer, uint32_t first,
                              uint32_t count, const void *items);

/* Gives a stream fresh room for `count` elements, to be written and never read. Earlier draws keep
 * the contents that they were given. Unmap it before the next draw. NULL after a failure. */
void *gpu_map(struct gpu *gpu, struct gpu_buffer *stream, uint32_t count);
void gpu_unmap(struct gpu *gpu, struct gpu_buffer *stream);
/* Maps, copies and unmaps. */
void gpu_upload(struct gpu *gpu, struct gpu_buffer *stream, const void *items, uint32_t count);

enum gpu_format {
    GPU_FORMAT_NONE,
    GPU_FORMAT_RGBA8,
    GPU_FORMAT_BGRA8,
    GPU_FORMAT_R8,
    GPU_FORMAT_BC1,
    GPU_FORMAT_BC2,
    GPU_FORMAT_BC3,
    GPU_FORMAT_DEPTH32F,
    GPU_FORMAT_DEPTH24_STENCIL8,
    GPU_FORMAT_DEPTH16,
    GPU_FORMAT_DEPTH32F_STENCIL8
};

/* For a perspective view's depth. That lies near 1, where a float too has only 24 bits, and a GPU
 * compresses whole numbers better. */
enum gpu_format gpu_depth_format(const struct gpu *gpu);

struct gpu_texture_desc {
    enum gpu_format format;
    uint32_t width, height;
    uint32_t levels;  /* 0 means 1 */
    uint32_t layers;  /* 0 makes a Texture2D, and any other number a Texture2DArray */
    uint32_t samples; /* 0 means 1 */
    /* Tightly packed: every level of layer 0, largest first, then those of layer 1, and so on.
     * NULL makes a target. Passes draw to its top level, and any other pass can sample it. A colour
     * target of one sample is transparent black at first. */
    const void *data;
};

struct gpu_texture *gpu_texture_create(struct gpu *gpu, const struct gpu_texture_desc *desc);
void gpu_texture_destroy(struct gpu *gpu, struct gpu_texture *texture);

/* Replaces a rectangle of one level of a one-sample RGBA8 Texture2D, which may be a target. Rows of
 * `rgba` are `pitch` bytes apart, and 0 means tightly packed. */
w3dr_result gpu_texture_update(struct gpu *gpu, struct gpu_texture *texture, uint32_t level,
                               struct gpu_rectangle area, const void *rgba, size_t pitch);

/* Outside a frame: waits, and copies the top level of any one-sample RGBA8 Texture2D. Where
 * nothing may wait, it gives W3DR_ERROR_NOT_READY until the copy has come. */
w3dr_result gpu_texture_read(struct gpu *gpu, struct gpu_texture *texture, uint8_t *rgba);

/* Inside a frame: the host's targets as textures, for this frame only and not to be destroyed. */
w3dr_result gpu_borrow_target(struct gpu *gpu, const w3dr_target *target, uint32_t width,
                              uint32_t height, struct gpu_texture **color,
                              struct gpu_texture **depth);

w3dr_result gpu_swap_chain_create(struct gpu *gpu, const w3dr_window *window,
                                  struct gpu_swap_chain **chain);
void gpu_swap_chain_destroy(struct gpu *gpu, struct gpu_swap_chain *chain);
/* After the last pass: shows a one-sample RGBA8 target when the frame ends. The chain follows the
 * picture's size. */
void gpu_present(struct gpu *gpu, struct gpu_swap_chain *chain, struct gpu_texture *picture);

/* Programs */

struct gpu_stage {
    const void *spirv, *dxbc;
    size_t spirv_size, dxbc_size;
    const char *wgsl;
};

/* The build makes `shader_NAME` of each shaders/NAME.hlsl, from whichever of the entry points
 * vs_main, ps_main and cs_main it has, and declares them all in "shader_code.h". */
struct gpu_shader {
    const char *name;
    struct gpu_stage vertex, pixel, compute;
};

enum gpu_attribute_format {
    GPU_ATTRIBUTE_NONE,
    GPU_ATTRIBUTE_FLOAT2,
    GPU_ATTRIBUTE_FLOAT3,
    GPU_ATTRIBUTE_FLOAT4,
    GPU_ATTRIBUTE_UNORM8X4,
    GPU_ATTRIBUTE_UINT
};

enum { GPU_MAX_ATTRIBUTES = 10 };

/* Attribute n is the n-th field of the shader's input, with the semantic ATTRIBUTEn. */
struct gpu_attribute {
    enum gpu_attribute_format format;
    uint32_t offset;
};

/* A program is known by its address, so give it static storage. */
struct gpu_program {
    const struct gpu_shader *shader;
    uint32_t vertex_size;
    struct gpu_attribute attributes[GPU_MAX_ATTRIBUTES];
};

/* State. Zero is opaque, depth-tested, depth-writing and culled. */

enum gpu_factor {
    GPU_ZERO,
    GPU_ONE,
    GPU_SOURCE_COLOR,
    GPU_ONE_MINUS_SOURCE_COLOR,
    GPU_SOURCE_ALPHA,
    GPU_ONE_MINUS_SOURCE_ALPHA,
    GPU_TARGET_COLOR
};

/* The target's alpha is coverage. A blend whose target factor is ONE_MINUS_SOURCE_ALPHA covers by
 * the source's alpha, any other blend leaves it alone, and an opaque draw writes the shader's. */
struct gpu_blend {
    bool enabled;
    uint8_t source, target; /* gpu_factor */
};

#define GPU_BLEND_OPAQUE ((struct gpu_blend){0})
#define GPU_BLEND_ALPHA ((struct gpu_blend){true, GPU_SOURCE_ALPHA, GPU_ONE_MINUS_SOURCE_ALPHA})
#define GPU_BLEND_PREMULTIPLIED ((struct gpu_blend){true, GPU_ONE, GPU_ONE_MINUS_SOURCE_ALPHA})
#define GPU_BLEND_ADDITIVE ((struct gpu_blend){true, GPU_ONE, GPU_ONE})
#define GPU_BLEND_ADDITIVE_BY_ALPHA ((struct gpu_blend){true, GPU_SOURCE_ALPHA, GPU_ONE})
#define GPU_BLEND_MULTIPLY ((struct gpu_blend){true, GPU_ZERO, GPU_SOURCE_COLOR})

enum gpu_compare {
    GPU_LESS_EQUAL,
    GPU_NEVER,
    GPU_LESS,
    GPU_EQUAL,
    GPU_GREATER,
    GPU_NOT_EQUAL,
    GPU_GREATER_EQUAL,
    GPU_ALWAYS
};

enum gpu_bias {
    GPU_BIAS_NONE,
    GPU_BIAS_NEARER, /* for what lies on a surface */
    GPU_BIAS_FARTHER /* by its slope, for shadow casters */
};

struct gpu_state {
    struct gpu_blend blend;
    uint8_t depth_compare; /* gpu_compare */
    bool keep_depth;       /* write none */
    uint8_t depth_bias;    /* gpu_bias */
    bool two_sided;
    bool wireframe;
};

enum gpu_filter {
    GPU_FILTER_BILINEAR, /* within the nearest level */
    GPU_FILTER_TRILINEAR,
    GPU_FILTER_ANISOTROPIC,
    GPU_FILTER_NEAREST,     /* the nearest texel of the nearest level */
    GPU_FILTER_TOP_LEVEL,   /* bilinear, with no mip maps */
    GPU_FILTER_TOP_NEAREST, /* the nearest texel, with no mip maps */
    GPU_FILTER_COMPARE      /* bilinear, of `reference <= texel` */
};

struct gpu_sampler {
    uint8_t filter; /* gpu_filter */
    bool clamp_u, clamp_v;
};

/* The registers. The frame constants are b0 and a draw's are b1. */
enum {
    GPU_TEXTURE_SLOTS = 8,  /* t0 to t7 */
    GPU_BUFFER_SLOTS = 8,   /* t8 to t15, structured */
    GPU_SAMPLER_SLOTS = 4,  /* s0 to s3 */
    GPU_WRITABLE_SLOTS = 2, /* u0 and u1, in compute shaders */
    GPU_MAX_CONSTANTS = 1024
};

/* A Texture2D left NULL reads as white. */
struct gpu_bindings {
    struct gpu_texture *textures[GPU_TEXTURE_SLOTS];
    struct gpu_buffer *buffers[GPU_BUFFER_SLOTS];
    struct gpu_sampler samplers[GPU_SAMPLER_SLOTS];
    const void *constants;
    uint32_t constants_size;
};

/* Frames */

struct gpu_pass {
    const char *name;                  /* static; passes of one name share a timing */
    struct gpu_texture *color, *depth; /* either may be NULL */
    struct gpu_texture *resolve;       /* receives a multisampled `color` at the end */
    bool clear;                        /* the whole targets: to `clear_color`, and to depth 1 */
    float clear_color[4];
    struct gpu_rectangle viewport; /* the first one; a width of 0 means the whole target */
    /* All that will be drawn or read before the next clear, which may so leave out the rest. A
     * width of 0 means the whole target. */
    struct gpu_rectangle area;
    bool mirrored; /* the one thing that reverses front faces */
    const void *constants;
    uint32_t constants_size;
};

/* Where clip space lands. The area may reach past the target's edges; a width of 0 means the whole
 * target. The whole depth range is 0 to 1, and `min_depth` is never over `max_depth`. */
struct gpu_viewport {
    struct gpu_rectangle area;
    float min_depth, max_depth;
};

struct gpu_clear {
    bool color, depth; /* which to clear; the other is left as it is */
    float to_color[4];
    float to_depth; /* as stored, whatever the viewport's range: 1 is farthest */
};

enum { GPU_INDIRECT_WORDS = 5 };

/* SV_InstanceID starts at 0. So does SV_VertexID, but for an index or `first`, which a shader that
 * reads it must leave at 0 in a draw without indices.
 *
 * If `indices` is a GPU_BUFFER_INDIRECT, `first` is the place there of five words that stand for
 * these: count, instances, first, 0 and 0. `count` and `instances` then go only into the stats.
 * It cannot be a wireframe. */
struct gpu_draw {
    const struct gpu_program *program;
    struct gpu_state state;
    struct gpu_bindings bindings;
    struct gpu_buffer *vertices, *indices; /* either may be NULL */
    uint32_t first, count;        /* of the indices, or else the vertices: whole triangles */
    uint32_t instances;           /* 0 means 1 */
    struct gpu_rectangle scissor; /* a width of 0 means the viewport */
    uint32_t index_limit; /* of the vertices that the shader reads itself, for checking; or 0 */
};

/* Between passes. Later draws and dispatches see what it wrote. It has b1 only. */
struct gpu_dispatch {
    const char *name;
    const struct gpu_program *program;
    struct gpu_bindings bindings;
    struct gpu_buffer *writable[GPU_WRITABLE_SLOTS];
    uint32_t groups;
};

/* Waits only if the GPU is more than a frame behind. */
w3dr_result gpu_begin_frame(struct gpu *gpu);
w3dr_result gpu_end_frame(struct gpu *gpu);
/* Fails the frame for a cause outside this layer, which the caller has reported. */
void gpu_fail(struct gpu *gpu, w3dr_result result);

void gpu_begin_pass(struct gpu *gpu, const struct gpu_pass *pass);
/* For the rest of this pass. A pass begins with its own `viewport`, and the whole depth range. */
void gpu_set_viewport(struct gpu *gpu, struct gpu_viewport viewport);
/* Clears only the viewport's area. It counts as a draw; a pass's own `clear` is cheaper. */
void gpu_clear(struct gpu *gpu, const struct gpu_clear *clear);
void gpu_draw(struct gpu *gpu, const struct gpu_draw *draw);
void gpu_end_pass(struct gpu *gpu);
void gpu_dispatch(struct gpu *gpu, const struct gpu_dispatch *dispatch);

/* Warming up makes, between frames, what draws would otherwise make when they first need it. A
 * failure sticks until its end, as in a frame. */

struct gpu_targets {
    enum gpu_format color, depth;
    uint32_t samples;
    bool mirrored;
};

w3dr_result gpu_check_host_formats(const struct gpu *gpu, const w3dr_target *target);
struct gpu_targets gpu_targets_of_host(const w3dr_target *target);
struct gpu_texture *gpu_white(const struct gpu *gpu);

void gpu_begin_warm_up(struct gpu *gpu);
w3dr_result gpu_end_warm_up(struct gpu *gpu);
void gpu_prepare_draw(struct gpu *gpu, struct gpu_targets targets,
                      const struct gpu_program *program, struct gpu_state state);
void gpu_prepare_clear(struct gpu *gpu, struct gpu_targets targets, const struct gpu_clear *clear);
void gpu_prepare_dispatch(struct gpu *gpu, const struct gpu_program *program);
void gpu_prepare_samplers(struct gpu *gpu);

/* A device that draws nothing, for another thread to warm up on. Where the driver allows it, the
 * pipelines that it prepares are real. Take them before it is destroyed, also after a failure. */
w3dr_result gpu_create_understudy(struct gpu *real, const struct host *host,
                                  struct gpu **understudy);
void gpu_take_pipelines(struct gpu *real, struct gpu *understudy);

#endif
