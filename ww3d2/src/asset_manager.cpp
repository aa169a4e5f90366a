#include "asset_index.h"
#include "chunkio.h"

#include <new>

using namespace w3dr;

WW3DAssetManager *WW3DAssetManager::TheInstance;

WW3DAssetManager::WW3DAssetManager() : WW3D_Load_On_Demand(false), Known(new Index) {
    TheInstance = this;
}

WW3DAssetManager::~WW3DAssetManager() {
    WW3DAssetManager::Free_Assets();
    for (int i = 0; i < FontCharsList.Count(); i++)
        FontCharsList[i]->Release_Ref();
    delete Known;
    if (TheInstance == this)
        TheInstance = nullptr;
}

void WW3DAssetManager::Register_Prototype_Loader(PrototypeLoaderClass *loader) {
    Known->Loaders.push_back(loader);
}

void WW3DAssetManager::Add_Prototype(PrototypeClass *newproto) {
    Prototypes.Add(newproto);
    Known->Objects[Lower(newproto->Get_Name())] = {newproto, nullptr, ""};
}

PrototypeClass *WW3DAssetManager::Find_Prototype(const char *name) {
    const auto found = Known->Objects.find(Lower(name ? name : ""));
    return found == Known->Objects.end() ? nullptr : found->second.Prototype;
}

/* The first of a name wins. */
void WW3DAssetManager::Add_From_File(PrototypeClass *prototype, FilePrototype *of_file,
                                     const char *filename) {
    if (Known->Objects
            .emplace(Lower(prototype->Get_Name()), Index::Object{prototype, of_file, filename})
            .second)
        Prototypes.Add(prototype);
    else
        prototype->DeleteSelf();
}

/* w3dr has read the chunks of the stock loaders already. */
void WW3DAssetManager::Run_Own_Loaders(const char *filename) {
    auto is_own = [](PrototypeLoaderClass *loader) {
        return loader != &_ParticleEmitterLoader && loader != &_AggregateLoader;
    };
    if (std::none_of(Known->Loaders.begin(), Known->Loaders.end(), is_own))
        return;
    HostFile file(filename);
    if (!file.Peek())
        return;
    for (ChunkLoadClass chunks(file.Peek()); chunks.Open_Chunk(); chunks.Close_Chunk()) {
        const auto loader = std::find_if(
            Known->Loaders.begin(), Known->Loaders.end(), [&](PrototypeLoaderClass *known) {
                return is_own(known) &&
                       static_cast<uint32>(known->Chunk_Type()) == chunks.Cur_Chunk_ID();
            });
        if (PrototypeClass *prototype =
                loader == Known->Loaders.end() ? nullptr : (*loader)->Load_W3D(chunks))
            Add_From_File(prototype, nullptr, filename);
    }
}

bool WW3DAssetManager::Load_3D_Assets(const char *filename) {
    FileContents contents;
    if (!filename || !HostFile::Exists(filename) || !Read_Contents(filename, contents))
        return false;
    for (const std::string &name : contents.Hierarchies)
        Known->Hierarchies.emplace(Lower(name), filename);
    for (const std::string &name : contents.Animations)
        Known->Animations.emplace(Lower(name), Index::Animation{filename, nullptr});
    Run_Own_Loaders(filename);

    auto has_loader = [&](PrototypeLoaderClass &stock) {
        return std::any_of(
            Known->Loaders.begin(), Known->Loaders.end(),
            [&](PrototypeLoaderClass *known) { return known->Chunk_Type() == stock.Chunk_Type(); });
    };
    for (FilePrototype *prototype : contents.Prototypes) {
        const bool is_wanted = prototype->IsAggregate ? has_loader(_AggregateLoader)
                                                      : prototype->Class != W3DR_CLASS_EMITTER ||
                                                            has_loader(_ParticleEmitterLoader);
        if (is_wanted && prototype->Class != W3DR_CLASS_DAZZLE) {
            Add_From_File(prototype, prototype, filename);
            continue;
        }
        if (const Ref<Model> dazzle = is_wanted ? prototype->Load() : nullptr)
            Add_From_File(new DazzlePrototypeClass(prototype->Get_Name(),
                                                   dazzle->Parts[0].DazzleType.c_str()),
                          nullptr, filename);
        prototype->DeleteSelf();
    }
    return true;
}

static std::string Before_Dot(const std::string &name) {
    return name.substr(0, name.find('.'));
}

PrototypeClass *WW3DAssetManager::Require_Prototype(const std::string &name) {
    if (!Find_Prototype(name.c_str()) && WW3D_Load_On_Demand)
        Load_3D_Assets((Before_Dot(name) + ".w3d").c_str());
    return Find_Prototype(name.c_str());
}

void WW3DAssetManager::Require_Hierarchy(const std::string &name) {
    if (!Known->Hierarchies.count(Lower(name)) && WW3D_Load_On_Demand)
        Load_3D_Assets((name + ".w3d").c_str());
    const auto found = Known->Hierarchies.find(Lower(name));
    if (found != Known->Hierarchies.end())
        w3dr_assets_load(Assets(), found->second.c_str(), nullptr);
}

RenderObjClass *WW3DAssetManager::Create_Render_Obj(const char *name) {
    if (name && Same_Name(name, "NULL"))
        return Model::Find("NULL")->Create();
    PrototypeClass *prototype = name ? Require_Prototype(name) : nullptr;
    return prototype ? prototype->Create() : nullptr;
}

HAnimClass *WW3DAssetManager::Get_HAnim(const char *name) {
    if (!name)
        return nullptr;
    const std::string key = Lower(name);
    if (!Known->Animations.count(key) && WW3D_Load_On_Demand &&
        key.find('.') != std::string::npos && Known->MissingAnimations.insert(key).second)
        Load_3D_Assets((std::string(After_Dot(name)) + ".w3d").c_str());
    const auto found = Known->Animations.find(key);
    if (found == Known->Animations.end())
        return nullptr;
    Index::Animation &animation = found->second;
    if (!animation.Loaded) {
        Require_Hierarchy(Before_Dot(name));
        animation.Loaded = Load_Animation(name, animation.File);
    }
    return animation.Loaded.Share();
}

TextureClass *WW3DAssetManager::Get_Texture(const char *filename, MipCountType mip_level_count,
                                            WW3DFormat, bool, TextureBaseClass::TexAssetType,
                                            bool) {
    if (!filename || !*filename)
        return nullptr;
    const std::string name = Lower(filename);
    TextureClass *texture = TextureHash.Get(StringClass(name.c_str()));
    if (!texture) {
        texture = new TextureClass(name, mip_level_count);
        TextureHash.Insert(texture->Get_Texture_Name(), texture);
        if (!Frame::Get().Switches.Thumbnails || mip_level_count == MIP_LEVELS_1)
            texture->Init();
    }
    texture->Add_Ref();
    return texture;
}

FontCharsClass *WW3DAssetManager::Get_FontChars(const char *name, int point_size, bool is_bold) {
    for (int i = 0; i < FontCharsList.Count(); i++) {
        FontCharsClass *font = FontCharsList[i];
        if (Same_Name(font->Name.c_str(), name) && font->PointSize == point_size &&
            font->IsBold == is_bold)
            return Ref<FontCharsClass>(font).Share();
    }
    auto *font = new FontCharsClass(name, point_size, is_bold);
    FontCharsList.Add(font);
    return Ref<FontCharsClass>(font).Share();
}

/* Empties a container of the host's with no call but its constructor. */
template <class Container> static void Renew(Container &container) {
    container.~Container();
    ::new (static_cast<void *>(&container)) Container;
}

/* The game fills the table too, each texture under its own name. */
void WW3DAssetManager::Release_Textures(bool unused_only) {
    std::vector<std::pair<std::string, TextureClass *>> held;
    for (TextureClass *texture : TextureClass::All())
        for (const std::string &key : std::set<std::string>{
                 texture->File, static_cast<const char *>(texture->Get_Texture_Name())})
            if (!key.empty() && TextureHash.Get(StringClass(key.c_str())) == texture)
                held.emplace_back(key, texture);
    Renew(TextureHash);
    for (const auto &entry : held)
        if (unused_only && entry.second->Num_Refs() > 1)
            TextureHash.Insert(StringClass(entry.first.c_str()), entry.second);
        else
            entry.second->Release_Ref();
    Trim_Assets();
}

void WW3DAssetManager::Release_All_Textures() {
    Release_Textures(false);
}

void WW3DAssetManager::Release_Unused_Assets() {
    Release_Textures(true);
}

template <class Map, class Test> static void Keep_If(Map &map, Test is_kept) {
    for (auto at = map.begin(); at != map.end();)
        at = is_kept(at->second) ? std::next(at) : map.erase(at);
}

void WW3DAssetManager::Free_Assets_With_Exclusion_List(
    const DynamicVectorClass<StringClass> &model_exclusion_list) {
    std::set<std::string> stems;
    for (int i = 0; i < model_exclusion_list.Count(); i++)
        stems.insert(Before_Dot(Lower(static_cast<const char *>(model_exclusion_list[i]))));
    auto is_listed = [&](const std::string &file) {
        return stems.count(Before_Dot(Lower(file))) > 0;
    };
    Keep_If(Known->Hierarchies, is_listed);
    Keep_If(Known->Animations,
            [&](const Index::Animation &animation) { return is_listed(animation.File); });
    Keep_If(Known->Objects, [&](const Index::Object &object) {
        const std::string name = object.Prototype->Get_Name();
        return name.find('#') == std::string::npos &&
               is_listed(object.File.empty() ? name : object.File);
    });
    Known->MissingAnimations.clear();

    std::vector<PrototypeClass *> all;
    all.reserve(static_cast<size_t>(Prototypes.Count()));
    for (int i = 0; i < Prototypes.Count(); i++)
        all.push_back(Prototypes[i]);
    Renew(Prototypes);
    for (PrototypeClass *prototype : all)
        if (Find_Prototype(prototype->Get_Name()) == prototype)
            Prototypes.Add(prototype);
        else
            prototype->DeleteSelf();
    Release_Textures(true);
}

void WW3DAssetManager::Free_Assets() {
    WW3DAssetManager::Free_Assets_With_Exclusion_List(DynamicVectorClass<StringClass>());
    Release_Textures(false);
}
