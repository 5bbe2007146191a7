/*
 * The files that come with the program. They are found from where the program itself is, so a
 * build tree and an installation under any prefix both work. Every path is in the arena.
 */
#ifndef CONFIG_INSTALL_H
#define CONFIG_INSTALL_H

#include "lib/arena.h"
#include "lib/error.h"

#include <glob.h>

char *install_plugin_folder(struct arena *arena);
char *install_problem_folder(struct arena *arena);
char *install_config_file(struct arena *arena);

/* The user's own, for a program that has no state folder; or "". */
const char *install_cache_folder(struct arena *arena);

/* A program that this one starts. */
char *install_program(struct arena *arena, const char *name);

/* The libraries in a folder, sorted. End with globfree. */
glob_t install_list_plugins(const char *folder);

/* A plugin's name as its file gives it: "vote" for ".../vote.so". */
char *install_plugin_name(struct arena *arena, const char *path);

/*
 * The absolute path of `plugin`. A path starts from `base`, which is NULL for the current folder.
 * A name, with or without ".so", is looked for on `plugin_path` if there is one, then in `base`
 * if it has the ".so", then among the installed plugins.
 */
char *install_find_plugin(struct arena *arena, const char *plugin, const char *plugin_path,
                          const char *base, struct error *error);

#endif
