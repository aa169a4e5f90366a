#define CUTOUT
#define SORTED
#include "mesh_full.hlsli"
