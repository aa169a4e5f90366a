#include "decal.hlsli"
