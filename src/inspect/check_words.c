/* Words that the game stops at: a condition flag that it lacks, and a key that is misspelt or in
 * the wrong block. The readers let these pass, since drawing needs no list of all flags and keys.
 */
#include "base/text.h"
#include "formats/game_ini_conditions.h"
#include "formats/game_ini_reader.h"
#include "inspect/checker.h"

#include <string.h>

#define DOOR(n)                                                                                    \
    "DOOR_" n "_OPENING DOOR_" n "_CLOSING DOOR_" n "_WAITING_OPEN DOOR_" n "_WAITING_TO_CLOSE "
#define WEAPON(slot)                                                                               \
    "PREATTACK_" slot " FIRING_" slot " BETWEEN_FIRING_SHOTS_" slot " RELOADING_" slot             \
    " USING_WEAPON_" slot " "

/* Zero Hour's, which include those of Generals. */
static const char model_flags[] =
    "NONE DAMAGED REALLYDAMAGED RUBBLE NIGHT SNOW GARRISONED SOLD MOVING DYING ATTACKING "
    "AWAITING_CONSTRUCTION PARTIALLY_CONSTRUCTED ACTIVELY_BEING_CONSTRUCTED ACTIVELY_CONSTRUCTING "
    "CONSTRUCTION_COMPLETE TOPPLED FRONTCRUSHED BACKCRUSHED SPECIAL_DAMAGED PARACHUTING ENEMYNEAR "
    "WEAPONSET_VETERAN WEAPONSET_ELITE WEAPONSET_HERO WEAPONSET_CRATEUPGRADE_ONE "
    "WEAPONSET_CRATEUPGRADE_TWO WEAPONSET_PLAYER_UPGRADE ARMORSET_CRATEUPGRADE_ONE "
    "ARMORSET_CRATEUPGRADE_TWO TURRET_ROTATE POST_COLLAPSE PRONE FREEFALL RADAR_EXTENDING "
    "RADAR_UPGRADED PANICKING AFLAME SMOLDERING BURNED DOCKING DOCKING_BEGINNING DOCKING_ACTIVE "
    "DOCKING_ENDING CARRYING FLOODED LOADED JETAFTERBURNER JETEXHAUST PACKING UNPACKING DEPLOYED "
    "OVER_WATER POWER_PLANT_UPGRADED POWER_PLANT_UPGRADING CLIMBING SURRENDER RAPPELLING ARMED "
    "SPECIAL_CHEERING CONTINUOUS_FIRE_SLOW CONTINUOUS_FIRE_MEAN CONTINUOUS_FIRE_FAST RAISING_FLAG "
    "CAPTURED EXPLODED_FLAILING EXPLODED_BOUNCING SPLATTED PREORDER CENTER_TO_LEFT LEFT_TO_CENTER "
    "CENTER_TO_RIGHT RIGHT_TO_CENTER RIDER1 RIDER2 RIDER3 RIDER4 RIDER5 RIDER6 RIDER7 RIDER8 "
    "STUNNED_FLAILING STUNNED SECOND_LIFE JAMMED USER_1 USER_2 DISGUISED " DOOR("1") DOOR("2")
        DOOR("3") DOOR("4") WEAPON("A") WEAPON("B") WEAPON("C");

static const char weapon_set_flags[] =
    "NONE VETERAN ELITE HERO PLAYER_UPGRADE CRATEUPGRADE_ONE CRATEUPGRADE_TWO VEHICLE_HIJACK "
    "CARBOMB MINE_CLEARING_DETAIL WEAPON_RIDER1 WEAPON_RIDER2 WEAPON_RIDER3 WEAPON_RIDER4 "
    "WEAPON_RIDER5 WEAPON_RIDER6 WEAPON_RIDER7 WEAPON_RIDER8";

static const char shadows[] =
    "NONE SHADOW_DECAL SHADOW_VOLUME SHADOW_PROJECTION SHADOW_DYNAMIC_PROJECTION "
    "SHADOW_DIRECTIONAL_PROJECTION SHADOW_ALPHA_DECAL SHADOW_ADDITIVE_DECAL";

static const struct flag_field {
    const char *blocks, *keys, *noun, *flags;
    uint32_t open_words; /* if not 0, the game knows more: only slips count, in so many words */
    bool case_counts;
} flag_fields[] = {
    {"Draw", "ConditionState AliasConditionState IgnoreConditionStates", "condition flag",
     model_flags},
    {"Behavior", "ConditionFlag", "condition flag", model_flags},
    {"WeaponSet", "Conditions", "flag of a weapon set", weapon_set_flags},
    {"Object", "Shadow", "kind of shadow", shadows},
    {"DefaultConditionState ConditionState TransitionState", "Flags", "flag of an animation",
     "NONE RANDOMSTART START_FRAME_FIRST START_FRAME_LAST RESTART_ANIM_WHEN_COMPLETE "
     "ADJUST_HEIGHT_BY_CONSTRUCTION_PERCENT PRISTINE_BONE_POS_IN_FINAL_FRAME "
     "MAINTAIN_FRAME_ACROSS_STATES MAINTAIN_FRAME_ACROSS_STATES2 MAINTAIN_FRAME_ACROSS_STATES3 "
     "MAINTAIN_FRAME_ACROSS_STATES4"},
    {"Object", "KindOf", "kind",
     "INFANTRY VEHICLE AIRCRAFT STRUCTURE PROJECTILE SELECTABLE IMMOBILE PRELOAD CAN_ATTACK "
     "CAN_CAST_REFLECTIONS STICK_TO_TERRAIN_SLOPE",
     GAME_STATEMENT_WORDS},
    {OBJECT_BLOCKS, MODULE_BLOCKS, "type of module",
     "ActiveBody StructureBody AIUpdateInterface PhysicsBehavior SlowDeathBehavior FXListDie "
     "CreateObjectDie DestroyDie TransitionDamageFX SubObjectsUpgrade ModelConditionUpgrade "
     "WeaponSetUpgrade LifetimeUpdate",
     1, true},
};

#define STATE_KEYS                                                                                 \
    "Model Animation IdleAnimation AnimationMode HideSubObject ShowSubObject ParticleSysBone "     \
    "Turret TurretPitch WeaponFireFXBone WeaponRecoilBone WeaponMuzzleFlash WeaponLaunchBone"

/* Blocks with more keys than are known here. No key of the game is one slip from a listed one. */
static const struct vocabulary {
    const char *blocks, *keys;
    const char *foreign; /* keys that belong further in */
} vocabularies[] = {
    {OBJECT_BLOCKS,
     "Scale KindOf Shadow ShadowSizeX ShadowSizeY ShadowOffsetX ShadowOffsetY ShadowTexture "
     "Geometry GeometryMajorRadius GeometryMinorRadius GeometryHeight GeometryIsSmall "
     "SelectPortrait ButtonImage DisplayName Locomotor BuildVariations Behavior WeaponSet ArmorSet "
     "ClientUpdate",
     STATE_KEYS " DefaultConditionState ConditionState"},
    {"Draw",
     "DefaultConditionState ConditionState AliasConditionState TransitionState "
     "IgnoreConditionStates OkToChangeModelColor TrackMarks ExtraPublicBone "
     "AttachToBoneInAnotherModule ReceivesDynamicLights ParticlesAttachedToAnimatedBones "
     "InitialRecoilSpeed MaxRecoilDistance RecoilDamping RecoilSettleSpeed TreadAnimationRate "
     "TreadDebrisLeft TreadDebrisRight LeftFrontTireBone RightFrontTireBone LeftRearTireBone "
     "RightRearTireBone TireRotationMultiplier ModelName TextureName",
     STATE_KEYS},
    {"Weapon",
     "FireFX FireOCL VeterancyFireFX ProjectileObject ProjectileExhaust ProjectileDetonationFX "
     "ProjectileDetonationOCL ProjectileStreamName LaserName LaserBoneName WeaponSpeed "
     "WeaponRecoil AttackRange DelayBetweenShots PrimaryDamage PrimaryDamageRadius",
     ""},
    {"CreateDebris", "ModelNames AnimationSet ParticleSystem FXFinal Disposition", ""},
    {"CreateObject", "ObjectNames ParticleSystem Disposition", ""},
    {MODULE_BLOCKS,
     "HideSubObjects ShowSubObjects DeathFX DeathType DeathTypes CreationList TriggeredBy", ""},
};

enum { WORD_SIZE = 40 };

/* Finds one of `words` that is a slip away from `word`. */
static bool find_meant(const char *words, const char *word, char meant[WORD_SIZE]) {
    while (game_next_word(&words, meant, WORD_SIZE))
        if (within_slips(word, strlen(word), meant, strlen(meant), 1))
            return true;
    return false;
}

static void check_flags(struct w3dr_checker *checker, const struct game_statement *statement,
                        const struct flag_field *field) {
    for (uint32_t i = 0; i < statement->word_count; i++) {
        const char *flag = statement->words[i] + (strchr("+-", *statement->words[i]) != NULL);
        char meant[WORD_SIZE];
        if (game_word_index(field->flags, flag) >= 0 &&
            (!field->case_counts || strstr(field->flags, flag)))
            continue;
        bool has_hint = find_meant(field->flags, flag, meant);
        if (field->open_words && (!has_hint || i >= field->open_words))
            continue;
        CHECKER_STOP(checker, INI_BAD_VALUE, statement->line,
                     "'%s' is no %s, and the game stops at it; %s%s%s", flag, field->noun,
                     has_hint ? "did you mean " : "check its spelling", has_hint ? meant : "",
                     has_hint ? "?" : "");
    }
}

static void check_key(struct w3dr_checker *checker, const struct game_statement *statement,
                      const struct vocabulary *vocabulary) {
    char meant[WORD_SIZE];
    if (game_word_index(vocabulary->foreign, statement->key) >= 0)
        CHECKER_STOP(checker, INI_UNKNOWN_KEY, statement->line,
                     "\"%s\" is no field of %s, and the game stops at it; move it into its block, "
                     "or look for an End too many above it",
                     statement->key, statement->block);
    else if (game_word_index(vocabulary->keys, statement->key) < 0 &&
             find_meant(vocabulary->keys, statement->key, meant))
        CHECKER_STOP(checker, INI_UNKNOWN_KEY, statement->line,
                     "\"%s\" is no field of %s, and the game stops at it; did you mean %s?",
                     statement->key, statement->block, meant);
}

static bool suits_reskin(const char *key) {
    return name_equals(key, "Draw") || name_starts_with(key, "Geometry") ||
           name_starts_with(key, "Fence") || name_starts_with(key, "MaxSimultaneous");
}

void check_words(struct w3dr_checker *checker, const struct game_statement *statement) {
    if (name_equals(statement->block, "ObjectReskin") && !suits_reskin(statement->key)) {
        CHECKER_STOP(checker, INI_UNKNOWN_KEY, statement->line,
                     "a reskin cannot set %s, and the game stops at that; make it a whole Object",
                     statement->key);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(flag_fields); i++)
        if (game_word_index(flag_fields[i].blocks, statement->block) >= 0 &&
            game_word_index(flag_fields[i].keys, statement->key) >= 0)
            check_flags(checker, statement, &flag_fields[i]);
    for (size_t i = 0; i < COUNT_OF(vocabularies); i++)
        if (game_word_index(vocabularies[i].blocks, statement->block) >= 0)
            check_key(checker, statement, &vocabularies[i]);
}
