/* Textures and targets, our own and the host's. */
#include "gpu/d3d11/device.h"

#include <string.h>

/* Depth is stored without a type, so that it can be both drawn to and read. */
static const struct {
    DXGI_FORMAT stored, read, drawn;
} formats[] = {
#define PLAIN(name)                                                                                \
    { DXGI_FORMAT_##name##_UNORM, DXGI_FORMAT_##name##_UNORM, DXGI_FORMAT_##name##_UNORM }
    [GPU_FORMAT_RGBA8] = PLAIN(R8G8B8A8),
    [GPU_FORMAT_BGRA8] = PLAIN(B8G8R8A8),
    [GPU_FORMAT_R8] = PLAIN(R8),
    [GPU_FORMAT_BC1] = PLAIN(BC1),
    [GPU_FORMAT_BC2] = PLAIN(BC2),
    [GPU_FORMAT_BC3] = PLAIN(BC3),
#undef PLAIN
    [GPU_FORMAT_DEPTH32F] = {DXGI_FORMAT_R32_TYPELESS, DXGI_FORMAT_R32_FLOAT,
                             DXGI_FORMAT_D32_FLOAT},
    [GPU_FORMAT_DEPTH24_STENCIL8] = {DXGI_FORMAT_R24G8_TYPELESS, DXGI_FORMAT_R24_UNORM_X8_TYPELESS,
                                     DXGI_FORMAT_D24_UNORM_S8_UINT},
    [GPU_FORMAT_DEPTH16] = {DXGI_FORMAT_R16_TYPELESS, DXGI_FORMAT_R16_UNORM, DXGI_FORMAT_D16_UNORM},
    [GPU_FORMAT_DEPTH32F_STENCIL8] = {DXGI_FORMAT_R32G8X24_TYPELESS,
                                      DXGI_FORMAT_R32_FLOAT_X8X24_TYPELESS,
                                      DXGI_FORMAT_D32_FLOAT_S8X24_UINT},
};

static ID3D11Resource *resource_of(const struct gpu_texture *texture) {
    return (ID3D11Resource *)((const struct d3d11_texture *)texture)->handle;
}

static UINT target_use(enum gpu_format format) {
    return gpu_format_is_depth(format) ? D3D11_BIND_DEPTH_STENCIL : D3D11_BIND_RENDER_TARGET;
}

/* The top level of a compressed texture must be whole blocks, but lower ones need not. So one of
 * another size is stored below this many levels that are never filled or read. */
static UINT unused_levels(const struct gpu_texture *texture) {
    bool compressed = texture->format >= GPU_FORMAT_BC1 && texture->format <= GPU_FORMAT_BC3;
    UINT count = 0;
    while (compressed && ((texture->width | texture->height) << count) % 4 != 0)
        count++;
    return count;
}

static bool create_read_view(struct d3d11 *d3d11, struct d3d11_texture *texture) {
    const struct gpu_texture *shape = &texture->base;
    D3D11_SHADER_RESOURCE_VIEW_DESC desc = {formats[shape->format].read};
    if (shape->samples > 1) {
        desc.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2DMS;
    } else if (shape->layers) {
        desc.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2DARRAY;
        desc.Texture2DArray =
            (D3D11_TEX2D_ARRAY_SRV){unused_levels(shape), shape->levels, 0, shape->layers};
    } else {
        desc.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2D;
        desc.Texture2D = (D3D11_TEX2D_SRV){unused_levels(shape), shape->levels};
    }
    return D3D11_CALL(d3d11, CreateShaderResourceView, resource_of(shape), &desc, &texture->view);
}

static bool create_target_view(struct d3d11 *d3d11, struct d3d11_texture *texture) {
    const struct gpu_texture *shape = &texture->base;
    DXGI_FORMAT format = formats[shape->format].drawn;
    bool multisampled = shape->samples > 1;
    if (gpu_format_is_depth(shape->format)) {
        D3D11_DEPTH_STENCIL_VIEW_DESC desc = {format, multisampled ? D3D11_DSV_DIMENSION_TEXTURE2DMS
                                                                   : D3D11_DSV_DIMENSION_TEXTURE2D};
        return D3D11_CALL(d3d11, CreateDepthStencilView, resource_of(shape), &desc,
                          &texture->depth_view);
    }
    D3D11_RENDER_TARGET_VIEW_DESC desc = {format, multisampled ? D3D11_RTV_DIMENSION_TEXTURE2DMS
                                                               : D3D11_RTV_DIMENSION_TEXTURE2D};
    return D3D11_CALL(d3d11, CreateRenderTargetView, resource_of(shape), &desc,
                      &texture->color_view);
}

static void upload(struct d3d11 *d3d11, const struct gpu_texture *texture, const uint8_t *bytes) {
    UINT unused = unused_levels(texture);
    for (UINT layer = 0; layer < MAX(texture->layers, 1); layer++)
        for (UINT level = 0; level < texture->levels; level++) {
            struct gpu_level size = gpu_level_of(texture, level);
            ID3D11DeviceContext_UpdateSubresource(d3d11->context, resource_of(texture),
                                                  layer * (unused + texture->levels) + unused +
                                                      level,
                                                  NULL, bytes, (UINT)size.row_bytes, 0);
            bytes += size.bytes;
        }
}

bool d3d11_create_texture(struct gpu *gpu, struct gpu_texture *texture, const void *data) {
    struct d3d11 *d3d11 = d3d11_of(gpu);
    struct d3d11_texture *own = (struct d3d11_texture *)texture;
    UINT unused = unused_levels(texture);
    D3D11_TEXTURE2D_DESC desc = {.Width = texture->width << unused,
                                 .Height = texture->height << unused,
                                 .MipLevels = texture->levels + unused,
                                 .ArraySize = MAX(texture->layers, 1),
                                 .Format = formats[texture->format].stored,
                                 .SampleDesc.Count = texture->samples,
                                 .BindFlags = D3D11_BIND_SHADER_RESOURCE |
                                              (data ? 0 : target_use(texture->format))};
    if (MAX(desc.Width, desc.Height) > D3D11_REQ_TEXTURE2D_U_OR_V_DIMENSION) {
        gpu_fail(gpu, report(gpu->host, DIAGNOSTIC_UNSUPPORTED, NOWHERE,
                             "this GPU takes no such picture over %d pixels a side",
                             D3D11_REQ_TEXTURE2D_U_OR_V_DIMENSION >> unused));
        return false;
    }
    if (!D3D11_CALL(d3d11, CreateTexture2D, &desc, NULL, &own->handle))
        return false;
    if (data)
        upload(d3d11, texture, data);
    return create_read_view(d3d11, own) && (data || create_target_view(d3d11, own));
}

static void release_views(struct d3d11_texture *texture) {
    d3d11_release(texture->view);
    d3d11_release(texture->color_view);
    d3d11_release(texture->depth_view);
}

void d3d11_destroy_texture(struct gpu *gpu, struct gpu_texture *texture) {
    release_views((struct d3d11_texture *)texture);
    d3d11_release(resource_of(texture));
    memory_free(gpu->host, texture);
}

void d3d11_update_texture(struct gpu *gpu, struct gpu_texture *texture, uint32_t level,
                          struct gpu_rectangle area, const uint8_t *rgba, size_t pitch) {
    D3D11_BOX box = {.left = (UINT)area.x,
                     .top = (UINT)area.y,
                     .right = (UINT)(area.x + area.width),
                     .bottom = (UINT)(area.y + area.height),
                     .back = 1};
    ID3D11DeviceContext_UpdateSubresource(d3d11_of(gpu)->context, resource_of(texture), level, &box,
                                          rgba, (UINT)pitch, 0);
}

void d3d11_read_texture(struct gpu *gpu, struct gpu_texture *texture, uint8_t *rgba) {
    struct d3d11 *d3d11 = d3d11_of(gpu);
    D3D11_TEXTURE2D_DESC desc;
    ID3D11Texture2D_GetDesc(((struct d3d11_texture *)texture)->handle, &desc);
    desc.Usage = D3D11_USAGE_STAGING;
    desc.BindFlags = 0;
    desc.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
    ID3D11Texture2D *staging;
    if (!D3D11_CALL(d3d11, CreateTexture2D, &desc, NULL, &staging))
        return;
    ID3D11Resource *copy = (ID3D11Resource *)staging;
    ID3D11DeviceContext_CopyResource(d3d11->context, copy, resource_of(texture));
    D3D11_MAPPED_SUBRESOURCE mapped;
    HRESULT result = ID3D11DeviceContext_Map(d3d11->context, copy, 0, D3D11_MAP_READ, 0, &mapped);
    if (d3d11_check(d3d11, result, "Map")) {
        size_t row = gpu_level_of(texture, 0).row_bytes;
        for (size_t y = 0; y < texture->height; y++)
            memcpy(rgba + y * row, (const uint8_t *)mapped.pData + y * mapped.RowPitch, row);
        ID3D11DeviceContext_Unmap(d3d11->context, copy, 0);
    }
    d3d11_release(staging);
}

void d3d11_resolve(struct d3d11 *d3d11, struct gpu_texture *from, struct gpu_texture *to) {
    ID3D11DeviceContext_ResolveSubresource(d3d11->context, resource_of(to), 0, resource_of(from), 0,
                                           formats[to->format].drawn);
}

/* Views last for one frame, since a host cannot resize a back buffer to which any refers. */
struct gpu_texture *d3d11_borrow(struct gpu *gpu, const struct gpu_texture *shape, uint64_t handle,
                                 bool readable) {
    struct d3d11 *d3d11 = d3d11_of(gpu);
    struct d3d11_texture *texture = &d3d11->borrowed[gpu_format_is_depth(shape->format)];
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the public struct also has to hold a VkImage. */
    *texture = (struct d3d11_texture){*shape, (ID3D11Texture2D *)(uintptr_t)handle};
    D3D11_TEXTURE2D_DESC desc;
    ID3D11Texture2D_GetDesc(texture->handle, &desc);
    UINT uses = target_use(shape->format) | (readable ? D3D11_BIND_SHADER_RESOURCE : 0);
    if (desc.Width != shape->width || desc.Height != shape->height ||
        desc.SampleDesc.Count != shape->samples || (desc.BindFlags & uses) != uses) {
        gpu_fail(gpu, bad_argument(gpu->host, "a target's textures must have the view's size, the "
                                              "stated samples, and bind flags for their use"));
        return NULL;
    }
    bool made =
        create_target_view(d3d11, texture) && (!readable || create_read_view(d3d11, texture));
    return made ? &texture->base : NULL;
}

void d3d11_return_borrowed(struct d3d11 *d3d11) {
    for (size_t i = 0; i < COUNT_OF(d3d11->borrowed); i++) {
        release_views(&d3d11->borrowed[i]);
        d3d11->borrowed[i] = (struct d3d11_texture){0};
    }
}
