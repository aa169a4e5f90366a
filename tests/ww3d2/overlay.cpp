#include "yard.h"

TEST(a_surface_edit_shows_in_later_draws_alone) {
    Yard yard;
    const auto texture = Own(new TextureClass(1, 1, WW3D_FORMAT_R5G6B5, MIP_LEVELS_1));
    const auto surface = Own(texture->Get_Surface_Level());
    auto draw = [&](float left, unsigned texel) {
        surface->DrawPixel(0, 0, texel);
        Render2DClass shapes(texture);
        shapes.Set_Coordinate_Range(RectClass(0, 0, 480, 360));
        shapes.Add_Quad(RectClass(left, 0, left + 10, 10), RectClass(0, 0, 1, 1));
        shapes.Render();
    };
    yard.Draw([&](RenderInfoClass &) {
        draw(0, 0xF800);
        draw(10, 0x07E0);
    });
    assert_int_equal(yard.Count(RED), 100);
    assert_int_equal(yard.Count(GREEN), 100);
    yard.Draw([&](RenderInfoClass &) { draw(0, 0x001F); });
    assert_int_equal(yard.Count(BLUE), 100);
    assert_int_equal(yard.Stats.gpu_objects_created, 0);
}

TEST(a_copy_converts_and_stays_within_both_surfaces) {
    Yard yard;
    const auto texture = Own(yard.Assets.Get_Texture("halves.tga"));
    const auto small = Own(new SurfaceClass(2, 1, WW3D_FORMAT_A4R4G4B4));
    small->Copy(0, 0, 1, 0, 99, 99, Own(texture->Get_Surface_Level(1)));
    int pitch = 0;
    const auto *texels = static_cast<const uint16_t *>(small->Lock(&pitch));
    assert_int_equal(pitch, 4);
    assert_int_equal(texels[0], 0xFFFF);
    assert_int_equal(texels[1], 0xF0FF);
    assert_int_equal(texture->Get_Mip_Level_Count(), 4);

    Vector3 hsv, rgb;
    RGB_To_HSV(hsv, Vector3(0.2F, 0.4F, 0.8F));
    HSV_To_RGB(rgb, hsv);
    assert_near(hsv.X, 220);
    assert_near((rgb - Vector3(0.2F, 0.4F, 0.8F)).Length(), 0);
}

static void Block(const char *, int, bool, WCHAR character, W3DRPort::Glyph &glyph) {
    glyph = {8, 10, 10, std::vector<unsigned char>(80, character == ' ' ? 0 : 255)};
}

TEST(a_sentence_wraps_centres_clips_and_leaves_its_hot_key_out) {
    Yard yard;
    W3DRPort::Set_Glyph_Source(Block);
    Render2DSentenceClass sentence;
    sentence.Set_Font(Own(yard.Assets.Get_FontChars("Blocks", 10)));
    assert_true(sentence.Set_Wrapping_Width(55));
    assert_false(sentence.Set_Wrapping_Width(55));
    sentence.Set_Word_Wrap_Centered(true);
    sentence.Set_Hot_Key_Parse(true);
    int x = 0, y = 0;
    sentence.Build_Sentence(L"ab cd e&fg\nh", &x, &y);
    assert_int_equal(x, 20);
    assert_int_equal(y, 10);
    assert_near(sentence.Get_Formatted_Text_Extents(L"abcdefg").X, 70);
    sentence.Set_Use_Hard_Word_Wrap(true);
    assert_near(sentence.Get_Formatted_Text_Extents(L"abcdefg").Y, 20);

    sentence.Draw_Sentence(0xFFFF0000);
    sentence.Set_Location(Vector2(100, 0));
    sentence.Set_Clipping_Rect(RectClass(104, 0, 480, 5));
    sentence.Draw_Sentence(0xFF00FF00);
    W3DRPort::Set_Glyph_Source(nullptr);
    yard.Draw([&](RenderInfoClass &) { sentence.Render(); });
    assert_int_equal(yard.Count(RED), 7 * 80);
    assert_int_equal(yard.Pixel(24, 25), RED);
    assert_int_equal(yard.Count(GREEN), 3 * 40 + 20);
}

TEST(the_default_font_draws_a_stem_as_high_as_its_size) {
    Yard yard;
    Render2DSentenceClass sentence;
    sentence.Set_Font(Own(yard.Assets.Get_FontChars("Arial", 12)));
    sentence.Build_Sentence(L"I", nullptr, nullptr);
    sentence.Draw_Sentence();
    yard.Draw([&](RenderInfoClass &) { sentence.Render(); });
    assert_int_equal(yard.Count(WHITE), 11);
}

TEST(a_film_takes_a_free_name) {
    Yard yard;
    for (int frames : {1, 2}) {
        WW3D::Toggle_Movie_Capture("Film");
        for (int i = 0; i < frames; i++)
            yard.Draw();
        WW3D::Toggle_Movie_Capture();
    }
    assert_int_equal(std::filesystem::file_size("Film1.y4m") -
                         std::filesystem::file_size("Film0.y4m"),
                     6 + 480 * 360 * 3);
}
