#include "base/sealed.h"

#include "base/file.h"
#include "base/units.h"

#include <fcntl.h>
#include <sys/mman.h>

enum {
    SIZE_LIMIT = 512 * 1024 * 1024,
    SEALS = F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_WRITE | F_SEAL_SEAL
};

int sealed_copy_range(int file, uint64_t offset, uint64_t length)
{
    int copy = memfd_create("graderd", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (copy >= 0 &&
        (!file_copy_range(file, offset, length, copy) || fcntl(copy, F_ADD_SEALS, SEALS) != 0)) {
        file_close(&copy);
    }
    return copy;
}

static bool check_copiable(int file, const char *name, struct stat *status, struct error *error)
{
    if (fstat(file, status) != 0) {
        return error_system(error, "can't read %s", name);
    }
    if (!S_ISREG(status->st_mode)) {
        return error_set(error, "%s is not a file", name);
    }
    return status->st_size <= SIZE_LIMIT ||
           error_set(error, "%s is larger than the limit of %s", name, units_size(SIZE_LIMIT).text);
}

int sealed_copy(int file, const char *name, struct error *error)
{
    struct stat status;
    if (!check_copiable(file, name, &status, error)) {
        return -1;
    }
    struct file_identity was = file_identify(&status);
    int copy = sealed_copy_range(file, 0, was.size);
    if (copy < 0 || fstat(file, &status) != 0) {
        error_system(error, "can't copy %s into memory", name);
        file_close(&copy);
        return -1;
    }
    struct file_identity is = file_identify(&status);
    if (!file_is_identical(&was, &is)) {
        error_set(error, "%s is still being written", name);
        file_close(&copy);
    }
    return copy;
}

int sealed_copy_path(const char *path, struct error *error)
{
    int file = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (file < 0) {
        error_system(error, "can't read %s", path);
        return -1;
    }
    int copy = sealed_copy(file, path, error);
    file_close(&file);
    return copy;
}
