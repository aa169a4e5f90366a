/* The clock, the calls of a frame, and its statistics. */
#include "frame.h"
#include "movie.h"

using namespace w3dr;

unsigned WW3D::SyncTime, WW3D::FrameTime;
DX8MeshRendererClass TheDX8MeshRenderer;

void WW3D::Sync(unsigned int sync_time) {
    /* The game's clock may jump, or be set back. Emitters and water need only run on. */
    const unsigned longest_step = 10000;
    FrameTime = sync_time - SyncTime;
    if (sync_time > SyncTime)
        w3dr_scene_advance(Scene(), (std::min)(FrameTime, longest_step));
    SyncTime = sync_time;
}

static uint32_t Clear_Bits(bool color, bool depth) {
    return (color ? uint32_t{W3DR_CLEAR_COLOR} : 0) | (depth ? uint32_t{W3DR_CLEAR_DEPTH} : 0);
}

WW3DErrorType WW3D::Begin_Render(bool clear, bool clearz, const Vector3 &color, float dest_alpha,
                                 void (*)()) {
    Frame &frame = Frame::Get();
    if (!frame.View || frame.Is_Open() || frame.Begin() != W3DR_OK)
        return WW3D_ERROR_GENERIC;
    if (clear || clearz)
        w3dr_draw_clear(frame.End_Pass(), {}, Clear_Bits(clear, clearz), To_Color(color),
                        frame.Look.transparent ? Saturate(dest_alpha) : 1);
    return WW3D_ERROR_OK;
}

WW3DErrorType WW3D::Render(SceneClass *scene, CameraClass *cam, bool clear, bool clearz,
                           const Vector3 &color) {
    if (!Frame::Get().Is_Open() || !scene || !cam)
        return WW3D_ERROR_GENERIC;
    cam->On_Frame_Update();
    RenderInfoClass rinfo(*cam);
    scene->Apply_Fog();
    Frame::Get().Begin_Pass(*cam, Clear_Bits(clear, clearz), To_Color(color));
    scene->Render(rinfo);
    Flush(rinfo);
    return WW3D_ERROR_OK;
}

WW3DErrorType WW3D::Render(RenderObjClass &obj, RenderInfoClass &rinfo) {
    if (!Frame::Get().Is_Open())
        return WW3D_ERROR_GENERIC;
    rinfo.Camera.On_Frame_Update();
    obj.Render(rinfo);
    Flush(rinfo);
    return WW3D_ERROR_OK;
}

void WW3D::Flush(RenderInfoClass &rinfo) {
    TheDX8MeshRenderer.Flush();
    Render_And_Clear_Static_Sort_Lists(rinfo);
    SortingRendererClass::Flush();
}

void DX8MeshRendererClass::Set_Camera(CameraClass *cam) {
    if (cam)
        cam->Apply();
}

void DX8MeshRendererClass::Flush() {
    Frame &frame = Frame::Get();
    frame.Flush(frame.Switches.StaticSortLists ? W3DR_QUEUE_OPAQUE
                                               : W3DR_QUEUE_OPAQUE | W3DR_QUEUE_LEVELS);
}

void DX8MeshRendererClass::Clear_Pending_Delete_Lists() {
    Finish_Trim();
}

void WW3D::Render_And_Clear_Static_Sort_Lists(RenderInfoClass &) {
    Frame::Get().Flush(W3DR_QUEUE_OPAQUE | W3DR_QUEUE_WATER | W3DR_QUEUE_LEVELS);
}

void SortingRendererClass::Flush() {
    Frame::Get().Flush(W3DR_QUEUE_SORTED);
}

void SortingRendererClass::SetMinVertexBufferSize(unsigned int val) {
    Frame::Get().Room.Vertices.reserve(val);
}

void PredictiveLODOptimizerClass::Free() {
    Frame::Get().Room = Scratch();
}

WW3DErrorType WW3D::End_Render(bool) {
    if (!Frame::Get().Is_Open())
        return WW3D_ERROR_GENERIC;
    w3dr_result result = Frame::Get().End();
    if (result == W3DR_OK)
        Capture_Movie_Frame();
    /* A device that the port lent is the port's to make again. */
    const w3dr_renderer_desc &lent = W3DRPort::Device().Renderer;
    if (result == W3DR_ERROR_DEVICE_LOST && !lent.d3d11 && !lent.vulkan)
        Set_Render_Device();
    return result == W3DR_OK ? WW3D_ERROR_OK : WW3D_ERROR_GENERIC;
}

namespace Debug_Statistics {

static Counts Last;
static RecordTextureMode TextureMode;
static uint64_t TextureBytes;

void Begin_Statistics() {
    Frame::Get().Counted = {};
}

void End_Statistics() {
    Last = Frame::Get().Counted;
    TextureBytes = 0;
    for (TextureClass *texture : TextureClass::All()) {
        SurfaceClass::SurfaceDescription level;
        if (TextureMode != RECORD_TEXTURE_NONE && texture->Is_Initialized())
            texture->Get_Level_Description(level);
        TextureBytes += uint64_t{4} * level.Width * level.Height;
    }
}

void Shutdown_Statistics() {
    Last = {};
    TextureBytes = 0;
    TextureMode = RECORD_TEXTURE_NONE;
}

void Record_Texture_Mode(RecordTextureMode m) {
    TextureMode = m;
}

static int To_Int(uint64_t count) {
    return static_cast<int>((std::min)(count, uint64_t{INT32_MAX}));
}

int Get_Draw_Calls() {
    return To_Int(Last.Draws);
}

int Get_DX8_Polygons() {
    return To_Int(Last.Triangles);
}

int Get_DX8_Vertices() {
    return To_Int(Last.Vertices);
}

int Get_DX8_Skin_Renders() {
    return To_Int(Last.Skins);
}

int Get_Sorting_Polygons() {
    return To_Int(Last.SortedTriangles);
}

int Get_Record_Texture_Size() {
    return To_Int(TextureBytes);
}

} // namespace Debug_Statistics
