#include "common/scene_file.h"

#include "base/diagnostic.h"
#include "base/text.h"
#include "common/fields.h"

#include <string.h>

enum { FORMAT_VERSION = 1 };

#define NO_VECTOR                                                                                  \
    { NAN, NAN, NAN }
#define WHITE                                                                                      \
    { 1, 1, 1 }
#define UNPLACED                                                                                   \
    { .transform.m[0][0] = NAN, .position.z = NAN }

#define NO_ORDERS                                                                                  \
    {                                                                                              \
        .health = NAN, .turrets_deg = {{NAN, NAN}, {NAN, NAN}}, .weapon = FIRST_WEAPON,            \
        .target = NO_VECTOR, .speed = NAN, .rope_length = NAN                                      \
    }

const struct object_entry default_object = {
    UNPLACED,       .frame = NAN,        .start_frame = NAN,
    .opacity = 1,   .interpolate = true, .lod = W3DR_LOD_FINEST,
    .color = WHITE, .start = NO_ORDERS};
const struct camera_entry default_camera = {.eye = NO_VECTOR,
                                            .target = NO_VECTOR,
                                            .hfov_deg = NAN,
                                            .near_plane = NAN,
                                            .far_plane = NAN,
                                            .yaw_deg = NAN,
                                            .pitch_deg = NAN,
                                            .zoom = 1,
                                            .at = {NAN, NAN}};
static const struct dazzle_entry default_dazzle = {UNPLACED, "DEFAULT", {WHITE, WHITE, 1, 1}};
const struct particle_system_entry default_particle_system = {UNPLACED};
const struct action_entry default_action = NO_ORDERS;
const struct fx_list_entry default_fx_list = {UNPLACED, .target = NO_VECTOR};
static const struct laser_entry default_laser = {.start = NO_VECTOR, .end = NO_VECTOR};
static const struct file_light_entry default_file_light = {UNPLACED};
static const struct area_entry default_area = {.radius = 150, W3DR_CELL_CLEAR};
static const struct radius_decal_entry default_radius_decal = {
    .desc = {.radius = 50, .color = NO_VECTOR, .min_opacity = NAN, .max_opacity = NAN}};
static const struct fade_entry default_fade = {.desc.to = 1};
static const struct screen_filter_entry default_screen_filter = {.type = 1, .followed = UINT32_MAX};
static const struct water_push_entry default_water_push = {0};
static const struct scorch_entry default_scorch = {.radius = 20};
static const w3dr_light_desc default_directional_light = {.direction = {0, 0, -1}, .color = WHITE};
static const w3dr_light_desc default_point_light = {W3DR_LIGHT_POINT, .color = WHITE};

/* clang-format off */
#define NAMES(...) .names = (const char *const[]){__VA_ARGS__, NULL}
#define FROM(least, most) .low = (least), .high = (most)
#define FRACTION FROM(0, 1)
#define NOT_NEGATIVE FROM(0, FLT_MAX)
#define FIELDS(...) .fields = (const struct field[]){__VA_ARGS__, {0}}
#define LIST(name, type, default_item, ...) \
    {#name, FIELD_OBJECTS, offsetof(struct scene_file, name), .blank = &(default_item), \
     .size = sizeof(type), FIELDS(__VA_ARGS__)}
/* Every entry begins with its location. */
#define PLACED(member) offsetof(struct location, member)
#define LOCATION \
    {"transform", FIELD_FLOATS, PLACED(transform), 12}, \
    {"position", FIELD_FLOATS, PLACED(position), 3, 2}, \
    {"yaw_deg", FIELD_FLOATS, PLACED(yaw_deg)}, \
    {"velocity", FIELD_FLOATS, PLACED(velocity), 3, 2}
#define SCENE(member) offsetof(struct scene_file, member)
#define CAMERA(member) offsetof(struct camera_entry, member)
#define OBJECT(member) offsetof(struct object_entry, member)
#define DAZZLE(member) offsetof(struct dazzle_entry, member)
#define FX_LIST(member) offsetof(struct fx_list_entry, member)
#define ACTION(member) offsetof(struct action_entry, member)
#define ORDERS(base) \
    {"conditions", FIELD_TEXTS, (base) + ACTION(conditions)}, \
    {"upgrades", FIELD_TEXTS, (base) + ACTION(upgrades)}, \
    {"health", FIELD_FLOATS, (base) + ACTION(health), FRACTION}, \
    {"turret_deg", FIELD_FLOATS, (base) + ACTION(turrets_deg[0].x)}, \
    {"turret_pitch_deg", FIELD_FLOATS, (base) + ACTION(turrets_deg[0].y)}, \
    {"alt_turret_deg", FIELD_FLOATS, (base) + ACTION(turrets_deg[1].x)}, \
    {"alt_turret_pitch_deg", FIELD_FLOATS, (base) + ACTION(turrets_deg[1].y)}, \
    {"fire", FIELD_CHOICE, (base) + ACTION(fire), NAMES("", "off", "on")}, \
    {"weapon", FIELD_CHOICE, (base) + ACTION(weapon), NAMES("primary", "secondary", "tertiary")}, \
    {"shots", FIELD_COUNTS, (base) + ACTION(shots)}, \
    {"target", FIELD_FLOATS, (base) + ACTION(target), 3, 2}, \
    {"distance", FIELD_FLOATS, (base) + ACTION(distance), FROM(0, 1e6F)}, \
    {"drive", FIELD_CHOICE, (base) + ACTION(drive), NAMES("", "off", "on")}, \
    {"speed", FIELD_FLOATS, (base) + ACTION(speed), FROM(-1e6F, 1e6F)}, \
    {"turn_deg", FIELD_FLOATS, (base) + ACTION(turn_deg), FROM(-1e6F, 1e6F)}, \
    {"in_place", FIELD_BOOLEAN, (base) + ACTION(in_place)}, \
    {"die", FIELD_BOOLEAN, (base) + ACTION(die)}, \
    {"death_type", FIELD_TEXT, (base) + ACTION(death_type)}, \
    {"flash", FIELD_BOOLEAN, (base) + ACTION(flash)}, \
    {"tint", FIELD_CHOICE, (base) + ACTION(tint), NAMES("", "none", "disabled", "frenzy", "subdued")}, \
    {"stealth", FIELD_CHOICE, (base) + ACTION(stealth), \
     NAMES("", "off", "friendly", "friendly-detected", "enemy", "enemy-detected")}, \
    {"rope_length", FIELD_FLOATS, (base) + ACTION(rope_length), NOT_NEGATIVE}
#define SHROUD(member) offsetof(struct shroud_entry, member)
#define AREA(member) offsetof(struct area_entry, member)
#define DECAL(member) offsetof(struct radius_decal_entry, member)
#define FADE(member) offsetof(struct fade_entry, member)
#define FILTER(member) offsetof(struct screen_filter_entry, member)
#define PUSH(member) offsetof(struct water_push_entry, member)
#define LIGHT(member) offsetof(w3dr_light_desc, member)

static const struct field scene_fields[] = {
    {"version", FIELD_COUNTS, SCENE(version)},
    {"assets", FIELD_TEXTS, SCENE(assets)},
    {"load", FIELD_TEXTS, SCENE(load)},
    {"dazzle_ini", FIELD_TEXT, SCENE(dazzle_ini)},
    {"dazzle_style", FIELD_CHOICE, SCENE(dazzle_style), NAMES("screen", "billboard")},
    {"dazzle_occlusion", FIELD_CHOICE, SCENE(dazzle_occlusion), NAMES("", "none", "ray", "depth")},
    {"draw_dazzles", FIELD_BOOLEAN, SCENE(draw_dazzles)},
    {"look", FIELD_CHOICE, SCENE(look), NAMES("enhanced", "classic")},
    {"filter", FIELD_CHOICE, SCENE(filter), NAMES("", "bilinear", "trilinear", "anisotropic")},
    {"msaa", FIELD_COUNTS, SCENE(msaa), FROM(0, 64)},
    {"shadows", FIELD_CHOICE, SCENE(shadows), NAMES("", "off", "on")},
    {"pixel_centers", FIELD_CHOICE, SCENE(pixel_centers), NAMES("", "modern", "d3d8")},
    {"ground", FIELD_BOOLEAN, SCENE(ground)},
    {"transparent", FIELD_BOOLEAN, SCENE(transparent)},
    {"wireframe", FIELD_BOOLEAN, SCENE(wireframe)},
    {"size", FIELD_COUNTS, SCENE(size), 2},
    {"background", FIELD_COLOR, SCENE(background), FRACTION},
    {"ambient", FIELD_COLOR, SCENE(ambient), FRACTION},
    {"fog", FIELD_OBJECT, SCENE(fog), FIELDS(
        {"color", FIELD_COLOR, offsetof(struct fog_entry, color), FRACTION},
        {"start", FIELD_FLOATS, offsetof(struct fog_entry, start)},
        {"end", FIELD_FLOATS, offsetof(struct fog_entry, end)})},
    {"time_ms", FIELD_COUNTS, SCENE(time_ms), FROM(0, 4e9F)},
    {"step_ms", FIELD_COUNTS, SCENE(step_ms)},
    {"seed", FIELD_COUNTS, SCENE(seed)},
    {"camera", FIELD_OBJECT, SCENE(camera), FIELDS(
        {"eye", FIELD_FLOATS, CAMERA(eye), 3},
        {"target", FIELD_FLOATS, CAMERA(target), 3},
        {"up", FIELD_FLOATS, CAMERA(up), 3},
        {"hfov_deg", FIELD_FLOATS, CAMERA(hfov_deg), FROM(0, 180)},
        {"near", FIELD_FLOATS, CAMERA(near_plane), NOT_NEGATIVE},
        {"far", FIELD_FLOATS, CAMERA(far_plane)},
        {"yaw_deg", FIELD_FLOATS, CAMERA(yaw_deg)},
        {"pitch_deg", FIELD_FLOATS, CAMERA(pitch_deg), FROM(-90, 90)},
        {"zoom", FIELD_FLOATS, CAMERA(zoom), NOT_NEGATIVE},
        {"distance", FIELD_FLOATS, CAMERA(distance), FROM(0, 1e7F)},
        {"at", FIELD_FLOATS, CAMERA(at), 2},
        {"player", FIELD_COUNTS, CAMERA(player)},
        {"height", FIELD_FLOATS, CAMERA(height), NOT_NEGATIVE})},
    LIST(directional_lights, w3dr_light_desc, default_directional_light,
        {"direction", FIELD_FLOATS, LIGHT(direction), 3},
        {"color", FIELD_COLOR, LIGHT(color)}),
    LIST(point_lights, w3dr_light_desc, default_point_light,
        {"type", FIELD_CHOICE, LIGHT(type), NAMES("", "point", "spot", "glow")},
        {"position", FIELD_FLOATS, LIGHT(position), 3},
        {"direction", FIELD_FLOATS, LIGHT(direction), 3},
        {"color", FIELD_COLOR, LIGHT(color)},
        {"ambient", FIELD_COLOR, LIGHT(ambient)},
        {"inner_radius", FIELD_FLOATS, LIGHT(inner_radius), NOT_NEGATIVE},
        {"outer_radius", FIELD_FLOATS, LIGHT(outer_radius), NOT_NEGATIVE},
        {"spot_angle_deg", FIELD_FLOATS, LIGHT(spot_angle_deg), FROM(0, 180)},
        {"rise_ms", FIELD_COUNTS, LIGHT(rise_ms)},
        {"fall_ms", FIELD_COUNTS, LIGHT(fall_ms)}),
    LIST(file_lights, struct file_light_entry, default_file_light, LOCATION,
        {"file", FIELD_TEXT, offsetof(struct file_light_entry, file)},
        {"index", FIELD_COUNTS, offsetof(struct file_light_entry, index)}),
    LIST(objects, struct object_entry, default_object, LOCATION,
        {"model", FIELD_TEXT, OBJECT(model)},
        {"template", FIELD_TEXT, OBJECT(template_name)},
        {"animation", FIELD_TEXT, OBJECT(animation)},
        {"tracks", FIELD_TEXT, OBJECT(tracks)},
        {"frame", FIELD_FLOATS, OBJECT(frame)},
        {"start_frame", FIELD_FLOATS, OBJECT(start_frame)},
        {"opacity", FIELD_FLOATS, OBJECT(opacity), FRACTION},
        {"interpolate", FIELD_BOOLEAN, OBJECT(interpolate)},
        {"lod", FIELD_LOD, OBJECT(lod)},
        {"house_color", FIELD_COLOR, OBJECT(house_color), FRACTION},
        {"color", FIELD_COLOR, OBJECT(color), FRACTION},
        {"hide", FIELD_TEXTS, OBJECT(hide)},
        {"show", FIELD_TEXTS, OBJECT(show)},
        {"from_conditions", FIELD_TEXTS, OBJECT(start.from_conditions)},
        {"sight", FIELD_FLOATS, OBJECT(sight), NOT_NEGATIVE},
        {"marker", FIELD_CHOICE, OBJECT(marker_role), NAMES("", "none", "unit", "building")},
        ORDERS(OBJECT(start)),
        {"actions", FIELD_OBJECTS, OBJECT(actions), .blank = &default_action,
         .size = sizeof default_action, FIELDS({"at_ms", FIELD_COUNTS, ACTION(at_ms)}, ORDERS(0))}),
    LIST(dazzles, struct dazzle_entry, default_dazzle, LOCATION,
        {"type", FIELD_TEXT, DAZZLE(type)},
        {"glare_tint", FIELD_COLOR, DAZZLE(tint.glare)},
        {"halo_tint", FIELD_COLOR, DAZZLE(tint.halo)},
        {"scale", FIELD_FLOATS, DAZZLE(tint.scale), NOT_NEGATIVE},
        {"lensflare_intensity", FIELD_FLOATS, DAZZLE(tint.lensflare), NOT_NEGATIVE}),
    LIST(particle_systems, struct particle_system_entry, default_particle_system, LOCATION,
        {"name", FIELD_TEXT, offsetof(struct particle_system_entry, name)}),
    LIST(fx_lists, struct fx_list_entry, default_fx_list, LOCATION,
        {"name", FIELD_TEXT, FX_LIST(name)},
        {"at_ms", FIELD_COUNTS, FX_LIST(at_ms)},
        {"target", FIELD_FLOATS, FX_LIST(target), 3},
        {"speed", FIELD_FLOATS, FX_LIST(speed), NOT_NEGATIVE},
        {"radius", FIELD_FLOATS, FX_LIST(radius), NOT_NEGATIVE}),
    LIST(lasers, struct laser_entry, default_laser,
        {"template", FIELD_TEXT, offsetof(struct laser_entry, template_name)},
        {"start", FIELD_FLOATS, offsetof(struct laser_entry, start), 3},
        {"end", FIELD_FLOATS, offsetof(struct laser_entry, end), 3}),
    LIST(scorch_marks, struct scorch_entry, default_scorch,
        {"position", FIELD_FLOATS, offsetof(struct scorch_entry, position), 2},
        {"radius", FIELD_FLOATS, offsetof(struct scorch_entry, radius)},
        {"type", FIELD_COUNTS, offsetof(struct scorch_entry, type)}),
    {"shroud", FIELD_OBJECT, SCENE(shroud), FIELDS(
        {"state", FIELD_CHOICE, SHROUD(state), NAMES("", "shrouded", "fogged", "clear")},
        {"rows", FIELD_TEXTS, SHROUD(rows)},
        {"areas", FIELD_OBJECTS, SHROUD(areas), .blank = &default_area,
         .size = sizeof default_area, FIELDS(
            {"position", FIELD_FLOATS, AREA(position), 2},
            {"radius", FIELD_FLOATS, AREA(radius), NOT_NEGATIVE},
            {"state", FIELD_CHOICE, AREA(state), NAMES("shrouded", "fogged", "clear")})},
        {"size", FIELD_COUNTS, SHROUD(size), 2},
        {"cell_size", FIELD_FLOATS, SHROUD(cell_size), FROM(1, 1e6F)},
        {"origin", FIELD_FLOATS, SHROUD(origin), 2},
        {"clear_border", FIELD_CHOICE, SHROUD(clear_border), NAMES("", "off", "on")})},
    {"sky_box", FIELD_BOOLEAN, SCENE(sky_box)},
    {"markers", FIELD_BOOLEAN, SCENE(markers)},
    LIST(radius_decals, struct radius_decal_entry, default_radius_decal,
        {"name", FIELD_TEXT, DECAL(name)},
        {"position", FIELD_FLOATS, DECAL(position), 2},
        {"radius", FIELD_FLOATS, DECAL(desc.radius), NOT_NEGATIVE},
        {"texture", FIELD_TEXT, DECAL(desc.texture)},
        {"color", FIELD_COLOR, DECAL(desc.color), FRACTION},
        {"additive", FIELD_CHOICE, DECAL(additive), NAMES("", "off", "on")},
        {"min_opacity", FIELD_FLOATS, DECAL(desc.min_opacity), FRACTION},
        {"max_opacity", FIELD_FLOATS, DECAL(desc.max_opacity), FRACTION},
        {"throb_ms", FIELD_COUNTS, DECAL(desc.throb_ms)}),
    LIST(fades, struct fade_entry, default_fade,
        {"at_ms", FIELD_COUNTS, FADE(at_ms)},
        {"type", FIELD_CHOICE, FADE(desc.type), NAMES("multiply", "add", "subtract", "saturate")},
        {"from", FIELD_FLOATS, FADE(desc.from), FRACTION},
        {"to", FIELD_FLOATS, FADE(desc.to), FRACTION},
        {"rise_ms", FIELD_COUNTS, FADE(desc.rise_ms)},
        {"hold_ms", FIELD_COUNTS, FADE(desc.hold_ms)},
        {"fall_ms", FIELD_COUNTS, FADE(desc.fall_ms)}),
    LIST(screen_filters, struct screen_filter_entry, default_screen_filter,
        {"at_ms", FIELD_COUNTS, FILTER(at_ms)},
        {"type", FIELD_CHOICE, FILTER(type),
         NAMES("none", "to-grey", "from-grey", "zoom-in", "zoom-out", "zoom-jump", "follow")},
        {"duration_ms", FIELD_COUNTS, FILTER(desc.duration_ms)},
        {"color", FIELD_COLOR, FILTER(desc.color), FRACTION},
        {"saturates", FIELD_BOOLEAN, FILTER(desc.saturates)},
        {"echoes", FIELD_COUNTS, FILTER(desc.echoes), FROM(1, 30)},
        {"followed", FIELD_COUNTS, FILTER(followed)}),
    LIST(water_pushes, struct water_push_entry, default_water_push,
        {"at_ms", FIELD_COUNTS, PUSH(at_ms)},
        {"position", FIELD_FLOATS, PUSH(position), 2},
        {"height", FIELD_FLOATS, PUSH(height)},
        {"speed", FIELD_FLOATS, PUSH(speed)}),
    {"map", FIELD_TEXT, SCENE(map)},
    {"time_of_day", FIELD_CHOICE, SCENE(time_of_day),
     NAMES("", "morning", "afternoon", "evening", "night")},
    {"layers", FIELD_CHOICES, SCENE(layers),
     NAMES("terrain", "roads", "water", "shore-waves", "bridges", "objects", "clouds",
           "macro-texture", "scorch-marks", "tracks", "decals", "reflection", "particles", "lights",
           "weather", "stand-ins")},
    {0}};
/* clang-format on */

struct scene_file scene_file_default(const struct host *host) {
    return (struct scene_file){.arena = {host},
                               .version = FORMAT_VERSION,
                               .draw_dazzles = true,
                               .background = NO_VECTOR,
                               .ambient = NO_VECTOR,
                               .time_ms = NO_TIME,
                               .camera = default_camera};
}

void scene_file_free(struct scene_file *file) {
    arena_free(&file->arena);
}

static w3dr_result load_json(const struct host *host, const char *name, const char *text,
                             size_t size, json_t **root) {
    if (size >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0 ||
                      !text[0] != !text[1]))
        return report(host, DIAGNOSTIC_TEXT_ENCODING, IN_FILE(name),
                      "it is saved as UTF-16; save it as UTF-8");
    size_t mark = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    size_t containers = 0; /* each takes Jansson some hundred bytes */
    for (size_t i = 0; i < size; i++)
        containers += text[i] == '{' || text[i] == '[';
    TRY(CHECK_LIMIT(host, IN_FILE(name), "objects and lists", containers, elements));
    json_error_t error;
    *root = json_loadb(text + mark, size - mark, JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES,
                       &error);
    if (*root)
        return W3DR_OK;
    struct place place = AT_LINE(name, (uint32_t)MAX(error.line, 0));
    if (!*error.text)
        return report(host, DIAGNOSTIC_OUT_OF_MEMORY, IN_FILE(name),
                      "there is no memory to read it");
    if (json_error_code(&error) == json_error_invalid_utf8)
        return report(host, DIAGNOSTIC_TEXT_ENCODING, place, "it is not UTF-8; save it as that");
    bool is_lookalike =
        strstr(error.text, "near '\xC2\xA0") || strstr(error.text, "near '\xE2\x80");
    return report(host, DIAGNOSTIC_WRONG_FORMAT, place, "it is not sound JSON: %s%s", error.text,
                  strstr(error.text, "escape") ? "; write paths with /"
                  : is_lookalike
                      ? "; that is a no-break space or a typographic sign, so type it again plainly"
                      : "");
}

w3dr_result scene_file_parse(const struct host *host, const char *name, const uint8_t *bytes,
                             size_t size, struct scene_file *file) {
    *file = scene_file_default(host);
    json_t *root = NULL;
    TRY(load_json(host, name, size > 0 ? (const char *)bytes : "", size, &root));
    struct field_reading reading = {&file->arena, name};
    double version = json_number_value(json_object_get(root, "version"));
    w3dr_result result;
    if (!json_is_object(root))
        result = report(host, DIAGNOSTIC_WRONG_FORMAT, IN_FILE(name),
                        "a scene file is one object, in { }");
    else if (version > FORMAT_VERSION)
        result = report(host, DIAGNOSTIC_UNSUPPORTED, IN_FILE(name),
                        "its version, %g, needs a newer w3dr", version);
    else
        result = field_read(&reading, &(struct field){"", FIELD_OBJECT, .fields = scene_fields},
                            root, file);
    json_decref(root);
    if (result != W3DR_OK)
        scene_file_free(file);
    return result;
}

static w3dr_result override(struct scene_file *file, const struct given_option *given) {
    char outer_name[32];
    const char *path = given->option->field;
    text_copy(outer_name, MIN(strcspn(path, ".") + 1, sizeof outer_name), path);
    const struct field *outer = field_named(scene_fields, outer_name);
    const struct field *field =
        outer->fields ? field_named(outer->fields, name_after_dot(path)) : outer;
    char *place = (char *)file + (outer->fields ? outer->offset : 0);
    struct list records =
        outer->kind == FIELD_OBJECTS ? *(struct list *)(void *)place : (struct list){place, 1};

    json_t *value =
        field_value_of_text(field, given->option->implied ? given->option->implied : given->value);
    w3dr_result result = value ? W3DR_OK : W3DR_ERROR_MEMORY;
    bool is_order = outer->blank == &default_object && field->offset >= OBJECT(start) &&
                    field->offset < OBJECT(start) + sizeof default_action;
    for (uint32_t i = 0; i < records.count && result == W3DR_OK; i++) {
        if (is_order && ((const struct object_entry *)records.items)[i].model)
            continue;
        struct field_reading reading = {&file->arena};
        text_copy(reading.path, sizeof reading.path, given->option->name);
        result = field_read(&reading, field, value, (char *)records.items + i * outer->size);
    }
    json_decref(value);
    return result;
}

w3dr_result scene_file_override(struct scene_file *file, const struct arguments *arguments) {
    for (uint32_t i = 0; i < arguments->options.count; i++)
        if (arguments->options.items[i].option->field)
            TRY(override(file, &arguments->options.items[i]));
    return W3DR_OK;
}
