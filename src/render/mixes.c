#include "render/material.h"
#include "render/renderer.h"
#include "shader_code.h"

static const struct gpu_program programs[] = {{&shader_mixed}, {&shader_mixed_shrouded}};

/* A model with more sorted triangles has long runs of its own, and is not worth a second copy. */
enum { MOST_TRIANGLES_A_MODEL = 1 << 12, MOST_CORNERS = 1 << 20 };

void mixes_begin_frame(struct frame *frame) {
    pool_begin_frame(&frame->renderer->mixes.corners, sizeof(struct mesh_vertex));
}

void mixes_upload(struct frame *frame) {
    const struct meshes *meshes = &frame->renderer->meshes;
    struct pool *pool = &frame->renderer->mixes.corners;
    for (uint32_t i = 0; i < meshes->classes.count; i++) {
        struct gpu_model *model = meshes->classes.items[i].model;
        if (model->shape_count == 0 || model->shape_count > MOST_TRIANGLES_A_MODEL ||
            model->has_edited_shapes || pool_holds(pool, model->mixed_corners) ||
            pool->count + model->shape_count * 3 > MOST_CORNERS)
            continue;
        struct mesh_vertex *corners =
            pool_add(frame, pool, model->shape_count * 3, &model->mixed_corners);
        if (corners)
            gpu_model_list_corners(model, corners);
    }
    pool_upload(frame, pool);
}

static uint32_t flag_if(bool condition, uint32_t flag) {
    return condition ? flag : 0;
}

/* A group as the mixed shader would draw it. */
struct candidate {
    struct mixed_material material;
    struct mixed_source source;
    struct gpu_state state;
    struct gpu_sampler sampler;
    struct gpu_texture *image;
};

static bool can_premultiply(struct gpu_blend blend) {
    return blend.enabled && (blend.source == GPU_ONE || blend.source == GPU_SOURCE_ALPHA) &&
           (blend.target == GPU_ONE || blend.target == GPU_ONE_MINUS_SOURCE_ALPHA);
}

static bool describe_mesh(struct frame *frame, const struct sorted_group *group,
                          struct candidate *made) {
    const struct gpu_model *model = class_of(&frame->renderer->meshes, group->bucket)->model;
    if (!pool_holds(&frame->renderer->mixes.corners, model->mixed_corners))
        return false;
    struct mesh_draw mesh;
    material_prepare(frame, group->bucket, group->batch, &mesh);
    const struct mesh_constants *own = &mesh.constants;
    uint32_t traits = group->bucket->traits;
    if (own->flags & (MESH_SPECULAR | MESH_TWO_BONES | MESH_SECOND_STAGE | MESH_HOUSE_TEXTURE) ||
        own->gradient > W3D_GRADIENT_MODULATE || own->first_source == MAP_SCREEN ||
        (traits & TRAIT_FADED && !can_premultiply(mesh.draw.state.blend)))
        return false;
    uint32_t look =
        flag_if(own->gradient == W3D_GRADIENT_OFF, MIXED_WHITE) |
        flag_if(own->flags & MESH_ALPHA_TEST, MIXED_ALPHA_TEST) |
        flag_if(own->least_alpha > 0, MIXED_OPAQUE) |
        flag_if(own->flags & MESH_DARKENS, MIXED_DARKENS) |
        flag_if(own->flags & MESH_FOGGED, MIXED_FOGGED) |
        flag_if(material_takes_shroud(frame, traits, group->batch->material), MIXED_SHROUDED) |
        flag_if(!(own->flags & MESH_UNLIT), MIXED_LIT);
    *made = (struct candidate){{.form = MIXED_MESH,
                                .look = look,
                                .fog_target = own->fog_target,
                                .mesh_flags = own->flags,
                                .ambient = own->ambient,
                                .opacity = own->opacity,
                                .diffuse = own->diffuse,
                                .source = own->first_source,
                                .emissive = own->emissive,
                                .u_row = own->mapper_rows[0],
                                .v_row = own->mapper_rows[1]},
                               {model->mixed_corners.value + group->batch->shapes->number * 3, 3},
                               mesh.draw.state,
                               mesh.draw.bindings.samplers[SLOT_FIRST_STAGE],
                               mesh.draw.bindings.textures[SLOT_FIRST_STAGE]};
    return true;
}

static bool describe_flat(struct frame *frame, const struct sorted_group *group,
                          struct candidate *made) {
    const struct flat_material *material = &frame->list->flat.materials.items[group->flat_material];
    struct flat_constants own = flat_constants_of(frame, material);
    if (own.vertex_factor > 0 || own.product_factor > 1)
        return false;
    uint32_t look = flag_if(own.product_factor == 0, MIXED_WHITE) |
                    flag_if(own.alpha_threshold > 0, MIXED_ALPHA_TEST) |
                    flag_if(own.least_alpha > 0, MIXED_OPAQUE) |
                    flag_if(own.darkens > 0, MIXED_DARKENS) | flag_if(own.fogged > 0, MIXED_FOGGED);
    *made = (struct candidate){
        {own.form, look, .atlas_side = own.atlas_side, .fog_target = own.fog_target},
        {0, 1},
        state_of_shader(&material->shader, !material->culled, frame->pass->wireframe),
        frame_sampler(frame, material->texture),
        frame_texture(frame, material->texture, TEXTURE_PLAIN)};
    return true;
}

/* Moves all that it can from the state to the shader. */
static void loosen_state(struct candidate *candidate) {
    struct gpu_state *state = &candidate->state;
    candidate->material.look |= flag_if(!state->two_sided, MIXED_ONE_SIDED);
    state->two_sided = true;
    if (!can_premultiply(state->blend))
        return;
    candidate->material.look |=
        flag_if(state->blend.source == GPU_SOURCE_ALPHA, MIXED_TIMES_ALPHA) |
        flag_if(state->blend.target == GPU_ONE, MIXED_ADDS);
    state->blend = GPU_BLEND_PREMULTIPLIED;
}

/* It holds all that can differ between the mixes of one pass. */
static uint64_t key_of(const struct gpu_state *state, struct gpu_sampler sampler) {
    const uint8_t fields[8] = {state->blend.enabled, state->blend.source, state->blend.target,
                               state->depth_compare, state->keep_depth,   sampler.filter,
                               sampler.clamp_u,      sampler.clamp_v};
    uint64_t key;
    memcpy(&key, fields, sizeof key);
    return key;
}

static uint32_t place_of(const struct mix *mix, const struct gpu_texture *image) {
    uint32_t place = 0;
    while (place < mix->image_count && mix->images[place] != image)
        place++;
    return place;
}

/* Gives its number, counted from 1, and sets the material's image. 0 after failing the frame. */
static uint32_t join_mix(struct frame *frame, struct candidate *candidate) {
    struct mixes *mixes = &frame->renderer->mixes;
    /* No texture suits any sampler. */
    struct gpu_sampler sampler = candidate->image ? candidate->sampler : frame_sampler(frame, NULL);
    uint32_t *number =
        key_index_slot(frame->host, &mixes->index, key_of(&candidate->state, sampler));
    if (!frame_check(frame, number != NULL))
        return 0;
    if (!*number || place_of(&mixes->items.items[*number - 1], candidate->image) == IMAGES_A_MIX) {
        if (!FRAME_PUSH(frame, &mixes->items, (struct mix){candidate->state, sampler}))
            return 0;
        *number = mixes->items.count;
    }
    struct mix *mix = &mixes->items.items[*number - 1];
    uint32_t place = candidate->material.image = place_of(mix, candidate->image);
    mix->images[place] = candidate->image;
    mix->image_count = MAX(mix->image_count, place + 1);
    return *number;
}

bool mixes_find(struct frame *frame) {
    struct mixes *mixes = &frame->renderer->mixes;
    struct sorted_pool *pool = &frame->renderer->sorted;
    mixes->items.count = mixes->materials.count = mixes->sources.count = 0;
    key_index_clear(&mixes->index);
    if (!frame_check(frame, array_resize(frame->host, &mixes->materials, pool->groups.count) &&
                                array_resize(frame->host, &mixes->sources, pool->groups.count)))
        return false;
    for (uint32_t i = 0; i < pool->groups.count; i++) {
        struct sorted_group *group = &pool->groups.items[i];
        struct candidate candidate;
        if (!(group->bucket ? describe_mesh : describe_flat)(frame, group, &candidate))
            continue;
        loosen_state(&candidate);
        if (!(group->mix = join_mix(frame, &candidate)))
            return false;
        group->image = (uint64_t)1 << candidate.material.image;
        mixes->materials.items[i] = candidate.material;
        mixes->sources.items[i] = candidate.source;
    }
    return true;
}

void mixes_draw(struct frame *frame, uint32_t mix_index, uint64_t images, struct gpu_buffer *stream,
                struct range triangles) {
    static const uint32_t slots[MIXED_IMAGES] = {0, 1, 2, 3, SLOT_FIFTH_IMAGE, SLOT_SIXTH_IMAGE};
    const struct renderer *renderer = frame->renderer;
    const struct mix *mix = &renderer->mixes.items.items[mix_index];
    struct mixed_constants constants = {triangles.first};
    struct gpu_draw draw = {&programs[frame->shroud != NULL],
                            mix->state,
                            {.buffers = {[SLOT_INSTANCES] = renderer->meshes.record_stream,
                                         [SLOT_PALETTE] = renderer->poses.palette,
                                         [SLOT_MIXED_POINTS] = renderer->flat.points,
                                         [SLOT_SORTED_TRIANGLES] = stream,
                                         [SLOT_VERTICES] = renderer->mixes.corners.buffer,
                                         [SLOT_EXTRAS] = renderer->meshes.extra_stream},
                             .samplers = {[SLOT_FIRST_STAGE] = mix->sampler},
                             .constants = &constants,
                             .constants_size = sizeof constants},
                            .count = triangles.count * 3};
    /* A stream that this frame has not filled must not be bound. */
    if (frame->list->flat.points.count == 0)
        draw.bindings.buffers[SLOT_MIXED_POINTS] = NULL;
    if (renderer->meshes.sources.count == 0)
        draw.bindings.buffers[SLOT_INSTANCES] = draw.bindings.buffers[SLOT_EXTRAS] = NULL;
    for (uint32_t image = 0, used = 0; image < mix->image_count; image++)
        if (images >> image & 1) {
            *(used < 4 ? &constants.first_images : &constants.last_images) |= image << used % 4 * 8;
            draw.bindings.textures[slots[used++]] = mix->images[image];
        }
    frame_bind_lighting(frame, &draw.bindings);
    frame_bind_shroud(frame, &draw.bindings);
    gpu_draw(frame->gpu, &draw);
}

void mixes_free(const struct host *host, struct gpu *gpu, struct mixes *mixes) {
    pool_free(host, gpu, &mixes->corners);
    array_free(host, &mixes->items);
    key_index_free(host, &mixes->index);
    array_free(host, &mixes->materials);
    array_free(host, &mixes->sources);
}

void mixes_warm_up(struct frame *frame, struct gpu_state state) {
    struct candidate candidate = {.state = state};
    loosen_state(&candidate);
    for (size_t i = 0; i < COUNT_OF(programs); i++)
        warm_up_in_world(frame, &programs[i], candidate.state);
}
