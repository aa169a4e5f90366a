/* Vectors, quaternions and affine transforms, by value. Matrices act on column vectors. */
#ifndef BASE_VECTOR_H
#define BASE_VECTOR_H

#include <w3dr/base.h>

#include <float.h>
#include <math.h>

#define PI 3.14159265358979F

typedef struct vec2 {
    float x, y;
} vec2;
typedef w3dr_vec3 vec3;
typedef struct vec4 {
    float x, y, z, w;
} vec4;
typedef vec4 quat;
typedef w3dr_transform transform;
typedef struct mat4 {
    float m[4][4]; /* by rows */
} mat4;

#define QUAT_IDENTITY ((quat){0, 0, 0, 1})
#define TRANSFORM_IDENTITY ((transform){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}})

/* A short loop that is meant to become vector instructions. GCC would unroll it first, and then
 * fail to see that. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot stand in parentheses. */
#if defined(__GNUC__) && !defined(__clang__)
#define FOR_EACH_LANE(i, lanes) _Pragma("GCC unroll 1") for (int i = 0; i < (lanes); i++)
#else
#define FOR_EACH_LANE(i, lanes) for (int i = 0; i < (lanes); i++)
#endif
/* NOLINTEND(bugprone-macro-parentheses) */

/* Unlike fminf and fmaxf, these are one instruction. Both give `b` if either is NaN. */
static inline float min_float(float a, float b) {
    return a < b ? a : b;
}

static inline float max_float(float a, float b) {
    return a > b ? a : b;
}

/* NaN gives `low`, so the result can always be cast to an integer. */
static inline float clamp(float x, float low, float high) {
    return min_float(max_float(x, low), high);
}

static inline float saturate(float x) {
    return clamp(x, 0, 1);
}

static inline float lerp(float a, float b, float t) {
    return a + (b - a) * t;
}

/* The decimal that a float was read from, such as 0.1 for 0.1F. A rate or a period that meets the
 * clock needs it, since days multiply a float's error until it shows. */
static inline double as_written(float x) {
    double decimal = rint((double)x * 1e6) / 1e6;
    return (float)decimal == x ? decimal : x;
}

static inline float radians(float degrees) {
    return degrees * (PI / 180);
}

/* Truncates, as the original does. */
static inline uint8_t to_byte(float x) {
    return (uint8_t)(saturate(x) * 255);
}

/* Red in the lowest byte, which is RGBA in memory. */
static inline uint32_t pack_color(vec3 rgb, float alpha) {
    return to_byte(rgb.x) | (uint32_t)to_byte(rgb.y) << 8 | (uint32_t)to_byte(rgb.z) << 16 |
           (uint32_t)to_byte(alpha) << 24;
}

/* Rounds, so that a colour that came from bytes is those bytes again. */
static inline uint32_t nearest_bytes(vec3 rgb, float alpha) {
    const float half = 0.5F / 255;
    return pack_color((vec3){rgb.x + half, rgb.y + half, rgb.z + half}, alpha + half);
}

static inline uint32_t color_of_bytes(const uint8_t rgba[4]) {
    return rgba[0] | (uint32_t)rgba[1] << 8 | (uint32_t)rgba[2] << 16 | (uint32_t)rgba[3] << 24;
}

static inline vec4 unpack_color(uint32_t rgba) {
    return (vec4){(float)(rgba & 255) / 255, (float)(rgba >> 8 & 255) / 255,
                  (float)(rgba >> 16 & 255) / 255, (float)(rgba >> 24) / 255};
}

static inline vec2 vec2_add(vec2 a, vec2 b) {
    return (vec2){a.x + b.x, a.y + b.y};
}

static inline vec2 vec2_sub(vec2 a, vec2 b) {
    return (vec2){a.x - b.x, a.y - b.y};
}

static inline vec2 vec2_scale(vec2 v, float factor) {
    return (vec2){v.x * factor, v.y * factor};
}

static inline float vec2_dot(vec2 a, vec2 b) {
    return a.x * b.x + a.y * b.y;
}

static inline float vec2_cross(vec2 a, vec2 b) {
    return a.x * b.y - a.y * b.x;
}

static inline float vec2_length(vec2 v) {
    return sqrtf(vec2_dot(v, v));
}

/* Zero stays zero. */
static inline vec2 vec2_normalize(vec2 v) {
    float length = vec2_length(v);
    return length > 0 ? (vec2){v.x / length, v.y / length} : (vec2){0, 0};
}

/* A quarter turn to the left. */
static inline vec2 vec2_left(vec2 v) {
    return (vec2){-v.y, v.x};
}

static inline vec2 vec2_rotate(vec2 v, float angle) {
    float c = cosf(angle);
    float s = sinf(angle);
    return (vec2){v.x * c - v.y * s, v.x * s + v.y * c};
}

static inline vec3 vec3_of_color(w3dr_color color) {
    return (vec3){color.r, color.g, color.b};
}

static inline w3dr_color color_of_vec3(vec3 v) {
    return (w3dr_color){v.x, v.y, v.z};
}

static inline vec3 vec3_of_vec4(vec4 v) {
    return (vec3){v.x, v.y, v.z};
}

static inline vec4 vec4_of(vec3 v, float w) {
    return (vec4){v.x, v.y, v.z, w};
}

static inline vec3 vec3_add(vec3 a, vec3 b) {
    return (vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vec3 vec3_sub(vec3 a, vec3 b) {
    return (vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline vec3 vec3_mul(vec3 a, vec3 b) {
    return (vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline vec3 vec3_scale(vec3 v, float factor) {
    return (vec3){v.x * factor, v.y * factor, v.z * factor};
}

/* a + b * factor */
static inline vec3 vec3_add_scaled(vec3 a, vec3 b, float factor) {
    return vec3_add(a, vec3_scale(b, factor));
}

static inline vec3 vec3_lerp(vec3 a, vec3 b, float t) {
    return vec3_add_scaled(a, vec3_sub(b, a), t);
}

static inline vec3 vec3_min(vec3 a, vec3 b) {
    return (vec3){min_float(a.x, b.x), min_float(a.y, b.y), min_float(a.z, b.z)};
}

static inline vec3 vec3_max(vec3 a, vec3 b) {
    return (vec3){max_float(a.x, b.x), max_float(a.y, b.y), max_float(a.z, b.z)};
}

static inline vec3 vec3_saturate(vec3 v) {
    return (vec3){saturate(v.x), saturate(v.y), saturate(v.z)};
}

static inline float vec3_dot(vec3 a, vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 vec3_cross(vec3 a, vec3 b) {
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float vec3_length(vec3 v) {
    return sqrtf(vec3_dot(v, v));
}

static inline float vec3_distance(vec3 a, vec3 b) {
    return vec3_length(vec3_sub(a, b));
}

/* Zero stays zero. */
static inline vec3 vec3_normalize(vec3 v) {
    float length = vec3_length(v);
    return length > 0 ? vec3_scale(v, 1 / length) : (vec3){0, 0, 0};
}

static inline bool vec3_is_zero(vec3 v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static inline bool vec3_is_finite(vec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static inline float vec4_dot(vec4 a, vec4 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

/* Columns 0 to 2 are the axes, and 3 is the origin. */
static inline vec3 transform_column(const transform *t, int column) {
    return (vec3){t->m[0][column], t->m[1][column], t->m[2][column]};
}

static inline vec3 transform_origin(const transform *t) {
    return transform_column(t, 3);
}

static inline transform transform_of_axes(vec3 x, vec3 y, vec3 z, vec3 origin) {
    return (transform){
        {{x.x, y.x, z.x, origin.x}, {x.y, y.y, z.y, origin.y}, {x.z, y.z, z.z, origin.z}}};
}

static inline transform transform_scaled_at(float scale, vec3 origin) {
    return transform_of_axes((vec3){scale, 0, 0}, (vec3){0, scale, 0}, (vec3){0, 0, scale}, origin);
}

static inline vec3 transform_vector(const transform *t, vec3 v) {
    return (vec3){t->m[0][0] * v.x + t->m[0][1] * v.y + t->m[0][2] * v.z,
                  t->m[1][0] * v.x + t->m[1][1] * v.y + t->m[1][2] * v.z,
                  t->m[2][0] * v.x + t->m[2][1] * v.y + t->m[2][2] * v.z};
}

static inline vec3 transform_point(const transform *t, vec3 p) {
    return vec3_add(transform_vector(t, p), transform_origin(t));
}

/* The length of its longest axis. */
static inline float transform_scale(const transform *t) {
    float squares[4];
    for (int i = 0; i < 4; i++)
        squares[i] = t->m[0][i] * t->m[0][i] + t->m[1][i] * t->m[1][i] + t->m[2][i] * t->m[2][i];
    return sqrtf(max_float(squares[0], max_float(squares[1], squares[2])));
}

/* Applies `b`, then `a`. It goes by whole rows so that compilers use vector instructions. */
static inline transform transform_multiply(const transform *a, const transform *b) {
    static const float last_row[4] = {0, 0, 0, 1};
    transform product;
    for (int row = 0; row < 3; row++)
        FOR_EACH_LANE(i, 4)
            product.m[row][i] = a->m[row][0] * b->m[0][i] + a->m[row][1] * b->m[1][i] +
                                a->m[row][2] * b->m[2][i] + a->m[row][3] * last_row[i];
    return product;
}

/* Turns, then moves. As in the original, the quaternion is not normalised first. */
static inline transform transform_of_pose(vec3 move, quat q) {
    return (transform){{{1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y - q.z * q.w),
                         2 * (q.x * q.z + q.y * q.w), move.x},
                        {2 * (q.x * q.y + q.z * q.w), 1 - 2 * (q.x * q.x + q.z * q.z),
                         2 * (q.y * q.z - q.x * q.w), move.y},
                        {2 * (q.x * q.z - q.y * q.w), 2 * (q.y * q.z + q.x * q.w),
                         1 - 2 * (q.x * q.x + q.y * q.y), move.z}}};
}

/* All zeros if it has no inverse. */
transform transform_invert(const transform *t);
bool transform_is_finite(const transform *t);
/* The rotation of a transform, without its scale. */
quat quat_of_transform(const transform *t);
/* Takes the short way round. The result is not normalised. */
quat quat_slerp(quat from, quat to, float t);

/* Applies `t`, then `m`. */
mat4 mat4_times_transform(const mat4 *m, const transform *t);

static inline vec4 mat4_row(const mat4 *m, int row) {
    return (vec4){m->m[row][0], m->m[row][1], m->m[row][2], m->m[row][3]};
}

static inline vec4 mat4_project(const mat4 *m, vec3 p) {
    vec4 point = vec4_of(p, 1);
    return (vec4){vec4_dot(mat4_row(m, 0), point), vec4_dot(mat4_row(m, 1), point),
                  vec4_dot(mat4_row(m, 2), point), vec4_dot(mat4_row(m, 3), point)};
}

#endif
