#include "common/names.h"

#include "base/diagnostic.h"
#include "base/text.h"
#include "common/options.h"

#include <string.h>

enum { MOST_HINTS = 3, HINT_SIZE = 96, MOST_SLIPS = 2, SHORTEST_PART = 4 };

const struct name_kind_info name_kinds[NAME_KINDS] = {
    [NAME_MODEL] = {"", "model"},
    [NAME_OBJECT] = {"object:", "Object", W3DR_DEFINES_OBJECT},
    [NAME_FX_LIST] = {"fx:", "FXList", W3DR_DEFINES_FX_LIST},
    [NAME_PARTICLE_SYSTEM] = {"particles:", "ParticleSystem", W3DR_DEFINES_PARTICLE_SYSTEM}};

struct named name_split(const char *input) {
    for (enum name_kind kind = NAME_OBJECT; kind < NAME_KINDS; kind++)
        if (name_starts_with(input, name_kinds[kind].prefix))
            return (struct named){kind, input + strlen(name_kinds[kind].prefix)};
    return (struct named){NAME_MODEL, input};
}

bool name_is_pattern(const char *input) {
    return name_split(input).kind != NAME_MODEL && strpbrk(input, "*?");
}

struct hint {
    size_t distance;
    char text[HINT_SIZE];
};

/* A walk over the names of each kind in turn. */
struct search {
    const char *wanted;
    enum name_kind kind;
    bool has_model;
    struct hint hints[MOST_HINTS]; /* the nearest first */
    uint32_t hint_count;
};

/* Slips of the hand come first, and then the names that hold it, since people know a Crusader and
 * not an AmericaTankCrusader. SIZE_MAX for one that is far. */
static size_t distance_between(const char *wanted, const char *name) {
    size_t length = strlen(wanted);
    size_t other = strlen(name);
    for (size_t slips = 0; slips <= MIN(length / SHORTEST_PART, MOST_SLIPS); slips++)
        if (within_slips(wanted, length, name, other, slips))
            return slips;
    return length >= SHORTEST_PART && name_contains(name, wanted) ? MOST_SLIPS + other - length
                                                                  : SIZE_MAX;
}

static void consider(void *user, const char *name) {
    struct search *search = user;
    struct hint hint = {distance_between(search->wanted, name)};
    if (hint.distance == SIZE_MAX)
        return;
    snprintf(hint.text, sizeof hint.text, "%s%s", name_kinds[search->kind].prefix, name);
    for (uint32_t i = 0; i < search->hint_count; i++) {
        if (strcmp(search->hints[i].text, hint.text) == 0)
            return;
        if (hint.distance < search->hints[i].distance) {
            struct hint farther = search->hints[i];
            search->hints[i] = hint;
            hint = farther;
        }
    }
    if (search->hint_count < MOST_HINTS)
        search->hints[search->hint_count++] = hint;
}

/* The game looks for TANK and TANK.TURRET in TANK.w3d. */
static void consider_file(void *user, const char *path) {
    struct search *search = user;
    const char *file = path_base_name(path);
    char model[HINT_SIZE];
    text_copy(model, MIN(strlen(file) - strlen(".w3d") + 1, sizeof model), file);
    search->has_model |=
        strlen(model) == strcspn(search->wanted, ".") && name_starts_with(search->wanted, model);
    consider(search, model);
}

static w3dr_result report_unknown(const struct workspace *workspace, struct named asked,
                                  struct search *search) {
    for (search->kind = NAME_OBJECT; search->kind < NAME_KINDS; search->kind++)
        TRY(w3dr_assets_list_definitions(workspace->assets, name_kinds[search->kind].defines,
                                         consider, search));
    char advice[MOST_HINTS * (HINT_SIZE + 8) + 64] =
        "add the game or mod that has it with --assets";
    size_t length = 0;
    /* A slip explains it, so the names that only hold it are left out. */
    while (search->hint_count > 1 && search->hints[0].distance <= MOST_SLIPS &&
           search->hints[search->hint_count - 1].distance > search->hints[0].distance)
        search->hint_count--;
    for (uint32_t i = 0; i < search->hint_count; i++) {
        bool is_last = i + 1 == search->hint_count;
        length += (size_t)snprintf(advice + length, sizeof advice - length, "%s%s%s",
                                   i == 0    ? "did you mean "
                                   : is_last ? " or "
                                             : ", ",
                                   search->hints[i].text, is_last ? "?" : "");
    }
    return report(&workspace->host, DIAGNOSTIC_NOT_FOUND, NOWHERE,
                  "no file of the asset path defines the %s '%s'; %s",
                  asked.kind ? name_kinds[asked.kind].noun
                             : "model, Object, FXList or ParticleSystem",
                  asked.name, advice);
}

w3dr_result name_resolve(const struct workspace *workspace, const char *input,
                         struct named *named) {
    struct named asked = *named = name_split(input);
    struct search search = {asked.name, .has_model = name_equals(input, "NULL")};
    if (asked.kind == NAME_MODEL)
        TRY(w3dr_assets_list(workspace->assets, ".w3d", consider_file, &search));
    if (search.has_model && !first_order(workspace->arguments))
        return W3DR_OK;
    enum name_kind last = search.has_model ? NAME_OBJECT : asked.kind ? asked.kind : NAME_KINDS - 1;
    for (named->kind = MAX(asked.kind, NAME_OBJECT); named->kind <= last; named->kind++) {
        w3dr_result found = w3dr_assets_find_definition(
            workspace->assets, name_kinds[named->kind].defines, asked.name);
        if (found != W3DR_ERROR_NOT_FOUND)
            return found;
    }
    *named = asked;
    return search.has_model ? W3DR_OK : report_unknown(workspace, asked, &search);
}
