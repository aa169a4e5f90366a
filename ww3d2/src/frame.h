/* WW3D2 draws as it is called, and w3dr takes a list. This keeps the one as the other: it opens a
 * pass whenever something is to be drawn through a camera that the open pass does not have. */
#ifndef W3DR_WW3D2_FRAME_H
#define W3DR_WW3D2_FRAME_H

#include "library.h"

namespace w3dr {

/* What WW3D's switches set. */
struct Settings {
    bool StaticSortLists = false, Texturing = true, ScreenUVBias = false, Thumbnails = true;
    unsigned Coloring = 0;
    int CollisionBoxes = 0, TextureBits = 16, TextureReduction = 0;
    w3dr_dazzle_style DazzleStyle = W3DR_DAZZLE_SCREEN;
    bool HasMap = false, ShroudsObjects = false;
};

struct Fog {
    w3dr_color Color;
    float Start, End;
};

struct Counts {
    uint64_t Draws, Triangles, Vertices, Skins, SortedTriangles;
};

/* Arrays that any one call may fill, so that a steady frame allocates nothing. */
struct Scratch {
    std::vector<w3dr_part_state> PartStates;
    std::vector<w3dr_bone_control> Controls;
    std::vector<w3dr_transform> Bones;
    std::vector<w3dr_ribbon_point> RibbonPoints;
    std::vector<w3dr_sprite> Sprites;
    std::vector<w3dr_vertex> Vertices;
    std::vector<w3dr_overlay_vertex> Corners;
    std::vector<uint8_t> Texels;
};

class Frame {
public:
    static Frame &Get() {
        static Frame &frame = *new Frame; /* for objects that are released as the process ends */
        return frame;
    }

    w3dr_result Begin();
    w3dr_result End();
    bool Is_Open() const { return List != nullptr; }

    /* The next draw begins a pass of its own. This gives the list for what lies between passes. */
    w3dr_draw_list *End_Pass();
    void Begin_Pass(CameraClass &camera, uint32_t clear = 0, w3dr_color color = {});
    /* NULL if nothing can be drawn: no frame is open, or the camera's viewport is empty. */
    w3dr_draw_list *Pass_For(CameraClass &camera) {
        if (camera.Revision != PassCamera)
            Begin_Pass(camera);
        return PassList;
    }
    void Set_Fog(const Fog &fog);
    const Fog &Get_Fog() const { return PassFog; }
    void Set_Wireframe(bool wireframe);
    void Flush(uint32_t queues);

    /* For an instance in the open pass. NULL if the pass's own lights are these. */
    const w3dr_lighting *Lighting(const LightEnvironmentClass *environment);
    w3dr_rectangle Viewport(const CameraClass &camera) const;
    w3dr_texture Use(TextureClass *texture) const;

    w3dr_renderer *Renderer = nullptr;
    w3dr_view *View = nullptr;
    int Width = 640, Height = 480;
    w3dr_list_desc Look = {};
    Settings Switches;
    Scratch Room;
    Counts Counted = {};
    unsigned Number = 1, PassNumber = 1; /* they rise as each begins */

private:
    Frame();
    void Light_Pass(const LightEnvironmentClass &environment);
    bool Pass_Has(const LightEnvironmentClass &environment) const;

    w3dr_draw_list *List = nullptr, *PassList = nullptr;
    unsigned PassCamera = 0;
    Fog PassFog = {};
    bool IsWireframe = false, PassIsLit = false;
    LightEnvironmentClass PassEnvironment;
    w3dr_lighting OwnLighting = {};
};

/* A shader's blend, depth, alpha test, culling and fog. */
const w3dr_shading &To_Shading(ShaderClass shader);

} // namespace w3dr

#endif
