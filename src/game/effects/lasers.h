/* Lasers: stacks of additive ribbons between two points, straight or in an arc. */
#ifndef GAME_EFFECTS_LASERS_H
#define GAME_EFFECTS_LASERS_H

#include "draw/ribbon.h"
#include "formats/game_ini_objects.h"
#include "game/world.h"

#include <w3dr/effects.h>
#include <w3dr/particles.h>

/* A game_beam that outlasts its definitions. */
struct beam {
    struct game_beam rules;        /* its string is NULL */
    const struct texture *texture; /* or NULL */
    uint64_t birth;
};

w3dr_result beam_read(w3dr_scene *scene, const struct game_beam *rules, const char *name,
                      struct beam *beam);
struct flat_material beam_material(const struct beam *beam);
/* The v of a ribbon's point of that number, now. */
float beam_v(const w3dr_scene *scene, const struct beam *beam, float tiling, uint32_t point);

struct laser_desc {
    vec3 start, end;
    w3dr_object carrier; /* if not zero, the start follows its `bone` */
    uint32_t bone;
    uint32_t ticks; /* that it lasts; 0 for ever */
};

struct laser {
    const char *name; /* NULL in a free slot */
    struct laser_desc desc;
    uint64_t model_serial; /* of the carrier, whose next model has other bones */
    uint32_t age;
    struct beam beam;
    w3dr_particle_system sparks[2];
};

struct lasers {
    struct handles handles;
    ARRAY(struct laser) slots;
};

/* The object has a W3DLaserDraw. `handle` may be NULL. */
w3dr_result laser_start(w3dr_scene *scene, const struct game_object *object,
                        const struct laser_desc *desc, w3dr_laser *handle);
/* After a change of the definitions. */
w3dr_result lasers_reread(w3dr_scene *scene);
void lasers_tick(w3dr_scene *scene);
/* Whether one has yet to end by itself. */
bool lasers_playing(const struct lasers *lasers);
box lasers_bounds(const struct lasers *lasers);
void lasers_submit(w3dr_scene *scene, struct draw_list *list, const struct viewpoint *from);
void lasers_free(const struct host *host, struct lasers *lasers);

#endif
