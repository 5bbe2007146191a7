#include "base/path.h"

#include "lib/text.h"

#include <stdlib.h>
#include <string.h>

char *path_join(const char *folder, const char *name)
{
    struct buffer path = {0};
    size_t length = strlen(folder);
    buffer_reserve(&path, length + 1 + strlen(name));
    buffer_append(&path, folder, length);
    if (length > 0 && folder[length - 1] != '/' && *name != '\0') {
        buffer_append_text(&path, "/");
    }
    buffer_append_text(&path, name);
    return buffer_take(&path);
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

char *path_folder(const char *path)
{
    size_t length = (size_t)(path_name(path) - path);
    return text_copy_part(path, length > 1 ? length - 1 : length);
}

/* Takes one step from the absolute `folder`, which it frees. */
static char *step(char *folder, const char *name)
{
    char *next = text_equal(name, "..") ? path_folder(folder) : path_join(folder, name);
    free(folder);
    char *real = realpath(next, NULL);
    if (real == NULL) {
        return next;
    }
    free(next);
    return real;
}

char *path_resolve(const char *base, const char *path)
{
    char *resolved = NULL;
    if (path[0] != '/') {
        resolved = base != NULL ? path_resolve(NULL, base) : realpath(".", NULL);
    }
    if (resolved == NULL) {
        resolved = text_copy("/");
    }
    char *names = text_copy(path);
    char *rest = names;
    for (char *name = strsep(&rest, "/"); name != NULL; name = strsep(&rest, "/")) {
        if (*name != '\0' && !text_equal(name, ".")) {
            resolved = step(resolved, name);
        }
    }
    free(names);
    return resolved;
}

const char *path_below(const char *folder, const char *path)
{
    size_t length = strlen(folder);
    if (strncmp(path, folder, length) != 0) {
        return NULL;
    }
    if (length == 0 || folder[length - 1] == '/' || path[length] == '\0') {
        return path + length;
    }
    return path[length] == '/' ? path + length + 1 : NULL;
}

bool path_is_plain(const char *path)
{
    for (;;) {
        size_t length = strcspn(path, "/");
        if (length <= 2 && strspn(path, ".") >= length) {
            return false;
        }
        if (path[length] == '\0') {
            return true;
        }
        path += length + 1;
    }
}

bool path_is_visible(const char *path)
{
    return path_is_plain(path) && path[0] != '.' && strstr(path, "/.") == NULL;
}
