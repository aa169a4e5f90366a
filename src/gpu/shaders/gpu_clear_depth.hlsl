#include "cover.hlsli"
