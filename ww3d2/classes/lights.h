/* Lights, and the few of them that reach one object. */
#ifndef W3DR_CLASSES_LIGHTS_H
#define W3DR_CLASSES_LIGHTS_H

#include "objects.h"

class LightClass : public RenderObjClass {
public:
    enum LightType { POINT, DIRECTIONAL, SPOT };
    enum FlagsType { NEAR_ATTENUATION, FAR_ATTENUATION };

    LightClass(LightType type = POINT);
    virtual RenderObjClass *Clone() const { return new LightClass(*this); }
    virtual int Class_ID() const { return CLASSID_LIGHT; }
    virtual void Render(RenderInfoClass &) {} /* it is not seen */
    virtual void Notify_Added(SceneClass *scene);
    virtual void Notify_Removed(SceneClass *scene);
    virtual void Get_Obj_Space_Bounding_Sphere(SphereClass &sphere) const;
    virtual void Get_Obj_Space_Bounding_Box(AABoxClass &box) const;

    LightType Get_Type() { return Type; }
    void Set_Ambient(const Vector3 &color) { Ambient = color; }
    void Set_Diffuse(const Vector3 &color) { Diffuse = color; }
    void Set_Specular(const Vector3 &color) { Specular = color; }
    void Get_Ambient(Vector3 *set_c) const { *set_c = Ambient; }
    void Get_Diffuse(Vector3 *set_c) const { *set_c = Diffuse; }
    void Set_Far_Attenuation_Range(double fStart, double fEnd);
    void Set_Flag(FlagsType flag, bool onoff);

protected:
    friend class LightEnvironmentClass;
    friend class W3DRPort;
    LightType Type;
    Vector3 Ambient, Diffuse, Specular;
    float FarAttenStart, FarAttenEnd;
    unsigned Flags;
};

class LightEnvironmentClass {
public:
    enum { MAX_LIGHTS = 4 };

    LightEnvironmentClass();
    void Reset(const Vector3 &object_center, const Vector3 &scene_ambient);
    void Add_Light(const LightClass &light);
    const Vector3 &Get_Equivalent_Ambient() const { return Ambient; }
    void Set_Output_Ambient(Vector3 &oa) { Ambient = oa; }
    void Pre_Render_Update(const Matrix3D &camera_tm);

private:
    friend class w3dr::Frame;

    struct Light {
        Light();

        Vector3 Place; /* the way it travels, if it has no outer radius */
        Vector3 Diffuse, Ambient;
        float InnerRadius, OuterRadius, Strength;
    };

    void Rank(const Light &light);

    Vector3 Center, Ambient;
    int Count;
    Light Lights[MAX_LIGHTS]; /* the strongest first */
};

#endif
