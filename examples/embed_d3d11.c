/* A host with its own Direct3D 11 device and targets:  example-embed MODEL.w3d PICTURE.ppm */
#include "yard.h"

#define COBJMACROS
#include <d3d11.h>
#include <d3dcompiler.h>

#define CREATE(host, name, ...)                                                                    \
    require(SUCCEEDED((host)->device->lpVtbl->Create##name((host)->device, __VA_ARGS__)), #name)

struct host {
    ID3D11Device *device;
    ID3D11DeviceContext *context;
    ID3D11Texture2D *color, *depth;
};

static void release(void *object) {
    IUnknown_Release((IUnknown *)object);
}

static ID3D11Texture2D *create_texture(const struct host *host, DXGI_FORMAT format, UINT uses) {
    D3D11_TEXTURE2D_DESC desc = {
        WIDTH, HEIGHT, 1, 1, format, .SampleDesc.Count = 1, .BindFlags = uses};
    if (!uses) {
        desc.Usage = D3D11_USAGE_STAGING;
        desc.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
    }
    ID3D11Texture2D *texture;
    CREATE(host, Texture2D, &desc, NULL, &texture);
    return texture;
}

static struct host open_host(void) {
    struct host host;
    require(SUCCEEDED(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0,
                                        D3D11_SDK_VERSION, &host.device, NULL, &host.context)),
            "a Direct3D 11 device");
    host.color = create_texture(&host, DXGI_FORMAT_R8G8B8A8_UNORM, D3D11_BIND_RENDER_TARGET);
    /* Typeless and readable, so that w3dr can see what covers a dazzle. */
    host.depth = create_texture(&host, DXGI_FORMAT_R32_TYPELESS,
                                D3D11_BIND_DEPTH_STENCIL | D3D11_BIND_SHADER_RESOURCE);
    return host;
}

static void clear_and_bind_targets(const struct host *host) {
    ID3D11RenderTargetView *color;
    ID3D11DepthStencilView *depth;
    D3D11_DEPTH_STENCIL_VIEW_DESC as_depth = {DXGI_FORMAT_D32_FLOAT, D3D11_DSV_DIMENSION_TEXTURE2D};
    D3D11_VIEWPORT viewport = {0, 0, WIDTH, HEIGHT, 0, 1};
    CREATE(host, RenderTargetView, (ID3D11Resource *)host->color, NULL, &color);
    CREATE(host, DepthStencilView, (ID3D11Resource *)host->depth, &as_depth, &depth);
    ID3D11DeviceContext_ClearRenderTargetView(host->context, color, sky_color);
    ID3D11DeviceContext_ClearDepthStencilView(host->context, depth, D3D11_CLEAR_DEPTH, 1, 0);
    ID3D11DeviceContext_OMSetRenderTargets(host->context, 1, &color, depth);
    ID3D11DeviceContext_RSSetViewports(host->context, 1, &viewport);
    release(color);
    release(depth);
}

static ID3DBlob *compile(const char *entry, const char *profile) {
    static const char source[] =
        "struct shaded { float4 clip : SV_Position; float4 color : COLOR; };\n"
        "shaded vertex(float4 clip : CLIP, float4 color : COLOR) {\n"
        "    shaded o; o.clip = clip; o.color = color; return o;\n"
        "}\n"
        "float4 pixel(shaded i) : SV_Target { return i.color; }\n";
    ID3DBlob *code;
    require(SUCCEEDED(D3DCompile(source, sizeof source - 1, "host", NULL, NULL, entry, profile, 0,
                                 0, &code, NULL)),
            entry);
    return code;
}

static void bind_pipeline(const struct host *host) {
    static const D3D11_INPUT_ELEMENT_DESC elements[] = {
        {"CLIP", 0, DXGI_FORMAT_R32G32B32A32_FLOAT, 0, offsetof(struct host_vertex, clip)},
        {"COLOR", 0, DXGI_FORMAT_R32G32B32A32_FLOAT, 0, offsetof(struct host_vertex, color)}};
    ID3D11VertexShader *vertex;
    ID3D11PixelShader *pixel;
    ID3D11InputLayout *layout;
    ID3D11RasterizerState *two_sided;
    ID3DBlob *code = compile("vertex", "vs_4_0");
    const void *bytes = ID3D10Blob_GetBufferPointer(code);
    CREATE(host, VertexShader, bytes, ID3D10Blob_GetBufferSize(code), NULL, &vertex);
    CREATE(host, InputLayout, elements, 2, bytes, ID3D10Blob_GetBufferSize(code), &layout);
    release(code);
    code = compile("pixel", "ps_4_0");
    bytes = ID3D10Blob_GetBufferPointer(code);
    CREATE(host, PixelShader, bytes, ID3D10Blob_GetBufferSize(code), NULL, &pixel);
    release(code);
    CREATE(host, RasterizerState, &(D3D11_RASTERIZER_DESC){D3D11_FILL_SOLID, D3D11_CULL_NONE},
           &two_sided);

    ID3D11DeviceContext_IASetInputLayout(host->context, layout);
    ID3D11DeviceContext_VSSetShader(host->context, vertex, NULL, 0);
    ID3D11DeviceContext_PSSetShader(host->context, pixel, NULL, 0);
    ID3D11DeviceContext_RSSetState(host->context, two_sided);
    release(layout);
    release(vertex);
    release(pixel);
    release(two_sided);
}

static void bind_vertices(const struct host *host, const struct yard *yard) {
    D3D11_BUFFER_DESC desc = {sizeof yard->vertices, D3D11_USAGE_IMMUTABLE,
                              D3D11_BIND_VERTEX_BUFFER};
    ID3D11Buffer *buffer;
    UINT stride = sizeof *yard->vertices;
    UINT offset = 0;
    CREATE(host, Buffer, &desc, &(D3D11_SUBRESOURCE_DATA){yard->vertices}, &buffer);
    ID3D11DeviceContext_IASetVertexBuffers(host->context, 0, 1, &buffer, &stride, &offset);
    ID3D11DeviceContext_IASetPrimitiveTopology(host->context,
                                               D3D11_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP);
    release(buffer);
}

static void save(const struct host *host, const char *path) {
    ID3D11Resource *copy = (ID3D11Resource *)create_texture(host, DXGI_FORMAT_R8G8B8A8_UNORM, 0);
    D3D11_MAPPED_SUBRESOURCE pixels;
    ID3D11DeviceContext_CopyResource(host->context, copy, (ID3D11Resource *)host->color);
    require(SUCCEEDED(ID3D11DeviceContext_Map(host->context, copy, 0, D3D11_MAP_READ, 0, &pixels)),
            "reading the picture");
    save_picture(path, pixels.pData, pixels.RowPitch);
    ID3D11DeviceContext_Unmap(host->context, copy, 0);
    release(copy);
}

int main(int argc, char **argv) {
    require(argc == 3, "usage: example-embed MODEL.w3d PICTURE.ppm");
    struct yard yard = yard_open(argv[1]);
    struct host host = open_host();

    w3dr_renderer *renderer;
    w3dr_view *view;
    w3dr_d3d11_device device = {host.device, host.context};
    W3DR(w3dr_renderer_create(yard.assets, &(w3dr_renderer_desc){.d3d11 = &device}, &renderer));
    W3DR(w3dr_view_create(renderer, &(w3dr_view_desc){WIDTH, HEIGHT}, &view));
    w3dr_target target = {.color = (uintptr_t)host.color,
                          .depth = (uintptr_t)host.depth,
                          .color_format = W3DR_COLOR_RGBA8,
                          .depth_format = W3DR_DEPTH_32F,
                          .depth_is_readable = true};

    clear_and_bind_targets(&host);
    bind_pipeline(&host);
    bind_vertices(&host, &yard);
    ID3D11DeviceContext_Draw(host.context, QUAD_VERTICES, WALL);
    yard_draw(&yard, view, &target);
    /* All that the host had bound is still bound. */
    ID3D11DeviceContext_Draw(host.context, QUAD_VERTICES, BANNER);
    save(&host, argv[2]);

    w3dr_view_destroy(view);
    w3dr_renderer_destroy(renderer);
    yard_close(&yard);
    ID3D11DeviceContext_ClearState(host.context);
    release(host.color);
    release(host.depth);
    release(host.context);
    require(ID3D11Device_Release(host.device) == 0, "nothing else refers to the device");
    return 0;
}
