/* What an object changes of its model's parts. Both kinds remember names, and so outlast a reload:
 * switches, which hide and show, and changes of textures and colours. */
#include "base/diagnostic.h"
#include "base/table.h"
#include "base/text.h"
#include "scene/scene.h"

bool object_part_hidden(const w3dr_scene *scene, uint32_t object, uint32_t part) {
    return part_is_hidden(scene->objects.placements.items[object].model,
                          object_hidden_parts(&scene->objects, object), part);
}

static void apply_switch(const struct model *model, const struct part_switch *setting,
                         uint32_t *hidden) {
    if (setting->part != ANY_PART) {
        part_set_put(hidden, setting->part, setting->hidden);
        return;
    }
    /* Showing a nested model does not show what its own file hides. */
    for (uint32_t p = 0; p < model->part_count; p++) {
        const struct part *part = &model->parts[p];
        if (part_answers_to(part, setting->name))
            part_set_put(hidden, p,
                         setting->hidden ||
                             (part_hidden_by_file(part) && !part_is_called(part, setting->name)));
    }
}

static bool start_switching(w3dr_scene *scene, uint32_t object) {
    const struct model *model = scene->objects.placements.items[object].model;
    struct object *details = &scene->objects.details.items[object];
    if (!array_resize(scene->host, &details->hidden_parts, part_set_words(model)))
        return false;
    for (uint32_t i = 0; i < details->hidden_parts.count; i++)
        details->hidden_parts.items[i] = model->hidden_parts[i];
    return true;
}

static void note_if_switched(w3dr_scene *scene, uint32_t object) {
    struct placement *placement = &scene->objects.placements.items[object];
    const struct object *details = &scene->objects.details.items[object];
    bool differs = false;
    for (uint32_t i = 0; i < details->hidden_parts.count; i++)
        differs |= details->hidden_parts.items[i] != placement->model->hidden_parts[i];
    placement_set_flag(placement, OBJECT_PARTS_SWITCHED, differs);
    scene->objects.current = 0;
}

/* The latest switch goes last, so that it wins. */
static bool note_switch(const struct host *host, struct object *details, const char *name,
                        uint32_t part, bool hidden) {
    struct part_switch *switches = details->switches.items;
    for (uint32_t i = 0; i < details->switches.count; i++)
        if (switches[i].part == part && (part != ANY_PART || name_equals(switches[i].name, name))) {
            char *kept = switches[i].name;
            memmove(&switches[i], &switches[i + 1],
                    (details->switches.count - 1 - i) * sizeof *switches);
            switches[details->switches.count - 1] = (struct part_switch){kept, part, hidden};
            return true;
        }
    char *copy = ALLOCATE(host, char, strlen(name) + 1);
    if (copy && array_push(host, &details->switches, (struct part_switch){copy, part, hidden}))
        return text_copy(copy, strlen(name) + 1, name);
    memory_free(host, copy);
    return false;
}

static w3dr_result add_switch(w3dr_scene *scene, uint32_t object, const char *name, uint32_t part,
                              bool hidden) {
    struct object *details = &scene->objects.details.items[object];
    if ((details->switches.count == 0 && !start_switching(scene, object)) ||
        !note_switch(scene->host, details, name, part, hidden))
        return W3DR_ERROR_MEMORY;
    apply_switch(scene->objects.placements.items[object].model,
                 &details->switches.items[details->switches.count - 1],
                 details->hidden_parts.items);
    note_if_switched(scene, object);
    return W3DR_OK;
}

w3dr_result object_switch_part(w3dr_scene *scene, uint32_t object, uint32_t part, bool hidden) {
    return add_switch(scene, object,
                      scene->objects.placements.items[object].model->parts[part].name, part,
                      hidden);
}

w3dr_result w3dr_object_set_sub_object_hidden(w3dr_scene *scene, w3dr_object object,
                                              const char *name, bool hidden) {
    TRY(object_check(scene, object));
    TRY(assets_check_name(scene->assets, name));
    const struct model *model = scene->objects.placements.items[object.index].model;
    for (uint32_t i = 0; i < model->part_count; i++)
        if (part_answers_to(&model->parts[i], name))
            return add_switch(scene, object.index, name, ANY_PART, hidden);
    return W3DR_ERROR_NOT_FOUND;
}

/* Takes some fields from one change, which goes if it has no other. */
static void drop_fields(struct object *details, uint32_t index, uint32_t fields) {
    struct part_change *change = &details->changes.items[index];
    for (int s = 0; s < W3D_STAGES; s++)
        if (fields & (uint32_t)W3DR_PART_TEXTURE << s) {
            resource_drop(change->textures[s]);
            change->textures[s] = NULL;
        }
    change->fields &= ~fields;
    if (change->fields)
        return;
    size_t later = --details->changes.count - index;
    details->changed_names.count--;
    memmove(change, change + 1, later * sizeof *change);
    uint32_t *name = &details->changed_names.items[index];
    memmove(name, name + 1, later * sizeof *name);
}

/* `surface` is as in a change. */
static void take_back(struct object *details, uint32_t part, uint32_t surface, uint32_t fields) {
    for (uint32_t i = details->changes.count; i-- > 0;) {
        const struct part_change *change = &details->changes.items[i];
        bool is_covered = surface == 0 || change->surface == surface;
        if (change->part == part)
            drop_fields(details, i, is_covered ? fields : fields & W3DR_PART_UV_OFFSET);
    }
}

w3dr_result object_change_part(w3dr_scene *scene, uint32_t object,
                               const struct part_change *change) {
    struct object *details = &scene->objects.details.items[object];
    struct part_change kept = *change;
    kept.fields &= ~(uint32_t)W3DR_PART_HIDDEN;
    size_t room = (size_t)details->changes.count + (kept.fields != 0);
    if (!array_reserve(scene->host, &details->changes, room) ||
        !array_reserve(scene->host, &details->changed_names, room))
        return W3DR_ERROR_MEMORY;
    if (change->fields & W3DR_PART_HIDDEN)
        TRY(object_switch_part(scene, object, change->part, change->hidden));
    if (!kept.fields)
        return W3DR_OK;
    resource_hold(kept.textures[0]);
    resource_hold(kept.textures[1]);
    take_back(details, kept.part, kept.surface, kept.fields);
    details->changes.items[details->changes.count++] = kept;
    details->changed_names.items[details->changed_names.count++] =
        hash_name(scene->objects.placements.items[object].model->parts[kept.part].name);
    return W3DR_OK;
}

w3dr_result w3dr_object_reset_part(w3dr_scene *scene, w3dr_object object, uint32_t part,
                                   uint32_t fields) {
    TRY(object_check(scene, object));
    const struct model *model = scene->objects.placements.items[object.index].model;
    if (part >= model->part_count || fields > ALL_PART_FIELDS)
        return bad_argument(scene->host, "there is no such part, or no such w3dr_part_field");
    if (fields & W3DR_PART_HIDDEN)
        TRY(object_switch_part(scene, object.index, part,
                               part_hidden_by_file(&model->parts[part])));
    take_back(&scene->objects.details.items[object.index], part, 0, fields);
    return W3DR_OK;
}

/* Most often it is where it was. ANY_PART if it is gone. */
static uint32_t find_again(const struct model *model, uint32_t part, uint32_t name) {
    if (part < model->part_count && hash_name(model->parts[part].name) == name)
        return part;
    for (uint32_t p = 0; p < model->part_count; p++)
        if (hash_name(model->parts[p].name) == name)
            return p;
    return ANY_PART;
}

w3dr_result object_fit_parts(w3dr_scene *scene, uint32_t object) {
    const struct model *model = scene->objects.placements.items[object].model;
    struct object *details = &scene->objects.details.items[object];
    for (uint32_t i = details->changes.count; i-- > 0;) {
        uint32_t *part = &details->changes.items[i].part;
        *part = find_again(model, *part, details->changed_names.items[i]);
        if (*part == ANY_PART)
            drop_fields(details, i, ALL_PART_FIELDS);
    }
    scene->objects.placements.items[object].flags &= ~(uint32_t)OBJECT_PARTS_SWITCHED;
    if (details->switches.count == 0)
        return W3DR_OK;
    if (!start_switching(scene, object))
        return W3DR_ERROR_MEMORY;
    for (uint32_t i = 0; i < details->switches.count; i++) {
        struct part_switch *setting = &details->switches.items[i];
        if (setting->part != ANY_PART)
            setting->part = find_again(model, setting->part, hash_name(setting->name));
        apply_switch(model, setting, details->hidden_parts.items);
    }
    note_if_switched(scene, object);
    return W3DR_OK;
}

w3dr_result object_copy_parts(w3dr_scene *scene, uint32_t from, uint32_t to) {
    const struct object *source = &scene->objects.details.items[from];
    for (uint32_t i = 0; i < source->switches.count; i++) {
        const struct part_switch *setting = &source->switches.items[i];
        TRY(add_switch(scene, to, setting->name, setting->part, setting->hidden));
    }
    for (uint32_t i = 0; i < source->changes.count; i++)
        TRY(object_change_part(scene, to, &source->changes.items[i]));
    return W3DR_OK;
}

void object_free_parts(const struct host *host, struct object *object) {
    while (object->changes.count > 0)
        drop_fields(object, object->changes.count - 1, ALL_PART_FIELDS);
    for (uint32_t i = 0; i < object->switches.count; i++)
        memory_free(host, object->switches.items[i].name);
    array_free(host, &object->switches);
    array_free(host, &object->hidden_parts);
    array_free(host, &object->changes);
    array_free(host, &object->changed_names);
}
