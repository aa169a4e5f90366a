// Which triangles a thread has.
#include "cull_constants.h"

CONSTANTS(b1, cull_constants, cull)

StructuredBuffer<cull_job> jobs : AT_BUFFER(SLOT_CULL_JOBS);
StructuredBuffer<cull_corner> corners : AT_BUFFER(SLOT_CULL_CORNERS);

uint job_of_group(uint group) {
    uint found = 0;
    [loop] for (uint end = cull.job_count; end - found > 1;) {
        uint middle = (found + end) / 2;
        bool is_before = jobs[middle].first_group <= group;
        found = is_before ? middle : found;
        end = is_before ? end : middle;
    }
    return found;
}

struct triangle_run {
    uint instance; // in its job
    uint first_corner, count;
};

triangle_run run_of_thread(cull_job job, uint group, uint thread) {
    uint number = (group - job.first_group) * CULL_GROUP_SIZE + thread;
    uint runs = (job.triangle_count + CULL_RUN - 1) / CULL_RUN;
    triangle_run run;
    run.instance = number / runs;
    uint first = (number - run.instance * runs) * CULL_RUN;
    run.first_corner = job.first_corner + 3 * first;
    run.count = run.instance < job.instance_count ? min(job.triangle_count - first, CULL_RUN) : 0;
    return run;
}
