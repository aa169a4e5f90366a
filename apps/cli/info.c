/* w3dr info. */
#include "cli/info.h"

#include "assets/assets.h"
#include "base/diagnostic.h"
#include "base/disk.h"
#include "base/text.h"
#include "cli/command.h"
#include "files/archive.h"
#include "files/mount.h"
#include "formats/image.h"
#include "inspect/chunk_dump.h"

static w3dr_result list_entry(void *user, const struct archive_entry *entry) {
    json_t *row = add_row(user);
    add_count(row, "bytes", entry->size);
    add_name(row, "name", entry->name);
    return row ? W3DR_OK : W3DR_ERROR_MEMORY;
}

static w3dr_result describe_archive(const struct host *host, const char *path, json_t *facts) {
    add_name(facts, "format", archive_format_of(path) == ARCHIVE_MIX ? "mix" : "big");
    add_count(facts, "bytes", disk_status(path).size);
    return archive_list(host, path, list_entry, add_list(facts, "entries"));
}

/* The files that win in it, loose or in its archives. */
static w3dr_result describe_folder(const struct host *host, const char *path, json_t *facts) {
    struct mount mount;
    TRY(mount_open(host, path, MOUNT_WHOLE, &mount));
    const struct mount_entry **entries = mount_sorted_entries(&mount);
    json_t *list = add_list(facts, "entries");
    for (uint32_t i = 0; entries && i < mount.by_name.count; i++) {
        const struct mount_entry *entry = entries[i];
        json_t *row = add_row(list);
        add_count(row, "bytes", entry->archived ? entry->size : disk_status(entry->path).size);
        add_name(row, "archive", entry->archived ? path_base_name(entry->path) : "");
        add_name(row, "name", entry->name);
    }
    w3dr_result result = entries ? W3DR_OK : W3DR_ERROR_MEMORY;
    mount_free(&mount);
    return result;
}

static w3dr_result describe_texture(const struct host *host, const struct file *file,
                                    json_t *facts) {
    static const char *const containers[] = {"tga", "dds", "other"};
    static const char *const formats[] = {"uncompressed", "dxt1", "dxt3", "dxt5"};
    struct image image;
    TRY(image_parse(host, file->path, file->bytes, file->size, &image));
    add_name(facts, "container", containers[image.container]);
    add_name(facts, "format", formats[image.format]);
    add_count(facts, "width", image.width);
    add_count(facts, "height", image.height);
    add_count(facts, "levels", image.levels);
    json_object_set_new(facts, "alpha", json_boolean(image.has_alpha));
    image_free(host, &image);
    return W3DR_OK;
}

static w3dr_result describe_dazzles(w3dr_assets *assets, const char *input, json_t *facts) {
    TRY(w3dr_assets_load_dazzles(assets, input));
    json_t *list = add_list(facts, "dazzle_types");
    const w3dr_dazzle_type *type;
    for (uint32_t i = 0; (type = w3dr_assets_dazzle_type(assets, i)); i++) {
        json_t *row = add_row(list);
        add_name(row, "name", type->name);
        add_name(row, "glare_texture", type->glare_texture);
        add_name(row, "halo_texture", type->halo_texture);
        add_name(row, "lensflare", type->lensflare);
    }
    return W3DR_OK;
}

static w3dr_result read_input(struct workspace *workspace, const char *input, struct file *file) {
    TRY(workspace_mount(workspace, input, NULL, 0));
    w3dr_result result = search_path_read(workspace->assets->search, input, NAMED_BY_USER, file);
    if (result != W3DR_ERROR_NOT_FOUND)
        return result;
    return report(&workspace->host, DIAGNOSTIC_NOT_FOUND, IN_FILE(input),
                  "there is no such file, on disk or in the asset path");
}

static w3dr_result describe_file(struct workspace *workspace, const char *input,
                                 enum input_kind kind, json_t *facts) {
    struct file file = {0};
    TRY(read_input(workspace, input, &file));
    add_count(facts, "bytes", file.size);
    w3dr_result result;
    if (kind == INPUT_W3D)
        result = describe_w3d(workspace, input, &file, facts);
    else if (kind == INPUT_MAP)
        result = describe_map(workspace, input, &file, facts);
    else if (kind == INPUT_TEXTURE)
        result = describe_texture(&workspace->host, &file, facts);
    else if (kind == INPUT_INI && name_contains((const char *)file.bytes, "[Dazzles_List]"))
        result = describe_dazzles(workspace->assets, input, facts);
    else
        result = report(&workspace->host, DIAGNOSTIC_WRONG_FORMAT, IN_FILE(file.path),
                        "it is not a model, map, texture, Dazzle.INI, scene file or archive");
    file_free(&workspace->host, &file);
    return result;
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
    add_name(facts, "input", input);
    add_name(facts, "kind", kinds[kind]);
    switch (kind) {
    case INPUT_NAME:
        TRY(workspace_mount(workspace, input, NULL, 0));
        return describe_model(workspace, input, facts);
    case INPUT_SCENE:
        return describe_scene(workspace, input, facts);
    case INPUT_ARCHIVE:
        if (disk_status(input).kind == DISK_ABSENT)
            return report(&workspace->host, DIAGNOSTIC_NOT_FOUND, IN_FILE(input),
                          "there is no such file");
        return describe_archive(&workspace->host, input, facts);
    case INPUT_FOLDER:
        return describe_folder(&workspace->host, input, facts);
    default:
        return describe_file(workspace, input, kind, facts);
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
    char name[FILE_PATH_SIZE];
    bool is_model =
        input_kind_of(input) == INPUT_NAME && input_kind_of_name(input) == INPUT_UNKNOWN;
    snprintf(name, sizeof name, "%s%s", input, is_model ? ".w3d" : "");
    struct file file = {0};
    TRY(read_input(workspace, name, &file));
    w3dr_result result = dump_chunks(host, file.path, file.bytes, file.size,
                                     &(struct chunk_dump){print_line, .full = full});
    file_free(host, &file);
    return result;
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
                            {"--chunks", NULL, "print a W3D file's chunk tree, fit for diff"},
                            {"--full", NULL, "the same, with every vertex, triangle and key"},
                            {NULL}}};

const struct command info_command = {
    .name = "info",
    .usage = "INPUT [--json] [--chunks] [--at X,Y]",
    .summary = "say what a file, archive or map holds",
    .details =
        "INPUT is a W3D file or a model's name, a map, a texture, a Dazzle.INI, a scene file,\n"
        "an archive or a folder. No GPU is needed.\n"
        "\n"
        "  w3dr info tank.w3d\n"
        "  w3dr info tank.w3d --chunks\n"
        "  w3dr info W3D.big\n"
        "  w3dr info Alpine.map --json --at 500,-20\n",
    .options = (const struct option_group *const[]){&info_options, &general_options, NULL},
    .least_inputs = 1,
    .most_inputs = 1,
    .run = run_info};
