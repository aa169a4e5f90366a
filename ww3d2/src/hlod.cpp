#include "model.h"

using namespace w3dr;

HLodClass::HLodClass(Model *model)
    : Animatable3DObjClass(model), HasPartObjects(false), RestBoxIsValid(false), RestRadius(0) {
    RenderObjClass::Set_Collision_Type(model->CollisionType);
    Slots.reserve(model->Entries.size());
    for (const Model::Entry &entry : model->Entries) {
        Slots.push_back({nullptr, static_cast<int>(Slots.size()), static_cast<int>(entry.Bone)});
        if (entry.DrawsItself)
            Peek_Sub_Object(Slots.size() - 1);
    }
}

HLodClass::HLodClass(const HLodClass &other)
    : Animatable3DObjClass(other), HasPartObjects(other.HasPartObjects), RestBoxIsValid(false),
      RestRadius(0), Slots(other.Slots), RemovedEntries(other.RemovedEntries) {
    for (Slot &slot : Slots)
        if (slot.Object)
            Adopt(slot, Ref<RenderObjClass>::Adopt(slot.Object->Clone()));
}

HLodClass::~HLodClass() {
    for (Slot &slot : Slots)
        if (slot.Object)
            slot.Object->Container = nullptr;
}

int HLodClass::Class_ID() const {
    return Source->Class_ID();
}

void HLodClass::Adopt(Slot &slot, RenderObjClass *object) {
    slot.Object = object;
    object->Container = this;
    object->ContainerBone = slot.Bone;
    object->PlacedAtPose = 0;
    HasPartObjects = true;
    if (Scene)
        object->Notify_Added(Scene);
}

/* To make a part's object changes nothing that the game can see, so this is const. */
RenderObjClass *HLodClass::Peek_Sub_Object(size_t index) const {
    if (index >= Slots.size())
        return nullptr;
    Slot &slot = Slots[index];
    if (!slot.Object) {
        auto made = Ref<RenderObjClass>::Adopt(
            Source->Create_Entry(Source->Entries[static_cast<size_t>(slot.Entry)]));
        if (Size != 1)
            made->Scale(Size);
        const_cast<HLodClass *>(this)->Adopt(slot, made);
    }
    return slot.Object;
}

void HLodClass::Place_Sub_Object(const RenderObjClass *subobj) {
    Validate_Hierarchy();
    if (subobj->PlacedAtPose == Pose)
        return;
    auto *part = const_cast<RenderObjClass *>(subobj);
    part->PlacedAtPose = Pose;
    part->Set_Transform(Get_Bone_Transform(part->ContainerBone));
    part->IsPlacedByHand = false;
    part->IsHiddenByBone = !Bone_Is_Visible(part->ContainerBone);
}

void HLodClass::Notify_Added(SceneClass *scene) {
    RenderObjClass::Notify_Added(scene);
    for (Slot &slot : Slots)
        if (slot.Object)
            slot.Object->Notify_Added(scene);
}

void HLodClass::Notify_Removed(SceneClass *scene) {
    for (Slot &slot : Slots)
        if (slot.Object)
            slot.Object->Notify_Removed(scene);
    RenderObjClass::Notify_Removed(scene);
}

RenderObjClass *HLodClass::Get_Sub_Object(int index) const {
    return Ref<RenderObjClass>(Peek_Sub_Object(static_cast<size_t>(index))).Share();
}

RenderObjClass *HLodClass::Get_Sub_Object_By_Name(const char *name, int *index) const {
    for (bool in_full : {true, false})
        for (size_t i = 0; name && i < Slots.size(); i++) {
            const Slot &slot = Slots[i];
            const char *own = slot.Object
                                  ? slot.Object->Get_Name()
                                  : Source->Entries[static_cast<size_t>(slot.Entry)].Name.c_str();
            if (!Same_Name(in_full ? own : After_Dot(own), name))
                continue;
            if (index)
                *index = static_cast<int>(i);
            return Get_Sub_Object(static_cast<int>(i));
        }
    return nullptr;
}

RenderObjClass *HLodClass::Get_Sub_Object_On_Bone(int index, int boneindex) const {
    for (size_t i = 0; i < Slots.size(); i++)
        if (Slots[i].Bone == boneindex && index-- == 0)
            return Get_Sub_Object(static_cast<int>(i));
    return nullptr;
}

int HLodClass::Get_Sub_Object_Bone_Index(RenderObjClass *subobj) const {
    return subobj && subobj->Container == this ? subobj->ContainerBone : 0;
}

int HLodClass::Get_Sub_Object_Bone_Index(int LodIndex, int ModelIndex) const {
    for (const Slot &slot : Slots)
        if (Is_In_Level(slot, static_cast<unsigned>(LodIndex)) && ModelIndex-- == 0)
            return slot.Bone;
    return 0;
}

int HLodClass::Add_Sub_Object_To_Bone(RenderObjClass *subobj, int bone_index) {
    if (!subobj || bone_index < 0 || bone_index >= Get_Num_Bones())
        return 0;
    for (const RenderObjClass *outer = this; outer; outer = outer->Container)
        if (outer == subobj)
            return 0;
    const Ref<RenderObjClass> held(subobj);
    if (subobj->Container)
        subobj->Remove();
    Slots.push_back({nullptr, -1, bone_index});
    Adopt(Slots.back(), subobj);
    CollisionType |= subobj->Get_Collision_Type();
    Note_New_Shape();
    return 1;
}

int HLodClass::Remove_Sub_Object(RenderObjClass *subobj) {
    auto slot = std::find_if(Slots.begin(), Slots.end(),
                             [&](const Slot &own) { return own.Object == subobj; });
    if (!subobj || slot == Slots.end())
        return 0;
    Place_Sub_Object(subobj);
    subobj->Container = nullptr;
    subobj->IsHiddenByBone = false;
    if (Scene)
        subobj->Notify_Removed(Scene);
    if (slot->Entry >= 0)
        RemovedEntries.push_back(slot->Entry);
    Slots.erase(slot);
    Note_New_Shape();
    return 1;
}

void HLodClass::Scale(float scale) {
    if (!(scale > 0))
        return;
    Size *= scale;
    for (Slot &slot : Slots)
        if (slot.Object)
            slot.Object->Scale(scale);
    Note_New_Shape();
    Friend_Set_Hierarchy_Valid(false);
}

void HLodClass::Note_New_Shape() {
    RestBoxIsValid = false;
    RenderObjClass::Note_New_Shape();
}

void HLodClass::Measure() const {
    Bounds bounds;
    for (const Slot &slot : Slots) {
        Matrix3D bone = Source->RestPose[static_cast<size_t>(slot.Bone)];
        bone.Set_Translation(bone.Get_Translation() * Size);
        AABoxClass box;
        if (slot.Object) {
            slot.Object->Get_Obj_Space_Bounding_Box(box);
        } else {
            const AABoxClass &own = Source->Entries[static_cast<size_t>(slot.Entry)].Box;
            box = Box_Of(own.Center, own.Extent, Size);
        }
        bounds.Add(bone, box);
    }
    RestBox = bounds.Box();
    RestRadius = Length(RestBox.Extent);
    RestBoxIsValid = true;
}

void HLodClass::Get_Obj_Space_Bounding_Box(AABoxClass &box) const {
    if (Source->BoundingBox < 0) {
        if (!RestBoxIsValid)
            Measure();
        box = RestBox;
        return;
    }
    const Model::Part &stated = Source->Parts[static_cast<size_t>(Source->BoundingBox)];
    Matrix3D bone(true);
    if (stated.Info.bone > 0) {
        const Matrix3D &world =
            const_cast<HLodClass *>(this)->Get_Bone_Transform(static_cast<int>(stated.Info.bone));
        auto own = [&](const Vector3 &v) {
            return Turn_Back(Transform, v) * (1 / Dot(Axis(Transform, 0), Axis(Transform, 0)));
        };
        bone = Matrix_Of_Axes(own(Axis(world, 0)), own(Axis(world, 1)), own(Axis(world, 2)),
                              own(world.Get_Translation() - Transform.Get_Translation()));
    }
    Bounds bounds;
    bounds.Add(bone, Box_Of(stated.Box.Center, stated.Box.Extent, Size));
    box = bounds.Box();
}

void HLodClass::Get_Obj_Space_Bounding_Sphere(SphereClass &sphere) const {
    const bool is_known = RestBoxIsValid && Source->BoundingBox < 0;
    sphere = is_known ? SphereClass(RestBox.Center, RestRadius) : Sphere_Around(*this);
}

const SphereClass &HLodClass::Get_Bounding_Sphere() const {
    if (Source->BoundingBox >= 0)
        Invalidate_Cached_Bounding_Volumes(); /* its bone may have moved */
    return RenderObjClass::Get_Bounding_Sphere();
}
