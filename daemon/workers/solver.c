#include "workers/solver.h"

#include "base/file.h"
#include "base/sealed.h"
#include "lib/memory.h"
#include "lib/text.h"
#include "workers/protocol.h"

#include <graderd/check.h>
#include <graderd/prepare.h>
#include <graderd/probe.h>
#include <graderd/sheets.h>
#include <graderd/split.h>

#include <fcntl.h>
#include <stdlib.h>

struct solver *solver_new(const struct config_queue *queue)
{
    struct solver *solver = memory_new(1, sizeof *solver);
    solver->references = 1;
    solver->name = text_copy(queue->name);
    solver->limits = queue->limits;
    solver->plugin_path = text_copy(queue->plugin);
    solver->plugin_copy = -1;
    return solver;
}

struct solver *solver_hold(struct solver *solver)
{
    solver->references++;
    return solver;
}

void solver_release(struct solver *solver)
{
    if (solver == NULL || --solver->references > 0) {
        return;
    }
    for (size_t i = 0; i < solver->setting_count; i++) {
        struct solver_setting *setting = &solver->settings[i];
        free(setting->option);
        free(setting->text);
        free(setting->path);
        file_close(&setting->copy);
    }
    free(solver->settings);
    json_decref(solver->description);
    file_close(&solver->plugin_copy);
    free(solver->plugin_path);
    free(solver->name);
    free(solver);
}

void solver_add_setting(struct solver *solver, const char *option, const char *text,
                        const char *path)
{
    solver->settings =
        memory_extend(solver->settings, solver->setting_count, sizeof *solver->settings);
    struct solver_setting *setting = &solver->settings[solver->setting_count++];
    setting->option = text_copy(option);
    setting->text = text_copy(text);
    text_replace(&setting->path, path);
    setting->copy = -1;
}

static bool has_extension(const json_t *description, const char *id)
{
    size_t i = 0;
    const json_t *extension = NULL;
    json_array_foreach (json_object_get(description, "extensions"), i, extension) {
        if (json_is_string(extension) && text_equal(json_string_value(extension), id)) {
            return true;
        }
    }
    return false;
}

static void take_description(struct solver *solver, json_t *description)
{
    solver->description = description;
    solver->checks = has_extension(description, GRADERD_CHECK);
    solver->probes = has_extension(description, GRADERD_PROBE);
    solver->prepares = has_extension(description, GRADERD_PREPARE);
    solver->reports_sheets = has_extension(description, GRADERD_SHEETS);
    solver->splits = has_extension(description, GRADERD_SPLIT);
}

bool solver_add_copy(struct solver *solver, const char *option, const char *beside, int copy)
{
    solver_add_setting(solver, option, beside, beside);
    int own = fcntl(copy, F_DUPFD_CLOEXEC, 0);
    solver->settings[solver->setting_count - 1].copy = own;
    return own >= 0;
}

struct solver *solver_derive(const struct solver *base, const char *option)
{
    struct solver *solver = solver_new(&(struct config_queue){
        .name = base->name, .plugin = base->plugin_path, .limits = base->limits});
    take_description(solver, json_incref(base->description));
    solver->plugin_copy = fcntl(base->plugin_copy, F_DUPFD_CLOEXEC, 0);
    bool whole = solver->plugin_copy >= 0;
    for (size_t i = 0; whole && i < base->setting_count; i++) {
        const struct solver_setting *setting = &base->settings[i];
        if (text_equal(setting->option, option)) {
            continue;
        }
        if (setting->path != NULL) {
            whole = solver_add_copy(solver, setting->option, setting->text, setting->copy);
        } else {
            solver_add_setting(solver, setting->option, setting->text, NULL);
        }
    }
    if (!whole) {
        solver_release(solver);
        return NULL;
    }
    return solver;
}

const struct solver_setting *solver_find_file(const struct solver *solver, const char *option,
                                              const char *beside)
{
    for (size_t i = 0; i < solver->setting_count; i++) {
        const struct solver_setting *setting = &solver->settings[i];
        if (setting->path != NULL && text_equal(setting->option, option) &&
            text_equal(setting->text, beside)) {
            return setting;
        }
    }
    return NULL;
}

static bool make_copy(const char *path, int *copy, struct error *error)
{
    if (path != NULL && *copy < 0) {
        *copy = sealed_copy_path(path, error);
    }
    return path == NULL || *copy >= 0;
}

bool solver_copy_files(struct solver *solver, const char **option, struct error *error)
{
    *option = NULL;
    bool made = make_copy(solver->plugin_path, &solver->plugin_copy, error);
    for (size_t i = 0; made && i < solver->setting_count; i++) {
        *option = solver->settings[i].option;
        made = make_copy(solver->settings[i].path, &solver->settings[i].copy, error);
    }
    return made;
}

bool solver_describe(struct solver *solver, const char *json, size_t length, struct error *error)
{
    json_t *description = json_loadb(json, length, 0, NULL);
    if (!json_is_object(description)) {
        json_decref(description);
        return error_set(error, PROTOCOL_NONSENSE);
    }
    take_description(solver, description);
    return true;
}

const json_t *solver_find_option(const struct solver *solver, const char *name)
{
    size_t i = 0;
    const json_t *option = NULL;
    json_array_foreach (json_object_get(solver->description, "options"), i, option) {
        if (text_equal(json_member_text(option, "name"), name)) {
            return option;
        }
    }
    return NULL;
}
