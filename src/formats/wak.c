/* Shore waves: fixed records, and their count at the very end of the file. */
#include "formats/map.h"

#include "base/diagnostic.h"
#include "base/reader.h"
#include "base/table.h"

#include <inttypes.h>

enum { RECORD_SIZE = 20, COUNT_SIZE = 4 };

/* An open hash set of records, with more slots than there are records. */
struct record_set {
    const uint8_t **slots;
    size_t size;
};

static bool add_if_new(struct record_set *set, const uint8_t *record) {
    size_t slot = hash_bytes(record, RECORD_SIZE) % set->size;
    for (; set->slots[slot]; slot = (slot + 1) % set->size)
        if (memcmp(set->slots[slot], record, RECORD_SIZE) == 0)
            return false;
    set->slots[slot] = record;
    return true;
}

static bool read_point(struct reader *from, vec2 *point) {
    point->x = read_f32(from);
    point->y = read_f32(from);
    return fabsf(point->x) <= MAP_FARTHEST && fabsf(point->y) <= MAP_FARTHEST;
}

static bool read_wave(const uint8_t *record, struct wak_wave *wave) {
    struct reader from = reader_of(record, RECORD_SIZE);
    vec2 ahead;
    if (!read_point(&from, &wave->shore) || !read_point(&from, &ahead))
        return false;
    wave->direction = vec2_normalize(vec2_sub(ahead, wave->shore));
    wave->type = read_u32(&from);
    return wave->type < WAVE_TYPES;
}

w3dr_result wak_parse(struct arena *arena, const char *name, const uint8_t *bytes, size_t size,
                      struct wak_file *file) {
    const struct host *host = arena->host;
    *file = (struct wak_file){0};
    if (size == 0)
        return W3DR_OK;
    size_t records_size = size - MIN(size, COUNT_SIZE);
    struct reader tail = reader_of(bytes + records_size, size - records_size);
    uint32_t stated = read_u32(&tail);
    uint32_t count = (uint32_t)MIN(stated, records_size / RECORD_SIZE);
    TRY(CHECK_LIMIT(host, IN_FILE(name), "shore waves", count, elements));

    struct wak_wave *waves = ARENA_NEW(arena, struct wak_wave, count);
    struct record_set seen = {.size = (size_t)count * 2 + 1};
    seen.slots = waves ? ALLOCATE(host, const uint8_t *, seen.size) : NULL;
    if (!seen.slots)
        return W3DR_ERROR_MEMORY;
    bool sound = count == stated && !tail.failed;
    file->waves = waves;
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *record = bytes + (size_t)i * RECORD_SIZE;
        struct wak_wave *wave = &waves[file->count];
        if (!read_wave(record, wave))
            sound = false;
        else if (vec2_length(wave->direction) > 0 && add_if_new(&seen, record))
            file->count++;
    }
    memory_free(host, seen.slots);
    if (!sound)
        report(host, DIAGNOSTIC_DAMAGED_CHUNK, IN_FILE(name),
               "the shore waves are damaged, and only %" PRIu32
               " could be read; place them again, or delete the file",
               file->count);
    return W3DR_OK;
}
