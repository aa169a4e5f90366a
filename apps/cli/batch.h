/* A run over any number of inputs, each of which becomes a stage and then some files. A folder or
 * an archive stands for its files or its units, and a pattern for the blocks that it matches; a bad
 * one does not stop the rest.
 *
 * Nothing is written until every output is known not to be an input. For one input that is so once
 * it is loaded. Several are first rehearsed: all are loaded with no device and no messages, only to
 * learn what the run reads and what it would write. */
#ifndef CLI_BATCH_H
#define CLI_BATCH_H

#include "common/console.h"
#include "common/overwrite_guard.h"
#include "common/stage.h"

/* The files of one stage. */
struct output_set {
    const char *name; /* for {name} */
    uint32_t frames;
};

struct batch;

extern const struct option_group member_options; /* --units */

/* What a command does with its stages. */
struct batch_task {
    const char *done;              /* such as "drawn" */
    bool takes_models, takes_maps; /* among the members */
    /* In a rehearsal it writes nothing, and calls batch_plan. */
    w3dr_result (*handle)(struct batch *batch, struct stage *stage);
    /* Refuses if any of these files is an input, or read-only. */
    w3dr_result (*check_outputs)(const struct batch *batch, struct output_set set);
    /* Lets go of what it made with the batch's assets. May be NULL. */
    void (*finish)(struct batch *batch);
    bool needs_rehearsal; /* even if it cannot overwrite anything */
};

struct batch {
    const struct batch_task *task;
    void *state; /* the task's */
    struct workspace *workspace;
    const struct host *host;
    struct console *console;
    struct overwrite_guard *guard;
    bool is_rehearsal;
    bool takes_one; /* the outputs' pattern has no {name} */

    struct arena arena;
    struct table names; /* that {name} has stood for */
    ARRAY(struct output_set) outputs;
    ARRAY(const char *) members;
    uint32_t done, failed, skipped;
    bool has_blocks;    /* among the members */
    uint32_t errors;    /* that belong to earlier inputs */
    w3dr_result result; /* the first failure, or one that ends the run */
};

/* Whether there may be more than one stage. */
bool is_batch(const struct arguments *arguments);

/* `pattern` is that of the outputs. Without {name} in it, more than one stage is bad usage. */
enum exit_status batch_run(const struct batch_task *task, void *state, const char *pattern,
                           struct workspace *workspace, struct console *console);

/* The stage's name for {name}: its file's without folder or extension, and with a number if another
 * had it before. Also protects the stage's textures. NULL when out of memory. */
const char *batch_claim(struct batch *batch, const struct stage *stage);
w3dr_result batch_plan(struct batch *batch, struct output_set set);

#endif
