/* Writes an export as binary glTF 2.0: one file with its JSON, its arrays and its images. */
#ifndef COMMON_GLB_H
#define COMMON_GLB_H

#include "base/host.h"

#include <w3dr/export.h>

/* `name` is for diagnostics. Give `*file` to memory_free. */
w3dr_result glb_encode(const struct host *host, const char *name, const w3dr_export *exported,
                       uint8_t **file, size_t *size);

#endif
