#define SHADOWED
#include "mesh_plain.hlsli"
