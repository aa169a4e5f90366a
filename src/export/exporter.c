/* What all of an export shares: its budgets, its memory of what it has made, and its notes. */
#include "export/exporter.h"

#include "base/diagnostic.h"

#include <stdio.h>

w3dr_result exporter_count_bytes(struct exporter *exporter, uint64_t bytes) {
    exporter->bytes += bytes;
    return CHECK_LIMIT(exporter->host, IN_FILE(exporter->desc->name), "bytes to export",
                       exporter->bytes, unpacked_bytes);
}

w3dr_result exporter_allocate(struct exporter *exporter, struct arena *arena, uint64_t count,
                              size_t size, void *address) {
    TRY(exporter_count_bytes(exporter, count * size));
    void *memory = arena_allocate(arena, (size_t)count, size);
    memcpy(address, &memory, sizeof memory);
    return memory ? W3DR_OK : W3DR_ERROR_MEMORY;
}

w3dr_result exporter_spend(struct exporter *exporter, uint64_t steps) {
    exporter->steps += steps;
    return CHECK_LIMIT(exporter->host, IN_FILE(exporter->desc->name), "steps to export",
                       exporter->steps, advance_steps);
}

struct memo {
    struct memo *older; /* with the same hash */
    const void *key;
    void *value;
};

void *exporter_memo(struct exporter *exporter, char kind, const void *key, size_t key_size,
                    size_t value_size) {
    struct arena *arena = &exporter->scratch;
    char name[16];
    snprintf(name, sizeof name, "%08x%c", (unsigned)hash_bytes(key, key_size), kind);
    struct memo *newest = table_find(&exporter->made, name);
    for (const struct memo *memo = newest; memo; memo = memo->older)
        if (memcmp(memo->key, key, key_size) == 0)
            return memo->value;
    struct memo made = {newest, arena_copy(arena, key, 1, key_size),
                        arena_allocate(arena, 1, value_size)};
    struct memo *kept = arena_copy(arena, &made, 1, sizeof made);
    const char *kept_name = ARENA_STRING(arena, name);
    return made.key && kept && kept_name &&
                   table_set(exporter->host, &exporter->made, kept_name, kept)
               ? made.value
               : NULL;
}

void exporter_note(struct exporter *exporter, enum loss loss) {
    if (exporter->losses[loss].latest == exporter->subject)
        return;
    exporter->losses[loss].latest = exporter->subject;
    if (exporter->losses[loss].count++ == 0)
        exporter->losses[loss].first = exporter->subject;
}

void exporter_report_losses(const struct exporter *exporter) {
    static const char *const texts[LOSSES] = {
        [LOSS_EFFECT] = "a dazzle, emitter, sphere or ring becomes an empty node",
        [LOSS_BLEND] = "a blend that adds or multiplies becomes an alpha blend",
        [LOSS_MERGED] = "passes and texture stages are baked into one texture",
        [LOSS_LIFTED] =
            "a pass that cannot be baked becomes a second surface, just above the first",
        [LOSS_AVERAGED] =
            "a reflection, or a second stage with its own UVs, becomes its mean colour",
        [LOSS_MOVING_UVS] = "a moving texture stands still",
        [LOSS_FACING] = "a mesh that turns to the camera stands still",
        [LOSS_DEPTH_TEST] = "an unusual depth test becomes the usual one",
        [LOSS_TWO_PLACES] = "a vertex that its two bones put in different places gets one between",
        [LOSS_HIDDEN_SKIN] = "no animation hides or shows a skin",
        [LOSS_SHEAR] = "a bone whose rotation is not normalised loses its stretch",
        [LOSS_STILL] = "an animation that changes nothing is left out"};
    for (size_t i = 0; i < LOSSES; i++) {
        char more[32] = "";
        if (exporter->losses[i].count > 1)
            snprintf(more, sizeof more, " and %u more", (unsigned)exporter->losses[i].count - 1);
        if (exporter->losses[i].count > 0)
            report(exporter->host, DIAGNOSTIC_APPROXIMATED, IN_FILE(exporter->desc->name),
                   "%s: '%s'%s", texts[i], exporter->losses[i].first, more);
    }
}
