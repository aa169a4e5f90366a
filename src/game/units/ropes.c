/* The ropes that troops slide down from a helicopter: chains of bars whose joints wobble. */
#include "game/game.h"

enum { MOST_ROPES = 16, MOST_PIECES = 64, ROPE_STREAM = 0x47520000 };

static struct game_rope rules_of(const struct unit *unit) {
    const struct game_behavior *ai = unit ? game_behavior_of(unit->object, BEHAVIOR_AI) : NULL;
    return ai ? ai->ai.rope : (struct game_rope){0};
}

void ropes_tick(w3dr_scene *scene) {
    struct units *units = &game_of(scene)->units;
    for (uint32_t i = units->ropes.count; i-- > 0;) {
        struct ropes *ropes = &units->ropes.items[i];
        ropes->rules = rules_of(unit_of(scene, ropes->unit));
        if (ropes->rules.count == 0 || ropes->length == 0)
            array_remove_unordered(&units->ropes, i);
    }
}

static void submit_rope(const w3dr_scene *scene, struct draw_list *list, const struct ropes *ropes,
                        vec3 top, uint32_t number) {
    const struct game_rope *rules = &ropes->rules;
    float length = min_float(ropes->length, top.z - w3dr_ground_height(scene, top.x, top.y));
    if (!(length > 0))
        return;
    uint32_t pieces =
        (uint32_t)clamp(ceilf(length / max_float(rules->wobble_length, 0.1F)), 1, MOST_PIECES);
    double turned_deg = rules->wobble_rate_deg * (double)(scene->time - ropes->birth) / 1000;
    float swing = rules->wobble_amplitude * sinf(radians((float)fmod(turned_deg, 360)));
    struct random random =
        random_seeded(scene->seed, ROPE_STREAM + ropes->unit.index * MOST_ROPES + number);
    vec3 upper = top;
    for (uint32_t i = 1; i <= pieces; i++) {
        vec2 aside = vec2_rotate((vec2){swing, 0}, random_between(&random, 0, 2 * PI));
        vec3 lower = vec3_add(top, (vec3){aside.x, aside.y, -length * (float)i / (float)pieces});
        struct bar bar = {transform_facing(upper, vec3_sub(lower, upper)),
                          vec3_distance(upper, lower), rules->width};
        bar_submit(list, &bar, W3DR_BLEND_ALPHA, pack_color(vec3_of_vec4(rules->color), 0.5F));
        bar.width /= 2;
        bar_submit(list, &bar, W3DR_BLEND_OPAQUE, pack_color(vec3_of_vec4(rules->color), 1));
        upper = lower;
    }
}

void ropes_submit(w3dr_scene *scene, struct draw_list *list) {
    const struct units *units = &game_of(scene)->units;
    for (uint32_t i = 0; i < units->ropes.count; i++) {
        const struct ropes *ropes = &units->ropes.items[i];
        if (!object_exists(scene, ropes->unit) ||
            !placement_shows(&scene->objects.placements.items[ropes->unit.index]) ||
            !object_is_in_sight(scene, ropes->unit.index))
            continue;
        for (uint32_t n = 0; n < MIN(ropes->rules.count, MOST_ROPES); n++) {
            struct unit_bone bone = unit_find_bone(scene, ropes->unit, "RopeStart", n + 1);
            if (!bone.object.generation)
                break;
            transform top = bone_in_world(scene, bone.object, bone.index);
            submit_rope(scene, list, ropes, transform_origin(&top), n);
        }
    }
}

w3dr_result w3dr_unit_set_ropes(w3dr_scene *scene, w3dr_object unit, float length) {
    struct unit *found;
    TRY(unit_begin_change(scene, unit, &found));
    if (!(length >= 0))
        return bad_argument(scene->host, "a rope's length is not negative");
    struct units *units = &game_of(scene)->units;
    for (uint32_t i = 0; i < units->ropes.count; i++)
        if (same_object(units->ropes.items[i].unit, found->root)) {
            units->ropes.items[i].length = length;
            return W3DR_OK;
        }
    struct ropes ropes = {found->root, rules_of(found), length, scene->time};
    if (length > 0 && (ropes.rules.count == 0 ||
                       !unit_find_bone(scene, found->root, "RopeStart", 1).object.generation))
        report(scene->host, DIAGNOSTIC_MISSING_DEFINITION, NOWHERE,
               "the object %s shows no ropes, which need a ChinookAIUpdate and a bone RopeStart01",
               found->name);
    return array_push(scene->host, &units->ropes, ropes) ? W3DR_OK : W3DR_ERROR_MEMORY;
}
