/* Renderers, views and lists as an application holds them: each is the thing itself, with the
 * assets in which its handles and names are found. */
#ifndef API_VIEWS_H
#define API_VIEWS_H

#include "assets/assets.h"
#include "render/renderer.h"

struct w3dr_renderer {
    w3dr_assets *assets;
    struct renderer core;
    ARRAY(w3dr_texture) images; /* which go with it */
};

struct w3dr_draw_list {
    w3dr_assets *assets;
    struct draw_list core;
    ARRAY(struct part_change) changes; /* of the style that is being submitted */
};

struct w3dr_view {
    w3dr_renderer *renderer;
    struct view core;
    uint32_t width, height;
    bool holds_picture, is_transparent;
    w3dr_draw_list list;

    /* For the next w3dr_view_draw. */
    ARRAY(w3dr_overlay_vertex) overlay_vertices;
    ARRAY(w3dr_overlay_desc) overlays; /* their own `vertices` are gone */
};

/* All but the size. */
w3dr_result read_list_settings(const w3dr_renderer *renderer, const w3dr_list_desc *desc,
                               struct list_settings *settings);

#endif
