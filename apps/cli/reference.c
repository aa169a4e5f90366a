/* w3dr render --reference: has a model's look changed? */
#include "cli/output.h"

#include "base/diagnostic.h"
#include "base/disk.h"
#include "base/text.h"
#include "formats/image.h"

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

static w3dr_result judge(const struct host *host, const struct picture *picture, struct image *old,
                         const char *reference, const char *beside) {
    if (old->format != IMAGE_RGBA8 || old->width != picture->width ||
        old->height != picture->height)
        return report(host, DIAGNOSTIC_PICTURE_CHANGED, IN_FILE(reference),
                      "it is %ux%u pixels, and the new picture is not; give that to --size",
                      (unsigned)old->width, (unsigned)old->height);
    size_t changed = mark_changes(old->bytes, picture);
    if (changed <= (size_t)picture->width * picture->height / ONE_PIXEL_IN)
        return W3DR_OK;
    char path[DIFFERENCE_PATH_SIZE];
    difference_path(beside, path);
    TRY(picture_write(host, path, PICTURE_PNG,
                      &(struct picture){old->width, old->height, old->bytes}));
    return report(host, DIAGNOSTIC_PICTURE_CHANGED, IN_FILE(reference),
                  "%lu pixels have changed; %s shows them in red", (unsigned long)changed, path);
}

w3dr_result compare_with_reference(const struct host *host, const struct picture *picture,
                                   const char *reference, const char *beside) {
    uint8_t *bytes;
    size_t size;
    struct image old;
    TRY(disk_read(host, reference, &bytes, &size));
    w3dr_result result = image_parse(host, reference, bytes, size, &old);
    memory_free(host, bytes);
    TRY(result);
    result = judge(host, picture, &old, reference, beside);
    image_free(host, &old);
    return result;
}
