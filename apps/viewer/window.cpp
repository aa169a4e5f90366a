#include "viewer/window.h"

#include "viewer/widgets.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>

// glfw3native.h would bring in all of windows.h, Xlib and Wayland, for these.
#ifdef _WIN32

extern "C" void *glfwGetWin32Window(GLFWwindow *window);

static w3dr_window native_window(GLFWwindow *window) {
    return {W3DR_WINDOW_WIN32, nullptr, reinterpret_cast<uintptr_t>(glfwGetWin32Window(window))};
}

#else

// Weak, since a GLFW has those of the window systems that it was built for: 3.3 of only one.
extern "C" {
[[gnu::weak]] void *glfwGetX11Display();
[[gnu::weak]] unsigned long glfwGetX11Window(GLFWwindow *window);
[[gnu::weak]] void *glfwGetWaylandDisplay();
[[gnu::weak]] void *glfwGetWaylandWindow(GLFWwindow *window);
}

static w3dr_window native_window(GLFWwindow *window) {
    if (void *display = glfwGetWaylandDisplay ? glfwGetWaylandDisplay() : nullptr)
        return {W3DR_WINDOW_WAYLAND, display,
                reinterpret_cast<uintptr_t>(glfwGetWaylandWindow(window))};
    return {W3DR_WINDOW_X11, glfwGetX11Display(), glfwGetX11Window(window)};
}

#endif

static void lend_clipboard() {
    auto set = [](auto *, const char *text) { glfwSetClipboardString(nullptr, text); };
    auto get = [](auto *) { return glfwGetClipboardString(nullptr); };
#if IMGUI_VERSION_NUM >= 19110
    ImGui::GetPlatformIO().Platform_SetClipboardTextFn = set;
    ImGui::GetPlatformIO().Platform_GetClipboardTextFn = get;
#else
    ImGui::GetIO().SetClipboardTextFn = set;
    ImGui::GetIO().GetClipboardTextFn = get;
#endif
}

bool Window::open(uint32_t wanted_width, uint32_t wanted_height) {
    if (glfwInit()) {
        glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
        glfwWindowHint(GLFW_SCALE_TO_MONITOR, wanted_width == 0);
        glfwWindowHintString(GLFW_X11_CLASS_NAME, "w3dr-view");
#ifdef GLFW_WAYLAND_APP_ID
        glfwWindowHintString(GLFW_WAYLAND_APP_ID, "w3dr-view");
#endif
        handle =
            glfwCreateWindow(wanted_width ? int(wanted_width) : 1280,
                             wanted_height ? int(wanted_height) : 800, "w3dr", nullptr, nullptr);
    }
    if (!handle) {
        const char *cause = nullptr;
        glfwGetError(&cause);
        fprintf(stderr,
                "error: no window can be opened (%s); run it on a desktop with X11 or Wayland, "
                "or make pictures with 'w3dr render' [no-display]\n",
                cause ? cause : "no display");
        return false;
    }
    listen();
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    lend_clipboard();
    Input::start();
    return open_gpu();
}

Window::~Window() {
    close_gpu();
    if (handle) {
        ImGui::DestroyContext();
    }
    glfwTerminate();
}

void Window::listen() {
    static constexpr auto stir = [](GLFWwindow *window) -> Window & {
        Window &self = *static_cast<Window *>(glfwGetWindowUserPointer(window));
        self.stirred = true;
        return self;
    };
    auto any_event = [](GLFWwindow *window, auto...) { stir(window); };
    glfwSetWindowUserPointer(handle, this);
    glfwSetFramebufferSizeCallback(handle, any_event);
    glfwSetWindowRefreshCallback(handle, any_event);
    glfwSetWindowContentScaleCallback(handle, any_event);
    glfwSetWindowCloseCallback(handle,
                               [](GLFWwindow *window) { stir(window).close_requested = true; });
    glfwSetDropCallback(handle, [](GLFWwindow *window, int count, const char **paths) {
        stir(window).dropped = count > 0 ? paths[0] : "";
    });

    static constexpr auto queue = [](GLFWwindow *window, Input::Event event) {
        stir(window).input.events.push_back(event);
    };
    glfwSetCursorPosCallback(handle, [](GLFWwindow *window, double x, double y) {
        // Under Wayland the cursor moves in larger units than pixels.
        int units;
        int pixels;
        glfwGetWindowSize(window, &units, nullptr);
        glfwGetFramebufferSize(window, &pixels, nullptr);
        double scale = units > 0 ? double(pixels) / units : 1;
        queue(window, {Input::MOVE, 0, false, x * scale, y * scale});
    });
    glfwSetScrollCallback(handle, [](GLFWwindow *window, double x, double y) {
        queue(window, {Input::WHEEL, 0, false, x, y});
    });
    glfwSetCharCallback(handle, [](GLFWwindow *window, unsigned character) {
        queue(window, {Input::TEXT, int(character)});
    });
    glfwSetMouseButtonCallback(handle, [](GLFWwindow *window, int button, int action, int) {
        queue(window, {Input::BUTTON, button, action == GLFW_PRESS});
    });
    glfwSetKeyCallback(handle, [](GLFWwindow *window, int key, int, int action, int) {
        if (key != GLFW_KEY_UNKNOWN)
            key = Input::key_as_labelled(key);
        if (key != GLFW_KEY_UNKNOWN && action != GLFW_REPEAT)
            queue(window, {Input::KEY, key, action == GLFW_PRESS});
    });
}

bool Window::open_gpu() {
    w3dr_window native = native_window(handle);
    w3dr_view_desc desc = {width = 1, height = 1, &native};
    return session_create_renderer(owner, &native, &renderer) == W3DR_OK &&
           w3dr_view_create(renderer, &desc, &view) == W3DR_OK;
}

void Window::close_gpu() {
    w3dr_view_destroy(view);
    w3dr_renderer_destroy(renderer);
    view = nullptr;
    renderer = nullptr;
    font = {};
}

void Window::set_title(const std::string &title) {
    glfwSetWindowTitle(handle, title.c_str());
}

bool Window::wait(double seconds) {
    if (seconds > 0)
        glfwWaitEventsTimeout(seconds);
    else
        glfwPollEvents();
    bool was_stirred = stirred;
    stirred = false;
    return was_stirred;
}

bool Window::is_visible() const {
    return !glfwGetWindowAttrib(handle, GLFW_ICONIFIED);
}

double Window::clock() {
    return glfwGetTime();
}

void Window::update_font() {
    float scale;
    glfwGetWindowContentScale(handle, &scale, nullptr);
    scale = std::max(1.0F, std::round(scale * 4) / 4);
    if (!fonts.update(scale) && font.generation)
        return;
    unsigned char *rgba;
    int across;
    int down;
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&rgba, &across, &down);
    if (font.generation)
        w3dr_image_destroy(renderer, font);
    w3dr_image_create(renderer, uint32_t(across), uint32_t(down), rgba, &font);
    set_style(scale);
}

void Window::begin_frame() {
    int across;
    int down;
    glfwGetFramebufferSize(handle, &across, &down);
    if (across > 0 && down > 0 && (uint32_t(across) != width || uint32_t(down) != height) &&
        w3dr_view_resize(view, uint32_t(across), uint32_t(down)) == W3DR_OK) {
        width = uint32_t(across);
        height = uint32_t(down);
    }
    update_font();

    ImGuiIO &io = ImGui::GetIO();
    double now = clock();
    io.DisplaySize = {float(width), float(height)};
    // A long frame is not a key held long enough to repeat.
    io.DeltaTime = std::clamp(float(now - last_frame), 1e-4F, 0.1F);
    last_frame = now;
    keys = input.feed();
    ImGui::NewFrame();
}

void Window::queue_overlay() {
    const ImDrawData &data = *ImGui::GetDrawData();
    for (int i = 0; i < data.CmdListsCount; i++) {
        const ImDrawList &list = *data.CmdLists[i];
        for (const ImDrawCmd &command : list.CmdBuffer) {
            vertices.resize(command.ElemCount);
            const ImDrawIdx *index = list.IdxBuffer.Data + command.IdxOffset;
            for (w3dr_overlay_vertex &vertex : vertices) {
                const ImDrawVert &from = list.VtxBuffer.Data[command.VtxOffset + *index++];
                vertex = {from.pos.x, from.pos.y, from.uv.x, from.uv.y};
                memcpy(vertex.rgba, &from.col, sizeof vertex.rgba);
            }
            ImVec4 clip = command.ClipRect;
            w3dr_overlay_desc overlay = {
                vertices.data(),         command.ElemCount, font,
                int32_t(clip.x),         int32_t(clip.y),   int32_t(clip.z - clip.x),
                int32_t(clip.w - clip.y)};
            if (overlay.vertex_count > 0 && overlay.clip_width > 0 && overlay.clip_height > 0)
                w3dr_view_add_overlay(view, &overlay);
        }
    }
}

void Window::end_frame() {
    ImGui::Render();
}

bool Window::show(const w3dr_frame_desc &frame) {
    queue_overlay();
    if (w3dr_view_draw(view, &frame) != W3DR_ERROR_DEVICE_LOST)
        return true;
    close_gpu();
    stirred = true;
    return open_gpu();
}
