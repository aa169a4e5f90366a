#include "model.h"

using namespace w3dr;

CompositeRenderObjClass::CompositeRenderObjClass(Model *model) : Source(model), Size(1) {}

CompositeRenderObjClass::CompositeRenderObjClass(const CompositeRenderObjClass &) = default;

CompositeRenderObjClass::~CompositeRenderObjClass() = default;

const char *CompositeRenderObjClass::Get_Name() const {
    return Source->Name.c_str();
}

Animatable3DObjClass::Animatable3DObjClass(Model *model)
    : CompositeRenderObjClass(model), Frame(0), Multiplier(1), Direction(1), Mode(ANIM_MODE_MANUAL),
      AdvancedAt(0), HierarchyIsValid(false), BonesAtPose(0) {
    Pose = Next_Serial();
}

Animatable3DObjClass::Animatable3DObjClass(const Animatable3DObjClass &other)
    : Animatable3DObjClass(other.Source) {
    RenderObjClass::operator=(other);
    Size = other.Size;
    Controls = other.Controls;
}

void Animatable3DObjClass::Set_Transform(const Matrix3D &m) {
    RenderObjClass::Set_Transform(m);
    HierarchyIsValid = false;
}

void Animatable3DObjClass::Set_Position(const Vector3 &v) {
    RenderObjClass::Set_Position(v);
    HierarchyIsValid = false;
}

void Animatable3DObjClass::Set_Animation(HAnimClass *motion, float frame, int anim_mode) {
    Motion = motion;
    Frame = frame;
    Mode = anim_mode;
    Multiplier = 1;
    Direction =
        anim_mode == ANIM_MODE_LOOP_BACKWARDS || anim_mode == ANIM_MODE_ONCE_BACKWARDS ? -1 : 1;
    AdvancedAt = WW3D::Get_Sync_Time();
    HierarchyIsValid = false;
}

HAnimClass *Animatable3DObjClass::Peek_Animation_And_Info(float &frame, int &numFrames, int &mode,
                                                          float &mult) {
    if (Motion) {
        frame = Frame;
        numFrames = Motion->Get_Num_Frames();
        mode = Mode;
        mult = Multiplier;
    }
    return Motion;
}

bool Animatable3DObjClass::Is_Animation_Complete() const {
    return Motion &&
           ((Mode == ANIM_MODE_ONCE && Frame == static_cast<float>(Motion->Get_Num_Frames() - 1)) ||
            (Mode == ANIM_MODE_ONCE_BACKWARDS && Frame == 0));
}

/* A step of more than one lap starts the animation anew, as in the original. */
void Animatable3DObjClass::Advance_Frame() {
    const float last = static_cast<float>(Motion->Get_Num_Frames() - 1);
    const float seconds =
        static_cast<float>(static_cast<int>(WW3D::Get_Sync_Time() - AdvancedAt)) * 0.001F;
    AdvancedAt = WW3D::Get_Sync_Time();
    Frame += Motion->Get_Frame_Rate() * Multiplier * Direction * seconds;
    if (Mode == ANIM_MODE_ONCE || Mode == ANIM_MODE_ONCE_BACKWARDS) {
        Frame = (std::max)((std::min)(Frame, last), 0.0F);
    } else if (Mode == ANIM_MODE_LOOP && Frame >= last) {
        Frame = Frame - last < last ? Frame - last : 0;
    } else if (Mode == ANIM_MODE_LOOP_BACKWARDS && Frame < 0) {
        Frame = Frame + last >= 0 ? Frame + last : last;
    } else if (Mode == ANIM_MODE_LOOP_PINGPONG && Direction > 0 && Frame >= last) {
        Frame = Frame <= 2 * last ? 2 * last - Frame : last;
        Direction = -1;
    } else if (Mode == ANIM_MODE_LOOP_PINGPONG && Direction < 0 && Frame < 0) {
        Frame = -Frame < last ? -Frame : 0;
        Direction = 1;
    }
}

void Animatable3DObjClass::Validate_Hierarchy() {
    Get_Transform(); /* its own container may have moved it */
    if (HierarchyIsValid && !SubObjectsAreDirty)
        return;
    if (Motion && Mode != ANIM_MODE_MANUAL)
        Advance_Frame();
    Pose = Next_Serial();
    HierarchyIsValid = true;
    SubObjectsAreDirty = false;
}

void Animatable3DObjClass::Prepare_To_Render() {
    if (Motion && Mode != ANIM_MODE_MANUAL)
        HierarchyIsValid = false;
    Validate_Hierarchy();
}

void Animatable3DObjClass::Describe_Pose(Instance &instance) {
    if (Motion) {
        instance.Desc.animations[0] = As<w3dr_animation>(Motion->Animation);
        instance.Desc.frames[0] = Frame;
    }
    Scratch &room = instance.Room;
    for (const Control &control : Controls) {
        room.Controls.emplace_back();
        room.Controls.back().bone = static_cast<uint32_t>(control.Bone);
        room.Controls.back().offset = To_Transform(control.Offset);
        if (Size == 1 && !control.MovesInWorld)
            continue;
        /* w3dr moves a bone in its own axes, and in the model's scale. */
        Vector3 move = control.Offset.Get_Translation() * (1 / Size);
        if (control.MovesInWorld) {
            const w3dr_bone_control own = room.Controls.back();
            room.Controls.pop_back();
            room.Bones.resize(Source->RestPose.size());
            w3dr_model_pose(Assets(), &instance.Finished(), room.Bones.data(), nullptr);
            const Matrix3D bone = To_Matrix(room.Bones[own.bone]);
            move = Turn_Back(bone, control.Offset.Get_Translation()) *
                   (1 / Dot(Axis(bone, 0), Axis(bone, 0)));
            room.Controls.push_back(own);
        }
        Matrix3D offset = control.Offset;
        offset.Set_Translation(move);
        room.Controls.back().offset = To_Transform(offset);
    }
}

void Animatable3DObjClass::Work_Out_Bones() {
    Validate_Hierarchy();
    if (BonesAtPose == Pose)
        return;
    BonesAtPose = Pose;
    const size_t count = Source->RestPose.size();
    static std::vector<char> visible;
    visible.assign(count, 1);
    Instance instance(*Source, Transform, Size);
    Describe_Pose(instance);
    instance.Room.Bones.resize(count);
    w3dr_model_pose(Assets(), &instance.Finished(), instance.Room.Bones.data(),
                    reinterpret_cast<bool *>(visible.data()));
    Bones.resize(count);
    for (size_t i = 0; i < count; i++)
        Bones[i] = {To_Matrix(instance.Room.Bones[i], 1 / Size), visible[i] != 0};
}

bool Animatable3DObjClass::Bone_Is_Visible(int bone) {
    Work_Out_Bones();
    return Bones[static_cast<size_t>(bone)].IsVisible;
}

const HTreeClass *Animatable3DObjClass::Get_HTree() const {
    return &Source->Tree;
}

int Animatable3DObjClass::Get_Num_Bones() {
    return static_cast<int>(Source->RestPose.size());
}

int Animatable3DObjClass::Get_Bone_Index(const char *bonename) {
    uint32_t bone = 0;
    if (bonename)
        w3dr_model_find_bone(Assets(), Source->Resource, bonename, &bone);
    return static_cast<int>(bone);
}

const Matrix3D &Animatable3DObjClass::Get_Bone_Transform(const char *bonename) {
    return Get_Bone_Transform(Get_Bone_Index(bonename));
}

const Matrix3D &Animatable3DObjClass::Get_Bone_Transform(int boneindex) {
    Work_Out_Bones();
    return Bones[static_cast<size_t>(boneindex) < Bones.size() ? static_cast<size_t>(boneindex) : 0]
        .World;
}

void Animatable3DObjClass::Capture_Bone(int bindex) {
    auto at = std::find_if(Controls.begin(), Controls.end(),
                           [&](const Control &control) { return control.Bone >= bindex; });
    /* The root, which an unknown name gives, follows the object alone. */
    if ((at == Controls.end() || at->Bone != bindex) && bindex > 0 && bindex < Get_Num_Bones())
        Controls.insert(at, Control{bindex, Matrix3D(true), false});
}

void Animatable3DObjClass::Control_Bone(int bindex, const Matrix3D &objtm,
                                        bool world_space_translation) {
    for (Control &control : Controls)
        if (control.Bone == bindex) {
            control.Offset = objtm;
            control.MovesInWorld = world_space_translation;
        }
    HierarchyIsValid = false;
}
