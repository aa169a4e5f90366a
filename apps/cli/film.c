#include "cli/film.h"

#include "base/diagnostic.h"
#include "base/text.h"

#include <assert.h>
#include <string.h>

enum { MOST_OPTIONS = 12 };

struct film_recipe {
    const char *extension, *muxer, *encoder, *filters;
    const char *options[MOST_OPTIONS];
    w3dr_result (*amend)(const struct host *host, const char *draft); /* or NULL */
};

/* ffmpeg marks each WebP frame to be blended over the one before, so a moving thing would leave a
 * trail on a clear background. The frames are whole pictures: mark them to replace it. */
static w3dr_result stop_blending_frames(const struct host *host, const char *draft) {
    enum { RIFF_HEADER = 12, CHUNK_HEADER = 8, FRAME_FLAGS = 15, DO_NOT_BLEND = 2 };
    uint64_t size = disk_status(draft).size;
    uint8_t chunk[CHUNK_HEADER + FRAME_FLAGS + 1];
    for (uint64_t at = RIFF_HEADER; at + sizeof chunk <= size;) {
        TRY(disk_read_part(host, draft, at, chunk, sizeof chunk));
        if (memcmp(chunk, "ANMF", 4) == 0)
            TRY(disk_patch_draft(host, draft, at + sizeof chunk - 1,
                                 chunk[sizeof chunk - 1] | DO_NOT_BLEND));
        uint64_t length = 0;
        for (int i = 3; i >= 0; i--)
            length = length << 8 | chunk[4 + i];
        at += CHUNK_HEADER + length + length % 2;
    }
    return W3DR_OK;
}

static const struct film_recipe recipes[] = {
    /* A palette for each frame, since one for all is known only after the last. */
    {.extension = ".gif",
     .muxer = "gif",
     .encoder = "gif",
     .filters = "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1",
     .options = {"-loop", "0"}},
    {.extension = ".webp",
     .muxer = "webp",
     .encoder = "libwebp",
     .filters = "format=bgra",
     .options = {"-loop", "0"},
     .amend = stop_blending_frames},
    {.extension = ".apng",
     .muxer = "apng",
     .encoder = "apng",
     .filters = "format=rgba",
     .options = {"-plays", "0"}},
    /* "h264" is whichever encoder of that codec ffmpeg was built with. */
    {.extension = ".mp4",
     .muxer = "mp4",
     .encoder = "h264",
     .filters = "pad=ceil(iw/2)*2:ceil(ih/2)*2,"
                "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd,format=yuv420p,"
                "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709",
     .options = {"-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709",
                 "-color_range", "tv", "-movflags", "+faststart"}}};

static const struct film_recipe *recipe_for(const char *path) {
    for (size_t i = 0; i < COUNT_OF(recipes); i++)
        if (name_ends_with(path, recipes[i].extension))
            return &recipes[i];
    return NULL;
}

bool is_film(const char *path) {
    return recipe_for(path) != NULL;
}

w3dr_result film_start(const struct host *host, const char *path, const uint32_t size[2],
                       uint32_t frames_per_second, struct film *film) {
    const struct film_recipe *recipe = film->recipe = recipe_for(path);
    assert(recipe);
    TRY(disk_make_folders_for(host, path)); /* which refuses a path that is too long */
    TRY(disk_draft_path(host, path, film->draft));
    text_copy(film->path, sizeof film->path, path);
    char shape[32];
    char rate[16];
    char target[DISK_PATH_SIZE + 8];
    snprintf(shape, sizeof shape, "%ux%u", (unsigned)size[0], (unsigned)size[1]);
    snprintf(rate, sizeof rate, "%u", (unsigned)frames_per_second);
    /* The prefix keeps any name from being read as an option or a protocol. */
    snprintf(target, sizeof target, "file:%s", film->draft);
    /* clang-format off */
    const char *common[] = {"ffmpeg", "-v", "error", "-xerror", "-y",
                            "-f", "rawvideo", "-pix_fmt", "rgba", "-s", shape, "-r", rate, "-i", "-",
                            "-vf", recipe->filters, "-c:v", recipe->encoder, "-f", recipe->muxer};
    /* clang-format on */
    const char *argv[COUNT_OF(common) + MOST_OPTIONS + 2] = {0};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(common); i++)
        argv[count++] = common[i];
    for (size_t i = 0; i < MOST_OPTIONS && recipe->options[i]; i++)
        argv[count++] = recipe->options[i];
    argv[count] = target;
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
    const struct film_recipe *recipe = film->recipe;
    int status = process_finish(&film->encoder);
    if (status == 0 && whole && (!recipe->amend || recipe->amend(host, film->draft) == W3DR_OK))
        return disk_commit(host, film->draft, film->path);
    disk_remove(film->draft);
    return status == 0 || system_interrupted()
               ? W3DR_ERROR_IO
               : report(
                     host, DIAGNOSTIC_CANNOT_WRITE, IN_FILE(film->path),
                     "ffmpeg could not write it; it needs the encoder '%s', and room on the disk",
                     recipe->encoder);
}
