#ifndef W3DR_HOST_WWMATH_RECT_H
#define W3DR_HOST_WWMATH_RECT_H

#include "vector2.h"

class RectClass {
public:
    RectClass() : Left(0), Top(0), Right(0), Bottom(0) {}
    RectClass(float left, float top, float right, float bottom)
        : Left(left), Top(top), Right(right), Bottom(bottom) {}

    float Left, Top, Right, Bottom;
};

#endif
