/* The device, the clock and the frame. All calls come from one thread. */
#ifndef W3DR_CLASSES_DEVICE_H
#define W3DR_CLASSES_DEVICE_H

#include "objects.h"

class ResolutionDescClass {
public:
    bool operator==(const ResolutionDescClass &other) const {
        return Width == other.Width && Height == other.Height && BitDepth == other.BitDepth;
    }
    bool operator!=(const ResolutionDescClass &other) const { return !(*this == other); }

    int Width, Height, BitDepth;
};

class RenderDeviceDescClass {
public:
    RenderDeviceDescClass();
    /* The usual ones. Any other size works too. */
    const DynamicVectorClass<ResolutionDescClass> &Enumerate_Resolutions() const {
        return Resolutions;
    }

private:
    DynamicVectorClass<ResolutionDescClass> Resolutions;
};

class WW3D {
public:
    enum PrelitModeEnum {
        PRELIT_MODE_VERTEX,
        PRELIT_MODE_LIGHTMAP_MULTI_PASS,
        PRELIT_MODE_LIGHTMAP_MULTI_TEXTURE
    };

    static WW3DErrorType Init(void *hwnd, char *defaultpal = NULL, bool lite = false);
    static WW3DErrorType Shutdown();
    static bool Is_Initted();
    static WW3DErrorType Set_Render_Device(int dev = -1, int resx = -1, int resy = -1,
                                           int bits = -1, int windowed = -1,
                                           bool resize_window = false, bool reset_device = false,
                                           bool restore_assets = true);
    static WW3DErrorType Set_Device_Resolution(int w = -1, int h = -1, int bits = -1,
                                               int windowed = -1, bool resize_window = false);
    static int Get_Render_Device();
    static const RenderDeviceDescClass &Get_Render_Device_Desc(int device = -1);

    static void Sync(unsigned int sync_time);
    static unsigned int Get_Sync_Time() { return SyncTime; }
    static unsigned int Get_Frame_Time() { return FrameTime; }

    static WW3DErrorType Begin_Render(bool clear = false, bool clearz = true,
                                      const Vector3 &color = Vector3(0, 0, 0),
                                      float dest_alpha = 0.0F, void (*network_callback)() = NULL);
    static WW3DErrorType Render(SceneClass *scene, CameraClass *cam, bool clear = false,
                                bool clearz = false, const Vector3 &color = Vector3(0, 0, 0));
    static WW3DErrorType Render(RenderObjClass &obj, RenderInfoClass &rinfo);
    static void Flush(RenderInfoClass &rinfo);
    static void Render_And_Clear_Static_Sort_Lists(RenderInfoClass &rinfo);
    static WW3DErrorType End_Render(bool flip_frame = true);
    /* Starts or ends a film, in the first of Movie0.y4m, Movie1.y4m and so on that is free. */
    static void Toggle_Movie_Capture(const char *filename_base = "Movie", float frame_rate = 15);

    static void Enable_Static_Sort_Lists(bool onoff);
    static void Enable_Texturing(bool b);
    static bool Is_Texturing_Enabled();
    /* Draws every mesh in this one colour. 0 ends that. */
    static void Enable_Coloring(unsigned int color);
    static void Set_Collision_Box_Display_Mask(int mask);
    static void Set_Screen_UV_Bias(bool onoff);
    /* w3dr reads the multi-pass set of a prelit mesh; another mode is a warning. */
    static void Set_Prelit_Mode(PrelitModeEnum mode);

    static void Set_Texture_Reduction(int value, int min_dim = 1);
    static int Get_Texture_Reduction();
    /* Of textures and surfaces that are made with no format. */
    static void Set_Texture_Bitdepth(int bitdepth);
    /* While on, as at first, a texture's file is read only when it is needed. */
    static void Set_Thumbnail_Enabled(bool b);
    /* Reads every texture's file again. */
    static void _Invalidate_Textures();

private:
    static unsigned SyncTime, FrameTime;
};

/* The three steps of WW3D::Flush are this, the static sort lists, and the sorting renderer. */
class DX8MeshRendererClass {
public:
    void Set_Camera(CameraClass *cam);
    void Flush();
    void Clear_Pending_Delete_Lists();
};

extern DX8MeshRendererClass TheDX8MeshRenderer;

class SortingRendererClass {
public:
    static void Flush();
    static void SetMinVertexBufferSize(unsigned int val);
};

#define SHD_FLUSH

class PredictiveLODOptimizerClass {
public:
    /* Frees the arrays that the layer keeps from frame to frame. */
    static void Free();
};

/* Figures of the frames that ended between the last Begin_Statistics and End_Statistics. */
namespace Debug_Statistics {

enum RecordTextureMode { RECORD_TEXTURE_NONE, RECORD_TEXTURE_SIMPLE, RECORD_TEXTURE_DETAILS };

void Begin_Statistics();
void End_Statistics();
void Shutdown_Statistics();
void Record_Texture_Mode(RecordTextureMode m);
int Get_Draw_Calls();
int Get_DX8_Polygons();
int Get_DX8_Vertices();
int Get_DX8_Skin_Renders();
int Get_Sorting_Polygons();
int Get_Record_Texture_Size();

} // namespace Debug_Statistics

#endif
