/* These modules are mostly the game's logic, so a key that is not known here is no fault. */
#include "base/text.h"
#include "formats/game_ini_modules.h"

#include <stdlib.h>
#include <string.h>

#define AT(member) offsetof(struct game_behavior, member)
static const struct game_field ai_fields[] = {
    {"IgnitionFX", FIELD_FX_LIST, AT(ai.ignition_fx)},
    {"NumRopes", FIELD_COUNT, AT(ai.rope.count)},
    {"RopeWidth", FIELD_NUMBER, AT(ai.rope.width)},
    {"RopeColor", FIELD_COLOR, AT(ai.rope.color)},
    {"RopeWobbleLen", FIELD_NUMBER, AT(ai.rope.wobble_length)},
    {"RopeWobbleAmplitude", FIELD_NUMBER, AT(ai.rope.wobble_amplitude)},
    {"RopeWobbleRate", FIELD_NUMBER, AT(ai.rope.wobble_rate_deg)},
    {0}};
static const struct game_field arc_fields[] = {
    {"FirstHeight", FIELD_NUMBER, AT(arc.heights[0])},
    {"SecondHeight", FIELD_NUMBER, AT(arc.heights[1])},
    {"FirstPercentIndent", FIELD_NUMBER, AT(arc.indents_percent[0])},
    {"SecondPercentIndent", FIELD_NUMBER, AT(arc.indents_percent[1])},
    {0}};
static const struct game_field carrier_fields[] = {{"PayloadTemplateName", FIELD_NAME, AT(payload)},
                                                   {0}};
static const struct game_field death_fields[] = {
    {"StartsActive", FIELD_BOOLEAN, AT(death.starts_active)},
    {"OrientToObject", FIELD_BOOLEAN, AT(death.oriented)},
    {"RequiredStatus", FIELD_NAME, AT(death.required_status)},
    {"ProbabilityModifier", FIELD_COUNT, AT(death.weight)},
    {"DestructionDelay", FIELD_NUMBER, AT(death.delay)},
    {"DestructionDelayVariance", FIELD_NUMBER, AT(death.delay_variance)},
    {"MinCollapseDelay", FIELD_NUMBER, AT(death.delay)},
    {"MaxCollapseDelay", FIELD_NUMBER, AT(death.longest_delay)},
    {"MinToppleDelay", FIELD_NUMBER, AT(death.delay)},
    {"MaxToppleDelay", FIELD_NUMBER, AT(death.longest_delay)},
    {"DelayFinalBlowUpFromHitGround", FIELD_NUMBER, AT(death.aftermath)},
    {"DelayFromGroundToFinalDeath", FIELD_NUMBER, AT(death.aftermath)},
    {"SinkDelay", FIELD_NUMBER, AT(death.sink_delay)},
    {"SinkRate", FIELD_NUMBER, AT(death.sink_rate)},
    {"FinalRubbleObject", FIELD_NAME, AT(death.rubble)},
    {"CollapseDamping", FIELD_NUMBER, AT(death.collapse_damping)},
    {0}};
static const struct game_field laser_fields[] = {
    {"MuzzleParticleSystem", FIELD_PARTICLE_SYSTEM, AT(laser.muzzle_system)},
    {"TargetParticleSystem", FIELD_PARTICLE_SYSTEM, AT(laser.target_system)},
    {0}};
static const struct game_field lifetime_fields[] = {
    {"MinLifetime", FIELD_NUMBER, AT(lifetime.span.low)},
    {"MaxLifetime", FIELD_NUMBER, AT(lifetime.span.high)},
    {0}};
static const struct game_field upgrade_fields[] = {
    {"ConditionFlag", FIELD_NAME, AT(upgrade.flag)},
    {"UpgradeObject", FIELD_NAME, AT(upgrade.creation_list)},
    {0}};
#undef AT

#define AT(member) offsetof(struct game_object, member)
static const struct game_field object_fields[] = {
    {"FriendlyOpacityMin", FIELD_NUMBER, AT(least_opacity_percent)},
    {"Mass", FIELD_NUMBER, AT(mass)},
    {"KillWhenRestingOnGround", FIELD_BOOLEAN, AT(dies_at_rest)},
    {0}};
#undef AT

static const struct game_field *const fields_of_type[] = {
    [BEHAVIOR_AI] = ai_fields,           [BEHAVIOR_ARC] = arc_fields,
    [BEHAVIOR_CARRIER] = carrier_fields, [BEHAVIOR_DEATH] = death_fields,
    [BEHAVIOR_LASER] = laser_fields,     [BEHAVIOR_LIFETIME] = lifetime_fields,
    [BEHAVIOR_UPGRADE] = upgrade_fields};

/* The first that a module's type ends with decides. */
static const struct behavior_type {
    const char *ending;
    enum game_behavior_type type;
    enum game_death_type death;
} behavior_types[] = {
    {"AIUpdate", BEHAVIOR_AI},
    {"AIUpdateInterface", BEHAVIOR_AI},
    {"DumbProjectileBehavior", BEHAVIOR_ARC},
    {"OverlordContain", BEHAVIOR_CARRIER},
    {"HelixContain", BEHAVIOR_CARRIER},
    {"TransitionDamageFX", BEHAVIOR_DAMAGE_FX},
    {"FXListDie", BEHAVIOR_DEATH, DEATH_EFFECTS_ONLY},
    {"CreateObjectDie", BEHAVIOR_DEATH, DEATH_EFFECTS_ONLY},
    {"FireWeaponWhenDeadBehavior", BEHAVIOR_DEATH, DEATH_EFFECTS_ONLY},
    {"KeepObjectDie", BEHAVIOR_DEATH, DEATH_EFFECTS_ONLY},
    {"DestroyDie", BEHAVIOR_DEATH, DEATH_INSTANT},
    {"InstantDeathBehavior", BEHAVIOR_DEATH, DEATH_INSTANT},
    {"JetSlowDeathBehavior", BEHAVIOR_DEATH, DEATH_CRASH},
    {"HelicopterSlowDeathBehavior", BEHAVIOR_DEATH, DEATH_CRASH},
    {"SlowDeathBehavior", BEHAVIOR_DEATH, DEATH_SLOW},
    {"StructureCollapseUpdate", BEHAVIOR_DEATH, DEATH_COLLAPSE},
    {"StructureToppleUpdate", BEHAVIOR_DEATH, DEATH_TOPPLE},
    {"PointDefenseLaserUpdate", BEHAVIOR_NONE},
    {"LaserUpdate", BEHAVIOR_LASER},
    {"LifetimeUpdate", BEHAVIOR_LIFETIME},
    {"DeletionUpdate", BEHAVIOR_LIFETIME},
    {"SwayClientUpdate", BEHAVIOR_SWAY},
    {"SubObjectsUpgrade", BEHAVIOR_UPGRADE},
    {"ModelConditionUpgrade", BEHAVIOR_UPGRADE},
    {"ObjectCreationUpgrade", BEHAVIOR_UPGRADE},
    {"WeaponSetUpgrade", BEHAVIOR_UPGRADE},
    {"", BEHAVIOR_NONE},
};

/* Keys that give one phase of a death its one list, by game_death_list and game_death_phase. */
static const char *const phase_keys[DEATH_LISTS][DEATH_PHASES] = {
    {"DeathFX FXInitialDeath ToppleStartFX", "FXSecondary FXBlade ToppleDelayFX", "FXHitGround",
     "FXFinalBlowUp ToppleDoneFX"},
    {"CreationList OCLInitialDeath", "OCLSecondary OCLBlade", "OCLHitGround", "OCLFinalBlowUp"},
    {"DeathWeapon", "", "", ""}};
/* Keys that add to the lists of the phase that they name. */
static const char *const list_keys[DEATH_LISTS] = {"FX FXList", "OCL", "Weapon"};

static void read_turret(struct game_reader *reader, struct game_ai *ai, int turret) {
    while (game_next_statement(reader, CONTEXT_FLAT)) {
        if (game_key_is(reader, "ControlledWeaponSlots"))
            ai->turret_slots[turret] = game_read_bits(reader, GAME_SLOT_WORDS, 0);
        else if (game_key_is(reader, "AllowsPitch"))
            ai->turret_pitches[turret] = game_choice(reader, "No Yes", false);
    }
}

/* "Bone:NAME RandomBone:Yes PSys:NAME", or "Loc: X:1 Y:2 Z:3 FXList:NAME". */
static bool read_damage_effect(struct game_reader *reader, struct game_damage_effect *effect) {
    float *axes[] = {&effect->offset.x, &effect->offset.y, &effect->offset.z};
    for (const char *label; (label = game_label_token(reader));) {
        int index = game_word_index("X Y Z Loc Bone RandomBone PSys FXList", label);
        const char *value = index == 3 ? "" : game_label_token(reader);
        if (index < 0 || !value || (index < 3 && !text_parse_float(value, axes[index])))
            return false;
        if (index < 3)
            *axes[index] = clamp(*axes[index], -1e6F, 1e6F);
        else if (index == 4)
            effect->bone = name_equals(value, "None") ? "" : game_keep(reader, value);
        else if (index == 5)
            effect->random_bone = name_equals(value, "Yes");
        if (index > 5) {
            effect->name = name_equals(value, "None") ? "" : game_keep(reader, value);
            return true;
        }
    }
    return false;
}

/* Its keys are of the form ReallyDamagedParticleSystem3. */
static void read_damage_field(struct game_reader *reader, struct game_damage_fx *fx) {
    static const char *const levels[] = {[GAME_DAMAGED] = "Damaged",
                                         [GAME_REALLY_DAMAGED] = "ReallyDamaged",
                                         [GAME_RUBBLE] = "Rubble"};
    int level = GAME_DAMAGED;
    while (level < GAME_DAMAGE_STATES && !name_starts_with(reader->key, levels[level]))
        level++;
    const char *rest = level < GAME_DAMAGE_STATES ? reader->key + strlen(levels[level]) : "";
    struct game_damage_effect effect = {.bone = "", .is_fx_list = name_starts_with(rest, "FXList")};
    if (!effect.is_fx_list && !name_starts_with(rest, "ParticleSystem"))
        return;
    unsigned long number = strtoul(rest + strcspn(rest, "0123456789"), NULL, 10);
    if (number < 1 || number > GAME_DAMAGE_EFFECTS / 2) {
        game_refuse_field(reader, "");
        return;
    }
    if (!read_damage_effect(reader, &effect)) {
        GAME_STOP(reader, INI_BAD_VALUE,
                  "%s needs Bone:NAME RandomBone:No or Loc: X:n Y:n Z:n, and then %s:NAME",
                  reader->key, effect.is_fx_list ? "FXList" : "PSys");
        return;
    }
    game_mention(reader, effect.is_fx_list ? GAME_NAMES_FX_LIST : GAME_NAMES_PARTICLE_SYSTEM,
                 effect.name, reader->line);
    fx->effects[level][(effect.is_fx_list ? GAME_DAMAGE_EFFECTS / 2 : 0) + number - 1] =
        game_copy(reader, &effect, sizeof effect);
}

static void add_to_phase(struct game_reader *reader, struct game_death *death, int list,
                         uint32_t phase, const char *name) {
    if (!name || !*name || name_equals(name, "None"))
        return;
    if (list == DEATH_FX_LISTS)
        game_mention(reader, GAME_NAMES_FX_LIST, name, reader->line);
    game_push_entry(reader, &death->lists[list][phase], (struct game_entry){.name = name});
}

/* Names follow a phase, which some modules leave out. */
static void read_phase_lists(struct game_reader *reader, struct game_death *death, int list) {
    static const enum game_death_phase phases[] = {PHASE_INITIAL, PHASE_MIDPOINT, PHASE_MIDPOINT,
                                                   PHASE_IMPACT, PHASE_FINAL};
    const char *name = game_token(reader);
    int index = name ? game_word_index("INITIAL MIDPOINT DELAY BURST FINAL", name) : -1;
    if (index >= 0)
        name = game_token(reader);
    for (; name; name = game_token(reader))
        add_to_phase(reader, death, list, phases[MAX(index, 0)], name);
}

static bool read_death_list(struct game_reader *reader, struct game_death *death, int list) {
    for (uint32_t phase = 0; phase < DEATH_PHASES; phase++)
        if (game_word_index(phase_keys[list][phase], reader->key) >= 0) {
            death->lists[list][phase] = NULL;
            add_to_phase(reader, death, list, phase, game_name(reader));
            return true;
        }
    if (game_word_index(list_keys[list], reader->key) < 0)
        return false;
    read_phase_lists(reader, death, list);
    return true;
}

static bool read_death_field(struct game_reader *reader, struct game_death *death) {
    for (int list = 0; list < DEATH_LISTS; list++)
        if (read_death_list(reader, death, list))
            return true;
    if (game_key_is(reader, "DeathTypes"))
        death->death_types = game_keep(reader, game_capitals(reader->rest));
    else if (game_key_is(reader, "VeterancyLevels"))
        death->veterancy_levels = game_keep(reader, reader->rest);
    else
        return false;
    return true;
}

static void read_field(struct game_reader *reader, struct game_behavior *behavior) {
    enum game_behavior_type type = behavior->type;
    if (type == BEHAVIOR_DAMAGE_FX)
        read_damage_field(reader, behavior->damage_fx);
    else if (game_key_is(reader, "TriggeredBy"))
        game_read_names(reader, &behavior->triggers, false);
    else if (game_key_is(reader, "ConflictsWith"))
        game_read_names(reader, &behavior->conflicts, false);
    else if (game_key_is(reader, "RequiresAllTriggers"))
        behavior->needs_all_triggers = game_choice(reader, "No Yes", false);
    else if (type == BEHAVIOR_UPGRADE && game_key_is(reader, "HideSubObjects"))
        game_read_names(reader, &behavior->upgrade.sub_objects, true);
    else if (type == BEHAVIOR_UPGRADE && game_key_is(reader, "ShowSubObjects"))
        game_read_names(reader, &behavior->upgrade.sub_objects, false);
    else if (!(type == BEHAVIOR_DEATH && read_death_field(reader, &behavior->death)) &&
             fields_of_type[type])
        game_read_field(reader, fields_of_type[type], behavior);
}

static void set_defaults(struct game_reader *reader, const char *name,
                         const struct behavior_type *type, struct game_behavior *behavior) {
    behavior->type = type->type;
    if (type->type == BEHAVIOR_AI)
        behavior->ai = (struct game_ai){.ignition_fx = "",
                                        .rope = {.count = name_starts_with(name, "Chinook") ? 4 : 0,
                                                 .width = 0.5F,
                                                 .wobble_length = 10,
                                                 .wobble_amplitude = 1}};
    else if (type->type == BEHAVIOR_DAMAGE_FX)
        behavior->damage_fx = GAME_NEW(reader, struct game_damage_fx);
    else if (type->type == BEHAVIOR_DEATH)
        behavior->death =
            (struct game_death){.type = type->death,
                                .death_types = "",
                                .veterancy_levels = "",
                                .required_status = "",
                                .rubble = "",
                                .starts_active = !name_starts_with(name, "FireWeapon"),
                                .oriented = true,
                                .weight = 10};
    else if (type->type == BEHAVIOR_LASER)
        behavior->laser = (struct game_laser_ends){"", ""};
    else if (type->type == BEHAVIOR_CARRIER)
        behavior->payload = "";
    else if (type->type == BEHAVIOR_LIFETIME)
        behavior->lifetime.deletes = name_equals(name, "DeletionUpdate");
    else if (type->type == BEHAVIOR_UPGRADE)
        behavior->upgrade = (struct game_upgrade){
            .flag = name_equals(name, "WeaponSetUpgrade") ? "WEAPONSET_PLAYER_UPGRADE" : "",
            .creation_list = ""};
}

/* `behavior` is NULL for one that is not kept. */
static void read_inner_block(struct game_reader *reader, struct game_behavior *behavior,
                             struct game_object *object) {
    int turret = game_word_index("Turret AltTurret", reader->key);
    int key = game_word_index(GAME_DECAL_KEYS, reader->key);
    if (key >= 0) {
        struct game_decal decal = game_read_decal(reader);
        object->decals[key] = game_copy(reader, &decal, sizeof decal);
    } else if (turret >= 0 && behavior && behavior->type == BEHAVIOR_AI) {
        read_turret(reader, &behavior->ai, turret);
    } else {
        game_skip_block(reader, CONTEXT_FLAT);
    }
}

struct game_behavior *game_read_behavior(struct game_reader *reader, struct game_object *object) {
    const char *name = game_token(reader);
    const struct behavior_type *type = behavior_types;
    while (*type->ending && !(name && name_ends_with(name, type->ending)))
        type++;
    struct game_behavior *behavior =
        name && type->type != BEHAVIOR_NONE ? GAME_NEW(reader, struct game_behavior) : NULL;
    if (behavior) {
        set_defaults(reader, name, type, behavior);
        behavior->module.tag = game_has_token(reader) ? game_keep(reader, game_string(reader)) : "";
    }
    while (game_next_statement(reader, CONTEXT_MODULE)) {
        if (game_opened_context(reader, CONTEXT_MODULE) != CONTEXT_NONE)
            read_inner_block(reader, behavior, object);
        else if (!game_read_field(reader, object_fields, object) && behavior)
            read_field(reader, behavior);
    }
    return reader->result == W3DR_OK ? behavior : NULL;
}
