#include "game/effects/lasers.h"

#include "game/game.h"
#include "game/streak.h"

enum { MOST_BEAMS = 64, MOST_SEGMENTS = 128 };
#define MOST_TILING 50.0F
#define ARC_CLEARANCE 2.0F

w3dr_result beam_read(w3dr_scene *scene, const struct game_beam *rules, const char *name,
                      struct beam *beam) {
    *beam = (struct beam){*rules, .birth = scene->time};
    beam->rules.texture = NULL;
    if (!*rules->texture)
        return W3DR_OK;
    const struct texture *texture =
        texture_require(scene->assets, &scene->kept, rules->texture, name);
    beam->texture = texture && !texture->missing ? texture : NULL;
    return texture ? W3DR_OK : W3DR_ERROR_MEMORY;
}

struct flat_material beam_material(const struct beam *beam) {
    return flat_material_of(&(w3dr_shading){W3DR_BLEND_ADDITIVE, .two_sided = true}, beam->texture);
}

float beam_v(const w3dr_scene *scene, const struct beam *beam, float tiling, uint32_t point) {
    double scrolled = (double)(scene->time - beam->birth) / 1000 * beam->rules.scroll_rate;
    return (float)point * clamp(tiling, 0, MOST_TILING) + (float)(scrolled - floor(scrolled));
}

static w3dr_result read_laser(w3dr_scene *scene, const struct game_draw *draw,
                              struct laser *laser) {
    TRY(beam_read(scene, draw->beam, laser->name, &laser->beam));
    struct game_beam *rules = &laser->beam.rules;
    if ((rules->beam_count > MOST_BEAMS || rules->segments > MOST_SEGMENTS) &&
        game_is_news(scene, "beams", laser->name))
        report(scene->host, DIAGNOSTIC_EFFECT_LIMIT, NOWHERE,
               "the laser %s is cut to the limits of %d for NumBeams and %d for Segments",
               laser->name, MOST_BEAMS, MOST_SEGMENTS);
    rules->beam_count = MIN(rules->beam_count, MOST_BEAMS);
    rules->segments = MIN(MAX(rules->segments, 1), MOST_SEGMENTS);
    return W3DR_OK;
}

static w3dr_result start_sparks(w3dr_scene *scene, const struct game_object *object,
                                struct laser *laser) {
    const struct game_behavior *update = game_behavior_of(object, BEHAVIOR_LASER);
    for (int i = 0; update && i < 2; i++) {
        struct particle_source source = {transform_at(i ? laser->desc.end : laser->desc.start)};
        TRY(particle_system_start_named(
            scene, i ? update->laser.target_system : update->laser.muzzle_system, laser->name,
            &source, &laser->sparks[i]));
    }
    return W3DR_OK;
}

static void end_laser(w3dr_scene *scene, uint32_t index) {
    struct lasers *lasers = &game_of(scene)->lasers;
    particle_system_finish(scene, lasers->slots.items[index].sparks[0]);
    particle_system_finish(scene, lasers->slots.items[index].sparks[1]);
    lasers->slots.items[index] = (struct laser){0};
    handles_release(&lasers->handles, index);
}

static uint64_t carrier_serial(const w3dr_scene *scene, const struct laser_desc *desc) {
    return scene->objects.placements.items[desc->carrier.index].model->resource.serial;
}

w3dr_result laser_start(w3dr_scene *scene, const struct game_object *object,
                        const struct laser_desc *desc, w3dr_laser *handle) {
    struct lasers *lasers = &game_of(scene)->lasers;
    TRY(CHECK_LIMIT(scene->host, NOWHERE, "lasers", handles_count(&lasers->handles), particles));
    const char *name = game_keep_name(scene, object->name);
    uint32_t slots = MAX(handles_next(&lasers->handles) + 1, lasers->slots.count);
    w3dr_laser made;
    if (!name || !array_resize(scene->host, &lasers->slots, slots) ||
        !handles_take(scene->host, &lasers->handles, &made.index, &made.generation))
        return W3DR_ERROR_MEMORY;
    struct laser *laser = &lasers->slots.items[made.index];
    *laser = (struct laser){name, *desc};
    laser->model_serial = desc->carrier.generation ? carrier_serial(scene, desc) : 0;
    w3dr_result result = read_laser(scene, game_draw_of(object, DRAWS_LASER), laser);
    if (result == W3DR_OK)
        result = start_sparks(scene, object, laser);
    if (result != W3DR_OK)
        end_laser(scene, made.index);
    else if (handle)
        *handle = made;
    return result;
}

w3dr_result lasers_reread(w3dr_scene *scene) {
    struct game *game = game_of(scene);
    for (uint32_t i = 0; i < game->lasers.slots.count; i++) {
        struct laser *laser = &game->lasers.slots.items[i];
        const struct game_object *object =
            laser->name ? game_object(game->definitions, laser->name) : NULL;
        const struct game_draw *draw = object ? game_draw_of(object, DRAWS_LASER) : NULL;
        laser->beam.rules.beam_count = 0;
        if (draw)
            TRY(read_laser(scene, draw, laser));
    }
    return W3DR_OK;
}

void lasers_tick(w3dr_scene *scene) {
    struct lasers *lasers = &game_of(scene)->lasers;
    for (uint32_t i = 0; i < lasers->slots.count; i++) {
        struct laser_desc *desc = &lasers->slots.items[i].desc;
        if (desc->ticks > 0 && lasers->slots.items[i].age++ == desc->ticks) {
            end_laser(scene, i);
        } else if (object_exists(scene, desc->carrier) &&
                   carrier_serial(scene, desc) == lasers->slots.items[i].model_serial) {
            transform muzzle = bone_in_world(scene, desc->carrier, desc->bone);
            desc->start = transform_origin(&muzzle);
        }
    }
}

bool lasers_playing(const struct lasers *lasers) {
    for (uint32_t i = 0; i < lasers->slots.count; i++)
        if (lasers->slots.items[i].desc.ticks > 0)
            return true;
    return false;
}

static bool arches(const struct game_beam *rules) {
    return rules->arc_height > 0 && rules->segments > 1;
}

box lasers_bounds(const struct lasers *lasers) {
    box all = BOX_EMPTY;
    for (uint32_t i = 0; i < lasers->slots.count; i++) {
        const struct laser *laser = &lasers->slots.items[i];
        const struct game_beam *rules = &laser->beam.rules;
        if (rules->beam_count == 0)
            continue;
        float reach = max_float(fabsf(rules->inner_width), fabsf(rules->outer_width)) / 2;
        box bounds =
            box_union(box_around(laser->desc.start, reach), box_around(laser->desc.end, reach));
        bounds.max.z += arches(rules) ? rules->arc_height : 0;
        all = box_union(all, bounds);
    }
    return all;
}

static vec3 point_on_arc(const w3dr_scene *scene, const struct laser *laser, float share) {
    vec3 at = vec3_lerp(laser->desc.start, laser->desc.end, share);
    at.z = max_float(at.z + laser->beam.rules.arc_height * sinf(PI * share),
                     w3dr_ground_height(scene, at.x, at.y) + ARC_CLEARANCE);
    return at;
}

static void submit_piece(const w3dr_scene *scene, struct draw_list *list,
                         const struct viewpoint *from, const struct beam *beam, vec3 start,
                         vec3 end) {
    const struct game_beam *rules = &beam->rules;
    struct flat_material material = beam_material(beam);
    vec3 inner = vec3_of_vec4(rules->inner_color);
    vec3 outwards = vec3_sub(vec3_of_vec4(rules->outer_color), inner);
    for (uint32_t i = 0; i < rules->beam_count; i++) {
        float share = i > 0 ? (float)i / (float)(rules->beam_count - 1) : 0;
        float width = lerp(rules->inner_width, rules->outer_width, share);
        vec3 color = rules->beam_count == 1
                         ? vec3_scale(inner, rules->inner_color.w)
                         : vec3_add_scaled(inner, outwards, share * rules->inner_color.w);
        float tiling = 1;
        if (rules->tiled && beam->texture && width > 0)
            tiling = rules->tiling * vec3_distance(start, end) / width *
                     (float)beam->texture->image.width / (float)beam->texture->image.height;
        struct ribbon_point ends[2] = {
            {start, width / 2, beam_v(scene, beam, tiling, 0), pack_color(color, 1)},
            {end, width / 2, beam_v(scene, beam, tiling, 1), pack_color(color, 1)}};
        streak_submit_piece(list, from, &material, ends);
    }
}

void lasers_submit(w3dr_scene *scene, struct draw_list *list, const struct viewpoint *from) {
    const struct lasers *lasers = &game_of(scene)->lasers;
    for (uint32_t i = 0; i < lasers->slots.count; i++) {
        const struct laser *laser = &lasers->slots.items[i];
        const struct game_beam *rules = &laser->beam.rules;
        for (uint32_t piece = 0; piece < rules->segments; piece++) {
            vec3 start = laser->desc.start;
            vec3 end = laser->desc.end;
            if (arches(rules)) {
                float count = (float)rules->segments;
                start = point_on_arc(scene, laser,
                                     piece > 0 ? (float)piece / count - rules->overlap : 0);
                end = point_on_arc(
                    scene, laser,
                    piece + 1 < rules->segments ? (float)(piece + 1) / count + rules->overlap : 1);
            }
            submit_piece(scene, list, from, &laser->beam, start, end);
        }
    }
}

void lasers_free(const struct host *host, struct lasers *lasers) {
    handles_free(host, &lasers->handles);
    array_free(host, &lasers->slots);
}

static w3dr_result check_ends(const w3dr_scene *scene, vec3 start, vec3 end) {
    return vec3_is_finite(start) && vec3_is_finite(end)
               ? W3DR_OK
               : bad_argument(scene->host, "the ends of a laser must be finite");
}

w3dr_result w3dr_laser_create(w3dr_scene *scene, const char *name, w3dr_vec3 start, w3dr_vec3 end,
                              w3dr_laser *laser) {
    if (laser)
        *laser = (w3dr_laser){0};
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    if (!name)
        return bad_argument(scene->host, "a laser needs the name of an Object block");
    TRY(check_ends(scene, start, end));
    TRY(game_update(scene));
    const struct game_object *object = game_object(game_of(scene)->definitions, name);
    if (!object)
        return game_report_unknown(scene, GAME_KIND_OBJECT, name);
    if (!game_draw_of(object, DRAWS_LASER))
        return report(scene->host, DIAGNOSTIC_NOT_FOUND, NOWHERE,
                      "the object %s is no laser: it has no W3DLaserDraw", name);
    return laser_start(scene, object, &(struct laser_desc){start, end}, laser);
}

static w3dr_result check_laser(const w3dr_scene *scene, w3dr_laser laser) {
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    return game_of(scene) &&
                   handles_valid(&game_of(scene)->lasers.handles, laser.index, laser.generation)
               ? W3DR_OK
               : stale_handle(scene->host, "laser");
}

w3dr_result w3dr_laser_set_ends(w3dr_scene *scene, w3dr_laser laser, w3dr_vec3 start,
                                w3dr_vec3 end) {
    TRY(check_laser(scene, laser));
    TRY(check_ends(scene, start, end));
    game_of(scene)->lasers.slots.items[laser.index].desc = (struct laser_desc){start, end};
    return W3DR_OK;
}

w3dr_result w3dr_laser_destroy(w3dr_scene *scene, w3dr_laser laser) {
    TRY(check_laser(scene, laser));
    end_laser(scene, laser.index);
    return W3DR_OK;
}
