/* UV mappers, as functions of the clock. */
#ifndef RESOURCES_MAPPER_H
#define RESOURCES_MAPPER_H

#include "mesh_constants.h"
#include "resources/mesh_data.h"

/* What a mapper does at this moment: two rows, and the MAP_ source that they are applied to. */
struct mapping {
    vec4 u, v;
    uint32_t source;
};

struct mapping mapper_at(const struct w3d_mapper *mapper, uint64_t time_ms, uint32_t seed);
/* The matrix that turns a bump map's slopes into offsets. */
vec4 mapper_bump_at(const struct w3d_mapper *mapper, uint64_t time_ms);

#endif
