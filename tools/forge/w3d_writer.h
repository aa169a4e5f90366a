/* Writes W3D chunks. In every description zero is the usual value, and a list ends at its first
 * entry without a name. A file is any number of these calls on one `struct bytes`. */
#ifndef FORGE_W3D_WRITER_H
#define FORGE_W3D_WRITER_H

#include "forge/shape.h"
#include "resources/animation_data.h"
#include "resources/mesh_data.h"

/* end_chunk takes what begin_chunk returned. */
size_t begin_chunk(struct bytes *out, uint32_t id);
void end_chunk(struct bytes *out, size_t start);
/* As end_chunk, for a chunk that holds chunks. */
void end_wrapper(struct bytes *out, size_t start);
void put_string_chunk(struct bytes *out, uint32_t id, const char *text);
void put_u32_chunk(struct bytes *out, uint32_t id, const uint32_t *values, uint32_t count);
/* Four bytes; the last is 0. */
void put_rgb(struct bytes *out, vec3 color);
void put_quat(struct bytes *out, quat rotation);
/* "A.B" as two fields of 16 bytes: B, then A. */
void put_dotted_name(struct bytes *out, const char *name);

#define FORGE_VERSION(major, minor) ((uint32_t)(major) << 16 | (minor))

/* Meshes */

enum forge_mesh_flag {
    FORGE_STOPS_PROJECTILES = 0x20, /* also for boxes */
    FORGE_HIDDEN = 0x1000,
    FORGE_TWO_SIDED = 0x2000,
    FORGE_CASTS_SHADOW = 0x8000,
    FORGE_CAMERA_ALIGNED = 0x10000,
    FORGE_SKIN = 0x20000, /* each vertex is in the space of its bone */
    FORGE_CAMERA_ORIENTED = 0x60000
};

enum forge_texture_flag {
    FORGE_NO_MIPS = 0x4,
    FORGE_CLAMP = 0x18,
    FORGE_HEIGHT_MAP = 0x1000,
};

/* Only the opaque one writes depth. */
enum forge_blend {
    FORGE_OPAQUE,
    FORGE_ALPHA,
    FORGE_ADD,
    FORGE_MULTIPLY,
    FORGE_SCREEN,
    FORGE_ALPHA_ADD,
    FORGE_NUMBERED
};

enum forge_gradient {
    FORGE_GRADIENT_MODULATE,
    FORGE_GRADIENT_OFF,
    FORGE_GRADIENT_ADD,
    FORGE_GRADIENT_BUMP,
    FORGE_GRADIENT_DOUBLE = 5
};

struct forge_shader {
    enum forge_blend blend;
    enum forge_gradient gradient;
    uint8_t detail_color, detail_alpha; /* stage 1's functions, as numbered in the file */
    bool alpha_test, specular, ignores_depth;
    uint8_t source, target; /* the factors of FORGE_NUMBERED */
};

void put_shader(struct bytes *out, const struct forge_shader *shader, bool textured);

struct forge_material {
    vec3 ambient, diffuse, specular, emissive;
    float shininess;
    float transparency; /* 1 - opacity */
};

static inline struct forge_material lit_material(vec3 color) {
    return (struct forge_material){.ambient = color, .diffuse = color};
}

static inline struct forge_material glowing_material(vec3 color) {
    return (struct forge_material){.emissive = color};
}

struct forge_stage {
    const char *texture;
    uint32_t flags; /* forge_texture_flag */
    enum w3d_mapper_type mapper;
    const char *arguments;       /* such as "UPerSec=1\nVPerSec=2" */
    const uint32_t *texture_ids; /* one a triangle */
};

struct forge_pass {
    struct forge_material material;
    struct forge_shader shader;
    struct forge_stage stages[W3D_STAGES];
    bool vertex_colors;
    const uint32_t *material_ids; /* one a vertex */
    const uint32_t *shader_ids;   /* one a triangle */
};

/* Pass n makes material n and shader n, and textures are numbered as they are named. Spare passes
 * follow the others; they are not drawn, and only make more for the ids to choose from. */
struct forge_mesh {
    const char *name; /* "MESH" or "CONTAINER.MESH" */
    struct shape shape;
    uint32_t flags; /* forge_mesh_flag */
    int32_t sort_level;
    uint32_t pass_count; /* 0 means 1 */
    uint32_t spare_count;
    struct forge_pass passes[W3D_MAX_PASSES];
};

/* Frees the mesh's shape. */
void put_mesh(struct bytes *out, const struct forge_mesh *mesh);

/* Skeletons and animations */

struct forge_pivot {
    const char *name;
    uint32_t parent;
    vec3 translation;
    quat rotation; /* zero means none */
};

/* The root is written for you as bone 0, so `pivots[0]` is bone 1. `pivots` may be NULL. */
void put_hierarchy(struct bytes *out, const char *name, const struct forge_pivot *pivots);

struct forge_channel {
    uint32_t pivot;
    enum w3d_channel_type type;
    const float *values; /* four a frame for a rotation; 0 or 1 for visibility. NULL ends a list */
    uint32_t first_frame;
    uint32_t count;      /* of frames; 0 means up to the animation's last */
    bool hidden_outside; /* of a visibility channel's frames */
};

/* `name` is "HIERARCHY.NAME". */
void put_raw_animation(struct bytes *out, const char *name, uint32_t frame_count,
                       uint32_t frames_per_second, const struct forge_channel *channels);

/* Models */

struct forge_entry {
    const char *name; /* of a render object, in full */
    uint32_t bone;
};

enum { FORGE_MAX_LEVELS = 4 };

struct forge_hlod {
    const char *name;
    const char *hierarchy;                              /* NULL means its own name */
    const struct forge_entry *levels[FORGE_MAX_LEVELS]; /* coarsest first */
    float max_screen_sizes[FORGE_MAX_LEVELS];           /* 0 means no limit */
    const struct forge_entry *aggregates;
};

/* A list in place: ENTRIES({"TANK.HULL", 0}, {"TANK.TURRET", 1}) */
#define ENTRIES(...) ((const struct forge_entry[]){__VA_ARGS__, {NULL}})
#define PIVOTS(...) ((const struct forge_pivot[]){__VA_ARGS__, {NULL}})
#define CHANNELS(...) ((const struct forge_channel[]){__VA_ARGS__, {0}})

void put_hlod(struct bytes *out, const struct forge_hlod *hlod);
/* A node's name is without the model's. */
void put_hmodel(struct bytes *out, const char *name, const char *hierarchy,
                const struct forge_entry *nodes);
/* The model `base`, with `object` attached to one of its bones. */
void put_aggregate(struct bytes *out, const char *name, const char *base, const char *object,
                   const char *bone);

enum { FORGE_BOX_ORIENTED = 1 };

void put_collision_box(struct bytes *out, const char *name, uint32_t flags, vec3 center,
                       vec3 half_size);
void put_dazzle(struct bytes *out, const char *name, const char *type);

#endif
