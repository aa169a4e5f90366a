/* Dazzle types are w3dr's, by number; and the chunk that names one. */
#include "library.h"

#include "chunkio.h"
#include "ini.h"

#include <climits>
#include <memory>

using namespace w3dr;

static std::string Value_Of(const INIClass &ini, const char *section, const char *entry) {
    char value[512] = "";
    ini.Get_String(section, entry, "", value, sizeof value);
    return value;
}

static std::string Section_As_Text(const INIClass &ini, const char *section) {
    std::string text = std::string("[") + section + "]\n";
    for (int i = 0; i < ini.Entry_Count(section); i++)
        text += ini.Get_Entry(section, i) +
                ("=" + Value_Of(ini, section, ini.Get_Entry(section, i))) + "\n";
    return text;
}

/* Back to text, so that one parser reads every Dazzle.INI. */
void DazzleRenderObjClass::Init_From_INI(const INIClass *ini) {
    std::string text;
    for (const char *list : {"Lensflares_List", "Dazzles_List"}) {
        text += Section_As_Text(*ini, list);
        for (int i = 0; i < ini->Entry_Count(list); i++)
            text += Section_As_Text(*ini, Value_Of(*ini, list, ini->Get_Entry(list, i)).c_str());
    }
    const char *name = "Init_From_INI.ini";
    if (w3dr_assets_add_file(Assets(), name, text.data(), text.size()) == W3DR_OK)
        w3dr_assets_load_dazzles(Assets(), name);
}

unsigned int DazzleRenderObjClass::Get_Type_ID(const char *name) {
    const w3dr_dazzle_type *type = nullptr;
    for (unsigned id = 0; name && (type = w3dr_assets_dazzle_type(Assets(), id)); id++)
        if (std::string(name) == type->name)
            return id;
    return UINT_MAX;
}

const char *DazzleRenderObjClass::Get_Type_Name(unsigned int id) {
    const w3dr_dazzle_type *type = w3dr_assets_dazzle_type(Assets(), id);
    return type ? type->name : "DEFAULT";
}

DazzleTypeClass *DazzleRenderObjClass::Get_Type_Class(unsigned int id) {
    static std::vector<std::unique_ptr<DazzleTypeClass>> types;
    if (!w3dr_assets_dazzle_type(Assets(), id))
        return nullptr;
    while (types.size() <= id)
        types.emplace_back(new DazzleTypeClass(static_cast<unsigned>(types.size())));
    return types[id].get();
}

void DazzleTypeClass::Calculate_Intensities(float &dazzle_intensity, float &dazzle_size,
                                            float &halo_intensity, const Vector3 &camera_dir,
                                            const Vector3 &dazzle_dir, const Vector3 &dir_to_dazzle,
                                            float distance) const {
    const w3dr_dazzle_intensity found =
        w3dr_dazzle_evaluate(w3dr_assets_dazzle_type(Assets(), Id), To_Vec3(camera_dir),
                             To_Vec3(dir_to_dazzle * -std::sqrt(distance)), To_Vec3(dazzle_dir));
    dazzle_intensity *= found.glare;
    dazzle_size = found.glare_size;
    halo_intensity *= found.halo;
}

TextureClass *DazzleTypeClass::Get_Dazzle_Texture() {
    const w3dr_dazzle_type *type = w3dr_assets_dazzle_type(Assets(), Id);
    WW3DAssetManager *manager = WW3DAssetManager::Get_Instance();
    Texture = Ref<TextureClass>::Adopt(type && manager ? manager->Get_Texture(type->glare_texture)
                                                       : nullptr);
    return Texture;
}

RenderObjClass *DazzlePrototypeClass::Create() {
    const unsigned id = DazzleRenderObjClass::Get_Type_ID(TypeName.c_str());
    return new DazzleRenderObjClass(id == UINT_MAX ? 0 : id);
}

WW3DErrorType DazzlePrototypeClass::Load_W3D(ChunkLoadClass &cload) {
    const uint32 name_chunk = 0x901, type_chunk = 0x902;
    for (; cload.Open_Chunk(); cload.Close_Chunk()) {
        char text[256] = "";
        cload.Read(text, (std::min)(cload.Cur_Chunk_Length(), uint32{sizeof text - 1}));
        if (cload.Cur_Chunk_ID() == name_chunk)
            Name = text;
        else if (cload.Cur_Chunk_ID() == type_chunk)
            TypeName = text;
    }
    return Name.empty() ? WW3D_ERROR_LOAD_FAILED : WW3D_ERROR_OK;
}

PrototypeClass *DazzleLoaderClass::Load_W3D(ChunkLoadClass &cload) {
    std::unique_ptr<DazzlePrototypeClass> prototype(new DazzlePrototypeClass);
    return prototype->Load_W3D(cload) == WW3D_ERROR_OK ? prototype.release() : nullptr;
}
