/* What the readers of a mesh's geometry, passes and materials share. */
#ifndef FORMATS_W3D_MESH_READING_H
#define FORMATS_W3D_MESH_READING_H

#include "formats/w3d_chunks.h"
#include "formats/w3d_reading.h"

/* A legacy material, or a BFME shader material: a whole pass's worth. */
struct whole_material {
    struct w3d_material material;
    struct w3d_shader shader;
    const char *texture, *normal_map; /* or NULL */
    float normal_scale;
};

struct mesh_reading {
    struct w3d_reading *file;
    struct w3d_mesh *mesh;
    const char *name;
    uint32_t version;
    vec2 *first_uvs;
    bool has_illumination;

    struct whole_material *wholes;
    uint32_t whole_count;
    struct w3d_indices whole_ids; /* by triangle, of a legacy mesh */
    bool is_legacy;
};

/* Each gives false if the rest of the mesh's chunks must be ignored. */

bool mesh_read_shaders(struct mesh_reading *reading, struct reader body);
bool mesh_read_materials(struct mesh_reading *reading, struct reader body);
bool mesh_read_textures(struct mesh_reading *reading, struct reader body);
bool mesh_read_legacy_materials(struct mesh_reading *reading, struct reader body);
bool mesh_read_effects(struct mesh_reading *reading, struct reader body);

bool mesh_read_pass(struct mesh_reading *reading, struct reader body);
bool mesh_read_uvs(struct mesh_reading *reading, struct reader body, vec2 **uvs);
bool mesh_read_colors(struct mesh_reading *reading, struct reader body, uint32_t chunk_id);
/* Turns whole materials into passes, fills in defaults, and brings every index into range. */
bool mesh_finish_passes(struct mesh_reading *reading);

/* `arguments` may be empty. */
struct w3d_mapper w3d_read_mapper(struct w3d_reading *reading, uint32_t type,
                                  struct reader arguments);

#define W3D_DEFAULT_MATERIAL                                                                       \
    ((struct w3d_material){                                                                        \
        .ambient = {1, 1, 1}, .diffuse = {1, 1, 1}, .shininess = 1, .opacity = 1})
#define W3D_DEFAULT_SHADER                                                                         \
    ((struct w3d_shader){W3D_DEPTH_LESS_EQUAL, W3D_SRC_ONE, W3D_DST_ZERO, W3D_GRADIENT_MODULATE,   \
                         .depth_write = true})

#endif
