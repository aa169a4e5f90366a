#include "render/material.h"

#include "render/renderer.h"
#include "shader_code.h"

static const struct gpu_program plain = {&shader_mesh_plain};
static const struct gpu_program shadowed = {&shader_mesh_shadowed};
static const struct gpu_program caster = {&shader_caster};
static const struct gpu_program caster_cutout = {&shader_caster_cutout};
/* Without the shroud and with it, so that a pass that has none pays nothing for it. */
static const struct gpu_program normal_mapped[] = {{&shader_mesh_normal_mapped},
                                                   {&shader_mesh_normal_mapped_shrouded}};
static const struct gpu_program sorted[] = {{&shader_mesh_sorted}, {&shader_mesh_sorted_shrouded}};
/* And those without the alpha test and with it. A shader that may discard a pixel cannot write
 * depth before it runs, which doubles the cost of multisampled meshes. */
static const struct gpu_program one_stage[][2] = {
    {{&shader_mesh_one_stage}, {&shader_mesh_one_stage_shrouded}},
    {{&shader_mesh_one_stage_cutout}, {&shader_mesh_one_stage_cutout_shrouded}}};
static const struct gpu_program full[][2] = {
    {{&shader_mesh_full}, {&shader_mesh_full_shrouded}},
    {{&shader_mesh_full_cutout}, {&shader_mesh_full_cutout_shrouded}}};

struct gpu_state state_of_shader(const struct w3d_shader *shader, bool two_sided, bool wireframe) {
    static const uint8_t sources[] = {GPU_ZERO, GPU_ONE, GPU_SOURCE_ALPHA, GPU_TARGET_COLOR};
    static const uint8_t targets[] = {GPU_ZERO,         GPU_ONE,
                                      GPU_SOURCE_COLOR, GPU_ONE_MINUS_SOURCE_COLOR,
                                      GPU_SOURCE_ALPHA, GPU_ONE_MINUS_SOURCE_ALPHA};
    static const uint8_t compares[] = {GPU_NEVER,         GPU_LESS,    GPU_EQUAL,
                                       GPU_LESS_EQUAL,    GPU_GREATER, GPU_NOT_EQUAL,
                                       GPU_GREATER_EQUAL, GPU_ALWAYS};
    struct gpu_blend blend = {true, sources[shader->source], targets[shader->target]};
    return (struct gpu_state){shader_blends(shader) ? blend : GPU_BLEND_OPAQUE,
                              compares[shader->depth_compare], !shader->depth_write,
                              .two_sided = two_sided, .wireframe = wireframe};
}

vec3 fog_target(const struct frame *frame, enum fog_mode mode) {
    return mode == FOG_TO_COLOR   ? frame->constants.fog_color
           : mode == FOG_TO_WHITE ? (vec3){1, 1, 1}
                                  : (vec3){0, 0, 0};
}

static uint32_t flag_if(bool condition, uint32_t flag) {
    return condition ? flag : 0;
}

static uint32_t flags_of(const struct frame *frame, const struct bucket *bucket,
                         const struct batch *batch) {
    const struct material *material = batch->material;
    uint32_t traits = bucket->traits;
    uint32_t mapper = material->mappers[0].type;
    bool takes_offset = mapper == W3D_MAPPER_PLAIN || mapper == W3D_MAPPER_LINEAR_OFFSET;
    return flag_if(material->unlit, MESH_UNLIT) |
           flag_if(material->vertex_diffuse, MESH_VERTEX_DIFFUSE) |
           flag_if(material->vertex_ambient, MESH_VERTEX_AMBIENT) |
           flag_if(material->lightmapped, MESH_LIGHTMAPPED) |
           flag_if(material->house_colored && traits & TRAIT_RECOLORED, MESH_HOUSE_COLORED) |
           flag_if(traits & TRAIT_INFANTRY, MESH_INFANTRY) |
           flag_if(traits & TRAIT_NEAR_LIGHTS, MESH_LOCAL_LIGHTS) |
           flag_if(material->shader.specular && !material->unlit && !material->lightmapped,
                   MESH_SPECULAR) |
           flag_if(material->shader.alpha_test, MESH_ALPHA_TEST) |
           flag_if(batch->traits.has_two_bones, MESH_TWO_BONES) |
           flag_if(batch->traits.facing == W3D_FACING_ALIGNED, MESH_ALIGNED) |
           flag_if(batch->traits.facing == W3D_FACING_ORIENTED, MESH_ORIENTED) |
           flag_if(material->tree, MESH_SWAYS) |
           flag_if(frame->settings.transparent && shader_multiplies(&material->shader),
                   MESH_DARKENS) |
           flag_if(material->fog != FOG_NONE && frame->constants.fog_scale > 0, MESH_FOGGED) |
           flag_if(material->textures[1], MESH_SECOND_STAGE) |
           flag_if(traits & TRAIT_OWN_LIGHTS, MESH_OWN_LIGHTS) |
           flag_if(batch->traits.is_extra_pass, MESH_EXTRA_PASS) |
           flag_if(takes_offset && !batch->traits.is_extra_pass &&
                       bucket->scrolled_parts & batch->parts,
                   MESH_UV_OFFSETS);
}

static bool is_bump_mapped(const struct material *material) {
    return material->textures[0] && (material->shader.gradient == W3D_GRADIENT_BUMP ||
                                     material->shader.gradient == W3D_GRADIENT_BUMP_LUMINANCE);
}

static void bind_stage(struct frame *frame, const struct material *material, uint32_t traits,
                       uint32_t stage, struct mesh_draw *mesh) {
    const struct texture *texture = material->textures[stage];
    struct gpu_bindings *bindings = &mesh->draw.bindings;
    if (!texture)
        return;
    enum texture_variant variant = TEXTURE_PLAIN;
    if (stage == 0 && is_bump_mapped(material)) {
        variant = TEXTURE_BUMP;
        mesh->constants.bump = mapper_bump_at(&material->mappers[0], frame->pass->time);
    } else if (traits & TRAIT_RECOLORED && texture->house != HOUSE_NONE) {
        variant = TEXTURE_HOUSE_BASE;
        bindings->textures[SLOT_FIRST_HOUSE_MASK + stage] =
            frame_texture(frame, texture, TEXTURE_HOUSE_MASK);
        mesh->constants.flags |=
            (MESH_HOUSE_TEXTURE | flag_if(texture->house == HOUSE_HUE, MESH_HOUSE_HUE)) << stage;
    }
    bindings->textures[SLOT_FIRST_STAGE + stage] = frame_texture(frame, texture, variant);
    struct gpu_sampler *sampler = &bindings->samplers[SLOT_FIRST_STAGE + stage];
    *sampler = frame_sampler(frame, texture);
    sampler->clamp_u |= material->tree;
    sampler->clamp_v |= material->tree;

    struct mapping mapping =
        mapper_at(&material->mappers[stage], frame->pass->time, frame->pass->seed);
    mesh->constants.mapper_rows[stage * 2] = mapping.u;
    mesh->constants.mapper_rows[stage * 2 + 1] = mapping.v;
    *(stage == 0 ? &mesh->constants.first_source : &mesh->constants.second_source) = mapping.source;
}

static void prepare_geometry(struct frame *frame, const struct bucket *bucket,
                             const struct batch *batch, struct mesh_draw *mesh) {
    const struct meshes *meshes = &frame->renderer->meshes;
    const struct gpu_model *model = class_of(meshes, bucket)->model;
    const struct material *material = batch->material;
    mesh->constants = (struct mesh_constants){
        .ambient = material->ambient,
        .opacity = material->opacity,
        .diffuse = material->diffuse,
        .shininess = material->shininess,
        .emissive = material->emissive,
        .flags = flags_of(frame, bucket, batch),
        .specular = material->specular,
        .normal_scale = material->normal_scale,
        .vertex_bits = model->vertex_bits,
        .fog_target = fog_target(frame, material->fog),
        .least_alpha = shader_blends(&material->shader) ? 0 : 1,
        .gradient = material->textures[0] ? material->shader.gradient : W3D_GRADIENT_MODULATE,
        .detail_color = material->shader.detail_color,
        .detail_alpha = material->shader.detail_alpha,
        .pixel_shift = frame->camera->pixel_shift};
    mesh->draw =
        (struct gpu_draw){.bindings = {.buffers = {[SLOT_INSTANCES] = meshes->record_stream,
                                                   [SLOT_PALETTE] = frame->renderer->poses.palette,
                                                   [SLOT_EXTRAS] = meshes->extra_stream,
                                                   [SLOT_VERTICES] = model->vertices,
                                                   [SLOT_SECOND_BONES] = model->second_bones},
                                       .constants = &mesh->constants,
                                       .constants_size = sizeof mesh->constants},
                          .index_limit = model->vertex_count,
                          .indices = model->indices};
}

static void fade(const struct w3d_shader *shader, struct mesh_draw *mesh) {
    struct fading fading = fading_of(shader);
    mesh->constants.faded = fading.gone;
    mesh->constants.fades = fading.shares;
    if (fading.needs_alpha_blend)
        mesh->draw.state.blend = (struct gpu_blend){
            true, shader_blends(shader) ? mesh->draw.state.blend.source : GPU_ONE,
            GPU_ONE_MINUS_SOURCE_ALPHA};
    if (shader->target == W3D_DST_ZERO && shader->source != W3D_SRC_ALPHA)
        mesh->constants.least_alpha = 1;
}

static bool is_normal_mapped(const struct batch *batch) {
    return batch->material->normal_map && !batch->material->normal_map->missing;
}

/* A blend that multiplies the picture finds that shrouded already. */
bool material_takes_shroud(const struct frame *frame, uint32_t traits,
                           const struct material *material) {
    return frame->shroud && (traits & TRAIT_SHROUDED || material->tree) &&
           material->shader.source != W3D_SRC_TARGET_COLOR &&
           material->shader.target != W3D_DST_SOURCE_COLOR;
}

static bool needs_full_shader(const struct frame *frame, uint32_t traits,
                              const struct batch *batch) {
    const struct material *material = batch->material;
    const struct texture *texture = material->textures[0];
    return batch->shapes || is_normal_mapped(batch) || traits & TRAIT_FADED ||
           flags_of(frame, &(struct bucket){.traits = traits}, batch) &
               (MESH_SPECULAR | MESH_FOGGED | MESH_SECOND_STAGE | MESH_DARKENS) ||
           (texture && (material->shader.gradient != W3D_GRADIENT_MODULATE ||
                        material->mappers[0].type == W3D_MAPPER_SCREEN ||
                        (traits & TRAIT_RECOLORED && texture->house != HOUSE_NONE)));
}

bool material_passes_need_full_shader(const struct frame *frame, const struct mesh_class *class) {
    for (uint32_t i = 0; i < class->batch_count; i++)
        if (class->batches[i].traits.has_more_passes &&
            needs_full_shader(frame, class->traits, &class->batches[i]))
            return true;
    return false;
}

/* The cheapest that can draw it. Only one vertex shader is sure to give one depth, so all passes of
 * a mesh have the same. */
static const struct gpu_program *choose_program(const struct frame *frame,
                                                const struct bucket *bucket,
                                                const struct batch *batch, uint32_t flags) {
    const struct material *material = batch->material;
    bool shrouded = material_takes_shroud(frame, bucket->traits, material);
    bool cutout = material->shader.alpha_test;
    bool has_more_passes = batch->traits.has_more_passes;
    if (batch->shapes)
        return &sorted[shrouded];
    if (is_normal_mapped(batch))
        return &normal_mapped[shrouded];
    if (has_more_passes ? class_of(&frame->renderer->meshes, bucket)->passes_need_full_shader
                        : needs_full_shader(frame, bucket->traits, batch))
        return &full[cutout][shrouded];
    if (flags & ~(uint32_t)(MESH_HOUSE_COLORED | MESH_INFANTRY) || has_more_passes ||
        bucket->traits & TRAIT_TINTED || shader_blends(&material->shader) ||
        material->mappers[0].type != W3D_MAPPER_PLAIN || shrouded)
        return &one_stage[cutout][shrouded];
    return frame->constants.cascade_count > 0 ? &shadowed : &plain;
}

/* A house colour is not known here, so the shader multiplies by that, and adds the emissive light.
 */
static void multiply_lights(const struct frame *frame, struct mesh_constants *constants) {
    const vec4 *colors = constants->flags & MESH_INFANTRY ? frame->constants.infantry_light_color
                                                          : frame->constants.light_color;
    bool by_house = constants->flags & MESH_HOUSE_COLORED;
    for (int i = 0; i < DIRECTIONAL_LIGHTS; i++)
        constants->light_colors[i] =
            by_house ? colors[i]
                     : vec4_of(vec3_mul(vec3_of_vec4(colors[i]), constants->diffuse), 0);
    constants->all_round =
        by_house
            ? frame->constants.ambient
            : vec3_add(constants->emissive, vec3_mul(constants->ambient, frame->constants.ambient));
}

void material_prepare(struct frame *frame, const struct bucket *bucket, const struct batch *batch,
                      struct mesh_draw *mesh) {
    const struct material *material = batch->material;
    struct gpu_draw *draw = &mesh->draw;
    prepare_geometry(frame, bucket, batch, mesh);
    for (uint32_t stage = 0; stage < W3D_STAGES; stage++)
        bind_stage(frame, material, bucket->traits, stage, mesh);
    frame_bind_lighting(frame, &draw->bindings);
    frame_bind_shroud(frame, &draw->bindings);
    draw->state = state_of_shader(&material->shader, material->two_sided, frame->pass->wireframe);
    if (bucket->traits & TRAIT_FADED)
        fade(&material->shader, mesh);
    draw->program = choose_program(frame, bucket, batch, mesh->constants.flags);
    if (batch->shapes) {
        draw->indices = NULL;
        return;
    }
    multiply_lights(frame, &mesh->constants);
    if (is_normal_mapped(batch))
        draw->bindings.textures[SLOT_NORMAL_MAP] =
            frame_texture(frame, material->normal_map, TEXTURE_PLAIN);
}

static bool blends_by_alpha(const struct w3d_shader *shader) {
    return shader->target == W3D_DST_ONE_MINUS_ALPHA;
}

enum casting material_casting(const struct batch *batch) {
    const struct w3d_shader *shader = &batch->material->shader;
    bool by_alpha = blends_by_alpha(shader);
    if (batch->material->pass > 0 || batch->traits.is_extra_pass ||
        shader->depth_compare == W3D_DEPTH_NEVER ||
        (shader_blends(shader) && !(by_alpha && (shader->alpha_test || shader->depth_write))))
        return CASTS_NOTHING;
    return by_alpha || shader->alpha_test || !batch_is_placed_simply(batch) ? CASTS_BY_MATERIAL
                                                                            : CASTS_SOLID;
}

void material_prepare_caster(struct frame *frame, const struct bucket *bucket,
                             const struct batch *batch, struct mesh_draw *mesh) {
    const struct material *material = batch->material;
    prepare_geometry(frame, bucket, batch, mesh);
    /* Both sides cast, since many models are open underneath or have walls of one face. */
    mesh->draw.state = (struct gpu_state){.depth_bias = GPU_BIAS_FARTHER, .two_sided = true};
    mesh->constants.flags |= flag_if(blends_by_alpha(&material->shader), MESH_ALPHA_TEST);
    mesh->draw.program = material_casting(batch) == CASTS_SOLID ? &caster : &caster_cutout;
    if (mesh->constants.flags & MESH_ALPHA_TEST)
        bind_stage(frame, material, bucket->traits, 0, mesh);
}
