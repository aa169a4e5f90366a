#define CUTOUT
#define SHROUDED
#define SORTED
#include "mesh_full.hlsli"
