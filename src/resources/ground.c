#include "resources/ground.h"

box ground_bounds(const struct ground *ground) {
    const struct water *water = &ground->water;
    box bounds = ground->bounds;
    for (uint32_t i = 0; i < water->bodies.count; i++)
        if (water->bodies.items[i].shows)
            bounds.max.z = max_float(bounds.max.z, water->bodies.items[i].level);
    return bounds;
}

void ground_free(struct ground *ground) {
    const struct host *host = ground->resource.owner->host;
    memory_free(host, ground->terrain.samples);
    memory_free(host, ground->terrain.cells);
    array_free(host, &ground->terrain.mappings);
    array_free(host, &ground->terrain.textures);
    array_free(host, &ground->terrain.patches);
    ground_mesh_free(host, &ground->roads);
    ground_mesh_free(host, &ground->bridges);
    array_free(host, &ground->bridge_bounds);
    ground_mesh_free(host, &ground->water.mesh);
    array_free(host, &ground->water.bodies);
    memory_free(host, ground->water.patches);
}
