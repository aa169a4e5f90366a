/* Buffers, streams and constants. */
#include "gpu/d3d11/device.h"

#include <string.h>

enum { FIRST_STREAM_BYTES = 16384 };

static bool is_structured(const struct gpu_buffer *buffer) {
    return buffer->kind == GPU_BUFFER_STRUCTURED || buffer->kind == GPU_BUFFER_WRITABLE;
}

static bool make(struct d3d11 *d3d11, struct d3d11_buffer *buffer, UINT count, D3D11_USAGE usage,
                 const void *data) {
    static const UINT uses[] = {
        [GPU_BUFFER_VERTEX] = D3D11_BIND_VERTEX_BUFFER,
        [GPU_BUFFER_INDEX] = D3D11_BIND_INDEX_BUFFER,
        [GPU_BUFFER_STRUCTURED] = D3D11_BIND_SHADER_RESOURCE,
        [GPU_BUFFER_WRITABLE] = D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_UNORDERED_ACCESS,
        [GPU_BUFFER_INDIRECT] = D3D11_BIND_INDEX_BUFFER | D3D11_BIND_UNORDERED_ACCESS};
    bool structured = is_structured(&buffer->base);
    bool indirect = buffer->base.kind == GPU_BUFFER_INDIRECT;
    D3D11_BUFFER_DESC desc = {.ByteWidth = count * buffer->base.stride,
                              .Usage = usage,
                              .BindFlags = uses[buffer->base.kind],
                              .CPUAccessFlags =
                                  usage == D3D11_USAGE_DYNAMIC ? D3D11_CPU_ACCESS_WRITE : 0,
                              .MiscFlags = structured ? D3D11_RESOURCE_MISC_BUFFER_STRUCTURED : 0,
                              .StructureByteStride = structured ? buffer->base.stride : 0};
    if (indirect)
        desc.MiscFlags =
            D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS | D3D11_RESOURCE_MISC_DRAWINDIRECT_ARGS;
    D3D11_UNORDERED_ACCESS_VIEW_DESC raw = {DXGI_FORMAT_R32_TYPELESS, D3D11_UAV_DIMENSION_BUFFER,
                                            .Buffer = {0, count, D3D11_BUFFER_UAV_FLAG_RAW}};
    D3D11_SUBRESOURCE_DATA contents = {data};
    if (!D3D11_CALL(d3d11, CreateBuffer, &desc, data ? &contents : NULL, &buffer->handle))
        return false;
    ID3D11Resource *resource = (ID3D11Resource *)buffer->handle;
    return (!structured ||
            D3D11_CALL(d3d11, CreateShaderResourceView, resource, NULL, &buffer->view)) &&
           (!(desc.BindFlags & D3D11_BIND_UNORDERED_ACCESS) ||
            D3D11_CALL(d3d11, CreateUnorderedAccessView, resource, indirect ? &raw : NULL,
                       &buffer->writable_view));
}

static void release(struct d3d11_buffer *buffer) {
    d3d11_release(buffer->writable_view);
    d3d11_release(buffer->view);
    d3d11_release(buffer->handle);
    *buffer = (struct d3d11_buffer){buffer->base};
}

bool d3d11_create_buffer(struct gpu *gpu, struct gpu_buffer *buffer, const void *data) {
    void *zeros = data ? NULL : gpu_allocate(gpu, (size_t)buffer->count * buffer->stride);
    bool made = (data || zeros) && make(d3d11_of(gpu), (struct d3d11_buffer *)buffer, buffer->count,
                                        D3D11_USAGE_DEFAULT, data ? data : zeros);
    memory_free(gpu->host, zeros);
    return made;
}

void d3d11_destroy_buffer(struct gpu *gpu, struct gpu_buffer *buffer) {
    release((struct d3d11_buffer *)buffer);
    memory_free(gpu->host, buffer);
}

void d3d11_update_buffer(struct gpu *gpu, struct gpu_buffer *buffer, size_t offset,
                         const void *bytes, size_t size) {
    D3D11_BOX box = {.left = (UINT)offset, .right = (UINT)(offset + size), .bottom = 1, .back = 1};
    ID3D11Resource *resource = (ID3D11Resource *)((struct d3d11_buffer *)buffer)->handle;
    ID3D11DeviceContext_UpdateSubresource(d3d11_of(gpu)->context, resource, 0, &box, bytes, 0, 0);
}

static uint8_t *map(struct d3d11 *d3d11, ID3D11Buffer *buffer, D3D11_MAP mode) {
    D3D11_MAPPED_SUBRESOURCE mapped;
    HRESULT result =
        ID3D11DeviceContext_Map(d3d11->context, (ID3D11Resource *)buffer, 0, mode, 0, &mapped);
    return d3d11_check(d3d11, result, "Map") ? mapped.pData : NULL;
}

/* Vertices and indices go after the last ones until the buffer is full. A structured buffer is
 * always read from its start, so the driver has to find it new memory each time. */
void *d3d11_map(struct gpu *gpu, struct gpu_buffer *stream) {
    struct d3d11_buffer *own = (struct d3d11_buffer *)stream;
    UINT size = stream->count * stream->stride;
    if (size > own->capacity) {
        UINT count = MAX(size + size / 2, FIRST_STREAM_BYTES) / stream->stride;
        release(own);
        if (!make(d3d11_of(gpu), own, count, D3D11_USAGE_DYNAMIC, NULL))
            return NULL;
        own->capacity = count * stream->stride;
    }
    own->start = is_structured(stream) || size > own->capacity - own->end ? 0 : own->end;
    own->end = own->start + size;
    uint8_t *bytes = map(d3d11_of(gpu), own->handle,
                         own->start > 0 ? D3D11_MAP_WRITE_NO_OVERWRITE : D3D11_MAP_WRITE_DISCARD);
    return bytes ? bytes + own->start : NULL;
}

void d3d11_unmap(struct gpu *gpu, struct gpu_buffer *stream) {
    ID3D11Buffer *handle = ((struct d3d11_buffer *)stream)->handle;
    ID3D11DeviceContext_Unmap(d3d11_of(gpu)->context, (ID3D11Resource *)handle, 0);
}

void d3d11_write_constants(struct gpu *gpu, uint32_t slot, const void *bytes, uint32_t size) {
    struct d3d11 *d3d11 = d3d11_of(gpu);
    uint8_t *room = map(d3d11, d3d11->constants[slot], D3D11_MAP_WRITE_DISCARD);
    if (!room)
        return;
    memcpy(room + GPU_CONSTANTS_START, bytes, size);
    ID3D11DeviceContext_Unmap(d3d11->context, (ID3D11Resource *)d3d11->constants[slot], 0);
}
