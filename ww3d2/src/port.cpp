/* The ground, and the way through to the C API. */
#include "frame.h"

using w3dr::Frame;

w3dr_list_desc &W3DRPort::Look() {
    return Frame::Get().Look;
}

void W3DRPort::Set_Dazzle_Style(w3dr_dazzle_style style) {
    Frame::Get().Switches.DazzleStyle = style;
}

bool W3DRPort::Load_Map(const char *file, w3dr_time_of_day time_of_day) {
    const uint32_t of_objects = W3DR_LAYER_OBJECTS | W3DR_LAYER_PARTICLES | W3DR_LAYER_LIGHTS;
    const w3dr_map_desc map = {file, time_of_day, (2 * W3DR_LAYER_WEATHER - 1) & ~of_objects, {}};
    if (w3dr_scene_set_map(Scene(), file ? &map : nullptr) != W3DR_OK)
        return false;
    Frame::Get().Switches.HasMap = file != nullptr;
    return true;
}

void W3DRPort::Render_Ground(RenderInfoClass &rinfo) {
    w3dr_draw_list *list = Draw_List(rinfo);
    if (!list || !Frame::Get().Switches.HasMap)
        return;
    const w3dr::Fog &fog = Frame::Get().Get_Fog();
    w3dr_scene_set_fog(Scene(), fog.Color, fog.Start, fog.End);
    w3dr_draw_scene(list, Scene(),
                    W3DR_SCENE_ENVIRONMENT | W3DR_SCENE_GROUND | W3DR_SCENE_PARTICLES);
}

void W3DRPort::Light_Ground(RenderInfoClass &rinfo, const LightClass &light) {
    w3dr_draw_list *list = Draw_List(rinfo);
    if (!list || !Frame::Get().Switches.HasMap || light.Type == LightClass::DIRECTIONAL ||
        light.FarAttenEnd <= 0)
        return;
    w3dr_light_desc glow = {};
    glow.type = W3DR_LIGHT_GLOW;
    glow.position = w3dr::To_Vec3(light.Get_Position());
    glow.color = w3dr::To_Color(light.Diffuse);
    glow.ambient = w3dr::To_Color(light.Ambient);
    glow.inner_radius = (std::max)(light.FarAttenStart, 0.0F);
    glow.outer_radius = light.FarAttenEnd;
    w3dr_draw_light(list, &glow);
}

void W3DRPort::Shroud_Objects(bool onoff) {
    Frame::Get().Switches.ShroudsObjects = onoff;
}

float W3DRPort::Get_Ground_Height(float x, float y) {
    return w3dr_ground_height(Scene(), x, y);
}

bool W3DRPort::Is_Cliff_Cell(float x, float y) {
    return w3dr_ground_is_cliff_cell(Scene(), x, y);
}

w3dr_assets *W3DRPort::Assets() {
    return w3dr::Assets();
}

w3dr_scene *W3DRPort::Scene() {
    return w3dr::Scene();
}

w3dr_renderer *W3DRPort::Renderer() {
    return Frame::Get().Renderer;
}

w3dr_view *W3DRPort::View() {
    return Frame::Get().View;
}

w3dr_draw_list *W3DRPort::Draw_List(RenderInfoClass &rinfo) {
    return Frame::Get().Pass_For(rinfo.Camera);
}

w3dr_texture W3DRPort::Texture(TextureClass *texture) {
    return texture ? w3dr::As<w3dr_texture>(texture->Use()) : w3dr_texture{};
}
