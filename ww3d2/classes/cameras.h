/* A camera looks along its own -Z, with +Y up. */
#ifndef W3DR_CLASSES_CAMERAS_H
#define W3DR_CLASSES_CAMERAS_H

#include "frustum.h"
#include "objects.h"

class CameraClass : public RenderObjClass {
public:
    enum ProjectionType { PERSPECTIVE, ORTHO };
    enum ProjectionResType { INSIDE_FRUSTUM, OUTSIDE_FRUSTUM, OUTSIDE_NEAR_CLIP, OUTSIDE_FAR_CLIP };

    CameraClass();
    virtual RenderObjClass *Clone() const;
    virtual int Class_ID() const { return CLASSID_CAMERA; }
    virtual void Render(RenderInfoClass &) {} /* it is not seen */
    virtual void Set_Transform(const Matrix3D &m);
    virtual void Set_Position(const Vector3 &v);

    void Set_Projection_Type(ProjectionType ptype);
    void Set_View_Plane(const Vector2 &min, const Vector2 &max);
    void Set_View_Plane(float hfov, float vfov = -1);
    void Set_Aspect_Ratio(float width_to_height);
    void Set_Clip_Planes(float znear, float zfar);
    void Set_Viewport(const Vector2 &min, const Vector2 &max);
    void Get_Viewport(Vector2 &set_min, Vector2 &set_max) const;
    void Set_Zbuffer_Range(float znear, float zfar);
    void Get_Zbuffer_Range(float &znear, float &zfar) const;
    float Get_Depth() const { return Far; }
    void Apply();

    ProjectionResType Project(Vector3 &dest, const Vector3 &ws_point) const;
    void Un_Project(Vector3 &dest, const Vector2 &view_point) const;
    void Device_To_World_Space(const Vector2 &device_coord, Vector3 *world_coord);
    bool Cull_Sphere(const SphereClass &sphere) const;
    const FrustumClass &Get_Frustum() const;

private:
    friend class w3dr::Frame;
    void Note_Change();
    void Update_Planes() const;

    ProjectionType Projection;
    Vector2 PlaneMin, PlaneMax, ViewportMin, ViewportMax;
    float AspectRatio, Near, Far, MinDepth, MaxDepth;
    unsigned Revision; /* that no other state of any camera has */

    mutable unsigned PlanesAtRevision;
    mutable Vector3 Normals[6]; /* outward */
    mutable float Distances[6];
    mutable FrustumClass Frustum;
};

#endif
