#include "base/text.h"
#include "game/game.h"

#define SKY_MODEL "new_skybox"

enum { MOST_REPLACED_SURFACES = 32 };

w3dr_result sky_box_reread(w3dr_scene *scene) {
    struct game *game = game_of(scene);
    struct sky_box *sky = &game->sky_box;
    if (!sky->is_shown)
        return W3DR_OK;
    const struct game_settings *settings = game_settings(game->definitions);
    *sky = (struct sky_box){true, NULL, settings->sky_box_z, settings->sky_box_scale};
    struct model *model;
    w3dr_result result = model_find(scene->assets, &scene->kept, SKY_MODEL, &model);
    if (result == W3DR_ERROR_MEMORY)
        return result;
    if (result != W3DR_OK)
        return game_is_news(scene, "models", SKY_MODEL)
                   ? report(scene->host, DIAGNOSTIC_MISSING_MODEL, NOWHERE,
                            "there is no sky box, since the game's " SKY_MODEL
                            ".w3d is not in the assets")
                   : W3DR_OK;
    sky->model = model;
    for (int i = 0; i < GAME_SKY_FACES; i++) {
        const char *name = game_water(game->definitions)->sky_textures[i];
        if (*name && !name_equals(name, game_retail_water.sky_textures[i]) &&
            !(sky->textures[i] = texture_require(scene->assets, &scene->kept, name, SKY_MODEL)))
            return W3DR_ERROR_MEMORY;
    }
    return W3DR_OK;
}

static struct texture *texture_for(const struct sky_box *sky, struct texture *own) {
    for (int i = 0; i < GAME_SKY_FACES; i++)
        if (sky->textures[i] && name_equals(own->name, game_retail_water.sky_textures[i]))
            return sky->textures[i];
    return own;
}

/* Clamps every texture too, or the box's edges would show. Gives the number of changes. */
static uint32_t replace_textures(const struct sky_box *sky,
                                 struct part_change changes[MOST_REPLACED_SURFACES]) {
    uint32_t count = 0;
    for (uint32_t part = 0; part < sky->model->part_count; part++) {
        const struct mesh *mesh = sky->model->parts[part].mesh;
        for (uint32_t i = 0; mesh && i < mesh->surface_count; i++) {
            struct texture *own = mesh->surfaces[i].material->textures[0];
            struct texture *shown = own ? texture_for(sky, own) : NULL;
            if (shown)
                shown->sampling.clamp_u = shown->sampling.clamp_v = true;
            if (shown != own && count < MOST_REPLACED_SURFACES)
                changes[count++] =
                    (struct part_change){part, i + 1, W3DR_PART_TEXTURE, .textures = {shown}};
        }
    }
    return count;
}

void sky_box_submit(const w3dr_scene *scene, struct draw_list *list) {
    const struct sky_box *sky = &game_of(scene)->sky_box;
    if (!sky->model || !(sky->scale > 0))
        return;
    vec3 eye = list->pass->camera.position;
    struct part_change changes[MOST_REPLACED_SURFACES];
    struct submission submission = {
        .model = sky->model,
        .world = transform_scaled_at(sky->scale, (vec3){eye.x, eye.y, sky->z}),
        .scale = sky->scale,
        .bounds = sphere_around_box(sky->model->bounds),
        .color = UINT32_MAX,
        .lod = sky->model->lod_count - 1,
        .flags = INSTANCE_BACKDROP | INSTANCE_CASTS_NO_SHADOW | INSTANCE_IGNORES_LOCAL_LIGHTS,
        .changes = changes,
        .change_count = replace_textures(sky, changes)};
    list_add_instance(list, &submission);
}

w3dr_result w3dr_scene_set_sky_box(w3dr_scene *scene, bool shown) {
    if (!scene)
        return W3DR_ERROR_ARGUMENT;
    if (game_of(scene))
        game_of(scene)->sky_box = (struct sky_box){0};
    if (!shown)
        return W3DR_OK;
    TRY(game_update(scene));
    game_of(scene)->sky_box.is_shown = true;
    return sky_box_reread(scene);
}
