#include "formats/w3d_chunks.h"
#include "inspect/chunk_dump.h"

#define SHADER                                                                                     \
    "depth-compare:b depth-write:b :-1 target-blend:b :-1 gradient:b specular:b source-blend:b "   \
    "texturing:b detail-color:b detail-alpha:b :-1 alpha-test:b post-detail:b2 :-1"
#define ANIMATION "version:v name:s16 hierarchy:s16 frames:u "
#define PLACEHOLDER "version:v axes:f9 origin:f3 :-4 name:s"
#define SHAPE "version:v flags:x name:s32 center:f3 extent:f3 duration:f color:f3 alpha:f "

static const struct chunk_layout layouts[] = {
    {0x000, "mesh"},
    {0x002, "positions", "# :f3"},
    {0x003, "normals", "# :f3"},
    {0x004, "old-normals", "# :f3"},
    {0x005, "old-uvs", "# :f2"},
    {0x00C, "comment", ":s"},
    {0x00D, "old-colors", "# :c"},
    {0x00E, "influences", "# bones:h2 weights:h2"},
    {0x015, "old-materials"},
    {0x016, "old-material"},
    {0x017, "name", ":s"},
    {0x018, "info",
     "flags:x diffuse:c specular:c coefficients:c4 shininess:f opacity:f translucency:f fog:f"},
    {0x019, "diffuse-map"},
    {0x01A, "file", ":s"},
    {0x01B, "info", "mapping:h frames:h rate:f"},
    {0x01C, "diffuse-illumination-map"},
    {0x01D, "specular-map"},
    {0x01E, "specular-illumination-map"},
    {0x01F, "header",
     "version:v attributes:x name:s16 container:s16 triangles:u vertices:u old-materials:u "
     "damage-stages:u sort-level:i prelit-version:v :-4 vertex-channels:x face-channels:x "
     "min:f3 max:f3 center:f3 radius:f"},
    {0x020, "triangles", "# vertices:u3 surface:u plane:f4"},
    {0x021, "old-material-ids", "# :h"},
    {0x022, "smoothing", "# :u"},
    {0x023, "prelit-unlit"},
    {0x024, "prelit-vertex"},
    {0x025, "prelit-multi-pass"},
    {0x026, "prelit-multi-texture"},
    {0x028, "counts", "passes:u materials:u shaders:u textures:u"},
    {0x029, "shaders", "* " SHADER},
    {0x02A, "materials"},
    {0x02B, "material"},
    {0x02C, "name", ":s"},
    {0x02D, "info",
     "flags:b stage-1-mapper:b stage-0-mapper:b :-1 ambient:c diffuse:c specular:c emissive:c "
     "shininess:f opacity:f translucency:f"},
    {0x02E, "stage-0-arguments", ":s"},
    {0x02F, "stage-1-arguments", ":s"},
    {0x030, "textures"},
    {0x031, "texture"},
    {0x032, "name", ":s"},
    {0x033, "info", "flags:h animation:h frames:u rate:f"},
    {0x038, "pass"},
    {0x039, "material-ids", "# :i"},
    {0x03A, "shader-ids", "# :i"},
    {0x03B, "diffuse-colors", "# :c"},
    {0x03C, "illumination", "# :c"},
    {0x03E, "specular-colors", "# :c"},
    {0x03F, "effect-ids", "# :i"},
    {0x048, "stage"},
    {0x049, "texture-ids", "# :i"},
    {0x04A, "uvs", "# :f2"},
    {0x04B, "uv-ids", "# :u3"},
    {0x050, "effects"},
    {0x051, "effect"},
    {0x052, "header", "version:b file:s32 technique:u"},
    {0x053, "property", ":p"},
    {0x058, "deformation", ""},
    {0x060, "tangents", "# :f3"},
    {0x061, "bitangents", "# :f3"},
    {0x080, "ps2-shaders", ""},
    {0x090, "collision-tree"},
    {0x091, "header", "nodes:u triangles:u :-24"},
    {0x092, "triangles", "# :u"},
    {0x093, "nodes", "# min:f3 max:f3 children:x2"},
    {0x100, "hierarchy"},
    {0x101, "header", "version:v name:s16 pivots:u center:f3"},
    {0x102, "pivots", "* name:s16 parent:i translation:f3 angles:f3 rotation:f4"},
    {0x103, "fixups", "# :f12"},
    {0x200, "animation"},
    {0x201, "header", ANIMATION "rate:u"},
    {0x202, "channel", "first:h last:h width:h type:h pivot:h :-2 # :f"},
    {0x203, "bit-channel", "first:h last:h type:h pivot:h default:b # :b"},
    {0x280, "compressed-animation"},
    {0x281, "header", ANIMATION "rate:h flavor:h"},
    {0x282, "channel", "count:u pivot:h width:b type:b # :x"},
    {0x283, "bit-channel", "count:u pivot:h type:b default:b # :x"},
    {0x284, "motion-channel", ":-1 encoding:b width:b type:b count:h pivot:h # :x"},
    {0x2C0, "morph-animation"},
    {0x2C1, "header", ANIMATION "rate:f channels:u"},
    {0x2C2, "channel"},
    {0x2C3, "poses", ":s"},
    {0x2C4, "keys", "* frame:u pose:u"},
    {0x2C5, "channel-of-pivot", "# :u"},
    {0x300, "hmodel"},
    {0x301, "header", "version:v name:s16 hierarchy:s16 nodes:h :-2"},
    {0x302, "node", "* name:s16 pivot:h"},
    {0x303, "collision-node", "* name:s16 pivot:h"},
    {0x304, "skin-node", "* name:s16 pivot:h"},
    {0x400, "lod-model"},
    {0x401, "header", "version:v name:s16 levels:h :-2"},
    {0x402, "level", "* name:s32 near:f far:f"},
    {0x420, "collection"},
    {0x421, "header", "version:v name:s16 objects:u :-8"},
    {0x422, "object", ":s"},
    {0x423, "placeholder", PLACEHOLDER},
    {0x424, "transform-node", PLACEHOLDER},
    {0x440, "snap-points", "* :f3"},
    {0x460, "light"},
    {0x461, "info", "attributes:x :-4 ambient:c diffuse:c specular:c intensity:f"},
    {0x462, "spot", "axis:f3 angle:f exponent:f"},
    {0x463, "near-range", ":f2"},
    {0x464, "far-range", ":f2"},
    {0x500, "emitter"},
    {0x501, "header", "version:v name:s16"},
    {0x502, "user-data", "type:u :-8 text:s"},
    {0x503, "info",
     "texture:s260 sizes:f2 lifetime:f rate:f total:f velocity-spread:f position-spread:f "
     "fade-time:f gravity:f elasticity:f velocity:f3 acceleration:f3 colors:c2"},
    {0x504, "info-2",
     "burst:u position-volume:u size:f3 :-16 velocity-volume:u size:f3 :-16 outward-speed:f "
     "inherited-share:f " SHADER " mode:u atlas:u :-24"},
    {0x505, "looks",
     "color-keys:u opacity-keys:u size-keys:u color-spread:c opacity-spread:f size-spread:f :-16 "
     "* time:f value:k"},
    {0x509, "ribbon", "flags:x subdivisions:u noise:f merge-limit:f tiling:f uv-rate:f2 :-36"},
    {0x50A, "spin", ":-4 spread:f angle-spread:f :-4 * time:f value:f"},
    {0x50B, "frames", ":-4 spread:f :-8 * time:f value:f"},
    {0x50C, "tail", ":-4 spread:f :-4 * time:f value:f"},
    {0x50D, "delay", ":f :-36"},
    {0x600, "aggregate"},
    {0x601, "header", "version:v name:s16"},
    {0x602, "info", "base:s32 objects:u * name:s32 bone:s32"},
    {0x603, "texture-replacer", ""},
    {0x604, "class", "class:u flags:x :-12"},
    {0x700, "hlod"},
    {0x701, "header", "version:v levels:u name:s16 hierarchy:s16"},
    {0x702, "level"},
    {0x703, "header", "entries:u max-screen-size:f"},
    {0x704, "entry", "* bone:u name:s32"},
    {0x705, "aggregates"},
    {0x706, "proxies"},
    {0x740, "box", "version:v attributes:x name:s32 color:c center:f3 half-size:f3"},
    {0x741, "sphere"},
    {0x742, "ring"},
    {0x750, "null-object", "version:v attributes:x :-8 name:s32"},
    {0x800, "lightscape"},
    {0x801, "placed-light"},
    {0x802, "transform", "* :f4"},
    {0x900, "dazzle"},
    {0x901, "name", ":s"},
    {0x902, "type", ":s"},
    {0xA00, "sound"},
    {0xA01, "header", "version:v name:s16 flags:x :-32"},
    {0xA02, "definition", ""},
    {0xB00, "shader-mesh", ""},
    {0xC00, "second-positions", "# :f3"},
    {0xC01, "second-normals", "# :f3"}};

/* A channel is one chunk of micro-chunks, whose headers are passed over. */
static const struct chunk_layout sphere_layouts[] = {
    {1, "definition", SHAPE "scale:f3 mask-direction:f4 mask-strength:f texture:s32 " SHADER},
    {2, "color", ":-8 * :-2 value:f3 time:f"},
    {3, "alpha", ":-8 * :-2 value:f time:f"},
    {4, "scale", ":-8 * :-2 value:f3 time:f"},
    {5, "mask", ":-8 * :-2 direction:f4 strength:f time:f"}};

static const struct chunk_layout ring_layouts[] = {
    {1, "definition",
     SHAPE "inner-scale:f2 outer-scale:f2 inner-radii:f2 outer-radii:f2 texture:s32 " SHADER
           " repeats:i"},
    {2, "color", ":-8 * :-2 value:f3 time:f"},
    {3, "alpha", ":-8 * :-2 value:f time:f"},
    {4, "inner-scale", ":-8 * :-2 value:f2 time:f"},
    {5, "outer-scale", ":-8 * :-2 value:f2 time:f"}};

static const struct chunk_layout *find(const struct chunk_layout *table, size_t count,
                                       uint32_t id) {
    for (size_t i = 0; i < count; i++)
        if (table[i].id == id)
            return &table[i];
    return NULL;
}

const struct chunk_layout *chunk_layout_of(uint32_t id, uint32_t top_level_id, uint32_t depth) {
    if (depth > 0 && top_level_id == CHUNK_SPHERE)
        return find(sphere_layouts, COUNT_OF(sphere_layouts), id);
    if (depth > 0 && top_level_id == CHUNK_RING)
        return find(ring_layouts, COUNT_OF(ring_layouts), id);
    return find(layouts, COUNT_OF(layouts), id);
}
