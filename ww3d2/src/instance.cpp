#include "model.h"

namespace w3dr {

Instance::Instance(const Model &model, const Matrix3D &world, float size)
    : Desc(model.Plain), Room(Frame::Get().Room), Source(model) {
    Desc.transform = To_Transform(world, size);
    Room.PartStates.clear();
    Room.Controls.clear();
}

w3dr_part_state &Instance::Add_State(unsigned part, uint32_t fields) {
    Room.PartStates.emplace_back();
    w3dr_part_state &state = Room.PartStates.back();
    state.part = part;
    state.fields = fields;
    return state;
}

const w3dr_instance_desc &Instance::Finished() {
    Desc.style.parts = Room.PartStates.data();
    Desc.style.part_count = static_cast<uint32_t>(Room.PartStates.size());
    Desc.controls = Room.Controls.data();
    Desc.control_count = static_cast<uint32_t>(Room.Controls.size());
    return Desc;
}

/* In the original a sorted mesh takes no notice of a fade. */
void Instance::Draw_Faded(w3dr_draw_list *list, float fade) {
    const size_t own_states = Room.PartStates.size();
    for (bool sorted : {false, true}) {
        for (unsigned i = 0; i < Source.Parts.size(); i++)
            if (Source.Parts[i].Materials && Source.Parts[i].Materials->IsSorted != sorted)
                Hide(i, true);
        Desc.style.fade = sorted ? 0 : fade;
        if (!sorted || Source.PerInstance.SortedTriangles > 0)
            w3dr_draw_model(list, &Finished());
        Room.PartStates.resize(own_states);
    }
}

void Instance::Draw(RenderInfoClass &rinfo) {
    Frame &frame = Frame::Get();
    w3dr_draw_list *list = frame.Pass_For(rinfo.Camera);
    if (!list)
        return;
    frame.Counted.Vertices += Source.PerInstance.Vertices;
    frame.Counted.Skins += Source.PerInstance.Skins;
    frame.Counted.SortedTriangles += Source.PerInstance.SortedTriangles;

    w3dr_instance_style &style = Desc.style;
    style.lighting = frame.Lighting(rinfo.light_environment);
    style.shrouded = frame.Switches.ShroudsObjects;
    const float fade = 1 - Saturate(rinfo.alphaOverride);
    const int overrides = (std::min)(rinfo.OverrideCount, int{RenderInfoClass::DEPTH});
    bool owes_own_passes =
        overrides == 0 ||
        !(rinfo.Overrides[overrides - 1] & RenderInfoClass::RINFO_OVERRIDE_ADDITIONAL_PASSES_ONLY);
    if (owes_own_passes && fade > 0) {
        Draw_Faded(list, fade);
        owes_own_passes = false;
    }
    if (owes_own_passes && rinfo.PassCount == 0)
        w3dr_draw_model(list, &Finished());
    for (int i = 0; i < rinfo.PassCount && i < RenderInfoClass::DEPTH; i++) {
        /* An instance can only dim a material, so a brighter one is made. */
        const float glow = rinfo.materialPassEmissiveOverride;
        style.fade = 0;
        style.extra_pass = As<w3dr_material>(rinfo.Passes[i]->Use(glow > 1 ? glow : 1));
        style.extra_pass_fade = 1 - Saturate(glow);
        style.extra_pass_only = !owes_own_passes;
        w3dr_draw_model(list, &Finished());
        owes_own_passes = false;
    }
}

int Instance::Cast(RayCollisionTestClass &test) {
    w3dr_ray ray = {};
    ray.from = To_Vec3(test.Ray.Get_P0());
    ray.to = To_Vec3(test.Ray.Get_P1());
    ray.no_translucent = test.CheckTranslucent;
    w3dr_hit hit = {};
    CastResultStruct &result = *test.Result;
    if (w3dr_model_cast_ray(Assets(), &Finished(), &ray, &hit) != W3DR_OK ||
        !(hit.fraction < result.Fraction))
        return -1;
    result.Fraction = hit.fraction;
    result.Normal = To_Vector(hit.normal);
    result.StartBad = hit.starts_inside;
    if (result.ComputeContactPoint)
        result.ContactPoint = To_Vector(hit.point);
    return static_cast<int>(hit.part);
}

} // namespace w3dr
