#include "yard.h"

namespace {

struct Painted : PrototypeClass {
    explicit Painted(RenderObjClass *model) : Model(model) {
    }
    const char *Get_Name() const override {
        return "#painted";
    }
    int Get_Class_ID() const override {
        return Model->Class_ID();
    }
    RenderObjClass *Create() override {
        return Model->Clone();
    }
    void DeleteSelf() override {
        delete this;
    }

    Ref<RenderObjClass> Model;
};

/* Makes house colours as the game's manager does. */
struct Painter : WW3DAssetManager {
    TextureClass *Paint(TextureClass *texture) {
        const auto old = Own(texture->Get_Surface_Level());
        SurfaceClass::SurfaceDescription size;
        old->Get_Description(size);
        const auto copy = Own(new SurfaceClass(size.Width, size.Height, size.Format));
        copy->Copy(0, 0, 0, 0, size.Width, size.Height, old);
        for (unsigned y = 0; y < size.Height; y++)
            copy->DrawHLine(y, 0, size.Width / 2 - 1, 0xFFFF00FF);
        auto *painted = new TextureClass(copy);
        painted->Set_Texture_Name("#painted.tga");
        TextureHash.Insert(painted->Get_Texture_Name(), painted);
        return painted;
    }

    void Add_Painted(const char *name) {
        const auto model = Own(Create_Render_Obj(name));
        model->Scale(2);
        const auto mesh = Own(static_cast<MeshClass *>(model->Get_Sub_Object_By_Name("tread")));
        mesh->Make_Unique();
        const auto list = Own(mesh->Get_Material_Info());
        TextureClass *painted = Paint(list->Peek_Texture(0));
        Own(mesh->Get_Model())->Replace_Texture(list->Peek_Texture(0), painted);
        list->Replace_Texture(0, painted);
        Add_Prototype(new Painted(model));
    }
};

} // namespace

TEST(a_recoloured_prototype_gives_copies_that_outlive_its_manager) {
    Yard yard;
    Ref<TextureClass> painted;
    {
        Painter painter;
        painter.Set_WW3D_Load_On_Demand(true);
        painter.Add_Painted("rover");
        painted = Own(painter.Get_Texture("#Painted.tga"));
        yard.Add_Render_Object(Own(painter.Create_Render_Obj("#painted")));
        const auto plain = Own(painter.Create_Render_Obj("rover"));
        plain->Set_Transform(Place(150, 0));
        yard.Add_Render_Object(plain);
    }
    assert_int_equal(painted->Num_Refs(), 3); /* here, and the mesh's model and list */
    yard.Draw();
    assert_int_equal(yard.At(-10, -80), MAGENTA);
    assert_int_equal(yard.At(10, -80), CYAN);
    assert_int_equal(yard.At(145, -40), WHITE);
}

TEST(a_files_texture_is_enlarged_to_at_most_8_to_1) {
    Yard yard;
    SurfaceClass::SurfaceDescription size;
    Own(yard.Assets.Get_Texture("thin.tga"))->Get_Level_Description(size);
    assert_int_equal(size.Width, 32);
    assert_int_equal(size.Height, 4);
}
