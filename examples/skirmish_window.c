/* The skirmish in a window, through GLFW. */
#include "skirmish.h"

#include <stdio.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

/* As in glfw3native.h, which would need the window system's own headers. */
#ifdef _WIN32
void *glfwGetWin32Window(GLFWwindow *window);
#else
void *glfwGetX11Display(void);
unsigned long glfwGetX11Window(GLFWwindow *window);
#endif

static w3dr_window native_window(GLFWwindow *window) {
#ifdef _WIN32
    return (w3dr_window){W3DR_WINDOW_WIN32, NULL, (uintptr_t)glfwGetWin32Window(window)};
#else
    return (w3dr_window){W3DR_WINDOW_X11, glfwGetX11Display(), glfwGetX11Window(window)};
#endif
}

static void take_click(GLFWwindow *window, int button, int action, int modifiers) {
    (void)modifiers;
    double x;
    double y;
    glfwGetCursorPos(window, &x, &y);
    if (button == GLFW_MOUSE_BUTTON_LEFT && action == GLFW_PRESS)
        skirmish_click(glfwGetWindowUserPointer(window), (float)x, (float)y);
}

static void play(GLFWwindow *window, struct skirmish *game, w3dr_view *view) {
    for (uint64_t last_ms = 0; !glfwWindowShouldClose(window); glfwWaitEventsTimeout(0.01)) {
        int width;
        int height;
        glfwGetFramebufferSize(window, &width, &height);
        uint64_t now_ms = (uint64_t)(glfwGetTime() * 1000);
        skirmish_advance(game, (uint32_t)(now_ms - last_ms));
        last_ms = now_ms;
        if (width == 0 || height == 0)
            continue;
        game->width = (uint32_t)width;
        game->height = (uint32_t)height;
        check(w3dr_view_resize(view, game->width, game->height));
        skirmish_draw(game, view);
    }
}

int main(void) {
    static struct skirmish game;
#if defined(GLFW_PLATFORM_X11) && !defined(_WIN32)
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
    GLFWwindow *window = NULL;
    if (glfwInit()) {
        glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
        window = glfwCreateWindow(640, 480, "Skirmish", NULL, NULL);
    }
    if (!window) {
        fprintf(stderr, "no window can be opened\n");
        return 1;
    }
    glfwSetWindowUserPointer(window, &game);
    glfwSetMouseButtonCallback(window, take_click);

    w3dr_window native = native_window(window);
    w3dr_renderer *renderer;
    w3dr_view *view;
    skirmish_start(&game, 640, 480);
    check(w3dr_renderer_create(game.assets, &(w3dr_renderer_desc){.window = &native}, &renderer));
    check(w3dr_view_create(renderer, &(w3dr_view_desc){640, 480, &native}, &view));
    play(window, &game, view);
    w3dr_view_destroy(view);
    w3dr_renderer_destroy(renderer);
    skirmish_end(&game);
    glfwTerminate();
    return 0;
}
