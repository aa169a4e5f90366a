#include "dazzle_layer.hlsli"
