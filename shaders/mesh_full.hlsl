#include "mesh_full.hlsli"
