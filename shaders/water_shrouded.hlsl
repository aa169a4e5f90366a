#define SHROUDED
#include "water.hlsli"
