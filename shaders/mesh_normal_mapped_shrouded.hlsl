#define CUTOUT
#define SHROUDED
#define NORMAL_MAPPED
#include "mesh_full.hlsli"
