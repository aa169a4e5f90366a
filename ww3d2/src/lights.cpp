#include "convert.h"

using namespace w3dr;

LightClass::LightClass(LightType type)
    : Type(type), Ambient(1, 1, 1), Diffuse(1, 1, 1), Specular(1, 1, 1), FarAttenStart(50),
      FarAttenEnd(100), Flags(0) {
    IsForceVisible = type == DIRECTIONAL;
}

void LightClass::Notify_Added(SceneClass *scene) {
    RenderObjClass::Notify_Added(scene);
    scene->Register(this, SceneClass::LIGHT);
}

void LightClass::Notify_Removed(SceneClass *scene) {
    RenderObjClass::Notify_Removed(scene);
    scene->Unregister(this, SceneClass::LIGHT);
}

void LightClass::Get_Obj_Space_Bounding_Sphere(SphereClass &sphere) const {
    sphere = SphereClass(Vector3(0, 0, 0), FarAttenEnd);
}

void LightClass::Get_Obj_Space_Bounding_Box(AABoxClass &box) const {
    box = Box_Of(Vector3(0, 0, 0), Vector3(1, 1, 1), FarAttenEnd);
}

void LightClass::Set_Far_Attenuation_Range(double fStart, double fEnd) {
    FarAttenStart = static_cast<float>(fStart);
    FarAttenEnd = static_cast<float>(fEnd);
    Invalidate_Cached_Bounding_Volumes();
}

void LightClass::Set_Flag(FlagsType flag, bool onoff) {
    Flags = onoff ? Flags | 1U << flag : Flags & ~(1U << flag);
}

LightEnvironmentClass::Light::Light()
    : Place(0, 0, 0), Diffuse(0, 0, 0), Ambient(0, 0, 0), InnerRadius(0), OuterRadius(0),
      Strength(0) {}

LightEnvironmentClass::LightEnvironmentClass() : Center(0, 0, 0), Ambient(0, 0, 0), Count(0) {}

void LightEnvironmentClass::Reset(const Vector3 &object_center, const Vector3 &scene_ambient) {
    Center = object_center;
    Ambient = scene_ambient;
    Count = 0;
}

void LightEnvironmentClass::Rank(const Light &light) {
    int at = Count;
    for (; at > 0 && Lights[at - 1].Strength < light.Strength; at--)
        if (at < MAX_LIGHTS)
            Lights[at] = Lights[at - 1];
    if (at < MAX_LIGHTS)
        Lights[at] = light;
    Count = (std::min)(Count + 1, int{MAX_LIGHTS});
}

void LightEnvironmentClass::Add_Light(const LightClass &light) {
    /* Zero Hour drops a dim light whole. */
    if (light.Diffuse.X < 0.05F && light.Diffuse.Y < 0.05F && light.Diffuse.Z < 0.05F)
        return;
    const Vector3 axis = Normalized(Axis(light.Get_Transform(), 2));
    const Vector3 way = Center - light.Get_Position();
    float share = 1;
    if (light.Type != LightClass::DIRECTIONAL && light.Flags & 1U << LightClass::FAR_ATTENUATION) {
        float distance = Length(way);
        share = distance <= light.FarAttenStart
                    ? 1
                    : Saturate((light.FarAttenEnd - distance) /
                               (light.FarAttenEnd - light.FarAttenStart));
    }
    if (light.Type == LightClass::SPOT) {
        const float cos_rim = std::sqrt(0.5F);
        share = Saturate(share * (Dot(Normalized(way), axis) - cos_rim) / (1 - cos_rim));
    }

    const bool is_weak = light.Type != LightClass::DIRECTIONAL && Length(light.Diffuse) <= 0.5F;
    Light added;
    added.Place = light.Type == LightClass::DIRECTIONAL ? axis : Normalized(way);
    added.Diffuse = light.Diffuse * share;
    added.Strength = is_weak ? 0 : Dot(added.Diffuse, added.Diffuse);
    Ambient = Ambient + light.Ambient * share + (is_weak ? added.Diffuse : Vector3(0, 0, 0));
    if (light.Type == LightClass::POINT) { /* which also acts on each vertex, by its own law */
        added.Place = light.Get_Position();
        added.Diffuse = light.Diffuse;
        added.Ambient = light.Ambient;
        added.InnerRadius = (std::max)(light.FarAttenStart, 0.0F);
        added.OuterRadius = light.FarAttenEnd;
    }
    if (light.Type == LightClass::POINT ? added.OuterRadius > 0 : !is_weak)
        Rank(added);
}

void LightEnvironmentClass::Pre_Render_Update(const Matrix3D &) {
    Ambient.Set(Saturate(Ambient.X), Saturate(Ambient.Y), Saturate(Ambient.Z));
}
