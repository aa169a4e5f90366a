/* Between the host's values and w3dr's. The maths is here too, so that little of the host's is
 * used. */
#ifndef W3DR_WW3D2_CONVERT_H
#define W3DR_WW3D2_CONVERT_H

#include "../WW3D2/w3drport.h"

#include <algorithm>
#include <cmath>

namespace w3dr {

template <class To> To As(Handle handle) {
    return {handle.Index, handle.Generation};
}

template <class From> Handle To_Handle(From handle) {
    return {handle.index, handle.generation};
}

inline w3dr_vec3 To_Vec3(const Vector3 &v) {
    return {v.X, v.Y, v.Z};
}

inline w3dr_color To_Color(const Vector3 &v) {
    return {v.X, v.Y, v.Z};
}

inline Vector3 To_Vector(w3dr_vec3 v) {
    return Vector3(v.x, v.y, v.z);
}

inline Vector3 To_Vector(w3dr_color c) {
    return Vector3(c.r, c.g, c.b);
}

/* With its axes scaled, and not its origin. */
inline w3dr_transform To_Transform(const Matrix3D &m, float scale = 1) {
    w3dr_transform to;
    for (int row = 0; row < 3; row++) {
        to.m[row][0] = m[row].X * scale;
        to.m[row][1] = m[row].Y * scale;
        to.m[row][2] = m[row].Z * scale;
        to.m[row][3] = m[row].W;
    }
    return to;
}

inline Matrix3D Matrix_Of_Axes(const Vector3 &x, const Vector3 &y, const Vector3 &z,
                               const Vector3 &origin) {
    return Matrix3D(x.X, y.X, z.X, origin.X, x.Y, y.Y, z.Y, origin.Y, x.Z, y.Z, z.Z, origin.Z);
}

inline Matrix3D To_Matrix(const w3dr_transform &t, float scale = 1) {
    auto column = [&](int i) { return Vector3(t.m[0][i], t.m[1][i], t.m[2][i]); };
    return Matrix_Of_Axes(column(0) * scale, column(1) * scale, column(2) * scale, column(3));
}

inline float Dot(const Vector3 &a, const Vector3 &b) {
    return a.X * b.X + a.Y * b.Y + a.Z * b.Z;
}

inline Vector3 Cross(const Vector3 &a, const Vector3 &b) {
    return Vector3(a.Y * b.Z - a.Z * b.Y, a.Z * b.X - a.X * b.Z, a.X * b.Y - a.Y * b.X);
}

inline float Length(const Vector3 &v) {
    return std::sqrt(Dot(v, v));
}

inline Vector3 Normalized(const Vector3 &v) {
    float length = Length(v);
    return length > 0 ? v * (1 / length) : v;
}

/* NaN gives 0. */
inline float Saturate(float value) {
    return value > 0 ? value < 1 ? value : 1 : 0;
}

inline uint8_t To_Byte(float share) {
    return static_cast<uint8_t>(Saturate(share) * 255);
}

inline Vector3 Axis(const Matrix3D &m, int column) {
    return Vector3(m[0][column], m[1][column], m[2][column]);
}

inline Vector3 Turn(const Matrix3D &m, const Vector3 &v) {
    return Axis(m, 0) * v.X + Axis(m, 1) * v.Y + Axis(m, 2) * v.Z;
}

/* For a matrix that only turns. */
inline Vector3 Turn_Back(const Matrix3D &m, const Vector3 &v) {
    return Vector3(Dot(Axis(m, 0), v), Dot(Axis(m, 1), v), Dot(Axis(m, 2), v));
}

inline Vector3 Carry(const Matrix3D &m, const Vector3 &point) {
    return Turn(m, point) + m.Get_Translation();
}

/* A box that grows. One that has taken in nothing is a point at the origin. */
class Bounds {
public:
    void Add(const Vector3 &center, const Vector3 &extent) {
        Vector3 low = center - extent, high = center + extent;
        Low = IsEmpty ? low
                      : Vector3((std::min)(Low.X, low.X), (std::min)(Low.Y, low.Y),
                                (std::min)(Low.Z, low.Z));
        High = IsEmpty ? high
                       : Vector3((std::max)(High.X, high.X), (std::max)(High.Y, high.Y),
                                 (std::max)(High.Z, high.Z));
        IsEmpty = false;
    }
    void Add(const Matrix3D &place, const AABoxClass &box) {
        auto reach = [&](int row) {
            return std::fabs(place[row].X * box.Extent.X) + std::fabs(place[row].Y * box.Extent.Y) +
                   std::fabs(place[row].Z * box.Extent.Z);
        };
        Add(Carry(place, box.Center), Vector3(reach(0), reach(1), reach(2)));
    }
    AABoxClass Box() const {
        AABoxClass box;
        box.Center = (Low + High) * 0.5F;
        box.Extent = (High - Low) * 0.5F;
        return box;
    }

private:
    Vector3 Low{0, 0, 0}, High{0, 0, 0};
    bool IsEmpty = true;
};

inline AABoxClass Box_Of(const Vector3 &center, const Vector3 &extent, float scale = 1) {
    AABoxClass box;
    box.Center = center * scale;
    box.Extent = extent * scale;
    return box;
}

inline SphereClass Sphere_Around(const RenderObjClass &object) {
    AABoxClass box;
    object.Get_Obj_Space_Bounding_Box(box);
    return SphereClass(box.Center, Length(box.Extent));
}

} // namespace w3dr

#endif
