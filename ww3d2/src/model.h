/* A model of w3dr's as WW3D2 sees it, and one use of it. */
#ifndef W3DR_WW3D2_MODEL_H
#define W3DR_WW3D2_MODEL_H

#include "frame.h"

namespace w3dr {

/* Rises with every change to any material, so that a model need look only after one. */
void Note_Material_Edit();
unsigned Material_Edits();

/* What all objects of one prototype share. */
class Model : public RefCountClass {
public:
    struct Part {
        std::string Name, DazzleType;
        w3dr_part_info Info; /* but for its names */
        AABoxClass Box;
        Ref<MeshModelClass> Materials; /* NULL unless it is a mesh */
        int Collision_Type() const {
            return static_cast<int>(Info.collisions << 1) | COLL_TYPE_ALL;
        }
    };

    /* A sub-object. w3dr has flattened a nested model, so that is a run of parts. */
    struct Entry {
        std::string Name;
        unsigned First, Count; /* a NULL has no parts */
        unsigned Bone, FirstLevel, LastLevel;
        AABoxClass Box;
        Ref<Model> Nested; /* NULL for a mesh, a box or a dazzle */
        bool DrawsItself;  /* an instance cannot draw all of it */
    };

    /* From the files that are loaded. NULL if they do not define it. */
    static Ref<Model> Find(const std::string &name);
    ~Model() override;

    RenderObjClass *Create();
    RenderObjClass *Create_Entry(const Entry &entry);
    int Class_ID() const;
    bool Has_Edited_Materials();

    w3dr_model Resource;
    w3dr_instance_desc Plain = {}; /* what each of its instances starts as */
    std::string Name;
    w3dr_class Class;
    unsigned LevelCount, DrawnLevel;
    HTreeClass Tree;
    std::vector<Matrix3D> RestPose;
    std::vector<Part> Parts;
    std::vector<Entry> Entries;
    std::vector<unsigned> UnloadedParts; /* of kinds for which no loader is registered */
    int BoundingBox = -1;                /* the part that stands for its bounds */
    int CollisionType = COLL_TYPE_ALL;
    Counts PerInstance = {};

private:
    explicit Model(w3dr_model resource);
    void Read_Bones(unsigned count);
    void Read_Part(unsigned index);
    void Read_Entries(const std::vector<std::string> &entry_of_part);
    void Add_Null_Entries(const FilePrototype &prototype);
    RenderObjClass *Create_Part(unsigned part);

    unsigned CheckedAtEdit = 0;
    bool HasEditedMaterials = false;
};

int To_Class_ID(w3dr_class of);
/* An emitter, a sphere or a ring. */
RenderObjClass *Create_Effect(Model *model);

/* Only one may exist at a time, since it fills the frame's scratch arrays. */
class Instance {
public:
    Instance(const Model &model, const Matrix3D &world, float size);

    w3dr_part_state &Add_State(unsigned part, uint32_t fields);
    void Hide(unsigned part, bool hidden) { Add_State(part, W3DR_PART_HIDDEN).hidden = hidden; }

    void Draw(RenderInfoClass &rinfo);
    /* Gives the part that it hit, if that is nearer than the test's last hit; or else -1. */
    int Cast(RayCollisionTestClass &test);
    /* With the states and controls that have been added. */
    const w3dr_instance_desc &Finished();

    w3dr_instance_desc Desc;
    Scratch &Room;

private:
    void Draw_Faded(w3dr_draw_list *list, float fade);

    const Model &Source;
};

/* A box of one colour, from 0 to 1 along X and from -1/2 to 1/2 along Y and Z. */
void Draw_Box(CameraClass &camera, const Matrix3D &place, const Vector3 &color, float opacity);

} // namespace w3dr

#endif
