#include "water.hlsli"
