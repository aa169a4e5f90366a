#define MULTISAMPLED
#include "dazzle_layer.hlsli"
