#include "yard.h"

namespace {

/* An object of the game's own, which does as it is told when it is updated or rendered. */
struct Actor : RenderObjClass {
    RenderObjClass *Clone() const override {
        return new Actor(*this);
    }
    void Notify_Added(SceneClass *scene) override {
        RenderObjClass::Notify_Added(scene);
        scene->Register(this, SceneClass::ON_FRAME_UPDATE);
    }
    void Notify_Removed(SceneClass *scene) override {
        scene->Unregister(this, SceneClass::ON_FRAME_UPDATE);
        RenderObjClass::Notify_Removed(scene);
    }
    void On_Frame_Update() override {
        Updated();
    }
    void Render(RenderInfoClass &) override {
        Rendered();
    }

    using RenderObjClass::Transform;
    std::function<void()> Updated = [] {}, Rendered = [] {};
};

Actor *Add_Actor(Yard &yard) {
    const auto actor = Own(new Actor);
    yard.Add_Render_Object(actor);
    return actor;
}

} // namespace

TEST(an_object_may_remove_the_next_during_a_traversal) {
    for (auto visit : {&Actor::Updated, &Actor::Rendered}) {
        Yard yard;
        std::string visits;
        Add_Actor(yard)->*visit = [&] { visits += "oldest"; };
        const Ref<Actor> victim = Add_Actor(yard);
        victim->*visit = [&] { visits += "victim "; };
        Add_Actor(yard)->*visit = [&] { victim->Remove(); };
        yard.Draw();
        assert_string_equal(visits.c_str(), "oldest");
    }
}

TEST(an_iterator_goes_on_from_an_object_that_was_removed) {
    Yard yard;
    for (int i = 0; i < 3; i++)
        yard.Add("rover");
    SceneIterator *at = yard.Create_Iterator();
    int removed = 0;
    for (at->First(); !at->Is_Done(); at->Next(), removed++)
        at->Current_Item()->Remove();
    yard.Destroy_Iterator(at);
    assert_int_equal(removed, 3);
}

TEST(an_attachment_is_placed_before_it_is_rendered) {
    Yard yard;
    const auto actor = Own(new Actor);
    float height = 0;
    actor->Rendered = [&] { height = actor->Transform.Get_Translation().Z; };
    yard.Add("rover")->Add_Sub_Object_To_Bone(actor, 1);
    yard.Draw();
    assert_near(height, 40);
}

TEST(the_plain_scenes_lights_stay_for_what_a_subclass_adds) {
    struct Stage : Yard {
        void Customized_Render(RenderInfoClass &rinfo) override {
            Yard::Customized_Render(rinfo);
            Own(Assets.Create_Render_Obj("rover"))->Render(rinfo);
        }
    } stage;
    stage.Set_Ambient_Light(Vector3(1, 0, 1));
    stage.Draw();
    assert_int_equal(stage.At(-40, 0), MAGENTA);
}
