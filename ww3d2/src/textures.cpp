/* A file's texture is w3dr's own, which its meshes draw by themselves, until the game edits it.
 * From then on, as for one that the game made, the surface has the texels and w3dr gets copies. */
#include "model.h"

using namespace w3dr;

static std::vector<TextureClass *> &Living() {
    static auto &textures =
        *new std::vector<TextureClass *>; /* for those that end with the process */
    return textures;
}

const std::vector<TextureClass *> &TextureClass::All() {
    return Living();
}

static unsigned Power_Of_Two_From(unsigned side) {
    unsigned power = 1;
    while (power < side && power < 8192)
        power *= 2;
    return power;
}

void TextureLoader::Validate_Texture_Size(unsigned int &width, unsigned int &height,
                                          unsigned int &depth) {
    width = Power_Of_Two_From(width);
    height = (std::max)(Power_Of_Two_From(height), width / 8);
    width = (std::max)(width, height / 8);
    depth = Power_Of_Two_From(depth);
}

TextureFilterClass::TextureFilterClass(TextureClass *owner, MipCountType mips)
    : Owner(owner), MinFilter(FILTER_TYPE_DEFAULT), MagFilter(FILTER_TYPE_DEFAULT),
      MipFilter(mips == MIP_LEVELS_1 ? FILTER_TYPE_NONE : FILTER_TYPE_DEFAULT),
      UMode(TEXTURE_ADDRESS_REPEAT), VMode(TEXTURE_ADDRESS_REPEAT), UModeIsSet(false),
      VModeIsSet(false) {}

void TextureFilterClass::Set_Min_Filter(FilterType filter) {
    MinFilter = filter;
    Owner->Apply_Filter();
}

void TextureFilterClass::Set_Mag_Filter(FilterType filter) {
    MagFilter = filter;
    Owner->Apply_Filter();
}

void TextureFilterClass::Set_Mip_Mapping(FilterType mipmap) {
    MipFilter = mipmap;
    Owner->Apply_Filter();
}

void TextureFilterClass::Set_U_Addr_Mode(TxtAddrMode mode) {
    UMode = mode;
    UModeIsSet = true;
    Owner->Apply_Filter();
}

void TextureFilterClass::Set_V_Addr_Mode(TxtAddrMode mode) {
    VMode = mode;
    VModeIsSet = true;
    Owner->Apply_Filter();
}

TextureBaseClass::TextureBaseClass(MipCountType mips)
    : Name(""), Mips(mips), Width(0), Height(0), Texture() {}

unsigned int TextureBaseClass::Get_Mip_Level_Count() const {
    const_cast<TextureBaseClass *>(this)->Init();
    unsigned levels = 1;
    while ((std::min)(Width, Height) >> levels)
        levels++;
    return Mips == MIP_LEVELS_ALL ? levels : (std::min)(levels, static_cast<unsigned>(Mips));
}

TextureClass::TextureClass(const std::string &file, MipCountType mips)
    : TextureBaseClass(mips), File(file), Filter(this, mips), Format(WW3D_FORMAT_A8R8G8B8),
      IsTarget(false), IsEdited(false), NeedsUpload(false), UsedInFrame(0), Place(Living().size()) {
    Living().push_back(this);
    Name = file.c_str();
}

TextureClass::TextureClass(unsigned int width, unsigned int height, WW3DFormat format,
                           MipCountType mip_level_count, PoolType, bool rendertarget, bool)
    : TextureClass(std::string(), mip_level_count) {
    Own_Surface((std::max)(width, 1U), (std::max)(height, 1U), format);
    IsTarget = rendertarget;
    Upload();
}

TextureClass::TextureClass(SurfaceClass *surface, MipCountType mip_level_count)
    : TextureClass(surface->Description.Width, surface->Description.Height,
                   surface->Description.Format, mip_level_count) {
    Surface->Copy(0, 0, 0, 0, Width, Height, surface);
}

TextureClass::~TextureClass() {
    if (Surface)
        Surface->Owner = nullptr;
    if (Is_Initialized())
        w3dr_texture_release(Assets(), As<w3dr_texture>(Texture));
    Living()[Place] = Living().back();
    Living()[Place]->Place = Place;
    Living().pop_back();
}

void TextureClass::Own_Surface(unsigned width, unsigned height, WW3DFormat format) {
    Surface = Ref<SurfaceClass>::Adopt(new SurfaceClass(width, height, format));
    Surface->Owner = this;
    Width = width;
    Height = height;
    Format = Surface->Description.Format;
}

void TextureClass::Init() {
    w3dr_texture found = {};
    w3dr_texture_info info = {};
    if (Is_Initialized() || File.empty() ||
        w3dr_texture_find(Assets(), File.c_str(), &found) != W3DR_OK)
        return;
    Texture = To_Handle(found);
    w3dr_texture_get_info(Assets(), found, &info);
    Width = info.width;
    Height = info.height;
    unsigned depth = 1;
    TextureLoader::Validate_Texture_Size(Width, Height, depth);
    Format = info.has_alpha ? WW3D_FORMAT_A8R8G8B8 : WW3D_FORMAT_X8R8G8B8;
    Apply_Filter();
}

TextureFilterClass &TextureClass::Get_Filter() {
    Apply_Filter();
    return Filter;
}

void TextureClass::Apply_Filter() {
    TextureClass::Init();
    w3dr_texture_info info = {};
    if (!Is_Initialized() ||
        w3dr_texture_get_info(Assets(), As<w3dr_texture>(Texture), &info) != W3DR_OK)
        return;
    auto settle = [&](bool &clamps, TextureFilterClass::TxtAddrMode &mode, bool is_set) {
        if (is_set || IsEdited)
            clamps = mode == TextureFilterClass::TEXTURE_ADDRESS_CLAMP;
        mode = clamps ? TextureFilterClass::TEXTURE_ADDRESS_CLAMP
                      : TextureFilterClass::TEXTURE_ADDRESS_REPEAT;
    };
    settle(info.sampling.clamp_u, Filter.UMode, Filter.UModeIsSet);
    settle(info.sampling.clamp_v, Filter.VMode, Filter.VModeIsSet);
    info.sampling.nearest = Filter.MagFilter == TextureFilterClass::FILTER_TYPE_NONE;
    info.sampling.no_mipmaps =
        Mips == MIP_LEVELS_1 || Filter.MipFilter == TextureFilterClass::FILTER_TYPE_NONE;
    w3dr_texture_set_sampling(Assets(), As<w3dr_texture>(Texture), &info.sampling);
}

void TextureClass::Get_Level_Description(SurfaceClass::SurfaceDescription &desc,
                                         unsigned int level) {
    Init();
    desc.Format = Format;
    desc.Width = (std::max)(level < 32 ? Width >> level : 0, 1U);
    desc.Height = (std::max)(level < 32 ? Height >> level : 0, 1U);
}

void TextureClass::Read_Texels() {
    w3dr_texture_info info = {};
    if (w3dr_texture_get_info(Assets(), As<w3dr_texture>(Texture), &info) != W3DR_OK)
        return;
    std::vector<uint8_t> rgba(size_t{4} * info.width * info.height);
    if (w3dr_texture_read(Assets(), As<w3dr_texture>(Texture), Frame::Get().Renderer, rgba.data(),
                          rgba.size()) != W3DR_OK)
        return;
    for (unsigned y = 0; y < Height; y++)
        for (unsigned x = 0; x < Width; x++)
            Surface->Write_RGBA(x, y,
                                &rgba[(size_t{y} * info.height / Height * info.width +
                                       size_t{x} * info.width / Width) *
                                      4]);
}

SurfaceClass *TextureClass::Get_Surface_Level(unsigned int level) {
    if (level >= Get_Mip_Level_Count())
        return nullptr;
    if (!Surface || IsTarget) {
        if (!Surface)
            Own_Surface(Width, Height, Format);
        Read_Texels();
    }
    if (level == 0)
        return Surface.Share();

    auto *smaller = new SurfaceClass(Width >> level, Height >> level, Format);
    const unsigned step = 1U << level;
    std::vector<unsigned char> row(size_t{4} * step);
    for (unsigned at = 0; at < (Width >> level) * (Height >> level); at++) {
        const unsigned x = at % (Width >> level), y = at / (Width >> level);
        uint64_t sums[4] = {};
        for (unsigned line = 0; line < step; line++) {
            Surface->Read_RGBA(x * step, y * step + line, step, row.data());
            for (size_t i = 0; i < row.size(); i++)
                sums[i % 4] += row[i];
        }
        for (size_t i = 0; i < 4; i++)
            row[i] = static_cast<unsigned char>(sums[i] >> 2 * level);
        smaller->Write_RGBA(x, y, row.data());
    }
    return smaller;
}

void TextureClass::Note_Edit() {
    NeedsUpload = !IsTarget;
    if (!IsEdited && !File.empty()) {
        Apply_Filter(); /* to learn what its meshes have set */
        IsEdited = true;
        UsedInFrame = UINT32_MAX;
        Note_Material_Edit();
    }
}

/* w3dr draws a texture as it is when the frame ends, so one that is in the open frame is replaced.
 */
void TextureClass::Upload() {
    std::vector<uint8_t> &rgba = Frame::Get().Room.Texels;
    rgba.resize(size_t{4} * Width * Height);
    Surface->Read_RGBA(0, 0, Width * Height, rgba.data());
    NeedsUpload = false;
    const bool is_spoken_for =
        UsedInFrame == UINT32_MAX || (UsedInFrame == Frame::Get().Number && Frame::Get().Is_Open());
    if (Is_Initialized() && !is_spoken_for) {
        w3dr_texture_update(Assets(), As<w3dr_texture>(Texture), nullptr, rgba.data());
        return;
    }
    const w3dr_texture_desc desc = {Width,    Height, IsTarget ? nullptr : rgba.data(),
                                    IsTarget, {},     {}};
    w3dr_texture made = {};
    if (w3dr_texture_create(Assets(), &desc, &made) != W3DR_OK)
        return;
    if (Is_Initialized())
        w3dr_texture_release(Assets(), As<w3dr_texture>(Texture));
    Texture = To_Handle(made);
    Apply_Filter();
}

Handle TextureClass::Use() {
    Init();
    if (NeedsUpload)
        Upload();
    UsedInFrame = Frame::Get().Number;
    return Texture;
}
