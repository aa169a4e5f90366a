/* Render objects: what all have in common, what they are drawn with, and the rays that hit them. */
#ifndef W3DR_CLASSES_OBJECTS_H
#define W3DR_CLASSES_OBJECTS_H

#include "castres.h"
#include "lineseg.h"
#include "materials.h"
#include "obbox.h"

enum {
    COLL_TYPE_ALL = 1,
    COLL_TYPE_0 = 2,
    COLL_TYPE_1 = 4,
    COLL_TYPE_2 = 8,
    COLL_TYPE_3 = 16,
    COLL_TYPE_4 = 32,
    COLL_TYPE_5 = 64,
    COLL_TYPE_6 = 128,
    COLL_TYPE_PHYSICAL = COLL_TYPE_0,
    COLL_TYPE_PROJECTILE = COLL_TYPE_1,
    COLL_TYPE_VIS = COLL_TYPE_2,
    COLL_TYPE_CAMERA = COLL_TYPE_3,
    COLL_TYPE_VEHICLE = COLL_TYPE_4
};

class CollisionTestClass {
public:
    CollisionTestClass(CastResultStruct *res, int collision_type)
        : Result(res), CollisionType(collision_type), CollidedRenderObj(NULL) {}

    CastResultStruct *Result;
    int CollisionType;
    RenderObjClass *CollidedRenderObj; /* the part, and not counted */
};

class RayCollisionTestClass : public CollisionTestClass {
public:
    RayCollisionTestClass(const LineSegClass &ray, CastResultStruct *res,
                          int collision_type = COLL_TYPE_0, bool check_translucent = false,
                          bool check_hidden = false)
        : CollisionTestClass(res, collision_type), Ray(ray), CheckTranslucent(check_translucent),
          CheckHidden(check_hidden) {}

    LineSegClass Ray;
    bool CheckTranslucent; /* leaves translucent meshes out */
    bool CheckHidden;      /* takes hidden meshes in */
};

class RenderInfoClass {
public:
    /* Of these, only ADDITIONAL_PASSES_ONLY is honoured; to push another is a warning. */
    enum RINFO_OVERRIDE_FLAGS {
        RINFO_OVERRIDE_DEFAULT = 0,
        RINFO_OVERRIDE_FORCE_TWO_SIDED = 1,
        RINFO_OVERRIDE_FORCE_SORTING = 2,
        RINFO_OVERRIDE_ADDITIONAL_PASSES_ONLY = 4,
        RINFO_OVERRIDE_SHADOW_RENDERING = 8
    };

    RenderInfoClass(CameraClass &cam);
    void Push_Material_Pass(MaterialPassClass *matpass);
    void Pop_Material_Pass();
    void Push_Override_Flags(RINFO_OVERRIDE_FLAGS flg);
    void Pop_Override_Flags();

    CameraClass &Camera;
    LightEnvironmentClass *light_environment;
    float alphaOverride;
    float materialPassEmissiveOverride;

private:
    friend class w3dr::Instance;
    enum { DEPTH = 32 }; /* what is pushed deeper is only counted */

    w3dr::Ref<MaterialPassClass> Passes[DEPTH];
    RINFO_OVERRIDE_FLAGS Overrides[DEPTH];
    int PassCount, OverrideCount;
};

class RenderObjClass : public RefCountClass, public MultiListObjectClass {
public:
    enum {
        CLASSID_UNKNOWN = 0xFFFFFFFF,
        CLASSID_MESH = 0,
        CLASSID_HMODEL,
        CLASSID_DISTLOD,
        CLASSID_PREDLODGROUP,
        CLASSID_TILEMAP,
        CLASSID_IMAGE3D,
        CLASSID_LINE3D,
        CLASSID_BITMAP2D,
        CLASSID_CAMERA,
        CLASSID_DYNAMESH,
        CLASSID_DYNASCREENMESH,
        CLASSID_TEXTDRAW,
        CLASSID_FOG,
        CLASSID_LAYERFOG,
        CLASSID_LIGHT,
        CLASSID_PARTICLEEMITTER,
        CLASSID_PARTICLEBUFFER,
        CLASSID_SCREENPOINTGROUP,
        CLASSID_VIEWPOINTGROUP,
        CLASSID_WORLDPOINTGROUP,
        CLASSID_TEXT2D,
        CLASSID_TEXT3D,
        CLASSID_NULL,
        CLASSID_COLLECTION,
        CLASSID_FLARE,
        CLASSID_HLOD,
        CLASSID_AABOX,
        CLASSID_OBBOX,
        CLASSID_SEGLINE,
        CLASSID_SPHERE,
        CLASSID_RING,
        CLASSID_BOUNDFOG,
        CLASSID_DAZZLE,
        CLASSID_SOUND,
        CLASSID_SEGLINETRAIL,
        CLASSID_LAND,
        CLASSID_SHDMESH,
        CLASSID_LAST = 0xFFFF
    };
    enum AnimMode {
        ANIM_MODE_MANUAL,
        ANIM_MODE_LOOP,
        ANIM_MODE_ONCE,
        ANIM_MODE_LOOP_PINGPONG,
        ANIM_MODE_LOOP_BACKWARDS,
        ANIM_MODE_ONCE_BACKWARDS
    };
    enum { USER_DATA_MATERIAL_OVERRIDE = 0x01234567 };

    /* As a mesh's user data, it takes over the scrolling of that instance's texture. */
    struct Material_Override {
        Material_Override() : Struct_ID(USER_DATA_MATERIAL_OVERRIDE), customUVOffset(0, 0) {}

        int Struct_ID;
        Vector2 customUVOffset;
    };

    RenderObjClass();
    /* Both take the flags, and the first the transform too. */
    RenderObjClass(const RenderObjClass &other);
    RenderObjClass &operator=(const RenderObjClass &other);

    virtual RenderObjClass *Clone() const = 0;
    virtual void Render(RenderInfoClass &rinfo) = 0;
    virtual int Class_ID() const { return static_cast<int>(CLASSID_UNKNOWN); }
    virtual const char *Get_Name() const { return "UNNAMED"; }

    virtual void Notify_Added(SceneClass *scene) { Scene = scene; }
    virtual void Notify_Removed(SceneClass *scene);
    virtual void On_Frame_Update() {}
    virtual SceneClass *Peek_Scene() { return Scene; }
    virtual void Remove();

    virtual void Set_Transform(const Matrix3D &m);
    virtual void Set_Position(const Vector3 &v);
    const Matrix3D &Get_Transform() const {
        if (Container)
            Container->Place_Sub_Object(this);
        return Transform;
    }
    Vector3 Get_Position() const { return Get_Transform().Get_Translation(); }
    void Set_Sub_Object_Transforms_Dirty(bool onoff) { SubObjectsAreDirty = onoff; }

    virtual const SphereClass &Get_Bounding_Sphere() const;
    virtual void Get_Obj_Space_Bounding_Sphere(SphereClass &sphere) const;
    virtual void Get_Obj_Space_Bounding_Box(AABoxClass &box) const;
    virtual void Set_ObjectScale(float scale);
    float Get_ObjectScale() const { return ObjectScale; }

    virtual void Set_Visible(int onoff) { IsVisible = onoff != 0; }
    virtual void Set_Hidden(int onoff) { IsHidden = onoff != 0; }
    virtual int Is_Hidden() const { return IsHidden; }
    virtual int Is_Force_Visible() const { return IsForceVisible; }
    virtual int Is_Not_Hidden_At_All();
    virtual int Is_Really_Visible() { return IsVisible && Is_Not_Hidden_At_All(); }

    virtual void Set_Collision_Type(int type) { CollisionType = (type & 0xFF) | COLL_TYPE_ALL; }
    virtual int Get_Collision_Type() const { return CollisionType; }
    virtual void Set_User_Data(void *value, bool recursive = false);
    virtual void *Get_User_Data() { return UserData; }
    void Set_ObjectColor(unsigned int color) { ObjectColor = color; }
    unsigned int Get_ObjectColor() const { return ObjectColor; }

    /* The answers of an object that has no geometry, parts, bones or animation. */
    virtual bool Cast_Ray(RayCollisionTestClass &) { return false; }
    virtual void Scale(float) {}
    virtual MaterialInfoClass *Get_Material_Info() { return NULL; }
    virtual int Get_Num_Sub_Objects() const { return 0; }
    virtual RenderObjClass *Get_Sub_Object(int) const { return NULL; }
    virtual RenderObjClass *Get_Sub_Object_By_Name(const char *, int * = NULL) const {
        return NULL;
    }
    virtual RenderObjClass *Get_Sub_Object_On_Bone(int, int) const { return NULL; }
    virtual int Get_Sub_Object_Bone_Index(RenderObjClass *) const { return 0; }
    virtual int Get_Sub_Object_Bone_Index(int, int) const { return 0; }
    virtual int Add_Sub_Object_To_Bone(RenderObjClass *, int) { return 0; }
    virtual int Remove_Sub_Object(RenderObjClass *) { return 0; }
    virtual const HTreeClass *Get_HTree() const { return NULL; }
    virtual int Get_Num_Bones() { return 0; }
    virtual int Get_Bone_Index(const char *) { return 0; }
    virtual const Matrix3D &Get_Bone_Transform(const char *) { return Get_Transform(); }
    virtual const Matrix3D &Get_Bone_Transform(int) { return Get_Transform(); }
    virtual void Capture_Bone(int) {}
    virtual void Control_Bone(int, const Matrix3D &, bool = false) {}
    virtual void Set_Animation(HAnimClass *, float, int = ANIM_MODE_MANUAL) {}
    virtual HAnimClass *Peek_Animation() { return NULL; }

    /* The layer's own: false only if no ray of this type can hit it, however it stands. */
    virtual bool May_Stop_Rays(int) const { return true; }

protected:
    void Invalidate_Cached_Bounding_Volumes() const { SphereIsValid = false; }
    /* The same, and for the models that hold it. */
    virtual void Note_New_Shape();
    /* Brings a part's transform up to date. */
    virtual void Place_Sub_Object(const RenderObjClass *) {}

    Matrix3D Transform;
    SceneClass *Scene;
    RenderObjClass *Container;
    float ObjectScale;
    unsigned Pose; /* of its parts: a number that no other pose of any model has */
    bool IsForceVisible, SubObjectsAreDirty;

private:
    friend class HLodClass;
    mutable SphereClass CachedSphere;
    void *UserData;
    unsigned ObjectColor;
    int CollisionType;
    int ContainerBone;
    unsigned PlacedAtPose; /* of its container */
    mutable bool SphereIsValid;
    bool IsVisible, IsHidden, IsHiddenByBone, IsPlacedByHand;
};

typedef RefMultiListClass<RenderObjClass> RefRenderObjListClass;
typedef RefMultiListIterator<RenderObjClass> RefRenderObjListIterator;

#endif
