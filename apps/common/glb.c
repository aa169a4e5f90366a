/* glTF has +Y up, so every point, rotation and matrix is turned a quarter about X. An importer with
 * +Z up, such as Blender's, turns them back to the game's own coordinates.
 *
 * jansson's calls take a NULL value and fail, so a failure anywhere surfaces in `put` or `add`, and
 * is kept until the end. */
#include "common/glb.h"

#include "base/array.h"
#include "base/diagnostic.h"
#include "base/png.h"
#include "base/text.h"
#include "base/vector.h"

#include <jansson.h>
#include <string.h>

/* OpenGL's numbers, which glTF uses. */
enum {
    UNSIGNED_SHORT = 5123,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
    LINEAR = 9729,
    LINEAR_MIPMAP_LINEAR = 9987,
    REPEAT = 10497,
    CLAMP_TO_EDGE = 33071,
    VERTEX_BUFFER = 34962,
    INDEX_BUFFER = 34963
};

struct writer {
    const struct host *host;
    const w3dr_export *exported;
    json_t *root;
    ARRAY(uint8_t) binary;
    ARRAY(float) floats;  /* of the accessor in hand */
    json_int_t *textures; /* counted from 1, by image and then by its four ways of clamping */
    json_int_t samplers[4];
    bool has_failed, has_bad_number;
};

static void put(struct writer *writer, json_t *object, const char *key, json_t *value) {
    writer->has_failed |= json_object_set_new(object, key, value) != 0;
}

/* Appends to a list of an object and returns the index. glTF allows no empty list. */
static json_int_t add(struct writer *writer, json_t *object, const char *list, json_t *value) {
    if (!json_object_get(object, list))
        put(writer, object, list, json_array());
    json_t *array = json_object_get(object, list);
    writer->has_failed |= json_array_append_new(array, value) != 0;
    return (json_int_t)json_array_size(array) - 1;
}

static json_t *named(const char *name) {
    char text[256];
    text_copy(text, sizeof text, name);
    return json_pack("{ss}", "name", text_make_printable(text));
}

static json_t *number(struct writer *writer, float value) {
    writer->has_bad_number |= !isfinite(value);
    return json_real(isfinite(value) ? value : 0);
}

static void put_numbers(struct writer *writer, json_t *object, const char *key, const float *values,
                        size_t count) {
    for (size_t i = 0; i < count; i++)
        add(writer, object, key, number(writer, values[i]));
}

static void turn_up(const float *from, float *to) {
    memcpy(to, (float[]){from[0], from[2], 0 - from[1]}, 3 * sizeof *to);
}

/* Arrays */

/* Returns its bytes, which last until the next one; or NULL. */
static uint8_t *add_view(struct writer *writer, size_t size, int target, json_int_t *index) {
    size_t start = writer->binary.count;
    size_t end = start + (size + 3) / 4 * 4;
    json_t *view = json_pack("{sisIsI}", "buffer", 0, "byteOffset", (json_int_t)start, "byteLength",
                             (json_int_t)size);
    if (target)
        put(writer, view, "target", json_integer(target));
    *index = add(writer, writer->root, "bufferViews", view);
    writer->has_failed = writer->has_failed || !array_resize(writer->host, &writer->binary, end);
    return writer->has_failed ? NULL : writer->binary.items + start;
}

struct layout {
    uint32_t width; /* numbers an element */
    int component, target;
    bool has_bounds;
};

static json_t *add_accessor(struct writer *writer, struct layout layout, uint32_t count,
                            json_int_t view, const float *bounded) {
    static const char *const types[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    json_t *accessor =
        json_pack("{sIsisIss}", "bufferView", view, "componentType", layout.component, "count",
                  (json_int_t)count, "type", types[layout.width]);
    for (size_t c = 0; bounded && c < layout.width; c++) {
        float low = bounded[c];
        float high = low;
        for (size_t i = 1; i < count; i++) {
            low = min_float(low, bounded[i * layout.width + c]);
            high = max_float(high, bounded[i * layout.width + c]);
        }
        add(writer, accessor, "min", number(writer, low));
        add(writer, accessor, "max", number(writer, high));
    }
    return json_integer(add(writer, writer->root, "accessors", accessor));
}

static uint8_t *store(uint8_t *to, uint32_t value, size_t size) {
    for (size_t i = 0; i < size; i++)
        *to++ = (uint8_t)(value >> 8 * i);
    return to;
}

/* These two return the accessor's index. */
static json_t *add_floats(struct writer *writer, struct layout layout, uint32_t count,
                          const float *values) {
    json_int_t view;
    size_t total = (size_t)count * layout.width;
    uint8_t *to = add_view(writer, total * 4, layout.target, &view);
    if (!to || !values)
        return NULL;
    for (size_t i = 0; i < total; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        writer->has_bad_number |= !isfinite(values[i]);
        to = store(to, bits, 4);
    }
    layout.component = FLOAT;
    return add_accessor(writer, layout, count, view, layout.has_bounds ? values : NULL);
}

static json_t *add_indices(struct writer *writer, const w3dr_export_primitive *primitive) {
    json_int_t view;
    size_t size = primitive->vertex_count < UINT16_MAX ? 2 : 4;
    uint8_t *to = add_view(writer, primitive->index_count * size, INDEX_BUFFER, &view);
    for (uint32_t i = 0; to && i < primitive->index_count; i++)
        to = store(to, primitive->indices[i], size);
    return add_accessor(writer, (struct layout){1, size == 2 ? UNSIGNED_SHORT : UNSIGNED_INT},
                        primitive->index_count, view, NULL);
}

/* Zeroed; or NULL. */
static float *borrow_floats(struct writer *writer, size_t count) {
    writer->floats.count = 0;
    return array_resize(writer->host, &writer->floats, count) ? writer->floats.items : NULL;
}

/* Of vectors, or of quaternions. */
static json_t *add_turned(struct writer *writer, struct layout layout, uint32_t count,
                          const void *values) {
    size_t total = (size_t)count * layout.width;
    float *turned = borrow_floats(writer, total);
    if (turned)
        memcpy(turned, values, total * sizeof *turned);
    for (size_t i = 0; turned && i < total; i += layout.width)
        turn_up(turned + i, turned + i);
    return add_floats(writer, layout, count, turned);
}

/* Meshes and skins */

/* No joint may have two weights, and one with none must be 0. */
static void put_joints(struct writer *writer, json_t *attributes,
                       const w3dr_export_primitive *primitive) {
    json_int_t view;
    uint32_t count = primitive->vertex_count;
    uint8_t *joints = add_view(writer, (size_t)count * 8, VERTEX_BUFFER, &view);
    float *weights = borrow_floats(writer, (size_t)count * 4);
    for (size_t i = 0; joints && weights && i < count; i++) {
        const uint32_t *pair = primitive->joints + 2 * i;
        float second = pair[0] == pair[1] ? 0 : primitive->weights[i];
        bool mixes = second > 0 && second < 1;
        writer->has_bad_number |= MAX(pair[0], pair[1]) > UINT16_MAX;
        store(store(joints + 8 * i, pair[second >= 1], 2), mixes ? pair[1] : 0, 2);
        weights[4 * i] = mixes ? 1 - second : 1;
        weights[4 * i + 1] = mixes ? second : 0;
    }
    put(writer, attributes, "JOINTS_0",
        add_accessor(writer, (struct layout){4, UNSIGNED_SHORT}, count, view, NULL));
    put(writer, attributes, "WEIGHTS_0",
        add_floats(writer, (struct layout){4, .target = VERTEX_BUFFER}, count, weights));
}

static json_t *primitive_json(struct writer *writer, const w3dr_export_primitive *primitive) {
    json_t *attributes = json_object();
    uint32_t count = primitive->vertex_count;
    put(writer, attributes, "POSITION",
        add_turned(writer, (struct layout){3, .target = VERTEX_BUFFER, .has_bounds = true}, count,
                   primitive->positions));
    put(writer, attributes, "NORMAL",
        add_turned(writer, (struct layout){3, .target = VERTEX_BUFFER}, count, primitive->normals));
    if (primitive->uvs)
        put(writer, attributes, "TEXCOORD_0",
            add_floats(writer, (struct layout){2, .target = VERTEX_BUFFER}, count, primitive->uvs));
    if (primitive->colors)
        put(writer, attributes, "COLOR_0",
            add_floats(writer, (struct layout){4, .target = VERTEX_BUFFER}, count,
                       primitive->colors));
    if (primitive->joints)
        put_joints(writer, attributes, primitive);
    return json_pack("{sososI}", "attributes", attributes, "indices",
                     add_indices(writer, primitive), "material", (json_int_t)primitive->material);
}

static json_t *mesh_json(struct writer *writer, const w3dr_export_mesh *mesh) {
    json_t *made = named(mesh->name);
    for (uint32_t i = 0; i < mesh->primitive_count; i++)
        add(writer, made, "primitives", primitive_json(writer, &mesh->primitives[i]));
    return made;
}

static json_t *skin_json(struct writer *writer, const w3dr_export_skin *skin) {
    const w3dr_export_node *nodes = writer->exported->nodes;
    json_t *made = named(nodes[nodes[skin->first_node].parent].name);
    float *matrices = borrow_floats(writer, (size_t)skin->joint_count * 16);
    for (size_t i = 0; matrices && i < skin->joint_count; i++) {
        const transform *bind = &skin->inverse_binds[i];
        const vec3 columns[] = {transform_column(bind, 0), transform_column(bind, 2),
                                vec3_scale(transform_column(bind, 1), -1), transform_origin(bind)};
        for (size_t c = 0; c < 4; c++)
            turn_up((float[]){columns[c].x, columns[c].y, columns[c].z}, matrices + i * 16 + c * 4);
        matrices[i * 16 + 15] = 1;
        add(writer, made, "joints", json_integer(skin->first_node + (json_int_t)i));
    }
    put(writer, made, "inverseBindMatrices",
        add_floats(writer, (struct layout){16}, skin->joint_count, matrices));
    return made;
}

/* Materials */

static json_t *image_json(struct writer *writer, const w3dr_export_image *image) {
    size_t size = 0;
    json_int_t view = 0;
    uint8_t *png = png_encode(writer->host, image->width, image->height, image->rgba, &size);
    uint8_t *to = png ? add_view(writer, size, 0, &view) : NULL;
    if (to)
        memcpy(to, png, size);
    memory_free(writer->host, png);
    json_t *made = to ? named(image->name) : NULL;
    put(writer, made, "mimeType", json_string("image/png"));
    put(writer, made, "bufferView", json_integer(view));
    return made;
}

static void put_texture(struct writer *writer, json_t *object, const char *key,
                        const w3dr_export_material *material, int32_t image) {
    if (image < 0)
        return;
    size_t way = (material->clamp_u ? 1U : 0U) + (material->clamp_v ? 2U : 0U);
    json_int_t *texture = &writer->textures[(size_t)image * 4 + way];
    if (!writer->samplers[way])
        writer->samplers[way] =
            1 + add(writer, writer->root, "samplers",
                    json_pack("{sisisisi}", "magFilter", LINEAR, "minFilter", LINEAR_MIPMAP_LINEAR,
                              "wrapS", material->clamp_u ? CLAMP_TO_EDGE : REPEAT, "wrapT",
                              material->clamp_v ? CLAMP_TO_EDGE : REPEAT));
    if (!*texture)
        *texture = 1 + add(writer, writer->root, "textures",
                           json_pack("{sisI}", "source", (int)image, "sampler",
                                     writer->samplers[way] - 1));
    put(writer, object, key, json_pack("{sI}", "index", *texture - 1));
}

static void put_color(struct writer *writer, json_t *object, const char *key, w3dr_color color) {
    put_numbers(writer, object, key,
                (float[]){saturate(color.r), saturate(color.g), saturate(color.b)}, 3);
}

static json_t *material_json(struct writer *writer, const w3dr_export_material *material) {
    json_t *made = named(material->name);
    json_t *surface = json_pack("{siso}", "metallicFactor", 0, "roughnessFactor",
                                number(writer, material->roughness));
    put_color(writer, surface, "baseColorFactor", material->color);
    put_numbers(writer, surface, "baseColorFactor", &material->opacity, 1);
    put_texture(writer, surface, "baseColorTexture", material, material->color_image);
    put(writer, made, "pbrMetallicRoughness", surface);
    if (!vec3_is_zero(vec3_of_color(material->emissive)))
        put_color(writer, made, "emissiveFactor", material->emissive);
    put_texture(writer, made, "emissiveTexture", material, material->emissive_image);
    put_texture(writer, made, "normalTexture", material, material->normal_image);
    if (material->normal_image >= 0)
        put(writer, json_object_get(made, "normalTexture"), "scale",
            number(writer, material->normal_scale));
    if (material->alpha_mode != W3DR_ALPHA_OPAQUE)
        put(writer, made, "alphaMode",
            json_string(material->alpha_mode == W3DR_ALPHA_MASK ? "MASK" : "BLEND"));
    if (material->alpha_mode == W3DR_ALPHA_MASK)
        put(writer, made, "alphaCutoff", number(writer, material->alpha_cutoff));
    if (material->two_sided)
        put(writer, made, "doubleSided", json_true());
    if (material->unlit) {
        put(writer, made, "extensions", json_pack("{s{}}", "KHR_materials_unlit"));
        put(writer, writer->root, "extensionsUsed", json_pack("[s]", "KHR_materials_unlit"));
    }
    return made;
}

/* Nodes and animations */

static json_t *node_json(struct writer *writer, const w3dr_export_node *node) {
    json_t *made = named(node->name);
    float turned[4] = {[3] = node->rotation[3]};
    turn_up((float[]){node->translation.x, node->translation.y, node->translation.z}, turned);
    if (!vec3_is_zero(node->translation))
        put_numbers(writer, made, "translation", turned, 3);
    turn_up(node->rotation, turned);
    if (turned[0] != 0 || turned[1] != 0 || turned[2] != 0)
        put_numbers(writer, made, "rotation", turned, 4);
    if (node->scale != 1)
        put_numbers(writer, made, "scale", (float[]){node->scale, node->scale, node->scale}, 3);
    if (node->mesh >= 0)
        put(writer, made, "mesh", json_integer(node->mesh));
    if (node->skin >= 0)
        put(writer, made, "skin", json_integer(node->skin));
    return made;
}

static void add_nodes(struct writer *writer) {
    const w3dr_export *exported = writer->exported;
    json_t *scene = json_object();
    for (uint32_t i = 0; i < exported->node_count; i++)
        add(writer, writer->root, "nodes", node_json(writer, &exported->nodes[i]));
    json_t *nodes = json_object_get(writer->root, "nodes");
    for (uint32_t i = 0; i < exported->node_count; i++) {
        int32_t parent = exported->nodes[i].parent;
        add(writer, parent < 0 ? scene : json_array_get(nodes, (size_t)parent),
            parent < 0 ? "nodes" : "children", json_integer(i));
    }
    put(writer, writer->root, "scene", json_integer(add(writer, writer->root, "scenes", scene)));
}

static json_t *add_values(struct writer *writer, const w3dr_export_channel *channel) {
    uint32_t count = channel->key_count;
    if (channel->path != W3DR_EXPORT_SCALE)
        return add_turned(writer, (struct layout){channel->path == W3DR_EXPORT_ROTATION ? 4 : 3},
                          count, channel->values);
    float *scales = borrow_floats(writer, (size_t)count * 3);
    for (size_t i = 0; scales && i < (size_t)count * 3; i++)
        scales[i] = channel->values[i / 3];
    return add_floats(writer, (struct layout){3}, count, scales);
}

static json_t *animation_json(struct writer *writer, const w3dr_export_animation *animation) {
    static const char *const paths[] = {"translation", "rotation", "scale"};
    json_t *made = named(animation->name);
    for (uint32_t i = 0; i < animation->channel_count; i++) {
        const w3dr_export_channel *channel = &animation->channels[i];
        json_t *times = add_floats(writer, (struct layout){1, .has_bounds = true},
                                   channel->key_count, channel->seconds);
        json_int_t sampler =
            add(writer, made, "samplers",
                json_pack("{sososs}", "input", times, "output", add_values(writer, channel),
                          "interpolation", channel->path == W3DR_EXPORT_SCALE ? "STEP" : "LINEAR"));
        add(writer, made, "channels",
            json_pack("{sIs{sIss}}", "sampler", sampler, "target", "node",
                      (json_int_t)channel->node, "path", paths[channel->path]));
    }
    return made;
}

/* The file */

static void describe(struct writer *writer) {
    const w3dr_export *all = writer->exported;
    json_t *root = writer->root;
    put(writer, root, "asset",
        json_pack("{ssss+}", "version", "2.0", "generator", "w3dr ", w3dr_version()));
    add_nodes(writer);
    for (uint32_t i = 0; i < all->mesh_count; i++)
        add(writer, root, "meshes", mesh_json(writer, &all->meshes[i]));
    for (uint32_t i = 0; i < all->skin_count; i++)
        add(writer, root, "skins", skin_json(writer, &all->skins[i]));
    for (uint32_t i = 0; i < all->animation_count; i++)
        add(writer, root, "animations", animation_json(writer, &all->animations[i]));
    for (uint32_t i = 0; i < all->material_count; i++)
        add(writer, root, "materials", material_json(writer, &all->materials[i]));
    for (uint32_t i = 0; i < all->image_count; i++)
        add(writer, root, "images", image_json(writer, &all->images[i]));
    if (writer->binary.count > 0)
        add(writer, root, "buffers",
            json_pack("{sI}", "byteLength", (json_int_t)writer->binary.count));
}

static uint8_t *start_chunk(uint8_t *to, size_t size, const char type[4]) {
    return (uint8_t *)memcpy(store(to, (uint32_t)size, 4), type, 4) + 4;
}

static w3dr_result pack(const struct writer *writer, const char *name, uint8_t **file,
                        size_t *size) {
    enum { HEADER = 12, CHUNK_HEADER = 8, FLOAT_DIGITS = 9 };
    const size_t flags = JSON_COMPACT | JSON_REAL_PRECISION(FLOAT_DIGITS);
    size_t text_size = writer->has_failed ? 0 : json_dumpb(writer->root, NULL, 0, flags);
    if (text_size == 0)
        return report(writer->host, DIAGNOSTIC_OUT_OF_MEMORY, IN_FILE(name), "out of memory");
    size_t padded = (text_size + 3) / 4 * 4;
    uint32_t binary = writer->binary.count;
    uint64_t total =
        (uint64_t)HEADER + CHUNK_HEADER + padded + (binary ? CHUNK_HEADER : 0) + binary;
    if (writer->has_bad_number || total > UINT32_MAX)
        return report(writer->host, DIAGNOSTIC_UNSUPPORTED, IN_FILE(name), "%s too large for glTF",
                      writer->has_bad_number ? "it has a number that is" : "it is");
    *size = (size_t)total;
    if (!(*file = ALLOCATE(writer->host, uint8_t, *size)))
        return W3DR_ERROR_MEMORY;
    static const uint8_t magic_and_version[] = {'g', 'l', 'T', 'F', 2, 0, 0, 0};
    memcpy(*file, magic_and_version, sizeof magic_and_version);
    uint8_t *text =
        start_chunk(store(*file + sizeof magic_and_version, (uint32_t)total, 4), padded, "JSON");
    json_dumpb(writer->root, memset(text, ' ', padded), text_size, flags);
    if (binary)
        memcpy(start_chunk(text + padded, binary, "BIN"), writer->binary.items, binary);
    return W3DR_OK;
}

w3dr_result glb_encode(const struct host *host, const char *name, const w3dr_export *exported,
                       uint8_t **file, size_t *size) {
    struct writer writer = {host, exported, json_object(),
                            .textures =
                                ALLOCATE(host, json_int_t, (size_t)exported->image_count * 4)};
    writer.has_failed = !writer.textures;
    if (writer.textures)
        describe(&writer);
    w3dr_result result = pack(&writer, name, file, size);
    json_decref(writer.root);
    memory_free(host, writer.textures);
    array_free(host, &writer.binary);
    array_free(host, &writer.floats);
    return result;
}
