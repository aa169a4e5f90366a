/* HLSL's vector types for C, so that a struct of constants is declared once for both. Fill whole
 * rows of 16 bytes: the two shader compilers pack anything else differently. */
#ifndef SHADERS_SHARED_TYPES_H
#define SHADERS_SHARED_TYPES_H

#ifdef __STDC_VERSION__
#include "base/vector.h"

typedef vec2 float2;
typedef vec3 float3;
typedef vec4 float4;
typedef uint32_t uint;
#else
#include "slots.hlsli"

/* The first row is GPU_CONSTANTS_START, in gpu/backend.h. */
#define CONSTANTS(slot, type, name)                                                                \
    cbuffer name##_buffer : register(slot) {                                                       \
        float4 name##_unread;                                                                      \
        type name;                                                                                 \
    };
#endif

#endif
