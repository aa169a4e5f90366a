/* These blocks are mostly the game's logic, so a key that is not known here is no fault. */
#include "formats/game_ini_weapons.h"

#include "base/text.h"
#include "formats/game_ini_reader.h"

#define AT(member) offsetof(struct game_weapon, member)
static const struct game_field weapon_fields[] = {
    {"FireFX", FIELD_FX_LIST, AT(fire_fx)},
    {"ProjectileDetonationFX", FIELD_FX_LIST, AT(detonation_fx)},
    {"ProjectileExhaust", FIELD_PARTICLE_SYSTEM, AT(exhaust)},
    {"ProjectileObject", FIELD_OBJECT, AT(projectile)},
    {"LaserName", FIELD_OBJECT, AT(laser)},
    {"ProjectileStreamName", FIELD_OBJECT, AT(stream)},
    {"LaserBoneName", FIELD_NAME, AT(laser_bone)},
    {"WeaponSpeed", FIELD_NUMBER, AT(speed)},
    {"AttackRange", FIELD_NUMBER, AT(range)},
    {"PrimaryDamageRadius", FIELD_NUMBER, AT(radius)},
    {"WeaponRecoil", FIELD_NUMBER, AT(recoil_deg)},
    {"ClipReloadTime", FIELD_NUMBER, AT(reload_ms)},
    {"PreAttackDelay", FIELD_NUMBER, AT(pre_attack_ms)},
    {"PreAttackType", FIELD_CHOICE, AT(pre_attack), "PER_SHOT PER_ATTACK PER_CLIP"},
    {"ClipSize", FIELD_COUNT, AT(clip_size)},
    {"ShotsPerBarrel", FIELD_COUNT, AT(shots_per_barrel)},
    {0}};
#undef AT

#define AT(member) offsetof(struct game_locomotor, member)
static const struct game_field locomotor_fields[] = {
    {"Speed", FIELD_NUMBER, AT(speed)},
    {"HasSuspension", FIELD_BOOLEAN, AT(has_suspension)},
    {"FrontWheelTurnAngle", FIELD_NUMBER, AT(wheel_turn_deg)},
    {"PitchStiffness", FIELD_NUMBER, AT(pitch.stiffness)},
    {"PitchDamping", FIELD_NUMBER, AT(pitch.damping)},
    {"RollStiffness", FIELD_NUMBER, AT(roll.stiffness)},
    {"RollDamping", FIELD_NUMBER, AT(roll.damping)},
    {0}};
#undef AT

#define NO_EFFECTS                                                                                 \
    .fire_fx = "", .detonation_fx = "", .exhaust = "", .projectile = "", .laser = "",              \
    .stream = "", .laser_bone = ""
static const struct game_weapon blank_weapon = {NO_EFFECTS, .speed = 1e6F};
const struct game_weapon game_unknown_weapon = {NO_EFFECTS, .shot_delay = {1000, 1000}};

const struct game_locomotor game_default_locomotor = {.pitch = {0.1F, 0.9F}, .roll = {0.1F, 0.9F}};

/* One number, or "Min:n Max:n". */
static void read_shot_delay(struct game_reader *reader, struct game_range *delay) {
    const char *token = game_label_token(reader);
    bool is_range = token && name_equals(token, "Min");
    float low = 0;
    if (is_range)
        token = game_label_token(reader);
    if (!token || !text_parse_float(token, &low)) {
        GAME_STOP(reader, INI_BAD_VALUE, "%s needs a number, or the form Min:n Max:n", reader->key);
        return;
    }
    float high = low;
    if (is_range && game_label_token(reader) && (token = game_label_token(reader)))
        text_parse_float(token, &high);
    high = clamp(high, 0, 1e9F);
    *delay = (struct game_range){clamp(low, 0, high), high};
}

void game_read_weapon(struct game_reader *reader) {
    struct game_weapon *weapon = game_define(reader, GAME_KIND_WEAPON, game_string(reader),
                                             sizeof blank_weapon, &blank_weapon);
    while (weapon && game_next_statement(reader, CONTEXT_FLAT)) {
        if (game_key_is(reader, "DelayBetweenShots"))
            read_shot_delay(reader, &weapon->shot_delay);
        else
            game_read_field(reader, weapon_fields, weapon);
    }
}

void game_read_locomotor(struct game_reader *reader) {
    struct game_locomotor *locomotor = game_define(reader, GAME_KIND_LOCOMOTOR, game_string(reader),
                                                   sizeof *locomotor, &game_default_locomotor);
    while (locomotor && game_next_statement(reader, CONTEXT_FLAT)) {
        if (game_key_is(reader, "Appearance"))
            locomotor->leans =
                game_word_index("TREADS FOUR_WHEELS MOTORCYCLE", game_string(reader)) >= 0;
        else
            game_read_field(reader, locomotor_fields, locomotor);
    }
}
