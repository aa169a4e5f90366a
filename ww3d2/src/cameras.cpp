#include "frame.h"

using namespace w3dr;

CameraClass::CameraClass()
    : Projection(PERSPECTIVE), PlaneMin(0, 0), PlaneMax(0, 0), ViewportMin(0, 0), ViewportMax(1, 1),
      AspectRatio(4.0F / 3), Near(1), Far(1000), MinDepth(0), MaxDepth(1), Revision(0),
      PlanesAtRevision(0), Distances() {
    Set_View_Plane(50 * 3.14159265F / 180);
}

RenderObjClass *CameraClass::Clone() const {
    return new CameraClass(*this);
}

void CameraClass::Note_Change() {
    Revision = Next_Serial();
}

void CameraClass::Set_Transform(const Matrix3D &m) {
    RenderObjClass::Set_Transform(m);
    Note_Change();
}

void CameraClass::Set_Position(const Vector3 &v) {
    RenderObjClass::Set_Position(v);
    Note_Change();
}

void CameraClass::Set_Projection_Type(ProjectionType ptype) {
    Projection = ptype;
    Note_Change();
}

void CameraClass::Set_View_Plane(const Vector2 &min, const Vector2 &max) {
    PlaneMin = min;
    PlaneMax = max;
    AspectRatio = (max.X - min.X) / (max.Y - min.Y);
    Note_Change();
}

void CameraClass::Set_View_Plane(float hfov, float vfov) {
    float half_width = std::tan(hfov / 2);
    float half_height = vfov == -1 ? half_width / AspectRatio : std::tan(vfov / 2);
    Set_View_Plane(Vector2(-half_width, -half_height), Vector2(half_width, half_height));
}

void CameraClass::Set_Aspect_Ratio(float width_to_height) {
    Set_View_Plane(Vector2(PlaneMin.X, PlaneMin.X / width_to_height),
                   Vector2(PlaneMax.X, PlaneMax.X / width_to_height));
}

void CameraClass::Set_Clip_Planes(float znear, float zfar) {
    Near = znear;
    Far = zfar;
    Note_Change();
}

void CameraClass::Set_Viewport(const Vector2 &min, const Vector2 &max) {
    ViewportMin = min;
    ViewportMax = max;
    Note_Change();
}

void CameraClass::Get_Viewport(Vector2 &set_min, Vector2 &set_max) const {
    set_min = ViewportMin;
    set_max = ViewportMax;
}

void CameraClass::Set_Zbuffer_Range(float znear, float zfar) {
    MinDepth = znear;
    MaxDepth = zfar;
    Note_Change();
}

void CameraClass::Get_Zbuffer_Range(float &znear, float &zfar) const {
    znear = MinDepth;
    zfar = MaxDepth;
}

void CameraClass::Apply() {
    Frame::Get().Pass_For(*this);
}

CameraClass::ProjectionResType CameraClass::Project(Vector3 &dest, const Vector3 &ws_point) const {
    const Vector3 own = Turn_Back(Get_Transform(), ws_point - Get_Position());
    const float depth = -own.Z, divisor = Projection == ORTHO ? 1 : depth;
    if (depth < Near) {
        dest.Set(0, 0, 0);
        return OUTSIDE_NEAR_CLIP;
    }
    auto across = [](float at, float low, float high) {
        return (2 * at - low - high) / (high - low);
    };
    dest.Set(across(own.X / divisor, PlaneMin.X, PlaneMax.X),
             across(own.Y / divisor, PlaneMin.Y, PlaneMax.Y),
             Projection == ORTHO ? across(depth, Near, Far) : across(1 / depth, 1 / Near, 1 / Far));
    if (depth > Far)
        return OUTSIDE_FAR_CLIP;
    return std::fabs(dest.X) > 1 || std::fabs(dest.Y) > 1 ? OUTSIDE_FRUSTUM : INSIDE_FRUSTUM;
}

void CameraClass::Un_Project(Vector3 &dest, const Vector2 &view_point) const {
    auto along = [](float at, float low, float high) { return low + (high - low) * (at + 1) / 2; };
    dest = Carry(Get_Transform(), Vector3(along(view_point.X, PlaneMin.X, PlaneMax.X),
                                          along(view_point.Y, PlaneMin.Y, PlaneMax.Y), -1));
}

void CameraClass::Device_To_World_Space(const Vector2 &device_coord, Vector3 *world_coord) {
    auto across = [](float pixel, int side, float low, float high) {
        return 2 * (pixel / static_cast<float>(side) - low) / (high - low) - 1;
    };
    const Frame &frame = Frame::Get();
    Un_Project(*world_coord,
               Vector2(across(device_coord.X, frame.Width, ViewportMin.X, ViewportMax.X),
                       -across(device_coord.Y, frame.Height, ViewportMin.Y, ViewportMax.Y)));
}

void CameraClass::Update_Planes() const {
    const Matrix3D &place = Get_Transform();
    if (PlanesAtRevision == Revision)
        return;
    PlanesAtRevision = Revision;
    auto set = [&](int i, const Vector3 &normal, float distance) {
        Normals[i] = Normalized(Turn(place, normal));
        Distances[i] = distance + Dot(Normals[i], place.Get_Translation());
    };
    auto side = [&](int i, float x, float y, float edge) {
        set(i, Vector3(x, y, Projection == ORTHO ? 0 : edge), Projection == ORTHO ? edge : 0);
    };
    side(0, -1, 0, -PlaneMin.X);
    side(1, 1, 0, PlaneMax.X);
    side(2, 0, -1, -PlaneMin.Y);
    side(3, 0, 1, PlaneMax.Y);
    set(4, Vector3(0, 0, 1), -Near);
    set(5, Vector3(0, 0, -1), Far);
    Frustum.Init(place, PlaneMin, PlaneMax, Near, Far);
}

bool CameraClass::Cull_Sphere(const SphereClass &sphere) const {
    Update_Planes();
    for (int i = 0; i < 6; i++)
        if (Dot(Normals[i], sphere.Center) - Distances[i] > sphere.Radius)
            return true;
    return false;
}

const FrustumClass &CameraClass::Get_Frustum() const {
    Update_Planes();
    return Frustum;
}
