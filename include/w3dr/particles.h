/* The particle systems of ParticleSystem.ini. (A W3D file's emitters are render objects.) */
#ifndef W3DR_PARTICLES_H
#define W3DR_PARTICLES_H

#include <w3dr/base.h>

typedef struct w3dr_particle_system {
    uint32_t index, generation;
} w3dr_particle_system;

/* `system` may be NULL. One with a limited lifetime destroys itself after its last particle. */
W3DR_API w3dr_result w3dr_particle_system_create(w3dr_scene *scene, const char *name,
                                                 const w3dr_transform *place,
                                                 w3dr_particle_system *system);
W3DR_API w3dr_result w3dr_particle_system_set_transform(w3dr_scene *scene,
                                                        w3dr_particle_system system,
                                                        const w3dr_transform *place);

/* It emits no more, and its particles live out their time. */
W3DR_API w3dr_result w3dr_particle_system_destroy(w3dr_scene *scene, w3dr_particle_system system);

/* The particles alive in a scene, of systems and emitters alike. */
W3DR_API uint32_t w3dr_scene_particle_count(const w3dr_scene *scene);

/* The living particles of all the running systems of one name, and their means. */
typedef struct w3dr_particle_census {
    const char *system;
    uint32_t count;
    w3dr_vec3 position;
    float size, angle, alpha;
    w3dr_color color;
    float prominence; /* the sum of their areas, each weighted by how bright or thick it is */
    uint64_t reserved[3];
} w3dr_particle_census;

typedef void (*w3dr_particle_visitor)(void *user, const w3dr_particle_census *census);

/* Visits each name that has a system running, with particles or not, in alphabetical order. */
W3DR_API w3dr_result w3dr_scene_list_particles(w3dr_scene *scene, w3dr_particle_visitor visit,
                                               void *user);

#endif
