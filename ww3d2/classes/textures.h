/* Textures, and the surfaces through which their texels are read and written. */
#ifndef W3DR_CLASSES_TEXTURES_H
#define W3DR_CLASSES_TEXTURES_H

#include "basics.h"

enum WW3DFormat {
    WW3D_FORMAT_UNKNOWN,
    WW3D_FORMAT_R8G8B8,
    WW3D_FORMAT_A8R8G8B8,
    WW3D_FORMAT_X8R8G8B8,
    WW3D_FORMAT_R5G6B5,
    WW3D_FORMAT_X1R5G5B5,
    WW3D_FORMAT_A1R5G5B5,
    WW3D_FORMAT_A4R4G4B4,
    WW3D_FORMAT_R3G3B2,
    WW3D_FORMAT_A8,
    WW3D_FORMAT_A8R3G3B2,
    WW3D_FORMAT_X4R4G4B4,
    WW3D_FORMAT_A8P8,
    WW3D_FORMAT_P8,
    WW3D_FORMAT_L8,
    WW3D_FORMAT_A8L8,
    WW3D_FORMAT_A4L4,
    WW3D_FORMAT_U8V8,
    WW3D_FORMAT_L6V5U5,
    WW3D_FORMAT_X8L8V8U8,
    WW3D_FORMAT_DXT1,
    WW3D_FORMAT_DXT2,
    WW3D_FORMAT_DXT3,
    WW3D_FORMAT_DXT4,
    WW3D_FORMAT_DXT5,
    WW3D_FORMAT_COUNT
};

enum MipCountType {
    MIP_LEVELS_ALL,
    MIP_LEVELS_1,
    MIP_LEVELS_2,
    MIP_LEVELS_3,
    MIP_LEVELS_4,
    MIP_LEVELS_5,
    MIP_LEVELS_6,
    MIP_LEVELS_7,
    MIP_LEVELS_8,
    MIP_LEVELS_10,
    MIP_LEVELS_11,
    MIP_LEVELS_12,
    MIP_LEVELS_MAX
};

/* A format with a palette, with slopes or with blocks becomes A8R8G8B8. What would fall outside
 * the surface is left out. */
class SurfaceClass : public RefCountClass {
public:
    struct SurfaceDescription {
        SurfaceDescription() : Format(WW3D_FORMAT_UNKNOWN), Width(0), Height(0) {}

        WW3DFormat Format;
        unsigned int Width, Height;
    };

    SurfaceClass(unsigned int width, unsigned int height, WW3DFormat format);
    void Get_Description(SurfaceDescription &surface_desc) { surface_desc = Description; }
    void *Lock(int *pitch);
    void Unlock();
    void Clear();
    void Copy(unsigned int dstx, unsigned int dsty, unsigned int srcx, unsigned int srcy,
              unsigned int width, unsigned int height, const SurfaceClass *other);
    void DrawPixel(unsigned int x, unsigned int y, unsigned int color);
    void DrawHLine(unsigned int y, unsigned int x1, unsigned int x2, unsigned int color);

private:
    friend class TextureClass;
    size_t Offset(unsigned x, unsigned y) const;
    void Read_RGBA(unsigned x, unsigned y, unsigned count, unsigned char *rgba) const;
    void Write_RGBA(unsigned x, unsigned y, const unsigned char *rgba);
    void Note_Edit();

    SurfaceDescription Description;
    std::vector<unsigned char> Bytes;
    TextureClass *Owner; /* that it is a live view of; or NULL */
};

class TextureFilterClass {
public:
    enum FilterType {
        FILTER_TYPE_NONE,
        FILTER_TYPE_FAST,
        FILTER_TYPE_BEST,
        FILTER_TYPE_DEFAULT,
        FILTER_TYPE_COUNT
    };
    enum TxtAddrMode { TEXTURE_ADDRESS_REPEAT, TEXTURE_ADDRESS_CLAMP };

    FilterType Get_Min_Filter() const { return MinFilter; }
    FilterType Get_Mag_Filter() const { return MagFilter; }
    FilterType Get_Mip_Mapping() const { return MipFilter; }
    TxtAddrMode Get_U_Addr_Mode() const { return UMode; }
    TxtAddrMode Get_V_Addr_Mode() const { return VMode; }
    void Set_Min_Filter(FilterType filter);
    void Set_Mag_Filter(FilterType filter);
    void Set_Mip_Mapping(FilterType mipmap);
    void Set_U_Addr_Mode(TxtAddrMode mode);
    void Set_V_Addr_Mode(TxtAddrMode mode);

private:
    friend class TextureClass;
    TextureFilterClass(TextureClass *owner, MipCountType mips);
    TextureFilterClass &operator=(const TextureFilterClass &);

    TextureClass *Owner;
    FilterType MinFilter, MagFilter, MipFilter;
    TxtAddrMode UMode, VMode;
    bool UModeIsSet, VModeIsSet; /* or else a file's meshes decide */
};

class TextureBaseClass : public RefCountClass {
public:
    enum PoolType { POOL_DEFAULT, POOL_MANAGED, POOL_SYSTEMMEM };
    enum TexAssetType { TEX_REGULAR, TEX_CUBEMAP, TEX_VOLUME };

    const StringClass &Get_Texture_Name() const { return Name; }
    void Set_Texture_Name(const char *name) { Name = name; }
    bool Is_Initialized() const { return Texture.Generation != 0; }
    unsigned int Get_Mip_Level_Count() const;
    virtual void Init() = 0;

protected:
    explicit TextureBaseClass(MipCountType mips);

    StringClass Name;
    MipCountType Mips;
    unsigned Width, Height; /* once it is initialized */
    w3dr::Handle Texture;
};

class TextureClass : public TextureBaseClass {
public:
    TextureClass(unsigned int width, unsigned int height, WW3DFormat format,
                 MipCountType mip_level_count = MIP_LEVELS_ALL, PoolType pool = POOL_MANAGED,
                 bool rendertarget = false, bool allow_reduction = true);
    TextureClass(SurfaceClass *surface, MipCountType mip_level_count = MIP_LEVELS_ALL);
    virtual ~TextureClass();

    virtual void Init();
    TextureFilterClass &Get_Filter();
    void Get_Level_Description(SurfaceClass::SurfaceDescription &desc, unsigned int level = 0);
    /* Level 0 is a live view. A smaller one is a copy, since w3dr makes the mipmaps. */
    SurfaceClass *Get_Surface_Level(unsigned int level = 0);

    /* The layer's own. */
    w3dr::Handle Use(); /* as it is now, whatever is done to it later in the frame */
    bool Is_File(const std::string &name) const {
        return !IsEdited && !File.empty() && File == name;
    }
    static const std::vector<TextureClass *> &All();

private:
    friend class SurfaceClass;
    friend class TextureFilterClass;
    friend class WW3DAssetManager;
    TextureClass(const std::string &file, MipCountType mips);
    TextureClass(const TextureClass &);
    void Note_Edit();
    void Own_Surface(unsigned width, unsigned height, WW3DFormat format);
    void Read_Texels();
    void Upload();
    void Apply_Filter();

    std::string File;
    TextureFilterClass Filter;
    WW3DFormat Format;
    w3dr::Ref<SurfaceClass> Surface; /* a file's is made when it is asked for */
    bool IsTarget, IsEdited, NeedsUpload;
    unsigned UsedInFrame; /* UINT32_MAX: what it has is the file's, and must not be changed */
    size_t Place;         /* in All() */
};

class TextureLoader {
public:
    static void Request_Foreground_Loading(TextureBaseClass *tc) { tc->Init(); }
    /* Rounds up to powers of two, no more than 8 to 1. */
    static void Validate_Texture_Size(unsigned int &width, unsigned int &height,
                                      unsigned int &depth);
};

/* A hue is in degrees, and -1 for a grey. */
void RGB_To_HSV(Vector3 &hsv, const Vector3 &rgb);
void HSV_To_RGB(Vector3 &rgb, const Vector3 &hsv);

#endif
