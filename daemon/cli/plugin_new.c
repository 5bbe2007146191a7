#include "base/embedded.h"
#include "base/file.h"
#include "base/path.h"
#include "cli/command.h"
#include "config/install.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define NAME_MARK "@NAME@"
#define SDK_MARK "@SDK@"

enum {
    NAME_LIMIT = 64 /* the longest that a plugin may call itself */
};

/* The files of plugin/template. */
extern const struct embedded_file PLUGIN_TEMPLATE[];

/* The plugin's name is also that of its target. */
static const char *const CMAKE_TARGETS[] = {
    "all", "clean", "depend", "edit_cache", "help", "install", "preinstall", "rebuild_cache",
};

static bool check_name(const char *name, struct error *error)
{
    if (!text_is_word(name, "-_", NAME_LIMIT) || name[0] < 'a' || name[0] > 'z') {
        return error_set(error,
                         "\"%s\" can't name a plugin: use up to %d of a-z, 0-9, \"-\" and \"_\", "
                         "starting with a letter",
                         name, NAME_LIMIT);
    }
    for (size_t i = 0; i < COUNT_OF(CMAKE_TARGETS); i++) {
        if (text_equal(name, CMAKE_TARGETS[i])) {
            return error_set(error, "\"%s\" can't name a plugin: CMake keeps it for itself", name);
        }
    }
    return true;
}

/* The folder of the SDK's CMake package. */
static const char *find_sdk(struct arena *arena)
{
    const char *plugins = install_plugin_folder(arena);
    const char *built = arena_take_text(arena, path_resolve(plugins, BUILT_SDK_FROM_PLUGINS));
    if (access(built, F_OK) == 0) {
        return built;
    }
    return arena_take_text(arena, path_resolve(plugins, INSTALLED_SDK_FROM_PLUGINS));
}

static void fill_in(struct arena *arena, const char *form, const char *name, struct buffer *text)
{
    while (*form != '\0') {
        if (text_starts_with(form, NAME_MARK)) {
            buffer_append_text(text, name);
            form += strlen(NAME_MARK);
        } else if (text_starts_with(form, SDK_MARK)) {
            text_append_escaped(text, find_sdk(arena), "\\\"$"); /* it stands in CMake's quotes */
            form += strlen(SDK_MARK);
        } else {
            buffer_append(text, form++, 1);
        }
    }
}

static bool write_file(struct arena *arena, const struct embedded_file *file, const char *name,
                       struct error *error)
{
    struct buffer text = {0};
    fill_in(arena, file->data, name, &text);
    const char *path = arena_format(arena, "%s/%s", name, file->path);
    const char *folder = arena_take_text(arena, path_folder(path));
    int fd = -1;
    if (mkdir(folder, 0777) == 0 || errno == EEXIST) {
        fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    }
    bool written = (fd >= 0 && file_write(fd, text.data, text.length)) ||
                   error_system(error, "can't write %s", path);
    file_close(&fd);
    buffer_free(&text);
    return written;
}

static bool write_project(struct arena *arena, const char *name, struct error *error)
{
    if (mkdir(name, 0777) != 0) {
        return errno == EEXIST
                   ? error_set(error, "%s exists already; choose another name, or move it", name)
                   : error_system(error, "can't make the folder %s", name);
    }
    bool written = true;
    for (const struct embedded_file *file = PLUGIN_TEMPLATE; written && file->path; file++) {
        written = write_file(arena, file, name, error);
    }
    return written;
}

static void print_next_steps(const char *name)
{
    /* A program that was called by its path may not be on the PATH, and `cd` changes the way. */
    const char *called = program_invocation_name;
    char *program = strchr(called, '/') != NULL ? path_resolve(NULL, called) : text_copy(called);
    const char *quote = strchr(program, ' ') != NULL ? "'" : "";
    printf("Wrote %s/, a plugin that adds up marks. Its code is in plugin.c. Next:\n\n", name);
    printf("  cd %s\n", name);
    printf("  cmake -S . -B build && cmake --build build\n");
    printf("  %s%s%s plugin check build/%s.so\n", quote, program, quote, name);
    free(program);
}

static int run(const struct arguments *arguments)
{
    const char *name = arguments->operands[0];
    struct error error;
    if (!check_name(name, &error)) {
        return command_fail(&error, EXIT_USAGE);
    }
    if (!write_project(arguments->arena, name, &error)) {
        return command_fail(&error, EXIT_REFUSED);
    }
    print_next_steps(name);
    return EXIT_OK;
}

const struct command PLUGIN_NEW_COMMAND = {
    .name = "plugin new",
    .synopsis = "NAME",
    .summary = "Start a plugin of your own",
    .details = "It writes the folder NAME, with a working plugin, examples and a CMake project.\n"
               "Nothing is ever overwritten. NAME is made of a-z, 0-9, \"-\" and \"_\".\n",
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
