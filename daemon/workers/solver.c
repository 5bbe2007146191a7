#include "workers/solver.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/units.h"

#include <graderd/prepare.h>
#include <graderd/probe.h>
#include <graderd/split.h>

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>

enum {
    COPY_SIZE_LIMIT = 512 * 1024 * 1024
};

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

static bool fill_copy(int file, const char *path, int copy, struct error *error)
{
    struct stat before;
    struct stat after;
    if (fstat(file, &before) != 0) {
        return error_system(error, "can't read %s", path);
    }
    if (!S_ISREG(before.st_mode)) {
        return error_set(error, "%s is not a file", path);
    }
    if (before.st_size > COPY_SIZE_LIMIT) {
        return error_set(error, "%s is larger than the limit of %s", path,
                         units_size(COPY_SIZE_LIMIT).text);
    }
    if (!file_copy_range(file, 0, (uint64_t)before.st_size, copy) || fstat(file, &after) != 0 ||
        fcntl(copy, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_WRITE | F_SEAL_SEAL) != 0) {
        return error_system(error, "can't copy %s into memory", path);
    }
    struct file_identity was = file_identify(&before);
    struct file_identity is = file_identify(&after);
    return file_is_identical(&was, &is) || error_set(error, "%s is still being written", path);
}

static bool make_copy(const char *path, int *copy, struct error *error)
{
    if (path == NULL || *copy >= 0) {
        return true;
    }
    int file = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    *copy = file >= 0 ? memfd_create("graderd", MFD_CLOEXEC | MFD_ALLOW_SEALING) : -1;
    bool made = *copy >= 0 ? fill_copy(file, path, *copy, error)
                           : error_system(error, "can't read %s", path);
    file_close(&file);
    if (!made) {
        file_close(copy);
    }
    return made;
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

bool solver_describe(struct solver *solver, const char *json, size_t length, struct error *error)
{
    json_t *description = json_loadb(json, length, 0, NULL);
    if (!json_is_object(description)) {
        json_decref(description);
        return error_set(error, "the plugin wrote nonsense on the worker's channel");
    }
    solver->description = description;
    solver->probes = has_extension(description, GRADERD_PROBE);
    solver->prepares = has_extension(description, GRADERD_PREPARE);
    solver->splits = has_extension(description, GRADERD_SPLIT);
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
