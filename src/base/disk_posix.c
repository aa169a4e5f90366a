#include "base/disk_system.h"

#ifndef _WIN32

#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static enum disk_kind kind_of(const struct stat *status) {
    return S_ISREG(status->st_mode)   ? DISK_FILE
           : S_ISDIR(status->st_mode) ? DISK_FOLDER
                                      : DISK_OTHER;
}

struct disk_status disk_status(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return (struct disk_status){0};
    uint64_t changed =
        (uint64_t)status.st_ctim.tv_sec * 1000000000 + (uint64_t)status.st_ctim.tv_nsec;
    uint64_t size = (uint64_t)status.st_size;
    return (struct disk_status){kind_of(&status), size,
                                ((changed * 31 + size) * 31 + status.st_ino) << 1 | 1};
}

w3dr_result disk_list(const char *folder, disk_visitor visit, void *user) {
    DIR *listing = opendir(folder);
    if (!listing)
        return W3DR_ERROR_IO;
    w3dr_result result = W3DR_OK;
    for (struct dirent *item; result == W3DR_OK && (item = readdir(listing));) {
        struct stat status;
        if (strcmp(item->d_name, ".") == 0 || strcmp(item->d_name, "..") == 0 ||
            fstatat(dirfd(listing), item->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        bool is_link = S_ISLNK(status.st_mode);
        if (!is_link || fstatat(dirfd(listing), item->d_name, &status, 0) == 0)
            result = visit(user, &(struct disk_entry){item->d_name, kind_of(&status), is_link});
    }
    closedir(listing);
    return result;
}

bool disk_full_path(const char *path, char full[DISK_PATH_SIZE]) {
    char resolved[PATH_MAX];
    return realpath(path, resolved) && text_copy(full, DISK_PATH_SIZE, resolved);
}

void disk_remove(const char *file) {
    unlink(file);
}

bool disk_identity(const char *path, uint64_t identity[2]) {
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    identity[0] = status.st_dev;
    identity[1] = status.st_ino;
    return true;
}

FILE *system_open(const char *path, enum open_mode mode) {
    return fopen(path, mode == OPEN_TO_READ ? "rb" : mode == OPEN_TO_REPLACE ? "wb" : "r+b");
}

/* The mode counts too, since access() allows root everything. */
bool system_is_read_only(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && (!(status.st_mode & 0222) || access(path, W_OK) != 0);
}

bool system_seek(FILE *file, uint64_t offset) {
    return fseeko(file, (off_t)offset, SEEK_SET) == 0;
}

void system_make_folder(const char *path) {
    mkdir(path, 0777);
}

bool system_replace(const char *draft, const char *path) {
    struct stat old;
    if (stat(path, &old) == 0)
        chmod(draft, old.st_mode & 07777);
    return rename(draft, path) == 0;
}

bool system_flush(FILE *file) {
    return fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL);
}

unsigned long system_process_id(void) {
    return (unsigned long)getpid();
}

#endif
