/* A preload does everything twice. First comes a rehearsal, on assets and a renderer of its own,
 * which share with the real ones only the search path and the driver's device. It leaves what was
 * slow to make in a stash. Delivery then takes the same steps on the real ones, and finds that.
 *
 * So nothing else needs a lock, and what is drawn never depends on the rehearsal. */
#include "api/arguments.h"
#include "api/views.h"
#include "assets/animation.h"
#include "assets/dazzle_types.h"
#include "assets/model.h"
#include "assets/texture.h"
#include "game/manifest.h"
#include "resources/stash.h"
#include "scene/effects/effects.h"

#include <w3dr/preload.h>

struct w3dr_preload {
    w3dr_renderer *renderer;
    struct list_settings settings;
    struct manifest manifest;
    uint32_t steps_delivered;
    struct holdings delivered;

    struct host quiet; /* the application's, without its reports */
    struct stash stash;
    w3dr_renderer understudy; /* zero once delivery has begun */
};

static w3dr_result warm_up_dazzle(w3dr_assets *assets, struct frame *frame,
                                  const struct part *part) {
    const struct dazzle_types *types = dazzle_types_get(assets);
    if (!types)
        return W3DR_ERROR_MEMORY;
    const struct dazzle_type *type = &types->items[part->dazzle_type];
    frame_texture(frame, type->halo_texture, TEXTURE_PLAIN);
    frame_texture(frame, type->glare_texture, TEXTURE_PLAIN);
    frame_texture(frame, type->flare_texture, TEXTURE_PLAIN);
    return W3DR_OK;
}

static w3dr_result load_model(w3dr_assets *assets, struct frame *frame, struct holdings *holder,
                              const struct wanted *wanted) {
    struct model *model;
    TRY(wanted->kind == WANTED_TREE
            ? model_find_tree(assets, holder, wanted->name, wanted->tree_texture, &model)
            : (wanted->is_required ? model_require : model_find)(assets, holder, wanted->name,
                                                                 &model));
    TRY(model_find_dazzle_types(assets, model));
    warm_up_model(frame, model);
    for (uint32_t i = 0; i < model->dazzle_count; i++)
        TRY(warm_up_dazzle(assets, frame, &model->parts[model->dazzle_parts[i]]));
    for (const struct part *part = model->parts; part < model->parts + model->part_count; part++) {
        const struct texture *texture;
        if (!part_is_effect(part))
            continue;
        TRY(effect_find_texture(assets, model, part, &texture));
        struct flat_material material = effect_material(part, texture);
        flat_warm_up(frame, &material);
    }
    return W3DR_OK;
}

static w3dr_result load(w3dr_assets *assets, struct frame *frame, struct holdings *holder,
                        const struct wanted *wanted) {
    if (wanted->kind == WANTED_TEXTURE) {
        const struct texture *texture = wanted->is_required
                                            ? texture_require(assets, holder, wanted->name, "")
                                            : texture_find(assets, holder, wanted->name);
        frame_texture(frame, texture, TEXTURE_PLAIN);
        return texture ? W3DR_OK : W3DR_ERROR_MEMORY;
    }
    if (wanted->kind != WANTED_ANIMATION)
        return load_model(assets, frame, holder, wanted);
    const struct animation *animation;
    if (wanted->is_required)
        TRY(animation_require(assets, wanted->name, &animation));
    return animation_find(assets, holder, wanted->name, &animation);
}

/* The first is for what all things share. */
static uint32_t step_count(const w3dr_preload *preload) {
    return 1 + preload->manifest.items.count;
}

static w3dr_result take_step(w3dr_preload *preload, w3dr_renderer *renderer,
                             struct holdings *holder, uint32_t step) {
    struct warm_up warm_up;
    struct frame *frame = warm_up_begin(&warm_up, &renderer->core, &preload->settings);
    w3dr_result result = W3DR_OK;
    renderer->assets->resources.stash = &preload->stash;
    if (step == 0) {
        warm_up_common(frame);
    } else {
        const struct wanted *wanted = &preload->manifest.items.items[step - 1];
        result = load(renderer->assets, frame, holder, wanted);
        if (!wanted->is_required && result != W3DR_ERROR_MEMORY)
            result = W3DR_OK;
    }
    renderer->assets->resources.stash = NULL;
    TRY(warm_up_end(frame));
    return result;
}

static w3dr_result hire_understudy(w3dr_preload *preload) {
    w3dr_renderer *real = preload->renderer;
    w3dr_renderer *understudy = &preload->understudy;
    TRY(assets_create_guest(real->assets, &preload->quiet, &preload->stash.finder,
                            &understudy->assets));
    understudy->core.host = &understudy->assets->host;
    understudy->core.resources = &understudy->assets->resources;
    return gpu_create_understudy(real->core.gpu, understudy->core.host, &understudy->core.gpu);
}

static void dismiss_understudy(w3dr_preload *preload) {
    w3dr_renderer *understudy = &preload->understudy;
    gpu_take_pipelines(preload->renderer->core.gpu, understudy->core.gpu);
    renderer_free(&understudy->core);
    w3dr_assets_destroy(understudy->assets);
    *understudy = (w3dr_renderer){0};
    stash_tell_notes(&preload->stash, preload->renderer->core.host);
}

static w3dr_result list_items(w3dr_preload *preload, const w3dr_preload_desc *desc) {
    static const enum wanted_kind kinds[] = {
        [W3DR_PRELOAD_MODEL] = WANTED_MODEL,
        [W3DR_PRELOAD_ANIMATION] = WANTED_ANIMATION,
        [W3DR_PRELOAD_TEXTURE] = WANTED_TEXTURE,
        [W3DR_PRELOAD_OBJECT] = WANTED_OBJECT,
        [W3DR_PRELOAD_FX_LIST] = WANTED_FX_LIST,
        [W3DR_PRELOAD_PARTICLE_SYSTEM] = WANTED_PARTICLE_SYSTEM};
    w3dr_assets *assets = preload->renderer->assets;
    const struct host *host = &assets->host;
    REQUIRE(host, desc->items || desc->item_count == 0, "a preload's items are NULL");
    REQUIRE(host, !desc->scene || desc->scene->assets == assets,
            "a preload's scene must be of its renderer's assets");
    for (uint32_t i = 0; i < desc->item_count; i++) {
        const w3dr_preload_item *item = &desc->items[i];
        TRY(CHECK_RESERVED(host, item));
        REQUIRE(host, item->name && (unsigned)item->kind < COUNT_OF(kinds),
                "an item of a preload needs a name and a listed kind");
        REQUIRE(host, desc->scene || kinds[item->kind] < WANTED_OBJECT,
                "a preload of the game's objects, FX lists or particle systems needs a scene");
        TRY(manifest_add(&preload->manifest, desc->scene, kinds[item->kind], item->name));
    }
    return dazzle_types_get(assets) ? W3DR_OK : W3DR_ERROR_MEMORY;
}

w3dr_result w3dr_preload_create(w3dr_renderer *renderer, const w3dr_preload_desc *desc,
                                w3dr_preload **preload) {
    if (preload)
        *preload = NULL;
    TRY(CHECK_DESC(renderer ? renderer->assets : NULL, desc));
    const struct host *host = renderer->core.host;
    REQUIRE(host, preload, "w3dr_preload_create needs somewhere to put its result");
    struct list_settings settings;
    TRY(read_list_settings(renderer, &desc->frame, &settings));
    if (desc->frame.target)
        TRY(gpu_check_host_formats(renderer->core.gpu, desc->frame.target));
    w3dr_preload *made = ALLOCATE(host, w3dr_preload, 1);
    if (!made)
        return W3DR_ERROR_MEMORY;
    *made = (w3dr_preload){renderer, settings, {.arena.host = host}, .quiet = *host};
    made->quiet.report = NULL;
    stash_start(&made->stash, &made->quiet);
    w3dr_result result = list_items(made, desc);
    if (result == W3DR_OK && (result = hire_understudy(made)) != W3DR_OK)
        report(host, DIAGNOSTIC_OUT_OF_MEMORY, NOWHERE, "no memory for a preload");
    if (result == W3DR_OK)
        *preload = made;
    else
        w3dr_preload_destroy(made);
    return result;
}

w3dr_result w3dr_preload_run(w3dr_preload *preload) {
    if (!preload)
        return W3DR_ERROR_ARGUMENT;
    w3dr_renderer *understudy = &preload->understudy;
    if (!understudy->assets)
        return W3DR_OK;
    bool has_memory = true;
    preload->stash.is_filling = true;
    for (uint32_t step = 0; step < step_count(preload) && has_memory; step++)
        has_memory = take_step(preload, understudy, NULL, step) != W3DR_ERROR_MEMORY;
    preload->stash.is_filling = false;
    w3dr_assets_unload(understudy->assets); /* since even freeing takes time */
    copies_sweep(&understudy->core);
    return has_memory ? W3DR_OK : W3DR_ERROR_MEMORY;
}

w3dr_result w3dr_preload_deliver(w3dr_preload *preload, uint32_t *left) {
    if (left)
        *left = 0;
    if (!preload)
        return W3DR_ERROR_ARGUMENT;
    REQUIRE(preload->renderer->core.host, left, "a delivery needs somewhere to say what is left");
    if (preload->steps_delivered == step_count(preload))
        return W3DR_OK;
    dismiss_understudy(preload);
    w3dr_result result =
        take_step(preload, preload->renderer, &preload->delivered, preload->steps_delivered++);
    *left = step_count(preload) - preload->steps_delivered;
    if (*left == 0)
        stash_free(&preload->stash);
    return result;
}

void w3dr_preload_destroy(w3dr_preload *preload) {
    if (!preload)
        return;
    const struct host *host = preload->renderer->core.host;
    dismiss_understudy(preload);
    stash_free(&preload->stash);
    holdings_drop(host, &preload->delivered);
    manifest_free(&preload->manifest);
    memory_free(host, preload);
}
