// The mouse and keyboard, on their way to Dear ImGui. It looks at them only once a frame, so on a
// slow frame a whole click or drag could pass unseen. Events wait here until it can tell them
// apart.
#ifndef VIEWER_INPUT_H
#define VIEWER_INPUT_H

#include <imgui.h>

#include <deque>
#include <set>
#include <vector>

struct KeyPress {
    int key;
    bool control;
};

class Input {
public:
    enum Kind { MOVE, WHEEL, BUTTON, KEY, TEXT };
    struct Event {
        Kind kind;
        int code; // of a button, a key or a character
        bool down;
        double x, y;
    };

    static void start();
    // The key as the user's layout labels it, which for a letter may not be where it lies.
    static int key_as_labelled(int key);
    // Hands on one frame's worth, and returns the keys that went down.
    std::vector<KeyPress> feed();

    bool is_busy() const {
        return !events.empty() || resting > 0;
    }

    // Right and up, as the arrow keys are held.
    ImVec2 arrows() const;

    std::deque<Event> events;

private:
    bool has_control() const;
    bool can_share_frame(const Event &a, const Event &b) const;
    void apply(const Event &event);
    void apply_key(int key, bool down);

    std::set<int> held;
    // Frames that the panels still need to act on the last press, such as by moving the focus.
    int resting = 0;
};

#endif
