#include "bridge.hlsli"
