#include "judge/programs/languages.h"

#include "base/file.h"
#include "base/path.h"
#include "judge/programs/yaml.h"
#include "lib/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <regex.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define SYSTEM_PATH "/usr/local/bin:/usr/bin:/bin"

static struct words words_of(struct judge *judge, const struct language *language, const char *key)
{
    return yaml_words(json_object_get(language->keys, key), &judge->arena);
}

void languages_load(struct judge *judge)
{
    json_t *all = json_object_get(judge->settings, "languages");
    const char *name = NULL;
    json_t *keys = NULL;
    judge->languages = ARENA_NEW(&judge->arena, struct language, json_object_size(all));
    json_object_foreach (all, name, keys) {
        judge->languages[judge->language_count++] = (struct language){name, .keys = keys};
    }
}

/* main.C is C++, but MAIN.CPP and Main.Py are what they seem. */
struct language *languages_of(struct judge *judge, const char *path)
{
    const char *dot = strrchr(path_name(path), '.');
    for (size_t i = 0; dot != NULL && i < 2 * judge->language_count; i++) {
        struct language *language =
            &judge->languages[i < judge->language_count ? i : i - judge->language_count];
        char *extension = arena_copy_text(&judge->arena, dot + 1);
        if (yaml_words_include(words_of(judge, language, "extensions"),
                               i < judge->language_count ? extension : text_lower(extension))) {
            return language;
        }
    }
    return NULL;
}

static bool is_systems(const char *path)
{
    return path_below("/usr", path) != NULL || path_below("/bin", path) != NULL;
}

/* A tool outside the system's folders needs its libraries too, but never a whole home folder. */
static void show_tool(struct language *language, const char *real, struct arena *arena)
{
    const char *folder = arena_take_text(arena, path_folder(real));
    const char *above = arena_take_text(arena, path_folder(folder));
    const char *home = getenv("HOME");
    bool is_own = text_equal(path_name(folder), "bin") && !text_equal(above, "/") &&
                  (home == NULL || path_below(above, home) == NULL);
    const char *shown = is_own ? above : real;
    if (!yaml_words_include(language->folders, shown)) {
        words_add(&language->folders, shown, arena);
    }
}

/* The system's own comes before one on this process's PATH, which may be a shim. */
static const char *find_tool(struct judge *judge, struct language *language, const char *name)
{
    struct arena *arena = &judge->arena;
    const char *own = getenv("PATH");
    char *rest = arena_format(arena, "%s:%s", language->path, own != NULL ? own : "");
    while (rest != NULL) {
        const char *folder = strsep(&rest, ":");
        const char *path = *name == '/' ? name : arena_format(arena, "%s/%s", folder, name);
        const char *real = *path == '/' && access(path, X_OK) == 0
                               ? arena_take_text(arena, realpath(path, NULL))
                               : NULL;
        if (real != NULL && !is_systems(real)) {
            show_tool(language, real, arena);
        }
        if (real != NULL) {
            return is_systems(real) && is_systems(path) ? path : real;
        }
    }
    return NULL;
}

/* What a command of the config prints; or NULL. */
static const char *ask(struct judge *judge, struct words command)
{
    struct buffer said = {0};
    posix_spawn_file_actions_t actions;
    int ends[2] = {-1, -1};
    int status = -1;
    pid_t child = -1;
    posix_spawn_file_actions_init(&actions);
    bool good =
        pipe2(ends, O_CLOEXEC) == 0 &&
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO) == 0 &&
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0) == 0 &&
        posix_spawnp(&child, command.items[0], &actions, NULL, (char **)command.items, environ) ==
            0;
    posix_spawn_file_actions_destroy(&actions);
    file_close(&ends[1]);
    good = good && file_read(ends[0], PATH_MAX, &said);
    file_close(&ends[0]);
    good = child > 0 && TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) > 0 && good && status == 0;
    const char *line =
        arena_copy(&judge->arena, buffer_text(&said), strcspn(buffer_text(&said), "\n"));
    buffer_free(&said);
    return good ? line : NULL;
}

static bool find_tools(struct judge *judge, struct language *language)
{
    static const char *const COMMANDS[] = {"compile", "run", NULL};
    struct words finder = words_of(judge, language, "home");
    const char *home = finder.count > 0 ? ask(judge, finder) : "";
    language->folders = words_of(judge, language, "folders");
    language->path = home != NULL && *home != '\0'
                         ? arena_format(&judge->arena, "%s/bin:" SYSTEM_PATH, home)
                         : SYSTEM_PATH;
    bool has_all = home != NULL;
    for (const char *const *key = COMMANDS; has_all && *key != NULL; key++) {
        struct words command = words_of(judge, language, *key);
        has_all = command.count == 0 || *command.items[0] == '{' ||
                  find_tool(judge, language, command.items[0]) != NULL;
    }
    return has_all;
}

bool languages_is_installed(struct judge *judge, struct language *language)
{
    if (!language->is_sought) {
        language->is_sought = true;
        language->is_installed = find_tools(judge, language);
    }
    return language->is_installed;
}

const char *languages_list(struct judge *judge, struct words allowed)
{
    struct buffer list = {0};
    for (struct language *each = judge->languages; each < judge->languages + judge->language_count;
         each++) {
        struct words extensions = words_of(judge, each, "extensions");
        if (extensions.count > 0 &&
            (allowed.count == 0 || yaml_words_include(allowed, each->name)) &&
            languages_is_installed(judge, each)) {
            buffer_append_item(&list, each->name);
            buffer_printf(&list, " (.%s)", extensions.items[0]);
        }
    }
    return list.length > 0 ? arena_take_text(&judge->arena, buffer_take(&list)) : "none";
}

bool languages_needs(const struct language *language, const char *placeholder)
{
    return strstr(json_member_text(language->keys, "compile"), placeholder) != NULL ||
           strstr(json_member_text(language->keys, "run"), placeholder) != NULL;
}

bool languages_matches(const struct language *language, const char *key, struct bytes text)
{
    const char *source = json_member_text(language->keys, key);
    regex_t pattern;
    if (*source == '\0' || regcomp(&pattern, source, REG_EXTENDED | REG_ICASE | REG_NOSUB) != 0) {
        return false;
    }
    bool matches = regexec(&pattern, text.data, 0, NULL, 0) == 0;
    regfree(&pattern);
    return matches;
}

/* A value is never looked at for more placeholders, so a student's file name stays as it is. */
static const char *fill_in(const char *word, const struct placeholders *values, struct arena *arena)
{
    const char *const pairs[][2] = {
        {"{program}", BOX_PROGRAM "/program"},
        {"{folder}", BOX_PROGRAM},
        {"{main}",
         arena_format(arena, BOX_PROGRAM "/%s", values->main != NULL ? values->main : "")},
        {"{class}", values->main_class != NULL ? values->main_class : ""},
        {"{memory}", arena_format(arena, "%" PRId64, (values->memory + MEBIBYTE - 1) / MEBIBYTE)},
        {NULL, NULL},
    };
    struct buffer made = {0};
    while (*word != '\0') {
        size_t i = 0;
        while (pairs[i][0] != NULL && !text_starts_with(word, pairs[i][0])) {
            i++;
        }
        bool is_one = pairs[i][0] != NULL;
        buffer_append(&made, is_one ? pairs[i][1] : word, is_one ? strlen(pairs[i][1]) : 1);
        word += is_one ? strlen(pairs[i][0]) : 1;
    }
    return arena_take_text(arena, buffer_take(&made));
}

struct words languages_command(struct judge *judge, struct language *language, const char *key,
                               const struct placeholders *values)
{
    struct arena *arena = &judge->arena;
    struct words pattern = words_of(judge, language, key);
    struct words command = {0};
    for (size_t i = 0; i < pattern.count; i++) {
        const char *word = pattern.items[i];
        const char *tool = i == 0 && *word != '{' ? find_tool(judge, language, word) : NULL;
        for (size_t j = 0; text_equal(word, "{sources}") && j < values->sources.count; j++) {
            words_add(&command, arena_format(arena, "./%s", values->sources.items[j]), arena);
        }
        if (!text_equal(word, "{sources}")) {
            words_add(&command, tool != NULL ? tool : fill_in(word, values, arena), arena);
        }
    }
    return command;
}

struct words languages_environment(struct judge *judge, const struct language *language,
                                   const struct placeholders *values)
{
    struct arena *arena = &judge->arena;
    struct words own =
        language != NULL ? words_of(judge, language, "environment") : (struct words){0};
    struct words all = {0};
    for (size_t i = 0; i < own.count; i++) {
        words_add(&all, fill_in(own.items[i], values, arena), arena);
    }
    words_add(&all, arena_format(arena, "PATH=%s", language != NULL ? language->path : SYSTEM_PATH),
              arena);
    words_add(&all, "HOME=" BOX_SCRATCH, arena);
    words_add(&all, "LANG=C.UTF-8", arena);
    words_add(&all, "ONLINE_JUDGE=1", arena);
    return all;
}
