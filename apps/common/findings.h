/* Diagnostics that are kept until the end, so that they can be grouped, hidden and shown. */
#ifndef COMMON_FINDINGS_H
#define COMMON_FINDINGS_H

#include "base/arena.h"
#include "base/array.h"
#include "base/table.h"

#include <jansson.h>

struct finding {
    w3dr_diagnostic found;
    const char *input; /* that was being checked */
};

struct findings {
    struct arena arena;
    ARRAY(struct finding) list;
    struct table seen;  /* a file that two inputs refer to is reported once */
    bool is_incomplete; /* for lack of memory */
};

struct findings findings_new(const struct host *host);
/* Leaves it as new. */
void findings_free(struct findings *findings);
void findings_add(struct findings *findings, const w3dr_diagnostic *found, const char *input);
uint32_t findings_count(const struct findings *findings, w3dr_severity severity);

/* Without the game, most missing names are the game's, and would bury the rest. */
enum urgency { LIKELY_TYPO, FAILURE, FAULT, MAYBE_THE_GAMES };

enum urgency urgency_of(const w3dr_diagnostic *found);

/* Findings that get one line: the first, and how many there are. */
struct finding_group {
    const w3dr_diagnostic *first;
    uint32_t count, order;
};

/* By their code, or else by the name that is missing. The groups last as long as the findings. */
w3dr_result findings_gather(struct findings *findings, bool by_code, struct finding_group **groups,
                            uint32_t *count);

json_t *finding_to_json(const w3dr_diagnostic *found);
/* Cuts "mod.big:Art/x.w3d" to the archive, which is what a repository has, and gives the rest. */
const char *finding_split_member(char *path);

#endif
