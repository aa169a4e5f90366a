/* A scene is lists of objects. An object is drawn because its Render is called, so a subclass may
 * walk them as it likes. */
#ifndef W3DR_CLASSES_SCENES_H
#define W3DR_CLASSES_SCENES_H

#include "lights.h"
#include "mutex.h"
#include "thread.h"

class SceneIterator {
public:
    virtual ~SceneIterator() {}
    virtual void First() = 0;
    virtual void Next() = 0;
    virtual bool Is_Done() = 0;
    virtual RenderObjClass *Current_Item() = 0;
};

class SceneClass : public RefCountClass {
public:
    enum RegType { ON_FRAME_UPDATE, LIGHT, RELEASE };
    enum ExtraPassPolyRenderType { EXTRA_PASS_DISABLE, EXTRA_PASS_LINE, EXTRA_PASS_CLEAR_LINE };

    SceneClass();
    virtual void Add_Render_Object(RenderObjClass *obj) { obj->Notify_Added(this); }
    virtual void Remove_Render_Object(RenderObjClass *obj) { obj->Notify_Removed(this); }
    virtual void Register(RenderObjClass *obj, RegType for_what) = 0;
    virtual void Unregister(RenderObjClass *obj, RegType for_what) = 0;

    virtual void Set_Ambient_Light(const Vector3 &color) { AmbientLight = color; }
    virtual const Vector3 &Get_Ambient_Light() { return AmbientLight; }
    void Set_Extra_Pass_Polygon_Mode(ExtraPassPolyRenderType mode) { ExtraPass = mode; }
    ExtraPassPolyRenderType Get_Extra_Pass_Polygon_Mode() { return ExtraPass; }

    /* How much of a light at this point the camera sees, from 0 to 1. */
    virtual float Compute_Point_Visibility(RenderInfoClass &, const Vector3 &) { return 1; }

protected:
    friend class WW3D;
    virtual void Render(RenderInfoClass &rinfo);
    virtual void Customized_Render(RenderInfoClass &rinfo) = 0;

    Vector3 AmbientLight;
    bool FogEnabled;
    Vector3 FogColor;
    float FogStart, FogEnd;

private:
    void Apply_Fog() const;

    ExtraPassPolyRenderType ExtraPass;
};

class SimpleSceneClass : public SceneClass {
public:
    SimpleSceneClass();
    virtual ~SimpleSceneClass();
    virtual void Add_Render_Object(RenderObjClass *obj);
    virtual void Remove_Render_Object(RenderObjClass *obj);
    virtual void Register(RenderObjClass *obj, RegType for_what);
    virtual void Unregister(RenderObjClass *obj, RegType for_what);
    virtual SceneIterator *Create_Iterator(bool onlyvisible = false);
    virtual void Destroy_Iterator(SceneIterator *it) { delete it; }
    virtual void Visibility_Check(CameraClass *camera);
    virtual float Compute_Point_Visibility(RenderInfoClass &rinfo, const Vector3 &point);

protected:
    virtual void Customized_Render(RenderInfoClass &rinfo);

    bool Visibility_Checked;
    RefRenderObjListClass RenderList, UpdateList, LightList, ReleaseList;

private:
    std::vector<RenderObjClass *> Blockers; /* of RenderList, those that may stop a light's ray */
    unsigned BlockersAtPass;
};

#endif
