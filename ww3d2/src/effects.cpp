/* Emitters, spheres and rings have a past, so each is an object in w3dr's scene. It waits there,
 * hidden, until the game first draws it, and again once it leaves the game's scene. */
#include "model.h"

namespace w3dr {
namespace {

class EffectClass : public RenderObjClass {
public:
    explicit EffectClass(Model *model) : Source(model) {
        IsForceVisible = true; /* its particles may be anywhere */
        if (w3dr_object_create_from_model(w3dr::Scene(), model->Resource, &Object) == W3DR_OK)
            Pause();
    }
    EffectClass(const EffectClass &other) : EffectClass(other.Source) {
        RenderObjClass::operator=(other);
        Size = other.Size;
    }
    ~EffectClass() override { w3dr_object_destroy(w3dr::Scene(), Object); }

    RenderObjClass *Clone() const override { return new EffectClass(*this); }
    int Class_ID() const override { return Source->Class_ID(); }
    const char *Get_Name() const override { return Source->Name.c_str(); }
    bool May_Stop_Rays(int) const override { return false; }
    void Scale(float scale) override { Size *= scale; }

    void Notify_Removed(SceneClass *scene) override {
        RenderObjClass::Notify_Removed(scene);
        Pause();
    }
    void Set_Hidden(int onoff) override {
        RenderObjClass::Set_Hidden(onoff);
        if (onoff)
            Pause();
    }
    /* A hidden emitter's particles live out their time. */
    int Is_Really_Visible() override { return true; }

    void Render(RenderInfoClass &rinfo) override {
        const w3dr_transform place = To_Transform(Get_Transform(), Size);
        w3dr_object_set_transform(w3dr::Scene(), Object, &place);
        w3dr_object_set_hidden(w3dr::Scene(), Object, !Is_Not_Hidden_At_All());
        if (w3dr_draw_list *list = Frame::Get().Pass_For(rinfo.Camera))
            w3dr_draw_object(list, w3dr::Scene(), Object, nullptr);
    }

private:
    void Pause() { w3dr_object_set_hidden(w3dr::Scene(), Object, true); }

    Ref<Model> Source;
    w3dr_object Object = {};
    float Size = 1;
};

} // namespace

RenderObjClass *Create_Effect(Model *model) {
    return new EffectClass(model);
}

} // namespace w3dr
