/* Roads, bridges, tracks and shore waves: a draw for each texture. */
#include "render/map/map_renderer.h"

#include "shader_code.h"

#define GROUND_MESH_PROGRAM(shader)                                                                \
    {                                                                                              \
        &(shader), sizeof(struct ground_vertex), {                                                 \
            {GPU_ATTRIBUTE_FLOAT3, offsetof(struct ground_vertex, position)},                      \
                {GPU_ATTRIBUTE_FLOAT2, offsetof(struct ground_vertex, uv)},                        \
                {GPU_ATTRIBUTE_FLOAT4, offsetof(struct ground_vertex, normal)},                    \
        }                                                                                          \
    }

static const struct gpu_program flat_program = GROUND_MESH_PROGRAM(shader_ground_mesh);
static const struct gpu_program bridge_program = GROUND_MESH_PROGRAM(shader_bridge);
static const struct gpu_program bridge_shadow_program = GROUND_MESH_PROGRAM(shader_bridge_shadow);

struct mesh_draw {
    struct ground_constants constants;
    struct gpu_draw draw;
};

/* For what lies flat on something else. */
static void begin_flat(const struct frame *frame, const struct map_renderer *renderer,
                       const struct viewpoint *from, struct mesh_draw *call) {
    ground_draw_begin(frame, renderer, from, &call->constants, &call->draw);
    call->draw.program = &flat_program;
    call->draw.state.blend = GPU_BLEND_ALPHA;
    call->draw.state.keep_depth = true;
    call->draw.state.depth_bias = GPU_BIAS_NEARER;
}

static void draw_parts(struct frame *frame, const struct ground_mesh *mesh,
                       struct mesh_buffers buffers, struct mesh_draw *call) {
    call->draw.vertices = buffers.vertices;
    call->draw.indices = buffers.indices;
    for (uint32_t i = 0; i < mesh->parts.count; i++) {
        const struct ground_part *part = &mesh->parts.items[i];
        call->constants.tint = surface_tint(&part->surface);
        call->draw.bindings.textures[GROUND_SLOT_SURFACE] =
            frame_texture(frame, surface_texture(&part->surface), TEXTURE_PLAIN);
        call->draw.first = part->first;
        call->draw.count = part->count;
        gpu_draw(frame->gpu, &call->draw);
    }
}

void roads_draw(struct frame *frame, struct map_renderer *renderer, const struct viewpoint *from) {
    struct mesh_draw call;
    begin_flat(frame, renderer, from, &call);
    ground_draw_add_overlays(frame, renderer->map, GROUND_CLOUDS | GROUND_MACRO, &call.constants,
                             &call.draw);
    draw_parts(frame, &renderer->map->roads, renderer->roads, &call);
}

void bridges_draw(struct frame *frame, struct map_renderer *renderer,
                  const struct viewpoint *from) {
    struct mesh_draw call;
    ground_draw_begin(frame, renderer, from, &call.constants, &call.draw);
    call.draw.state.two_sided = true;
    if (from->kind == PASS_SHADOW) {
        call.draw.program = &bridge_shadow_program;
        call.draw.state.depth_bias = GPU_BIAS_FARTHER;
    } else {
        call.draw.program = &bridge_program;
        call.draw.state.blend = GPU_BLEND_ALPHA;
        ground_draw_add_overlays(frame, renderer->map, GROUND_CLOUDS, &call.constants, &call.draw);
    }
    draw_parts(frame, &renderer->map->bridges.mesh, renderer->bridges, &call);
}

/* A mesh that was built for this frame. */
static void draw_moving(struct frame *frame, struct map_renderer *renderer, w3dr_result built,
                        const struct ground_mesh *mesh, uint32_t flags) {
    if (built != W3DR_OK)
        frame_fail(frame, built);
    if (built != W3DR_OK || mesh->indices.count == 0)
        return;
    gpu_upload(frame->gpu, renderer->moving.vertices, mesh->vertices.items, mesh->vertices.count);
    gpu_upload(frame->gpu, renderer->moving.indices, mesh->indices.items, mesh->indices.count);
    struct mesh_draw call;
    begin_flat(frame, renderer, &frame->camera, &call);
    call.constants.flags = flags;
    ground_light_as_mark(&call.constants);
    call.draw.state.two_sided = true;
    draw_parts(frame, mesh, renderer->moving, &call);
}

void tracks_draw(struct frame *frame, struct map_renderer *renderer) {
    w3dr_result built = tracks_build_mesh(frame->scene, &renderer->tracks);
    draw_moving(frame, renderer, built, &renderer->tracks, 0);
}

void waves_draw(struct frame *frame, struct map_renderer *renderer) {
    w3dr_result built = waves_build_mesh(renderer->map, frame->scene->time, &renderer->waves);
    draw_moving(frame, renderer, built, &renderer->waves, GROUND_UNLIT);
}
