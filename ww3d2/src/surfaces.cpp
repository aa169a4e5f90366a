/* Texels as the game writes them: little-endian words, in Direct3D's layouts. */
#include "frame.h"

#include <cstring>

using namespace w3dr;

namespace {

struct Layout {
    unsigned Bytes;
    uint32_t Masks[4]; /* red, green, blue and alpha */
};

const Layout *Layout_Of(WW3DFormat format) {
    static const struct {
        WW3DFormat Format;
        Layout Bits;
    } known[] = {{WW3D_FORMAT_A8R8G8B8, {4, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}}},
                 {WW3D_FORMAT_X8R8G8B8, {4, {0xFF0000, 0xFF00, 0xFF, 0}}},
                 {WW3D_FORMAT_R8G8B8, {3, {0xFF0000, 0xFF00, 0xFF, 0}}},
                 {WW3D_FORMAT_R5G6B5, {2, {0xF800, 0x7E0, 0x1F, 0}}},
                 {WW3D_FORMAT_X1R5G5B5, {2, {0x7C00, 0x3E0, 0x1F, 0}}},
                 {WW3D_FORMAT_A1R5G5B5, {2, {0x7C00, 0x3E0, 0x1F, 0x8000}}},
                 {WW3D_FORMAT_A4R4G4B4, {2, {0xF00, 0xF0, 0xF, 0xF000}}},
                 {WW3D_FORMAT_X4R4G4B4, {2, {0xF00, 0xF0, 0xF, 0}}},
                 {WW3D_FORMAT_A8R3G3B2, {2, {0xE0, 0x1C, 0x3, 0xFF00}}},
                 {WW3D_FORMAT_R3G3B2, {1, {0xE0, 0x1C, 0x3, 0}}},
                 {WW3D_FORMAT_A8L8, {2, {0xFF, 0xFF, 0xFF, 0xFF00}}},
                 {WW3D_FORMAT_A4L4, {1, {0xF, 0xF, 0xF, 0xF0}}},
                 {WW3D_FORMAT_L8, {1, {0xFF, 0xFF, 0xFF, 0}}},
                 {WW3D_FORMAT_A8, {1, {0, 0, 0, 0xFF}}}};
    for (const auto &entry : known)
        if (entry.Format == format)
            return &entry.Bits;
    return nullptr;
}

uint32_t Lowest_Bit(uint32_t mask) {
    return mask & (~mask + 1);
}

} // namespace

SurfaceClass::SurfaceClass(unsigned int width, unsigned int height, WW3DFormat format)
    : Owner(nullptr) {
    if (format == WW3D_FORMAT_UNKNOWN && Frame::Get().Switches.TextureBits == 16)
        format = WW3D_FORMAT_A4R4G4B4;
    Description.Format = Layout_Of(format) ? format : WW3D_FORMAT_A8R8G8B8;
    Description.Width = width;
    Description.Height = height;
    Bytes.resize(Offset(0, height));
}

size_t SurfaceClass::Offset(unsigned x, unsigned y) const {
    return (size_t{y} * Description.Width + x) * Layout_Of(Description.Format)->Bytes;
}

void SurfaceClass::Read_RGBA(unsigned x, unsigned y, unsigned count, unsigned char *rgba) const {
    const Layout &layout = *Layout_Of(Description.Format);
    const unsigned char *texels = Bytes.data() + Offset(x, y);
    for (int channel = 0; channel < 4; channel++) {
        const uint32_t mask = layout.Masks[channel];
        const float scale = mask ? 255 / static_cast<float>(mask) : 0,
                    base = !mask && channel == 3 ? 255 : 0.5F;
        for (size_t i = 0; i < count; i++) {
            uint32_t word = 0;
            for (unsigned byte = 0; byte < layout.Bytes; byte++)
                word |= uint32_t{texels[i * layout.Bytes + byte]} << byte * 8;
            rgba[i * 4 + static_cast<size_t>(channel)] =
                static_cast<unsigned char>(base + static_cast<float>(word & mask) * scale);
        }
    }
}

void SurfaceClass::Write_RGBA(unsigned x, unsigned y, const unsigned char *rgba) {
    const Layout &layout = *Layout_Of(Description.Format);
    uint32_t word = 0;
    for (int channel = 0; channel < 4; channel++)
        if (const uint32_t mask = layout.Masks[channel])
            word = (word & ~mask) |
                   (rgba[channel] * (mask / Lowest_Bit(mask)) + 127) / 255 * Lowest_Bit(mask);
    memcpy(&Bytes[Offset(x, y)], &word, layout.Bytes);
}

void SurfaceClass::Note_Edit() {
    if (Owner)
        Owner->Note_Edit();
}

void *SurfaceClass::Lock(int *pitch) {
    *pitch = static_cast<int>(Offset(0, 1));
    return Bytes.data();
}

void SurfaceClass::Unlock() {
    Note_Edit();
}

void SurfaceClass::Clear() {
    std::fill(Bytes.begin(), Bytes.end(), static_cast<unsigned char>(0));
    Note_Edit();
}

void SurfaceClass::Copy(unsigned int dstx, unsigned int dsty, unsigned int srcx, unsigned int srcy,
                        unsigned int width, unsigned int height, const SurfaceClass *other) {
    if (other == this) {
        const Ref<SurfaceClass> before = Ref<SurfaceClass>::Adopt(new SurfaceClass(*this));
        return Copy(dstx, dsty, srcx, srcy, width, height, before);
    }
    auto room = [](unsigned start, unsigned side) { return side - (std::min)(start, side); };
    width =
        (std::min)({width, room(dstx, Description.Width), room(srcx, other->Description.Width)});
    height =
        (std::min)({height, room(dsty, Description.Height), room(srcy, other->Description.Height)});
    std::vector<unsigned char> row(size_t{4} * width);
    for (unsigned y = 0; width > 0 && y < height; y++) {
        if (other->Description.Format == Description.Format) {
            memcpy(&Bytes[Offset(dstx, dsty + y)], &other->Bytes[other->Offset(srcx, srcy + y)],
                   Offset(width, 0));
            continue;
        }
        other->Read_RGBA(srcx, srcy + y, width, row.data());
        for (unsigned x = 0; x < width; x++)
            Write_RGBA(dstx + x, dsty + y, &row[size_t{4} * x]);
    }
    Note_Edit();
}

void SurfaceClass::DrawPixel(unsigned int x, unsigned int y, unsigned int color) {
    DrawHLine(y, x, x, color);
}

void SurfaceClass::DrawHLine(unsigned int y, unsigned int x1, unsigned int x2, unsigned int color) {
    for (unsigned x = x1; x <= x2 && x < Description.Width && y < Description.Height; x++)
        memcpy(&Bytes[Offset(x, y)], &color, Offset(1, 0));
    Note_Edit();
}
