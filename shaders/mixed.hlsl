#include "mixed.hlsli"
