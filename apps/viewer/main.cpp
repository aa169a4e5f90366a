// w3dr-view shows a model, a map or a scene in a window, and follows its files as they change.
#include "viewer/viewer.h"

extern "C" {
#include "common/system.h"
}

static bool show(session *session, Log &log) {
    shown input = session_shown(session);
    Window window(session);
    return window.open(input.width, input.height) && Viewer(session, log, window).run();
}

int main(int argc, char **argv) {
    constexpr int no_device = 3;
    Log log;
    int status = 1;
    session *session = system_start(&argc, &argv)
                           ? session_start(argc, argv, Log::listen, &log, &status)
                           : nullptr;
    if (session && !show(session, log))
        status = no_device;
    session_end(session);
    if (status != 0)
        system_show_failure();
    return status;
}
