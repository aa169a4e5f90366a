#include "frame.h"

using namespace w3dr;

static RectClass ScreenResolution(0, 0, 0, 0);

void Render2DClass::Set_Screen_Resolution(const RectClass &screen) {
    ScreenResolution = screen;
}

RectClass Render2DClass::Get_Screen_Resolution() {
    const Frame &frame = Frame::Get();
    return ScreenResolution.Right > ScreenResolution.Left
               ? ScreenResolution
               : RectClass(0, 0, static_cast<float>(frame.Width), static_cast<float>(frame.Height));
}

Render2DClass::Render2DClass(TextureClass *tex)
    : Range(-1, 1, 1, -1), Texture(tex), Blend(W3DR_BLEND_ALPHA), IsTextured(true), IsGrey(false) {}

void Render2DClass::Set_Texture(const char *filename) {
    WW3DAssetManager *manager = WW3DAssetManager::Get_Instance();
    Texture =
        Ref<TextureClass>::Adopt(manager ? manager->Get_Texture(filename, MIP_LEVELS_1) : nullptr);
}

void Render2DClass::Enable_Alpha(bool b) {
    Blend = b ? W3DR_BLEND_ALPHA : W3DR_BLEND_OPAQUE;
    IsGrey = false;
}

void Render2DClass::Enable_Additive(bool b) {
    Blend = b ? W3DR_BLEND_ADDITIVE : W3DR_BLEND_OPAQUE;
    IsGrey = false;
}

Render2DClass::Corner Render2DClass::Place(const Vector2 &at, const Vector2 &uv,
                                           unsigned long color) const {
    return {(at.X - Range.Left) / (Range.Right - Range.Left),
            (at.Y - Range.Top) / (Range.Bottom - Range.Top), uv.X, uv.Y, color};
}

/* Only what is counter-clockwise on the screen, where y runs down. */
void Render2DClass::Add(const Corner &a, const Corner &b, const Corner &c) {
    if ((b.X - a.X) * (c.Y - a.Y) < (b.Y - a.Y) * (c.X - a.X))
        Corners.insert(Corners.end(), {a, b, c});
}

void Render2DClass::Add_Tri(const Vector2 &v0, const Vector2 &v1, const Vector2 &v2,
                            const Vector2 &uv0, const Vector2 &uv1, const Vector2 &uv2,
                            unsigned long color) {
    Add(Place(v0, uv0, color), Place(v1, uv1, color), Place(v2, uv2, color));
}

void Render2DClass::Add_Quad(const RectClass &screen, const RectClass &uv, unsigned long color) {
    auto corner = [&](float RectClass::*x, float RectClass::*y) {
        return Place(Vector2(screen.*x, screen.*y), Vector2(uv.*x, uv.*y), color);
    };
    const Corner lower_left = corner(&RectClass::Left, &RectClass::Bottom),
                 upper_right = corner(&RectClass::Right, &RectClass::Top);
    Add(corner(&RectClass::Left, &RectClass::Top), lower_left, upper_right);
    Add(upper_right, lower_left, corner(&RectClass::Right, &RectClass::Bottom));
}

void Render2DClass::Add_Line(const Vector2 &a, const Vector2 &b, float width, unsigned long color) {
    Add_Line(a, b, width, color, color);
}

void Render2DClass::Add_Line(const Vector2 &a, const Vector2 &b, float width, unsigned long color,
                             unsigned long color2) {
    const Vector3 side = Normalized(Vector3(a.Y - b.Y, b.X - a.X, 0)) * (width / 2);
    auto corner = [&](const Vector2 &end, float u, float v) {
        return Place(Vector2(end.X + side.X * (2 * v - 1), end.Y + side.Y * (2 * v - 1)),
                     Vector2(u, v), u == 0 ? color : color2);
    };
    Add(corner(a, 0, 0), corner(a, 0, 1), corner(b, 1, 0));
    Add(corner(b, 1, 0), corner(a, 0, 1), corner(b, 1, 1));
}

void Render2DClass::Add_Outline(const RectClass &rect, float width, unsigned long color) {
    Add_Line(Vector2(rect.Left + 1, rect.Bottom), Vector2(rect.Left + 1, rect.Top + 1), width,
             color);
    Add_Line(Vector2(rect.Left, rect.Top + 1), Vector2(rect.Right - 1, rect.Top + 1), width, color);
    Add_Line(Vector2(rect.Right, rect.Top), Vector2(rect.Right, rect.Bottom - 1), width, color);
    Add_Line(Vector2(rect.Right, rect.Bottom), Vector2(rect.Left + 1, rect.Bottom), width, color);
}

void Render2DClass::Add_Rect(const RectClass &rect, float border_width, uint32 border_color,
                             uint32 fill_color) {
    const RectClass whole(0, 0, 1, 1);
    if (!(border_width > 0))
        return Add_Quad(rect, whole, fill_color);
    Add_Outline(rect, border_width, border_color);
    Add_Quad(RectClass(rect.Left + border_width + 1, rect.Top + border_width + 1,
                       rect.Right - border_width + 1, rect.Bottom - border_width + 1),
             whole, fill_color);
}

void Render2DClass::Render() {
    Frame &frame = Frame::Get();
    if (Corners.empty() || !frame.Is_Open())
        return;
    /* In Direct3D 8 whole numbers are pixels' centres. The bias takes back half a pixel of the
     * screen's resolution, which is most often the target's. */
    auto pixel = [&](float share, int side, float resolution) {
        const float size = static_cast<float>(side);
        return share * size + 0.5F - (frame.Switches.ScreenUVBias ? 0.5F * size / resolution : 0);
    };
    const RectClass screen = Get_Screen_Resolution();
    std::vector<w3dr_overlay_vertex> &vertices = frame.Room.Corners;
    vertices.clear();
    for (const Corner &corner : Corners) {
        auto channel = [&](int shift) { return static_cast<uint8_t>(corner.Color >> shift); };
        vertices.push_back({pixel(corner.X, frame.Width, screen.Right - screen.Left),
                            pixel(corner.Y, frame.Height, screen.Bottom - screen.Top),
                            corner.U,
                            corner.V,
                            {channel(16), channel(8), channel(0), channel(24)}});
    }
    const w3dr_2d_desc triangles = {vertices.data(),
                                    static_cast<uint32_t>(vertices.size()),
                                    frame.Use(IsTextured ? Texture : nullptr),
                                    IsGrey ? W3DR_BLEND_OPAQUE : Blend,
                                    IsGrey,
                                    {},
                                    {},
                                    {}};
    w3dr_draw_2d(frame.End_Pass(), &triangles);
}
