#include "model.h"

#include "file_prototype.h"

namespace w3dr {

int To_Class_ID(w3dr_class of) {
    using Object = RenderObjClass;
    static const int ids[] = {Object::CLASSID_NULL,
                              Object::CLASSID_MESH,
                              Object::CLASSID_HLOD,
                              Object::CLASSID_COLLECTION,
                              Object::CLASSID_OBBOX,
                              Object::CLASSID_DAZZLE,
                              Object::CLASSID_PARTICLEEMITTER,
                              Object::CLASSID_SPHERE,
                              Object::CLASSID_RING};
    return ids[of];
}

static bool Is_Effect(w3dr_class of) {
    return of == W3DR_CLASS_EMITTER || of == W3DR_CLASS_SPHERE || of == W3DR_CLASS_RING;
}

Ref<Model> Model::Find(const std::string &name) {
    w3dr_model resource = {};
    {
        NoLoadingOnDemand ban;
        if (w3dr_model_find(Assets(), name.c_str(), &resource) != W3DR_OK)
            return nullptr;
    }
    return Ref<Model>::Adopt(new Model(resource));
}

Model::Model(w3dr_model resource) : Resource(resource) {
    w3dr_model_info info = {};
    w3dr_model_get_info(Assets(), Resource, &info);
    Name = info.name;
    Class = info.class_id;
    LevelCount = info.lod_count;
    DrawnLevel = info.starting_lod;
    Plain.model = Resource;
    Plain.transform = To_Transform(Matrix3D(true));
    Plain.coarser = LevelCount - 1 - DrawnLevel;
    Plain.whole_frames = true;
    Plain.style.no_dazzles = true;
    Read_Bones(info.bone_count);

    std::vector<std::string> entry_of_part;
    for (unsigned i = 0; i < info.part_count; i++) {
        Read_Part(i);
        entry_of_part.emplace_back(Parts[i].Info.entry);
    }
    if (Class == W3DR_CLASS_HLOD || Class == W3DR_CLASS_COLLECTION)
        Read_Entries(entry_of_part);
}

Model::~Model() {
    w3dr_model_release(Assets(), Resource);
}

void Model::Read_Bones(unsigned count) {
    std::vector<w3dr_transform> pose(count);
    w3dr_model_pose(Assets(), &Plain, pose.data(), nullptr);
    for (unsigned i = 0; i < count; i++) {
        w3dr_bone_desc bone = {};
        w3dr_model_get_bone(Assets(), Resource, i, &bone);
        Tree.Parents.push_back(static_cast<int>(bone.parent));
        RestPose.push_back(To_Matrix(pose[i]));
    }
}

void Model::Read_Part(unsigned index) {
    Part part = {};
    w3dr_part_info &info = part.Info;
    w3dr_model_get_part(Assets(), Resource, index, &info);
    part.Name = info.name;
    part.DazzleType = info.dazzle_type;
    const Vector3 low = To_Vector(info.bounds.min), high = To_Vector(info.bounds.max);
    part.Box = Box_Of(low + high, high - low, 0.5F);
    CollisionType |= part.Collision_Type();

    if (info.class_id == W3DR_CLASS_MESH) {
        FilePrototype *prototype = FilePrototype::Find(part.Name);
        part.Materials = prototype ? prototype->Materials : nullptr;
        if (!part.Materials || part.Materials->Surfaces.size() != info.surface_count) {
            part.Materials = Ref<MeshModelClass>::Adopt(
                new MeshModelClass(To_Handle(Resource), index, info.surface_count));
            part.Materials->Start_Scrolling(prototype ? prototype->LoadedAt : 0);
        }
        if (prototype)
            prototype->Materials = part.Materials;
    }
    if (part.Materials && info.first_lod <= DrawnLevel && DrawnLevel <= info.last_lod) {
        PerInstance.Vertices += info.vertex_count;
        PerInstance.Skins += info.is_skin ? 1 : 0;
        PerInstance.SortedTriangles += part.Materials->IsSorted ? info.triangle_count : 0;
    }
    Parts.push_back(part);
}

void Model::Read_Entries(const std::vector<std::string> &entry_of_part) {
    for (unsigned first = 0, end = 0; first < Parts.size(); first = end) {
        const Part &part = Parts[first];
        const bool is_nested = entry_of_part[first] != part.Name;
        Entry entry = {entry_of_part[first], first,    0,       part.Info.bone, part.Info.first_lod,
                       part.Info.last_lod,   part.Box, nullptr, false};
        do {
            entry.DrawsItself |= Parts[end].Info.class_id == W3DR_CLASS_DAZZLE ||
                                 Is_Effect(Parts[end].Info.class_id);
            end++;
        } while (is_nested && end < Parts.size() && entry_of_part[end] == entry.Name &&
                 Parts[end].Info.bone == part.Info.bone &&
                 Parts[end].Info.first_lod == part.Info.first_lod);
        entry.Count = end - first;

        if (is_nested || Is_Effect(part.Info.class_id)) {
            FilePrototype *prototype = FilePrototype::Find(entry.Name);
            entry.Nested = prototype ? prototype->Load() : nullptr;
            for (unsigned i = first; !entry.Nested && i < end; i++)
                UnloadedParts.push_back(i);
            if (!entry.Nested)
                continue;
            Ref<RenderObjClass>::Adopt(entry.Nested->Create())
                ->Get_Obj_Space_Bounding_Box(entry.Box);
        }
        if (!is_nested && part.Info.class_id == W3DR_CLASS_BOX && !part.Info.keeps_world_axes &&
            part.Info.last_lod == LevelCount - 1 &&
            Same_Name(After_Dot(part.Name.c_str()), "BOUNDINGBOX"))
            BoundingBox = static_cast<int>(first);
        Entries.push_back(entry);
    }
    if (const FilePrototype *prototype = FilePrototype::Find(Name))
        Add_Null_Entries(*prototype);
}

/* w3dr leaves these out, but the game counts them. */
void Model::Add_Null_Entries(const FilePrototype &prototype) {
    auto next = Entries.begin();
    for (size_t i = 0; i < prototype.SubObjects.size() && !prototype.IsAggregate; i++) {
        const char *name = prototype.SubObjects[i].c_str();
        const w3dr_sub_object_site &site = prototype.Sites[i];
        if (Same_Name(name, "NULL"))
            next = Entries.insert(next, {"NULL", 0, 0, site.bone < RestPose.size() ? site.bone : 0,
                                         site.lod == UINT32_MAX ? 0 : site.lod, site.lod,
                                         Bounds().Box(), Find("NULL"), false});
        if (next != Entries.end() && Same_Name(name, next->Name.c_str()))
            ++next;
    }
}

int Model::Class_ID() const {
    return Class == W3DR_CLASS_BOX && Parts[0].Info.keeps_world_axes
               ? int{RenderObjClass::CLASSID_AABOX}
               : To_Class_ID(Class);
}

RenderObjClass *Model::Create_Part(unsigned part) {
    if (Parts[part].Info.class_id == W3DR_CLASS_DAZZLE)
        return DazzlePrototypeClass("", Parts[part].DazzleType.c_str()).Create();
    return Parts[part].Materials ? new MeshClass(this, part) : new PartClass(this, part);
}

RenderObjClass *Model::Create() {
    if (Is_Effect(Class))
        return Create_Effect(this);
    return Parts.empty() || Class == W3DR_CLASS_HLOD || Class == W3DR_CLASS_COLLECTION
               ? new HLodClass(this)
               : Create_Part(0);
}

RenderObjClass *Model::Create_Entry(const Entry &entry) {
    return entry.Nested ? entry.Nested->Create() : Create_Part(entry.First);
}

bool Model::Has_Edited_Materials() {
    if (CheckedAtEdit != Material_Edits()) {
        CheckedAtEdit = Material_Edits();
        HasEditedMaterials = std::any_of(Parts.begin(), Parts.end(), [](const Part &part) {
            return part.Materials && part.Materials->Is_Edited();
        });
    }
    return HasEditedMaterials;
}

} // namespace w3dr

int HTreeClass::Get_Parent_Index(int bone_indx) const {
    return static_cast<size_t>(bone_indx) < Parents.size() ? Parents[static_cast<size_t>(bone_indx)]
                                                           : 0;
}
