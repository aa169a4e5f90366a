/* From a file's mesh to one that is drawn. A file gives each triangle of each pass its own shader,
 * material and textures; here those that agree are gathered into surfaces, with the engine's
 * load-time rules applied. */
#ifndef ASSETS_MESH_H
#define ASSETS_MESH_H

#include "assets/texture.h"
#include "formats/w3d.h"
#include "resources/mesh.h"

/* `holder` gets its textures, and `file` is for diagnostics. NULL when out of memory. */
struct mesh *mesh_build(w3dr_assets *assets, struct arena *arena, struct holdings *holder,
                        const struct w3d_object *object, const char *file);

/* The same triangles with the material that the game gives its trees. */
struct mesh *mesh_as_tree(struct arena *arena, const struct mesh *mesh, struct texture *texture);

#endif
