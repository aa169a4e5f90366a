#include "base/disk_system.h"

#ifdef _WIN32

#include <errno.h>
#include <io.h>
#include <wchar.h>
#include <windows.h>

struct wide {
    wchar_t text[DISK_PATH_SIZE + 2];
};

/* Empty, which names no file, if the path is too long. */
static struct wide widen(const char *path) {
    struct wide wide;
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide.text, DISK_PATH_SIZE))
        wide.text[0] = 0;
    return wide;
}

static bool narrow(const wchar_t *wide, char path[DISK_PATH_SIZE]) {
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, DISK_PATH_SIZE, NULL, NULL) > 0;
}

static enum disk_kind kind_of(DWORD attributes) {
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? DISK_FOLDER
           : attributes & FILE_ATTRIBUTE_DEVICE  ? DISK_OTHER
                                                 : DISK_FILE;
}

struct disk_status disk_status(const char *path) {
    struct wide wide = widen(path);
    WIN32_FILE_ATTRIBUTE_DATA data;
    if (!GetFileAttributesExW(wide.text, GetFileExInfoStandard, &data))
        return (struct disk_status){0};
    uint64_t size = (uint64_t)data.nFileSizeHigh << 32 | data.nFileSizeLow;
    uint64_t changed =
        (uint64_t)data.ftLastWriteTime.dwHighDateTime << 32 | data.ftLastWriteTime.dwLowDateTime;
    return (struct disk_status){kind_of(data.dwFileAttributes), size,
                                (changed * 31 + size) << 1 | 1};
}

w3dr_result disk_list(const char *folder, disk_visitor visit, void *user) {
    struct wide pattern = widen(folder);
    wcscat(pattern.text, L"/*");
    WIN32_FIND_DATAW item;
    HANDLE listing = FindFirstFileW(pattern.text, &item);
    if (listing == INVALID_HANDLE_VALUE)
        return W3DR_ERROR_IO;
    w3dr_result result = W3DR_OK;
    do {
        char name[DISK_PATH_SIZE];
        if (wcscmp(item.cFileName, L".") != 0 && wcscmp(item.cFileName, L"..") != 0 &&
            narrow(item.cFileName, name))
            result = visit(user, &(struct disk_entry){
                                     name, kind_of(item.dwFileAttributes),
                                     (item.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0});
    } while (result == W3DR_OK && FindNextFileW(listing, &item));
    FindClose(listing);
    return result;
}

bool disk_full_path(const char *path, char full[DISK_PATH_SIZE]) {
    struct wide given = widen(path);
    struct wide resolved;
    DWORD length = GetFullPathNameW(given.text, DISK_PATH_SIZE, resolved.text, NULL);
    if (length == 0 || length >= DISK_PATH_SIZE || !narrow(resolved.text, full))
        return false;
    for (char *at = full; *at; at++)
        if (*at == '\\')
            *at = '/';
    return disk_status(full).kind != DISK_ABSENT;
}

void disk_remove(const char *file) {
    struct wide wide = widen(file);
    DeleteFileW(wide.text);
}

bool disk_identity(const char *path, uint64_t identity[2]) {
    struct wide wide = widen(path);
    HANDLE file = CreateFileW(wide.text, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    BY_HANDLE_FILE_INFORMATION facts = {0};
    bool known = GetFileInformationByHandle(file, &facts);
    CloseHandle(file);
    identity[0] = facts.dwVolumeSerialNumber;
    identity[1] = (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow;
    return known;
}

FILE *system_open(const char *path, enum open_mode mode) {
    struct wide wide = widen(path);
    return _wfopen(wide.text, mode == OPEN_TO_READ      ? L"rb"
                              : mode == OPEN_TO_REPLACE ? L"wb"
                                                        : L"r+b");
}

bool system_is_read_only(const char *path) {
    struct wide wide = widen(path);
    DWORD attributes = GetFileAttributesW(wide.text);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY);
}

bool system_seek(FILE *file, uint64_t offset) {
    return _fseeki64(file, (__int64)offset, SEEK_SET) == 0;
}

void system_make_folder(const char *path) {
    struct wide wide = widen(path);
    CreateDirectoryW(wide.text, NULL);
}

bool system_replace(const char *draft, const char *path) {
    struct wide from = widen(draft);
    struct wide to = widen(path);
    errno = EACCES;
    return MoveFileExW(from.text, to.text, MOVEFILE_REPLACE_EXISTING);
}

bool system_flush(FILE *file) {
    return fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

unsigned long system_process_id(void) {
    return GetCurrentProcessId();
}

#endif
