#define SHROUDED
#include "decal.hlsli"
