#include "support/files.h"

#include "base/file.h"
#include "harness/check.h"

#include <fcntl.h>
#include <string.h>

int begin_writing(const char *path, const char *text)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (fd < 0 || !file_write(fd, text, strlen(text))) {
        fail_with("can't write %s", path);
    }
    return fd;
}

void finish_writing(int fd, const char *text)
{
    assert_true(file_write(fd, text, strlen(text)));
    file_close(&fd);
}

void append(const char *path, const char *text)
{
    finish_writing(begin_writing(path, ""), text);
}
