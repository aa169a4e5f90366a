/* What w3dr info says of the objects of the game's INI files. */
#include "cli/info.h"

#include "base/text.h"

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
        text_copy(model, sizeof model, *module.model || module.state < 0 ? module.model : "none");
        for (char *letter = model; *letter; letter++)
            *letter = text_lower(*letter);
        add_name(row, "model", model);
    }
    return W3DR_OK;
}

static void add_weapons(w3dr_assets *assets, const w3dr_unit_info *unit, json_t *facts) {
    static const char *const slots[W3DR_WEAPON_SLOTS] = {"primary", "secondary", "tertiary"};
    json_t *weapons = add_list(facts, "weapons");
    for (int slot = 0; slot < W3DR_WEAPON_SLOTS; slot++) {
        if (!*unit->weapons[slot])
            continue;
        json_t *row = add_row(weapons);
        add_name(row, "slot", slots[slot]);
        add_name(row, "name", unit->weapons[slot]);
        w3dr_result found = w3dr_inspect_definition(
            assets, W3DR_DEFINES_WEAPON, unit->weapons[slot], add_fact, &(struct fact_sink){row});
        if (found != W3DR_OK)
            json_object_set_new(row, "missing", json_true());
    }
}

static w3dr_result describe_in(w3dr_assets *assets, w3dr_scene *scene, const w3dr_unit_desc *desc,
                               json_t *facts) {
    static const char *const lists[] = {[W3DR_UNIT_CONDITIONS] = "conditions",
                                        [W3DR_UNIT_STATES] = "states",
                                        [W3DR_UNIT_UPGRADES] = "upgrades",
                                        [W3DR_UNIT_DEATHS] = "death_types"};
    w3dr_object unit;
    w3dr_unit_info info;
    TRY(w3dr_unit_create(scene, desc, &unit));
    TRY(w3dr_unit_get_info(scene, unit, &info));
    add_count(facts, "turrets", (uint64_t)info.has_turret[0] + info.has_turret[1]);
    json_object_set_new(facts, "top_speed", json_of_number(info.top_speed));
    json_object_set_new(facts, "bounds", json_of_box(info.bounds));
    add_weapons(assets, &info, facts);
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        TRY(w3dr_unit_list(scene, unit, (w3dr_unit_names)i, append_name,
                           add_list(facts, lists[i])));
    return add_modules(scene, &info, facts);
}

static void add_template(w3dr_assets *assets, const char *name, json_t *facts) {
    static const char *const classes[] = {
        [W3DR_TEMPLATE_OTHER] = "other",         [W3DR_TEMPLATE_INFANTRY] = "infantry",
        [W3DR_TEMPLATE_VEHICLE] = "vehicle",     [W3DR_TEMPLATE_AIRCRAFT] = "aircraft",
        [W3DR_TEMPLATE_STRUCTURE] = "structure", [W3DR_TEMPLATE_PROJECTILE] = "projectile",
        [W3DR_TEMPLATE_LASER] = "laser"};
    w3dr_template_info info = {.label = "", .side = "", .model = ""};
    w3dr_assets_get_template(assets, name, &info);
    add_name(facts, "name", name);
    add_name(facts, "class", classes[info.class_id]);
    add_name(facts, "side", info.side);
    add_name(facts, "model", info.model);
    const char *text = "";
    if (*info.label)
        w3dr_assets_find_text(assets, info.label, NULL, &text);
    add_name(facts, "display_name", text);
}

w3dr_result describe_unit(struct workspace *workspace, const char *name, json_t *facts) {
    w3dr_assets *assets = workspace->assets;
    w3dr_unit_desc desc = {name, arguments_find(workspace->arguments, "--condition"),
                           .no_variation = true};
    w3dr_scene *scene;
    add_template(assets, name, facts);
    TRY(w3dr_inspect_definition(assets, W3DR_DEFINES_OBJECT, name, add_fact,
                                &(struct fact_sink){facts}));
    TRY(w3dr_scene_create(assets, NULL, &scene));
    w3dr_result result = describe_in(assets, scene, &desc, facts);
    w3dr_scene_destroy(scene);
    return result;
}

struct mod_listing {
    w3dr_assets *assets;
    json_t *lists[DEFINITION_LISTS];
};

static void list_object(void *user, const char *name) {
    const struct mod_listing *listing = user;
    add_template(listing->assets, name, add_row(listing->lists[W3DR_DEFINES_OBJECT]));
}

static void list_fx_list(void *listing, const char *name) {
    add_name(add_row(((struct mod_listing *)listing)->lists[W3DR_DEFINES_FX_LIST]), "name", name);
}

static void list_particle_system(void *listing, const char *name) {
    add_name(add_row(((struct mod_listing *)listing)->lists[W3DR_DEFINES_PARTICLE_SYSTEM]), "name",
             name);
}

w3dr_result describe_mod(struct workspace *workspace, const char *input, json_t *facts) {
    static const w3dr_name_visitor visitors[DEFINITION_LISTS] = {list_object, list_fx_list,
                                                                 list_particle_system};
    struct mod_listing listing = {workspace->assets};
    listing.lists[W3DR_DEFINES_OBJECT] = add_list(facts, "objects");
    listing.lists[W3DR_DEFINES_FX_LIST] = add_list(facts, "fx_lists");
    listing.lists[W3DR_DEFINES_PARTICLE_SYSTEM] = add_list(facts, "particle_systems");
    w3dr_result result = workspace_mount(workspace, input, NULL, 0); /* a reskin needs the game */
    if (result == W3DR_OK)
        result = workspace_list_definitions(workspace, input, visitors, &listing);
    /* The list of its files is wanted most when one of them cannot be read. */
    return result == W3DR_ERROR_MEMORY ? result : W3DR_OK;
}
