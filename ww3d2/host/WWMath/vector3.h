#ifndef W3DR_HOST_WWMATH_VECTOR3_H
#define W3DR_HOST_WWMATH_VECTOR3_H

#include <math.h>

class Vector3 {
public:
    Vector3() : X(0), Y(0), Z(0) {}
    Vector3(float x, float y, float z) : X(x), Y(y), Z(z) {}
    void Set(float x, float y, float z) { *this = Vector3(x, y, z); }
    Vector3 &operator*=(float k) { return *this = Vector3(X * k, Y * k, Z * k); }
    float Length() const { return sqrtf(X * X + Y * Y + Z * Z); }

    float X, Y, Z;
};

inline Vector3 operator*(const Vector3 &a, float k) {
    return Vector3(a.X * k, a.Y * k, a.Z * k);
}

inline Vector3 operator+(const Vector3 &a, const Vector3 &b) {
    return Vector3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
}

inline Vector3 operator-(const Vector3 &a, const Vector3 &b) {
    return Vector3(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
}

#endif
