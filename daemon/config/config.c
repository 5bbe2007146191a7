#include "config/config.h"

#include "base/file.h"
#include "base/path.h"
#include "config/draft.h"
#include "config/install.h"
#include "config/judging.h"
#include "config/limits.h"
#include "lib/encoding.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_ROOT "/var/lib/graderd"

enum {
    FILE_SIZE_LIMIT = 1024 * 1024,
    DEFAULT_RESCAN = 2000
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
    config->desk = (struct config_desk){"127.0.0.1", "8780", .max_upload = UINT64_C(4) << 30};
    return config;
}

static void place_folders(struct config *config, const char *root)
{
    for (size_t i = 0; i < FOLDER_COUNT; i++) {
        if (config->folders[i] == NULL) {
            config->folders[i] =
                arena_take_text(&config->arena, path_resolve(root, FOLDER_KEYS[i]));
        }
    }
}

static bool refuse_section(const struct section *section, struct error *error)
{
    struct suggestion suggestion = {.typed = section->kind};
    suggestion_offer(&suggestion, "daemon");
    suggestion_offer(&suggestion, "queue");
    suggestion_offer(&suggestion, "desk");
    suggestion_offer(&suggestion, "language");
    suggestion_offer(&suggestion, "remote");
    error_set(error,
              "unknown section [%s%s%s]: there are [daemon], [queue NAME], [desk], [remote] and "
              "[language NAME]",
              section->kind, section->name[0] != '\0' ? " " : "", section->name);
    return suggestion_add(&suggestion, error);
}

/* [daemon] is read first, wherever it stands, since the queues start from its settings. */
static bool read_sections(struct draft *draft, const struct sections *sections, struct error *error)
{
    struct {
        const char *kind;
        bool (*read)(struct draft *draft, const struct section *section, struct error *error);
        int line;
    } singles[] = {{"daemon", daemon_section_read, 0},
                   {"desk", desk_section_read, 0},
                   {"remote", remote_section_read, 0}};
    for (size_t i = 0; i < sections->count; i++) {
        const struct section *section = &sections->items[i];
        draft->line = section->line;
        if (text_equal(section->kind, "language") &&
            !language_section_read(draft, section, error)) {
            return false;
        }
        if (text_equal(section->kind, "queue") || text_equal(section->kind, "language")) {
            continue;
        }
        size_t kind = 0;
        while (kind < COUNT_OF(singles) && !text_equal(section->kind, singles[kind].kind)) {
            kind++;
        }
        if (kind == COUNT_OF(singles) || section->name[0] != '\0') {
            return refuse_section(section, error);
        }
        if (singles[kind].line != 0) {
            return error_set(error, "there is already a [%s] on line %d", section->kind,
                             singles[kind].line);
        }
        singles[kind].line = section->line;
        if (!singles[kind].read(draft, section, error)) {
            return false;
        }
    }
    for (size_t i = 0; i < sections->count; i++) {
        const struct section *section = &sections->items[i];
        draft->line = section->line;
        if (text_equal(section->kind, "queue") && !queue_section_read(draft, section, error)) {
            return false;
        }
    }
    draft->line = 0;
    return draft->config->queue_count > 0 || draft->is_for_work ||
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

static struct config *parse(struct buffer *text, const char *file, const char *root,
                            bool is_for_work, struct error *error)
{
    if (!encoding_normalise(text, error)) {
        error_prefix(error, "%s", file);
        return NULL;
    }
    struct sections sections;
    struct draft draft = {.config = new_config(), .file = file, .is_for_work = is_for_work};
    draft.base = arena_take_text(&draft.config->arena, path_folder(file));
    bool good = sections_read(&sections, buffer_text(text), file, error);
    arena_adopt(&draft.config->arena, &sections.arena);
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
    if (!good) {
        config_free(draft.config);
        return NULL;
    }
    return draft.config;
}

struct config *config_parse(struct buffer *text, const char *file, const char *root,
                            struct error *error)
{
    return parse(text, file, root, false, error);
}

static void add_plugins(struct config *config, const char *folder)
{
    glob_t plugins = install_list_plugins(folder);
    for (size_t i = 0; i < plugins.gl_pathc; i++) {
        const char *path = arena_copy_text(&config->arena, plugins.gl_pathv[i]);
        draft_add_queue(config, install_plugin_name(&config->arena, path), path);
    }
    globfree(&plugins);
}

struct config *config_of_installed(void)
{
    struct config *config = new_config();
    add_plugins(config, install_plugin_folder(&config->arena));
    return config;
}

struct config *config_load_for_work(const char *file, const char *url, struct error *error)
{
    struct buffer text = {0};
    struct config *config = file == NULL ? new_config()
                            : file_load(file, FILE_SIZE_LIMIT, &text, error)
                                ? parse(&text, file, NULL, true, error)
                                : NULL;
    buffer_free(&text);
    url = url == NULL && config != NULL ? config->remote.url : url;
    if (config == NULL || !(url != NULL ? remote_section_set_url(config, url, error)
                                        : error_set(error, "name the broker's URL"))) {
        config_free(config);
        return NULL;
    }
    for (char *rest = config->plugin_path != NULL
                          ? arena_copy_text(&config->arena, config->plugin_path)
                          : NULL;
         rest != NULL;) {
        add_plugins(config, strsep(&rest, ":"));
    }
    add_plugins(config, install_plugin_folder(&config->arena));
    return config;
}

static struct config *config_for_root(const char *root, struct error *error)
{
    struct draft draft = {.config = config_of_installed()};
    place_folders(draft.config, root);
    bool good =
        draft.config->queue_count > 0 ||
        error_set(error, "there are no plugins in %s", install_plugin_folder(&draft.config->arena));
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
    struct arena arena = {0};
    const char *path = file != NULL ? file : install_config_file(&arena);
    struct buffer text = {0};
    struct config *config = NULL;
    if (file_load(path, FILE_SIZE_LIMIT, &text, error)) {
        config = config_parse(&text, path, root, error);
    } else if (file == NULL) {
        error_prefix(error, "name a ROOT folder, or a config with -c");
    }
    buffer_free(&text);
    arena_free(&arena);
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
    if (config != NULL) {
        arena_free(&config->arena);
        free(config);
    }
}

static bool is_called(const char *known, const char *name, size_t length)
{
    return known != NULL && strncmp(known, name, length) == 0 && known[length] == '\0';
}

const struct config_queue *config_find_queue(const struct config *config, const char *name,
                                             size_t length)
{
    for (size_t i = 0; i < config->queue_count; i++) {
        const struct config_queue *queue = &config->queues[i];
        if (is_called(queue->name, name, length) ||
            is_called(queue->teacher_folder, name, length)) {
            return queue;
        }
    }
    return NULL;
}
