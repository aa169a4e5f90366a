/* A battle as a game plays it, through the public API alone. In each frame every unit is moved,
 * every turret turned and every light set; the clock gains 33 ms, and the camera pans. */
#ifndef BENCH_BATTLE_H
#define BENCH_BATTLE_H

#include <w3dr/w3dr.h>

struct settings {
    int units, columns, lights;
    int width, frames;
    int classic, close, no_batching, null; /* switches, as are the next */
    int preload, overlap;
};

struct battle {
    struct settings settings;
    w3dr_assets *assets;
    w3dr_scene *scene;
    w3dr_renderer *renderer;
    w3dr_view *view;
    struct trooper *troopers;
    w3dr_light *lights;
    int frame;
};

/* Ends the program after a failure, which has been reported. */
void must(w3dr_result result);
/* All but notes. */
void print_diagnostic(void *user, const w3dr_diagnostic *diagnostic);

/* In this order, but that the renderer may open at any time between the first and the view. */
void battle_open_assets(struct battle *battle, const char *folder);
void battle_load_map(struct battle *battle);
void battle_muster(struct battle *battle);
void battle_open_renderer(struct battle *battle);
void battle_open_view(struct battle *battle);
void battle_close(struct battle *battle);

static inline uint32_t battle_height(const struct battle *battle) {
    return (uint32_t)battle->settings.width * 9 / 16;
}

w3dr_look battle_look(const struct battle *battle);
/* Near the middle of every camera's picture. */
w3dr_transform battle_center(const struct battle *battle, int number);
void battle_play_frame(struct battle *battle);

#endif
