#include "library.h"

using namespace w3dr;

RenderInfoClass::RenderInfoClass(CameraClass &cam)
    : Camera(cam), light_environment(nullptr), alphaOverride(1), materialPassEmissiveOverride(1),
      Overrides(), PassCount(0), OverrideCount(0) {}

void RenderInfoClass::Push_Material_Pass(MaterialPassClass *matpass) {
    if (PassCount++ < DEPTH)
        Passes[PassCount - 1] = matpass;
    else
        Report_Unsupported("a RenderInfoClass draws its first 32 material passes");
}

void RenderInfoClass::Pop_Material_Pass() {
    if (PassCount > 0 && --PassCount < DEPTH)
        Passes[PassCount] = nullptr;
}

void RenderInfoClass::Push_Override_Flags(RINFO_OVERRIDE_FLAGS flg) {
    if (flg & ~RINFO_OVERRIDE_ADDITIONAL_PASSES_ONLY)
        Report_Unsupported(
            "of a RenderInfoClass's overrides, only ADDITIONAL_PASSES_ONLY is drawn");
    if (OverrideCount++ < DEPTH)
        Overrides[OverrideCount - 1] = flg;
}

void RenderInfoClass::Pop_Override_Flags() {
    if (OverrideCount > 0)
        OverrideCount--;
}

RenderObjClass::RenderObjClass()
    : Transform(true), Scene(nullptr), Container(nullptr), ObjectScale(1), Pose(0),
      IsForceVisible(false), SubObjectsAreDirty(false), CachedSphere(Vector3(0, 0, 0), 1),
      UserData(nullptr), ObjectColor(0), CollisionType(COLL_TYPE_ALL), ContainerBone(0),
      PlacedAtPose(0), SphereIsValid(false), IsVisible(false), IsHidden(false),
      IsHiddenByBone(false), IsPlacedByHand(false) {}

RenderObjClass::RenderObjClass(const RenderObjClass &other) : RenderObjClass() {
    *this = other;
    Transform = other.Transform;
}

RenderObjClass &RenderObjClass::operator=(const RenderObjClass &other) {
    if (this == &other)
        return *this;
    CollisionType = other.CollisionType;
    IsHidden = other.IsHidden;
    IsForceVisible = other.IsForceVisible;
    SphereIsValid = false;
    return *this;
}

void RenderObjClass::Notify_Removed(SceneClass *) {
    Scene = nullptr;
}

void RenderObjClass::Remove() {
    if (Container)
        Container->Remove_Sub_Object(this);
    else if (Scene)
        Scene->Remove_Render_Object(this);
}

void RenderObjClass::Set_Transform(const Matrix3D &m) {
    Transform = m;
    SphereIsValid = false;
    if (Container) {
        IsPlacedByHand = true;
        PlacedAtPose = Container->Pose;
    }
}

void RenderObjClass::Set_Position(const Vector3 &v) {
    Matrix3D moved = Transform;
    moved.Set_Translation(v);
    RenderObjClass::Set_Transform(moved);
}

const SphereClass &RenderObjClass::Get_Bounding_Sphere() const {
    const Matrix3D &place = Get_Transform();
    if (!SphereIsValid) {
        Get_Obj_Space_Bounding_Sphere(CachedSphere);
        CachedSphere.Center = Carry(place, CachedSphere.Center);
        CachedSphere.Radius *= ObjectScale;
        SphereIsValid = true;
    }
    return CachedSphere;
}

void RenderObjClass::Note_New_Shape() {
    SphereIsValid = false;
    if (Container)
        Container->Note_New_Shape();
}

void RenderObjClass::Get_Obj_Space_Bounding_Sphere(SphereClass &sphere) const {
    sphere = SphereClass(Vector3(0, 0, 0), 1);
}

void RenderObjClass::Get_Obj_Space_Bounding_Box(AABoxClass &box) const {
    box = Bounds().Box();
}

void RenderObjClass::Set_ObjectScale(float scale) {
    ObjectScale = scale;
    SphereIsValid = false;
}

int RenderObjClass::Is_Not_Hidden_At_All() {
    if (Container && !IsHidden)
        Container->Place_Sub_Object(this);
    return !IsHidden && !IsHiddenByBone;
}

void RenderObjClass::Set_User_Data(void *value, bool recursive) {
    UserData = value;
    for (int i = 0; recursive && i < Get_Num_Sub_Objects(); i++)
        Ref<RenderObjClass>::Adopt(Get_Sub_Object(i))->Set_User_Data(value, true);
}
