/* The sub-objects that an entry hides and shows, by name or by pattern, in all of a unit's models.
 */
#include "common/stage.h"

#include "base/diagnostic.h"
#include "base/text.h"

#include <string.h>

struct part_order {
    const char *pattern;
    bool hidden, has_matched;
};

/* The model's own name counts only if it is asked for, or *FIRE* would hide a FIRETRUCK. */
bool part_name_matches(const char *name, const char *pattern) {
    return name_matches(name_after_dot(name), pattern) ||
           (strchr(pattern, '.') && name_matches(name, pattern));
}

static w3dr_result switch_in_model(w3dr_scene *scene, w3dr_object object,
                                   struct part_order *order) {
    if (!strpbrk(order->pattern, "*?")) { /* a name may also be that of a whole nested model */
        w3dr_result result =
            w3dr_object_set_sub_object_hidden(scene, object, order->pattern, order->hidden);
        order->has_matched |= result == W3DR_OK;
        return result == W3DR_ERROR_NOT_FOUND ? W3DR_OK : result;
    }
    w3dr_object_info info;
    TRY(w3dr_object_get_info(scene, object, &info));
    for (uint32_t i = 0; i < info.sub_object_count; i++) {
        w3dr_sub_object_info part;
        TRY(w3dr_object_get_sub_object(scene, object, i, &part));
        if (!part_name_matches(part.name, order->pattern))
            continue;
        order->has_matched = true;
        if (part.hidden != order->hidden)
            TRY(w3dr_object_set_sub_object_hidden(scene, object, part.name, order->hidden));
    }
    return W3DR_OK;
}

static w3dr_result switch_in_object(w3dr_scene *scene, w3dr_object object,
                                    struct part_order *order) {
    w3dr_unit_info unit;
    if (w3dr_unit_get_info(scene, object, &unit) != W3DR_OK)
        return switch_in_model(scene, object, order);
    for (uint32_t i = 0; i < unit.module_count; i++) {
        w3dr_module_info module;
        TRY(w3dr_unit_get_module(scene, object, i, &module));
        if (module.object.generation)
            TRY(switch_in_model(scene, module.object, order));
    }
    return unit.rider.generation ? switch_in_object(scene, unit.rider, order) : W3DR_OK;
}

w3dr_result stage_switch_parts(const struct stage *stage, const struct actor *actor, bool warns) {
    const struct list lists[] = {actor->entry->hide, actor->entry->show};
    for (size_t l = 0; l < COUNT_OF(lists); l++)
        for (uint32_t i = 0; i < lists[l].count; i++) {
            struct part_order order = {((const char **)lists[l].items)[i], l == 0};
            TRY(switch_in_object(stage->scene, actor->object, &order));
            /* A pattern is for many models, of which only some have such a part. */
            if (warns && !order.has_matched && !strpbrk(order.pattern, "*?"))
                TRY(report(&stage->workspace->host, DIAGNOSTIC_MISSING_SUB_OBJECT,
                           IN_FILE(stage->name),
                           "there is no sub-object '%s' to hide or show; w3dr info lists them",
                           order.pattern));
        }
    return W3DR_OK;
}
