#include "resources/dazzle_type.h"

struct dazzle_curve dazzle_curve_of(const w3dr_dazzle_type *type) {
    return (struct dazzle_curve){.glare_intensity = type->glare_intensity,
                                 .glare_intensity_pow = type->glare_intensity_pow,
                                 .glare_size_pow = type->glare_size_pow,
                                 .glare_area = type->glare_area,
                                 .direction_area = type->direction_area,
                                 .halo_intensity = type->halo_intensity,
                                 .halo_intensity_pow = type->halo_intensity_pow,
                                 .fade_start = type->fades ? type->fadeout_start : FLT_MAX,
                                 .fade_end = type->fades ? type->fadeout_end : FLT_MAX};
}

bool dazzle_is_on(const w3dr_dazzle_type *type, uint64_t age_ms) {
    return type->blink_period <= 0 ||
           (float)(fmod((double)age_ms, as_written(type->blink_period) * 1000) / 1000) <=
               type->blink_on_time;
}

w3dr_dazzle_intensity w3dr_dazzle_evaluate(const w3dr_dazzle_type *type, w3dr_vec3 look,
                                           w3dr_vec3 offset, w3dr_vec3 beam) {
    float span = vec3_length(offset);
    if (!type || !(span > 0))
        return (w3dr_dazzle_intensity){0};
    vec3 result = dazzle_intensities(dazzle_curve_of(type), span, vec3_dot(offset, look) / span,
                                     -vec3_dot(look, beam));
    return (w3dr_dazzle_intensity){result.x, result.y, result.z};
}
