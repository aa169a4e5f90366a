/* What a port needs beside WW3D2's own interface: w3dr's settings, and what takes the place of the
 * game's Direct3D 8 code. This is the one header of the layer that includes w3dr's. */
#ifndef W3DR_WW3D2_W3DRPORT_H
#define W3DR_WW3D2_W3DRPORT_H

#include "../classes/all.h"

#include <w3dr/w3dr.h>

class W3DRPort {
public:
    /* All of these are read at the next WW3D::Set_Render_Device. */
    struct DeviceSettings {
        w3dr_renderer_desc Renderer; /* a back end, or a device that the port lends */
        const w3dr_window *Window;   /* in place of WW3D::Init's; with neither it is off screen */
    };
    static DeviceSettings &Device();

    /* Read at each WW3D::Begin_Render. The look is W3DR_LOOK_CLASSIC at first. */
    static w3dr_list_desc &Look();
    static void Set_Dazzle_Style(w3dr_dazzle_style style);

    /* At first, warnings and errors go to standard error. NULL discards them. */
    static void Set_Reporter(void (*report)(void *user, const w3dr_diagnostic *diagnostic),
                             void *user);

    /* Text. A font is asked for each character once; a glyph is as high as a line. */
    struct Glyph {
        int Width, Height, Advance;
        std::vector<unsigned char> Coverage; /* a byte a pixel, top row first */
    };
    typedef void (*GlyphSource)(const char *font, int pixels_per_em, bool bold, WCHAR character,
                                Glyph &glyph);
    /* NULL, as at first, is a plain font of the layer's own, with the characters of ASCII. */
    static void Set_Glyph_Source(GlyphSource source);

    /* The ground of a map: terrain, roads, bridges, water, and the marks on them. Its objects are
     * the game's to make. NULL unloads it. */
    static bool Load_Map(const char *file, w3dr_time_of_day time_of_day = W3DR_TIME_OF_MAP);
    /* Puts it in the pass, with the map's own light. Call it before the scene's objects. */
    static void Render_Ground(RenderInfoClass &rinfo);
    /* Adds a point light to the ground of this pass. */
    static void Light_Ground(RenderInfoClass &rinfo, const LightClass &light);
    /* While on, the models that are rendered take the pass's w3dr_draw_shroud, as its ground does.
     */
    static void Shroud_Objects(bool onoff);
    static float Get_Ground_Height(float x, float y);
    static bool Is_Cliff_Cell(float x, float y);

    /* For all the rest of the C API. The scene holds the map. */
    static w3dr_assets *Assets();
    static w3dr_scene *Scene();
    static w3dr_renderer *Renderer();
    static w3dr_view *View();
    /* The open frame, in a pass through this camera; or NULL. */
    static w3dr_draw_list *Draw_List(RenderInfoClass &rinfo);
    static w3dr_texture Texture(TextureClass *texture);
};

#endif
