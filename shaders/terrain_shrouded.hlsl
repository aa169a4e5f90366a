#define SHROUDED
#include "terrain.hlsli"
