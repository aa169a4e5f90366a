#define CUTOUT
#define SHROUDED
#include "mesh_one_stage.hlsli"
