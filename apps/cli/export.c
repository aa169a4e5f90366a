/* w3dr export: a glTF file for each input. */
#include "cli/command.h"

#include "base/diagnostic.h"
#include "base/disk.h"
#include "base/text.h"
#include "cli/batch.h"
#include "cli/output.h"
#include "common/glb.h"
#include "common/names.h"
#include "common/system.h"

static const char *option(const struct batch *batch, const char *name) {
    return arguments_find(batch->workspace->arguments, name);
}

static w3dr_result checked_path(const struct batch *batch, const char *name, char path[PATH_SIZE]) {
    TRY(expand_path(batch->host, option(batch, "--output"), name, 0, path));
    return overwrite_guard_check(batch->guard, path);
}

static w3dr_result check_outputs(const struct batch *batch, struct output_set set) {
    char path[PATH_SIZE];
    return checked_path(batch, set.name, path);
}

/* The stage plays the last --animation. This adds the others, or else a lone model's own. */
static w3dr_result choose_animations(struct stage *stage, w3dr_export_desc *desc) {
    const struct arguments *arguments = stage->workspace->arguments;
    const char *played = arguments_find(arguments, "--animation");
    const char **names = ARENA_NEW(&stage->file.arena, const char *, arguments->options.count + 1);
    if (!(desc->animations = names))
        return W3DR_ERROR_MEMORY;
    if (stage->own_animation)
        names[desc->animation_count++] = stage->own_animation;
    uint32_t position = 0;
    for (const char *name; (name = arguments_next(arguments, "--animation", &position));) {
        struct object_entry entry = {.animation = name};
        if (name == played)
            continue;
        TRY(stage_find_animation(stage, stage->actors.items[0].object, &entry));
        if (entry.animation)
            names[desc->animation_count++] = entry.animation;
    }
    return W3DR_OK;
}

/* An older export may have been edited since. */
static w3dr_result store(const struct batch *batch, const char *path, const uint8_t *bytes,
                         size_t size) {
    if (disk_status(path).kind == DISK_FILE && !option(batch, "--force")) {
        struct host unheard = *batch->host; /* it is no input */
        unheard.on_read = NULL;
        return file_holds(&unheard, path, bytes, size)
                   ? W3DR_OK
                   : report(batch->host, DIAGNOSTIC_CANNOT_WRITE, IN_FILE(path),
                            "it exists with other contents; --force replaces it");
    }
    TRY(disk_make_folders_for(batch->host, path));
    return disk_write(batch->host, path, bytes, size);
}

static w3dr_result save(const struct batch *batch, const struct stage *stage, const char *name,
                        const w3dr_export *exported) {
    char path[PATH_SIZE];
    uint8_t *file = NULL;
    size_t size = 0;
    TRY(checked_path(batch, name, path));
    TRY(glb_encode(batch->host, stage->name, exported, &file, &size));
    w3dr_result result = store(batch, path, file, size);
    memory_free(batch->host, file);
    return result;
}

static w3dr_result export_stage(struct batch *batch, struct stage *stage) {
    if (stage->file.map || stage->file.objects.count == 0)
        return report(batch->host, DIAGNOSTIC_UNSUPPORTED, IN_FILE(stage->name),
                      stage->file.map ? "a map cannot be exported, only models and units"
                                      : "it has no model or unit to export");
    struct output_set set = {batch_claim(batch, stage), 1};
    w3dr_export_desc desc = {name_split(stage->name).name,
                             .all_animations = option(batch, "--all-animations") != NULL};
    if (!set.name)
        return W3DR_ERROR_MEMORY;
    TRY(choose_animations(stage, &desc));
    if (stage->chose_time && stage->unit.object.generation) /* it has no smoke to wait for */
        stage->file.time_ms = 0;
    TRY(stage_settle(stage, NULL));
    if (batch->is_rehearsal)
        return batch_plan(batch, set);
    w3dr_export *exported;
    TRY(w3dr_export_create(stage->scene, &desc, &exported));
    system_catch_interrupts();
    w3dr_result result = save(batch, stage, set.name, exported);
    w3dr_export_destroy(exported);
    return result;
}

static w3dr_result check_options(const struct host *host, const struct arguments *arguments) {
    const char *pattern = arguments_find(arguments, "--output");
    if (!pattern)
        return bad_argument(host, "say where it goes, as in -o out.glb");
    if (!name_ends_with(pattern, ".glb"))
        return bad_argument(host, "the output must end in .glb, which is binary glTF");
    return W3DR_OK;
}

static enum exit_status export_all(struct workspace *workspace, struct console *console) {
    static const struct batch_task task = {"exported", true, false, export_stage, check_outputs};
    if (check_options(&workspace->host, workspace->arguments) != W3DR_OK)
        return EXIT_BAD_USAGE;
    return batch_run(&task, NULL, arguments_find(workspace->arguments, "--output"), workspace,
                     console);
}

/* clang-format off */
static const struct option_group export_options = {"Export", (const struct option[]){
    {"--output", "FILE", "a .glb; may hold {name}", .letter = 'o'},
    {"--all-animations", NULL, "all that were made for the skeleton; or repeat --animation"},
    {"--time", "MS", "the moment at which it stands", "time_ms"},
    {"--force", NULL, "replace files that exist with other contents"},
    {0}}};
/* clang-format on */

const struct command export_command = {
    "export",
    "INPUT... -o OUT.glb",
    "Writes models and units as glTF 2.0, for Blender and other engines.",
    "  w3dr export tank.w3d -o tank.glb\n"
    "  w3dr export --assets GAME AIRngr_SKN --all-animations --house-color '#2050ff' -o "
    "ranger.glb\n"
    "  w3dr export --assets GAME object:AmericaTankCrusader --condition REALLYDAMAGED -o "
    "wreck.glb\n"
    "  w3dr export MyMod --assets GAME -o 'models/{name}.glb'\n",
    (const struct option_group *const[]){&export_options, &member_options, &model_options,
                                         &unit_options, &general_options, NULL},
    1,
    UINT32_MAX,
    export_all};
