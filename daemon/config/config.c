#include "config/config.h"

#include "base/encoding.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"
#include "base/units.h"
#include "config/grading.h"
#include "config/install.h"
#include "config/limits.h"
#include "config/sections.h"

#include <limits.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_ROOT "/var/lib/graderd"

enum {
    FILE_SIZE_LIMIT = 1024 * 1024,
    WORKER_LIMIT = 1024,
    DEFAULT_RESCAN = 2000,
    SHORTEST_RESCAN = 10
};

static const char *const FOLDER_KEYS[FOLDER_COUNT] = {"inbox", "outbox", "done", "failed", "state"};

/* A file that is being turned into a config. */
struct draft {
    struct config *config;
    const char *file;
    char *base; /* the file's folder */
    char *root;
    int folder_lines[FOLDER_COUNT];
    int metrics_line;
    int line; /* the one to blame for an error, or 0 */
};

static size_t count_cores(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

static struct config *new_config(void)
{
    struct config *config = memory_new(1, sizeof *config);
    config->workers = count_cores();
    config->rescan = DEFAULT_RESCAN;
    config->limits = LIMITS_DEFAULT;
    return config;
}

static struct config_queue *add_queue(struct config *config, const char *name, const char *plugin)
{
    config->queues = memory_extend(config->queues, config->queue_count, sizeof *config->queues);
    struct config_queue *queue = &config->queues[config->queue_count++];
    *queue = config_queue_for(name, plugin);
    queue->limits = config->limits;
    return queue;
}

static void place_folders(struct config *config, const char *root)
{
    for (size_t i = 0; i < FOLDER_COUNT; i++) {
        if (config->folders[i] == NULL) {
            config->folders[i] = path_resolve(root, FOLDER_KEYS[i]);
        }
    }
}

static bool set_path(const struct draft *draft, char **place, const struct setting *setting,
                     struct error *error)
{
    if (setting->value[0] == '\0') {
        return error_set(error, "%s needs a path", setting->key);
    }
    if (setting->value[0] == '~') {
        return error_set(error, "%s: \"~\" isn't expanded here; write the whole path",
                         setting->key);
    }
    *place = path_resolve(draft->base, setting->value);
    return true;
}

static bool set_workers(struct config *config, const char *value, struct error *error)
{
    if (strcasecmp(value, "auto") == 0) {
        return true;
    }
    char *end = NULL;
    long count = strtol(value, &end, 10);
    if (*end != '\0' || count < 1 || count > WORKER_LIMIT) {
        return error_set(error, "workers: \"%s\" is neither \"auto\" nor a number from 1 to %d",
                         value, WORKER_LIMIT);
    }
    config->workers = (size_t)count;
    return true;
}

static bool set_keep(struct config *config, const char *value, struct error *error)
{
    if (strcasecmp(value, "forever") == 0) {
        return true;
    }
    if (!units_parse_duration(value, &config->keep, error)) {
        return error_prefix(error, "keep");
    }
    return config->keep > 0 ||
           error_set(error, "keep: 0 could mean all or nothing; write \"forever\" or an age");
}

static bool set_rescan(struct config *config, const char *value, struct error *error)
{
    if (!units_parse_duration(value, &config->rescan, error)) {
        return error_prefix(error, "rescan");
    }
    return config->rescan >= SHORTEST_RESCAN ||
           error_set(error, "rescan: \"%s\" is less than the least, %dms", value, SHORTEST_RESCAN);
}

static bool set_plugin_path(const struct draft *draft, const char *value)
{
    struct buffer resolved = {0};
    char *folders = text_copy(value);
    for (char *rest = folders; rest != NULL;) {
        char *folder = path_resolve(draft->base, strsep(&rest, ":"));
        buffer_printf(&resolved, "%s%s", resolved.length > 0 ? ":" : "", folder);
        free(folder);
    }
    free(folders);
    draft->config->plugin_path = buffer_take(&resolved);
    return true;
}

static bool refuse_daemon_key(const char *key, struct error *error)
{
    static const char *const KEYS[] = {"root", "workers", "plugin_path",
                                       "keep", "rescan",  "metrics"};
    struct suggestion suggestion = {.typed = key};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        suggestion_offer(&suggestion, KEYS[i]);
    }
    for (size_t i = 0; i < FOLDER_COUNT; i++) {
        suggestion_offer(&suggestion, FOLDER_KEYS[i]);
    }
    limits_suggest(&suggestion);
    error_set(error, "unknown key \"%s\" in [daemon]", key);
    return suggestion_add(&suggestion, error);
}

static bool set_daemon_key(struct draft *draft, const struct setting *setting, struct error *error)
{
    struct config *config = draft->config;
    const char *key = setting->key;
    for (size_t i = 0; i < FOLDER_COUNT; i++) {
        if (text_equal(key, FOLDER_KEYS[i])) {
            draft->folder_lines[i] = setting->line;
            return set_path(draft, &config->folders[i], setting, error);
        }
    }
    if (text_equal(key, "root")) {
        return set_path(draft, &draft->root, setting, error);
    }
    if (text_equal(key, "metrics")) {
        draft->metrics_line = setting->line;
        return set_path(draft, &config->metrics, setting, error);
    }
    if (text_equal(key, "workers")) {
        return set_workers(config, setting->value, error);
    }
    if (text_equal(key, "plugin_path")) {
        return set_plugin_path(draft, setting->value);
    }
    if (text_equal(key, "keep")) {
        return set_keep(config, setting->value, error);
    }
    if (text_equal(key, "rescan")) {
        return set_rescan(config, setting->value, error);
    }
    if (limits_has_key(key)) {
        return limits_set(&config->limits, key, setting->value, error);
    }
    return refuse_daemon_key(key, error);
}

static void add_patterns(struct config_queue *queue, const char *value)
{
    static const char SEPARATORS[] = " \t,;";
    for (value += strspn(value, SEPARATORS); *value != '\0'; value += strspn(value, SEPARATORS)) {
        size_t length = strcspn(value, SEPARATORS);
        queue->patterns = memory_extend(queue->patterns, queue->pattern_count, sizeof(char *));
        queue->patterns[queue->pattern_count++] = text_copy_part(value, length);
        value += length;
    }
}

static bool set_queue_key(struct draft *draft, const struct setting *setting, struct error *error)
{
    struct config_queue *queue = &draft->config->queues[draft->config->queue_count - 1];
    char *origin = text_format("%s:%d", draft->file, setting->line);
    bool good = true;
    if (text_equal(setting->key, "match")) {
        add_patterns(queue, setting->value);
    } else if (grading_keys_include(setting->key)) {
        good = grading_keys_set(queue, setting->key, setting->value, origin, error);
    } else if (!text_equal(setting->key, "plugin")) {
        good = config_queue_set(queue, setting->key, setting->value, origin, error);
    } else if (setting->value[0] == '\0') {
        good = error_set(error, "plugin needs a name, such as vote.so, or a path");
    } else {
        text_replace(&queue->origin, origin);
        queue->plugin =
            install_find_plugin(setting->value, draft->config->plugin_path, draft->base, error);
        good = queue->plugin != NULL;
    }
    free(origin);
    return good;
}

static bool set_keys(struct draft *draft, const struct section *section,
                     bool (*set_key)(struct draft *, const struct setting *, struct error *),
                     struct error *error)
{
    for (size_t i = 0; i < section->count; i++) {
        draft->line = section->settings[i].line;
        if (!set_key(draft, &section->settings[i], error)) {
            return false;
        }
    }
    draft->line = section->line;
    return true;
}

static bool refuse_missing_plugin(struct draft *draft, const struct section *section,
                                  struct error *error)
{
    for (size_t i = 0; i < section->count; i++) {
        struct suggestion suggestion = {.typed = section->settings[i].key};
        suggestion_offer(&suggestion, "plugin");
        if (suggestion.nearest != NULL) {
            draft->line = section->settings[i].line;
            error_set(error, "unknown key \"%s\"", suggestion.typed);
            return suggestion_add(&suggestion, error);
        }
    }
    return error_set(error, "[queue %s] needs a line such as \"plugin = vote.so\"", section->name);
}

static bool read_queue(struct draft *draft, const struct section *section, struct error *error)
{
    const char *name = section->name;
    if (name[0] == '\0') {
        return error_set(error, "a queue needs a name, as in [queue vote]");
    }
    if (name[0] == '.' || strchr(name, '/') != NULL || strlen(name) > NAME_MAX) {
        return error_set(error, "a queue's name is its folder's, so it can't start with \".\", "
                                "hold \"/\" or have over 255 bytes");
    }
    if (config_find_queue(draft->config, name, strlen(name)) != NULL) {
        return error_set(error, "there is already a [queue %s]", name);
    }
    if (draft->config->queue_count == CONFIG_QUEUE_LIMIT) {
        return error_set(error, "there can be at most %d queues", CONFIG_QUEUE_LIMIT);
    }
    struct config_queue *queue = add_queue(draft->config, name, NULL);
    queue->base = text_copy(draft->base);
    return set_keys(draft, section, set_queue_key, error) &&
           (queue->plugin != NULL || refuse_missing_plugin(draft, section, error)) &&
           grading_keys_check(queue, error);
}

static bool refuse_section(const struct section *section, struct error *error)
{
    struct suggestion suggestion = {.typed = section->kind};
    suggestion_offer(&suggestion, "daemon");
    suggestion_offer(&suggestion, "queue");
    error_set(error, "unknown section [%s%s%s]: there are [daemon] and [queue NAME]", section->kind,
              section->name[0] != '\0' ? " " : "", section->name);
    return suggestion_add(&suggestion, error);
}

/* [daemon] is read first, wherever it stands, since the queues start from its settings. */
static bool read_sections(struct draft *draft, const struct sections *sections, struct error *error)
{
    int daemon_line = 0;
    for (size_t i = 0; i < sections->count; i++) {
        const struct section *section = &sections->items[i];
        draft->line = section->line;
        if (text_equal(section->kind, "queue")) {
            continue;
        }
        if (!text_equal(section->kind, "daemon") || section->name[0] != '\0') {
            return refuse_section(section, error);
        }
        if (daemon_line != 0) {
            return error_set(error, "there is already a [daemon] on line %d", daemon_line);
        }
        daemon_line = section->line;
        if (!set_keys(draft, section, set_daemon_key, error)) {
            return false;
        }
    }
    for (size_t i = 0; i < sections->count; i++) {
        const struct section *section = &sections->items[i];
        draft->line = section->line;
        if (text_equal(section->kind, "queue") && !read_queue(draft, section, error)) {
            return false;
        }
    }
    draft->line = 0;
    return draft->config->queue_count > 0 ||
           error_set(error, "there is no queue; add [queue vote] and \"plugin = vote.so\", say");
}

/* An outbox inside the inbox, for one, would have the daemon answer its own answers. */
static bool check_folders(struct draft *draft, struct error *error)
{
    char *const *folders = draft->config->folders;
    const int *lines = draft->folder_lines;
    for (size_t outer = 0; outer < FOLDER_COUNT; outer++) {
        for (size_t inner = 0; inner < FOLDER_COUNT; inner++) {
            if (inner != outer && path_below(folders[outer], folders[inner]) != NULL) {
                draft->line = lines[inner] > lines[outer] ? lines[inner] : lines[outer];
                return error_set(error, "%s (%s) can't be or lie inside %s (%s)",
                                 FOLDER_KEYS[inner], folders[inner], FOLDER_KEYS[outer],
                                 folders[outer]);
            }
        }
    }
    const char *metrics = draft->config->metrics;
    draft->line = draft->metrics_line;
    return metrics == NULL || path_below(folders[FOLDER_INBOX], metrics) == NULL ||
           error_set(error, "metrics can't be written in the inbox");
}

struct config *config_parse(struct buffer *text, const char *file, const char *root,
                            struct error *error)
{
    if (!encoding_normalise(text, error)) {
        error_prefix(error, "%s", file);
        return NULL;
    }
    struct sections sections;
    struct draft draft = {.config = new_config(), .file = file, .base = path_folder(file)};
    bool good = sections_read(&sections, buffer_text(text), file, error);
    if (good) {
        good = read_sections(&draft, &sections, error);
        const char *own_root = draft.root != NULL ? draft.root : DEFAULT_ROOT;
        place_folders(draft.config, root != NULL ? root : own_root);
        good = good && check_folders(&draft, error);
        if (!good && draft.line > 0) {
            error_prefix(error, "%s:%d", file, draft.line);
        } else if (!good) {
            error_prefix(error, "%s", file);
        }
    }
    sections_free(&sections);
    free(draft.root);
    free(draft.base);
    if (!good) {
        config_free(draft.config);
        return NULL;
    }
    return draft.config;
}

static struct config *config_for_root(const char *root, struct error *error)
{
    struct draft draft = {.config = new_config()};
    place_folders(draft.config, root);
    char *folder = install_plugin_folder();
    glob_t plugins = install_list_plugins(folder);
    for (size_t i = 0; i < plugins.gl_pathc; i++) {
        char *name = install_plugin_name(plugins.gl_pathv[i]);
        add_queue(draft.config, name, plugins.gl_pathv[i]);
        free(name);
    }
    bool good = plugins.gl_pathc > 0 || error_set(error, "there are no plugins in %s", folder);
    globfree(&plugins);
    free(folder);
    if (!good || !check_folders(&draft, error)) {
        config_free(draft.config);
        return NULL;
    }
    return draft.config;
}

struct config *config_load(const char *file, const char *root, struct error *error)
{
    if (file == NULL && root != NULL) {
        return config_for_root(root, error);
    }
    char *path = file != NULL ? text_copy(file) : install_config_file();
    struct buffer text = {0};
    struct config *config = NULL;
    if (file_load(path, FILE_SIZE_LIMIT, &text, error)) {
        config = config_parse(&text, path, root, error);
    } else if (file == NULL) {
        error_prefix(error, "name a ROOT folder, or a config with -c");
    }
    buffer_free(&text);
    free(path);
    return config;
}

bool config_has_same_folders(const struct config *config, const struct config *old,
                             struct error *error)
{
    for (size_t i = 0; i < FOLDER_COUNT; i++) {
        if (!text_equal(config->folders[i], old->folders[i])) {
            return error_set(error, "%s has changed from %s to %s, which takes a restart",
                             FOLDER_KEYS[i], old->folders[i], config->folders[i]);
        }
    }
    return true;
}

void config_free(struct config *config)
{
    if (config == NULL) {
        return;
    }
    for (size_t i = 0; i < config->queue_count; i++) {
        config_queue_free(&config->queues[i]);
    }
    for (size_t i = 0; i < FOLDER_COUNT; i++) {
        free(config->folders[i]);
    }
    free(config->queues);
    free(config->plugin_path);
    free(config->metrics);
    free(config);
}

const struct config_queue *config_find_queue(const struct config *config, const char *name,
                                             size_t length)
{
    for (size_t i = 0; i < config->queue_count; i++) {
        const char *known = config->queues[i].name;
        if (strncmp(known, name, length) == 0 && known[length] == '\0') {
            return &config->queues[i];
        }
    }
    return NULL;
}
