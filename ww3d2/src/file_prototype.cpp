#include "asset_index.h"
#include "chunkio.h"

#include <cstring>

namespace w3dr {

FilePrototype::FilePrototype(const w3dr_prototype &defined, std::string file)
    : Name(defined.name), File(std::move(file)), Class(defined.class_id),
      IsAggregate(defined.is_aggregate),
      SubObjects(defined.sub_objects, defined.sub_objects + defined.sub_object_count),
      Sites(defined.sites, defined.sites + defined.sub_object_count), Hierarchy(defined.hierarchy) {
}

FilePrototype *FilePrototype::Find(const std::string &name) {
    WW3DAssetManager *manager = WW3DAssetManager::Get_Instance();
    if (!manager)
        return nullptr;
    const auto found = manager->Known->Objects.find(Lower(name));
    return found == manager->Known->Objects.end() ? nullptr : found->second.OfFile;
}

/* A trim may have taken any of these files from w3dr since the manager loaded it. */
void FilePrototype::Gather() {
    if (IsGathering || Built)
        return;
    IsGathering = true;
    w3dr_assets_load(Assets(), File.c_str(), nullptr);
    if (WW3DAssetManager *manager = WW3DAssetManager::Get_Instance()) {
        if (!Hierarchy.empty())
            manager->Require_Hierarchy(Hierarchy);
        for (const std::string &name : SubObjects)
            if (FilePrototype *part =
                    !Same_Name(name.c_str(), "NULL") && manager->Require_Prototype(name)
                        ? Find(name)
                        : nullptr)
                part->Gather();
    }
    IsGathering = false;
}

Ref<Model> FilePrototype::Load() {
    if (!Built) {
        Gather();
        Built = Model::Find(Name);
    }
    return Built;
}

RenderObjClass *FilePrototype::Create() {
    return Load() ? Built->Create() : nullptr;
}

bool Read_Contents(const std::string &file, FileContents &contents) {
    struct Listing {
        const std::string &File;
        FileContents &Contents;
    } listing = {file, contents};
    auto visit = [](void *user, const w3dr_prototype *defined) {
        const Listing &to = *static_cast<Listing *>(user);
        if (defined->kind == W3DR_PROTOTYPE_MODEL)
            to.Contents.Prototypes.push_back(new FilePrototype(*defined, to.File));
        else
            (defined->kind == W3DR_PROTOTYPE_HIERARCHY ? to.Contents.Hierarchies
                                                       : to.Contents.Animations)
                .emplace_back(defined->name);
    };
    return w3dr_assets_list_prototypes(Assets(), file.c_str(), visit, &listing) == W3DR_OK;
}

namespace {

class FileAnimation : public HAnimClass {
public:
    FileAnimation(w3dr_animation animation, const w3dr_animation_info &info) : Info(info) {
        Animation = To_Handle(animation);
    }
    ~FileAnimation() override { w3dr_animation_release(Assets(), As<w3dr_animation>(Animation)); }
    float Get_Frame_Rate() override { return Info.frames_per_second; }
    int Get_Num_Frames() override { return static_cast<int>(Info.frame_count); }

private:
    w3dr_animation_info Info;
};

} // namespace

Ref<HAnimClass> Load_Animation(const std::string &name, const std::string &file) {
    w3dr_assets_load(Assets(), file.c_str(), nullptr);
    NoLoadingOnDemand ban;
    w3dr_animation animation = {};
    w3dr_animation_info info = {};
    if (w3dr_assets_animation_info(Assets(), name.c_str(), &info) != W3DR_OK ||
        w3dr_animation_find(Assets(), name.c_str(), &animation) != W3DR_OK)
        return nullptr;
    return Ref<HAnimClass>::Adopt(new FileAnimation(animation, info));
}

/* Makes the open chunk a file of its own, named after its bytes so that it is kept but once. */
static PrototypeClass *Load_Chunk(ChunkLoadClass &cload) {
    const uint32_t header[2] = {static_cast<uint32_t>(cload.Cur_Chunk_ID()),
                                static_cast<uint32_t>(cload.Cur_Chunk_Length()) | 0x80000000};
    std::string bytes(sizeof header + cload.Cur_Chunk_Length(), '\0');
    memcpy(&bytes[0], header, sizeof header);
    cload.Read(&bytes[sizeof header], cload.Cur_Chunk_Length());
    const std::string name = "chunk " + std::to_string(std::hash<std::string>()(bytes)) + ".w3d";
    FileContents contents;
    if (w3dr_assets_add_file(Assets(), name.c_str(), bytes.data(), bytes.size()) == W3DR_OK)
        Read_Contents(name, contents);
    return contents.Prototypes.empty() ? nullptr : contents.Prototypes[0];
}

} // namespace w3dr

ParticleEmitterLoaderClass _ParticleEmitterLoader;
AggregateLoaderClass _AggregateLoader;

PrototypeClass *ParticleEmitterLoaderClass::Load_W3D(ChunkLoadClass &cload) {
    return w3dr::Load_Chunk(cload);
}

PrototypeClass *AggregateLoaderClass::Load_W3D(ChunkLoadClass &cload) {
    return w3dr::Load_Chunk(cload);
}
