/* Three rows that act on column vectors. Turns, moves and scales act in the matrix's own axes. */
#ifndef W3DR_HOST_WWMATH_MATRIX3D_H
#define W3DR_HOST_WWMATH_MATRIX3D_H

#include "vector2.h"
#include "vector3.h"
#include "vector4.h"

class Matrix3D {
public:
    explicit Matrix3D(bool identity = false) {
        Row[0].X = Row[1].Y = Row[2].Z = identity ? 1.0F : 0.0F;
    }
    Matrix3D(float m11, float m12, float m13, float m14, float m21, float m22, float m23, float m24,
             float m31, float m32, float m33, float m34) {
        Row[0].Set(m11, m12, m13, m14);
        Row[1].Set(m21, m22, m23, m24);
        Row[2].Set(m31, m32, m33, m34);
    }
    const Vector4 &operator[](int i) const { return Row[i]; }
    Vector4 &operator[](int i) { return Row[i]; }

    Vector3 Get_Translation() const { return Vector3(Row[0].W, Row[1].W, Row[2].W); }
    void Set_Translation(const Vector3 &t) {
        Row[0].W = t.X;
        Row[1].W = t.Y;
        Row[2].W = t.Z;
    }
    void Translate_X(float x) {
        for (int i = 0; i < 3; i++)
            Row[i].W += Row[i].X * x;
    }
    void Rotate_X(float theta) { Turn(&Vector4::Y, &Vector4::Z, sinf(theta), cosf(theta)); }
    void Rotate_Y(float theta) { Turn(&Vector4::Z, &Vector4::X, sinf(theta), cosf(theta)); }
    void Rotate_Z(float theta) { Turn(&Vector4::X, &Vector4::Y, sinf(theta), cosf(theta)); }
    void Scale(float scale) {
        for (int i = 0; i < 3; i++)
            Row[i].Set(Row[i].X * scale, Row[i].Y * scale, Row[i].Z * scale, Row[i].W);
    }

    /* Stands at p, with -Z toward t and X level. */
    void Look_At(const Vector3 &p, const Vector3 &t, float roll) {
        Vector3 way = t - p;
        float length = way.Length(), level = Vector3(way.X, way.Y, 0).Length();
        *this = Matrix3D(0, 0, -1, p.X, -1, 0, 0, p.Y, 0, 1, 0, p.Z);
        if (level > 0)
            Turn(&Vector4::Z, &Vector4::X, way.Y / level, way.X / level);
        if (length > 0)
            Turn(&Vector4::Y, &Vector4::Z, way.Z / length, level / length);
        Rotate_Z(-roll);
    }

private:
    void Turn(float Vector4::*from, float Vector4::*toward, float sine, float cosine) {
        for (int i = 0; i < 3; i++) {
            float a = Row[i].*from, b = Row[i].*toward;
            Row[i].*from = cosine * a + sine * b;
            Row[i].*toward = cosine * b - sine * a;
        }
    }

    Vector4 Row[3];
};

#endif
