/* A vehicle's track is a ribbon with an edge for about every cell that it drives. Edges fade as
 * they age and as newer ones push them toward the tail. */
#include "base/text.h"
#include "game/map/ground.h"
#include "game/map/map.h"
#include "game/map/stand_ins.h"
#include "game/world.h"

#include <string.h>

#define EDGE_SPACING 10.0F
#define LIFT 2.0F
#define LIFT_OVER_DECK 0.25F
#define AIRBORNE_HEIGHT 9.0F
#define DEFAULT_WIDTH 14.0F
#define TREAD_WIDTH 4.0F
enum { MOST_EDGES = 4096 }; /* of one ribbon, whatever GameData says */

static uint32_t edges_kept(const struct game_settings *settings) {
    return MIN(MAX(settings->track_edges, 2), MOST_EDGES);
}

static float width_of(const struct objects *objects, uint32_t object) {
    const struct model *model = objects->placements.items[object].model;
    const transform *treads[2] = {NULL, NULL};
    for (uint32_t i = 0; i < model->bone_count; i++) {
        if (name_equals(model->pivots[i].name, "TREADFX01"))
            treads[0] = &model->rest_pose[i];
        if (name_equals(model->pivots[i].name, "TREADFX02"))
            treads[1] = &model->rest_pose[i];
    }
    if (!treads[0] || !treads[1])
        return DEFAULT_WIDTH;
    transform world = object_world(objects, object);
    return TREAD_WIDTH + transform_scale(&world) * vec3_distance(transform_origin(treads[0]),
                                                                 transform_origin(treads[1]));
}

static w3dr_result find_surface(w3dr_scene *scene, const char *texture, uint32_t *index) {
    struct ground_surface surface;
    TRY(surface_find(scene->assets, &scene->kept, texture, STAND_IN_TRACK, &surface));
    struct marks *marks = marks_of(scene);
    for (*index = 0; *index < marks->track_surfaces.count; ++*index)
        if (marks->track_surfaces.items[*index].real == surface.real)
            return W3DR_OK;
    return array_push(scene->host, &marks->track_surfaces, surface) ? W3DR_OK : W3DR_ERROR_MEMORY;
}

w3dr_result w3dr_object_set_tracks(w3dr_scene *scene, w3dr_object object, const char *texture) {
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    TRY(object_check(scene, object));
    struct marks *marks = marks_start(scene);
    if (!marks)
        return W3DR_ERROR_MEMORY;
    uint32_t *flags = &scene->objects.placements.items[object.index].flags;
    uint32_t older = *flags & OBJECT_HAS_LEFT_TRACKS ? marks->tracks.count : 0;
    *flags |= OBJECT_HAS_LEFT_TRACKS;
    if (texture) {
        struct vehicle_track track = {.object = object, .unseen_edges = 2};
        TRY(find_surface(scene, texture, &track.surface));
        if (!array_push(scene->host, &marks->tracks, track))
            return W3DR_ERROR_MEMORY;
    }
    for (struct vehicle_track *track = marks->tracks.items; older > 0; older--, track++)
        if (track->object.index == object.index && track->object.generation == object.generation)
            track->object = (w3dr_object){0};
    return W3DR_OK;
}

static void forget_oldest(struct vehicle_track *track, uint32_t count) {
    if (count == 0)
        return;
    track->edges.count -= count;
    memmove(track->edges.items, track->edges.items + count,
            track->edges.count * sizeof(struct track_edge));
}

static w3dr_result follow(w3dr_scene *scene, struct vehicle_track *track) {
    const struct scene_map *map = map_of(scene);
    const struct placement *placement = &scene->objects.placements.items[track->object.index];
    vec3 place = placement->position;
    vec2 travel = vec2_sub((vec2){place.x, place.y}, track->anchor);
    if (track->anchored && vec2_length(travel) < EDGE_SPACING)
        return W3DR_OK;
    track->anchor = (vec2){place.x, place.y};
    if (!track->anchored) {
        track->anchored = true;
        track->width = width_of(&scene->objects, track->object.index);
        return W3DR_OK;
    }

    vec3 ground = {place.x, place.y, ground_height(&map->file, place.x, place.y)};
    vec3 normal = {0, 0, 1};
    if (bridges_deck_under(&map->bridges, place, &ground.z))
        ground.z += LIFT_OVER_DECK;
    else
        normal = ground_normal(&map->file, place.x, place.y);
    /* Two unseen edges end the ribbon here and begin it again where the object comes back. */
    bool away = placement->flags & (OBJECT_UNSEEN | OBJECT_LEAVES_NO_TRACKS) ||
                place.z > ground.z + AIRBORNE_HEIGHT;
    if (away && track->unseen_edges > 0)
        return W3DR_OK;

    uint32_t most = edges_kept(&map->settings);
    if (!array_reserve(scene->host, &track->edges, most))
        return W3DR_ERROR_MEMORY;
    forget_oldest(track, track->edges.count - MIN(track->edges.count, most - 1));
    vec3 right = vec3_cross(vec3_normalize((vec3){travel.x, travel.y, 0}), normal);
    ground.z += LIFT;
    uint32_t count = track->edges.count++;
    track->edges.items[count] =
        (struct track_edge){.left = vec3_add_scaled(ground, right, -track->width / 2),
                            .right = vec3_add_scaled(ground, right, track->width / 2),
                            .time_ms = scene->time,
                            .visible = !away && track->unseen_edges == 0,
                            .odd = count == 0 || !track->edges.items[count - 1].odd};
    track->unseen_edges = away ? 1 : MAX(track->unseen_edges, 1) - 1;
    return W3DR_OK;
}

w3dr_result tracks_advance(w3dr_scene *scene) {
    const struct scene_map *map = map_of(scene);
    struct marks *marks = marks_of(scene);
    bool laying = map->settings.make_track_marks && map->layers & W3DR_LAYER_TRACKS;
    for (uint32_t i = marks->tracks.count; i-- > 0;) {
        struct vehicle_track *track = &marks->tracks.items[i];
        uint32_t faded = 0;
        while (faded < track->edges.count &&
               scene->time - track->edges.items[faded].time_ms >= map->settings.track_fade_ms)
            faded++;
        forget_oldest(track, faded);
        bool driven = object_exists(scene, track->object);
        if (driven && laying)
            TRY(follow(scene, track));
        if (!driven && track->edges.count == 0) {
            array_free(scene->host, &track->edges);
            array_remove_unordered(&marks->tracks, i);
        }
    }
    return W3DR_OK;
}

static float opacity_of(const w3dr_scene *scene, const struct vehicle_track *track,
                        uint32_t index) {
    const struct game_settings *settings = &map_of(scene)->settings;
    const struct track_edge *edge = &track->edges.items[index];
    if (!edge->visible)
        return 0;
    float age = (float)(scene->time - edge->time_ms) / (float)MAX(settings->track_fade_ms, 1);
    float opaque = (float)settings->track_opaque_edges;
    float pushed = ((float)(track->edges.count - index) - opaque) /
                   max_float((float)edges_kept(settings) - opaque, 1);
    return (1 - saturate(age)) * (1 - saturate(pushed));
}

static bool add_ribbon(const w3dr_scene *scene, const struct vehicle_track *track,
                       struct ground_mesh *mesh) {
    for (uint32_t i = 0; i < track->edges.count; i++) {
        const struct track_edge *edge = &track->edges.items[i];
        struct ground_vertex left = {
            edge->left, {0, edge->odd ? 1.0F : 0.0F}, {0, 0, 1}, opacity_of(scene, track, i)};
        struct ground_vertex right = left;
        right.position = edge->right;
        right.uv.x = 1;
        if (!ground_mesh_add_rung(scene->host, mesh, left, right, i == 0))
            return false;
    }
    return true;
}

w3dr_result tracks_add_to_mesh(const w3dr_scene *scene, struct ground_mesh *mesh) {
    const struct marks *marks = marks_of(scene);
    /* Room for whole ribbons, so that one that grows allocates nothing. */
    size_t room = 0;
    for (uint32_t i = 0; i < marks->tracks.count; i++)
        room += marks->tracks.items[i].edges.count > 0 ? edges_kept(&map_of(scene)->settings) : 0;
    if (!array_reserve(scene->host, &mesh->vertices, mesh->vertices.count + 2 * room) ||
        !array_reserve(scene->host, &mesh->indices, mesh->indices.count + 6 * room))
        return W3DR_ERROR_MEMORY;

    for (uint32_t surface = 0; surface < marks->track_surfaces.count; surface++) {
        if (!ground_mesh_begin_part(scene->host, mesh, marks->track_surfaces.items[surface]))
            return W3DR_ERROR_MEMORY;
        for (uint32_t i = 0; i < marks->tracks.count; i++)
            if (marks->tracks.items[i].surface == surface &&
                !add_ribbon(scene, &marks->tracks.items[i], mesh))
                return W3DR_ERROR_MEMORY;
    }
    return W3DR_OK;
}

void tracks_erase(struct marks *marks) {
    for (uint32_t i = 0; i < marks->tracks.count; i++) {
        struct vehicle_track *track = &marks->tracks.items[i];
        track->edges.count = 0;
        track->anchored = false;
        track->unseen_edges = 2;
    }
}
