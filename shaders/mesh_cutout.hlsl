#define SHADOWED
#define CUTOUT
#include "mesh_plain.hlsli"
