/* What a unit is told to be and to do, as plain data. Get it, change it, and give it back:
 *
 *     struct orders orders = timeline_orders(session, unit);
 *     orders.triggers[0] = TRIGGER_ONCE;
 *     timeline_give(session, unit, &orders);
 *
 * w3dr_unit_list names the states, flags, upgrades and deaths to choose from, and
 * w3dr_unit_get_info the turrets and weapons. */
#ifndef SESSION_ORDERS_H
#define SESSION_ORDERS_H

#include <w3dr/w3dr.h>

/* Names with spaces between. */
struct words {
    char text[512];
};

bool words_have(const struct words *words, const char *word);
/* Adds or removes one. What does not fit is left out. */
void words_put(struct words *words, const char *word, bool present);

enum trigger {
    TRIGGER_RELEASED,
    TRIGGER_ONCE, /* it is released again at once */
    TRIGGER_HELD
};

struct orders {
    struct words conditions, upgrades;
    float health; /* from 0 to 1; below 1 it wins over the flags of damage */
    struct {
        float yaw_deg, pitch_deg;
    } turrets[W3DR_TURRETS];
    enum trigger triggers[W3DR_WEAPON_SLOTS];
    float range;         /* at which shots land; 0 is the weapon's own */
    bool drives;         /* at its top speed; on the spot, unless it is the whole input */
    float turn_deg;      /* a second, while it drives */
    bool is_dead;        /* clear it to revive the unit */
    char death_type[32]; /* empty for NORMAL */
};

/* Shows one of W3DR_UNIT_STATES, or the default state for "", whatever its health was. */
void orders_choose_state(struct orders *orders, const char *state);

/* What a face has a button for. The last two also undo themselves. */
enum unit_command { COMMAND_FIRE, COMMAND_DRIVE, COMMAND_DIE };

/* The first slot that has one, or -1. */
int unit_first_weapon(const w3dr_unit_info *unit);
bool unit_can_obey(const w3dr_unit_info *unit, enum unit_command command);
/* False, with no change, if the unit cannot obey it. */
bool orders_add_command(struct orders *orders, const w3dr_unit_info *unit,
                        enum unit_command command);

#endif
