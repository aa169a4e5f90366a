/* Loading ahead. The frame in which something first appears reads and decodes its files and
 * compiles pipelines for it. A preload does that earlier, and on a thread of yours:
 *
 *   1. w3dr_preload_create names what is to come.
 *   2. w3dr_preload_run does the slow work on any thread, while the main one goes on drawing.
 *   3. w3dr_preload_deliver hands the results over between frames, a little in each call.
 *
 * It does not foresee an extra pass, such as the heat of a stealthy unit that is detected.
 *
 * The main thread is whichever uses the assets. All calls but w3dr_preload_run are for that one. */
#ifndef W3DR_PRELOAD_H
#define W3DR_PRELOAD_H

#include <w3dr/draw.h>

typedef struct w3dr_preload w3dr_preload;

typedef enum w3dr_preload_kind {
    W3DR_PRELOAD_MODEL,     /* with its skeleton, sub-objects, textures, emitters and dazzles */
    W3DR_PRELOAD_ANIMATION, /* "HIERARCHY.NAME" */
    W3DR_PRELOAD_TEXTURE,
    /* Blocks of the game's INI files, with all that they lead to: every state's model and
     * animations, weapons, projectiles, riders, wrecks, effects and particles. */
    W3DR_PRELOAD_OBJECT,
    W3DR_PRELOAD_FX_LIST,
    W3DR_PRELOAD_PARTICLE_SYSTEM
} w3dr_preload_kind;

typedef struct w3dr_preload_item {
    w3dr_preload_kind kind;
    const char *name;
    uint64_t reserved[2];
} w3dr_preload_item;

typedef struct w3dr_preload_desc {
    const w3dr_preload_item *items;
    uint32_t item_count;
    w3dr_scene *scene; /* whose definitions count, with its map's; only blocks need one */
    /* How they will be drawn. Of a target only the formats and the samples are read. */
    w3dr_list_desc frame;
    uint64_t reserved[8];
} w3dr_preload_desc;

/* Follows the blocks to the files that they need, and refuses an unknown one. It reads only INI
 * files that have not been read yet. It keeps nothing of `desc`. */
W3DR_API w3dr_result w3dr_preload_create(w3dr_renderer *renderer, const w3dr_preload_desc *desc,
                                         w3dr_preload **preload);

/* Reads, decodes, makes mipmaps and compiles. Until it returns, make no other call on this preload;
 * any other call is safe, and several preloads may run at once.
 *
 * On its thread it calls your allocator, which must be thread-safe. It calls your file system and
 * the watcher of reads too, but never while another thread is in them; they must not call back into
 * the library. Its diagnostics wait for delivery.
 *
 * Whatever it leaves undone, delivery does. So without threads, as in a browser, leave it out. */
W3DR_API w3dr_result w3dr_preload_run(w3dr_preload *preload);

/* Makes one model, animation or texture ready to draw, and says how many are left. Call it until
 * none is, as often between two frames as you have time for. After a failure, such as a model of
 * your list that no file defines, the next call goes on with the next thing. */
W3DR_API w3dr_result w3dr_preload_deliver(w3dr_preload *preload, uint32_t *left);

/* Until this, w3dr_assets_trim unloads nothing that was delivered. It comes before the renderer's
 * end, and may come at any point of the delivery. */
W3DR_API void w3dr_preload_destroy(w3dr_preload *preload);

#endif
