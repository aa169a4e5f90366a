/* Meshes and boxes, where they act by themselves and not through their model. */
#include "model.h"

namespace w3dr {

PartClass::PartClass(Model *model, unsigned part)
    : Home(model), Part(part), Size(1), Materials(model->Parts[part].Materials) {
    RenderObjClass::Set_Hidden(model->Parts[part].Info.hidden);
    RenderObjClass::Set_Collision_Type(model->Parts[part].Collision_Type());
    if (model->Entries.empty())
        Alone = model;
}

PartClass::PartClass(const PartClass &) = default;

PartClass::~PartClass() = default;

int PartClass::Class_ID() const {
    const w3dr_part_info &info = Home->Parts[Part].Info;
    return info.keeps_world_axes ? int{CLASSID_AABOX} : To_Class_ID(info.class_id);
}

const char *PartClass::Get_Name() const {
    return Home->Parts[Part].Name.c_str();
}

void PartClass::Scale(float scale) {
    Size *= scale;
    Note_New_Shape();
}

void PartClass::Get_Obj_Space_Bounding_Sphere(SphereClass &sphere) const {
    sphere = Sphere_Around(*this);
}

void PartClass::Get_Obj_Space_Bounding_Box(AABoxClass &box) const {
    box = Box_Of(Home->Parts[Part].Box.Center, Home->Parts[Part].Box.Extent, Size);
}

bool PartClass::Is_Skin() const {
    return Home->Parts[Part].Info.is_skin;
}

const Vector2 *PartClass::Custom_UV_Offset() {
    const void *data = Get_User_Data();
    return data && *static_cast<const int *>(data) == USER_DATA_MATERIAL_OVERRIDE
               ? &static_cast<const Material_Override *>(data)->customUVOffset
               : nullptr;
}

static void Show_Box(const PartClass &part, CameraClass &camera) {
    AABoxClass box;
    part.Get_Obj_Space_Bounding_Box(box);
    Matrix3D place =
        part.Class_ID() == RenderObjClass::CLASSID_AABOX ? Matrix3D(true) : part.Get_Transform();
    place.Set_Translation(part.Get_Position());
    const Vector3 size = box.Extent * 2;
    Draw_Box(camera,
             Matrix_Of_Axes(Axis(place, 0) * size.X, Axis(place, 1) * size.Y,
                            Axis(place, 2) * size.Z,
                            Carry(place, box.Center - Vector3(box.Extent.X, 0, 0))),
             Vector3(0, 1, 0), 0.25F);
}

void PartClass::Render(RenderInfoClass &rinfo) {
    if (!Is_Not_Hidden_At_All())
        return;
    if (!Materials) {
        if (Frame::Get().Switches.CollisionBoxes & Get_Collision_Type())
            Show_Box(*this, rinfo.Camera);
        return;
    }
    if (Is_Skin() && Container && static_cast<HLodClass *>(Container)->Render_Skin(*this, rinfo))
        return;
    if (!Alone && !(Alone = Model::Find(Get_Name())))
        return;
    Instance instance(*Alone, Get_Transform(), Size);
    if (Home->Parts[Part].Info.hidden)
        instance.Hide(0, false);
    Materials->Describe(instance, 0, Custom_UV_Offset());
    instance.Draw(rinfo);
}

bool PartClass::Takes_Part_In(const RayCollisionTestClass &raytest) const {
    return May_Stop_Rays(raytest.CollisionType) &&
           (!Materials || !Is_Hidden() || raytest.CheckHidden);
}

bool PartClass::Cast_Ray(RayCollisionTestClass &raytest) {
    if (!Takes_Part_In(raytest) || (!Is_Hidden() && !Is_Not_Hidden_At_All()) ||
        (!Alone && !(Alone = Model::Find(Get_Name()))))
        return false;
    Instance instance(*Alone, Get_Transform(), Size);
    instance.Hide(0, false);
    if (instance.Cast(raytest) < 0)
        return false;
    raytest.CollidedRenderObj = this;
    return true;
}

} // namespace w3dr

void MeshClass::Make_Unique(bool force_meshmdl_clone) {
    if (force_meshmdl_clone || Materials->Num_Refs() > 1)
        Materials = w3dr::Ref<MeshModelClass>::Adopt(Materials->Copy());
}
