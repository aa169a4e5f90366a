#include "viewer/input.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>

// Dear ImGui 1.87 changed how it is told of keys.
#define HAS_KEY_EVENTS (IMGUI_VERSION_NUM >= 18700)

// The keys that the panels use.
static const struct {
    int glfw;
    ImGuiKey imgui;
} panel_keys[] = {{GLFW_KEY_TAB, ImGuiKey_Tab},
                  {GLFW_KEY_LEFT, ImGuiKey_LeftArrow},
                  {GLFW_KEY_RIGHT, ImGuiKey_RightArrow},
                  {GLFW_KEY_UP, ImGuiKey_UpArrow},
                  {GLFW_KEY_DOWN, ImGuiKey_DownArrow},
                  {GLFW_KEY_HOME, ImGuiKey_Home},
                  {GLFW_KEY_END, ImGuiKey_End},
                  {GLFW_KEY_DELETE, ImGuiKey_Delete},
                  {GLFW_KEY_BACKSPACE, ImGuiKey_Backspace},
                  {GLFW_KEY_ENTER, ImGuiKey_Enter},
                  {GLFW_KEY_ESCAPE, ImGuiKey_Escape},
                  {GLFW_KEY_A, ImGuiKey_A},
                  {GLFW_KEY_C, ImGuiKey_C},
                  {GLFW_KEY_V, ImGuiKey_V},
                  {GLFW_KEY_X, ImGuiKey_X},
                  {GLFW_KEY_Y, ImGuiKey_Y},
                  {GLFW_KEY_Z, ImGuiKey_Z}};

void Input::start() {
    ImGuiIO &io = ImGui::GetIO();
#if HAS_KEY_EVENTS
    io.ConfigInputTrickleEventQueue = false; // `feed` has done that
#else
    for (auto key : panel_keys)
        io.KeyMap[key.imgui] = key.glfw;
#endif
}

// GLFW numbers keys by their place on an American keyboard. Where the layout has no Latin letters,
// as a Russian one, that is also what is printed on them.
int Input::key_as_labelled(int key) {
    if (key == GLFW_KEY_KP_ENTER)
        return GLFW_KEY_ENTER;
    const char *label = key < GLFW_KEY_ESCAPE ? glfwGetKeyName(key, 0) : nullptr;
    if (!label || label[0] == '\0' || label[1] != '\0')
        return key;
    if (*label >= 'a' && *label <= 'z')
        return GLFW_KEY_A + (*label - 'a');
    if (*label >= 'A' && *label <= 'Z')
        return *label;
    return key >= GLFW_KEY_A && key <= GLFW_KEY_Z ? GLFW_KEY_UNKNOWN : key;
}

bool Input::has_control() const {
    return held.count(GLFW_KEY_LEFT_CONTROL) || held.count(GLFW_KEY_RIGHT_CONTROL);
}

ImVec2 Input::arrows() const {
    auto down = [&](int key) { return float(held.count(key)); };
    return {down(GLFW_KEY_RIGHT) - down(GLFW_KEY_LEFT), down(GLFW_KEY_UP) - down(GLFW_KEY_DOWN)};
}

static bool is_typing(const Input::Event &event) {
    return event.kind == Input::TEXT || (event.kind == Input::KEY && event.code < GLFW_KEY_ESCAPE);
}

bool Input::can_share_frame(const Event &a, const Event &b) const {
    if (a.kind <= WHEEL || b.kind <= WHEEL)
        return a.kind == b.kind;
    return is_typing(a) && is_typing(b) &&
           !(a.kind == KEY && b.kind == KEY && b.code == a.code && has_control());
}

void Input::apply_key(int key, bool down) {
    if (down)
        held.insert(key);
    else
        held.erase(key);
    ImGuiIO &io = ImGui::GetIO();
    bool shift = held.count(GLFW_KEY_LEFT_SHIFT) || held.count(GLFW_KEY_RIGHT_SHIFT);
#if HAS_KEY_EVENTS
    io.AddKeyEvent(ImGuiMod_Ctrl, has_control());
    io.AddKeyEvent(ImGuiMod_Shift, shift);
    for (auto known : panel_keys)
        if (known.glfw == key)
            io.AddKeyEvent(known.imgui, down);
#else
    io.KeyCtrl = has_control();
    io.KeyShift = shift;
    io.KeysDown[key] = down;
#endif
}

void Input::apply(const Event &event) {
    ImGuiIO &io = ImGui::GetIO();
    if (event.kind == KEY)
        apply_key(event.code, event.down);
    if (event.kind == TEXT)
        io.AddInputCharacter(unsigned(event.code));
    bool is_button = event.kind == BUTTON && event.code < ImGuiMouseButton_COUNT;
#if HAS_KEY_EVENTS
    if (event.kind == MOVE)
        io.AddMousePosEvent(float(event.x), float(event.y));
    if (event.kind == WHEEL)
        io.AddMouseWheelEvent(0, float(event.y));
    if (is_button)
        io.AddMouseButtonEvent(event.code, event.down);
#else
    if (event.kind == MOVE)
        io.MousePos = {float(event.x), float(event.y)};
    if (event.kind == WHEEL)
        io.MouseWheel += float(event.y);
    if (is_button)
        io.MouseDown[event.code] = event.down;
#endif
}

std::vector<KeyPress> Input::feed() {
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
        apply(*next);
        if (next->kind == BUTTON || next->kind == KEY)
            resting = 3;
        if (next->kind == KEY && next->down)
            presses.push_back({next->code, has_control()});
    }
    events.erase(events.begin(), next);
    return presses;
}
