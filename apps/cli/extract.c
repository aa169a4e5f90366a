/* w3dr extract: chooses among the files of an archive or a game, and copies them out one by one. */
#include "cli/command.h"

#include "base/diagnostic.h"
#include "base/text.h"
#include "cli/output.h"
#include "cli/output_folder.h"
#include "common/system.h"

#include <string.h>

enum { MOST_NAMED_CLASHES = 10 };

struct job {
    const struct host *host;
    const char *input;
    const char *const *patterns;
    uint32_t pattern_count;
    bool *has_matched; /* of each pattern */
    bool may_replace;

    struct arena arena;
    ARRAY(w3dr_entry *) entries;
    struct table by_name;
    struct output_folder folder;
    uint32_t written, unchanged, clashes, failed;
};

static bool same_letter(char a, char b) {
    return text_lower(a == '\\' ? '/' : a) == text_lower(b);
}

static const char *next_letter(const char *text) {
    do
        text++;
    while ((*text & 0xC0) == 0x80);
    return text;
}

/* Only the last star is ever tried again, which keeps the time polynomial. A pattern that ends
 * where a folder's name does matches all that is in it. */
static bool matches(const char *pattern, const char *name) {
    const char *after_star = NULL;
    const char *star_reach = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_reach = name;
        } else if (*name == '/' && !pattern[same_letter(*pattern, '/')]) {
            return true;
        } else if (*pattern == '?' || same_letter(*pattern, *name)) {
            name = *pattern++ == '?' ? next_letter(name) : name + 1;
        } else if (after_star) {
            pattern = after_star;
            name = ++star_reach;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

static bool is_chosen(struct job *job, const char *name) {
    bool chosen = job->pattern_count == 0;
    for (uint32_t i = 0; i < job->pattern_count; i++)
        if (matches(job->patterns[i], name) || matches(job->patterns[i], path_base_name(name)))
            chosen = job->has_matched[i] = true;
    return chosen;
}

static w3dr_result choose(void *user, const w3dr_entry *entry) {
    struct job *job = user;
    if (!*path_base_name(entry->name) || !is_chosen(job, entry->name))
        return W3DR_OK;
    /* As in the game, the later of two entries with one name counts. */
    w3dr_entry *kept = table_find(&job->by_name, entry->name);
    if (kept) {
        kept->offset = entry->offset;
        kept->size = entry->size;
        return W3DR_OK;
    }
    kept = arena_copy(&job->arena, entry, 1, sizeof *entry);
    return kept && (kept->name = ARENA_STRING(&job->arena, entry->name)) &&
                   (kept->path = ARENA_STRING(&job->arena, entry->path)) &&
                   table_set(job->host, &job->by_name, kept->name, kept) &&
                   array_push(job->host, &job->entries, kept)
               ? W3DR_OK
               : W3DR_ERROR_MEMORY;
}

/* Entries may share their bytes, so a small archive could fill a disk. */
static w3dr_result check_growth(struct job *job) {
    struct table sources = {.case_sensitive = true};
    uint64_t stored = 0;
    uint64_t wanted = 0;
    bool has_memory = true;
    for (uint32_t i = 0; i < job->entries.count && has_memory; i++) {
        w3dr_entry *entry = job->entries.items[i];
        wanted += entry->size;
        stored += table_find(&sources, entry->path) ? 0 : disk_status(entry->path).size;
        has_memory = table_set(job->host, &sources, entry->path, entry);
    }
    table_free(job->host, &sources);
    return has_memory ? CHECK_LIMIT(job->host, IN_FILE(job->input), "bytes beyond its own size",
                                    wanted - MIN(stored, wanted), unpacked_bytes)
                      : W3DR_ERROR_MEMORY;
}

static bool lies_in_input(const struct job *job, const char *path) {
    char real[2][DISK_PATH_SIZE];
    return disk_full_path(path, real[0]) && disk_full_path(job->input, real[1]) &&
           path_lies_under(real[0], real[1]);
}

static w3dr_result store(struct job *job, const char *path, const uint8_t *bytes, size_t size) {
    enum disk_kind present = disk_status(path).kind;
    if (present == DISK_FILE && file_holds(job->host, path, bytes, size)) {
        job->unchanged++;
        return W3DR_OK;
    }
    if (present != DISK_ABSENT && (present != DISK_FILE || lies_in_input(job, path)))
        return report(
            job->host, DIAGNOSTIC_CANNOT_WRITE, IN_FILE(path), "%s, so it is not replaced",
            present == DISK_FILE ? "it is being extracted" : "it is not an ordinary file");
    if (present == DISK_FILE && !job->may_replace)
        return job->clashes++ >= MOST_NAMED_CLASHES
                   ? W3DR_ERROR_IO
                   : report(job->host, DIAGNOSTIC_CANNOT_WRITE, IN_FILE(path),
                            "it exists with other contents; --force replaces it");
    TRY(disk_make_folders_for(job->host, path));
    TRY(disk_write(job->host, path, bytes, size));
    job->written++;
    return W3DR_OK;
}

static w3dr_result copy_out(struct job *job, const w3dr_entry *entry) {
    const char *path;
    TRY(CHECK_LIMIT(job->host, IN_FILE(entry->name), "bytes", entry->size, file_bytes));
    TRY(output_folder_place(&job->folder, entry->name, &path));
    size_t size = (size_t)entry->size;
    uint8_t *bytes = memory_resize(job->host, NULL, size + 1, 1);
    if (!bytes)
        return W3DR_ERROR_MEMORY;
    w3dr_result result = disk_read_part(job->host, entry->path, entry->offset, bytes, size);
    if (result == W3DR_OK)
        result = store(job, path, bytes, size);
    memory_free(job->host, bytes);
    return result;
}

static w3dr_result extract_all(struct job *job, struct console *console, const char *output) {
    w3dr_host lent = host_to_lend(job->host);
    if (!(job->has_matched = ARENA_NEW(&job->arena, bool, job->pattern_count)))
        return W3DR_ERROR_MEMORY;
    TRY(w3dr_list_files(&lent, job->input, choose, job));
    /* An archive's only warnings are for entries that it has lost. */
    bool is_whole = job->pattern_count > 0 || console->counts[W3DR_WARNING] == 0 ||
                    disk_status(job->input).kind == DISK_FOLDER;
    for (uint32_t i = 0; i < job->pattern_count; i++)
        if (!job->has_matched[i])
            report(job->host, DIAGNOSTIC_NOT_FOUND, IN_FILE(job->input),
                   "nothing in it matches '%s'; w3dr info lists its files", job->patterns[i]);
    TRY(check_growth(job));
    TRY(output_folder_open(job->host, output, &job->folder));

    system_catch_interrupts();
    for (uint32_t i = 0; i < job->entries.count && !system_interrupted(); i++) {
        console_progress(console, i, job->entries.count,
                         path_base_name(job->entries.items[i]->name));
        job->failed += copy_out(job, job->entries.items[i]) != W3DR_OK;
    }
    console_progress(console, 0, 0, "");
    if (job->clashes > MOST_NAMED_CLASHES)
        report(job->host, DIAGNOSTIC_CANNOT_WRITE, IN_FILE(output),
               "%u more files exist with other contents",
               (unsigned)(job->clashes - MOST_NAMED_CLASHES));
    if (!console->quiet)
        fprintf(stderr, "%u extracted, %u already there, %u failed\n", (unsigned)job->written,
                (unsigned)job->unchanged, (unsigned)job->failed);
    return is_whole && console->counts[W3DR_ERROR] == 0 ? W3DR_OK : W3DR_ERROR_BAD_FILE;
}

static enum exit_status extract(struct workspace *workspace, struct console *console) {
    const struct arguments *arguments = workspace->arguments;
    const char *output = arguments_find(arguments, "--output");
    if (!output || !*output)
        return exit_status_of(
            bad_argument(&workspace->host, "say where the files go, as in -o FOLDER"));
    struct job job = {.host = &workspace->host,
                      .input = arguments->inputs.items[0],
                      .patterns = arguments->inputs.items + 1,
                      .pattern_count = arguments->inputs.count - 1,
                      .may_replace = arguments_find(arguments, "--force") != NULL,
                      .arena.host = &workspace->host};
    w3dr_result result = extract_all(&job, console, output);
    output_folder_close(&job.folder);
    array_free(job.host, &job.entries);
    table_free(job.host, &job.by_name);
    arena_free(&job.arena);
    return exit_status_of(result);
}

/* clang-format off */
static const struct option_group extract_options = {"Extracting", (const struct option[]){
    {"--output", "FOLDER", "where the files go, under their paths in the archive", .letter = 'o'},
    {"--force", NULL, "replace files that exist with other contents"},
    {0}}};
/* clang-format on */

const struct command extract_command = {
    .name = "extract",
    .usage = "ARCHIVE [PATTERN...] -o FOLDER",
    .summary = "Unpacks a BIG or MIX archive, or the files that win in a game's folder.",
    .details =
        "A PATTERN is a file's name, its path or a folder, in any letter case, with * and ?.\n\n"
        "  w3dr extract W3DZH.big -o unpacked\n"
        "  w3dr extract INIZH.big Data/INI/Object -o MyMod\n"
        "  w3dr extract GAME \"avhummer*\" -o MyMod\n",
    .options = (const struct option_group *const[]){&extract_options, &general_options, NULL},
    .least_inputs = 1,
    .most_inputs = UINT32_MAX,
    .run = extract};
