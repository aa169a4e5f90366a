/* Glyphs are drawn once, and kept in pages of texture. */
#include "stroke_font.h"

static W3DRPort::GlyphSource Source = w3dr::Draw_Stroke_Glyph;

void W3DRPort::Set_Glyph_Source(GlyphSource source) {
    Source = source ? source : w3dr::Draw_Stroke_Glyph;
}

FontCharsClass::FontCharsClass(const char *name, int point_size, bool is_bold)
    : AlternateUnicodeFont(nullptr), Name(name), PointSize(point_size), Height(0), IsBold(is_bold),
      PageX(0), PageY(0), RowHeight(0) {
    Height = Find(' ').Height;
}

const FontCharsClass::Glyph &FontCharsClass::Find(WCHAR ch) {
    if (ch >= 256 && AlternateUnicodeFont && AlternateUnicodeFont != this)
        return AlternateUnicodeFont->Find(ch);
    const auto known = Glyphs.find(ch);
    if (known != Glyphs.end())
        return known->second;
    W3DRPort::Glyph drawn = {};
    const int largest_em = 512;
    Source(Name.c_str(), (std::max)((std::min)(PointSize * 96 / 72, largest_em), 1), IsBold, ch,
           drawn);
    Glyph &glyph = Glyphs[ch] = {nullptr, 0, 0, drawn.Width, drawn.Height, drawn.Advance};
    const bool is_whole =
        drawn.Width > 0 && drawn.Coverage.size() ==
                               static_cast<size_t>(drawn.Width) * static_cast<size_t>(drawn.Height);
    if (is_whole && std::any_of(drawn.Coverage.begin(), drawn.Coverage.end(),
                                [](unsigned char ink) { return ink > 0; }))
        Store(glyph, drawn.Coverage);
    return glyph;
}

void FontCharsClass::Store(Glyph &glyph, const std::vector<unsigned char> &coverage) {
    SurfaceClass::SurfaceDescription page;
    if (Page)
        Page->Get_Level_Description(page);
    const int side = static_cast<int>(page.Width);
    if (PageX + glyph.Width > side) {
        PageX = 0;
        PageY += RowHeight + 1;
        RowHeight = 0;
    }
    if (PageY + glyph.Height > side || glyph.Width > side) {
        const auto fitting =
            static_cast<unsigned>((std::max)({256, 2 * glyph.Width, 2 * glyph.Height}));
        Page = w3dr::Ref<TextureClass>::Adopt(
            new TextureClass(fitting, fitting, WW3D_FORMAT_A8L8, MIP_LEVELS_1));
        PageX = PageY = 0;
    }
    glyph.Page = Page;
    glyph.X = PageX;
    glyph.Y = PageY;
    PageX += glyph.Width + 1;
    RowHeight = (std::max)(RowHeight, glyph.Height);

    const auto surface = w3dr::Ref<SurfaceClass>::Adopt(Page->Get_Surface_Level());
    for (int i = 0; i < glyph.Width * glyph.Height; i++)
        surface->DrawPixel(static_cast<unsigned>(glyph.X + i % glyph.Width),
                           static_cast<unsigned>(glyph.Y + i / glyph.Width),
                           unsigned{coverage[static_cast<size_t>(i)]} << 8 | 0xFF);
}
