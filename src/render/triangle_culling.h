/* Most triangles of a distant unit face away or fall between the samples, yet each would cost its
 * vertices and a turn in the rasteriser. So compute shaders test the triangles of the large draws
 * first, and those draws take the survivors' indices and their number from the GPU's memory
 * (Wihlidal, "Optimizing the Graphics Pipeline with Compute").
 *
 * Only what would cover no sample is dropped, or in the shadow map none that is read. The rest
 * keeps its order, so no pixel changes. Three dispatches serve all the viewpoints of a pass: to
 * test, to sum up, and to list. */
#ifndef RENDER_TRIANGLE_CULLING_H
#define RENDER_TRIANGLE_CULLING_H

#include "cull_constants.h"
#include "render/meshes.h"
#include "render/pool.h"

struct triangle_culling {
    struct pool corners; /* of each model that has been culled, as its indices */

    /* Of one pass. */
    struct cull_constants constants;
    uint32_t view_count;
    ARRAY(struct culled_draw) draws;
    uint64_t triangle_count;

    struct gpu_buffer *job_stream, *tallies, *starts, *indirect;
    uint32_t tally_capacity, start_capacity, indirect_capacity;
    uint32_t most_survivors; /* for tests; 0 is as many as there is room for */
};

void culling_begin_frame(struct frame *frame);
void culling_begin_pass(struct triangle_culling *culling);
/* Adds the draws of some buckets, for a viewport of this size. After meshes_upload. */
void culling_add_view(struct frame *frame, const struct viewpoint *from, struct range buckets,
                      struct gpu_rectangle viewport, uint32_t samples);
/* Once a pass, after those and before any pass of the GPU's. */
void culling_dispatch(struct frame *frame);
/* Points a draw of all the bucket's instances at the survivors, if its triangles were tested. */
void culling_redirect(const struct frame *frame, const struct bucket *bucket,
                      struct gpu_draw *draw);
void culling_free(const struct host *host, struct gpu *gpu, struct triangle_culling *culling);

#endif
