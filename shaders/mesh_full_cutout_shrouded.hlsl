#define CUTOUT
#define SHROUDED
#include "mesh_full.hlsli"
