#include <w3dr/base.h>

#define TEXT_OF(number) #number
#define VERSION_TEXT(major, minor, patch) TEXT_OF(major) "." TEXT_OF(minor) "." TEXT_OF(patch)

const char *w3dr_version(void) {
    return VERSION_TEXT(W3DR_VERSION_MAJOR, W3DR_VERSION_MINOR, W3DR_VERSION_PATCH);
}

const char *w3dr_result_text(w3dr_result result) {
    static const char *const texts[] = {
        [W3DR_OK] = "done",
        [W3DR_ERROR_ARGUMENT] = "bad argument",
        [W3DR_ERROR_STALE_HANDLE] = "stale handle",
        [W3DR_ERROR_MEMORY] = "out of memory",
        [W3DR_ERROR_NOT_FOUND] = "not found",
        [W3DR_ERROR_IO] = "cannot read or write",
        [W3DR_ERROR_BAD_FILE] = "bad file",
        [W3DR_ERROR_LIMIT] = "over a limit",
        [W3DR_ERROR_UNSUPPORTED] = "unsupported",
        [W3DR_ERROR_NO_DEVICE] = "no usable device",
        [W3DR_ERROR_DEVICE_LOST] = "device lost",
        [W3DR_ERROR_NOT_READY] = "not ready",
    };
    return (size_t)result < sizeof texts / sizeof texts[0] ? texts[result] : "unknown result";
}
