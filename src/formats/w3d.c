/* The top level of a W3D file, and its small objects. */
#include "formats/w3d_chunks.h"
#include "formats/w3d_reading.h"

#include "base/array.h"

enum { BOX_ORIENTED = 0x1 };

struct contents {
    ARRAY(struct w3d_object) objects;
    ARRAY(struct w3d_hierarchy) hierarchies;
    ARRAY(struct w3d_animation) animations;
    ARRAY(struct w3d_light) lights;
};

static const char *top_level_name(uint32_t id) {
    static const struct {
        uint32_t id;
        const char *name;
    } names[] = {{CHUNK_MESH, "mesh"},
                 {CHUNK_HIERARCHY, "hierarchy"},
                 {CHUNK_RAW_ANIMATION, "animation"},
                 {CHUNK_COMPRESSED_ANIMATION, "compressed-animation"},
                 {CHUNK_MORPH_ANIMATION, "morph-animation"},
                 {CHUNK_HMODEL, "hmodel"},
                 {CHUNK_LOD_MODEL, "lod-model"},
                 {CHUNK_COLLECTION, "collection"},
                 {CHUNK_LIGHT, "light"},
                 {CHUNK_EMITTER, "emitter"},
                 {CHUNK_AGGREGATE, "aggregate"},
                 {CHUNK_HLOD, "hlod"},
                 {CHUNK_BOX, "box"},
                 {CHUNK_SPHERE, "sphere"},
                 {CHUNK_RING, "ring"},
                 {CHUNK_NULL_OBJECT, "null-object"},
                 {CHUNK_LIGHTSCAPE, "lightscape"},
                 {CHUNK_DAZZLE, "dazzle"},
                 {CHUNK_SOUND, "sound"},
                 {CHUNK_SHADER_MESH, "shader-mesh"}};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i].id == id)
            return names[i].name;
    return NULL;
}

static bool read_box(struct w3d_reading *reading, struct reader body, struct w3d_object *object) {
    struct w3d_box *shape = W3D_NEW(reading, struct w3d_box, 1);
    if (!shape)
        return false;
    read_u32(&body);
    uint32_t attributes = read_u32(&body);
    *object = (struct w3d_object){W3D_BOX, w3d_text(reading, &body, 32), .box = shape};
    shape->oriented = attributes & BOX_ORIENTED;
    shape->collisions = collisions_of(attributes);
    shape->color = w3d_rgb(&body);
    shape->center = w3d_vec3(reading, &body);
    vec3 half = w3d_vec3(reading, &body);
    shape->half_size = (vec3){fabsf(half.x), fabsf(half.y), fabsf(half.z)};
    return w3d_whole(reading, &body);
}

static bool read_dazzle(struct w3d_reading *reading, struct reader body,
                        struct w3d_object *object) {
    *object = (struct w3d_object){W3D_DAZZLE, "", .dazzle_type = ""};
    for (struct w3d_chunk chunk; w3d_next_chunk(reading, &body, &chunk);)
        if (chunk.id == CHUNK_DAZZLE_NAME)
            object->name = w3d_string(reading, chunk.body);
        else if (chunk.id == CHUNK_DAZZLE_TYPE)
            object->dazzle_type = w3d_string(reading, chunk.body);
        else
            w3d_skip_unknown(reading, chunk.id);
    return true;
}

static bool read_sound(struct w3d_reading *reading, struct reader body, struct w3d_object *object) {
    struct reader header;
    if (!w3d_expect_chunk(reading, &body, CHUNK_SOUND_HEADER, &header))
        return false;
    read_u32(&header);
    object->name = w3d_text(reading, &header, 16);
    w3d_complain(reading, DIAGNOSTIC_NOT_DRAWN, "the sound '%s' is not played", object->name);
    return w3d_whole(reading, &header);
}

static bool read_light(struct w3d_reading *reading, struct reader body, struct w3d_light *light) {
    struct reader info;
    if (!w3d_expect_chunk(reading, &body, CHUNK_LIGHT_INFO, &info))
        return false;
    uint32_t type = read_u32(&info) & 0xFF;
    *light = (struct w3d_light){type >= W3D_LIGHT_POINT && type <= W3D_LIGHT_SPOT ? type
                                                                                  : W3D_LIGHT_POINT,
                                .spot_axis = {0, 0, 1}, .spot_angle = PI / 4};
    read_u32(&info);
    light->ambient = w3d_rgb(&info);
    light->diffuse = w3d_rgb(&info);
    read_u32(&info); /* specular, which the engine replaces by white */
    light->intensity = w3d_float(reading, &info);
    for (struct w3d_chunk chunk; w3d_next_chunk(reading, &body, &chunk);) {
        if (chunk.id == CHUNK_LIGHT_SPOT) {
            light->spot_axis = w3d_vec3(reading, &chunk.body);
            light->spot_angle = w3d_float(reading, &chunk.body);
        } else if (chunk.id == CHUNK_LIGHT_FAR_RANGE) {
            light->has_range = true;
            light->range_start = w3d_float(reading, &chunk.body);
            light->range_end = w3d_float(reading, &chunk.body);
        }
        w3d_whole(reading, &chunk.body);
    }
    return w3d_whole(reading, &info);
}

static bool read_object(struct w3d_reading *reading, struct w3d_chunk chunk,
                        struct w3d_object *object) {
    switch (chunk.id) {
    case CHUNK_MESH:
        return w3d_read_mesh(reading, chunk.body, object);
    case CHUNK_HMODEL:
    case CHUNK_LOD_MODEL:
    case CHUNK_COLLECTION:
    case CHUNK_AGGREGATE:
    case CHUNK_HLOD:
        return w3d_read_composite(reading, chunk, object);
    case CHUNK_BOX:
        return read_box(reading, chunk.body, object);
    case CHUNK_DAZZLE:
        return read_dazzle(reading, chunk.body, object);
    case CHUNK_EMITTER:
        object->kind = W3D_EMITTER;
        return w3d_read_emitter(reading, chunk.body, object);
    case CHUNK_SPHERE:
    case CHUNK_RING:
        object->kind = chunk.id == CHUNK_SPHERE ? W3D_SPHERE : W3D_RING;
        return w3d_read_shape(reading, chunk.body, object);
    case CHUNK_SOUND:
        return read_sound(reading, chunk.body, object);
    case CHUNK_NULL_OBJECT:
        read_bytes(&chunk.body, 16);
        object->name = w3d_text(reading, &chunk.body, 32);
        return w3d_whole(reading, &chunk.body);
    case CHUNK_LIGHTSCAPE:
    case CHUNK_SHADER_MESH:
        return w3d_complain(reading, DIAGNOSTIC_NOT_DRAWN,
                            "this chunk is for a tool or an add-on, and the game skips it too");
    default:
        w3d_skip_unknown(reading, chunk.id);
        return false;
    }
}

/* False when out of memory. */
static bool read_top_level(struct w3d_reading *reading, struct w3d_chunk chunk,
                           struct contents *contents) {
    const struct host *host = reading->host;
    reading->chunk = top_level_name(chunk.id);
    reading->met_bad_number = false;
    if (chunk.id == CHUNK_HIERARCHY) {
        struct w3d_hierarchy hierarchy = {0};
        return !w3d_read_hierarchy(reading, chunk.body, &hierarchy) ||
               array_push(host, &contents->hierarchies, hierarchy);
    }
    if (chunk.id == CHUNK_RAW_ANIMATION || chunk.id == CHUNK_COMPRESSED_ANIMATION ||
        chunk.id == CHUNK_MORPH_ANIMATION) {
        struct w3d_animation animation = {0};
        return !w3d_read_animation(reading, chunk, &animation) ||
               array_push(host, &contents->animations, animation);
    }
    if (chunk.id == CHUNK_LIGHT) {
        struct w3d_light light;
        return !read_light(reading, chunk.body, &light) ||
               array_push(host, &contents->lights, light);
    }
    struct w3d_object object = {0};
    return !read_object(reading, chunk, &object) || array_push(host, &contents->objects, object);
}

/* A W3D file has no signature, so it is known by chunks that we know and that fit. */
static w3dr_result check_framing(const struct host *host, const char *name, struct reader file) {
    const uint8_t *start = file.at;
    bool recognised = false;
    while (file.left >= 8) {
        struct place place = {name, .offset = (uint64_t)(file.at - start)};
        place.chunk = top_level_name(read_u32(&file));
        uint32_t size = read_u32(&file) & INT32_MAX;
        size_t present = file.left;
        recognised |= place.chunk && size > 0;
        if (!read_bytes(&file, size) && recognised)
            return report(
                host, DIAGNOSTIC_TRUNCATED, place,
                "the file is cut short: a chunk of %u bytes has only %u; get a whole copy",
                (unsigned)size, (unsigned)present);
    }
    return recognised ? W3DR_OK
                      : report(host, DIAGNOSTIC_WRONG_FORMAT, IN_FILE(name),
                               file.at == start ? "the file is empty, or nearly so"
                                                : "it is not a W3D file");
}

static void *keep(struct w3d_reading *reading, void *items, uint32_t count, size_t size) {
    void *kept = w3d_allocate(reading, count, size);
    if (kept && count > 0)
        memcpy(kept, items, count * size);
    memory_free(reading->host, items);
    return kept;
}

#define KEEP(reading, array) keep(reading, (array).items, (array).count, sizeof *(array).items)

w3dr_result w3d_parse(const struct host *host, const char *name, const uint8_t *bytes, size_t size,
                      struct w3d_file *file) {
    *file = (struct w3d_file){.arena = {host}};
    struct reader rest = reader_of(bytes, size);
    TRY(check_framing(host, name, rest));

    struct w3d_reading reading = {host, &file->arena, name, bytes};
    struct contents contents = {0};
    for (struct w3d_chunk chunk; w3d_next_chunk(&reading, &rest, &chunk);)
        if (!read_top_level(&reading, chunk, &contents))
            w3d_check(&reading, W3DR_ERROR_MEMORY);

    file->object_count = contents.objects.count;
    file->hierarchy_count = contents.hierarchies.count;
    file->animation_count = contents.animations.count;
    file->light_count = contents.lights.count;
    file->objects = KEEP(&reading, contents.objects);
    file->hierarchies = KEEP(&reading, contents.hierarchies);
    file->animations = KEEP(&reading, contents.animations);
    file->lights = KEEP(&reading, contents.lights);
    if (reading.failure)
        w3d_free(file);
    return reading.failure;
}

void w3d_free(struct w3d_file *file) {
    arena_free(&file->arena);
    *file = (struct w3d_file){.arena = file->arena};
}
