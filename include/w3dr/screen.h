/* What a mission's scripts do to the finished picture: one filter at a time, and a fade over that.
 * Both run by the scene's clock, from the call that starts them. w3dr_view_draw applies them under
 * its overlay; in a draw list, call w3dr_draw_screen_effects.
 *
 * Filters and W3DR_FADE_SUBTRACT read the picture: see `color_is_readable` in embed.h. */
#ifndef W3DR_SCREEN_H
#define W3DR_SCREEN_H

#include <w3dr/draw.h>

/* What a value v does to each colour. */
typedef enum w3dr_fade_type {
    W3DR_FADE_MULTIPLY,
    W3DR_FADE_ADD,
    W3DR_FADE_SUBTRACT,
    W3DR_FADE_SATURATE /* multiplies by 2v, twice */
} w3dr_fade_type;

/* The value goes evenly from one to the other, holds, and returns; then the fade ends. A game opens
 * with {W3DR_FADE_MULTIPLY, 0, 1, 1100}. */
typedef struct w3dr_fade_desc {
    w3dr_fade_type type;
    float from, to; /* each from 0 to 1 */
    uint32_t rise_ms, hold_ms, fall_ms;
    uint64_t reserved[4];
} w3dr_fade_desc;

/* Replaces the one that is running. NULL ends it. */
W3DR_API w3dr_result w3dr_scene_start_fade(w3dr_scene *scene, const w3dr_fade_desc *desc);

typedef enum w3dr_screen_filter_type {
    W3DR_SCREEN_TO_GREY, /* black and white; it stays */
    W3DR_SCREEN_FROM_GREY,
    W3DR_SCREEN_ZOOM_IN, /* motion blur, for W3DR_ZOOM_MS */
    W3DR_SCREEN_ZOOM_OUT,
    W3DR_SCREEN_ZOOM_JUMP, /* in and then out; move the camera between the two */
    W3DR_SCREEN_FOLLOW     /* motion blur from the top of the picture; it stays */
} w3dr_screen_filter_type;

#define W3DR_ZOOM_MS 400

typedef struct w3dr_screen_filter_desc {
    w3dr_screen_filter_type type;
    uint32_t duration_ms; /* of the way to or from grey */
    w3dr_color color;     /* multiplies the grey; black means white */
    bool saturates;       /* a zoom adds its echoes, and so ends in white */
    /* Of W3DR_SCREEN_FOLLOW: up to 30, which 0 means too. The game has 15 for a camera at rest. */
    uint32_t echoes;
    w3dr_object followed; /* is drawn again, sharp; may be zero */
    uint64_t reserved[4];
} w3dr_screen_filter_desc;

/* Replaces the one that is running. NULL ends it. */
W3DR_API w3dr_result w3dr_scene_start_screen_filter(w3dr_scene *scene,
                                                    const w3dr_screen_filter_desc *desc);

/* Applies the scene's filter and fade to the open pass's viewport. Treat that pass as ended. */
W3DR_API w3dr_result w3dr_draw_screen_effects(w3dr_draw_list *list, w3dr_scene *scene);

#endif
