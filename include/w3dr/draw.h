/* A frame by submission. The application walks its own world, and says what to draw:
 *
 *     w3dr_draw_list *list;
 *     w3dr_view_begin(view, NULL, &list);
 *     w3dr_draw_pass(list, &(w3dr_pass_desc){.camera = camera, .clear = W3DR_CLEAR_ALL});
 *     w3dr_draw_scene(list, scene, 0);
 *     w3dr_draw_model(list, &(w3dr_instance_desc){.model = tank, .transform = place});
 *     w3dr_draw_2d(list, &panel);
 *     w3dr_view_end(view);
 *
 * Passes and 2D are drawn in the order given. Within a pass, w3dr culls, batches and sorts, and the
 * order of submission counts only across a flush.
 *
 * A call copies all that it is given, and an object or a scene as it stands, so they may change or
 * go at once. Resources are drawn as they are when the frame ends, and may be released before. A
 * call with a bad argument adds nothing, and the frame goes on. While a frame is open, the assets
 * refuse to reload, unload or change dazzle types. */
#ifndef W3DR_DRAW_H
#define W3DR_DRAW_H

#include <w3dr/dazzle.h>
#include <w3dr/resources.h>

typedef struct w3dr_draw_list w3dr_draw_list;

/* The fields mean what they do in w3dr_frame_desc. */
typedef struct w3dr_list_desc {
    w3dr_look look;
    w3dr_filter filter;
    uint32_t msaa;
    w3dr_switch shadows;
    w3dr_switch d3d8_pixel_centers;
    bool transparent, wireframe, no_batching;
    const w3dr_target *target; /* its `clear` is not read: the passes say what is cleared */
    uint64_t reserved[8];
} w3dr_list_desc;

/* Opens a frame. The list is the view's own, and takes calls until w3dr_view_end. `desc` may be
 * NULL. */
W3DR_API w3dr_result w3dr_view_begin(w3dr_view *view, const w3dr_list_desc *desc,
                                     w3dr_draw_list **list);
/* Draws the list, and shows it if the view has a window. It does not wait for the GPU. */
W3DR_API w3dr_result w3dr_view_end(w3dr_view *view);

/* Passes */

typedef enum w3dr_clear {
    W3DR_CLEAR_COLOR = 1,
    W3DR_CLEAR_DEPTH = 2,
    W3DR_CLEAR_ALL = 3
} w3dr_clear;

typedef struct w3dr_pass_desc {
    w3dr_camera camera;
    w3dr_texture target;        /* zero for the view. Each target has its own depth */
    w3dr_rectangle viewport;    /* within the target; a width of 0 means all of it */
    float min_depth, max_depth; /* of the viewport; both 0 mean 0 to 1 */
    uint32_t clear;             /* w3dr_clear bits, for the viewport alone */
    w3dr_color clear_color;
    bool clear_to_transparent;

    uint64_t time_ms; /* the clock of what scrolls, sways and fades */
    w3dr_color ambient;
    w3dr_color fog_color;
    float fog_start, fog_end; /* there is none unless end > start */
    w3dr_switch shadows;      /* by default, as the list has them */
    bool wireframe;           /* even if the list is not */
    bool floor;               /* an unseen level plane that catches shadows */
    float floor_z;
    w3dr_dazzle_style dazzle_style;
    w3dr_switch dazzles_test_depth; /* `depth` occlusion; by default, in the enhanced look */
    uint64_t reserved[8];
} w3dr_pass_desc;

/* Ends the pass before, and begins one. */
W3DR_API w3dr_result w3dr_draw_pass(w3dr_draw_list *list, const w3dr_pass_desc *pass);

/* Lights the whole pass, whenever in it the call comes. A pulse's times are not read. */
W3DR_API w3dr_result w3dr_draw_light(w3dr_draw_list *list, const w3dr_light_desc *light);

/* A grid of square cells over the world's x and y, whose colours multiply what lies under them. */
typedef struct w3dr_shroud_desc {
    /* A texel a cell, blended between their centres whatever its sampling. Its first row has the
     * least y. */
    w3dr_texture texture;
    float origin_x, origin_y; /* the outer corner of the first cell */
    float cell_size;
    float border_level; /* the grey of all cells outside it, from 0 to 1 */
    uint64_t reserved[4];
} w3dr_shroud_desc;

/* Shrouds the whole pass, whenever in it the call comes, in place of any earlier shroud. Terrain,
 * roads, scorch marks, tracks, bridges, trees, water and its waves take it, as do instances that
 * are `shrouded`. Triangles, sprites, ribbons and dazzles do not. For a scene, see shroud.h. */
W3DR_API w3dr_result w3dr_draw_shroud(w3dr_draw_list *list, const w3dr_shroud_desc *shroud);

/* What waits in a pass to be drawn, in the order in which the pass's end draws it. */
typedef enum w3dr_queue {
    W3DR_QUEUE_GROUND = 1 << 0,   /* terrain, roads, bridges and the marks on them */
    W3DR_QUEUE_OPAQUE = 1 << 1,   /* meshes that are neither sorted nor faded nor of a sort level */
    W3DR_QUEUE_UNSORTED = 1 << 2, /* triangles, sprites and ribbons that are not sorted */
    W3DR_QUEUE_WATER = 1 << 3,    /* and the floor */
    W3DR_QUEUE_LEVELS = 1 << 4,   /* faded instances, and then the sort levels from 32 to 1 */
    W3DR_QUEUE_SORTED = 1 << 5    /* all sorted triangles together, the farthest first */
} w3dr_queue;

/* Draws what these w3dr_queue bits hold so far, before all that comes later. 0 means all. Dazzles
 * are always the last of their pass, and everything in it casts shadows on everything. */
W3DR_API w3dr_result w3dr_draw_flush(w3dr_draw_list *list, uint32_t queues);

/* Instances */

/* With an outer radius it is a W3DR_LIGHT_POINT, and without one it is directional. */
typedef struct w3dr_instance_light {
    w3dr_vec3 direction; /* the way it travels */
    w3dr_vec3 position;
    w3dr_color color, ambient;
    float inner_radius, outer_radius;
} w3dr_instance_light;

#define W3DR_INSTANCE_LIGHTS 4

/* The first light has the highlight and, if it is directional, the shadows of the pass's sun. */
typedef struct w3dr_lighting {
    w3dr_color ambient;
    uint32_t light_count;
    w3dr_instance_light lights[W3DR_INSTANCE_LIGHTS];
} w3dr_lighting;

/* How one submission of a model or an object looks. Faded ones are drawn whole, the farthest first.
 * More than 16 alike share their draws, so there one material may hide another of a farther copy.
 */
typedef struct w3dr_instance_style {
    const w3dr_lighting *lighting; /* in place of the pass's lights; it costs no draw */
    float fade;                    /* 1 - opacity; it dims its dazzles too */
    const w3dr_part_state *parts;  /* over an object's own */
    uint32_t part_count;
    w3dr_material extra_pass; /* its triangles are drawn again with this, after their own passes */
    float extra_pass_fade;    /* takes this share from that material's emissive colour */
    bool extra_pass_only;     /* its own passes are left out, and it casts no shadow */
    bool no_shadow, no_dazzles;
    bool shrouded; /* the pass's shroud multiplies its meshes; it costs no draw */
    uint64_t reserved[4];
} w3dr_instance_style;

/* As w3dr_object_control_bone. */
typedef struct w3dr_bone_control {
    uint32_t bone;
    w3dr_transform offset;
} w3dr_bone_control;

typedef struct w3dr_instance_desc {
    w3dr_model model;
    w3dr_transform transform; /* one that mirrors turns one-sided meshes inside out */
    w3dr_color house_color;   /* black for none */
    const w3dr_color *color;  /* multiplies its meshes; NULL is white */
    uint32_t coarser;         /* detail levels below the finest */
    bool auto_lod;            /* in place of that, by its size in this pass */

    w3dr_animation animations[2]; /* zero is the rest pose */
    float frames[2];
    float weight;                      /* of the second */
    bool whole_frames;                 /* as in w3dr_animation_desc */
    const w3dr_bone_control *controls; /* in rising order of bone */
    uint32_t control_count;

    w3dr_instance_style style;
    uint64_t reserved[4];
} w3dr_instance_desc;

/* Draws a model's meshes and dazzles. Emitters, spheres, rings and afterglow need a past, and so an
 * object. */
W3DR_API w3dr_result w3dr_draw_model(w3dr_draw_list *list, const w3dr_instance_desc *instance);

/* Works out an instance's bones as they would be drawn, in the world. Each array has room for the
 * model's `bone_count`, and either may be NULL. */
W3DR_API w3dr_result w3dr_model_pose(w3dr_assets *assets, const w3dr_instance_desc *instance,
                                     w3dr_transform *bones, bool *visible);

/* Draws one object of a scene with its effects, but not what is attached to it. Its dazzles take
 * the pass's style and depth test, and the rest of the scene's options; rays stand in for a depth
 * test that the pass lacks. `style` may be NULL. */
W3DR_API w3dr_result w3dr_draw_object(w3dr_draw_list *list, w3dr_scene *scene, w3dr_object object,
                                      const w3dr_instance_style *style);

typedef enum w3dr_scene_content {
    W3DR_SCENE_ENVIRONMENT = 1 << 0, /* the pass takes its clock, ambient, fog, shroud and lights */
    W3DR_SCENE_GROUND = 1 << 1,      /* its map's terrain, roads, bridges, water and marks */
    W3DR_SCENE_OBJECTS = 1 << 2,
    W3DR_SCENE_PARTICLES = 1 << 3, /* particle systems, beams and weather */
    W3DR_SCENE_DAZZLES = 1 << 4    /* of its objects. If it has any, the pass takes its options */
} w3dr_scene_content;

/* Draws these w3dr_scene_content bits of a scene; 0 means all. A pass has at most one ground, whose
 * water mirrors the meshes of the whole pass, and the rest from here on. */
W3DR_API w3dr_result w3dr_draw_scene(w3dr_draw_list *list, w3dr_scene *scene, uint32_t contents);

/* Triangles, sprites and ribbons. They are unlit: their colour multiplies their texture. */

typedef struct w3dr_vertex {
    w3dr_vec3 position;
    float u, v;
    uint8_t rgba[4];
} w3dr_vertex;

typedef struct w3dr_triangles_desc {
    const w3dr_vertex *vertices; /* in the world */
    uint32_t vertex_count;
    const uint32_t *indices; /* three a triangle; NULL takes the vertices in order */
    uint32_t index_count;
    w3dr_texture texture;
    w3dr_shading shading;
    uint64_t reserved[4];
} w3dr_triangles_desc;

W3DR_API w3dr_result w3dr_draw_triangles(w3dr_draw_list *list,
                                         const w3dr_triangles_desc *triangles);

/* A square that faces the camera. */
typedef struct w3dr_sprite {
    w3dr_vec3 position;
    float size;  /* of its side */
    float angle; /* counter-clockwise, in radians */
    uint8_t rgba[4];
    uint32_t cell; /* of the atlas, row by row from the top left */
} w3dr_sprite;

typedef struct w3dr_sprites_desc {
    const w3dr_sprite *sprites;
    uint32_t sprite_count;
    w3dr_texture texture;
    uint32_t atlas_side; /* cells along each side of the texture, up to 256; 0 ignores `cell` */
    w3dr_shading shading;
    uint64_t reserved[4];
} w3dr_sprites_desc;

W3DR_API w3dr_result w3dr_draw_sprites(w3dr_draw_list *list, const w3dr_sprites_desc *sprites);

typedef struct w3dr_ribbon_point {
    w3dr_vec3 position;
    float width;
    float v; /* u runs from 0 to 1 across */
    uint8_t rgba[4];
} w3dr_ribbon_point;

/* A strip through some points, which faces the camera and is mitred at its joints. */
typedef struct w3dr_ribbon_desc {
    const w3dr_ribbon_point *points;
    uint32_t point_count;
    w3dr_texture texture;
    float u_offset;
    bool constant_u;      /* both edges are at `u_offset` */
    w3dr_shading shading; /* it is always two-sided */
    uint64_t reserved[4];
} w3dr_ribbon_desc;

W3DR_API w3dr_result w3dr_draw_ribbon(w3dr_draw_list *list, const w3dr_ribbon_desc *ribbon);

/* Dazzles */

typedef struct w3dr_dazzle_desc {
    const char *type;
    w3dr_transform transform;     /* which turns its beam */
    const w3dr_dazzle_tint *tint; /* may be NULL */
    float hidden;                 /* the share of its glare that something hides, from 0 to 1 */
    uint64_t age_ms;              /* for a type that blinks */
    w3dr_afterglow afterglow;     /* zero: its glare ends as soon as it is hidden */
    uint64_t reserved[4];
} w3dr_dazzle_desc;

W3DR_API w3dr_result w3dr_draw_dazzle(w3dr_draw_list *list, const w3dr_dazzle_desc *dazzle);

/* Two dimensions */

typedef struct w3dr_2d_desc {
    const w3dr_overlay_vertex *vertices; /* three a triangle, in pixels of the target */
    uint32_t vertex_count;
    w3dr_texture texture;
    w3dr_blend blend;
    bool grey;           /* 0.29 r + 0.58 g + 0.11 b of the texture, whatever the vertex colours */
    w3dr_rectangle clip; /* a width of 0 clips nothing */
    w3dr_texture target; /* zero for the view */
    uint64_t reserved[4];
} w3dr_2d_desc;

/* Ends the open pass, and draws flat triangles over it, from either side and with no depth. */
W3DR_API w3dr_result w3dr_draw_2d(w3dr_draw_list *list, const w3dr_2d_desc *triangles);

/* Clears all of a target, or of the view, between passes. `clear` is w3dr_clear bits. */
W3DR_API w3dr_result w3dr_draw_clear(w3dr_draw_list *list, w3dr_texture target, uint32_t clear,
                                     w3dr_color color, float alpha);

#endif
