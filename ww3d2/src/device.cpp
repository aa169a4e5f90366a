/* Starting and ending: the GPU, the window and the switches. */
#include "frame.h"
#include "model.h"

#ifdef _WIN32
#include <windows.h>
#endif

using namespace w3dr;

static bool IsInitted;
static void *WindowHandle;
static int DeviceNumber;

W3DRPort::DeviceSettings &W3DRPort::Device() {
    static DeviceSettings settings;
    return settings;
}

WW3DErrorType WW3D::Init(void *hwnd, char *, bool) {
    if (!Scene())
        return WW3D_ERROR_INITIALIZATION_FAILED;
    WindowHandle = hwnd;
    if (HostFile::Exists("DAZZLE.INI"))
        w3dr_assets_load_dazzles(Assets(), "DAZZLE.INI");
    IsInitted = true;
    return WW3D_ERROR_OK;
}

bool WW3D::Is_Initted() {
    return IsInitted;
}

static void Close_Device() {
    Frame &frame = Frame::Get();
    if (frame.Is_Open())
        frame.End();
    w3dr_view_destroy(frame.View);
    w3dr_renderer_destroy(frame.Renderer);
    frame.View = nullptr;
    frame.Renderer = nullptr;
}

WW3DErrorType WW3D::Shutdown() {
    Close_Device();
    W3DRPort::Load_Map(nullptr);
    if (WW3DAssetManager::Get_Instance())
        WW3DAssetManager::Get_Instance()->Free_Assets();
    IsInitted = false;
    return WW3D_ERROR_OK;
}

static void Take_Size(int width, int height, bool resize_window) {
    Frame &frame = Frame::Get();
    frame.Width = width > 0 ? width : frame.Width;
    frame.Height = height > 0 ? height : frame.Height;
#ifdef _WIN32
    HWND window = static_cast<HWND>(WindowHandle);
    RECT outer = {0, 0, frame.Width, frame.Height};
    if (resize_window && window &&
        AdjustWindowRect(&outer, static_cast<DWORD>(GetWindowLong(window, GWL_STYLE)), FALSE))
        SetWindowPos(window, nullptr, 0, 0, outer.right - outer.left, outer.bottom - outer.top,
                     SWP_NOMOVE | SWP_NOZORDER);
#else
    static_cast<void>(resize_window); /* the port knows its own window system */
#endif
}

WW3DErrorType WW3D::Set_Render_Device(int dev, int resx, int resy, int, int, bool resize_window,
                                      bool, bool) {
    if (!IsInitted)
        return WW3D_ERROR_INITIALIZATION_FAILED;
    Close_Device();
    Take_Size(resx, resy, resize_window);
    DeviceNumber = dev >= 0 ? dev : DeviceNumber;

    const w3dr_window win32 = {
        W3DR_WINDOW_WIN32, nullptr, reinterpret_cast<uintptr_t>(WindowHandle), {}};
    const w3dr_window *window = W3DRPort::Device().Window;
    const std::string number = std::to_string(DeviceNumber + 1);
    w3dr_renderer_desc renderer = W3DRPort::Device().Renderer;
    renderer.window = window ? window : WindowHandle ? &win32 : nullptr;
    if (!renderer.device && DeviceNumber > 0)
        renderer.device = number.c_str();

    Frame &frame = Frame::Get();
    const w3dr_view_desc view = {static_cast<uint32_t>(frame.Width),
                                 static_cast<uint32_t>(frame.Height),
                                 renderer.window,
                                 {}};
    if (w3dr_renderer_create(Assets(), &renderer, &frame.Renderer) == W3DR_OK &&
        w3dr_view_create(frame.Renderer, &view, &frame.View) == W3DR_OK)
        return WW3D_ERROR_OK;
    Close_Device();
    return WW3D_ERROR_INITIALIZATION_FAILED;
}

WW3DErrorType WW3D::Set_Device_Resolution(int w, int h, int, int, bool resize_window) {
    Frame &frame = Frame::Get();
    if (!frame.View || w3dr_view_resize(frame.View, static_cast<uint32_t>(w > 0 ? w : frame.Width),
                                        static_cast<uint32_t>(h > 0 ? h : frame.Height)) != W3DR_OK)
        return WW3D_ERROR_INITIALIZATION_FAILED;
    Take_Size(w, h, resize_window);
    return WW3D_ERROR_OK;
}

int WW3D::Get_Render_Device() {
    return DeviceNumber;
}

RenderDeviceDescClass::RenderDeviceDescClass() {
    static const int sizes[][2] = {{640, 480},   {800, 600},   {1024, 768},  {1152, 864},
                                   {1280, 720},  {1280, 960},  {1280, 1024}, {1366, 768},
                                   {1600, 900},  {1600, 1200}, {1920, 1080}, {1920, 1200},
                                   {2560, 1440}, {3840, 2160}};
    for (const int *size : sizes)
        Resolutions.Add(ResolutionDescClass{size[0], size[1], 32});
}

const RenderDeviceDescClass &WW3D::Get_Render_Device_Desc(int) {
    static const RenderDeviceDescClass description;
    return description;
}

static Settings &Switches() {
    return Frame::Get().Switches;
}

void WW3D::Enable_Static_Sort_Lists(bool onoff) {
    Switches().StaticSortLists = onoff;
}

void WW3D::Enable_Texturing(bool b) {
    Switches().Texturing = b;
    Note_Material_Edit();
}

bool WW3D::Is_Texturing_Enabled() {
    return Switches().Texturing;
}

void WW3D::Enable_Coloring(unsigned int color) {
    Switches().Coloring = color;
    Note_Material_Edit();
}

void WW3D::Set_Collision_Box_Display_Mask(int mask) {
    Switches().CollisionBoxes = mask;
}

void WW3D::Set_Screen_UV_Bias(bool onoff) {
    Switches().ScreenUVBias = onoff;
}

void WW3D::Set_Prelit_Mode(PrelitModeEnum mode) {
    if (mode != PRELIT_MODE_LIGHTMAP_MULTI_PASS)
        Report_Unsupported("prelit meshes are drawn in the multi-pass mode alone");
}

void WW3D::Set_Texture_Reduction(int value, int min_dim) {
    Switches().TextureReduction = (std::max)(value, 0);
    w3dr_assets_reduce_textures(Assets(), static_cast<uint32_t>(Switches().TextureReduction),
                                static_cast<uint32_t>((std::max)(min_dim, 1)));
}

int WW3D::Get_Texture_Reduction() {
    return Switches().TextureReduction;
}

void WW3D::Set_Texture_Bitdepth(int bitdepth) {
    Switches().TextureBits = bitdepth;
}

void WW3D::Set_Thumbnail_Enabled(bool b) {
    Switches().Thumbnails = b;
}
