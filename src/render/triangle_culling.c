#include "render/renderer.h"
#include "shader_code.h"

#include <string.h>

static const struct gpu_program test = {&shader_cull_test};
static const struct gpu_program sum = {&shader_cull_sum};
static const struct gpu_program list = {&shader_cull_list};

enum {
    SMALLEST_DRAW = 1024,    /* triangles, as are the next three */
    SMALLEST_PASS = 1 << 16, /* below which the dispatches cost more than they save */
    ROOM_FOR_ALL = 1 << 19,  /* and beyond that for a quarter */
    MOST_ROOM = 6 << 20,     /* with its spare, within WebGPU's 128 MiB a buffer */
    MOST_GROUPS = UINT16_MAX
};

_Static_assert(CULL_ARGUMENT_WORDS == GPU_INDIRECT_WORDS, "the shader writes a draw's arguments");

struct culled_draw {
    struct gpu_model *model;
    struct bucket *bucket;
    uint32_t first_index;
    struct cull_job job;
};

void culling_begin_frame(struct frame *frame) {
    pool_begin_frame(&frame->renderer->culling.corners, sizeof(struct cull_corner));
}

void culling_begin_pass(struct triangle_culling *culling) {
    culling->view_count = culling->draws.count = culling->constants.group_count = 0;
    culling->triangle_count = 0;
}

static struct cull_view view_of(const struct viewpoint *from, struct gpu_rectangle viewport,
                                uint32_t samples) {
    struct cull_view view = {.x = mat4_row(&from->view_projection, 0),
                             .y = mat4_row(&from->view_projection, 1),
                             .w = mat4_row(&from->view_projection, 3),
                             .size = {(float)viewport.width, (float)viewport.height},
                             .front = from->kind == VIEW_IN_MIRROR ? 1 : -1,
                             .samples = samples == 1 || samples == 4 ? (float)samples : 0};
    if (from->kind != VIEW_OF_SUN)
        return view;
    const struct cascade *cascade = cascade_of(from);
    const float *columns[] = {cascade->reach.x, cascade->reach.y, cascade->reach.z,
                              cascade->reach.w};
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        memcpy(&view.reach[i], columns[i], sizeof view.reach[i]); /* the sides come first */
    view.spared_low = cascade->spared_low;
    view.spared_high = cascade->spared_high;
    return view;
}

static void add_draw(struct frame *frame, struct bucket *bucket, const struct batch *batch,
                     bool is_two_sided) {
    struct triangle_culling *culling = &frame->renderer->culling;
    struct gpu_model *model = class_of(&frame->renderer->meshes, bucket)->model;
    uint32_t triangles = batch->indices.count / 3;
    uint64_t instances = bucket->instances.count;
    uint64_t threads = instances * ((triangles + CULL_RUN - 1) / CULL_RUN);
    uint64_t groups = (threads + CULL_GROUP_SIZE - 1) / CULL_GROUP_SIZE;
    if (instances * triangles < SMALLEST_DRAW || !batch_is_placed_simply(batch) ||
        instances << model->vertex_bits > UINT32_MAX ||
        culling->constants.group_count + groups > MOST_GROUPS)
        return;
    struct cull_job job = {.triangle_count = triangles,
                           .first_instance = bucket->instances.first,
                           .instance_count = bucket->instances.count,
                           .first_group = culling->constants.group_count,
                           .group_count = (uint32_t)groups,
                           .view = culling->view_count - 1,
                           .is_two_sided = is_two_sided,
                           .vertex_bits = model->vertex_bits};
    if (!FRAME_PUSH(frame, &culling->draws,
                    (struct culled_draw){model, bucket, batch->indices.first, job}))
        return;
    culling->constants.group_count += job.group_count;
    culling->triangle_count += instances * triangles;
}

/* A mesh that has been edited may well be edited in every frame. */
static bool can_cull(const struct gpu_model *model) {
    return MAX(model->vertex_count, model->entry_count) <= UINT16_MAX && !model->is_edited;
}

static void add_bucket(struct frame *frame, struct bucket *bucket, bool casts) {
    const struct mesh_class *class = class_of(&frame->renderer->meshes, bucket);
    if (casts) {
        struct batch caster;
        for (uint32_t next = 0; meshes_next_caster(class, bucket, &next, &caster);)
            add_draw(frame, bucket, &caster, true);
        return;
    }
    for (const struct batch *batch = class->batches; batch < class->batches + class->batch_count;
         batch++)
        if (!batch->shapes && batch_shows(batch, class, bucket))
            add_draw(frame, bucket, batch, batch->material->two_sided);
}

void culling_add_view(struct frame *frame, const struct viewpoint *from, struct range buckets,
                      struct gpu_rectangle viewport, uint32_t samples) {
    struct triangle_culling *culling = &frame->renderer->culling;
    struct meshes *meshes = &frame->renderer->meshes;
    if (frame->settings.no_batching || frame->pass->wireframe)
        return;
    assert(culling->view_count < CULL_VIEWS);
    culling->constants.views[culling->view_count++] =
        view_of(from, viewport, gpu_has_standard_samples(frame->gpu) ? samples : 0);
    for (uint32_t i = buckets.first; i < range_end(buckets); i++) {
        struct bucket *bucket = &meshes->buckets.items[i];
        if (!(bucket->traits & TRAIT_FADED) && can_cull(class_of(meshes, bucket)->model))
            add_bucket(frame, bucket, from->kind == VIEW_OF_SUN);
    }
}

static bool add_corners(struct frame *frame, struct gpu_model *model) {
    struct pool *pool = &frame->renderer->culling.corners;
    if (pool_holds(pool, model->cull_corners))
        return true;
    struct cull_corner *corner = pool_add(frame, pool, model->index_count, &model->cull_corners);
    for (uint32_t s = 0; corner && s < model->surface_count; s++) {
        const struct drawn_surface *surface = &model->surfaces[s];
        for (uint32_t i = 0; i < surface->indices.count; i++) {
            struct mesh_vertex vertex = gpu_model_corner(model, surface, i);
            uint32_t index = model->kept_indices[surface->indices.first + i];
            *corner++ = (struct cull_corner){vertex.position, vertex.entry | index << 16};
        }
    }
    return corner != NULL;
}

/* The indirect buffer holds the arguments of all draws, then the spare room of each, and then the
 * survivors. Gives the word where those begin, or 0 after failing the frame. */
static uint32_t upload_jobs(struct frame *frame, struct triangle_culling *culling) {
    struct culled_draw *draws = culling->draws.items;
    uint32_t count = culling->draws.count;
    for (uint32_t i = 0; i < count; i++)
        if (!add_corners(frame, draws[i].model))
            return 0;
    pool_upload(frame, &culling->corners);
    struct cull_job *jobs =
        frame_map(frame, &culling->job_stream, GPU_BUFFER_STRUCTURED, count, sizeof *jobs);
    if (!jobs)
        return 0;
    uint32_t word = count * CULL_ARGUMENT_WORDS;
    for (uint32_t i = 0; i < count; i++) {
        struct cull_job job = draws[i].job;
        job.first_corner = draws[i].model->cull_corners.value + draws[i].first_index;
        job.spare_room = word;
        word += 3 * job.triangle_count;
        jobs[i] = job;
        struct range *culled = &draws[i].bucket->culled_draws;
        *culled = (struct range){i - culled->count, culled->count + 1};
    }
    gpu_unmap(frame->gpu, culling->job_stream);
    return word;
}

static void make_room(struct frame *frame, struct triangle_culling *culling) {
    struct cull_constants *constants = &culling->constants;
    uint64_t all = culling->triangle_count;
    uint32_t survivors = (uint32_t)MIN(all, ROOM_FOR_ALL + all / 4);
    uint32_t words = MAX(MIN(constants->first_survivor + 3 * survivors, 3 * MOST_ROOM),
                         constants->first_survivor);
    frame_fit_buffer(frame, &culling->indirect, GPU_BUFFER_INDIRECT, &culling->indirect_capacity,
                     words, sizeof(uint32_t));
    constants->room = (culling->indirect_capacity - constants->first_survivor) / 3;
    if (culling->most_survivors)
        constants->room = MIN(constants->room, culling->most_survivors);
    frame_fit_buffer(frame, &culling->tallies, GPU_BUFFER_WRITABLE, &culling->tally_capacity,
                     constants->group_count * CULL_GROUP_SIZE, 2 * sizeof(uint32_t));
    frame_fit_buffer(frame, &culling->starts, GPU_BUFFER_WRITABLE, &culling->start_capacity,
                     constants->group_count + 1, sizeof(uint32_t));
}

void culling_dispatch(struct frame *frame) {
    struct renderer *renderer = frame->renderer;
    struct triangle_culling *culling = &renderer->culling;
    struct cull_constants *constants = &culling->constants;
    if (culling->triangle_count < SMALLEST_PASS)
        return;
    constants->slack = gpu_subpixel_step(frame->gpu) + 1.0F / 256; /* and our own rounding */
    constants->job_count = culling->draws.count;
    constants->first_survivor = upload_jobs(frame, culling);
    make_room(frame, culling);

    struct gpu_bindings bindings = {
        .buffers = {[SLOT_CULL_INSTANCES] = renderer->meshes.record_stream,
                    [SLOT_CULL_PALETTE] = renderer->poses.palette,
                    [SLOT_CULL_JOBS] = culling->job_stream,
                    [SLOT_CULL_CORNERS] = culling->corners.buffer},
        .constants = constants,
        .constants_size = sizeof *constants};
    struct gpu_dispatch dispatch = {
        "culling",
        &test,
        bindings,
        {[SLOT_MADE_TALLIES] = culling->tallies, [SLOT_MADE_STARTS] = culling->starts},
        constants->group_count};
    gpu_dispatch(frame->gpu, &dispatch);
    dispatch.program = &sum;
    dispatch.groups = 1;
    gpu_dispatch(frame->gpu, &dispatch);
    bindings.buffers[SLOT_CULL_TALLIES] = culling->tallies;
    bindings.buffers[SLOT_CULL_STARTS] = culling->starts;
    gpu_dispatch(frame->gpu, &(struct gpu_dispatch){"culling",
                                                    &list,
                                                    bindings,
                                                    {[SLOT_MADE_DRAWS] = culling->indirect},
                                                    constants->group_count});
}

void culling_redirect(const struct frame *frame, const struct bucket *bucket,
                      struct gpu_draw *draw) {
    const struct triangle_culling *culling = &frame->renderer->culling;
    for (uint32_t i = bucket->culled_draws.first; i < range_end(bucket->culled_draws); i++) {
        const struct culled_draw *culled = &culling->draws.items[i];
        if (culled->first_index == draw->first && 3 * culled->job.triangle_count == draw->count &&
            culled->job.is_two_sided == draw->state.two_sided) {
            draw->indices = culling->indirect;
            draw->first = i * CULL_ARGUMENT_WORDS;
            return;
        }
    }
}

void culling_free(const struct host *host, struct gpu *gpu, struct triangle_culling *culling) {
    struct gpu_buffer *buffers[] = {culling->job_stream, culling->tallies, culling->starts,
                                    culling->indirect};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        gpu_buffer_destroy(gpu, buffers[i]);
    pool_free(host, gpu, &culling->corners);
    array_free(host, &culling->draws);
}

void culling_warm_up(struct frame *frame) {
    gpu_prepare_dispatch(frame->gpu, &test);
    gpu_prepare_dispatch(frame->gpu, &sum);
    gpu_prepare_dispatch(frame->gpu, &list);
}
