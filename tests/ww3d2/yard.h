/* A scene for tests of the WW3D2 layer, with the assets of fixtures/make_rover.c. In the plane y =
 * 0 a unit is a pixel, and the origin is the middle of the picture. */
#ifndef W3DR_TESTS_WW3D2_YARD_H
#define W3DR_TESTS_WW3D2_YARD_H

#include "WW3D2/w3drport.h"
#include "chunkio.h"
#include "ini.h"

#include <csetjmp>
#include <cstdarg>
#include <cstdint>
#include <filesystem> /* before cmocka, whose macro `fail` would break it */
#include <functional>

extern "C" {
#include <cmocka.h>
}

template <class T> using Ref = w3dr::Ref<T>;

template <class T> Ref<T> Own(T *object) {
    return Ref<T>::Adopt(object);
}

enum : unsigned {
    BLACK = 0,
    RED = 0xFF0000,
    GREEN = 0xFF00,
    BLUE = 0xFF,
    YELLOW = 0xFFFF00,
    CYAN = 0xFFFF,
    MAGENTA = 0xFF00FF,
    WHITE = 0xFFFFFF
};

struct Yard : SimpleSceneClass {
    Yard();
    ~Yard() override;

    RenderObjClass *Add(const char *model);
    /* Draws the scene, and then `more`. */
    void Draw(const std::function<void(RenderInfoClass &)> &more = {});
    unsigned At(int x, int z) const;
    unsigned Pixel(int x, int y) const {
        return At(x - 240, 179 - y);
    }
    int Count(unsigned color) const;

    using SimpleSceneClass::FogColor;
    using SimpleSceneClass::FogEnabled;
    using SimpleSceneClass::FogEnd;
    WW3DAssetManager Assets;
    Ref<CameraClass> Camera;
    std::vector<uint8_t> Pixels;
    w3dr_stats Stats = {};
};

Matrix3D Place(float x, float z, float y = 0);

#define assert_near(value, wanted) assert_true(std::abs((value) - (wanted)) < 0.01)

struct Registration {
    Registration(const char *name, CMUnitTestFunction test);
};

#define TEST(name)                                                                                 \
    static void name(void **);                                                                     \
    static const Registration name##_registration(#name, name);                                    \
    static void name(void **)

#endif
