/* Where w3dr render's pictures go: PNG files, or a film through ffmpeg. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "base/disk.h"
#include "common/png.h"
#include "common/system.h"
#include "common/workspace.h"

/* By its extension. */
bool is_film(const char *path);

enum { SAFE_NAME_SIZE = 200 };

/* Leaves no separator, no drive, no control character, and neither a hidden file nor "..". */
void make_name_safe(char name[SAFE_NAME_SIZE]);

/* Fills in {name}, which must be safe, and {frame}. */
w3dr_result expand_path(const struct host *host, const char *pattern, const char *name,
                        uint32_t frame, char path[PATH_SIZE]);

struct film {
    struct process encoder;
    char path[PATH_SIZE], draft[DISK_PATH_SIZE];
};

w3dr_result film_start(const struct host *host, const char *path, const uint32_t size[2],
                       uint32_t frames_per_second, bool transparent, struct film *film);
/* False if the encoder has given up, which film_finish reports. */
bool film_add(struct film *film, const struct picture *picture);
/* The file appears only if it is `whole`, and the encoder succeeded. */
w3dr_result film_finish(const struct host *host, struct film *film, bool whole);

/* Reports a picture that differs from the one in `reference`, and writes one that shows where. */
w3dr_result compare_with_reference(const struct host *host, const struct picture *picture,
                                   const char *reference, const char *beside);

#endif
