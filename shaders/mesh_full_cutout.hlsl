#define CUTOUT
#include "mesh_full.hlsli"
