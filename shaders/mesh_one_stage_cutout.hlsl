#define CUTOUT
#include "mesh_one_stage.hlsli"
