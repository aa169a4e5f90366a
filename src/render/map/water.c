/* Lakes and rivers, in the order of the file. One level of water is mirrored in a frame: that of
 * the water which fills most of the picture. */
#include "render/map/map_renderer.h"

#include "shader_code.h"

/* Of the game's water clock, which gains 0.002 in a frame of 33 ms. */
#define MS_PER_TICK 16500.0
/* Water this near to the mirror's level shows its picture too. */
#define MIRROR_TOLERANCE 2.5F

static const struct gpu_program program = {
    &shader_water,
    sizeof(struct ground_vertex),
    {{GPU_ATTRIBUTE_FLOAT3, offsetof(struct ground_vertex, position)},
     {GPU_ATTRIBUTE_FLOAT2, offsetof(struct ground_vertex, uv)}}};

bool map_mirror_level(struct frame *frame, struct map_renderer *map, float *level) {
    const struct water *water = &map->map->water;
    const struct terrain *terrain = &map->map->terrain;
    uint32_t layers = W3DR_LAYER_WATER | W3DR_LAYER_REFLECTION;
    if ((map->map->layers & layers) != layers || frame->desc.look == W3DR_LOOK_CLASSIC ||
        water->bodies.count == 0)
        return false;
    float *shares = frame_scratch(frame, water->bodies.count, sizeof *shares);
    if (!shares)
        return false;
    for (uint32_t i = 0; i < water->bodies.count; i++)
        shares[i] = 0;

    float largest = 0;
    for (uint32_t i = 0; i < terrain->patches.count; i++) {
        const struct wet_patch *patch = &water->patches[i];
        if (patch->samples == 0)
            continue;
        box surface = terrain->patches.items[i].bounds;
        surface.min.z = surface.max.z = water->bodies.items[patch->body].level;
        if (surface.min.z >= frame->camera.position.z ||
            !frustum_meets_box(&frame->camera.frustum, surface))
            continue;
        vec3 away = vec3_sub(box_center(surface), frame->camera.position);
        shares[patch->body] += (float)patch->samples / max_float(vec3_dot(away, away), 1);
        if (shares[patch->body] > largest) {
            largest = shares[patch->body];
            map->mirror_level = *level = surface.min.z;
        }
    }
    return largest > 0;
}

/* In double precision, so that water still flows smoothly after days. */
static struct water_constants constants_at(const struct scene_map *map, uint64_t time_ms) {
    const double turn = 2 * acos(-1);
    double clock = (double)time_ms / MS_PER_TICK;
    return (struct water_constants){
        .grid = terrain_grid_of(map),
        .color = map->water.color,
        .sway = {0.02F * (float)cos(11 * clock), 0.02F * (float)cos(5 * clock)},
        .lake_phase = (float)fmod(25 * clock, turn),
        .river_phase = (float)fmod(3 * clock, turn),
        .drift = (float)fmod(clock, 1),
        .opaque_depth = map->water.opaque_depth,
        .deep_opacity = map->water.deep_opacity};
}

static struct gpu_bindings bindings_of(struct frame *frame, const struct map_renderer *renderer,
                                       struct gpu_texture *reflection) {
    const struct water *water = &renderer->map->water;
    const struct ground_surface *surfaces[] = {[WATER_SLOT_SURFACE] = &water->surface,
                                               [WATER_SLOT_BUBBLES] = &water->bubbles,
                                               [WATER_SLOT_NOISE] = &water->noise,
                                               [WATER_SLOT_RIVER_EDGE] = &water->river_edge};
    struct gpu_bindings bindings = {.samplers = {[0] = frame_sampler(frame, NULL),
                                                 [1] = {GPU_FILTER_TOP_LEVEL},
                                                 [3] = {GPU_FILTER_TOP_LEVEL, true, true}}};
    for (size_t i = 0; i < COUNT_OF(surfaces); i++)
        bindings.textures[i] = frame_texture(frame, surface_texture(surfaces[i]), TEXTURE_PLAIN);
    bindings.textures[WATER_SLOT_REFLECTION] = reflection;
    bindings.buffers[GROUND_SLOT_SAMPLES] = renderer->samples;
    bindings.buffers[GROUND_SLOT_CELLS] = renderer->cells;
    return bindings;
}

static uint32_t common_flags(const struct frame *frame, const struct water *water) {
    bool sparkles = surface_is_real(&water->bubbles) && surface_is_real(&water->noise);
    return (water->soft_shores ? WATER_SOFT_SHORES : 0U) | (water->additive ? WATER_ADDITIVE : 0U) |
           (sparkles ? WATER_SPARKLES : 0U) |
           (frame->desc.look == W3DR_LOOK_CLASSIC ? 0U : WATER_ENDS_WITH_MAP);
}

static void draw_bodies(struct frame *frame, const struct map_renderer *renderer,
                        struct gpu_texture *reflection) {
    const struct water *water = &renderer->map->water;
    struct water_constants constants = constants_at(renderer->map, frame->scene->time);
    struct gpu_draw draw = {
        .program = &program,
        .state = {.blend = water->additive ? GPU_BLEND_ADDITIVE_BY_ALPHA : GPU_BLEND_ALPHA,
                  .keep_depth = true,
                  .two_sided = true,
                  .wireframe = frame->desc.wireframe},
        .bindings = bindings_of(frame, renderer, reflection),
        .vertices = renderer->water.vertices,
        .indices = renderer->water.indices};
    draw.bindings.constants = &constants;
    draw.bindings.constants_size = sizeof constants;

    uint32_t common = common_flags(frame, water);
    for (uint32_t i = 0; i < water->bodies.count; i++) {
        const struct water_body *body = &water->bodies.items[i];
        if ((!body->shows && common & WATER_ENDS_WITH_MAP) ||
            !frustum_meets_box(&frame->camera.frustum, body->bounds))
            continue;
        bool reflects =
            reflection && fabsf(body->level - renderer->mirror_level) < MIRROR_TOLERANCE;
        uint32_t flags =
            common | (body->is_river ? WATER_RIVER : 0U) | (reflects ? WATER_REFLECTS : 0U);
        if (flags != constants.flags || body->first != draw.first + draw.count) {
            gpu_draw(frame->gpu, &draw);
            constants.flags = flags;
            draw.first = body->first;
            draw.count = 0;
        }
        draw.count += body->count;
    }
    gpu_draw(frame->gpu, &draw);
}

void map_draw_water(struct frame *frame, struct map_renderer *map, struct gpu_texture *reflection) {
    if (map->map->layers & W3DR_LAYER_WATER && map->water.indices)
        draw_bodies(frame, map, reflection);
    waves_draw(frame, map);
}
