#include "base/diagnostic.h"
#include "game/map/map.h"
#include "game/map/stand_ins.h"
#include "game/world.h"

#include <string.h>

/* A battle makes marks without end, so the oldest go. The game keeps 500. */
enum { MOST_SCORCHES = 4096, SCORCH_TYPES = 9 };

static bool repeats(const struct scorch *old, const struct scorch *mark) {
    float margin = mark->radius / 4;
    return old->type == mark->type && fabsf(old->center.x - mark->center.x) < margin &&
           fabsf(old->center.y - mark->center.y) < margin &&
           fabsf(old->radius - mark->radius) < margin;
}

static w3dr_result add_scorch(struct scene_map *map, struct scorch mark) {
    struct scorches *scorches = &map->scorches;
    if (!(map->layers & W3DR_LAYER_SCORCH_MARKS) || mark.radius < 0.01F)
        return W3DR_OK;
    if (!scorches->surface.real)
        TRY(surface_find(map->assets, &map->ground.resource.uses, SCORCH_TEXTURE, STAND_IN_SCORCH,
                         &scorches->surface));
    for (uint32_t i = 0; i < scorches->marks.count; i++)
        if (repeats(&scorches->marks.items[i], &mark))
            return W3DR_OK;
    if (scorches->marks.count == MOST_SCORCHES)
        memmove(scorches->marks.items, scorches->marks.items + 1,
                --scorches->marks.count * sizeof mark);
    return array_push(&map->assets->host, &scorches->marks, mark) ? W3DR_OK : W3DR_ERROR_MEMORY;
}

w3dr_result scorches_build(struct scene_map *map) {
    uint32_t first = map->file.object_count;
    for (uint32_t count = 0; first > 0 && count < MOST_SCORCHES;)
        count += map->file.objects[--first].kind == MAP_SCORCH;
    for (uint32_t i = first; i < map->file.object_count; i++) {
        const struct map_object *object = &map->file.objects[i];
        if (object->kind != MAP_SCORCH)
            continue;
        uint32_t type = (uint32_t)map_integer(object->properties, "scorchType", 0);
        TRY(add_scorch(map, (struct scorch){{object->position.x, object->position.y},
                                            map_real(object->properties, "objectRadius", 0),
                                            type < SCORCH_TYPES ? type : 0,
                                            true}));
    }
    return W3DR_OK;
}

w3dr_result scorches_inherit(struct scene_map *map, const struct scene_map *old) {
    for (uint32_t i = 0; i < old->scorches.marks.count; i++)
        if (!old->scorches.marks.items[i].is_in_file)
            TRY(add_scorch(map, old->scorches.marks.items[i]));
    return W3DR_OK;
}

/* The texture has three rows of three marks, each a quarter wide, with an eighth between them. */
static struct decal decal_of(const struct scorch *scorch) {
    float scale = 1 / (8 * scorch->radius);
    uint32_t column = scorch->type % 3;
    uint32_t row = scorch->type / 3;
    return (struct decal){.center = scorch->center,
                          .u_axis = {scale, 0},
                          .v_axis = {0, scale},
                          .uv = {0.125F + 0.375F * (float)column, 0.125F + 0.375F * (float)row},
                          .reach = {scorch->radius, scorch->radius}};
}

/* The older ones lie on top. */
void scorches_submit(const struct scorches *scorches, struct draw_list *list) {
    if (scorches->marks.count == 0 ||
        !list_begin_decals(list, DECAL_SCORCH, scorches->surface, (vec4){1, 1, 1, 1}))
        return;
    for (uint32_t i = scorches->marks.count; i-- > 0;) {
        struct decal decal = decal_of(&scorches->marks.items[i]);
        list_add_decal(list, &decal);
    }
}

w3dr_result w3dr_map_add_scorch(w3dr_scene *scene, float x, float y, float radius, uint32_t type) {
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    if (!map_of(scene))
        return bad_argument(scene->host, "a scorch mark needs a map; set one first");
    if (!vec3_is_finite((vec3){x, y, radius}) || radius <= 0 || type >= SCORCH_TYPES)
        return bad_argument(scene->host, "a scorch mark needs a finite place, a radius above 0 and "
                                         "a type from 0 to 8");
    return add_scorch(map_of(scene), (struct scorch){{x, y}, radius, type});
}
