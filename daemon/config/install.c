#include "config/install.h"

#include "base/path.h"
#include "base/suggestion.h"
#include "lib/text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LIBRARY_SUFFIX ".so"
#define CONFIG_FILE "etc/graderd/graderd.ini"

static char *from_program(const char *relative)
{
    /* After an upgrade the link's target is gone, but its folder is still right. */
    char program[4096] = "";
    ssize_t length = readlink("/proc/self/exe", program, sizeof program - 1);
    char *folder = path_folder(length > 0 ? program : "");
    char *path = path_resolve(folder, relative);
    free(folder);
    return path;
}

char *install_plugin_folder(void)
{
    char *folder = from_program("plugins");
    if (access(folder, F_OK) != 0) {
        free(folder);
        folder = from_program(PLUGINS_FROM_PROGRAM);
    }
    return folder;
}

char *install_program(const char *name)
{
    char *program = from_program(name);
    if (access(program, F_OK) != 0) {
        char *folder = from_program(LIBEXEC_FROM_PROGRAM);
        free(program);
        program = path_join(folder, name);
        free(folder);
    }
    return program;
}

char *install_config_file(void)
{
    char *file = from_program(PREFIX_FROM_PROGRAM "/" CONFIG_FILE);
    if (access(file, F_OK) != 0) {
        text_replace(&file, "/" CONFIG_FILE);
    }
    return file;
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

char *install_plugin_name(const char *path)
{
    char *name = text_copy(path_name(path));
    text_cut_suffix(name, LIBRARY_SUFFIX);
    return name;
}

static char *find_in(const char *folder, const char *file)
{
    char *path = path_join(folder, file);
    if (access(path, F_OK) != 0) {
        text_replace(&path, NULL);
    }
    return path;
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

char *install_find_plugin(const char *plugin, const char *plugin_path, const char *base,
                          struct error *error)
{
    if (strchr(plugin, '/') != NULL) {
        return path_resolve(base, plugin);
    }
    bool has_suffix = text_ends_with(plugin, LIBRARY_SUFFIX);
    char *file = text_format("%s%s", plugin, has_suffix ? "" : LIBRARY_SUFFIX);
    char *here = path_resolve(base, ".");
    char *installed = install_plugin_folder();
    char *listed = text_copy(plugin_path != NULL ? plugin_path : "");
    struct buffer searched = {0};

    char *path = NULL;
    for (char *rest = listed; path == NULL && rest != NULL && *rest != '\0';) {
        const char *folder = strsep(&rest, ":");
        buffer_append_item(&searched, folder);
        path = find_in(folder, file);
    }
    if (path == NULL && has_suffix) {
        buffer_append_item(&searched, here);
        path = find_in(here, file);
    }
    if (path == NULL) {
        buffer_append_item(&searched, installed);
        path = find_in(installed, file);
    }
    if (path == NULL) {
        report_missing(file, buffer_text(&searched), installed, error);
    }
    buffer_free(&searched);
    free(listed);
    free(installed);
    free(here);
    free(file);
    return path;
}
