/* Writes edited dazzle types back into a Dazzle.INI, by splicing new values into its text. */
#include "assets/assets.h"
#include "base/array.h"
#include "base/disk.h"
#include "base/text.h"
#include "formats/dazzle_ini.h"
#include "formats/ini.h"

#include <w3dr/dazzle_edit.h>

#include <stdio.h>
#include <string.h>

static size_t size_of(const w3dr_dazzle_key *key, const char *value) {
    return key->kind == W3DR_DAZZLE_NAME     ? strlen(value) + 1
           : key->kind == W3DR_DAZZLE_SWITCH ? sizeof(bool)
                                             : key->count * sizeof(float);
}

bool w3dr_dazzle_key_same(const w3dr_dazzle_key *key, const void *a, const void *b) {
    const char *value = (const char *)a + key->offset;
    return memcmp(value, (const char *)b + key->offset, size_of(key, value)) == 0;
}

void w3dr_dazzle_key_copy(const w3dr_dazzle_key *key, void *to, const void *from) {
    const char *value = (const char *)from + key->offset;
    memcpy((char *)to + key->offset, value, size_of(key, value));
}

/* The file's text. Each edit parses it afresh, so no offset is ever stale. */
struct document {
    const struct host *host;
    struct host silent; /* the file's warnings were given when it was loaded */
    const char *path, *line_end;
    ARRAY(char) text;
    struct ini ini;
    bool has_no_list; /* so each section counts as a type, which a list of one would end */
};

static w3dr_result splice(struct document *file, uint32_t start, uint32_t end, const char *text) {
    uint32_t length = (uint32_t)strlen(text);
    uint32_t tail = file->text.count - end;
    if (!array_reserve(file->host, &file->text, start + length + tail))
        return W3DR_ERROR_MEMORY;
    memmove(file->text.items + start + length, file->text.items + end, tail);
    memcpy(file->text.items + start, text, length);
    file->text.count = start + length + tail;
    ini_free(&file->ini);
    w3dr_result result =
        ini_parse(&file->silent, NOWHERE, file->text.items, file->text.count, &file->ini);
    if (result != W3DR_OK)
        report(file->host, DIAGNOSTIC_CANNOT_WRITE, IN_FILE(file->path),
               "it is unchanged, since it could not be read as UTF-8 or ANSI text: %s",
               w3dr_result_text(result));
    return result;
}

static w3dr_result add_section(struct document *file, const char *name) {
    uint32_t end = file->text.count;
    bool open_line = end > 0 && file->text.items[end - 1] != '\n';
    char header[W3DR_NAME_SIZE + 16];
    snprintf(header, sizeof header, "%s%s[%s]%s", open_line ? file->line_end : "",
             end > 0 ? file->line_end : "", name, file->line_end);
    return splice(file, end, end, header);
}

/* Also one that has no value, which look-ups pass over. */
static const struct ini_entry *find_entry(struct ini *ini, struct ini_section *section,
                                          const char *key) {
    const struct ini_entry *entry = ini_find(ini, section, key);
    for (uint32_t i = 0; !entry && i < section->count; i++)
        if (name_equals(section->entries[i].key, key))
            entry = &section->entries[i];
    return entry;
}

static w3dr_result set(struct document *file, const char *name, const char *key,
                       const char *value) {
    if (strpbrk(name, ";]\r\n") || strpbrk(value, ";\r\n"))
        return report(file->host, DIAGNOSTIC_BAD_ARGUMENT, IN_FILE(file->path),
                      "it is unchanged, since an INI file cannot hold [%s] %s=%s", name, key,
                      value);
    if (!ini_find_section(&file->ini, name))
        TRY(add_section(file, name));
    struct ini_section *section = ini_find_section(&file->ini, name);
    if (!section)
        return report(file->host, DIAGNOSTIC_DAMAGED, IN_FILE(file->path),
                      "it is unchanged, since no section '%s' can be added to it", name);
    const struct ini_entry *entry = find_entry(&file->ini, section, key);
    if (entry) {
        /* The game would ignore the new value under a key in another case. */
        memcpy(file->text.items + entry->key_start, key, strlen(entry->key));
        return splice(file, entry->value_start, entry->value_end, value);
    }
    char line[2 * W3DR_NAME_SIZE];
    snprintf(line, sizeof line, "%s%s=%s", file->line_end, key, value);
    return *value ? splice(file, section->end, section->end, line) : W3DR_OK;
}

/* A section is a type only if a list names it. */
static w3dr_result enlist(struct document *file, const char *list_name, const char *name) {
    struct ini_section *list = ini_find_section(&file->ini, list_name);
    for (uint32_t i = 0; list && i < list->count; i++)
        if (strcmp(list->entries[i].value, name) == 0)
            return W3DR_OK;
    char key[16];
    uint32_t number = list ? list->count : 0;
    do
        snprintf(key, sizeof key, "%u", (unsigned)number++);
    while (ini_find(&file->ini, list, key));
    return set(file, list_name, key, name);
}

static void format_value(const w3dr_dazzle_key *key, const void *owner, char text[W3DR_NAME_SIZE]) {
    const void *value = (const char *)owner + key->offset;
    if (key->kind == W3DR_DAZZLE_NAME || key->kind == W3DR_DAZZLE_SWITCH) {
        text_copy(text, W3DR_NAME_SIZE,
                  key->kind == W3DR_DAZZLE_NAME ? value : (*(const bool *)value ? "1" : "0"));
        return;
    }
    int length = 0;
    for (uint32_t i = 0; i < key->count; i++)
        length += snprintf(text + length, (size_t)(W3DR_NAME_SIZE - length), "%s%.6g", i ? "," : "",
                           ((const float *)value)[i]);
}

/* A `number` of 0 is left off the keys. */
static w3dr_result set_keys(struct document *file, const char *section, const w3dr_dazzle_key *keys,
                            uint32_t number, const void *now, const void *before) {
    for (const w3dr_dazzle_key *key = keys; key->name; key++) {
        if (before && w3dr_dazzle_key_same(key, now, before))
            continue;
        char name[64];
        char value[W3DR_NAME_SIZE];
        snprintf(name, sizeof name, "%s%.0u", key->name, (unsigned)number);
        format_value(key, now, value);
        TRY(set(file, section, name, value));
    }
    return W3DR_OK;
}

static w3dr_result set_lensflare(struct document *file, const w3dr_lensflare *now,
                                 const w3dr_lensflare *before) {
    char count[16];
    snprintf(count, sizeof count, "%u", (unsigned)now->flare_count);
    TRY(enlist(file, "Lensflares_List", now->name));
    if (!before || strcmp(now->texture, before->texture) != 0)
        TRY(set(file, now->name, "TextureName", now->texture));
    if (!before || now->flare_count != before->flare_count)
        TRY(set(file, now->name, "FlareCount", count));
    for (uint32_t i = 0; i < now->flare_count; i++)
        TRY(set_keys(file, now->name, w3dr_flare_keys(), i + 1, &now->flares[i],
                     before && i < before->flare_count ? &before->flares[i] : NULL));
    return W3DR_OK;
}

static w3dr_result apply(struct document *file, const w3dr_dazzle_change *change) {
    const w3dr_dazzle_type *type = change->type;
    if (type) {
        if (!file->has_no_list)
            TRY(enlist(file, "Dazzles_List", type->name));
        TRY(set_keys(file, type->name, w3dr_dazzle_type_keys(), 0, type, change->type_before));
    }
    return change->lensflare ? set_lensflare(file, change->lensflare, change->lensflare_before)
                             : W3DR_OK;
}

static w3dr_result open_document(struct document *file) {
    if (disk_status(file->path).kind == DISK_ABSENT)
        return W3DR_OK;
    uint8_t *bytes;
    size_t size;
    TRY(disk_read(file->host, file->path, &bytes, &size));
    file->text.items = (char *)bytes;
    file->text.count = (uint32_t)size;
    file->text.capacity = (uint32_t)size + 1;
    if (memchr(bytes, '\n', size) && !memchr(bytes, '\r', size))
        file->line_end = "\n";
    TRY(splice(file, 0, 0, ""));
    file->has_no_list = file->ini.count > 0 && !ini_find_section(&file->ini, "Dazzles_List");
    return W3DR_OK;
}

static w3dr_result check_change(const struct host *host, const w3dr_dazzle_change *change) {
    TRY(CHECK_RESERVED(host, change));
    const w3dr_dazzle_type *types[] = {change->type, change->type_before};
    const w3dr_lensflare *flares[] = {change->lensflare, change->lensflare_before};
    for (int i = 0; i < 2; i++)
        if ((types[i] && !dazzle_type_is_sound(types[i])) ||
            (flares[i] && !lensflare_is_sound(flares[i])))
            return bad_argument(host, "a change has a name with no end, a number that is not "
                                      "finite, or too many flares");
    return W3DR_OK;
}

w3dr_result w3dr_dazzle_save(w3dr_assets *assets, const char *path,
                             const w3dr_dazzle_change *changes, uint32_t count) {
    TRY(assets_check_name(assets, path));
    const struct host *host = &assets->host;
    if (count > 0 && !changes)
        return bad_argument(host, "the changes are NULL");
    for (uint32_t i = 0; i < count; i++)
        TRY(check_change(host, &changes[i]));
    struct document file = {host, *host, path, "\r\n"};
    file.silent.report = NULL;
    w3dr_result result = open_document(&file);
    for (uint32_t i = 0; result == W3DR_OK && i < count; i++)
        result = apply(&file, &changes[i]);
    if (result == W3DR_OK)
        result = disk_write(host, path, file.text.items, file.text.count);
    ini_free(&file.ini);
    array_free(host, &file.text);
    return result;
}
