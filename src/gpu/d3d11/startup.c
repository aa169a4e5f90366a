/* Makes a device, or takes the host's. */
#include "gpu/d3d11/device.h"

#include "gpu/device_choice.h"

#include <dxgi1_6.h>
#include <stdio.h>

static const D3D_FEATURE_LEVEL needed_level = D3D_FEATURE_LEVEL_11_0;

static void name_of(const WCHAR *description, char name[256]) {
    if (!WideCharToMultiByte(CP_UTF8, 0, description, -1, name, 256, NULL, NULL))
        name[0] = '\0';
}

/* DXGI does not say which adapters are discrete, and an integrated one may have the more memory.
 * Since Windows 10 1803 it does say which is the fastest. */
static bool is_fastest(IDXGIFactory1 *factory, LUID adapter) {
    IDXGIFactory6 *ranking = NULL;
    IDXGIAdapter *fastest = NULL;
    DXGI_ADAPTER_DESC about;
    bool same =
        SUCCEEDED(IDXGIFactory1_QueryInterface(factory, &IID_IDXGIFactory6, (void **)&ranking)) &&
        SUCCEEDED(IDXGIFactory6_EnumAdapterByGpuPreference(ranking, 0,
                                                           DXGI_GPU_PREFERENCE_HIGH_PERFORMANCE,
                                                           &IID_IDXGIAdapter, (void **)&fastest)) &&
        SUCCEEDED(IDXGIAdapter_GetDesc(fastest, &about)) &&
        about.AdapterLuid.LowPart == adapter.LowPart &&
        about.AdapterLuid.HighPart == adapter.HighPart;
    d3d11_release(fastest);
    d3d11_release(ranking);
    return same;
}

/* Any adapter can present, since DXGI copies between them. WARP is among them. */
static uint32_t list_adapters(struct gpu_candidate *candidates) {
    enum { MICROSOFT = 0x1414, BASIC_RENDER_DRIVER = 0x8C }; /* not always flagged as software */
    IDXGIFactory1 *factory;
    if (FAILED(CreateDXGIFactory1(&IID_IDXGIFactory1, (void **)&factory)))
        return 0;
    uint32_t count = 0;
    IDXGIAdapter1 *adapter;
    for (; count < GPU_MAX_CANDIDATES &&
           SUCCEEDED(IDXGIFactory1_EnumAdapters1(factory, count, &adapter));
         count++) {
        DXGI_ADAPTER_DESC1 about = {0};
        IDXGIAdapter1_GetDesc1(adapter, &about);
        bool software = (about.Flags & DXGI_ADAPTER_FLAG_SOFTWARE) ||
                        (about.VendorId == MICROSOFT && about.DeviceId == BASIC_RENDER_DRIVER);
        candidates[count] = (struct gpu_candidate){.speed = software ? GPU_CLASS_SOFTWARE
                                                            : is_fastest(factory, about.AdapterLuid)
                                                                ? GPU_CLASS_DISCRETE
                                                                : GPU_CLASS_INTEGRATED,
                                                   .memory = about.DedicatedVideoMemory,
                                                   .can_present = true,
                                                   .handle = adapter};
        name_of(about.Description, candidates[count].name);
    }
    d3d11_release(factory);
    return count;
}

static HRESULT create_device(struct d3d11 *d3d11, IDXGIAdapter *adapter, bool validate) {
    return D3D11CreateDevice(adapter, D3D_DRIVER_TYPE_UNKNOWN, NULL,
                             validate ? D3D11_CREATE_DEVICE_DEBUG : 0, &needed_level, 1,
                             D3D11_SDK_VERSION, &d3d11->device, NULL, &d3d11->context);
}

static w3dr_result make_own_device(struct d3d11 *d3d11, const w3dr_renderer_desc *desc) {
    struct gpu_candidate candidates[GPU_MAX_CANDIDATES];
    uint32_t count = list_adapters(candidates);
    bool validate = desc->validate;
    bool named = desc->device && *desc->device;
    HRESULT result = DXGI_ERROR_NOT_FOUND;
    const struct gpu_candidate *chosen = candidates;
    /* Only opening an adapter shows whether it has the feature level. If not, the next is best. */
    for (uint32_t first = 0; first < (named ? MIN(count, 1) : count); first++) {
        chosen =
            gpu_choose_device(d3d11->base.host, candidates + first, count - first, desc->device);
        result = chosen ? create_device(d3d11, chosen->handle, validate) : E_FAIL;
        if (SUCCEEDED(result) || result == DXGI_ERROR_SDK_COMPONENT_MISSING)
            break;
    }
    for (uint32_t i = 0; i < count; i++)
        d3d11_release(candidates[i].handle);
    if (!chosen)
        return W3DR_ERROR_NO_DEVICE;
    if (result == DXGI_ERROR_SDK_COMPONENT_MISSING)
        return report(d3d11->base.host, DIAGNOSTIC_NO_DEVICE, NOWHERE,
                      "validation needs the debug layer; install Windows' Graphics Tools");
    if (FAILED(result))
        return report(d3d11->base.host, DIAGNOSTIC_NO_DEVICE, NOWHERE,
                      "no device has Direct3D 11 (0x%08lX); install your GPU's driver",
                      (unsigned long)result);
    if (validate)
        ID3D11Device_QueryInterface(d3d11->device, &IID_ID3D11InfoQueue, (void **)&d3d11->messages);
    return W3DR_OK;
}

static bool create_own_state(struct d3d11 *d3d11) {
    ID3D11Device1 *device = NULL;
    UINT flags = ID3D11Device_GetCreationFlags(d3d11->device) & D3D11_CREATE_DEVICE_SINGLETHREADED
                     ? D3D11_1_CREATE_DEVICE_CONTEXT_STATE_SINGLETHREADED
                     : 0;
    bool made =
        SUCCEEDED(ID3D11DeviceContext_QueryInterface(d3d11->context, &IID_ID3D11DeviceContext1,
                                                     (void **)&d3d11->shared_context)) &&
        SUCCEEDED(
            ID3D11Device_QueryInterface(d3d11->device, &IID_ID3D11Device1, (void **)&device)) &&
        SUCCEEDED(ID3D11Device1_CreateDeviceContextState(device, flags, &needed_level, 1,
                                                         D3D11_SDK_VERSION, &IID_ID3D11Device1,
                                                         NULL, &d3d11->own_state));
    d3d11_release(device);
    return made;
}

static w3dr_result borrow_device(struct d3d11 *d3d11, const w3dr_d3d11_device *given) {
    const struct host *host = d3d11->base.host;
    TRY(CHECK_RESERVED(host, given));
    ID3D11DeviceContext *context = given->context;
    if (!given->device || !context ||
        ID3D11DeviceContext_GetType(context) != D3D11_DEVICE_CONTEXT_IMMEDIATE)
        return bad_argument(host, "w3dr_d3d11_device needs a device and its immediate context");
    d3d11->device = given->device;
    d3d11->context = context;
    ID3D11Device_AddRef(d3d11->device);
    ID3D11DeviceContext_AddRef(context);
    if (ID3D11Device_GetFeatureLevel(d3d11->device) < needed_level || !create_own_state(d3d11))
        return report(host, DIAGNOSTIC_NO_DEVICE, NOWHERE,
                      "the host's device needs feature level 11_0 and the Direct3D 11.1 runtime");
    return W3DR_OK;
}

IDXGIAdapter *d3d11_adapter(struct d3d11 *d3d11) {
    IDXGIDevice *device = NULL;
    IDXGIAdapter *adapter = NULL;
    if (SUCCEEDED(ID3D11Device_QueryInterface(d3d11->device, &IID_IDXGIDevice, (void **)&device)))
        IDXGIDevice_GetAdapter(device, &adapter);
    d3d11_release(device);
    return adapter;
}

static void take_name(struct d3d11 *d3d11) {
    IDXGIAdapter *adapter = d3d11_adapter(d3d11);
    DXGI_ADAPTER_DESC about;
    char name[256] = "";
    if (adapter && SUCCEEDED(IDXGIAdapter_GetDesc(adapter, &about)))
        name_of(about.Description, name);
    d3d11_release(adapter);
    snprintf(d3d11->base.name, sizeof d3d11->base.name, "Direct3D 11: %s", name);
}

static bool has_samples(struct d3d11 *d3d11, DXGI_FORMAT format, UINT samples) {
    UINT qualities = 0;
    ID3D11Device_CheckMultisampleQualityLevels(d3d11->device, format, samples, &qualities);
    return qualities > 0;
}

w3dr_result d3d11_open_device(struct d3d11 *d3d11, const w3dr_renderer_desc *desc) {
    TRY(desc->d3d11 ? borrow_device(d3d11, desc->d3d11) : make_own_device(d3d11, desc));
    take_name(d3d11);
    for (UINT samples = 1; samples <= 16; samples *= 2)
        if (has_samples(d3d11, DXGI_FORMAT_R8G8B8A8_UNORM, samples) &&
            has_samples(d3d11, DXGI_FORMAT_D24_UNORM_S8_UINT, samples))
            d3d11->base.sample_counts |= samples;
    d3d11->base.subpixel_bits = 8;
    d3d11->base.has_depth24 = true;
    return W3DR_OK;
}

void d3d11_close_device(struct d3d11 *d3d11) {
    d3d11_release(d3d11->own_state);
    d3d11_release(d3d11->shared_context);
    d3d11_release(d3d11->messages);
    d3d11_release(d3d11->context);
    d3d11_release(d3d11->device);
}
