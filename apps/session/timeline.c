/* A scene is a function of its input, its seed, and the times of its orders. That is all that going
 * back needs. To keep it quick, a new tape leaves out the idle time before it: a replay plays the
 * input's own cues, gives each unit its standing orders, and lets their smoke rise for a moment. */
#include "session/state.h"

#include <string.h>

enum {
    TAIL_MS = 10000,       /* of a tape, after its last order */
    DEATH_TAIL_MS = 15000, /* wrecks take their time to sink */
    LONGEST_TAPE_MS = 60000,
    REST_MS = 500 /* that a loop shows before and after what happens */
};

static uint64_t tape_time(const struct session *session) {
    return w3dr_scene_time(session->stage.scene) - session->tape.skipped_ms;
}

static uint32_t last_cue_ms(const struct stage *stage) {
    return stage->cues.count > 0 ? stage->cues.items[stage->cues.count - 1].at_ms : 0;
}

static bool is_effect_that_ends(const struct session *session) {
    return session->stage.effects.end_ms > 0 && session->tape.records.count == 0 &&
           !session_has_units(session);
}

static uint64_t tape_end(const struct session *session) {
    const struct tape *tape = &session->tape;
    const struct stage *stage = &session->stage;
    if (is_effect_that_ends(session))
        return stage->effects.end_ms;
    uint64_t end = MAX(last_cue_ms(stage), stage->file.time_ms) + (uint64_t)TAIL_MS;
    if (tape->records.count == 0)
        return end;
    const struct record *last = &tape->records.items[tape->records.count - 1];
    return MAX(tape->start_ms ? 0 : end,
               last->at_ms + (last->orders.is_dead ? DEATH_TAIL_MS : TAIL_MS));
}

/* The records before it are standing orders. */
static uint32_t first_mark(const struct tape *tape) {
    uint32_t first = 0;
    while (first < tape->records.count && tape->records.items[first].at_ms < tape->start_ms)
        first++;
    return first;
}

struct timeline timeline_of(const struct session *session) {
    const struct tape *tape = &session->tape;
    const struct stage *stage = &session->stage;
    bool plays = stage->file.map || session_has_motion(session) || stage->effects.best_ms > 0;
    uint64_t end = plays ? tape_end(session) : 0;
    return (struct timeline){.now_ms = (uint32_t)(MIN(tape_time(session), end) - tape->start_ms),
                             .length_ms = (uint32_t)MIN(end - tape->start_ms, UINT32_MAX),
                             .mark_count = tape->records.count - first_mark(tape),
                             .is_paused = tape->is_paused,
                             .loops = tape->loops};
}

uint32_t timeline_mark(const struct session *session, uint32_t index) {
    const struct tape *tape = &session->tape;
    return (uint32_t)(tape->records.items[first_mark(tape) + index].at_ms - tape->start_ms);
}

void timeline_set_paused(struct session *session, bool is_paused) {
    session->tape.is_paused = is_paused;
}

void timeline_set_looping(struct session *session, bool loops) {
    session->tape.loops = loops;
}

static void release_single_shots(struct orders *orders) {
    for (int slot = 0; slot < W3DR_WEAPON_SLOTS; slot++)
        if (orders->triggers[slot] == TRIGGER_ONCE)
            orders->triggers[slot] = TRIGGER_RELEASED;
}

/* The shots of a unit that is shown alone land near it, where they can be seen. */
static struct orders first_orders(const struct stage *stage) {
    float radius = max_float(sphere_around_box(stage->unit.body).radius, 10);
    return (struct orders){.health = 1,
                           .range = stage->unit.object.generation ? roundf(2.5F * radius) : 0};
}

struct orders timeline_orders(struct session *session, w3dr_object unit) {
    const struct tape *tape = &session->tape;
    const struct stage *stage = &session->stage;
    const struct record *last = NULL;
    for (uint32_t i = tape->played; i-- > 0 && !last;)
        last = is_same_object(tape->records.items[i].unit, unit) ? &tape->records.items[i] : NULL;
    struct orders orders = last ? last->orders : first_orders(stage);
    release_single_shots(&orders);
    for (const struct cue *cue = stage->cues.items;
         cue && cue < stage->cues.items + stage->next_cue; cue++)
        if (cue->action && is_same_object(cue->unit, unit) && (!last || cue->at_ms > last->at_ms))
            orders_note_action(&orders, cue->action);
    w3dr_unit_info info;
    orders.is_dead = session_find_unit(session, unit, &info) && info.dead;
    return orders;
}

/* Changed files may have taken the unit away, or given its handle to another. */
static void play_record(struct session *session) {
    const struct record *record = &session->tape.records.items[session->tape.played];
    w3dr_unit_info info;
    if (session_find_unit(session, record->unit, &info) && hash_name(info.name) == record->name) {
        struct orders before = timeline_orders(session, record->unit);
        orders_carry_out(&session->stage, record->unit, &before, &record->orders);
    }
    session->tape.played++;
}

static void play_until(struct session *session, uint64_t time) {
    const struct tape *tape = &session->tape;
    for (;;) {
        bool is_due =
            tape->played < tape->records.count && tape->records.items[tape->played].at_ms <= time;
        uint64_t next = is_due ? tape->records.items[tape->played].at_ms : time;
        if (next > tape_time(session))
            stage_play_on(&session->stage, (uint32_t)(next - tape_time(session)));
        if (!is_due)
            return;
        play_record(session);
    }
}

static bool rewind_tape(struct session *session) {
    if (stage_rewind(&session->stage) != W3DR_OK)
        return false;
    session->replays++;
    subjects_restore(session);
    session->tape.skipped_ms = session->tape.played = 0;
    return true;
}

/* What a replay has to warn of was said the first time. */
static void go_back(struct session *session, uint64_t time) {
    session->muted_below = W3DR_ERROR;
    if (rewind_tape(session))
        play_until(session, time);
    else
        session->tape.loops = false;
    session->muted_below = MUTES_NOTHING;
}

void timeline_seek(struct session *session, uint32_t time_ms) {
    uint64_t time = MIN(session->tape.start_ms + time_ms, tape_end(session));
    if (time < tape_time(session))
        go_back(session, time);
    else
        play_until(session, time);
}

/* A loop of orders ends as soon as all is quiet. */
static bool has_played_out(const struct session *session) {
    const struct tape *tape = &session->tape;
    uint64_t now = tape_time(session);
    if (tape->records.count == 0)
        return now >= tape_end(session) + (is_effect_that_ends(session) ? REST_MS : 0);
    const struct record *last = &tape->records.items[tape->records.count - 1];
    return now >= tape_end(session) || (now >= last->at_ms + SETTLING_MS && !last->orders.drives &&
                                        !w3dr_scene_effects_playing(session->stage.scene));
}

void timeline_advance(struct session *session, uint32_t milliseconds) {
    const struct tape *tape = &session->tape;
    if (tape->is_paused)
        return;
    play_until(session, tape_time(session) + milliseconds);
    if (!tape->loops || !has_played_out(session))
        return;
    uint32_t first = first_mark(tape) < tape->records.count ? timeline_mark(session, 0) : 0;
    go_back(session, tape->start_ms + first - MIN(first, REST_MS));
}

static void start_new_tape(struct session *session) {
    struct tape *tape = &session->tape;
    uint32_t standing_ms = last_cue_ms(&session->stage);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < tape->records.count; i++) {
        struct record record = tape->records.items[i];
        uint32_t at = 0;
        while (at < kept && !is_same_object(tape->records.items[at].unit, record.unit))
            at++;
        record.at_ms = standing_ms;
        release_single_shots(&record.orders);
        tape->records.items[at] = record;
        kept += at == kept;
    }
    tape->played = tape->records.count = kept;
    tape->start_ms = (uint64_t)standing_ms + SETTLING_MS;
    tape->skipped_ms = w3dr_scene_time(session->stage.scene) - (tape->start_ms + REST_MS);
}

static bool is_stirring(const struct orders *before, const struct orders *after) {
    bool fires = false;
    for (int slot = 0; slot < W3DR_WEAPON_SLOTS; slot++)
        fires |= after->triggers[slot] && after->triggers[slot] != before->triggers[slot];
    return fires || after->drives > before->drives || after->is_dead > before->is_dead;
}

void timeline_give(struct session *session, w3dr_object unit, const struct orders *orders) {
    struct tape *tape = &session->tape;
    w3dr_unit_info info;
    if (!session_find_unit(session, unit, &info))
        return;
    struct orders before = timeline_orders(session, unit);
    tape->is_paused &= !is_stirring(&before, orders);
    uint64_t now = tape_time(session);
    tape->records.count = tape->played;
    if (now > tape_end(session) || now > last_cue_ms(&session->stage) + (uint64_t)LONGEST_TAPE_MS)
        start_new_tape(session);
    struct record record = {tape_time(session), unit, hash_name(info.name), *orders};
    if (array_push(&session->host, &tape->records, record))
        play_record(session);
}

void timeline_command(struct session *session, const w3dr_unit_info *unit,
                      enum unit_command command) {
    struct orders orders = timeline_orders(session, unit->unit);
    if (orders_add_command(&orders, unit, command))
        timeline_give(session, unit->unit, &orders);
}

void timeline_start(struct session *session) {
    struct tape *tape = &session->tape;
    subjects_forget(session);
    tape->records.count = tape->played = 0;
    tape->start_ms = tape->skipped_ms = 0;
    tape->loops = is_effect_that_ends(session);
    tape->is_paused &= !(session->stage.file.is_lone && session_has_motion(session));
    if (tape->loops && !tape->is_paused && session->stage.chose_time)
        go_back(session, 0);
}

bool timeline_replay(struct session *session) {
    uint64_t now = tape_time(session);
    if (!rewind_tape(session))
        return false;
    if (!session->stage.unit.object.generation)
        stage_preview_effects(&session->stage);
    play_until(session, MIN(now, tape_end(session)));
    return true;
}
