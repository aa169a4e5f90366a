#include "game/map/missing.h"

#include "base/diagnostic.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void note(void *user, const char *plural, const char *name) {
    struct missing *missing = user;
    uint32_t index = 0;
    while (index < missing->kind_count && strcmp(missing->kinds[index].plural, plural) != 0)
        index++;
    if (index == MISSING_KINDS || table_find(&missing->kinds[index].names, name))
        return;
    struct missing_kind *kind = &missing->kinds[index];
    char *kept = ARENA_STRING(&missing->arena, name);
    if (!kept || !table_set(missing->arena.host, &kind->names, kept, kept)) {
        missing->out_of_memory = true;
        return;
    }
    kind->plural = plural;
    missing->kind_count = MAX(missing->kind_count, index + 1);
    if (kind->names.count <= MISSING_EXAMPLES)
        kind->examples[kind->names.count - 1] = kept;
}

void missing_begin(struct missing *missing, w3dr_assets *assets) {
    *missing = (struct missing){.assets = assets, .arena = {.host = &assets->host}};
    assets->note_missing = note;
    assets->note_missing_user = missing;
}

/* Such as "models (A, B and 7 more)". */
static void describe(const struct missing_kind *kind, const char *separator, char *to,
                     size_t size) {
    uint32_t count = kind->names.count;
    char more[32] = "";
    if (count > MISSING_EXAMPLES)
        snprintf(more, sizeof more, " and %" PRIu32 " more", count - MISSING_EXAMPLES);
    snprintf(to, size, "%s%s (%.32s%s%.32s%s)", separator, kind->plural, kind->examples[0],
             count > 1 ? ", " : "", count > 1 ? kind->examples[1] : "", more);
}

w3dr_result missing_end(struct missing *missing, const char *file) {
    const struct host *host = missing->arena.host;
    missing->assets->note_missing = NULL;
    missing->assets->note_missing_user = NULL;
    char list[MISSING_KINDS * 128] = "";
    for (uint32_t i = 0; i < missing->kind_count; i++) {
        size_t used = strlen(list);
        describe(&missing->kinds[i], i > 0 ? ", " : "", list + used, sizeof list - used);
        table_free(host, &missing->kinds[i].names);
    }
    arena_free(&missing->arena);
    if (file && missing->kind_count > 0)
        report(
            host, DIAGNOSTIC_MISSING_MAP_ASSETS, IN_FILE(file),
            "add the game's folder to the assets to see this map as the game shows it; these are "
            "missing, and have stand-ins or are left out: %s",
            list);
    return missing->out_of_memory ? W3DR_ERROR_MEMORY : W3DR_OK;
}
