#ifndef W3DR_HOST_WWMATH_FRUSTUM_H
#define W3DR_HOST_WWMATH_FRUSTUM_H

#include "matrix3d.h"

class FrustumClass {
public:
    void Init(const Matrix3D &camera, const Vector2 &viewport_min, const Vector2 &viewport_max,
              float znear, float zfar) {
        CameraTransform = camera;
        for (int i = 0; i < 8; i++) {
            Vector3 own = Vector3(i & 1 ? viewport_max.X : viewport_min.X,
                                  i & 2 ? viewport_min.Y : viewport_max.Y, -1) *
                          (i & 4 ? zfar : znear);
            Corners[i].Set(Apply(camera[0], own), Apply(camera[1], own), Apply(camera[2], own));
        }
    }

    Matrix3D CameraTransform;
    Vector3 Corners[8]; /* upper left, upper right, lower left, lower right; near, then far */

private:
    static float Apply(const Vector4 &row, const Vector3 &v) {
        return row.X * v.X + row.Y * v.Y + row.Z * v.Z + row.W;
    }
};

#endif
