#include "tools/output.h"

#include "layout/file.h"
#include "tools/tools.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PIPE_CHUNK = 1 << 16 /* bytes: the first guess at a length that can't be known */
};

/* Like the other functions here that take no error, it sets errno. */
static bool read_all(int fd, size_t limit, struct arena *arena, struct graderd_bytes *contents)
{
    struct stat status;
    size_t expected = fstat(fd, &status) == 0 ? (size_t)status.st_size : 0;
    unsigned char *data = NULL;
    size_t capacity = 0;
    size_t length = 0;
    while (expected <= limit && length <= limit) {
        if (length == capacity) {
            capacity = 2 * capacity + expected + PIPE_CHUNK;
            unsigned char *larger = arena_raw(arena, capacity, 1);
            data = data != NULL ? memcpy(larger, data, length) : larger;
        }
        ssize_t count = TEMP_FAILURE_RETRY(read(fd, data + length, capacity - length));
        if (count <= 0) {
            *contents = (struct graderd_bytes){.data = data, .length = length};
            return count == 0;
        }
        length += (size_t)count;
    }
    errno = EFBIG;
    return false;
}

bool input_read(const char *path, size_t limit, struct arena *arena, struct graderd_bytes *contents,
                struct error *error)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    int code = fd >= 0 && read_all(fd, limit, arena, contents) ? 0 : errno;
    if (fd >= 0) {
        close(fd);
    }
    if (code == EFBIG) {
        return error_status(error, GRADERD_FAILED, "%s is larger than the limit of %zu MB", path,
                            limit >> 20);
    }
    return code == 0 ||
           error_status(error, GRADERD_FAILED, "can't read %s: %s", path, strerror(code));
}

static bool write_all(int fd, struct graderd_bytes contents)
{
    for (size_t done = 0; done < contents.length;) {
        ssize_t count = TEMP_FAILURE_RETRY(write(fd, contents.data + done, contents.length - done));
        if (count < 0) {
            return false;
        }
        done += (size_t)count;
    }
    return true;
}

static bool write_in_place(const char *path, struct graderd_bytes contents)
{
    int fd = open(path, O_WRONLY | O_CLOEXEC);
    if (fd < 0) {
        return false;
    }
    bool written = write_all(fd, contents);
    return close(fd) == 0 && written;
}

static bool replace(const char *path, mode_t mode, struct graderd_bytes contents)
{
    /* Hidden, so that a daemon which watches the folder leaves it alone. */
    char draft[PATH_MAX + sizeof ".XXXXXX"];
    int folder_length = (int)(basename(path) - path);
    snprintf(draft, sizeof draft, "%.*s.XXXXXX", folder_length, path);
    int fd = mkostemp(draft, O_CLOEXEC);
    if (fd < 0) {
        return false;
    }
    /* A memory stick may have no modes, which is no reason to fail. */
    fchmod(fd, mode);
    bool written = write_all(fd, contents) && fsync(fd) == 0;
    if (close(fd) == 0 && written && rename(draft, path) == 0) {
        return true;
    }
    int code = errno;
    unlink(draft);
    errno = code;
    return false;
}

static bool write_to(const char *path, struct graderd_bytes contents)
{
    if (strcmp(path, "-") == 0) {
        return write_all(STDOUT_FILENO, contents);
    }
    struct stat old;
    if (stat(path, &old) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        return replace(path, DEFFILEMODE & ~mask, contents);
    }
    if (!S_ISREG(old.st_mode)) {
        return write_in_place(path, contents);
    }
    char target[PATH_MAX];
    return access(path, W_OK) == 0 && realpath(path, target) != NULL &&
           replace(target, old.st_mode & ACCESSPERMS, contents);
}

bool output_write(const char *path, struct graderd_bytes contents, struct error *error)
{
    return write_to(path, contents) ||
           error_status(error, GRADERD_FAILED, "can't write %s: %s", path, strerror(errno));
}

bool output_write_layout(const char *path, const struct layout *layout, struct arena *arena,
                         struct error *error)
{
    const char *text = layout_format(layout, arena);
    struct graderd_bytes contents = {(const unsigned char *)text, strlen(text)};
    return output_write(path, contents, error);
}

static bool is_same_file(const struct stat *one, const struct stat *two)
{
    return one->st_dev == two->st_dev && one->st_ino == two->st_ino;
}

static bool stat_folder_of(const char *path, struct stat *status)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(basename(path) - path), path);
    return stat(folder, status) == 0;
}

bool output_would_replace(const char *path, const char *other)
{
    struct stat one;
    struct stat two;
    if (path == NULL || other == NULL) {
        return false;
    }
    if (stat(path, &one) == 0 && stat(other, &two) == 0) {
        return S_ISREG(one.st_mode) && is_same_file(&one, &two);
    }
    /* A file that is yet to be made is known by its folder and its name. */
    return strcmp(basename(path), basename(other)) == 0 && stat_folder_of(path, &one) &&
           stat_folder_of(other, &two) && is_same_file(&one, &two);
}

void output_warn(const char *tool, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "graderd omr %s: ", tool);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

bool input_refuse_option(int option, const char *word, struct error *error)
{
    if (option == ':') {
        return error_status(error, GRADERD_BAD_OPTIONS, "%s needs a value", word);
    }
    /* getopt blames -h for --help=VALUE. */
    bool is_letter = optopt != 0 && optopt != 'h';
    return is_letter ? error_status(error, GRADERD_BAD_OPTIONS, "there is no option -%c", optopt)
                     : error_status(error, GRADERD_BAD_OPTIONS, "there is no option %s", word);
}

int output_refusal(const char *tool, const struct error *error)
{
    output_warn(tool, "%s", error->message);
    return TOOL_REFUSED;
}

int output_misuse(const char *tool, const struct error *error)
{
    output_warn(tool, "%s; see graderd omr %s --help", error->message, tool);
    return TOOL_MISUSED;
}
