/* The compression of maps: a tag and the unpacked size, then a RefPack or a zlib stream. */
#ifndef FILES_UNPACK_H
#define FILES_UNPACK_H

#include "base/host.h"

/* Whether the bytes begin with the tag of any of the game's codecs. */
bool is_packed(const uint8_t *bytes, size_t size);

/* `*unpacked` ends in an extra zero byte; give it to memory_free. A codec other than RefPack and
 * zlib is refused by name. */
w3dr_result unpack(const struct host *host, const char *name, const uint8_t *bytes, size_t size,
                   uint8_t **unpacked, size_t *unpacked_size);

#endif
