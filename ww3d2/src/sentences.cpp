/* A sentence is laid out once, and copied for each colour and place that it is drawn in. */
#include "frame.h"

Render2DSentenceClass::Render2DSentenceClass()
    : WrappingWidth(0), IsCentered(false), BreaksWords(false), ParsesHotKey(false),
      IsClipped(false), Location(0, 0), Clip(0, 0, 0, 0) {}

void Render2DSentenceClass::Reset() {
    Letters.clear();
    Copies.clear();
}

void Render2DSentenceClass::Set_Font(FontCharsClass *font) {
    Render2DSentenceClass::Reset();
    Font = font;
}

bool Render2DSentenceClass::Set_Wrapping_Width(float width) {
    std::swap(WrappingWidth, width);
    return WrappingWidth != width;
}

bool Render2DSentenceClass::Set_Word_Wrap_Centered(bool isCentered) {
    std::swap(IsCentered, isCentered);
    return IsCentered != isCentered;
}

void Render2DSentenceClass::Set_Clipping_Rect(const RectClass &rect) {
    Clip = rect;
    IsClipped = true;
}

Vector2 Render2DSentenceClass::Get_Text_Extents(const WCHAR *text) {
    int width = 0;
    for (; Font && text && *text; text++)
        width += *text == '\n' ? 0 : Font->Get_Char_Spacing(*text);
    return Vector2(static_cast<float>(width),
                   Font ? static_cast<float>(Font->Get_Char_Height()) : 0);
}

Vector2 Render2DSentenceClass::Get_Formatted_Text_Extents(const WCHAR *text) {
    std::vector<Letter> letters;
    return Lay_Out(text, letters);
}

/* A word that is wider than a line is broken only by a hard wrap. */
size_t Render2DSentenceClass::End_Of_Line(const std::vector<Letter> &letters, size_t first) {
    size_t last_space = first;
    int width = 0;
    size_t i = first;
    for (; i < letters.size() && letters[i].Code != '\n'; i++) {
        last_space = letters[i].Code == ' ' ? i : last_space;
        width += Font->Get_Char_Spacing(letters[i].Code);
        if (!(WrappingWidth > 0 && static_cast<float>(width) > WrappingWidth))
            continue;
        if (last_space > first)
            return last_space;
        if (BreaksWords && i > first)
            break;
    }
    return i;
}

Vector2 Render2DSentenceClass::Lay_Out(const WCHAR *text, std::vector<Letter> &letters) {
    letters.clear();
    if (!Font || !text)
        return Vector2(0, 0);
    for (; *text; text++) {
        const bool is_hot_key = ParsesHotKey && *text == '&' && text[1] > ' ';
        text += is_hot_key;
        letters.push_back({*text, 0, 0, is_hot_key});
    }

    struct Line {
        size_t First, End;
        int Width;
    };
    std::vector<Line> lines;
    int widest = 0;
    for (size_t first = 0; first <= letters.size();) {
        Line line = {first, End_Of_Line(letters, first), 0};
        for (size_t i = first; i < line.End; i++) {
            letters[i].X = line.Width;
            letters[i].Y = static_cast<int>(lines.size()) * Font->Get_Char_Height();
            line.Width += Font->Get_Char_Spacing(letters[i].Code);
        }
        lines.push_back(line);
        widest = (std::max)(widest, line.Width);
        const bool ends_in_word = line.End < letters.size() && letters[line.End].Code != ' ' &&
                                  letters[line.End].Code != '\n';
        first = ends_in_word ? line.End : line.End + 1;
    }
    for (const Line &line : lines)
        for (size_t i = line.First; IsCentered && i < line.End; i++)
            letters[i].X += (widest - line.Width) / 2;
    return Vector2(static_cast<float>(widest),
                   static_cast<float>(static_cast<int>(lines.size()) * Font->Get_Char_Height()));
}

void Render2DSentenceClass::Build_Sentence(const WCHAR *text, int *hkX, int *hkY) {
    Lay_Out(text, Letters);
    for (const Letter &letter : Letters) {
        if (letter.IsHotKey && hkX)
            *hkX = letter.X;
        if (letter.IsHotKey && hkY)
            *hkY = letter.Y;
    }
}

void Render2DSentenceClass::Draw_Sentence(uint32 color) {
    for (const Letter &letter : Letters) {
        if (letter.IsHotKey || letter.Code <= ' ')
            continue;
        const FontCharsClass::Glyph &glyph = Font->Find(letter.Code);
        const float left = Location.X + static_cast<float>(letter.X),
                    top = Location.Y + static_cast<float>(letter.Y);
        RectClass screen(left, top, left + static_cast<float>(glyph.Width),
                         top + static_cast<float>(glyph.Height));
        if (IsClipped)
            screen = RectClass((std::max)(screen.Left, Clip.Left), (std::max)(screen.Top, Clip.Top),
                               (std::min)(screen.Right, Clip.Right),
                               (std::min)(screen.Bottom, Clip.Bottom));
        if (!glyph.Page || screen.Left >= screen.Right || screen.Top >= screen.Bottom)
            continue;
        SurfaceClass::SurfaceDescription page;
        glyph.Page->Get_Level_Description(page);
        auto u = [&](float x) {
            return (x - left + static_cast<float>(glyph.X)) / static_cast<float>(page.Width);
        };
        auto v = [&](float y) {
            return (y - top + static_cast<float>(glyph.Y)) / static_cast<float>(page.Height);
        };
        Copies.push_back(
            {glyph.Page, screen,
             RectClass(u(screen.Left), v(screen.Top), u(screen.Right), v(screen.Bottom)), color});
    }
}

void Render2DSentenceClass::Render() {
    Shapes.Set_Coordinate_Range(Render2DClass::Get_Screen_Resolution());
    for (size_t i = 0; i < Copies.size(); i++) {
        Shapes.Add_Quad(Copies[i].Screen, Copies[i].UV, Copies[i].Color);
        if (i + 1 < Copies.size() && Copies[i + 1].Page == Copies[i].Page)
            continue;
        Shapes.Set_Texture(Copies[i].Page);
        Shapes.Render();
        Shapes.Reset();
    }
}
