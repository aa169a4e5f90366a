#ifndef W3DR_HOST_WWMATH_VECTOR2_H
#define W3DR_HOST_WWMATH_VECTOR2_H

class Vector2 {
public:
    Vector2() : X(0), Y(0) {}
    Vector2(float x, float y) : X(x), Y(y) {}
    void Set(float x, float y) { *this = Vector2(x, y); }

    float X, Y;
};

#endif
