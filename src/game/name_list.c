#include "game/name_list.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

int alphabetical(const char *a, const char *b) {
    int order = name_compare(a, b);
    return order ? order : strcmp(a, b);
}

void name_list_add(struct name_list *list, const char *name) {
    if (!*name || list->out_of_memory)
        return;
    const char *kept = ARENA_STRING(&list->arena, name);
    list->out_of_memory = !kept || !array_push(list->arena.host, &list->names, kept);
}

static int by_name(const void *a, const void *b) {
    return alphabetical(*(const char *const *)a, *(const char *const *)b);
}

w3dr_result name_list_finish(struct name_list *list, w3dr_name_visitor visit, void *user) {
    const char **names = list->names.items;
    uint32_t count = list->out_of_memory ? 0 : list->names.count;
    if (count > 0)
        qsort((void *)names, count, sizeof *names, by_name);
    for (uint32_t i = 0; i < count; i++)
        if (i == 0 || strcmp(names[i], names[i - 1]) != 0)
            visit(user, names[i]);
    array_free(list->arena.host, &list->names);
    arena_free(&list->arena);
    return list->out_of_memory ? W3DR_ERROR_MEMORY : W3DR_OK;
}
