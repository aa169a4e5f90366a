#include "forge/archive_writer.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { HEADER_SIZE = 16 };

static void put_big_endian(struct bytes *out, size_t value) {
    for (int shift = 24; shift >= 0; shift -= 8)
        put_u8(out, (uint32_t)(value >> shift & 255));
}

struct bytes big_write(const struct forge_member *members, uint32_t count) {
    size_t offset = HEADER_SIZE;
    for (uint32_t i = 0; i < count; i++)
        offset += 8 + strlen(members[i].name) + 1;
    struct bytes out = {0};
    put_field(&out, "BIGF", 8);
    put_big_endian(&out, count);
    put_big_endian(&out, offset);
    for (uint32_t i = 0; i < count; i++) {
        put_big_endian(&out, offset);
        put_big_endian(&out, members[i].size);
        put_bytes(&out, members[i].name, strlen(members[i].name) + 1);
        offset += members[i].size;
    }
    for (uint32_t i = 0; i < count; i++)
        put_bytes(&out, members[i].data, members[i].size);
    patch_u32(&out, 4, (uint32_t)out.size);
    return out;
}

struct mix_entry {
    uint32_t hash, offset;
    const struct forge_member *member;
};

/* CRC-32 of the name in capitals. */
static uint32_t mix_hash(const char *name) {
    uLong hash = 0;
    for (; *name; name++) {
        Bytef capital = (Bytef)(*name >= 'a' && *name <= 'z' ? *name - ('a' - 'A') : *name);
        hash = crc32(hash, &capital, 1);
    }
    return (uint32_t)hash;
}

static int compare_hashes(const void *left, const void *right) {
    const struct mix_entry *a = left;
    const struct mix_entry *b = right;
    return (a->hash > b->hash) - (a->hash < b->hash);
}

struct bytes mix_write(const struct forge_member *members, uint32_t count) {
    struct bytes out = {0};
    struct bytes index = {0};
    put_field(&out, "MIX1", HEADER_SIZE);
    for (uint32_t i = 0; i < count; i++) {
        struct mix_entry entry = {mix_hash(members[i].name), (uint32_t)out.size, &members[i]};
        put_bytes(&index, &entry, sizeof entry);
        put_bytes(&out, members[i].data, members[i].size);
    }
    struct mix_entry *entries = (struct mix_entry *)index.data;
    if (count > 0)
        qsort(entries, count, sizeof *entries, compare_hashes);

    patch_u32(&out, 4, (uint32_t)out.size);
    put_u32(&out, count);
    for (uint32_t i = 0; i < count; i++) {
        put_u32(&out, entries[i].hash);
        put_u32(&out, entries[i].offset);
        put_u32(&out, (uint32_t)entries[i].member->size);
    }
    patch_u32(&out, 8, (uint32_t)out.size);
    put_u32(&out, count);
    for (uint32_t i = 0; i < count; i++) {
        size_t size = strlen(entries[i].member->name) + 1;
        put_u8(&out, (uint32_t)size);
        put_bytes(&out, entries[i].member->name, size);
    }
    bytes_free(&index);
    return out;
}
