/* Films, encoded by ffmpeg from raw frames on its standard input.
 *
 * Left to itself ffmpeg would keep a whole GIF or WebP in memory, guess the format from the file's
 * name, and choose a codec and a colour matrix that players do not assume. So each format has a
 * recipe that states everything, and in which a frame is written as soon as it is encoded. */
#ifndef CLI_FILM_H
#define CLI_FILM_H

#include "base/disk.h"
#include "common/picture.h"
#include "common/system.h"

struct film {
    const struct film_recipe *recipe;
    struct process encoder;
    char path[DISK_PATH_SIZE], draft[DISK_PATH_SIZE];
};

/* By its extension. */
bool is_film(const char *path);

w3dr_result film_start(const struct host *host, const char *path, const uint32_t size[2],
                       uint32_t frames_per_second, struct film *film);
/* False if the encoder has given up, which film_finish reports. */
bool film_add(struct film *film, const struct picture *picture);
/* The file appears only if it is `whole`, and the encoder succeeded. */
w3dr_result film_finish(const struct host *host, struct film *film, bool whole);

#endif
