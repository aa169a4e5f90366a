#include "frame.h"

using namespace w3dr;

PointGroupClass::PointGroupClass()
    : Count(0), Shader(ShaderClass::_PresetAdditiveSpriteShader), IsInWorld(false),
      FacesCamera(true) {}

void PointGroupClass::Set_Arrays(ShareBufferClass<Vector3> *locs,
                                 ShareBufferClass<Vector4> *diffuse,
                                 ShareBufferClass<unsigned int> *apt,
                                 ShareBufferClass<float> *sizes,
                                 ShareBufferClass<unsigned char> *orientations,
                                 ShareBufferClass<unsigned char> *frames, int active_point_count,
                                 float, float, float, float) {
    Places = locs;
    Colors = diffuse;
    Active = apt;
    Sizes = sizes;
    Angles = orientations;
    if (frames)
        Set_Point_Frame(1);
    Count = !locs ? 0 : apt ? apt->Get_Count() : locs->Get_Count();
    if (active_point_count >= 0)
        Count = (std::min)(Count, active_point_count);
}

void PointGroupClass::Set_Flag(FlagsType, bool onoff) {
    IsInWorld = onoff;
}

void PointGroupClass::Set_Point_Mode(PointModeEnum mode) {
    if (mode != QUADS)
        Report_Unsupported("a PointGroupClass draws QUADS in every mode");
}

void PointGroupClass::Set_Point_Frame(unsigned char frame) {
    if (frame != 0)
        Report_Unsupported("a PointGroupClass's texture has one frame");
}

template <class T> static const T *Item(const Ref<ShareBufferClass<T>> &buffer, unsigned index) {
    return buffer && index < static_cast<unsigned>(buffer->Get_Count())
               ? &buffer->Get_Array()[index]
               : nullptr;
}

void PointGroupClass::Gather(const CameraClass &camera) {
    std::vector<w3dr_sprite> &sprites = Frame::Get().Room.Sprites;
    sprites.clear();
    for (unsigned n = 0; n < static_cast<unsigned>(Count); n++) {
        const unsigned *listed = Item(Active, n);
        const unsigned i = listed ? *listed : n;
        const Vector3 *place = Item(Places, i);
        const Vector4 *color = Item(Colors, i);
        const float *size = Item(Sizes, i);
        const unsigned char *angle = Item(Angles, i);
        if (!place || !size)
            continue;
        w3dr_sprite sprite = {To_Vec3(IsInWorld ? *place : Carry(camera.Get_Transform(), *place)),
                              *size,
                              angle ? static_cast<float>(*angle) * 6.28318531F / 256 : 0,
                              {255, 255, 255, 255},
                              0};
        for (int channel = 0; channel < 4 && color; channel++)
            sprite.rgba[channel] = To_Byte((*color)[channel]);
        sprites.push_back(sprite);
    }
}

/* Level squares are twice the size of facing ones, and turn the other way. */
static void Lay_Level(const std::vector<w3dr_sprite> &sprites, std::vector<w3dr_vertex> &vertices) {
    static const float corners[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    vertices.clear();
    for (const w3dr_sprite &sprite : sprites) {
        const float along = std::cos(sprite.angle) * sprite.size,
                    across = -std::sin(sprite.angle) * sprite.size;
        for (const float *uv : corners) {
            const float x = 1 - 2 * uv[0], y = 1 - 2 * uv[1];
            const w3dr_vec3 at = {sprite.position.x + x * along - y * across,
                                  sprite.position.y + x * across + y * along, sprite.position.z};
            vertices.push_back({at,
                                uv[0],
                                uv[1],
                                {sprite.rgba[0], sprite.rgba[1], sprite.rgba[2], sprite.rgba[3]}});
        }
    }
}

void PointGroupClass::RenderVolumeParticle(RenderInfoClass &rinfo, unsigned int depth) {
    Frame &frame = Frame::Get();
    w3dr_draw_list *list = frame.Pass_For(rinfo.Camera);
    Gather(rinfo.Camera);
    std::vector<w3dr_sprite> &sprites = frame.Room.Sprites;
    if (!list || sprites.empty())
        return;
    w3dr_shading shading = To_Shading(Shader);
    shading.two_sided = true;
    const w3dr_texture texture = frame.Use(Texture);

    /* A volume is the same points again and again, each time a little nearer. */
    depth = (std::max)(depth, 1U);
    const float step = sprites[0].size / 10 / static_cast<float>(depth);
    for (unsigned copy = 0; copy < depth; copy++) {
        for (size_t i = 0; copy > 0 && i < sprites.size(); i++) {
            const Vector3 place = To_Vector(sprites[i].position);
            sprites[i].position =
                To_Vec3(place + Normalized(rinfo.Camera.Get_Position() - place) * step);
        }
        if (FacesCamera) {
            const w3dr_sprites_desc facing = {
                sprites.data(), static_cast<uint32_t>(sprites.size()), texture, 0, shading, {}};
            w3dr_draw_sprites(list, &facing);
            continue;
        }
        std::vector<w3dr_vertex> &vertices = frame.Room.Vertices;
        Lay_Level(sprites, vertices);
        const w3dr_triangles_desc level = {vertices.data(),
                                           static_cast<uint32_t>(vertices.size()),
                                           nullptr,
                                           0,
                                           texture,
                                           shading,
                                           {}};
        w3dr_draw_triangles(list, &level);
    }
}
