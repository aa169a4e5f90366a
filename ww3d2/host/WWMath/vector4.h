#ifndef W3DR_HOST_WWMATH_VECTOR4_H
#define W3DR_HOST_WWMATH_VECTOR4_H

class Vector4 {
public:
    Vector4() : X(0), Y(0), Z(0), W(0) {}
    Vector4(float x, float y, float z, float w) : X(x), Y(y), Z(z), W(w) {}
    void Set(float x, float y, float z, float w) { *this = Vector4(x, y, z, w); }
    const float &operator[](int i) const { return i == 0 ? X : i == 1 ? Y : i == 2 ? Z : W; }
    float &operator[](int i) { return i == 0 ? X : i == 1 ? Y : i == 2 ? Z : W; }

    float X, Y, Z, W;
};

#endif
