/* Makes a device, or takes the host's. */
#include "gpu/d3d11/device.h"

#include <stdio.h>

static const D3D_FEATURE_LEVEL needed_level = D3D_FEATURE_LEVEL_11_0;

static HRESULT create_device(struct d3d11 *d3d11, D3D_DRIVER_TYPE driver, bool validate) {
    return D3D11CreateDevice(NULL, driver, NULL, validate ? D3D11_CREATE_DEVICE_DEBUG : 0,
                             &needed_level, 1, D3D11_SDK_VERSION, &d3d11->device, NULL,
                             &d3d11->context);
}

static w3dr_result make_own_device(struct d3d11 *d3d11, bool validate) {
    HRESULT result = create_device(d3d11, D3D_DRIVER_TYPE_HARDWARE, validate);
    if (FAILED(result))
        result = create_device(d3d11, D3D_DRIVER_TYPE_WARP, validate);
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
        WideCharToMultiByte(CP_UTF8, 0, about.Description, -1, name, sizeof name - 1, NULL, NULL);
    d3d11_release(adapter);
    snprintf(d3d11->base.name, sizeof d3d11->base.name, "Direct3D 11: %s", name);
}

static bool has_samples(struct d3d11 *d3d11, DXGI_FORMAT format, UINT samples) {
    UINT qualities = 0;
    ID3D11Device_CheckMultisampleQualityLevels(d3d11->device, format, samples, &qualities);
    return qualities > 0;
}

w3dr_result d3d11_open_device(struct d3d11 *d3d11, const w3dr_renderer_desc *desc) {
    TRY(desc->d3d11 ? borrow_device(d3d11, desc->d3d11) : make_own_device(d3d11, desc->validate));
    take_name(d3d11);
    for (UINT samples = 1; samples <= 16; samples *= 2)
        if (has_samples(d3d11, DXGI_FORMAT_R8G8B8A8_UNORM, samples) &&
            has_samples(d3d11, DXGI_FORMAT_D32_FLOAT, samples))
            d3d11->base.sample_counts |= samples;
    return W3DR_OK;
}

void d3d11_close_device(struct d3d11 *d3d11) {
    d3d11_release(d3d11->own_state);
    d3d11_release(d3d11->shared_context);
    d3d11_release(d3d11->messages);
    d3d11_release(d3d11->context);
    d3d11_release(d3d11->device);
}
