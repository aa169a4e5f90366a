/* These blocks are partly the game's logic, so a key that is not known here is no fault. */
#include "formats/game_ini_creations.h"

#include "base/text.h"
#include "formats/game_ini_modules.h"

/* In the order of their bits. */
static const char disposition_words[] = "LIKE_EXISTING ON_GROUND_ALIGNED SEND_IT_FLYING SEND_IT_UP "
                                        "SEND_IT_OUT RANDOM_FORCE INHERIT_VELOCITY";

#define AT(member) offsetof(struct game_creation, member)
static const struct game_field creation_fields[] = {
    {"Count", FIELD_COUNT, AT(count)},
    {"Offset", FIELD_VECTOR, AT(offset)},
    {"DispositionIntensity", FIELD_NUMBER, AT(intensity)},
    {"Mass", FIELD_NUMBER, AT(mass)},
    {"MinForceMagnitude", FIELD_NUMBER, AT(force.low)},
    {"MaxForceMagnitude", FIELD_NUMBER, AT(force.high)},
    {"MinForcePitch", FIELD_NUMBER, AT(force_pitch.low)},
    {"MaxForcePitch", FIELD_NUMBER, AT(force_pitch.high)},
    {"MinLifetime", FIELD_NUMBER, AT(lifetime.low)},
    {"MaxLifetime", FIELD_NUMBER, AT(lifetime.high)},
    {"SpinRate", FIELD_NUMBER, AT(spin_rate)},
    {"RollRate", FIELD_NUMBER, AT(turn_rates[0])},
    {"PitchRate", FIELD_NUMBER, AT(turn_rates[1])},
    {"YawRate", FIELD_NUMBER, AT(turn_rates[2])},
    {"ParticleSystem", FIELD_NAME, AT(particle_system)},
    {"FXFinal", FIELD_NAME, AT(landing_fx)},
    {"OkToChangeModelColor", FIELD_BOOLEAN, AT(takes_house_color)},
    {"OrientInForceDirection", FIELD_BOOLEAN, AT(faces_force)},
    {"ContainInsideSourceObject", FIELD_BOOLEAN, AT(rides)},
    {0}};
#undef AT

static struct game_creation *read_creation(struct game_reader *reader, bool is_debris) {
    struct game_creation creation = {.is_debris = is_debris,
                                     .count = 1,
                                     .disposition = PUT_ON_GROUND,
                                     .spin_rate = -1,
                                     .turn_rates = {-1, -1, -1},
                                     .particle_system = "",
                                     .landing_fx = ""};
    while (game_next_statement(reader, CONTEXT_FLAT)) {
        if (game_key_is(reader, is_debris ? "ModelNames" : "ObjectNames"))
            game_read_names(reader, &creation.names, false);
        else if (game_key_is(reader, "Disposition"))
            creation.disposition = game_read_bits(reader, disposition_words, creation.disposition);
        else if (game_key_is(reader, "Shadow"))
            creation.casts_shadow = game_read_bits(reader, "SHADOW_VOLUME SHADOW_DECAL", 0);
        else
            game_read_field(reader, creation_fields, &creation);
    }
    return creation.names && creation.count > 0 ? game_copy(reader, &creation, sizeof creation)
                                                : NULL;
}

static void read_delivery(struct game_reader *reader, const char *list) {
    while (game_next_statement(reader, CONTEXT_DELIVERY))
        if (game_opened_context(reader, CONTEXT_DELIVERY) != CONTEXT_NONE)
            game_define_decal(reader, list);
}

/* A second block of the same name replaces the first. */
void game_read_creation_list(struct game_reader *reader) {
    char name[GAME_LINE_SIZE];
    text_copy(name, sizeof name, game_string(reader));
    struct game_creation_list *list =
        game_define(reader, GAME_KIND_CREATION_LIST, name, sizeof *list, NULL);
    if (!list)
        return;
    const struct game_creation **link = &list->first;
    *link = NULL;
    while (game_next_statement(reader, CONTEXT_CREATION_LIST)) {
        enum game_context inner = game_opened_context(reader, CONTEXT_CREATION_LIST);
        bool is_debris = game_key_is(reader, "CreateDebris");
        if (is_debris || game_key_is(reader, "CreateObject")) {
            struct game_creation *creation = read_creation(reader, is_debris);
            *link = creation;
            link = creation ? &creation->next : link;
        } else if (inner == CONTEXT_DELIVERY) {
            read_delivery(reader, name);
        } else if (inner != CONTEXT_NONE) {
            game_skip_block(reader, inner);
        }
    }
}

const struct game_creation_list *game_creation_list(const struct game_definitions *definitions,
                                                    const char *name) {
    return game_find(definitions, GAME_KIND_CREATION_LIST, name);
}
