#include "mesh_one_stage.hlsli"
