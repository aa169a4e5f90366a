#include "mesh_plain.hlsli"
