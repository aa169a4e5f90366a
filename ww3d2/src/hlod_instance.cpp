/* A model with all that the game has done to it, as one instance to draw or to hit. */
#include "model.h"

using namespace w3dr;

bool HLodClass::Is_In_Level(const Slot &slot, unsigned level) const {
    if (slot.Entry < 0)
        return true;
    const Model::Entry &entry = Source->Entries[static_cast<size_t>(slot.Entry)];
    return entry.FirstLevel <= level && level <= entry.LastLevel;
}

/* The slot's object, if it is a mesh or a box that the instance can still stand for. */
PartClass *HLodClass::Part_In_Place(const Slot &slot) const {
    if (!slot.Object || slot.Entry < 0)
        return nullptr;
    const Model::Entry &entry = Source->Entries[static_cast<size_t>(slot.Entry)];
    if (entry.Nested || entry.DrawsItself)
        return nullptr;
    auto *part = static_cast<PartClass *>(static_cast<RenderObjClass *>(slot.Object));
    const bool has_moved = part->IsPlacedByHand && part->PlacedAtPose == Pose;
    return (!has_moved && part->Size == Size) || part->Is_Skin() ? part : nullptr;
}

static void Hide_Entry(Instance &instance, const Model &model, int index) {
    const Model::Entry &entry = model.Entries[static_cast<size_t>(index)];
    for (unsigned part = entry.First; part < entry.First + entry.Count; part++)
        if (model.Parts[part].Materials)
            instance.Hide(part, true);
}

/* True if some of its sub-objects are left to draw themselves. */
bool HLodClass::Describe_Parts(Instance &instance) {
    for (unsigned part : Source->UnloadedParts)
        instance.Hide(part, true);
    const bool has_edits = Source->Has_Edited_Materials();
    if (!HasPartObjects && !has_edits)
        return false;

    for (int entry : RemovedEntries)
        Hide_Entry(instance, *Source, entry);
    bool has_others = false;
    for (const Slot &slot : Slots) {
        if (PartClass *part = Part_In_Place(slot)) {
            if (part->IsHidden != Source->Parts[part->Part].Info.hidden)
                instance.Hide(part->Part, part->IsHidden);
            if (part->Materials && !part->IsHidden)
                part->Materials->Describe(instance, part->Part, part->Custom_UV_Offset());
        } else if (slot.Object) {
            has_others = true;
            if (slot.Entry >= 0)
                Hide_Entry(instance, *Source, slot.Entry);
        } else if (has_edits) {
            const Model::Entry &entry = Source->Entries[static_cast<size_t>(slot.Entry)];
            for (unsigned i = entry.First; i < entry.First + entry.Count; i++)
                if (Source->Parts[i].Materials)
                    Source->Parts[i].Materials->Describe(instance, i, nullptr);
        }
    }
    return has_others;
}

void HLodClass::Render(RenderInfoClass &rinfo) {
    if (!Is_Not_Hidden_At_All())
        return;
    Prepare_To_Render();
    Instance instance(*Source, Transform, Size);
    Describe_Pose(instance);
    const bool has_others = Describe_Parts(instance);
    instance.Draw(rinfo);

    const bool shows_boxes = w3dr::Frame::Get().Switches.CollisionBoxes != 0;
    for (size_t i = 0; (has_others || shows_boxes) && i < Slots.size(); i++) {
        if (shows_boxes)
            Peek_Sub_Object(i);
        const Slot &slot = Slots[i];
        const PartClass *part = Part_In_Place(slot);
        const bool draws_itself = !part || (shows_boxes && !part->Materials);
        if (slot.Object && draws_itself && Is_In_Level(slot, Source->DrawnLevel)) {
            Place_Sub_Object(slot.Object);
            slot.Object->Render(rinfo);
        }
    }
}

/* Part n's is then state n. */
void HLodClass::Hide_All(Instance &instance) const {
    for (unsigned part = 0; part < Source->Parts.size(); part++)
        instance.Hide(part, true);
}

/* False if the skin is only attached to this model, whose bones are then not its own. */
bool HLodClass::Render_Skin(PartClass &skin, RenderInfoClass &rinfo) {
    if (std::none_of(Slots.begin(), Slots.end(),
                     [&](const Slot &slot) { return Part_In_Place(slot) == &skin; }))
        return false;
    Validate_Hierarchy();
    Instance instance(*Source, Transform, Size);
    instance.Desc.coarser = Source->LevelCount - 1 - Source->Parts[skin.Part].Info.first_lod;
    Describe_Pose(instance);
    Hide_All(instance);
    instance.Room.PartStates[skin.Part].hidden = false;
    skin.Materials->Describe(instance, skin.Part, skin.Custom_UV_Offset());
    instance.Draw(rinfo);
    return true;
}

bool HLodClass::May_Stop_Rays(int type) const {
    return Source->CollisionType & type ||
           (HasPartObjects && std::any_of(Slots.begin(), Slots.end(), [&](const Slot &slot) {
                return slot.Object && slot.Object->May_Stop_Rays(type);
            }));
}

bool HLodClass::Cast_Ray(RayCollisionTestClass &raytest) {
    if (!May_Stop_Rays(raytest.CollisionType))
        return false;
    Validate_Hierarchy();
    /* The part that is hit needs an object, and each object knows what stops it. */
    for (size_t i = 0; i < Slots.size(); i++)
        Peek_Sub_Object(i);

    Instance instance(*Source, Transform, Size);
    Describe_Pose(instance);
    Hide_All(instance);
    /* As in the original, a skin is met undeformed, and so by itself. */
    auto rigid_part = [&](const Slot &slot) {
        PartClass *part = Part_In_Place(slot);
        return part && !part->Is_Skin() ? part : nullptr;
    };
    for (const Slot &slot : Slots)
        if (const PartClass *part = rigid_part(slot))
            instance.Room.PartStates[part->Part].hidden = !part->Takes_Part_In(raytest);
    const int struck = instance.Cast(raytest);

    bool has_hit = struck >= 0;
    for (const Slot &slot : Slots)
        if (PartClass *part = Part_In_Place(slot))
            raytest.CollidedRenderObj =
                static_cast<int>(part->Part) == struck ? part : raytest.CollidedRenderObj;
    for (const Slot &slot : Slots)
        if (!rigid_part(slot) && Is_In_Level(slot, Source->LevelCount - 1))
            has_hit |= slot.Object->Cast_Ray(raytest);
    return has_hit;
}
