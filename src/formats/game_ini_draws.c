#include "base/text.h"
#include "formats/game_ini_modules.h"

#include <string.h>

enum { MOST_BEAMS = 64 };
enum { HAS_TREADS = 1, HAS_WHEELS = 2 };

static const struct {
    const char *names;
    enum game_draw_type type;
    uint32_t gear;
} draw_types[] = {
    {"W3DModelDraw W3DOverlordAircraftDraw W3DSupplyDraw W3DScienceModelDraw", DRAWS_MODEL},
    {"W3DTankDraw W3DOverlordTankDraw", DRAWS_MODEL, HAS_TREADS},
    {"W3DTruckDraw W3DOverlordTruckDraw", DRAWS_MODEL, HAS_WHEELS},
    {"W3DTankTruckDraw", DRAWS_MODEL, HAS_TREADS | HAS_WHEELS},
    {"W3DPoliceCarDraw", DRAWS_POLICE_CAR, HAS_WHEELS},
    {"W3DTreeDraw", DRAWS_TREE},
    {"W3DPropDraw", DRAWS_PROP},
    {"W3DLaserDraw", DRAWS_LASER},
    {"W3DProjectileStreamDraw", DRAWS_STREAM},
    {"W3DDependencyModelDraw", DRAWS_DEPENDENT_MODEL},
    {"W3DDefaultDraw W3DTracerDraw W3DRopeDraw W3DDebrisDraw", DRAWS_NOTHING},
};

/* In the order of their bits. */
static const char animation_flag_words[] =
    "RANDOMSTART START_FRAME_FIRST START_FRAME_LAST RESTART_ANIM_WHEN_COMPLETE "
    "MAINTAIN_FRAME_ACROSS_STATES MAINTAIN_FRAME_ACROSS_STATES2 MAINTAIN_FRAME_ACROSS_STATES3 "
    "MAINTAIN_FRAME_ACROSS_STATES4";

static const char *const weapon_bone_keys[WEAPON_BONES] = {
    [WEAPON_FX_BONE] = "WeaponFireFXBone",
    [WEAPON_RECOIL_BONE] = "WeaponRecoilBone",
    [WEAPON_FLASH_BONE] = "WeaponMuzzleFlash",
    [WEAPON_LAUNCH_BONE] = "WeaponLaunchBone",
    [WEAPON_HIDE_SHOW_BONE] = "WeaponHideShowBone"};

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
    {"TransitionKey", FIELD_NAME, AT(transition_key)},
    {"WaitForStateToFinishIfPossible", FIELD_NAME, AT(waits_for)},
    {0}};
#undef AT

#define AT(member) offsetof(struct game_draw, member)
static const struct game_field draw_fields[] = {
    {"TrackMarks", FIELD_TEXTURE, AT(tracks)},
    {"AttachToBoneInAnotherModule", FIELD_NAME, AT(bone_in_other_module)},
    {"AttachToBoneInContainer", FIELD_NAME, AT(bone_in_carrier)},
    {"ReceivesDynamicLights", FIELD_BOOLEAN, AT(receives_lights)},
    {"ParticlesAttachedToAnimatedBones", FIELD_BOOLEAN, AT(particles_follow_bones)},
    {"InitialRecoilSpeed", FIELD_NUMBER, AT(recoil.speed)},
    {"MaxRecoilDistance", FIELD_NUMBER, AT(recoil.distance)},
    {"RecoilDamping", FIELD_NUMBER, AT(recoil.damping)},
    {"RecoilSettleSpeed", FIELD_NUMBER, AT(recoil.settle_speed)},
    {"ModelName", FIELD_MODEL, AT(model)},
    {"TextureName", FIELD_TERRAIN_TEXTURE, AT(texture)},
    {"DoShadow", FIELD_BOOLEAN, AT(tree_shadow)},
    {0}};
#undef AT

#define AT(member) offsetof(struct game_treads, member)
static const struct game_field tread_fields[] = {
    {"TreadAnimationRate", FIELD_NUMBER, AT(rate)},
    {"TreadPivotSpeedFraction", FIELD_NUMBER, AT(pivot_fraction)},
    {"TreadDriveSpeedFraction", FIELD_NUMBER, AT(drive_fraction)},
    {"TreadDebrisLeft", FIELD_PARTICLE_SYSTEM, AT(debris[0])},
    {"TreadDebrisRight", FIELD_PARTICLE_SYSTEM, AT(debris[1])},
    {0}};
#undef AT

#define AT(member) offsetof(struct game_wheels, member)
static const struct game_field wheel_fields[] = {
    {"LeftFrontTireBone", FIELD_NAME, AT(tires[0])},
    {"RightFrontTireBone", FIELD_NAME, AT(tires[1])},
    {"MidLeftFrontTireBone", FIELD_NAME, AT(tires[2])},
    {"MidRightFrontTireBone", FIELD_NAME, AT(tires[3])},
    {"MidLeftMidTireBone", FIELD_NAME, AT(tires[4])},
    {"MidRightMidTireBone", FIELD_NAME, AT(tires[5])},
    {"MidLeftRearTireBone", FIELD_NAME, AT(tires[6])},
    {"MidRightRearTireBone", FIELD_NAME, AT(tires[7])},
    {"LeftRearTireBone", FIELD_NAME, AT(tires[8])},
    {"RightRearTireBone", FIELD_NAME, AT(tires[9])},
    {"CabBone", FIELD_NAME, AT(cab)},
    {"TrailerBone", FIELD_NAME, AT(trailer)},
    {"TireRotationMultiplier", FIELD_NUMBER, AT(roll_factor)},
    {"CabRotationMultiplier", FIELD_NUMBER, AT(cab_factor)},
    {"TrailerRotationMultiplier", FIELD_NUMBER, AT(trailer_factor)},
    {"RotationDamping", FIELD_NUMBER, AT(damping)},
    {"Dust", FIELD_PARTICLE_SYSTEM, AT(dust)},
    {"DirtSpray", FIELD_PARTICLE_SYSTEM, AT(dirt_spray)},
    {"PowerslideSpray", FIELD_PARTICLE_SYSTEM, AT(powerslide_spray)},
    {0}};
#undef AT

#define AT(member) offsetof(struct game_beam, member)
static const struct game_field beam_fields[] = {{"Texture", FIELD_TEXTURE, AT(texture)},
                                                {"NumBeams", FIELD_COUNT, AT(beam_count)},
                                                {"InnerBeamWidth", FIELD_NUMBER, AT(inner_width)},
                                                {"OuterBeamWidth", FIELD_NUMBER, AT(outer_width)},
                                                {"InnerColor", FIELD_COLOR, AT(inner_color)},
                                                {"OuterColor", FIELD_COLOR, AT(outer_color)},
                                                {"Tile", FIELD_BOOLEAN, AT(tiled)},
                                                {"TilingScalar", FIELD_NUMBER, AT(tiling)},
                                                {"ScrollRate", FIELD_NUMBER, AT(scroll_rate)},
                                                {"Segments", FIELD_COUNT, AT(segments)},
                                                {"ArcHeight", FIELD_NUMBER, AT(arc_height)},
                                                {"SegmentOverlapRatio", FIELD_NUMBER, AT(overlap)},
                                                {"Width", FIELD_NUMBER, AT(inner_width)},
                                                {"TileFactor", FIELD_NUMBER, AT(tiling)},
                                                {"MaxSegments", FIELD_COUNT, AT(segments)},
                                                {0}};
#undef AT

#define NO_BONES                                                                                   \
    { "", "", "", "", "" }
static const struct game_state blank_state = {.model = "",
                                              .speed = {1, 1},
                                              .weapon_bones = {NO_BONES, NO_BONES, NO_BONES},
                                              .turrets = {{"", ""}, {"", ""}},
                                              .transition_key = "",
                                              .waits_for = ""};
static const struct game_draw blank_draw = {
    .tracks = "",
    .bone_in_other_module = "",
    .bone_in_carrier = "",
    .receives_lights = true,
    .recoil = {.speed = 60, .distance = 3, .damping = 0.4F, .settle_speed = 1.95F},
    .model = "",
    .texture = ""};
static const struct game_treads blank_treads = {
    .pivot_fraction = 0.6F,
    .drive_fraction = 0.3F,
    .debris = {"TrackDebrisDirtLeft", "TrackDebrisDirtRight"}};
static const struct game_wheels blank_wheels = {.tires = {"", "", "", "", "", "", "", "", "", ""},
                                                .cab = "",
                                                .trailer = "",
                                                .dust = "",
                                                .dirt_spray = "",
                                                .powerslide_spray = ""};
static const struct game_beam blank_laser = {
    .texture = "", .beam_count = 1, .segments = 1, .outer_width = 1, .tiling = 1};
static const struct game_beam blank_stream = {.texture = ""};

static float optional_number(struct game_reader *reader, float otherwise) {
    const char *token = game_token(reader);
    float value;
    return token && text_parse_float(token, &value) ? value : otherwise;
}

static void read_animation(struct game_reader *reader, struct game_state *state, bool idle) {
    struct game_entry entry = {.name = game_name(reader), .idle = idle};
    entry.distance = clamp(optional_number(reader, 0), 0, 1e6F);
    entry.weight = (uint32_t)clamp(optional_number(reader, 1), 1, 1e6F);
    game_mention(reader, GAME_NAMES_ANIMATION, entry.name, reader->line);
    if (*entry.name)
        game_push_entry(reader, &state->animations, entry);
}

static bool read_weapon_bone(struct game_reader *reader, struct game_state *state) {
    for (int bone = 0; bone < WEAPON_BONES; bone++) {
        if (!game_key_is(reader, weapon_bone_keys[bone]))
            continue;
        uint32_t slot = game_choice(reader, GAME_SLOT_WORDS, GAME_WEAPON_SLOTS);
        if (slot < GAME_WEAPON_SLOTS)
            state->weapon_bones[slot][bone] = game_keep(reader, game_name(reader));
        return true;
    }
    return false;
}

static void read_state_field(struct game_reader *reader, struct game_state *state) {
    if (game_key_is(reader, "HideSubObject")) {
        game_read_names(reader, &state->sub_objects, true);
    } else if (game_key_is(reader, "ShowSubObject")) {
        game_read_names(reader, &state->sub_objects, false);
    } else if (game_key_is(reader, "ParticleSysBone")) {
        struct game_entry entry = {.bone = game_name(reader)};
        entry.name = game_name(reader);
        game_mention(reader, GAME_NAMES_PARTICLE_SYSTEM, entry.name, reader->line);
        if (*entry.name)
            game_push_entry(reader, &state->particle_systems, entry);
    } else if (game_key_is(reader, "Flags")) {
        state->animation_flags =
            game_read_bits(reader, animation_flag_words, state->animation_flags);
    } else if (!game_read_field(reader, state_fields, state) && !read_weapon_bone(reader, state)) {
        game_refuse_field(reader, "");
    }
}

static const struct game_state *read_state(struct game_reader *reader,
                                           const struct game_state *pattern, int32_t number) {
    struct game_state *state = GAME_NEW(reader, struct game_state);
    if (!state)
        return pattern;
    *state = *pattern;
    state->number = number;
    if (number < 0)
        state->transition_key = state->waits_for = "";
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

static void read_transition(struct game_reader *reader, struct game_draw *draw,
                            const struct game_state *pattern) {
    struct game_transition *transition = GAME_NEW(reader, struct game_transition);
    if (!transition)
        return;
    transition->from = game_keep(reader, game_string(reader));
    transition->to = game_keep(reader, game_string(reader));
    transition->state = read_state(reader, pattern, -1);
    transition->older = draw->transitions;
    draw->transitions = transition;
}

/* A module while it is read. */
struct draft {
    struct game_draw *draw;
    struct game_treads *treads;
    struct game_wheels *wheels;
    struct game_beam *beam;
    const struct game_state *default_state;
    int32_t state_count;
};

static bool read_states(struct game_reader *reader, struct draft *draft) {
    struct game_draw *draw = draft->draw;
    if (game_key_is(reader, "DefaultConditionState")) {
        struct game_condition_set none = {.text = "", .line = reader->line};
        draft->default_state = read_state(reader, &blank_state, draft->state_count++);
        game_add_conditions(reader, &draw->sets, none, draft->default_state);
    } else if (game_key_is(reader, "ConditionState")) {
        struct game_condition_set set = game_read_conditions(reader, false);
        game_add_conditions(reader, &draw->sets, set,
                            read_state(reader, draft->default_state, draft->state_count++));
    } else if (game_key_is(reader, "TransitionState")) {
        read_transition(reader, draw, draft->default_state);
    } else if (!game_key_is(reader, "AliasConditionState")) {
        return false;
    } else if (draw->sets) {
        game_add_conditions(reader, &draw->sets, game_read_conditions(reader, false),
                            draw->sets->choice);
    } else {
        GAME_STOP(reader, INI_SYNTAX, "an alias must follow the state that it stands for");
    }
    return true;
}

static void read_beam_field(struct game_reader *reader, struct game_beam *beam) {
    game_read_field(reader, beam_fields, beam);
    if (MAX(beam->beam_count, beam->segments) > MOST_BEAMS)
        GAME_WARN(reader, INI_BAD_VALUE, "%s is over the limit of %d, and counts as that",
                  reader->key, MOST_BEAMS);
    beam->beam_count = MIN(beam->beam_count, MOST_BEAMS);
    beam->segments = MIN(beam->segments, MOST_BEAMS);
}

static void read_draw_field(struct game_reader *reader, const struct draft *draft) {
    struct game_draw *draw = draft->draw;
    if (draft->beam)
        read_beam_field(reader, draft->beam);
    else if (game_key_is(reader, "IgnoreConditionStates"))
        draw->ignored_conditions = game_read_conditions(reader, false).flags;
    else if (game_key_is(reader, "ExtraPublicBone") || game_key_is(reader, "SupplyBonePrefix"))
        game_read_names(reader, &draw->public_bones, false);
    else if (game_key_is(reader, "ProjectileBoneFeedbackEnabledSlots"))
        draw->rack_slots = game_read_bits(reader, GAME_SLOT_WORDS, draw->rack_slots);
    else if (!(draft->treads && game_read_field(reader, tread_fields, draft->treads)) &&
             !(draft->wheels && game_read_field(reader, wheel_fields, draft->wheels)))
        game_read_field(reader, draw_fields, draw);
}

static void read_type(struct game_reader *reader, struct draft *draft) {
    const char *name = game_string(reader);
    size_t i = 0;
    while (i < COUNT_OF(draw_types) && game_word_index(draw_types[i].names, name) < 0)
        i++;
    if (i == COUNT_OF(draw_types)) {
        GAME_STOP(reader, INI_BAD_VALUE, "the game has no draw module \"%s\"; check its spelling",
                  name);
        return;
    }
    if (!strstr(draw_types[i].names, name))
        GAME_STOP(reader, INI_KEY_CASE, "the game stops at \"%s\"; letter case counts in it", name);
    struct game_draw *draw = draft->draw;
    draw->type = draw_types[i].type;
    if (draw_types[i].gear & HAS_TREADS)
        draw->treads = draft->treads = game_copy(reader, &blank_treads, sizeof blank_treads);
    if (draw_types[i].gear & HAS_WHEELS)
        draw->wheels = draft->wheels = game_copy(reader, &blank_wheels, sizeof blank_wheels);
    if (draw->type == DRAWS_LASER || draw->type == DRAWS_STREAM)
        draw->beam = draft->beam = game_copy(
            reader, draw->type == DRAWS_LASER ? &blank_laser : &blank_stream, sizeof blank_laser);
}

struct game_draw *game_read_draw(struct game_reader *reader) {
    struct draft draft = {.draw = game_copy(reader, &blank_draw, sizeof blank_draw),
                          .default_state = &blank_state};
    if (!draft.draw)
        return NULL;
    read_type(reader, &draft);
    draft.draw->module.tag = game_has_token(reader) ? game_keep(reader, game_string(reader)) : "";
    while (game_next_statement(reader, CONTEXT_DRAW))
        if (!read_states(reader, &draft))
            read_draw_field(reader, &draft);
    return draft.draw;
}

const struct game_state *game_choose_state(const struct game_draw *draw, struct game_flags flags) {
    const struct game_condition_set *set =
        game_best_match(draw->sets, flags, draw->ignored_conditions);
    return set ? set->choice : NULL;
}

const struct game_state *game_transition(const struct game_draw *draw,
                                         const struct game_state *from,
                                         const struct game_state *to) {
    if (!*from->transition_key || !*to->transition_key)
        return NULL;
    for (const struct game_transition *next = draw->transitions; next; next = next->older)
        if (name_equals(next->from, from->transition_key) &&
            name_equals(next->to, to->transition_key))
            return next->state;
    return NULL;
}
