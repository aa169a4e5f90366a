#define SHROUDED
#include "ground_strip.hlsli"
