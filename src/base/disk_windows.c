#include "base/disk_system.h"

#ifdef _WIN32

#include <errno.h>
#include <io.h>
#include <wchar.h>
#include <windows.h>

/* Win32 takes a path of MAX_PATH characters or more only in this form, unless both the program's
 * manifest and the machine's policy allow long paths. A library can count on neither. */
#define LONG_PREFIX L"\\\\?\\"
#define LONG_SHARE_PREFIX L"\\\\?\\UNC\\"
#define LENGTH_OF(literal) (COUNT_OF(literal) - 1)
enum { LONGEST_PLAIN_PATH = MAX_PATH - 13 }; /* a folder must leave room for an 8.3 name */

struct wide {
    wchar_t text[DISK_PATH_SIZE + COUNT_OF(LONG_SHARE_PREFIX)];
};

/* Empty, which names no file, if the path is too long. */
static struct wide widen(const char *path) {
    struct wide given;
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, given.text, DISK_PATH_SIZE))
        return (struct wide){0};
    wchar_t full[DISK_PATH_SIZE];
    DWORD length = GetFullPathNameW(given.text, DISK_PATH_SIZE, full, NULL);
    if (length <= LONGEST_PLAIN_PATH || length >= DISK_PATH_SIZE ||
        wcsncmp(full, LONG_PREFIX, LENGTH_OF(LONG_PREFIX)) == 0)
        return given;
    bool is_share = full[0] == L'\\';
    swprintf(given.text, COUNT_OF(given.text), L"%ls%ls",
             is_share ? LONG_SHARE_PREFIX : LONG_PREFIX, is_share ? full + 2 : full);
    return given;
}

static bool narrow(const wchar_t *wide, char path[DISK_PATH_SIZE]) {
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, DISK_PATH_SIZE, NULL, NULL) > 0;
}

static enum disk_kind kind_of(DWORD attributes) {
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? DISK_FOLDER
           : attributes & FILE_ATTRIBUTE_DEVICE  ? DISK_OTHER
                                                 : DISK_FILE;
}

/* Only a handle leads through a symbolic link; what goes by name describes the link itself. */
static HANDLE open_to_ask(const char *path) {
    struct wide wide = widen(path);
    return CreateFileW(wide.text, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static bool ask(const char *path, BY_HANDLE_FILE_INFORMATION *facts) {
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    *facts = (BY_HANDLE_FILE_INFORMATION){.dwFileAttributes = FILE_ATTRIBUTE_DEVICE};
    bool known = GetFileType(file) != FILE_TYPE_DISK || GetFileInformationByHandle(file, facts);
    CloseHandle(file);
    return known;
}

struct disk_status disk_status(const char *path) {
    BY_HANDLE_FILE_INFORMATION facts;
    if (!ask(path, &facts))
        return (struct disk_status){0};
    uint64_t size = (uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow;
    uint64_t changed =
        (uint64_t)facts.ftLastWriteTime.dwHighDateTime << 32 | facts.ftLastWriteTime.dwLowDateTime;
    return (struct disk_status){kind_of(facts.dwFileAttributes), size,
                                (changed * 31 + size) << 1 | 1};
}

static bool join(char path[DISK_PATH_SIZE], const char *folder, const char *name) {
    return snprintf(path, DISK_PATH_SIZE, "%s/%s", folder, name) < DISK_PATH_SIZE;
}

static w3dr_result visit_item(const char *folder, const WIN32_FIND_DATAW *item, disk_visitor visit,
                              void *user) {
    char name[DISK_PATH_SIZE];
    char path[DISK_PATH_SIZE];
    if (wcscmp(item->cFileName, L".") == 0 || wcscmp(item->cFileName, L"..") == 0 ||
        !narrow(item->cFileName, name))
        return W3DR_OK;
    /* OneDrive's files and folders are reparse points too, but stand for nothing else. */
    bool is_link = (item->dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
                   IsReparseTagNameSurrogate(item->dwReserved0);
    enum disk_kind kind = kind_of(item->dwFileAttributes);
    if (is_link)
        kind = join(path, folder, name) ? disk_status(path).kind : DISK_ABSENT;
    return kind == DISK_ABSENT ? W3DR_OK : visit(user, &(struct disk_entry){name, kind, is_link});
}

w3dr_result disk_list(const char *folder, disk_visitor visit, void *user) {
    char everything[DISK_PATH_SIZE];
    if (!join(everything, folder, "*"))
        return W3DR_ERROR_IO;
    struct wide pattern = widen(everything);
    WIN32_FIND_DATAW item;
    HANDLE listing = FindFirstFileW(pattern.text, &item);
    if (listing == INVALID_HANDLE_VALUE)
        return W3DR_ERROR_IO;
    w3dr_result result;
    do
        result = visit_item(folder, &item, visit, user);
    while (result == W3DR_OK && FindNextFileW(listing, &item));
    FindClose(listing);
    return result;
}

bool disk_full_path(const char *path, char full[DISK_PATH_SIZE]) {
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    struct wide resolved;
    DWORD length = GetFinalPathNameByHandleW(file, resolved.text, DISK_PATH_SIZE, 0);
    CloseHandle(file);
    if (length == 0) { /* some RAM disks and virtual drives cannot say */
        struct wide given = widen(path);
        length = GetFullPathNameW(given.text, DISK_PATH_SIZE, resolved.text, NULL);
    }
    if (length == 0 || length >= DISK_PATH_SIZE)
        return false;
    wchar_t *start = resolved.text;
    if (wcsncmp(start, LONG_SHARE_PREFIX, LENGTH_OF(LONG_SHARE_PREFIX)) == 0) {
        start += LENGTH_OF(LONG_SHARE_PREFIX) - 2;
        *start = L'\\';
    } else if (wcsncmp(start, LONG_PREFIX, LENGTH_OF(LONG_PREFIX)) == 0) {
        start += LENGTH_OF(LONG_PREFIX);
    }
    for (wchar_t *at = start; *at; at++)
        if (*at == L'\\')
            *at = L'/';
    return narrow(start, full);
}

void disk_remove(const char *file) {
    struct wide wide = widen(file);
    DeleteFileW(wide.text);
}

bool disk_identity(const char *path, uint64_t identity[2]) {
    BY_HANDLE_FILE_INFORMATION facts;
    if (!ask(path, &facts) || kind_of(facts.dwFileAttributes) == DISK_OTHER)
        return false;
    identity[0] = facts.dwVolumeSerialNumber;
    identity[1] = (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow;
    return true;
}

FILE *system_open(const char *path, enum open_mode mode) {
    struct wide wide = widen(path);
    return _wfopen(wide.text, mode == OPEN_TO_READ      ? L"rb"
                              : mode == OPEN_TO_REPLACE ? L"wb"
                                                        : L"r+b");
}

bool system_is_read_only(const char *path) {
    BY_HANDLE_FILE_INFORMATION facts;
    return ask(path, &facts) && (facts.dwFileAttributes & FILE_ATTRIBUTE_READONLY);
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
