#ifndef W3DR_HOST_WWMATH_LINESEG_H
#define W3DR_HOST_WWMATH_LINESEG_H

#include "vector3.h"

class LineSegClass {
public:
    LineSegClass() {}
    LineSegClass(const Vector3 &p0, const Vector3 &p1) : P0(p0), P1(p1) {}
    void Set(const Vector3 &p0, const Vector3 &p1) { *this = LineSegClass(p0, p1); }
    const Vector3 &Get_P0() const { return P0; }
    const Vector3 &Get_P1() const { return P1; }

private:
    Vector3 P0, P1;
};

#endif
