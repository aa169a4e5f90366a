// The mouse and keyboard, on their way to Dear ImGui. It looks at them only once a frame, so on a
// slow frame a whole click or drag could pass unseen. Events wait here until it can tell them
// apart.
#ifndef VIEWER_INPUT_H
#define VIEWER_INPUT_H

#include <deque>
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

    static void name_keys();
    // Hands on one frame's worth, and returns the keys that went down.
    std::vector<KeyPress> feed();

    bool is_busy() const {
        return !events.empty() || resting > 0;
    }

    std::deque<Event> events;

  private:
    // Frames that the panels still need to act on the last press, such as by moving the focus.
    int resting = 0;
};

#endif
