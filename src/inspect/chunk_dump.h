/* A W3D file's chunks as text: see w3dr_inspect_chunks. One table gives each chunk's layout. */
#ifndef INSPECT_CHUNK_DUMP_H
#define INSPECT_CHUNK_DUMP_H

#include "base/host.h"

#include <w3dr/inspect.h>

/* A chunk that does not fit is shown as that, and reported once all the rest is written. */
w3dr_result dump_chunks(const struct host *host, const char *name, const uint8_t *bytes,
                        size_t size, const w3dr_chunk_dump_desc *dump);

/* Between the files of this module. */

/* `fields` is NULL for a chunk of chunks, and otherwise words of the form NAME:TYPE. The types are
 * b, h, u (unsigned, of 1, 2 and 4 bytes), i, x (hexadecimal), f, v (version) and c (colour), each
 * with an optional count; sN, text of N bytes, or all that is left without N; and -N, spare bytes.
 * Two are special: p is a property of an effect, and k the value of one of an emitter's keys.
 * The fields after a "*" repeat to the end, and those after a "#" too, but as bulk data. */
struct chunk_layout {
    uint32_t id;
    const char *name, *fields;
};

/* Ids mean other things inside a sphere or a ring. NULL for an unknown chunk. */
const struct chunk_layout *chunk_layout_of(uint32_t id, uint32_t top_level_id, uint32_t depth);

#endif
