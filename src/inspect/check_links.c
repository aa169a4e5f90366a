/* What a line names, where the readers in formats/ do not mention it:
 * creation lists, cameos, and the effects of every kind of module. */
#include "base/text.h"
#include "formats/game_ini_conditions.h"
#include "formats/game_ini_reader.h"
#include "inspect/checker.h"

#include <stdio.h>
#include <string.h>

#define ALL_WORDS GAME_STATEMENT_WORDS
#define NUGGETS "CreateObject CreateDebris DeliverPayload FireWeapon"

static const struct link {
    const char *blocks;
    const char *keys; /* patterns, with spaces between them */
    enum game_reference kind;
    uint32_t first, count; /* of the words that may be names */
} links[] = {
    {MODULE_BLOCKS, "AngleFX", GAME_NAMES_FX_LIST, 1, 1},
    {MODULE_BLOCKS " Draw " NUGGETS, "*FX FX*", GAME_NAMES_FX_LIST, 0, 1},
    {MODULE_BLOCKS, "UpgradeOCL", GAME_NAMES_CREATION_LIST, 1, 1},
    {MODULE_BLOCKS, "*OCL OCL* *CreationList UpgradeObject", GAME_NAMES_CREATION_LIST, 0, 1},
    {MODULE_BLOCKS " " NUGGETS,
     "*ParticleSystem *ParticleSystemName ParticleSystem? ParticleSystem?? AttachParticle "
     "BridgeParticle RepairWeldingSys",
     GAME_NAMES_PARTICLE_SYSTEM, 0, 1},
    {MODULE_BLOCKS " " NUGGETS,
     "*Weapon *WeaponName *WeaponTemplate ContinuousWeapon* ReactionWeapon*", GAME_NAMES_WEAPON, 0,
     1},
    {"CreateObject", "ObjectNames", GAME_NAMES_OBJECT, 0, ALL_WORDS},
    {MODULE_BLOCKS " Draw Bridge " NUGGETS,
     "*ObjectName* *TemplateName *LaserName *MineName StumpName HoleName FinalRubbleObject "
     "DetonationObject SpecialObject ReplaceObject InitialPayload InitialRoster Rider? "
     "LaserFromAssisted LaserToTarget",
     GAME_NAMES_OBJECT, 0, 1},
    {MODULE_BLOCKS, "TriggeredBy ConflictsWith", GAME_NAMES_UPGRADE, 0, ALL_WORDS},
    {"Object", "UpgradeCameo?", GAME_NAMES_UPGRADE, 0, 1},
    {"Object ObjectReskin", "BuildVariations", GAME_NAMES_OBJECT, 0, ALL_WORDS},
    {"Object CommandButton Upgrade", "ButtonImage SelectPortrait", GAME_NAMES_IMAGE, 0, 1},
    {"Animation", "Image", GAME_NAMES_IMAGE, 0, 1},
    {OBJECT_BLOCKS, "Locomotor", GAME_NAMES_LOCOMOTOR, 2,
     ALL_WORDS}, /* the reader takes the first */
    {"Tracer", "TracerName", GAME_NAMES_OBJECT, 0, 1},
    {"CrateData", "CrateObject", GAME_NAMES_OBJECT, 0, 1},
    {"MappedImage", "Texture", GAME_NAMES_TEXTURE, 0, 1},
    {"ArmorSet", "DamageFX", GAME_NAMES_DAMAGE_FX, 0, 1},
    {"UnitSpecificFX", "*", GAME_NAMES_FX_LIST, 0, 1},
    {"DamageFX", "MajorFX MinorFX", GAME_NAMES_FX_LIST, 1, 1},
    {"DamageFX", "VeterancyMajorFX VeterancyMinorFX", GAME_NAMES_FX_LIST, 2, 1},
    {"Weapon", "FireOCL ProjectileDetonationOCL", GAME_NAMES_CREATION_LIST, 0, 1},
    {"Weapon", "Veterancy*OCL", GAME_NAMES_CREATION_LIST, 1, 1},
    {"Weapon", "Veterancy*FX", GAME_NAMES_FX_LIST, 1, 1},
    {"Weapon", "VeterancyProjectileExhaust", GAME_NAMES_PARTICLE_SYSTEM, 1, 1},
    {"Weapon", "HistoricBonusWeapon", GAME_NAMES_WEAPON, 0, 1},
    {"CreateDebris", "ModelNames", GAME_NAMES_MODEL, 0, ALL_WORDS},
    {"CreateDebris", "AnimationSet", GAME_NAMES_ANIMATION, 0, ALL_WORDS},
    {NUGGETS, "Transport Payload PutInContainer", GAME_NAMES_OBJECT, 0, 1},
};

static bool matches_any(const char *key, const char *patterns) {
    for (char pattern[32]; game_next_word(&patterns, pattern, sizeof pattern);)
        if (name_matches(key, pattern))
            return true;
    return false;
}

/* A key that only looks like a link has a number, Yes or a weapon's slot. */
static bool is_name(const char *word) {
    float number;
    const char *rest = text_parse_float(word, &number);
    return !(rest && strlen(rest) <= 1) &&
           game_word_index("None Yes No PRIMARY SECONDARY TERTIARY", word) < 0;
}

static void follow(struct w3dr_checker *checker, enum game_reference kind, const char *word,
                   uint32_t line) {
    if (is_name(word))
        need_reference(checker, kind, word, line);
}

/* TransitionDamageFX's are left to check_states, which knows whether each is one of a series. */
const char *bone_named_by(const struct game_statement *statement) {
    if (game_word_index(MODULE_BLOCKS, statement->block) < 0 || statement->word_count == 0)
        return NULL;
    const char *const *words = statement->words;
    if (statement->has_labels)
        return statement->word_count > 2 && name_equals(words[2], "OnlyOnce") && is_name(words[1])
                   ? words[1]
                   : NULL;
    return matches_any(statement->key, "*Bone *BoneName *BoneBaseName") && is_name(words[0])
               ? words[0]
               : NULL;
}

/* As in "Bone:Smoke01 RandomBone:No PSys:Smoke". */
static void follow_labels(struct w3dr_checker *checker, const struct game_statement *statement) {
    static const enum game_reference kinds[] = {GAME_NAMES_FX_LIST, GAME_NAMES_FX_LIST,
                                                GAME_NAMES_CREATION_LIST,
                                                GAME_NAMES_PARTICLE_SYSTEM};
    for (uint32_t i = 0; i + 1 < statement->word_count; i++) {
        int label = game_word_index("FX FXList OCL PSys", statement->words[i]);
        if (label >= 0 && (i == 0 || !name_equals(statement->words[i - 1], "Bone")))
            follow(checker, kinds[label], statement->words[++i], statement->line);
    }
}

void check_links(struct w3dr_checker *checker, const struct game_statement *statement) {
    if (statement->has_labels) {
        if (game_word_index(MODULE_BLOCKS " Bridge", statement->block) >= 0)
            follow_labels(checker, statement);
        return;
    }
    if (statement->word_count > 0 && name_equals(statement->key, "Texture") &&
        matches_any(statement->block, "*Decal *DecalTemplate *RadiusCursor")) {
        char file[CATALOG_NAME_SIZE];
        snprintf(file, sizeof file, "%s.tga", statement->words[0]);
        need_texture(checker, file, statement->line, NULL);
    }
    const struct link *link = links;
    while (link < links + COUNT_OF(links) &&
           !(game_word_index(link->blocks, statement->block) >= 0 &&
             matches_any(statement->key, link->keys)))
        link++;
    if (link == links + COUNT_OF(links))
        return;
    /* A phase, as in "FX = FINAL A B", has any number of names to choose from. */
    bool has_phase =
        statement->word_count > 0 &&
        game_word_index("INITIAL MIDPOINT DELAY BURST FINAL", statement->words[0]) >= 0;
    uint32_t end = has_phase ? ALL_WORDS : link->first + link->count;
    for (uint32_t i = has_phase ? 1 : link->first; i < MIN(statement->word_count, end); i++)
        follow(checker, link->kind, statement->words[i], statement->line);
}
