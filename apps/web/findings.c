#include "web/viewer.h"

#include "base/text.h"
#include "common/check.h"
#include "common/names.h"
#include "demo/demo.h"

/* Walks through an INI file, and knows which block each line lies in. Findings come file by file
 * and line by line, so it seldom starts over. */
struct ini_walk {
    w3dr_assets *assets;
    char path[PATH_SIZE];
    w3dr_file file;
    const char *at;
    uint32_t line;
    char item[2 * W3DR_NAME_SIZE];
};

static void read_line(struct ini_walk *walk) {
    static const struct {
        const char *word;
        enum name_kind kind;
    } heads[] = {{"Object", NAME_OBJECT},
                 {"ObjectReskin", NAME_OBJECT},
                 {"FXList", NAME_FX_LIST},
                 {"ParticleSystem", NAME_PARTICLE_SYSTEM}};
    char line[2 * W3DR_NAME_SIZE];
    char word[32];
    char name[W3DR_NAME_SIZE];
    snprintf(line, sizeof line, "%.*s", (int)strcspn(walk->at, ";\n"), walk->at);
    if (strchr(line, '=') || sscanf(line, "%31s %127s", word, name) != 2)
        return;
    if (*line == *word) /* a block of some other kind */
        *walk->item = '\0';
    for (size_t i = 0; i < COUNT_OF(heads); i++) {
        const struct name_kind_info *kind = &name_kinds[heads[i].kind];
        if (strcmp(word, heads[i].word) == 0 &&
            w3dr_assets_find_definition(walk->assets, kind->defines, name) == W3DR_OK)
            snprintf(walk->item, sizeof walk->item, "%s%s", kind->prefix, name);
    }
}

static const char *block_at(struct ini_walk *walk, const char *path, uint32_t line) {
    if (strcmp(path, walk->path) != 0) {
        w3dr_assets_free_file(walk->assets, &walk->file);
        w3dr_assets_read_file(walk->assets, path, &walk->file);
        text_copy(walk->path, sizeof walk->path, path);
        walk->line = UINT32_MAX;
    }
    if (line < walk->line) {
        walk->at = (const char *)walk->file.bytes;
        walk->line = 0;
        *walk->item = '\0';
    }
    for (; walk->at && walk->line < line; walk->line++) {
        read_line(walk);
        walk->at = strchr(walk->at, '\n');
        walk->at = walk->at ? walk->at + 1 : NULL;
    }
    return walk->item;
}

static json_t *item_of(struct ini_walk *walk, const w3dr_diagnostic *found) {
    char path[PATH_SIZE];
    text_copy(path, sizeof path, found->file);
    const char *member = finding_split_member(path);
    const char *file = *member ? member : path;
    enum input_kind kind = input_kind_of_name(file);
    const char *item = kind == INPUT_W3D || kind == INPUT_MAP ? file
                       : kind == INPUT_INI                    ? block_at(walk, file, found->line)
                                                              : "";
    return *item ? json_name(item) : NULL;
}

json_t *findings_describe(struct findings *findings, struct session *session) {
    struct ini_walk walk = {session ? session_shown(session).assets : NULL};
    json_t *list = json_array();
    for (enum urgency urgency = LIKELY_TYPO; urgency <= MAYBE_THE_GAMES; urgency++)
        for (uint32_t i = 0; i < findings->list.count; i++) {
            const w3dr_diagnostic *found = &findings->list.items[i].found;
            if (urgency_of(found) != urgency)
                continue;
            json_t *json = finding_to_json(found);
            json_t *item = session ? item_of(&walk, found) : NULL;
            if (item)
                json_object_set_new(json, "item", item);
            json_array_append_new(list, json);
        }
    if (session)
        w3dr_assets_free_file(walk.assets, &walk.file);
    return list;
}

/* The demo lives in memory, and the checker reads files. */
static struct check_outcome check_demo(struct viewer *viewer, struct findings *findings) {
    const char *folder = ".";
    struct arguments arguments = {.inputs = {&folder, 1}};
    return demo_write(&viewer->heard, folder) == W3DR_OK ? check_inputs(&arguments, findings)
                                                         : (struct check_outcome){0};
}

json_t *viewer_check(struct viewer *viewer) {
    struct findings findings = findings_new(&viewer->host);
    struct check_outcome outcome = viewer->arguments.inputs.count > 0
                                       ? check_inputs(&viewer->arguments, &findings)
                                       : check_demo(viewer, &findings);
    json_t *reply = outcome.is_whole ? json_pack("{si so}", "files", (int)outcome.files, "findings",
                                                 findings_describe(&findings, viewer->session))
                                     : NULL;
    findings_free(&findings);
    return reply;
}
