/* Plays the skirmish with no window, and saves its last frame:
 *
 *     example-skirmish-picture PICTURE.ppm [X Y MILLISECONDS]...
 *
 * Each three numbers are a click, and how long to play on after it. */
#include "ppm.h"
#include "skirmish.h"

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 640, HEIGHT = 480, STEP_MS = 50 };

int main(int argc, char **argv) {
    if (argc % 3 != 2) {
        fprintf(stderr, "usage: %s PICTURE.ppm [X Y MILLISECONDS]...\n", argv[0]);
        return 2;
    }
    static struct skirmish game;
    static uint8_t rgba[WIDTH * HEIGHT * 4];
    w3dr_renderer *renderer;
    w3dr_view *view;
    skirmish_start(&game, WIDTH, HEIGHT);
    check(w3dr_renderer_create(game.assets, NULL, &renderer));
    check(w3dr_view_create(renderer, &(w3dr_view_desc){WIDTH, HEIGHT}, &view));
    skirmish_draw(&game, view);
    for (int i = 2; i < argc; i += 3) {
        skirmish_click(&game, strtof(argv[i], NULL), strtof(argv[i + 1], NULL));
        for (long left = strtol(argv[i + 2], NULL, 10); left > 0; left -= STEP_MS)
            skirmish_advance(&game, STEP_MS);
        skirmish_draw(&game, view);
    }
    check(w3dr_view_read(view, rgba, sizeof rgba));
    w3dr_view_destroy(view);
    w3dr_renderer_destroy(renderer);
    skirmish_end(&game);
    return save_ppm(argv[1], WIDTH, HEIGHT, rgba) ? 0 : 1;
}
