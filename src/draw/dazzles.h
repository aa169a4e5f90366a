/* The dazzles of a pass. Here is settled all that takes a world to know: whether one is in view, is
 * on, and is hidden. Its brightness, its afterglow and its quads are the GPU's work.
 *
 * A plain dazzle is 20 bytes. One that has a beam or a tint, or is partly hidden, has a detail too.
 */
#ifndef DRAW_DAZZLES_H
#define DRAW_DAZZLES_H

#include "dazzle_constants.h"
#include "draw/instances.h"
#include "resources/dazzle_type.h"

#define NEAREST_DAZZLE 0.01F

struct pass_dazzles {
    w3dr_dazzle_style style;
    bool tests_depth;
    bool has_begun;
    struct range queued;
    uint32_t first_count; /* of the queue's `counts` */
};

struct dazzle_queue {
    const struct dazzle_types *types;
    ARRAY(struct queued_dazzle) queued;
    ARRAY(struct dazzle_detail) details;
    ARRAY(uint32_t) counts;     /* by pass, and then by type */
    ARRAY(float) plain_reaches; /* squared, by type; 0 for one that blinks, or is never plain */
};

/* What of a dazzle its type and its place do not say. */
struct dazzle_state {
    const w3dr_dazzle_tint *tint; /* may be NULL */
    uint64_t age_ms;
    uint32_t afterglow; /* by afterglow_name, or NO_AFTERGLOW */
    float shown;        /* from 0 to 1 */
};

/* Whoever knows more of some dazzles than their model does. Each function may be NULL. */
struct dazzle_owner {
    /* For each of a model's dazzles, in order. */
    struct dazzle_state (*next_state)(void *user);
    /* In place of `shown`. As in the original, it is not asked about a glare that is dark anyway.
     */
    float (*visibility)(void *user, vec3 light);
    void *user;
    float fade; /* takes this share from their colours */
};

/* Plain dazzles that nothing hides, to be culled together. They have been written just past the end
 * of the queue, and have taken their ranks from its counts. */
struct swarm {
    uint32_t count;
    box bounds;
    float reach; /* the least of their plain reaches */
};

/* An entry of the GPU's memory, and enough of a generation to tell it from earlier users. */
static inline uint32_t afterglow_name(uint32_t index, uint32_t generation) {
    return index | generation >> 1 << AFTERGLOW_INDEX_BITS;
}

static inline uint32_t plain_identity(uint32_t type, uint32_t rank) {
    return type << DAZZLE_RANK_BITS | rank;
}

/* Gives a new name, which goes back by handles_release. */
w3dr_result afterglow_take(struct resources *resources, w3dr_afterglow *afterglow);

/* Before the calls below, in each pass. `types` have their textures where they are used. False
 * after failing the list. */
bool list_begin_dazzles(struct draw_list *list, const struct dazzle_types *types);
/* One by itself, which is culled by its own radius. `owner` may be NULL. */
void list_add_dazzle(struct draw_list *list, uint32_t type, const transform *place,
                     struct dazzle_state state, const struct dazzle_owner *owner);
/* The same for each of a swarm, but quicker. The camera has perspective. */
void list_add_swarm(struct draw_list *list, const struct swarm *swarm);
/* Those of a model. As in the original, they are culled only with the whole of it. */
void list_add_model_dazzles(struct draw_list *list, const struct submission *submission,
                            const struct dazzle_owner *owner);

void dazzle_queue_clear(struct dazzle_queue *queue);
void dazzle_queue_free(const struct host *host, struct dazzle_queue *queue);

#endif
