/* Unlit lines and points: tracers, lasers, and the game's own particles. */
#ifndef W3DR_CLASSES_LINES_H
#define W3DR_CLASSES_LINES_H

#include "objects.h"
#include "sharebuf.h"

/* A box of one colour along its own X axis. */
class Line3DClass : public RenderObjClass {
public:
    Line3DClass(const Vector3 &start, const Vector3 &end, float width, float r, float g, float b,
                float opacity = 1.0F);
    virtual RenderObjClass *Clone() const { return new Line3DClass(*this); }
    virtual int Class_ID() const { return CLASSID_LINE3D; }
    virtual void Render(RenderInfoClass &rinfo);
    virtual void Scale(float scale);
    virtual void Get_Obj_Space_Bounding_Sphere(SphereClass &sphere) const;
    virtual void Get_Obj_Space_Bounding_Box(AABoxClass &box) const;

    void Reset(const Vector3 &new_start, const Vector3 &new_end);
    void Reset(const Vector3 &new_start, const Vector3 &new_end, float new_width);
    void Re_Color(float r, float g, float b) { Color.Set(r, g, b); }
    void Set_Opacity(float opacity) { Opacity = opacity; }

private:
    float Length, Width, Opacity;
    Vector3 Color;
};

class SegLineRendererClass {
public:
    enum TextureMapMode {
        UNIFORM_WIDTH_TEXTURE_MAP,
        UNIFORM_LENGTH_TEXTURE_MAP,
        TILED_TEXTURE_MAP
    };
};

namespace w3dr {

/* A strip through points in the object's own space, which faces the camera. */
class RibbonClass : public RenderObjClass {
public:
    void Set_Texture(TextureClass *texture) { Texture = texture; }
    void Set_Shader(ShaderClass shader) { Shader = shader; }
    virtual void Get_Obj_Space_Bounding_Sphere(SphereClass &sphere) const;
    virtual void Get_Obj_Space_Bounding_Box(AABoxClass &box) const;

protected:
    RibbonClass();
    void Keep_Points(unsigned count, const Vector3 *points);
    void Draw(RenderInfoClass &rinfo, float u_offset, bool constant_u);

    std::vector<Vector3> Points;
    float Width; /* the greatest */

private:
    Ref<TextureClass> Texture;
    ShaderClass Shader;
};

} // namespace w3dr

class SegmentedLineClass : public w3dr::RibbonClass {
public:
    SegmentedLineClass();
    virtual RenderObjClass *Clone() const { return new SegmentedLineClass(*this); }
    virtual int Class_ID() const { return CLASSID_SEGLINE; }
    virtual void Render(RenderInfoClass &rinfo);

    void Set_Points(unsigned int num_points, Vector3 *locs) { Keep_Points(num_points, locs); }
    void Set_Width(float width);
    void Set_Color(const Vector3 &color) { Color = color; }
    void Set_Texture_Mapping_Mode(SegLineRendererClass::TextureMapMode mode) { Mapping = mode; }
    void Set_Texture_Tile_Factor(float factor);
    void Set_UV_Offset_Rate(const Vector2 &rate) { Rate = rate; }

private:
    Vector3 Color;
    SegLineRendererClass::TextureMapMode Mapping;
    float TileFactor;
    Vector2 Rate, Offset;
    unsigned ScrolledAt;
};

class StreakLineClass : public w3dr::RibbonClass {
public:
    virtual RenderObjClass *Clone() const { return new StreakLineClass(*this); }
    virtual void Render(RenderInfoClass &rinfo);

    void Reset_Line();
    void Set_LocsWidthsColors(unsigned int num_points, Vector3 *locs, float *widths = NULL,
                              Vector4 *colors = NULL, unsigned int *personalities = NULL);

private:
    std::vector<float> HalfWidths;
    std::vector<Vector4> Colors;
    std::vector<unsigned int> Personalities;
};

class PointGroupClass {
public:
    enum FlagsType { TRANSFORM };
    enum PointModeEnum { TRIS, QUADS, SCREENSPACE };

    PointGroupClass();
    void Set_Arrays(ShareBufferClass<Vector3> *locs, ShareBufferClass<Vector4> *diffuse = NULL,
                    ShareBufferClass<unsigned int> *apt = NULL,
                    ShareBufferClass<float> *sizes = NULL,
                    ShareBufferClass<unsigned char> *orientations = NULL,
                    ShareBufferClass<unsigned char> *frames = NULL, int active_point_count = -1,
                    float vpxmin = 0.0F, float vpymin = 0.0F, float vpxmax = 0.0F,
                    float vpymax = 0.0F);
    void Set_Texture(TextureClass *texture) { Texture = texture; }
    void Set_Shader(ShaderClass shader) { Shader = shader; }
    /* Without TRANSFORM the points are in the camera's space. */
    void Set_Flag(FlagsType flag, bool onoff);
    /* Points are drawn as QUADS of the whole texture; another mode or frame is a warning. */
    void Set_Point_Mode(PointModeEnum mode);
    void Set_Point_Frame(unsigned char frame);
    void Set_Billboard(bool shouldBillboard) { FacesCamera = shouldBillboard; }
    void Render(RenderInfoClass &rinfo) { RenderVolumeParticle(rinfo, 1); }
    void RenderVolumeParticle(RenderInfoClass &rinfo, unsigned int depth);

private:
    void Gather(const CameraClass &camera);

    w3dr::Ref<ShareBufferClass<Vector3> > Places;
    w3dr::Ref<ShareBufferClass<Vector4> > Colors;
    w3dr::Ref<ShareBufferClass<unsigned int> > Active;
    w3dr::Ref<ShareBufferClass<float> > Sizes;
    w3dr::Ref<ShareBufferClass<unsigned char> > Angles;
    int Count;
    w3dr::Ref<TextureClass> Texture;
    ShaderClass Shader;
    bool IsInWorld, FacesCamera;
};

#endif
