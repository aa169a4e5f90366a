/* The circles of targeting cursors and of strikes on their way. They lie unlit on a map's terrain,
 * over its shadow decals and its shroud; or with no map, at z = 0. */
#ifndef W3DR_RADIUS_DECAL_H
#define W3DR_RADIUS_DECAL_H

#include <w3dr/base.h>

typedef struct w3dr_radius_decal {
    uint32_t index, generation;
} w3dr_radius_decal;

typedef struct w3dr_radius_decal_desc {
    float x, y, radius;
    const char *texture; /* a ring stands in for none, and for a missing one */
    w3dr_color color;    /* multiplies it; black means white */
    bool additive;       /* or else it is blended by the texture's alpha */
    /* The opacity swings between these, by the scene's clock. Both 0 mean 1. */
    float min_opacity, max_opacity;
    uint32_t throb_ms; /* 0 means 1000 */
    uint64_t reserved[4];
} w3dr_radius_decal_desc;

/* Sets all but the place and the radius from the game's INI files. `name` is that of a block of
 * InGameUI, such as "ParadropRadiusCursor"; of an ObjectCreationList with a DeliveryDecal; or of an
 * Object, with a key such as ".TargetingReticleDecal" after it if it has several. A block with no
 * Color leaves `color`, so set that to the owner's first. The texture's name lasts until the next
 * reload or change of map. */
W3DR_API w3dr_result w3dr_radius_decal_of_game(w3dr_scene *scene, const char *name,
                                               w3dr_radius_decal_desc *desc);

/* `decal` may be NULL. */
W3DR_API w3dr_result w3dr_radius_decal_create(w3dr_scene *scene, const w3dr_radius_decal_desc *desc,
                                              w3dr_radius_decal *decal);
W3DR_API w3dr_result w3dr_radius_decal_move(w3dr_scene *scene, w3dr_radius_decal decal, float x,
                                            float y, float radius);
W3DR_API w3dr_result w3dr_radius_decal_destroy(w3dr_scene *scene, w3dr_radius_decal decal);

#endif
