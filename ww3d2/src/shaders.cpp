#include "frame.h"

using Shader = ShaderClass;

static constexpr unsigned Preset(Shader::SrcBlendFuncType source,
                                 Shader::DstBlendFuncType destination,
                                 Shader::PriGradientType gradient,
                                 Shader::TexturingType texturing = Shader::TEXTURING_ENABLE,
                                 Shader::AlphaTestType alpha_test = Shader::ALPHATEST_DISABLE) {
    return static_cast<unsigned>(
        SHADE_CNST(Shader::PASS_LEQUAL, destination == Shader::DSTBLEND_ZERO ? 1 : 0,
                   Shader::COLOR_WRITE_ENABLE, source, destination, Shader::FOG_DISABLE, gradient,
                   0, texturing, alpha_test, Shader::CULL_MODE_ENABLE, 0, 0));
}

Shader Shader::_PresetOpaqueShader(Preset(SRCBLEND_ONE, DSTBLEND_ZERO, GRADIENT_MODULATE));
Shader Shader::_PresetATestSpriteShader(Preset(SRCBLEND_ONE, DSTBLEND_ZERO, GRADIENT_DISABLE,
                                               TEXTURING_ENABLE, ALPHATEST_ENABLE));
Shader Shader::_PresetAlphaSpriteShader(Preset(SRCBLEND_SRC_ALPHA, DSTBLEND_ONE_MINUS_SRC_ALPHA,
                                               GRADIENT_DISABLE));
Shader Shader::_PresetAdditiveShader(Preset(SRCBLEND_ONE, DSTBLEND_ONE, GRADIENT_MODULATE));
Shader Shader::_PresetAdditiveSolidShader(Preset(SRCBLEND_ONE, DSTBLEND_ONE, GRADIENT_MODULATE,
                                                 TEXTURING_DISABLE));
Shader Shader::_PresetAdditiveSpriteShader(Preset(SRCBLEND_ONE, DSTBLEND_ONE, GRADIENT_DISABLE));
Shader Shader::_PresetMultiplicativeSpriteShader(Preset(SRCBLEND_ZERO, DSTBLEND_SRC_COLOR,
                                                        GRADIENT_DISABLE));

Shader::ShaderClass()
    : Bits(Preset(SRCBLEND_ONE, DSTBLEND_ZERO, GRADIENT_MODULATE, TEXTURING_DISABLE)) {}

static bool HasLastShader;

void Shader::Invalidate() {
    HasLastShader = false;
}

const w3dr_shading &w3dr::To_Shading(ShaderClass shader) {
    static unsigned last;
    static w3dr_shading shading;
    if (HasLastShader && last == shader.Get_Bits())
        return shading;
    HasLastShader = true;
    last = shader.Get_Bits();

    /* The original gives Direct3D the target's colour for the last of these. */
    static const w3dr_source_factor sources[] = {W3DR_SOURCE_ZERO, W3DR_SOURCE_ONE,
                                                 W3DR_SOURCE_ALPHA, W3DR_SOURCE_TARGET_COLOR};
    static const w3dr_depth_test tests[] = {
        W3DR_PASS_NEVER,   W3DR_PASS_LESS,      W3DR_PASS_EQUAL,         W3DR_PASS_LESS_EQUAL,
        W3DR_PASS_GREATER, W3DR_PASS_NOT_EQUAL, W3DR_PASS_GREATER_EQUAL, W3DR_PASS_ALWAYS};
    auto field = [](int shift, unsigned mask) { return last >> shift & mask; };
    shading.blend = field(SHIFT_COLORMASK, 1)
                        ? W3DR_BLEND(sources[field(SHIFT_SRCBLEND, 3)], field(SHIFT_DSTBLEND, 7))
                        : W3DR_BLEND(W3DR_SOURCE_ZERO, W3DR_TARGET_ONE);
    shading.depth_test = tests[field(SHIFT_DEPTHCOMPARE, 7)];
    shading.depth_write = field(SHIFT_DEPTHMASK, 1) ? W3DR_ON : W3DR_OFF;
    shading.alpha_test = field(SHIFT_ALPHATEST, 1) != 0;
    shading.two_sided = field(SHIFT_CULLMODE, 1) == 0;
    shading.no_fog = field(SHIFT_FOG, 3) == 0;
    return shading;
}
