/* Where blocks begin and end. Indentation means nothing, and a key that opens a block in one place
 * is a plain field in another, so even a block that is only skipped must be followed by context.
 * After a fault, reading picks up again at a line that looks like the heading of a definition. */
#include "formats/game_ini_reader.h"

#include "base/text.h"

struct opener {
    enum game_context outer, inner;
    const char *keys;
};

static const char drawn_keywords[] = "Object ObjectReskin ParticleSystem Terrain Road Bridge "
                                     "GameData WaterSet WaterTransparency Weather PlayerTemplate";

static const char flat_keywords[] =
    "Animation Armor AudioEvent AudioSettings CommandButton CommandMap CommandSet "
    "ControlBarResizer CrateData Credits DamageFX DialogEvent DrawGroupInfo DynamicGameLOD "
    "HeaderTemplate Language Locomotor MapCache MapData MappedImage MiscAudio Mouse MouseCursor "
    "MultiplayerColor MultiplayerSettings MultiplayerStartingMoneyChoice MusicTrack "
    "OnlineChatColors Rank Science ScriptAction ScriptCondition SpecialPower StaticGameLOD Upgrade "
    "Video Weapon WebpageURL";

static const char uncharted_keywords[] =
    "Campaign ChallengeGenerals ControlBarScheme ShellMenuScheme WindowTransition EvaEvent "
    "LODPreset BenchProfile ReallyLowMHz";

static const struct opener openers[] = {
    {CONTEXT_NONE, CONTEXT_OBJECT, "Object ObjectReskin"},
    {CONTEXT_NONE, CONTEXT_FLAT, drawn_keywords},
    {CONTEXT_NONE, CONTEXT_FLAT, flat_keywords},
    {CONTEXT_NONE, CONTEXT_FX_LIST, "FXList"},
    {CONTEXT_NONE, CONTEXT_CREATION_LIST, "ObjectCreationList"},
    {CONTEXT_NONE, CONTEXT_AI, "AIData"},
    {CONTEXT_NONE, CONTEXT_INTERFACE, "InGameUI"},
    {CONTEXT_NONE, CONTEXT_UNCHARTED, uncharted_keywords},
    {CONTEXT_OBJECT, CONTEXT_DRAW, "Draw"},
    {CONTEXT_OBJECT, CONTEXT_MODULE, "Body Behavior ClientUpdate"},
    {CONTEXT_OBJECT, CONTEXT_OBJECT,
     "AddModule ReplaceModule InheritableModule OverrideableByLikeKind"},
    {CONTEXT_OBJECT, CONTEXT_FLAT, "ArmorSet WeaponSet UnitSpecificSounds UnitSpecificFX"},
    {CONTEXT_OBJECT, CONTEXT_PREREQUISITES, "Prerequisites"},
    {CONTEXT_DRAW, CONTEXT_FLAT, "DefaultConditionState ConditionState TransitionState"},
    {CONTEXT_MODULE, CONTEXT_FLAT,
     "Turret AltTurret AttackAreaDecal TargetingReticleDecal GridDecalTemplate DeliveryDecal"},
    {CONTEXT_FX_LIST, CONTEXT_FLAT,
     "Sound RayEffect Tracer LightPulse ViewShake TerrainScorch ParticleSystem FXListAtBonePos"},
    {CONTEXT_CREATION_LIST, CONTEXT_FLAT, "CreateObject CreateDebris ApplyRandomForce FireWeapon"},
    {CONTEXT_CREATION_LIST, CONTEXT_DELIVERY, "DeliverPayload Attack"},
    {CONTEXT_DELIVERY, CONTEXT_FLAT, "DeliveryDecal"},
    {CONTEXT_AI, CONTEXT_AI_SIDE, "SideInfo"},
    {CONTEXT_AI, CONTEXT_AI_BUILD_LIST, "SkirmishBuildList"},
    {CONTEXT_AI_SIDE, CONTEXT_FLAT, "SkillSet1 SkillSet2 SkillSet3 SkillSet4 SkillSet5"},
    {CONTEXT_AI_BUILD_LIST, CONTEXT_FLAT, "Structure"},
};

enum game_context game_opened_context(const struct game_reader *reader, enum game_context context) {
    if (context == CONTEXT_INTERFACE && name_ends_with(reader->key, "RadiusCursor"))
        return CONTEXT_FLAT;
    for (size_t i = 0; i < COUNT_OF(openers); i++)
        if (openers[i].outer == context && game_word_index(openers[i].keys, reader->key) >= 0)
            return openers[i].inner;
    return CONTEXT_NONE;
}

static bool begins_definition(const struct game_reader *reader, enum game_context context) {
    if (!reader->like_heading || context == CONTEXT_PREREQUISITES)
        return false;
    if (context == CONTEXT_UNCHARTED)
        return game_opened_context(reader, CONTEXT_NONE) != CONTEXT_NONE;
    return game_word_index(drawn_keywords, reader->key) >= 0 &&
           game_opened_context(reader, context) == CONTEXT_NONE;
}

bool game_next_statement(struct game_reader *reader, enum game_context context) {
    if (reader->held)
        return false;
    bool more = game_next_line(reader);
    if (more && !begins_definition(reader, context))
        return context == CONTEXT_UNCHARTED || !name_equals(reader->key, "End");
    if (context != CONTEXT_UNCHARTED && reader->result == W3DR_OK)
        GAME_WARN(reader, INI_SYNTAX,
                  "the definition that begins on line %u lacks an End; the game stops at this",
                  (unsigned)reader->heading_line);
    reader->held = true;
    if (!more)
        reader->key = NULL;
    return false;
}

void game_skip_block(struct game_reader *reader, enum game_context context) {
    /* Only an object's context holds itself, and counting those keeps the stack shallow. */
    for (uint32_t open = 1; open > 0 && !reader->held;) {
        if (!game_next_statement(reader, context)) {
            open--;
            continue;
        }
        enum game_context inner = game_opened_context(reader, context);
        if (inner == context)
            open++;
        else if (inner != CONTEXT_NONE)
            game_skip_block(reader, inner);
    }
}

enum game_context game_next_definition(struct game_reader *reader) {
    while (reader->held ? reader->key && reader->result == W3DR_OK : game_next_line(reader)) {
        reader->held = false;
        reader->heading_line = reader->line;
        enum game_context context = game_opened_context(reader, CONTEXT_NONE);
        if (context != CONTEXT_NONE)
            return context;
        if (name_equals(reader->key, "End")) {
            GAME_WARN(reader, INI_SYNTAX, "this End closes nothing, and the game stops at it");
            continue;
        }
        GAME_WARN(reader, INI_SYNTAX,
                  "\"%s\" begins no definition, and the game stops at it; look for an End too many "
                  "above it, or begin a remark with a semicolon",
                  reader->key);
        game_skip_block(reader, CONTEXT_UNCHARTED);
    }
    return CONTEXT_NONE;
}
