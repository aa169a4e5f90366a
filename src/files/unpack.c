#include "files/unpack.h"

#include "base/diagnostic.h"
#include "base/reader.h"

#define ZLIB_CONST
#include <zlib.h>

enum { WRAPPER_SIZE = 8, BEST_RATIO = 1100 /* neither codec can pack tighter */ };

static bool is_zlib(const uint8_t *tag) {
    return tag[0] == 'Z' && tag[1] == 'L' && tag[2] >= '1' && tag[2] <= '9' && tag[3] == 0;
}

bool is_packed(const uint8_t *bytes, size_t size) {
    static const char tags[][4] = {"EAR", "NOX", "EAB", "EAH"};
    if (size < WRAPPER_SIZE)
        return false;
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        if (memcmp(bytes, tags[i], 4) == 0)
            return true;
    return is_zlib(bytes);
}

struct command {
    size_t literals, length, distance;
    bool last;
};

static struct command read_command(struct reader *in) {
    size_t a = read_u8(in);
    if (a >= 0xFC)
        return (struct command){.literals = a & 3, .last = true};
    if (a >= 0xE0)
        return (struct command){.literals = (a & 31) * 4 + 4};
    size_t b = read_u8(in);
    if (a < 0x80)
        return (struct command){a & 3, (a >> 2 & 7) + 3, (a >> 5 << 8) + b + 1};
    size_t c = read_u8(in);
    if (a < 0xC0)
        return (struct command){b >> 6, (a & 63) + 4, ((b & 63) << 8) + c + 1};
    size_t d = read_u8(in);
    return (struct command){a & 3, ((a >> 2 & 3) << 8) + d + 5,
                            ((a >> 4 & 1) << 16) + (b << 8) + c + 1};
}

static w3dr_result expand_refpack(struct reader in, uint8_t *out, size_t size) {
    uint8_t flags = read_u8(&in);
    if ((flags & 0x7E) != 0x10 || read_u8(&in) != 0xFB)
        return W3DR_ERROR_BAD_FILE;
    read_bytes(&in, (size_t)(flags & 0x80 ? 4 : 3) * (flags & 1 ? 2 : 1));
    for (size_t done = 0;;) {
        struct command command = read_command(&in);
        const uint8_t *literals = read_bytes(&in, command.literals);
        if (in.failed || command.literals + command.length > size - done ||
            command.distance > done + command.literals)
            return W3DR_ERROR_BAD_FILE;
        memcpy(out + done, literals, command.literals);
        done += command.literals;
        for (size_t end = done + command.length; done < end; done++)
            out[done] = out[done - command.distance];
        if (command.last)
            return done == size ? W3DR_OK : W3DR_ERROR_BAD_FILE;
    }
}

static void *zlib_allocate(void *host, unsigned count, unsigned size) {
    return memory_allocate(host, count, size);
}

static void zlib_free(void *host, void *memory) {
    memory_free(host, memory);
}

static w3dr_result expand_zlib(struct host host, struct reader in, uint8_t *out, size_t size) {
    z_stream stream = {.next_in = in.at,
                       .avail_in = (uInt)in.left,
                       .avail_out = (uInt)size,
                       .zalloc = zlib_allocate,
                       .zfree = zlib_free,
                       .opaque = &host};
    stream.next_out = out;
    int status = inflateInit(&stream);
    if (status == Z_OK)
        status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (status == Z_MEM_ERROR)
        return W3DR_ERROR_MEMORY;
    return status == Z_STREAM_END && stream.avail_out == 0 ? W3DR_OK : W3DR_ERROR_BAD_FILE;
}

w3dr_result unpack(const struct host *host, const char *name, const uint8_t *bytes, size_t size,
                   uint8_t **unpacked, size_t *unpacked_size) {
    *unpacked = NULL;
    if (!is_packed(bytes, size))
        return report(host, DIAGNOSTIC_WRONG_FORMAT, IN_FILE(name), "it is not compressed");
    if (!is_zlib(bytes) && memcmp(bytes, "EAR", 4) != 0)
        return report(host, DIAGNOSTIC_UNSUPPORTED, IN_FILE(name),
                      "its compression, %s, is not read; save it with RefPack, zlib or none",
                      (const char *)bytes);
    struct reader in = reader_of(bytes + 4, size - 4);
    *unpacked_size = read_u32(&in);
    TRY(CHECK_LIMIT(host, IN_FILE(name), "unpacked bytes", *unpacked_size, unpacked_bytes));
    w3dr_result result = W3DR_ERROR_BAD_FILE;
    if (*unpacked_size / BEST_RATIO <= size) {
        uint8_t *out = memory_resize(host, NULL, *unpacked_size + 1, 1);
        if (!out)
            return W3DR_ERROR_MEMORY;
        out[*unpacked_size] = 0;
        result = is_zlib(bytes) ? expand_zlib(*host, in, out, *unpacked_size)
                                : expand_refpack(in, out, *unpacked_size);
        if (result == W3DR_OK)
            *unpacked = out;
        else
            memory_free(host, out);
    }
    return result != W3DR_ERROR_BAD_FILE
               ? result
               : report(host, DIAGNOSTIC_DAMAGED, IN_FILE(name),
                        "its compressed data is damaged or cut short; get a whole copy");
}
