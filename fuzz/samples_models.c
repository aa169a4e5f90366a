/* W3D files of the kinds that the forge writes. */
#include "forge/w3d_effects_writer.h"
#include "samples.h"

static struct shape panel(void) {
    return panel_shape((vec3){0, 0, 1}, 2, 1);
}

static void put_tank(struct bytes *out) {
    put_hierarchy(
        out, "TANK",
        PIVOTS({"TURRET", 0, {0, 0, 2}}, {"LAMP", 1, {1, 0, 0}}, {"ROPESTART01", 0, {0, 1, 9}}));
    const quat turns[] = {QUAT_IDENTITY, turn_about((vec3){0, 0, 1}, 80), QUAT_IDENTITY};
    put_raw_animation(out, "TANK.TANK", 3, 15,
                      CHANNELS({1, W3D_CHANNEL_ROTATION, &turns[0].x},
                               {1, W3D_CHANNEL_Z, (float[]){0, 1, 0}},
                               {2, W3D_CHANNEL_VISIBILITY, (float[]){1, 0, 1}}));
    put_mesh(out, &(struct forge_mesh){"TANK.HOUSECOLOR", panel(),
                                       FORGE_STOPS_PROJECTILES | FORGE_CASTS_SHADOW,
                                       .passes = {{lit_material((vec3){1, 1, 1}),
                                                   .stages = {{"zhca_flag.tga", FORGE_CLAMP}}}}});
    struct shape skin = {.bone = 1};
    add_panel(&skin, (vec3){0, 0, 0}, 1, 1);
    put_mesh(out, &(struct forge_mesh){"TANK.SKIN", skin, FORGE_SKIN,
                                       .passes = {{.shader.blend = FORGE_ALPHA}}});
    put_collision_box(out, "TANK.BOUNDINGBOX", FORGE_BOX_ORIENTED | FORGE_STOPS_PROJECTILES,
                      (vec3){0, 0, 1}, (vec3){2, 1, 1});
    put_dazzle(out, "TANK.LAMP", "LAMP");
    put_hlod(out,
             &(struct forge_hlod){"TANK",
                                  .levels = {ENTRIES({"TANK.HOUSECOLOR", 0}),
                                             ENTRIES({"TANK.HOUSECOLOR", 0}, {"TANK.SKIN", 0},
                                                     {"TANK.BOUNDINGBOX", 0}, {"TANK.LAMP", 2})},
                                  .max_screen_sizes = {0.1F}, .aggregates = ENTRIES({"CRATE", 1})});
    put_hmodel(out, "TANK_H", "TANK", ENTRIES({NULL}));
    put_aggregate(out, "TANK_A", "TANK", "CRATE", "TURRET");
}

static void put_layered_mesh(struct bytes *out) {
    put_mesh(out,
             &(struct forge_mesh){
                 "LAYERS", panel(), FORGE_TWO_SIDED | FORGE_CAMERA_ALIGNED, 3, 3, 1,
                 .passes = {{.shader = {.detail_color = 2, .alpha_test = true, .specular = true},
                             .stages = {{"paint.tga", .texture_ids = (uint32_t[]){0, W3D_NONE}},
                                        {"detail.tga", FORGE_NO_MIPS}},
                             .vertex_colors = true,
                             .material_ids = (uint32_t[]){0, 1, 2, 3},
                             .shader_ids = (uint32_t[]){0, 3}},
                            {.shader = {FORGE_ADD, FORGE_GRADIENT_BUMP},
                             .stages = {{"paint.tga", FORGE_HEIGHT_MAP, W3D_MAPPER_BUMP_ENVIRONMENT,
                                         "BumpRotation=1\nBumpScale=2"},
                                        {"detail.tga", 0, W3D_MAPPER_ENVIRONMENT}}},
                            {.shader.blend = FORGE_MULTIPLY}}});
}

static void put_mapped_meshes(struct bytes *out) {
    static const struct forge_stage stages[2][4][W3D_STAGES] = {
        {{{"paint.tga", 0, W3D_MAPPER_LINEAR_OFFSET, "UPerSec=1\r\nVOffset=.5\r\nClampFix=yes"},
          {"paint.tga", 0, W3D_MAPPER_GRID, "FPS=9\nLog2Width=2\nLast=7\nOffset=3"}},
         {{"paint.tga", 0, W3D_MAPPER_ROTATE, "Speed=2\nUCenter=0.5"},
          {"paint.tga", 0, W3D_MAPPER_SINE, "UAmp=2\nVFreq=3 ; a remark"}},
         {{"paint.tga", 0, W3D_MAPPER_STEP, "UStep=0.1\nSPS=4"},
          {"paint.tga", 0, W3D_MAPPER_ZIGZAG, "UPerSec=1\nPeriod=2"}},
         {{"paint.tga", 0, W3D_MAPPER_RANDOM, "FPS=3"},
          {"paint.tga", 0, W3D_MAPPER_EDGE, "VPerSec=1\nUseReflect=1"}}},
        {{{"paint.tga", 0, W3D_MAPPER_GRID_WORLD_ENVIRONMENT, "Axis=X"},
          {"paint.tga", 0, W3D_MAPPER_SCREEN, "UScale=2"}}}};
    for (int i = 0; i < 2; i++) {
        struct forge_mesh mesh = {i ? "MAPPED2" : "MAPPED", panel(), .pass_count = i ? 1 : 4};
        for (int pass = 0; pass < W3D_MAX_PASSES; pass++)
            mesh.passes[pass] = (struct forge_pass){
                .shader.detail_color = 1, .stages = {stages[i][pass][0], stages[i][pass][1]}};
        put_mesh(out, &mesh);
    }
}

static void put_effects(struct bytes *out) {
    static const char *const names[] = {"SPARKS", "SMOKE", "TRAIL", "SHARDS", "BEAMS"};
    for (enum w3d_particle_mode mode = 0; mode <= W3D_PARTICLE_PRISMS; mode++)
        put_emitter(out, &(struct forge_emitter){
                             names[mode], mode % 2 ? "paint.tga" : NULL, .mode = mode,
                             .shader.blend = FORGE_ALPHA, .atlas_log2 = 1, .burst_size = 2,
                             .total = mode == W3D_PARTICLE_QUADS ? 5 : 0, .lifetime = 0.3F,
                             .bursts_per_second = 30, .position_volume = {mode % 4, {1, 1, 1}},
                             .velocity = {0, 0, 5}, .outward_speed = 1, .angle_spread = 1,
                             .color = {KEYS({0, {1, 0, 0}}, {0.1F, {0, 1, 0}}, {0.2F}), {0.1F}},
                             .spin.keys = KEYS({0, {1}}, {1, {2}}), .frame.keys = KEYS({0, {1}}),
                             .tail_seconds.keys = KEYS({0, {0.1F}}),
                             .ribbon = {W3D_RIBBON_TILED, .subdivisions = 2, .noise = 1}});
}

static void put_shapes(struct bytes *out) {
    put_emitter(out, &(struct forge_emitter){"OLD", "paint.tga", true, .bursts_per_second = 20});
    put_sphere(out, &(struct forge_effect_shape){
                        "BALL", "paint.tga", .shader.blend = FORGE_ADD, .loops = true,
                        .duration = 0.1F, .alpha = KEYS({0, {1}}, {1, {0}}),
                        .scale = KEYS({0, {1, 1, 1}}), .radii = {2, 2, 2}, .masked = true,
                        .mask_direction = KEYS({0, {0, 0, 0, 1}}, {1, {0, 0, 1, 0}})});
    put_ring(out, &(struct forge_effect_shape){
                      "HOOP", .faces_camera = true, .duration = 1, .color = KEYS({0, {1, 0, 0}}),
                      .scale = KEYS({0, {1, 1}}, {1, {2, 2}}), .outer_radii = {2, 2},
                      .inner_scale = KEYS({0, {1, 1}})});
    put_hlod(out, &(struct forge_hlod){"SHAPES", "TANK",
                                       .levels = {ENTRIES({"OLD", 2}, {"BALL", 2}, {"HOOP", 1})}});
}

static void put_bridge(struct bytes *out) {
    static const char *const names[] = {"SPAN.BRIDGE_LEFT", "SPAN.BRIDGE_SPAN",
                                        "SPAN.BRIDGE_RIGHT"};
    for (int i = 0; i < 3; i++)
        put_mesh(out, &(struct forge_mesh){names[i],
                                           panel_shape((vec3){20.0F * (float)i, 0, 0}, 10, 2)});
    put_hlod(out, &(struct forge_hlod){"SPAN", "",
                                       .levels = {ENTRIES({names[0]}, {names[1]}, {names[2]})}});
}

void add_model_samples(struct samples *samples) {
    put_mesh(add_sample(samples, "w3d", "crate.w3d"),
             &(struct forge_mesh){"CRATE", panel(), .passes = {{.stages = {{"paint.tga"}}}}});
    put_tank(add_sample(samples, "w3d", "tank.w3d"));
    put_layered_mesh(add_sample(samples, "w3d", "layers.w3d"));
    put_mapped_meshes(add_sample(samples, "w3d", "mapped.w3d"));
    put_effects(add_sample(samples, "w3d", "sparks.w3d"));
    put_shapes(add_sample(samples, "w3d", "shapes.w3d"));
    put_emitter(add_sample(samples, NULL, "burst.w3d"),
                &(struct forge_emitter){"BURST", .mode = W3D_PARTICLE_QUADS, .burst_size = 1,
                                        .total = 1, .lifetime = 0.8F, .bursts_per_second = 20,
                                        .velocity = {0, 0, 9}, .color.keys = KEYS({0, {0, 1, 0}})});
    put_mesh(add_sample(samples, NULL, "new_skybox.w3d"),
             &(struct forge_mesh){"NEW_SKYBOX", panel()});
    put_bridge(add_sample(samples, "w3d", "span.w3d"));
}
