#include "game/things.h"

#include "game/game.h"
#include "game/map/map.h"

#include <stdio.h>

/* A thing while it is made. */
struct assembly {
    w3dr_scene *scene;
    const struct thing_desc *desc;
    const struct game_settings *settings;
    struct member {
        w3dr_object object;
        const struct game_draw *draw;
        const struct game_state *state; /* NULL for a tree or a prop */
    } members[GAME_MODULES];
    uint32_t count;
};

void thing_lacks(w3dr_scene *scene, const struct thing_desc *desc, enum diagnostic diagnostic,
                 const char *kind, const char *name) {
    if (!assets_note_missing(scene->assets, kind, name))
        report(scene->host, diagnostic, NOWHERE,
               "the object %s wants \"%s\", which is not among the %s in the assets", desc->name,
               name, kind);
}

uint32_t thing_conditions(const w3dr_scene *scene) {
    const struct scene_map *map = map_of(scene);
    return (map && map->time_of_day == W3DR_NIGHT ? CONDITION_NIGHT : 0U) |
           (map && map->file.snowy ? CONDITION_SNOW : 0U);
}

const struct game_object *thing_variation(w3dr_scene *scene,
                                          const struct game_definitions *definitions,
                                          const struct game_object *object) {
    const struct game_entry *entry = object->variations;
    if (!entry || (object->kinds & KIND_PROP) ||
        (object->draw_count > 0 && object->draws[0]->type == DRAWS_TREE))
        return object;
    for (uint32_t skip = random_u32(&game_of(scene)->things.random) % entry->length; skip > 0;
         skip--)
        entry = entry->older;
    const struct game_object *variation = game_object(definitions, entry->name);
    return variation ? variation : object;
}

static const struct model *model_of(const w3dr_scene *scene, w3dr_object object) {
    return scene->objects.placements.items[object.index].model;
}

static const struct game_state *choose_state(const struct thing_desc *desc,
                                             const struct game_draw *draw) {
    static const char *const words[] = {"NIGHT", "SNOW", "DAMAGED", "REALLYDAMAGED", "RUBBLE"};
    uint32_t held[COUNT_OF(words)];
    struct game_flags flags = {held};
    for (uint32_t i = 0; i < COUNT_OF(words); i++)
        if (desc->conditions >> i & 1)
            held[flags.count++] = hash_name(words[i]);
    struct state_cache *cache = desc->cache;
    if (!cache || !draw->sets || !draw->sets->older)
        return game_choose_state(draw, flags);
    char key[48];
    snprintf(key, sizeof key, "%p %x", (const void *)draw, (unsigned)desc->conditions);
    const struct game_state *state = table_find(&cache->states, key);
    if (!state) {
        state = game_choose_state(draw, flags);
        const char *kept = ARENA_STRING(&cache->arena, key);
        if (kept)
            table_set(cache->arena.host, &cache->states, kept, (void *)state);
    }
    return state;
}

static w3dr_result find_model(w3dr_assets *assets, struct holdings *holder,
                              const struct game_draw *draw, const char *name,
                              struct model **model) {
    return draw->type == DRAWS_TREE ? model_find_tree(assets, holder, name, draw->texture, model)
                                    : model_find(assets, holder, name, model);
}

static w3dr_result add_member(struct assembly *assembly, const struct game_draw *draw) {
    w3dr_scene *scene = assembly->scene;
    const struct game_state *state = choose_state(assembly->desc, draw);
    bool plain = draw->type == DRAWS_TREE || draw->type == DRAWS_PROP;
    const char *name = plain ? draw->model : state ? state->model : "";
    if (draw->type == DRAWS_NOTHING || draw->type == DRAWS_DEPENDENT_MODEL || !*name)
        return W3DR_OK;

    struct model *model;
    w3dr_result result = find_model(scene->assets, NULL, draw, name, &model);
    if (result == W3DR_ERROR_NOT_FOUND && assembly->desc->of_map)
        result = find_model(scene->assets, &map_of(scene)->watched, draw, name, &model);
    if (result == W3DR_ERROR_MEMORY)
        return result;
    if (result != W3DR_OK) {
        thing_lacks(scene, assembly->desc, DIAGNOSTIC_MISSING_MODEL, "models", name);
        return W3DR_OK;
    }
    struct member *member = &assembly->members[assembly->count];
    plain |= (assembly->desc->object->kinds & KIND_PROP) != 0;
    *member = (struct member){.draw = draw, .state = plain ? NULL : state};
    TRY(object_create(scene, model, &member->object));
    assembly->count++;

    struct things *things = &game_of(scene)->things;
    uint32_t total = MAX(things->modules.count, member->object.index + 1);
    return array_resize(scene->host, &things->modules, total) ? W3DR_OK : W3DR_ERROR_MEMORY;
}

/* In model space. */
static vec3 member_offset(const struct assembly *assembly, const struct member *member) {
    const char *name = member->draw->bone_in_other_module;
    for (uint32_t i = 0; i < assembly->count && *name; i++) {
        w3dr_object other = assembly->members[i].object;
        uint32_t bone;
        if (w3dr_object_find_bone(assembly->scene, other, name, &bone) == W3DR_OK)
            return transform_origin(&model_of(assembly->scene, other)->rest_pose[bone]);
    }
    return (vec3){0, 0, 0};
}

/* The members of a map's thing are placed one by one, which spares every frame the following. */
static w3dr_result place_member(const struct assembly *assembly, const struct member *member) {
    const struct thing_desc *desc = assembly->desc;
    vec3 offset = member_offset(assembly, member);
    if (member != assembly->members && !desc->of_map) {
        offset = vec3_sub(offset, member_offset(assembly, assembly->members));
        transform local = transform_of_pose(offset, QUAT_IDENTITY);
        TRY(w3dr_object_attach(assembly->scene, member->object, assembly->members[0].object, 0));
        return w3dr_object_set_transform(assembly->scene, member->object, &local);
    }
    float scale = desc->object->scale;
    transform local = transform_of_axes((vec3){scale, 0, 0}, (vec3){0, scale, 0},
                                        (vec3){0, 0, scale}, vec3_scale(offset, scale));
    transform world = transform_multiply(&desc->place, &local);
    return w3dr_object_set_transform(assembly->scene, member->object, &world);
}

static w3dr_result add_decal(const struct assembly *assembly, const struct member *member) {
    const struct game_object *object = assembly->desc->object;
    box bounds = model_of(assembly->scene, member->object)->bounds;
    if (!assembly->settings->use_shadow_decals || box_is_empty(bounds))
        return W3DR_OK;
    vec3 size = vec3_sub(bounds.max, bounds.min);
    struct decal_desc decal = {.texture = "shadow.tga"};
    if (member->draw->type == DRAWS_TREE) {
        decal.size.x = decal.size.y = (size.x + size.y) / 2;
        decal.unturned = decal.only_without_sun_shadows = true;
    } else {
        if (*object->shadow_texture || object->geometry == GEOMETRY_BOX)
            decal.texture = *object->shadow_texture ? object->shadow_texture : "shadows.tga";
        decal.size.x = object->shadow_size.x != 0 ? object->shadow_size.x : size.x;
        decal.size.y = object->shadow_size.y != 0 ? object->shadow_size.y : size.y;
        decal.offset = object->shadow_offset;
    }
    return marks_add_decal(assembly->scene, member->object, &decal);
}

static w3dr_result light_member(const struct assembly *assembly, const struct member *member) {
    const struct game_object *object = assembly->desc->object;
    bool tree_shadow = member->draw->type == DRAWS_TREE && member->draw->tree_shadow;
    uint32_t shadow = member->state ? object->shadow : 0;
    bool casts = tree_shadow || shadow == SHADOW_PROJECTION ||
                 (shadow == SHADOW_VOLUME && assembly->settings->use_shadow_volumes);
    uint32_t *flags = &assembly->scene->objects.placements.items[member->object.index].flags;
    if (!member->state || !member->draw->receives_lights)
        *flags |= OBJECT_IGNORES_LOCAL_LIGHTS;
    if (object->kinds & KIND_INFANTRY)
        *flags |= OBJECT_INFANTRY;
    TRY(w3dr_object_set_casts_shadow(assembly->scene, member->object, casts));
    return tree_shadow || shadow == SHADOW_DECAL ? add_decal(assembly, member) : W3DR_OK;
}

static w3dr_result finish_member(const struct assembly *assembly, const struct member *member) {
    w3dr_scene *scene = assembly->scene;
    const struct thing_desc *desc = assembly->desc;
    TRY(place_member(assembly, member));
    TRY(light_member(assembly, member));
    if (!member->state)
        return W3DR_OK;
    TRY(w3dr_object_set_house_color(scene, member->object, color_of_vec3(desc->house_color)));
    TRY(thing_show_state(scene, member->object, member->state, desc->conditions));
    if (*member->draw->tracks && assembly->settings->make_track_marks && !desc->of_map)
        TRY(w3dr_object_set_tracks(scene, member->object, member->draw->tracks));
    return thing_start_state(scene, desc, member->object, member->draw, member->state);
}

static w3dr_result assemble(struct assembly *assembly) {
    const struct game_object *object = assembly->desc->object;
    uint32_t count = object->kinds & KIND_PROP ? MIN(object->draw_count, 1) : object->draw_count;
    for (uint32_t i = 0; i < count; i++)
        TRY(add_member(assembly, object->draws[i]));
    for (uint32_t i = 0; i < assembly->count; i++)
        TRY(finish_member(assembly, &assembly->members[i]));
    return W3DR_OK;
}

w3dr_result thing_create(w3dr_scene *scene, const struct thing_desc *desc, w3dr_object *object) {
    *object = (w3dr_object){0};
    const struct game_definitions *definitions;
    TRY(game_need(scene, GAME_SETTINGS, &definitions));
    struct assembly assembly = {scene, desc, game_settings(definitions)};
    w3dr_result result = assemble(&assembly);
    while (assembly.count > 0) {
        w3dr_object member = assembly.members[--assembly.count].object;
        if (result == W3DR_OK) {
            game_of(scene)->things.modules.items[member.index].next = *object;
            *object = member;
        } else {
            w3dr_object_destroy(scene, member);
        }
    }
    return result;
}

void game_share_house_color(w3dr_scene *scene, uint32_t object) {
    const struct things *things = &game_of(scene)->things;
    struct object *details = scene->objects.details.items;
    for (uint32_t at = object;
         at < things->modules.count && object_exists(scene, things->modules.items[at].next);) {
        at = things->modules.items[at].next.index;
        details[at].house_color = details[object].house_color;
    }
}

w3dr_result w3dr_object_create_from_template(w3dr_scene *scene, const char *name,
                                             w3dr_object *object) {
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    if (!name || !object)
        return bad_argument(scene->host, "a template needs a name, and a place for the handle");
    *object = (w3dr_object){0};
    const struct game_definitions *definitions;
    TRY(game_start(scene));
    TRY(game_need(scene, GAME_OBJECTS, &definitions));
    const struct game_object *found = game_object(definitions, name);
    if (!found)
        return game_report_unknown(scene, GAME_KIND_OBJECT, name);

    struct thing_desc desc = {.name = name,
                              .object = thing_variation(scene, definitions, found),
                              .place = TRANSFORM_IDENTITY,
                              .conditions = thing_conditions(scene),
                              .layers = UINT32_MAX};
    TRY(thing_create(scene, &desc, object));
    if (object->generation == 0)
        return report(scene->host, DIAGNOSTIC_NOT_FOUND, NOWHERE,
                      "the object %s shows no model at rest, or none that is in the assets", name);
    return W3DR_OK;
}
