/* Windows on the screen. A frame is drawn off screen, and copied to the window at its end. */
#include "gpu/d3d11/device.h"

struct gpu_swap_chain {
    IDXGISwapChain *handle;
    uint32_t width, height; /* of its buffers; 0 until the first frame */
};

static HRESULT attach(struct d3d11 *d3d11, HWND window, IDXGISwapChain **handle) {
    IDXGIAdapter *adapter = d3d11_adapter(d3d11);
    IDXGIFactory *factory = NULL;
    HRESULT result =
        adapter ? IDXGIAdapter_GetParent(adapter, &IID_IDXGIFactory, (void **)&factory) : E_FAIL;
    DXGI_SWAP_CHAIN_DESC desc = {.BufferDesc.Format = DXGI_FORMAT_R8G8B8A8_UNORM,
                                 .SampleDesc.Count = 1,
                                 .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
                                 .BufferCount = 1,
                                 .OutputWindow = window,
                                 .Windowed = TRUE};
    if (SUCCEEDED(result))
        result = IDXGIFactory_CreateSwapChain(factory, (IUnknown *)d3d11->device, &desc, handle);
    if (SUCCEEDED(result)) /* the window's keys are the application's */
        IDXGIFactory_MakeWindowAssociation(factory, window, DXGI_MWA_NO_ALT_ENTER);
    d3d11_release(factory);
    d3d11_release(adapter);
    return result;
}

struct gpu_swap_chain *d3d11_create_swap_chain(struct gpu *gpu, const w3dr_window *window) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the public struct also has to hold an X11 id. */
    HWND handle = (HWND)window->handle;
    if (window->system != W3DR_WINDOW_WIN32 || !IsWindow(handle)) {
        gpu_fail(gpu, bad_argument(gpu->host, "Direct3D 11 needs the HWND of a Win32 window"));
        return NULL;
    }
    struct d3d11 *d3d11 = d3d11_of(gpu);
    struct gpu_swap_chain *chain = gpu_allocate(gpu, sizeof *chain);
    if (chain && d3d11_check(d3d11, attach(d3d11, handle, &chain->handle), "CreateSwapChain"))
        return chain;
    memory_free(gpu->host, chain);
    return NULL;
}

void d3d11_destroy_swap_chain(struct gpu *gpu, struct gpu_swap_chain *chain) {
    d3d11_release(chain->handle);
    memory_free(gpu->host, chain);
}

void d3d11_present(struct gpu *gpu, struct gpu_swap_chain *chain, struct gpu_texture *picture) {
    struct d3d11 *d3d11 = d3d11_of(gpu);
    if (picture->width != chain->width || picture->height != chain->height) {
        HRESULT resized = IDXGISwapChain_ResizeBuffers(chain->handle, 0, picture->width,
                                                       picture->height, DXGI_FORMAT_UNKNOWN, 0);
        if (!d3d11_check(d3d11, resized, "ResizeBuffers"))
            return;
        chain->width = picture->width;
        chain->height = picture->height;
    }
    ID3D11Resource *back;
    HRESULT result =
        IDXGISwapChain_GetBuffer(chain->handle, 0, &IID_ID3D11Resource, (void **)&back);
    if (!d3d11_check(d3d11, result, "GetBuffer"))
        return;
    ID3D11DeviceContext_CopyResource(d3d11->context, back,
                                     (ID3D11Resource *)((struct d3d11_texture *)picture)->handle);
    d3d11_release(back);
    d3d11->presenting = chain;
}

void d3d11_show(struct d3d11 *d3d11) {
    if (d3d11->presenting)
        d3d11_check(d3d11, IDXGISwapChain_Present(d3d11->presenting->handle, 1, 0), "Present");
    d3d11->presenting = NULL;
}
