/* What a W3D file refers to. The parser has reported what is wrong inside it. */
#include "assets/dazzle_types.h"
#include "assets/mesh.h"
#include "base/text.h"
#include "formats/w3d_effects.h"
#include "inspect/checker.h"

#include <string.h>

struct w3d_check {
    struct w3dr_checker *checker;
    struct w3d_file parsed;
    struct catalog_file *own;
    struct table objects; /* of struct w3d_object */
};

/* What the file defines itself is known by the time that the game asks. */
static const struct catalog_entry *need(struct w3d_check *check, enum definition_kind kind,
                                        const char *name, const char *user) {
    static const enum diagnostic diagnostics[] = {
        DIAGNOSTIC_MISSING_SUB_OBJECT, DIAGNOSTIC_MISSING_SKELETON, DIAGNOSTIC_MISSING_ANIMATION};
    const struct catalog_entry *own = table_find(&check->own->definitions[kind], name);
    if (own || !*name || (kind == DEFINES_OBJECT && name_equals(name, "NULL")))
        return own;
    return need_definition(check->checker, kind, diagnostics[kind], name, 0, user);
}

static uint32_t highest_bone(const struct w3d_entry *entry, const struct w3d_object *object) {
    uint32_t highest = entry->bone;
    const struct w3d_mesh *mesh = object && object->kind == W3D_MESH ? object->mesh : NULL;
    for (uint32_t i = 0; mesh && mesh->influences && i < mesh->vertex_count; i++)
        highest = MAX(highest, mesh->influences[i].bones[0]);
    return highest;
}

static void check_level(struct w3d_check *check, const char *model, const struct w3d_level *level,
                        const struct catalog_entry *skeleton) {
    struct w3dr_checker *checker = check->checker;
    const struct w3d_entry *flash = NULL;
    for (uint32_t i = 0; i < level->entry_count; i++) {
        const struct w3d_entry *entry = &level->entries[i];
        const struct w3d_object *object = table_find(&check->objects, entry->name);
        need(check, DEFINES_OBJECT, entry->name, model);
        if (object && object->kind == W3D_MESH && !object->mesh->hidden &&
            name_contains(name_after_dot(entry->name), "MuzzleFX"))
            flash = entry;
        if (!skeleton || entry->bone_name)
            continue;
        bool first = checker_first_mention(checker, "skin", entry->name);
        uint32_t bone = highest_bone(entry, first ? object : NULL);
        if (bone >= skeleton->members.count)
            report(checker_host(checker), DIAGNOSTIC_BAD_INDEX, IN_FILE(checker->file),
                   "'%s' uses bone %u, and the skeleton '%s' has only %u; export them together",
                   entry->name, bone, skeleton->name, skeleton->members.count);
    }
    for (uint32_t i = 0; flash && i < level->entry_count; i++) {
        const struct w3d_entry *entry = &level->entries[i];
        const struct w3d_object *object = table_find(&check->objects, entry->name);
        if (object && object->kind == W3D_DAZZLE &&
            (entry->bone == flash->bone || name_contains(name_after_dot(entry->name), "Muzzle") ||
             name_contains(object->dazzle_type, "Muzzle")))
            report(checker_host(checker), DIAGNOSTIC_DOUBLED_FLASH, IN_FILE(checker->file),
                   "the dazzle '%s' and the mesh '%s' both draw a muzzle flash; hide or remove one",
                   entry->name, flash->name);
    }
}

/* Gives a model that lies within itself, or NULL. */
static const char *find_cycle(struct w3d_check *check, const struct catalog_file *file,
                              const char *name, uint32_t depth) {
    struct w3dr_checker *checker = check->checker;
    struct catalog_entry *model = table_find(&file->definitions[DEFINES_OBJECT], name);
    if (!model) {
        char file_name[CATALOG_NAME_SIZE];
        catalog_file_name(DEFINES_OBJECT, name, file_name);
        file = catalog_open(&checker->catalog, file_name);
        if (!checker_passed(checker, file ? W3DR_OK : W3DR_ERROR_MEMORY))
            return NULL;
        model = table_find(&file->definitions[DEFINES_OBJECT], name);
    }
    if (!model || model->mark == VISITED)
        return NULL;
    if (model->mark == BEING_VISITED)
        return model->name;
    if (CHECK_LIMIT(checker_host(checker), IN_FILE(checker->file), "nested models", depth, nesting))
        return NULL;
    const char *cycle = NULL;
    model->mark = BEING_VISITED;
    for (uint32_t i = 0; i < model->members.count && !cycle; i++)
        cycle = find_cycle(check, file, model->members.items[i], depth + 1);
    model->mark = VISITED;
    return cycle;
}

static void check_composite(struct w3d_check *check, const struct w3d_object *object) {
    const struct w3d_composite *composite = object->composite;
    const struct catalog_entry *skeleton =
        need(check, DEFINES_SKELETON, composite->hierarchy, object->name);
    if (composite->base)
        need(check, DEFINES_OBJECT, composite->base, object->name);
    for (uint32_t i = 0; i < composite->level_count; i++)
        check_level(check, object->name, &composite->levels[i], skeleton);
    check_level(check, object->name, &composite->attachments, skeleton);
    const char *cycle = find_cycle(check, check->own, object->name, 0);
    if (cycle)
        report(checker_host(check->checker), DIAGNOSTIC_CYCLE, IN_FILE(check->checker->file),
               "the model '%s' contains itself; remove that sub-object", cycle);
}

static bool is_for_generals(struct w3dr_checker *checker) {
    return catalog_game(&checker->catalog) == GENERALS;
}

static void check_later_mesh(struct w3dr_checker *checker, const char *name,
                             const struct w3d_mesh *mesh) {
    uint32_t effect_passes = 0;
    for (uint32_t i = 0; i < mesh->pass_count; i++)
        effect_passes += mesh->passes[i].of_effect;
    bool blends_bones = false;
    for (uint32_t i = 0; mesh->second_positions && i < mesh->vertex_count; i++)
        blends_bones |= mesh->influences[i].second_weight > 0;
    if (effect_passes > 0 && is_for_generals(checker))
        report(checker_host(checker), DIAGNOSTIC_GAME_DIFFERS, IN_FILE(checker->file),
               "Generals does not draw %s'%s', which has a later game's shader material; export it "
               "with a vertex material and a shader",
               effect_passes < mesh->pass_count ? "a pass of " : "", name);
    if (blends_bones && is_for_generals(checker))
        report(
            checker_host(checker), DIAGNOSTIC_GAME_DIFFERS, IN_FILE(checker->file),
            "Generals moves each vertex of '%s' by its first bone alone; give each vertex one bone",
            name);
}

static void check_later_channels(struct w3dr_checker *checker,
                                 const struct w3d_animation *animation) {
    bool has_motion = false;
    bool has_fade = false;
    for (uint32_t i = 0; i < animation->channel_count; i++) {
        has_motion |= animation->channels[i].is_motion;
        has_fade |= animation->channels[i].is_fade;
    }
    if ((has_motion || has_fade) && is_for_generals(checker))
        report(checker_host(checker), DIAGNOSTIC_GAME_DIFFERS, IN_FILE(checker->file),
               "Generals ignores the %s channels of '%s', which are a later game's; export it %s",
               has_motion ? "motion" : "opacity", animation->name,
               has_motion ? "uncompressed" : "with plain visibility keys");
}

static void check_mesh(struct w3dr_checker *checker, const char *name,
                       const struct w3d_mesh *mesh) {
    const struct host *host = checker_host(checker);
    for (uint32_t i = 0; i < mesh->texture_count; i++)
        need_texture(checker, mesh->textures[i].name, 0, name);
    check_later_mesh(checker, name, mesh);
    if (!sort_level_is_drawn(mesh))
        report(host, DIAGNOSTIC_BAD_INDEX, IN_FILE(checker->file),
               "the game never draws '%s', whose sort level is outside 0 to 32", name);
    if (mesh->vertex_count > UINT16_MAX + 1)
        report(host, DIAGNOSTIC_GAME_DIFFERS, IN_FILE(checker->file),
               "'%s' has %u vertices, and the game can reach only 65536; split it", name,
               (unsigned)mesh->vertex_count);
}

static void check_animation(struct w3d_check *check, const struct w3d_animation *animation) {
    const struct catalog_entry *skeleton =
        need(check, DEFINES_SKELETON, animation->hierarchy, animation->name);
    uint32_t highest = 0;
    for (uint32_t i = 0; i < animation->channel_count; i++)
        highest = MAX(highest, animation->channels[i].pivot);
    if (skeleton && highest >= skeleton->members.count)
        report(checker_host(check->checker), DIAGNOSTIC_WRONG_SKELETON,
               IN_FILE(check->checker->file),
               "'%s' moves bone %u, and the skeleton '%s' has only %u; export them together",
               animation->name, highest, skeleton->name, skeleton->members.count);
    check_later_channels(check->checker, animation);
    for (uint32_t i = 0; i < animation->morph_channel_count; i++)
        need(check, DEFINES_ANIMATION, animation->morph_channels[i].poses, animation->name);
    for (uint32_t i = 0; i < animation->channel_count; i++) {
        const struct w3d_channel *channel = &animation->channels[i];
        if (channel->visible_outside > 1 && channel->count < animation->frame_count)
            report(checker_host(check->checker), DIAGNOSTIC_GAME_DIFFERS,
                   IN_FILE(check->checker->file),
                   "the game hides bone %u of '%s' outside its visibility keys, since their "
                   "default is %u and not 1; key its first and last frame",
                   (unsigned)channel->pivot, animation->name, (unsigned)channel->visible_outside);
    }
}

static void check_object(struct w3d_check *check, const struct w3d_object *object) {
    struct w3dr_checker *checker = check->checker;
    w3dr_assets *assets = checker->catalog.assets;
    if (object->kind == W3D_MESH) {
        check_mesh(checker, object->name, object->mesh);
    } else if (object->kind == W3D_COMPOSITE) {
        check_composite(check, object);
    } else if (object->kind == W3D_EMITTER) {
        need_texture(checker, object->emitter->texture, 0, object->name);
    } else if (object->kind == W3D_SPHERE || object->kind == W3D_RING) {
        need_texture(checker, object->shape->texture, 0, object->name);
    } else if (object->kind == W3D_DAZZLE &&
               checker_passed(checker, dazzle_types_get(assets) ? W3DR_OK : W3DR_ERROR_MEMORY)) {
        dazzle_type_index(assets, object->dazzle_type, checker->file);
    }
}

static bool leads_here(const struct w3dr_checker *checker, enum definition_kind kind,
                       const char *name) {
    char file_name[CATALOG_NAME_SIZE];
    catalog_file_name(kind, name, file_name);
    const char *base = path_base_name(checker->file);
    const char *in_archive = strrchr(base, ':');
    return name_equals(file_name, in_archive ? in_archive + 1 : base);
}

/* The game opens a file only for a name that leads to it. Exporters cut names at 15 letters, so a
 * longer file name leads nowhere, and its model may take the name of another file's. */
static void check_file_name(struct w3d_check *check) {
    static const char *const nouns[] = {"model", "skeleton", "animation"};
    struct w3dr_checker *checker = check->checker;
    const struct catalog_file *own = check->own;
    enum definition_kind kind = own->main_names[DEFINES_OBJECT]      ? DEFINES_OBJECT
                                : own->main_names[DEFINES_ANIMATION] ? DEFINES_ANIMATION
                                                                     : DEFINES_SKELETON;
    const struct table *names = &own->definitions[kind];
    const char *name = own->main_names[kind];
    for (uint32_t i = 0; i < names->capacity; i++)
        if (names->entries[i].name && leads_here(checker, kind, names->entries[i].name))
            return;
    if (!name)
        return;
    char other_name[CATALOG_NAME_SIZE];
    catalog_file_name(kind, name, other_name);
    const struct catalog_file *other = catalog_open(&checker->catalog, other_name);
    if (!checker_passed(checker, other ? W3DR_OK : W3DR_ERROR_MEMORY))
        return;
    if (table_find(&other->definitions[kind], name))
        report(checker_host(checker), DIAGNOSTIC_NAME_TAKEN, IN_FILE(checker->file),
               "its %s '%s' cannot be had by this file's name, and %s defines it too; export it "
               "under a name of its own, of at most 15 letters",
               nouns[kind], name, other_name);
    else if (checker->in_collection)
        report(checker_host(checker), DIAGNOSTIC_NAME_MISMATCH, IN_FILE(checker->file),
               "its %s '%s' cannot be had by this file's name; the game seeks it in %s. Export it "
               "under the file's name, of at most 15 letters",
               nouns[kind], name, other_name);
}

void check_w3d(struct w3dr_checker *checker, const struct file *file) {
    const struct host *host = checker_host(checker);
    struct w3d_check check = {checker};
    struct w3d_file *parsed = &check.parsed;
    if (!checker_passed(checker, w3d_parse(host, file->path, file->bytes, file->size, parsed)))
        return;
    check.own = catalog_describe(&checker->catalog, parsed);
    bool ready = check.own && table_reserve(host, &check.objects, parsed->object_count);
    checker_passed(checker, ready ? W3DR_OK : W3DR_ERROR_MEMORY);
    if (ready) {
        for (uint32_t i = parsed->object_count; i-- > 0;)
            table_set(host, &check.objects, parsed->objects[i].name, &parsed->objects[i]);
        for (uint32_t i = 0; i < parsed->object_count; i++)
            check_object(&check, &parsed->objects[i]);
        for (uint32_t i = 0; i < parsed->animation_count; i++)
            check_animation(&check, &parsed->animations[i]);
        check_file_name(&check);
    }
    table_free(host, &check.objects);
    w3d_free(parsed);
}
