#include "viewer/input.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui.h>

#include <algorithm>

void Input::name_keys() {
    static const int keys[][2] = {{ImGuiKey_Tab, GLFW_KEY_TAB},
                                  {ImGuiKey_LeftArrow, GLFW_KEY_LEFT},
                                  {ImGuiKey_RightArrow, GLFW_KEY_RIGHT},
                                  {ImGuiKey_UpArrow, GLFW_KEY_UP},
                                  {ImGuiKey_DownArrow, GLFW_KEY_DOWN},
                                  {ImGuiKey_Home, GLFW_KEY_HOME},
                                  {ImGuiKey_End, GLFW_KEY_END},
                                  {ImGuiKey_Delete, GLFW_KEY_DELETE},
                                  {ImGuiKey_Backspace, GLFW_KEY_BACKSPACE},
                                  {ImGuiKey_Enter, GLFW_KEY_ENTER},
                                  {ImGuiKey_Escape, GLFW_KEY_ESCAPE},
                                  {ImGuiKey_KeyPadEnter, GLFW_KEY_KP_ENTER},
                                  {ImGuiKey_A, GLFW_KEY_A},
                                  {ImGuiKey_C, GLFW_KEY_C},
                                  {ImGuiKey_V, GLFW_KEY_V},
                                  {ImGuiKey_X, GLFW_KEY_X},
                                  {ImGuiKey_Y, GLFW_KEY_Y},
                                  {ImGuiKey_Z, GLFW_KEY_Z}};
    for (const int *key : keys)
        ImGui::GetIO().KeyMap[key[0]] = key[1];
}

static bool is_typing(const Input::Event &event) {
    return event.kind == Input::TEXT || (event.kind == Input::KEY && event.code < GLFW_KEY_ESCAPE);
}

static bool can_share_frame(const Input::Event &a, const Input::Event &b) {
    if (a.kind <= Input::WHEEL || b.kind <= Input::WHEEL)
        return a.kind == b.kind;
    return is_typing(a) && is_typing(b) &&
           !(a.kind == Input::KEY && b.kind == a.kind && b.code == a.code &&
             ImGui::GetIO().KeyCtrl);
}

static void apply(ImGuiIO &io, const Input::Event &event) {
    switch (event.kind) {
    case Input::MOVE:
        io.MousePos = {float(event.x), float(event.y)};
        break;
    case Input::WHEEL:
        io.MouseWheel += float(event.y);
        break;
    case Input::BUTTON:
        if (event.code < ImGuiMouseButton_COUNT)
            io.MouseDown[event.code] = event.down;
        break;
    case Input::KEY:
        io.KeysDown[event.code] = event.down;
        io.KeyCtrl = io.KeysDown[GLFW_KEY_LEFT_CONTROL] || io.KeysDown[GLFW_KEY_RIGHT_CONTROL];
        io.KeyShift = io.KeysDown[GLFW_KEY_LEFT_SHIFT] || io.KeysDown[GLFW_KEY_RIGHT_SHIFT];
        break;
    case Input::TEXT:
        io.AddInputCharacter(unsigned(event.code));
    }
}

std::vector<KeyPress> Input::feed() {
    ImGuiIO &io = ImGui::GetIO();
    std::vector<KeyPress> presses;
    if (resting > 0) {
        resting--;
        return presses;
    }
    auto next = events.begin();
    for (; next != events.end(); ++next) {
        auto clashes = [&](const Event &earlier) { return !can_share_frame(earlier, *next); };
        if (std::any_of(events.begin(), next, clashes))
            break;
        apply(io, *next);
        if (next->kind == BUTTON || next->kind == KEY)
            resting = 3;
        if (next->kind == KEY && next->down)
            presses.push_back({next->code, io.KeyCtrl});
    }
    events.erase(events.begin(), next);
    return presses;
}
