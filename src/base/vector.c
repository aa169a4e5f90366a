#include "base/vector.h"

w3dr_transform w3dr_transform_at(w3dr_vec3 position, float yaw_deg) {
    float c = cosf(radians(yaw_deg));
    float s = sinf(radians(yaw_deg));
    return transform_of_axes((vec3){c, s, 0}, (vec3){-s, c, 0}, (vec3){0, 0, 1}, position);
}

transform transform_invert(const transform *t) {
    vec3 x = transform_column(t, 0);
    vec3 y = transform_column(t, 1);
    vec3 z = transform_column(t, 2);
    vec3 rows[3] = {vec3_cross(y, z), vec3_cross(z, x), vec3_cross(x, y)};
    float determinant = vec3_dot(x, rows[0]);
    transform inverse = {0};
    for (int i = 0; i < 3 && fabsf(determinant) > FLT_MIN; i++) {
        vec3 row = vec3_scale(rows[i], 1 / determinant);
        inverse.m[i][0] = row.x;
        inverse.m[i][1] = row.y;
        inverse.m[i][2] = row.z;
        inverse.m[i][3] = -vec3_dot(row, transform_origin(t));
    }
    return inverse;
}

bool transform_is_finite(const transform *t) {
    /* Infinity and NaN both survive a product with zero. */
    float sums[4];
    for (int i = 0; i < 4; i++)
        sums[i] = t->m[0][i] * 0 + t->m[1][i] * 0 + t->m[2][i] * 0;
    return sums[0] + sums[1] + sums[2] + sums[3] == 0;
}

quat quat_of_transform(const transform *t) {
    vec3 x = vec3_normalize(transform_column(t, 0));
    vec3 y = vec3_normalize(transform_column(t, 1));
    vec3 z = vec3_normalize(transform_column(t, 2));
    /* Each case is the quaternion times four of its largest component, which is at least 1/2. */
    quat q;
    if (z.z < 0)
        q = x.x > y.y ? (quat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y}
                      : (quat){x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z};
    else
        q = x.x < -y.y ? (quat){z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x}
                       : (quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z};
    float scale = 1 / sqrtf(vec4_dot(q, q));
    return (quat){q.x * scale, q.y * scale, q.z * scale, q.w * scale};
}

quat quat_slerp(quat from, quat to, float t) {
    float cosine = vec4_dot(from, to);
    float from_weight = 1 - t;
    float to_weight = t;
    float gap = 1 - fabsf(cosine);
    if (gap > 0.02F) {
        float angle = acosf(fabsf(cosine));
        float sine = sinf(angle);
        from_weight = sinf(from_weight * angle) / sine;
        to_weight = sinf(to_weight * angle) / sine;
    } else if (gap > 0) {
        /* Neighbouring frames are nearly always this close. Two terms of the series for
         * sin(t a) / sin(a) in 1 - cos(a) are then good to 1e-6 (Eberly, "A Fast and Accurate
         * Algorithm for Computing SLERP"). */
        float f2 = from_weight * from_weight;
        float t2 = to_weight * to_weight;
        from_weight *= 1 + (1 - f2) * (gap / 3) * (1 + (4 - f2) * (gap / 10));
        to_weight *= 1 + (1 - t2) * (gap / 3) * (1 + (4 - t2) * (gap / 10));
    }
    if (cosine < 0)
        to_weight = -to_weight;
    return (quat){from.x * from_weight + to.x * to_weight, from.y * from_weight + to.y * to_weight,
                  from.z * from_weight + to.z * to_weight, from.w * from_weight + to.w * to_weight};
}

mat4 mat4_times_transform(const mat4 *m, const transform *t) {
    mat4 product;
    for (int row = 0; row < 4; row++)
        for (int i = 0; i < 4; i++)
            product.m[row][i] = m->m[row][0] * t->m[0][i] + m->m[row][1] * t->m[1][i] +
                                m->m[row][2] * t->m[2][i] + (i == 3 ? m->m[row][3] : 0);
    return product;
}
