/* A stream of facts on its way to a w3dr_fact_visitor. */
#ifndef INSPECT_FACTS_H
#define INSPECT_FACTS_H

#include <w3dr/inspect.h>

struct facts {
    w3dr_assets *assets;
    w3dr_fact_visitor visit;
    void *user;
    bool in_list; /* lists come last */
};

static inline void tell(struct facts *facts, w3dr_fact fact) {
    fact.in_list = facts->in_list && fact.type != W3DR_FACT_LIST;
    fact.text = fact.text ? fact.text : "";
    facts->in_list |= fact.type == W3DR_FACT_LIST;
    facts->visit(facts->user, &fact);
}

static inline void tell_text(struct facts *facts, const char *key, const char *text) {
    tell(facts, (w3dr_fact){.type = W3DR_FACT_TEXT, .key = key, .text = text});
}

static inline void tell_count(struct facts *facts, const char *key, uint64_t count) {
    tell(facts, (w3dr_fact){.type = W3DR_FACT_COUNT, .key = key, .count = count});
}

static inline void tell_switch(struct facts *facts, const char *key, bool on) {
    tell(facts, (w3dr_fact){.type = W3DR_FACT_SWITCH, .key = key, .count = on});
}

static inline void tell_number(struct facts *facts, const char *key, float number) {
    tell(facts, (w3dr_fact){.type = W3DR_FACT_NUMBER, .key = key, .vector.x = number});
}

static inline void begin_list(struct facts *facts, const char *key) {
    tell(facts, (w3dr_fact){.type = W3DR_FACT_LIST, .key = key});
}

static inline void begin_row(struct facts *facts) {
    tell(facts, (w3dr_fact){.type = W3DR_FACT_ROW, .key = ""});
}

#endif
