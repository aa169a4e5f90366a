// From a slot of struct gpu_bindings to its register, so that C and HLSL share one name for it.
#ifndef SHADERS_SLOTS_HLSLI
#define SHADERS_SLOTS_HLSLI

#define REGISTER_OF(kind, slot) register(kind##slot)
#define AT_TEXTURE(slot) REGISTER_OF(TEXTURE_, slot)
#define AT_BUFFER(slot) REGISTER_OF(BUFFER_, slot)
#define AT_SAMPLER(slot) REGISTER_OF(SAMPLER_, slot)
#define AT_WRITABLE(slot) REGISTER_OF(WRITABLE_, slot)

#define TEXTURE_0 t0
#define TEXTURE_1 t1
#define TEXTURE_2 t2
#define TEXTURE_3 t3
#define TEXTURE_4 t4
#define TEXTURE_5 t5
#define TEXTURE_6 t6
#define TEXTURE_7 t7
#define BUFFER_0 t8
#define BUFFER_1 t9
#define BUFFER_2 t10
#define BUFFER_3 t11
#define BUFFER_4 t12
#define BUFFER_5 t13
#define BUFFER_6 t14
#define BUFFER_7 t15
#define SAMPLER_0 s0
#define SAMPLER_1 s1
#define SAMPLER_2 s2
#define SAMPLER_3 s3
#define WRITABLE_0 u0
#define WRITABLE_1 u1

#endif
