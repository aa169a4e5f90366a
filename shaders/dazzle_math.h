/* How bright a dazzle is. This one text is compiled as C and as HLSL. */
#ifndef SHADERS_DAZZLE_MATH_H
#define SHADERS_DAZZLE_MATH_H

#include "shared_types.h"

#ifdef __STDC_VERSION__
#define SHARED_FUNCTION static inline
#define RAISE(base, exponent) powf(base, exponent)
#else
#define SHARED_FUNCTION
#define RAISE(base, exponent) pow(abs(base), exponent)
#endif

/* A type's keys. One that does not fade has both distances at the largest float. */
struct dazzle_curve {
    float glare_intensity, glare_intensity_pow, glare_size_pow, glare_area;
    float direction_area, halo_intensity, halo_intensity_pow, fade_start;
    float fade_end;
    float unused_y, unused_z, unused_w;
};

#ifdef __STDC_VERSION__
typedef struct dazzle_curve dazzle_curve;
#endif

/* 1 at a cosine of 1, falling to 0 at 1 - area. */
SHARED_FUNCTION float dazzle_cone(float cosine, float area) {
    return area > 0 ? saturate((cosine - 1 + area) / area) : 0;
}

/* Gives the glare's brightness, its size, and the halo's brightness. `centered` is the cosine of
 * the light's angle from the view axis, and `facing` is the beam's length against that axis. */
SHARED_FUNCTION float3 dazzle_intensities(dazzle_curve curve, float span, float centered,
                                          float facing) {
    float3 result = {0, 0, 0};
    if (span <= curve.fade_end) {
        float fade = span <= curve.fade_start
                         ? 1
                         : 1 - (span - curve.fade_start) / (curve.fade_end - curve.fade_start);
        float aim = dazzle_cone(centered, curve.glare_area) *
                    (curve.direction_area > 0 ? dazzle_cone(facing, curve.direction_area) : 1);
        if (aim > 0) {
            result.x = curve.glare_intensity * RAISE(aim, curve.glare_intensity_pow) * fade;
            result.y = RAISE(aim, curve.glare_size_pow);
        }
        result.z = curve.halo_intensity * fade;
        if (curve.halo_intensity_pow > 0.0001F)
            result.z *= centered > 0 ? RAISE(centered, curve.halo_intensity_pow) : 0;
    }
    return result;
}

#endif
