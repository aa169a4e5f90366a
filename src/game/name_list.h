/* Gathers names, to be visited in alphabetical order and each once. Start with
 * `{.arena.host = host}`. */
#ifndef GAME_NAME_LIST_H
#define GAME_NAME_LIST_H

#include "base/arena.h"
#include "base/array.h"

struct name_list {
    struct arena arena;
    ARRAY(const char *) names;
    bool out_of_memory;
};

/* Letter case counts only between names that are otherwise equal. */
int alphabetical(const char *a, const char *b);

/* Copies it. An empty name is left out. */
void name_list_add(struct name_list *list, const char *name);
/* Visits the names, and frees the list. */
w3dr_result name_list_finish(struct name_list *list, w3dr_name_visitor visit, void *user);

#endif
