/* Every texture is a function from (u, v) to a colour; v = 0 is the top row. */
#include "demo/workshop.h"
#include "forge/image_writer.h"

#include <string.h>

static vec4 tinted(float red, float green, float blue, float level) {
    return (vec4){red * level, green * level, blue * level, 1};
}

static vec4 grey(float level) {
    return tinted(1, 1, 1, level);
}

static float grain(float u, float v, uint32_t cells, int octaves) {
    return noise(u * (float)cells, v * (float)cells, cells, octaves);
}

/* 1 within `half_width` of 0, with a soft edge. */
static float stripe(float x, float half_width) {
    return ease(half_width * 1.4F, half_width * 0.6F, fabsf(x));
}

/* The signed distance to the nearest whole number. */
static float repeat(float x) {
    return x - floorf(x + 0.5F);
}

/* 0 in the middle, and 1 at the nearest edges. */
static float radius(float u, float v) {
    return 2 * vec2_length((vec2){u - 0.5F, v - 0.5F});
}

static vec4 grass(float u, float v) {
    float dryness = ease(0.35F, 0.7F, grain(u, v, 4, 4));
    return tinted(lerp(0.30F, 0.42F, dryness), 0.48F, 0.26F, 0.7F + 0.6F * grain(u, v, 32, 3));
}

static vec4 sand(float u, float v) {
    return tinted(1, 0.82F, 0.58F,
                  0.8F + 0.16F * grain(u, v, 8, 3) + 0.14F * grain(u, v, 64, 2) +
                      0.04F * sinf(2 * PI * (20 * v + 4 * u + 3 * grain(u, v, 4, 2))));
}

static vec4 rock(float u, float v) {
    return tinted(0.58F, 0.54F, 0.52F, 0.55F + 1.3F * fabsf(grain(u, v, 8, 5) - 0.4F));
}

static vec4 concrete(float u, float v) {
    float joint = max_float(stripe(repeat(u * 4), 0.012F), stripe(repeat(v * 4), 0.012F));
    return tinted(0.66F, 0.65F, 0.63F, (0.8F + 0.3F * grain(u, v, 4, 5)) * (1 - 0.35F * joint));
}

static vec4 broad_patches(float u, float v) {
    return grey(0.72F + 0.4F * grain(u, v, 4, 4));
}

static vec4 cloud_shadows(float u, float v) {
    return grey(1 - 0.3F * ease(0.45F, 0.7F, grain(u, v, 2, 4)));
}

/* `across` and `along` are in road widths. */
static vec4 asphalt(float u, float v, float across, float along) {
    float paint = max_float(stripe(fabsf(across) - 0.37F, 0.012F),
                            stripe(across, 0.014F) * stripe(repeat(along * 1.5F), 0.25F));
    vec4 color = grey(lerp(0.3F + 0.1F * grain(u, v, 32, 3), 0.95F, paint));
    color.w = ease(0.45F, 0.42F, fabsf(across));
    return color;
}

/* The straight piece runs along the top. Below it are the broad curve and the tight one. */
static vec4 road(float u, float v) {
    float x = u * 4;
    float y = v * 4;
    if (y < 1.33F)
        return asphalt(u, v, y - 85.0F / 128, x);
    float bend = y < 2.66F ? 1.5F : 0.5F;
    vec2 from_center = {x - 4.0F / 128, y - (y < 2.66F ? 255.0F : 425.0F) / 128 + bend};
    return asphalt(u, v, vec2_length(from_center) - bend,
                   atan2f(from_center.x, from_center.y) * bend);
}

static vec4 runway(float u, float v) {
    float across = v * 4 - 85.0F / 128;
    float rubber = stripe(fabsf(across) - 0.09F, 0.08F) * noise(u * 4, v * 256, 4, 2);
    vec4 color = asphalt(u, v, across, u * 4);
    return vec4_of(vec3_scale(vec3_of_vec4(color), 1.1F - 0.6F * rubber), color.w);
}

static vec4 water(float u, float v) {
    return tinted(0.16F, 0.42F, 0.62F, 0.6F + 0.7F * noise(u * 8, v * 24, 8, 4));
}

static vec4 bubbles(float u, float v) {
    return tinted(0.5F, 0.6F, 0.8F, 0.3F * ease(0.6F, 0.85F, noise(u * 16, v * 48, 16, 3)));
}

static vec4 sparkle(float u, float v) {
    return grey(ease(0.3F, 0.8F, grain(u, v, 4, 2)));
}

static vec4 wave(float u, float v) {
    float front = 0.72F + 0.2F * sinf(u * PI) * (0.5F + noise(u * 6, 0, 8, 3) / 2);
    float foam = ease(front + 0.05F, front, v) * powf(saturate(v / front), 3);
    foam *= ease(0.2F, 0.6F, noise(u * 24, v * 8, 8, 3) + foam / 4);
    return (vec4){0.66F, 0.72F, 0.9F, 0.85F * foam * ease(0.5F, 0.2F, fabsf(u - 0.5F))};
}

static vec4 tire_track(float u, float v) {
    float rut = stripe(fabsf(u - 0.5F) - 0.3F, 0.085F);
    return (vec4){0.16F, 0.12F, 0.1F, rut * (0.68F + 0.14F * cosf(v * 12 * PI))};
}

static vec4 blob_shadow(float u, float v) {
    return grey(lerp(0.55F, 1, ease(0.3F, 0.95F, radius(u, v))));
}

static vec4 smoke(float u, float v) {
    float billow = grain(u, v, 4, 4);
    vec4 color = grey(0.6F + 0.5F * billow);
    color.w = ease(1, 0.15F, radius(u, v)) * ease(0.15F, 0.75F, billow);
    return color;
}

static vec4 halo(float u, float v) {
    float r = radius(u, v);
    return grey(ease(1, 0.3F, r) / (1 + 30 * r * r));
}

static vec4 glare(float u, float v) {
    float x = fabsf(2 * u - 1);
    float y = fabsf(2 * v - 1);
    float r = radius(u, v);
    float rays = expf(-60 * min_float(x, y)) + 0.4F * expf(-50 * fabsf(x - y)) * ease(0.6F, 0, r);
    return grey(ease(1, 0, r) * (0.7F * rays + 1.6F / (1 + 160 * r * r)));
}

/* The iris of a lens: a hexagon with a bright rim. */
static vec4 iris(float u, float v) {
    float x = fabsf(2 * u - 1);
    float y = fabsf(2 * v - 1);
    float reach = max_float(x, x / 2 + y * 0.866F);
    return grey(ease(0.85F, 0.76F, reach) * (0.55F + 0.45F * ease(0.4F, 0.8F, reach)));
}

/* It starts at the bottom row. */
static vec4 flame(float u, float v) {
    float diamonds = 0.72F + 0.28F * cosf(v * 10 * PI + cosf(u * 4 * PI) / 2);
    vec3 color = vec3_lerp((vec3){1, 0.3F, 0.08F}, (vec3){0.6F, 0.6F, 1}, ease(0.55F, 0.95F, v));
    return vec4_of(vec3_scale(color, ease(0, 0.7F, v) * diamonds), 1);
}

/* Light that fans out from the middle of the bottom row. */
static vec4 beam(float u, float v) {
    float spread = lerp(0.5F, 0.14F, v);
    return grey(ease(spread, spread / 4, fabsf(u - 0.5F)) * ease(0, 0.8F, v) * ease(1, 0.9F, v));
}

static vec4 panels(float u, float v) {
    float seam = max_float(stripe(repeat(u * 8), 0.025F), stripe(repeat(v * 8), 0.025F));
    return grey((0.8F + 0.2F * ease(0.42F, 0.58F, grain(u, v, 3, 2))) * (1 - 0.22F * seam));
}

static vec4 soot(float u, float v) {
    return grey(panels(u, v).x * lerp(1, 0.2F, ease(0.42F, 0.62F, grain(u, v, 5, 4))));
}

/* Three links. */
static vec4 tread(float u, float v) {
    float bar = stripe(repeat(u * 3 + fabsf(v - 0.5F) / 2), 0.2F);
    return grey(lerp(0.22F, 0.62F, bar) * (0.8F + 0.4F * grain(u, v, 8, 2)));
}

static vec4 fire(float u, float v) {
    float heat = ease(1, 0.1F, radius(u, v)) * ease(0.1F, 0.7F, grain(u, v, 5, 4));
    return (vec4){heat, heat * sqrtf(heat), heat * heat, 1};
}

/* The game's sheet of marks: three rows of three, with gaps of half a mark. */
static vec4 scorches(float u, float v) {
    float r = radius(fmodf(u * 4, 1.5F), fmodf(v * 4, 1.5F));
    return (vec4){0.04F, 0.035F, 0.03F, 0.85F * ease(1, 0.4F, r + grain(u, v, 32, 3) / 2)};
}

static vec4 ribs(float u, float v) {
    return grey((0.82F + 0.12F * cosf(v * 24 * PI)) * (0.8F + 0.35F * noise(u * 2, v * 16, 2, 3)));
}

static vec4 windows(float u, float v) {
    float pane = stripe(repeat(u * 12 + 0.5F), 0.4F) * stripe(v - 0.5F, 0.42F);
    return grey(0.06F + pane * (0.35F + noise(floorf(u * 12), 0, 16, 1)));
}

/* The trunk is at the bottom. */
static vec4 pine(float u, float v) {
    float level = 0.6F + 0.7F * grain(u, v, 16, 2);
    return v > 0.88F ? tinted(0.3F, 0.2F, 0.14F, level) : tinted(0.16F, 0.36F, 0.24F, level);
}

static vec4 moon(float u, float v) {
    float seas = ease(0.4F, 0.65F, grain(u, v, 5, 4));
    return tinted(1, 0.97F, 0.88F, ease(0.95F, 0.9F, radius(u, v)) * (0.95F - 0.3F * seas));
}

/* The last of the daylight is in the north-north-west. The bottom row is the horizon. */
static vec4 sky(float u, float v) {
    float height = 1 - v;
    float glow = expf(-90 * repeat(u - 0.29F) * repeat(u - 0.29F));
    vec3 color = vec3_lerp((vec3){0.13F, 0.16F, 0.36F}, (vec3){0.015F, 0.03F, 0.11F},
                           ease(-0.1F, 0.6F, height));
    color = vec3_add_scaled(color, (vec3){0.36F, 0.1F, 0.16F}, (0.15F + glow) * expf(-6 * height));
    color = vec3_add_scaled(color, (vec3){0.7F, 0.36F, -0.1F}, glow * expf(-15 * height));
    float cloud = ease(0.5F, 0.8F, noise(u * 32, v * 22, 32, 5)) * ease(0.7F, 0.2F, height);
    vec3 lit =
        vec3_add_scaled((vec3){0.09F, 0.1F, 0.22F}, (vec3){0.4F, 0.14F, 0.1F}, glow * v * v * v);
    return vec4_of(vec3_lerp(color, lit, cloud * 0.85F), 1);
}

#define ART "Art/Textures/"

static const struct texture_recipe {
    const char *name;
    uint32_t width, height;
    vec4 (*paint)(float u, float v);
} recipes[] = {
    {"Art/Terrain/Grass.tga", 256, 256, grass},
    {"Art/Terrain/Sand.tga", 256, 256, sand},
    {"Art/Terrain/Rock.tga", 256, 256, rock},
    {"Art/Terrain/Concrete.tga", 256, 256, concrete},
    {ART "TSNoiseUrb.tga", 128, 128, broad_patches},
    {ART "TSCloudMed.tga", 64, 64, cloud_shadows},
    {ART "Road.tga", 512, 512, road},
    {ART "Runway.tga", 512, 512, runway},
    {ART "TWWater01.tga", 256, 256, water},
    {ART "WaterSurfaceBubbles.tga", 256, 256, bubbles},
    {ART "Noise0000.tga", 64, 64, sparkle},
    {ART "wave256.tga", 256, 128, wave},
    {ART "TireTrack.tga", 64, 64, tire_track},
    {ART "shadow.tga", 32, 32, blob_shadow},
    {ART "Smoke.dds", 128, 128, smoke},
    {ART "Halo.tga", 128, 128, halo},
    {ART "Glare.tga", 256, 256, glare},
    {ART "Iris.tga", 128, 128, iris},
    {ART "Flame.tga", 16, 128, flame},
    {ART "Beam.tga", 64, 64, beam},
    {ART "Panels.dds", 256, 256, panels},
    {ART "Soot.dds", 128, 128, soot},
    {ART "Tread.tga", 64, 32, tread},
    {ART "Fire.tga", 64, 64, fire},
    {ART "EXScorch01.tga", 128, 128, scorches},
    {ART "Ribs.dds", 128, 256, ribs},
    {ART "Windows.tga", 256, 32, windows},
    {ART "Pine.tga", 64, 64, pine},
    {ART "Moon.tga", 128, 128, moon},
    {ART "Sky.tga", 2048, 256, sky},
};

void make_textures(struct workshop *shop) {
    for (const struct texture_recipe *recipe = recipes; recipe < recipes + COUNT_OF(recipes);
         recipe++) {
        struct bytes pixels = {0};
        for (uint32_t y = 0; y < recipe->height; y++) {
            for (uint32_t x = 0; x < recipe->width; x++) {
                vec4 color = recipe->paint(((float)x + 0.5F) / (float)recipe->width,
                                           ((float)y + 0.5F) / (float)recipe->height);
                put_u32(&pixels, pack_color(vec3_of_vec4(color), color.w));
            }
        }
        struct bytes file = {0};
        if (strstr(recipe->name, ".dds"))
            put_dds(&file, recipe->width, recipe->height, (const uint32_t *)pixels.data,
                    FORGE_DXT5);
        else
            put_tga(&file, recipe->width, recipe->height, (const uint32_t *)pixels.data);
        bytes_free(&pixels);
        deliver(shop, recipe->name, &file);
    }
}
