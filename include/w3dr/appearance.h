/* How the game shows a unit's standing with the viewer: selected, disabled, stealthy, or out of
 * sight behind a building. All of a unit's models take these, through every change of state. */
#ifndef W3DR_APPEARANCE_H
#define W3DR_APPEARANCE_H

#include <w3dr/unit.h>

/* The flash of being selected, which is over in a quarter of a second. It adds to a tint. */
W3DR_API w3dr_result w3dr_unit_flash(w3dr_scene *scene, w3dr_object unit);

typedef enum w3dr_tint {
    W3DR_TINT_NONE,
    W3DR_TINT_DISABLED, /* dark */
    W3DR_TINT_FRENZY,   /* red */
    W3DR_TINT_SUBDUED   /* blue */
} w3dr_tint;

/* Its light changes evenly, over a second; or over five, to and from being subdued. */
W3DR_API w3dr_result w3dr_unit_set_tint(w3dr_scene *scene, w3dr_object unit, w3dr_tint tint);

/* To its own side a stealthy unit is half transparent, and pulses. To an enemy it is hidden, as by
 * w3dr_object_set_hidden. One that is detected glows with heat, and an enemy sees that alone. */
typedef struct w3dr_stealth_desc {
    bool is_enemy; /* of the viewer */
    bool is_detected;
    uint32_t scan_ms; /* the detector's DetectionRate, at which the glow throbs; 0 means 500 */
    uint64_t reserved[4];
} w3dr_stealth_desc;

/* NULL ends its stealth. */
W3DR_API w3dr_result w3dr_unit_set_stealth(w3dr_scene *scene, w3dr_object unit,
                                           const w3dr_stealth_desc *desc);

/* Shows units through the buildings that hide them, flat and in their house colours. Off at first.
 */
W3DR_API w3dr_result w3dr_scene_set_markers(w3dr_scene *scene, bool shown);

typedef enum w3dr_marker_role {
    W3DR_MARKER_BY_KIND, /* as at first: a unit's follows from its KindOf, and others have none */
    W3DR_MARKER_NONE,    /* such as a unit that is inside a building */
    W3DR_MARKER_UNIT,
    W3DR_MARKER_BUILDING
} w3dr_marker_role;

/* For any object. */
W3DR_API w3dr_result w3dr_object_set_marker_role(w3dr_scene *scene, w3dr_object object,
                                                 w3dr_marker_role role);

#endif
