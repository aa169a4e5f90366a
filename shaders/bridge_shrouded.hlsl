#define SHROUDED
#include "bridge.hlsli"
