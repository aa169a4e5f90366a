#include "terrain.hlsli"
