#include "demo/workshop.h"

#include "base/disk.h"
#include "base/random.h"

#include <stdio.h>

void deliver(struct workshop *shop, const char *name, struct bytes *file) {
    if (shop->result == W3DR_OK)
        shop->result = shop->sink(shop->user, name, file->data, file->size);
    bytes_free(file);
}

float ease(float from, float to, float x) {
    float t = saturate((x - from) / (to - from));
    return t * t * (3 - 2 * t);
}

static float lattice_value(float x, float y, uint32_t period) {
    struct random random =
        random_seeded((uint32_t)(int32_t)x % period, (uint32_t)(int32_t)y % period + period * 977);
    return random_between(&random, 0, 1);
}

float noise(float x, float y, uint32_t period, int octaves) {
    float sum = 0;
    float total = 0;
    float weight = 1;
    for (int octave = 0; octave < octaves; octave++) {
        float west = floorf(x);
        float south = floorf(y);
        float across = ease(0, 1, x - west);
        float below = lerp(lattice_value(west, south, period),
                           lattice_value(west + 1, south, period), across);
        float above = lerp(lattice_value(west, south + 1, period),
                           lattice_value(west + 1, south + 1, period), across);
        sum += weight * lerp(below, above, ease(0, 1, y - south));
        total += weight;
        weight /= 2;
        x *= 2;
        y *= 2;
        period *= 2;
    }
    return sum / total;
}

w3dr_result demo_generate(demo_sink sink, void *user) {
    struct workshop shop = {sink, user, W3DR_OK};
    make_definitions(&shop);
    make_textures(&shop);
    make_vehicles(&shop);
    make_tank(&shop);
    make_buildings(&shop);
    make_scenery(&shop);
    make_sky_box(&shop);
    make_map_and_scene(&shop);
    return shop.result;
}

w3dr_result demo_write_file(void *user, const char *name, const void *bytes, size_t size) {
    const struct demo_folder *to = user;
    char path[DISK_PATH_SIZE];
    if (snprintf(path, sizeof path, "%s/%s", to->folder, name) >= (int)sizeof path)
        return report(to->host, DIAGNOSTIC_CANNOT_WRITE, IN_FILE(to->folder),
                      "the path is too long; choose a shorter one");
    TRY(disk_make_folders_for(to->host, path));
    return disk_write(to->host, path, bytes, size);
}

w3dr_result demo_write(const struct host *host, const char *folder) {
    struct demo_folder to = {host, folder};
    return demo_generate(demo_write_file, &to);
}
