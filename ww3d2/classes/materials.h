/* The materials of meshes. w3dr draws a file's own, and these say what the game has changed. */
#ifndef W3DR_CLASSES_MATERIALS_H
#define W3DR_CLASSES_MATERIALS_H

#include "shaders.h"
#include "textures.h"

struct w3dr_material_colors;

class TextureMapperClass : public RefCountClass {
public:
    enum {
        MAPPER_ID_UNKNOWN,
        MAPPER_ID_LINEAR_OFFSET,
        MAPPER_ID_CLASSIC_ENVIRONMENT,
        MAPPER_ID_ENVIRONMENT,
        MAPPER_ID_SCREEN,
        MAPPER_ID_ANIMATING_1D,
        MAPPER_ID_AXIAL,
        MAPPER_ID_SILHOUETTE,
        MAPPER_ID_SCALE,
        MAPPER_ID_GRID,
        MAPPER_ID_ROTATE,
        MAPPER_ID_SINE_LINEAR_OFFSET,
        MAPPER_ID_STEP_LINEAR_OFFSET,
        MAPPER_ID_ZIGZAG_LINEAR_OFFSET,
        MAPPER_ID_WS_CLASSIC_ENVIRONMENT,
        MAPPER_ID_WS_ENVIRONMENT,
        MAPPER_ID_GRID_CLASSIC_ENVIRONMENT,
        MAPPER_ID_GRID_ENVIRONMENT,
        MAPPER_ID_RANDOM,
        MAPPER_ID_EDGE,
        MAPPER_ID_BUMPENV,
        MAPPER_ID_GRID_WS_CLASSIC_ENVIRONMENT,
        MAPPER_ID_GRID_WS_ENVIRONMENT
    };

    explicit TextureMapperClass(int id) : Id(id) {}
    virtual int Mapper_ID() const { return Id; }

private:
    int Id;
};

class ScaleTextureMapperClass : public TextureMapperClass {
public:
    explicit ScaleTextureMapperClass(int id) : TextureMapperClass(id) {}
};

class LinearOffsetTextureMapperClass : public ScaleTextureMapperClass {
public:
    LinearOffsetTextureMapperClass(const Vector2 &offset, const Vector2 &per_sec, bool clamps);
    void Set_UV_Offset_Delta(const Vector2 &per_sec);

private:
    friend class MeshModelClass;
    Vector2 Offset_Now() const;
    void Start_At(unsigned time);

    Vector2 FirstOffset, Offset, Rate; /* the offset at `Since` */
    unsigned Since;
    bool Clamps, IsEdited;
};

class VertexMaterialClass : public RefCountClass {
public:
    enum PresetType { PRELIT_DIFFUSE, PRELIT_NODIFFUSE, PRESET_COUNT };

    VertexMaterialClass();
    static VertexMaterialClass *Get_Preset(PresetType type);

    void Set_Ambient(const Vector3 &color);
    void Set_Ambient(float r, float g, float b) { Set_Ambient(Vector3(r, g, b)); }
    void Set_Diffuse(const Vector3 &color);
    void Set_Diffuse(float r, float g, float b) { Set_Diffuse(Vector3(r, g, b)); }
    void Set_Emissive(float r, float g, float b);
    void Set_Lighting(bool lighting);
    TextureMapperClass *Peek_Mapper(int stage = 0);
    /* Gives it mappers of its own. */
    void Make_Unique();

private:
    friend class MaterialPassClass;
    friend class MeshModelClass;
    void Note_Edit();
    w3dr_material_colors Colors() const;

    Vector3 Ambient, Diffuse, Emissive, Specular;
    float Shininess, Opacity;
    bool Lighting, UsesVertexColors;
    unsigned Edits; /* when it last changed; 0 if it never has */
    w3dr::Ref<TextureMapperClass> Mappers[2];
};

class MaterialPassClass : public RefCountClass {
public:
    MaterialPassClass();
    virtual ~MaterialPassClass();
    void Set_Material(VertexMaterialClass *mat);
    void Set_Shader(ShaderClass shader);

private:
    friend class w3dr::Instance;
    MaterialPassClass(const MaterialPassClass &);
    w3dr::Handle Use(float emissive_factor);
    void Forget();

    w3dr::Ref<VertexMaterialClass> Material;
    ShaderClass Shader;
    w3dr::Handle Made; /* from the two as they were at `MadeAtEdit` */
    unsigned MadeAtEdit;
    float MadeWithFactor;
};

/* A list for the game to look through. To replace a texture here changes only the list. */
class MaterialInfoClass : public RefCountClass {
public:
    int Vertex_Material_Count() const { return static_cast<int>(Materials.size()); }
    int Texture_Count() const { return static_cast<int>(Textures.size()); }
    VertexMaterialClass *Peek_Vertex_Material(int index);
    TextureClass *Peek_Texture(int index);
    void Replace_Texture(int index, TextureClass *newTexture);

private:
    friend class MeshModelClass;
    std::vector<w3dr::Ref<VertexMaterialClass> > Materials;
    std::vector<w3dr::Ref<TextureClass> > Textures;
};

class MeshGeometryClass : public RefCountClass {};

/* What the instances of a mesh share. */
class MeshModelClass : public MeshGeometryClass {
public:
    void Replace_Texture(TextureClass *texture, TextureClass *new_texture);

    /* The layer's own: gives an instance the states by which this differs from its file. */
    void Describe(w3dr::Instance &instance, unsigned part, const Vector2 *uv_offset);

private:
    friend class MeshClass;
    friend class w3dr::Instance;
    friend class w3dr::Model;

    struct Surface {
        w3dr::Ref<VertexMaterialClass> Material;
        w3dr::Ref<TextureClass> Textures[2];
        std::string Files[2];
    };

    MeshModelClass(w3dr::Handle model, unsigned part, unsigned surface_count);
    MeshModelClass *Copy() const;
    void Start_Scrolling(unsigned time);
    bool Is_Edited();

    std::vector<Surface> Surfaces;
    w3dr::Ref<MaterialInfoClass> Info;
    bool IsSorted, IsEdited;
    unsigned CheckedAtEdit;
};

#endif
