/* One run of w3dr render. render.c finds what is to be drawn, and render_frames.c takes each stage
 * from there to its files.
 *
 * Nothing is written until every output is known not to be an input. For one input that is so once
 * its first frame is drawn. A batch is first rehearsed: all of it is loaded and drawn with no
 * device and no messages, only to learn what it reads and what it would write. */
#ifndef CLI_RENDER_JOB_H
#define CLI_RENDER_JOB_H

#include "common/console.h"
#include "common/overwrite_guard.h"
#include "common/stage.h"

enum { MOST_FRAMES = 100000 };

struct render_options {
    const char *output, *reference; /* patterns; one may be NULL */
    uint32_t frames, rate;          /* 0 frames leaves it to the input */
    bool turntable, moves, is_film, is_thumbnail;
};

/* The files of one stage. */
struct output_set {
    const char *name; /* for {name} */
    uint32_t frames;
};

struct job {
    struct render_options options;
    struct workspace *workspace;
    const struct host *host;
    struct console *console;
    struct overwrite_guard *guard;
    bool is_rehearsal;

    w3dr_renderer *renderer;
    w3dr_view *view;
    struct picture picture;
    struct arena arena;
    struct table names; /* that {name} has stood for */
    ARRAY(struct output_set) outputs;
    ARRAY(const char *) members;
    uint32_t drawn, failed, skipped;
    uint32_t errors;    /* that belong to earlier inputs */
    w3dr_result result; /* the first failure, or one that ends the job */
};

w3dr_result job_draw_stage(struct job *job, struct stage *stage);

/* Refuses if any of these files is an input, or read-only. */
w3dr_result job_check_outputs(const struct job *job, struct output_set set);

#endif
