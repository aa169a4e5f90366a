/* A mesh as plain data, in the original engine's terms: what a parser or an application makes, and
 * mesh.h gathers into surfaces. A file's legacy materials and BFME's shader materials come as
 * ordinary passes, and of a prelit mesh only the set that the engine would choose. */
#ifndef RESOURCES_MESH_DATA_H
#define RESOURCES_MESH_DATA_H

#include "base/bounds.h"

enum { W3D_MAX_PASSES = 4, W3D_STAGES = 2 };
#define W3D_NONE UINT32_MAX

enum w3d_source_factor { W3D_SRC_ZERO, W3D_SRC_ONE, W3D_SRC_ALPHA, W3D_SRC_TARGET_COLOR };

enum w3d_target_factor {
    W3D_DST_ZERO,
    W3D_DST_ONE,
    W3D_DST_SOURCE_COLOR,
    W3D_DST_ONE_MINUS_SOURCE_COLOR,
    W3D_DST_ALPHA,
    W3D_DST_ONE_MINUS_ALPHA
};

enum w3d_gradient {
    W3D_GRADIENT_OFF,
    W3D_GRADIENT_MODULATE,
    W3D_GRADIENT_ADD,
    W3D_GRADIENT_BUMP,
    W3D_GRADIENT_BUMP_LUMINANCE,
    W3D_GRADIENT_DOUBLE
};

enum { W3D_DEPTH_NEVER = 0, W3D_DEPTH_LESS_EQUAL = 3, W3D_DEPTH_ALWAYS = 7 };

/* Every field is within its range. */
struct w3d_shader {
    uint8_t depth_compare;  /* 0 to 7: never, <, =, <=, >, !=, >=, always */
    uint8_t source, target; /* w3d_source_factor, w3d_target_factor */
    uint8_t gradient;       /* w3d_gradient */
    uint8_t detail_color;   /* stage 1's function, 0 to 12 */
    uint8_t detail_alpha;   /* 0 to 3 */
    bool depth_write, texturing, specular, alpha_test;
};

enum w3d_mapper_type {
    W3D_MAPPER_PLAIN = 0,
    W3D_MAPPER_ENVIRONMENT = 1,
    W3D_MAPPER_CLASSIC_ENVIRONMENT = 2,
    W3D_MAPPER_SCREEN = 3,
    W3D_MAPPER_LINEAR_OFFSET = 4,
    W3D_MAPPER_SCALE = 6,
    W3D_MAPPER_GRID = 7,
    W3D_MAPPER_ROTATE = 8,
    W3D_MAPPER_SINE = 9,
    W3D_MAPPER_STEP = 10,
    W3D_MAPPER_ZIGZAG = 11,
    W3D_MAPPER_WORLD_CLASSIC_ENVIRONMENT = 12,
    W3D_MAPPER_WORLD_ENVIRONMENT = 13,
    W3D_MAPPER_GRID_CLASSIC_ENVIRONMENT = 14,
    W3D_MAPPER_GRID_ENVIRONMENT = 15,
    W3D_MAPPER_RANDOM = 16,
    W3D_MAPPER_EDGE = 17,
    W3D_MAPPER_BUMP_ENVIRONMENT = 18,
    W3D_MAPPER_GRID_WORLD_CLASSIC_ENVIRONMENT = 19,
    W3D_MAPPER_GRID_WORLD_ENVIRONMENT = 20
};

/* A UV mapper with its arguments read and their defaults filled in. It has no padding, and what
 * its type does not use is zero, so equal mappers have equal bytes; a plain one is all zero. */
struct w3d_mapper {
    uint32_t type; /* w3d_mapper_type */
    vec2 scale;    /* UScale, VScale */
    vec2 rate;     /* UPerSec, VPerSec; UStep, VStep; UFreq, VFreq */
    vec2 offset;   /* UOffset, VOffset; UCenter, VCenter; UPhase, VPhase; (0, VStart) */
    vec2 amplitude;
    float speed; /* FPS, SPS, Speed or BumpRotation */
    float period, bump_scale;
    uint32_t log2_width;               /* at most 15 */
    uint32_t frame_count, first_frame; /* Last, at least 1; Offset, less than that */
    uint32_t axis;                     /* 0 to 2 for X to Z */
    uint32_t clamp, use_reflection;    /* ClampFix, UseReflect: 0 or 1 */
};

struct w3d_material {
    vec3 ambient, diffuse, specular, emissive;
    float shininess, opacity;
    struct w3d_mapper mappers[W3D_STAGES];
};

struct w3d_texture {
    const char *name;
    bool has_info; /* the fields below come from the file */
    bool clamp_u, clamp_v;
    bool is_height_map;
    uint32_t max_levels; /* 0 for all */
};

/* One index for the whole mesh, or one for each vertex or triangle. */
struct w3d_indices {
    uint32_t all;
    uint32_t *each; /* or NULL */
};

static inline uint32_t w3d_index(const struct w3d_indices *indices, uint32_t element) {
    return indices->each ? indices->each[element] : indices->all;
}

struct w3d_stage {
    struct w3d_indices textures; /* by triangle; W3D_NONE for no texture */
    /* v = 0 is the top row. The mesh's first array if it has none; NULL if no stage has. */
    vec2 *uvs;
};

/* A pass that names no shader is left out, and one that names no material gets the default. */
struct w3d_pass {
    struct w3d_indices materials; /* by vertex */
    struct w3d_indices shaders;   /* by triangle */
    struct w3d_stage stages[W3D_STAGES];
    bool uses_colors;
    bool of_effect;      /* made from a BFME shader material */
    uint32_t normal_map; /* a texture of a BFME shader material, or W3D_NONE */
    float normal_scale;
};

struct w3d_influence {
    uint16_t bones[2];
    float second_weight; /* 0 unless the mesh has second positions */
};

enum w3d_facing { W3D_FACING_FIXED, W3D_FACING_ALIGNED, W3D_FACING_ORIENTED };
enum w3d_prelit { W3D_PRELIT_NONE, W3D_PRELIT_VERTEX, W3D_PRELIT_LIGHTMAP };

struct w3d_mesh {
    bool hidden, two_sided, casts_shadow;
    uint32_t collisions; /* w3dr_collision bits */
    enum w3d_facing facing;
    enum w3d_prelit prelit;
    int32_t sort_level; /* as stored: 0 for none; outside 0 to 32 the mesh is never drawn */

    uint32_t vertex_count, triangle_count;
    vec3 *positions, *normals;
    uint32_t (*triangles)[3];
    uint32_t *colors;                        /* DCG and DIG combined, as by pack_color; or NULL */
    struct w3d_influence *influences;        /* NULL unless it is a skin */
    vec3 *second_positions, *second_normals; /* in the second bone's space; or both NULL */

    uint32_t pass_count, shader_count, material_count, texture_count;
    struct w3d_pass passes[W3D_MAX_PASSES];
    struct w3d_shader *shaders;
    struct w3d_material *materials;
    struct w3d_texture *textures;
};

#endif
