#include "base/disk_system.h"

#include "base/diagnostic.h"
#include "base/text.h"

#include <errno.h>
#include <string.h>

static w3dr_result cannot_write(const struct host *host, const char *path, int error) {
    return report(host, DIAGNOSTIC_CANNOT_WRITE, IN_FILE(path), "cannot write it: %s",
                  strerror(error));
}

w3dr_result disk_read_part(const struct host *host, const char *path, uint64_t offset, void *bytes,
                           size_t size) {
    if (host->on_read)
        host->on_read(host->on_read_user, path);
    errno = 0;
    FILE *file = system_open(path, OPEN_TO_READ);
    bool whole = file && system_seek(file, offset) && fread(bytes, 1, size, file) == size;
    int error = errno;
    if (file)
        fclose(file);
    return whole ? W3DR_OK
                 : report(host, DIAGNOSTIC_CANNOT_READ, IN_FILE(path), "cannot read it: %s",
                          error ? strerror(error) : "it has become shorter");
}

bool disk_can_read(const char *path) {
    struct host silent = host_with_defaults(NULL);
    struct disk_status status = disk_status(path);
    uint8_t byte;
    return status.kind == DISK_FILE &&
           disk_read_part(&silent, path, 0, &byte, status.size > 0) == W3DR_OK;
}

w3dr_result disk_read(const struct host *host, const char *path, uint8_t **bytes, size_t *size) {
    *bytes = NULL;
    *size = 0;
    struct disk_status status = disk_status(path);
    if (status.kind == DISK_ABSENT)
        return report(host, DIAGNOSTIC_NOT_FOUND, IN_FILE(path), "there is no such file");
    if (status.kind != DISK_FILE)
        return report(host, DIAGNOSTIC_CANNOT_READ, IN_FILE(path), "it is not an ordinary file");
    TRY(CHECK_LIMIT(host, IN_FILE(path), "bytes", status.size, file_bytes));
    uint8_t *room = memory_resize(host, NULL, (size_t)status.size + 1, 1);
    if (!room)
        return W3DR_ERROR_MEMORY;
    w3dr_result result = disk_read_part(host, path, 0, room, (size_t)status.size);
    if (result != W3DR_OK) {
        memory_free(host, room);
        return result;
    }
    room[status.size] = 0;
    *bytes = room;
    *size = (size_t)status.size;
    return W3DR_OK;
}

w3dr_result disk_check_writable(const struct host *host, const char *path) {
    if (disk_status(path).kind != DISK_FILE || !system_is_read_only(path))
        return W3DR_OK;
    return report(host, DIAGNOSTIC_CANNOT_WRITE, IN_FILE(path),
                  "it is read-only, so it is not replaced");
}

w3dr_result disk_make_folders_for(const struct host *host, const char *file) {
    char folder[DISK_PATH_SIZE];
    if (!text_copy(folder, sizeof folder, file))
        return cannot_write(host, file, ENAMETOOLONG);
    for (size_t i = 1; folder[0] && folder[i]; i++)
        if (file[i] == '/' || file[i] == DISK_SEPARATOR) {
            folder[i] = '\0';
            system_make_folder(folder); /* a failure shows when the file is opened */
            folder[i] = file[i];
        }
    return W3DR_OK;
}

/* Where a link leads, so that the link itself is not replaced. */
static const char *final_path(const char *path, char full[DISK_PATH_SIZE]) {
    return disk_full_path(path, full) ? full : path;
}

w3dr_result disk_draft_path(const struct host *host, const char *path, char draft[DISK_PATH_SIZE]) {
    TRY(disk_check_writable(host, path));
    char full[DISK_PATH_SIZE];
    const char *target = final_path(path, full);
    const char *base = target + strlen(target);
    while (base > target && !strchr((char[]){'/', DISK_SEPARATOR, '\0'}, base[-1]))
        base--;
    const char *extension = strrchr(path_base_name(path), '.');
    /* The address tells threads apart. */
    int length =
        snprintf(draft, DISK_PATH_SIZE, "%.*s.w3dr-%lx-%x%s", (int)(base - target), target,
                 system_process_id(), (unsigned)(uintptr_t)draft, extension ? extension : "");
    return length < DISK_PATH_SIZE ? W3DR_OK : cannot_write(host, path, ENAMETOOLONG);
}

w3dr_result disk_patch_draft(const struct host *host, const char *draft, uint64_t offset,
                             uint8_t byte) {
    FILE *file = system_open(draft, OPEN_TO_PATCH);
    if (!file)
        return cannot_write(host, draft, errno);
    bool written = system_seek(file, offset) && fputc(byte, file) != EOF;
    return fclose(file) == 0 && written ? W3DR_OK : cannot_write(host, draft, errno);
}

w3dr_result disk_commit(const struct host *host, const char *draft, const char *path) {
    char full[DISK_PATH_SIZE];
    if (system_replace(draft, final_path(path, full)))
        return W3DR_OK;
    int error = errno;
    disk_remove(draft);
    return cannot_write(host, path, error);
}

/* Gives errno, or 0. */
static int write_all(const char *path, const void *bytes, size_t size, bool durable) {
    FILE *file = system_open(path, OPEN_TO_REPLACE);
    if (!file)
        return errno;
    errno = EIO;
    bool whole =
        (size == 0 || fwrite(bytes, 1, size, file) == size) && (!durable || system_flush(file));
    int error = whole ? 0 : errno;
    return fclose(file) == 0 || error ? error : errno;
}

w3dr_result disk_write(const struct host *host, const char *path, const void *bytes, size_t size) {
    enum disk_kind kind = disk_status(path).kind;
    if (kind == DISK_OTHER || kind == DISK_FOLDER) {
        int error = write_all(path, bytes, size, false);
        return error ? cannot_write(host, path, error) : W3DR_OK;
    }
    char draft[DISK_PATH_SIZE];
    TRY(disk_draft_path(host, path, draft));
    /* Waiting for the disk is slow, and matters only where a crash could cost an older file. */
    int error = write_all(draft, bytes, size, kind == DISK_FILE);
    if (!error)
        return disk_commit(host, draft, path);
    disk_remove(draft);
    return cannot_write(host, path, error);
}
