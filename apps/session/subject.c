#include "session/state.h"

#include "base/text.h"

#include <string.h>

static struct chosen *find(const struct session *session, w3dr_object object) {
    for (uint32_t i = 0; i < session->chosen.count; i++)
        if (is_same_object(session->chosen.items[i].object, object))
            return &session->chosen.items[i];
    return NULL;
}

static uint32_t actor_of(const struct stage *stage, w3dr_object object) {
    for (uint32_t i = 0; i < stage->actors.count; i++)
        if (is_same_object(stage->actors.items[i].object, object))
            return i;
    return NO_ACTOR;
}

struct subject subject_of(struct session *session, w3dr_object object) {
    const struct chosen *chosen = find(session, object);
    if (chosen)
        return chosen->subject;
    uint32_t actor = actor_of(&session->stage, object);
    const struct object_entry *entry =
        actor == NO_ACTOR ? NULL : session->stage.actors.items[actor].entry;
    entry = entry ? entry : &default_object;
    struct subject subject = {entry->house_color, entry->lod, {.speed = 1}};
    if (entry->animation)
        text_copy(subject.playback.animation, ANIMATION_NAME_SIZE, entry->animation);
    return subject;
}

/* NULL when out of memory, which was reported. */
static struct chosen *choose(struct session *session, w3dr_object object) {
    if (!find(session, object))
        (void)array_push(&session->host, &session->chosen,
                         (struct chosen){object, actor_of(&session->stage, object),
                                         subject_of(session, object)});
    return find(session, object);
}

void subject_set_house_color(struct session *session, w3dr_object object, w3dr_color color) {
    struct chosen *chosen = choose(session, object);
    if (!chosen)
        return;
    chosen->subject.house_color = color;
    chosen->is_recolored = true;
    w3dr_object_set_house_color(session->stage.scene, object, color);
}

void subject_set_lod(struct session *session, w3dr_object object, int32_t lod) {
    struct chosen *chosen = choose(session, object);
    if (chosen)
        w3dr_object_set_lod(session->stage.scene, object, chosen->subject.lod = lod);
}

bool subject_hide_part(struct session *session, w3dr_object object, const char *part, bool hidden) {
    struct chosen *chosen = choose(session, object);
    if (!chosen || w3dr_object_set_sub_object_hidden(session->stage.scene, object, part, hidden))
        return false;
    struct switched_part switched = {.hidden = hidden};
    text_copy(switched.name, sizeof switched.name, part);
    for (uint32_t i = 0; i < chosen->parts.count; i++)
        if (name_equals(chosen->parts.items[i].name, switched.name)) {
            chosen->parts.items[i] = switched;
            return true;
        }
    (void)array_push(&session->host, &chosen->parts, switched);
    return true;
}

static void play(w3dr_scene *scene, struct chosen *chosen, float frame) {
    struct playback *playback = &chosen->subject.playback;
    w3dr_animation_desc desc = {playback->animation, frame, playback->speed,
                                playback->is_held ? W3DR_PLAY_MANUAL : W3DR_PLAY_LOOP};
    if (!*playback->animation || w3dr_object_play(scene, chosen->object, &desc) != W3DR_OK) {
        *playback->animation = '\0';
        w3dr_object_play(scene, chosen->object, NULL);
    }
}

void subject_play(struct session *session, w3dr_object object, struct playback playback,
                  float frame) {
    struct chosen *chosen = choose(session, object);
    if (!chosen)
        return;
    chosen->subject.playback = playback;
    chosen->is_posed = true;
    chosen->frame = frame;
    play(session->stage.scene, chosen, frame);
}

void subject_play_named(struct session *session, w3dr_object object, const char *name) {
    struct object_entry entry = {.animation = *name ? name : NULL};
    struct playback playback = {.speed = 1};
    if (stage_find_animation(&session->stage, object, &entry) == W3DR_OK && entry.animation)
        text_copy(playback.animation, sizeof playback.animation, entry.animation);
    subject_play(session, object, playback, 0);
}

void subjects_restore(struct session *session) {
    const struct stage *stage = &session->stage;
    for (uint32_t i = 0; i < session->chosen.count; i++) {
        struct chosen *chosen = &session->chosen.items[i];
        w3dr_object_info info;
        if (chosen->actor < stage->actors.count)
            chosen->object = stage->actors.items[chosen->actor].object;
        if (!session_find_object(session, chosen->object, &info))
            continue;
        if (chosen->is_recolored)
            w3dr_object_set_house_color(stage->scene, chosen->object, chosen->subject.house_color);
        w3dr_object_set_lod(stage->scene, chosen->object, chosen->subject.lod);
        for (uint32_t n = 0; n < chosen->parts.count; n++)
            w3dr_object_set_sub_object_hidden(stage->scene, chosen->object,
                                              chosen->parts.items[n].name,
                                              chosen->parts.items[n].hidden);
        if (chosen->is_posed)
            play(stage->scene, chosen, chosen->subject.playback.is_held ? chosen->frame : 0);
    }
}

void subjects_forget(struct session *session) {
    for (uint32_t i = 0; i < session->chosen.count; i++)
        array_free(&session->host, &session->chosen.items[i].parts);
    array_free(&session->host, &session->chosen);
}
