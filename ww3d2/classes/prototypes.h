/* The asset manager keeps prototypes by name, which make render objects. */
#ifndef W3DR_CLASSES_PROTOTYPES_H
#define W3DR_CLASSES_PROTOTYPES_H

#include "ffactory.h"
#include "hashtemplate.h"
#include "objects.h"
#include "simplevec.h"
#include "slist.h"

class FontCharsClass;

class PrototypeClass {
public:
    virtual const char *Get_Name() const = 0;
    virtual int Get_Class_ID() const = 0;
    virtual RenderObjClass *Create() = 0;
    virtual void DeleteSelf() = 0;

protected:
    virtual ~PrototypeClass() {}
};

class PrototypeLoaderClass {
public:
    virtual ~PrototypeLoaderClass() {}
    virtual int Chunk_Type() = 0;
    /* Reads the chunk that is open. NULL if it is not sound. */
    virtual PrototypeClass *Load_W3D(ChunkLoadClass &cload) = 0;
};

/* As in the original, a file's emitters and aggregates load only once these are registered. */
class ParticleEmitterLoaderClass : public PrototypeLoaderClass {
public:
    virtual int Chunk_Type() { return 0x500; }
    virtual PrototypeClass *Load_W3D(ChunkLoadClass &cload);
};

class AggregateLoaderClass : public PrototypeLoaderClass {
public:
    virtual int Chunk_Type() { return 0x600; }
    virtual PrototypeClass *Load_W3D(ChunkLoadClass &cload);
};

extern ParticleEmitterLoaderClass _ParticleEmitterLoader;
extern AggregateLoaderClass _AggregateLoader;

/* The game's manager only counts these. */
class Font3DDataClass : public RefCountClass {};

namespace w3dr {
class FilePrototype;
}

class WW3DAssetManager {
public:
    WW3DAssetManager();
    virtual ~WW3DAssetManager();
    static WW3DAssetManager *Get_Instance() { return TheInstance; }

    virtual bool Load_3D_Assets(const char *filename);
    void Set_WW3D_Load_On_Demand(bool on_off) { WW3D_Load_On_Demand = on_off; }
    virtual void Register_Prototype_Loader(PrototypeLoaderClass *loader);
    void Add_Prototype(PrototypeClass *newproto);
    PrototypeClass *Find_Prototype(const char *name);

    virtual RenderObjClass *Create_Render_Obj(const char *name);
    virtual HAnimClass *Get_HAnim(const char *name);
    virtual TextureClass *
    Get_Texture(const char *filename, MipCountType mip_level_count = MIP_LEVELS_ALL,
                WW3DFormat texture_format = WW3D_FORMAT_UNKNOWN, bool allow_compression = true,
                TextureBaseClass::TexAssetType type = TextureBaseClass::TEX_REGULAR,
                bool allow_reduction = true);
    virtual FontCharsClass *Get_FontChars(const char *name, int point_size, bool is_bold = false);

    virtual void Free_Assets();
    virtual void
    Free_Assets_With_Exclusion_List(const DynamicVectorClass<StringClass> &model_exclusion_list);
    virtual void Release_Unused_Assets();
    virtual void Release_All_Textures();

protected:
    DynamicVectorClass<PrototypeClass *> Prototypes;
    HashTemplateClass<StringClass, TextureClass *> TextureHash; /* with a reference to each */
    SimpleDynVecClass<FontCharsClass *> FontCharsList;          /* the same */
    SList<Font3DDataClass> Font3DDatas;
    bool WW3D_Load_On_Demand;

private:
    friend class w3dr::FilePrototype;
    struct Index;

    WW3DAssetManager(const WW3DAssetManager &);
    PrototypeClass *Require_Prototype(const std::string &name);
    void Require_Hierarchy(const std::string &name);
    void Add_From_File(PrototypeClass *prototype, w3dr::FilePrototype *of_file,
                       const char *filename);
    void Run_Own_Loaders(const char *filename);
    void Release_Textures(bool unused_only);

    static WW3DAssetManager *TheInstance;
    Index *Known;
};

#endif
