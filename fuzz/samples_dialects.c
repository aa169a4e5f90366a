/* W3D files with the old, rare and late chunks that the forge has no writer for. */
#include "forge/w3d_writer.h"
#include "samples.h"

#include <string.h>

#define ONE 0x3F800000U /* as a float */
#define PAIR(low, high) ((uint32_t)(high) << 16 | (low))
#define WORD_LIST(...)                                                                             \
    (const uint32_t[]){__VA_ARGS__}, (uint32_t)COUNT_OF(((const uint32_t[]){__VA_ARGS__}))
#define PUT_CHUNK(out, id, ...) put_u32_chunk(out, id, WORD_LIST(__VA_ARGS__))
/* A version, up to two names, and numbers. */
#define PUT_HEADER(out, id, version, name, second, ...)                                            \
    put_header(out, id, version, name, second, WORD_LIST(__VA_ARGS__))

static void put_header(struct bytes *out, uint32_t id, uint32_t version, const char *name,
                       const char *second, const uint32_t *words, uint32_t count) {
    size_t chunk = begin_chunk(out, id);
    put_u32(out, version);
    put_field(out, name, 16);
    if (second)
        put_field(out, second, 16);
    for (uint32_t i = 0; i < count; i++)
        put_u32(out, words[i]);
    end_chunk(out, chunk);
}

/* One triangle, with no material yet. */
static size_t begin_mesh(struct bytes *out, const char *name, uint32_t version, uint32_t attributes,
                         uint32_t old_materials) {
    size_t mesh = begin_chunk(out, 0);
    size_t chunk = begin_chunk(out, 0x1F);
    put_u32(out, version);
    put_u32(out, attributes);
    put_dotted_name(out, name);
    put_u32(out, 1);
    put_u32(out, 3);
    put_u32(out, old_materials);
    put_zeros(out, 64);
    end_chunk(out, chunk);
    PUT_CHUNK(out, 0x02, 0, 0, 0, ONE, 0, 0, 0, 0, ONE);
    PUT_CHUNK(out, 0x20, 0, 1, 2, 0, 0, 0, 0, 0);
    return mesh;
}

static void put_old_mesh(struct bytes *out) {
    size_t mesh = begin_mesh(out, "LEGACY", FORGE_VERSION(3, 0), 0, 3);
    PUT_CHUNK(out, 0x05, 0, 0, ONE, 0, 0, ONE);
    PUT_CHUNK(out, 0x0D, 0xFF, 0xFF00, 0xFF0000);
    size_t materials = begin_chunk(out, 0x15);
    for (uint32_t i = 0; i < 3; i++) {
        size_t material = begin_chunk(out, 0x16);
        put_string_chunk(out, 0x17, "paint");
        PUT_CHUNK(out, 0x18, i == 0, i == 1 ? 0 : 0xFFFFFF, 0, 0, 0, 0xFFFFFF, 0, ONE, ONE, 0, 0);
        if (i < 2) {
            size_t map = begin_chunk(out, i ? 0x1E : 0x19);
            put_string_chunk(out, 0x1A, "paint.tga");
            end_wrapper(out, map);
        }
        end_wrapper(out, material);
    }
    end_wrapper(out, materials);
    PUT_CHUNK(out, 0x21, 1);
    end_wrapper(out, mesh);
}

static void put_prelit_mesh(struct bytes *out) {
    size_t mesh = begin_mesh(out, "PRELIT", FORGE_VERSION(4, 2), 0x06060000, 0);
    for (uint32_t id = 0x24; id <= 0x25; id++) {
        size_t set = begin_chunk(out, id);
        PUT_CHUNK(out, 0x28, 1, 0, 1, 0);
        size_t chunk = begin_chunk(out, 0x29);
        put_shader(out, &(struct forge_shader){0}, false);
        end_chunk(out, chunk);
        chunk = begin_chunk(out, 0x38);
        PUT_CHUNK(out, 0x3A, 0);
        PUT_CHUNK(out, 0x3C, 0xFF, 0xFF00, 0xFF0000);
        PUT_CHUNK(out, 0x3B, UINT32_MAX, UINT32_MAX, 0x80808080);
        end_wrapper(out, chunk);
        end_wrapper(out, set);
    }
    end_wrapper(out, mesh);
}

static void put_counted_text(struct bytes *out, const char *text) {
    put_u32(out, (uint32_t)strlen(text) + 1);
    put_bytes(out, text, strlen(text) + 1);
}

static void put_shader_material_mesh(struct bytes *out) {
    static const struct {
        uint32_t type;
        const char *name, *text;
    } properties[] = {{1, "DiffuseTexture", "paint.tga"},
                      {1, "NormalMap", "detail.tga"},
                      {2, "BumpScale"},
                      {2, "Opacity"},
                      {5, "AmbientColor"},
                      {5, "DiffuseColor"},
                      {4, "ColorEmissive"},
                      {6, "BlendMode"},
                      {7, "AlphaTestEnable"}};
    size_t mesh = begin_mesh(out, "LATE.SKIN", FORGE_VERSION(5, 0), FORGE_SKIN, 0);
    PUT_CHUNK(out, 0xC00, 0, 0, 0, ONE, 0, 0, 0, 0, ONE);
    PUT_CHUNK(out, 0xC01, 0, ONE, 0, 0, ONE, 0, 0, ONE, 0);
    PUT_CHUNK(out, 0x0E, PAIR(1, 2), PAIR(60, 40), 1, 0, 2, 100);
    PUT_CHUNK(out, 0x28, 1, 0, 0, 0);
    size_t effects = begin_chunk(out, 0x50);
    size_t effect = begin_chunk(out, 0x51);
    for (size_t i = 0; i < COUNT_OF(properties); i++) {
        uint32_t type = properties[i].type;
        size_t chunk = begin_chunk(out, 0x53);
        put_u32(out, type);
        put_counted_text(out, properties[i].name);
        if (type == 1)
            put_counted_text(out, properties[i].text);
        for (uint32_t k = 2; k <= type && type <= 5; k++)
            put_f32(out, 1);
        if (type >= 6)
            put_field(out, "\1", type == 6 ? 4 : 1);
        end_chunk(out, chunk);
    }
    end_wrapper(out, effect);
    end_wrapper(out, effects);
    size_t pass = begin_chunk(out, 0x38);
    PUT_CHUNK(out, 0x3F, 0);
    PUT_CHUNK(out, 0x4A, 0, 0, ONE, 0, 0, ONE);
    end_wrapper(out, pass);
    end_wrapper(out, mesh);
    put_hlod(out, &(struct forge_hlod){"LATE", "TANK", .levels = {ENTRIES({"LATE.SKIN"})}});
}

static void put_compressed_animations(struct bytes *out) {
    enum { X = 1, ROTATION = 6 << 8 | 4 }; /* a type and its width */
    size_t animation = begin_chunk(out, 0x280);
    PUT_HEADER(out, 0x281, 1, "KEYED", "TANK", 9, PAIR(30, 0));
    PUT_CHUNK(out, 0x282, 3, PAIR(1, X), 0, 0, 4, ONE, 8 | W3D_KEY_STEP, 0);
    PUT_CHUNK(out, 0x282, 2, PAIR(1, ROTATION), 0, 0, 0, 0, ONE, 8, 0, 0, ONE, 0);
    PUT_CHUNK(out, 0x283, 2, PAIR(2, 0), 0x80000000, 5);
    end_wrapper(out, animation);

    animation = begin_chunk(out, 0x280);
    PUT_HEADER(out, 0x281, 1, "DELTA", "TANK", 9, PAIR(30, 1));
    PUT_CHUNK(out, 0x282, 9, PAIR(1, X), ONE, 0, 0x7F123440, 0x12345678, 0);
    end_wrapper(out, animation);

    animation = begin_chunk(out, 0x280);
    PUT_HEADER(out, 0x281, FORGE_VERSION(1, 0), "MOTION", "TANK", 9, PAIR(30, 0));
    PUT_CHUNK(out, 0x284, PAIR(0, X), PAIR(3, 1), PAIR(0, 4), 8, 0, ONE, 0);
    PUT_CHUNK(out, 0x284, PAIR(1 << 8, 1 << 8 | X), PAIR(9, 1), ONE, 0, 0x12345607, 0x1234, 0);
    PUT_CHUNK(out, 0x284, PAIR(2 << 8, 15 << 8 | X), PAIR(9, 2), ONE, ONE, 0x90708008, 0x80808080,
              0, 0, 0);
    end_wrapper(out, animation);

    animation = begin_chunk(out, 0x2C0);
    PUT_HEADER(out, 0x2C1, 1, "MORPH", "TANK", 8, 0x41F00000, 1);
    size_t channel = begin_chunk(out, 0x2C2);
    put_string_chunk(out, 0x2C3, "TANK.KEYED");
    PUT_CHUNK(out, 0x2C4, 0, 1, 8, 6);
    end_wrapper(out, channel);
    PUT_CHUNK(out, 0x2C5, 0, 0, 0);
    end_wrapper(out, animation);
}

static void put_rare_objects(struct bytes *out) {
    size_t outer = begin_chunk(out, 0x400);
    PUT_HEADER(out, 0x401, 1, "RARE", NULL, 2);
    for (int i = 0; i < 2; i++) {
        size_t chunk = begin_chunk(out, 0x402);
        put_field(out, i ? "CRATE" : "TANK", 40);
        end_chunk(out, chunk);
    }
    end_wrapper(out, outer);

    outer = begin_chunk(out, 0x420);
    PUT_HEADER(out, 0x421, 1, "GROUP", NULL, 2, 0, 0);
    put_string_chunk(out, 0x422, "CRATE");
    put_string_chunk(out, 0x422, "NOTHING");
    PUT_CHUNK(out, 0x440, 0, 0, 0);
    end_wrapper(out, outer);

    outer = begin_chunk(out, 0x750);
    put_zeros(out, 16);
    put_field(out, "NOTHING", 32);
    end_chunk(out, outer);

    outer = begin_chunk(out, 0xA00);
    PUT_HEADER(out, 0xA01, 1, "HORN", NULL, 0);
    end_wrapper(out, outer);

    outer = begin_chunk(out, 0x460);
    PUT_CHUNK(out, 0x461, 3, 0, 0x202020, 0xFFFFFF, 0, ONE);
    PUT_CHUNK(out, 0x462, 0, 0, ONE, ONE, ONE);
    PUT_CHUNK(out, 0x464, ONE, 0x42000000);
    end_wrapper(out, outer);

    /* Before version 3 a skeleton had no root. */
    size_t version = out->size + 16;
    put_hierarchy(out, "ROOTLESS", PIVOTS({"ARM", 0, {1, 0, 0}}));
    patch_u32(out, version, FORGE_VERSION(2, 0));
    put_mesh(out, &(struct forge_mesh){"ELDER.ARM", panel_shape((vec3){0, 0, 0}, 1, 1)});
    version = out->size + 16;
    put_hmodel(out, "ELDER", "ROOTLESS", ENTRIES({"ARM", 1}));
    patch_u32(out, version, FORGE_VERSION(2, 0));
}

void add_dialect_samples(struct samples *samples) {
    struct bytes *out = add_sample(samples, "w3d", "legacy.w3d");
    put_old_mesh(out);
    put_prelit_mesh(out);
    out = add_sample(samples, "w3d", "late.w3d");
    put_shader_material_mesh(out);
    put_compressed_animations(out);
    put_rare_objects(add_sample(samples, "w3d", "rare.w3d"));
}
