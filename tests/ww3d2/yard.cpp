#include "yard.h"

#include <cstdlib>

static std::vector<CMUnitTest> &Tests() {
    static std::vector<CMUnitTest> tests;
    return tests;
}

Registration::Registration(const char *name, CMUnitTestFunction test) {
    Tests().push_back({name, test, nullptr, nullptr, nullptr});
}

void run();

void run() {
    if (_cmocka_run_group_tests("ww3d2", Tests().data(), Tests().size(), nullptr, nullptr) != 0)
        exit(1);
}

Matrix3D Place(float x, float z, float y) {
    Matrix3D place(true);
    place.Set_Translation(Vector3(x, y, z));
    return place;
}

Yard::Yard() : Camera(Own(new CameraClass)) {
    WW3D::Sync(0);
    W3DRPort::Look().d3d8_pixel_centers = W3DR_OFF;
    Assets.Set_WW3D_Load_On_Demand(true);
    AmbientLight = Vector3(1, 1, 1);
    Matrix3D eye;
    eye.Look_At(Vector3(0, -240, 0), Vector3(0, 0, 0), 0);
    Camera->Set_Transform(eye);
    Camera->Set_View_Plane(Vector2(-1, -0.75F), Vector2(1, 0.75F));
}

Yard::~Yard() {
    W3DRPort::Look() = {W3DR_LOOK_CLASSIC};
}

RenderObjClass *Yard::Add(const char *model) {
    const auto object = Own(Assets.Create_Render_Obj(model));
    assert_non_null(static_cast<RenderObjClass *>(object));
    Add_Render_Object(object);
    return object;
}

void Yard::Draw(const std::function<void(RenderInfoClass &)> &more) {
    assert_int_equal(WW3D::Begin_Render(true, true), WW3D_ERROR_OK);
    WW3D::Render(this, Camera);
    RenderInfoClass rinfo(*Camera);
    if (more)
        more(rinfo);
    assert_int_equal(WW3D::End_Render(), WW3D_ERROR_OK);
    Pixels.resize(size_t{4} * 480 * 360);
    assert_int_equal(w3dr_view_read(W3DRPort::View(), Pixels.data(), Pixels.size()), W3DR_OK);
    w3dr_renderer_get_stats(W3DRPort::Renderer(), &Stats);
}

/* Each channel is rounded to a multiple of 17, since rasterisers differ. */
unsigned Yard::At(int x, int z) const {
    const uint8_t *rgb = &Pixels[static_cast<size_t>((179 - z) * 480 + 240 + x) * 4];
    auto rounded = [&](int channel) { return (rgb[channel] + 8U) / 17 * 17; };
    return rounded(0) << 16 | rounded(1) << 8 | rounded(2);
}

int Yard::Count(unsigned color) const {
    int count = 0;
    for (int i = 0; i < 480 * 360; i++)
        count += Pixel(i % 480, i / 480) == color;
    return count;
}
