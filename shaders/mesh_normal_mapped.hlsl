#define CUTOUT
#define NORMAL_MAPPED
#include "mesh_full.hlsli"
