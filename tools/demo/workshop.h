/* What the demo's files share: the way out, noise, and a kit for putting models together. */
#ifndef DEMO_WORKSHOP_H
#define DEMO_WORKSHOP_H

#include "demo/demo.h"
#include "forge/w3d_writer.h"

struct workshop {
    demo_sink sink;
    void *user;
    w3dr_result result; /* after a failure nothing more is delivered */
};

/* Frees `file`. */
void deliver(struct workshop *shop, const char *name, struct bytes *file);

void make_textures(struct workshop *shop);
void make_vehicles(struct workshop *shop);
void make_tank(struct workshop *shop);
void make_buildings(struct workshop *shop);
void make_scenery(struct workshop *shop);
void make_sky_box(struct workshop *shop);
void make_definitions(struct workshop *shop);
void make_combat_definitions(struct workshop *shop);
void put_combat_particle_systems(struct bytes *file);
void make_map_and_scene(struct workshop *shop);

/* The picture is taken at this time. */
enum { DEMO_MOMENT_MS = 4000, PINE_SIZES = 3 };
#define MAST_HEIGHT 70.0F
/* Seen from the middle of the sky. */
#define MOON_POSITION ((vec3){-830, 2500, 330})

/* Smooth noise of several octaves, from 0 to 1. It repeats when x or y grows by `period`. */
float noise(float x, float y, uint32_t period, int octaves);
/* From 0 at `from` to 1 at `to`, with level ends. */
float ease(float from, float to, float x);

/* A model faces +X and stands on z = 0. */

enum { KIT_PARTS = 40, KIT_NAME_SIZE = 32 };

struct kit {
    const char *name;
    struct bytes file;
    struct forge_pivot pivots[KIT_PARTS + 1];
    struct forge_entry entries[KIT_PARTS + 1];
    struct forge_mesh meshes[KIT_PARTS];
    char names[KIT_PARTS][KIT_NAME_SIZE];
    uint32_t pivot_count, entry_count, mesh_count;
};

/* `texture` may be NULL. */
struct forge_pass painted(float red, float green, float blue, const char *texture);
struct forge_pass glowing(float red, float green, float blue, const char *texture);
struct forge_pass shining(float red, float green, float blue, const char *texture); /* additive */

/* Returns the bone's number. The root is 0. */
uint32_t kit_bone(struct kit *kit, const char *name, uint32_t parent, vec3 at);
/* An empty mesh, to be filled. */
struct shape *kit_mesh(struct kit *kit, const char *name, uint32_t bone, struct forge_pass pass);
/* A dazzle on a new bone, which is returned. */
uint32_t kit_dazzle(struct kit *kit, const char *name, uint32_t parent, vec3 at, const char *type);
/* Adds the animation NAME.NAME, which turns a bone once about Z. */
void kit_spin(struct kit *kit, uint32_t bone, uint32_t frame_count, float start_deg);
void kit_finish(struct kit *kit, struct workshop *shop);

/* A cross-section of a body that lies along X. */
struct section {
    float x, z, half_width, half_height;
};

/* `squareness` is 0 for round sections, and near 1 for boxes. */
void add_body(struct shape *shape, const struct section *sections, uint32_t count,
              float squareness);
/* From one leading edge to another; the chords run towards -X. */
void add_wing(struct shape *shape, vec3 root, float root_chord, vec3 tip, float tip_chord);
/* A tapering tower of four legs with cross braces. */
void add_lattice(struct shape *shape, float bottom, float top, float bottom_reach, float top_reach,
                 int storeys);
/* Makes what is added next lie on the left, for a side of 1, or mirrored on the right, for -1. */
void choose_side(struct shape *shape, int side);

#endif
