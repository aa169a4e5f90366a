#include "cli/output.h"

#include "base/diagnostic.h"
#include "base/disk.h"
#include "base/text.h"

#include <string.h>

void make_name_safe(char name[SAFE_NAME_SIZE]) {
    if (!*name)
        text_copy(name, SAFE_NAME_SIZE, "_");
    text_make_printable(name);
    for (char *at = name; *at; at++)
        if (strchr("/\\:*?\"<>|", *at) || (at == name && strchr(".-", *at)))
            *at = '_';
}

w3dr_result expand_path(const struct host *host, const char *pattern, const char *name,
                        uint32_t frame, char path[PATH_SIZE]) {
    char number[16];
    snprintf(number, sizeof number, "%04u", (unsigned)frame);
    size_t length = 0;
    for (const char *at = pattern; *at;) {
        const char *value = name_starts_with(at, "{name}")    ? name
                            : name_starts_with(at, "{frame}") ? number
                                                              : NULL;
        size_t size = value ? strlen(value) : 1;
        if (length + size >= PATH_SIZE)
            return report(host, DIAGNOSTIC_CANNOT_WRITE, IN_FILE(pattern), "the path is too long");
        memcpy(path + length, value ? value : at, size);
        length += size;
        at += value ? strcspn(at, "}") + 1 : 1;
    }
    path[length] = '\0';
    return W3DR_OK;
}

bool file_holds(const struct host *host, const char *path, const uint8_t *bytes, size_t size) {
    uint8_t *present = NULL;
    size_t present_size;
    bool does = disk_status(path).size == size &&
                disk_read(host, path, &present, &present_size) == W3DR_OK && present_size == size &&
                memcmp(present, bytes, size) == 0;
    memory_free(host, present);
    return does;
}
