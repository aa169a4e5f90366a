/* All lines are instances of two boxes, so a sky full of tracers is one draw. */
#include "model.h"

using namespace w3dr;

static w3dr_model Make_Box(bool blends) {
    w3dr_mesh_vertex corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = {{i & 1 ? 1.0F : 0.0F, i & 2 ? 0.5F : -0.5F, i & 4 ? 0.5F : -0.5F},
                      {0, 0, 1},
                      0,
                      0,
                      {255, 255, 255, 255}};
    static const uint32_t indices[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                       2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    w3dr_material_desc look = {};
    look.shading.blend = blends ? W3DR_BLEND_ALPHA : W3DR_BLEND_OPAQUE;
    look.shading.sorted = W3DR_OFF;
    look.shading.no_fog = true;
    look.unlit = true;
    look.sort_level = blends ? 1 : 0;
    w3dr_mesh_desc mesh = {nullptr, corners, 8, indices, 36, {}, 0, {}};
    w3dr_model box = {};
    w3dr_material_create(Assets(), &look, &mesh.material);
    w3dr_mesh_create(Assets(), &mesh, &box);
    w3dr_material_release(Assets(), mesh.material);
    return box;
}

void w3dr::Draw_Box(CameraClass &camera, const Matrix3D &place, const Vector3 &color,
                    float opacity) {
    static const w3dr_model boxes[] = {Make_Box(false), Make_Box(true)};
    const w3dr_color tint = To_Color(color);
    w3dr_instance_desc instance = {};
    instance.model = boxes[opacity < 1];
    instance.transform = To_Transform(place);
    instance.color = &tint;
    instance.style.fade = 1 - Saturate(opacity);
    instance.style.no_shadow = true;
    if (w3dr_draw_list *list = Frame::Get().Pass_For(camera))
        w3dr_draw_model(list, &instance);
}

Line3DClass::Line3DClass(const Vector3 &start, const Vector3 &end, float width, float r, float g,
                         float b, float opacity)
    : Length(0), Width(width), Opacity(opacity), Color(r, g, b) {
    Reset(start, end);
}

void Line3DClass::Reset(const Vector3 &new_start, const Vector3 &new_end) {
    Reset(new_start, new_end, Width);
}

void Line3DClass::Reset(const Vector3 &new_start, const Vector3 &new_end, float new_width) {
    const Vector3 way = new_end - new_start;
    Length = w3dr::Length(way);
    Width = new_width;
    const Vector3 x = Length > 0 ? Normalized(way) : Vector3(1, 0, 0);
    const Vector3 y =
        way.X != 0 || way.Y != 0 ? Normalized(Vector3(-way.Y, way.X, 0)) : Vector3(0, 1, 0);
    RenderObjClass::Set_Transform(Matrix_Of_Axes(x, y, Cross(x, y), new_start));
}

void Line3DClass::Scale(float scale) {
    Length *= scale;
    Width *= scale;
    Note_New_Shape();
}

void Line3DClass::Get_Obj_Space_Bounding_Sphere(SphereClass &sphere) const {
    sphere = Sphere_Around(*this);
}

void Line3DClass::Get_Obj_Space_Bounding_Box(AABoxClass &box) const {
    box = Box_Of(Vector3(1, 0, 0), Vector3(1, 0, 0), Length / 2);
}

void Line3DClass::Render(RenderInfoClass &rinfo) {
    if (!Is_Not_Hidden_At_All())
        return;
    const Matrix3D &place = Get_Transform();
    Draw_Box(rinfo.Camera,
             Matrix_Of_Axes(Axis(place, 0) * Length, Axis(place, 1) * Width, Axis(place, 2) * Width,
                            place.Get_Translation()),
             Color, Opacity);
}
