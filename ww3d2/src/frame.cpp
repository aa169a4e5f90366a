#include "frame.h"

namespace w3dr {

Frame::Frame() {
    Look.look = W3DR_LOOK_CLASSIC;
}

w3dr_result Frame::Begin() {
    Number++;
    End_Pass();
    return w3dr_view_begin(View, &Look, &List);
}

w3dr_result Frame::End() {
    End_Pass();
    List = nullptr;
    w3dr_result result = w3dr_view_end(View);
    w3dr_stats stats = {};
    w3dr_renderer_get_stats(Renderer, &stats);
    Counted.Draws += stats.draws;
    Counted.Triangles += stats.triangles;
    Finish_Trim();
    return result;
}

w3dr_draw_list *Frame::End_Pass() {
    PassList = nullptr;
    PassCamera = 0;
    return List;
}

w3dr_rectangle Frame::Viewport(const CameraClass &camera) const {
    const Vector2 &low = camera.ViewportMin, &high = camera.ViewportMax;
    auto pixels = [](float share, int side) {
        return static_cast<int32_t>(Saturate(share) * static_cast<float>(side));
    };
    return {pixels(low.X, Width), pixels(low.Y, Height), pixels(high.X - low.X, Width),
            pixels(high.Y - low.Y, Height)};
}

void Frame::Begin_Pass(CameraClass &camera, uint32_t clear, w3dr_color color) {
    w3dr_pass_desc pass = {};
    const w3dr_transform place = To_Transform(camera.Get_Transform());
    pass.camera = w3dr_camera_at(&place);
    pass.camera.near_plane = camera.Near;
    pass.camera.far_plane = camera.Far;
    pass.camera.left = camera.PlaneMin.X;
    pass.camera.right = camera.PlaneMax.X;
    pass.camera.bottom = camera.PlaneMin.Y;
    pass.camera.top = camera.PlaneMax.Y;
    pass.camera.orthographic = camera.Projection == CameraClass::ORTHO;
    pass.viewport = Viewport(camera);
    pass.min_depth = camera.MinDepth;
    pass.max_depth = camera.MaxDepth;
    pass.clear = clear;
    pass.clear_color = color;
    pass.time_ms = WW3D::Get_Sync_Time();
    pass.fog_color = PassFog.Color;
    pass.fog_start = PassFog.Start;
    pass.fog_end = PassFog.End;
    pass.wireframe = IsWireframe;
    pass.dazzle_style = Switches.DazzleStyle;

    bool opened = List && pass.viewport.width > 0 && pass.viewport.height > 0 &&
                  w3dr_draw_pass(List, &pass) == W3DR_OK;
    PassList = opened ? List : nullptr;
    PassCamera = camera.Revision;
    PassIsLit = false;
    PassNumber++;
}

void Frame::Set_Fog(const Fog &fog) {
    if (Length(To_Vector(fog.Color) - To_Vector(PassFog.Color)) > 0 || fog.Start != PassFog.Start ||
        fog.End != PassFog.End)
        End_Pass();
    PassFog = fog;
}

void Frame::Set_Wireframe(bool wireframe) {
    IsWireframe = wireframe;
    End_Pass();
}

void Frame::Flush(uint32_t queues) {
    if (!PassList)
        return;
    /* The original would have drawn these as they came. */
    w3dr_draw_flush(PassList, W3DR_QUEUE_GROUND | W3DR_QUEUE_UNSORTED);
    w3dr_draw_flush(PassList, queues);
}

/* The first environment lends the pass its ambient and its suns. That gives shadows a direction,
 * and puts all that shares the environment on the shortest shader. */
void Frame::Light_Pass(const LightEnvironmentClass &environment) {
    PassIsLit = true;
    PassEnvironment.Reset(environment.Center, environment.Ambient);
    w3dr_light_desc light = {};
    light.ambient = To_Color(environment.Ambient);
    w3dr_draw_light(PassList, &light);
    light.ambient = {};
    for (int i = 0; i < environment.Count; i++) {
        if (environment.Lights[i].OuterRadius > 0)
            continue;
        PassEnvironment.Rank(environment.Lights[i]);
        light.direction = To_Vec3(environment.Lights[i].Place);
        light.color = To_Color(environment.Lights[i].Diffuse);
        w3dr_draw_light(PassList, &light);
    }
}

bool Frame::Pass_Has(const LightEnvironmentClass &environment) const {
    auto same = [](const Vector3 &a, const Vector3 &b) {
        return a.X == b.X && a.Y == b.Y && a.Z == b.Z;
    };
    bool has = environment.Count == PassEnvironment.Count &&
               same(environment.Ambient, PassEnvironment.Ambient);
    for (int i = 0; has && i < environment.Count; i++) {
        const LightEnvironmentClass::Light &own = environment.Lights[i],
                                           &lent = PassEnvironment.Lights[i];
        has =
            own.OuterRadius == 0 && same(own.Place, lent.Place) && same(own.Diffuse, lent.Diffuse);
    }
    return has;
}

const w3dr_lighting *Frame::Lighting(const LightEnvironmentClass *environment) {
    if (!environment) {
        OwnLighting.ambient = {1, 1, 1};
        OwnLighting.light_count = 0;
        return &OwnLighting;
    }
    if (!Switches.HasMap) { /* which lights its passes itself */
        if (!PassIsLit)
            Light_Pass(*environment);
        if (Pass_Has(*environment))
            return nullptr;
    }
    OwnLighting.ambient = To_Color(environment->Ambient);
    OwnLighting.light_count = static_cast<uint32_t>(environment->Count);
    for (int i = 0; i < environment->Count; i++) {
        const LightEnvironmentClass::Light &light = environment->Lights[i];
        OwnLighting.lights[i] = {To_Vec3(light.Place),    To_Vec3(light.Place),
                                 To_Color(light.Diffuse), To_Color(light.Ambient),
                                 light.InnerRadius,       light.OuterRadius};
    }
    return &OwnLighting;
}

w3dr_texture Frame::Use(TextureClass *texture) const {
    return texture && Switches.Texturing ? As<w3dr_texture>(texture->Use()) : w3dr_texture{};
}

} // namespace w3dr
