/* A scene's screen filter and fade. Each is a function of the time since it began. */
#ifndef GAME_SCREEN_H
#define GAME_SCREEN_H

#include "game/world.h"

#include <w3dr/screen.h>

struct screen {
    bool has_filter, has_fade; /* either may have run its course */
    w3dr_screen_filter_desc filter;
    w3dr_fade_desc fade;
    uint64_t filter_start, fade_start;
};

/* Over the open pass, which it may end. */
void screen_submit(w3dr_scene *scene, struct draw_list *list);

#endif
