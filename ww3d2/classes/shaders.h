/* A shader is the fixed pipeline's state in 32 bits. */
#ifndef W3DR_CLASSES_SHADERS_H
#define W3DR_CLASSES_SHADERS_H

enum ShaderShiftConstants {
    SHIFT_DEPTHCOMPARE = 0,
    SHIFT_DEPTHMASK = 3,
    SHIFT_COLORMASK = 4,
    SHIFT_DSTBLEND = 5,
    SHIFT_FOG = 8,
    SHIFT_PRIGRADIENT = 10,
    SHIFT_SECGRADIENT = 13,
    SHIFT_SRCBLEND = 14,
    SHIFT_TEXTURING = 16,
    SHIFT_NPATCHENABLE = 17,
    SHIFT_ALPHATEST = 18,
    SHIFT_CULLMODE = 19,
    SHIFT_POSTDETAILCOLORFUNC = 20,
    SHIFT_POSTDETAILALPHAFUNC = 24
};

#define SHADE_CNST(depth_compare, depth_mask, color_mask, source, destination, fog, gradient,      \
                   secondary_gradient, texturing, alpha_test, cull, detail_color, detail_alpha)    \
    ((depth_compare) << SHIFT_DEPTHCOMPARE | (depth_mask) << SHIFT_DEPTHMASK |                     \
     (color_mask) << SHIFT_COLORMASK | (source) << SHIFT_SRCBLEND |                                \
     (destination) << SHIFT_DSTBLEND | (fog) << SHIFT_FOG | (gradient) << SHIFT_PRIGRADIENT |      \
     (secondary_gradient) << SHIFT_SECGRADIENT | (texturing) << SHIFT_TEXTURING |                  \
     (alpha_test) << SHIFT_ALPHATEST | (cull) << SHIFT_CULLMODE |                                  \
     (detail_color) << SHIFT_POSTDETAILCOLORFUNC | (detail_alpha) << SHIFT_POSTDETAILALPHAFUNC)

class ShaderClass {
public:
    enum AlphaTestType { ALPHATEST_DISABLE, ALPHATEST_ENABLE, ALPHATEST_MAX };
    enum ColorMaskType { COLOR_WRITE_DISABLE, COLOR_WRITE_ENABLE, COLOR_WRITE_MAX };
    enum CullModeType { CULL_MODE_DISABLE, CULL_MODE_ENABLE, CULL_MODE_MAX };
    enum DepthCompareType {
        PASS_NEVER,
        PASS_LESS,
        PASS_EQUAL,
        PASS_LEQUAL,
        PASS_GREATER,
        PASS_NOTEQUAL,
        PASS_GEQUAL,
        PASS_ALWAYS,
        PASS_MAX
    };
    enum DepthMaskType { DEPTH_WRITE_DISABLE, DEPTH_WRITE_ENABLE, DEPTH_WRITE_MAX };
    enum DetailAlphaFuncType {
        DETAILALPHA_DISABLE,
        DETAILALPHA_DETAIL,
        DETAILALPHA_SCALE,
        DETAILALPHA_INVSCALE,
        DETAILALPHA_MAX
    };
    enum DetailColorFuncType {
        DETAILCOLOR_DISABLE,
        DETAILCOLOR_DETAIL,
        DETAILCOLOR_SCALE,
        DETAILCOLOR_INVSCALE,
        DETAILCOLOR_ADD,
        DETAILCOLOR_SUB,
        DETAILCOLOR_SUBR,
        DETAILCOLOR_BLEND,
        DETAILCOLOR_DETAILBLEND,
        DETAILCOLOR_ADDSIGNED,
        DETAILCOLOR_ADDSIGNED2X,
        DETAILCOLOR_SCALE2X,
        DETAILCOLOR_MODALPHAADDCOLOR,
        DETAILCOLOR_MAX
    };
    enum DstBlendFuncType {
        DSTBLEND_ZERO,
        DSTBLEND_ONE,
        DSTBLEND_SRC_COLOR,
        DSTBLEND_ONE_MINUS_SRC_COLOR,
        DSTBLEND_SRC_ALPHA,
        DSTBLEND_ONE_MINUS_SRC_ALPHA,
        DSTBLEND_MAX
    };
    enum FogFuncType { FOG_DISABLE, FOG_ENABLE, FOG_SCALE_FRAGMENT, FOG_WHITE, FOG_MAX };
    enum PriGradientType {
        GRADIENT_DISABLE,
        GRADIENT_MODULATE,
        GRADIENT_ADD,
        GRADIENT_BUMPENVMAP,
        GRADIENT_BUMPENVMAPLUMINANCE,
        GRADIENT_MODULATE2X,
        GRADIENT_MAX
    };
    enum SecGradientType {
        SECONDARY_GRADIENT_DISABLE,
        SECONDARY_GRADIENT_ENABLE,
        SECONDARY_GRADIENT_MAX
    };
    enum SrcBlendFuncType {
        SRCBLEND_ZERO,
        SRCBLEND_ONE,
        SRCBLEND_SRC_ALPHA,
        SRCBLEND_ONE_MINUS_SRC_ALPHA,
        SRCBLEND_MAX
    };
    enum TexturingType { TEXTURING_DISABLE, TEXTURING_ENABLE, TEXTURING_MAX };

    ShaderClass(); /* opaque, with no texture */
    ShaderClass(unsigned int d) : Bits(d) {}

    void Set_Depth_Compare(DepthCompareType x) { Set(SHIFT_DEPTHCOMPARE, 7, x); }
    void Set_Depth_Mask(DepthMaskType x) { Set(SHIFT_DEPTHMASK, 1, x); }
    void Set_Src_Blend_Func(SrcBlendFuncType x) { Set(SHIFT_SRCBLEND, 3, x); }
    void Set_Dst_Blend_Func(DstBlendFuncType x) { Set(SHIFT_DSTBLEND, 7, x); }
    unsigned int Get_Bits() const { return Bits; }

    /* Forgets the last shader's translation, which is all that is kept from draw to draw. */
    static void Invalidate();
    /* Never: the one mirror, the water's, is drawn inside w3dr. */
    static bool Is_Backface_Culling_Inverted() { return false; }

    static ShaderClass _PresetOpaqueShader, _PresetATestSpriteShader, _PresetAlphaSpriteShader;
    static ShaderClass _PresetAdditiveShader, _PresetAdditiveSolidShader;
    static ShaderClass _PresetAdditiveSpriteShader, _PresetMultiplicativeSpriteShader;

private:
    void Set(int shift, unsigned mask, int value) {
        Bits = (Bits & ~(mask << shift)) | (static_cast<unsigned>(value) & mask) << shift;
    }

    unsigned int Bits;
};

#endif
