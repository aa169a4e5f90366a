/* One call of w3dr_export_create. Each object becomes a figure: a node, one for each pivot, and one
 * for each part. export.c walks them, and the other files each make one kind of thing. */
#ifndef EXPORT_EXPORTER_H
#define EXPORT_EXPORTER_H

#include "base/key_index.h"
#include "scene/scene.h"

#include <w3dr/export.h>

/* What is approximated or left out. */
enum loss {
    LOSS_EFFECT,
    LOSS_BLEND,
    LOSS_MERGED,
    LOSS_LIFTED,
    LOSS_AVERAGED,
    LOSS_MOVING_UVS,
    LOSS_FACING,
    LOSS_DEPTH_TEST,
    LOSS_TWO_PLACES,
    LOSS_HIDDEN_SKIN,
    LOSS_SHEAR,
    LOSS_STILL,
    LOSSES
};

/* What the caller gets, with all that it points to. */
struct exported {
    w3dr_export lists; /* first, since it stands for the whole */
    struct host host;
    struct arena arena;
};

/* A growing animation. Objects that play the same one share it. */
struct reel {
    const struct animation *source;
    ARRAY(w3dr_export_channel) channels;
};

struct exporter {
    w3dr_scene *scene;
    const struct host *host;
    const w3dr_export_desc *desc;
    struct arena *kept;
    struct arena scratch;
    uint64_t bytes, steps;

    ARRAY(w3dr_export_node) nodes;
    ARRAY(w3dr_export_mesh) meshes;
    ARRAY(w3dr_export_material) materials;
    ARRAY(w3dr_export_image) images;
    ARRAY(w3dr_export_skin) skins;
    ARRAY(struct reel) reels;

    struct table made; /* what is made once and shared, by exporter_memo */
    struct key_index images_by_texels;
    struct holdings animations;
    struct pose_buffer poses;

    const char *subject; /* the name that a loss is noted under */
    struct {
        const char *first, *latest;
        uint32_t count;
    } losses[LOSSES];
};

struct figure {
    uint32_t object;
    const struct model *model;
    const struct object *details;
    struct posture posture;
    uint32_t first_node; /* of its pivots; the object's own comes just before */
    int32_t skin;
    int32_t *part_nodes;
    ARRAY(const struct animation *) animations;
};

/* exporter.c */

/* Against the limit on all that an export keeps. */
w3dr_result exporter_count_bytes(struct exporter *exporter, uint64_t bytes);
/* Zeroed memory that is counted. `address` is that of a pointer. */
w3dr_result exporter_allocate(struct exporter *exporter, struct arena *arena, uint64_t count,
                              size_t size, void *address);
#define KEEP(exporter, pointer, count)                                                             \
    exporter_allocate(exporter, (exporter)->kept, count, sizeof *(pointer), &(pointer))
/* Counts work that a small file can multiply. */
w3dr_result exporter_spend(struct exporter *exporter, uint64_t steps);
/* Finds the value that was made for these bytes. A new one is zeroed. NULL when out of memory. */
void *exporter_memo(struct exporter *exporter, char kind, const void *key, size_t key_size,
                    size_t value_size);
void exporter_note(struct exporter *exporter, enum loss loss);
void exporter_report_losses(const struct exporter *exporter);

/* motion.c */

/* A transform without its shear, which quaternions that were never normalised give it. */
struct similarity {
    vec3 translation;
    quat rotation;
    float scale;
};

struct similarity similarity_of(const transform *place);
transform transform_without_shear(const transform *place);
/* Relative to the pivot's parent. */
struct similarity pivot_place(const struct model *model, struct pose pose, uint32_t pivot);

/* Fills in `figure->animations`. */
w3dr_result motion_choose(struct exporter *exporter, struct figure *figure, bool is_first);
/* Whether a frame of one of those shows a bone, or hides it. */
bool motion_ever(const struct figure *figure, uint32_t bone, bool shown);
/* Once its nodes are made. */
w3dr_result motion_export(struct exporter *exporter, const struct figure *figure);

/* geometry.c. Gives -1 if nothing of the part is drawn. */
w3dr_result geometry_export(struct exporter *exporter, const struct figure *figure, uint32_t part,
                            int32_t *mesh);

#endif
