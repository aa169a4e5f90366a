#include "base/text.h"
#include "formats/game_ini_modules.h"

#include <string.h>

/* In the order of their bits. */
static const char kind_words[] =
    "INFANTRY PROP STICK_TO_TERRAIN_SLOPE VEHICLE AIRCRAFT STRUCTURE PROJECTILE "
    "SUPPLY_SOURCE_ON_PREVIEW TECH_BUILDING IMMOBILE MINE SCORE SCORE_CREATE SCORE_DESTROY "
    "MP_COUNT_FOR_VICTORY";
static const char shadow_words[] = "SHADOW_DECAL SHADOW_VOLUME SHADOW_PROJECTION";

#define AT(member) offsetof(struct game_object, member)
static const struct game_field object_fields[] = {
    {"Scale", FIELD_NUMBER, AT(scale)},
    {"Geometry", FIELD_CHOICE, AT(geometry), "SPHERE CYLINDER BOX"},
    {"GeometryMajorRadius", FIELD_NUMBER, AT(major_radius)},
    {"GeometryMinorRadius", FIELD_NUMBER, AT(minor_radius)},
    {"GeometryHeight", FIELD_NUMBER, AT(height)},
    {"DisplayName", FIELD_NAME, AT(label)},
    {"Side", FIELD_NAME, AT(side)},
    {"ShadowSizeX", FIELD_NUMBER, AT(shadow_size.x)},
    {"ShadowSizeY", FIELD_NUMBER, AT(shadow_size.y)},
    {"ShadowOffsetX", FIELD_NUMBER, AT(shadow_offset.x)},
    {"ShadowOffsetY", FIELD_NUMBER, AT(shadow_offset.y)},
    {0}};
#undef AT

static const struct game_object blank_object = {.label = "",
                                                .side = "",
                                                .scale = 1,
                                                .major_radius = 1,
                                                .minor_radius = 1,
                                                .height = 1,
                                                .least_opacity_percent = 50,
                                                .shadow_texture = "",
                                                .locomotor = ""};

static uint32_t bit_of(const char *words, const char *word) {
    int index = game_word_index(words, word);
    return index < 0 ? 0 : 1U << index;
}

uint32_t game_read_bits(struct game_reader *reader, const char *words, uint32_t bits) {
    bool replaced = false;
    for (const char *word; (word = game_token(reader));) {
        if (*word == '-') {
            bits &= ~bit_of(words, word + 1);
        } else if (*word == '+') {
            bits |= bit_of(words, word + 1);
        } else {
            bits = (replaced ? bits : 0) | bit_of(words, word);
            replaced = true;
        }
    }
    return bits;
}

void game_push_entry(struct game_reader *reader, const struct game_entry **list,
                     struct game_entry entry) {
    entry.older = *list;
    entry.length = *list ? (*list)->length + 1 : 1;
    if (entry.length > GAME_LIST_LENGTH) {
        GAME_WARN(reader, INI_BAD_VALUE, "%s has over %d entries; \"%s\" is left out", reader->key,
                  GAME_LIST_LENGTH, entry.name);
        return;
    }
    struct game_entry *kept = GAME_NEW(reader, struct game_entry);
    if (!kept)
        return;
    *kept = entry;
    kept->name = game_keep(reader, entry.name);
    kept->bone = entry.bone ? game_keep(reader, entry.bone) : "";
    *list = kept;
}

void game_read_names(struct game_reader *reader, const struct game_entry **list, bool hidden) {
    for (const char *name; game_has_token(reader) && *(name = game_string(reader));)
        if (name_equals(name, "None"))
            *list = NULL;
        else
            game_push_entry(reader, list, (struct game_entry){.name = name, .hidden = hidden});
}

/* The first module of a class that an object declares replaces those that it has inherited. */
enum module_class { CLASS_DRAW, CLASS_DEATH, CLASS_OTHER, MODULE_CLASSES };

/* An object while it is read. Its arrays of modules may be shared, and so are never changed. */
struct draft {
    struct game_object *object;
    struct module_list {
        const struct game_module *items[GAME_MODULES];
        uint32_t count;
        bool inherited;
    } lists[MODULE_CLASSES];
    bool overriding, has_own_weapons;
};

/* With no tag, it removes those that cannot be inherited. */
static void remove_modules(struct module_list *list, const char *tag) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++)
        if (tag ? strcmp(list->items[i]->tag, tag) != 0 : list->items[i]->inheritable)
            list->items[kept++] = list->items[i];
    list->count = kept;
}

static void remove_tagged(struct draft *draft, const char *tag) {
    for (int i = 0; i < MODULE_CLASSES; i++)
        remove_modules(&draft->lists[i], tag);
}

static void add_module(struct game_reader *reader, struct module_list *list,
                       struct game_module *module, bool inheritable) {
    if (list->inherited)
        remove_modules(list, NULL);
    list->inherited = false;
    module->inheritable = inheritable;
    if (list->count < GAME_MODULES)
        list->items[list->count++] = module;
    else
        GAME_WARN(reader, INI_BAD_VALUE,
                  "the object has over %d modules of one kind; %s is left out", GAME_MODULES,
                  module->tag);
}

static struct module_list *list_for(struct draft *draft, const struct game_behavior *behavior) {
    return &draft->lists[behavior->type == BEHAVIOR_DEATH ? CLASS_DEATH : CLASS_OTHER];
}

static void read_weapon_set(struct game_reader *reader, struct draft *draft) {
    struct game_weapon_set set = {{"", "", ""}};
    struct game_condition_set conditions = {.text = ""};
    while (game_next_statement(reader, CONTEXT_FLAT)) {
        if (game_key_is(reader, "Conditions"))
            conditions = game_read_conditions(reader, true);
        uint32_t slot = game_key_is(reader, "Weapon")
                            ? game_choice(reader, GAME_SLOT_WORDS, GAME_WEAPON_SLOTS)
                            : GAME_WEAPON_SLOTS;
        if (slot < GAME_WEAPON_SLOTS)
            set.weapons[slot] = game_reference(reader, GAME_NAMES_WEAPON);
    }
    if (!draft->has_own_weapons)
        draft->object->weapon_sets = NULL;
    draft->has_own_weapons = true;
    const void *kept = game_copy(reader, &set, sizeof set);
    if (kept)
        game_add_conditions(reader, &draft->object->weapon_sets, conditions, kept);
}

static void read_locomotor(struct game_reader *reader, struct game_object *object) {
    bool normal = name_equals(game_string(reader), "SET_NORMAL");
    const char *first = game_reference(reader, GAME_NAMES_LOCOMOTOR);
    if (normal)
        object->locomotor = first;
}

static void read_object_field(struct game_reader *reader, struct game_object *object) {
    if (game_key_is(reader, "KindOf")) {
        object->kinds = game_read_bits(reader, kind_words, object->kinds);
    } else if (game_key_is(reader, "Shadow")) {
        object->shadow = game_read_bits(reader, shadow_words, object->shadow);
    } else if (game_key_is(reader, "BuildVariations")) {
        object->variations = NULL;
        game_read_names(reader, &object->variations, false);
    } else if (game_key_is(reader, "Locomotor")) {
        read_locomotor(reader, object);
    } else if (game_key_is(reader, "ShadowTexture")) {
        object->shadow_texture = game_read_texture_stem(reader);
    } else {
        game_read_field(reader, object_fields, object);
    }
}

static void read_statements(struct game_reader *reader, struct draft *draft, uint32_t depth,
                            bool inheritable) {
    if (depth > reader->host->limits.nesting)
        reader->result = CHECK_LIMIT(reader->host, AT_LINE(reader->file, reader->line),
                                     "blocks within blocks", depth, nesting);
    while (game_next_statement(reader, CONTEXT_OBJECT)) {
        enum game_context inner = game_opened_context(reader, CONTEXT_OBJECT);
        if (game_key_is(reader, "Draw")) {
            if (draft->overriding && depth == 0)
                GAME_STOP(reader, INI_SYNTAX,
                          "the game stops at a bare Draw in a map's INI file; put it inside "
                          "ReplaceModule or AddModule");
            struct game_draw *draw = game_read_draw(reader);
            if (draw)
                add_module(reader, &draft->lists[CLASS_DRAW], &draw->module, inheritable);
        } else if (inner == CONTEXT_MODULE) {
            struct game_behavior *behavior = game_read_behavior(reader, draft->object);
            if (behavior)
                add_module(reader, list_for(draft, behavior), &behavior->module, inheritable);
        } else if (game_key_is(reader, "WeaponSet")) {
            read_weapon_set(reader, draft);
        } else if (game_key_is(reader, "RemoveModule")) {
            remove_tagged(draft, game_string(reader));
        } else if (inner == CONTEXT_OBJECT) {
            if (game_key_is(reader, "ReplaceModule"))
                remove_tagged(draft, game_string(reader));
            read_statements(reader, draft, depth + 1, game_key_is(reader, "InheritableModule"));
        } else if (inner != CONTEXT_NONE) {
            game_skip_block(reader, inner);
        } else {
            read_object_field(reader, draft->object);
        }
    }
}

static void take_modules(struct draft *draft, bool inherited) {
    const struct game_object *object = draft->object;
    struct module_list *list = &draft->lists[CLASS_DRAW];
    for (uint32_t i = 0; i < object->draw_count; i++)
        list->items[list->count++] = &object->draws[i]->module;
    for (uint32_t i = 0; i < object->behavior_count; i++) {
        list = list_for(draft, object->behaviors[i]);
        list->items[list->count++] = &object->behaviors[i]->module;
    }
    draft->lists[CLASS_DRAW].inherited = draft->lists[CLASS_DEATH].inherited = inherited;
}

static void keep_modules(struct game_reader *reader, const struct draft *draft) {
    const struct module_list *lists = draft->lists;
    const struct game_draw **draws = game_allocate(reader, lists[CLASS_DRAW].count, sizeof(void *));
    const struct game_behavior **behaviors =
        game_allocate(reader, lists[CLASS_DEATH].count + lists[CLASS_OTHER].count, sizeof(void *));
    if (!draws || !behaviors)
        return;
    struct game_object *object = draft->object;
    object->draws = draws;
    object->behaviors = behaviors;
    object->draw_count = object->behavior_count = 0;
    for (uint32_t i = 0; i < lists[CLASS_DRAW].count; i++)
        draws[object->draw_count++] = (const struct game_draw *)lists[CLASS_DRAW].items[i];
    for (const struct module_list *list = &lists[CLASS_DEATH]; list < lists + MODULE_CLASSES;
         list++)
        for (uint32_t i = 0; i < list->count; i++)
            behaviors[object->behavior_count++] = (const struct game_behavior *)list->items[i];
}

static void read_object_like(struct game_reader *reader, const char *name,
                             const struct game_object *parent, const char *unknown_ancestor) {
    const struct game_definitions *definitions = reader->definitions;
    bool inherited = parent || !game_object(definitions, name);
    struct draft draft = {.overriding = !parent && game_object(definitions->below, name)};
    const struct game_object *pattern = game_object(definitions, "DefaultThingTemplate");
    draft.object = game_define(reader, GAME_KIND_OBJECT, name, sizeof blank_object,
                               pattern ? pattern : &blank_object);
    if (!draft.object)
        return;
    if (parent)
        *draft.object = *parent;
    draft.object->name = game_keep(reader, name);
    draft.object->unknown_ancestor = unknown_ancestor;
    take_modules(&draft, inherited);
    read_statements(reader, &draft, 0, false);
    keep_modules(reader, &draft);
    if (reader->observer && reader->observer->object && reader->result == W3DR_OK)
        reader->observer->object(reader->observer->user, draft.object);
}

void game_read_object(struct game_reader *reader) {
    read_object_like(reader, game_string(reader), NULL, NULL);
}

void game_read_reskin(struct game_reader *reader) {
    const char *name = game_string(reader);
    const char *parent_name = game_string(reader);
    const struct game_object *parent = game_object(reader->definitions, parent_name);
    const char *unknown_ancestor =
        parent ? parent->unknown_ancestor : game_keep(reader, parent_name);
    if (unknown_ancestor && strcmp(name, unknown_ancestor) == 0)
        GAME_WARN(reader, CYCLE, "\"%s\" is a reskin of itself, and the game stops at that", name);
    else if (!parent && !reader->observer)
        GAME_WARN(reader, MISSING_DEFINITION,
                  "\"%s\" is a reskin of \"%s\", which must be defined before it", name,
                  parent_name);
    read_object_like(reader, name, parent, unknown_ancestor);
}

const struct game_behavior *game_behavior_of(const struct game_object *object,
                                             enum game_behavior_type type) {
    for (uint32_t i = 0; i < object->behavior_count; i++)
        if (object->behaviors[i]->type == type)
            return object->behaviors[i];
    return NULL;
}

const struct game_draw *game_draw_of(const struct game_object *object, enum game_draw_type type) {
    for (uint32_t i = 0; i < object->draw_count; i++)
        if (object->draws[i]->type == type)
            return object->draws[i];
    return NULL;
}

float game_footprint_radius(const struct game_object *object) {
    return object->geometry == GEOMETRY_BOX ? hypotf(object->major_radius, object->minor_radius)
                                            : object->major_radius;
}
