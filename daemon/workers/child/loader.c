#include "workers/child/loader.h"

#include "config/config.h"
#include "lib/text.h"

#include <graderd/check.h>
#include <graderd/prepare.h>
#include <graderd/probe.h>
#include <graderd/split.h>
#include <graderd/tools.h>

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

enum {
    NAME_LIMIT = 64,
    NEWEST_IMAGINABLE_ABI = 9
};

static const char *const OPTION_KINDS[] = {
    [GRADERD_OPTION_TEXT] = "text",
    [GRADERD_OPTION_FILE] = "file",
    [GRADERD_OPTION_FILE_OR_NAME] = "file or name",
};

const void *loader_extension(const struct graderd_plugin *plugin, const char *id)
{
    for (const void *const *next = plugin->extensions; next != NULL && *next != NULL; next++) {
        const struct graderd_extension *extension = *next;
        if (text_equal(extension->id, id)) {
            return extension;
        }
    }
    return NULL;
}

static bool check_options(const struct graderd_plugin *plugin, struct error *error)
{
    const struct graderd_option *option = NULL;
    LOADER_FOREACH (option, plugin->options) {
        if (!GRADERD_HAS(option, struct graderd_option, help) || option->name == NULL) {
            return error_set(error, "an option lacks its size or its name");
        }
        if (!text_is_word(option->name, "_", NAME_LIMIT)) {
            return error_set(error, "the option name \"%s\" isn't made of a-z, 0-9 and \"_\"",
                             option->name);
        }
        if (config_is_queue_key(option->name)) {
            return error_set(error, "the option name \"%s\" is a key of every queue", option->name);
        }
        if (option->kind < GRADERD_OPTION_TEXT || option->kind > GRADERD_OPTION_FILE_OR_NAME) {
            return error_set(error, "the option \"%s\" has no kind that is known", option->name);
        }
    }
    return true;
}

static bool tools_are_whole(const struct graderd_tools *tools)
{
    if (!GRADERD_HAS(tools, struct graderd_tools, tools)) {
        return false;
    }
    const struct graderd_tool *tool = NULL;
    LOADER_FOREACH (tool, tools->tools) {
        if (!GRADERD_HAS(tool, struct graderd_tool, run) || !tool->name || !tool->run) {
            return false;
        }
    }
    return true;
}

#define HAS_FUNCTION(extension, type, member)                                                      \
    (GRADERD_HAS((const type *)(extension), type, member) && ((const type *)(extension))->member)

static bool extension_is_whole(const struct graderd_extension *extension)
{
    if (text_equal(extension->id, GRADERD_PROBE)) {
        return HAS_FUNCTION(extension, struct graderd_probe, probe);
    }
    if (text_equal(extension->id, GRADERD_PREPARE)) {
        return HAS_FUNCTION(extension, struct graderd_prepare, prepare);
    }
    if (text_equal(extension->id, GRADERD_SPLIT)) {
        return HAS_FUNCTION(extension, struct graderd_split, split);
    }
    if (text_equal(extension->id, GRADERD_CHECK)) {
        return HAS_FUNCTION(extension, struct graderd_check, check);
    }
    return !text_equal(extension->id, GRADERD_TOOLS) || tools_are_whole((const void *)extension);
}

static bool check_extensions(const struct graderd_plugin *plugin, struct error *error)
{
    for (const void *const *next = plugin->extensions; next != NULL && *next != NULL; next++) {
        const struct graderd_extension *extension = *next;
        if (!GRADERD_HAS(extension, struct graderd_extension, id) || extension->id == NULL) {
            return error_set(error, "an extension lacks its size or its id");
        }
        if (!extension_is_whole(extension)) {
            return error_set(error, "the extension %s is too short, or lacks a function",
                             extension->id);
        }
    }
    return true;
}

static bool check_plugin(const struct graderd_plugin *plugin, struct error *error)
{
    if (!GRADERD_HAS(plugin, struct graderd_plugin, extensions)) {
        return error_set(error,
                         "graderd_plugin_v1.size is %zu; set it to sizeof(struct graderd_plugin)",
                         plugin->size);
    }
    if (plugin->name == NULL || !text_is_word(plugin->name, "-_", NAME_LIMIT)) {
        return error_set(error, "its name isn't 1 to %d of a-z, 0-9, \"-\" and \"_\"", NAME_LIMIT);
    }
    if (plugin->solve == NULL) {
        return error_set(error, "it has no solve function");
    }
    return check_options(plugin, error) && check_extensions(plugin, error);
}

static void explain_missing_symbol(void *library, struct error *error)
{
    error_set(error, "it doesn't export graderd_plugin_v1, so it isn't a graderd plugin");
    for (int version = 2; version <= NEWEST_IMAGINABLE_ABI; version++) {
        char symbol[32];
        snprintf(symbol, sizeof symbol, "graderd_plugin_v%d", version);
        if (dlsym(library, symbol) != NULL) {
            error_set(error, "it is built for ABI version %d, and this graderd has version 1",
                      version);
        }
    }
}

const struct graderd_plugin *loader_open(const char *path, struct error *error)
{
    /* Binding now turns a missing symbol into a load error, instead of a crash in some job. */
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (library == NULL) {
        const char *cause = dlerror();
        error_set(error, "%s", cause + (text_starts_with(cause, path) ? strlen(path) + 2 : 0));
        return NULL;
    }
    const struct graderd_plugin *plugin = dlsym(library, "graderd_plugin_v1");
    if (plugin == NULL) {
        explain_missing_symbol(library, error);
        return NULL;
    }
    return check_plugin(plugin, error) ? plugin : NULL;
}

static void add_text(struct buffer *json, const char *before, const char *text)
{
    /* A comma belongs before everything but the first member or element. */
    bool first = json->length == 0 || strchr("[{", json->data[json->length - 1]) != NULL;
    buffer_printf(json, "%s%s", first ? "" : ",", before);
    if (text != NULL) {
        text_append_json(json, text);
    } else {
        buffer_append_text(json, "null");
    }
}

void loader_describe(const struct graderd_plugin *plugin, struct buffer *json)
{
    add_text(json, "{\"name\":", plugin->name);
    add_text(json, "\"version\":", plugin->version);
    add_text(json, "\"description\":", plugin->description);

    buffer_append_text(json, ",\"options\":[");
    const struct graderd_option *option = NULL;
    LOADER_FOREACH (option, plugin->options) {
        add_text(json, "{\"name\":", option->name);
        add_text(json, "\"kind\":", OPTION_KINDS[option->kind]);
        add_text(json, "\"fallback\":", option->fallback);
        add_text(json, "\"help\":", option->help);
        buffer_append_text(json, "}");
    }
    buffer_append_text(json, "],\"extensions\":[");
    for (const void *const *next = plugin->extensions; next != NULL && *next != NULL; next++) {
        add_text(json, "", ((const struct graderd_extension *)*next)->id);
    }
    buffer_append_text(json, "],\"tools\":[");
    const struct graderd_tools *tools = loader_extension(plugin, GRADERD_TOOLS);
    const struct graderd_tool *tool = NULL;
    LOADER_FOREACH (tool, tools != NULL ? tools->tools : NULL) {
        add_text(json, "{\"name\":", tool->name);
        add_text(json, "\"summary\":", tool->summary);
        buffer_append_text(json, "}");
    }
    buffer_append_text(json, "]}");
}
