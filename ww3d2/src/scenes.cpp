#include "frame.h"

using namespace w3dr;

SceneClass::SceneClass()
    : AmbientLight(0.5F, 0.5F, 0.5F), FogEnabled(false), FogColor(0, 0, 0), FogStart(0),
      FogEnd(1000), ExtraPass(EXTRA_PASS_DISABLE) {}

void SceneClass::Apply_Fog() const {
    Frame::Get().Set_Fog(FogEnabled ? Fog{To_Color(FogColor), FogStart, FogEnd} : Fog{});
}

void SceneClass::Render(RenderInfoClass &rinfo) {
    Apply_Fog();
    Customized_Render(rinfo);
    if (ExtraPass == EXTRA_PASS_DISABLE)
        return;
    Frame &frame = Frame::Get();
    WW3D::Flush(rinfo);
    frame.Set_Wireframe(true);
    frame.Begin_Pass(rinfo.Camera,
                     ExtraPass == EXTRA_PASS_CLEAR_LINE ? uint32_t{W3DR_CLEAR_COLOR} : 0);
    const bool was_texturing = WW3D::Is_Texturing_Enabled();
    WW3D::Enable_Texturing(false);
    Customized_Render(rinfo);
    WW3D::Enable_Texturing(was_texturing);
    frame.Set_Wireframe(false);
}

namespace {

class ListIterator : public SceneIterator {
public:
    ListIterator(RefRenderObjListClass *list, bool only_visible)
        : At(list), OnlyVisible(only_visible) {
        Skip();
    }
    void First() override {
        At.First();
        Skip();
    }
    void Next() override {
        At.Next();
        Skip();
    }
    bool Is_Done() override { return At.Is_Done(); }
    RenderObjClass *Current_Item() override { return At.Peek_Obj(); }

private:
    void Skip() {
        while (OnlyVisible && !At.Is_Done() && !At.Peek_Obj()->Is_Really_Visible())
            At.Next();
    }

    RefRenderObjListIterator At;
    bool OnlyVisible;
};

/* A walk through a list, from which any object may leave meanwhile. */
struct Walk {
    explicit Walk(RefRenderObjListClass &list) : List(list), Ahead(&list), Outer(Innermost) {
        Ahead.First();
        Innermost = this;
    }
    Walk(const Walk &) = delete;
    ~Walk() { Innermost = Outer; }

    RefRenderObjListClass &List;
    RefRenderObjListIterator Ahead;
    Walk *Outer;
    static Walk *Innermost;
};

Walk *Walk::Innermost;

bool Take_Out(RefRenderObjListClass &list, RenderObjClass *object) {
    for (Walk *walk = Walk::Innermost; walk; walk = walk->Outer)
        if (&walk->List == &list && !walk->Ahead.Is_Done() && walk->Ahead.Peek_Obj() == object)
            walk->Ahead.Next();
    return list.Remove(object);
}

/* A scene's objects outgrow the cache, and lie too far apart for the processor to guess. */
void Prefetch(const RenderObjClass *object) {
#ifdef __GNUC__
    for (size_t at = 0; at < sizeof(HLodClass); at += 64)
        __builtin_prefetch(reinterpret_cast<const char *>(object) + at);
#else
    static_cast<void>(object);
#endif
}

template <class Visit> void For_Each(RefRenderObjListClass &list, Visit visit) {
    for (Walk walk(list); !walk.Ahead.Is_Done();) {
        RenderObjClass *object = walk.Ahead.Peek_Obj();
        walk.Ahead.Next();
        if (!walk.Ahead.Is_Done())
            Prefetch(walk.Ahead.Peek_Obj());
        visit(object);
    }
}

} // namespace

SimpleSceneClass::SimpleSceneClass() : Visibility_Checked(false), BlockersAtPass(0) {}

SimpleSceneClass::~SimpleSceneClass() {
    For_Each(RenderList,
             [&](RenderObjClass *object) { SimpleSceneClass::Remove_Render_Object(object); });
}

void SimpleSceneClass::Add_Render_Object(RenderObjClass *obj) {
    SceneClass::Add_Render_Object(obj);
    RenderList.Add(obj);
    BlockersAtPass = 0;
}

void SimpleSceneClass::Remove_Render_Object(RenderObjClass *obj) {
    if (!obj)
        return;
    const Ref<RenderObjClass> held(obj);
    if (Take_Out(RenderList, obj))
        SceneClass::Remove_Render_Object(obj);
    BlockersAtPass = 0;
}

void SimpleSceneClass::Register(RenderObjClass *obj, RegType for_what) {
    if (for_what == LIGHT)
        LightList.Add_Tail(obj);
    else
        (for_what == RELEASE ? ReleaseList : UpdateList).Add(obj);
}

void SimpleSceneClass::Unregister(RenderObjClass *obj, RegType for_what) {
    Take_Out(for_what == LIGHT ? LightList : for_what == RELEASE ? ReleaseList : UpdateList, obj);
}

SceneIterator *SimpleSceneClass::Create_Iterator(bool onlyvisible) {
    return new ListIterator(&RenderList, onlyvisible);
}

void SimpleSceneClass::Visibility_Check(CameraClass *camera) {
    For_Each(RenderList, [&](RenderObjClass *object) {
        object->Set_Visible(object->Is_Force_Visible() ||
                            !camera->Cull_Sphere(object->Get_Bounding_Sphere()));
    });
    Visibility_Checked = true;
}

void SimpleSceneClass::Customized_Render(RenderInfoClass &rinfo) {
    if (!Visibility_Checked)
        Visibility_Check(&rinfo.Camera);
    Visibility_Checked = false;
    For_Each(UpdateList, [](RenderObjClass *object) { object->On_Frame_Update(); });

    if (!rinfo.light_environment) {
        static LightEnvironmentClass lights; /* it stays in `rinfo` */
        lights.Reset(Vector3(0, 0, 0), AmbientLight);
        For_Each(LightList, [&](RenderObjClass *light) {
            lights.Add_Light(*static_cast<LightClass *>(light));
        });
        lights.Pre_Render_Update(rinfo.Camera.Get_Transform());
        rinfo.light_environment = &lights;
    }
    For_Each(RenderList, [&](RenderObjClass *object) {
        if (object->Is_Really_Visible())
            object->Render(rinfo);
    });

    For_Each(ReleaseList, [&](RenderObjClass *object) {
        object->Remove();
        Take_Out(ReleaseList, object);
    });
}

static bool Passes_Through(const LineSegClass &ray, const SphereClass &sphere) {
    const Vector3 way = ray.Get_P1() - ray.Get_P0(), to_center = sphere.Center - ray.Get_P0();
    return Length(to_center - way * Saturate(Dot(to_center, way) / Dot(way, way))) <= sphere.Radius;
}

float SimpleSceneClass::Compute_Point_Visibility(RenderInfoClass &rinfo, const Vector3 &point) {
    /* Few objects stop projectiles, and a scene may have as many dazzles as objects. */
    if (BlockersAtPass != Frame::Get().PassNumber) {
        BlockersAtPass = Frame::Get().PassNumber;
        Blockers.clear();
        For_Each(RenderList, [&](RenderObjClass *object) {
            if (object->May_Stop_Rays(COLL_TYPE_PROJECTILE))
                Blockers.push_back(object);
        });
    }
    CastResultStruct result;
    LineSegClass ray;
    ray.Set(rinfo.Camera.Get_Position(), point);
    RayCollisionTestClass test(ray, &result, COLL_TYPE_PROJECTILE);
    for (RenderObjClass *object : Blockers) {
        /* A model's sphere knows neither its pose nor a scale in its matrix. */
        SphereClass reach = object->Get_Bounding_Sphere();
        reach.Radius *= 2 * (std::max)(Length(Axis(object->Get_Transform(), 0)), 1.0F);
        if ((object->Class_ID() != RenderObjClass::CLASSID_HLOD || Passes_Through(ray, reach)) &&
            object->Cast_Ray(test))
            return 0;
    }
    return 1;
}
