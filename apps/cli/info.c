/* w3dr info. */
#include "cli/info.h"

#include "base/diagnostic.h"
#include "cli/command.h"

#define ONLY_FOR_OBJECTS "--condition is only for the name of an Object block"

/* A W3D file's model is described before the rest of what the file holds. */
static w3dr_result describe_file(struct workspace *workspace, const char *input, json_t *facts) {
    TRY(workspace_mount(workspace, input, NULL, 0));
    struct fact_sink own = {json_object()};
    w3dr_result result = w3dr_inspect_file(workspace->assets, input, add_fact, &own);
    json_object_set(facts, "bytes", json_object_get(own.facts, "bytes"));
    w3dr_file_info loaded = {0};
    if (result == W3DR_OK && json_object_get(own.facts, "model"))
        result = w3dr_assets_load(workspace->assets, input, &loaded);
    if (loaded.model)
        result = describe_model(workspace, loaded.model, facts);
    json_object_update_missing(facts, own.facts);
    json_decref(own.facts);
    TRY(result);
    return arguments_find(workspace->arguments, "--at") ? describe_ground(workspace, input, facts)
                                                        : W3DR_OK;
}

static w3dr_result describe_name(struct workspace *workspace, const char *input, json_t *facts) {
    static const char *const kinds[NAME_KINDS] = {"model", "object", "fx-list", "particle-system"};
    struct named named;
    TRY(workspace_mount(workspace, input, NULL, 0));
    TRY(name_resolve(workspace, input, &named));
    add_name(facts, "kind", kinds[named.kind]);
    if (named.kind == NAME_OBJECT)
        return describe_unit(workspace, named.name, facts);
    if (arguments_find(workspace->arguments, "--condition"))
        return bad_argument(&workspace->host, ONLY_FOR_OBJECTS);
    return named.kind == NAME_MODEL ? describe_model(workspace, input, facts)
                                    : describe_effect(workspace, input, named, facts);
}

static w3dr_result describe(struct workspace *workspace, const char *input, json_t *facts) {
    static const char *const kinds[] = {
        [INPUT_NAME] = "model",     [INPUT_W3D] = "w3d",         [INPUT_MAP] = "map",
        [INPUT_SCENE] = "scene",    [INPUT_ARCHIVE] = "archive", [INPUT_FOLDER] = "folder",
        [INPUT_INI] = "dazzle-ini", [INPUT_TEXTURE] = "texture", [INPUT_UNKNOWN] = ""};
    enum input_kind kind = input_kind_of(input);
    if (kind == INPUT_NAME && input_kind_of_name(input) != INPUT_UNKNOWN)
        kind = input_kind_of_name(input);
    if (kind != INPUT_MAP && arguments_find(workspace->arguments, "--at"))
        return bad_argument(&workspace->host, "--at is only for a map");
    if (kind != INPUT_NAME && arguments_find(workspace->arguments, "--condition"))
        return bad_argument(&workspace->host, ONLY_FOR_OBJECTS);
    add_name(facts, "input", input);
    add_name(facts, "kind", kinds[kind]);
    switch (kind) {
    case INPUT_NAME:
        return describe_name(workspace, input, facts);
    case INPUT_SCENE:
        return describe_scene(workspace, input, facts);
    case INPUT_ARCHIVE:
    case INPUT_FOLDER:
        TRY(w3dr_inspect_collection(workspace->assets, input, add_fact,
                                    &(struct fact_sink){facts}));
        return describe_mod(workspace, input, facts);
    default:
        return describe_file(workspace, input, facts);
    }
}

static void print_line(void *user, const char *line) {
    (void)user;
    puts(line);
}

/* It goes by the contents alone, since git gives a textconv program files of any name. */
static w3dr_result print_chunks(struct workspace *workspace, const char *input, bool full) {
    const struct host *host = &workspace->host;
    if (arguments_find(workspace->arguments, "--json"))
        return bad_argument(host, "--chunks prints text, and cannot go with --json");
    char name[PATH_SIZE];
    bool is_model =
        input_kind_of(input) == INPUT_NAME && input_kind_of_name(input) == INPUT_UNKNOWN;
    snprintf(name, sizeof name, "%s%s", input, is_model ? ".w3d" : "");
    TRY(workspace_mount(workspace, name, NULL, 0));
    return w3dr_inspect_chunks(workspace->assets, name,
                               &(w3dr_chunk_dump_desc){.write_line = print_line, .full = full});
}

static enum exit_status run_info(struct workspace *workspace, struct console *console) {
    (void)console;
    const struct arguments *arguments = workspace->arguments;
    const char *input = arguments->inputs.items[0];
    bool full = arguments_find(arguments, "--full") != NULL;
    if (full || arguments_find(arguments, "--chunks"))
        return exit_status_of(print_chunks(workspace, input, full));

    json_t *facts = json_object();
    w3dr_result result = describe(workspace, input, facts);
    if (result == W3DR_OK && !arguments_find(arguments, "--json"))
        print_facts(facts);
    else if (result == W3DR_OK &&
             json_dumpf(facts, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(9)) == 0)
        putchar('\n');
    json_decref(facts);
    return exit_status_of(result);
}

static const struct option_group info_options = {
    "What to print",
    (const struct option[]){{"--json", NULL, "print JSON"},
                            {"--at", "X,Y", "add a map's ground at this point; repeatable"},
                            {"--condition", "A,B", "an object's condition flags; NONE for no flag"},
                            {"--chunks", NULL, "print a W3D file's chunk tree, fit for diff"},
                            {"--full", NULL, "the same, with every vertex, triangle and key"},
                            {NULL}}};

const struct command info_command = {
    .name = "info",
    .usage = "INPUT [--json] [--chunks] [--at X,Y]",
    .summary = "say what a file, archive or map holds",
    .details =
        "INPUT is a W3D file or a model's name, a map, a texture, a Dazzle.INI, a scene file,\n"
        "an archive, a folder, or the name of an Object, FXList or ParticleSystem. No GPU is "
        "needed.\n"
        "\n"
        "  w3dr info tank.w3d\n"
        "  w3dr info tank.w3d --chunks\n"
        "  w3dr info object:Crusader --condition DAMAGED,NIGHT\n"
        "  w3dr info fx:FX_TankExplosion --assets MyMod\n"
        "  w3dr info W3D.big\n"
        "  w3dr info Alpine.map --json --at 500,-20\n",
    .options = (const struct option_group *const[]){&info_options, &general_options, NULL},
    .least_inputs = 1,
    .most_inputs = 1,
    .run = run_info};
