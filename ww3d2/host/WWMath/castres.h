#ifndef W3DR_HOST_WWMATH_CASTRES_H
#define W3DR_HOST_WWMATH_CASTRES_H

#include "vector3.h"

struct CastResultStruct {
    CastResultStruct() : StartBad(false), Fraction(1), ComputeContactPoint(false) {}

    bool StartBad;
    float Fraction;
    Vector3 Normal;
    bool ComputeContactPoint;
    Vector3 ContactPoint;
};

#endif
