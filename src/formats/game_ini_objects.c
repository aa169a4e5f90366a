#include "formats/game_ini_objects.h"

#include "base/text.h"
#include "formats/game_ini_reader.h"

#include <stdio.h>
#include <string.h>

/* In the order of their bits. */
static const char condition_words[] = "NIGHT SNOW DAMAGED REALLYDAMAGED RUBBLE";
static const char start_words[] = "RANDOMSTART START_FRAME_FIRST START_FRAME_LAST";
static const char kind_words[] = "INFANTRY PROP STICK_TO_TERRAIN_SLOPE";
static const char shadow_words[] = "SHADOW_DECAL SHADOW_VOLUME SHADOW_PROJECTION";

static const char model_modules[] =
    "W3DModelDraw W3DTankDraw W3DTruckDraw W3DTankTruckDraw W3DOverlordTankDraw "
    "W3DOverlordTruckDraw W3DOverlordAircraftDraw W3DSupplyDraw W3DScienceModelDraw";
static const char modules_of_play[] =
    "W3DDefaultDraw W3DDependencyModelDraw W3DLaserDraw W3DTracerDraw W3DRopeDraw "
    "W3DProjectileStreamDraw W3DDebrisDraw";

#define AT(member) offsetof(struct game_state, member)
static const struct game_field state_fields[] = {
    {"Model", FIELD_MODEL, AT(model)},
    {"AnimationMode", FIELD_CHOICE, AT(mode),
     "ONCE LOOP LOOP_PINGPONG LOOP_BACKWARDS ONCE_BACKWARDS MANUAL"},
    {"AnimationSpeedFactorRange", FIELD_RANGE, AT(speed)},
    {"Turret", FIELD_NAME, AT(turrets[0].yaw_bone)},
    {"TurretPitch", FIELD_NAME, AT(turrets[0].pitch_bone)},
    {"TurretArtAngle", FIELD_NUMBER, AT(turrets[0].yaw_deg)},
    {"TurretArtPitch", FIELD_NUMBER, AT(turrets[0].pitch_deg)},
    {"AltTurret", FIELD_NAME, AT(turrets[1].yaw_bone)},
    {"AltTurretPitch", FIELD_NAME, AT(turrets[1].pitch_bone)},
    {"AltTurretArtAngle", FIELD_NUMBER, AT(turrets[1].yaw_deg)},
    {"AltTurretArtPitch", FIELD_NUMBER, AT(turrets[1].pitch_deg)},
    {0}};
#undef AT

#define AT(member) offsetof(struct game_draw, member)
static const struct game_field draw_fields[] = {
    {"TrackMarks", FIELD_TEXTURE, AT(tracks)},
    {"AttachToBoneInAnotherModule", FIELD_NAME, AT(bone_in_other_module)},
    {"ReceivesDynamicLights", FIELD_BOOLEAN, AT(receives_lights)},
    {"ParticlesAttachedToAnimatedBones", FIELD_BOOLEAN, AT(particles_follow_bones)},
    {"ModelName", FIELD_MODEL, AT(model)},
    {"TextureName", FIELD_TERRAIN_TEXTURE, AT(texture)},
    {"DoShadow", FIELD_BOOLEAN, AT(tree_shadow)},
    {0}};
#undef AT

#define AT(member) offsetof(struct game_object, member)
static const struct game_field object_fields[] = {
    {"Scale", FIELD_NUMBER, AT(scale)},
    {"Geometry", FIELD_CHOICE, AT(geometry), "SPHERE CYLINDER BOX"},
    {"ShadowSizeX", FIELD_NUMBER, AT(shadow_size.x)},
    {"ShadowSizeY", FIELD_NUMBER, AT(shadow_size.y)},
    {"ShadowOffsetX", FIELD_NUMBER, AT(shadow_offset.x)},
    {"ShadowOffsetY", FIELD_NUMBER, AT(shadow_offset.y)},
    {0}};
#undef AT

static const struct game_state blank_state = {
    .model = "", .speed = {1, 1}, .muzzle_flashes = {"", "", ""}, .turrets = {{"", ""}, {"", ""}}};
static const struct game_draw blank_draw = {
    .tracks = "", .bone_in_other_module = "", .receives_lights = true, .model = "", .texture = ""};
static const struct game_object blank_object = {.scale = 1, .shadow_texture = ""};

static uint32_t bit_of(const char *words, const char *word) {
    int index = game_word_index(words, word);
    return index < 0 ? 0 : 1U << index;
}

/* Plain words replace the set, and words after + or - edit it. */
static uint32_t read_flags(struct game_reader *reader, const char *words, uint32_t flags) {
    bool replaced = false;
    for (const char *word; (word = game_token(reader));) {
        if (*word == '-') {
            flags &= ~bit_of(words, word + 1);
        } else if (*word == '+') {
            flags |= bit_of(words, word + 1);
        } else {
            flags = (replaced ? flags : 0) | bit_of(words, word);
            replaced = true;
        }
    }
    return flags;
}

static void push(struct game_reader *reader, const struct game_entry **list,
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

static void read_animation(struct game_reader *reader, struct game_state *state, bool idle) {
    struct game_entry entry = {.name = game_name(reader), .idle = idle};
    game_token(reader); /* the distance that it covers */
    const char *copies = game_token(reader);
    float weight = 1;
    if (copies)
        text_parse_float(copies, &weight);
    entry.weight = (uint32_t)clamp(weight, 1, 1e6F);
    game_mention(reader, GAME_NAMES_ANIMATION, entry.name);
    if (*entry.name)
        push(reader, &state->animations, entry);
}

/* None empties the list. */
static void read_names(struct game_reader *reader, const struct game_entry **list, bool hidden) {
    for (const char *name; (name = game_token(reader));)
        if (name_equals(name, "None"))
            *list = NULL;
        else
            push(reader, list, (struct game_entry){.name = name, .hidden = hidden});
}

static void read_state_field(struct game_reader *reader, struct game_state *state) {
    if (game_key_is(reader, "HideSubObject")) {
        read_names(reader, &state->sub_objects, true);
    } else if (game_key_is(reader, "ShowSubObject")) {
        read_names(reader, &state->sub_objects, false);
    } else if (game_key_is(reader, "ParticleSysBone")) {
        struct game_entry entry = {.bone = game_name(reader)};
        entry.name = game_name(reader);
        if (*entry.name)
            push(reader, &state->particle_systems, entry);
    } else if (game_key_is(reader, "Flags")) {
        state->start_flags = read_flags(reader, start_words, state->start_flags);
    } else if (game_key_is(reader, "WeaponMuzzleFlash")) {
        uint32_t slot = game_choice(reader, "PRIMARY SECONDARY TERTIARY", GAME_WEAPON_SLOTS);
        if (slot < GAME_WEAPON_SLOTS)
            state->muzzle_flashes[slot] = game_keep(reader, game_name(reader));
    } else if (!game_read_field(reader, state_fields, state)) {
        game_refuse_field(reader,
                          "WeaponFireFXBone WeaponRecoilBone WeaponLaunchBone "
                          "WeaponHideShowBone TransitionKey WaitForStateToFinishIfPossible");
    }
}

static const struct game_state *read_state(struct game_reader *reader,
                                           const struct game_state *pattern) {
    struct game_state *state = GAME_NEW(reader, struct game_state);
    if (!state)
        return pattern;
    *state = *pattern;
    while (game_next_statement(reader, CONTEXT_FLAT)) {
        bool idle = game_key_is(reader, "IdleAnimation");
        if (idle || game_key_is(reader, "Animation")) {
            if (state->animations == pattern->animations)
                state->animations = NULL;
            read_animation(reader, state, idle);
        } else {
            read_state_field(reader, state);
        }
    }
    return state;
}

static struct game_condition_set read_conditions(struct game_reader *reader) {
    struct game_condition_set set = {0};
    for (const char *word; (word = game_token(reader));) {
        uint32_t bit = bit_of(condition_words, word);
        set.conditions |= bit;
        set.other_count += !bit && !name_equals(word, "NONE");
    }
    return set;
}

static void add_set(struct game_reader *reader, struct game_draw *draw,
                    struct game_condition_set set, const struct game_state *state) {
    struct game_condition_set *kept = GAME_NEW(reader, struct game_condition_set);
    if (!kept)
        return;
    *kept = (struct game_condition_set){draw->sets, set.conditions, set.other_count, state};
    draw->sets = kept;
}

static void read_draw_fields(struct game_reader *reader, struct game_draw *draw) {
    const struct game_state *default_state = &blank_state;
    while (game_next_statement(reader, CONTEXT_DRAW)) {
        if (game_key_is(reader, "DefaultConditionState")) {
            default_state = read_state(reader, &blank_state);
            add_set(reader, draw, (struct game_condition_set){0}, default_state);
        } else if (game_key_is(reader, "ConditionState")) {
            struct game_condition_set set = read_conditions(reader);
            add_set(reader, draw, set, read_state(reader, default_state));
        } else if (game_key_is(reader, "TransitionState")) {
            read_state(reader, default_state);
        } else if (game_key_is(reader, "AliasConditionState")) {
            if (draw->sets)
                add_set(reader, draw, read_conditions(reader), draw->sets->state);
            else
                GAME_WARN(reader, INI_SYNTAX, "an alias must follow the state that it stands for");
        } else if (game_key_is(reader, "IgnoreConditionStates")) {
            draw->ignored_conditions = read_conditions(reader).conditions;
        } else {
            game_read_field(reader, draw_fields, draw);
        }
    }
}

static enum game_draw_type read_draw_type(struct game_reader *reader) {
    const char *type = game_string(reader);
    if (game_word_index(model_modules, type) >= 0)
        return DRAWS_MODEL;
    if (name_equals(type, "W3DPoliceCarDraw"))
        return DRAWS_POLICE_CAR;
    if (name_equals(type, "W3DTreeDraw"))
        return DRAWS_TREE;
    if (name_equals(type, "W3DPropDraw"))
        return DRAWS_PROP;
    if (game_word_index(modules_of_play, type) < 0)
        GAME_WARN(reader, INI_BAD_VALUE, "the game has no draw module \"%s\"; check its spelling",
                  type);
    return DRAWS_NOTHING;
}

/* An object's modules while it is read. Its own array may be shared, and so is never changed. */
struct modules {
    const struct game_draw *draws[GAME_DRAW_MODULES];
    uint32_t count;
    bool inherited; /* the first Draw replaces them */
    bool overriding;
};

/* With no tag, it removes those that cannot be inherited. */
static void remove_modules(struct modules *modules, const char *tag) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < modules->count; i++)
        if (tag ? strcmp(modules->draws[i]->tag, tag) != 0 : modules->draws[i]->inheritable)
            modules->draws[kept++] = modules->draws[i];
    modules->count = kept;
}

static void read_draw(struct game_reader *reader, struct modules *modules, bool inheritable) {
    if (modules->inherited)
        remove_modules(modules, NULL);
    modules->inherited = false;
    struct game_draw *draw = GAME_NEW(reader, struct game_draw);
    if (!draw)
        return;
    *draw = blank_draw;
    draw->type = read_draw_type(reader);
    draw->tag = game_keep(reader, game_string(reader));
    draw->inheritable = inheritable;
    if (modules->count < GAME_DRAW_MODULES)
        modules->draws[modules->count++] = draw;
    else
        GAME_WARN(reader, INI_BAD_VALUE, "the object has over %d draw modules; this is left out",
                  GAME_DRAW_MODULES);
    read_draw_fields(reader, draw);
}

static void read_object_field(struct game_reader *reader, struct game_object *object) {
    if (game_key_is(reader, "KindOf")) {
        object->kinds = read_flags(reader, kind_words, object->kinds);
    } else if (game_key_is(reader, "Shadow")) {
        object->shadow = read_flags(reader, shadow_words, object->shadow);
    } else if (game_key_is(reader, "BuildVariations")) {
        object->variations = NULL;
        read_names(reader, &object->variations, false);
    } else if (game_key_is(reader, "ShadowTexture")) {
        const char *name = game_name(reader);
        char file[GAME_LINE_SIZE + sizeof ".tga"];
        snprintf(file, sizeof file, "%s%s", name, *name ? ".tga" : "");
        game_mention(reader, GAME_NAMES_TEXTURE, file);
        object->shadow_texture = game_keep(reader, file);
    } else {
        game_read_field(reader, object_fields, object);
    }
}

static void read_statements(struct game_reader *reader, struct game_object *object,
                            struct modules *modules, uint32_t depth, bool inheritable) {
    if (depth > reader->host->limits.nesting)
        reader->result = CHECK_LIMIT(reader->host, AT_LINE(reader->file, reader->line),
                                     "blocks within blocks", depth, nesting);
    while (game_next_statement(reader, CONTEXT_OBJECT)) {
        enum game_context inner = game_opened_context(reader, CONTEXT_OBJECT);
        if (game_key_is(reader, "Draw")) {
            if (modules->overriding && depth == 0)
                GAME_WARN(reader, INI_SYNTAX,
                          "the game stops at a bare Draw in a map's INI file; put it inside "
                          "ReplaceModule or AddModule");
            read_draw(reader, modules, inheritable);
        } else if (game_key_is(reader, "RemoveModule")) {
            remove_modules(modules, game_string(reader));
        } else if (inner == CONTEXT_OBJECT) {
            if (game_key_is(reader, "ReplaceModule"))
                remove_modules(modules, game_string(reader));
            read_statements(reader, object, modules, depth + 1,
                            game_key_is(reader, "InheritableModule"));
        } else if (inner != CONTEXT_NONE) {
            game_skip_block(reader, inner);
        } else {
            read_object_field(reader, object);
        }
    }
}

static void read_object_like(struct game_reader *reader, const char *name,
                             const struct game_object *parent, const char *unknown_ancestor) {
    const struct game_definitions *definitions = reader->definitions;
    struct modules modules = {.inherited = parent || !game_object(definitions, name),
                              .overriding = !parent && game_object(definitions->below, name)};
    const struct game_object *pattern = game_object(definitions, "DefaultThingTemplate");
    struct game_object *object = game_define(reader, GAME_KIND_OBJECT, name, sizeof *object,
                                             pattern ? pattern : &blank_object);
    if (!object)
        return;
    if (parent)
        *object = *parent;
    object->unknown_ancestor = unknown_ancestor;
    for (; modules.count < object->draw_count; modules.count++)
        modules.draws[modules.count] = object->draws[modules.count];

    read_statements(reader, object, &modules, 0, false);
    const struct game_draw **draws = game_allocate(reader, modules.count, sizeof *draws);
    if (draws) {
        object->draws = memcpy(draws, modules.draws, modules.count * sizeof *draws);
        object->draw_count = modules.count;
    }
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
    else if (!parent && !reader->alone)
        GAME_WARN(reader, MISSING_DEFINITION,
                  "\"%s\" is a reskin of \"%s\", which must be defined before it", name,
                  parent_name);
    read_object_like(reader, name, parent, unknown_ancestor);
}

static uint32_t bit_count(uint32_t bits) {
    uint32_t count = 0;
    for (; bits; bits &= bits - 1)
        count++;
    return count;
}

const struct game_state *game_choose_state(const struct game_draw *draw, uint32_t conditions) {
    conditions &= ~draw->ignored_conditions;
    const struct game_state *best = NULL;
    uint32_t most_met = 0;
    uint32_t fewest_unmet = UINT32_MAX;
    /* The earliest of equals wins, and comes last here. */
    for (const struct game_condition_set *set = draw->sets; set; set = set->older) {
        uint32_t met = bit_count(set->conditions & conditions);
        uint32_t unmet = bit_count(set->conditions & ~conditions) + set->other_count;
        if (met > most_met || (met == most_met && unmet <= fewest_unmet)) {
            best = set->state;
            most_met = met;
            fewest_unmet = unmet;
        }
    }
    return best;
}
