/* What a scene file asks of the game's frame, besides its units: see docs/frame.md. */
#include "common/stage.h"

#include "base/diagnostic.h"

static w3dr_result add_radius_decal(const struct stage *stage,
                                    const struct radius_decal_entry *entry) {
    const w3dr_radius_decal_desc *given = &entry->desc;
    w3dr_radius_decal_desc desc = {entry->position.x, entry->position.y, given->radius,
                                   .min_opacity = 1, .max_opacity = 1};
    if (entry->name)
        TRY(w3dr_radius_decal_of_game(stage->scene, entry->name, &desc));
    desc.texture = given->texture ? given->texture : desc.texture;
    desc.color = is_given(given->color.r) ? given->color : desc.color;
    desc.additive = entry->additive ? entry->additive == W3DR_ON : desc.additive;
    desc.max_opacity = is_given(given->max_opacity) ? given->max_opacity : desc.max_opacity;
    desc.min_opacity = is_given(given->min_opacity) ? given->min_opacity
                                                    : min_float(desc.min_opacity, desc.max_opacity);
    desc.throb_ms = given->throb_ms ? given->throb_ms : desc.throb_ms;
    return desc.min_opacity + desc.max_opacity > 0
               ? w3dr_radius_decal_create(stage->scene, &desc, NULL)
               : W3DR_OK;
}

w3dr_result stage_add_game_frame(struct stage *stage) {
    const struct scene_file *file = &stage->file;
    TRY(w3dr_scene_set_sky_box(stage->scene, file->sky_box));
    TRY(w3dr_scene_set_markers(stage->scene, file->markers));
    for (uint32_t i = 0; i < file->objects.count; i++) {
        const struct actor *actor = &stage->actors.items[i];
        if (actor->entry->marker_role)
            TRY(w3dr_object_set_marker_role(stage->scene, actor->object,
                                            actor->entry->marker_role));
    }
    for (uint32_t i = 0; i < file->radius_decals.count; i++)
        TRY(add_radius_decal(stage,
                             (const struct radius_decal_entry *)file->radius_decals.items + i));
    return stage_start_shroud(stage);
}

static w3dr_result start_filter(const struct stage *stage,
                                const struct screen_filter_entry *entry) {
    if (entry->type == 0)
        return w3dr_scene_start_screen_filter(stage->scene, NULL);
    w3dr_screen_filter_desc desc = entry->desc;
    desc.type = (w3dr_screen_filter_type)(entry->type - 1);
    if (entry->followed < stage->file.objects.count)
        desc.followed = stage->actors.items[entry->followed].object;
    else if (entry->followed != UINT32_MAX)
        return report(&stage->workspace->host, DIAGNOSTIC_DAMAGED, IN_FILE(stage->name),
                      "a screen filter follows objects[%u], and there is none; they count from 0",
                      (unsigned)entry->followed);
    return w3dr_scene_start_screen_filter(stage->scene, &desc);
}

w3dr_result stage_play_script(const struct stage *stage, const struct cue *cue) {
    if (cue->fade)
        return w3dr_scene_start_fade(stage->scene, &cue->fade->desc);
    if (cue->filter)
        return start_filter(stage, cue->filter);
    return w3dr_map_push_water(stage->scene, cue->push->position.x, cue->push->position.y,
                               cue->push->height, cue->push->speed);
}
