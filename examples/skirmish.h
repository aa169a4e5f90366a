/* Skirmish: a very small real-time strategy game, with no asset file. Click a blue tank to select
 * it, the ground to send it there, a red tank to have it fire, and the minimap to look elsewhere.
 */
#ifndef SKIRMISH_H
#define SKIRMISH_H

#include <w3dr/w3dr.h>

enum { FIELD_SIDE = 256, GROUND_TEXELS = 128, TANKS = 6, TURRET_BONE = 1, TURRET_HEIGHT = 5 };

struct art {
    w3dr_texture ground_texture;
    uint8_t texels[GROUND_TEXELS][GROUND_TEXELS][4];
    w3dr_model ground, tank;
};

struct tank {
    w3dr_object object;
    bool is_ours;
    w3dr_vec3 position, goal;
    float heading_deg, health; /* it is a wreck at 0 */
    struct tank *victim;       /* or NULL */
    w3dr_afterglow afterglow;  /* of its laser's spark */
};

struct skirmish {
    w3dr_assets *assets;
    w3dr_scene *scene;
    struct art art;
    struct tank tanks[TANKS];
    struct tank *selected;
    w3dr_vec3 focus; /* of the camera */
    uint32_t width, height;
};

/* Ends the program if a call failed. The library has printed the cause. */
void check(w3dr_result result);

/* skirmish_art.c */
void art_make(struct art *art, w3dr_assets *assets);
void art_scorch(struct art *art, w3dr_assets *assets, w3dr_vec3 place);

/* skirmish_rules.c */
void skirmish_start(struct skirmish *game, uint32_t width, uint32_t height);
void skirmish_click(struct skirmish *game, float x, float y);
void skirmish_advance(struct skirmish *game, uint32_t milliseconds);
bool tank_fires(const struct tank *tank);
/* Destroy the renderer first. */
void skirmish_end(struct skirmish *game);

/* skirmish_frame.c */
w3dr_camera skirmish_camera(const struct skirmish *game);
w3dr_camera skirmish_minimap(const struct skirmish *game, w3dr_rectangle *viewport);
void skirmish_draw(const struct skirmish *game, w3dr_view *view);

#endif
