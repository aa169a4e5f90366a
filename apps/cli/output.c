#include "cli/output.h"

#include "base/diagnostic.h"
#include "base/text.h"

#include <string.h>

bool is_film(const char *path) {
    return name_ends_with(path, ".gif") || name_ends_with(path, ".webp") ||
           name_ends_with(path, ".mp4");
}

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

w3dr_result film_start(const struct host *host, const char *path, const uint32_t size[2],
                       uint32_t frames_per_second, bool transparent, struct film *film) {
    text_copy(film->path, sizeof film->path, path);
    TRY(disk_make_folders_for(host, path));
    TRY(disk_draft_path(host, path, film->draft));
    char shape[32];
    char rate[16];
    char target[DISK_PATH_SIZE + 8];
    snprintf(shape, sizeof shape, "%ux%u", (unsigned)size[0], (unsigned)size[1]);
    snprintf(rate, sizeof rate, "%u", (unsigned)frames_per_second);
    /* The prefix keeps any name from being read as an option or a protocol. */
    snprintf(target, sizeof target, "file:%s", film->draft);
    bool is_video = name_ends_with(path, ".mp4");
    const char *filters = is_video ? "pad=ceil(iw/2)*2:ceil(ih/2)*2,format=yuv420p"
                          : name_ends_with(path, ".gif")
                              ? "split[a][b];[a]palettegen[p];[b][p]paletteuse"
                          : transparent ? "format=yuva420p"
                                        : "format=yuv420p";
    /* clang-format off */
    const char *argv[] = {"ffmpeg", "-v", "error", "-xerror", "-y",
                          "-f", "rawvideo", "-pix_fmt", "rgba", "-s", shape, "-r", rate, "-i", "-",
                          "-vf", filters, is_video ? "-movflags" : "-loop", is_video ? "+faststart" : "0",
                          target, NULL};
    /* clang-format on */
    if (process_start(argv, film->draft, &film->encoder))
        return W3DR_OK;
    return report(host, DIAGNOSTIC_CANNOT_WRITE, IN_FILE(path),
                  "a film needs ffmpeg; install it, or write PNG files with {frame} in their name");
}

bool film_add(struct film *film, const struct picture *picture) {
    size_t size = (size_t)picture->width * picture->height * 4;
    return fwrite(picture->rgba, 1, size, film->encoder.input) == size;
}

w3dr_result film_finish(const struct host *host, struct film *film, bool whole) {
    int status = process_finish(&film->encoder);
    if (status == 0 && whole)
        return disk_commit(host, film->draft, film->path);
    disk_remove(film->draft);
    return status == 0 || system_interrupted()
               ? W3DR_ERROR_IO
               : report(host, DIAGNOSTIC_CANNOT_WRITE, IN_FILE(film->path),
                        "ffmpeg could not write it");
}
