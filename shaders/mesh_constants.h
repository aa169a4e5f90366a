/* What the mesh shaders read, for C and HLSL alike. */
#ifndef SHADERS_MESH_CONSTANTS_H
#define SHADERS_MESH_CONSTANTS_H

#include "shared_types.h"

/* Indices into struct gpu_bindings. */
#define SLOT_FIRST_STAGE 0 /* a texture and its sampler, as is the next */
#define SLOT_SECOND_STAGE 1
#define SLOT_FIRST_HOUSE_MASK 2
#define SLOT_SECOND_HOUSE_MASK 3
#define SLOT_NORMAL_MAP 5
#define SLOT_INSTANCES 0
#define SLOT_PALETTE 1
#define SLOT_SECOND_BONES 2
#define SLOT_SORTED_TRIANGLES 3
#define SLOT_VERTICES 4
#define SLOT_EXTRAS 5

struct mesh_vertex {
    float3 position; /* in the space of its palette entry */
    uint entry;
    float3 normal;
    uint color;
    float4 uvs; /* of both stages */
};

/* By vertex, in a model that has a skin of two bones a vertex. */
struct second_bone {
    float3 position;
    uint entry;
    float3 normal;
    float weight;
};

/* From a part's or a bone's space to the world. All zero hides it. */
struct palette_entry {
    float4 rows[3];
};

struct mesh_instance {
    uint first_entry; /* of its palette */
    uint color;
    uint house_color; /* its alpha is 255 if the instance takes the shroud, and else 0 */
    float inverse_scale;
    float3 origin;
    uint extras; /* its first row of them; or NO_EXTRAS */
};

/* What few instances have lies in rows of four floats:
 *   ambient light, and how much the extra pass has faded;
 *   the number of its own lights, or -1 for the pass's, and the number of UV offsets;
 *   for each UV offset: the first palette entry of its part, the one after its last, u and v;
 *   for each light: the way to it or its place, and its outer radius, which is 0 if it has no
 * place; its colour, and its inner radius; its ambient part. */
#define NO_EXTRAS 0xFFFFFFFF
#define EXTRAS_HEAD_ROWS 2
#define EXTRAS_LIGHT_ROWS 3

struct sorted_corners {
    uint instance;
    uint first, second, third; /* vertices */
};

#define MESH_UNLIT 0x1
#define MESH_VERTEX_DIFFUSE 0x2
#define MESH_VERTEX_AMBIENT 0x4
#define MESH_LIGHTMAPPED 0x8
#define MESH_HOUSE_COLORED 0x10
#define MESH_SPECULAR 0x20
#define MESH_ALPHA_TEST 0x40
#define MESH_TWO_BONES 0x80
#define MESH_ALIGNED 0x100
#define MESH_ORIENTED 0x200
#define MESH_SWAYS 0x400
#define MESH_DARKENS 0x800 /* its alpha is how much light it takes away */
#define MESH_FOGGED 0x1000
#define MESH_SECOND_STAGE 0x2000
#define MESH_HOUSE_TEXTURE 0x4000 /* shifted left by the stage, as is the next */
#define MESH_HOUSE_HUE 0x10000
#define MESH_LOCAL_LIGHTS 0x40000
#define MESH_INFANTRY 0x80000
#define MESH_OWN_LIGHTS 0x100000 /* some instance may have them, as for the next */
#define MESH_UV_OFFSETS 0x200000
#define MESH_EXTRA_PASS 0x400000

/* What a mapper's two rows are applied to. */
#define MAP_UV 0
#define MAP_VIEW_NORMAL 1
#define MAP_VIEW_REFLECTION 2
#define MAP_WORLD_NORMAL 3
#define MAP_WORLD_REFLECTION 4
#define MAP_SCREEN 5

struct mesh_constants {
    float3 ambient;
    float opacity;
    float3 diffuse;
    float shininess;
    float3 emissive;
    uint flags;
    float3 specular;
    float normal_scale;
    /* For the plain shader: the frame's lights, already multiplied by the material. */
    float4 light_colors[4];
    float3 all_round;
    uint vertex_bits; /* of an index; those above them count instances */
    float4 mapper_rows[4];
    float4 bump; /* a 2x2 matrix, by rows */
    /* A grey and an alpha that leave the picture as it is, and whether opacity leads to each. */
    float2 faded, fades;
    float3 fog_target;
    float least_alpha; /* 1 for an opaque draw, whose alpha is coverage */
    uint first;        /* instance, or sorted triangle */
    uint gradient, detail_color, detail_alpha;
    uint first_source, second_source;
    float2 pixel_shift; /* that Direct3D 8's pixel centres add to clip space */
};

#endif
