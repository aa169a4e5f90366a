#include "files/archive.h"

#include "base/diagnostic.h"
#include "base/disk.h"
#include "base/reader.h"
#include "base/text.h"
#include "files/names.h"

enum { HEADER_SIZE = 16, NAME_SIZE = 260, BIG_ENTRY_LEAST = 9, MIX_ENTRY_SIZE = 12 };

struct listing {
    const struct host *host;
    const char *path;
    uint64_t size;
    w3dr_entry_visitor visit;
    void *user;
    uint32_t left_out;
    uint8_t *parts[2];
};

bool is_archive_name(const char *name) {
    return name_ends_with(name, ".big") || name_ends_with(name, ".mix") ||
           name_ends_with(name, ".dat") || name_ends_with(name, ".dbs") ||
           name_ends_with(name, ".pkg");
}

w3dr_archive_format w3dr_archive_format_of(const char *path) {
    struct host silent = host_with_defaults(NULL);
    char tag[4];
    if (!path || disk_status(path).kind != DISK_FILE ||
        disk_read_part(&silent, path, 0, tag, sizeof tag) != W3DR_OK)
        return W3DR_ARCHIVE_NONE;
    if (memcmp(tag, "BIGF", 4) == 0 || memcmp(tag, "BIG4", 4) == 0)
        return W3DR_ARCHIVE_BIG;
    return memcmp(tag, "MIX1", 4) == 0 ? W3DR_ARCHIVE_MIX : W3DR_ARCHIVE_NONE;
}

static w3dr_result cut_short(const struct listing *listing) {
    return report(listing->host, DIAGNOSTIC_TRUNCATED, IN_FILE(listing->path),
                  "the archive ends inside its index; get a whole copy");
}

/* Up to `most` bytes from `offset`. */
static w3dr_result read_part(struct listing *listing, int part, uint64_t offset, uint64_t most,
                             struct reader *reader) {
    size_t size = (size_t)MIN(most, listing->size - MIN(offset, listing->size));
    TRY(CHECK_LIMIT(listing->host, IN_FILE(listing->path), "bytes of index", size, file_bytes));
    uint8_t *bytes = memory_resize(listing->host, listing->parts[part], size, 1);
    if (!bytes)
        return W3DR_ERROR_MEMORY;
    listing->parts[part] = bytes;
    *reader = reader_of(bytes, size);
    return disk_read_part(listing->host, listing->path, offset, bytes, size);
}

static bool leads_outside(const char *name) {
    for (const char *at = name; (at = strstr(at, "..")); at++)
        if ((at == name || at[-1] == '/') && (at[2] == '/' || at[2] == '\0'))
            return true;
    return name[0] == '/' || name[0] == '\0' || name[1] == ':';
}

static w3dr_result offer(struct listing *listing, const uint8_t *text, size_t length,
                         w3dr_entry entry) {
    char stored[NAME_SIZE + 1] = "";
    char name[FILE_PATH_SIZE];
    memcpy(stored, text, MIN(length, NAME_SIZE));
    file_name_normalize(stored, name);
    entry.name = name;
    entry.path = listing->path;
    bool outside = entry.offset + entry.size > listing->size;
    if (!outside && !leads_outside(name))
        return listing->visit(listing->user, &entry);
    if (listing->left_out++ >= 10)
        return W3DR_OK;
    return report(listing->host, outside ? DIAGNOSTIC_SKIPPED_ARCHIVE : DIAGNOSTIC_UNSAFE_NAME,
                  IN_FILE(listing->path), "'%s' is left out: %s", name,
                  outside ? "it lies past the archive's end" : "its name leads out of the archive");
}

static uint32_t read_big_endian(struct reader *reader) {
    uint32_t x = read_u32(reader);
    return x >> 24 | (x >> 8 & 0xFF00) | (x & 0xFF00) << 8 | x << 24;
}

static w3dr_result list_big(struct listing *listing, struct reader header) {
    read_u32(&header);
    uint32_t count = read_big_endian(&header);
    if ((uint64_t)count * BIG_ENTRY_LEAST > listing->size)
        return cut_short(listing);
    TRY(CHECK_LIMIT(listing->host, IN_FILE(listing->path), "entries", count, elements));
    struct reader index;
    TRY(read_part(listing, 0, HEADER_SIZE, (uint64_t)count * (8 + NAME_SIZE), &index));
    for (uint32_t i = 0; i < count; i++) {
        w3dr_entry entry = {.format = W3DR_ARCHIVE_BIG};
        entry.offset = read_big_endian(&index);
        entry.size = read_big_endian(&index);
        const uint8_t *end = memchr(index.at, 0, MIN(index.left, NAME_SIZE));
        if (!end)
            return cut_short(listing);
        size_t length = (size_t)(end - index.at);
        TRY(offer(listing, read_bytes(&index, length + 1), length, entry));
    }
    return W3DR_OK;
}

static w3dr_result list_mix(struct listing *listing, struct reader header) {
    uint64_t index_offset = read_u32(&header);
    uint64_t names_offset = read_u32(&header);
    struct reader index;
    struct reader names;
    TRY(read_part(listing, 0, index_offset, 4, &index));
    uint32_t count = read_u32(&index);
    if (index.failed || (uint64_t)count * MIX_ENTRY_SIZE > listing->size)
        return cut_short(listing);
    TRY(CHECK_LIMIT(listing->host, IN_FILE(listing->path), "entries", count, elements));
    TRY(read_part(listing, 0, index_offset + 4, (uint64_t)count * MIX_ENTRY_SIZE, &index));
    TRY(read_part(listing, 1, names_offset + 4, (uint64_t)count * 256, &names));
    for (uint32_t i = 0; i < count; i++) {
        w3dr_entry entry = {.format = W3DR_ARCHIVE_MIX};
        read_u32(&index); /* the name's hash */
        entry.offset = read_u32(&index);
        entry.size = read_u32(&index);
        size_t length = read_u8(&names);
        const uint8_t *name = read_bytes(&names, length);
        if (index.failed || names.failed)
            return cut_short(listing);
        TRY(offer(listing, name, length, entry));
    }
    return W3DR_OK;
}

w3dr_result archive_list(const struct host *host, const char *path, w3dr_entry_visitor visit,
                         void *user) {
    struct listing listing = {host, path, disk_status(path).size, visit, user};
    w3dr_archive_format format = w3dr_archive_format_of(path);
    if (format == W3DR_ARCHIVE_NONE)
        return report(host, DIAGNOSTIC_WRONG_FORMAT, IN_FILE(path),
                      "it is neither a BIG nor a MIX archive");
    uint8_t header[HEADER_SIZE];
    if (listing.size < sizeof header)
        return cut_short(&listing);
    TRY(disk_read_part(host, path, 0, header, sizeof header));
    struct reader fields = reader_of(header + 4, sizeof header - 4);
    w3dr_result result =
        format == W3DR_ARCHIVE_BIG ? list_big(&listing, fields) : list_mix(&listing, fields);
    memory_free(host, listing.parts[0]);
    memory_free(host, listing.parts[1]);
    return result;
}
