/* A dazzle's Render asks the handler and joins the layer. w3dr works out the rest on the GPU. */
#include "frame.h"

using namespace w3dr;

static bool AreEnabled = true;
static DazzleLayerClass *CurrentLayer;
static const DazzleVisibilityClass *Handler;

void DazzleRenderObjClass::Enable_Dazzle_Rendering(bool onoff) {
    AreEnabled = onoff;
}

bool DazzleRenderObjClass::Is_Dazzle_Rendering_Enabled() {
    return AreEnabled;
}

void DazzleRenderObjClass::Set_Current_Dazzle_Layer(DazzleLayerClass *layer) {
    CurrentLayer = layer;
}

void DazzleRenderObjClass::Install_Dazzle_Visibility_Handler(
    const DazzleVisibilityClass *visibility_handler) {
    Handler = visibility_handler;
}

float DazzleVisibilityClass::Compute_Dazzle_Visibility(RenderInfoClass &rinfo,
                                                       DazzleRenderObjClass *dazzle,
                                                       const Vector3 &point) const {
    SceneClass *scene = dazzle->Peek_Scene();
    return scene ? scene->Compute_Point_Visibility(rinfo, point) : 1;
}

DazzleRenderObjClass::DazzleRenderObjClass(unsigned int type)
    : Type(type), GlareColor(1, 1, 1), HaloColor(1, 1, 1), Size(1), Lensflare(1),
      BornAt(WW3D::Get_Sync_Time()), Afterglow(), QueuedPlace(true), Visibility(0),
      RememberedGlare(0), IsQueued(false) {
    w3dr_afterglow afterglow = {};
    w3dr_afterglow_create(Assets(), &afterglow);
    Afterglow = To_Handle(afterglow);
}

DazzleRenderObjClass::DazzleRenderObjClass(const char *type_name)
    : DazzleRenderObjClass(Get_Type_ID(type_name)) {}

DazzleRenderObjClass::DazzleRenderObjClass(const DazzleRenderObjClass &other)
    : DazzleRenderObjClass(other.Type) {
    RenderObjClass::operator=(other);
    GlareColor = other.GlareColor;
    HaloColor = other.HaloColor;
    Size = other.Size;
    Lensflare = other.Lensflare;
}

DazzleRenderObjClass::~DazzleRenderObjClass() {
    w3dr_afterglow_release(Assets(), As<w3dr_afterglow>(Afterglow));
}

static const w3dr_dazzle_type *Type_Or_First(unsigned id) {
    const w3dr_dazzle_type *type = w3dr_assets_dazzle_type(Assets(), id);
    return type ? type : w3dr_assets_dazzle_type(Assets(), 0);
}

void DazzleRenderObjClass::Scale(float scale) {
    Size *= scale;
    Note_New_Shape();
}

void DazzleRenderObjClass::Get_Obj_Space_Bounding_Sphere(SphereClass &sphere) const {
    const w3dr_dazzle_type *type = Type_Or_First(Type);
    sphere = SphereClass(Vector3(0, 0, 0), type ? type->radius * Size : 0);
}

void DazzleRenderObjClass::Get_Obj_Space_Bounding_Box(AABoxClass &box) const {
    SphereClass sphere(Vector3(0, 0, 0), 0);
    Get_Obj_Space_Bounding_Sphere(sphere);
    box = Box_Of(sphere.Center, Vector3(1, 1, 1), sphere.Radius);
}

void DazzleRenderObjClass::Render(RenderInfoClass &rinfo) {
    const w3dr_dazzle_type *type = Type_Or_First(Type);
    if (!type || !AreEnabled || !Is_Not_Hidden_At_All())
        return;
    const double age = (WW3D::Get_Sync_Time() - BornAt) / 1000.0;
    if (type->blink_period > 0 && std::fmod(age, type->blink_period) > type->blink_on_time)
        return;

    QueuedPlace = Get_Transform();
    const Matrix3D &eye = rinfo.Camera.Get_Transform();
    const Vector3 point = QueuedPlace.Get_Translation();
    const w3dr_dazzle_intensity bright = w3dr_dazzle_evaluate(
        type, To_Vec3(Axis(eye, 2) * -1), To_Vec3(point - eye.Get_Translation()),
        To_Vec3(Turn(QueuedPlace, To_Vector(type->direction))));
    const float fading =
        std::pow(type->history_weight, static_cast<float>((std::max)(WW3D::Get_Frame_Time(), 1U)));

    /* A billboard is hidden by the depth test, pixel by pixel. */
    const bool is_billboard = Frame::Get().Switches.DazzleStyle == W3DR_DAZZLE_BILLBOARD;
    static const DazzleVisibilityClass by_ray;
    Visibility =
        is_billboard ? 1
        : bright.glare > 0
            ? Saturate((Handler ? Handler : &by_ray)->Compute_Dazzle_Visibility(rinfo, this, point))
            : 0;
    RememberedGlare = Visibility > 0                      ? bright.glare * Visibility
                      : RememberedGlare * fading >= 0.05F ? RememberedGlare * fading
                                                          : 0;
    if (CurrentLayer && !IsQueued && (is_billboard || RememberedGlare > 0 || bright.halo > 0)) {
        CurrentLayer->Queue.emplace_back(this);
        IsQueued = true;
    }
}

DazzleLayerClass::DazzleLayerClass() = default;

DazzleLayerClass::~DazzleLayerClass() {
    Clear();
    if (CurrentLayer == this)
        CurrentLayer = nullptr;
}

void DazzleLayerClass::Clear() {
    for (DazzleRenderObjClass *dazzle : Queue)
        dazzle->IsQueued = false;
    Queue.clear();
}

void DazzleLayerClass::Render(CameraClass *camera) {
    w3dr_draw_list *list = camera && !Queue.empty() ? Frame::Get().Pass_For(*camera) : nullptr;
    for (size_t i = 0; list && i < Queue.size(); i++) {
        const DazzleRenderObjClass &dazzle = *Queue[i];
        const w3dr_dazzle_tint tint = {To_Color(dazzle.GlareColor), To_Color(dazzle.HaloColor),
                                       dazzle.Size, dazzle.Lensflare};
        const w3dr_dazzle_desc desc = {Type_Or_First(dazzle.Type)->name,
                                       To_Transform(dazzle.QueuedPlace),
                                       &tint,
                                       1 - dazzle.Visibility,
                                       WW3D::Get_Sync_Time() - dazzle.BornAt,
                                       As<w3dr_afterglow>(dazzle.Afterglow),
                                       {}};
        w3dr_draw_dazzle(list, &desc);
    }
    if (list)
        Frame::Get()
            .End_Pass(); /* dazzles are the last of a pass, and more may be drawn over them */
    Clear();
}
