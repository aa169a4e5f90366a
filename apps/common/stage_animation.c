/* From what a user calls an animation to its full name. A file's name and the name inside it often
 * differ, and people know the first. */
#include "common/stage.h"

#include "base/diagnostic.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum { MOST_SUGGESTED = 6 };

struct file_search {
    char name[PATH_SIZE];
    bool found;
};

static void match_file(void *user, const char *file) {
    struct file_search *search = user;
    search->found |= name_equals(path_base_name(file), search->name);
}

struct suggestions {
    char text[256];
    uint32_t count;
};

static void suggest(void *user, const char *animation) {
    struct suggestions *made = user;
    size_t length = strlen(made->text);
    if (made->count <= MOST_SUGGESTED)
        snprintf(made->text + length, sizeof made->text - length, "%s%s", length ? ", " : "",
                 made->count < MOST_SUGGESTED ? name_after_dot(animation) : "...");
    made->count++;
}

static bool is_known(const struct stage *stage, const char *animation) {
    return w3dr_assets_animation_info(stage->workspace->assets, animation, NULL) == W3DR_OK;
}

static bool is_only_input(const struct stage *stage) {
    const struct arguments *arguments = stage->workspace->arguments;
    return arguments->inputs.count == 1 && strcmp(arguments->inputs.items[0], stage->name) == 0;
}

/* Leaves NULL if it has reported that there is no such animation. */
static w3dr_result search_further(struct stage *stage, const char *model, const char **name) {
    w3dr_assets *assets = stage->workspace->assets;
    struct file_search search = {0};
    w3dr_file_info file = {0};
    snprintf(search.name, sizeof search.name, "%s.w3d", name_after_dot(*name));
    TRY(w3dr_assets_list(assets, ".w3d", match_file, &search));
    if (search.found)
        TRY(w3dr_assets_load(assets, search.name, &file));
    if (file.animation) {
        *name = ARENA_STRING(&stage->file.arena, file.animation);
        return *name ? W3DR_OK : W3DR_ERROR_MEMORY;
    }
    if (!is_only_input(stage)) /* what follows reads every file of the asset path */
        return W3DR_OK;
    struct suggestions others = {0};
    TRY(w3dr_assets_list_animations(assets, model, suggest, &others));
    if (is_known(stage, *name))
        return W3DR_OK;
    report(&stage->workspace->host, DIAGNOSTIC_MISSING_ANIMATION, IN_FILE(stage->name),
           "the animation '%s' is in no file of the asset path; its skeleton has %s", *name,
           others.count ? others.text : "none there");
    *name = NULL;
    return W3DR_OK;
}

w3dr_result stage_find_animation(struct stage *stage, w3dr_object object,
                                 struct object_entry *entry) {
    if (!entry->animation)
        return W3DR_OK;
    w3dr_object_info info;
    TRY(w3dr_object_get_info(stage->scene, object, &info));
    if (!strchr(entry->animation, '.')) {
        char full[PATH_SIZE];
        snprintf(full, sizeof full, "%s.%s", info.hierarchy, entry->animation);
        if (!(entry->animation = ARENA_STRING(&stage->file.arena, full)))
            return W3DR_ERROR_MEMORY;
    }
    /* A search for each object of an army would take too long. */
    return stage->file.objects.count > 1 || is_known(stage, entry->animation)
               ? W3DR_OK
               : search_further(stage, info.name, &entry->animation);
}

w3dr_result stage_find_own_animation(struct stage *stage, const char *in_file) {
    const struct actor *lone = stage->actors.items;
    struct object_entry *entry = stage->file.objects.items;
    w3dr_object_info info;
    char usual[PATH_SIZE];
    TRY(w3dr_object_get_info(stage->scene, lone->object, &info));
    snprintf(usual, sizeof usual, "%s.%s", info.hierarchy, info.name);
    if (arguments_find(stage->workspace->arguments, "--animation"))
        return W3DR_OK;
    if ((in_file || is_known(stage, usual)) &&
        !(stage->own_animation = ARENA_STRING(&stage->file.arena, in_file ? in_file : usual)))
        return W3DR_ERROR_MEMORY;
    if (!is_given(entry->frame))
        return W3DR_OK;
    entry->animation = stage->own_animation;
    return entry->animation
               ? W3DR_OK
               : report(&stage->workspace->host, DIAGNOSTIC_MISSING_ANIMATION, IN_FILE(stage->name),
                        "it has no animation of its own, so --frame needs --animation");
}

/* Whole frames, since between two a parked prop is on its way. */
w3dr_result stage_try_pose(struct stage *stage, uint32_t pose, uint32_t count) {
    for (uint32_t i = 0; i < stage->actors.count; i++) {
        struct actor *actor = &stage->actors.items[i];
        w3dr_object_info object;
        w3dr_animation_info animation;
        if (!actor->entry || !actor->entry->animation)
            continue;
        TRY(w3dr_object_get_info(stage->scene, actor->object, &object));
        TRY(w3dr_assets_animation_info(stage->workspace->assets, actor->entry->animation,
                                       &animation));
        if (pose == 0)
            actor->first_frame = object.frame;
        bool returns = pose == count;
        float last = (float)(MAX(animation.frame_count, 1) - 1);
        w3dr_animation_desc desc = {
            .name = actor->entry->animation,
            .frame = returns ? actor->first_frame
                             : roundf(last * (float)pose / (float)MAX(count - 1, 1)),
            .mode = returns ? W3DR_PLAY_LOOP : W3DR_PLAY_MANUAL,
            .whole_frames = !actor->entry->interpolate};
        TRY(w3dr_object_play(stage->scene, actor->object, &desc));
    }
    return W3DR_OK;
}
