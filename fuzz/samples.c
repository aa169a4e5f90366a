/* Textures, maps and archives. */
#include "samples.h"

#include "calls.h"
#include "forge/archive_writer.h"
#include "forge/image_writer.h"
#include "forge/map_writer.h"

#include <stdlib.h>
#include <string.h>

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

struct bytes *add_sample(struct samples *samples, const char *target, const char *name) {
    if (samples->count == MAX_SAMPLES)
        abort();
    samples->items[samples->count] = (struct sample){target, name};
    return &samples->items[samples->count++].bytes;
}

const struct sample *samples_find(const struct samples *samples, const char *name) {
    for (uint32_t i = 0; i < samples->count; i++)
        if (strcmp(samples->items[i].name, name) == 0)
            return &samples->items[i];
    abort();
}

static void put_tga_header(struct bytes *out, uint32_t type, uint32_t palette_count,
                           uint32_t bits) {
    put_bytes(out, (uint8_t[]){0, palette_count > 0, (uint8_t)type, 0, 0}, 5);
    put_u16(out, palette_count);
    put_u8(out, palette_count ? 24 : 0);
    put_u32(out, 0);
    put_u16(out, 3);
    put_u16(out, 2);
    put_u8(out, bits);
    put_u8(out, 0);
}

static void put_encoded(void *out, void *bytes, int size) {
    put_bytes(out, bytes, (size_t)size);
}

static void add_textures(struct samples *samples) {
    uint32_t pixels[16 * 8];
    for (uint32_t i = 0; i < COUNT_OF(pixels); i++)
        pixels[i] = RGBA(2 * i, 255 - i, i * 37 % 256, i % 16 * 17);
    put_tga(add_sample(samples, "texture", "paint.tga"), 4, 4, pixels);
    put_dds(add_sample(samples, "texture", "detail.dds"), 16, 8, pixels, FORGE_DXT1);
    put_dds(add_sample(samples, "texture", "zhca_flag.dds"), 8, 8, pixels, FORGE_DXT5);
    struct bytes *out = add_sample(samples, "texture", "dxt3");
    put_dds(out, 8, 8, pixels, FORGE_DXT5);
    out->data[87] = '3';
    out = add_sample(samples, "texture", "plain-dds");
    put_dds(out, 4, 4, pixels, FORGE_DXT5);
    const uint32_t format[] = {0x41, 0, 16, 0xF00, 0xF0, 0xF, 0xF000};
    for (size_t i = 0; i < COUNT_OF(format); i++)
        patch_u32(out, 80 + 4 * i, format[i]);
    stbi_write_png_to_func(put_encoded, add_sample(samples, "texture", "png"), 4, 4, 4, pixels, 0);
    stbi_write_bmp_to_func(put_encoded, add_sample(samples, "texture", "bmp"), 4, 4, 4, pixels);

    out = add_sample(samples, "texture", "palette-tga");
    put_tga_header(out, 1, 2, 8);
    put_bytes(out, "\xFF\0\0\0\xFF\0\0\1\1\0\1\0", 12);
    out = add_sample(samples, "texture", "run-length-tga");
    put_tga_header(out, 10, 0, 16);
    put_bytes(out, "\x83\x1F\x80\x01\xE0\x03\x00\x7C", 8);

    /* Ground textures are large, so this one is all runs. */
    out = add_sample(samples, "texture", "Art/Terrain/ground.tga");
    put_tga_header(out, 10, 0, 24);
    patch_u32(out, 12, 128 << 16 | 128);
    for (uint32_t run = 0; run < 128; run++)
        put_u32(out, 0x407000FF | run << 8);

    /* What every map asks for. */
    static const char *const stock[] = {
        "EXScorch01.tga", "EXSnowFlake.tga", "Noise0000.tga", "TSCloudMed.tga",
        "TSNoiseUrb.tga", "TWAlphaEdge.tga", "TWWater01.tga", "WaterSurfaceBubbles.tga",
        "shadow.tga",     "shadows.tga",     "wave256.tga"};
    for (size_t i = 0; i < COUNT_OF(stock); i++)
        put_tga(add_sample(samples, NULL, stock[i]), 1, 1, pixels);
}

static float hill(void *user, float x, float y) {
    (void)user;
    return x > 60 && y > 60 ? 60 : x / 4;
}

static bool beach(void *user, float x, float y) {
    (void)user;
    return x + y < 60;
}

static struct map_draft draft_map(void) {
    struct map_draft map = map_draft_new(12, 11, 1, "Grass");
    map_shape(&map, hill, NULL);
    map_paint(&map, "Sand", 1, beach, NULL);
    struct map_cliff_mapping cliff = {0, {{0, 0}, {0.1F, 0}, {0.1F, 0.2F}, {0, 0.2F}}, true};
    if (array_push(&map.host, &map.cliff_mappings, cliff))
        map.cells[30].cliff_mapping = 1;
    map_add_player(&map, "Red", "teamRed", 0xFF0000);
    struct map_object *tank = map_add_object(&map, "Tank", 40, 40, 30);
    map_add_property(&map, &tank->properties, TEXT_PROPERTY("originalOwner", "teamRed"));
    map_add_property(&map, &tank->properties, INTEGER_PROPERTY("objectInitialHealth", 30));
    map_add_object(&map, "Tree", 20, 70, 0);
    map_add_object(&map, "Rock", 70, 20, 0);
    map_add_object(&map, "Police", 50, 20, 0);
    map_add_waypoint(&map, "Player_1_Start", 50, 50);
    map_add_waypoint(&map, "WaveGuide1", 9, 9);
    map_add_scorch(&map, 30, 30, 12, 1);
    map_add_light(&map, 40, 60, 10, 0xFFCC88, 5, 30);
    map_add_road(&map, "Lane", (vec2[]){{0, 40}, {45, 40}, {60, 80}}, 3, 0);
    map_add_road(&map, "Lane", (vec2[]){{45, 0}, {45, 40}, {90, 30}}, 3, MAP_ROAD_CAPPED);
    map_add_bridge(&map, "Span", (vec2){10, 10}, (vec2){80, 10});
    map_add_lake(&map, (vec2){-10, -10}, (vec2){40, 90}, 8);
    map_add_river(&map, (vec2[]){{50, 0}, {55, 30}, {50, 60}}, 3, 10, 16);
    map_add_wave(&map, (vec2){30, 20}, (vec2){1, 0}, 1);
    map_add_wave(&map, (vec2){30, 60}, (vec2){1, 0}, 4);
    return map;
}

static void add_maps(struct samples *samples) {
    struct map_draft map = draft_map();
    *add_sample(samples, "map", "Maps/Isle/Isle.map") = map_write(&map);
    *add_sample(samples, "waves", "Maps/Isle/Isle.wak") = map_write_waves(&map);
    map.wrapper = MAP_REFPACK;
    *add_sample(samples, "packed", "refpack") = map_write(&map);
    map.wrapper = MAP_ZLIB;
    *add_sample(samples, "packed", "zlib") = map_write(&map);
    map.wrapper = MAP_PLAIN;
    map.snowy = true;
    map.time_of_day = 4;
    map.versions = (struct map_versions){3, 5, 2, 2, 2, 1};
    *add_sample(samples, "map", "old-map") = map_write(&map);
    map_draft_free(&map);
}

static void add_archives(struct samples *samples) {
    const struct bytes *box = &samples_find(samples, "crate.w3d")->bytes;
    const struct bytes *paint = &samples_find(samples, "paint.tga")->bytes;
    *add_sample(samples, "big", "big") =
        big_write((struct forge_member[]){{"Art\\W3D\\Crate.w3d", box->data, box->size},
                                          {"Art\\Textures\\Paint.tga", paint->data, paint->size}},
                  2);
    *add_sample(samples, "mix", "mix") =
        mix_write((struct forge_member[]){{"crate.w3d", box->data, box->size},
                                          {"paint.tga", paint->data, paint->size}},
                  2);
}

void samples_make(struct samples *samples) {
    samples->count = 0;
    add_textures(samples);
    add_model_samples(samples);
    add_dialect_samples(samples);
    add_text_samples(samples);
    add_maps(samples);
    add_archives(samples);
    write_sound_calls(add_sample(samples, "calls", "calls"));
}

void samples_free(struct samples *samples) {
    while (samples->count > 0)
        bytes_free(&samples->items[--samples->count].bytes);
}
