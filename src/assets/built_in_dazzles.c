#include "assets/built_in_dazzles.h"

#include "base/vector.h"

#define LAMP(name, color, halo_size, glare_size, more)                                             \
    "[" name "]\nDazzleColor=" color "\nHaloColor=" color "\nHaloScaleX=" halo_size                \
    "\nHaloScaleY=" halo_size "\nDazzleScaleX=" glare_size "\nDazzleScaleY=" glare_size            \
    "\nDazzleIntensity=1.2\nDazzleArea=0.6\nHaloIntensity=0.7\nHistoryWeight=0.975\n" more

#define NEAR "FadeoutStart=400\nFadeoutEnd=1200\n"
#define ALL_ROUND "DazzleDirectionArea=0\n"
#define BEAM "DazzleDirection=0,0,1\nDazzleDirectionArea=1\n"
#define BLINK "BlinkPeriod=1.024\nBlinkOnTime=0.512\n"
#define DISTANT "UseCameraTranslation=0\nLensflareName=SUN_LENSFLARE\n"

/* clang-format off */
const char built_in_dazzle_ini[] =
    "[Dazzles_List]\n0=DEFAULT\n1=SUN\n2=REN_L5_STREETLIGHT\n3=REN_BRAKELIGHT\n4=REN_HEADLIGHT\n"
    "5=REN_L5_REDLIGHT\n6=REN_NUKE\n7=REN_BLINKLIGHT_RED\n8=REN_BLINKLIGHT_WHITE\n"
    "9=REN_VEHICLELIGHT_RED\n10=REN_VEHICLELIGHT_WHITE\n"
    LAMP("DEFAULT",                "1,0.97,0.9",  "0.07", "0.16", ALL_ROUND NEAR)
    LAMP("SUN",                    "1,0.95,0.8",  "0.4",  "0.9",  ALL_ROUND DISTANT)
    LAMP("REN_L5_STREETLIGHT",     "1,0.85,0.55", "0.08", "0.14", ALL_ROUND NEAR)
    LAMP("REN_BRAKELIGHT",         "1,0.1,0.05",  "0.04", "0.08", BEAM NEAR)
    LAMP("REN_HEADLIGHT",          "1,0.97,0.85", "0.05", "0.18", BEAM NEAR)
    LAMP("REN_L5_REDLIGHT",        "1,0.12,0.08", "0.06", "0.12", ALL_ROUND NEAR)
    LAMP("REN_NUKE",               "1,0.9,0.7",   "0.8",  "1.6",  ALL_ROUND DISTANT)
    LAMP("REN_BLINKLIGHT_RED",     "1,0.12,0.08", "0.06", "0.12", ALL_ROUND NEAR BLINK)
    LAMP("REN_BLINKLIGHT_WHITE",   "0.9,0.95,1",  "0.06", "0.12", ALL_ROUND NEAR BLINK)
    LAMP("REN_VEHICLELIGHT_RED",   "1,0.12,0.08", "0.04", "0.08", BEAM NEAR)
    LAMP("REN_VEHICLELIGHT_WHITE", "1,1,0.95",    "0.04", "0.1",  BEAM NEAR)
    "[Lensflares_List]\n0=SUN_LENSFLARE\n"
    "[SUN_LENSFLARE]\nFlareCount=4\n"
    "FlareLocation1=0.5\nFlareSize1=0.03\nFlareColor1=0.3,0.24,0.12\n"
    "FlareLocation2=-0.2\nFlareSize2=0.05\nFlareColor2=0.1,0.22,0.16\n"
    "FlareLocation3=-0.55\nFlareSize3=0.025\nFlareColor3=0.2,0.14,0.3\n"
    "FlareLocation4=-1\nFlareSize4=0.11\nFlareColor4=0.08,0.12,0.2\n";
/* clang-format on */

/* Alpha is 1, so that both styles' blends add the same light. */
static uint32_t glow(float brightness) {
    return pack_color((vec3){brightness, brightness, brightness}, 1);
}

static float radius_at(float u, float v) {
    return vec2_length((vec2){u * 2 - 1, v * 2 - 1});
}

/* Falls to exactly 0 at the rim, so that the quad's edge never shows. */
static float falloff(float radius, float sharpness) {
    float window = saturate(1 - radius * radius);
    return window * window / (1 + sharpness * radius * radius);
}

static uint32_t paint_halo(float u, float v) {
    return glow(falloff(radius_at(u, v), 14));
}

static float ray(float along, float across) {
    float reach = saturate(1 - fabsf(along));
    return reach * reach * expf(-fabsf(across) * 70);
}

static uint32_t paint_glare(float u, float v) {
    float x = u * 2 - 1;
    float y = v * 2 - 1;
    float diagonals = ray((x + y) * 1.2F, (x - y) * 0.7F) + ray((x - y) * 1.2F, (x + y) * 0.7F);
    return glow(1.3F * falloff(radius_at(u, v), 110) + 0.8F * (ray(x, y) + ray(y, x)) +
                0.4F * diagonals);
}

static uint32_t paint_flare(float u, float v) {
    float radius = radius_at(u, v);
    return glow(saturate((1 - radius) * 7) * (0.55F + 0.45F * radius * radius));
}

struct texture *built_in_sprite(w3dr_assets *assets, struct holdings *holder,
                                enum dazzle_sprite sprite) {
    if (sprite == SPRITE_GLARE)
        return texture_generate(assets, holder, "<glare>", 256, paint_glare);
    return sprite == SPRITE_HALO ? texture_generate(assets, holder, "<halo>", 128, paint_halo)
                                 : texture_generate(assets, holder, "<flare>", 64, paint_flare);
}
