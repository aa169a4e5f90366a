/* What the game's INI files define, for browsing. As in the game, letter case counts in names. */
#ifndef W3DR_DEFINITIONS_H
#define W3DR_DEFINITIONS_H

#include <w3dr/base.h>

typedef enum w3dr_definition_kind {
    W3DR_DEFINES_OBJECT, /* Object and ObjectReskin */
    W3DR_DEFINES_FX_LIST,
    W3DR_DEFINES_PARTICLE_SYSTEM,
    W3DR_DEFINES_WEAPON
} w3dr_definition_kind;

/* In alphabetical order. The visitor may call the other functions of this header. */
W3DR_API w3dr_result w3dr_assets_list_definitions(w3dr_assets *assets, w3dr_definition_kind kind,
                                                  w3dr_name_visitor visit, void *user);
/* An unknown name gives W3DR_ERROR_NOT_FOUND, with no diagnostic. */
W3DR_API w3dr_result w3dr_assets_find_definition(w3dr_assets *assets, w3dr_definition_kind kind,
                                                 const char *name);
/* The same for what a scene can play, which takes in the INI files of its map. */
W3DR_API w3dr_result w3dr_scene_find_definition(w3dr_scene *scene, w3dr_definition_kind kind,
                                                const char *name);

typedef enum w3dr_template_class {
    W3DR_TEMPLATE_OTHER, /* scenery, debris, markers */
    W3DR_TEMPLATE_INFANTRY,
    W3DR_TEMPLATE_VEHICLE,
    W3DR_TEMPLATE_AIRCRAFT,
    W3DR_TEMPLATE_STRUCTURE,
    W3DR_TEMPLATE_PROJECTILE,
    W3DR_TEMPLATE_LASER /* for w3dr_laser_create */
} w3dr_template_class;

/* An Object block. The strings may be empty, and last until the next w3dr_assets_reload. */
typedef struct w3dr_template_info {
    w3dr_template_class class_id;
    const char *label; /* its DisplayName, such as "OBJECT:Crusader" */
    const char *side;
    const char *model; /* the first that it shows at rest */
    uint64_t reserved[8];
} w3dr_template_info;

/* An unknown name gives W3DR_ERROR_NOT_FOUND, with no diagnostic. */
W3DR_API w3dr_result w3dr_assets_get_template(w3dr_assets *assets, const char *name,
                                              w3dr_template_info *info);

/* The text that players see for a label, whose letter case does not count, as one line of UTF-8.
 * It comes from Data/LANGUAGE/generals.csf. With a `language` of NULL it comes from
 * Data/Generals.str if there is one, or else is in English or the only language there is.
 *
 * It lasts until the next w3dr_assets_reload, or a call for another language. An unknown label
 * gives "" and W3DR_ERROR_NOT_FOUND, with no diagnostic. A damaged table is reported once, and has
 * no labels. */
W3DR_API w3dr_result w3dr_assets_find_text(w3dr_assets *assets, const char *label,
                                           const char *language, const char **text);
/* Those that have a generals.csf, in alphabetical order. */
W3DR_API w3dr_result w3dr_assets_list_languages(w3dr_assets *assets, w3dr_name_visitor visit,
                                                void *user);

#endif
