/* One run of w3dr render. render.c reads its options, and render_frames.c takes each stage of the
 * batch to its files. */
#ifndef CLI_RENDER_JOB_H
#define CLI_RENDER_JOB_H

#include "cli/batch.h"

enum { MOST_FRAMES = 100000 };

struct render_options {
    const char *output, *reference; /* patterns; one may be NULL */
    uint32_t frames, rate;          /* 0 frames leaves it to the input */
    bool turntable, moves, is_film, is_thumbnail;
    bool is_preview, is_plan, has_marks, has_one_scale;
};

struct job {
    struct render_options options;
    float farthest; /* of the cameras that fit each stage, as the rehearsal found them */
    struct batch *batch;
    w3dr_renderer *renderer;
    w3dr_view *view;
    struct picture picture;
};

/* Its state is a job. */
extern const struct batch_task render_task;

#endif
