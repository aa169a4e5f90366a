/* Lakes and rivers, in the order of the file. */
#include "render/ground/gpu_ground.h"

#include "shader_code.h"

/* Of the game's water clock, which gains 0.002 in a frame of 33 ms. */
#define MS_PER_TICK 16500.0

#define WATER_PROGRAM(shader)                                                                      \
    {                                                                                              \
        &(shader), sizeof(struct ground_vertex), {                                                 \
            {GPU_ATTRIBUTE_FLOAT3, offsetof(struct ground_vertex, position)}, {                    \
                GPU_ATTRIBUTE_FLOAT2, offsetof(struct ground_vertex, uv)                           \
            }                                                                                      \
        }                                                                                          \
    }

static const struct gpu_program programs[] = {WATER_PROGRAM(shader_water),
                                              WATER_PROGRAM(shader_water_shrouded)};
static const struct gpu_program river_shroud = WATER_PROGRAM(shader_river_shroud);

/* In double precision, so that water still flows smoothly after days. */
static struct water_constants constants_at(const struct ground *ground, uint64_t time_ms) {
    const double turn = 2 * acos(-1);
    double clock = (double)time_ms / MS_PER_TICK;
    return (struct water_constants){
        .grid = terrain_grid_of(ground),
        .color = ground->water.color,
        .sway = {0.02F * (float)cos(11 * clock), 0.02F * (float)cos(5 * clock)},
        .lake_phase = (float)fmod(25 * clock, turn),
        .river_phase = (float)fmod(3 * clock, turn),
        .drift = (float)fmod(clock, 1),
        .opaque_depth = ground->water.opaque_depth,
        .deep_opacity = ground->water.deep_opacity};
}

static struct gpu_bindings bindings_of(struct frame *frame, struct gpu_texture *reflection) {
    const struct water *water = &frame_ground(frame)->water;
    const struct ground_surface *surfaces[] = {[WATER_SLOT_SURFACE] = &water->surface,
                                               [WATER_SLOT_BUBBLES] = &water->bubbles,
                                               [WATER_SLOT_NOISE] = &water->noise,
                                               [WATER_SLOT_RIVER_EDGE] = &water->river_edge};
    struct gpu_bindings bindings = {
        .samplers = {[GROUND_SLOT_SURFACE_SAMPLER] = frame_sampler(frame, NULL),
                     [WATER_SLOT_TOP_LEVEL_SAMPLER] = {GPU_FILTER_TOP_LEVEL},
                     [SLOT_CLAMPED_SAMPLER] = {GPU_FILTER_TOP_LEVEL, true, true}}};
    for (size_t i = 0; i < COUNT_OF(surfaces); i++)
        bindings.textures[i] = frame_texture(frame, surface_texture(surfaces[i]), TEXTURE_PLAIN);
    bindings.textures[WATER_SLOT_REFLECTION] = reflection;
    bindings.buffers[GROUND_SLOT_SAMPLES] = frame->renderer->ground.current->samples;
    bindings.buffers[GROUND_SLOT_CELLS] = frame->renderer->ground.current->cells;
    frame_bind_shroud(frame, &bindings);
    return bindings;
}

static uint32_t common_flags(const struct frame *frame, const struct water *water) {
    bool sparkles = surface_is_real(&water->bubbles) && surface_is_real(&water->noise);
    return (water->soft_shores ? WATER_SOFT_SHORES : 0U) | (water->additive ? WATER_ADDITIVE : 0U) |
           (sparkles ? WATER_SPARKLES : 0U) |
           (frame->settings.look == W3DR_LOOK_CLASSIC ? 0U : WATER_ENDS_WITH_MAP);
}

static void draw_run(struct frame *frame, struct gpu_draw *draw, uint32_t flags) {
    bool is_river = flags & WATER_RIVER;
    draw->program = &programs[frame->shroud && !is_river];
    gpu_draw(frame->gpu, draw);
    if (!frame->shroud || !is_river)
        return;
    struct gpu_draw again = *draw;
    again.program = &river_shroud;
    again.state.blend = GPU_BLEND_MULTIPLY;
    gpu_draw(frame->gpu, &again);
}

static void draw_bodies(struct frame *frame, struct gpu_texture *reflection) {
    const struct water *water = &frame_ground(frame)->water;
    struct water_constants constants = constants_at(frame_ground(frame), frame->pass->time);
    struct gpu_draw draw = {
        .state = {.blend = water->additive ? GPU_BLEND_ADDITIVE_BY_ALPHA : GPU_BLEND_ALPHA,
                  .keep_depth = true,
                  .two_sided = true,
                  .wireframe = frame->pass->wireframe},
        .bindings = bindings_of(frame, reflection),
        .vertices = frame->renderer->ground.current->water.vertices,
        .indices = frame->renderer->ground.current->water.indices};
    draw.bindings.constants = &constants;
    draw.bindings.constants_size = sizeof constants;

    uint32_t common = common_flags(frame, water);
    for (uint32_t i = 0; i < water->bodies.count; i++) {
        const struct water_body *body = &water->bodies.items[i];
        if ((!body->shows && common & WATER_ENDS_WITH_MAP) ||
            (body->is_river && frame->pass->ground.hides_rivers) ||
            !frustum_meets_box(&frame->camera->frustum, body->bounds))
            continue;
        bool reflects =
            reflection && fabsf(body->level - frame->pass->ground.mirror_level) < MIRROR_TOLERANCE;
        uint32_t flags =
            common | (body->is_river ? WATER_RIVER : 0U) | (reflects ? WATER_REFLECTS : 0U);
        if (flags != constants.flags || body->first != draw.first + draw.count) {
            draw_run(frame, &draw, constants.flags);
            constants.flags = flags;
            draw.first = body->first;
            draw.count = 0;
        }
        draw.count += body->count;
    }
    draw_run(frame, &draw, constants.flags);
}

void water_draw(struct frame *frame, struct gpu_texture *reflection) {
    if (frame_ground(frame)->shows_water && frame->renderer->ground.current->water.indices)
        draw_bodies(frame, reflection);
    strips_draw(frame, frame->pass->ground.waves, GROUND_UNLIT);
}
