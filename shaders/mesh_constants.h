/* What the mesh shaders read, for C and HLSL alike. */
#ifndef SHADERS_MESH_CONSTANTS_H
#define SHADERS_MESH_CONSTANTS_H

#include "shared_types.h"

/* Indices into struct gpu_bindings. */
#define SLOT_STAGE 0      /* and 1: textures and their samplers */
#define SLOT_HOUSE_MASK 2 /* and 3 */
#define SLOT_NORMAL_MAP 5
#define SLOT_INSTANCES 0
#define SLOT_PALETTE 1
#define SLOT_SECOND_BONES 2
#define SLOT_SORTED_TRIANGLES 3
#define SLOT_VERTICES 4
#define SLOT_PULLED_INDICES 5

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

/* From a part's or a bone's space to the model's. All zero hides it. */
struct palette_entry {
    float4 rows[3];
};

struct mesh_instance {
    float4 world[3];
    uint color, house_color;
    uint first_entry; /* of its palette */
    float inverse_scale;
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
    float unused;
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
