#include "ground_strip.hlsli"
