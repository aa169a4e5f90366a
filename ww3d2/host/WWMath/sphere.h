#ifndef W3DR_HOST_WWMATH_SPHERE_H
#define W3DR_HOST_WWMATH_SPHERE_H

#include "vector3.h"

class SphereClass {
public:
    SphereClass() : Radius(0) {}
    SphereClass(const Vector3 &center, float radius) : Center(center), Radius(radius) {}

    Vector3 Center;
    float Radius;
};

inline bool Spheres_Intersect(const SphereClass &s0, const SphereClass &s1) {
    return (s0.Center - s1.Center).Length() < s0.Radius + s1.Radius;
}

#endif
