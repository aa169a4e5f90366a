/* Where blocks begin and end. Indentation means nothing, and a key that opens a block in one place
 * is a plain field in another, so even a block that is only skipped must be followed by context.
 * After a missing End, reading picks up again at a line that can only belong further out. */
#include "formats/game_ini_decals.h"
#include "formats/game_ini_reader.h"

#include "base/text.h"

#include <string.h>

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
    {CONTEXT_MODULE, CONTEXT_FLAT, "Turret AltTurret " GAME_DECAL_KEYS},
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

bool game_is_drawn_keyword(const char *word) {
    return game_word_index(drawn_keywords, word) >= 0;
}

static bool begins_definition(const struct game_reader *reader, enum game_context context) {
    if (!reader->like_heading || context == CONTEXT_PREREQUISITES)
        return false;
    if (context == CONTEXT_UNCHARTED)
        return game_opened_context(reader, CONTEXT_NONE) != CONTEXT_NONE;
    if (reader->depth == 1 && strcmp(reader->key, reader->open[0].key) == 0)
        return true;
    /* A nugget of an FXList that lacks its End is not the start of a definition. */
    return game_is_drawn_keyword(reader->key) &&
           game_opened_context(reader, context) == CONTEXT_NONE &&
           game_opened_context(reader, reader->open[0].context) == CONTEXT_NONE;
}

static void warn_of_missing_end(struct game_reader *reader) {
    if (reader->result == W3DR_OK)
        GAME_STOP(reader, INI_SYNTAX,
                  "the definition that begins on line %u lacks an End; the game stops at this",
                  (unsigned)reader->open[0].line);
}

bool game_recover_at_heading(struct game_reader *reader) {
    if (game_opened_context(reader, CONTEXT_NONE) == CONTEXT_NONE ||
        (reader->has_equals && !game_is_drawn_keyword(reader->key)))
        return false;
    warn_of_missing_end(reader);
    reader->held = true;
    return true;
}

/* The depth of the block further out in which this line would open one, or 0. */
static uint32_t outer_home(const struct game_reader *reader) {
    for (uint32_t depth = MIN(reader->depth - 1, GAME_TRACKED_BLOCKS); depth > 0; depth--) {
        enum game_context outer = reader->open[depth - 1].context;
        /* Only these have openers that are also fields further in, such as FireWeapon = Yes. */
        if (reader->has_equals && (outer == CONTEXT_CREATION_LIST || outer == CONTEXT_FX_LIST))
            continue;
        if (game_opened_context(reader, outer) != CONTEXT_NONE ||
            (outer == CONTEXT_DRAW && name_equals(reader->key, "AliasConditionState")))
            return depth;
    }
    return 0;
}

/* Every key of the game begins with a letter, and none holds these marks. */
static bool refuse_odd_key(struct game_reader *reader) {
    const char *key = reader->key;
    if (strchr("/#", *key))
        GAME_STOP(reader, INI_SYNTAX, "the game stops at \"%s\"; a remark begins with a semicolon",
                  key);
    else if (strpbrk(key, ":,\"'[{}"))
        GAME_STOP(reader, INI_SYNTAX, "the game stops at \"%s\"; write a field as Key = Value",
                  key);
    else
        return false;
    return true;
}

static void open_block(struct game_reader *reader, enum game_context context) {
    if (reader->depth < GAME_TRACKED_BLOCKS) {
        struct game_open_block *block = &reader->open[reader->depth];
        *block = (struct game_open_block){context, reader->line};
        text_copy(block->key, sizeof block->key, reader->key);
    }
    reader->depth++;
}

static bool close_block(struct game_reader *reader) {
    reader->depth -= reader->depth > 0;
    return false;
}

/* False if the line, or the end of the file, ends the whole definition. */
static bool next_line_within(struct game_reader *reader, enum game_context context) {
    bool more;
    do
        more = game_next_line(reader);
    while (more && context != CONTEXT_UNCHARTED && refuse_odd_key(reader));
    if (more && !begins_definition(reader, context))
        return true;
    if (context != CONTEXT_UNCHARTED)
        warn_of_missing_end(reader);
    reader->held = true;
    if (!more)
        reader->key = NULL;
    return false;
}

bool game_next_statement(struct game_reader *reader, enum game_context context) {
    if (reader->held || (!reader->resume_depth && !next_line_within(reader, context)))
        return false;
    if (context == CONTEXT_UNCHARTED)
        return true;
    if (reader->resume_depth ? reader->depth > reader->resume_depth
                             : name_equals(reader->key, "End"))
        return close_block(reader);
    reader->resume_depth = 0;

    enum game_context inner = game_opened_context(reader, context);
    if (inner == CONTEXT_NONE && reader->depth > 1 && (reader->resume_depth = outer_home(reader))) {
        GAME_STOP(reader, INI_SYNTAX,
                  "the block that begins on line %u lacks an End before this %s; the game stops at "
                  "this",
                  (unsigned)reader->open[MIN(reader->depth, GAME_TRACKED_BLOCKS) - 1].line,
                  reader->key);
        return close_block(reader);
    }
    game_show_line(reader);
    if (inner != CONTEXT_NONE)
        open_block(reader, inner);
    return true;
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
        reader->depth = reader->resume_depth = 0;
        enum game_context context = game_opened_context(reader, CONTEXT_NONE);
        game_show_line(reader);
        open_block(reader, context);
        if (context != CONTEXT_NONE)
            return context;
        if (strchr("/#", *reader->key) && refuse_odd_key(reader))
            continue;
        if (name_equals(reader->key, "End")) {
            GAME_STOP(reader, INI_SYNTAX, "this End closes nothing, and the game stops at it");
            continue;
        }
        GAME_STOP(reader, INI_SYNTAX,
                  "\"%s\" begins no definition, and the game stops at it; check its spelling, or "
                  "look for an End too many above it",
                  reader->key);
        game_skip_block(reader, CONTEXT_UNCHARTED);
    }
    return CONTEXT_NONE;
}
