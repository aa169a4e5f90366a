/* What w3dr info says of the blocks of the game's INI files. */
#include "cli/info.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

static void append_name(void *list, const char *name) {
    json_array_append_new(list, json_of_name(name));
}

static w3dr_result add_modules(w3dr_scene *scene, const w3dr_unit_info *unit, json_t *facts) {
    json_t *modules = add_list(facts, "modules");
    for (uint32_t i = 0; i < unit->module_count; i++) {
        w3dr_module_info module;
        TRY(w3dr_unit_get_module(scene, unit->unit, i, &module));
        json_t *row = add_row(modules);
        add_name(row, "tag", module.tag);
        json_object_set_new(row, "state", json_integer(module.state));
        add_name(row, "conditions", module.conditions);
        char model[256];
        text_copy(model, sizeof model, module.model);
        for (char *letter = model; *letter; letter++)
            *letter = text_lower(*letter);
        add_name(row, "model", model);
    }
    return W3DR_OK;
}

static w3dr_result describe_in(w3dr_scene *scene, const w3dr_unit_desc *desc, json_t *facts) {
    static const char *const lists[] = {[W3DR_UNIT_CONDITIONS] = "conditions",
                                        [W3DR_UNIT_STATES] = "states",
                                        [W3DR_UNIT_UPGRADES] = "upgrades",
                                        [W3DR_UNIT_DEATHS] = "death_types"};
    w3dr_object unit;
    w3dr_unit_info info;
    TRY(w3dr_unit_create(scene, desc, &unit));
    TRY(w3dr_unit_get_info(scene, unit, &info));
    add_name(facts, "name", info.name);
    json_object_set_new(facts, "top_speed", json_of_number(info.top_speed));
    json_object_set_new(facts, "bounds", json_of_box(info.bounds));
    json_t *weapons = add_list(facts, "weapons");
    for (int slot = 0; slot < W3DR_WEAPON_SLOTS; slot++)
        if (*info.weapons[slot])
            append_name(weapons, info.weapons[slot]);
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        TRY(w3dr_unit_list(scene, unit, (w3dr_unit_names)i, append_name,
                           add_list(facts, lists[i])));
    return add_modules(scene, &info, facts);
}

w3dr_result describe_unit(struct workspace *workspace, const char *name, const char *conditions,
                          json_t *facts) {
    w3dr_scene *scene;
    TRY(w3dr_scene_create(workspace->assets, NULL, &scene));
    w3dr_result result =
        describe_in(scene, &(w3dr_unit_desc){name, conditions, .no_variation = true}, facts);
    w3dr_scene_destroy(scene);
    return result;
}

struct file_search {
    char name[PATH_SIZE];
    bool found;
};

static void match_file(void *user, const char *name) {
    struct file_search *search = user;
    search->found |= name_equals(path_base_name(name), search->name);
}

const char *object_named_by(struct workspace *workspace, const char *input, bool has_conditions) {
    if (name_starts_with(input, "object:"))
        return input + strlen("object:");
    if (has_conditions)
        return input;
    struct file_search search = {0};
    snprintf(search.name, sizeof search.name, "%s.w3d", input);
    w3dr_assets_list(workspace->assets, ".w3d", match_file, &search);
    return !search.found && w3dr_assets_find_definition(workspace->assets, W3DR_DEFINES_OBJECT,
                                                        input) == W3DR_OK
               ? input
               : NULL;
}
