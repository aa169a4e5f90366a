/* The render objects that come from files.
 *
 * A whole model is one instance to w3dr, whatever the game does to its parts: a part's object is
 * made when it is first asked for, and at each Render only says how it differs from the file. What
 * cannot be said so (an attachment, a nested model, a dazzle, an emitter) draws itself. */
#ifndef W3DR_CLASSES_MODELS_H
#define W3DR_CLASSES_MODELS_H

#include "objects.h"

class HTreeClass {
public:
    int Get_Parent_Index(int bone_indx) const;

private:
    friend class w3dr::Model;
    std::vector<int> Parents;
};

class HAnimClass : public RefCountClass {
public:
    virtual float Get_Frame_Rate() = 0;
    virtual int Get_Num_Frames() = 0;

protected:
    friend class Animatable3DObjClass;
    w3dr::Handle Animation;
};

namespace w3dr {

/* A mesh or a box: one part of a model, which draws it for as long as it stays in its place. */
class PartClass : public RenderObjClass {
public:
    PartClass(Model *model, unsigned part);
    PartClass(const PartClass &other);
    virtual ~PartClass();

    virtual RenderObjClass *Clone() const { return new PartClass(*this); }
    virtual int Class_ID() const;
    virtual const char *Get_Name() const;
    virtual void Render(RenderInfoClass &rinfo);
    virtual bool Cast_Ray(RayCollisionTestClass &raytest);
    virtual bool May_Stop_Rays(int type) const { return (Get_Collision_Type() & type) != 0; }
    virtual void Scale(float scale);
    virtual void Get_Obj_Space_Bounding_Sphere(SphereClass &sphere) const;
    virtual void Get_Obj_Space_Bounding_Box(AABoxClass &box) const;

protected:
    friend class ::HLodClass;
    bool Takes_Part_In(const RayCollisionTestClass &raytest) const;
    bool Is_Skin() const;
    const Vector2 *Custom_UV_Offset();

    Ref<Model> Home, Alone;
    unsigned Part;
    float Size;
    Ref<MeshModelClass> Materials; /* NULL for a box */
};

} // namespace w3dr

class MeshClass : public w3dr::PartClass {
public:
    MeshClass(w3dr::Model *model, unsigned part) : w3dr::PartClass(model, part) {}
    virtual RenderObjClass *Clone() const { return new MeshClass(*this); }
    virtual MaterialInfoClass *Get_Material_Info() { return Materials->Info.Share(); }
    MeshModelClass *Get_Model() { return Materials.Share(); }
    /* Gives it materials of its own, unless nothing shares them. */
    void Make_Unique(bool force_meshmdl_clone = false);
};

class CompositeRenderObjClass : public RenderObjClass {
public:
    virtual ~CompositeRenderObjClass();
    virtual const char *Get_Name() const;

protected:
    explicit CompositeRenderObjClass(w3dr::Model *model);
    CompositeRenderObjClass(const CompositeRenderObjClass &other);

    w3dr::Ref<w3dr::Model> Source;
    float Size; /* from Scale */
};

/* Bones, and the animation's clock. Bones are worked out only when the game asks for one. */
class Animatable3DObjClass : public CompositeRenderObjClass {
public:
    virtual void Set_Transform(const Matrix3D &m);
    virtual void Set_Position(const Vector3 &v);

    virtual void Set_Animation(HAnimClass *motion, float frame, int anim_mode = ANIM_MODE_MANUAL);
    virtual HAnimClass *Peek_Animation() { return Motion; }
    virtual HAnimClass *Peek_Animation_And_Info(float &frame, int &numFrames, int &mode,
                                                float &mult);
    virtual void Set_Animation_Frame_Rate_Multiplier(float multiplier) { Multiplier = multiplier; }
    virtual bool Is_Animation_Complete() const;

    virtual const HTreeClass *Get_HTree() const;
    virtual int Get_Num_Bones();
    virtual int Get_Bone_Index(const char *bonename);
    virtual const Matrix3D &Get_Bone_Transform(const char *bonename);
    virtual const Matrix3D &Get_Bone_Transform(int boneindex);
    virtual void Capture_Bone(int bindex);
    virtual void Control_Bone(int bindex, const Matrix3D &objtm,
                              bool world_space_translation = false);
    void Friend_Set_Hierarchy_Valid(bool onoff) const { HierarchyIsValid = onoff; }

protected:
    explicit Animatable3DObjClass(w3dr::Model *model);
    Animatable3DObjClass(const Animatable3DObjClass &other);

    /* After a change, moves the frame on and begins a new pose. */
    void Validate_Hierarchy();
    void Prepare_To_Render();
    void Describe_Pose(w3dr::Instance &instance);
    bool Bone_Is_Visible(int bone);

private:
    struct Control {
        int Bone;
        Matrix3D Offset;
        bool MovesInWorld;
    };

    struct PosedBone {
        Matrix3D World;
        bool IsVisible;
    };

    void Advance_Frame();
    void Work_Out_Bones();

    w3dr::Ref<HAnimClass> Motion;
    float Frame, Multiplier, Direction;
    int Mode;
    unsigned AdvancedAt;
    std::vector<Control> Controls; /* by rising bone */
    mutable bool HierarchyIsValid;

    unsigned BonesAtPose;
    std::vector<PosedBone> Bones;
};

class HLodClass : public Animatable3DObjClass {
public:
    explicit HLodClass(w3dr::Model *model);
    HLodClass(const HLodClass &other);
    virtual ~HLodClass();

    virtual RenderObjClass *Clone() const { return new HLodClass(*this); }
    virtual int Class_ID() const;
    virtual void Render(RenderInfoClass &rinfo);
    virtual bool Cast_Ray(RayCollisionTestClass &raytest);
    virtual bool May_Stop_Rays(int type) const;
    virtual void Scale(float scale);
    virtual void Notify_Added(SceneClass *scene);
    virtual void Notify_Removed(SceneClass *scene);

    virtual const SphereClass &Get_Bounding_Sphere() const;
    virtual void Get_Obj_Space_Bounding_Sphere(SphereClass &sphere) const;
    virtual void Get_Obj_Space_Bounding_Box(AABoxClass &box) const;

    virtual int Get_Num_Sub_Objects() const { return static_cast<int>(Slots.size()); }
    virtual RenderObjClass *Get_Sub_Object(int index) const;
    virtual RenderObjClass *Get_Sub_Object_By_Name(const char *name, int *index = NULL) const;
    virtual RenderObjClass *Get_Sub_Object_On_Bone(int index, int boneindex) const;
    virtual int Get_Sub_Object_Bone_Index(RenderObjClass *subobj) const;
    virtual int Get_Sub_Object_Bone_Index(int LodIndex, int ModelIndex) const;
    virtual int Add_Sub_Object_To_Bone(RenderObjClass *subobj, int bone_index);
    virtual int Remove_Sub_Object(RenderObjClass *subobj);

protected:
    virtual void Place_Sub_Object(const RenderObjClass *subobj);
    virtual void Note_New_Shape();

private:
    friend class w3dr::PartClass;

    struct Slot {
        w3dr::Ref<RenderObjClass> Object; /* NULL for a mesh or a box that was never asked for */
        int Entry;                        /* of the model; -1 for an attachment */
        int Bone;
    };

    HLodClass &operator=(const HLodClass &);
    void Adopt(Slot &slot, RenderObjClass *object);
    RenderObjClass *Peek_Sub_Object(size_t index) const;
    w3dr::PartClass *Part_In_Place(const Slot &slot) const;
    bool Is_In_Level(const Slot &slot, unsigned level) const;
    bool Describe_Parts(w3dr::Instance &instance);
    void Hide_All(w3dr::Instance &instance) const;
    bool Render_Skin(w3dr::PartClass &skin, RenderInfoClass &rinfo);
    void Measure() const;

    /* What every frame reads comes first, to share cache lines. */
    bool HasPartObjects; /* or has had */
    mutable bool RestBoxIsValid;
    mutable float RestRadius;
    mutable AABoxClass RestBox;
    mutable std::vector<Slot> Slots;
    std::vector<int> RemovedEntries;
};

#endif
