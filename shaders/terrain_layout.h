/* How the terrain's cells are packed, for C and HLSL alike. */
#ifndef TERRAIN_LAYOUT_H
#define TERRAIN_LAYOUT_H

#define TERRAIN_CELL_SIZE 10
#define GROUND_LIGHTS 3

#define TERRAIN_PATCH_CELLS 16
#define TERRAIN_MAPPING_BITS 22

#define TERRAIN_FLIPPED 0x100    /* split from corner 1 to corner 3 */
#define TERRAIN_SOFT_SHORE 0x200 /* water fades out over this cell as it gets shallow */

/* Which of `count` rows or columns is drawn n-th, if the eye is over `nearest`: those before it
 * upward, and then the rest downward. */
#define TERRAIN_FAR_TO_NEAR(n, nearest, count) ((n) < (nearest) ? (n) : (count)-1 - (n) + (nearest))

/* A mapping counts in cells from a texture's bottom left: the stored value is
 * (cells + TERRAIN_MAPPING_BIAS) * TERRAIN_MAPPING_STEPS. */
#define TERRAIN_MAPPING_STEPS 1024
#define TERRAIN_MAPPING_BIAS 16

/* A texture begins this many cells into its layer, so that filters find it repeated all round. */
#define TERRAIN_MARGIN_CELLS 1

/* A sample is its height byte, and above it two fields of these bits: the normal's x and y
 * where z is 32, each with the bias added. */
#define TERRAIN_SLOPE_BITS 9
#define TERRAIN_SLOPE_BIAS 256

#endif
