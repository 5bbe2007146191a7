#include "config/install.h"

#include "base/path.h"
#include "base/suggestion.h"
#include "lib/text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LIBRARY_SUFFIX ".so"
#define CONFIG_FILE "etc/graderd/graderd.ini"

static char *from_program(struct arena *arena, const char *relative)
{
    /* After an upgrade the link's target is gone, but its folder is still right. */
    char program[4096] = "";
    ssize_t length = readlink("/proc/self/exe", program, sizeof program - 1);
    const char *folder = arena_take_text(arena, path_folder(length > 0 ? program : ""));
    /* Paths start from the folder of graderd itself, whichever of its programs asks. */
    if (text_ends_with(folder, "/" LIBEXEC_DIR)) {
        folder = arena_take_text(arena, path_resolve(folder, PROGRAM_FROM_LIBEXEC));
    }
    return arena_take_text(arena, path_resolve(folder, relative));
}

char *install_plugin_folder(struct arena *arena)
{
    char *built = from_program(arena, "plugins");
    return access(built, F_OK) == 0 ? built : from_program(arena, PLUGINS_FROM_PROGRAM);
}

char *install_problem_folder(struct arena *arena)
{
    return from_program(arena, PREFIX_FROM_PROGRAM "/share/graderd/problems");
}

char *install_program(struct arena *arena, const char *name)
{
    char *built = from_program(arena, name);
    if (access(built, F_OK) == 0) {
        return built;
    }
    return arena_take_text(arena, path_join(from_program(arena, LIBEXEC_FROM_PROGRAM), name));
}

char *install_config_file(struct arena *arena)
{
    char *own = from_program(arena, PREFIX_FROM_PROGRAM "/" CONFIG_FILE);
    return access(own, F_OK) == 0 ? own : arena_copy_text(arena, "/" CONFIG_FILE);
}

glob_t install_list_plugins(const char *folder)
{
    struct buffer pattern = {0};
    text_append_escaped(&pattern, folder, "*?[\\");
    buffer_append_text(&pattern, "/*" LIBRARY_SUFFIX);
    glob_t found = {0};
    glob(buffer_text(&pattern), 0, NULL, &found);
    buffer_free(&pattern);
    return found;
}

char *install_plugin_name(struct arena *arena, const char *path)
{
    char *name = arena_copy_text(arena, path_name(path));
    text_cut_suffix(name, LIBRARY_SUFFIX);
    return name;
}

/* Adds the folder to those that were `searched`. */
static char *find_in(struct arena *arena, const char *folder, const char *file,
                     struct buffer *searched)
{
    buffer_append_item(searched, folder);
    char *path = arena_take_text(arena, path_join(folder, file));
    return access(path, F_OK) == 0 ? path : NULL;
}

static void report_missing(const char *file, const char *searched, const char *installed,
                           struct error *error)
{
    glob_t plugins = install_list_plugins(installed);
    struct suggestion suggestion = {.typed = file};
    for (size_t i = 0; i < plugins.gl_pathc; i++) {
        suggestion_offer(&suggestion, path_name(plugins.gl_pathv[i]));
    }
    error_set(error, "there is no plugin %s in %s", file, searched);
    suggestion_add(&suggestion, error);
    globfree(&plugins);
}

char *install_find_plugin(struct arena *arena, const char *plugin, const char *plugin_path,
                          const char *base, struct error *error)
{
    if (strchr(plugin, '/') != NULL) {
        return arena_take_text(arena, path_resolve(base, plugin));
    }
    bool has_suffix = text_ends_with(plugin, LIBRARY_SUFFIX);
    const char *file = arena_format(arena, "%s%s", plugin, has_suffix ? "" : LIBRARY_SUFFIX);
    const char *installed = install_plugin_folder(arena);
    char *listed = arena_copy_text(arena, plugin_path != NULL ? plugin_path : "");
    struct buffer searched = {0};

    char *path = NULL;
    while (path == NULL && listed != NULL && *listed != '\0') {
        path = find_in(arena, strsep(&listed, ":"), file, &searched);
    }
    if (path == NULL && has_suffix) {
        path = find_in(arena, arena_take_text(arena, path_resolve(base, ".")), file, &searched);
    }
    if (path == NULL) {
        path = find_in(arena, installed, file, &searched);
    }
    if (path == NULL) {
        report_missing(file, buffer_text(&searched), installed, error);
    }
    buffer_free(&searched);
    return path;
}

const char *install_cache_folder(struct arena *arena)
{
    const char *own = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    return own != NULL && *own == '/'     ? arena_format(arena, "%s/graderd", own)
           : home != NULL && *home == '/' ? arena_format(arena, "%s/.cache/graderd", home)
                                          : "";
}
