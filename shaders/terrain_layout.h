/* How the terrain's cells are packed, for C and HLSL alike. */
#ifndef TERRAIN_LAYOUT_H
#define TERRAIN_LAYOUT_H

#define TERRAIN_PATCH_CELLS 16
#define TERRAIN_MAPPING_BITS 22

#define TERRAIN_FLIPPED 0x100    /* split from corner 1 to corner 3 */
#define TERRAIN_SOFT_SHORE 0x200 /* water fades out over this cell as it gets shallow */

/* A mapping counts in cells from a texture's bottom left: the stored value is
 * (cells + TERRAIN_MAPPING_BIAS) * TERRAIN_MAPPING_STEPS. */
#define TERRAIN_MAPPING_STEPS 1024
#define TERRAIN_MAPPING_BIAS 16

#endif
