#include "frame.h"

using namespace w3dr;

RibbonClass::RibbonClass() : Width(0), Shader(ShaderClass::_PresetAdditiveSpriteShader) {}

void RibbonClass::Keep_Points(unsigned count, const Vector3 *points) {
    if (count < 2 || !points)
        return;
    Points.assign(points, points + count);
    Invalidate_Cached_Bounding_Volumes();
}

void RibbonClass::Get_Obj_Space_Bounding_Sphere(SphereClass &sphere) const {
    sphere = Sphere_Around(*this);
}

void RibbonClass::Get_Obj_Space_Bounding_Box(AABoxClass &box) const {
    Bounds bounds;
    for (const Vector3 &point : Points)
        bounds.Add(point, Vector3(1, 1, 1) * (Width / 2));
    box = bounds.Box();
}

/* The frame's scratch array has each point's width, v and colour. */
void RibbonClass::Draw(RenderInfoClass &rinfo, float u_offset, bool constant_u) {
    Frame &frame = Frame::Get();
    std::vector<w3dr_ribbon_point> &points = frame.Room.RibbonPoints;
    const Matrix3D &place = Get_Transform();
    for (size_t i = 0; i < points.size(); i++)
        points[i].position = To_Vec3(Carry(place, Points[i]));
    const w3dr_ribbon_desc ribbon = {points.data(),
                                     static_cast<uint32_t>(points.size()),
                                     frame.Use(Texture),
                                     u_offset,
                                     constant_u,
                                     To_Shading(Shader),
                                     {}};
    if (w3dr_draw_list *list = frame.Pass_For(rinfo.Camera))
        w3dr_draw_ribbon(list, &ribbon);
}

SegmentedLineClass::SegmentedLineClass()
    : Color(1, 1, 1), Mapping(SegLineRendererClass::UNIFORM_WIDTH_TEXTURE_MAP), TileFactor(1),
      Rate(0, 0), Offset(0, 0), ScrolledAt(WW3D::Get_Sync_Time()) {}

void SegmentedLineClass::Set_Width(float width) {
    Width = (std::max)(width, 0.0F);
    Invalidate_Cached_Bounding_Volumes();
}

void SegmentedLineClass::Set_Texture_Tile_Factor(float factor) {
    TileFactor = (std::max)((std::min)(factor, 50.0F), 0.0F);
}

void SegmentedLineClass::Render(RenderInfoClass &rinfo) {
    if (!Is_Not_Hidden_At_All() || Points.empty())
        return;
    const float seconds =
        static_cast<float>(static_cast<int>(WW3D::Get_Sync_Time() - ScrolledAt)) * 0.001F;
    auto scrolled = [&](float offset, float rate) {
        return offset + rate * seconds - std::floor(offset + rate * seconds);
    };
    Offset = Vector2(scrolled(Offset.X, Rate.X), scrolled(Offset.Y, Rate.Y));
    ScrolledAt = WW3D::Get_Sync_Time();

    const float v_step =
        Mapping == SegLineRendererClass::UNIFORM_WIDTH_TEXTURE_MAP ? 0 : TileFactor;
    std::vector<w3dr_ribbon_point> &points = Frame::Get().Room.RibbonPoints;
    points.resize(Points.size());
    for (size_t i = 0; i < points.size(); i++)
        points[i] = {{},
                     Width,
                     Offset.Y + static_cast<float>(i) * v_step,
                     {To_Byte(Color.X), To_Byte(Color.Y), To_Byte(Color.Z), 255}};
    Draw(rinfo, Offset.X, Mapping == SegLineRendererClass::UNIFORM_LENGTH_TEXTURE_MAP);
}

void StreakLineClass::Reset_Line() {
    Points.clear();
    Invalidate_Cached_Bounding_Volumes();
}

template <class T> static void Keep(std::vector<T> &kept, const T *given, unsigned count) {
    kept.assign(given, given + (given ? count : 0));
}

void StreakLineClass::Set_LocsWidthsColors(unsigned int num_points, Vector3 *locs, float *widths,
                                           Vector4 *colors, unsigned int *personalities) {
    Reset_Line();
    Keep_Points(num_points, locs);
    Keep(HalfWidths, widths, num_points);
    Keep(Colors, colors, num_points);
    Keep(Personalities, personalities, num_points);
    Width = HalfWidths.empty() ? 0 : 2 * *std::max_element(HalfWidths.begin(), HalfWidths.end());
}

void StreakLineClass::Render(RenderInfoClass &rinfo) {
    if (!Is_Not_Hidden_At_All() || Points.empty() || HalfWidths.empty())
        return;
    std::vector<w3dr_ribbon_point> &points = Frame::Get().Room.RibbonPoints;
    points.resize(Points.size());
    const size_t last = points.size() - 1;
    for (size_t i = 0; i <= last; i++) {
        /* A segment has its later point's width, and a joint lies between two segments. */
        const float width = HalfWidths[i > 0 ? i : 1] + HalfWidths[i < last ? i + 1 : last];
        const bool flips = i > 0 && i < last && !Personalities.empty() && Personalities[i + 1] & 1;
        points[i] = {{}, width, flips ? 1.0F : 0.0F, {255, 255, 255, 255}};
        for (int channel = 0; channel < 4 && !Colors.empty(); channel++)
            points[i].rgba[channel] = To_Byte(Colors[i][channel]);
    }
    Draw(rinfo, 0, false);
}
