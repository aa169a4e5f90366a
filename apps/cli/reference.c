/* w3dr render --reference: has a model's look changed? */
#include "cli/output.h"

#include "base/diagnostic.h"
#include "base/disk.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* Two GPUs disagree by this much. */
enum { TOLERANCE = 16, ONE_PIXEL_IN = 1000 };

/* Turns `old` into a grey copy of itself with the changes in red. Returns how many there are. */
static size_t mark_changes(uint8_t *old, const struct picture *picture) {
    size_t changed = 0;
    for (size_t i = 0; i < (size_t)picture->width * picture->height * 4; i += 4) {
        int difference = 0;
        for (size_t c = 0; c < 4; c++)
            difference = MAX(difference, abs(old[i + c] - picture->rgba[i + c]));
        uint8_t grey = (uint8_t)((old[i] + old[i + 1] + old[i + 2]) / 6);
        const uint8_t marks[2][4] = {{grey, grey, grey, 255}, {255, 0, 0, 255}};
        memcpy(old + i, marks[difference > TOLERANCE], 4);
        changed += difference > TOLERANCE;
    }
    return changed;
}

void difference_path(const char *picture, char path[DIFFERENCE_PATH_SIZE]) {
    bool has_extension = name_ends_with(picture, ".png") || name_ends_with(picture, ".tga");
    snprintf(path, DIFFERENCE_PATH_SIZE, "%.*s.diff.png",
             (int)strlen(picture) - (has_extension ? 4 : 0), picture);
}

static w3dr_result judge(const struct host *host, const struct picture *picture,
                         struct picture *old, const char *reference, const char *beside) {
    if (old->width != picture->width || old->height != picture->height)
        return report(host, DIAGNOSTIC_PICTURE_CHANGED, IN_FILE(reference),
                      "it is %ux%u pixels, and the new picture is not; give that to --size",
                      (unsigned)old->width, (unsigned)old->height);
    size_t changed = mark_changes(old->rgba, picture);
    if (changed <= (size_t)picture->width * picture->height / ONE_PIXEL_IN)
        return W3DR_OK;
    char path[DIFFERENCE_PATH_SIZE];
    difference_path(beside, path);
    TRY(picture_write(host, path, PICTURE_PNG, old));
    return report(host, DIAGNOSTIC_PICTURE_CHANGED, IN_FILE(reference),
                  "%lu pixels have changed; %s shows them in red", (unsigned long)changed, path);
}

static w3dr_result decode(const struct host *host, w3dr_assets *assets, const char *name,
                          const uint8_t *bytes, size_t size, struct picture *picture) {
    w3dr_texture texture;
    w3dr_texture_info info;
    TRY(w3dr_texture_decode(assets, name, bytes, size, &texture));
    TRY(w3dr_texture_get_info(assets, texture, &info));
    size = (size_t)info.width * info.height * 4;
    *picture = (struct picture){info.width, info.height, ALLOCATE(host, uint8_t, size)};
    return picture->rgba ? w3dr_texture_read(assets, texture, NULL, picture->rgba, size)
                         : W3DR_ERROR_MEMORY;
}

w3dr_result compare_with_reference(const struct host *host, const struct picture *picture,
                                   const char *reference, const char *beside) {
    uint8_t *bytes;
    size_t size;
    struct picture old = {0};
    w3dr_assets *assets = NULL;
    TRY(disk_read(host, reference, &bytes, &size));
    w3dr_result result =
        w3dr_assets_create(&(w3dr_assets_desc){.host = host_to_lend(host)}, &assets);
    if (result == W3DR_OK)
        result = decode(host, assets, reference, bytes, size, &old);
    w3dr_assets_destroy(assets);
    memory_free(host, bytes);
    if (result == W3DR_OK)
        result = judge(host, picture, &old, reference, beside);
    memory_free(host, old.rgba);
    return result;
}
