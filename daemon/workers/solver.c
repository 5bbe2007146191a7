#include "workers/solver.h"

#include "base/file.h"
#include "lib/memory.h"
#include "lib/text.h"
#include "workers/protocol.h"

#include <graderd/archives.h>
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
    solver->name = arena_copy_text(&solver->arena, queue->name);
    solver->limits = queue->limits;
    solver->remote = queue->remote;
    solver->plugin_path = arena_copy_text(&solver->arena, queue->plugin);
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
        file_close(&solver->settings[i].copy);
    }
    json_decref(solver->description);
    file_close(&solver->plugin_copy);
    arena_free(&solver->arena);
    free(solver);
}

void solver_add_setting(struct solver *solver, const char *option, const char *text,
                        const char *path, int copy)
{
    struct arena *arena = &solver->arena;
    solver->settings =
        arena_extend(arena, solver->settings, solver->setting_count, sizeof *solver->settings);
    struct solver_setting *setting = &solver->settings[solver->setting_count++];
    setting->option = arena_copy_text(arena, option);
    setting->text = arena_copy_text(arena, text);
    setting->path = path != NULL ? arena_copy_text(arena, path) : NULL;
    setting->copy = copy;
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
    solver->kind = arena_format(&solver->arena, "%s %s", json_member_text(description, "name"),
                                json_member_text(description, "version"));
    solver->checks = has_extension(description, GRADERD_CHECK);
    solver->probes = has_extension(description, GRADERD_PROBE);
    solver->prepares = has_extension(description, GRADERD_PREPARE);
    solver->reports_sheets = has_extension(description, GRADERD_SHEETS);
    solver->takes_archives = has_extension(description, GRADERD_ARCHIVES);
    solver->prints = has_extension(description, GRADERD_PRINTING);
    solver->splits = has_extension(description, GRADERD_SPLIT);
}

struct solver *solver_derive(const struct solver *base, const char *option)
{
    struct solver *solver = solver_new(&(struct config_queue){.name = base->name,
                                                              .plugin = base->plugin_path,
                                                              .limits = base->limits,
                                                              .remote = base->remote});
    take_description(solver, json_incref(base->description));
    solver->plugin_copy = fcntl(base->plugin_copy, F_DUPFD_CLOEXEC, 0);
    bool whole = solver->plugin_copy >= 0;
    for (size_t i = 0; whole && i < base->setting_count; i++) {
        const struct solver_setting *setting = &base->settings[i];
        if (!text_equal(setting->option, option)) {
            int copy = setting->path != NULL ? fcntl(setting->copy, F_DUPFD_CLOEXEC, 0) : -1;
            whole = setting->path == NULL || copy >= 0;
            solver_add_setting(solver, setting->option, setting->text, setting->path, copy);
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
