/* What a block of the game's INI files says, as far as it shows. */
#include "assets/game_data.h"
#include "base/diagnostic.h"
#include "formats/game_ini_fx.h"
#include "formats/game_ini_objects.h"
#include "formats/game_ini_particles.h"
#include "formats/game_ini_weapons.h"
#include "inspect/facts.h"

static void describe_object(struct facts *facts, const struct game_object *object) {
    tell_number(facts, "scale", object->scale);
    tell_text(facts, "locomotor", object->locomotor);
    begin_list(facts, "variations");
    for (const struct game_entry *entry = object->variations; entry; entry = entry->older)
        tell_text(facts, "", entry->name);
}

static void describe_fx_list(struct facts *facts, const struct game_fx_list *list) {
    static const char *const types[] = {
        [NUGGET_PARTICLES] = "ParticleSystem", [NUGGET_LIGHT_PULSE] = "LightPulse",
        [NUGGET_SCORCH] = "TerrainScorch",     [NUGGET_TRACER] = "Tracer",
        [NUGGET_AT_BONES] = "FXListAtBonePos", [NUGGET_RAY] = "RayEffect",
        [NUGGET_SHAKE] = "ViewShake"};
    begin_list(facts, "nuggets");
    for (const struct fx_nugget *nugget = list->first; nugget; nugget = nugget->next) {
        begin_row(facts);
        tell_text(facts, "type", types[nugget->type]);
        tell_text(facts, "name", nugget->name);
        tell_count(facts, "count", nugget->type == NUGGET_PARTICLES ? nugget->particles.count : 1);
    }
}

static void describe_particle_system(struct facts *facts,
                                     const struct game_particle_system *system) {
    static const char *const forms[] = {
        [FORM_NONE] = "NONE",     [FORM_SQUARE] = "PARTICLE",        [FORM_DRAWABLE] = "DRAWABLE",
        [FORM_STREAK] = "STREAK", [FORM_VOLUME] = "VOLUME_PARTICLE", [FORM_SMUDGE] = "SMUDGE"};
    static const char *const blends[] = {[PARTICLES_UNSEEN] = "NONE",
                                         [PARTICLES_ADDED] = "ADDITIVE",
                                         [PARTICLES_BLENDED] = "ALPHA",
                                         [PARTICLES_ALPHA_TESTED] = "ALPHA_TEST",
                                         [PARTICLES_MULTIPLIED] = "MULTIPLY"};
    tell_text(facts, "type", forms[system->form]);
    tell_text(facts, "shader", blends[system->blend]);
    tell_text(facts, "texture", system->texture);
    tell_switch(facts, "ground_aligned", system->ground_aligned);
    tell_text(facts, "slave", system->slave);
    tell_text(facts, "attached", system->attached);
}

static void describe_weapon(struct facts *facts, const struct game_weapon *weapon) {
    tell_text(facts, "fire_fx", weapon->fire_fx);
    tell_text(facts, "projectile", weapon->projectile);
    tell_text(facts, "exhaust", weapon->exhaust);
    tell_text(facts, "detonation_fx", weapon->detonation_fx);
    tell_text(facts, "laser", weapon->laser);
    tell_text(facts, "stream", weapon->stream);
}

w3dr_result w3dr_inspect_definition(w3dr_assets *assets, w3dr_definition_kind kind,
                                    const char *name, w3dr_fact_visitor visit, void *user) {
    TRY(w3dr_assets_find_definition(assets, kind, name));
    if (!visit)
        return bad_argument(&assets->host, "the callback is NULL");
    const struct game_definitions *definitions;
    TRY(game_data_need(assets, NULL, GAME_OBJECTS, &definitions));
    struct facts facts = {assets, visit, user};
    if (kind == W3DR_DEFINES_OBJECT)
        describe_object(&facts, game_object(definitions, name));
    else if (kind == W3DR_DEFINES_FX_LIST)
        describe_fx_list(&facts, game_fx_list(definitions, name));
    else if (kind == W3DR_DEFINES_PARTICLE_SYSTEM)
        describe_particle_system(&facts, game_particle_system(definitions, name));
    else
        describe_weapon(&facts, game_weapon(definitions, name));
    return W3DR_OK;
}
