/* Dazzles: the halo, glare and lens flare of a bright light. A model names only a dazzle's type;
 * the type, from Dazzle.INI or from code, holds all of its looks. See docs/dazzles.md. */
#ifndef W3DR_DAZZLE_H
#define W3DR_DAZZLE_H

#include <w3dr/object.h>

#define W3DR_NAME_SIZE 128

/* The keys of a Dazzle.INI section. Unlike other structs, it starts from w3dr_dazzle_type_default,
 * because the game's defaults are not zero. What the INI calls "Dazzle" is `glare` here. */
typedef struct w3dr_dazzle_type {
    char name[W3DR_NAME_SIZE]; /* the one name in which letter case counts */
    char glare_texture[W3DR_NAME_SIZE], halo_texture[W3DR_NAME_SIZE]; /* empty: a generated one */
    char lensflare[W3DR_NAME_SIZE];
    w3dr_color glare_color, halo_color;
    float glare_intensity, glare_intensity_pow, glare_size_pow;
    float glare_area;                   /* it shows within acos(1 - area) of the view axis */
    w3dr_vec3 direction;                /* of the beam, in the object's axes; its length counts */
    float direction_area;               /* the beam's width; 0 shines all round */
    float glare_scale_x, glare_scale_y; /* half sizes, in halves of the picture's longer side */
    float halo_intensity, halo_intensity_pow;
    float halo_scale_x, halo_scale_y;
    float fadeout_start, fadeout_end;
    bool fades;           /* UseCameraTranslation */
    float history_weight; /* the share of afterglow that is left after a millisecond */
    float radius;         /* for culling; `depth` occlusion also ignores what lies within it */
    float blink_period, blink_on_time; /* seconds */
    uint32_t reserved[16];
} w3dr_dazzle_type;

typedef struct w3dr_flare {
    float location; /* 0 is the centre of the picture, and 1 the light */
    float size;
    w3dr_color color;
    float uv[4];
} w3dr_flare;

typedef struct w3dr_lensflare {
    char name[W3DR_NAME_SIZE];
    char texture[W3DR_NAME_SIZE];
    const w3dr_flare *flares;
    uint32_t flare_count;
    uint32_t reserved[8];
} w3dr_lensflare;

W3DR_API w3dr_dazzle_type w3dr_dazzle_type_default(void);

/* Replaces all types by those of an INI file: a path on disk, or else a name in the asset path.
 * Without this call, Dazzle.INI is sought in the path, and failing that built-in types are used.
 * Types may be loaded or set at any time; dazzles that exist already follow. */
W3DR_API w3dr_result w3dr_assets_load_dazzles(w3dr_assets *assets, const char *file);

/* Where on disk the types came from. NULL if they are built in, or from an archive or memory. */
W3DR_API const char *w3dr_assets_dazzle_file(w3dr_assets *assets);

/* Adds a copy, or replaces the one of that name. */
W3DR_API w3dr_result w3dr_assets_set_dazzle_type(w3dr_assets *assets, const w3dr_dazzle_type *type);
W3DR_API w3dr_result w3dr_assets_set_lensflare(w3dr_assets *assets, const w3dr_lensflare *flare);

/* These return NULL past the last, or for an unknown name. Type 0 stands in for unknown types. The
 * pointers last until types are next set or loaded. */
W3DR_API const w3dr_dazzle_type *w3dr_assets_dazzle_type(w3dr_assets *assets, uint32_t index);
W3DR_API const w3dr_lensflare *w3dr_assets_lensflare(w3dr_assets *assets, uint32_t index);
W3DR_API const w3dr_lensflare *w3dr_assets_find_lensflare(w3dr_assets *assets, const char *name);

typedef struct w3dr_dazzle_intensity {
    float glare, glare_size, halo;
} w3dr_dazzle_intensity;

/* How bright a type is before blinking, occlusion, afterglow and tint. `look` is the camera's unit
 * axis, `offset` leads from the camera to the light, and `beam` is `direction` in the world. */
W3DR_API w3dr_dazzle_intensity w3dr_dazzle_evaluate(const w3dr_dazzle_type *type, w3dr_vec3 look,
                                                    w3dr_vec3 offset, w3dr_vec3 beam);

/* Instances */

/* Makes a render object that is one dazzle. Place, hide, attach and destroy it like any other. */
W3DR_API w3dr_result w3dr_dazzle_create(w3dr_scene *scene, const char *type, w3dr_object *object);

/* Every factor is 1 at first. */
typedef struct w3dr_dazzle_tint {
    w3dr_color glare, halo;
    float scale;     /* of the glare and the bounds */
    float lensflare; /* brightness of the flares */
} w3dr_dazzle_tint;

/* Tints an object's dazzles: those of one sub-object, or all of them when `sub_object` is NULL. */
W3DR_API w3dr_result w3dr_dazzle_set_tint(w3dr_scene *scene, w3dr_object object,
                                          const char *sub_object, const w3dr_dazzle_tint *tint);

typedef enum w3dr_dazzle_style {
    W3DR_DAZZLE_SCREEN,   /* halo, glare and lens flare, of a fixed size on the screen */
    W3DR_DAZZLE_BILLBOARD /* one quad in the world */
} w3dr_dazzle_style;

typedef enum w3dr_occlusion {
    W3DR_OCCLUSION_DEFAULT, /* the look decides */
    W3DR_OCCLUSION_NONE,
    W3DR_OCCLUSION_RAY,  /* the original's: meshes and boxes that stop projectiles block it */
    W3DR_OCCLUSION_DEPTH /* a soft share, from the depth buffer */
} w3dr_occlusion;

/* Says how much of a light shows, from 0 to 1. It must not change the scene. */
typedef float (*w3dr_visibility_handler)(void *user, w3dr_object object, w3dr_vec3 eye,
                                         w3dr_vec3 light);

typedef struct w3dr_dazzle_options {
    bool disabled;
    w3dr_dazzle_style style;
    w3dr_occlusion occlusion;
    w3dr_visibility_handler handler; /* if set, it takes the place of `occlusion` */
    void *user;
    uint64_t reserved[4];
} w3dr_dazzle_options;

W3DR_API w3dr_result w3dr_scene_set_dazzle_options(w3dr_scene *scene,
                                                   const w3dr_dazzle_options *options);

#endif
