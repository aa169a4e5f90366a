/* Two dimensions: shapes and text over the whole target. Colours are 0xAARRGGBB. */
#ifndef W3DR_CLASSES_OVERLAY_H
#define W3DR_CLASSES_OVERLAY_H

#include "rect.h"
#include "textures.h"

#ifndef WCHAR /* some hosts make it a macro */
typedef wchar_t WCHAR;
#endif

class Render2DClass {
public:
    Render2DClass(TextureClass *tex = NULL);
    virtual ~Render2DClass() {}
    virtual void Reset() { Corners.clear(); }
    void Render();

    static void Set_Screen_Resolution(const RectClass &screen);
    static RectClass Get_Screen_Resolution(); /* the target's, until it is set */
    void Set_Coordinate_Range(const RectClass &range) { Range = range; }
    void Set_Texture(TextureClass *tex) { Texture = tex; }
    void Set_Texture(const char *filename);
    void Enable_Texturing(bool b) { IsTextured = b; }
    void Enable_Alpha(bool b);
    void Enable_Additive(bool b);
    void Enable_Grayscale(bool b) { IsGrey = b; }

    void Add_Tri(const Vector2 &v0, const Vector2 &v1, const Vector2 &v2, const Vector2 &uv0,
                 const Vector2 &uv1, const Vector2 &uv2, unsigned long color = 0xFFFFFFFF);
    void Add_Quad(const RectClass &screen, const RectClass &uv, unsigned long color = 0xFFFFFFFF);
    void Add_Line(const Vector2 &a, const Vector2 &b, float width,
                  unsigned long color = 0xFFFFFFFF);
    void Add_Line(const Vector2 &a, const Vector2 &b, float width, unsigned long color,
                  unsigned long color2);
    void Add_Outline(const RectClass &rect, float width = 1.0F, unsigned long color = 0xFFFFFFFF);
    void Add_Rect(const RectClass &rect, float border_width = 1.0F,
                  uint32 border_color = 0xFF000000, uint32 fill_color = 0xFFFFFFFF);

private:
    struct Corner {
        float X, Y; /* as shares of the target */
        float U, V;
        unsigned long Color;
    };

    Corner Place(const Vector2 &at, const Vector2 &uv, unsigned long color) const;
    void Add(const Corner &a, const Corner &b, const Corner &c);

    std::vector<Corner> Corners;
    RectClass Range;
    w3dr::Ref<TextureClass> Texture;
    unsigned Blend;
    bool IsTextured, IsGrey;
};

/* A font's glyphs, which W3DRPort's glyph source draws as they are needed. */
class FontCharsClass : public RefCountClass {
public:
    int Get_Char_Height() { return Height; }
    int Get_Char_Spacing(WCHAR ch) { return Find(ch).Advance; }

    FontCharsClass *AlternateUnicodeFont; /* for characters from 256 up; not counted */

private:
    friend class Render2DSentenceClass;
    friend class WW3DAssetManager;

    struct Glyph {
        w3dr::Ref<TextureClass> Page; /* NULL if it has no ink */
        int X, Y, Width, Height, Advance;
    };

    FontCharsClass(const char *name, int point_size, bool is_bold);
    const Glyph &Find(WCHAR ch);
    void Store(Glyph &glyph, const std::vector<unsigned char> &coverage);

    std::string Name;
    int PointSize, Height;
    bool IsBold;
    std::map<WCHAR, Glyph> Glyphs;
    w3dr::Ref<TextureClass> Page; /* the one being filled, row by row */
    int PageX, PageY, RowHeight;
};

class Render2DSentenceClass {
public:
    Render2DSentenceClass();
    virtual ~Render2DSentenceClass() {}
    virtual void Reset();
    void Reset_Polys() { Copies.clear(); }

    void Set_Font(FontCharsClass *font);
    FontCharsClass *Peek_Font() { return Font; }
    bool Set_Wrapping_Width(float width);
    bool Set_Word_Wrap_Centered(bool isCentered);
    void Set_Use_Hard_Word_Wrap(bool useHardWrap) { BreaksWords = useHardWrap; }
    void Set_Hot_Key_Parse(bool parseHotKey) { ParsesHotKey = parseHotKey; }
    void Set_Location(const Vector2 &loc) { Location = loc; }
    void Set_Clipping_Rect(const RectClass &rect);

    /* As one line. */
    Vector2 Get_Text_Extents(const WCHAR *text);
    Vector2 Get_Formatted_Text_Extents(const WCHAR *text);
    void Build_Sentence(const WCHAR *text, int *hkX, int *hkY);
    void Draw_Sentence(uint32 color = 0xFFFFFFFF);
    void Render();

private:
    struct Letter {
        WCHAR Code;
        int X, Y;
        bool IsHotKey;
    };
    struct Quad {
        w3dr::Ref<TextureClass> Page;
        RectClass Screen, UV;
        uint32 Color;
    };

    Vector2 Lay_Out(const WCHAR *text, std::vector<Letter> &letters);
    size_t End_Of_Line(const std::vector<Letter> &letters, size_t first);

    w3dr::Ref<FontCharsClass> Font;
    float WrappingWidth;
    bool IsCentered, BreaksWords, ParsesHotKey, IsClipped;
    Vector2 Location;
    RectClass Clip;
    std::vector<Letter> Letters;
    std::vector<Quad> Copies;
    Render2DClass Shapes;
};

#endif
