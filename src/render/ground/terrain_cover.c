/* Where the terrain is sure to fill the view. A ray that enters the terrain's box by its top and
 * leaves by its bottom has met a front face on the way. Those rays make a convex part of the
 * picture, so a rectangle is covered if its corners are. */
#include "render/ground/gpu_ground.h"

enum { STEPS = 16 }; /* of the grid on which corners are tried */

/* The grid's covered points in one row. */
struct span {
    int32_t first, last;
};

static bool passes_over(box bounds, vec3 start, vec3 end, float z) {
    vec3 at = vec3_add_scaled(start, vec3_sub(end, start), (z - start.z) / (end.z - start.z));
    return start.z > z && z > end.z && bounds.min.x + 1 < at.x && at.x < bounds.max.x - 1 &&
           bounds.min.y + 1 < at.y && at.y < bounds.max.y - 1;
}

static bool is_covered(const struct frame *frame, int32_t x, int32_t y) {
    const struct viewpoint *camera = frame->camera;
    const struct lens *lens = &camera->lens;
    w3dr_rectangle viewport = frame->pass->viewport;
    vec2 share = {(float)x / (float)viewport.width - camera->pixel_shift.x / 2,
                  (float)y / (float)viewport.height + camera->pixel_shift.y / 2};
    vec2 in_window = {lerp(lens->low.x, lens->high.x, share.x),
                      lerp(lens->high.y, lens->low.y, share.y)};
    vec3 start = viewpoint_point(camera, in_window, lens->near_plane);
    vec3 end = viewpoint_point(camera, in_window, lens->far_plane);
    box bounds = frame_ground(frame)->bounds;
    return passes_over(bounds, start, end, bounds.max.z + 1) &&
           passes_over(bounds, start, end, bounds.min.z - 1);
}

static int32_t line_at(int32_t step, int32_t size) {
    return (int32_t)((int64_t)step * size / STEPS);
}

static struct span covered_span(const struct frame *frame, int32_t y) {
    int32_t width = frame->pass->viewport.width;
    struct span span = {0, STEPS};
    while (span.first < span.last && !is_covered(frame, line_at(span.first, width), y))
        span.first++;
    while (span.first < span.last && !is_covered(frame, line_at(span.last, width), y))
        span.last--;
    return (struct span){line_at(span.first, width), line_at(span.last, width)};
}

struct gpu_rectangle terrain_cover(const struct frame *frame) {
    w3dr_rectangle viewport = frame->pass->viewport;
    struct span spans[STEPS + 1];
    struct gpu_rectangle largest = {0};
    for (int32_t bottom = 0; bottom <= STEPS; bottom++) {
        spans[bottom] = covered_span(frame, line_at(bottom, viewport.height));
        for (int32_t top = 0; top < bottom; top++) {
            int32_t x = MAX(spans[top].first, spans[bottom].first);
            int32_t y = line_at(top, viewport.height);
            struct gpu_rectangle area = {viewport.x + x, viewport.y + y,
                                         MIN(spans[top].last, spans[bottom].last) - x,
                                         line_at(bottom, viewport.height) - y};
            if (rectangle_size(area) > rectangle_size(largest))
                largest = area;
        }
    }
    return largest;
}
