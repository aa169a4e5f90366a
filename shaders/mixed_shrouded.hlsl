#define SHROUDED
#include "mixed.hlsli"
