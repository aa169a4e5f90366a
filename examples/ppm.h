/* The simplest picture file there is. */
#ifndef PPM_H
#define PPM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Prints the cause of a failure. */
static inline bool save_ppm(const char *path, int width, int height, const uint8_t *rgba) {
    FILE *file = fopen(path, "wb");
    if (file) {
        fprintf(file, "P6 %d %d 255\n", width, height);
        for (int i = 0; i < width * height; i++)
            fwrite(rgba + 4 * i, 1, 3, file);
    }
    if (file && fclose(file) == 0)
        return true;
    perror(path);
    return false;
}

#endif
