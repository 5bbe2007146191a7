#include "base/sealed.h"

#include "base/file.h"

#include <fcntl.h>
#include <sys/mman.h>

enum {
    SIZE_LIMIT = 512 * 1024 * 1024,
    SEALS = F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_WRITE | F_SEAL_SEAL
};

int sealed_begin(void)
{
    return memfd_create("graderd", MFD_CLOEXEC | MFD_ALLOW_SEALING);
}

int sealed_finish(int file, bool filled)
{
    if (!filled || fcntl(file, F_ADD_SEALS, SEALS) != 0) {
        file_close(&file);
    }
    return file;
}

int sealed_copy_bytes(const void *data, size_t length)
{
    int copy = sealed_begin();
    return sealed_finish(copy, copy >= 0 && file_write(copy, data, length));
}

int sealed_copy_range(int file, uint64_t offset, uint64_t length)
{
    int copy = sealed_begin();
    return sealed_finish(copy, copy >= 0 && file_copy_range(file, offset, length, copy));
}

int sealed_copy(int file, const char *name, struct error *error)
{
    struct stat status;
    if (fstat(file, &status) != 0) {
        error_system(error, "can't read %s", name);
        return -1;
    }
    int copy = sealed_begin();
    if (copy >= 0 && !file_copy_steady(file, &status, name, SIZE_LIMIT, copy, error)) {
        file_close(&copy);
        return -1;
    }
    copy = sealed_finish(copy, copy >= 0);
    if (copy < 0) {
        error_system(error, "can't copy %s into memory", name);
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
