/* Roads, bridges, tracks and shore waves: a draw for each texture. */
#include "render/ground/gpu_ground.h"

#include "shader_code.h"

#define GROUND_MESH_PROGRAM(shader)                                                                \
    {                                                                                              \
        &(shader), sizeof(struct ground_vertex), {                                                 \
            {GPU_ATTRIBUTE_FLOAT3, offsetof(struct ground_vertex, position)},                      \
                {GPU_ATTRIBUTE_FLOAT2, offsetof(struct ground_vertex, uv)},                        \
                {GPU_ATTRIBUTE_FLOAT4, offsetof(struct ground_vertex, normal)},                    \
        }                                                                                          \
    }

static const struct gpu_program flat_programs[] = {
    GROUND_MESH_PROGRAM(shader_ground_strip), GROUND_MESH_PROGRAM(shader_ground_strip_shrouded)};
static const struct gpu_program bridge_programs[] = {GROUND_MESH_PROGRAM(shader_bridge),
                                                     GROUND_MESH_PROGRAM(shader_bridge_shrouded)};
static const struct gpu_program bridge_shadow_program = GROUND_MESH_PROGRAM(shader_bridge_shadow);

struct mesh_draw {
    struct ground_constants constants;
    struct gpu_draw draw;
};

/* For what lies flat on something else. */
static struct gpu_state flat_state(const struct frame *frame, bool two_sided) {
    return (struct gpu_state){GPU_BLEND_ALPHA, .keep_depth = true, .depth_bias = GPU_BIAS_NEARER,
                              .two_sided = two_sided, .wireframe = frame->pass->wireframe};
}

static void begin_flat(const struct frame *frame, const struct viewpoint *from, bool two_sided,
                       struct mesh_draw *call) {
    ground_draw_begin(frame, from, &call->constants, &call->draw);
    call->draw.program = &flat_programs[frame->shroud != NULL];
    call->draw.state = flat_state(frame, two_sided);
}

static void draw_parts(struct frame *frame, const struct ground_mesh *mesh, struct range parts,
                       struct mesh_buffers buffers, struct mesh_draw *call) {
    call->draw.vertices = buffers.vertices;
    call->draw.indices = buffers.indices;
    for (uint32_t i = parts.first; i < range_end(parts); i++) {
        const struct ground_part *part = &mesh->parts.items[i];
        call->constants.tint = surface_tint(&part->surface);
        call->draw.bindings.textures[GROUND_SLOT_SURFACE] =
            frame_texture(frame, surface_texture(&part->surface), TEXTURE_PLAIN);
        call->draw.first = part->first;
        call->draw.count = part->count;
        gpu_draw(frame->gpu, &call->draw);
    }
}

void roads_draw(struct frame *frame, const struct viewpoint *from) {
    struct mesh_draw call;
    begin_flat(frame, from, false, &call);
    ground_draw_add_overlays(frame, GROUND_CLOUDS | GROUND_MACRO, &call.constants, &call.draw);
    const struct ground_mesh *roads = &frame_ground(frame)->roads;
    draw_parts(frame, roads, (struct range){0, roads->parts.count},
               frame->renderer->ground.current->roads, &call);
}

void bridges_draw(struct frame *frame, const struct viewpoint *from) {
    struct mesh_draw call;
    ground_draw_begin(frame, from, &call.constants, &call.draw);
    call.draw.state.two_sided = true;
    if (from->kind == VIEW_OF_SUN) {
        call.draw.program = &bridge_shadow_program;
        call.draw.state.depth_bias = GPU_BIAS_FARTHER;
    } else {
        call.draw.program = &bridge_programs[frame->shroud != NULL];
        call.draw.state.blend = GPU_BLEND_ALPHA;
        ground_draw_add_overlays(frame, GROUND_CLOUDS, &call.constants, &call.draw);
    }
    const struct ground_mesh *bridges = &frame_ground(frame)->bridges;
    draw_parts(frame, bridges, (struct range){0, bridges->parts.count},
               frame->renderer->ground.current->bridges, &call);
}

void strips_draw(struct frame *frame, struct range parts, uint32_t flags) {
    struct mesh_draw call;
    begin_flat(frame, frame->camera, true, &call);
    call.constants.flags = flags;
    ground_light_as_mark(&call.constants);
    draw_parts(frame, &frame->list->ground.strips, parts, frame->renderer->ground.strip_streams,
               &call);
}

void strips_warm_up(struct frame *frame) {
    for (size_t i = 0; i < COUNT_OF(flat_programs); i++)
        warm_up_in_view(frame, &flat_programs[i], flat_state(frame, true));
}
