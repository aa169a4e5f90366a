#include "convert.h"

void RGB_To_HSV(Vector3 &hsv, const Vector3 &rgb) {
    const float high = (std::max)({rgb.X, rgb.Y, rgb.Z}),
                span = high - (std::min)({rgb.X, rgb.Y, rgb.Z});
    if (!(span > 0 && high != 0)) {
        hsv.Set(-1, 0, high);
        return;
    }
    const float sixths = high == rgb.X   ? (rgb.Y - rgb.Z) / span
                         : high == rgb.Y ? 2 + (rgb.Z - rgb.X) / span
                                         : 4 + (rgb.X - rgb.Y) / span;
    hsv.Set(60 * (sixths < 0 ? sixths + 6 : sixths), span / high, high);
}

void HSV_To_RGB(Vector3 &rgb, const Vector3 &hsv) {
    auto channel = [&](float shift) {
        const float sixths = shift + hsv.X / 60, turn = sixths - 6 * std::floor(sixths / 6);
        return hsv.Z * (1 - hsv.Y * w3dr::Saturate((std::min)(turn, 4 - turn)));
    };
    rgb.Set(channel(5), channel(3), channel(1));
}
