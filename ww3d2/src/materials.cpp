#include "model.h"

#include <map>

using namespace w3dr;

static unsigned AllEdits = 1;

void w3dr::Note_Material_Edit() {
    AllEdits++;
}

unsigned w3dr::Material_Edits() {
    return AllEdits;
}

LinearOffsetTextureMapperClass::LinearOffsetTextureMapperClass(const Vector2 &offset,
                                                               const Vector2 &per_sec, bool clamps)
    : ScaleTextureMapperClass(MAPPER_ID_LINEAR_OFFSET), FirstOffset(offset), Offset(offset),
      Rate(per_sec), Since(0), Clamps(clamps), IsEdited(false) {}

Vector2 LinearOffsetTextureMapperClass::Offset_Now() const {
    const double seconds = static_cast<int>(WW3D::Get_Sync_Time() - Since) / 1000.0;
    auto moved = [&](double offset, double rate) {
        return static_cast<float>(offset - rate * seconds - std::floor(offset - rate * seconds));
    };
    return Vector2(moved(Offset.X, Rate.X), moved(Offset.Y, Rate.Y));
}

void LinearOffsetTextureMapperClass::Set_UV_Offset_Delta(const Vector2 &per_sec) {
    Offset = Offset_Now();
    Since = WW3D::Get_Sync_Time();
    Rate = per_sec;
    IsEdited = true;
    Note_Material_Edit();
}

/* w3dr's own mappers all start at time 0, so the layer takes over one that starts later. */
void LinearOffsetTextureMapperClass::Start_At(unsigned time) {
    Offset = FirstOffset;
    Since = time;
    IsEdited |= time != 0 && !Clamps && (Rate.X != 0 || Rate.Y != 0);
}

static bool Is_Linear(const TextureMapperClass *mapper) {
    return mapper && mapper->Mapper_ID() == TextureMapperClass::MAPPER_ID_LINEAR_OFFSET;
}

static LinearOffsetTextureMapperClass *As_Linear(TextureMapperClass *mapper) {
    return Is_Linear(mapper) ? static_cast<LinearOffsetTextureMapperClass *>(mapper) : nullptr;
}

static Ref<TextureMapperClass> Make_Mapper(const w3dr_mapper_info &info) {
    using M = TextureMapperClass;
    static const int ids[] = {M::MAPPER_ID_UNKNOWN,
                              M::MAPPER_ID_ENVIRONMENT,
                              M::MAPPER_ID_CLASSIC_ENVIRONMENT,
                              M::MAPPER_ID_SCREEN,
                              M::MAPPER_ID_LINEAR_OFFSET,
                              M::MAPPER_ID_SILHOUETTE,
                              M::MAPPER_ID_SCALE,
                              M::MAPPER_ID_GRID,
                              M::MAPPER_ID_ROTATE,
                              M::MAPPER_ID_SINE_LINEAR_OFFSET,
                              M::MAPPER_ID_STEP_LINEAR_OFFSET,
                              M::MAPPER_ID_ZIGZAG_LINEAR_OFFSET,
                              M::MAPPER_ID_WS_CLASSIC_ENVIRONMENT,
                              M::MAPPER_ID_WS_ENVIRONMENT,
                              M::MAPPER_ID_GRID_CLASSIC_ENVIRONMENT,
                              M::MAPPER_ID_GRID_ENVIRONMENT,
                              M::MAPPER_ID_RANDOM,
                              M::MAPPER_ID_EDGE,
                              M::MAPPER_ID_BUMPENV,
                              M::MAPPER_ID_GRID_WS_CLASSIC_ENVIRONMENT,
                              M::MAPPER_ID_GRID_WS_ENVIRONMENT};
    if (info.type == 0 || info.type >= sizeof ids / sizeof *ids)
        return nullptr;
    if (ids[info.type] != M::MAPPER_ID_LINEAR_OFFSET)
        return Ref<M>::Adopt(new M(ids[info.type]));
    return Ref<M>::Adopt(new LinearOffsetTextureMapperClass(
        Vector2(info.uv_offset[0], info.uv_offset[1]),
        Vector2(info.uv_per_second[0], info.uv_per_second[1]), info.clamps));
}

VertexMaterialClass::VertexMaterialClass()
    : Ambient(1, 1, 1), Diffuse(1, 1, 1), Emissive(0, 0, 0), Specular(0, 0, 0), Shininess(0),
      Opacity(1), Lighting(false), UsesVertexColors(false), Edits(0) {}

VertexMaterialClass *VertexMaterialClass::Get_Preset(PresetType type) {
    static Ref<VertexMaterialClass> presets[PRESET_COUNT];
    Ref<VertexMaterialClass> &preset =
        presets[type == PRELIT_DIFFUSE ? PRELIT_DIFFUSE : PRELIT_NODIFFUSE];
    if (!preset) {
        preset = Ref<VertexMaterialClass>::Adopt(new VertexMaterialClass);
        preset->UsesVertexColors = type == PRELIT_DIFFUSE;
    }
    return preset.Share();
}

void VertexMaterialClass::Note_Edit() {
    Note_Material_Edit();
    Edits = Material_Edits();
}

void VertexMaterialClass::Set_Ambient(const Vector3 &color) {
    Ambient = color;
    Note_Edit();
}

void VertexMaterialClass::Set_Diffuse(const Vector3 &color) {
    Diffuse = color;
    Note_Edit();
}

void VertexMaterialClass::Set_Emissive(float r, float g, float b) {
    Emissive.Set(r, g, b);
    Note_Edit();
}

void VertexMaterialClass::Set_Lighting(bool lighting) {
    Lighting = lighting;
    Note_Edit();
}

TextureMapperClass *VertexMaterialClass::Peek_Mapper(int stage) {
    return stage == 0 || stage == 1 ? Mappers[stage] : nullptr;
}

void VertexMaterialClass::Make_Unique() {
    for (Ref<TextureMapperClass> &mapper : Mappers)
        if (Is_Linear(mapper) && mapper->Num_Refs() > 1) /* no other kind can be changed */
            mapper = Ref<TextureMapperClass>::Adopt(
                new LinearOffsetTextureMapperClass(*As_Linear(mapper)));
}

static w3dr_material_colors Glowing(w3dr_color color, float opacity) {
    return {{}, {}, color, {}, 0, opacity};
}

w3dr_material_colors VertexMaterialClass::Colors() const {
    if (!Lighting)
        return Glowing({1, 1, 1}, 1);
    return {To_Color(Ambient),  To_Color(Diffuse), To_Color(Emissive),
            To_Color(Specular), Shininess,         Opacity};
}

MaterialPassClass::MaterialPassClass()
    : Material(Ref<VertexMaterialClass>::Adopt(new VertexMaterialClass)), Made(), MadeAtEdit(0),
      MadeWithFactor(1) {}

MaterialPassClass::~MaterialPassClass() {
    Forget();
}

void MaterialPassClass::Forget() {
    if (Made.Generation)
        w3dr_material_release(Assets(), As<w3dr_material>(Made));
    Made = {};
}

void MaterialPassClass::Set_Material(VertexMaterialClass *mat) {
    Material = mat ? Ref<VertexMaterialClass>(mat)
                   : Ref<VertexMaterialClass>::Adopt(new VertexMaterialClass);
    Forget();
}

void MaterialPassClass::Set_Shader(ShaderClass shader) {
    Shader = shader;
    Forget();
}

/* An edit makes a new material, so that what was drawn earlier in the frame keeps the old. */
Handle MaterialPassClass::Use(float emissive_factor) {
    if (Made.Generation && MadeAtEdit == Material->Edits && MadeWithFactor == emissive_factor)
        return Made;
    Forget();
    w3dr_material_colors colors = Material->Colors();
    colors.emissive = To_Color(To_Vector(colors.emissive) * emissive_factor);
    w3dr_material_desc desc = {};
    desc.shading = To_Shading(Shader);
    desc.shading.sorted = W3DR_OFF;
    desc.colors = &colors;
    desc.unlit = !Material->Lighting && Material->UsesVertexColors;
    w3dr_material made = {};
    w3dr_material_create(Assets(), &desc, &made);
    MadeAtEdit = Material->Edits;
    MadeWithFactor = emissive_factor;
    return Made = To_Handle(made);
}

VertexMaterialClass *MaterialInfoClass::Peek_Vertex_Material(int index) {
    return index >= 0 && index < Vertex_Material_Count() ? Materials[static_cast<size_t>(index)]
                                                         : nullptr;
}

TextureClass *MaterialInfoClass::Peek_Texture(int index) {
    return index >= 0 && index < Texture_Count() ? Textures[static_cast<size_t>(index)] : nullptr;
}

void MaterialInfoClass::Replace_Texture(int index, TextureClass *newTexture) {
    if (index >= 0 && index < Texture_Count())
        Textures[static_cast<size_t>(index)] = newTexture;
}

MeshModelClass::MeshModelClass(Handle model, unsigned part, unsigned surface_count)
    : Surfaces(surface_count), Info(Ref<MaterialInfoClass>::Adopt(new MaterialInfoClass)),
      IsSorted(false), IsEdited(false), CheckedAtEdit(0) {
    WW3DAssetManager *manager = WW3DAssetManager::Get_Instance();
    std::map<uint32_t, Ref<VertexMaterialClass>> materials;
    for (unsigned i = 0; i < surface_count; i++) {
        w3dr_part_surface given = {};
        w3dr_model_get_surface(Assets(), As<w3dr_model>(model), part, i, &given);
        IsSorted |= given.sorted;
        Ref<VertexMaterialClass> &material = materials[given.material];
        if (!material)
            material = Ref<VertexMaterialClass>::Adopt(new VertexMaterialClass);
        material->Ambient = To_Vector(given.colors.ambient);
        material->Diffuse = To_Vector(given.colors.diffuse);
        material->Emissive = To_Vector(given.colors.emissive);
        material->Specular = To_Vector(given.colors.specular);
        material->Shininess = given.colors.shininess;
        material->Opacity = given.colors.opacity;
        material->Lighting = !given.unlit;

        Surface &surface = Surfaces[i];
        surface.Material = material;
        for (int stage = 0; stage < 2; stage++) {
            if (!material->Mappers[stage])
                material->Mappers[stage] = Make_Mapper(given.mappers[stage]);
            if (!manager || !*given.textures[stage])
                continue;
            surface.Files[stage] = Lower(given.textures[stage]);
            surface.Textures[stage] =
                Ref<TextureClass>::Adopt(manager->Get_Texture(given.textures[stage]));
            if (surface.Textures[stage] && std::count(Info->Textures.begin(), Info->Textures.end(),
                                                      surface.Textures[stage]) == 0)
                Info->Textures.push_back(surface.Textures[stage]);
        }
    }
    for (const auto &numbered : materials)
        Info->Materials.push_back(numbered.second);
}

MeshModelClass *MeshModelClass::Copy() const {
    auto *copy = new MeshModelClass(*this);
    copy->Info = Ref<MaterialInfoClass>::Adopt(new MaterialInfoClass(*Info));
    for (Ref<VertexMaterialClass> &material : copy->Info->Materials) {
        auto own = Ref<VertexMaterialClass>::Adopt(new VertexMaterialClass(*material));
        own->Make_Unique();
        for (Surface &surface : copy->Surfaces)
            if (surface.Material == material)
                surface.Material = own;
        material = own;
    }
    copy->Start_Scrolling(WW3D::Get_Sync_Time());
    return copy;
}

/* An instance has one offset for a whole mesh, so a mesh with several is left to w3dr. */
void MeshModelClass::Start_Scrolling(unsigned time) {
    LinearOffsetTextureMapperClass *sole = nullptr;
    for (VertexMaterialClass *material : Info->Materials) {
        LinearOffsetTextureMapperClass *mapper = As_Linear(material->Mappers[0]);
        if (sole && mapper)
            return;
        sole = mapper ? mapper : sole;
    }
    if (sole)
        sole->Start_At(time);
    CheckedAtEdit = 0;
}

void MeshModelClass::Replace_Texture(TextureClass *texture, TextureClass *new_texture) {
    for (Surface &surface : Surfaces)
        for (Ref<TextureClass> &own : surface.Textures)
            if (own && own == texture)
                own = new_texture;
    Note_Material_Edit();
}

static bool Is_Replaced(const TextureClass *texture, const std::string &file) {
    const Settings &switches = Frame::Get().Switches;
    return !file.empty() &&
           (!switches.Texturing || switches.Coloring || !texture || !texture->Is_File(file));
}

bool MeshModelClass::Is_Edited() {
    if (CheckedAtEdit == AllEdits)
        return IsEdited;
    CheckedAtEdit = AllEdits;
    IsEdited = Frame::Get().Switches.Coloring != 0;
    for (const Surface &surface : Surfaces) {
        const LinearOffsetTextureMapperClass *mapper = As_Linear(surface.Material->Mappers[0]);
        IsEdited |= surface.Material->Edits != 0 || (mapper && mapper->IsEdited) ||
                    Is_Replaced(surface.Textures[0], surface.Files[0]) ||
                    Is_Replaced(surface.Textures[1], surface.Files[1]);
    }
    return IsEdited;
}

void MeshModelClass::Describe(Instance &instance, unsigned part, const Vector2 *uv_offset) {
    if (!Is_Edited() && !uv_offset)
        return;
    const Frame &frame = Frame::Get();
    const unsigned coloring = frame.Switches.Coloring;
    auto channel = [&](int shift) { return static_cast<float>(coloring >> shift & 255) / 255; };
    const LinearOffsetTextureMapperClass *scroller = nullptr;
    for (unsigned i = 0; i < Surfaces.size(); i++) {
        const Surface &surface = Surfaces[i];
        scroller = scroller ? scroller : As_Linear(surface.Material->Mappers[0]);
        uint32_t fields = surface.Material->Edits || coloring ? uint32_t{W3DR_PART_COLORS} : 0;
        for (int stage = 0; stage < 2; stage++)
            fields |= Is_Replaced(surface.Textures[stage], surface.Files[stage])
                          ? uint32_t{W3DR_PART_TEXTURE} << stage
                          : 0;
        if (!fields)
            continue;
        w3dr_part_state &state = instance.Add_State(part, fields);
        state.surface = i + 1;
        state.colors = coloring ? Glowing({channel(16), channel(8), channel(0)}, 1)
                                : surface.Material->Colors();
        for (int stage = 0; stage < 2 && !coloring; stage++)
            if (fields & uint32_t{W3DR_PART_TEXTURE} << stage)
                state.textures[stage] = frame.Use(surface.Textures[stage]);
    }
    if (IsSorted)
        uv_offset = nullptr;
    if (scroller && (uv_offset || scroller->IsEdited)) {
        const Vector2 offset = uv_offset ? *uv_offset : scroller->Offset_Now();
        w3dr_part_state &state = instance.Add_State(part, W3DR_PART_UV_OFFSET);
        state.uv_offset[0] = offset.X;
        state.uv_offset[1] = offset.Y;
    }
}
