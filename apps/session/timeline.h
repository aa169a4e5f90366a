/* The session's clock, which can also go back. Orders to units are recorded as on a tape, and going
 * back makes the scene anew and plays the tape into it. So after timeline_advance, timeline_seek or
 * session_reload, see whether `shown.replays` has changed.
 *
 * The tape ends some seconds after its last order, and the clock runs on past its end. An order
 * given out there starts a new tape; one given in the past erases those after it. */
#ifndef SESSION_TIMELINE_H
#define SESSION_TIMELINE_H

#include "session/orders.h"
#include "session/session.h"

struct timeline {
    uint32_t now_ms;    /* at most `length_ms` */
    uint32_t length_ms; /* 0 if the input has nothing to play back */
    uint32_t mark_count;
    bool is_paused;
    bool loops; /* at first, if the input is an effect that ends */
};

struct timeline timeline_of(const struct session *session);
/* The time of an order on the tape. They are in rising order. */
uint32_t timeline_mark(const struct session *session, uint32_t index);

void timeline_set_paused(struct session *session, bool is_paused);
void timeline_set_looping(struct session *session, bool loops);
/* By real time that has passed. It does nothing while paused. */
void timeline_advance(struct session *session, uint32_t milliseconds);
void timeline_seek(struct session *session, uint32_t time_ms);

/* `unit` is a w3dr_unit_info.unit, of the input's or of its map. */
struct orders timeline_orders(struct session *session, w3dr_object unit);
/* One that fires, drives or kills also starts the clock. */
void timeline_give(struct session *session, w3dr_object unit, const struct orders *orders);
/* Adds a command to its orders, if it can obey that. */
void timeline_command(struct session *session, const w3dr_unit_info *unit,
                      enum unit_command command);

#endif
