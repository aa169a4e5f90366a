/* write-samples FOLDER: writes the sample game, for tests of the command. */
#include "base/disk.h"
#include "samples.h"

#include <stdio.h>

int main(int argc, char **argv) {
    static struct samples game;
    if (argc != 2)
        return 2;
    samples_make(&game);
    struct host host = host_with_defaults(NULL);
    bool written = true;
    for (uint32_t i = 0; i < game.count && written; i++) {
        const struct sample *sample = &game.items[i];
        char path[DISK_PATH_SIZE];
        snprintf(path, sizeof path, "%s/%s", argv[1], sample->name);
        written = disk_make_folders_for(&host, path) == W3DR_OK &&
                  disk_write(&host, path, sample->bytes.data, sample->bytes.size) == W3DR_OK;
    }
    samples_free(&game);
    return !written;
}
