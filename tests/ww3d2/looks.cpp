#include "yard.h"

static Ref<MeshClass> Mesh(RenderObjClass *model, const char *name) {
    return Own(static_cast<MeshClass *>(model->Get_Sub_Object_By_Name(name)));
}

TEST(materials_are_shared_until_a_mesh_is_made_unique) {
    Yard yard;
    RenderObjClass *first = yard.Add("rover");
    yard.Add("rover")->Set_Transform(Place(0, 100));
    const auto hull = Mesh(first, "hull");
    Own(hull->Get_Material_Info())->Peek_Vertex_Material(0)->Set_Emissive(1, 0, 1);
    hull->Make_Unique();
    Own(hull->Get_Material_Info())->Peek_Vertex_Material(0)->Set_Emissive(0, 1, 1);
    yard.Draw();
    assert_int_equal(yard.At(0, 0), CYAN);
    assert_int_equal(yard.At(0, 100), MAGENTA);
}

TEST(a_tread_scrolls_by_its_mapper_or_by_user_data) {
    Yard yard;
    const auto tread = Mesh(yard.Add("rover"), "tread");
    WW3D::Sync(1000);
    yard.Draw();
    assert_int_equal(yard.At(-5, -40), CYAN);
    TextureMapperClass *mapper =
        Own(tread->Get_Material_Info())->Peek_Vertex_Material(0)->Peek_Mapper();
    static_cast<LinearOffsetTextureMapperClass *>(mapper)->Set_UV_Offset_Delta(Vector2(0, 0));
    WW3D::Sync(2000);
    yard.Draw();
    assert_int_equal(yard.At(-5, -40), CYAN);
    RenderObjClass::Material_Override own;
    tread->Set_User_Data(&own);
    yard.Draw();
    assert_int_equal(yard.At(-5, -40), WHITE);
    tread->Set_User_Data(nullptr);
}

TEST(scrolling_starts_when_a_mesh_is_loaded_or_made_unique) {
    Yard yard;
    WW3D::Sync(1000);
    yard.Assets.Load_3D_Assets("rover.w3d");
    WW3D::Sync(2000);
    RenderObjClass *rover = yard.Add("rover");
    yard.Draw();
    assert_int_equal(yard.At(-5, -40), CYAN);
    Mesh(rover, "tread")->Make_Unique();
    WW3D::Sync(3000);
    yard.Draw();
    assert_int_equal(yard.At(-5, -40), CYAN);
}

TEST(an_edit_of_a_files_texture_reaches_its_meshes) {
    Yard yard;
    yard.Add("rover");
    yard.Draw();
    const auto surface = Own(Own(yard.Assets.Get_Texture("Halves.tga"))->Get_Surface_Level());
    for (unsigned y = 0; y < 8; y++)
        surface->DrawHLine(y, 0, 3, 0xFFFF00FF);
    yard.Draw();
    assert_int_equal(yard.At(-5, -40), MAGENTA);
    assert_int_equal(yard.At(5, -40), CYAN);
}

TEST(the_switches_change_all_meshes) {
    Yard yard;
    yard.Add("rover");
    WW3D::Enable_Texturing(false);
    yard.Draw();
    WW3D::Enable_Texturing(true);
    assert_int_equal(yard.At(5, -40), WHITE);
    WW3D::Enable_Coloring(0xFFFF00FF);
    yard.Draw();
    WW3D::Enable_Coloring(0);
    assert_int_equal(yard.Count(MAGENTA), 6 * 400);
    WW3D::Set_Texture_Reduction(3);
    WW3D::Set_Collision_Box_Display_Mask(COLL_TYPE_ALL);
    yard.Draw();
    WW3D::Set_Texture_Reduction(0);
    WW3D::Set_Collision_Box_Display_Mask(0);
    assert_int_equal(yard.At(-5, -40), yard.At(5, -40));
    assert_int_equal(yard.At(40, -40), 0x4400);

    yard.FogEnabled = true;
    yard.FogColor = Vector3(0, 0, 1);
    yard.FogEnd = 100;
    yard.Draw();
    assert_int_equal(yard.At(0, 0), BLUE);
    yard.FogEnabled = false;
    yard.Set_Extra_Pass_Polygon_Mode(SceneClass::EXTRA_PASS_CLEAR_LINE);
    yard.Draw();
    assert_in_range(yard.Count(RED), 20, 150);
}

TEST(each_render_has_its_own_light_fade_and_passes) {
    Yard yard;
    const auto rover = Own(yard.Assets.Create_Render_Obj("rover"));
    const auto sun = Own(new LightClass(LightClass::DIRECTIONAL));
    const auto glow = Own(new VertexMaterialClass);
    const auto pass = Own(new MaterialPassClass);
    Matrix3D from_camera;
    from_camera.Look_At(Vector3(0, 0, 0), Vector3(0, -1, 0), 0);
    sun->Set_Transform(from_camera);
    sun->Set_Ambient(Vector3(0, 0, 0));
    glow->Set_Lighting(true);
    glow->Set_Ambient(0, 0, 0);
    glow->Set_Diffuse(0, 0, 0);
    glow->Set_Emissive(0, 0, 1);
    pass->Set_Material(glow);
    pass->Set_Shader(ShaderClass::_PresetAdditiveSolidShader);
    yard.Draw([&](RenderInfoClass &rinfo) {
        auto draw = [&](float x, float z, const Vector3 &color) {
            LightEnvironmentClass lights;
            sun->Set_Diffuse(color);
            lights.Add_Light(*sun);
            rinfo.light_environment = &lights;
            rover->Set_Transform(Place(x, z));
            WW3D::Render(*rover, rinfo);
            rinfo.light_environment = nullptr;
        };
        rinfo.alphaOverride = 0.4F;
        draw(-100, 80, Vector3(1, 0, 0));
        rinfo.alphaOverride = 1;
        rinfo.Push_Material_Pass(pass);
        draw(100, 80, Vector3(0, 1, 0));
        rinfo.Push_Override_Flags(RenderInfoClass::RINFO_OVERRIDE_ADDITIONAL_PASSES_ONLY);
        rinfo.materialPassEmissiveOverride = 0.4F;
        draw(0, -80, Vector3(0, 1, 0));
        glow->Set_Emissive(0, 0, 0.2F);
        rinfo.materialPassEmissiveOverride = 3;
        draw(150, -80, Vector3(0, 1, 0));
    });
    assert_int_equal(yard.At(-140, 80), 0x660000);
    assert_int_equal(yard.At(-60, 80), BLUE); /* sorted, and so not faded */
    assert_int_equal(yard.At(60, 80), CYAN);
    assert_int_equal(yard.At(0, -80), 0x66);
    assert_int_equal(yard.At(150, -80), 0x99);
}

TEST(a_dazzle_needs_a_layer_and_a_clear_line_of_sight) {
    Yard yard;
    FileClass *file = _TheFileFactory->Get_File("other_dazzles.ini");
    const INIClass ini(*file);
    _TheFileFactory->Return_File(file);
    DazzleRenderObjClass::Init_From_INI(&ini);
    assert_int_equal(DazzleRenderObjClass::Get_Type_ID("LAMP"), 0);
    assert_string_equal(
        DazzleRenderObjClass::Get_Type_Class(0)->Get_Dazzle_Texture()->Get_Texture_Name(),
        "white.tga");

    const auto light = Own(yard.Add("rover")->Get_Sub_Object(5));
    DazzleLayerClass layer;
    auto draw = [&] { yard.Draw([&](RenderInfoClass &) { layer.Render(yard.Camera); }); };
    draw();
    assert_int_equal(yard.At(-80, 0), BLACK);
    DazzleRenderObjClass::Set_Current_Dazzle_Layer(&layer);
    draw();
    assert_int_equal(yard.At(-80, 0), WHITE);
    W3DRPort::Set_Dazzle_Style(W3DR_DAZZLE_BILLBOARD);
    light->Scale(10);
    draw();
    light->Scale(0.1F);
    W3DRPort::Set_Dazzle_Style(W3DR_DAZZLE_SCREEN);
    assert_int_not_equal(yard.At(-80, 3), BLACK);
    assert_int_equal(yard.At(-80, 5), BLACK);

    yard.Add("rover.hull")->Set_Transform(Place(-40, 0, -120));
    WW3D::Sync(500);
    draw();
    assert_int_equal(yard.At(-80, 0), RED);
}

TEST(lines_and_points_are_copied_as_they_are_rendered) {
    Yard yard;
    yard.Add_Render_Object(
        Own(new Line3DClass(Vector3(-50, 0, 100), Vector3(50, 0, 100), 4, 1, 0, 0, 0.4F)));
    const auto laser = Own(new SegmentedLineClass);
    Vector3 ends[] = {Vector3(-50, 0, 0), Vector3(50, 0, 0)};
    laser->Set_Points(2, ends);
    laser->Set_Width(10);
    laser->Set_Color(Vector3(0, 1, 0));
    yard.Add_Render_Object(laser);
    const auto places = Own(new ShareBufferClass<Vector3>(1, ""));
    const auto sizes = Own(new ShareBufferClass<float>(1, ""));
    const auto colors = Own(new ShareBufferClass<Vector4>(1, ""));
    yard.Draw([&](RenderInfoClass &rinfo) {
        PointGroupClass points;
        points.Set_Flag(PointGroupClass::TRANSFORM, true);
        points.Set_Arrays(places, colors, nullptr, sizes);
        *sizes->Get_Array() = 20;
        *colors->Get_Array() = Vector4(0, 0, 0.2F, 1);
        *places->Get_Array() = Vector3(-100, 0, -100);
        points.Render(rinfo);
        *places->Get_Array() = Vector3(100, 0, -100);
        points.RenderVolumeParticle(rinfo, 3);
    });
    assert_int_equal(yard.At(0, 100), 0x660000);
    assert_int_equal(yard.Count(GREEN), 1000);
    assert_int_equal(yard.At(-100, -100), 0x33);
    assert_int_equal(yard.At(100, -100), 0x99);
}

TEST(a_second_camera_clears_and_draws_its_viewport_alone) {
    Yard yard;
    yard.Add("rover");
    const auto inset = Own(static_cast<CameraClass *>(yard.Camera->Clone()));
    inset->Set_Transform(yard.Camera->Get_Transform());
    inset->Set_Projection_Type(CameraClass::ORTHO);
    inset->Set_View_Plane(Vector2(-20, -15), Vector2(20, 15));
    inset->Set_Viewport(Vector2(0, 0), Vector2(0.25F, 0.25F));
    yard.Draw([&](RenderInfoClass &) { WW3D::Render(&yard, inset, true, true, Vector3(1, 0, 1)); });
    assert_int_equal(yard.Count(RED), 400 + 60 * 60);
    assert_int_equal(yard.Count(MAGENTA), 120 * 90 - 60 * 60);
    assert_true(inset->Cull_Sphere(SphereClass(Vector3(31, 0, 0), 10)));
    assert_false(inset->Cull_Sphere(SphereClass(Vector3(29, 0, 0), 10)));
}

TEST(the_shroud_darkens_the_objects_that_ask_for_it) {
    Yard yard;
    const auto hull = Own(yard.Assets.Create_Render_Obj("rover.hull"));
    const auto cells = Own(new TextureClass(1, 1, WW3D_FORMAT_X8R8G8B8, MIP_LEVELS_1));
    Own(cells->Get_Surface_Level())->DrawPixel(0, 0, 0x666666);
    yard.Draw([&](RenderInfoClass &rinfo) {
        const w3dr_shroud_desc shroud = {W3DRPort::Texture(cells), -500, -500, 1000, 0.4F, {}};
        assert_int_equal(w3dr_draw_shroud(W3DRPort::Draw_List(rinfo), &shroud), W3DR_OK);
        for (bool shrouded : {true, false}) {
            W3DRPort::Shroud_Objects(shrouded);
            hull->Set_Transform(Place(0, shrouded ? 50.0F : -50.0F));
            hull->Render(rinfo);
        }
    });
    assert_int_equal(yard.At(0, 50), 0x660000);
    assert_int_equal(yard.At(0, -50), RED);
}
