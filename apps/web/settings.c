/* Each setting is named after the command's option, and takes the same values. */
#include "web/viewer.h"

#include "base/text.h"
#include "common/fields.h"
#include "common/stage.h"

#include <stddef.h>

static const struct settings unset = {.item = "",
                                      .condition = "",
                                      .animation = "",
                                      .background = {NAN},
                                      .house_color = {NAN},
                                      .frame = NAN,
                                      .time = NAN,
                                      .yaw = NAN,
                                      .pitch = NAN,
                                      .zoom = 1,
                                      .target = {NAN}};

static w3dr_scene *scene_of(struct viewer *viewer) {
    return session_shown(viewer->session).frame->scene;
}

static const char *text_at(struct list list, uint32_t index) {
    return ((const char **)list.items)[index];
}

static void apply_item(struct viewer *viewer, const struct settings *before) {
    (void)before;
    viewer_show_item(viewer, viewer->settings.item);
}

static void apply_time_of_day(struct viewer *viewer, const struct settings *before) {
    w3dr_map_desc map = session_shown(viewer->session).map;
    map.time_of_day = viewer->settings.time_of_day;
    if (map.file && map.time_of_day != before->time_of_day)
        session_set_map(viewer->session, &map);
}

static void apply_house_color(struct viewer *viewer, const struct settings *before) {
    w3dr_color color = viewer->settings.house_color;
    if (viewer->subject.generation && (is_given(color.r) || is_given(before->house_color.r)))
        subject_set_house_color(viewer->session, viewer->subject,
                                is_given(color.r) ? color : (w3dr_color){0});
}

static void switch_parts(struct viewer *viewer, struct list patterns, bool hidden) {
    w3dr_object_info whole;
    w3dr_sub_object_info part;
    if (!session_find_object(viewer->session, viewer->subject, &whole))
        return;
    for (uint32_t i = 0; i < whole.sub_object_count; i++)
        for (uint32_t n = 0; n < patterns.count; n++)
            if (w3dr_object_get_sub_object(scene_of(viewer), viewer->subject, i, &part) ==
                    W3DR_OK &&
                part_name_matches(part.name, text_at(patterns, n)))
                subject_hide_part(viewer->session, viewer->subject, part.name, hidden);
}

static void apply_parts(struct viewer *viewer, const struct settings *before) {
    switch_parts(viewer, before->hide, false);
    switch_parts(viewer, before->show, true);
    switch_parts(viewer, viewer->settings.hide, true);
    switch_parts(viewer, viewer->settings.show, false);
}

/* Only what has changed, so that turning a turret revives nobody. */
static void apply_orders(struct viewer *viewer, const struct settings *before) {
    const struct settings *now = &viewer->settings;
    w3dr_unit_info unit;
    if (!viewer_find_unit(viewer, &unit))
        return;
    struct orders orders = timeline_orders(viewer->session, unit.unit);
    if (now->condition != before->condition)
        orders_choose_state(&orders, now->condition);
    if (now->upgrade.items != before->upgrade.items)
        orders.upgrades = (struct words){""};
    for (uint32_t i = 0; i < now->upgrade.count; i++)
        words_put(&orders.upgrades, text_at(now->upgrade, i), true);
    if (now->turret != before->turret)
        orders.turrets[0].yaw_deg = now->turret;
    timeline_give(viewer->session, unit.unit, &orders);
    apply_parts(viewer, &unset); /* a state shows and hides parts as its block says */
}

static void apply_animation(struct viewer *viewer, const struct settings *before) {
    (void)before;
    if (!viewer->subject.generation)
        return;
    subject_play_named(viewer->session, viewer->subject, viewer->settings.animation);
    struct orbit steered = viewer->orbit;
    bool is_steered = viewer->is_steered;
    viewer_go_home(viewer);
    viewer->orbit = is_steered ? steered : viewer->orbit;
    viewer->is_steered = is_steered;
}

static void apply_frame(struct viewer *viewer, const struct settings *before) {
    (void)before;
    struct session *session = viewer->session;
    if (!viewer->subject.generation || !is_given(viewer->settings.frame))
        return;
    const char *own = session_shown(session).own_animation;
    if (own && !*subject_of(session, viewer->subject).playback.animation)
        subject_play_named(session, viewer->subject, own);
    subject_play(session, viewer->subject, subject_of(session, viewer->subject).playback,
                 viewer->settings.frame);
    timeline_set_paused(session, true);
}

static void apply_time(struct viewer *viewer, const struct settings *before) {
    (void)before;
    if (!is_given(viewer->settings.time))
        return;
    timeline_seek(viewer->session, (uint32_t)viewer->settings.time);
    timeline_set_paused(viewer->session, true);
}

static void apply_paused(struct viewer *viewer, const struct settings *before) {
    (void)before;
    timeline_set_paused(viewer->session, viewer->settings.paused);
}

/* On a map the yaw counts from north. */
static float yaw_origin(struct viewer *viewer) {
    return session_shown(viewer->session).map.file ? -90 : 0;
}

static void apply_camera(struct viewer *viewer, const struct settings *before) {
    const struct settings *now = &viewer->settings;
    struct orbit *orbit = &viewer->orbit;
    (void)before;
    viewer->is_steered = true;
    *orbit = viewer->home;
    orbit->distance /= now->zoom;
    if (is_given(now->yaw))
        orbit->yaw_deg = now->yaw + yaw_origin(viewer);
    if (is_given(now->pitch))
        orbit->pitch_deg = clamp(now->pitch, -89.5F, 89.5F);
    if (is_given(now->target.x))
        orbit->target = vec3_add(now->target, orbit->anchor);
    if (session_shown(viewer->session).map.file)
        orbit->game_height = now->camera_height;
}

struct setting {
    struct field field;
    size_t size;
    enum setting_scope scope;
    void (*apply)(struct viewer *viewer, const struct settings *before); /* or it is only read */
};

#define SETTING(name, kind, member, ...)                                                           \
    {name, kind, offsetof(struct settings, member), __VA_ARGS__}, sizeof unset.member
#define NAMES(...) .names = ((const char *const[]){__VA_ARGS__, NULL})

/* In the order in which they take effect. */
static const struct setting table[] = {
    {SETTING("item", FIELD_TEXT, item, 0), SCOPE_ITEM, apply_item},
    {SETTING("look", FIELD_CHOICE, look, NAMES("enhanced", "classic"))},
    {SETTING("wireframe", FIELD_BOOLEAN, wireframe, 0)},
    {SETTING("marks", FIELD_BOOLEAN, marks, 0)},
    {SETTING("no-background", FIELD_BOOLEAN, transparent, 0)},
    {SETTING("background", FIELD_COLOR, background, .high = 1)},
    {SETTING("time-of-day", FIELD_CHOICE, time_of_day,
             NAMES("", "morning", "afternoon", "evening", "night")),
     SCOPE_ITEM, apply_time_of_day},
    {SETTING("house-color", FIELD_COLOR, house_color, .high = 1), SCOPE_VIEWER, apply_house_color},
    {SETTING("condition", FIELD_TEXT, condition, 0), SCOPE_SUBJECT, apply_orders},
    {SETTING("upgrade", FIELD_TEXTS, upgrade, 0), SCOPE_SUBJECT, apply_orders},
    {SETTING("turret", FIELD_FLOATS, turret, .low = -360, .high = 360), SCOPE_SUBJECT,
     apply_orders},
    {SETTING("hide", FIELD_TEXTS, hide, 0), SCOPE_SUBJECT, apply_parts},
    {SETTING("show", FIELD_TEXTS, show, 0), SCOPE_SUBJECT, apply_parts},
    {SETTING("animation", FIELD_TEXT, animation, 0), SCOPE_SUBJECT, apply_animation},
    {SETTING("paused", FIELD_BOOLEAN, paused, 0), SCOPE_ITEM, apply_paused},
    {SETTING("frame", FIELD_FLOATS, frame, .high = 1e6F), SCOPE_SUBJECT, apply_frame},
    {SETTING("time", FIELD_FLOATS, time, .high = 1e9F), SCOPE_ITEM, apply_time},
    {SETTING("yaw", FIELD_FLOATS, yaw, .low = -360, .high = 360), SCOPE_ITEM, apply_camera},
    {SETTING("pitch", FIELD_FLOATS, pitch, .low = -90, .high = 90), SCOPE_ITEM, apply_camera},
    {SETTING("zoom", FIELD_FLOATS, zoom, .low = 1e-6F, .high = 1e6F), SCOPE_ITEM, apply_camera},
    {SETTING("target", FIELD_FLOATS, target, 3, .low = -1e7F, .high = 1e7F), SCOPE_ITEM,
     apply_camera},
    {SETTING("camera-height", FIELD_FLOATS, camera_height, .high = 3000), SCOPE_ITEM,
     apply_camera}};

static void forget(struct viewer *viewer, const struct setting *setting) {
    size_t offset = setting->field.offset;
    memcpy((char *)&viewer->settings + offset, (const char *)&unset + offset, setting->size);
    json_object_del(viewer->given, setting->field.name);
}

/* As in HTML, a switch is on by being there. */
static void read_text(struct viewer *viewer, const struct field *field, const char *text) {
    struct field_reading reading = {&viewer->arena};
    struct settings read = viewer->settings;
    text_copy(reading.path, sizeof reading.path, field->name);
    json_t *value = field->kind == FIELD_BOOLEAN ? json_boolean(strcmp(text, "false") != 0)
                                                 : field_value_of_text(field, text);
    if (field_read(&reading, field, value, &read) == W3DR_OK) {
        viewer->settings = read;
        json_object_set_new(viewer->given, field->name, json_string(text));
    }
    json_decref(value);
}

void settings_change(struct viewer *viewer, json_t *changes) {
    for (const struct setting *setting = table; setting < table + COUNT_OF(table); setting++) {
        json_t *change = json_object_get(changes, setting->field.name);
        const char *text = json_string_value(change);
        struct settings before = viewer->settings;
        if (!change)
            continue;
        forget(viewer, setting);
        if (text && (*text || setting->field.kind != FIELD_CHOICE))
            read_text(viewer, &setting->field, text);
        if (setting->apply)
            setting->apply(viewer, &before);
    }
}

void settings_forget(struct viewer *viewer, enum setting_scope scope) {
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (table[i].scope >= scope)
            forget(viewer, &table[i]);
}

void settings_carry_over(struct viewer *viewer) {
    apply_house_color(viewer, &unset);
}

static void put_number(json_t *texts, const char *name, int digits, double number) {
    json_object_set_new(texts, name, json_sprintf("%.*g", digits, number));
}

static void describe_camera(struct viewer *viewer, json_t *texts) {
    const struct orbit *orbit = &viewer->orbit;
    vec3 target = vec3_sub(orbit->target, orbit->anchor);
    put_number(texts, "yaw", 4, remainderf(orbit->yaw_deg - yaw_origin(viewer), 360));
    put_number(texts, "pitch", 4, orbit->pitch_deg);
    put_number(texts, "zoom", 4, clamp(viewer->home.distance / orbit->distance, 1e-5F, 1e5F));
    if (vec3_distance(orbit->target, viewer->home.target) > orbit->distance / 1000)
        json_object_set_new(texts, "target",
                            json_sprintf("%.6g,%.6g,%.6g", target.x, target.y, target.z));
    if (orbit->game_height > 0)
        put_number(texts, "camera-height", 4, orbit->game_height);
}

/* The item, the clock and the camera change by other ways too, so they are read anew. */
json_t *settings_describe(struct viewer *viewer) {
    struct shown shown = session_shown(viewer->session);
    struct timeline clock = timeline_of(viewer->session);
    json_t *texts = json_copy(viewer->given);
    for (const struct setting *setting = table; setting < table + COUNT_OF(table); setting++)
        if ((setting->scope == SCOPE_ITEM && setting->apply != apply_time_of_day) ||
            setting->apply == apply_frame || (setting->scope == SCOPE_SUBJECT && shown.map.file))
            json_object_del(texts, setting->field.name);
    if (*shown.member)
        json_object_set_new(texts, "item", json_name(shown.member));
    w3dr_object_info info;
    if (clock.is_paused && clock.length_ms > 0)
        put_number(texts, "time", 10, clock.now_ms);
    else if (clock.is_paused && session_find_object(viewer->session, viewer->subject, &info) &&
             *subject_of(viewer->session, viewer->subject).playback.animation)
        put_number(texts, "frame", 5, info.frame);
    if (viewer->is_steered)
        describe_camera(viewer, texts);
    return texts;
}
