#include "yard.h"

TEST(a_model_draws_its_parts_and_hides_one) {
    Yard yard;
    RenderObjClass *rover = yard.Add("rover");
    yard.Draw();
    assert_int_equal(yard.Count(RED), 400);
    assert_int_equal(yard.At(0, 40), GREEN);
    assert_int_equal(yard.At(40, 40), YELLOW);
    assert_int_equal(rover->Get_Num_Sub_Objects(), 8); /* no loader takes its emitter */
    Own(rover->Get_Sub_Object_By_Name("turret"))->Set_Hidden(true);
    yard.Draw();
    assert_int_equal(yard.At(0, 40), BLACK);
    assert_int_equal(yard.At(40, 40), YELLOW);
}

TEST(a_nested_model_is_an_object_with_parts_of_its_own) {
    Yard yard;
    RenderObjClass *rover = yard.Add("rover");
    const auto wheel = Own(rover->Get_Sub_Object_On_Bone(0, rover->Get_Bone_Index("tip")));
    assert_string_equal(wheel->Get_Name(), "WHEEL");
    wheel->Capture_Bone(1);
    wheel->Control_Bone(1, Place(30, 0));
    yard.Draw();
    assert_int_equal(yard.Count(YELLOW), 400);
    assert_int_equal(yard.At(70, 40), YELLOW);
}

TEST(parts_come_and_go) {
    Yard yard;
    RenderObjClass *rover = yard.Add("rover");
    const auto hull = Own(rover->Get_Sub_Object_By_Name("ROVER.HULL"));
    hull->Remove();
    yard.Draw();
    assert_int_equal(yard.Count(RED), 0);
    assert_int_equal(rover->Add_Sub_Object_To_Bone(hull, 99), 0);
    assert_int_equal(rover->Add_Sub_Object_To_Bone(rover, 1), 0);
    assert_int_equal(rover->Add_Sub_Object_To_Bone(hull, rover->Get_Bone_Index("lamp")), 1);
    const auto copy = Own(rover->Clone());
    copy->Set_Transform(Place(0, 100));
    yard.Add_Render_Object(copy);
    yard.Draw();
    assert_int_equal(yard.Count(RED), 800);
    assert_int_equal(yard.At(-80, 100), RED);
}

TEST(a_ghost_keeps_the_parts_that_were_placed_by_hand) {
    Yard yard;
    auto *rover = static_cast<HLodClass *>(yard.Add("rover"));
    Own(rover->Get_Sub_Object_By_Name("turret"))->Set_Transform(Place(100, 100));
    rover->Set_Sub_Object_Transforms_Dirty(false);
    rover->Friend_Set_Hierarchy_Valid(true);
    yard.Draw();
    assert_int_equal(yard.At(100, 100), GREEN);
    assert_int_equal(yard.Count(GREEN), 400);
    rover->Set_Position(Vector3(0, 0, 0));
    yard.Draw();
    assert_int_equal(yard.At(0, 40), GREEN);
}

TEST(scale_enlarges_bones_and_bounds_but_not_controls) {
    Yard yard;
    RenderObjClass *rover = yard.Add("rover");
    const float radius = rover->Get_Bounding_Sphere().Radius;
    rover->Scale(2);
    rover->Capture_Bone(1);
    rover->Control_Bone(1, Place(-30, 0));
    yard.Draw();
    assert_int_equal(yard.Count(RED), 1600);
    assert_int_equal(yard.At(-30, 80), GREEN);
    assert_near(rover->Get_Bone_Transform("tip").Get_Translation().X, 50);
    assert_near(rover->Get_Bone_Transform("tip")[0].X, 1);
    assert_near(rover->Get_Bounding_Sphere().Radius, 2 * radius);

    Matrix3D turned(true);
    turned.Rotate_Z(1);
    rover->Set_Transform(turned);
    rover->Control_Bone(1, Place(-30, 0), true);
    assert_near(rover->Get_Bone_Transform(1).Get_Translation().X, -30);
}

TEST(an_animation_moves_on_lazily_and_hides_what_hangs_from_a_bone) {
    Yard yard;
    auto *rover = static_cast<HLodClass *>(yard.Add("rover"));
    const auto wheel = Own(rover->Get_Sub_Object_By_Name("wheel"));
    rover->Set_Animation(Own(yard.Assets.Get_HAnim("rover_skl.rise")), 0,
                         RenderObjClass::ANIM_MODE_ONCE);
    WW3D::Sync(200);
    yard.Draw();
    assert_int_equal(yard.At(0, 80), GREEN);
    assert_int_equal(yard.Count(YELLOW), 0);
    WW3D::Sync(900);
    assert_false(rover->Is_Animation_Complete());
    yard.Draw();
    assert_true(rover->Is_Animation_Complete());
    assert_int_equal(yard.At(40, 120), YELLOW);
}

static const char *Struck(RenderObjClass *object, float x, float z, int type = COLL_TYPE_ALL,
                          bool no_translucent = false) {
    CastResultStruct result;
    RayCollisionTestClass test(LineSegClass(Vector3(x, -100, z), Vector3(x, 100, z)), &result, type,
                               no_translucent);
    return object->Cast_Ray(test) ? test.CollidedRenderObj->Get_Name() : "";
}

TEST(a_ray_names_its_part) {
    Yard yard;
    RenderObjClass *rover = yard.Add("rover");
    assert_string_equal(Struck(rover, 1, 42), "ROVER.TURRET");
    assert_string_equal(Struck(rover, 41, 42), "WHEEL.RIM");
    assert_string_equal(Struck(rover, 41, -42), "ROVER.PICK");
    assert_string_equal(Struck(rover, 41, 2), "ROVER.GLASS");
    assert_string_equal(Struck(rover, 41, 2, COLL_TYPE_ALL, true), "");
    assert_string_equal(Struck(rover, 1, 42, COLL_TYPE_PROJECTILE), "");
    assert_string_equal(Struck(rover, 1, 2, COLL_TYPE_PROJECTILE), "ROVER.HULL");
    assert_string_equal(Struck(Own(rover->Get_Sub_Object(1)), 1, 42), "ROVER.TURRET");
}

TEST(a_ray_meets_the_finest_level_and_a_skin_undeformed) {
    Yard yard;
    RenderObjClass *walker = yard.Add("walker");
    assert_string_equal(Own(walker->Get_Sub_Object(0))->Get_Name(), "WALKER.FAR");
    assert_int_equal(walker->Get_Sub_Object_Bone_Index(0, 0), 2);
    assert_string_equal(Struck(walker, 41, 42), "");
    assert_string_equal(Struck(walker, -81, 2), "WALKER.PACK");
    assert_string_equal(Struck(walker, 1, 42), "");
    assert_string_equal(Struck(walker, 1, 2), "WALKER.SKIN");
}

TEST(a_sub_object_named_null_has_its_number_and_its_bone) {
    Yard yard;
    RenderObjClass *walker = yard.Add("walker");
    assert_int_equal(walker->Get_Num_Sub_Objects(), 4);
    assert_int_equal(walker->Get_Sub_Object_Bone_Index(1, 0), 1);
    const auto empty = Own(walker->Get_Sub_Object(1));
    assert_int_equal(empty->Class_ID(), RenderObjClass::CLASSID_NULL);
    assert_string_equal(empty->Get_Name(), "NULL");
    assert_near(empty->Get_Position().Z, 40);
}

TEST(a_skin_follows_its_bones_wherever_it_is_placed) {
    Yard yard;
    RenderObjClass *walker = yard.Add("walker");
    const auto skin = Own(walker->Get_Sub_Object_By_Name("skin"));
    skin->Set_Transform(skin->Get_Transform());
    yard.Draw();
    assert_int_equal(yard.At(0, 40), GREEN);
    walker->Set_Hidden(true);
    yard.Draw([&](RenderInfoClass &rinfo) { WW3D::Render(*skin, rinfo); });
    assert_int_equal(yard.At(0, 40), GREEN);
    assert_int_equal(yard.Count(BLACK), 480 * 360 - 400);
}

TEST(bounds_follow_a_part_that_is_scaled_or_added_at_any_depth) {
    Yard yard;
    RenderObjClass *rover = yard.Add("rover");
    const auto wheel = Own(rover->Get_Sub_Object_By_Name("wheel"));
    auto top = [&] {
        AABoxClass box;
        rover->Get_Obj_Space_Bounding_Box(box);
        assert_near(rover->Get_Bounding_Sphere().Center.Z, box.Center.Z);
        return box.Center.Z + box.Extent.Z;
    };
    assert_near(top(), 50);
    Own(rover->Get_Sub_Object_By_Name("turret"))->Scale(2);
    assert_near(top(), 60);
    Own(wheel->Get_Sub_Object(0))->Scale(3);
    assert_near(top(), 70);
    wheel->Add_Sub_Object_To_Bone(Own(yard.Assets.Create_Render_Obj("rover.turret")), 0);
    Own(wheel->Get_Sub_Object(0))->Remove();
    assert_near(top(), 60);
}

TEST(a_part_is_drawn_and_hit_after_its_model_and_its_assets_have_gone) {
    Yard yard;
    const auto hull = Own(Own(yard.Assets.Create_Render_Obj("rover"))->Get_Sub_Object(0));
    yard.Assets.Free_Assets();
    yard.Add_Render_Object(hull);
    yard.Draw();
    assert_int_equal(yard.Count(RED), 400);
    assert_string_equal(Struck(hull, 1, 2), "ROVER.HULL");
    yard.Add("rover")->Set_Transform(Place(0, 100));
    yard.Draw();
    assert_int_equal(yard.Count(RED), 800);
}

TEST(a_copy_of_a_line_or_a_camera_stands_where_it_does) {
    Yard yard;
    const auto line = Own(new Line3DClass(Vector3(5, 0, 7), Vector3(5, 0, 50), 4, 1, 0, 0));
    assert_near(Own(line->Clone())->Get_Position().Z, 7);
    assert_near(Own(yard.Camera->Clone())->Get_Position().Y, -240);
}

TEST(an_army_with_turned_and_hidden_parts_takes_the_draws_of_one) {
    Yard yard;
    uint64_t draws_of_few = 0;
    DazzleRenderObjClass::Enable_Dazzle_Rendering(false);
    for (int i = 0; i < 200; i++) {
        RenderObjClass *rover = yard.Add("rover");
        rover->Capture_Bone(1);
        rover->Control_Bone(1, Place(static_cast<float>(i % 7), 0));
        Own(rover->Get_Sub_Object_By_Name("glass"))->Set_Hidden(true);
        Own(rover->Get_Sub_Object_By_Name("turret"))->Set_Hidden(i % 2);
        if (i == 1) {
            yard.Draw();
            draws_of_few = yard.Stats.draws;
        }
    }
    Debug_Statistics::Begin_Statistics();
    yard.Draw();
    Debug_Statistics::End_Statistics();
    DazzleRenderObjClass::Enable_Dazzle_Rendering(true);
    assert_int_equal(Debug_Statistics::Get_Draw_Calls(), draws_of_few);
    assert_int_equal(Debug_Statistics::Get_DX8_Vertices(), 200 * 6 * 4);
}

TEST(emitters_and_aggregates_need_their_loaders) {
    Yard yard;
    assert_null(yard.Assets.Create_Render_Obj("convoy"));
    yard.Assets.Register_Prototype_Loader(&_AggregateLoader);
    yard.Assets.Register_Prototype_Loader(&_ParticleEmitterLoader);
    yard.Add("convoy");
    yard.Draw();
    assert_int_equal(yard.At(-80, 0), YELLOW);
    yard.Add("rover")->Set_Transform(Place(0, 100));
    yard.Draw();
    WW3D::Sync(300);
    yard.Draw();
    assert_int_equal(yard.At(-80, 100), MAGENTA);
}

TEST(freeing_keeps_the_listed_files_and_living_objects) {
    Yard yard;
    RenderObjClass *rover = yard.Add("rover");
    DynamicVectorClass<StringClass> kept;
    kept.Add("Wheel");
    yard.Assets.Free_Assets_With_Exclusion_List(kept);
    assert_null(yard.Assets.Find_Prototype("rover"));
    assert_non_null(yard.Assets.Find_Prototype("wheel.rim"));
    yard.Assets.Free_Assets();
    Own(rover->Get_Sub_Object_By_Name("wheel"))->Remove();
    yard.Draw();
    assert_int_equal(yard.Count(RED), 400);
    assert_int_equal(yard.Count(YELLOW), 0);

    const uint64_t with_rover = yard.Stats.gpu_objects_alive;
    rover->Remove();
    yard.Draw([&](RenderInfoClass &) { yard.Assets.Free_Assets(); });
    w3dr_renderer_wait(W3DRPort::Renderer());
    yard.Draw();
    assert_true(yard.Stats.gpu_objects_alive < with_rover);
}

TEST(the_applications_loader_gets_its_chunks) {
    struct Loader : DazzleLoaderClass {
        PrototypeClass *Load_W3D(ChunkLoadClass &cload) override {
            return Made = DazzleLoaderClass::Load_W3D(cload);
        }
        PrototypeClass *Made = nullptr;
    } loader;
    Yard yard;
    yard.Assets.Register_Prototype_Loader(&loader);
    assert_true(yard.Assets.Load_3D_Assets("rover.w3d"));
    assert_non_null(loader.Made);
    assert_ptr_equal(yard.Assets.Find_Prototype("rover.light"), loader.Made);

    FileClass *file = _TheFileFactory->Get_File("sparks.w3d");
    file->Open();
    ChunkLoadClass chunks(file);
    assert_true(chunks.Open_Chunk());
    yard.Assets.Add_Prototype(_ParticleEmitterLoader.Load_W3D(chunks));
    _TheFileFactory->Return_File(file);
    assert_int_equal(yard.Add("sparks")->Class_ID(), RenderObjClass::CLASSID_PARTICLEEMITTER);
}
