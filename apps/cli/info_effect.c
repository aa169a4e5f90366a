/* What w3dr info says of an FXList or a ParticleSystem. It is played, since modders weigh an effect
 * by the particles that it holds at once, against the game's cap. */
#include "cli/info.h"

#include "common/stage.h"

enum { TICK_MS = 33, ENDLESS_WATCH_MS = 10000 };

/* `peaks` has a row for each system, by its name. */
static void note_peak(void *peaks, const w3dr_particle_census *census) {
    json_t *row = json_object_get(peaks, census->system);
    if (!row) {
        json_object_set_new_nocheck(peaks, census->system, row = json_object());
        add_name(row, "system", census->system);
    }
    if (census->count >= json_integer_value(json_object_get(row, "most")))
        add_count(row, "most", census->count);
}

static w3dr_result play(struct stage *stage, json_t *peaks, json_t *facts) {
    uint32_t most = 0;
    uint32_t time = 0;
    uint64_t work = 0;
    uint32_t longest = MAX(stage->effects.end_ms, ENDLESS_WATCH_MS);
    for (; time < longest && work < MOST_TRIAL_WORK && w3dr_scene_effects_playing(stage->scene);
         time += TICK_MS) {
        TRY(stage_advance(stage, TICK_MS));
        TRY(w3dr_scene_list_particles(stage->scene, note_peak, peaks));
        work += w3dr_scene_particle_count(stage->scene);
        most = MAX(w3dr_scene_particle_count(stage->scene), most);
    }
    bool is_endless = w3dr_scene_effects_playing(stage->scene) && !stage->effects.end_ms;
    json_object_set_new(facts, "duration_ms",
                        is_endless
                            ? json_null()
                            : json_integer(stage->effects.end_ms ? stage->effects.end_ms : time));
    add_count(facts, "most_particles", most);
    json_object_set_new(facts, "bounds", json_of_box(stage->effects.reach));
    return W3DR_OK;
}

w3dr_result describe_effect(struct workspace *workspace, const char *input, struct named named,
                            json_t *facts) {
    struct stage stage;
    add_name(facts, "name", named.name);
    TRY(w3dr_inspect_definition(workspace->assets, name_kinds[named.kind].defines, named.name,
                                add_fact, &(struct fact_sink){facts}));
    TRY(stage_open_member(workspace, input, false, &stage));
    json_t *peaks = json_object();
    w3dr_result result = play(&stage, peaks, facts);
    json_t *systems = add_list(facts, "systems");
    for (void *at = json_object_iter(peaks); at; at = json_object_iter_next(peaks, at))
        json_array_append(systems, json_object_iter_value(at));
    json_decref(peaks);
    stage_close(&stage);
    return result;
}
